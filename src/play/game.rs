use super::PlayError;
use crate::game::opening::{Action, Opening, OpeningRule, Seat, Step, Zone};
use crate::game::{BoardSize, Color, Move, Outcome, Point, Position, Rule, Variant};
use crate::search::Level;

/// One of the two who play a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The user.
    Person,
    /// Pentad.
    Engine,
}

/// How the [next game](Game::next) differs from the last. What is `None` stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NextGame {
    /// The board.
    pub board: Option<BoardSize>,
    /// The rule. An opening rule of renju implies renju.
    pub rule: Option<Rule>,
    /// The person's colour before any swap.
    pub color: Option<Color>,
    /// The opening rule.
    pub opening_rule: Option<OpeningRule>,
    /// Whether the last game's opening rule is dropped.
    pub drops_opening_rule: bool,
}

/// A game between a person and the engine. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    /// The same game, if it has an opening rule.
    opening: Option<Opening>,
    /// Each step, with the seat that took it.
    history: Vec<(Seat, Step)>,
    /// The person's. Without an opening rule, the first seat keeps black.
    seat: Seat,
    level: Level,
    resigned: Option<Color>,
}

/// Setting a game up.
impl Game {
    /// A game from `start`, in which the person is to move.
    #[must_use]
    pub fn new(start: Position, level: Level) -> Self {
        Self {
            seat: Seat::BOTH[start.to_move()],
            position: start.clone(),
            start,
            opening: None,
            history: Vec::new(),
            level,
            resigned: None,
        }
    }

    /// The game after `steps`, in which the person is to act. The steps need only be legal: a
    /// forbidden move loses, and a pass is taken under any rule.
    ///
    /// # Errors
    /// If a step is not legal, or the opening rule does not suit `start`.
    pub fn from_steps(
        start: Position,
        opening_rule: Option<OpeningRule>,
        steps: impl IntoIterator<Item = Step>,
        level: Level,
    ) -> Result<Self, PlayError> {
        let mut game = Self::new(start, level);
        if let Some(rule) = opening_rule {
            game.set_opening_rule(rule)?;
        }
        steps.into_iter().try_for_each(|step| game.push(step))?;
        game.seat = game.actor();
        Ok(game)
    }

    /// A new game at the same level. The person keeps their seat, whichever colour a swap gave them.
    ///
    /// # Errors
    /// If the opening rule does not suit the board.
    pub fn next(&self, changes: NextGame) -> Result<Self, PlayError> {
        let last = self.position.variant();
        let implied = changes.opening_rule.and_then(OpeningRule::implied_rule);
        let rule = changes.rule.or(implied).unwrap_or(last.rule());
        let variant = (changes.board).map_or(last.with_rule(rule), |it| Variant::new(it, rule));
        let kept = self.opening().filter(|_| !changes.drops_opening_rule);
        let opening_rule = changes.opening_rule.or(kept.map(Opening::rule));
        let mut game = Self::from_steps(Position::new(variant), opening_rule, [], self.level)?;
        game.seat = changes.color.map_or(self.seat, |it| Seat::BOTH[it]);
        Ok(game)
    }

    /// Puts the game under an opening rule. The person keeps their colour.
    ///
    /// # Errors
    /// If the rule does not suit the board, or the game so far does not obey it.
    pub fn set_opening_rule(&mut self, rule: OpeningRule) -> Result<(), PlayError> {
        if self.opening().is_some_and(|it| it.rule() == rule) {
            return Ok(());
        }
        let mut opening = Opening::new(rule, self.start.variant())?;
        if self.start != *opening.position() {
            return Err(PlayError::StonesSetUp);
        }
        let mut history = Vec::new();
        for (number, next) in (1..).zip(self.moves()) {
            history.push((opening.actor(), next.into()));
            (opening.take(next.into())).map_err(|it| PlayError::BreaksRule(number, rule, it))?;
        }
        self.seat = opening.seat_of(self.color());
        (self.opening, self.history) = (Some(opening), history);
        Ok(())
    }

    /// Gives the person this seat, at any time.
    pub fn set_seat(&mut self, seat: Seat) {
        self.seat = seat;
    }

    /// Gives the person the seat that holds this colour now.
    pub fn set_color(&mut self, color: Color) {
        if color != self.color() {
            self.seat = self.seat.other();
        }
    }

    /// Sets how well the engine plays from now on.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }
}

/// Playing.
impl Game {
    /// Takes the person's step. They cannot lose by a foul while any other point is free.
    ///
    /// # Errors
    /// If it is not their turn, or the step is not allowed.
    pub fn play(&mut self, step: impl Into<Step>) -> Result<(), PlayError> {
        self.check_persons_turn()?;
        self.take(step.into())
    }

    /// Takes a step for whoever is to act: a [`Bot`](super::Bot)'s, or the person's.
    ///
    /// # Errors
    /// If the game is over, or the step is not allowed.
    pub fn take(&mut self, step: Step) -> Result<(), PlayError> {
        let player = self.turn().ok_or(PlayError::GameOver)?;
        match step {
            Step::Place(point) if player == Player::Person && self.is_needless_foul(point) => {
                Err(PlayError::Forbidden(point))
            }
            Step::Pass if self.position.variant().rule() != Rule::Renju => {
                Err(PlayError::PassOutsideRenju)
            }
            Step::Pass if !self.position.may_pass() => Err(PlayError::PassTooEarly),
            _ => self.push(step),
        }
    }

    /// The person gives the game up, on either turn.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self) -> Result<(), PlayError> {
        self.turn().ok_or(PlayError::GameOver)?;
        self.resigned = Some(self.color());
        Ok(())
    }

    /// Takes back a resignation, or else the person's last step and all that followed it. Tells
    /// whether there was one.
    pub fn take_back(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        let Some(last) = self.persons_last_step() else {
            return false;
        };
        let kept = self.steps().take(last).cloned();
        let rule = self.opening().map(Opening::rule);
        let Ok(earlier) = Self::from_steps(self.start.clone(), rule, kept, self.level) else {
            unreachable!("these steps were taken before")
        };
        *self = earlier;
        true
    }

    /// Checks that the person may act now.
    ///
    /// # Errors
    /// If the game is over, or it is the engine's turn.
    pub fn check_persons_turn(&self) -> Result<(), PlayError> {
        match self.turn() {
            Some(Player::Person) => Ok(()),
            Some(Player::Engine) => Err(PlayError::EnginesTurn),
            None => Err(PlayError::GameOver),
        }
    }

    /// Checks some fifth moves, however many, so that the person can pick them one by one.
    ///
    /// # Errors
    /// If there is no opening rule, a point cannot take a stone, or two are twins.
    pub fn check_offers(&self, points: &[Point]) -> Result<(), PlayError> {
        let opening = self.opening().ok_or(PlayError::NoOpeningRule)?;
        Ok(opening.check_offers(points)?)
    }

    fn push(&mut self, step: Step) -> Result<(), PlayError> {
        let (actor, next) = (self.actor(), step.as_move());
        match &mut self.opening {
            Some(opening) => opening.take(step.clone())?,
            None if Some(&step) == next.map(Step::from).as_ref() => {}
            None => return Err(PlayError::NoOpeningRule),
        }
        if let Some(next) = next {
            self.position.replay(next)?;
        }
        self.history.push((actor, step));
        Ok(())
    }

    fn is_needless_foul(&self, point: Point) -> bool {
        let (position, size) = (&self.position, self.position.variant().size());
        let has_choice = || size.sides().is_none() || size.points().any(|it| position.is_legal(it));
        position.is_vacant(point) && !position.is_legal(point) && has_choice()
    }
}

/// How the game stands.
impl Game {
    /// The position before the first step.
    #[must_use]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// All that the players have done, without what was taken back.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.history.iter().map(|(_, step)| step)
    }

    /// The stones and passes among the steps.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps().filter_map(Step::as_move)
    }

    /// What the engine has done since the person's last step.
    pub fn engines_latest_steps(&self) -> impl Iterator<Item = &Step> {
        let first = self.persons_last_step().map_or(0, |last| last + 1);
        self.steps().skip(first)
    }

    /// The game under its opening rule, if it has one.
    #[must_use]
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// The opening, while the game goes on and has more than ordinary moves to come.
    #[must_use]
    pub fn unsettled_opening(&self) -> Option<&Opening> {
        (self.opening()).filter(|it| !it.is_settled() && self.outcome().is_none())
    }

    /// The person's seat.
    #[must_use]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The person's colour, which a swap changes.
    #[must_use]
    pub fn color(&self) -> Color {
        let unswapped = Color::BOTH[usize::from(self.seat == Seat::Second)];
        (self.opening()).map_or(unswapped, |it| it.color_of(self.seat))
    }

    /// How well the engine plays.
    #[must_use]
    pub fn level(&self) -> Level {
        self.level
    }

    /// Who is to act, unless the game is over. In an opening they may place the other's stone.
    #[must_use]
    pub fn turn(&self) -> Option<Player> {
        let player = if self.actor() == self.seat {
            Player::Person
        } else {
            Player::Engine
        };
        self.outcome().is_none().then_some(player)
    }

    /// What whoever is to act may do. There is nothing once the game is over.
    #[must_use]
    pub fn actions(&self) -> Vec<Action> {
        match self.opening() {
            _ if self.outcome().is_some() => Vec::new(),
            Some(opening) => opening.actions(),
            None if self.position.may_pass() => vec![Action::Place(Zone::Anywhere), Action::Pass],
            None => vec![Action::Place(Zone::Anywhere)],
        }
    }

    /// The fifth moves of which one is now to be kept.
    #[must_use]
    pub fn offers(&self) -> &[Point] {
        self.opening().map_or(&[], Opening::offers)
    }

    /// Whether [`Game::take_back`] would do anything.
    #[must_use]
    pub fn can_take_back(&self) -> bool {
        self.resigned.is_some() || self.persons_last_step().is_some()
    }

    /// How the game ended, on the board or by resignation.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let given_up = self.resigned.map(|loser| Outcome::Win(!loser));
        given_up.or_else(|| self.position.outcome())
    }

    /// The colour that gave the game up.
    #[must_use]
    pub fn resigned(&self) -> Option<Color> {
        self.resigned
    }

    fn actor(&self) -> Seat {
        let by_color = Seat::BOTH[self.position.to_move()];
        self.opening().map_or(by_color, Opening::actor)
    }

    fn persons_last_step(&self) -> Option<usize> {
        self.history.iter().rposition(|it| it.0 == self.seat)
    }
}
