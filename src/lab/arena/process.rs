//! An engine's process. Nothing that it does can block us, and it never outlives its handle.

use std::io::{self, Write};
use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pentad_protocol::{Command, Reply};

use super::output::{Event, MAX_OUTPUT_MIB, Output};
use super::{CommandLine, Failure};
use crate::limits::StopSignal;
use crate::record::{Forfeit, Offence};

/// How often a wait looks for a stop signal or a silent death.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine has to obey `END`, and its pipes have to close.
const EXIT_TIME: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Output,
    stop: StopSignal,
    killed: bool,
}

impl Process {
    /// Starts the engine. Every wait ends early once `stop` is raised.
    pub(super) fn spawn(command_line: &CommandLine, stop: &StopSignal) -> io::Result<Self> {
        let (stdin, mut to_stdin) = io::pipe()?;
        let (from_stdout, stdout) = io::pipe()?;
        let (from_stderr, stderr) = io::pipe()?;
        let output = Output::listen(from_stdout, from_stderr)?;
        // A thread does the writing, since an engine that never reads would block it.
        let (input, texts) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || {
            let mut texts = texts.into_iter();
            texts.try_for_each(|text| to_stdin.write_all(text.as_bytes()))
        })?;
        let mut command = command_line.command();
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        Ok(Self {
            child: family::isolate(&mut command).spawn()?,
            input,
            output,
            stop: stop.clone(),
            killed: false,
        })
    }

    /// Sends `commands` in one write. If the engine is dead, the next wait will say so.
    pub(super) fn send(&self, commands: &[Command]) {
        self.output.renew_allowance();
        let text = commands.iter().map(|it| it.to_string() + "\n").collect();
        self.input.send(text).ok();
    }

    /// The next reply and when it came, unless `deadline` comes first.
    pub(super) fn receive(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<(Reply, Instant)>, Failure> {
        let mut exited = false;
        loop {
            if self.stop.is_raised() {
                return Err(Failure::Stopped);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.events.recv_timeout(left.min(POLL)) {
                Ok(Event::Reply(reply, at)) => return Ok(Some((reply, at))),
                Ok(Event::Flood) => {
                    let detail = format!("wrote more than {MAX_OUTPUT_MIB} MiB without answering");
                    return Err(Offence::Flood.because(detail).into());
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                // A child of the engine may hold the pipe open after the engine has died.
                Err(RecvTimeoutError::Timeout) if !exited => exited = self.has_exited(),
                Ok(Event::Closed) | Err(_) => return Err(self.post_mortem().into()),
            }
        }
    }

    /// Asks the engine to exit, and gives it a moment to do so.
    pub(super) fn end(mut self) {
        self.send(&[Command::End]);
        wait_briefly(|| self.has_exited());
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn post_mortem(&mut self) -> Forfeit {
        wait_briefly(|| self.has_exited());
        let status = match self.child.try_wait() {
            Ok(Some(status)) => format!("ended with {status}"),
            _ => "closed its output".to_owned(),
        };
        self.kill();
        wait_briefly(|| self.output.is_stderr_closed());
        Offence::Crash.because(match self.output.complaint().as_str() {
            "" => status,
            complaint => format!("{status}, saying \"{complaint}\""),
        })
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            family::kill(&mut self.child);
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + EXIT_TIME;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

/// An engine with all that it started. A process group of its own also keeps the terminal's
/// Ctrl-C from it, which would look like a crash.
#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub(super) fn isolate(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    pub(super) fn kill(child: &mut Child) {
        kill_process_group(Pid::from_child(child), Signal::KILL).ok();
    }
}

#[cfg(windows)]
mod family {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    pub(super) fn isolate(command: &mut Command) -> &mut Command {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP)
    }

    pub(super) fn kill(child: &mut Child) {
        if matches!(child.try_wait(), Ok(None)) {
            let arguments = ["/F", "/T", "/PID", &child.id().to_string()];
            Command::new("taskkill").args(arguments).output().ok();
        }
    }
}
