//! Playing pairs of games on several tables at once.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::player::Player;
use super::{Book, Entrant, Failure, LABELS, PlayedGame, Terms, game};
use crate::limits::StopSignal;
use crate::search::Engine;

/// Enough for the small searches that balance openings, and quick to clear.
const OPENING_TABLE_BYTES: usize = 1 << 20;

pub(crate) struct Match {
    /// A and B.
    pub(crate) entrants: [Entrant; 2],
    pub(crate) terms: Terms,
    pub(crate) book: Book,
    pub(crate) games: u64,
    /// How many games are played at once.
    pub(crate) tables: u64,
}

/// An engine never got as far as its first game.
#[derive(Debug, thiserror::Error)]
#[error("cannot start engine {label} ({command}): {cause}")]
pub(crate) struct StartError {
    label: &'static str,
    command: String,
    cause: String,
}

impl Match {
    /// Plays the match, and reports each game as it ends. Raising `stop` abandons the games in
    /// progress. No engine is running when this returns.
    pub(crate) fn play(
        &self,
        stop: &StopSignal,
        mut report: impl FnMut(&PlayedGame),
    ) -> Result<(), StartError> {
        let Some(launched) = self.launch(stop)? else {
            return Ok(());
        };
        let mut launched = Some(launched);
        let next_pair = &AtomicU64::new(0);
        let (sender, games) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..self.tables.min(self.games.div_ceil(2)) {
                let players = launched.take().unwrap_or_else(|| self.players(stop));
                let sender = sender.clone();
                scope.spawn(move || self.run_table(players, next_pair, &sender, stop));
            }
            drop(sender);
            for game in games {
                report(&game);
            }
        });
        Ok(())
    }

    fn players<'a>(&'a self, stop: &'a StopSignal) -> [Player<'a>; 2] {
        (self.entrants.each_ref()).map(|entrant| Player::new(entrant, &self.terms, stop))
    }

    /// Starts both engines, so that a wrong command is one error and not a forfeit in every game.
    fn launch<'a>(&'a self, stop: &'a StopSignal) -> Result<Option<[Player<'a>; 2]>, StartError> {
        let mut players = self.players(stop);
        for (player, label) in players.iter_mut().zip(LABELS) {
            match player.launch() {
                Ok(()) => {}
                Err(Failure::Stopped) => return Ok(None),
                Err(Failure::Forfeit(forfeit)) => {
                    return Err(StartError {
                        label,
                        command: player.entrant.command.to_string(),
                        cause: forfeit.detail,
                    });
                }
            }
        }
        Ok(Some(players))
    }

    /// Plays pair after pair until none is left.
    fn run_table(
        &self,
        [mut a, mut b]: [Player<'_>; 2],
        next_pair: &AtomicU64,
        sender: &Sender<PlayedGame>,
        stop: &StopSignal,
    ) -> Option<()> {
        let mut engine = Engine::new();
        engine.set_table_size(OPENING_TABLE_BYTES);
        loop {
            let pair = next_pair.fetch_add(1, Ordering::Relaxed);
            let first = 2 * pair;
            if first >= self.games || stop.is_raised() {
                return Some(());
            }
            let opening = self.book.opening(pair, self.terms.variant, &mut engine);
            for index in first..self.games.min(first + 2) {
                let mut players = [&mut a, &mut b];
                players.rotate_left((index - first) as usize);
                let played = game::play(index, players, &opening, &self.terms)?;
                sender.send(played).ok()?;
            }
        }
    }
}
