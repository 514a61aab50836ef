//! Moves that are equal because the position is symmetric.

use super::{BoardSize, Point, Position, Symmetry};

/// The symmetries that leave a position as it is. By default there are none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Twins(Vec<Mirror>);

/// A symmetry, and on the unbounded board the shift that brings the stones back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mirror {
    symmetry: Symmetry,
    size: BoardSize,
    shift: Point,
}

impl Mirror {
    fn new(symmetry: Symmetry, position: &Position, size: BoardSize) -> Self {
        let stones = || position.stones().iter().map(|&(point, _)| point);
        let images = stones().map(|point| symmetry.apply(point, size));
        let shift = match (size.sides(), stones().min(), images.min()) {
            (None, Some(stone), Some(image)) => Point::new(stone.x - image.x, stone.y - image.y),
            _ => Point::new(0, 0),
        };
        Self {
            symmetry,
            size,
            shift,
        }
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        let Point { x, y } = self.symmetry.apply(point, self.size);
        Point::new(
            x.saturating_add(self.shift.x),
            y.saturating_add(self.shift.y),
        )
    }
}

impl Twins {
    pub(crate) fn new(position: &Position) -> Self {
        Self::on_board(position, position.variant().size())
    }

    /// The symmetries of the stones alone, as if the board had no edges. Renju judges fifth moves
    /// by these.
    pub(crate) fn of_shape(position: &Position) -> Self {
        Self::on_board(position, BoardSize::INFINITE)
    }

    fn on_board(position: &Position, size: BoardSize) -> Self {
        let keeps_stones = |mirror: &Mirror| {
            let mut stones = position.stones().iter();
            stones.all(|&(point, stone)| position.stone_at(mirror.apply(point)) == Some(stone))
        };
        let mirrors = Symmetry::all(size).map(|symmetry| Mirror::new(symmetry, position, size));
        Self(mirrors.filter(keeps_stones).collect())
    }

    pub(crate) fn mirrors(&self) -> impl Iterator<Item = Mirror> {
        self.0.iter().copied()
    }

    /// Whether these are the same move, or twins.
    pub(crate) fn are_alike(&self, one: Point, other: Point) -> bool {
        one == other || self.mirrors().any(|mirror| mirror.apply(one) == other)
    }

    /// The other moves that are equal to `point`, in order.
    pub(crate) fn of(&self, point: Point) -> Vec<Point> {
        let mut twins: Vec<Point> = self.mirrors().map(|mirror| mirror.apply(point)).collect();
        twins.retain(|&twin| twin != point);
        twins.sort_unstable();
        twins.dedup();
        twins
    }

    /// Keeps the first of each set of twins.
    pub(crate) fn thin<T>(&self, moves: &mut Vec<T>, point: impl Fn(&T) -> Point) {
        if self.0.len() > 1 {
            let mut seen = Vec::new();
            moves.retain(|next| {
                let is_new = !seen.contains(&point(next));
                seen.extend(self.of(point(next)));
                is_new
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::format_points;

    #[test]
    fn twins_keep_the_stones_their_colours_and_the_edges() {
        for (position, point, expected) in [
            ("h8", "7,6", "6,7 7,8 8,7"),
            ("h8 i9 j10 g7", "8,10", "10,8"),
            ("h8 i9 j7", "8,10", ""),
            ("g8 i8", "7,6", "7,8"),
            ("20x20 freestyle: h8", "7,6", "6,7"),
            ("infinite freestyle: 100,-7 101,-7", "90,-9", "90,-5"),
        ] {
            let twins = Twins::new(&position.parse().unwrap()).of(point.parse().unwrap());
            let mut names: Vec<String> = twins.iter().map(|&it| format_points(&[it])).collect();
            names.sort();
            assert_eq!(names.join(" "), expected, "{position}");
        }
    }
}
