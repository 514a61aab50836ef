//! Time management: when a search stops.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::tunables;
use crate::limits::{GameClock, Limits};

/// The first depth gets this long whatever the limits say, so that the move is never blind.
const FIRST_DEPTH: Duration = Duration::from_millis(4);
/// And this many nodes. It needs far fewer, unless `engine tune --search` tries extensions that outgrow a ply.
const FIRST_DEPTH_NODES: u64 = 100_000;

/// The limits of one search, and what all its threads have used of them.
pub(super) struct Clock<'a> {
    limits: &'a Limits,
    started: Instant,
    /// The search is cut off here.
    deadline: Duration,
    /// What a move of average difficulty should take from the game clock.
    share: Duration,
    /// No search is cut off before this, unless it has a move.
    grace: Duration,
    nodes: AtomicU64,
    finished: AtomicBool,
    /// The watcher has asked for an end.
    cancelled: AtomicBool,
}

impl<'a> Clock<'a> {
    pub(super) fn start(limits: &'a Limits) -> Self {
        let (share, most) = limits.clock.map_or((Duration::MAX, Duration::MAX), allot);
        Self {
            limits,
            started: Instant::now(),
            deadline: limits.time.map_or(most, |time| time.min(most)),
            share,
            grace: FIRST_DEPTH,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
            cancelled: AtomicBool::new(false),
        }
    }

    /// The first search under a rule builds its tables, which must not use up the first depth.
    pub(super) fn end_preparation(&mut self) {
        self.grace = self.elapsed() + FIRST_DEPTH;
    }

    /// The most that the search may take, if time limits it.
    pub(super) fn deadline(&self) -> Option<Duration> {
        (self.deadline < Duration::MAX).then_some(self.deadline)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// How many more nodes may be searched.
    pub(super) fn nodes_left(&self) -> u64 {
        (self.limits.nodes).map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()))
    }

    pub(super) fn tell_watcher(&self) {
        if self.limits.watcher_breaks(self.nodes()) {
            self.cancelled.store(true, Relaxed);
        }
    }

    /// Stops every thread.
    pub(super) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn is_up(&self, has_move: bool) -> bool {
        let elapsed = self.elapsed();
        let is_due = elapsed >= self.deadline
            || self.limits.stop.is_raised()
            || self.cancelled.load(Relaxed);
        self.finished.load(Relaxed)
            || is_due && (has_move || elapsed >= self.grace)
            || self.nodes_left() == 0 && (has_move || self.nodes() >= FIRST_DEPTH_NODES)
    }

    /// Whether another depth is worth its time on the game clock. A turn limit alone is used in
    /// full, since what is left of it cannot be saved.
    pub(super) fn allows_another_depth(&self, stability: Stability) -> bool {
        self.elapsed() < (self.share / 100).saturating_mul(stability.percent_of_share())
    }
}

/// The share of a game clock for an average move, and the most for a hard one.
fn allot(clock: GameClock) -> (Duration, Duration) {
    let share = clock.share(tunables::moves_ahead().max(2) as u32);
    (share, share.saturating_mul(4).min(clock.most()))
}

/// How settled the best move and its score are.
#[derive(Clone, Copy, Default)]
pub(super) struct Stability {
    /// The depths in a row that chose the same move.
    pub(super) steady_depths: u32,
    /// The points that the score lost at the last depth.
    pub(super) fall: i32,
    /// The percentage of all nodes that went to other moves.
    pub(super) rivals: i32,
    /// How far the position's uncertainty is above the usual, both ways together.
    pub(super) uncertainty: i32,
}

impl Stability {
    /// The last depth takes about as long as all before it, so the middle is near a half.
    fn percent_of_share(self) -> u32 {
        let percent = 68 - (self.steady_depths.min(7) as i32 - 4) * tunables::steady_time() / 2
            + self.fall.clamp(0, 80) * tunables::falling_time() / 16
            + (self.rivals - 40) * tunables::rivals_time() / 16
            + self.uncertainty.min(100) * tunables::uncertainty_time() / 32;
        percent.max(15) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// The clock of a search that started `elapsed` ago.
    fn after(limits: &Limits, elapsed: Duration) -> Clock<'_> {
        let mut clock = Clock::start(limits);
        clock.started -= elapsed;
        clock
    }

    #[test]
    fn a_move_gets_a_twelfth_and_the_increment_and_at_most_half_of_what_is_left() {
        let allotted = |remaining, increment| {
            let limits = Limits::default().clock(remaining * SECOND, increment * SECOND);
            let clock = Clock::start(&limits);
            [clock.share, clock.deadline].map(|time| time.as_secs())
        };
        assert_eq!(allotted(120, 0), [10, 40]);
        assert_eq!(allotted(120, 2), [12, 48]);
        assert_eq!(allotted(12, 5), [6, 6]);
    }

    #[test]
    fn a_turn_limit_caps_the_game_clock_and_alone_is_used_in_full() {
        let both = Limits::default().clock(160 * SECOND, Duration::ZERO);
        assert_eq!(Clock::start(&both.time(3 * SECOND)).deadline, 3 * SECOND);
        let turn = Limits::default().time(20 * SECOND);
        let settled = Stability {
            steady_depths: 20,
            ..Stability::default()
        };
        assert!(after(&turn, 19 * SECOND).allows_another_depth(settled));
        assert!(after(&turn, 20 * SECOND).is_up(true));
    }

    #[test]
    fn the_first_depth_may_pass_a_node_limit_but_not_without_end() {
        let limits = Limits::default().nodes(100);
        let clock = Clock::start(&limits);
        clock.add_nodes(100);
        assert!(clock.is_up(true) && !clock.is_up(false));
        clock.add_nodes(FIRST_DEPTH_NODES);
        assert!(clock.is_up(false));
    }

    #[test]
    fn a_settled_move_stops_early_and_each_kind_of_doubt_goes_on() {
        let limits = Limits::default().clock(120 * SECOND, Duration::ZERO);
        let goes_on = |doubt: fn(&mut Stability)| {
            let mut stability = Stability {
                steady_depths: 4,
                ..Stability::default()
            };
            doubt(&mut stability);
            after(&limits, 5 * SECOND).allows_another_depth(stability)
        };
        assert!(!goes_on(|_| {}));
        assert!(goes_on(|it| it.steady_depths = 0));
        assert!(goes_on(|it| it.fall = 80));
        assert!(goes_on(|it| it.rivals = 80));
        assert!(goes_on(|it| it.uncertainty = 100));
    }
}
