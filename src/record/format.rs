//! Telling the formats apart.

use super::{RecordError, bdt, playok, pos, psq, renjunet, renlib, sav, sgf, yixin_db};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Sgf,
    Psq,
    Rec,
    MoveList,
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
    /// The format of a file that is not text, if that can be told at a glance.
    pub(super) fn of_binary(bytes: &[u8], extension: &str) -> Result<Option<Self>, RecordError> {
        if let Some((_, kind)) = FOREIGN_SIGNATURES.iter().find(|it| bytes.starts_with(it.0)) {
            return Err(RecordError::new(format!("this is {kind}")));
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
    pub(super) fn of_text(text: &str, extension: &str) -> Self {
        // Names and comments in the other formats may look like SGF, and the reverse.
        let is_bracketed = text.trim_start().starts_with('(');
        if !is_bracketed && renjunet::is_database(text) {
            Self::RenjuNet
        } else if !is_bracketed && psq::is_psq(text) {
            Self::Psq
        } else if !is_bracketed && playok::is_playok(text) {
            Self::PlayOk
        } else if !is_bracketed && bdt::is_bdt(text) {
            Self::Bdt
        } else if sgf::is_sgf(text) {
            Self::Sgf
        } else if sav::is_sav(text) {
            Self::Sav
        } else if psq::is_rec(text) || extension == "rec" {
            Self::Rec
        } else {
            Self::MoveList
        }
    }

    /// What a file claims to be when its content does not tell. That reader can name the damage.
    pub(super) fn of_extension(extension: &str) -> Result<Option<Self>, RecordError> {
        if let Some((_, kind)) = FOREIGN_EXTENSIONS.iter().find(|it| it.0 == extension) {
            let cause = format!("this is {kind} (.{extension}), which Pentad does not read");
            return Err(RecordError::new(cause));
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
