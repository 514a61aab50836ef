use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Point, VariantError};

/// The extent of a board: a rectangle with sides from 3 to 32, or unbounded.
///
/// ```
/// use pentad::{BoardSize, Point};
/// let size: BoardSize = "20x15".parse()?;
/// assert_eq!(size.sides(), Some((20, 15)));
/// assert!(BoardSize::INFINITE.contains(Point::new(-1_000_000, 5)));
/// # Ok::<(), pentad::VariantError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardSize(Option<(u8, u8)>);

impl BoardSize {
    /// The unbounded board: coordinates up to ±10⁹, and up to 10,000 stones.
    pub const INFINITE: Self = Self(None);

    pub(crate) const SIDES: RangeInclusive<u32> = 3..=32;
    pub(crate) const MAX_COORDINATE: i32 = 1_000_000_000;
    /// The most stones that the unbounded board holds.
    pub const MAX_STONES: usize = 10_000;

    /// A bounded board.
    ///
    /// # Errors
    /// If a side is not from 3 to 32.
    pub fn new(width: u32, height: u32) -> Result<Self, VariantError> {
        if Self::SIDES.contains(&width) && Self::SIDES.contains(&height) {
            Ok(Self(Some((width as u8, height as u8))))
        } else {
            Err(VariantError::UnsupportedSize)
        }
    }

    /// The width and the height, unless the board is unbounded.
    #[must_use]
    pub fn sides(self) -> Option<(u32, u32)> {
        self.0.map(|(width, height)| (width.into(), height.into()))
    }

    /// Whether `point` is on the board.
    #[must_use]
    pub fn contains(self, point: Point) -> bool {
        let (columns, rows) = self.ranges();
        columns.contains(&point.x) && rows.contains(&point.y)
    }

    /// The valid `x` and the valid `y`.
    #[must_use]
    pub fn ranges(self) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
        let unbounded = -Self::MAX_COORDINATE..=Self::MAX_COORDINATE;
        match self.0 {
            Some((width, height)) => (0..=i32::from(width) - 1, 0..=i32::from(height) - 1),
            None => (unbounded.clone(), unbounded),
        }
    }

    /// The point that offset notation counts from, and that opening rules build their squares on.
    #[must_use]
    pub fn center(self) -> Point {
        let (width, height) = self.0.unwrap_or_default();
        Point::new(i32::from(width / 2), i32::from(height / 2))
    }

    /// How many stones the board holds.
    #[must_use]
    pub fn capacity(self) -> usize {
        self.sides().map_or(Self::MAX_STONES, |(width, height)| {
            (width * height) as usize
        })
    }

    /// Every point of a bounded board, row by row; none of the unbounded one.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let (width, height) = self.0.unwrap_or_default();
        (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x.into(), y.into())))
    }
}

impl Default for BoardSize {
    /// 15x15.
    fn default() -> Self {
        Self(Some((15, 15)))
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((width, height)) => write!(f, "{width}x{height}"),
            None => f.write_str("infinite"),
        }
    }
}

impl FromStr for BoardSize {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        if text.eq_ignore_ascii_case("infinite") {
            return Ok(Self::INFINITE);
        }
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| VariantError::MalformedSize);
        Self::new(side(width)?, side(height)?)
    }
}
