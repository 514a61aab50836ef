//! Long work, which runs without the GIL and stops on Ctrl-C.

use std::num::{NonZeroU32, NonZeroU64};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pentad::{Limits, StopSignal};
use pyo3::prelude::*;

use crate::error::{Result, refusal};

/// Taking the GIL back can mean waiting for another thread, so it is done only this often.
const POLL: Duration = Duration::from_millis(50);

/// The limits that the caller gave, or else `usual_seconds`. An infinite time is no limit.
pub fn limits(
    nodes: Option<NonZeroU64>,
    time: Option<f64>,
    depth: Option<NonZeroU32>,
    usual_seconds: f64,
) -> Result<Limits> {
    let mut limits = Limits::default();
    let time = time.or((nodes.is_none() && depth.is_none()).then_some(usual_seconds));
    if let Some(seconds) = time.filter(|&it| it != f64::INFINITY) {
        let time = Duration::try_from_secs_f64(seconds);
        limits = limits.time(time.map_err(|_| refusal("time: expected seconds, from 0 up"))?);
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(nodes.get());
    }
    if let Some(depth) = depth {
        limits = limits.depth(depth.get());
    }
    Ok(limits)
}

/// The way back to Python from work that runs without the GIL.
pub struct Job {
    /// Only the caller's thread can hear a signal.
    thread: ThreadId,
    last_poll: Mutex<Instant>,
    /// The caller's `threading.Event`.
    event: Option<Py<PyAny>>,
    stop: StopSignal,
    exception: OnceLock<PyErr>,
}

impl Job {
    /// Does `work` within `limits`. If `event` is set it ends early, with what it has.
    pub fn run<T: Send>(
        py: Python<'_>,
        limits: Limits,
        event: Option<Py<PyAny>>,
        work: impl FnOnce(&Limits, &Self) -> T + Send,
    ) -> PyResult<T> {
        let job = Arc::new(Self {
            thread: thread::current().id(),
            last_poll: Mutex::new(Instant::now()),
            event,
            stop: StopSignal::default(),
            exception: OnceLock::new(),
        });
        job.listen(py)?;
        let watched = Arc::clone(&job);
        let limits = limits.stop_on(&job.stop).watch(move |_| watched.poll());
        let result = py.detach(|| work(&limits, &job));
        (job.exception.get()).map_or(Ok(result), |it| Err(it.clone_ref(py)))
    }

    /// Shows `progress` to the caller's function, if there is one.
    pub fn report<T>(&self, listener: Option<&Py<PyAny>>, progress: impl FnOnce() -> T)
    where
        T: for<'py> IntoPyObject<'py>,
    {
        if let Some(listener) = listener {
            self.attach(|py| {
                listener.call1(py, (progress(),))?;
                self.listen(py)
            });
        }
    }

    fn poll(&self) -> ControlFlow<()> {
        if thread::current().id() == self.thread
            && let Ok(mut last_poll) = self.last_poll.lock()
            && last_poll.elapsed() >= POLL
        {
            self.attach(|py| self.listen(py));
            *last_poll = Instant::now();
        }
        if self.stop.is_raised() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn listen(&self, py: Python<'_>) -> PyResult<()> {
        if let Some(event) = &self.event
            && event.call_method0(py, "is_set")?.is_truthy(py)?
        {
            self.stop.raise();
        }
        py.check_signals()
    }

    /// An exception from `call` ends the work, and so does the end of the interpreter.
    fn attach(&self, call: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if self.exception.get().is_some() {
            return;
        }
        match Python::try_attach(call) {
            Some(Ok(())) => return,
            Some(Err(exception)) => _ = self.exception.set(exception),
            None => {}
        }
        self.stop.raise();
    }
}
