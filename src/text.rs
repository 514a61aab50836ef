//! From bytes to text: the one place where that happens.

use std::borrow::Cow;
use std::str::FromStr;
use std::{fmt, io};

/// The bytes hold a NUL, as no text format does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file is not text in UTF-8, or in UTF-16 with a byte order mark")]
pub struct NotText;

impl From<NotText> for io::Error {
    fn from(error: NotText) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}

/// A name is not that of an [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an encoding such as utf-8, gbk, big5, shift_jis or windows-1252")]
pub struct UnknownEncoding;

/// A character encoding in which ASCII reads as ASCII. The default is UTF-8.
///
/// ```
/// let encoding: pentad::text::Encoding = "gb2312".parse()?;
/// assert_eq!(encoding.to_string(), "GBK");
/// # Ok::<(), pentad::text::UnknownEncoding>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding of all text that Pentad writes, unless a format needs another.
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let known = encoding_rs::Encoding::for_label(name);
        known.filter(|it| it.is_ascii_compatible()).map(Self)
    }

    /// Whether the byte after `byte` belongs to the same character, though it may look like ASCII.
    pub(crate) fn is_lead_byte(self, byte: u8) -> bool {
        let is_katakana = self.0 == encoding_rs::SHIFT_JIS && (0xa1..=0xdf).contains(&byte);
        byte > 0x80 && !is_katakana && self != Self::UTF_8 && !self.0.is_single_byte()
    }

    /// None if the encoding lacks one of the characters.
    pub(crate) fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let (bytes, _, is_lossy) = self.0.encode(text);
        (!is_lossy).then_some(bytes)
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self::UTF_8
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        Self::named(name.as_bytes()).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// Decodes the texts of one file, and remembers whether all were valid. Line ends become LF, and
/// bytes that are not valid become U+FFFD.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decoder {
    pub(crate) encoding: Encoding,
    pub(crate) has_failed: bool,
}

impl Decoder {
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self {
            encoding,
            has_failed: false,
        }
    }

    /// A whole file, whose byte order mark overrides the encoding.
    pub(crate) fn file(&mut self, bytes: &[u8]) -> Result<String, NotText> {
        let (text, _, has_failed) = self.encoding.0.decode(bytes);
        if text.contains('\0') {
            return Err(NotText);
        }
        self.has_failed |= has_failed;
        // Files joined end to end keep their byte order marks.
        Ok(replace(unify_line_ends(text), "\u{feff}", "").into_owned())
    }

    /// One text within a file.
    pub(crate) fn field<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, has_failed) = self.encoding.0.decode_without_bom_handling(bytes);
        self.has_failed |= has_failed;
        unify_line_ends(text)
    }
}

/// The text of a file in UTF-8 or with a byte order mark, with LF line ends. Bytes that are not
/// valid become U+FFFD.
///
/// # Errors
/// If the bytes hold a NUL.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    Decoder::default().file(bytes)
}

pub(crate) fn has_byte_order_mark(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some()
}

pub(crate) fn is_utf_16(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some_and(|it| it.0 != encoding_rs::UTF_8)
}

/// Whether `c` is a control character, or reverses the text around it.
#[must_use]
pub fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text;
    }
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
