//! Weights, compiled into the lookups that the search reads.

use std::ops::{Add, Sub};
use std::sync::{Arc, OnceLock};

use super::crossings::crossing_tables;
use super::network::Packed;
use super::policy::PolicyTables;
use super::term::Term;
use super::{Calibration, Evaluation, Weights};
use crate::board::{CrossingTable, Crossings, Pattern, SegmentRest};
use crate::game::Color;

/// What a player's stones add to the score of the side to move, for each side that the player
/// may be. The two share a word, so that one addition keeps both.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth(i64);

impl Worth {
    pub(super) fn new([moving, waiting]: [i32; 2]) -> Self {
        Self(i64::from(moving) + (i64::from(waiting) << 32))
    }

    pub(super) fn moving(self) -> i32 {
        self.0 as i32
    }

    pub(super) fn waiting(self) -> i32 {
        ((self.0 - i64::from(self.moving())) >> 32) as i32
    }
}

impl Add for Worth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Worth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

pub(crate) struct Model {
    pub(super) weights: Weights,
    pub(super) evaluation: Evaluation,
    segment_gains: [Box<[Worth; SegmentRest::COUNT]>; 2],
    /// Both colours share one table where they can, to spare the cache.
    crossings: [Arc<CrossingTable<Worth>>; 2],
    pub(super) policy: PolicyTables,
    /// Packed when it is first used, which on a crowded board is never.
    network: OnceLock<Packed>,
}

impl Model {
    pub(crate) fn new(weights: Weights, evaluation: Evaluation) -> Self {
        Self {
            segment_gains: Color::BOTH.map(|color| segment_gains(&weights, color)),
            crossings: crossing_tables(&weights, Term::Crossing, Worth::new),
            policy: PolicyTables::new(&weights),
            network: OnceLock::new(),
            weights,
            evaluation,
        }
    }

    pub(crate) fn has_network(&self) -> bool {
        self.evaluation == Evaluation::Network && self.weights.network().is_some()
    }

    pub(crate) fn calibration(&self) -> Calibration {
        if self.has_network() {
            self.weights.calibration()
        } else {
            Calibration::NONE
        }
    }

    pub(super) fn network(&self) -> Option<&Packed> {
        let network = self.weights.network().filter(|_| self.has_network())?;
        Some(self.network.get_or_init(|| Packed::new(network.clone())))
    }

    pub(super) fn segment_gain(&self, color: Color, rest: SegmentRest) -> Worth {
        self.segment_gains[color][rest.index()]
    }

    pub(super) fn crossing(&self, color: Color, crossings: Crossings) -> Worth {
        self.crossings[color][crossings.of(color)]
    }
}

/// The weight of a segment that shows black `pattern`, or meets a wall.
pub(super) fn segment_weight(weights: &Weights, to_move: Color, pattern: Option<Pattern>) -> i32 {
    match (pattern, to_move) {
        (None | Some(Pattern::EMPTY), _) => 0,
        (Some(seen), Color::Black) => weights.get(to_move, Term::Segment(seen)).into(),
        (Some(seen), Color::White) => weights.get(to_move, Term::Segment(seen.swapped())).into(),
    }
}

fn segment_gains(weights: &Weights, color: Color) -> Box<[Worth; SegmentRest::COUNT]> {
    let mut gains = Box::new([Worth::default(); SegmentRest::COUNT]);
    for rest in SegmentRest::all() {
        gains[rest.index()] = Worth::new([color, !color].map(|to_move| {
            let weight = |stone| segment_weight(weights, to_move, rest.complete(stone));
            weight(Some(color)) - weight(None)
        }));
    }
    gains
}
