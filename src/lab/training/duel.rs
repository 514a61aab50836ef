//! A match between two sets of weights, inside the process.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Player;
use super::play::{play_out, share_out, think};
use crate::game::{Color, Position, Variant};
use crate::lab::stats::{GameResult, Tally};
use crate::search::Engine;

/// Plays each of these openings of the series `seed` with both colours, on each of `variants` in
/// turn, and adds the results of `players[0]` to `tally`. It calls `progress` after each pair.
pub(super) fn duel(
    players: [&Player; 2],
    variants: &[Variant],
    (seed, openings): (u64, Range<u32>),
    tally: &mut Tally,
    progress: impl Fn() + Sync,
) -> anyhow::Result<()> {
    let tally = Mutex::new(tally);
    let play = |engines: &mut [Engine; 2], index| {
        // Each side judges half of the openings, so that they suit neither.
        let (variant, judge) = (index as usize / 2 % variants.len(), index as usize % 2);
        let start = players[judge].opening(&mut engines[judge], variants[variant], seed, index);
        let results = play_pair(&start, players, engines, |_| {});
        (tally.lock().unwrap_or_else(PoisonError::into_inner)).add_pair(results);
        progress();
        Ok(())
    };
    let indices: Vec<_> = openings.collect();
    share_out(&indices, || players.map(Player::engine), play)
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
        let choose = |position: &Position| {
            let side = usize::from(position.to_move() != color);
            before_move(side);
            think(&mut engines[side], position, players[side].nodes)
        };
        GameResult::of(play_out(start.clone(), choose).1, color)
    })
}
