//! The Gomocup protocol's messages as types, with the Yixin-Board extension.
//!
//! | Side | Reads with | Writes |
//! |---|---|---|
//! | Engine | [`Commands`], or [`CommandParser`] | [`Reply`] |
//! | Manager | [`Lines`], then [`str::parse`] into a [`Reply`] | [`Command`] |
//!
//! Reading forgives letter case, blanks and any line ending. `Display` gives the wire form,
//! without a final line ending. The crate knows no game: whether a point is on the board, or a
//! size is supported, is for the caller to judge.
//!
//! ```
//! use pentad_protocol::{Command, Commands, Point, Reply};
//!
//! let input = "START 15\r\nINFO rule 0\r\nBEGIN\r\nDANCE\r\nEND\r\n";
//! let mut output = Vec::new();
//! for command in Commands::new(input.as_bytes()) {
//!     let reply = match command {
//!         Ok(Command::Start(_)) => Some(Reply::Ok),
//!         Ok(Command::Begin) => Some(Point::new(7, 7).into()),
//!         Ok(Command::End) => break,
//!         Ok(_) => None,
//!         Err(error) => error.reply(),
//!     };
//!     output.extend(reply.map(|reply| reply.to_string()));
//! }
//! assert_eq!(output, ["OK", "7,7", "UNKNOWN unknown command 'DANCE'"]);
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod command;
mod error;
mod lines;
mod point;
mod reply;
mod text;

pub use command::{Command, CommandParser, Commands, Owner, Setting, Size, SoosorvStep, Stone};
pub use error::Error;
pub use lines::{LineError, Lines};
pub use point::Point;
pub use reply::{About, Analysis, Evaluation, Reply};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
