//! Weights, compiled into the lookups that the search reads.

use std::array;
use std::sync::Arc;

use super::term::{Gap, Part, Side, Term};
use super::{Evaluation, Weights};
use crate::board::{Board, Cell, Crossing, CrossingTable, Crossings, Pattern, SegmentRest, Threat};
use crate::game::{Color, Point};

/// What a player's stones add to the score of the side to move, by that player's [`Side`].
pub(super) type Worth = [i32; 2];

/// A crossing's sums of weights, by [`Side`]. The two kinds are read for the same crossings, so
/// they share a cache line.
#[derive(Clone, Copy, Default)]
struct Entry {
    position: [i16; 2],
    moves: [i16; 2],
}

pub(crate) struct Model {
    pub(super) weights: Weights,
    pub(super) evaluation: Evaluation,
    /// By the colour of a new stone: how it changes a segment through it.
    segment_gains: [Box<[Worth; SegmentRest::COUNT]>; 2],
    crossings: [Arc<CrossingTable<Entry>>; 2],
    gaps: [[[i16; Gap::COUNT]; 2]; 2],
}

impl Model {
    pub(crate) fn new(weights: Weights, evaluation: Evaluation) -> Self {
        let black = Arc::new(crossing_table(&weights, Color::Black));
        let white = if weights.is_color_blind() {
            Arc::clone(&black)
        } else {
            Arc::new(crossing_table(&weights, Color::White))
        };
        let gaps = |to_move, side| {
            let mut weights = Gap::all().map(|gap| weights.get(to_move, Term::MoveGap(side, gap)));
            array::from_fn(|_| weights.next().unwrap_or_default())
        };
        Self {
            segment_gains: Color::BOTH.map(|color| segment_gains(&weights, color)),
            crossings: [black, white],
            gaps: Color::BOTH.map(|to_move| Side::BOTH.map(|side| gaps(to_move, side))),
            weights,
            evaluation,
        }
    }

    pub(super) fn segment_gain(&self, color: Color, rest: SegmentRest) -> Worth {
        self.segment_gains[color][rest.index()]
    }

    pub(super) fn crossing(&self, color: Color, crossing: Crossing) -> Worth {
        self.crossings[color][crossing].position.map(i32::from)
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
        gains[rest.index()] = [color, !color].map(|to_move| {
            let weight = |stone| segment_weight(weights, to_move, rest.complete(stone));
            weight(Some(color)) - weight(None)
        });
    }
    gains
}

fn crossing_table(weights: &Weights, owner: Color) -> CrossingTable<Entry> {
    CrossingTable::new(|shapes| {
        let sums = |term: fn(Side, Part) -> Term| {
            [(owner, Side::Mover), (!owner, Side::Waiter)].map(|(to_move, side)| {
                let parts = Part::of(shapes).map(|part| weights.get(to_move, term(side, part)));
                parts.fold(0, i16::saturating_add)
            })
        };
        Entry {
            position: sums(Term::Crossing),
            moves: sums(Term::MoveCrossing),
        }
    })
}

/// Scores the moves of one position by how likely each is to be the best.
pub(crate) struct MoveScorer<'a> {
    model: &'a Model,
    us: Color,
    /// Each side's last stone. A side that has none is far from everything.
    last_stones: [Point; 2],
}

impl<'a> MoveScorer<'a> {
    pub(crate) const PER_NAT: i32 = Term::PER_NAT;

    pub(crate) fn new(model: &'a Model, board: &Board) -> Self {
        let us = board.to_move();
        let nowhere = Point::new(i32::MAX, i32::MAX);
        Self {
            model,
            us,
            last_stones: [us, !us].map(|color| board.last_stone(color).unwrap_or(nowhere)),
        }
    }

    #[inline]
    pub(crate) fn score(&self, point: Point, crossings: Crossings) -> i32 {
        let part = |side: Side, color: Color| {
            let gap = Gap::between(point, self.last_stones[side as usize]);
            i32::from(self.model.crossings[color][crossings.of(color)].moves[side as usize])
                + i32::from(self.model.gaps[self.us][side as usize][gap.index()])
        };
        part(Side::Mover, self.us) + part(Side::Waiter, !self.us)
    }

    /// The score of a move that is played under threat.
    pub(crate) fn score_answer(&self, board: &Board, cell: Cell) -> i32 {
        let made: Threat = board.threat(cell, self.us);
        self.score(board.point(cell), board.crossings(cell))
            + i32::from(self.model.weights.get(self.us, Term::MoveAnswer(made)))
    }
}
