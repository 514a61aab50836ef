//! How far a run of rounds has come. docs/formats.md describes the file.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::Loss;
use crate::lab::stats::{Elo, Tally};
use crate::{files, text};

const FORMAT: &str = "pentad-tuning";
const VERSION: u32 = 2;

/// What one round found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Counted from 1.
    #[serde(rename = "round")]
    pub number: u32,
    /// How many the candidate was fitted to.
    pub positions: usize,
    /// On the held-out games, of the weights that the fit started from.
    pub loss_before: Loss,
    /// On the held-out games, of the candidate.
    pub loss: Loss,
    /// The candidate's match against the best weights before it.
    #[serde(flatten)]
    pub against_best: MatchResult,
    /// Its match against the starting weights. Version 1 played none.
    pub against_first: Option<MatchResult>,
    /// Whether it became the best.
    pub kept: bool,
}

/// A candidate's results against other weights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    /// The games that it won.
    pub wins: u64,
    /// The games that it lost.
    pub losses: u64,
    /// The games that it drew.
    pub draws: u64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
}

impl MatchResult {
    fn of(tally: &Tally) -> Self {
        let elo = tally.elo();
        Self {
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            elo: elo.estimate,
            elo_low: elo.low,
            elo_high: elo.high,
        }
    }

    /// The candidate's lead.
    #[must_use]
    pub fn elo(self) -> Elo {
        Elo {
            estimate: self.elo,
            low: self.elo_low,
            high: self.elo_high,
        }
    }
}

/// The stage of the round in progress.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pending {
    #[default]
    Playing,
    /// Once it has been saved, the round's weights file holds what it has learnt so far.
    Fitting(Option<Fitting>),
    Testing(Testing),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fitting {
    /// The share of its steps.
    pub(super) done: f32,
    pub(super) loss_before: Loss,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Testing {
    positions: usize,
    loss_before: Loss,
    loss: Loss,
    /// Against the best weights, and against the first.
    pub(super) tallies: [Tally; 2],
}

impl Pending {
    pub(super) fn testing(positions: usize, loss_before: Loss, loss: Loss) -> Self {
        Self::Testing(Testing {
            positions,
            loss_before,
            loss,
            tallies: Default::default(),
        })
    }
}

impl Testing {
    pub(super) fn round(&self, number: u32) -> Round {
        Round {
            number,
            positions: self.positions,
            loss_before: self.loss_before,
            loss: self.loss,
            against_best: MatchResult::of(&self.tallies[0]),
            against_first: Some(MatchResult::of(&self.tallies[1])),
            kept: false,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    #[serde(flatten)]
    label: Label,
    /// The options that decide the run.
    pub(super) options: Vec<String>,
    pub(super) rounds: Vec<Round>,
    #[serde(default)]
    pub(super) pending: Pending,
}

impl Checkpoint {
    pub(super) fn new(options: Vec<String>) -> Self {
        Self {
            label: Label {
                format: FORMAT.to_owned(),
                version: VERSION,
            },
            options,
            rounds: Vec::new(),
            pending: Pending::Playing,
        }
    }

    pub(super) fn kept_rounds(&self) -> impl Iterator<Item = u32> {
        let kept = self.rounds.iter().filter(|round| round.kept);
        kept.map(|round| round.number)
    }

    /// The round whose weights play the games and learn on: the last, unless its test showed it to
    /// be worse than the best.
    pub(super) fn learner(&self) -> u32 {
        match self.rounds.last() {
            Some(last) if last.against_best.elo_high >= 0.0 => last.number,
            _ => self.kept_rounds().last().unwrap_or(0),
        }
    }

    /// The first round whose fit has not begun.
    pub(super) fn round_in_play(&self) -> u32 {
        self.rounds.len() as u32 + 1 + u32::from(!matches!(self.pending, Pending::Playing))
    }

    /// The checkpoint at `path`, if there is one.
    pub(super) fn load(path: &Path) -> anyhow::Result<Option<Self>> {
        match files::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => Self::parse(&text::decode(&bytes?)?).map(Some),
        }
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let Label { format, version } = serde_json::from_str(text).context("it is damaged")?;
        ensure!(format == FORMAT, "not a checkpoint of `engine tune`");
        ensure!(
            (1..=VERSION).contains(&version),
            "the file has version {version}; this program reads up to version {VERSION}"
        );
        let mut checkpoint: Self = serde_json::from_str(text).context("it is damaged")?;
        checkpoint.label.version = VERSION;
        // Until a round is kept, the best weights are the first.
        for round in &mut checkpoint.rounds {
            round.against_first = Some(round.against_best);
            if round.kept {
                break;
            }
        }
        Ok(checkpoint)
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        Ok(files::write_atomically(path, text.as_bytes())?)
    }
}
