//! A search that runs while the person goes on typing.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use anyhow::bail;
use pentad::play::{Bot, Decision, Game};
use pentad::{Analysis, Engine, Limits, Line, SearchError, StopSignal};

/// As much as the main thread has, which searches in every other subcommand.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Reply,
    Hint,
}

/// What one search after another works with.
pub(super) struct Thinker {
    pub(super) engine: Engine,
    pub(super) bot: Bot,
    pub(super) limits: Limits,
}

pub(super) enum Update {
    Progress { depth: u32, line: Line },
    Done(Result<Decision, SearchError>),
}

/// Dropping it ends the search.
pub(super) struct BackgroundSearch {
    pub(super) task: Task,
    stop: StopSignal,
    updates: Receiver<Update>,
}

impl BackgroundSearch {
    pub(super) fn start(thinker: Arc<Mutex<Thinker>>, game: Game, task: Task) -> io::Result<Self> {
        let (sender, updates) = mpsc::channel();
        let stop = StopSignal::default();
        let signal = stop.clone();
        let think = move || {
            let mut thinker = thinker.lock().expect("an earlier search failed");
            let Thinker {
                engine,
                bot,
                limits,
            } = &mut *thinker;
            let limits = limits.clone().stop_on(&signal);
            let progress = |so_far: &Analysis| {
                let (depth, line) = (so_far.depth, so_far.lines[0].clone());
                sender.send(Update::Progress { depth, line }).ok();
            };
            let result = match task {
                Task::Reply => bot.reply(engine, &game, &limits, progress),
                Task::Hint => bot.hint(engine, &game, &limits, progress),
            };
            sender.send(Update::Done(result)).ok();
        };
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(think)?;
        Ok(Self {
            task,
            stop,
            updates,
        })
    }

    /// Asks for the best move so far.
    pub(super) fn hurry(&self) {
        self.stop.raise();
    }

    pub(super) fn next(&self, patience: Duration) -> anyhow::Result<Option<Update>> {
        match self.updates.recv_timeout(patience) {
            Ok(update) => Ok(Some(update)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the search failed"),
        }
    }
}

impl Drop for BackgroundSearch {
    fn drop(&mut self) {
        self.hurry();
    }
}
