//! Finding the best of many positions, which is most often the one that leaves neither colour ahead.
//!
//! Many candidates get a glance. Round by round the better ones go on to a longer search.

use std::iter;

use rand::{Rng, RngExt};

use super::judge::{Judge, for_white};
use crate::game::{Color, Point, Position};
use crate::search::{Score, SearchError};

/// In a [`select`], one candidate in so many goes on to the next round.
const ONE_IN: usize = 3;

pub(super) struct Candidate {
    pub(super) position: Position,
    /// Unless there was no time to search it.
    pub(super) appraisal: Option<Appraisal>,
    /// Added to its cost, so that of near equals the same one does not always win.
    handicap: i32,
}

/// What a search made of a candidate.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    /// For white.
    pub(super) score: Score,
    /// The least is the best.
    pub(super) cost: i32,
    /// How many fifth moves the score reckons with.
    pub(super) offers: usize,
}

impl Appraisal {
    /// For a player who cannot know which colour will be left to them.
    pub(super) fn even(score: Score) -> Self {
        Self {
            score,
            cost: score.value().abs(),
            offers: 1,
        }
    }

    pub(super) fn best_for(color: Color, score: Score) -> Self {
        Self {
            cost: -for_white(score, color).value(),
            ..Self::even(score)
        }
    }
}

impl Candidate {
    pub(super) fn new(position: Position) -> Self {
        Self {
            position,
            appraisal: None,
            handicap: 0,
        }
    }

    /// One that has not been searched counts as the worst.
    pub(super) fn cost(&self) -> i32 {
        self.appraisal
            .map_or(i32::MAX, |it| it.cost + self.handicap)
    }

    /// The stones that it adds to `start`.
    pub(super) fn added_to(&self, start: &Position) -> Vec<Point> {
        let added = &self.position.stones()[start.stones().len()..];
        added.iter().map(|&(point, _)| point).collect()
    }
}

pub(super) struct Round {
    /// How many of the last round's candidates go on.
    pub(super) kept: usize,
    /// How many are searched, the newcomers included.
    pub(super) places: usize,
    /// The nodes for all of them. With none, the rounds share what is left equally.
    pub(super) nodes: Option<u64>,
}

pub(super) fn evenness(judge: &mut Judge, position: &Position) -> Result<Appraisal, SearchError> {
    judge.score(position).map(Appraisal::even)
}

/// The best candidate that the judge has time to find. Before each round, `propose` adds newcomers
/// to the survivors, up to the number of places. Of equals, the earlier wins.
pub(super) fn successive_halving(
    judge: &mut Judge,
    rounds: &[Round],
    mut propose: impl FnMut(&mut Vec<Candidate>, usize),
    appraise: impl Fn(&mut Judge, &Position) -> Result<Appraisal, SearchError>,
) -> Result<Candidate, SearchError> {
    let mut field: Vec<Candidate> = Vec::new();
    for (number, round) in rounds.iter().enumerate() {
        field.truncate(round.kept);
        propose(&mut field, round.places);
        let count = field.len();
        for (index, candidate) in field.iter_mut().enumerate() {
            if judge.meter.is_over() {
                break;
            }
            let mut limits = (judge.meter).share((count * (rounds.len() - number) - index) as u32);
            limits.nodes = (round.nodes.map(|nodes| nodes / count as u64)).or(limits.nodes);
            if let Ok(found) = judge.within(&limits, |judge| appraise(judge, &candidate.position)) {
                candidate.appraisal = Some(found);
            }
        }
        field.sort_by_key(Candidate::cost);
        if judge.meter.is_over() {
            break;
        }
    }
    field.into_iter().next().ok_or(SearchError::BoardFull)
}

/// [`successive_halving`] among these `positions` alone. Any within `margin` of the best may win.
pub(super) fn select(
    judge: &mut Judge,
    mut positions: Vec<Position>,
    (margin, rng): (i32, &mut impl Rng),
    appraise: impl Fn(&mut Judge, &Position) -> Result<Appraisal, SearchError>,
) -> Result<Candidate, SearchError> {
    let fewer = |&count: &usize| (count > ONE_IN).then(|| count.div_ceil(ONE_IN));
    let rounds = iter::successors(Some(positions.len()), fewer).map(|places| Round {
        kept: places,
        places,
        nodes: None,
    });
    let rounds: Vec<Round> = rounds.collect();
    let mut enter = |position| Candidate {
        handicap: rng.random_range(0..=margin),
        ..Candidate::new(position)
    };
    let propose = |field: &mut Vec<_>, _| field.extend(positions.drain(..).map(&mut enter));
    successive_halving(judge, &rounds, propose, appraise)
}
