//! The line that identifies an engine.

use std::fmt::{self, Display, Formatter};

use crate::text::one_line;

/// An engine's description of itself, as `key="value"` fields in order.
///
/// The usual keys are `name`, `version`, `author`, `country`, `www` and `email`. Put `name`
/// first: qpiskvork judges a line by its first letter.
///
/// ```
/// use pentad_protocol::About;
///
/// let about = About::default().with("name", "Pentad").with("version", "1.0");
/// assert_eq!(about.to_string(), r#"name="Pentad", version="1.0""#);
/// assert_eq!(about.get("name"), Some("Pentad"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    fields: Vec<(String, String)>,
}

impl About {
    /// Adds a field. The line has no escapes, so a double quote in `value` becomes a single one.
    #[must_use]
    pub fn with(mut self, key: &str, value: &str) -> Self {
        let key = key.to_ascii_lowercase().replace(|c| !is_key_char(c), "_");
        self.fields.push((key, one_line(value).replace('"', "'")));
        self
    }

    /// The first value given for `key`, in any letter case.
    #[must_use]
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self
            .fields
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    /// Reads fields for as long as they make sense; there must be at least one.
    pub(super) fn parse(mut line: &str) -> Option<Self> {
        let mut about = Self::default();
        while let Some((key, value, rest)) = split_field(line) {
            about = about.with(key, value);
            line = rest.trim_start_matches([',', ' ', '\t']);
        }
        (!about.fields.is_empty()).then_some(about)
    }
}

/// Splits off the first key and its value, which may lack its quotes.
fn split_field(text: &str) -> Option<(&str, &str, &str)> {
    let (key, rest) = text.split_once('=')?;
    let (key, rest) = (key.trim(), rest.trim_start());
    let (rest, terminator) = rest
        .strip_prefix('"')
        .map_or((rest, ','), |rest| (rest, '"'));
    let (value, rest) = rest.split_once(terminator).unwrap_or((rest, ""));
    (!key.is_empty() && key.chars().all(is_key_char)).then_some((key, value, rest))
}

fn is_key_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

impl Display for About {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (key, value) in &self.fields {
            write!(f, "{separator}{key}=\"{value}\"")?;
            separator = ", ";
        }
        Ok(())
    }
}
