//! Playing short games inside the process.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::games::{Game, Turn};
use crate::eval::{Evaluation, Weights};
use crate::game::{Outcome, Position, Variant};
use crate::limits::Limits;
use crate::opening::random_opening;
use crate::search::Engine;

/// Balancing an opening costs as much as this many moves.
const BALANCING_MOVES: u64 = 3;
/// A game is a draw at this many stones.
const MOST_STONES: usize = 180;
/// From this many stones on, a game is a draw once the last scores have all been level.
const DRAW_FROM_STONES: usize = 80;
const LEVEL_TURNS: usize = 16;
const LEVEL_SCORE: i32 = 50;

/// An engine's settings, for games at a fixed number of nodes.
#[derive(Clone)]
pub struct Player {
    pub weights: Weights,
    pub evaluation: Evaluation,
    pub(crate) nodes: u64,
}

impl Player {
    /// Without an `evaluation`, it has the strongest that the weights offer for `variant`.
    pub fn new(
        weights: Weights,
        evaluation: Option<Evaluation>,
        variant: Variant,
        nodes: u64,
    ) -> Self {
        Self {
            evaluation: evaluation.unwrap_or(weights.strongest(variant)),
            weights,
            nodes,
        }
    }

    /// An engine whose table is no larger than these searches need, so that it stays in the cache.
    pub(super) fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_table_size(self.nodes.saturating_mul(64).clamp(1 << 18, 1 << 26) as usize);
        engine.set_weights(self.weights.clone());
        engine.set_evaluation(self.evaluation);
        engine
    }

    pub(super) fn checksum(&self) -> u32 {
        self.weights.checksum() ^ self.evaluation as u32
    }

    pub(super) fn opening(
        &self,
        engine: &mut Engine,
        variant: Variant,
        seed: u64,
        index: u32,
    ) -> Position {
        let nodes = self.nodes.saturating_mul(BALANCING_MOVES);
        random_opening(engine, variant, seed, index.into(), nodes)
    }

    /// The best move, unless there is none.
    pub(super) fn think(&self, engine: &mut Engine, position: &Position) -> Option<Turn> {
        let limits = Limits::default().nodes(self.nodes);
        let analysis = engine.search(position, &limits).ok()?;
        Some(Turn {
            played: analysis.best(),
            best: analysis.best(),
            score: analysis.score(),
        })
    }
}

/// Plays on from `position` until the side to move announces a win, or the game is a draw.
pub(super) fn play_out(
    mut position: Position,
    mut think: impl FnMut(&Position) -> Option<Turn>,
) -> (Vec<Turn>, Outcome) {
    let mut turns = Vec::new();
    while !is_dead_draw(&position, &turns) {
        let us = position.to_move();
        let fits = |turn: &Turn| Game::can_hold(turn.played) && Game::can_hold(turn.best);
        let Some(turn) = think(&position).filter(fits) else {
            break;
        };
        let wins = turn.score.is_win() || position.wins_at(turn.played, us);
        if !position.is_legal(turn.played) || position.play(turn.played).is_err() {
            return (turns, Outcome::Win(!us));
        }
        turns.push(turn);
        if wins {
            return (turns, Outcome::Win(us));
        }
    }
    (turns, Outcome::Draw)
}

fn is_dead_draw(position: &Position, turns: &[Turn]) -> bool {
    let stones = position.stones().len();
    let mut latest = turns.iter().rev().take(LEVEL_TURNS);
    stones >= MOST_STONES
        || stones >= DRAW_FROM_STONES && latest.all(|turn| turn.score.value().abs() <= LEVEL_SCORE)
}

/// Hands `jobs` to the threads in order, each with a state of its own, until one fails.
pub(super) fn share_out<S>(
    jobs: &[u32],
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u32) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let next = AtomicUsize::new(0);
    let results = rayon::broadcast(|_| {
        let mut state = state();
        while let Some(&job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            work(&mut state, job).inspect_err(|_| next.store(jobs.len(), Ordering::Relaxed))?;
        }
        Ok(())
    });
    results.into_iter().collect()
}
