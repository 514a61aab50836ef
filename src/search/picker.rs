//! Gives a node its moves, likeliest first, and generates none until it must.

use smallvec::SmallVec;

use super::history::Context;
use super::worker::Worker;
use crate::board::{Board, Cell, CellList, Shape, Threat};
use crate::cpu::{self, Simd};

/// More moves than most positions have.
const BATCH: usize = 128;

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) cell: Cell,
    /// How far its score is below that of the likeliest move.
    pub(super) shortfall: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Generate,
    Likely,
    /// Moves that touch no more than a closed two. They are tried only if all the others lose.
    LastResort,
}

/// A score above a cell, so that one comparison orders moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(i32);

impl Scored {
    /// More than the unbounded board's 10,000 stones give it.
    const CELL_BITS: u32 = 18;
    const ABOVE_ALL: Self = Self(i32::MAX);

    fn new(score: i32, cell: Cell) -> Self {
        Self(score << Self::CELL_BITS | cell.index() as i32)
    }

    fn score(self) -> i32 {
        self.0 >> Self::CELL_BITS
    }

    fn cell(self) -> Cell {
        Cell::new(self.0 as usize % (1 << Self::CELL_BITS))
    }

    /// The greatest of `moves` below this one. Most nodes end after a few moves, so a sort would
    /// be wasted; and a shift that wraps the greater ones round leaves a loop that vectorises.
    #[inline(always)]
    fn next_below(self, moves: &[Self]) -> Option<Self> {
        let shift = i32::MIN.wrapping_sub(self.0);
        let greatest = moves
            .iter()
            .map(|scored| scored.0.wrapping_add(shift))
            .max()?;
        Some(Self(greatest.wrapping_sub(shift))).filter(|&next| next < self)
    }
}

pub(super) struct MovePicker {
    stage: Stage,
    hash_move: Option<Cell>,
    /// Under threat, only these and our own fours are moves.
    defences: Option<CellList>,
    /// Whether the policy knows the threat, and scores the moves as answers to it.
    are_answers: bool,
    moves: SmallVec<[Scored; BATCH]>,
    last_picked: Scored,
    top_score: Option<i32>,
}

impl MovePicker {
    pub(super) fn new(hash_move: Option<Cell>) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            defences: None,
            are_answers: false,
            moves: SmallVec::new(),
            last_picked: Scored::ABOVE_ALL,
            top_score: None,
        }
    }

    /// Gives only `defences` and our own fours from now on, even those that it has given before.
    pub(super) fn restrict(&mut self, defences: CellList, are_answers: bool) {
        (self.defences, self.are_answers) = (Some(defences), are_answers);
        if self.stage != Stage::HashMove {
            (self.stage, self.last_picked, self.top_score) =
                (Stage::Generate, Scored::ABOVE_ALL, None);
            self.moves.clear();
        }
    }

    /// The next move, which may be a foul.
    pub(super) fn next(&mut self, worker: &mut Worker, all_lose: bool) -> Option<Pick> {
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::Generate;
                    if let Some(cell) = self
                        .hash_move
                        .filter(|&cell| self.allows(&worker.board, cell))
                    {
                        return Some(Pick { cell, shortfall: 0 });
                    }
                }
                Stage::Generate => {
                    self.stage = Stage::Likely;
                    cpu::fastest(
                        #[inline(always)]
                        |simd| self.generate(simd, worker),
                    );
                }
                Stage::Likely | Stage::LastResort => match self.take_likeliest() {
                    Some(pick) if Some(pick.cell) == self.hash_move => {}
                    None if self.stage == Stage::Likely && all_lose && self.defences.is_none() => {
                        self.stage = Stage::LastResort;
                        cpu::fastest(
                            #[inline(always)]
                            |simd| self.generate_last_resorts(simd, worker),
                        );
                    }
                    pick => return pick,
                },
            }
        }
    }

    fn allows(&self, board: &Board, cell: Cell) -> bool {
        let is_four = || board.threat(cell, board.to_move()) >= Threat::Four;
        board.is_empty(cell)
            && self
                .defences
                .as_ref()
                .is_none_or(|cells| cells.contains(&cell) || is_four())
    }

    #[inline(always)]
    fn generate(&mut self, simd: Simd, worker: &mut Worker) {
        let (board, us) = (&worker.board, worker.board.to_move());
        let policy = worker.evaluator.policy(simd, board);
        let context = Context::of(board);
        let rated =
            |cell, score: i32| Scored::new(score + worker.history.bonus(context, cell), cell);
        if let Some(defences) = &self.defences {
            // A defence that is also a four is listed twice, and still picked once.
            let answers = defences.iter().copied().chain(board.fours(us));
            for cell in answers {
                let score = if self.are_answers {
                    policy.score_answer(cell)
                } else {
                    policy.score(cell, board.crossings(cell))
                };
                self.moves.push(rated(cell, score));
            }
        } else {
            // Filling a plain array first keeps the list's bookkeeping out of the loop.
            let (mut batch, mut count) = ([Scored::ABOVE_ALL; BATCH], 0);
            board.for_each_promising(
                #[inline(always)]
                |cell, crossings| {
                    if count >= BATCH {
                        self.moves.extend_from_slice(&batch);
                        count = 0;
                    }
                    batch[count] = rated(cell, policy.score(cell, crossings));
                    count += 1;
                },
            );
            self.moves.extend_from_slice(&batch[..count]);
        }
    }

    #[inline(always)]
    fn generate_last_resorts(&mut self, simd: Simd, worker: &mut Worker) {
        let (board, them) = (&worker.board, !worker.board.to_move());
        let policy = worker.evaluator.policy(simd, board);
        self.moves.clear();
        self.last_picked = Scored::ABOVE_ALL;
        for cell in board.empty_cells() {
            let crossings = board.crossings(cell);
            if !crossings.is_promising() && crossings.of(them).shapes().contains(&Shape::Two) {
                self.moves
                    .push(Scored::new(policy.score(cell, crossings), cell));
            }
        }
    }

    fn take_likeliest(&mut self) -> Option<Pick> {
        let best = cpu::fastest(
            #[inline(always)]
            |_| self.last_picked.next_below(&self.moves),
        )?;
        self.last_picked = best;
        Some(Pick {
            cell: best.cell(),
            shortfall: *self.top_score.get_or_insert(best.score()) - best.score(),
        })
    }
}
