//! What stays the same throughout a small game: its empty points, segments and symmetries.

use crate::game::{Color, Direction, Move, Point, Position, Run, Stone, Symmetry, Variant};
use crate::solve::{MAX_EXACT_POINTS, SolveError};

/// A set of cells. Only the points that are empty at the start are cells, so the last moves on a
/// large board fit as well as a whole small one.
pub(super) type Cells = u64;

/// The index of each cell in `cells`, in order.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = cells.lowest_one().map(|cell| cell as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

/// A row of points, as long as a winning one, that one colour may still fill.
pub(super) struct Segment {
    pub(super) cells: Cells,
    flanks: [Flank; 2],
}

/// The point just beyond one end of a segment: a cell, a stone from the start, or neither.
#[derive(Clone, Copy)]
struct Flank {
    cell: Cells,
    stone: Option<Stone>,
}

impl Segment {
    /// Whether `color` wins by filling the segment.
    pub(super) fn wins(&self, variant: Variant, color: Color, stones: [Cells; 2]) -> bool {
        let flanked_by = |color: Color| {
            let holds = |flank: &&Flank| {
                flank.stone == Some(Stone::Player(color)) || flank.cell & stones[color] != 0
            };
            self.flanks.iter().filter(holds).count() as u8
        };
        let run = Run {
            length: variant.connect() + flanked_by(color),
            enclosed: flanked_by(!color) == 2,
        };
        variant.rule().wins(color, run, variant.connect())
    }

    pub(super) fn flank_cells(&self) -> Cells {
        self.flanks[0].cell | self.flanks[1].cell
    }
}

pub(super) struct Layout<'a> {
    pub(super) start: &'a Position,
    pub(super) points: Vec<Point>,
    pub(super) segments: [Vec<Segment>; 2],
    /// Each cell's image, under each reflection and rotation that leaves the start as it is.
    pub(super) symmetries: Vec<Vec<Cells>>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(start: &'a Position) -> Result<Self, SolveError> {
        let size = start.variant().size();
        size.sides().ok_or(SolveError::TooLarge)?;
        let points: Vec<Point> = size.points().filter(|&at| start.is_vacant(at)).collect();
        if points.len() > MAX_EXACT_POINTS {
            return Err(SolveError::TooLarge);
        }
        let mut layout = Self {
            start,
            points,
            segments: [Vec::new(), Vec::new()],
            symmetries: Vec::new(),
        };
        layout.segments = Color::BOTH.map(|color| layout.segments_of(color));
        layout.symmetries = (Symmetry::all(size).skip(1))
            .filter_map(|symmetry| layout.images(symmetry))
            .collect();
        Ok(layout)
    }

    /// The move on `cell`. Any number past the last cell is a pass.
    pub(super) fn move_at(&self, cell: usize) -> Move {
        Move::play_or_pass(self.points.get(cell).copied())
    }

    pub(super) fn all_cells(&self) -> Cells {
        !Cells::MAX.unbounded_shl(self.points.len() as u32)
    }

    fn cell_at(&self, point: Point) -> Cells {
        let index = self.points.iter().position(|&at| at == point);
        index.map_or(0, |index| 1 << index)
    }

    fn segments_of(&self, color: Color) -> Vec<Segment> {
        let firsts = self.start.variant().size().points();
        firsts
            .flat_map(|first| Direction::ALL.map(|direction| self.segment(first, direction, color)))
            .flatten()
            .collect()
    }

    fn segment(&self, first: Point, direction: Direction, color: Color) -> Option<Segment> {
        let length = self.start.variant().connect().into();
        let mut cells = 0;
        for point in (0..length).map(|i| first.step(direction, i)) {
            if self.start.is_vacant(point) {
                cells |= self.cell_at(point);
            } else if self.start.stone_at(point) != Some(Stone::Player(color)) {
                return None;
            }
        }
        let flanks = [-1, length].map(|i| Flank {
            cell: self.cell_at(first.step(direction, i)),
            stone: self.start.stone_at(first.step(direction, i)),
        });
        (cells != 0).then_some(Segment { cells, flanks })
    }

    /// Each cell's image, if `symmetry` leaves the start as it is.
    fn images(&self, symmetry: Symmetry) -> Option<Vec<Cells>> {
        let size = self.start.variant().size();
        let image = |point| symmetry.apply(point, size);
        let is_kept = |point| self.start.stone_at(image(point)) == self.start.stone_at(point);
        let images = self.points.iter().map(|&point| self.cell_at(image(point)));
        size.points().all(is_kept).then(|| images.collect())
    }
}
