//! The state of a match or a tournament so far.

use std::collections::{BTreeMap, HashMap};

use super::Profile;
use super::scoresheet::{Effort, Scoresheet};
use crate::lab::stats::{GameResult, Tally};
use crate::opening::Seat;
use crate::record::Ending;

#[derive(Default)]
pub struct Standings {
    pub engines: Vec<Conduct>,
    /// By the engines' numbers, the lower first.
    meetings: BTreeMap<[usize; 2], Meeting>,
    pub(super) results: Vec<GameLine>,
    /// The results of the first seat, in games under an opening rule.
    pub opener: Tally,
}

/// How one engine behaved.
pub struct Conduct {
    pub profile: Profile,
    pub effort: Effort,
    pub fouls: u64,
    pub forfeits: BTreeMap<String, u64>,
}

/// The games between two engines, from the side of the first.
#[derive(Default)]
struct Meeting {
    paired: Tally,
    /// The result on each opening that has had one game.
    waiting: HashMap<(u32, u64), GameResult>,
}

pub(super) struct GameLine {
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
            self.engines.push(Conduct {
                profile: profile.clone(),
                effort: Effort::default(),
                fouls: 0,
                forfeits: BTreeMap::new(),
            });
            self.engines.len() - 1
        })
    }

    pub fn add(&mut self, sheet: &Scoresheet) {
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
        self.results.push(GameLine {
            round: sheet.round,
            engines: [game.black, game.black.other()].map(|seat| numbers[seat as usize]),
            for_black: result_for(game.black),
            is_adjudicated: game.ending == Ending::Adjudication,
        });
        let result = result_for(Seat::BOTH[usize::from(numbers[0] > numbers[1])]);
        let pairing = [numbers[0].min(numbers[1]), numbers[0].max(numbers[1])];
        let opening = sheet.opening_key();
        let meeting = self.meetings.entry(pairing).or_default();
        if let Some(first) = meeting.waiting.remove(&opening) {
            meeting.paired.add_pair([first, result]);
        } else {
            meeting.waiting.insert(opening, result);
        }
    }

    pub fn games(&self) -> u64 {
        self.results.len() as u64
    }

    pub fn adjudicated(&self) -> u64 {
        self.results.iter().filter(|it| it.is_adjudicated).count() as u64
    }

    /// The results of a pairing's first engine.
    pub fn tally(&self, pairing: [usize; 2]) -> Tally {
        self.meetings
            .get(&pairing)
            .map(Meeting::tally)
            .unwrap_or_default()
    }

    /// Each pairing that has played, with its tally.
    pub fn tallies(&self) -> Vec<([usize; 2], Tally)> {
        (self
            .meetings
            .iter()
            .map(|(&pairing, it)| (pairing, it.tally())))
        .collect()
    }
}

impl Meeting {
    fn tally(&self) -> Tally {
        let mut tally = self.paired;
        for &result in self.waiting.values() {
            tally.add_unpaired(result);
        }
        tally
    }
}
