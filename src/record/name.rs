//! Players' names, as they come from a file.

use crate::text::steers_terminal;

/// The name of a person who gave none.
pub const PERSON_NAME: &str = "Player";
const MAX_CHARS: usize = 80;

/// The name on one line, without the characters that steer a terminal or reverse the text around
/// it. None if nothing is left.
pub(super) fn printable(name: &str) -> Option<String> {
    let is_gap = |c: char| c.is_whitespace() || steers_terminal(c);
    let words = name.split(is_gap).filter(|word| !word.is_empty());
    let spaced = words.flat_map(|word| word.chars().chain([' ']));
    let name: String = spaced.take(MAX_CHARS).collect();
    (!name.is_empty()).then(|| name.trim_end().to_owned())
}
