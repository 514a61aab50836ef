//! The policy: how likely each move is to be the best.

use std::sync::Arc;

use super::Weights;
use super::crossings::crossing_tables;
use super::network::Query;
use super::term::{Gap, Side, Term};
use crate::board::{Board, Cell, CrossingTable, Crossings, Spot};
use crate::game::{Color, Point};

/// No lookup counts for more than this, so a move's score fits in fourteen bits.
const LARGEST: i32 = 20 * Term::PER_NAT;

/// The weight of the gap to a stone, by the step from it.
type GapTable = [i16; Spot::COUNT];

pub(super) struct PolicyTables {
    /// By colour, then by that colour's [`Side`].
    crossings: [Arc<CrossingTable<[i16; 2]>>; 2],
    /// By the side to move, then by the [`Side`] of the stone.
    gaps: [[Box<GapTable>; 2]; 2],
}

impl PolicyTables {
    pub(super) fn new(weights: &Weights) -> Self {
        let gaps = |to_move| Side::BOTH.map(|side| gap_table(weights, to_move, side));
        Self {
            crossings: crossing_tables(weights, Term::MoveCrossing, |sums| sums.map(limited)),
            gaps: Color::BOTH.map(gaps),
        }
    }
}

fn gap_table(weights: &Weights, to_move: Color, side: Side) -> Box<GapTable> {
    let weight = |gap| limited(weights.get(to_move, Term::MoveGap(side, gap)).into());
    let mut table = Box::new([weight(Gap::FAR); Spot::COUNT]);
    let (stone, far) = (Point::new(0, 0), Gap::FAR.index() as i32);
    for point in (-far..far).flat_map(|x| (-far..far).map(move |y| Point::new(x, y))) {
        table[Spot::of(point).step_from(Spot::of(stone))] = weight(Gap::between(point, stone));
    }
    table
}

fn limited(sum: i32) -> i16 {
    sum.clamp(-LARGEST, LARGEST) as i16
}

/// Scores the moves of one position.
#[derive(Clone, Copy)]
pub(crate) struct Policy<'a> {
    board: &'a Board,
    weights: &'a Weights,
    us: Color,
    /// These three are by [`Side`].
    crossings: [&'a CrossingTable<[i16; 2]>; 2],
    gaps: [&'a GapTable; 2],
    last_stones: [Spot; 2],
    spots: &'a [Spot],
    query: Option<Query<'a>>,
}

impl<'a> Policy<'a> {
    pub(crate) const PER_NAT: i32 = Term::PER_NAT;

    #[inline(always)]
    #[expect(
        clippy::large_types_passed_by_value,
        reason = "inlined, it stays in registers"
    )]
    pub(super) fn new(
        tables: &'a PolicyTables,
        weights: &'a Weights,
        board: &'a Board,
        query: Option<Query<'a>>,
    ) -> Self {
        const NO_STONE: &GapTable = &[0; Spot::COUNT];
        let us = board.to_move();
        let last_stones = [us, !us].map(|color| board.last_stone(color));
        let gaps = |side: usize| last_stones[side].map_or(NO_STONE, |_| &tables.gaps[us][side]);
        Self {
            board,
            weights,
            us,
            crossings: [us, !us].map(|color| &*tables.crossings[color]),
            gaps: [0, 1].map(gaps),
            last_stones: last_stones.map(|stone| Spot::of(stone.unwrap_or(Point::new(0, 0)))),
            spots: board.spots(),
            query,
        }
    }

    #[inline(always)]
    pub(crate) fn score(&self, cell: Cell, crossings: Crossings) -> i32 {
        self.table_score(cell, crossings) + self.network_score(cell)
    }

    /// The tables' part of [`Self::score`].
    #[inline(always)]
    pub(crate) fn table_score(&self, cell: Cell, crossings: Crossings) -> i32 {
        let (crossings, spot) = (crossings.starting_with(self.us), self.spots[cell.index()]);
        let part = |side: usize| {
            i32::from(self.crossings[side][crossings[side]][side])
                + i32::from(self.gaps[side][spot.step_from(self.last_stones[side])])
        };
        part(Side::Mover as usize) + part(Side::Waiter as usize)
    }

    #[inline(always)]
    pub(crate) fn has_network(&self) -> bool {
        self.query.is_some()
    }

    /// The rest of it.
    #[inline(always)]
    pub(crate) fn network_score(&self, cell: Cell) -> i32 {
        match &self.query {
            Some(query) => limited(query.score(cell)).into(),
            None => 0,
        }
    }

    /// The score of a move that is played under threat.
    #[inline(always)]
    pub(crate) fn score_answer(&self, cell: Cell) -> i32 {
        let made = self.board.threat(cell, self.us);
        let answer = self.weights.get(self.us, Term::MoveAnswer(made));
        self.score(cell, self.board.crossings(cell)) + i32::from(limited(answer.into()))
    }
}
