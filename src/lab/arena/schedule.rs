//! Who plays whom, and in which order.
//!
//! In each round every pairing plays one opening with both colours. The numbering does not depend
//! on how many games are planned, so a finished run can be extended.

use crate::lab::Shard;

/// The games of a tournament.
pub struct Schedule {
    /// The entrants' numbers, the lower first.
    pub pairings: Vec<[usize; 2]>,
    /// For each pairing.
    pub games: u64,
    pub(super) shard: Shard,
}

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// Counted from zero. Games `2n` and `2n + 1` are a pair.
    pub(super) index: u64,
    pub(super) round: u64,
    pub(super) pairing: usize,
    /// The entrants; the first is black, unless an opening rule changes that.
    pub(super) seats: [usize; 2],
}

impl Schedule {
    /// A round robin, or a gauntlet of the first entrant against each of the others.
    #[must_use]
    pub fn new(entrants: usize, gauntlet: bool, games: u64, shard: Option<Shard>) -> Self {
        let hosts = if gauntlet { 1 } else { entrants };
        let pairings = (0..hosts).flat_map(|a| (a + 1..entrants).map(move |b| [a, b]));
        Self {
            pairings: pairings.collect(),
            games,
            shard: shard.unwrap_or(Shard::WHOLE),
        }
    }

    /// How many openings each pairing plays.
    #[must_use]
    pub fn rounds(&self) -> u64 {
        self.games.div_ceil(2)
    }

    /// How many pairs of games this shard has.
    pub(super) fn pairs(&self) -> u64 {
        self.own_pairs_in(self.rounds())
    }

    /// How many games this shard has.
    #[must_use]
    pub fn planned(&self) -> u64 {
        self.own_pairs_in(self.rounds()) + self.own_pairs_in(self.games / 2)
    }

    fn own_pairs_in(&self, rounds: u64) -> u64 {
        self.shard.share_of(rounds * self.pairings.len() as u64)
    }

    /// The games of this shard's pair number `nth`.
    pub(super) fn pair(&self, nth: u64) -> impl Iterator<Item = Fixture> {
        let first = 2 * self.shard.nth(nth);
        (first..first + 2).filter_map(|index| self.fixture(index))
    }

    /// Game `index`, unless it lies beyond the last.
    pub(super) fn fixture(&self, index: u64) -> Option<Fixture> {
        let (pair, leg, pairings) = (index / 2, index % 2, self.pairings.len() as u64);
        let (round, pairing) = (pair / pairings, (pair % pairings) as usize);
        let mut seats = self.pairings[pairing];
        seats.rotate_left(leg as usize);
        (2 * round + leg < self.games).then_some(Fixture {
            index,
            round,
            pairing,
            seats,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixtures(schedule: &Schedule) -> Vec<Fixture> {
        let all: Vec<_> = (0..schedule.pairs())
            .flat_map(|nth| schedule.pair(nth))
            .collect();
        assert_eq!(all.len() as u64, schedule.planned());
        all
    }

    #[test]
    fn shards_share_out_exactly_the_games_of_the_whole() {
        for (entrants, gauntlet, pairings) in [(2, false, 1), (4, false, 6), (4, true, 3)] {
            for (games, count) in [(1, 2), (4, 3), (7, 5), (2, 9)] {
                let whole = fixtures(&Schedule::new(entrants, gauntlet, games, None));
                assert_eq!(whole.len() as u64, pairings * games);
                let as_black = whole.iter().filter(|it| it.seats == [0, 1]).count();
                assert_eq!(as_black as u64, games.div_ceil(2));
                let shard = |index| Shard::new(index + 1, count).ok();
                let mut parts: Vec<_> = (0..count)
                    .flat_map(|it| fixtures(&Schedule::new(entrants, gauntlet, games, shard(it))))
                    .collect();
                parts.sort_by_key(|it| it.index);
                assert_eq!(parts, whole);
            }
        }
    }
}
