//! Writing a diagram. Every style is an attribute, so the picture looks the same in any page.

use std::fmt::{self, Formatter};

use super::axis::Axis;
use super::{Diagram, Item, Mark, escape};
use crate::game::{Color, Notation, Point, Stone};

/// From one line to the next.
const PITCH: usize = 30;
const STONE_RADIUS: usize = 14;
const FONT_SIZE: usize = 13;
/// About the width of a digit.
const CHARACTER: usize = 8;
/// The first line's distance from the top.
const TOP: usize = 40;
const MARGIN: usize = 22;

const BOARD: &str = "#dfb56f";
const GRID: &str = "#6b4d1c";
const INK: &str = "#3c2a0c";
const STONES: [&str; 2] = ["#151515", "#fafafa"];
const NEUTRAL: &str = "#8a8a8a";
const RED: &str = "#c62828";
const GREEN: &str = "#126329";
const BLUE: &str = "#0b57d0";

pub(super) struct Svg<'a> {
    diagram: &'a Diagram,
    namespace: &'static str,
    notation: Notation,
    columns: Axis,
    rows: Axis,
    /// The first line's distance from the left, which leaves room for the longest row name.
    left: usize,
}

impl<'a> Svg<'a> {
    pub(super) fn new(diagram: &'a Diagram, namespace: &'static str) -> Self {
        let points = || {
            let items = diagram.layers.iter().flat_map(|layer| &layer.items);
            items.map(|it| it.0).filter(|&it| diagram.size.contains(it))
        };
        let (columns, rows) = match diagram.size.sides() {
            Some((width, height)) => (Axis::whole(width), Axis::whole(height)),
            None => (
                Axis::around(points().map(|it| it.x)),
                Axis::around(points().map(|it| it.y)),
            ),
        };
        let notation = Notation::new(diagram.size).with_rows(diagram.rows);
        let longest = rows.lines().map(|(y, _)| notation.row(y).len()).max();
        Self {
            diagram,
            namespace,
            notation,
            columns,
            rows,
            left: MARGIN + CHARACTER * longest.unwrap_or_default(),
        }
    }

    fn x(&self, place: usize) -> usize {
        self.left + place * PITCH
    }

    fn y(place: usize) -> usize {
        TOP + place * PITCH
    }

    /// Where the last column and the last row lie.
    fn corner(&self) -> (usize, usize) {
        let (column, row) = (self.columns.last_place(), self.rows.last_place());
        (self.x(column), Self::y(row))
    }

    fn write_grid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (left, (right, bottom)) = (self.left, self.corner());
        write!(f, r#"<path stroke="{GRID}" d=""#)?;
        for (_, place) in self.columns.lines() {
            write!(f, "M{} {TOP}V{bottom}", self.x(place))?;
        }
        for (_, place) in self.rows.lines() {
            write!(f, "M{left} {}H{right}", Self::y(place))?;
        }
        // A band in the board's colour cuts the grid where a stretch is left out.
        write!(
            f,
            r#""/><path stroke="{BOARD}" stroke-width="{PITCH}" stroke-linecap="square" d=""#
        )?;
        for place in self.columns.gaps() {
            write!(f, "M{} {TOP}V{bottom}", self.x(place))?;
        }
        for place in self.rows.gaps() {
            write!(f, "M{left} {}H{right}", Self::y(place))?;
        }
        writeln!(f, r#""/>"#)
    }

    /// The dots of a renju board: the centre, and the fourth line's corners.
    fn write_star_points(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some((13.., 13..)) = self.diagram.size.sides() else {
            return Ok(());
        };
        let (right, bottom) = (self.columns.last_place(), self.rows.last_place());
        let corners = [3, right - 3].map(|column| [(column, 3), (column, bottom - 3)]);
        let center = (right % 2 == 0 && bottom % 2 == 0).then_some((right / 2, bottom / 2));
        write!(
            f,
            r#"<path stroke="{GRID}" stroke-width="7" stroke-linecap="round" d=""#
        )?;
        for (column, row) in corners.into_iter().flatten().chain(center) {
            write!(f, "M{} {}h0", self.x(column), Self::y(row))?;
        }
        writeln!(f, r#""/>"#)
    }

    fn write_coordinates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (x, place) in self.columns.lines() {
            let name = self.notation.column(x);
            // A long number needs the room of five columns.
            if name.len() * CHARACTER < PITCH || x % 5 == 0 {
                write_text(f, (self.x(place), TOP / 3), INK, FONT_SIZE, &name)?;
            }
        }
        for (y, place) in self.rows.lines() {
            let at = ((self.left - STONE_RADIUS) / 2, Self::y(place));
            write_text(f, at, INK, FONT_SIZE, &self.notation.row(y))?;
        }
        writeln!(f)
    }

    fn write_item(&self, f: &mut Formatter<'_>, point: Point, item: &Item) -> fmt::Result {
        let places = (self.columns.place_of(point.x)).zip(self.rows.place_of(point.y));
        let Some(at @ (x, y)) = places.map(|it| (self.x(it.0), Self::y(it.1))) else {
            return Ok(());
        };
        let circle = |f: &mut Formatter<'_>, fill: &str, stroke: &str, more: &str| {
            write!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{STONE_RADIUS}" fill="{fill}" stroke="{stroke}"{more}/>"#
            )
        };
        let write_number = |f: &mut Formatter<'_>, color: Color, number: usize| {
            write_fitted(f, at, STONES[!color], &number.to_string())
        };
        let thick = r#" stroke-width="3""#;
        write!(f, "<g>")?;
        match *item {
            Item::Stone(Stone::Neutral, _) => circle(f, NEUTRAL, INK, "")?,
            Item::Stone(Stone::Player(color), number) => {
                circle(f, STONES[color], INK, "")?;
                number.map_or(Ok(()), |it| write_number(f, color, it))?;
            }
            Item::Imagined(color, number) => {
                circle(f, STONES[color], BLUE, thick)?;
                write_number(f, color, number)?;
            }
            Item::Label(ref text, stone) => {
                let (ground, ink) = match stone {
                    Some(Stone::Player(color)) => (STONES[color], STONES[!color]),
                    _ => (BOARD, BLUE),
                };
                write!(f, r#"<circle cx="{x}" cy="{y}" r="12" fill="{ground}"/>"#)?;
                write_fitted(f, at, ink, text)?;
            }
            Item::Mark(Mark::Ring) => circle(f, "none", RED, thick)?,
            Item::Mark(Mark::Suggestion) => {
                let dashed = r#" stroke-width="3" stroke-dasharray="6 3""#;
                circle(f, "none", GREEN, dashed)?;
            }
            Item::Mark(Mark::Cross) => write!(
                f,
                r#"<path stroke="{RED}"{thick} d="M{x} {y}m-6 -6l12 12m0 -12l-12 12"/>"#
            )?,
        }
        write!(f, "</g>")
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (right, bottom) = self.corner();
        let (width, height) = (right + MARGIN, bottom + MARGIN);
        writeln!(
            f,
            r#"<svg{} viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" aria-label="The board" font-family="sans-serif" text-anchor="middle">"#,
            self.namespace
        )?;
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="{BOARD}"/>"#
        )?;
        self.write_grid(f)?;
        self.write_star_points(f)?;
        self.write_coordinates(f)?;
        for layer in (self.diagram.layers.iter()).filter(|it| !it.items.is_empty()) {
            write!(f, r#"<g data-layer="{}">"#, escape(&layer.name))?;
            for (point, item) in &layer.items {
                self.write_item(f, *point, item)?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

/// Writes `text` smaller if it would not fit on a stone.
fn write_fitted(f: &mut Formatter<'_>, at: (usize, usize), fill: &str, text: &str) -> fmt::Result {
    let fitting = 3 * FONT_SIZE / text.chars().count().max(1);
    write_text(f, at, fill, fitting.clamp(FONT_SIZE / 2, FONT_SIZE), text)
}

fn write_text(
    f: &mut Formatter<'_>,
    (x, y): (usize, usize),
    fill: &str,
    size: usize,
    text: &str,
) -> fmt::Result {
    write!(
        f,
        r#"<text x="{x}" y="{y}" dy=".35em" fill="{fill}" font-size="{size}">{}</text>"#,
        escape(text)
    )
}
