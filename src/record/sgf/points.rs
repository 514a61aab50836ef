//! SGF's points.

use crate::game::{BoardSize, Move, Notation, Point, Rows};

/// The letters of the coordinates from 0 up.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SMALL_LETTERS: u32 = 26;
/// Up to this side, `tt` is a pass.
const SIDE_WITHOUT_T: u32 = 19;

/// A point as two letters, if there are letters for it.
pub(in crate::record) fn letters(point: Point) -> Option<String> {
    let letter = |at: i32| Some(char::from(*LETTERS.get(usize::try_from(at).ok()?)?));
    [point.x, point.y].into_iter().map(letter).collect()
}

/// Reads the points of one game.
#[derive(Clone, Copy)]
pub(super) struct Points {
    pub(super) size: BoardSize,
    /// For points such as `h8`, which some programs write.
    pub(super) rows: Rows,
}

impl Points {
    pub(super) fn point(self, value: &str) -> Option<Point> {
        self.lettered(value).or_else(|| {
            let notation = Notation::new(self.size).with_rows(self.rows);
            <[Point; 1]>::try_from(notation.parse(value).ok()?)
                .ok()
                .map(|it| it[0])
        })
    }

    pub(super) fn move_or_pass(self, value: &str) -> Option<Move> {
        let is_pass = value.is_empty()
            || value.eq_ignore_ascii_case("pass")
            || value.eq_ignore_ascii_case("tt") && self.longer_side() <= SIDE_WITHOUT_T;
        if is_pass {
            return Some(Move::Pass);
        }
        self.point(value).map(Move::Play)
    }

    /// No point, one, or all those of a rectangle such as `aa:cc`.
    pub(super) fn list(self, value: &str) -> Option<Vec<Point>> {
        if value.is_empty() {
            return Some(Vec::new());
        }
        let Some((from, to)) = value.split_once(':') else {
            return Some(vec![self.point(value)?]);
        };
        let (from, to) = (self.lettered(from)?, self.lettered(to)?);
        let row = |y| (from.x..=to.x).map(move |x| Point::new(x, y));
        (from.x <= to.x && from.y <= to.y).then(|| (from.y..=to.y).flat_map(row).collect())
    }

    /// Capitals are coordinates of their own only on a board that needs them.
    fn lettered(self, value: &str) -> Option<Point> {
        let mut letters: [u8; 2] = value.as_bytes().try_into().ok()?;
        if self.longer_side() <= SMALL_LETTERS {
            letters.make_ascii_lowercase();
        }
        let [x, y] = letters.map(|letter| LETTERS.iter().position(|&it| it == letter));
        Some(Point::new(x? as i32, y? as i32))
    }

    fn longer_side(self) -> u32 {
        self.size.sides().map_or(u32::MAX, |(x, y)| x.max(y))
    }
}
