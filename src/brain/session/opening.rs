//! Swap2, in the Gomocup form and in Yixin-Board's.

use std::io::Write;

use pentad_protocol::{self as wire, Reply};
use rand::Rng;

use super::{Session, Turn};
use crate::brain::game::{Game, all_from_wire, all_to_wire};
use crate::brain::refusal::Refusal;
use crate::game::{Color, Point, Position};
use crate::opening::{self, Decision, Opening, OpeningRule, choose};

enum Swap2Choice {
    Black,
    White(Point),
    Offer(Vec<Point>),
}

/// The two moments at which a colour is chosen.
#[derive(Clone, Copy)]
pub(super) enum Step {
    AfterThree,
    AfterFive,
}

impl<W: Write> Session<W> {
    pub(super) fn swap2_board(
        &mut self,
        stones: &[wire::Point],
        turn: &Turn,
    ) -> Result<(), Refusal> {
        let position = Position::from_moves(self.game.variant(), &all_from_wire(stones)?)?;
        if !matches!(stones.len(), 0 | 3 | 5) {
            return Err(wrong_count("0, 3 or 5", &position));
        }
        let reply = match self.decide(position, turn)? {
            Swap2Choice::Black => Reply::Swap,
            Swap2Choice::White(point) => Reply::Points(all_to_wire(&[point])),
            Swap2Choice::Offer(points) => Reply::Points(all_to_wire(&points)),
        };
        self.output.send(&reply);
        Ok(())
    }

    pub(super) fn gui_swap2_open(&mut self, turn: &Turn) -> Result<(), Refusal> {
        if let Swap2Choice::Offer(points) = self.decide(Position::new(self.game.variant()), turn)? {
            self.show_offer(&points, 1);
        }
        Ok(())
    }

    pub(super) fn gui_swap2_choose(&mut self, step: Step, turn: &Turn) -> Result<(), Refusal> {
        let given = self.game.position()?;
        let moves: Vec<Point> = given.stones().iter().map(|&(point, _)| point).collect();
        let question = match (step, moves.len()) {
            (Step::AfterThree, 3) => "SWAP1",
            (Step::AfterFive, 5) => "SWAP2",
            (Step::AfterThree, _) => return Err(wrong_count("3", &given)),
            (Step::AfterFive, _) => return Err(wrong_count("5", &given)),
        };
        let position = Position::from_moves(given.variant(), &moves)?;
        match self.decide(position.clone(), turn)? {
            Swap2Choice::Black => self.output.message(format!("SWAP2 {question} YES")),
            Swap2Choice::White(_) => {
                // The GUI asks for white's move separately.
                self.set_game(Game::from_position(&position, Color::White));
                self.output.message(format!("SWAP2 {question} NO"));
            }
            Swap2Choice::Offer(points) => self.show_offer(&points, moves.len() + 1),
        }
        Ok(())
    }

    fn show_offer(&mut self, points: &[Point], first_number: usize) {
        for (Point { x, y }, number) in points.iter().zip(first_number..) {
            self.output.message(format!("SWAP2 MOVE{number} {x} {y}"));
        }
    }

    /// Makes a choice at `position`, and sets up the game so that `TURN` can follow.
    fn decide(&mut self, mut position: Position, turn: &Turn) -> Result<Swap2Choice, Refusal> {
        self.prepare_search(&position);
        let limits = self.settings.opening_limits(turn.start).stop_on(&turn.stop);
        let seed = self.random.random();
        let stones = position.stones().iter();
        let mut steps: Vec<_> = stones.map(|it| opening::Step::Place(it.0)).collect();
        if steps.len() == 5 {
            steps.insert(3, opening::Step::AddTwo);
        }
        let opening = Opening::from_steps(OpeningRule::Swap2, position.variant(), steps)?;
        let Decision { steps, score } = choose(&mut self.engine, &opening, &limits, seed)?;
        let points: Vec<_> = steps
            .iter()
            .filter_map(|it| it.as_move()?.point())
            .collect();
        let choice = match points[..] {
            [] => Swap2Choice::Black,
            [point] => Swap2Choice::White(point),
            _ => Swap2Choice::Offer(points),
        };
        let (color, points) = match &choice {
            Swap2Choice::Black => (Color::Black, &[][..]),
            Swap2Choice::White(point) => (Color::White, std::slice::from_ref(point)),
            Swap2Choice::Offer(points) => (Color::Black, &points[..]),
        };
        points.iter().try_for_each(|&point| position.play(point))?;
        self.set_game(Game::from_position(&position, color));
        self.output
            .message(format!("opening score {score} for white"));
        self.settings.clock.charge_move(turn.start.elapsed());
        Ok(choice)
    }
}

fn wrong_count(expected: &'static str, position: &Position) -> Refusal {
    let found = position.stones().len();
    Refusal::Swap2Stones { expected, found }
}
