//! Connections: two cells where a player could force, on a line that is too weak to hold a live
//! segment. A long attack gets from one threat to the next through them, since the stones of two
//! threats then make a third.

use std::hint::select_unpredictable;

use super::forcing::ForcingCells;
use super::line_key::Sides;
use super::places::Places;
use super::{Board, Cell, Crossing};
use crate::cpu::Simd;
use crate::game::{Color, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Connection {
    pub(crate) cells: [Cell; 2],
    pub(crate) owner: Color,
    /// By the line between the cells, and then by what they force with.
    pub(crate) class: u8,
}

impl Connection {
    pub(crate) const CLASSES: usize = (LINES * PAIRS_OF_ENDS) as usize;
    const UNUSED: Self = Self {
        cells: [Cell::new(0); 2],
        owner: Color::Black,
        class: 0,
    };
}

const LINES: u8 = 16;
/// Each end is one of four, and their order does not matter.
const PAIRS_OF_ENDS: u8 = 10;
/// A position with more forcing cells has no connections. No real game comes near it, and the time
/// to find them grows with its square.
const MOST_FORCING: usize = 128;
/// A cell has so many points within four steps ahead of it.
const MOST_AHEAD: usize = 16;

/// By the [`Sides`] of one cell and the steps to the other, less one.
static LINE_RANKS: [[u8; 4]; Sides::COUNT] = line_ranks();

/// Those of one position.
#[derive(Default)]
pub(crate) struct Connections {
    /// The first `count` are connections; the rest are kept for their memory.
    found: Vec<Connection>,
    count: usize,
    aligned: Vec<Aligned>,
}

/// A forcing cell, and those in one vector of them that are just ahead of it on some line.
#[derive(Clone, Copy, Default)]
struct Aligned {
    index: u16,
    first_other: u16,
    /// As [`Places::just_ahead`] gives them.
    others: u32,
}

impl Connections {
    #[inline(always)]
    pub(crate) fn all(&self) -> &[Connection] {
        &self.found[..self.count]
    }

    /// Becomes those of `board`, whose last move may be unfinished.
    #[inline(always)]
    pub(crate) fn find(&mut self, simd: Simd, board: &Board, forcing: &ForcingCells) {
        let (cells, places) = (forcing.cells(), forcing.places());
        if cells.len() > MOST_FORCING {
            self.count = 0;
            return;
        }
        if self.found.len() <= cells.len() * MOST_AHEAD {
            self.make_room(2 * cells.len() * MOST_AHEAD + 1);
        }
        let (aligned, found) = (align(simd, forcing, &mut self.aligned), &mut self.found[..]);
        let unfinished = (board.unfinished).map_or(Places::NOWHERE, |cell| board.places(cell));
        let (mut next, mut unseen, mut count) = (0, u32::MAX, 0);
        // As one loop with no other branch, it has only one end to guess.
        while let Some(cell) = aligned.get(next) {
            let others = cell.others & unseen;
            let (bit, later) = (others.trailing_zeros() as usize, others & (others - 1));
            (next, unseen) = select_unpredictable(later == 0, (next + 1, u32::MAX), (next, later));

            let (from, to) = (
                usize::from(cell.index),
                usize::from(cell.first_other) + bit / 4,
            );
            let (a, b, direction) = (cells[from], cells[to], Direction::ALL[bit % 4]);
            let to_stone = unfinished.steps_from(&board.places[a.cell.index()], direction);
            let window = board.windows.along(a.cell, direction);
            let sides = Sides::of(window.with_stone(to_stone, !board.to_move), a.owner);
            let steps = places[to].steps_from(&places[from], direction);
            let line = LINE_RANKS[sides.index()][(steps - 1) as usize % 4];
            let ends = ends_rank([a, b].map(|end| end.crossing.without(direction)));
            found[count] = Connection {
                cells: [a.cell, b.cell],
                owner: a.owner,
                class: line * PAIRS_OF_ENDS + ends,
            };
            count += usize::from((line < LINES) & (count < cells.len() * MOST_AHEAD));
        }
        self.count = count;
    }

    #[cold]
    fn make_room(&mut self, pairs: usize) {
        self.found.resize(pairs, Connection::UNUSED);
        self.aligned.resize(pairs, Aligned::default());
    }
}

/// Fills the start of `room` with the cells that have any other just ahead, and gives that part.
#[inline(always)]
fn align<'a>(simd: Simd, forcing: &ForcingCells, room: &'a mut [Aligned]) -> &'a [Aligned] {
    let (places, mut count) = (forcing.places(), 0);
    for (number, &vector) in forcing.vectors().iter().enumerate() {
        let first_other = number * Places::IN_A_VECTOR;
        let in_use = !u32::MAX.unbounded_shl(4 * (places.len() - first_other) as u32);
        for (index, places) in places.iter().enumerate() {
            let others = places.just_ahead(simd, vector) & in_use;
            room[count] = Aligned {
                index: index as u16,
                first_other: first_other as u16,
                others,
            };
            count += usize::from(others != 0);
        }
    }
    &room[..count]
}

/// An end counts two for a four, and one more if a second line makes an open two or more.
#[inline(always)]
fn ends_rank([a, b]: [Crossing; 2]) -> u8 {
    const RANKS: [[u8; 4]; 4] = [[0, 1, 3, 6], [1, 2, 4, 7], [3, 4, 5, 8], [6, 7, 8, 9]];
    let rank = |end: Crossing| {
        2 * usize::from(end.has_four()) + usize::from(end.has_two_promising_lines())
    };
    RANKS[rank(a)][rank(b)]
}

const fn line_ranks() -> [[u8; 4]; Sides::COUNT] {
    let (mut table, mut index) = ([[LINES; 4]; Sides::COUNT], 0);
    while index < 4 * Sides::COUNT {
        table[index / 4][index % 4] = line_rank(Sides::new(index / 4), index % 4 + 1);
        index += 1;
    }
    table
}

/// By the segments that a cell shares with the point so many `steps` ahead: how many hold one stone
/// and nothing else, or else how many are empty. It is [`LINES`] if they do not connect.
const fn line_rank(sides: Sides, steps: usize) -> u8 {
    let (mut single, mut empty, mut ahead) = (0, 0, steps);
    while ahead <= 4 {
        match sides.stones_within(4 - ahead, ahead) {
            Some(0) => empty += 1,
            Some(1) => single += 1,
            _ => {}
        }
        ahead += 1;
    }
    match (single, empty) {
        (1.., _) => [0, 4, 7, 9][steps - 1] + single - 1,
        (0, 2..) => [10, 13, 15][steps - 1] + empty - 2,
        _ => LINES,
    }
}
