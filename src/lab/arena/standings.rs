//! The state of a match so far.

use std::collections::BTreeMap;
use std::time::Duration;

use super::PlayedGame;
use crate::game::Outcome;
use crate::lab::stats::{GameResult, Tally};
use crate::record::{Ending, Offence};

#[derive(Default)]
pub(crate) struct Standings {
    /// A's results in finished pairs.
    paired: Tally,
    /// A's result in each pair that has had one game.
    waiting: BTreeMap<u64, GameResult>,
    /// A's conduct and B's.
    pub(crate) sides: [Conduct; 2],
}

/// How one engine behaved.
#[derive(Default)]
pub(crate) struct Conduct {
    pub(crate) moves: u64,
    time: Duration,
    pub(crate) longest_move: Duration,
    pub(crate) fouls: u64,
    pub(crate) forfeits: BTreeMap<Offence, u64>,
}

impl Standings {
    pub(crate) fn add(&mut self, game: &PlayedGame) {
        let (record, colors) = (&game.record, game.colors());
        let result = GameResult::of(game.outcome, colors[0]);
        if let Some(first) = self.waiting.remove(&(game.index / 2)) {
            self.paired.add_pair([first, result]);
        } else {
            self.waiting.insert(game.index / 2, result);
        }
        for (side, color) in self.sides.iter_mut().zip(colors) {
            let own_moves = record
                .walk()
                .filter(|&(node, _)| record.color(node) == color);
            for time in own_moves.filter_map(|(node, _)| record.notes(node).time) {
                side.moves += 1;
                side.time += time;
                side.longest_move = side.longest_move.max(time);
            }
            if game.outcome == Outcome::Win(!color) {
                match &game.ending {
                    Ending::Foul => side.fouls += 1,
                    Ending::Forfeit(it) => *side.forfeits.entry(it.offence).or_default() += 1,
                    Ending::Row | Ending::FullBoard | Ending::MoveCap => {}
                }
            }
        }
    }

    /// A's results in all the games.
    pub(crate) fn tally(&self) -> Tally {
        let mut tally = self.paired;
        for &result in self.waiting.values() {
            tally.add_unpaired(result);
        }
        tally
    }
}

impl Conduct {
    pub(crate) fn mean_time(&self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }
}
