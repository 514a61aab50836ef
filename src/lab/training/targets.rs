//! Training targets: each quiet position's expected result for the value, and its best move for the
//! policy.

use super::games::{TrainingGame, Turn};
use crate::board::{Board, Cell, CellList, Threat};
use crate::cpu::Simd;
use crate::eval::Policy;
use crate::game::{Color, Variant};

/// The share of a label that comes from the rest of the game, as in TD(λ). The remainder is the
/// search's score, which is less noisy but knows only what the weights knew. With a greater share,
/// the network learns the results of single games by heart.
const LAMBDA: f32 = 0.8;

pub(super) struct Target {
    /// The expected result for the side to move, from 0 to 1.
    pub(super) label: f32,
    /// The moves that the search would consider, the best first. Empty if none is known as best.
    pub(super) moves: CellList,
    /// Whether the moves are answers to a threat.
    pub(super) is_threatened: bool,
}

pub(super) fn starting_board(variant: Variant, game: &TrainingGame) -> Board {
    Board::new(&game.position_at(variant, 0))
}

/// Replays `game` on its starting `board`, and shows `learn` each position that the search would
/// have scored.
#[inline(always)]
pub(super) fn for_each_target(
    mut board: Board,
    game: &TrainingGame,
    mut learn: impl FnMut(&Board, &Target),
) {
    for (turn, label) in game.turns.iter().zip(labels(game)) {
        if !board.has(!board.to_move(), Threat::Five) && board.quick_win().is_none() {
            let target = Target::new(&mut board, turn, label);
            learn(&board, &target);
        }
        let cell = board.cell_at(turn.played);
        board.play(cell);
    }
}

/// The expected result for the side to move at each turn.
pub(super) fn labels(game: &TrainingGame) -> Vec<f32> {
    let last_mover = Color::BOTH[(game.opening.len() + game.turns.len() + 1) % 2];
    let last_chance = game.turns.last().map(|turn| turn.score.win_chance());
    let mut later = game.result(last_mover).or(last_chance).unwrap_or_default();

    let mut labels = vec![0.0; game.turns.len()];
    for (label, turn) in labels.iter_mut().zip(&game.turns).rev() {
        // What follows a move played for variety says nothing of the best one, and a proof needs
        // no second opinion.
        let share = LAMBDA * f32::from(turn.played == turn.best && !turn.score.is_decided());
        *label = share * later + (1.0 - share) * turn.score.win_chance();
        later = 1.0 - *label;
    }
    labels
}

impl Target {
    /// The score of one of the moves.
    #[inline]
    pub(super) fn score(&self, policy: &Policy, board: &Board, cell: Cell) -> i32 {
        if self.is_threatened {
            policy.score_answer(cell)
        } else {
            policy.score(cell, board.crossings(cell))
        }
    }

    pub(super) fn new(board: &mut Board, turn: &Turn, label: f32) -> Self {
        let (best, defences) = (board.cell_at(turn.best), board.defences());
        let mut moves = CellList::new();
        if let Some(defences) = &defences {
            let fours = board.fours(board.to_move());
            moves.extend(fours.filter(|cell| !defences.cells.contains(cell)));
            moves.extend(&defences.cells);
        } else {
            moves.reserve(128);
            board.for_each_promising(Simd::BASELINE, |cell, _| moves.push(cell));
        }
        // When everything loses, the longest defence says little about what is good.
        match moves.iter().position(|&cell| cell == best) {
            Some(place) if !turn.score.is_loss() => moves.swap(0, place),
            _ => moves.clear(),
        }
        Self {
            label,
            moves,
            is_threatened: defences.is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Outcome, Point};
    use crate::search::Score;

    #[test]
    fn a_game_without_a_result_is_labelled_by_its_scores_alone() {
        let turn = |score| Turn {
            played: Point::new(0, 0),
            best: Point::new(0, 0),
            score: Score::estimate(score),
        };
        let game = |outcome| TrainingGame {
            index: 0,
            opening: Vec::new(),
            turns: vec![turn(300), turn(-300)],
            outcome,
        };
        let chance = Score::estimate(300).win_chance();
        let broken_off = labels(&game(None));
        assert!((broken_off[0] - chance).abs() + (broken_off[1] - 1.0 + chance).abs() < 1e-5);
        assert!(labels(&game(Some(Outcome::Draw)))[0] < chance - 0.1);
    }
}
