//! An engine, with the settings that are its own.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{CommandLine, one_line};

#[derive(Clone, Debug)]
pub struct Entrant {
    /// No two in a contest are alike.
    pub name: String,
    pub command: CommandLine,
    /// Its working folder.
    pub dir: Option<PathBuf>,
    pub settings: Settings,
}

/// What an engine is told by `INFO`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// For a move.
    pub time_ms: Option<u64>,
    /// For a game.
    pub clock_ms: Option<u64>,
    pub increment_ms: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub threads: Option<u64>,
    pub memory_mib: Option<u64>,
    pub options: BTreeMap<String, String>,
}

/// An entrant as saved games and reports describe it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub command: String,
    pub(crate) dir: Option<String>,
    /// Of the program's file, so that a new build under the old name is noticed.
    pub(crate) checksum: Option<u32>,
    pub limits: Settings,
}

impl Entrant {
    pub(super) fn profile(&self) -> Profile {
        Profile {
            name: self.name.clone(),
            command: self.command.to_string(),
            dir: self.dir.as_ref().map(|it| it.display().to_string()),
            checksum: self.command.checksum(self.dir.as_deref()),
            limits: self.settings.clone(),
        }
    }
}

impl Settings {
    /// Whether the same position may be expected to bring the same move.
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
