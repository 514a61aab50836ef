//! Listening to an engine, in bounded memory.

use std::io::{self, BufReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use pentad_protocol::{LineError, Lines, Reply};

use super::one_line;
use super::resources::{small_thread, tells_of_shortage};
use super::search_info::SearchInfo;
use super::transcript::{Channel, TranscriptWriter};

/// How much an engine may write between two of our messages.
pub(super) const MAX_OUTPUT_MIB: usize = 16;
const QUEUED_REPLIES: usize = 64;

pub(super) enum Event {
    Answer(Answer),
    Flood,
    Closed,
}

/// A line that answers something.
pub(super) struct Answer {
    pub(super) reply: Reply,
    pub(super) arrived: Instant,
    /// What the engine said since its last answer.
    pub(super) info: SearchInfo,
}

/// What an engine writes to stdout and stderr. A thread reads each, until it is closed.
pub(super) struct Output {
    pub(super) events: Receiver<Event>,
    written: Arc<AtomicUsize>,
    words: Arc<Mutex<LastWords>>,
    stderr_reader: thread::JoinHandle<()>,
}

#[derive(Clone, Default)]
pub(super) struct LastWords {
    /// The last line on either stream since we last wrote, other than a move or a name.
    pub(super) remark: Option<String>,
    /// The last line on stderr, which often says why an engine died.
    pub(super) complaint: Option<String>,
    /// A line on stderr, since the engine last moved, which blames the machine.
    pub(super) shortage: Option<String>,
}

/// What a reading thread needs.
#[derive(Clone)]
struct Listener {
    sender: SyncSender<Event>,
    words: Arc<Mutex<LastWords>>,
    transcript: TranscriptWriter,
}

impl Output {
    pub(super) fn listen(
        stdout: impl Read + Send + 'static,
        stderr: impl Read + Send + 'static,
        transcript: &TranscriptWriter,
    ) -> io::Result<Self> {
        let (sender, events) = mpsc::sync_channel(QUEUED_REPLIES);
        let written = Arc::<AtomicUsize>::default();
        let words = Arc::<Mutex<LastWords>>::default();
        let (stdout, stderr) = (lines(stdout, &written), lines(stderr, &written));
        let listener = Listener {
            sender,
            words: Arc::clone(&words),
            transcript: transcript.clone(),
        };
        let stderr_listener = listener.clone();
        small_thread(move || listener.read_replies(stdout))?;
        let stderr_reader = small_thread(move || stderr_listener.read_complaints(stderr))?;
        Ok(Self {
            events,
            written,
            words,
            stderr_reader,
        })
    }

    /// What the engine has written so far is no answer to what comes now.
    pub(super) fn begin_exchange(&self) {
        self.written.store(0, Ordering::Relaxed);
        lock(&self.words).remark = None;
    }

    pub(super) fn is_stderr_closed(&self) -> bool {
        self.stderr_reader.is_finished()
    }

    pub(super) fn last_words(&self) -> LastWords {
        lock(&self.words).clone()
    }
}

fn lock(words: &Mutex<LastWords>) -> MutexGuard<'_, LastWords> {
    words.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The beginning of an engine's text, safe to print on a line of ours.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 200;
    one_line(&text.trim().chars().take(MAX_CHARS).collect::<String>())
}

impl Listener {
    /// Passes on the lines that answer something.
    fn read_replies(&self, lines: Lines<impl io::BufRead>) {
        let mut info = SearchInfo::default();
        for line in lines {
            let arrived = Instant::now();
            let is_whole = !matches!(line, Err(LineError::TooLong(_)));
            let Some(line) = self.text_of(line, Channel::Stdout) else {
                continue;
            };
            let reply = line.parse().ok().filter(|_| is_whole);
            match reply {
                Some(Reply::Points(_)) => lock(&self.words).shortage = None,
                Some(Reply::About(_)) => {}
                _ => lock(&self.words).remark = Some(excerpt(&line)),
            }
            match reply {
                None => {}
                Some(Reply::Message(text) | Reply::Debug(text)) => info.read_message(&text),
                Some(Reply::Info(analysis)) => info.read_analysis(&analysis),
                Some(reply) => {
                    let answer = Answer {
                        reply,
                        arrived,
                        info,
                    };
                    // The move that was suggested is still to come.
                    if !matches!(answer.reply, Reply::Suggest(_)) {
                        info = SearchInfo::default();
                    }
                    if self.sender.send(Event::Answer(answer)).is_err() {
                        return;
                    }
                }
            }
        }
        self.sender.send(Event::Closed).ok();
    }

    fn read_complaints(&self, lines: Lines<impl io::BufRead>) {
        let texts = lines.filter_map(|line| self.text_of(line, Channel::Stderr));
        // Rust ends a panic with this advice, after the line that gives the cause.
        for line in texts.filter(|it| !it.starts_with("note: run with `RUST_BACKTRACE")) {
            let (mut words, quote) = (lock(&self.words), Some(excerpt(&line)));
            if tells_of_shortage(&line) {
                words.shortage.clone_from(&quote);
            }
            (words.remark, words.complaint) = (quote.clone(), quote);
        }
    }

    /// Logs a line, and gives its text unless that is blank.
    fn text_of(&self, line: Result<String, LineError>, channel: Channel) -> Option<String> {
        match line {
            Ok(text) | Err(LineError::NotUtf8(text) | LineError::TooLong(text)) => {
                self.transcript.log(channel, &text);
                (!text.trim().is_empty()).then_some(text)
            }
            Err(LineError::Io(io::ErrorKind::QuotaExceeded)) => {
                self.sender.send(Event::Flood).ok();
                None
            }
            Err(_) => None,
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
