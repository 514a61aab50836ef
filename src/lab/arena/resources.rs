//! Telling the machine's failures from an engine's.

use std::hint::black_box;
use std::io;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

/// A failed allocation aborts the program, so we stop while this much can still be had.
const SPARE_BYTES: usize = 48 << 20;
/// For threads that only read or write a pipe.
const SMALL_STACK_BYTES: usize = 128 << 10;

/// Runs `grow`, which takes a little memory, unless too little is left.
pub(super) fn with_room<T>(grow: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    // Probes that overlapped would take each other's room.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut probe = Vec::<u8>::new();
    (probe.try_reserve_exact(SPARE_BYTES)).map_err(|_| io::ErrorKind::OutOfMemory)?;
    drop(black_box(probe));
    grow()
}

pub(super) fn small_thread(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    with_room(|| (thread::Builder::new().stack_size(SMALL_STACK_BYTES)).spawn(work))
}

/// Why the run stops when the system refuses us something.
pub(super) fn shortage(error: &io::Error) -> String {
    format!(
        "the referee is short of memory, threads or open files: {error}; lower --concurrency, or \
         raise the limits"
    )
}

/// How many processes Linux has killed for want of memory.
pub(super) fn out_of_memory_kills() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    let count = counters.lines().find_map(|it| it.strip_prefix("oom_kill "));
    count?.parse().ok()
}

/// Whether an engine's `complaint` is of something that it shares with us, or of a limit that it
/// inherited.
pub(super) fn tells_of_shortage(complaint: &str) -> bool {
    const SHARED: [&str; 3] = [
        "resource temporarily unavailable",
        "cannot fork",
        "too many open files in system",
    ];
    const MEMORY: [&str; 4] = [
        "cannot allocate memory",
        "memory allocation of",
        "out of memory",
        "bad_alloc",
    ];
    let complaint = complaint.to_ascii_lowercase();
    let names = |phrases: &[&str]| phrases.iter().any(|it| complaint.contains(it));
    names(&SHARED) || names(&MEMORY) && is_memory_limited()
}

#[cfg(unix)]
fn is_memory_limited() -> bool {
    use rustix::process::{Resource, getrlimit};
    getrlimit(Resource::As).current.is_some()
}

#[cfg(not(unix))]
fn is_memory_limited() -> bool {
    false
}
