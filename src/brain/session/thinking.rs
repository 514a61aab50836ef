//! Searching: for a move, for a GUI, and in the opponent's time.

use std::io::Write;

use pentad_protocol::Reply;

use super::{Session, Turn};
use crate::brain::game::{Game, to_wire};
use crate::brain::inbox::Inbox;
use crate::brain::refusal::Refusal;
use crate::brain::report;
use crate::game::Position;
use crate::limits::Limits;
use crate::search::{Analysis, SearchError};

impl<W: Write> Session<W> {
    /// Moves in `game`, which then replaces the current one.
    pub(super) fn play(&mut self, game: &Game, turn: &Turn) -> Result<(), Refusal> {
        let position = game.position()?;
        self.prepare_search(&position);
        let limits = self.settings.move_limits(turn.start);
        self.search_and_move(position, &limits.stop_on(&turn.stop))?;
        self.settings.clock.charge_move(turn.start.elapsed());
        self.may_ponder = true;
        Ok(())
    }

    /// Reports the best `lines` moves of the side to move, and plays the first.
    pub(super) fn analyze(&mut self, lines: usize, turn: &Turn) -> Result<(), Refusal> {
        let position = self.game.position()?;
        self.prepare_search(&position);
        let limits = self.settings.analysis_limits(turn.start).lines(lines);
        self.search_and_move(position, &limits.stop_on(&turn.stop))
    }

    /// Searches the opponent's position until input comes, to fill the table for the next move.
    pub(super) fn ponder(&mut self, inbox: &Inbox) {
        if self.settings.pondering
            && self.may_ponder
            && let Some(input) = inbox.until_input()
            && let Ok(position) = self.game.position()
        {
            let limits = self.settings.untimed_limits().stop_on(&input);
            self.fit_engine();
            self.may_ponder = position.outcome().is_none()
                && self.engine.search(&position, &limits).is_ok()
                && input.is_raised();
        }
    }

    pub(super) fn prepare_search(&mut self, position: &Position) {
        // As messages: a manager takes ERROR in place of a move for a loss.
        for complaint in self.complaints.drain(..) {
            self.output.message(format!("ignored: {complaint}"));
        }
        let (size, stones) = (position.variant().size(), position.stones().len());
        let empty_points = size.capacity() - stones;
        self.settings.clock.expect_moves(empty_points / 2);
        self.settings.memory.note_position(size, stones);
        self.fit_engine();
    }

    fn fit_engine(&mut self) {
        let allotment = self.settings.allotment(self.game.variant().size());
        self.engine.set_threads(allotment.threads);
        let last = self.table_bytes.replace(allotment.table_bytes);
        if last.is_some_and(|bytes| bytes != allotment.table_bytes) {
            // The old table goes first: the two together could pass the limit.
            self.engine.set_table_size(0);
        }
        self.engine.set_table_size(allotment.table_bytes);
    }

    fn search_and_move(&mut self, mut position: Position, limits: &Limits) -> Result<(), Refusal> {
        let unbarred = limits.clone().exclude(self.barred.iter().copied());
        let analysis = match self.search(&position, &unbarred) {
            // A GUI counts on one move for each search.
            Err(SearchError::AllExcluded) => {
                self.output
                    .message("every move is barred, so the bars are ignored".into());
                self.search(&position, limits)?
            }
            result => result?,
        };
        let color = position.to_move();
        position.play(analysis.best())?;
        report::summary(&analysis).for_each(|reply| self.output.send(&reply));
        self.output.send(&Reply::from(to_wire(analysis.best())));
        self.set_game(Game::from_position(&position, color));
        Ok(())
    }

    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Analysis, SearchError> {
        if !self.is_gui {
            return self.engine.search(position, limits);
        }
        let (output, detail) = (&mut self.output, self.settings.detail);
        let mut show = |analysis: &Analysis, log: bool| {
            let summary = report::summary(analysis).filter(|_| log);
            summary
                .chain(report::live(analysis, detail))
                .for_each(|reply| output.send(&reply));
            if !output.is_open() {
                limits.stop.raise();
            }
        };
        let analysis = self
            .engine
            .search_with_progress(position, limits, |so_far| show(so_far, true))?;
        show(&analysis, false);
        Ok(analysis)
    }
}
