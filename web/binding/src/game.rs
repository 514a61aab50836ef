//! A game against the engine, as the page stores it and shows it.

use pentad::opening::{Action, Opening, OpeningRule, Seat, Step, Zone};
use pentad::play::{Game, Player};
use pentad::{Color, Level, Point, Position};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::refusal::refused;

/// All that there is to know of a game, given the position that it starts from.
#[derive(Clone, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scoresheet {
    #[tsify(optional)]
    pub opening_rule: Option<String>,
    /// The player's. With no opening rule, the first seat keeps black.
    pub seat: Seat,
    pub level: u8,
    /// As the library writes a `Step`.
    pub steps: Vec<String>,
    pub resigned: bool,
}

impl Scoresheet {
    fn of(game: &Game) -> Self {
        Self {
            opening_rule: game.opening().map(|it| it.rule().to_string()),
            seat: game.seat(),
            level: game.level().number(),
            steps: game.steps().map(Step::to_string).collect(),
            resigned: game.resigned().is_some(),
        }
    }

    pub fn game(&self, start: Position) -> Result<Game> {
        let rule = self.opening_rule.as_deref().map(str::parse).transpose()?;
        let steps = parse_steps(&self.steps)?;
        let game = Game::from_steps(start.clone(), rule, steps, Level::new(self.level)?);
        let mut game = game.map_err(|error| refused(&start, error))?;
        game.set_seat(self.seat);
        if self.resigned {
            game.resign()?;
        }
        Ok(game)
    }
}

pub fn parse_steps(steps: &[String]) -> Result<Vec<Step>> {
    steps.iter().map(|step| Ok(step.parse()?)).collect()
}

/// The rule that a game under this opening rule is played by, if it leaves no choice.
#[wasm_bindgen(js_name = impliedRule)]
pub fn implied_rule(opening_rule: &str) -> Result<Option<String>> {
    let implied = opening_rule.parse::<OpeningRule>()?.implied_rule();
    Ok(implied.map(|rule| rule.to_string()))
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    sheet: Scoresheet,
    /// The player's, for now.
    color: Color,
    /// Nobody's once the game is over.
    turn: Option<Turn>,
    is_opening: bool,
    choices: Choices,
    /// The number of the stone after which the other player may swap.
    swap_after: Option<usize>,
    /// The fifth moves of which one is to be kept.
    offers: Vec<Point>,
    /// What the engine has done since the player's last step, as steps.
    news: Vec<String>,
    may_take_back: bool,
}

impl GameView {
    pub fn new(game: &Game) -> Self {
        let size = game.position().variant().size();
        let news = game.engines_latest_steps();
        Self {
            sheet: Scoresheet::of(game),
            color: game.color(),
            turn: game.turn().map(|player| match player {
                Player::Person => Turn::Player,
                Player::Engine => Turn::Engine,
            }),
            is_opening: game.unsettled_opening().is_some(),
            choices: Choices::new(&game.actions(), size.center()),
            swap_after: game.unsettled_opening().and_then(Opening::swap_after),
            offers: game.offers().to_vec(),
            news: news.map(Step::to_string).collect(),
            may_take_back: game.can_take_back(),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    Player,
    Engine,
}

/// What may be done next.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "each is a button")]
pub struct Choices {
    place: bool,
    /// Where a stone is confined to, or kept out of.
    square: Option<Square>,
    swap: bool,
    add_two: bool,
    /// The highest count that may be declared.
    declare: Option<usize>,
    /// How many fifth moves make an offer.
    offer: Option<usize>,
    pass: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Square {
    center: Point,
    side: u32,
    is_barred: bool,
}

impl Square {
    pub fn of(zone: Zone, center: Point) -> Option<Self> {
        let (side, is_barred) = match zone {
            Zone::Anywhere => return None,
            Zone::Inside(side) => (side, false),
            Zone::Outside(side) => (side, true),
        };
        Some(Self {
            center,
            side,
            is_barred,
        })
    }
}

impl Choices {
    fn new(actions: &[Action], center: Point) -> Self {
        let mut choices = Self::default();
        for &action in actions {
            match action {
                Action::Place(zone) => {
                    choices.place = true;
                    choices.square = Square::of(zone, center);
                }
                Action::Swap => choices.swap = true,
                Action::AddTwo => choices.add_two = true,
                Action::Declare(most) => choices.declare = Some(most),
                Action::Offer(count) => choices.offer = Some(count),
                Action::Pass => choices.pass = true,
                _ => {}
            }
        }
        choices
    }
}
