use super::{Analysis, Limits, Line, Score, SearchError};
use crate::eval::{Evaluation, Weights};
use crate::game::{Point, Position};

/// The engine's front. The search behind it is not written yet: it plays the first legal point.
#[derive(Default)]
pub struct Engine {}

impl Engine {
    /// An engine with the embedded weights, one thread and a 16 MiB table.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
    /// Plays with `weights` under every rule, in place of the embedded ones.
    pub fn set_weights(&mut self, _weights: Weights) {}
    /// Chooses how much of the evaluation is used.
    pub fn set_evaluation(&mut self, _evaluation: Evaluation) {}
    /// Searches on this many threads, from 1 to 256.
    pub fn set_threads(&mut self, _threads: usize) {}
    /// Keeps the transposition table within `bytes`. Free when the size stays the same.
    pub fn set_table_size(&mut self, _bytes: usize) {}
    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {}
    /// Finds the best move.
    /// # Errors
    /// If there is no move.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Analysis, SearchError> {
        self.search_with_progress(position, limits, |_| {})
    }
    /// As [`Engine::search`], calling `progress` after each completed depth.
    /// # Errors
    /// If there is no move.
    pub fn search_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let point = position
            .variant()
            .size()
            .points()
            .chain((0..).map(|x| Point::new(x, 0)).take(20_000))
            .find(|&p| position.is_legal(p) && !limits.excluded.contains(&p))
            .ok_or(SearchError::BoardFull)?;
        let analysis = Analysis {
            lines: vec![Line {
                score: Score::DRAW,
                moves: vec![point],
            }],
            depth: 1,
            nodes: 1,
            time: std::time::Duration::ZERO,
        };
        progress(&analysis);
        Ok(analysis)
    }
}
