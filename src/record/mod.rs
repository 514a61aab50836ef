//! Games and openings as files hold them. Bytes go in and bytes come out; nothing here takes a path.
//!
//! [`Collection::open_with`] is the one way in. It takes a file or pasted text with the user's
//! [`ReadOptions`], and gives each game as a [`Record`] that knows its rule, its board, how its rows
//! are counted and what was [assumed](Assumption). A [`Cursor`] replays and extends a record, and an
//! [`Export`] writes records in any format.
//!
//! ```
//! use pentad::record::{Assumption, Collection, ReadOptions, Selection};
//!
//! let file = Collection::open_with(&b"\x02\x70\x62"[..], Some("study.pos"), ReadOptions::default())?;
//! let game = file.select(Selection::default())?;
//! assert_eq!(game.record().assumptions(), [Assumption::RenjuByFormat]);
//! assert_eq!(game.record().notation().name(game.moves()[1]), "i9");
//! # Ok::<(), pentad::RecordError>(())
//! ```

mod assumption;
mod bdt;
mod bytes;
mod collection;
mod cursor;
mod diagram;
mod ending;
mod error;
mod export;
mod facts;
mod format;
mod inner_games;
mod limits;
mod lines;
mod link;
mod loss;
mod move_list;
mod name;
mod notes;
mod openings;
mod options;
mod playok;
mod pos;
pub(crate) mod psq;
mod renjunet;
mod renlib;
mod replay;
mod reread;
mod rule_name;
mod sav;
mod sgf;
mod source;
mod steps;
#[cfg(test)]
mod tests;
mod tree;
mod typed;
mod yixin_db;

pub use assumption::Assumption;
pub use collection::Collection;
pub use cursor::Cursor;
pub(crate) use ending::Forfeit;
pub use ending::{Ending, Offence};
pub use error::{BadMove, RecordError, RecordErrorKind};
pub use export::{Export, Exported, Target};
pub use limits::MAX_FILE_MIB;
pub use link::is_link;
pub use loss::Loss;
pub use name::PERSON_NAME;
pub(crate) use notes::Finding;
pub use openings::{format_offsets, format_pos, parse_openings};
pub use options::{Origin, ReadOptions, Selection};
pub use tree::{NodeId, Record};
