//! Splitting a run between machines.

use std::fmt;
use std::str::FromStr;

/// One of the independent parts of a run. It takes every `count`th piece of work, and is written
/// `2/8` for the second of eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    pub(crate) number: u32,
    pub(crate) count: u32,
}

/// A shard's number is not from 1 to the number of shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected K/N with K from 1 to N, such as 2/8")]
pub struct ShardError;

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Part `number` of `count`.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Result<Self, ShardError> {
        let is_valid = (1..=count).contains(&number);
        is_valid.then_some(Self { number, count }).ok_or(ShardError)
    }

    /// Which part it is, counted from 1.
    #[must_use]
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts the run has.
    #[must_use]
    pub fn count(self) -> u32 {
        self.count
    }

    /// How many of `total` pieces of work are this shard's.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        total
            .saturating_sub(self.nth(0))
            .div_ceil(self.count.into())
    }

    /// The place in the whole run of this shard's piece `index`. Both count from zero.
    pub(crate) fn nth(self, index: u64) -> u64 {
        index * u64::from(self.count) + u64::from(self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, count) = text.split_once('/').ok_or(ShardError)?;
        let parse = |text: &str| text.trim().parse().map_err(|_| ShardError);
        Self::new(parse(number)?, parse(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
