//! `engine solve`.

mod full;
mod proofs;
mod puzzles;
mod results;

/// Black wins with a double three at 7,7, which renju forbids.
const TWO_TWOS: &str = "--black f8g8h9h10 --to-move black";
/// Black wins with a four and an open three at 7,7.
const FOUR_THREE: &str = "--black e8f8g8h9h10 --white d8 --to-move black";
