//! An engine's process. Nothing that it does can block us, and it never outlives its handle.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pentad_protocol::Command;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::output::{Answer, Event, MAX_OUTPUT_MIB, Output};
use super::resources::{out_of_memory_kills, shortage, small_thread};
use super::transcript::{Channel, TranscriptWriter};
use super::{Entrant, Failure};
use crate::limits::StopSignal;
use crate::record::Offence;

/// How often a wait looks for a stop signal or a silent death.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine has to obey `END`, and its pipes have to close.
const EXIT_TIME: Duration = Duration::from_millis(500);
/// A wait that ends this much too late shows that we were suspended or starved.
const STALL: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    name: String,
    input: Sender<String>,
    output: Output,
    transcript: TranscriptWriter,
    stop: StopSignal,
    killed: bool,
    /// Whether we were held up since we last wrote.
    stalled: bool,
    out_of_memory_kills: Option<u64>,
}

impl Process {
    /// Starts the engine. Every wait ends early once `stop` is raised.
    pub(super) fn spawn(
        entrant: &Entrant,
        transcript: &TranscriptWriter,
        stop: &StopSignal,
    ) -> Result<Self, Failure> {
        let mut command = entrant.command.command(entrant.dir.as_deref());
        let (input, output) =
            connect(&mut command, transcript).map_err(|error| Failure::Fatal(shortage(&error)))?;
        let out_of_memory_kills = out_of_memory_kills();
        let child = spawn_tree(command).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => {
                Failure::Fatal(shortage(&error))
            }
            _ => Offence::Crash.because(error.to_string()).into(),
        })?;
        Ok(Self {
            child,
            name: entrant.name.clone(),
            input,
            output,
            transcript: transcript.clone(),
            stop: stop.clone(),
            killed: false,
            stalled: false,
            out_of_memory_kills,
        })
    }

    /// Sends `commands` in one write. If the engine is dead, the next wait will say so.
    pub(super) fn send(&mut self, commands: &[impl Display]) {
        self.output.begin_exchange();
        self.stalled = false;
        let text: String = commands.iter().map(|it| it.to_string() + "\n").collect();
        self.transcript.log(Channel::Stdin, &text);
        self.input.send(text).ok();
    }

    /// The next answer, unless `deadline` comes first.
    pub(super) fn receive(&mut self, deadline: Instant) -> Result<Option<Answer>, Failure> {
        let mut exited = false;
        let mut began = Instant::now();
        loop {
            if self.stop.is_raised() {
                return Err(Failure::Stopped);
            }
            let left = deadline.saturating_duration_since(began);
            let event = self.output.events.recv_timeout(left.min(POLL));
            let previous = std::mem::replace(&mut began, Instant::now());
            self.stalled |= began - previous > POLL + STALL;
            match event {
                Ok(Event::Answer(answer)) => return Ok(Some(answer)),
                Ok(Event::Flood) => {
                    let detail = format!("wrote more than {MAX_OUTPUT_MIB} MiB without answering");
                    return Err(self.offends(Offence::Flood, &detail));
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                // A child of the engine may hold the pipe open after the engine has died.
                Err(RecvTimeoutError::Timeout) if !exited => exited = self.has_exited(),
                Ok(Event::Closed) | Err(_) => return Err(self.post_mortem()),
            }
        }
    }

    /// A forfeit that quotes the engine's last words, unless the fault may be ours.
    pub(super) fn offends(&self, offence: Offence, detail: &str) -> Failure {
        let words = self.output.last_words();
        if let (Offence::Crash | Offence::Hang, Some(complaint)) = (offence, words.shortage) {
            return self.starved(&format!("it said \"{complaint}\""));
        }
        let quote = match offence {
            Offence::Hang | Offence::Overrun if self.stalled => return Failure::Stalled,
            Offence::Crash => words.complaint.or(words.remark),
            _ => words.remark,
        };
        let quote = quote.map(|it| format!(", saying \"{it}\""));
        offence
            .because(detail.to_owned() + &quote.unwrap_or_default())
            .into()
    }

    fn starved(&self, evidence: &str) -> Failure {
        Failure::Fatal(format!(
            "the machine left {} short of memory or threads: {evidence}; lower --concurrency, or \
             raise the limits",
            self.name
        ))
    }

    /// Asks the engine to exit, and gives it a moment to do so.
    pub(super) fn end(mut self) {
        self.send(&[Command::End]);
        wait_briefly(|| self.has_exited());
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn post_mortem(&mut self) -> Failure {
        wait_briefly(|| self.has_exited());
        let status = self.child.try_wait().ok().flatten();
        self.kill();
        wait_briefly(|| self.output.is_stderr_closed());
        let Some(status) = status else {
            return self.offends(Offence::Crash, "closed its output");
        };
        if was_killed(status) && out_of_memory_kills() > self.out_of_memory_kills {
            return self.starved("the system killed it");
        }
        self.offends(Offence::Crash, &format!("ended with {status}"))
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            self.child.start_kill().ok();
            self.child.wait().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Gives `command` its three pipes, each with a thread at our end.
fn connect(
    command: &mut std::process::Command,
    transcript: &TranscriptWriter,
) -> io::Result<(Sender<String>, Output)> {
    let (stdin, mut to_stdin) = io::pipe()?;
    let (from_stdout, stdout) = io::pipe()?;
    let (from_stderr, stderr) = io::pipe()?;
    let output = Output::listen(from_stdout, from_stderr, transcript)?;
    // A thread does the writing, since an engine that never reads would block it.
    let (input, texts) = mpsc::channel::<String>();
    small_thread(move || {
        let mut texts = texts.into_iter();
        texts
            .try_for_each(|text| to_stdin.write_all(text.as_bytes()))
            .ok();
    })?;
    command.stdin(stdin).stdout(stdout).stderr(stderr);
    Ok((input, output))
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + EXIT_TIME;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Starts an engine so that killing it also kills all that it started. A process group of its own
/// keeps the terminal's Ctrl-C from it too, which would look like a crash.
fn spawn_tree(command: std::process::Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP));
        command.wrap(process_wrap::std::JobObject);
    }
    command.spawn()
}

#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    status.signal() == Some(rustix::process::Signal::KILL.as_raw())
}

/// Windows kills no process for want of memory.
#[cfg(not(unix))]
fn was_killed(_: ExitStatus) -> bool {
    false
}
