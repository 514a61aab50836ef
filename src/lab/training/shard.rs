use std::fmt;
use std::str::FromStr;

/// One of the independent parts of a run: every `count`th game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    pub number: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()))
            .filter(|&(number, count)| (1..=count).contains(&number))
            .map(|(number, count)| Self { number, count })
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
