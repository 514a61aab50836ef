//! How far a run of rounds has come. docs/formats.md describes the file.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::Loss;
use crate::{files, text};

const FORMAT: &str = "pentad-tuning";
const VERSION: u32 = 1;

/// What one round found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    #[serde(rename = "round")]
    pub number: u32,
    /// How many the candidate was fitted to.
    pub positions: usize,
    /// On the held-out games: the best weights so far, and the candidate.
    pub loss_before: Loss,
    pub loss: Loss,
    /// The candidate's results against the best weights so far.
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
    pub kept: bool,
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
}

impl Checkpoint {
    pub(super) fn blank() -> Self {
        Self {
            label: Label {
                format: FORMAT.to_owned(),
                version: VERSION,
            },
            options: Vec::new(),
            rounds: Vec::new(),
        }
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
            version == VERSION,
            "the file has version {version}; this program reads version {VERSION}"
        );
        serde_json::from_str(text).context("it is damaged")
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        Ok(files::write_atomically(path, text.as_bytes())?)
    }
}
