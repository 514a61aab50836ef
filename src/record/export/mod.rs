//! Writing games in any format that we write, and saying what it drops.

mod graft;
mod losses;

use std::collections::BTreeSet;

use super::replay::illegal;
use super::{Loss, NodeId, ReadOptions, Record, RecordError, move_list, pos, psq, renlib};
use crate::game::{BoardSize, Color, Notation, Rows};
use crate::text::Encoding;

/// A format that Pentad writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// SGF, which holds all that a record does.
    Sgf,
    /// RenLib's `.lib`: one tree with comments and labels.
    RenLib,
    /// RenLib's `.pos`: the moves of one game.
    Pos,
    /// Piskvork's `.psq`: one game with names and times.
    Psq,
    /// The moves of each game, a game a line.
    MoveList,
}

impl Target {
    /// The format of a file with this extension, in any letter case.
    #[must_use]
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "sgf" => Self::Sgf,
            "lib" => Self::RenLib,
            "pos" => Self::Pos,
            "psq" => Self::Psq,
            "txt" => Self::MoveList,
            _ => return None,
        })
    }
}

/// A file that takes games one at a time, so that a large collection is never held whole.
///
/// ```
/// use pentad::record::{Export, Loss, Record, Target};
///
/// let mut export = Export::new(Target::MoveList);
/// export.add(&Record::from_bytes(b"(;B[hh]C[Best];W[ii])")?)?;
/// let file = export.finish()?;
/// assert_eq!(file.bytes, b"h8 i9\n");
/// assert!(file.dropped.contains(&Loss::Comments));
/// # Ok::<(), pentad::RecordError>(())
/// ```
pub struct Export {
    target: Target,
    encoding: Encoding,
    /// The one tree of a library.
    library: Record,
    file: Exported,
}

/// What an [`Export`] has written.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Exported {
    /// The contents of the file.
    pub bytes: Vec<u8>,
    /// How many games it holds.
    pub games: usize,
    /// How many moves it holds, in all variations.
    pub moves: usize,
    /// Where row 1 lies, if it is a list of moves. That is as in its first game's [`Record::rows`].
    pub rows: Option<Rows>,
    /// What the games hold and the file does not.
    pub dropped: BTreeSet<Loss>,
}

impl Export {
    /// An empty file in the format `target`.
    #[must_use]
    pub fn new(target: Target) -> Self {
        Self {
            target,
            encoding: Encoding::UTF_8,
            library: Record::blank(),
            file: Exported::default(),
        }
    }

    /// Names the encoding of a library's text, in place of UTF-8. No other format has a choice.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Adds a game. Its moves are copied without being replayed.
    ///
    /// # Errors
    /// If the format would falsify the game, or would keep text that was not understood.
    pub fn add(&mut self, game: &Record) -> Result<(), RecordError> {
        if self.file.games > 0 && matches!(self.target, Target::Pos | Target::Psq) {
            self.file.dropped.insert(Loss::LaterGames);
            return Ok(());
        }
        let size = game.board();
        check_points(game)?;
        match self.target {
            Target::Sgf => game.check_text()?,
            Target::RenLib => game.check_texts(game.annotations())?,
            Target::Psq => {
                game.check_texts(Color::BOTH.into_iter().filter_map(|it| game.name(it)))?;
            }
            Target::Pos | Target::MoveList => {}
        }
        if size != BoardSize::default() && matches!(self.target, Target::RenLib | Target::Pos) {
            return Err(RecordError::beyond("RenLib", "a board other than 15x15"));
        }
        self.file.dropped.extend(losses::of(game, self.target));
        let (bytes, moves) = match self.target {
            Target::Sgf => (game.to_sgf().into_bytes(), game.move_count()),
            Target::RenLib => return self.merge(game),
            Target::Psq => (
                psq::format(game)?.into_bytes(),
                (game
                    .continuation(NodeId::ROOT)
                    .filter(|&it| game.is_move(it)))
                .count(),
            ),
            Target::Pos => {
                let moves = game.main_line_as_moves()?;
                (pos::format(&moves)?, moves.len())
            }
            Target::MoveList => {
                let rows = *self.file.rows.get_or_insert(game.rows());
                let (moves, notation) = (
                    game.main_line_as_moves()?,
                    Notation::new(size).with_rows(rows),
                );
                if moves.is_empty() {
                    self.file.dropped.insert(Loss::EmptyGames);
                    return Ok(());
                }
                let names: Vec<String> = moves.iter().map(|&next| notation.name(next)).collect();
                ((names.join(" ") + "\n").into_bytes(), moves.len())
            }
        };
        self.file.bytes.extend(bytes);
        self.file.games += 1;
        self.file.moves += moves;
        Ok(())
    }

    fn merge(&mut self, game: &Record) -> Result<(), RecordError> {
        if self.file.games > 0 {
            self.file.dropped.insert(Loss::Division);
        }
        self.library.graft(game)?;
        (self.file.games, self.file.moves) = (1, self.library.move_count());
        Ok(())
    }

    /// The finished file.
    ///
    /// # Errors
    /// If no game was added, or a library's encoding lacks one of its characters.
    pub fn finish(mut self) -> Result<Exported, RecordError> {
        if self.file.games == 0 {
            return Err(RecordError::empty("game to write"));
        }
        match self.target {
            Target::RenLib => self.file.bytes = renlib::format(&self.library, self.encoding)?,
            Target::MoveList => {
                let text = String::from_utf8_lossy(&self.file.bytes);
                // Games that could pass for one are each closed by the mark for no result.
                if move_list::games(&text, ReadOptions::default()).count() != self.file.games {
                    self.file.bytes = text.replace('\n', " *\n").into_bytes();
                }
            }
            _ => {}
        }
        Ok(self.file)
    }
}

impl Record {
    /// The tree as a RenLib library with its text in `encoding`, and what a library cannot hold of it.
    ///
    /// ```
    /// let game = pentad::Record::from_bytes(b"(;PB[Ann];B[hh];W[ii])")?;
    /// let (bytes, dropped) = game.to_renlib("utf-8")?;
    /// assert_eq!(pentad::Record::from_bytes(&bytes)?.move_count(), 2);
    /// assert_eq!(dropped, [pentad::record::Loss::Names]);
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    ///
    /// # Errors
    /// If the board is not 15x15, or the text cannot be written in that encoding.
    pub fn to_renlib(&self, encoding: &str) -> Result<(Vec<u8>, Vec<Loss>), RecordError> {
        let mut export = Export::new(Target::RenLib).with_encoding(encoding.parse()?);
        export.add(self)?;
        let file = export.finish()?;
        Ok((file.bytes, Vec::from_iter(file.dropped)))
    }
}

/// No format can write a point that is off its board.
fn check_points(game: &Record) -> Result<(), RecordError> {
    let size = game.board();
    for node in game.nodes() {
        let changes = game.setup(node).into_iter().flat_map(|it| &it.changes);
        let placed = changes.filter(|it| it.1.is_some()).map(|it| it.0);
        if let Some(point) = placed
            .chain(game.played(node).point())
            .find(|&it| !size.contains(it))
        {
            let cause = format!("{} is off the {size} board", game.quote(point));
            return Err(illegal(cause).on_line(game.line(node)));
        }
    }
    Ok(())
}
