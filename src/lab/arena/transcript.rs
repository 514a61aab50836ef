//! A log of every line to and from the engines.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::one_line;

pub(super) struct Transcript {
    file: File,
    began: Instant,
    failure: OnceLock<String>,
}

/// One engine's way into the transcript, if one is kept.
#[derive(Clone)]
pub(super) struct TranscriptWriter {
    transcript: Option<Arc<Transcript>>,
    label: String,
}

#[derive(Clone, Copy)]
pub(super) enum Channel {
    Stdin,
    Stdout,
    Stderr,
    Referee,
}

impl Transcript {
    pub(super) fn append_to(path: &Path) -> io::Result<Self> {
        Ok(Self {
            file: File::options().create(true).append(true).open(path)?,
            began: Instant::now(),
            failure: OnceLock::new(),
        })
    }

    /// Why a line could not be written.
    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }
}

impl TranscriptWriter {
    pub(super) fn new(transcript: Option<&Arc<Transcript>>, worker: u64, name: &str) -> Self {
        Self {
            transcript: transcript.cloned(),
            label: format!("{}\t{name}", worker + 1),
        }
    }

    pub(super) fn log(&self, channel: Channel, text: &str) {
        let Some(transcript) = &self.transcript else {
            return;
        };
        let mark = match channel {
            Channel::Stdin => '<',
            Channel::Stdout => '>',
            Channel::Stderr => '!',
            Channel::Referee => '#',
        };
        let seconds = transcript.began.elapsed().as_secs_f64();
        for line in text.lines() {
            // One write a line, so that the workers' lines do not mix.
            let line = format!("{seconds:.6}\t{}\t{mark} {}\n", self.label, one_line(line));
            if let Err(error) = (&transcript.file).write_all(line.as_bytes()) {
                transcript.failure.get_or_init(|| error.to_string());
            }
        }
    }
}
