//! The Smart Game Format, version 4, for Gomoku.
//!
//! SGF has no unbounded board. Ours is `SZ[infinite]`, with points written as `-3,12`. `CK` holds
//! the length of a winning row where it is not the usual one, `OR` the opening rule and its steps,
//! and `TU` the seconds that a move took. A book has its version in `BK`, and each move's own search
//! in `BS`.

mod games;
mod points;
mod read;
mod syntax;
mod text;
mod write;

pub(super) use games::{games, is_sgf};
pub(super) use points::letters;

use super::name::printable;
use super::notes::Property;

/// The properties of black's name and of white's.
pub(super) const PLAYERS: [&str; 2] = ["PB", "PW"];
/// The properties about a game that a record holds as tags.
const TAGS: [&str; 19] = [
    "AN", "BK", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PC", "RE", "RO", "SO", "TM",
    "US", "WR", "WT",
];
/// How `AP` begins in our own files.
const APPLICATION: &str = "Pentad";
/// Names the encoding in which some of the text was not valid, so that a copy is not taken for whole.
const GARBLED: &str = "GT";

/// The name and the text of a property, if it is about a whole game.
pub(super) fn game_fact(property: &Property) -> Option<(&'static str, String)> {
    let named = |name: &&str| *name == property.name;
    let text = || text::unescape_value(&property.name, &property.value);
    match PLAYERS.into_iter().chain(["RU"]).find(named) {
        Some(name) => Some((name, printable(&text())?)),
        None => Some((TAGS.into_iter().find(named)?, text())),
    }
}
