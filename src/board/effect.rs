//! How a stone changes the window of each cell in line with it.

use super::content::Content;
use super::tables::Place;
use super::window::{Neighbor, Window};
use crate::game::{Color, Direction};

/// How a stone shows to one of its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) direction: Direction,
    pub(super) stone: Window,
    pub(super) place: Place,
}

/// By the stone's colour, then by [`Neighbor`].
pub(super) static EFFECTS: [[Effect; Neighbor::COUNT]; 2] =
    [effects(Color::Black), effects(Color::White)];

const fn effects(color: Color) -> [Effect; Neighbor::COUNT] {
    const fn effect(neighbor: Neighbor, color: Color) -> Effect {
        Effect {
            direction: neighbor.direction(),
            stone: Window::single(-neighbor.offset(), Content::of(color)),
            place: Place::of(neighbor.direction()),
        }
    }
    let mut effects = [effect(Neighbor(0), color); Neighbor::COUNT];
    let mut index = 1;
    while index < Neighbor::COUNT {
        effects[index] = effect(Neighbor(index), color);
        index += 1;
    }
    effects
}
