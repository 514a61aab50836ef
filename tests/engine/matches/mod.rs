//! `engine match`, between mock engines that follow scripts, and between real ones.
#![cfg(unix)]

mod conduct;
mod durability;
mod opening;
mod results;
mod settings;
mod swap2;
mod tournament;

use std::fs;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Folder, refusal};

const ENGINE: &str = env!("CARGO_BIN_EXE_engine");
/// Five in a row.
const WINNER: &str = "sh mock.sh winner 0,0 1,0 2,0 3,0 4,0";
const LOSER: &str = "sh mock.sh loser 0,2 2,2 4,2 6,2 8,2 10,2";

/// A folder to play in, with the mock engine and a file of one opening.
struct MatchFolder(Folder);

impl MatchFolder {
    fn new() -> Self {
        let folder = Folder::new();
        folder.write("mock.sh", include_str!("mock.sh"));
        folder.write("book", "h8 i9\n");
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap_or_default()
    }

    fn command(&self, a: &str, b: &str, options: &str) -> Command {
        let mut command = self.0.command("match");
        command.args([a, b]).args(options.split_whitespace());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, a: &str, b: &str, options: &str) -> Output {
        let output = self.command(a, b, options).output().unwrap();
        self.assert_engines_ended();
        output
    }

    /// The JSON report and the notes on stderr of a match that must succeed.
    fn play(&self, a: &str, b: &str, options: &str) -> (Value, String) {
        let output = self.run(a, b, &format!("--json {options}"));
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{notes}");
        (serde_json::from_slice(&output.stdout).unwrap(), notes)
    }

    /// The one line of a match that must be refused.
    fn refusal(&self, a: &str, b: &str, options: &str) -> String {
        refusal(self.run(a, b, options))
    }

    /// A run through `sh`, which first obeys `prelude`.
    fn after(&self, prelude: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{prelude}; exec '{ENGINE}' {arguments}")]);
        command.current_dir(self.0.path("."));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The numbers of the games in an SGF file, in rising order.
    fn saved_games(&self, name: &str) -> Vec<u64> {
        let text = self.read(name);
        let number = |rest: &str| rest.split_once(']').unwrap().0.parse().unwrap();
        let mut numbers: Vec<_> = text.split("GN[").skip(1).map(number).collect();
        let games = pentad::Record::all_from_bytes(text.as_bytes()).unwrap();
        assert_eq!(games.len(), numbers.len());
        numbers.sort_unstable();
        numbers
    }

    fn assert_engines_ended(&self) {
        for pid in self.read("pids").lines() {
            wait_until(&format!("process {pid} ends"), || !is_running(pid));
        }
    }
}

fn is_running(pid: &str) -> bool {
    let pid = rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap();
    // Where nothing reaps orphans, as in some containers, a dead one stays as a zombie.
    let status = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
    rustix::process::test_kill_process(pid).is_ok() && !status.is_ok_and(|it| it.contains(") Z "))
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Wins, losses, draws and forfeits.
fn counts(report: &Value) -> [u64; 4] {
    ["wins", "losses", "draws", "forfeits"].map(|key| report[key].as_u64().unwrap())
}
