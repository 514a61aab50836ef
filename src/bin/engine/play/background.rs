//! A search that runs while the person goes on typing.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use anyhow::bail;
use pentad::{Line, SearchError, StopSignal};

use super::thinker::{Answer, Question, Task, Thinker};

/// As much as the main thread has, which searches in every other subcommand.
const STACK_BYTES: usize = 8 << 20;

pub(super) enum Update {
    Progress { depth: u32, line: Line },
    Done(Result<Answer, SearchError>),
}

/// Dropping it ends the search.
pub(super) struct Thought {
    pub(super) task: Task,
    stop: StopSignal,
    updates: Receiver<Update>,
}

impl Thought {
    pub(super) fn start(
        thinker: Arc<Mutex<Thinker>>,
        question: Question,
        task: Task,
    ) -> io::Result<Self> {
        let (sender, updates) = mpsc::channel();
        let stop = StopSignal::default();
        let signal = stop.clone();
        let think = move || {
            let mut thinker = thinker.lock().expect("an earlier search failed");
            let result = thinker.think(&question, task, &signal, |so_far| {
                let (depth, line) = (so_far.depth, so_far.lines[0].clone());
                sender.send(Update::Progress { depth, line }).ok();
            });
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

impl Drop for Thought {
    fn drop(&mut self) {
        self.hurry();
    }
}
