//! Searching: for a move, for a GUI, and in the opponent's time.

use std::io::Write;

use pentad_protocol::Reply;
use rand::RngExt;

use super::{Session, Turn};
use crate::brain::game::{Game, all_to_wire, to_wire};
use crate::brain::inbox::Inbox;
use crate::brain::refusal::Refusal;
use crate::brain::report;
use crate::game::{Point, Position};
use crate::limits::{Limits, Meter};
use crate::opening::even_move;
use crate::search::{Analysis, Level, SearchError};

/// Which move a search is to give.
#[derive(Clone, Copy)]
enum Aim {
    Best,
    /// The choice of a level below full strength.
    Level,
    /// The one whose score is nearest to this.
    Score(i32),
}

impl<W: Write> Session<W> {
    /// Moves in `game`, which then replaces the current one. `is_news` tells that the opponent has
    /// only just placed its last stone.
    pub(super) fn play(&mut self, game: &Game, is_news: bool, turn: &Turn) -> Result<(), Refusal> {
        let position = game.position()?;
        if self.open_by_rule(&position, is_news, turn)? {
            return Ok(());
        }
        self.prepare_search(&position);
        let is_full_strength = self.opponent.level == Level::FULL;
        let aim = if is_full_strength {
            Aim::Best
        } else {
            Aim::Level
        };
        let point = match self.book_move(&position, turn) {
            Some(point) => point,
            None => self.search_for_move(&position, aim, turn)?,
        };
        self.make_move(position, point)?;
        self.settings.clock.charge_move(turn.start.elapsed());
        self.may_ponder = is_full_strength;
        Ok(())
    }

    /// Searches for a move in a game, and reports the result.
    fn search_for_move(
        &mut self,
        position: &Position,
        aim: Aim,
        turn: &Turn,
    ) -> Result<Point, SearchError> {
        let limits = self.settings.move_limits(turn.start);
        let mut analysis = self.find_move(position, aim, &limits.stop_on(&turn.stop))?;
        if is_unsearched(&analysis)
            && let Some(limits) = self.settings.forced_move_limits(turn.start)
        {
            analysis = self.find_move(position, aim, &limits.stop_on(&turn.stop))?;
        }
        self.report(&analysis);
        Ok(analysis.best())
    }

    /// The book's choice, unless it is barred.
    fn book_move(&mut self, position: &Position, turn: &Turn) -> Option<Point> {
        let limits = self.settings.move_limits(turn.start).stop_on(&turn.stop);
        let chosen =
            (self.book.as_ref()?).choose_within(position, self.random.random(), &limits)?;
        if self.barred.contains(&chosen.point) {
            return None;
        }
        let score = chosen.score.map(|score| format!(" score {score}"));
        (self.output).message(format!("book{}", score.unwrap_or_default()));
        Some(chosen.point)
    }

    /// Reports the best `lines` moves of the side to move, and plays the first.
    pub(super) fn analyze(&mut self, lines: usize, turn: &Turn) -> Result<(), Refusal> {
        let position = self.game.position()?;
        self.prepare_search(&position);
        let limits = self.settings.analysis_limits(turn.start).lines(lines);
        let analysis = self.find_move(&position, Aim::Best, &limits.stop_on(&turn.stop))?;
        self.report(&analysis);
        self.make_move(position, analysis.best())
    }

    /// Plays `count` moves, each of which leaves the side now to move nearest to `score`.
    pub(super) fn balance(&mut self, count: u32, score: i32, turn: &Turn) -> Result<(), Refusal> {
        let mut position = self.game.position()?;
        self.prepare_search(&position);
        let limits = self.settings.analysis_limits(turn.start);
        let mut meter = Meter::start(&limits.stop_on(&turn.stop));
        let (mut points, mut target) = (Vec::new(), score);
        for left in (1..=count).rev() {
            let analysis = self.find_move(&position, Aim::Score(target), &meter.share(left))?;
            self.report(&analysis);
            meter.charge(analysis.nodes);
            position.play(analysis.best())?;
            points.push(analysis.best());
            target = target.saturating_neg();
            if position.last_move_ends_game() {
                break;
            }
        }
        self.output.send(&Reply::Points(all_to_wire(&points)));
        self.set_game(Game::from_position(&position, !position.to_move()));
        Ok(())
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
        self.settings.expect_game(position.variant(), self.is_gui);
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
        (self.engine).set_memory(allotment.table_bytes, allotment.solver_extra_bytes);
    }

    fn report(&mut self, analysis: &Analysis) {
        let messages = if is_unsearched(analysis) {
            vec![Reply::Message("forced move".into())]
        } else if self.is_gui {
            report::summary(analysis).collect()
        } else {
            report::uci_summary(analysis).collect()
        };
        for message in &messages {
            self.output.send(message);
        }
    }

    pub(super) fn make_move(
        &mut self,
        mut position: Position,
        point: Point,
    ) -> Result<(), Refusal> {
        let color = position.to_move();
        position.play(point)?;
        self.output.send(&Reply::from(to_wire(point)));
        self.set_game(Game::from_position(&position, color));
        Ok(())
    }

    /// Searches the moves that are not barred.
    fn find_move(
        &mut self,
        position: &Position,
        aim: Aim,
        limits: &Limits,
    ) -> Result<Analysis, SearchError> {
        let unbarred = limits.clone().exclude(self.barred.iter().copied());
        match self.search(position, aim, &unbarred) {
            // A GUI counts on one move for each search.
            Err(SearchError::AllExcluded) => {
                self.output
                    .message("every move is barred, so the bars are ignored".into());
                self.search(position, aim, limits)
            }
            result => result,
        }
    }

    fn search(
        &mut self,
        position: &Position,
        aim: Aim,
        limits: &Limits,
    ) -> Result<Analysis, SearchError> {
        match aim {
            Aim::Best if self.is_gui => self.search_in_view(position, limits),
            Aim::Best => self.engine.search(position, limits),
            Aim::Level => (self.opponent).search(&mut self.engine, position, limits, |_| {}),
            Aim::Score(target) => even_move(&mut self.engine, position, target, limits),
        }
    }

    fn search_in_view(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Analysis, SearchError> {
        let (output, detail) = (&mut self.output, self.settings.detail);
        let mut show = |analysis: &Analysis, log: bool| {
            if is_unsearched(analysis) {
                return;
            }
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

/// Whether the move was forced, and its score is no more than a first guess.
fn is_unsearched(analysis: &Analysis) -> bool {
    analysis.is_cut_short && !analysis.score().is_decided()
}
