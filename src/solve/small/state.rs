//! Stones in a row as a [`Game`], on two bitboards.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::layout::{Cells, Layout, Segment, each};
use crate::game::{Color, Rule, Stone, Variant};
use crate::solve::{Ending, Game};

#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    layout: &'a Layout<'a>,
    stones: [Cells; 2],
    to_move: Color,
    follows_pass: bool,
    ending: Option<Ending>,
}

/// The move that is no cell.
pub(super) const PASS: usize = Cells::BITS as usize;

/// A segment's weight when it is full. Each missing stone halves it.
const FULL: u32 = 1 << 5;

impl<'a> State<'a> {
    pub(super) fn new(layout: &'a Layout<'a>) -> Self {
        Self {
            layout,
            stones: [0; 2],
            to_move: layout.start.to_move(),
            follows_pass: layout.start.follows_pass(),
            ending: layout.points.is_empty().then_some(Ending::Drawn),
        }
    }

    pub(super) fn empty(&self) -> Cells {
        self.layout.all_cells() & !(self.stones[0] | self.stones[1])
    }

    pub(super) fn may_pass(&self) -> bool {
        let added = (self.stones[0] | self.stones[1]).count_ones();
        self.layout.start.may_pass_after(added as usize)
    }

    fn variant(&self) -> Variant {
        self.layout.start.variant()
    }

    /// The segments that `color` may still fill, each with the cells that it lacks.
    fn live(&self, color: Color) -> impl Iterator<Item = (&Segment, Cells)> {
        let (ours, theirs) = (self.stones[color], self.stones[!color]);
        let segments = self.layout.segments[color].iter();
        segments
            .filter(move |segment| segment.cells & theirs == 0)
            .map(move |segment| (segment, segment.cells & !ours))
            .filter(|&(_, missing)| missing != 0)
    }

    /// A segment that wins for `color` with one more stone, and the cell for that stone.
    fn threat(&self, color: Color) -> Option<(&Segment, Cells)> {
        self.live(color).find(|&(segment, missing)| {
            missing.is_power_of_two() && segment.wins(self.variant(), color, self.stones)
        })
    }

    /// Whether black is forbidden to play `cell`. No foul weighs less than two segments with two
    /// stones; that much is rare, so the referee can judge it.
    fn is_foul(&self, cell: usize) -> bool {
        let weight: u32 = self
            .live(Color::Black)
            .filter(|(segment, missing)| {
                segment.cells >> cell & 1 != 0 && missing.count_ones() <= 3
            })
            .map(|(_, missing)| FULL >> missing.count_ones())
            .sum();
        if weight < 2 * (FULL >> 3) {
            return false;
        }
        let mut position = self.layout.start.clone();
        for color in Color::BOTH {
            for other in each(self.stones[color]) {
                let placed = position.place(self.layout.points[other], Stone::Player(color));
                placed.expect("cells are empty points");
            }
        }
        position.is_forbidden(self.layout.points[cell])
    }

    /// The cells among which a best move lies.
    fn candidates(&self) -> Cells {
        if let Some((_, five)) = self.threat(self.to_move) {
            return five;
        }
        match self.threat(!self.to_move) {
            Some((segment, five)) if !self.variant().has_fouls(self.to_move) => {
                let can_enclose = matches!(self.variant().rule(), Rule::Caro | Rule::CaroOverline);
                five | (segment.flank_cells() * Cells::from(can_enclose)) & self.empty()
            }
            _ => self.empty(),
        }
    }

    /// Where black cannot pass, only forbidden points may be left.
    fn may_be_forced_to_foul(&self, color: Color) -> bool {
        self.is_hindered(color) && !self.may_pass()
    }

    /// Whether a point may be forbidden to `color`.
    fn is_hindered(&self, color: Color) -> bool {
        self.variant().has_fouls(color) && self.live(color).next().is_some()
    }

    /// The fewest moves in which `color` can force a row, if it can at all.
    fn moves_to_win(&self, color: Color) -> Option<u16> {
        let has_turn = u32::from(color == self.to_move);
        let turns_left = self.empty().count_ones().midpoint(has_turn);
        let (mut fewest, mut weight) = (u32::MAX, 0);
        for (_, missing) in self.live(color) {
            fewest = fewest.min(missing.count_ones());
            weight += FULL >> missing.count_ones();
        }
        // Erdős and Selfridge: below this weight, always taking the heaviest cell blocks all rows.
        let is_blockable = weight < FULL >> has_turn;
        // An opponent who is hindered may be unable to block, or even to move.
        let is_possible = if self.is_hindered(!color) {
            fewest < u32::MAX
        } else {
            fewest <= turns_left && !is_blockable
        };
        is_possible.then_some(fewest as u16)
    }
}

impl Game for State<'_> {
    type Move = usize;
    type Key = ([Cells; 2], Color, bool);

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn moves(&self) -> impl IntoIterator<Item = usize> {
        let candidates = self.candidates();
        let mut weights = [0; Cells::BITS as usize];
        for color in Color::BOTH {
            for (_, missing) in self.live(color) {
                for cell in each(missing & candidates) {
                    weights[cell] += FULL >> missing.count_ones();
                }
            }
        }
        let mut cells: SmallVec<u8, 64> = each(candidates).map(|cell| cell as u8).collect();
        cells.sort_by_key(|&cell| Reverse(weights[usize::from(cell)]));
        // In freestyle a stone never hurts its owner, so a cell in no live segment is never better.
        if self.variant().rule() == Rule::Freestyle {
            let useful = cells.partition_point(|&cell| weights[usize::from(cell)] > 0);
            cells.truncate(useful.max(1));
        }
        // It comes last, so that a line passes only where no stone is as good.
        let pass = self.may_pass().then_some(PASS);
        cells.into_iter().map(usize::from).chain(pass)
    }

    fn after(&self, cell: usize) -> Self {
        let color = self.to_move;
        let mut next = *self;
        (next.to_move, next.follows_pass) = (!color, cell == PASS);
        if cell == PASS {
            next.ending = self.follows_pass.then_some(Ending::Drawn);
            return next;
        }
        next.stones[color] |= 1 << cell;
        let wins = |segment: &Segment| {
            segment.cells & !next.stones[color] == 0
                && segment.wins(self.variant(), color, next.stones)
        };
        next.ending = if self.layout.segments[color].iter().any(wins) {
            Some(Ending::Lost)
        } else if self.variant().has_fouls(color) && self.is_foul(cell) {
            Some(Ending::Won)
        } else {
            (next.empty() == 0).then_some(Ending::Drawn)
        };
        next
    }

    /// The least of the position's mirror images. After a pass, the stones do not tell whose turn it is.
    fn key(&self) -> Self::Key {
        let mirrored = |images: &Vec<Cells>| {
            self.stones
                .map(|stones| each(stones).map(|cell| images[cell]).sum())
        };
        let images = self.layout.symmetries.iter().map(mirrored);
        (
            images.fold(self.stones, Ord::min),
            self.to_move,
            self.follows_pass,
        )
    }

    fn soonest_win(&self) -> Option<u16> {
        if self.may_be_forced_to_foul(!self.to_move) {
            return Some(1);
        }
        self.moves_to_win(self.to_move).map(|moves| 2 * moves - 1)
    }

    fn soonest_loss(&self) -> Option<u16> {
        if self.may_be_forced_to_foul(self.to_move) {
            return Some(1);
        }
        self.moves_to_win(!self.to_move).map(|moves| 2 * moves)
    }
}
