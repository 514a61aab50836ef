//! A game's positions as the network sees them.

use crate::eval::network::{CellLines, Head};
use crate::eval::{Evaluator, Model, Policy, Term};
use crate::game::{Color, Variant};
use crate::lab::training::games::Game;
use crate::lab::training::targets::{for_each_target, starting_board};

/// One position. Scores are in nats.
pub(super) struct Input {
    pub(super) to_move: Color,
    pub(super) label: f32,
    /// What the tables make of it.
    pub(super) score: f32,
    pub(super) threat_row: usize,
    /// The moves, best first, and then the other promising cells.
    pub(super) cells: Vec<CellInput>,
    /// What the tables make of each move.
    pub(super) move_scores: Vec<f32>,
}

pub(super) struct CellInput {
    /// The mover's keys are first.
    pub(super) lines: CellLines,
    pub(super) is_pooled: bool,
}

pub(super) fn for_each_input(
    tables: &Model,
    variant: Variant,
    game: &Game,
    mut learn: impl FnMut(&Input),
) {
    let board = starting_board(variant, game);
    let mut evaluator = Evaluator::new(tables, &board);
    let mut input = Input {
        to_move: board.to_move(),
        label: 0.5,
        score: 0.0,
        threat_row: 0,
        cells: Vec::new(),
        move_scores: Vec::new(),
    };
    for_each_target(board, game, |board, target| {
        let us = board.to_move();
        (input.to_move, input.label) = (us, target.label);
        input.score = evaluator.evaluate(board) as f32 / Term::POINTS_A_NAT as f32;
        input.threat_row = Head::<f32>::threat_row(board);

        let describe = |cell| CellInput {
            lines: board.lines(cell).map(|keys| [keys[us], keys[!us]]),
            is_pooled: board.crossings(cell).is_promising(),
        };
        input.cells.clear();
        (input.cells).extend(target.moves.iter().copied().map(describe));
        if target.is_threatened || target.moves.is_empty() {
            board.for_each_promising(|cell, _| {
                if !target.moves.contains(&cell) {
                    input.cells.push(describe(cell));
                }
            });
        }

        let policy = evaluator.policy(board);
        let moves = target
            .moves
            .iter()
            .map(|&cell| target.score(&policy, board, cell));
        input.move_scores.clear();
        (input.move_scores).extend(moves.map(|it| it as f32 / Policy::PER_NAT as f32));
        learn(&input);
    });
}
