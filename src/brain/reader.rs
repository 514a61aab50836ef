//! The thread that reads commands, and acts on those that cannot wait for a search to end.
//!
//! `END` and the end of input mean one thing from a manager and another from a script. A manager
//! waits for each answer, so they tell that it has given up. A script is written in one go, and
//! still wants its answers. The two are told apart by whether the input paused before it ended.

use std::cell::Cell;
use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use pentad_protocol::{Command, Commands, Error, Setting};

use super::inbox::{Inbox, Input, Request};
use crate::limits::StopSignal;

/// Input that ends this soon after asking for a move is a script.
const SCRIPT_PAUSE: Duration = Duration::from_millis(50);
/// How long a script's searches may go on after its `END`. Managers kill after half a second.
const TIME_AFTER_END: Duration = Duration::from_millis(400);
/// How long one search may last when input has ended, and so nobody can stop it.
const LONGEST_UNATTENDED_SEARCH: Duration = Duration::from_mins(1);

/// Starts to read `input` into a new inbox.
pub(super) fn spawn(input: impl Read + Send + 'static) -> io::Result<Arc<Inbox>> {
    let inbox = Arc::new(Inbox::default());
    let shared = Arc::clone(&inbox);
    thread::Builder::new().spawn(move || {
        let timing = Timing {
            read_at: Cell::new(Instant::now()),
            pause: Cell::default(),
        };
        let reader = Reader {
            inbox: &shared,
            timing: &timing,
            follows_search: false,
        };
        reader.read(input);
    })?;
    Ok(inbox)
}

struct Reader<'a> {
    inbox: &'a Inbox,
    timing: &'a Timing,
    /// Whether nothing but `INFO` has come since the last request for a search.
    follows_search: bool,
}

impl Reader<'_> {
    fn read(mut self, input: impl Read) {
        let timing = self.timing;
        for parsed in Commands::new(BufReader::new(Timed { input, timing })) {
            if parsed == Ok(Command::End) {
                return self.on_end();
            }
            if let Some(input) = worth_keeping(parsed)
                && !self.pass_on(input)
            {
                return;
            }
        }
        self.on_end_of_input();
    }

    /// Queues `input`. Returns whether anyone is still answering.
    fn pass_on(&mut self, input: Input) -> bool {
        let request = Request {
            input,
            read_at: self.timing.read_at.get(),
            stop: StopSignal::default(),
        };
        match request.input {
            _ if request.needs_search() => {
                self.follows_search = true;
                self.timing.pause.take();
            }
            Input::Command(Command::YxStop) => self.move_now(),
            Input::Command(Command::Info(Setting::TimeoutTurn(0))) if self.follows_search => {
                self.move_now();
            }
            Input::Command(Command::Info(_)) | Input::BadSetting(_) => {}
            _ => self.follows_search = false,
        }
        self.inbox.put(request)
    }

    fn move_now(&self) {
        self.inbox.stop_all_searches();
        self.timing.pause.take();
    }

    fn on_end(&self) {
        if !self.is_script() {
            self.inbox.dismiss_search();
        }
        self.inbox.close();
        if self.inbox.is_busy_after(TIME_AFTER_END) {
            self.inbox.stop_all_searches();
        }
    }

    fn on_end_of_input(&self) {
        if !self.is_script() {
            self.inbox.stop_all_searches();
        }
        self.inbox.close();
        while self.inbox.is_busy_after(Duration::from_secs(1)) {
            self.inbox.stop_search_older_than(LONGEST_UNATTENDED_SEARCH);
        }
    }

    fn is_script(&self) -> bool {
        self.timing.pause.get() < SCRIPT_PAUSE || self.inbox.has_search_waiting()
    }
}

/// Drops what has no effect, and cuts errors down to their short text.
fn worth_keeping(parsed: Result<Command, Error>) -> Option<Input> {
    match parsed {
        Ok(Command::Info(Setting::Evaluate(_) | Setting::Folder(_) | Setting::Other { .. })) => {
            None
        }
        Ok(command) => Some(Input::Command(command)),
        Err(error @ Error::BadSetting { .. }) => Some(Input::BadSetting(error.to_string())),
        Err(error) => error.reply().map(Input::Refused),
    }
}

struct Timing {
    /// When bytes last arrived. Commands that were sent together bear the same time.
    read_at: Cell<Instant>,
    /// The time spent waiting for input since a move was last asked for.
    pause: Cell<Duration>,
}

/// Input that keeps a [`Timing`] up to date.
struct Timed<'a, R> {
    input: R,
    timing: &'a Timing,
}

impl<R: Read> Read for Timed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let began = Instant::now();
        let result = self.input.read(buffer);
        self.timing.read_at.set(Instant::now());
        self.timing.pause.update(|pause| pause + began.elapsed());
        result
    }
}
