use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Game;
use crate::game::opening::Step;
use crate::limits::{Limits, Meter};
use crate::opening::{Book, choose, move_or_pass};
use crate::search::{Analysis, Engine, Level, Line, Opponent, SearchError};

const MOVE_TIME: Duration = Duration::from_secs(2);
const HINT_TIME: Duration = Duration::from_secs(1);
/// Below full strength, for each decision under an opening rule.
const OPENING_NODES: u64 = 30_000;

/// What the engine would do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The steps, in order. Only an opening rule asks for more than one.
    pub steps: Vec<Step>,
    /// What a search expects after an ordinary move, scored for the side that makes it.
    pub line: Option<Line>,
    /// Whether the move came from the book.
    pub is_from_book: bool,
}

/// Decides for the engine in a [`Game`], and gives the person hints.
pub struct Bot {
    book: Option<Book>,
    opponent: Opponent,
    seeds: ChaCha8Rng,
}

impl Bot {
    /// The same `seed` makes the same random choices.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            book: None,
            opponent: Opponent::new(Level::default(), seed),
            seeds: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// Plays and hints from `book` once any opening rule is settled.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.book = book;
    }

    /// The next steps of whoever is to act, at the game's level. `progress` sees each depth.
    ///
    /// The time, depth and nodes in `limits` hold at full strength, which with none of them takes
    /// two seconds. A lower level has its own, and first clears the engine, so that what a hint or an
    /// analysis has seen cannot make it stronger.
    ///
    /// # Errors
    /// If the game is over.
    pub fn reply(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        progress: impl FnMut(&Analysis),
    ) -> Result<Decision, SearchError> {
        let mut limits = or_time(limits, MOVE_TIME);
        if game.level() < Level::FULL {
            engine.clear();
            (limits.time, limits.depth, limits.clock) = (None, None, None);
            limits.nodes = game.unsettled_opening().map(|_| OPENING_NODES);
        }
        self.opponent.level = game.level();
        self.decide(engine, game, &limits, |opponent, engine, left| {
            opponent.choose_with_progress(engine, game.position(), left, progress)
        })
    }

    /// The best steps for whoever is to act, whatever the level. With no time, depth or nodes in
    /// `limits` it takes a second.
    ///
    /// # Errors
    /// If the game is over.
    pub fn hint(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        progress: impl FnMut(&Analysis),
    ) -> Result<Decision, SearchError> {
        let limits = or_time(limits, HINT_TIME);
        self.decide(engine, game, &limits, |_, engine, left| {
            let mut analysis = engine.search_with_progress(game.position(), left, progress)?;
            Ok(analysis.lines.swap_remove(0))
        })
    }

    /// Asks the opening rule, then the book, then `search` with the limits that the book has left.
    fn decide(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        search: impl FnOnce(&mut Opponent, &mut Engine, &Limits) -> Result<Line, SearchError>,
    ) -> Result<Decision, SearchError> {
        game.turn().ok_or(SearchError::GameOver)?;
        let (position, seed) = (game.position(), self.seeds.random());
        let decision = |steps, line, is_from_book| Decision {
            steps,
            line,
            is_from_book,
        };
        if let Some(opening) = game.unsettled_opening() {
            let steps = choose(engine, opening, limits, seed)?.steps;
            return Ok(decision(steps, None, false));
        }
        let meter = Meter::start(limits);
        if let Some(chosen) = self
            .book
            .as_ref()
            .and_then(|it| it.choose_within(position, seed, limits))
        {
            return Ok(decision(vec![chosen.point.into()], None, true));
        }
        let line = search(&mut self.opponent, engine, &meter.share(1))?;
        let step = move_or_pass(position, &line).into();
        Ok(decision(vec![step], Some(line), false))
    }
}

fn or_time(limits: &Limits, time: Duration) -> Limits {
    match (limits.time, limits.clock, limits.depth, limits.nodes) {
        (None, None, None, None) => limits.clone().time(time),
        _ => limits.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_gets_what_the_book_has_left_of_the_time() {
        let game = Game::new("h8 i9".parse().unwrap(), Level::FULL);
        let (mut bot, limits) = (Bot::new(1), Limits::default().time(MOVE_TIME).nodes(100));
        bot.set_book(Some(Book::new(game.position().variant())));
        let decided = bot.decide(&mut Engine::new(), &game, &limits, |_, _, left| {
            assert!(left.time.unwrap() < MOVE_TIME);
            assert_eq!(left.nodes, Some(100));
            Err(SearchError::AllExcluded)
        });
        assert_eq!(decided, Err(SearchError::AllExcluded));
    }
}
