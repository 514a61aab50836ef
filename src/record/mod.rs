//! Games and openings as files hold them. Bytes in, bytes out: no paths.

mod collection;
mod cursor;
mod ending;
mod error;
mod lines;
mod move_list;
mod name;
mod openings;
pub(crate) mod psq;
mod sgf;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use collection::Collection;
pub use cursor::Cursor;
pub(crate) use ending::{Ending, Forfeit, Offence};
pub use error::RecordError;
pub(crate) use openings::parse_openings;
pub(crate) use tree::NodeId;
pub use tree::Record;
