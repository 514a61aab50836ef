//! Gives a node its moves, likeliest first, and generates none until it must.

use smallvec::SmallVec;

use super::history::Context;
use super::move_lists::Scored;
use super::worker::Worker;
use crate::board::{Board, Cell, CellList, Shape, Threat};
use crate::cpu::{self, Simd};
use crate::eval::Policy;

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
                    self.generate(worker);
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

    fn generate(&mut self, worker: &mut Worker) {
        let (position, key) = (worker.board.key(), self.list_key(&worker.board));
        if let Some(moves) = worker
            .move_lists
            .as_ref()
            .and_then(|lists| lists.get(position, key))
        {
            self.moves.extend_from_slice(moves);
        } else {
            cpu::fastest(
                #[inline(always)]
                |simd| self.score_moves(simd, worker),
            );
            if let Some(lists) = &mut worker.move_lists {
                lists.set(position, key, &self.moves);
            }
        }
        let bonus = worker.history.bonuses(Context::of(&worker.board));
        for scored in &mut self.moves {
            *scored = scored.plus(bonus(scored.cell()));
        }
    }

    /// Stands for all that [`Self::score_moves`] depends on.
    fn list_key(&self, board: &Board) -> u64 {
        let last_stones = board.records().iter().rev().take(2);
        let last_stones = last_stones.filter_map(|record| record.cell);
        let cells = last_stones.chain(self.defences.iter().flatten().copied());
        let kind = u64::from(self.defences.is_some()) + u64::from(self.are_answers);
        cells.fold(board.key() ^ kind, |key, cell| {
            (key.rotate_left(32) ^ cell.index() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }

    #[inline(always)]
    fn score_moves(&mut self, simd: Simd, worker: &mut Worker) {
        let (board, us) = (&worker.board, worker.board.to_move());
        let policy = worker.evaluator.policy(simd, board);
        if let Some(defences) = &self.defences {
            // A defence that is also a four is listed twice, and still picked once.
            let answers = defences.iter().copied().chain(board.fours(us));
            for cell in answers {
                let score = if self.are_answers {
                    policy.score_answer(cell)
                } else {
                    policy.score(cell, board.crossings(cell))
                };
                self.moves.push(Scored::new(score, cell));
            }
        } else if policy.has_network() {
            // Each call is compiled knowing the answer, which keeps the question out of its loop.
            self.score_promising(simd, board, &policy);
        } else {
            self.score_promising(simd, board, &policy.without_network());
        }
    }

    #[inline(always)]
    fn score_promising(&mut self, simd: Simd, board: &Board, policy: &Policy) {
        // Filling a plain array first keeps the list's bookkeeping out of the loop.
        let (mut batch, mut count) = ([Scored::ABOVE_ALL; BATCH], 0);
        board.for_each_promising(
            simd,
            #[inline(always)]
            |cell, crossings| {
                if count >= BATCH {
                    self.moves.extend_from_slice(&batch);
                    count = 0;
                }
                batch[count] = Scored::new(policy.score(cell, crossings), cell);
                count += 1;
            },
        );
        self.moves.extend_from_slice(&batch[..count]);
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
