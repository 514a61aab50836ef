//! A game between the player and the engine.

use pentad::opening::{Action, Opening, Seat, Step, Zone};
use pentad::{Color, Level, Move, Point, Position, PositionError, Record};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::{Result, forbidden, notation};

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

#[derive(Clone)]
pub struct Game {
    sheet: Scoresheet,
    start: Position,
    position: Position,
    opening: Option<Opening>,
    /// Each step, with who took it.
    history: Vec<(Seat, Step)>,
}

impl Game {
    pub fn new(start: Position, mut sheet: Scoresheet) -> Result<Self> {
        Level::new(sheet.level)?;
        let opening = match &sheet.opening_rule {
            Some(rule) => Some(Opening::new(rule.parse()?, start.variant())?),
            None => None,
        };
        let steps = std::mem::take(&mut sheet.steps);
        let mut game = Self {
            sheet,
            position: start.clone(),
            start,
            opening,
            history: Vec::new(),
        };
        steps
            .iter()
            .try_for_each(|step| game.record(step.parse()?))?;
        Ok(game)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The opening, while it is more than ordinary moves.
    pub fn unsettled_opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|it| !it.is_settled())
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter().filter_map(|(_, step)| step.as_move())
    }

    /// Takes a step for whoever is to act. The player cannot lose by a foul, and may pass instead.
    pub fn take(&mut self, step: Step) -> Result<()> {
        let is_foul = |point| forbidden(&self.position).contains(&point);
        if matches!(step, Step::Place(point) if self.actor() == self.sheet.seat && is_foul(point)) {
            return Err(JsError::new(
                "that point is forbidden: black may not make two threes, two fours or six in a row",
            ));
        }
        self.check_is_open()?;
        self.record(step)
    }

    fn record(&mut self, step: Step) -> Result<()> {
        let actor = self.actor();
        if let Some(opening) = &mut self.opening {
            let notation = notation(self.start.variant().size());
            (opening.take(step.clone())).map_err(|it| JsError::new(&it.explain(notation)))?;
        }
        if let Some(next) = step.as_move() {
            self.position.make(next)?;
        }
        self.sheet.steps.push(step.to_string());
        self.history.push((actor, step));
        Ok(())
    }

    pub fn check_offers(&self, points: &[Point]) -> Result<()> {
        let notation = notation(self.start.variant().size());
        let checked = self
            .opening
            .iter()
            .try_for_each(|it| it.check_offers(points));
        checked.map_err(|it| JsError::new(&it.explain(notation)))
    }

    /// Takes back a resignation, or the player's last step and all that followed it.
    pub fn take_back(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.sheet.resigned)
            && let Some(last) = self.players_last_step()
        {
            self.sheet.steps.truncate(last);
            *self = Self::new(self.start.clone(), self.sheet.clone())?;
        }
        Ok(())
    }

    pub fn resign(&mut self) -> Result<()> {
        self.check_is_open()?;
        self.sheet.resigned = true;
        Ok(())
    }

    fn check_is_open(&self) -> Result<()> {
        if self.actions().is_empty() {
            return Err(PositionError::GameOver.into());
        }
        Ok(())
    }

    pub fn set_level(&mut self, level: u8) -> Result<()> {
        Level::new(level)?;
        self.sheet.level = level;
        Ok(())
    }

    /// Writes the players, the opening and the result into a record whose main line is this game.
    pub fn sign(&self, record: &mut Record) {
        let player = self.players_color();
        record.set_name(player, "Player");
        record.set_name(!player, &format!("Pentad level {}", self.sheet.level));
        if let Some(opening) = &self.opening {
            record.set_opening(opening);
        }
        if self.sheet.resigned {
            record.set_resigned(player);
        } else if let Some(outcome) = self.position.outcome() {
            record.set_result(outcome);
        }
    }

    pub fn view(&self) -> GameView {
        let (size, seat) = (self.start.variant().size(), self.sheet.seat);
        let actions = self.actions();
        let latest = self.history.iter().rev().take_while(|it| it.0 != seat);
        let mut news: Vec<String> = latest.map(|it| it.1.deed(notation(size))).collect();
        news.reverse();
        GameView {
            sheet: self.sheet.clone(),
            color: self.players_color(),
            turn: (!actions.is_empty()).then(|| {
                if self.actor() == seat {
                    Turn::Player
                } else {
                    Turn::Engine
                }
            }),
            is_opening: self.unsettled_opening().is_some(),
            choices: Choices::new(&actions, size.center()),
            offers: self
                .opening
                .iter()
                .flat_map(Opening::offers)
                .copied()
                .collect(),
            news,
            may_take_back: self.sheet.resigned || self.players_last_step().is_some(),
        }
    }

    fn players_last_step(&self) -> Option<usize> {
        self.history.iter().rposition(|it| it.0 == self.sheet.seat)
    }

    fn players_color(&self) -> Color {
        match (&self.opening, self.sheet.seat) {
            (Some(opening), seat) => opening.color_of(seat),
            (None, Seat::First) => Color::Black,
            (None, Seat::Second) => Color::White,
        }
    }

    fn actor(&self) -> Seat {
        let by_color = [Seat::First, Seat::Second][self.position.to_move()];
        self.opening.as_ref().map_or(by_color, Opening::actor)
    }

    fn actions(&self) -> Vec<Action> {
        match &self.opening {
            _ if self.sheet.resigned || self.position.outcome().is_some() => Vec::new(),
            Some(opening) => opening.actions(),
            None if self.position.may_pass() => vec![Action::Place(Zone::Anywhere), Action::Pass],
            None => vec![Action::Place(Zone::Anywhere)],
        }
    }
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
