//! The games of one file, and telling the formats apart.

use std::borrow::Cow;
use std::iter;

use super::{Record, RecordError, move_list, psq, sgf};
use crate::text;

#[derive(Clone, Copy)]
enum Format {
    Sgf,
    Psq,
    Rec,
    MoveList,
}

/// A file whose games are read when they are asked for, so that a broken one spoils no earlier one.
pub(crate) struct Collection<'a> {
    bytes: Cow<'a, [u8]>,
    format: Format,
    text: String,
}

impl<'a> Collection<'a> {
    /// The content decides the format. The file's `extension` only settles what that leaves open.
    pub(crate) fn open(
        bytes: impl Into<Cow<'a, [u8]>>,
        extension: Option<&str>,
    ) -> Result<Self, RecordError> {
        let bytes = bytes.into();
        let text = text::decode(&bytes)?;
        let format = if psq::is_psq(&text) && !text.trim_start().starts_with('(') {
            Format::Psq
        } else if sgf::is_sgf(&text) {
            Format::Sgf
        } else if psq::is_rec(&text) || extension.is_some_and(|it| it.eq_ignore_ascii_case("rec")) {
            Format::Rec
        } else {
            Format::MoveList
        };
        Ok(Self {
            bytes,
            format,
            text,
        })
    }

    /// Each game in turn. They end early where damage hides the start of the next.
    pub(crate) fn games(&self) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
        let parse = match self.format {
            Format::Sgf => return Box::new(sgf::Games::new(&self.bytes, &self.text)),
            Format::Psq => psq::parse,
            Format::Rec => psq::parse_rec,
            Format::MoveList => move_list::parse,
        };
        Box::new(iter::once_with(move || parse(&self.text)))
    }

    /// Game `number`, counted from 1.
    pub(crate) fn game(&self, number: usize) -> Result<Record, RecordError> {
        let mut last = (0, None);
        for (count, game) in (1..).zip(self.games()) {
            if count == number {
                return game;
            }
            last = (count, game.err());
        }
        let (count, damage) = last;
        Err(damage.unwrap_or_else(|| RecordError::missing("game", number, count)))
    }

    pub(crate) fn has_several(&self) -> bool {
        self.games().nth(1).is_some()
    }
}

impl Record {
    /// Reads the first game of a file in SGF, psq or rec, or of a list of moves. The moves are
    /// checked when they are replayed.
    ///
    /// # Errors
    /// If the file is in none of these formats, or its first game is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Collection::open(bytes, None)?.game(1)
    }

    /// Reads the first game of SGF that is text already.
    pub(crate) fn from_sgf(text: &str) -> Result<Self, RecordError> {
        sgf::first_game(text)
    }

    /// Reads every game of a file.
    ///
    /// ```
    /// let games = pentad::Record::all_from_bytes(b"(;B[hh];W[ii]) (;SZ[20];B[jj])")?;
    /// assert_eq!(games[1].main_line()?.position().to_string(), "20x20 freestyle: j10");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Record::from_bytes`], for any of them.
    pub fn all_from_bytes(bytes: &[u8]) -> Result<Vec<Self>, RecordError> {
        Collection::open(bytes, None)?.games().collect()
    }
}
