//! Refereeing an opening rule.

use super::game::{End, RefereedGame};
use super::player::Decision;
use crate::game::{BoardSize, Notation};
use crate::opening::{Action, Opening, Step};

/// Has the engines take their steps, until the opening is settled.
pub(super) fn play(game: &mut RefereedGame<'_, '_>, opening: &mut Opening) -> Result<(), End> {
    while !opening.is_settled() {
        let (seat, had_choice) = (opening.actor(), opening.actions().contains(&Action::Swap));
        let Decision { steps, time, info } = game.ask(seat, |player, _| player.open(opening))?;
        for step in &steps {
            if opening.actor() != seat || opening.is_settled() {
                return Err(game.illegal(seat, &format!("{step} comes after the end of its turn")));
            }
            (opening.take(step.clone())).map_err(|it| game.illegal(seat, &it.to_string()))?;
            game.follow(opening);
            if let Step::Place(point) | Step::Keep(point) = *step {
                game.place(seat, point, "opening".to_owned(), None)?;
            }
        }
        let deed = match &steps[..] {
            [Step::Place(_), Step::Place(_), Step::Place(_), ..] => {
                "places three stones".to_owned()
            }
            [Step::Swap | Step::Place(_), ..] if had_choice => {
                format!("takes {}", opening.color_of(seat))
            }
            steps => steps[0].deed(Notation::new(BoardSize::INFINITE)),
        };
        game.remark(seat, &format!("{deed}, {}", info.comment(time)));
    }
    Ok(())
}
