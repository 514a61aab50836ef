//! The history heuristic: which cells have been good moves elsewhere in this search, and in earlier ones.

use super::correction::Corrections;
use super::depth::Depth;
use super::tally::Tally;
use super::tunables;
use crate::board::{Board, Cell, Record};
use crate::game::Color;

/// A large unbounded board shares entries between cells, which only blurs the order a little.
const CELLS: usize = 1024;
const PAIRS: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct History {
    cells: [[Tally; CELLS]; 2],
    /// Continuation history: how a cell has done after each of the two moves before it.
    pairs: Box<[Tally; PAIRS + CELLS]>,
    pub(super) corrections: Corrections,
}

/// Where in the history one position's moves are.
#[derive(Clone, Copy)]
pub(super) struct Context {
    us: Color,
    /// The first pair for the opponent's last move, and for our own.
    starts: [usize; 2],
}

impl Context {
    pub(super) fn of(board: &Board) -> Self {
        Self::after(board.records(), board.to_move())
    }

    fn after(moves: &[Record], us: Color) -> Self {
        let start = |back: usize| {
            let record = moves.iter().nth_back(back);
            let cell = record.and_then(|it| it.cell).map_or(CELLS, Cell::index);
            let key = (4 * cell + 2 * back + us as usize) as u32;
            (key.wrapping_mul(0x9E37_79B9) >> 16) as usize % PAIRS
        };
        let starts = [start(0), start(1)];
        Self { us, starts }
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            cells: [[Tally::ZERO; _]; _],
            pairs: vec![Tally::ZERO; PAIRS + CELLS]
                .try_into()
                .expect("that many"),
            corrections: Corrections::new(),
        }
    }

    /// What the next search starts from.
    pub(super) fn faded(&self) -> Self {
        let mut faded = self.clone();
        Tally::fade(faded.cells.as_flattened_mut());
        Tally::fade(&mut *faded.pairs);
        faded.corrections.fade();
        faded
    }

    /// What to add to the score of each move.
    #[inline(always)]
    pub(super) fn bonuses(&self, Context { us, starts }: Context) -> impl Fn(Cell) -> i32 {
        let [replies, follow_ups] = starts.map(|start| &self.pairs[start..][..CELLS]);
        move |cell| {
            let index = cell.index() % CELLS;
            Tally::sum([self.cells[us][index], replies[index], follow_ups[index]])
        }
    }

    /// Credits `best`, at the cost of the moves that were tried before it.
    pub(super) fn update(&mut self, context: Context, best: Cell, failed: &[Cell], depth: Depth) {
        let change = tunables::history_base() + depth.times(tunables::history_per_ply());
        self.credit(context, best, change);
        for &cell in failed {
            self.credit(context, cell, -change);
        }
    }

    /// Credits the last move on `board`, which seems to `gain` so many points more than most do.
    pub(super) fn credit_gain(&mut self, board: &Board, gain: i32) {
        if let [earlier @ .., last] = board.records()
            && let Some(cell) = last.cell
        {
            let change = gain * tunables::history_gain() / 64;
            self.credit(Context::after(earlier, last.color), cell, change);
        }
    }

    fn credit(&mut self, Context { us, starts }: Context, cell: Cell, change: i32) {
        self.cells[us][cell.index() % CELLS].nudge(change, tunables::history_bonus());
        // A pair comes up seldom, so it learns faster.
        let weights = [tunables::reply_bonus(), tunables::follow_up_bonus()];
        for (start, weight) in starts.into_iter().zip(weights) {
            self.pairs[start + cell.index() % CELLS].nudge(2 * change, weight);
        }
    }
}
