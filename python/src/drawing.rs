//! A position as `print` shows it.

use pentad::{Notation, Point, Position, Stone};

/// A bounded board as text, which `Position` reads back.
pub fn drawing(position: &Position, notation: Notation) -> Option<String> {
    let (width, height) = position.variant().size().sides()?;
    let row = |heading: String, cell: &dyn Fn(i32) -> String| {
        let cells = (0..width as i32).map(|x| format!("{:>2}", cell(x)));
        let gap = if notation.is_lettered() { "" } else { " " };
        format!("{heading:>2}{gap}{}", cells.collect::<Vec<_>>().join(gap))
    };
    let sign = |x, y| match position.stone_at(Point::new(x, y)) {
        Some(Stone::Player(color)) => ["X", "O"][color],
        Some(Stone::Neutral) => "#",
        None => ".",
    };
    let mut rows = vec![row(String::new(), &|x| notation.column(x))];
    rows.extend((0..height as i32).map(|y| row(notation.row(y), &|x| sign(x, y).to_owned())));
    Some(rows.join("\n"))
}
