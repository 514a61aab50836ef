//! The person's side of an opening rule.

use anyhow::{Context, anyhow, ensure};
use pentad::opening::{Action, Name, Opening, OpeningError, OpeningRule, Step};
use pentad::{Notation, Point, Position};

use super::game::Game;

impl Game {
    /// Puts the game under `rule`, which its moves so far must obey.
    pub(super) fn open_by(&mut self, rule: OpeningRule) -> anyhow::Result<()> {
        if self.opening.as_ref().is_some_and(|it| it.rule() == rule) {
            return Ok(());
        }
        let mut opening = Opening::new(rule, self.variant())?;
        ensure!(
            self.cursor.start() == Position::new(self.variant()),
            "an opening rule begins at the empty board"
        );
        for (number, &next) in (1..).zip(self.cursor.moves()) {
            let taken = opening.take(next.into()).map_err(|it| self.refusal(&it));
            taken.with_context(|| format!("move {number} breaks {rule}"))?;
        }
        self.opening = Some(opening);
        Ok(())
    }

    /// The opening, while it lasts.
    pub(super) fn unsettled(&self) -> Option<&Opening> {
        (self.opening.as_ref()).filter(|it| !it.is_settled() && self.verdict().is_none())
    }

    /// Takes a step for whoever is to act. The person's colour follows any swap.
    pub(super) fn take(&mut self, step: Step) -> anyhow::Result<()> {
        let next = step.as_move();
        if let Some(opening) = &mut self.opening {
            let seat = opening.seat_of(self.person);
            let taken = opening.take(step);
            self.person = opening.color_of(seat);
            taken.map_err(|it| self.refusal(&it))?;
        } else {
            ensure!(next.is_some(), "this game has no opening rule");
        }
        self.picked = None;
        Ok(next.map_or(Ok(()), |next| self.cursor.play(next))?)
    }

    /// Takes back the person's last step of the opening or the game, and all that followed.
    pub(super) fn undo_step(&mut self) -> Option<()> {
        let opening = self.opening.as_mut()?;
        let seat = opening.seat_of(self.person);
        let own = opening.history().filter(|it| it.0.actor() == seat);
        let (before, _) = own.last()?;
        for step in &opening.steps()[before.steps().len()..] {
            step.as_move().and_then(|_| self.cursor.back());
        }
        self.person = before.color_of(seat);
        *opening = before;
        Some(())
    }

    /// How many fifth moves the person may offer now.
    fn offer_due(&self) -> Option<usize> {
        let actions = self.unsettled()?.actions();
        actions.into_iter().find_map(|action| match action {
            Action::Offer(count) => Some(count),
            _ => None,
        })
    }

    /// Lets the person pick fifth moves one by one.
    pub(super) fn begin_offer(&mut self) -> anyhow::Result<()> {
        if self.offer_due().is_none() {
            return self.take(Step::Offer(Vec::new()));
        }
        self.picked.get_or_insert_default();
        Ok(())
    }

    /// The step that the person means by a bare point. There is none while offers are still wanted.
    pub(super) fn step_at(&mut self, point: Point) -> anyhow::Result<Option<Step>> {
        let Some(opening) = self.unsettled() else {
            return Ok(Some(Step::Place(point)));
        };
        if !opening.offers().is_empty() {
            return Ok(Some(Step::Keep(point)));
        }
        let may_place = (opening.actions().iter()).any(|it| matches!(it, Action::Place(_)));
        let Some(count) = self
            .offer_due()
            .filter(|_| self.picked.is_some() || !may_place)
        else {
            return Ok(Some(Step::Place(point)));
        };
        let picked = [self.offers(), &[point]].concat();
        (opening.check_offers(&picked)).map_err(|it| self.refusal(&it))?;
        self.picked = Some(picked.clone());
        Ok((picked.len() == count).then_some(Step::Offer(picked)))
    }

    /// The fifth moves to mark on the board.
    pub(super) fn offers(&self) -> &[Point] {
        let offered = self.opening.as_ref().map_or(&[][..], Opening::offers);
        self.picked.as_deref().unwrap_or(offered)
    }

    /// What the person may do in the opening, with what to type for it.
    pub(super) fn instruction(&self) -> Option<String> {
        let opening = self.unsettled().filter(|_| !self.is_engines_turn())?;
        if let Some((picked, count)) = self.picked.as_ref().zip(self.offer_due()) {
            return Some(format!("Pick fifth move {} of {count}.", picked.len() + 1));
        }
        let told = |action| match action {
            Action::Swap => format!("take {} (swap)", !self.person),
            Action::AddTwo => format!("{action} (add)"),
            Action::Declare(_) => format!("{action} (declare N)"),
            Action::Offer(_) => format!("{action} (offer)"),
            Action::Keep => format!("keep one of {}", self.labels().line(opening.offers())),
            _ => action.to_string(),
        };
        let actions: Vec<String> = opening.actions().into_iter().map(told).collect();
        Some(format!("Now {}.", actions.join(", or ")))
    }

    /// The name of the opening on the board.
    pub(super) fn opening_name(&self) -> Option<Name> {
        Name::of(self.position())
    }

    /// Such as `plays h8 h9 i10, and declares 2 fifth moves`.
    pub(super) fn deeds(&self, steps: &[Step]) -> String {
        let mut words: Vec<String> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let follows_stone = matches!(steps[..index], [.., Step::Place(_)]);
            let joint = if index > 0 { " and " } else { "" };
            words.push(match step {
                Step::Place(point) if follows_stone => format!(" {}", self.labels().point(*point)),
                Step::Place(point) => format!("{joint}plays {}", self.labels().point(*point)),
                _ => format!("{joint}{}", step.deed(self.notation())),
            });
        }
        words.concat()
    }

    fn notation(&self) -> Notation {
        Notation::new(self.variant().size()).with_rows(self.rows)
    }

    fn refusal(&self, error: &OpeningError) -> anyhow::Error {
        anyhow!(error.explain(self.notation()))
    }
}
