//! Games and openings as files hold them. Bytes in, bytes out: no paths.

mod bdt;
mod bytes;
mod collection;
mod cursor;
mod ending;
mod error;
mod export;
mod facts;
mod format;
mod limits;
mod lines;
mod move_list;
mod name;
mod notes;
mod openings;
mod playok;
mod pos;
pub(crate) mod psq;
mod renjunet;
mod renlib;
mod rule_name;
mod sav;
mod sgf;
mod source;
mod steps;
#[cfg(test)]
mod tests;
mod tree;
mod yixin_db;

pub use collection::{Collection, ReadOptions};
pub use cursor::Cursor;
pub(crate) use ending::{Ending, Forfeit, Offence};
pub use error::RecordError;
pub use export::{Export, Exported, Target};
pub use name::PERSON_NAME;
pub(crate) use notes::{Finding, Notes};
pub use openings::{format_offsets, format_pos, parse_openings};
pub use tree::{NodeId, Record};
