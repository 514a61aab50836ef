//! A game against the engine, as the page stores it and shows it.

use pentad::opening::{Action, Seat, Step, Zone};
use pentad::play::{Game, PlayError, Player};
use pentad::{Color, Level, Point, Position};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{Error, Result, notation};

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
        let (steps, refuse) = (parse_steps(&self.steps)?, refusal(&start));
        let game = Game::from_steps(start, rule, steps, Level::new(self.level)?);
        let mut game = game.map_err(refuse)?;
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

/// Words an error with the points as the page names them on the board of `position`.
pub fn refusal(position: &Position) -> impl Fn(PlayError) -> Error + use<> {
    let notation = notation(position.variant().size());
    move |error| Error::new(&error.explain(notation))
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
    /// The fifth moves of which one is to be kept.
    offers: Vec<Point>,
    /// What the engine has done since the player's last step, such as `swaps`.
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
            offers: game.offers().to_vec(),
            news: news.map(|step| step.deed(notation(size))).collect(),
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
    /// All of them in words, such as `place a stone on the centre`.
    words: Vec<String>,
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

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Square {
    center: Point,
    side: u32,
    is_barred: bool,
}

impl Choices {
    fn new(actions: &[Action], center: Point) -> Self {
        let mut choices = Self::default();
        let square = |side, is_barred| Square {
            center,
            side,
            is_barred,
        };
        for &action in actions {
            choices.words.push(action.to_string());
            match action {
                Action::Place(zone) => {
                    choices.place = true;
                    choices.square = match zone {
                        Zone::Anywhere => None,
                        Zone::Inside(side) => Some(square(side, false)),
                        Zone::Outside(side) => Some(square(side, true)),
                    };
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
