//! The state of a match or a tournament so far.

use std::collections::{BTreeMap, HashMap};

use super::Profile;
use super::scoresheet::{MoveStats, Scoresheet};
use crate::lab::stats::{GameResult, Tally};
use crate::opening::Seat;
use crate::record::Ending;

/// The results of a match or a tournament so far.
#[derive(Default)]
pub struct Standings {
    /// By their numbers, in the order in which they were entered.
    pub engines: Vec<EngineStats>,
    /// By the engines' numbers, the lower first.
    head_to_heads: BTreeMap<[usize; 2], HeadToHead>,
    pub(super) results: Vec<GameOutcome>,
    /// The results of the first seat, in games under an opening rule.
    pub opener: Tally,
}

/// How one engine behaved.
pub struct EngineStats {
    /// Which engine it is.
    pub profile: Profile,
    /// What its moves took.
    pub effort: MoveStats,
    /// The games that it lost by a foul.
    pub fouls: u64,
    /// The games that it forfeited, by reason.
    pub forfeits: BTreeMap<String, u64>,
}

/// The games between two engines, from the side of the first.
#[derive(Default)]
struct HeadToHead {
    paired: Tally,
    /// The result on each opening that has had one game.
    waiting: HashMap<(u32, u64), GameResult>,
}

pub(super) struct GameOutcome {
    pub(super) round: u64,
    /// Black's number and white's.
    pub(super) engines: [usize; 2],
    pub(super) for_black: GameResult,
    pub(super) is_adjudicated: bool,
}

impl Standings {
    /// The engine's number. One whose name is new gets the next.
    pub(super) fn enter(&mut self, profile: &Profile) -> usize {
        let known = (self.engines.iter()).position(|it| it.profile.name == profile.name);
        known.unwrap_or_else(|| {
            self.engines.push(EngineStats {
                profile: profile.clone(),
                effort: MoveStats::default(),
                fouls: 0,
                forfeits: BTreeMap::new(),
            });
            self.engines.len() - 1
        })
    }

    pub(super) fn add(&mut self, sheet: &Scoresheet) {
        let (numbers, game) = (
            sheet.engines.each_ref().map(|it| self.enter(it)),
            &sheet.result,
        );
        let result_for = |seat| match game.winner {
            None => GameResult::Draw,
            Some(winner) if winner == seat => GameResult::Win,
            Some(_) => GameResult::Loss,
        };
        for seat in Seat::BOTH {
            let engine = &mut self.engines[numbers[seat as usize]];
            engine.effort.add(&game.efforts[seat as usize]);
            match (result_for(seat), &game.ending) {
                (GameResult::Loss, Ending::Foul) => engine.fouls += 1,
                (GameResult::Loss, Ending::Forfeit(offence)) => {
                    *engine
                        .forfeits
                        .entry(offence.name().to_owned())
                        .or_default() += 1;
                }
                _ => {}
            }
        }
        if sheet.has_opening_rule() {
            self.opener.add_unpaired(result_for(Seat::First));
        }
        self.results.push(GameOutcome {
            round: sheet.round,
            engines: [game.black, game.black.other()].map(|seat| numbers[seat as usize]),
            for_black: result_for(game.black),
            is_adjudicated: game.ending == Ending::Adjudication,
        });
        let result = result_for(Seat::BOTH[usize::from(numbers[0] > numbers[1])]);
        let pairing = [numbers[0].min(numbers[1]), numbers[0].max(numbers[1])];
        let opening = sheet.opening_key();
        let head_to_head = self.head_to_heads.entry(pairing).or_default();
        if let Some(first) = head_to_head.waiting.remove(&opening) {
            head_to_head.paired.add_pair([first, result]);
        } else {
            head_to_head.waiting.insert(opening, result);
        }
    }

    /// How many games have been counted.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.results.len() as u64
    }

    /// How many of them were ended by adjudication.
    #[must_use]
    pub fn adjudicated(&self) -> u64 {
        self.results.iter().filter(|it| it.is_adjudicated).count() as u64
    }

    /// The results of a pairing's first engine.
    #[must_use]
    pub fn tally(&self, pairing: [usize; 2]) -> Tally {
        self.head_to_heads
            .get(&pairing)
            .map_or_default(HeadToHead::tally)
    }

    /// Each pairing that has played, with its tally.
    #[must_use]
    pub fn tallies(&self) -> Vec<([usize; 2], Tally)> {
        (self
            .head_to_heads
            .iter()
            .map(|(&pairing, it)| (pairing, it.tally())))
        .collect()
    }
}

impl HeadToHead {
    fn tally(&self) -> Tally {
        let mut tally = self.paired;
        for &result in self.waiting.values() {
            tally.add_unpaired(result);
        }
        tally
    }
}
