//! How much a solver may spend, and the meter that holds it to that.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// No line is longer, which bounds every recursion.
pub(super) const MAX_PLIES: usize = 1000;

type Watcher = dyn Fn(u64) -> ControlFlow<()> + Send + Sync;

/// When a solver gives up. By default it has 1 GiB of memory, 1,000 plies and no other limit.
///
/// ```
/// use std::time::Duration;
/// let budget = pentad::solve::Budget::default().time(Duration::from_secs(1)).memory(64 << 20);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    time: Option<Duration>,
    nodes: u64,
    plies: usize,
    memory: usize,
    watcher: Option<Arc<Watcher>>,
}

impl Budget {
    /// Runs for about this long at most.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Makes at most this many moves in the search.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = nodes;
        self
    }

    /// Looks only for wins and losses of at most this many plies, and never more than 1,000.
    pub fn plies(mut self, plies: usize) -> Self {
        self.plies = plies.min(MAX_PLIES);
        self
    }

    /// Keeps the solver's tables within about this many bytes. They grow as they are needed.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Calls `watcher` with the node count every thousand nodes or so. It may end the search.
    pub fn watch(
        mut self,
        watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: None,
            nodes: u64::MAX,
            plies: MAX_PLIES,
            memory: 1 << 30,
            watcher: None,
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("plies", &self.plies)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A limit was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

/// Counts what one run has used of its budget.
#[derive(Clone)]
pub(super) struct Meter {
    budget: Budget,
    started: Instant,
    nodes: u64,
    cap: u64,
}

impl Meter {
    const NODES_BETWEEN_CHECKS: u64 = 1024;

    pub(super) fn start(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            started: Instant::now(),
            nodes: 0,
            cap: u64::MAX,
        }
    }

    /// Pays for one move.
    pub(super) fn tick(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.budget.nodes.min(self.cap) {
            return Err(Spent);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS) && self.must_stop() {
            self.budget.nodes = self.nodes;
            return Err(Spent);
        }
        Ok(())
    }

    /// Leaves no more than `nodes` to spend, in place of any earlier cap.
    pub(super) fn cap(&mut self, nodes: u64) {
        self.cap = self.nodes.saturating_add(nodes);
    }

    /// Whether the whole budget is gone, and not just what the cap left.
    pub(super) fn is_spent(&self) -> bool {
        self.nodes >= self.budget.nodes
    }

    pub(super) fn halve_time(&mut self) {
        self.budget.time = self.budget.time.map(|time| time / 2);
    }

    fn must_stop(&self) -> bool {
        let watcher = self.budget.watcher.as_ref();
        self.budget.time.is_some_and(|time| self.elapsed() >= time)
            || watcher.is_some_and(|watch| watch(self.nodes).is_break())
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn limit_plies(&mut self, plies: usize) {
        self.budget.plies = self.budget.plies.min(plies);
    }

    pub(super) fn plies(&self) -> usize {
        self.budget.plies
    }

    pub(super) fn memory(&self) -> usize {
        self.budget.memory
    }
}

/// How many entries of type `T` a hash map may hold in `bytes`, at the moment that it doubles.
pub(super) fn map_capacity<T>(bytes: usize) -> usize {
    let buckets = bytes / 3 * 2 / (size_of::<T>() + 1);
    (1 << buckets.max(64).ilog2()) / 8 * 7
}
