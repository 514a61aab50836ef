//! The cells where a player would make an open three or more.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::bits::ones;
use super::places::Places;
use super::record::PLAYED;
use super::{Board, Cell, Crossing, Record};
use crate::cpu::{Simd, Words};
use crate::game::Color;

#[derive(Clone, Copy, Debug)]
pub(super) struct Forcing {
    pub(super) cell: Cell,
    pub(super) crossing: Crossing,
    pub(super) owner: Color,
}

impl Forcing {
    const UNUSED: Self = Self {
        cell: Cell::new(0),
        crossing: Crossing::DEAD,
        owner: Color::Black,
    };
}

/// A cell where both players would force is listed twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct ForcingCells {
    /// The first `count` of both are in use; the rest are kept for their memory.
    cells: Vec<Forcing>,
    places: Vec<Words>,
    count: usize,
}

/// For each cell, the number of the last move that changed its threats. One serves all
/// [`ForcingCells`] of a board.
#[derive(Default)]
pub(crate) struct Stamps {
    by_cell: Vec<u64>,
    moves: u64,
}

impl ForcingCells {
    /// Becomes those of `board`, which is not crowded.
    #[inline(always)]
    pub(crate) fn find(&mut self, simd: Simd, board: &Board) {
        self.count = 0;
        board.for_each_promising(simd, |cell, crossings| {
            for owner in Color::BOTH {
                let crossing = crossings.of(owner);
                if crossing.is_threatening() {
                    self.make_room(self.count + 1);
                    let forcing = Forcing {
                        cell,
                        crossing,
                        owner,
                    };
                    self.cells[self.count] = forcing;
                    cast_slice_mut(&mut self.places)[self.count] =
                        board.places(cell).forcing(owner, crossing);
                    self.count += 1;
                }
            }
        });
    }

    /// Becomes what `last` is after one move that was made on `board`.
    #[inline(always)]
    pub(crate) fn follow(
        &mut self,
        last: &Self,
        board: &Board,
        record: &Record,
        stamps: &mut Stamps,
    ) {
        let Some(links) = board.links_of(record) else {
            return self.clone_from(last);
        };
        self.make_room(last.count + 2 * links.len());
        stamps.by_cell.resize(board.cell_count(), 0);
        stamps.moves += 1;
        let (now, stamps) = (stamps.moves, &mut stamps.by_cell[..]);
        let places: &mut [Places] = cast_slice_mut(&mut self.places);
        let (cells, mut count) = (&mut self.cells[..places.len()], 0);

        // Which cells come and go is as good as random, so no branch depends on it.
        stamps[links[PLAYED].index()] = now;
        for slot in ones(record.threatening) {
            let (cell, place) = (links[slot], board.places(links[slot]));
            stamps[cell.index()] = now;
            for owner in Color::BOTH {
                let crossing = record.after[slot].of(owner);
                let forcing = Forcing {
                    cell,
                    crossing,
                    owner,
                };
                (cells[count], places[count]) = (forcing, place.forcing(owner, crossing));
                count += usize::from(crossing.is_threatening());
            }
        }
        for (&forcing, &place) in last.cells().iter().zip(last.places()) {
            (cells[count], places[count]) = (forcing, place);
            count += usize::from(stamps[forcing.cell.index()] != now);
        }
        self.count = count;
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[Forcing] {
        &self.cells[..self.count]
    }

    #[inline(always)]
    pub(super) fn places(&self) -> &[Places] {
        &cast_slice(&self.places)[..self.count]
    }

    /// The same in vectors. The last may be filled up with anything.
    #[inline(always)]
    pub(super) fn vectors(&self) -> &[Words] {
        &self.places[..self.count.div_ceil(Places::IN_A_VECTOR)]
    }

    #[inline(always)]
    fn make_room(&mut self, cells: usize) {
        if self.cells.len() < cells {
            self.grow(cells.div_ceil(Places::IN_A_VECTOR));
        }
    }

    #[cold]
    fn grow(&mut self, vectors: usize) {
        self.places.resize(vectors, Words::zeroed());
        (self.cells).resize(vectors * Places::IN_A_VECTOR, Forcing::UNUSED);
    }
}
