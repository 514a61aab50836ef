//! Games that an engine plays against itself, to learn from.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::games::{Game, Header, Turn, Writer};
use super::play::{play_out, share_out};
use super::{Player, Shard};
use crate::game::{Point, Position, Variant};
use crate::limits::Limits;
use crate::search::{Engine, Score};
use crate::solve::{self, Verdict};

/// Some moves give way to a plausible other. Most positions that a search scores follow such
/// moves, so the weights must have seen them.
const VARY_ONE_MOVE_IN: u32 = 4;
/// The other move is among this many that look best at a glance.
const PLAUSIBLE_MOVES: usize = 6;

/// A run of games. Each depends only on these settings and its index.
pub struct SelfPlay {
    pub variant: Variant,
    pub player: Player,
    pub seed: u64,
    /// Over all shards.
    pub games: u32,
    pub shard: Shard,
}

/// What a file holds.
#[derive(Clone, Copy, Serialize)]
pub struct Contents {
    pub games: usize,
    pub positions: u64,
}

impl SelfPlay {
    /// Plays the games that the file at `path` lacks. After each, `progress` hears how many there
    /// are to play in all.
    pub fn run(&self, path: &Path, progress: impl Fn(usize) + Sync) -> anyhow::Result<Contents> {
        let writer = Writer::open(path, &self.header())?;
        let mut present = writer.indices.clone();
        present.sort_unstable();
        let missing: Vec<_> = (self.shard.number - 1..self.games)
            .step_by(self.shard.count as usize)
            .filter(|index| present.binary_search(index).is_err())
            .collect();

        let writer = Mutex::new(writer);
        let play = |engine: &mut Engine, index| {
            let game = self.game(engine, index);
            progress(missing.len());
            (writer.lock().unwrap_or_else(PoisonError::into_inner)).add(&game)
        };
        share_out(&missing, || self.player.engine(), play)?;

        let writer = writer.into_inner().unwrap_or_else(PoisonError::into_inner);
        let contents = Contents {
            games: writer.indices.len(),
            positions: writer.positions,
        };
        writer.finish()?;
        Ok(contents)
    }

    fn header(&self) -> Header {
        Header {
            variant: self.variant,
            seed: self.seed,
            nodes: self.player.nodes,
            shard: self.shard,
            player: self.player.checksum(),
        }
    }

    pub(super) fn game(&self, engine: &mut Engine, index: u32) -> Game {
        let start = self.player.opening(engine, self.variant, self.seed, index);
        let opening = start.stones().iter().map(|stone| stone.0).collect();
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        // The openings use the streams below this one.
        rng.set_stream(1 << 32 | u64::from(index));
        let (mut turns, outcome) = play_out(start.clone(), |position| {
            let mut turn = self.player.think(engine, position)?;
            if !turn.score.is_decided() && rng.random_ratio(1, VARY_ONE_MOVE_IN) {
                let rank = rng.random_range(1..=PLAUSIBLE_MOVES);
                turn.played = other_move(engine, position, turn.best, rank).unwrap_or(turn.best);
            }
            Some(turn)
        });
        label_missed_wins(start, &mut turns, self.player.nodes);
        Game {
            index,
            opening,
            turns,
            outcome,
        }
    }
}

/// Walks back from the win that ends `turns`, and labels each earlier turn of the winner's as won
/// for as long as the solver proves that within `nodes`. Without this the weights would learn to
/// miss what the search misses.
fn label_missed_wins(mut position: Position, turns: &mut [Turn], nodes: u64) {
    if !turns.last().is_some_and(|last| last.score.is_win()) {
        return;
    }
    let mut positions = Vec::new();
    for turn in &*turns {
        positions.push(position.clone());
        position.play(turn.played).expect("it was played");
    }
    let limits = Limits::default().nodes(nodes);
    for (turn, position) in turns.iter_mut().zip(positions).rev().step_by(2).skip(1) {
        match solve::vct(&position, &limits) {
            Ok(found) if found.verdict == Verdict::Win && Game::can_hold(found.line[0]) => {
                (turn.best, turn.score) = (found.line[0], Score::win(found.line.len()));
            }
            _ => return,
        }
    }
}

/// Of the `rank` moves that look best after `best`, the last that does not lose at once.
fn other_move(engine: &mut Engine, position: &Position, best: Point, rank: usize) -> Option<Point> {
    let glance = Limits::default().depth(1).lines(rank).exclude([best]);
    let lines = engine.search(position, &glance).ok()?.lines;
    let other = lines.iter().rfind(|line| !line.score.is_loss())?;
    Some(other.moves[0])
}
