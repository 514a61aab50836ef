//! Which part of the board is on the screen, and where.

use std::ops::RangeInclusive;

use pentad::{BoardSize, Point, Rows};
use ratatui::layout::{Position as Spot, Rect, Size};

use crate::labels::Labels;

/// Columns and rows of text for one point, largest first. Each is about square.
const PITCHES: [Size; 2] = [Size::new(4, 2), Size::new(2, 1)];
/// The board scrolls to keep this many points in sight beyond the cursor.
const MARGIN: i32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Viewport {
    size: BoardSize,
    /// The board with its labels.
    pub(super) area: Rect,
    pub(super) columns: RangeInclusive<i32>,
    pub(super) rows: RangeInclusive<i32>,
    pub(super) pitch: Size,
    /// The width of the row labels.
    pub(super) gutter: u16,
}

impl Viewport {
    /// As much of the board as fits in `room`, with `cursor` in sight, having scrolled as little as
    /// possible since `last`.
    pub(super) fn new(size: BoardSize, room: Rect, cursor: Point, last: Option<&Self>) -> Self {
        let last = last.filter(|last| last.size == size);
        let (all_columns, all_rows) = size.ranges();
        let lay_out = |pitch: Size| {
            // The labels take a row above. The edge takes a row below, which a tight fit does without.
            let height = room.height.saturating_sub(pitch.height) / pitch.height;
            let rows = scroll(&all_rows, height, cursor.y, last.map(|it| &it.rows));
            let width = |y: i32, side| Labels::for_play(size, side).row(y).len() as u16;
            let label = |y: &i32| width(*y, Rows::Top).max(width(*y, Rows::Bottom));
            // With room for a sign and three digits, scrolling seldom shifts the board sideways.
            let narrowest = if size.sides().is_some() { 0 } else { 4 };
            let gutter = 1 + label(rows.start()).max(label(rows.end())).max(narrowest);
            let width = room.width.saturating_sub(gutter + 2) / pitch.width;
            let columns = scroll(&all_columns, width, cursor.x, last.map(|it| &it.columns));
            let extent = Size::new(
                gutter + 2 + count(&columns) * pitch.width,
                2 + count(&rows) * pitch.height,
            );
            Self {
                size,
                area: Rect::from((room.as_position(), extent)).intersection(room),
                columns,
                rows,
                pitch,
                gutter,
            }
        };
        let [large, small] = PITCHES.map(lay_out);
        if large.is_whole() { large } else { small }
    }

    pub(super) fn is_whole(&self) -> bool {
        !self.continues().contains(&true)
    }

    /// Where a point that is in sight is drawn.
    pub(super) fn spot(&self, point: Point) -> Spot {
        let column = (point.x - self.columns.start()) as u16;
        let row = (point.y - self.rows.start()) as u16;
        Spot::new(
            self.area.x + self.gutter + self.pitch.width / 2 + column * self.pitch.width,
            self.area.y + self.pitch.height + row * self.pitch.height,
        )
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        let row = |y| self.columns.clone().map(move |x| Point::new(x, y));
        self.rows.clone().flat_map(row)
    }

    /// The point that a click on `spot` means: one in its row, and beside it at the most.
    pub(super) fn point_at(&self, spot: Spot) -> Option<Point> {
        self.points().find(|&point| {
            let drawn = self.spot(point);
            drawn.y == spot.y && drawn.x.abs_diff(spot.x) <= 1
        })
    }

    /// Whether the board goes on out of sight: to the left, to the right, above and below.
    pub(super) fn continues(&self) -> [bool; 4] {
        let (columns, rows) = self.size.ranges();
        [
            columns.start() < self.columns.start(),
            columns.end() > self.columns.end(),
            rows.start() < self.rows.start(),
            rows.end() > self.rows.end(),
        ]
    }
}

fn count(range: &RangeInclusive<i32>) -> u16 {
    (range.end() - range.start() + 1) as u16
}

/// At most `room` values of `all`, and at least `focus`.
fn scroll(
    all: &RangeInclusive<i32>,
    room: u16,
    focus: i32,
    last: Option<&RangeInclusive<i32>>,
) -> RangeInclusive<i32> {
    let span = (i32::from(room) - 1).clamp(0, all.end() - all.start());
    let margin = MARGIN.min(span / 2);
    let is_near = |last: &&RangeInclusive<i32>| {
        i32::from(count(last)) == span + 1
            && (last.start() - span..=last.end() + span).contains(&focus)
    };
    let first = last
        .filter(is_near)
        .map_or(focus - span / 2, |it| *it.start());
    let first = first.clamp(focus + margin - span, focus - margin);
    let first = first.clamp(*all.start(), all.end() - span);
    first..=first + span
}
