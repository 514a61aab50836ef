//! One allowance of time and nodes, shared out between many searches.

use std::time::{Duration, Instant};

use crate::game::Position;
use crate::limits::Limits;
use crate::search::{Analysis, Engine, SearchError};

pub(super) struct Budget<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    start: Instant,
    nodes_used: u64,
}

impl<'a> Budget<'a> {
    pub(super) fn new(engine: &'a mut Engine, limits: Limits) -> Self {
        Self {
            engine,
            limits,
            start: Instant::now(),
            nodes_used: 0,
        }
    }

    /// Searches with one of `parts` equal parts of what is left.
    pub(super) fn search(
        &mut self,
        position: &Position,
        parts: u32,
    ) -> Result<Analysis, SearchError> {
        let limits = Limits {
            time: self.time_left().map(|time| time / parts),
            nodes: self
                .nodes_left()
                .map(|nodes| (nodes / u64::from(parts)).max(1)),
            ..self.limits.clone()
        };
        let analysis = self.engine.search(position, &limits)?;
        self.nodes_used += analysis.nodes;
        Ok(analysis)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.limits.stop.is_raised()
            || self.time_left() == Some(Duration::ZERO)
            || self.nodes_left() == Some(0)
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.limits.time?.saturating_sub(self.start.elapsed()))
    }

    fn nodes_left(&self) -> Option<u64> {
        Some(self.limits.nodes?.saturating_sub(self.nodes_used))
    }
}
