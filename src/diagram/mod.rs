//! A position as SVG.
//!
//! ```
//! use pentad::diagram::{Diagram, Layer, Mark};
//! use pentad::{Point, Record, Rows};
//!
//! let game = Record::from_bytes(b"h8 i9 j7")?.main_line()?;
//! let mut diagram = Diagram::of_game(&game).with_rows(Rows::Bottom);
//! let notes = Layer::named("notes").label(Point::new(6, 8), "A").mark(Point::new(9, 6), Mark::Ring);
//! diagram.add(notes);
//! assert!(diagram.to_svg().starts_with("<svg xmlns="));
//! # Ok::<(), pentad::RecordError>(())
//! ```

mod axis;
mod svg;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use crate::game::{BoardSize, Color, Point, Position, Rows, Stone};
use crate::record::Cursor;
use crate::text::steers_terminal;

/// A board with its coordinates, and the layers that are drawn on it.
///
/// Of the unbounded board it shows the surroundings of what is drawn, and leaves long empty
/// stretches out, so its size is in proportion to its contents.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    size: BoardSize,
    rows: Rows,
    layers: Vec<Layer>,
}

/// Things to draw, in order. In the SVG a layer is a group with its name in `data-layer`, and with
/// one child for each thing, so that a page can show and hide them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Layer {
    name: String,
    items: Vec<(Point, Item)>,
}

/// A sign on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A red ring, as around the last move or a winning row.
    Ring,
    /// A red cross, as on a forbidden point.
    Cross,
    /// A dashed green ring, as for a better move.
    Suggestion,
}

#[derive(Clone, Debug)]
enum Item {
    Stone(Stone, Option<usize>),
    /// A stone of a line that was not played.
    Imagined(Color, usize),
    /// A text, and the stone that it stands on.
    Label(String, Option<Stone>),
    Mark(Mark),
}

impl Diagram {
    /// The stones of `position`, without numbers.
    pub fn new(position: &Position) -> Self {
        let items = (position.stones().iter()).map(|&(at, stone)| (at, Item::Stone(stone, None)));
        let stones = Layer {
            items: items.collect(),
            ..Layer::named("stones")
        };
        Self {
            size: position.variant().size(),
            rows: Rows::Top,
            layers: vec![stones],
        }
    }

    /// The position at the cursor, with its moves numbered and with the record's labels there.
    pub fn of_game(game: &Cursor) -> Self {
        let start = game.start();
        let (mut moves, mut color) = (Layer::named("moves"), start.to_move());
        for (number, played) in (1..).zip(game.moves()) {
            if let Some(point) = played.point() {
                moves = moves.stone(point, color, number);
            }
            color = !color;
        }
        let mut labels = Layer::named("labels");
        for (point, text) in game.record().labels(game.node()) {
            let stone = game.position().stone_at(point);
            labels = labels.with(point, Item::Label(text.to_owned(), stone));
        }
        let mut diagram = Self::new(&start);
        diagram.layers.extend([moves, labels]);
        diagram
    }

    /// Takes the numbers off the stones before move `first`, as books do when a game goes on from an
    /// earlier diagram.
    pub fn numbered_from(mut self, first: usize) -> Self {
        for (_, item) in self.layers.iter_mut().flat_map(|layer| &mut layer.items) {
            if let Item::Stone(_, number) = item {
                *number = number.filter(|&it| it >= first);
            }
        }
        self
    }

    /// Says where row 1 lies in the coordinates. It is at the top by default.
    pub fn with_rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// Draws `layer` over what is there. What is off the board is left out.
    pub fn add(&mut self, layer: Layer) {
        self.layers.push(layer);
    }

    /// An SVG file that needs no other.
    #[must_use]
    pub fn to_svg(&self) -> String {
        svg::Svg::new(self, r#" xmlns="http://www.w3.org/2000/svg""#).to_string()
    }

    /// An `svg` element, for the inside of an HTML page.
    #[must_use]
    pub fn to_html(&self) -> String {
        svg::Svg::new(self, "").to_string()
    }
}

impl Layer {
    /// A layer with nothing in it.
    pub fn named(name: impl Into<String>) -> Self {
        let (name, items) = (name.into(), Vec::new());
        Self { name, items }
    }

    /// Adds a stone that bears the `number` of its move.
    pub fn stone(self, point: Point, color: Color, number: usize) -> Self {
        self.with(point, Item::Stone(Stone::Player(color), Some(number)))
    }

    /// Adds a line that was not played, numbered from 1. It begins with the colour `first`.
    pub fn line(mut self, first: Color, points: &[Point]) -> Self {
        let colors = [first, !first].into_iter().cycle();
        let stones = colors.zip(1..).map(|it| Item::Imagined(it.0, it.1));
        self.items.extend(points.iter().copied().zip(stones));
        self
    }

    /// Adds a text. It may hold any characters, and is never read as markup.
    pub fn label(self, point: Point, text: &str) -> Self {
        self.with(point, Item::Label(text.to_owned(), None))
    }

    /// Adds a sign.
    pub fn mark(self, point: Point, mark: Mark) -> Self {
        self.with(point, Item::Mark(mark))
    }

    fn with(mut self, point: Point, item: Item) -> Self {
        self.items.push((point, item));
        self
    }
}

/// `text` as the content of an element or a quoted attribute, in SVG or HTML. Characters that XML
/// forbids or that reverse the text around them become spaces.
#[must_use]
pub fn escape(text: &str) -> Cow<'static, str> {
    let is_unfit = |c: char| steers_terminal(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_unfit, " "))
}
