//! Serves protocol commands with the engine.
//!
//! One thread reads the input into the [`inbox`], and stops a search when told to. The caller's
//! thread runs the [`session`], which answers the commands in order and searches.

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
pub(crate) struct Setup {
    pub(crate) engine: Engine,
    pub(crate) level: Level,
    pub(crate) variant: Variant,
    /// The row that wins on every board, where the user chose one.
    pub(crate) connect: Option<u8>,
    /// The rule that the first moves of a game obey.
    pub(crate) opening_rule: Option<OpeningRule>,
    pub(crate) book: Option<Book>,
    /// The time, depth and nodes for each move.
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
    /// When the program started.
    pub(crate) launched: Instant,
    /// For the choices in an opening, in a book and of a level.
    pub(crate) seed: u64,
    /// Whether a person is typing the input.
    pub(crate) interactive: bool,
}

/// Answers the commands in `input`, until `END` or until either stream ends.
pub(crate) fn serve(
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

/// What an engine without options answers to `script`.
///
/// # Errors
/// If no thread can be started.
pub fn transcript(script: Vec<u8>) -> io::Result<Vec<u8>> {
    let setup = Setup {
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
    };
    let mut output = Vec::new();
    serve(setup, io::Cursor::new(script), &mut output)?;
    Ok(output)
}
