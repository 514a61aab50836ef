//! The lines of a text format.

/// Room for a title above what marks a format.
pub(super) const HEADER_WITHIN_LINES: usize = 4;

/// The lines that are neither blank nor `#` comments, trimmed, with their numbers.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // DOS editors add a Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || c == '\u{1a}';
    (1..)
        .zip(text.lines().map(move |line| line.trim_matches(is_padding)))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
