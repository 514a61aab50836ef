//! Telling the formats apart.

use super::lines::content_lines;
use super::{
    ReadOptions, RecordError, bdt, diagram, link, move_list, playok, pos, psq, renjunet, renlib,
    sav, sgf, yixin_db,
};
use crate::game::{Rows, linked_moves};
use crate::text::Decoder;

/// A text format is told by so much of its beginning.
const HEAD_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Sgf,
    Psq,
    Rec,
    MoveList,
    Diagram,
    PageLink,
    RenLib,
    Pos,
    Sav,
    Bdt,
    PlayOk,
    RenjuNet,
    YixinDb,
}

/// How the files begin that we know and do not read.
const FOREIGN_SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a ZIP archive; unpack it first"),
    (b"Rar!\x1a", "a RAR archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"\x1f\x8b\x08", "a gzip archive; unpack it first"),
    (
        b"SQLite format 3",
        "an SQLite database, which Pentad does not read",
    ),
    (b"!<arch>\n", "a linker's library, not RenLib's"),
    (b"%PDF-", "a PDF document, which Pentad does not read"),
    (b"\x89PNG", "a PNG picture, which Pentad does not read"),
    (
        b"\xff\xd8\xff",
        "a JPEG picture, which Pentad does not read",
    ),
];
const FOREIGN_EXTENSIONS: [(&str, &str); 9] = [
    ("rdf", "a Renju database file"),
    ("wzq", "a WZQ game"),
    ("ren", "a RenLib game for the web"),
    ("renjs", "a RenLib game for the web"),
    ("pdb", "a Palm database"),
    ("buf", "a RenLib buffer"),
    ("binpack", "Rapfi's training data"),
    ("games", "self-play games for `engine tune`"),
    ("pgn", "PGN"),
];

impl Format {
    /// The content decides, and the extension settles what that leaves open.
    pub(super) fn identify(
        bytes: &[u8],
        extension: &str,
        options: ReadOptions,
    ) -> Result<Self, RecordError> {
        if let Some(format) = Self::of_binary(bytes, extension)? {
            return Ok(format);
        }
        // The marks of every format are ASCII, and some programs pad SGF with NULs.
        let mut head = &bytes[..bytes.len().min(HEAD_BYTES)];
        while let [b'(', .., 0] = head {
            head = &head[..head.len() - 1];
        }
        let text = Decoder::new(options.encoding_for(None, || false)).file(head);
        if let Ok(text) = &text {
            let format = Self::of_text(text, extension)?;
            if format != Self::MoveList
                || text.trim().is_empty()
                || move_list::is_list(text, options)
            {
                return Ok(format);
            }
        }
        match Self::of_extension(extension)? {
            Some(format) => Ok(format),
            None if pos::is_pos(bytes) && bytes.len() > 1 && !bytes.is_ascii() => Ok(Self::Pos),
            None if move_list::has_moves(&text?) => Ok(Self::MoveList),
            None => Err(RecordError::foreign(
                "in no format that Pentad knows, and no list of moves such as h8 i9 or 7,7 8,8",
            )),
        }
    }

    pub(super) fn is_binary(self) -> bool {
        matches!(self, Self::RenLib | Self::Pos | Self::YixinDb)
    }

    /// Whether it names no rule, and only renju programs write it.
    pub(super) fn is_renju(self) -> bool {
        matches!(self, Self::RenLib | Self::Pos | Self::Bdt)
    }

    /// Where row 1 lies in the programs that write it, if they all agree.
    pub(super) fn rows(self) -> Option<Rows> {
        match self {
            Self::RenLib
            | Self::Pos
            | Self::Bdt
            | Self::Sav
            | Self::YixinDb
            | Self::PlayOk
            | Self::RenjuNet
            | Self::PageLink => Some(Rows::Bottom),
            Self::Psq | Self::Rec => Some(Rows::Top),
            Self::Sgf | Self::MoveList | Self::Diagram => None,
        }
    }

    /// The format of a file that is not text, if that can be told at a glance.
    fn of_binary(bytes: &[u8], extension: &str) -> Result<Option<Self>, RecordError> {
        if let Some((_, kind)) = FOREIGN_SIGNATURES.iter().find(|it| bytes.starts_with(it.0)) {
            return Err(RecordError::foreign(kind));
        }
        Ok(if renlib::is_library(bytes) {
            Some(Self::RenLib)
        } else if yixin_db::is_database(bytes) {
            Some(Self::YixinDb)
        } else {
            (extension == "pos" && pos::is_pos(bytes)).then_some(Self::Pos)
        })
    }

    /// A list of moves has no mark of its own, so it is what remains.
    pub(super) fn of_text(text: &str, extension: &str) -> Result<Self, RecordError> {
        // Names and comments in the other formats may look like SGF, and the reverse.
        let is_bracketed = text.trim_start().starts_with('(');
        Ok(if link::is_page_link(text) {
            Self::PageLink
        } else if !is_bracketed && renjunet::is_database(text) {
            Self::RenjuNet
        } else if !is_bracketed && psq::is_psq(text) {
            Self::Psq
        } else if !is_bracketed && playok::is_playok(text) {
            Self::PlayOk
        } else if !is_bracketed && bdt::is_bdt(text) {
            Self::Bdt
        } else if sgf::is_sgf(text.as_bytes()) {
            Self::Sgf
        } else if sav::is_sav(text) {
            Self::Sav
        } else if psq::is_rec(text) || extension == "rec" {
            Self::Rec
        } else if diagram::is_diagram(text) {
            Self::Diagram
        } else if let Some(kind) = foreign_text(text) {
            return Err(unread(kind));
        } else {
            Self::MoveList
        })
    }

    /// What a file claims to be when its content does not tell. That reader can name the damage.
    fn of_extension(extension: &str) -> Result<Option<Self>, RecordError> {
        if let Some((_, kind)) = FOREIGN_EXTENSIONS.iter().find(|it| it.0 == extension) {
            return Err(unread(&format!("{kind} (.{extension})")));
        }
        Ok(match extension {
            "lib" => Some(Self::RenLib),
            "pos" => Some(Self::Pos),
            "sav" => Some(Self::Sav),
            "bdt" => Some(Self::Bdt),
            "rif" | "xml" => Some(Self::RenjuNet),
            "db" => Some(Self::YixinDb),
            _ => None,
        })
    }
}

/// What a text is that we know and do not read.
fn foreign_text(text: &str) -> Option<&'static str> {
    let first = content_lines(text).next()?.1;
    if first.starts_with("{[C5]") {
        Some("a game in the format of China's computer games contests")
    } else if first.starts_with('{') || first == "[" || first.starts_with("[{") {
        Some("some program's own format in JSON")
    } else if link::is_address(first) && linked_moves(first).is_none() {
        Some("a link in another site's format")
    } else {
        None
    }
}

fn unread(kind: &str) -> RecordError {
    RecordError::foreign(&format!("{kind}, which Pentad does not read"))
}
