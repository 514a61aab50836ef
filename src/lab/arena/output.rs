//! Listening to an engine, in bounded memory.

use std::io::{self, BufReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use pentad_protocol::{LineError, Lines, Reply};

/// How much an engine may write between two of our messages.
pub(super) const MAX_OUTPUT_MIB: usize = 16;
const QUEUED_REPLIES: usize = 64;

pub(super) enum Event {
    /// An answer, and when it arrived.
    Reply(Reply, Instant),
    Flood,
    Closed,
}

/// What an engine writes to stdout and stderr. A thread reads each, until it is closed.
pub(super) struct Output {
    pub(super) events: Receiver<Event>,
    written: Arc<AtomicUsize>,
    complaint: Arc<Mutex<String>>,
    stderr_reader: thread::JoinHandle<()>,
}

impl Output {
    pub(super) fn listen(
        stdout: impl Read + Send + 'static,
        stderr: impl Read + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, events) = mpsc::sync_channel(QUEUED_REPLIES);
        let written = Arc::<AtomicUsize>::default();
        let complaint = Arc::<Mutex<String>>::default();
        let (stdout, stderr) = (lines(stdout, &written), lines(stderr, &written));
        let (stderr_sender, slot) = (sender.clone(), Arc::clone(&complaint));
        thread::Builder::new().spawn(move || read_replies(stdout, &sender))?;
        let stderr_reader =
            thread::Builder::new().spawn(move || read_complaints(stderr, &slot, &stderr_sender))?;
        Ok(Self {
            events,
            written,
            complaint,
            stderr_reader,
        })
    }

    pub(super) fn renew_allowance(&self) {
        self.written.store(0, Ordering::Relaxed);
    }

    pub(super) fn is_stderr_closed(&self) -> bool {
        self.stderr_reader.is_finished()
    }

    /// The last line on stderr, which often says why an engine died.
    pub(super) fn complaint(&self) -> String {
        excerpt(
            &self
                .complaint
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }
}

/// The beginning of an engine's text, safe to print on a line of ours.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 200;
    let chars = text.trim().chars().take(MAX_CHARS);
    chars
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}

/// Passes on the lines that answer something. Remarks and noise are dropped.
fn read_replies(lines: Lines<impl io::BufRead>, sender: &SyncSender<Event>) {
    for line in lines {
        let event = match line.map(|line| line.parse()) {
            Err(LineError::Io(io::ErrorKind::QuotaExceeded)) => Event::Flood,
            Ok(Ok(Reply::Message(_) | Reply::Debug(_) | Reply::Info(_)) | Err(_)) | Err(_) => {
                continue;
            }
            Ok(Ok(reply)) => Event::Reply(reply, Instant::now()),
        };
        if sender.send(event).is_err() {
            return;
        }
    }
    sender.send(Event::Closed).ok();
}

fn read_complaints(
    lines: Lines<impl io::BufRead>,
    last: &Mutex<String>,
    sender: &SyncSender<Event>,
) {
    for line in lines {
        match line {
            Ok(line) if !line.trim().is_empty() => {
                *last.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
            Err(LineError::Io(io::ErrorKind::QuotaExceeded)) => {
                sender.send(Event::Flood).ok();
            }
            _ => {}
        }
    }
}

fn lines<R: Read>(pipe: R, written: &Arc<AtomicUsize>) -> Lines<BufReader<Metered<R>>> {
    let written = Arc::clone(written);
    Lines::new(BufReader::new(Metered { pipe, written }))
}

/// A pipe that fails once the engine has written too much.
struct Metered<R> {
    pipe: R,
    written: Arc<AtomicUsize>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        if self.written.fetch_add(count, Ordering::Relaxed) > MAX_OUTPUT_MIB << 20 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        Ok(count)
    }
}
