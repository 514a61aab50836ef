//! Correction history. Positions that share their last moves also share what the static score
//! misses, so each is corrected by how the others turned out.

use super::depth::Depth;
use super::score::Margin;
use super::tally::Tally;
use super::tunables;
use crate::board::Board;

const BITS: u32 = 13;
/// A win or a loss teaches no more than this error does.
const LARGEST_ERROR: i32 = 400;
/// The ways in which positions are alike.
const LIKENESSES: usize = 6;

#[derive(Clone)]
pub(super) struct Corrections(Box<[Tally; 1 << BITS]>);

impl Corrections {
    pub(super) fn new() -> Self {
        Self(Box::new([Tally::ZERO; _]))
    }

    pub(super) fn of(&self, board: &Board) -> Margin {
        Margin(Tally::sum(slots(board).map(|slot| self.0[slot])))
    }

    /// A search to `depth` has ended `error` points above the corrected score.
    pub(super) fn learn(&mut self, board: &Board, error: i32, depth: Depth) {
        let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let depth = (depth.max(Depth::PLY)).min(Depth(tunables::correction_depth()));
        let change = (depth - Depth::PLY / 3).times(error) * tunables::correction_rate() / 16;
        // The more positions share a tally, the less each of them moves it.
        let lessons = [
            (change, tunables::pair_correction()),
            (change / 2, tunables::reply_correction()),
            (change / 2, tunables::follow_up_correction()),
            (change, tunables::plan_correction()),
            (change, tunables::plan_correction()),
            (change / 8, tunables::turn_correction()),
        ];
        for (slot, (change, weight)) in slots(board).into_iter().zip(lessons) {
            self.0[slot].nudge(change, weight);
        }
    }

    pub(super) fn fade(&mut self) {
        Tally::fade(&mut *self.0);
    }
}

#[inline]
fn slots(board: &Board) -> [usize; LIKENESSES] {
    let [theirs, ours, their_earlier, our_earlier] = std::array::from_fn(|back| {
        let record = board.records().iter().nth_back(back);
        let cell = record.and_then(|record| record.cell);
        cell.map_or(0, |cell| cell.index() as u64 + 1)
    });
    let in_any_order = |a: u64, b: u64| a.min(b) << 20 | a.max(b);
    let keys = [
        theirs << 20 | ours,
        theirs,
        ours,
        in_any_order(theirs, their_earlier),
        in_any_order(ours, our_earlier),
        0,
    ];
    std::array::from_fn(|likeness| {
        let key = (keys[likeness] << 3 | likeness as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (key >> (u64::BITS - BITS)) as usize ^ board.to_move() as usize
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Variant, parse_points};

    fn after(moves: &str) -> Board {
        let mut board = Board::new(&Position::new(Variant::default()));
        for point in parse_points(moves).unwrap() {
            let cell = board.cell_at(point);
            board.play(cell);
        }
        board
    }

    #[test]
    fn an_error_corrects_other_positions_by_how_alike_they_are() {
        let mut corrections = Corrections::new();
        (0..50).for_each(|_| corrections.learn(&after("h8h9i8i9"), 100, Depth::plies(4)));
        let of = |corrections: &Corrections, moves| corrections.of(&after(moves)).0;
        let lines = ["h8h9i8i9", "c3c4i8i9", "c3c4d3i9", "c3c4d3d4", "c3c4d3"];
        let margins = lines.map(|moves| of(&corrections, moves));
        assert!(margins.is_sorted_by(|a, b| a > b), "{margins:?}");
        assert_eq!(margins[4], 0);

        corrections.fade();
        assert!((1..margins[0]).contains(&of(&corrections, lines[0])));
    }
}
