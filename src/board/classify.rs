//! Derives the shape of every line from the rule's definition of a win.

use smallvec::SmallVec;

use super::Shape;
use super::content::Content;
use super::window::Window;
use crate::game::{Color, Run, Variant};

/// One side of a window as one player sees it: the points up to the first that the player can
/// never have. What lies past that point does not matter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ray {
    length: u8,
    /// The player's stones; bit 0 is next to the cell.
    stones: u8,
    /// An enemy stone ends the ray, rather than a wall or the window's end.
    meets_enemy: bool,
}

/// A line with the player's stone in the middle.
type Line = [Ray; 2];

impl Ray {
    const COUNT: usize = 128;

    /// The side of `window` where offsets have this `sign`.
    pub(super) fn new(window: Window, sign: i32, color: Color) -> Self {
        let at = |step: u8| window.at(sign * (i32::from(step) + 1));
        let is_own = |step| at(step) == Content::of(color);
        let end = (0..5).find(|&step| !is_own(step) && at(step) != Content::Empty);
        let length = end.unwrap_or(5);
        Self {
            length,
            stones: (0..length).map(|step| u8::from(is_own(step)) << step).sum(),
            meets_enemy: end.is_some_and(|step| at(step) != Content::Wall),
        }
    }

    fn index(self) -> usize {
        usize::from((1 << self.length | self.stones) << 1 | u8::from(self.meets_enemy))
    }

    fn with_stone(self, step: u8) -> Self {
        let stones = self.stones | 1 << step;
        Self { stones, ..self }
    }

    fn with_enemy(self, step: u8) -> Self {
        Self {
            length: step,
            stones: self.stones & ((1 << step) - 1),
            meets_enemy: true,
        }
    }
}

/// Names the shapes of one player, remembering those it has met.
pub(super) struct Classifier {
    variant: Variant,
    color: Color,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    pub(super) fn new(variant: Variant, color: Color) -> Self {
        Self {
            variant,
            color,
            known: vec![None; Ray::COUNT * Ray::COUNT],
        }
    }

    pub(super) fn shape(&mut self, line: Line) -> Shape {
        let index = line[0].index() * Ray::COUNT + line[1].index();
        self.known[index].unwrap_or_else(|| {
            let shape = self.derive(line);
            self.known[index] = Some(shape);
            shape
        })
    }

    fn derive(&mut self, line: Line) -> Shape {
        let has_fouls = self.variant.has_fouls(self.color);
        if self.wins(line) {
            return Shape::Five;
        }
        if has_fouls && run(line).length > 5 {
            return Shape::Overline;
        }
        if self.threatens_five(line) {
            let unstoppable = after_each(line, Ray::with_enemy).all(|l| self.threatens_five(l));
            return match unstoppable {
                true if has_fouls && run(line).length != 4 => Shape::DoubleFour,
                true => Shape::OpenFour,
                false => Shape::Four,
            };
        }
        let next: SmallVec<Shape, 10> = after_each(line, Ray::with_stone)
            .map(|line| self.shape(line))
            .collect();
        shape_before(&next)
    }

    fn wins(&self, line: Line) -> bool {
        let variant = self.variant;
        variant
            .rule()
            .wins(self.color, run(line), variant.connect())
    }

    fn threatens_five(&self, line: Line) -> bool {
        after_each(line, Ray::with_stone).any(|line| self.wins(line))
    }
}

/// A shape below a four is named after the shapes that one more stone can make.
fn shape_before(next: &[Shape]) -> Shape {
    let ways = |shape| next.iter().filter(|&&made| made == shape).count();
    let can_make = |shapes: &[Shape]| next.iter().any(|made| shapes.contains(made));
    match (ways(Shape::OpenFour), ways(Shape::Four)) {
        (2.., _) => Shape::WideOpenThree,
        (1, _) => Shape::OpenThree,
        (0, 3..) => Shape::WideThree,
        (0, 1..) => Shape::Three,
        _ if ways(Shape::WideOpenThree) >= 2 => Shape::WideOpenTwo,
        _ if can_make(&[Shape::OpenThree, Shape::WideOpenThree]) => Shape::OpenTwo,
        _ if can_make(&[Shape::Three, Shape::WideThree]) => Shape::Two,
        _ if can_make(&[Shape::OpenTwo, Shape::WideOpenTwo]) => Shape::OpenOne,
        _ if can_make(&[Shape::Two]) => Shape::One,
        _ => Shape::Dead,
    }
}

/// The run through the middle of `line`.
fn run(line: Line) -> Run {
    let joined = |ray: Ray| ray.stones.trailing_ones() as u8;
    Run {
        length: joined(line[0]) + 1 + joined(line[1]),
        enclosed: (line.iter()).all(|&ray| ray.meets_enemy && joined(ray) == ray.length),
    }
}

/// The lines that `fill` gives at each empty point.
fn after_each(line: Line, fill: fn(Ray, u8) -> Ray) -> impl Iterator<Item = Line> {
    [0, 1].into_iter().flat_map(move |side| {
        let ray = line[side];
        let gaps = (0..ray.length).filter(move |step| ray.stones >> step & 1 == 0);
        gaps.map(move |step| {
            let mut next = line;
            next[side] = fill(ray, step);
            next
        })
    })
}
