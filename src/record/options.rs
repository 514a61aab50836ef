//! What the user says of a file.

use super::RecordError;
use crate::game::{BoardSize, Notation, Rows, Rule, Variant};
use crate::text::Encoding;

/// The user's choices. Each that is set overrides the file.
///
/// ```
/// use pentad::{Collection, ReadOptions, Rows, Rule};
///
/// let options = ReadOptions {
///     rule: Some(Rule::Caro),
///     rows: Some(Rows::Bottom),
///     ..ReadOptions::default()
/// };
/// let game = Collection::open_with("h8 i9".as_bytes(), None, options)?.game(1)?;
/// assert_eq!(game.main_line()?.position().to_string(), "15x15 caro: h8 i7");
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The rule.
    pub rule: Option<Rule>,
    /// The board.
    pub board: Option<BoardSize>,
    /// How many stones in a row win.
    pub connect: Option<u8>,
    /// Where row 1 lies, in a list of moves and in the [names](super::Record::notation) of points.
    pub rows: Option<Rows>,
    /// Where `0,0` lies in a list of moves.
    pub origin: Option<Origin>,
    /// The encoding of the text. A byte order mark overrides it, and so does a declaration of UTF-8
    /// that is true.
    pub encoding: Option<Encoding>,
    /// Whether each line of a list of moves is a game, even if together they could be one.
    pub game_per_line: bool,
    /// The game that is assumed where neither these options, the file nor its format name one.
    pub fallback: Variant,
    /// The encoding that is assumed where neither these options nor the file name one.
    pub fallback_encoding: Encoding,
    /// Whether a rule whose name is not known gives way to the fallback, with a note. Otherwise such
    /// a game cannot be replayed.
    pub replaces_unknown_rule: bool,
}

/// Where `0,0` lies in a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// At the top left, as in the protocol.
    Corner,
    /// At the centre, as in Gomocup's files of openings.
    Center,
}

/// Which position of a file is meant. The default is the end of the first game's main line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The game, counted from 1.
    pub game: Option<usize>,
    /// The variation, counted from 1 in the order of the file.
    pub variation: Option<usize>,
    /// How many of its moves are played.
    pub ply: Option<usize>,
}

impl ReadOptions {
    /// The same options, with the encoding that `name` names.
    ///
    /// # Errors
    /// If `name` is not that of an encoding in which ASCII reads as ASCII.
    pub fn encoding(self, name: &str) -> Result<Self, RecordError> {
        let encoding = Some(name.parse()?);
        Ok(Self { encoding, ..self })
    }

    /// The board of a file that names none.
    pub(super) fn unstated_board(self) -> BoardSize {
        self.board.unwrap_or(self.fallback.size())
    }

    /// How a list of moves names points.
    pub(super) fn notation(self) -> Notation {
        Notation::new(self.unstated_board()).with_rows(self.rows.unwrap_or_default())
    }

    /// The encoding of text that has no byte order mark. One choice often serves several files, and
    /// must not garble those that are UTF-8 and say so.
    pub(super) fn encoding_for(
        self,
        declared: Option<Encoding>,
        is_valid_utf_8: impl FnOnce() -> bool,
    ) -> Encoding {
        match (self.encoding, declared) {
            (Some(_), Some(declared)) if declared == Encoding::UTF_8 && is_valid_utf_8() => {
                declared
            }
            (chosen, declared) => chosen.or(declared).unwrap_or(self.fallback_encoding),
        }
    }
}
