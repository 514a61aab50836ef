//! Gives a node its moves, likeliest first, and generates none until it must.

use smallvec::SmallVec;

use super::history::Context;
use super::move_lists::{Row, Scored};
use super::worker::Worker;
use crate::board::{Board, Cell, CellList, Shape, Threat};
use crate::cpu::{self, Longs, Simd};
use crate::eval::{Evaluator, Policy};

/// More moves than most positions have.
const USUAL_ROWS: usize = 128 / Longs::LANES;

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
    /// The last row is filled up with [`Scored::ABOVE_ALL`].
    moves: SmallVec<Row, USUAL_ROWS>,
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
                    if worker.board.is_sprawling() {
                        self.put_new_ground_last(&worker.board);
                    }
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
        let bonus = worker.history.bonuses(Context::of(&worker.board));
        let with_bonus = |scored: Scored| scored.plus(bonus(scored.cell()));
        let lists = &mut worker.move_lists;
        if let Some(moves) = lists.as_ref().and_then(|lists| lists.get(position, key)) {
            return self.set_moves(moves, with_bonus);
        }
        let room = &mut worker.scored_moves;
        // A defence that is also a four is listed twice, and still picked once.
        room.resize(2 * worker.board.cell_count(), Scored::ABOVE_ALL);
        let count = cpu::fastest(
            #[inline(always)]
            |simd| self.score_moves(simd, &worker.board, &mut worker.evaluator, room),
        );
        if let Some(lists) = lists {
            lists.set(position, key, &room[..count]);
        }
        self.set_moves(&room[..count], with_bonus);
    }

    #[inline(always)]
    fn set_moves(&mut self, moves: &[Scored], adjust: impl Fn(Scored) -> Scored) {
        let rows = moves.len().div_ceil(Longs::LANES);
        // Filling all the usual rows is quicker than guessing the end of a loop.
        self.moves = SmallVec::inline([[Scored::ABOVE_ALL; _]; USUAL_ROWS]);
        if rows > USUAL_ROWS {
            self.moves.resize(rows, [Scored::ABOVE_ALL; _]);
        }
        self.moves.truncate(rows);
        for (place, &scored) in self.moves.as_flattened_mut().iter_mut().zip(moves) {
            *place = adjust(scored);
        }
    }

    #[cold]
    fn put_new_ground_last(&mut self, board: &Board) {
        for scored in self.moves.as_flattened_mut() {
            if *scored != Scored::ABOVE_ALL && !board.is_surrounded(scored.cell()) {
                *scored = scored.demoted();
            }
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

    /// Puts the moves at the start of `room`, and tells how many there are.
    #[inline(always)]
    fn score_moves(
        &self,
        simd: Simd,
        board: &Board,
        evaluator: &mut Evaluator,
        room: &mut [Scored],
    ) -> usize {
        let policy = evaluator.policy(simd, board);
        if let Some(defences) = &self.defences {
            let mut count = 0;
            for cell in defences.iter().copied().chain(board.fours(board.to_move())) {
                let score = if self.are_answers {
                    policy.score_answer(cell)
                } else {
                    policy.score(cell, board.crossings(cell))
                };
                room[count] = Scored::new(score, cell);
                count += 1;
            }
            count
        } else {
            score_promising(simd, board, &policy, room)
        }
    }

    #[inline(always)]
    fn generate_last_resorts(&mut self, simd: Simd, worker: &mut Worker) {
        let (board, them) = (&worker.board, !worker.board.to_move());
        let policy = worker.evaluator.policy(simd, board);
        let (room, mut count) = (&mut worker.scored_moves, 0);
        room.resize(2 * board.cell_count(), Scored::ABOVE_ALL);
        for cell in board.empty_cells() {
            let crossings = board.crossings(cell);
            if !crossings.is_promising() && crossings.of(them).shapes().contains(&Shape::Two) {
                room[count] = Scored::new(policy.score(cell, crossings), cell);
                count += 1;
            }
        }
        self.last_picked = Scored::ABOVE_ALL;
        self.set_moves(&room[..count], |scored| scored);
    }

    fn take_likeliest(&mut self) -> Option<Pick> {
        let best = cpu::fastest(
            #[inline(always)]
            |simd| self.last_picked.next_below(simd, &self.moves),
        )?;
        self.last_picked = best;
        Some(Pick {
            cell: best.cell(),
            shortfall: *self.top_score.get_or_insert(best.score()) - best.score(),
        })
    }
}

#[inline(always)]
fn score_promising(simd: Simd, board: &Board, policy: &Policy, room: &mut [Scored]) -> usize {
    let mut count = 0;
    board.for_each_promising(
        simd,
        #[inline(always)]
        |cell, crossings| {
            room[count] = Scored::new(policy.table_score(cell, crossings), cell);
            count += 1;
        },
    );
    // In one loop, the two parts would overflow the registers.
    if policy.has_network() {
        for scored in &mut room[..count] {
            *scored = scored.plus(policy.network_score(scored.cell()));
        }
    }
    count
}
