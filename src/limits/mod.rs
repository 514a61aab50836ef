//! How much a search or a solver may spend.

mod meter;

use std::fmt;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) use meter::{Meter, Spent, map_capacity};

use crate::game::{Point, Position, Twins};

/// No line of a solver is longer, which bounds every recursion.
pub(crate) const MAX_PLIES: usize = 1000;

/// What to search, and when to stop, for the engine and the solvers alike. The first limit reached
/// ends the search; with none, it runs until the game is decided.
///
/// | Limit | Holds for |
/// |---|---|
/// | `time`, `nodes`, `stop_on`, `watch` | Both |
/// | `clock`, `depth`, `lines`, `exclude`, `without_twins`, `draw_at` | The engine |
/// | `plies`, `memory` | The solvers |
///
/// ```
/// use std::time::Duration;
/// use pentad::{Limits, Point};
///
/// let quick = Limits::default().time(Duration::from_millis(100)).lines(3);
/// let repeatable = Limits::default().depth(12).nodes(50_000).exclude([Point::new(7, 7)]);
/// let blitz = Limits::default().clock(Duration::from_secs(180), Duration::from_secs(2));
/// let short_proof = Limits::default().plies(15).memory(64 << 20);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<GameClock>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) lines: usize,
    pub(crate) draw_at: Option<usize>,
    pub(crate) excluded: Vec<Point>,
    /// Of moves that are equal by these symmetries, one is searched.
    pub(crate) twins: Twins,
    /// What the search starts from: the moves best first, and then the rest.
    pub(crate) recalled: Vec<Recalled>,
    pub(crate) plies: Option<usize>,
    pub(crate) memory: Option<usize>,
    pub(crate) stop: StopSignal,
    pub(crate) watcher: Option<Watcher>,
}

/// What an earlier search found for a first move, or with no point the most that any other is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recalled {
    pub(crate) point: Option<Point>,
    pub(crate) score: i32,
    pub(crate) depth: u32,
}

type Watch = dyn Fn(u64) -> ControlFlow<()> + Send + Sync;

/// The wrapper keeps [`Limits`] usable across `catch_unwind`.
pub(crate) struct Watcher(AssertUnwindSafe<Arc<Watch>>);

impl Clone for Watcher {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

/// The time left for the rest of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameClock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
}

impl GameClock {
    /// One of so many equal `parts` of what is left, and the increment.
    pub(crate) fn share(self, parts: u32) -> Duration {
        (self.remaining / parts).saturating_add(self.increment)
    }

    /// The most that one move may take.
    pub(crate) fn most(self) -> Duration {
        self.remaining / 2
    }
}

impl Limits {
    /// Searches for at most this long. Zero gives the quickest sensible move.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Plays under a game clock: the engine takes a fitting share of `remaining`, and answers at
    /// once when the move is forced.
    pub fn clock(mut self, remaining: Duration, increment: Duration) -> Self {
        self.clock = Some(GameClock {
            remaining,
            increment,
        });
        self
    }

    /// Searches to this depth. The first is a ply and each further one a ply and a half, before
    /// extensions and reductions.
    pub fn depth(mut self, depth: u32) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Makes about this many moves in the search.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Finds the best `lines` moves, each with its own score and line (`MultiPV`).
    #[doc(alias = "MultiPV")]
    pub fn lines(mut self, lines: usize) -> Self {
        self.lines = lines;
        self
    }

    /// Takes the game to be drawn once the board holds so many `stones`, as Gomocup's renju is at
    /// 200. A position that has them already is played on to the full board.
    pub fn draw_at(mut self, stones: usize) -> Self {
        self.draw_at = Some(stones);
        self
    }

    /// Bars these points as the first move.
    pub fn exclude(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.excluded.extend(points);
        self
    }

    /// Of the moves that are equal by a symmetry of `position`, searches one, so that several
    /// [lines](Limits::lines) are different ideas.
    pub fn without_twins(mut self, position: &Position) -> Self {
        self.twins = Twins::new(position);
        self
    }

    /// Ends the search when `signal` is raised.
    pub fn stop_on(mut self, signal: &StopSignal) -> Self {
        self.stop = signal.clone();
        self
    }

    /// Looks only for wins and losses of at most this many plies, and never more than 1,000.
    pub fn plies(mut self, plies: usize) -> Self {
        self.plies = Some(plies.min(MAX_PLIES));
        self
    }

    /// Keeps the solver's tables within about this many bytes, in place of 1 GiB. They grow as they
    /// are needed.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Calls `watcher` with the node count every thousand nodes or sooner, in the middle of a depth
    /// too. It may end the search. It runs on the threads that search, so a program that has only
    /// one can still show progress and stop.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use pentad::{Engine, Limits, Position};
    ///
    /// let position: Position = "h8 i9 j7".parse()?;
    /// let limits = Limits::default().watch(|nodes| {
    ///     println!("{nodes} nodes");
    ///     if nodes < 5_000 { Continue(()) } else { Break(()) }
    /// });
    /// assert!(Engine::new().search(&position, &limits)?.nodes < 6_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watch(
        mut self,
        watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Some(Watcher(AssertUnwindSafe(Arc::new(watcher))));
        self
    }

    /// The limit that [`Limits::time`] set.
    #[must_use]
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// The limit that [`Limits::nodes`] set.
    #[must_use]
    pub fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    /// The signal that ends the search.
    #[must_use]
    pub fn stop_signal(&self) -> &StopSignal {
        &self.stop
    }

    /// The moves that `point` stands for in a search, besides itself.
    #[must_use]
    pub fn twins_of(&self, point: Point) -> Vec<Point> {
        let mut twins = self.twins.of(point);
        twins.retain(|twin| !self.excluded.contains(twin));
        twins
    }

    /// The time for work that cannot manage a game clock, and gets one of so many `parts` of it.
    pub(crate) fn time_with_clock_in(&self, parts: u32) -> Option<Duration> {
        let of_clock = self.clock.map(|clock| clock.share(parts).min(clock.most()));
        self.time.into_iter().chain(of_clock).min()
    }

    /// Tells the watcher of `nodes`, and whether it wants an end.
    pub(crate) fn watcher_breaks(&self, nodes: u64) -> bool {
        (self.watcher.as_ref()).is_some_and(|watcher| (*watcher.0)(nodes).is_break())
    }
}

/// Stops a search from another thread. Clones share one flag, which stays raised.
///
/// ```
/// use pentad::{Engine, Limits, Position, StopSignal};
///
/// let (position, stop): (Position, _) = ("h8 i9 j7".parse()?, StopSignal::default());
/// let limits = Limits::default().stop_on(&stop);
/// let search = std::thread::spawn(move || Engine::new().search(&position, &limits));
/// stop.raise();
/// println!("{}", search.join().unwrap()?.best());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// Asks the search to return its best move so far.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been raised.
    #[must_use]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
