//! Players' names, as they come from a file.

const MAX_CHARS: usize = 80;

/// The name on one line, without the characters that steer a terminal or reverse the text around
/// it. None if nothing is left.
pub(super) fn printable(name: &str) -> Option<String> {
    let is_gap = |c: char| {
        let sets_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        c.is_whitespace() || c.is_control() || sets_direction
    };
    let words = name.split(is_gap).filter(|word| !word.is_empty());
    let spaced = words.flat_map(|word| word.chars().chain([' ']));
    let name: String = spaced.take(MAX_CHARS).collect();
    (!name.is_empty()).then(|| name.trim_end().to_owned())
}
