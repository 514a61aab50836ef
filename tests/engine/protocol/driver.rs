//! The manager's end of the pipes.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pentad::{Color, Point, Position, Stone};

/// Only a hang takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(45);

/// Keeps searches short.
pub(super) const QUICK: &[&str] = &["--nodes", "500"];

/// A running `pbrain-pentad`.
pub(super) struct Brain {
    child: Child,
    lines: Receiver<String>,
}

impl Brain {
    pub(super) fn launch(arguments: &[&str]) -> Self {
        Self::reading(Stdio::piped(), arguments)
    }

    fn reading(input: Stdio, arguments: &[&str]) -> Self {
        // As in Piskvork, where a stray line on stderr loses the game.
        let (output, stdout) = io::pipe().unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_pbrain-pentad"))
            .args(arguments)
            .stdin(input)
            .stderr(stdout.try_clone().unwrap())
            .stdout(stdout)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n');
            lines.try_for_each(|line| sender.send(String::from_utf8(line.unwrap()).unwrap()))
        });
        Self { child, lines }
    }

    /// Writes `text` and a final line break.
    pub(super) fn send(&mut self, text: impl AsRef<[u8]>) {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next line, unless the output has ended.
    fn next_line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
            .inspect(|line| assert_eq!(line.trim(), line, "blanks around a reply"))
    }

    pub(super) fn line(&mut self) -> String {
        self.next_line().expect("the engine has gone")
    }

    /// Sends `text`, and gives the messages that follow and then the reply.
    pub(super) fn ask_in_full(&mut self, text: impl AsRef<[u8]>) -> (Vec<String>, String) {
        self.send(text);
        let mut messages = Vec::new();
        loop {
            let line = self.line();
            match line.strip_prefix("MESSAGE ") {
                Some(message) => messages.push(message.to_owned()),
                None => return (messages, line),
            }
        }
    }

    pub(super) fn ask(&mut self, text: impl AsRef<[u8]>) -> String {
        self.ask_in_full(text).1
    }

    #[track_caller]
    pub(super) fn expect_ok(&mut self, text: impl AsRef<[u8]>) {
        assert_eq!(self.ask(text), "OK");
    }

    #[track_caller]
    pub(super) fn ask_move(&mut self, text: impl AsRef<[u8]>) -> Point {
        point(&self.ask(text))
    }

    /// Sends `END`, leaving the input open, and gives the rest of the output.
    pub(super) fn end(mut self) -> Vec<String> {
        self.send("END");
        self.rest()
    }

    /// Closes the input, and gives the rest of the output.
    pub(super) fn hang_up(mut self) -> Vec<String> {
        self.child.stdin = None;
        self.rest()
    }

    fn rest(&mut self) -> Vec<String> {
        let rest: Vec<String> = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.child.wait().unwrap().success(), "{rest:?}");
        rest
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        // It has gone already, unless the test failed or had no more to ask.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// All the output for a script that is redirected from a file.
pub(super) fn run_script(arguments: &[&str], script: &str) -> Vec<String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(script.as_bytes()).unwrap();
    file.rewind().unwrap();
    Brain::reading(file.into(), arguments).hang_up()
}

/// The lines that are not messages.
pub(super) fn replies(mut lines: Vec<String>) -> Vec<String> {
    lines.retain(|line| !line.starts_with("MESSAGE "));
    lines
}

/// Reads a move as strictly as c-gomoku-cli does.
#[track_caller]
pub(super) fn point(text: &str) -> Point {
    let parse = |(x, y): (&str, &str)| Some(Point::new(x.parse().ok()?, y.parse().ok()?));
    let Some(point) = text.split_once(',').and_then(parse) else {
        panic!("expected a move, found '{text}'");
    };
    point
}

/// Reads `7,7 8,8`.
pub(super) fn points(text: &str) -> Vec<Point> {
    text.split_terminator(' ').map(point).collect()
}

/// The block that sends `position` to the side to move.
pub(super) fn board(keyword: &str, position: &Position) -> String {
    let field = |color: Color| if color == position.to_move() { 1 } else { 2 };
    let stones = position.stones().iter().map(|&(point, stone)| match stone {
        Stone::Player(color) => format!("{point},{}", field(color)),
        Stone::Neutral => format!("{point},3"),
    });
    let lines: Vec<String> = stones.chain(["DONE".into()]).collect();
    format!("{keyword}\n{}", lines.join("\n"))
}
