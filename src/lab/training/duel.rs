//! A match between two sets of weights, inside the process.

use std::sync::{Mutex, PoisonError};

use super::Player;
use super::play::{play_out, share_out};
use crate::game::{Color, Variant};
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
    let play_pair = |engines: &mut [Engine; 2], index| {
        let start = players[1].opening(&mut engines[1], variant, seed, index);
        let results = Color::BOTH.map(|color| {
            engines.iter_mut().for_each(Engine::clear);
            let (_, outcome) = play_out(start.clone(), |position| {
                let mover = usize::from(position.to_move() != color);
                players[mover].think(&mut engines[mover], position)
            });
            GameResult::of(outcome, color)
        });
        (tally.lock().unwrap_or_else(PoisonError::into_inner)).add_pair(results);
        progress(pairs as usize);
        Ok(())
    };
    let indices: Vec<_> = (0..pairs).collect();
    share_out(&indices, || players.map(Player::engine), play_pair)?;
    Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner))
}
