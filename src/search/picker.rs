//! Gives a node its moves, likeliest first, and generates none until it must.

use smallvec::SmallVec;

use super::worker::Worker;
use crate::board::{Board, Cell, CellList, Shape, Threat};
use crate::eval::MoveScorer;

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) cell: Cell,
    /// How far its score is below that of the likeliest move.
    pub(super) shortfall: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    Generate,
    Likely,
    /// Moves that touch no more than a closed two. They are tried only if all the others lose.
    LastResort,
}

/// A score above a cell, so that one comparison orders moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(i64);

impl Scored {
    fn new(score: i32, cell: Cell) -> Self {
        Self(i64::from(score) << 32 | cell.index() as i64)
    }

    fn score(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn cell(self) -> Cell {
        Cell::new(self.0 as u32 as usize)
    }
}

pub(super) struct Picker<'a> {
    stage: Stage,
    hint: Option<Cell>,
    /// Under threat, only these and our own fours are moves.
    defences: Option<&'a CellList>,
    moves: SmallVec<[Scored; 128]>,
    top_score: Option<i32>,
}

impl<'a> Picker<'a> {
    pub(super) fn new(hint: Option<Cell>, defences: Option<&'a CellList>) -> Self {
        Self {
            stage: Stage::Hint,
            hint,
            defences,
            moves: SmallVec::new(),
            top_score: None,
        }
    }

    /// The next move, which may be a foul.
    pub(super) fn next(&mut self, worker: &Worker, all_lose: bool) -> Option<Pick> {
        loop {
            match self.stage {
                Stage::Hint => {
                    self.stage = Stage::Generate;
                    if let Some(cell) = self.hint.filter(|&cell| self.allows(&worker.board, cell)) {
                        return Some(Pick { cell, shortfall: 0 });
                    }
                }
                Stage::Generate => {
                    self.stage = Stage::Likely;
                    self.generate(worker);
                }
                Stage::Likely if self.moves.is_empty() && all_lose && self.defences.is_none() => {
                    self.stage = Stage::LastResort;
                    self.generate_last_resorts(worker);
                }
                Stage::Likely | Stage::LastResort => {
                    let pick = self.take_likeliest()?;
                    if Some(pick.cell) != self.hint {
                        return Some(pick);
                    }
                }
            }
        }
    }

    fn allows(&self, board: &Board, cell: Cell) -> bool {
        let is_four = || board.threat(cell, board.to_move()) >= Threat::Four;
        board.is_empty(cell)
            && self
                .defences
                .is_none_or(|cells| cells.contains(&cell) || is_four())
    }

    fn generate(&mut self, worker: &Worker) {
        let (board, us) = (&worker.board, worker.board.to_move());
        let scorer = MoveScorer::new(worker.model(), board);
        let mut add = |cell, score: i32| {
            (self.moves).push(Scored::new(score + worker.history.bonus(us, cell), cell));
        };
        if let Some(defences) = self.defences {
            let fours = board.fours(us).filter(|cell| !defences.contains(cell));
            for cell in defences.iter().copied().chain(fours) {
                add(cell, scorer.score_answer(board, cell));
            }
        } else {
            board.for_each_promising(|cell, crossings| {
                add(cell, scorer.score(board.point(cell), crossings));
            });
        }
    }

    fn generate_last_resorts(&mut self, worker: &Worker) {
        let (board, them) = (&worker.board, !worker.board.to_move());
        let scorer = MoveScorer::new(worker.model(), board);
        for cell in board.empty_cells() {
            let crossings = board.crossings(cell);
            if !crossings.is_promising() && crossings.of(them).shapes().contains(&Shape::Two) {
                (self.moves).push(Scored::new(
                    scorer.score(board.point(cell), crossings),
                    cell,
                ));
            }
        }
    }

    /// Most nodes end after a few moves, so sorting them all would be wasted.
    fn take_likeliest(&mut self) -> Option<Pick> {
        let (index, &best) = (self.moves.iter().enumerate()).max_by_key(|&(_, &scored)| scored)?;
        self.moves.swap_remove(index);
        Some(Pick {
            cell: best.cell(),
            shortfall: *self.top_score.get_or_insert(best.score()) - best.score(),
        })
    }
}
