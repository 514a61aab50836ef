//! An engine, with the settings that are its own.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{CommandLine, one_line};

/// An engine that takes part.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// No two in a tournament are alike.
    pub name: String,
    /// How it is started.
    pub command: CommandLine,
    /// Its working folder.
    pub dir: Option<PathBuf>,
    /// Its limits and options.
    pub settings: Settings,
}

/// What an engine is told by `INFO`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// For a move.
    pub time_ms: Option<u64>,
    /// For a game.
    pub clock_ms: Option<u64>,
    /// Added to the clock after each move.
    pub increment_ms: Option<u64>,
    /// For a move.
    pub nodes: Option<u64>,
    /// For a move.
    pub depth: Option<u64>,
    /// Search threads.
    pub threads: Option<u64>,
    /// The memory that it may use.
    pub memory_mib: Option<u64>,
    /// Any other `INFO` keys, with their values.
    pub options: BTreeMap<String, String>,
}

/// An entrant as saved games and reports describe it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Its name in the standings.
    pub name: String,
    /// Its command line.
    pub command: String,
    pub(crate) dir: Option<String>,
    /// Of the program's file, so that a new build under the old name is noticed.
    pub(crate) checksum: Option<u32>,
    /// What it was told.
    pub limits: Settings,
    /// What its `ABOUT` said, which is where Pentad gives a checksum of its weights. An engine may
    /// not answer, and older scoresheets do not hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) about: Option<String>,
}

impl Profile {
    /// What shows that `other`, which has the same name, is another engine.
    pub(super) fn clash(&self, other: &Self) -> Option<String> {
        let name = &self.name;
        match (
            self.about.as_ref().zip(other.about.as_ref()),
            self.checksum.zip(other.checksum),
        ) {
            (Some((one, other)), _) if one != other => {
                Some(one_line(&format!("another {name}: {one}, not {other}")))
            }
            (_, Some((one, other))) if one != other => Some(format!("another build of {name}")),
            _ => None,
        }
    }
}

impl Entrant {
    pub(super) fn profile(&self) -> Profile {
        Profile {
            name: self.name.clone(),
            command: self.command.to_string(),
            dir: self.dir.as_ref().map(|it| it.display().to_string()),
            checksum: self.command.checksum(self.dir.as_deref()),
            limits: self.settings.clone(),
            about: None,
        }
    }
}

impl Settings {
    /// Whether the same position may be expected to bring the same move.
    #[must_use]
    pub fn is_untimed(&self) -> bool {
        self.time_ms.is_none() && self.clock_ms.is_none()
    }
}

impl fmt::Display for Settings {
    /// As the flags that give them: `time 100 ms, threads 2`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            ("time", self.time_ms, " ms"),
            ("clock", self.clock_ms, " ms"),
            ("increment", self.increment_ms, " ms"),
            ("nodes", self.nodes, ""),
            ("depth", self.depth, ""),
            ("threads", self.threads, ""),
            ("memory", self.memory_mib, " MiB"),
        ];
        let limits = (limits.into_iter())
            .filter_map(|(name, value, unit)| Some(format!("{name} {}{unit}", value?)));
        let options = (self.options.iter()).map(|(key, value)| format!("{key}={value}"));
        f.write_str(&one_line(
            &limits.chain(options).collect::<Vec<_>>().join(", "),
        ))
    }
}
