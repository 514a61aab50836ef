//! What the tests of every area share.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the engine in.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// `arguments` are split as a shell would split them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_engine"));
        command.current_dir(&self.0).env_remove("PENTAD_ROWS");
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command.args(shell_words::split(arguments).unwrap());
        command
    }

    fn run(&self, arguments: &str, input: &[u8]) -> Output {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input).unwrap();
        file.rewind().unwrap();
        self.command(arguments).stdin(file).output().unwrap()
    }

    /// The output of a run that must succeed with nothing on stderr.
    pub(crate) fn answer(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let output = self.run(arguments, input.as_ref());
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command that must succeed says on stderr.
    pub(crate) fn notes(&self, command: &str) -> String {
        let output = self.run(command, b"");
        assert!(output.status.success(), "{command}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// The report of a command that must succeed.
    pub(crate) fn json(&self, command: &str) -> Value {
        let output = self.run(&format!("{command} --json"), b"");
        assert!(output.status.success(), "{command}: {output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The one line of a command that must be refused.
    pub(crate) fn refusal(&self, command: &str) -> String {
        refusal(self.run(command, b""))
    }

    pub(crate) fn assert_refused(&self, command: &str, cause: &str) {
        let message = self.refusal(command);
        assert!(message.contains(cause), "{command}: {message}");
    }
}

/// The one line of a run that must have been refused.
pub(crate) fn refusal(output: Output) -> String {
    let is_refused = !output.status.success() && output.stdout.is_empty();
    assert!(is_refused, "{output:?}");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

/// Checks that `text` holds each of `parts`, in this order.
pub(crate) fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        (_, rest) = found.unwrap_or_else(|| panic!("{part:?} is missing or early in:\n{text}"));
    }
}
