//! Taking lines apart, and making foreign text safe to print.

use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Drops the blanks around a line, and the mark that Windows tools put at the start of a file.
pub(crate) fn trim(line: &str) -> &str {
    line.trim_start_matches(BYTE_ORDER_MARK).trim()
}

/// Splits a line into its first word and the rest, both trimmed.
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    let line = trim(line);
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// Reads exactly `N` numbers separated by commas.
pub(crate) fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let fields = text.split(',').map(|field| field.trim().parse().ok());
    fields.collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// Turns line breaks and other control characters into blanks, so text cannot forge a message.
pub(crate) fn one_line(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(breaks_line, " ").trim().to_owned()
}

/// Shows input inside an error: quoted, escaped and cut short.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Quoted<'_> {
    const MAX_BYTES: usize = 40;
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut length = 0;
        f.write_char('\'')?;
        for character in self.0.chars() {
            let escaped = character.escape_debug().to_string();
            length += escaped.len();
            if length > Self::MAX_BYTES {
                return f.write_str("...'");
            }
            f.write_str(&escaped)?;
        }
        f.write_char('\'')
    }
}
