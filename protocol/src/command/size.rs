//! The argument of `START`.

use std::fmt::{self, Display, Formatter};

use crate::{Error, text};

/// The board that `START` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// `START n`: a square with that side.
    Square(u32),
    /// `START w h`: Yixin-Board's form. Other managers send `RECTSTART`.
    Rectangle {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// `START infinite`: a board without edges, an extension of Pentad's.
    Infinite,
}

impl Size {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        if text.eq_ignore_ascii_case("infinite") {
            Ok(Self::Infinite)
        } else if let Ok(side) = text.parse() {
            Ok(Self::Square(side))
        } else if let Some([width, height]) = width_and_height(text) {
            Ok(Self::Rectangle { width, height })
        } else {
            Err(Error::malformed("a board size", text))
        }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square(side) => write!(f, "{side}"),
            Self::Rectangle { width, height } => write!(f, "{width} {height}"),
            Self::Infinite => f.write_str("infinite"),
        }
    }
}

/// Reads `w,h` or `w h`.
pub(super) fn width_and_height(text: &str) -> Option<[u32; 2]> {
    text::numbers(text).or_else(|| {
        let (width, height) = text::split_word(text);
        Some([width.parse().ok()?, height.parse().ok()?])
    })
}
