//! Writing replies the way every manager can read them.

use std::io::{self, Write};

use pentad_protocol::Reply;

use crate::limits::StopSignal;

pub(super) struct Output<W> {
    writer: W,
    dismissal: StopSignal,
    failure: Option<io::Error>,
}

impl<W: Write> Output<W> {
    /// Writes to `writer` until `dismissal` is raised.
    pub(super) fn new(writer: W, dismissal: StopSignal) -> Self {
        Self {
            writer,
            dismissal,
            failure: None,
        }
    }

    /// Sends a line in one write, since qpiskvork misreads one that arrives in parts.
    pub(super) fn send(&mut self, reply: &Reply) {
        if self.is_open() {
            let written = self.writer.write_all(format!("{reply}\n").as_bytes());
            self.failure = written.and_then(|()| self.writer.flush()).err();
        }
    }

    pub(super) fn message(&mut self, text: String) {
        self.send(&Reply::Message(text));
    }

    /// Whether anyone is still listening.
    pub(super) fn is_open(&self) -> bool {
        self.failure.is_none() && !self.dismissal.is_raised()
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}
