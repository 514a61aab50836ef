//! Swap2 and Soosõrv-8 as Yixin-Board asks for them: a command for each step, answered by messages.

use std::io::Write;

use pentad_protocol::{self as wire, SoosorvStep};

use super::opening::{placed, without_swap};
use super::{Session, Turn};
use crate::brain::game::{Game, all_from_wire};
use crate::brain::refusal::Refusal;
use crate::game::{Color, Point, Twins};
use crate::opening::{Opening, OpeningRule, Step};

impl<W: Write> Session<W> {
    pub(super) fn gui_swap2_open(&mut self, turn: &Turn) -> Result<(), Refusal> {
        let steps = self.decide(&self.opening_after(OpeningRule::Swap2, &[])?, turn)?;
        self.show_stones("SWAP2", &steps, 1);
        Ok(())
    }

    /// The first choice of colour, at three stones, or else the second, at five.
    pub(super) fn gui_swap2_choose(&mut self, is_first: bool, turn: &Turn) -> Result<(), Refusal> {
        let stones: Vec<Point> = self
            .game
            .position()?
            .stones()
            .iter()
            .map(|it| it.0)
            .collect();
        let question = match (is_first, stones.len()) {
            (true, 3) => "SWAP1",
            (false, 5) => "SWAP2",
            (true, found) => return Err(Refusal::stones("Swap2", "3", found)),
            (false, found) => return Err(Refusal::stones("Swap2", "5", found)),
        };
        let opening = self.opening_after(OpeningRule::Swap2, &stones)?;
        match &self.decide(&opening, turn)?[..] {
            steps @ [Step::AddTwo, ..] => self.show_stones("SWAP2", steps, 4),
            [Step::Swap] => self.output.message(format!("SWAP2 {question} YES")),
            _ => {
                // The GUI asks for white's move separately.
                self.set_game(Game::from_position(opening.position(), Color::White));
                self.output.message(format!("SWAP2 {question} NO"));
            }
        }
        Ok(())
    }

    pub(super) fn gui_soosorv(
        &mut self,
        step: SoosorvStep,
        points: &[wire::Point],
        turn: &Turn,
    ) -> Result<(), Refusal> {
        let opening = self.soosorv_before(step, &all_from_wire(points)?)?;
        let steps = self.decide(&opening, turn)?;
        let verdict = if steps == [Step::Swap] { "YES" } else { "NO" };
        let answers = match (step, &steps[..]) {
            (SoosorvStep::FirstSwap, _) => vec![format!("SWAP1 {verdict}")],
            (SoosorvStep::SecondSwap(_), _) => vec![format!("SWAP2 {verdict}")],
            (_, [Step::Place(Point { x, y }), Step::Declare(count)]) => {
                vec![format!("MOVE4 {x} {y} {count}")]
            }
            (_, [Step::Offer(points)]) => {
                let offers = points.iter().map(|Point { x, y }| format!("{x} {y}"));
                let words = ["REFRESH".to_owned()]
                    .into_iter()
                    .chain(offers)
                    .chain(["DONE".to_owned()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            (_, [Step::Keep(Point { x, y })]) => vec![format!("MOVE5C {x} {y}")],
            _ => {
                self.show_stones("SOOSORV", &steps, 1);
                Vec::new()
            }
        };
        for answer in answers {
            self.output.message(format!("SOOSORV {answer}"));
        }
        Ok(())
    }

    /// The game that the GUI's `step` asks about.
    fn soosorv_before(&self, step: SoosorvStep, points: &[Point]) -> Result<Opening, Refusal> {
        let (stones, offers) = points.split_at(points.len().min(4));
        let (expected, is_met) = match step {
            SoosorvStep::Open => ("0", points.is_empty()),
            SoosorvStep::FirstSwap | SoosorvStep::FourthMove => ("3", points.len() == 3),
            SoosorvStep::SecondSwap(_) | SoosorvStep::Offer(_) => ("4", points.len() == 4),
            SoosorvStep::Keep => ("5 to 12", (1..=8).contains(&offers.len())),
        };
        if !is_met {
            return Err(Refusal::stones("Soosyrv-8", expected, points.len()));
        }
        let mut opening = self.opening_after(OpeningRule::Soosyrv8, stones)?;
        match step {
            SoosorvStep::SecondSwap(count) | SoosorvStep::Offer(count) => {
                opening.take(Step::Declare(count as usize))?;
            }
            SoosorvStep::Keep => {
                // The GUI lets its user offer twins, and waits for an answer all the same.
                let mut offers = offers.to_vec();
                Twins::of_shape(opening.position()).thin(&mut offers, |&point| point);
                opening.take(Step::Declare(offers.len()))?;
                opening.take(Step::Offer(offers))?;
            }
            _ => {}
        }
        if matches!(step, SoosorvStep::FourthMove | SoosorvStep::Offer(_)) {
            without_swap(&mut opening);
        }
        Ok(opening)
    }

    fn show_stones(&mut self, rule: &str, steps: &[Step], first_number: usize) {
        for (Point { x, y }, number) in placed(steps).into_iter().zip(first_number..) {
            self.output.message(format!("{rule} MOVE{number} {x} {y}"));
        }
    }
}
