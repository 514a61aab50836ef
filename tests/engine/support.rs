//! What the tests of every area share.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the engine in. Commands are split at spaces.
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

    fn run(&self, command: &str) -> Output {
        let mut engine = Command::new(env!("CARGO_BIN_EXE_engine"));
        engine.current_dir(&self.0).args(command.split_whitespace());
        engine.output().unwrap()
    }

    /// The report of a command that must succeed.
    pub(crate) fn json(&self, command: &str) -> Value {
        let output = self.run(&format!("{command} --json"));
        assert!(output.status.success(), "{command}: {output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The one line of a command that must be refused.
    pub(crate) fn refusal(&self, command: &str) -> String {
        let output = self.run(command);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success(), "{command}");
        assert_eq!(message.lines().count(), 1, "{command}: {message}");
        message
    }
}
