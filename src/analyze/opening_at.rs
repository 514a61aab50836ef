//! Where an opening rule stands, judged by the stones alone.

use super::USUAL_OFFERS;
use crate::game::{Color, Position, Stone};
use crate::opening::{Action, Opening, OpeningError, OpeningRule, Step};

/// No rule asks for a step after more stones.
const MOST_STONES: usize = 5;

/// The state of `rule` after the stones of `position`, unless they are past it. Stones show neither
/// swaps nor counts, so nobody is taken to have swapped, and five stones to await a choice of colour
/// if the rule allows that.
pub(super) fn opening_at(
    position: &Position,
    rule: OpeningRule,
) -> Result<Option<Opening>, OpeningError> {
    let mut opening = Opening::new(rule, position.variant())?;
    let count = position.stones().len();
    if count > MOST_STONES || position.to_move() != Color::BOTH[count % 2] {
        return Ok(None);
    }
    let mut stones = Color::BOTH.map(|color| {
        let own = (position.stones().iter()).filter(move |it| it.1 == Stone::Player(color));
        own.map(|it| it.0)
    });
    while let Some(point) = stones[opening.position().to_move()].next() {
        match opening.actions()[..] {
            [Action::Declare(most)] => opening.take(Step::Declare(most.min(USUAL_OFFERS)))?,
            [.., Action::AddTwo] if count == MOST_STONES => opening.take(Step::AddTwo)?,
            _ => {}
        }
        match opening.take(Step::Place(point)) {
            // The fifth stone was an offer, after which the opening is settled.
            Err(_) if count == MOST_STONES => return Ok(None),
            taken => taken?,
        }
    }
    Ok((opening.position().stones().len() == count).then_some(opening))
}
