//! All that the standings need of a game. It is saved with the game, as JSON in SGF's `SO`.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::search_info::SearchInfo;
use super::{Profile, one_line};
use crate::opening::Seat;
use crate::record::{Ending, Record};

const TAG: &str = "SO";
/// The version follows, and then the JSON.
const MARK: &str = "Pentad scoresheet ";
const VERSION: &str = "1";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scoresheet {
    /// A checksum of the terms, the schedule and all the engines.
    pub(super) plan: u32,
    /// Counted from zero, as is the round.
    pub(super) game: u64,
    pub(super) round: u64,
    /// By the names of their flags.
    pub(super) terms: Map<String, Value>,
    /// The engine that began comes first.
    pub(crate) engines: [Profile; 2],
    pub(crate) result: Summary,
    /// The number of the psq file that holds the game too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) psq: Option<u64>,
}

/// How a game went. The engines are in the scoresheet's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// How many stones the referee placed.
    pub(super) opening: usize,
    pub(super) black: Seat,
    pub(crate) winner: Option<Seat>,
    pub(crate) ending: Ending,
    pub(super) efforts: [MoveStats; 2],
}

/// What an engine's moves took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveStats {
    /// The time of a move, in microseconds.
    pub time_us: Mean,
    /// The longest of those times.
    pub longest_us: u64,
    /// The depth, over the moves that gave one.
    pub depth: Mean,
    /// The nodes, over the moves that gave them.
    pub nodes: Mean,
}

/// A running mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mean {
    sum: u64,
    /// How many values it has.
    pub count: u64,
}

impl Scoresheet {
    pub(super) fn attach_to(&self, record: &mut Record) -> serde_json::Result<()> {
        let json = serde_json::to_string(self)?;
        record.set_tag(TAG, format!("{MARK}{VERSION} {json}"));
        Ok(())
    }

    /// None for a game that was not saved by a match, or by one that kept no scoresheets.
    pub(super) fn of(record: &Record) -> anyhow::Result<Option<Self>> {
        let Some(text) = record.tag(TAG).and_then(|text| text.strip_prefix(MARK)) else {
            return Ok(None);
        };
        let (version, json) = text.split_once(' ').unwrap_or_default();
        ensure!(
            version == VERSION,
            "its scoresheet is not of version {VERSION}, the one that this build reads"
        );
        let mut sheet: Self = serde_json::from_str(json).context("its scoresheet is damaged")?;
        // The file may be anybody's.
        for engine in &mut sheet.engines {
            (engine.name, engine.command) = (one_line(&engine.name), one_line(&engine.command));
        }
        let [first, second] = &sheet.engines;
        ensure!(
            first.name != second.name,
            "its scoresheet names one engine twice"
        );
        Ok(Some(sheet))
    }

    pub(super) fn has_opening_rule(&self) -> bool {
        self.terms.get("opening-rule").is_some_and(Value::is_string)
    }

    /// Names the opening, among all that any run may play.
    pub(super) fn opening_key(&self) -> (u32, u64) {
        let series = self.terms.get("openings").map(Value::to_string);
        (
            crc32fast::hash(series.unwrap_or_default().as_bytes()),
            self.round,
        )
    }
}

/// The first value that differs between two JSON objects, in words.
pub(super) fn difference(was: &impl Serialize, now: &impl Serialize) -> Option<String> {
    fn find(key: &str, was: &Value, now: &Value) -> Option<String> {
        if let (Value::Object(old), Value::Object(new)) = (was, now) {
            let mut keys = old.keys().chain(new.keys());
            return keys.find_map(|key| find(key, &was[key], &now[key]));
        }
        let shown = |value: &Value| match value {
            Value::Null => "unset".to_owned(),
            value => value.to_string(),
        };
        (was != now).then(|| one_line(&format!("{key} {}, not {}", shown(was), shown(now))))
    }
    let (was, now) = (
        serde_json::to_value(was).ok()?,
        serde_json::to_value(now).ok()?,
    );
    find("", &was, &now)
}

impl MoveStats {
    pub(super) fn of_move(time: Duration, info: &SearchInfo) -> Self {
        let time = time.as_micros() as u64;
        Self {
            time_us: Mean::of(Some(time)),
            longest_us: time,
            depth: Mean::of(info.depth.map(u64::from)),
            nodes: Mean::of(info.nodes),
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.time_us.add(other.time_us);
        self.longest_us = self.longest_us.max(other.longest_us);
        self.depth.add(other.depth);
        self.nodes.add(other.nodes);
    }
}

impl Mean {
    fn of(value: Option<u64>) -> Self {
        value.map_or_else(Self::default, |sum| Self { sum, count: 1 })
    }

    fn add(&mut self, other: Self) {
        self.sum = self.sum.saturating_add(other.sum);
        self.count = self.count.saturating_add(other.count);
    }

    /// The mean, if there is a value.
    #[must_use]
    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}
