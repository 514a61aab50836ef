//! Playing short games inside the process.

use std::sync::atomic::{AtomicUsize, Ordering};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::games::{TrainingGame, Turn};
use super::starts::{Balance, random_start};
use crate::eval::{Evaluation, Weights};
use crate::game::{Outcome, Point, Position, Variant};
use crate::limits::Limits;
use crate::search::Engine;

/// No match starts from a score beyond this.
const LARGEST_MATCH_SCORE: i32 = 120;
/// A game is a draw at this many stones.
const MOST_STONES: usize = 180;
/// From this many stones on, a game is a draw once the last scores have all been level.
const DRAW_FROM_STONES: usize = 60;
const LEVEL_TURNS: usize = 12;
const LEVEL_SCORE: i32 = 50;

/// An engine's settings, for games at a fixed number of nodes.
#[derive(Clone)]
pub struct Player {
    /// What it plays with.
    pub weights: Weights,
    /// How much of them it uses.
    pub evaluation: Evaluation,
    pub(crate) nodes: u64,
}

impl Player {
    /// Without an `evaluation`, it has the strongest that the weights offer for `variant`.
    #[must_use]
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
    /// It has no calibration, or the network would learn that on top of itself.
    pub(super) fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_table_size(self.nodes.saturating_mul(512).clamp(1 << 18, 1 << 26) as usize);
        engine.set_weights(self.weights.clone());
        engine.set_evaluation(self.evaluation);
        engine.drop_calibration();
        engine
    }

    pub(super) fn checksum(&self) -> u32 {
        self.weights.checksum() ^ self.evaluation as u32
    }

    /// Opening number `index` of the series `seed`, even enough for a match.
    pub(super) fn opening(
        &self,
        engine: &mut Engine,
        variant: Variant,
        seed: u64,
        index: u32,
    ) -> Position {
        let balance = Balance {
            nodes: self.nodes.div_ceil(2),
            largest_score: LARGEST_MATCH_SCORE,
        };
        engine.clear();
        random_start(engine, variant, balance, &mut stream(seed, index))
    }
}

/// Random numbers that depend only on `seed` and `index`.
pub(super) fn stream(seed: u64, index: u32) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(index.into());
    rng
}

/// The best move, unless there is none.
pub(super) fn think(engine: &mut Engine, position: &Position, nodes: u64) -> Option<Turn> {
    let analysis = (engine.search(position, &Limits::default().nodes(nodes))).ok()?;
    Some(Turn::best_of(&analysis))
}

/// About `count` of the positions that a search of so many `nodes` scores, where play can go on.
pub(super) fn scored_positions(
    engine: &mut Engine,
    position: &Position,
    nodes: u64,
    count: usize,
) -> Vec<Position> {
    let (limits, spacing) = (Limits::default().nodes(nodes), nodes / (count as u64 + 1));
    let found = engine.search_and_sample(position, &limits, spacing);
    let play = |mut position: Position, point| {
        let goes_on = TrainingGame::can_hold(point)
            && position.is_legal(point)
            && !position.wins_at(point, position.to_move());
        (goes_on && position.play(point).is_ok()).then_some(position)
    };
    let lines = found.into_iter().flat_map(|(_, lines)| lines);
    (lines.filter_map(|line| line.into_iter().try_fold(position.clone(), play))).collect()
}

/// Of the `rank` moves that look best at a glance, the last that does not lose at once.
pub(super) fn plausible_move(
    engine: &mut Engine,
    position: &Position,
    excluded: Option<Point>,
    rank: usize,
) -> Option<Point> {
    let glance = Limits::default().depth(1).lines(rank).exclude(excluded);
    let lines = engine.search(position, &glance).ok()?.lines;
    let line = lines.iter().rfind(|line| !line.score.is_loss())?;
    Some(line.moves[0])
}

/// Plays on from `position` until the side to move announces a win, or the game is a draw.
pub(super) fn play_out(
    mut position: Position,
    mut think: impl FnMut(&Position) -> Option<Turn>,
) -> (Vec<Turn>, Outcome) {
    let mut turns = Vec::new();
    while !is_dead_draw(&position, &turns) {
        let us = position.to_move();
        let fits =
            |turn: &Turn| TrainingGame::can_hold(turn.played) && TrainingGame::can_hold(turn.best);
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
    let is_level = |turn: &&Turn| turn.score.value().abs() <= LEVEL_SCORE;
    let level_turns = turns.iter().rev().take_while(is_level).count();
    stones >= MOST_STONES || stones >= DRAW_FROM_STONES && level_turns >= LEVEL_TURNS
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
