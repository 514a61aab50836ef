//! The queue between the thread that reads and the thread that answers.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pentad_protocol::{Command, Reply};

use crate::limits::StopSignal;

/// Reading pauses while this much input is waiting.
const BACKLOG_BYTES: usize = 512 * 1024;

/// What was read.
pub(super) enum Input {
    Command(Command),
    /// Bad input, and the answer to it.
    Refused(Reply),
    /// Why an `INFO` line was ignored.
    BadSetting(String),
}

/// Input that waits for its turn.
pub(super) struct Request {
    pub(super) input: Input,
    pub(super) read_at: Instant,
    /// Ends this request's search, and no other.
    pub(super) stop: StopSignal,
}

impl Request {
    pub(super) fn needs_search(&self) -> bool {
        matches!(
            self.input,
            Input::Command(
                Command::Begin
                    | Command::Turn(_)
                    | Command::Board(_)
                    | Command::Swap2Board(_)
                    | Command::YxNBest(_)
                    | Command::YxBalanceOne(_)
                    | Command::YxBalanceTwo(_)
                    | Command::YxSearchDefend
                    | Command::YxSwap2Step1
                    | Command::YxSwap2Step2
                    | Command::YxSwap2Step3
                    | Command::YxSoosorv(..)
                    | Command::Opening { .. }
            )
        )
    }

    fn bytes(&self) -> usize {
        let held = match &self.input {
            Input::Command(Command::Board(stones) | Command::YxBoard(stones)) => {
                size_of_val(&stones[..])
            }
            Input::Command(
                Command::Swap2Board(points)
                | Command::YxSoosorv(_, points)
                | Command::YxBlock(points)
                | Command::YxBlockUndo(points),
            ) => size_of_val(&points[..]),
            Input::Command(Command::Opening { rule, steps }) => {
                rule.len() + size_of_val(&steps[..]) + steps.iter().map(String::len).sum::<usize>()
            }
            Input::Refused(Reply::Error(text) | Reply::Unknown(text)) | Input::BadSetting(text) => {
                text.len()
            }
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    dismissal: StopSignal,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Request>,
    waiting_bytes: usize,
    /// When the search under way began, and how to stop it.
    search: Option<(Instant, StopSignal)>,
    pondering: StopSignal,
    /// No more input will come.
    closed: bool,
    /// No more input will be taken.
    left: bool,
}

/// The answering thread's side.
impl Inbox {
    /// Waits for the next request, the last one having been answered.
    pub(super) fn take(&self) -> Option<Request> {
        let mut state = self.lock();
        state.search = None;
        let mut state = self.wait_while(state, |state| state.waiting.is_empty() && !state.closed);
        let request = state.waiting.pop_front()?;
        state.waiting_bytes -= request.bytes();
        if request.needs_search() {
            state.search = Some((Instant::now(), request.stop.clone()));
        }
        self.changed.notify_all();
        Some(request)
    }

    /// If there is nothing to do, a signal that is raised when that changes.
    pub(super) fn until_input(&self) -> Option<StopSignal> {
        let mut state = self.lock();
        state.search = None;
        state.pondering = StopSignal::default();
        (state.waiting.is_empty() && !state.closed).then(|| state.pondering.clone())
    }

    /// Raised when the manager wants to hear no more.
    pub(super) fn dismissal(&self) -> StopSignal {
        self.dismissal.clone()
    }

    /// Lets the reading thread go.
    pub(super) fn leave(&self) {
        self.lock().left = true;
        self.changed.notify_all();
    }
}

/// The reading thread's side.
impl Inbox {
    /// Adds `request` once there is room. Returns whether anyone will take it.
    pub(super) fn put(&self, request: Request) -> bool {
        let mut state = self.wait_while(self.lock(), |state| {
            state.waiting_bytes >= BACKLOG_BYTES && !state.left
        });
        state.waiting_bytes += request.bytes();
        state.waiting.push_back(request);
        state.pondering.raise();
        self.changed.notify_all();
        !state.left
    }

    /// Marks the end of input.
    pub(super) fn close(&self) {
        let mut state = self.lock();
        state.closed = true;
        state.pondering.raise();
        self.changed.notify_all();
    }

    /// Whether a request for a search has yet to be taken.
    pub(super) fn has_search_waiting(&self) -> bool {
        self.lock().waiting.iter().any(Request::needs_search)
    }

    /// If a search is under way, stops it and forbids all further output.
    pub(super) fn dismiss_search(&self) {
        if let Some((_, stop)) = &self.lock().search {
            self.dismissal.raise();
            stop.raise();
        }
    }

    /// Stops the search under way, if it has lasted for `age`.
    pub(super) fn stop_search_older_than(&self, age: Duration) {
        if let Some((began, stop)) = &self.lock().search
            && began.elapsed() >= age
        {
            stop.raise();
        }
    }

    /// Stops the search under way and all those that wait.
    pub(super) fn stop_all_searches(&self) {
        let state = self.lock();
        let waiting = state.waiting.iter().map(|request| &request.stop);
        let running = state.search.iter().map(|(_, stop)| stop);
        waiting.chain(running).for_each(StopSignal::raise);
    }

    /// Waits up to `time` for the answering thread to leave. Returns whether it is still there.
    pub(super) fn is_busy_after(&self, time: Duration) -> bool {
        let waited = self
            .changed
            .wait_timeout_while(self.lock(), time, |state| !state.left);
        !waited.unwrap_or_else(PoisonError::into_inner).0.left
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        condition: impl FnMut(&mut State) -> bool,
    ) -> MutexGuard<'a, State> {
        let waited = self.changed.wait_while(state, condition);
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}
