//! One position's analysis, which starts from the book and may add to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pentad::analyze::{Advice, FifthMoves, Knowledge, Query, Trial};
use pentad::book::Book;
use pentad::{Analysis, Engine, Position};

use super::keeper::Keeper;

/// A search that has run this long is kept after each depth, so that a kill loses little.
const WORTH_KEEPING: Duration = Duration::from_millis(300);

pub(super) struct Study {
    pub(super) position: Position,
    pub(super) query: Query,
    /// It is shared only where there is no keeper.
    pub(super) book: Option<Arc<Book>>,
    pub(super) keeper: Option<Keeper>,
}

impl Study {
    pub(super) fn search(
        &mut self,
        engine: &mut Engine,
        mut progress: impl FnMut(&Analysis),
    ) -> anyhow::Result<Advice> {
        let Some(book) = &self.book else {
            return Ok(self.query.search(engine, progress)?);
        };
        let (position, weights) = (
            self.position.clone(),
            engine.weights_checksum(self.position.variant()),
        );
        let query = (self.query.clone()).starting_from(book.recall(&position).by_weights(weights));
        let advice = query.search(engine, |so_far| {
            if so_far.time >= WORTH_KEEPING {
                self.keep(&position, || query.knowledge_so_far(so_far, weights));
            }
            progress(so_far);
        })?;
        self.keep(&position, || query.knowledge(&advice, weights));
        Ok(advice)
    }

    /// Fills `table` in, and gives its rows as advice.
    pub(super) fn fill(
        &mut self,
        table: &mut FifthMoves,
        engines: &mut [Engine],
        mut progress: impl FnMut(&FifthMoves, &Trial),
    ) -> Option<Advice> {
        if let Some(book) = &self.book {
            let weights = engines.first()?.weights_checksum(self.position.variant());
            table.recall(|position| book.recall(position).by_weights(weights));
        }
        let started = Instant::now();
        table.fill(engines, |table, trial| {
            if let Some((position, found)) = table.knowledge(trial.point)
                && table.is_worth_keeping(trial.point)
            {
                self.keep(position, || found.clone());
            }
            progress(table, trial);
        });
        for (position, found) in table
            .rows()
            .iter()
            .filter_map(|it| table.knowledge(it.point))
        {
            self.keep(position, || found.clone());
        }
        table.advice(started.elapsed())
    }

    fn keep(&mut self, position: &Position, found: impl FnOnce() -> Knowledge) {
        if let Some((keeper, book)) = self
            .keeper
            .as_mut()
            .zip(self.book.as_mut().and_then(Arc::get_mut))
        {
            keeper.keep(book, position, &found());
        }
    }

    /// Tells of any failure to keep the analysis.
    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.keeper.map_or(Ok(()), Keeper::finish)
    }
}
