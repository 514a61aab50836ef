//! The inner loops of the search, one at a time, for the criterion benches.

use std::hint::black_box;

use super::bench;
use crate::board::{Board, Cell, Pattern};
use crate::eval::{Evaluation, Evaluator, Model, Term, Weights};
use crate::game::{Color, Direction, Point, Position, Stone, Variant};
use crate::limits::Limits;
use crate::search::Engine;

/// Twenty moves of a game on 15x15.
pub struct Workload {
    start: Position,
    board: Board,
    moves: Vec<Cell>,
    model: Model,
    /// The five points of each of the board's 572 segments, numbered row by row.
    segments: Vec<[u8; 5]>,
    /// The weight of each pattern that black sees, by the side to move.
    table: [[i32; Pattern::COUNT]; 2],
}

impl Workload {
    /// How many moves each method makes.
    pub const MOVES: usize = 20;
    const SIDE: i32 = 15;

    /// # Panics
    /// Never: the bench's positions leave room for these moves.
    #[must_use]
    pub fn new(evaluation: Evaluation) -> Self {
        let variant = Variant::default();
        let start = bench::positions(variant).unwrap().swap_remove(0);
        let (mut position, mut board, mut engine) =
            (start.clone(), Board::new(&start), Engine::new());
        let next_move = |_| {
            let best = engine
                .search(&position, &Limits::default().depth(6))
                .unwrap()
                .best();
            position.play(best).unwrap();
            board.cell_at(best)
        };
        let moves = (0..Self::MOVES).map(next_move).collect();
        let weights = Weights::embedded(variant.rule());
        let mut table = [[0; Pattern::COUNT]; 2];
        for pattern in Pattern::all() {
            for (to_move, seen) in [(Color::Black, pattern), (Color::White, pattern.swapped())] {
                table[to_move][pattern.index()] = weights.get(to_move, Term::Segment(seen)).into();
            }
        }
        let size = variant.size();
        let lines = (size.points()).flat_map(|first| {
            Direction::ALL.map(|way| [0, 1, 2, 3, 4].map(|n| first.step(way, n)))
        });
        Self {
            start,
            board,
            moves,
            model: Model::new(weights, evaluation),
            segments: lines
                .filter(|line| size.contains(line[4]))
                .map(|line| line.map(Self::number))
                .collect(),
            table,
        }
    }

    /// Makes the moves and takes them back.
    pub fn make_and_undo(&mut self) {
        replay(&mut self.board, &self.moves, |_, _| 0);
    }

    /// Also scores each position, by updating the score before it. Gives the sum of the scores.
    pub fn updater(&mut self) -> impl FnMut() -> i32 {
        let mut evaluator = Evaluator::new(&self.model, &self.board);
        let (board, moves) = (&mut self.board, &self.moves);
        move || {
            evaluator.rewind(board);
            replay(board, moves, |board, _| evaluator.evaluate(board))
        }
    }

    /// Scores each position by reading every segment instead.
    pub fn rescan(&mut self) -> i32 {
        let mut digits = [0; 256];
        for &(point, stone) in self.start.stones() {
            digits[usize::from(Self::number(point))] =
                1 + usize::from(stone == Stone::Player(Color::White));
        }
        replay(&mut self.board, &self.moves, |board, cell| {
            digits[usize::from(Self::number(board.point(cell)))] = 1 + !board.to_move() as usize;
            let pattern = |points: &[u8; 5]| {
                points
                    .iter()
                    .fold(0, |index, &at| 3 * index + digits[usize::from(at)])
            };
            let table = &self.table[board.to_move()];
            self.segments
                .iter()
                .map(|points| table[pattern(points)])
                .sum::<i32>()
                / Term::PER_POINT
        })
    }

    fn number(point: Point) -> u8 {
        (point.y * Self::SIDE + point.x) as u8
    }
}

fn replay(board: &mut Board, moves: &[Cell], mut score: impl FnMut(&Board, Cell) -> i32) -> i32 {
    let play = |&cell| {
        board.play(black_box(cell));
        score(board, cell)
    };
    let sum = moves.iter().map(play).sum();
    for _ in moves {
        board.undo();
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_update_and_the_rescan_give_the_same_scores() {
        let mut workload = Workload::new(Evaluation::Segments);
        assert_eq!(workload.segments.len(), 572);
        let expected = workload.rescan();
        let mut update = workload.updater();
        assert_eq!([update(), update()], [expected; 2]);
    }
}
