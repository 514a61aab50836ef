//! The Smart Game Format, version 4, for Gomoku.
//!
//! SGF has no unbounded board. Ours is `SZ[infinite]`, with points written as `-3,12`. `CK` holds
//! the length of a winning row where it is not the usual one, and `OR` the opening rule and its steps. A book has
//! its version in `BK`, and each move's own search in `BS`.

mod games;
mod read;
mod syntax;
mod write;

pub(super) use games::{Games, first_game, is_sgf};
pub(super) use write::{format, signature};

/// The letters of the coordinates from 0 up.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
