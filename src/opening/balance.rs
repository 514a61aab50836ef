//! Finding a position that leaves neither colour ahead.
//!
//! Many candidates get a glance. Round by round the more even ones go on to a longer search.

use crate::game::Position;
use crate::limits::Meter;
use crate::search::{Engine, Score};

pub(super) struct Candidate {
    pub(super) position: Position,
    /// For the side to move, once it has been searched.
    pub(super) score: Option<Score>,
}

impl Candidate {
    pub(super) fn new(position: Position) -> Self {
        Self {
            position,
            score: None,
        }
    }

    /// One that has not been searched counts as the worst.
    pub(super) fn imbalance(&self) -> i32 {
        self.score.map_or(i32::MAX, |score| score.value().abs())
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

/// The most even candidate that `meter` allows to be found. Before each round, `propose` adds
/// newcomers to the survivors, up to the number of places.
pub(super) fn balance(
    engine: &mut Engine,
    meter: &mut Meter,
    rounds: &[Round],
    mut propose: impl FnMut(&mut Vec<Candidate>, usize),
) -> Option<Candidate> {
    let mut field: Vec<Candidate> = Vec::new();
    for (number, round) in rounds.iter().enumerate() {
        field.truncate(round.kept);
        propose(&mut field, round.places);
        let count = field.len();
        for (index, candidate) in field.iter_mut().enumerate() {
            if meter.is_over() {
                break;
            }
            let mut limits = meter.share((count * (rounds.len() - number) - index) as u32);
            limits.nodes = (round.nodes.map(|nodes| nodes / count as u64)).or(limits.nodes);
            if let Ok(analysis) = engine.search(&candidate.position, &limits) {
                meter.charge(analysis.nodes);
                candidate.score = Some(analysis.score());
            }
        }
        field.sort_by_key(Candidate::imbalance);
        if meter.is_over() {
            break;
        }
    }
    field.into_iter().next()
}
