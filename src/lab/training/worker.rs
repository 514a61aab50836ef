//! Playing games for a run that another process leads.
//!
//! A worker reads the checkpoint and writes files of its own, so the run need not know of it,
//! and it may come and go at any time.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Context;

use super::folder::RunFolder;
use super::{Plan, SelfPlay, Shard};

/// A worker looks for newer weights after this part of a round's games.
const BATCHES_A_ROUND: u32 = 8;
const PATIENCE: Duration = Duration::from_millis(200);

/// Plays games into the run in `folder`, with its latest weights, until it has no use for more in
/// its first `rounds`. If the run has not begun, it waits. Returns how many games it played.
///
/// Each worker needs a `seed` of its own. After each step, `progress` hears how many its batch has.
///
/// # Errors
/// If the run has another plan, or its folder cannot be read and written.
pub fn work_for(
    folder: PathBuf,
    mut plan: Plan,
    (rounds, mut seed): (u32, u64),
    progress: impl Fn(usize) + Sync,
) -> anyhow::Result<usize> {
    let (folder, variants, mut games) = (RunFolder(folder), plan.variants(), 0);
    let name = || folder.0.display().to_string();
    loop {
        let Some(checkpoint) = folder.checkpoint().with_context(name)? else {
            thread::sleep(PATIENCE);
            continue;
        };
        plan.adopt(&checkpoint, &folder).with_context(name)?;
        let round = checkpoint.round_in_play();
        if round > rounds {
            return Ok(games);
        }
        seed = seed.wrapping_add(1);
        let batch = SelfPlay {
            variant: variants[(seed % variants.len() as u64) as usize],
            player: (plan.player(checkpoint.learner(), &folder)).with_context(name)?,
            seed,
            games: plan.games.div_ceil(BATCHES_A_ROUND),
            shard: Shard::WHOLE,
        };
        let path = folder.games_file(round, Some(format!("{seed:016x}")));
        games += batch.run(&path, &progress).with_context(name)?.games;
    }
}
