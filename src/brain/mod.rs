//! Serves protocol commands with the engine.
//!
//! One thread reads the input and stops a search when told to. The caller's thread
//! answers the commands in order and searches.

mod clock;
mod game;
mod inbox;
mod memory;
mod output;
mod reader;
mod refusal;
mod report;
mod session;
mod settings;

use std::io::{self, Read, Write};
use std::time::Instant;

use crate::game::Variant;
use crate::limits::Limits;
use crate::opening::{Book, OpeningRule};
use crate::search::{Engine, Level};
use output::Output;
use session::Session;

/// How the engine starts out. `START` and `INFO` may change all but `connect`.
pub struct Setup {
    /// The engine, with its weights.
    pub engine: Engine,
    /// How well it plays.
    pub level: Level,
    /// The board and the rule.
    pub variant: Variant,
    /// The row that wins on every board, where the user chose one.
    pub connect: Option<u8>,
    /// The rule that the first moves of a game obey.
    pub opening_rule: Option<OpeningRule>,
    /// Moves that are played without a search.
    pub book: Option<Book>,
    /// The time, depth and nodes for each move, and the stones at which a game is drawn.
    pub limits: Limits,
    /// The threads that search.
    pub threads: usize,
    /// When the program started. A manager may count the first move's time from then.
    pub launched: Instant,
    /// For the choices in an opening, in a book and of a level.
    pub seed: u64,
    /// Whether a person is typing the input, and should be greeted.
    pub interactive: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            engine: Engine::new(),
            level: Level::FULL,
            variant: Variant::default(),
            connect: None,
            opening_rule: None,
            book: None,
            limits: Limits::default(),
            threads: 1,
            launched: Instant::now(),
            seed: 0,
            interactive: false,
        }
    }
}

/// Answers the commands in `input`, until `END` or until either stream ends.
///
/// ```
/// use pentad::brain::{Setup, serve};
///
/// let mut replies = Vec::new();
/// serve(Setup::default(), &b"START 15\nINFO max_node 100\nBEGIN\n"[..], &mut replies)?;
/// assert_eq!(String::from_utf8(replies)?.lines().last(), Some("7,7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If no thread can be started, or a reply cannot be written.
pub fn serve(
    setup: Setup,
    input: impl Read + Send + 'static,
    writer: impl Write,
) -> io::Result<()> {
    let inbox = reader::spawn(input)?;
    let mut output = Output::new(writer, inbox.dismissal());
    if setup.interactive {
        output.message(report::greeting(setup.variant));
    }
    let result = Session::new(setup, output).run(&inbox);
    inbox.leave();
    result
}
