//! Weights as TOML. docs/formats.md describes the file.

mod calibration;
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
/// The latest version, and the first that may hold a calibration.
const VERSION: i16 = 3;
/// From version 2 on, this key names the network's shape.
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
