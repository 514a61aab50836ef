//! Weights as TOML. docs/formats.md describes the file.

mod names;
mod network;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::io;

pub(super) use read::parse;
pub(super) use write::{canonical_text, to_text};

const FORMAT: &str = "pentad-weights";
/// The latest version. It names its network's shape with this key; version 1 has one shape.
const VERSION: i16 = 2;
const SHAPE: &str = "shape";
/// The last table. TOML that is cut short is often still TOML, and would read as zeros.
const END: &str = "end";

/// Why a weights file is refused.
///
/// ```
/// let error = pentad::Weights::from_bytes(b"version = 1").unwrap_err();
/// assert!(error.to_string().starts_with("line 1: not a weights file"));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file cannot be read, or is not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not a whole weights file of a known version.
    #[error("line {line}: {cause}")]
    Malformed {
        /// Where the fault is, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}
