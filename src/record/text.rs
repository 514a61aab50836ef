//! From a file to lines of text.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::RecordError;

/// The file's text, with LF line ends. Names in a legacy encoding that the file does not declare
/// are garbled, and do no harm.
pub(crate) fn read_text(path: &Path) -> Result<String, RecordError> {
    let bytes = crate::files::read(path)?;
    let encoding = declared_encoding(&bytes).unwrap_or(UTF_8);
    Ok(crate::text::decode_as(&bytes, encoding).map_err(std::io::Error::from)?)
}

/// The encoding that SGF's `CA` names. Editors convert a file to UTF-8 and leave its `CA` as it was.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    str::from_utf8(bytes).err()?;
    let start = bytes.windows(3).position(|it| it == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|it| it.is_ascii_compatible())
}

/// The lines that are neither blank nor `#` comments, trimmed, with their numbers.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Files joined end to end keep their byte order marks, and DOS editors add a Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
    (1..)
        .zip(text.lines().map(move |line| line.trim_matches(is_padding)))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
