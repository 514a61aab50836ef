//! From bytes to text: the one place where that happens.

use std::borrow::Cow;
use std::io;

use encoding_rs::{Encoding, UTF_8};

/// The bytes hold a NUL, as no text format does.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the file is not text in UTF-8, or in UTF-16 with a byte order mark")]
pub struct NotText;

impl From<NotText> for io::Error {
    fn from(error: NotText) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}

/// The encoding that a user names.
pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let known = Encoding::for_label(name.as_bytes()).filter(|it| it.is_ascii_compatible());
    known.ok_or("expected an encoding such as utf-8, gbk, big5, shift_jis or windows-1252")
}

/// [`decode_as`] UTF-8, the default of every format that declares no encoding.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    decode_as(bytes, UTF_8)
}

/// The text, with LF line ends. A byte order mark overrides `encoding`, and bytes that are not
/// valid become U+FFFD.
pub(crate) fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> Result<String, NotText> {
    let (text, _, _) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(NotText);
    }
    // Files joined end to end keep their byte order marks.
    Ok(replace(unify_line_ends(text), "\u{feff}", "").into_owned())
}

/// As [`decode_as`], for text within a binary format.
pub(crate) fn decode_field(bytes: &[u8], encoding: &'static Encoding) -> String {
    unify_line_ends(encoding.decode_without_bom_handling(bytes).0).into_owned()
}

/// Whether `c` is a control character, or reverses the text around it.
pub fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    replace(replace(text, "\r\n", "\n"), "\r", "\n")
}

/// Copies a large file only where it must.
fn replace<'a>(text: Cow<'a, str>, from: &str, to: &str) -> Cow<'a, str> {
    if text.contains(from) {
        text.replace(from, to).into()
    } else {
        text
    }
}
