//! The analysis that the page keeps, and the search that starts from it.

use js_sys::Function;
use pentad::analyze::Query;
use pentad::book::{Book, BookError};
use pentad::record::{Collection, RecordError};
use pentad::{Analysis, Position};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{AssessedMove, Knowledge, book_step, variant};
use crate::Result;
use crate::game::Scoresheet;
use crate::game_text::GameText;
use crate::job::{Budget, limits, report};
use crate::thinker::{SearchResult, Thinker};

/// The kept analysis of one board and rule. It is stored as pieces of SGF, which add up in any order.
#[wasm_bindgen]
pub struct Notebook(pub(super) Book);

/// A search so far, and what there is to keep of it.
#[derive(Serialize, Tsify)]
pub struct Lesson {
    result: SearchResult,
    knowledge: Knowledge,
}

/// A book's file as a piece for the notebook of its game.
#[derive(Serialize, Tsify)]
pub struct OpenedBook {
    game: String,
    piece: String,
    positions: usize,
}

#[wasm_bindgen]
impl Notebook {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str) -> Result<Self> {
        Ok(Self(Book::new(variant(game)?)))
    }

    /// Takes stored pieces in, and gives the places of those that it cannot read.
    pub fn merge(&mut self, pieces: Vec<String>) -> Vec<usize> {
        let mut merge = |piece: &String| -> std::result::Result<(), BookError> {
            let file = Collection::open(piece.as_bytes(), Some("sgf"))?;
            file.games()
                .try_for_each(|tree| self.0.merge(&tree?).map(drop))
        };
        let unread = (0..pieces.len())
            .filter(|&it| merge(&pieces[it]).is_err())
            .collect();
        self.0.back_up();
        unread
    }

    pub fn recall(&self, position: &str) -> Result<Ts<Knowledge>> {
        Ok(Knowledge(self.0.recall(&position.parse()?)).into_ts()?)
    }

    /// Gives the piece to store. It is empty if nothing was new, or no game can reach the position.
    pub fn learn(&mut self, position: &str, found: Ts<Knowledge>) -> Result<String> {
        match self.0.learn(&position.parse()?, &found.to_rust()?.0) {
            Err(BookError::Unreachable) => Ok(String::new()),
            piece => Ok(piece?),
        }
    }

    /// The moves that have a score, best first.
    pub fn verdicts(&self, position: &str) -> Result<Vec<Ts<AssessedMove>>> {
        let moves = self.0.recall(&position.parse()?).moves.into_iter();
        moves
            .map(|it| Ok(AssessedMove::new(it.0, it.1).into_ts()?))
            .collect()
    }

    pub fn choose(
        &self,
        start: Ts<GameText>,
        sheet: Ts<Scoresheet>,
        seed: u32,
    ) -> Result<Option<String>> {
        book_step(&self.0, &start, &sheet, seed)
    }

    /// Besides the empty board.
    pub fn positions(&self) -> usize {
        self.0.positions() - 1
    }

    pub fn sgf(&self) -> String {
        self.0.to_record().to_sgf()
    }
}

/// There is none if the file is no book that Pentad wrote.
#[wasm_bindgen(js_name = openBook)]
pub fn open_book(bytes: &[u8], name: &str) -> Result<Option<Ts<OpenedBook>>> {
    let file = Collection::open(bytes, Some(name))?;
    let book = match Book::reopen(&file) {
        Err(BookError::NotABook) => return Ok(None),
        // The file stays as it is, so what a book does not keep is not lost.
        Err(BookError::WouldLose(_)) => Book::from_games(&file, None)?,
        Err(BookError::Record(cause)) => return Err(RecordError::into(cause)),
        book => book?,
    };
    let opened = OpenedBook {
        game: book.variant().to_string(),
        piece: book.to_record().to_sgf(),
        positions: book.positions() - 1,
    };
    Ok(Some(opened.into_ts()?))
}

#[wasm_bindgen]
impl Thinker {
    /// Searches from what is `known`. The solver then tries to prove each win and loss.
    pub fn study(
        &mut self,
        position: &str,
        lines: usize,
        known: Ts<Knowledge>,
        budget: Ts<Budget>,
        #[wasm_bindgen(unchecked_param_type = "(soFar: Lesson) => void")] listener: &Function,
    ) -> Result<Ts<Lesson>> {
        let position: Position = position.parse()?;
        let weights = self.0.weights_checksum(position.variant());
        let known = known.to_rust()?.0.by_weights(weights);
        let query = Query::new(&position, &limits(&budget)?.lines(lines)).starting_from(known);
        let advice = query.search(&mut self.0, |so_far| {
            let (knowledge, depth) = (
                query.knowledge_so_far(so_far, weights),
                so_far.line_depths[0],
            );
            report(
                listener,
                &Lesson::new(so_far.clone(), depth, Knowledge(knowledge)),
            );
        })?;
        let (knowledge, depth) = (query.knowledge(&advice, weights), advice.depth());
        Ok(Lesson::new(advice.analysis, depth, Knowledge(knowledge)).into_ts()?)
    }
}

impl Lesson {
    /// The `depth` is that of the best move's score, which may be a stored one.
    fn new(mut analysis: Analysis, depth: u32, knowledge: Knowledge) -> Self {
        analysis.depth = depth;
        let result = SearchResult::from(&analysis);
        Self { result, knowledge }
    }
}
