//! A match between two sets of weights, inside the process.

use std::sync::{Mutex, PoisonError};

use super::Player;
use super::play::{play_out, share_out};
use crate::game::{Color, Position, Variant};
use crate::lab::stats::{GameResult, Tally};
use crate::search::Engine;

/// The results of `players[0]` over `pairs` openings, each played with both colours. After each
/// pair, `progress` hears how many there are in all.
pub(super) fn duel(
    players: [&Player; 2],
    variant: Variant,
    seed: u64,
    pairs: u32,
    progress: impl Fn(usize) + Sync,
) -> anyhow::Result<Tally> {
    let tally = Mutex::new(Tally::default());
    let play = |engines: &mut [Engine; 2], index| {
        let start = players[1].opening(&mut engines[1], variant, seed, index);
        let results = play_pair(&start, players, engines, |_| {});
        (tally.lock().unwrap_or_else(PoisonError::into_inner)).add_pair(results);
        progress(pairs as usize);
        Ok(())
    };
    let indices: Vec<_> = (0..pairs).collect();
    share_out(&indices, || players.map(Player::engine), play)?;
    Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Side 0's results from `start`, as black and as white. `before_move` hears who is to move.
pub(super) fn play_pair(
    start: &Position,
    players: [&Player; 2],
    engines: &mut [Engine; 2],
    before_move: impl Fn(usize),
) -> [GameResult; 2] {
    Color::BOTH.map(|color| {
        engines.iter_mut().for_each(Engine::clear);
        let think = |position: &Position| {
            let side = usize::from(position.to_move() != color);
            before_move(side);
            players[side].think(&mut engines[side], position)
        };
        GameResult::of(play_out(start.clone(), think).1, color)
    })
}
