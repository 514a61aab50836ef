//! `pentad.Book`.

use pentad::{ReadOptions, Score, Variant};
use pyo3::prelude::*;

use crate::error::Result;
use crate::files;
use crate::position::Position;
use crate::results::Dataclass;
use crate::values::{Board, PyPoint, read_options};

/// An opening book, a library or any games, which knows a position in every orientation.
///
/// `rule` and `board` choose among the file's games, and stand in where it names none.
#[pyclass(module = "pentad", frozen)]
pub struct Book(pentad::book::Book);

#[derive(IntoPyObject)]
struct BookMove {
    point: PyPoint,
    score: Option<i32>,
    label: Option<String>,
    games: usize,
    black_wins: usize,
    white_wins: usize,
}

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (source, *, rule=None, board=None, encoding=None))]
    fn new(
        source: &Bound<'_, PyAny>,
        rule: Option<&str>,
        board: Option<Board>,
        encoding: Option<&str>,
    ) -> Result<Self> {
        let ReadOptions {
            board,
            rule,
            encoding,
            ..
        } = read_options(rule, board, None, encoding)?;
        let fallback = Variant::new(board.unwrap_or_default(), rule.unwrap_or_default());
        let wanted = (board.is_some() || rule.is_some()).then_some(fallback);
        let options = ReadOptions {
            encoding,
            fallback,
            ..ReadOptions::default()
        };
        let file = files::open(source, options)?;
        let read = || pentad::book::Book::from_games(&file, wanted);
        Ok(Self(source.py().detach(read)?))
    }

    /// The moves that it holds at `position`: the most played first, and then the best.
    fn moves(&self, position: &Position) -> Vec<Dataclass<BookMove>> {
        let moves = self.0.moves(&position.now).into_iter().map(|it| BookMove {
            point: PyPoint(it.point),
            score: it.score.map(Score::value),
            label: self.0.label(&position.now, it.point),
            games: it.tally.games,
            black_wins: it.tally.black_wins,
            white_wins: it.tally.white_wins,
        });
        moves.map(|it| Dataclass("BookMove", it)).collect()
    }

    fn __len__(&self) -> usize {
        self.0.positions()
    }
}
