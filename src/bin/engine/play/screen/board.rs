//! Drawing the board.

use pentad::{Point, Position, Stone};
use ratatui::buffer::Buffer;
use ratatui::layout::Position as Spot;
use ratatui::style::Style;

use super::theme::Theme;
use super::viewport::Viewport;
use crate::labels::Labels;
use crate::marks::{Marks, OFFER};

pub(super) struct Board<'a> {
    pub(super) position: &'a Position,
    pub(super) viewport: &'a Viewport,
    pub(super) theme: &'a Theme,
    pub(super) labels: Labels,
    pub(super) cursor: Point,
    pub(super) hint: Option<Point>,
    pub(super) offers: &'a [Point],
}

impl Board<'_> {
    pub(super) fn draw(&self, buffer: &mut Buffer) {
        buffer.set_style(self.viewport.area, self.theme.board);
        self.draw_labels(buffer);
        self.draw_arrows(buffer);
        let marks = Marks::new(self.position);
        for point in self.viewport.points() {
            let spot = self.viewport.spot(point);
            let (symbol, mut style) = self.symbol(point, &marks);
            if point == self.cursor {
                style = style.patch(self.theme.cursor);
            }
            self.write(buffer, spot, &symbol.to_string(), style);
            if let Some(mark) = marks.at(point) {
                for (x, bracket) in [spot.x - 1, spot.x + 1].into_iter().zip(mark.brackets()) {
                    self.write(
                        buffer,
                        Spot { x, ..spot },
                        &bracket.to_string(),
                        self.theme.mark,
                    );
                }
            }
        }
    }

    fn symbol(&self, point: Point, marks: &Marks) -> (char, Style) {
        let digit = self.labels.on_point(point);
        match self.position.stone_at(point) {
            Some(Stone::Player(color)) => self.theme.stone(color),
            Some(Stone::Neutral) => ('#', Style::new()),
            None if self.hint == Some(point) => ('?', self.theme.hint),
            None if self.offers.contains(&point) => (OFFER, self.theme.hint),
            None if marks.is_forbidden(self.position, point) => self.theme.forbidden,
            None => (digit.unwrap_or(self.theme.empty), Style::new()),
        }
    }

    fn draw_labels(&self, buffer: &mut Buffer) {
        let Viewport {
            area,
            columns,
            rows,
            pitch,
            gutter,
            ..
        } = self.viewport;
        let labels = self.labels;
        let style = |is_at_cursor| {
            if is_at_cursor {
                self.theme.hint
            } else {
                Style::new()
            }
        };
        for y in rows.clone() {
            let spot = Spot::new(
                area.x,
                self.viewport.spot(Point::new(*columns.start(), y)).y,
            );
            let text = format!("{:>1$}", labels.row(y), usize::from(gutter - 1));
            self.write(buffer, spot, &text, style(y == self.cursor.y));
        }
        // Labels that are wider than a column stand only at round numbers.
        let widest = columns.clone().map(|x| labels.column(x).len()).max();
        let has_room = |step: &i32| Some(*step as usize * usize::from(pitch.width)) > widest;
        let step = [1, 5].into_iter().find(has_room).unwrap_or(10);
        for x in columns.clone().filter(|x| x % step == 0) {
            let text = labels.column(x);
            let end = self.viewport.spot(Point::new(x, *rows.start())).x + 1;
            if let Some(start) = end.checked_sub(text.len() as u16) {
                self.write(
                    buffer,
                    Spot::new(start, area.y),
                    &text,
                    style(x == self.cursor.x),
                );
            }
        }
    }

    /// Arrows at the edges past which the board goes on.
    fn draw_arrows(&self, buffer: &mut Buffer) {
        let area = self.viewport.area;
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let middle = area.y + area.height / 2;
        let arrows = [
            ("<", Spot::new(area.x + self.viewport.gutter - 1, middle)),
            (">", Spot::new(right, middle)),
            ("^", Spot::new(right, area.y)),
            ("v", Spot::new(right, bottom)),
        ];
        for ((arrow, spot), is_needed) in arrows.into_iter().zip(self.viewport.continues()) {
            if is_needed {
                self.write(buffer, spot, arrow, self.theme.hint);
            }
        }
    }

    /// Writes as much of `text` as falls on the board.
    fn write(&self, buffer: &mut Buffer, spot: Spot, text: &str, style: Style) {
        let area = self.viewport.area;
        if area.contains(spot) {
            buffer.set_stringn(spot.x, spot.y, text, (area.right() - spot.x).into(), style);
        }
    }
}
