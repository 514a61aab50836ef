//! SGF's escapes.

/// Properties in which c-gomoku-cli writes names without escaping them.
pub(super) const UNESCAPED: [&str; 3] = ["PB", "PW", "EV"];

/// The text that a value of the property `name` stands for. A raw name such as `bin\engine` keeps
/// its backslash.
pub(super) fn unescape_value(name: &str, value: &str) -> String {
    let may_be_raw = UNESCAPED.contains(&name);
    let (mut text, mut chars) = (String::with_capacity(value.len()), value.chars().peekable());
    while let Some(c) = chars.next() {
        let is_escaped = |next: &char| c == '\\' && !(may_be_raw && next.is_alphanumeric());
        match chars.next_if(is_escaped) {
            Some('\n') => {}
            escaped => text.push(escaped.unwrap_or(c)),
        }
    }
    text
}

/// Appends `text` with a backslash before each backslash and each of `marks`.
pub(super) fn push_escaped(sgf: &mut String, text: &str, marks: &[char]) {
    for c in text.chars() {
        if c == '\\' || marks.contains(&c) {
            sgf.push('\\');
        }
        // A NUL would make the file pass for a binary one.
        sgf.push(if c == '\0' { ' ' } else { c });
    }
}

/// A value that was read leniently, with the escapes that it lacks to be read strictly.
pub(super) fn complete_escapes(value: &str) -> String {
    let (mut whole, mut chars) = (String::with_capacity(value.len()), value.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => whole.extend(['\\', chars.next().unwrap_or('\\')]),
            ']' => whole.push_str("\\]"),
            _ => whole.push(c),
        }
    }
    whole
}
