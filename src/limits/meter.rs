//! Holding a run to its limits, whether it is one search or many.

use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::{Limits, MAX_PLIES, StopSignal};

const DEFAULT_MEMORY: usize = 1 << 30;

/// A limit was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

/// Counts what one run has used of its limits. A solver pays for each move with [`Meter::tick`]; a
/// run of many searches gives each a [`Meter::share`], and pays with [`Meter::charge`].
#[derive(Clone)]
pub(crate) struct Meter {
    limits: Limits,
    started: Instant,
    nodes: u64,
    most_nodes: u64,
    cap: u64,
    /// Raised when the watcher has ended a share, which ends the whole run.
    cancelled: StopSignal,
}

impl Meter {
    const NODES_BETWEEN_CHECKS: u64 = 1024;

    pub(crate) fn start(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            started: Instant::now(),
            nodes: 0,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            cap: u64::MAX,
            cancelled: StopSignal::default(),
        }
    }

    /// Pays for one move.
    pub(crate) fn tick(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.most_nodes.min(self.cap) {
            return Err(Spent);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS)
            && (self.is_over() || self.limits.watcher_breaks(self.nodes))
        {
            self.most_nodes = self.nodes;
            return Err(Spent);
        }
        Ok(())
    }

    /// One of `parts` equal parts of the time and the nodes that are left.
    pub(crate) fn share(&self, parts: u32) -> Limits {
        let left = |nodes: u64| nodes.saturating_sub(self.nodes);
        Limits {
            time: (self.limits.time).map(|time| time.saturating_sub(self.elapsed()) / parts),
            nodes: (self.limits.nodes).map(|nodes| left(nodes) / u64::from(parts)),
            ..self.afresh()
        }
    }

    /// All that is left, but no more than `nodes`.
    pub(crate) fn at_most(&self, nodes: u64) -> Limits {
        let left = self.share(1);
        let nodes = left.nodes.map_or(nodes, |left| left.min(nodes));
        left.nodes(nodes)
    }

    /// The limits in full, for a run in which each search may use them all. As with a share, the
    /// watcher hears the nodes of the whole run, and can end all of it.
    pub(crate) fn afresh(&self) -> Limits {
        if self.limits.watcher.is_none() {
            return self.limits.clone();
        }
        let (whole, before, cancelled) = (self.limits.clone(), self.nodes, self.cancelled.clone());
        self.limits.clone().watch(move |nodes| {
            if cancelled.is_raised() || whole.watcher_breaks(before + nodes) {
                cancelled.raise();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })
    }

    /// Pays for one search of many.
    pub(crate) fn charge(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Leaves no more than `nodes` to spend, in place of any earlier cap.
    pub(crate) fn cap(&mut self, nodes: u64) {
        self.cap = self.nodes.saturating_add(nodes);
    }

    /// Whether all the nodes are gone, and not just what the cap left. Once [`Meter::tick`] has met
    /// any other limit, they are.
    pub(crate) fn is_spent(&self) -> bool {
        self.nodes >= self.most_nodes
    }

    /// Whether any limit has been reached. This reads the clock.
    pub(crate) fn is_over(&self) -> bool {
        self.is_spent()
            || self.is_stopped()
            || self.limits.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// Whether the stop signal or the watcher has ended the run.
    pub(crate) fn is_stopped(&self) -> bool {
        self.limits.stop.is_raised() || self.cancelled.is_raised()
    }

    pub(crate) fn halve_time(&mut self) {
        self.limits.time = self.limits.time.map(|time| time / 2);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn limit_plies(&mut self, plies: usize) {
        self.limits.plies = Some(self.plies().min(plies));
    }

    pub(crate) fn plies(&self) -> usize {
        self.limits.plies.unwrap_or(MAX_PLIES)
    }

    pub(crate) fn memory(&self) -> usize {
        self.limits.memory.unwrap_or(DEFAULT_MEMORY)
    }
}

/// How many entries of type `T` a hash map may hold in `bytes`, at the moment that it doubles.
pub(crate) fn map_capacity<T>(bytes: usize) -> usize {
    let buckets = bytes / 3 * 2 / (size_of::<T>() + 1);
    (1 << buckets.max(64).ilog2()) / 8 * 7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_an_equal_part_of_what_is_left() {
        let hour = Duration::from_hours(1);
        let mut meter = Meter::start(&Limits::default().nodes(1000).time(4 * hour).depth(7));
        meter.charge(200);
        let share = meter.share(4);
        assert_eq!((share.nodes, share.depth), (Some(200), Some(7)));
        assert!((hour / 2..=hour).contains(&share.time.unwrap()));
        assert!(!meter.is_over());
        meter.charge(900);
        assert!(meter.is_over() && !meter.is_stopped());
        assert_eq!(meter.share(1).nodes, Some(0));
    }

    #[test]
    fn a_watcher_hears_of_the_whole_run_and_ends_it() {
        let mut meter = Meter::start(&Limits::default().watch(|nodes| match nodes {
            150 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }));
        meter.charge(100);
        assert!(!meter.share(2).watcher_breaks(49) && !meter.is_stopped());
        assert!(meter.share(2).watcher_breaks(50) && meter.is_stopped());
        assert!(meter.afresh().watcher_breaks(0));
    }
}
