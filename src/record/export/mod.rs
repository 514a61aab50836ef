//! Writing games in any format that we write, and saying what it drops.

mod graft;
mod losses;

use std::collections::BTreeSet;

use encoding_rs::Encoding;

use super::{Collection, ReadOptions, Record, RecordError, move_list, pos, psq, renlib, sgf};
use crate::game::{BoardSize, Move, Notation, Rows};

/// Tells a converted file from a saved game or a match, which must not be replaced.
const CONVERTER: &str = "Pentad convert";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Sgf,
    RenLib,
    Pos,
    Psq,
    MoveList,
}

impl Target {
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
pub struct Export {
    target: Target,
    encoding: &'static Encoding,
    rows: Rows,
    /// The one tree of a library.
    library: Record,
    file: Exported,
}

#[derive(Debug, Default)]
pub struct Exported {
    pub bytes: Vec<u8>,
    pub games: usize,
    /// In all variations.
    pub moves: usize,
    /// What the games hold and the file does not.
    pub dropped: BTreeSet<String>,
}

impl Export {
    /// `encoding` is for a library, and `rows` for a list of moves.
    pub fn new(target: Target, encoding: &'static Encoding, rows: Rows) -> Self {
        Self {
            target,
            encoding,
            rows,
            library: Record::blank(),
            file: Exported::default(),
        }
    }

    pub fn add(&mut self, game: &Record) -> Result<(), RecordError> {
        if self.file.games > 0 && matches!(self.target, Target::Pos | Target::Psq) {
            self.file
                .dropped
                .insert("every game but the first".to_owned());
            return Ok(());
        }
        let size = game.size.unwrap_or_default();
        check_points(game, size)?;
        if size != BoardSize::default() && matches!(self.target, Target::RenLib | Target::Pos) {
            return Err(RecordError::beyond("RenLib", "a board other than 15x15"));
        }
        self.file.dropped.extend(losses::of(game, self.target));
        let (bytes, moves) = match self.target {
            Target::Sgf => (sgf::format(game, CONVERTER).into_bytes(), game.move_count()),
            Target::RenLib => return self.merge(game),
            Target::Psq => (
                psq::format(game)?.into_bytes(),
                game.variation_path(1)?.len(),
            ),
            Target::Pos => {
                let moves = main_line(game)?;
                (pos::format(&moves)?, moves.len())
            }
            Target::MoveList => {
                let (moves, notation) =
                    (main_line(game)?, Notation::new(size).with_rows(self.rows));
                if moves.is_empty() {
                    self.file.dropped.insert("games without moves".to_owned());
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
            self.file
                .dropped
                .insert("the division into games".to_owned());
        }
        self.library.graft(game)?;
        (self.file.games, self.file.moves) = (1, self.library.move_count());
        Ok(())
    }

    pub fn finish(mut self) -> Result<Exported, RecordError> {
        if self.file.games == 0 {
            return Err(RecordError::empty("game to write"));
        }
        match self.target {
            Target::RenLib => {
                let (bytes, lacks_characters) = renlib::format(&self.library, self.encoding);
                let lacking = format!("characters that {} lacks", self.encoding.name());
                self.file
                    .dropped
                    .extend(lacks_characters.then_some(lacking));
                self.file.bytes = bytes;
            }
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
    /// assert_eq!(dropped, ["the players' names"]);
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    ///
    /// # Errors
    /// If the board is not 15x15, or as [`ReadOptions::encoding`].
    pub fn to_renlib(&self, encoding: &str) -> Result<(Vec<u8>, Vec<String>), RecordError> {
        let encoding = crate::text::encoding(encoding).map_err(RecordError::new)?;
        let mut export = Export::new(Target::RenLib, encoding, Rows::default());
        export.add(self)?;
        let file = export.finish()?;
        Ok((file.bytes, Vec::from_iter(file.dropped)))
    }
}

impl Collection<'_> {
    /// Whether an [`Export`] wrote every game.
    pub fn is_converted(&self) -> bool {
        self.is_written_by(CONVERTER)
    }
}

/// No format can write a point that is off its board.
fn check_points(game: &Record, size: BoardSize) -> Result<(), RecordError> {
    let set_up = game.setup.iter().map(|&(point, _, line)| (point, line));
    let played = game
        .walk()
        .filter_map(|(node, _)| Some((game.played(node).point()?, game.line(node))));
    match set_up.chain(played).find(|it| !size.contains(it.0)) {
        Some((point, line)) => Err(RecordError::at(
            line,
            format!("{point} is off the {size} board"),
        )),
        None => Ok(()),
    }
}

/// The main line from the empty board, with black first.
fn main_line(game: &Record) -> Result<Vec<Move>, RecordError> {
    let mut played = Record::blank();
    played.graft(game)?;
    Ok(played
        .variation_path(1)?
        .into_iter()
        .map(|it| played.played(it))
        .collect())
}
