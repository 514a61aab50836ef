//! The packed list of points in `FORBID`.

use crate::{Error, Point};

pub(super) fn format(points: &[Point]) -> String {
    let fits = |coordinate| (0..100).contains(&coordinate);
    points
        .iter()
        .filter(|point| fits(point.x) && fits(point.y))
        .map(|point| format!("{:02}{:02}", point.x, point.y))
        .chain([".".to_owned()])
        .collect()
}

pub(super) fn parse(text: &str) -> Result<Vec<Point>, Error> {
    let digits = text.trim_suffix('.').trim_end().as_bytes();
    let (groups, leftover) = digits.as_chunks();
    if !leftover.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Error::malformed("four digits a point", text));
    }
    let number = |tens: u8, units: u8| i64::from((tens - b'0') * 10 + (units - b'0'));
    let point = |&[a, b, c, d]: &[u8; 4]| Point::new(number(a, b), number(c, d));
    Ok(groups.iter().map(point).collect())
}
