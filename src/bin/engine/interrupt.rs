//! Ctrl-C, SIGTERM and SIGHUP. A process can set one handler, so a command calls one function here,
//! once.

use pentad::StopSignal;

/// A signal that is raised when the process is told to end.
pub(super) fn stop_signal() -> anyhow::Result<StopSignal> {
    let stop = StopSignal::default();
    let raised = stop.clone();
    on_interrupt(move || raised.raise())?;
    Ok(stop)
}

/// Calls `handler` on another thread when the process is told to end. Under `nohup` a hang-up stays
/// ignored.
pub(super) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    #[cfg(unix)]
    let is_detached = {
        // A file that reaches `ulimit -f` then fails as one on a full disk does.
        unix::ignore(unix::SIGXFSZ)?;
        unix::ignore(unix::SIGHUP)?
    };
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if is_detached {
        unix::ignore(unix::SIGHUP)?;
    }
    Ok(())
}

#[cfg(unix)]
mod unix {
    pub(super) use nix::sys::signal::Signal::{SIGHUP, SIGXFSZ};
    use nix::sys::signal::{SigHandler, Signal, signal};

    /// Ignores a signal, and tells whether it was ignored before.
    #[allow(unsafe_code)]
    pub(super) fn ignore(which: Signal) -> nix::Result<bool> {
        // SAFETY: ignoring a signal runs no code, and the previous handler is never called.
        let previous = unsafe { signal(which, SigHandler::SigIgn) }?;
        Ok(matches!(previous, SigHandler::SigIgn))
    }
}
