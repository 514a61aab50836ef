//! Which signals end a run.

use pentad::StopSignal;

/// A signal that Ctrl-C, SIGTERM and SIGHUP raise. Under `nohup` a hang-up stays ignored.
pub(super) fn stop_on_interrupt() -> anyhow::Result<StopSignal> {
    let stop = StopSignal::default();
    let on_interrupt = stop.clone();
    #[cfg(unix)]
    let is_detached = {
        // A file that reaches `ulimit -f` then fails as one on a full disk does.
        ignore(rustix::process::Signal::XFSZ);
        ignore(rustix::process::Signal::HUP)
    };
    ctrlc::set_handler(move || on_interrupt.raise())?;
    #[cfg(unix)]
    if is_detached {
        ignore(rustix::process::Signal::HUP);
    }
    Ok(stop)
}

/// Ignores a signal, and tells whether it was ignored before.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore(which: rustix::process::Signal) -> bool {
    use std::ffi::c_int;

    const SIG_IGN: usize = 1;
    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }
    // SAFETY: this is POSIX's `signal`, whose handlers are as wide as a pointer. `SIG_IGN` is 1 on
    // every Unix, and runs no code.
    unsafe { signal(which.as_raw(), SIG_IGN) == SIG_IGN }
}
