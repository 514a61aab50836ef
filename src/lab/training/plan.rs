//! What decides a run of `engine tune`.

use anyhow::bail;

use super::Player;
use super::checkpoint::Checkpoint;
use super::folder::RunFolder;
use crate::game::Variant;

/// The settings of a run. It can be resumed, or joined by a worker, only with the same ones.
#[derive(Clone)]
pub struct Plan {
    /// The game to learn.
    pub variant: Variant,
    /// The same game on other boards. Each board has an equal share of the games and of the tests.
    pub other_boards: Vec<Variant>,
    /// The starting weights, and the nodes for each move.
    pub first: Player,
    /// The self-play games of each round, besides those of workers.
    pub games: u32,
    /// Chooses the games.
    pub seed: u64,
}

impl Plan {
    pub(super) fn variants(&self) -> Vec<Variant> {
        [&[self.variant], &self.other_boards[..]].concat()
    }

    /// The settings as a checkpoint stores them.
    pub(super) fn options(&self) -> Vec<String> {
        let (variant, first) = (self.variant, &self.first);
        vec![
            format!("--board {}", variant.size()),
            format!("--rule {}", variant.rule()),
            format!("--connect {}", variant.connect()),
            format!("--games {}", self.games),
            format!("--nodes {}", first.nodes),
            format!("--seed {}", self.seed),
            format!("--from and --eval with checksum {:08x}", first.checksum()),
        ]
    }

    /// Refuses a `checkpoint` that has other settings.
    pub(super) fn adopt(
        &mut self,
        checkpoint: &Checkpoint,
        folder: &RunFolder,
    ) -> anyhow::Result<()> {
        // A run that writes over its starting file is given its own result to start from.
        let is_given = |round| (folder.weights(round)).is_ok_and(|it| it == self.first.weights);
        if checkpoint.kept_rounds().any(is_given) {
            self.first.weights = folder.weights(0)?;
        }
        let (options, afresh) = (self.options(), "delete this folder to start afresh");
        match checkpoint.options.iter().find(|it| !options.contains(it)) {
            Some(option) if option.starts_with("--from") => bail!(
                "its run has another --from or --eval; go on from its round-0.toml, or {afresh}"
            ),
            Some(option) => bail!("its run has {option}; give that again, or {afresh}"),
            None => Ok(()),
        }
    }

    /// The player with the weights of `round`.
    pub(super) fn player(&self, round: u32, folder: &RunFolder) -> anyhow::Result<Player> {
        let mut player = self.first.clone();
        if round > 0 {
            player.weights = folder.weights(round)?;
        }
        Ok(player)
    }
}
