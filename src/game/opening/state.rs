//! The one state machine of all the opening rules.

use super::{Action, OpeningError, OpeningRule, Step, Zone};
use crate::game::{Color, Point, Position, PositionError, Twins, Variant};

/// Yamaguchi names no ceiling. This one is far above any count that is played.
const MOST_OFFERS: usize = 50;
/// A fifth move and its twins are never more than this.
const MOST_ALIKE: usize = 4;

/// A player's place in a game, which unlike the colour never changes.
///
/// ```
/// use pentad::opening::Seat;
/// assert_eq!(Seat::First.other(), Seat::Second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Seat {
    /// Opens the game, as black.
    First,
    /// Starts as white.
    Second,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent's.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A game under an opening rule: the steps so far, who acts next, and what they may do. Once it
/// [is settled](Opening::is_settled), it goes on taking the moves and passes of the game.
///
/// ```
/// use pentad::opening::{Action, Opening, OpeningRule, Seat, Step};
/// use pentad::{BoardSize, Color, Rule, Variant};
///
/// let renju = Variant::new(BoardSize::default(), Rule::Renju);
/// let mut opening = Opening::new(OpeningRule::Rif, renju)?;
/// for step in ["h8", "h9", "h7", "swap", "h6"] {
///     opening.take(step.parse()?)?;
/// }
/// assert_eq!((opening.actor(), opening.actions()), (Seat::Second, vec![Action::Offer(2)]));
/// assert!(opening.take("offer=g8/i7".parse()?).is_err());
/// opening.take("offer=g8/g9".parse()?)?;
/// opening.take(Step::Keep(opening.offers()[1]))?;
/// assert!(opening.is_settled());
/// assert_eq!(opening.color_of(Seat::First), Color::White);
/// assert_eq!(opening.position().to_string(), "15x15 renju: h8 h9 h7 h6 g9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    position: Position,
    steps: Vec<Step>,
    black: Seat,
    added_two: bool,
    declared: Option<usize>,
    /// They stay here after one is kept.
    offered: Vec<Point>,
}

impl Opening {
    /// An empty board, with the first seat to act.
    ///
    /// # Errors
    /// If the rule speaks of central squares, and the board is smaller than 9x9.
    pub fn new(rule: OpeningRule, variant: Variant) -> Result<Self, OpeningError> {
        if !rule.fits(variant.size()) {
            return Err(OpeningError::SmallBoard(rule));
        }
        Ok(Self {
            rule,
            position: Position::new(variant),
            steps: Vec::new(),
            black: Seat::First,
            added_two: false,
            declared: None,
            offered: Vec::new(),
        })
    }

    /// The game after `steps`.
    ///
    /// # Errors
    /// As [`Opening::new`] and [`Opening::take`].
    pub fn from_steps(
        rule: OpeningRule,
        variant: Variant,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Self, OpeningError> {
        let mut opening = Self::new(rule, variant)?;
        steps.into_iter().try_for_each(|step| opening.take(step))?;
        Ok(opening)
    }

    /// The opening rule.
    #[must_use]
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones that are down. Offers are not among them.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// All that the players have done.
    #[must_use]
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Each step, with the game as it was before.
    pub(crate) fn history(&self) -> impl Iterator<Item = (Self, &Step)> {
        let mut game = Self::new(self.rule, self.position.variant()).ok();
        self.steps.iter().map_while(move |step| {
            let before = game.clone()?;
            game.as_mut()?.take(step.clone()).ok()?;
            Some((before, step))
        })
    }

    /// How many stones were placed before the opening was settled.
    #[must_use]
    pub fn stones_by_rule(&self) -> usize {
        let steps = self.history().take_while(|it| !it.0.is_settled());
        steps.filter_map(|it| it.1.as_move()).count()
    }

    /// The fifth moves of which white must now keep one. At any other step there are none.
    #[must_use]
    pub fn offers(&self) -> &[Point] {
        match self.steps.last() {
            Some(Step::Offer(points)) => points,
            _ => &[],
        }
    }

    /// How many fifth moves black is bound to offer, once that is known.
    #[must_use]
    pub fn offer_count(&self) -> Option<usize> {
        (self.declared).or((self.rule == OpeningRule::Rif).then_some(2))
    }

    /// The colour that `seat` holds now.
    #[must_use]
    pub fn color_of(&self, seat: Seat) -> Color {
        Color::BOTH[usize::from(seat != self.black)]
    }

    /// The seat that holds `color` now.
    pub(crate) fn seat_of(&self, color: Color) -> Seat {
        [self.black, self.black.other()][color]
    }

    /// Who takes the next step.
    #[must_use]
    pub fn actor(&self) -> Seat {
        use OpeningRule::{Rif, Soosyrv8, Swap, Swap2, Yamaguchi};

        let mover = self.seat_of(self.position.to_move());
        match (self.rule, self.position.stones().len()) {
            (Swap | Swap2 | Rif | Yamaguchi | Soosyrv8, 0..3) => Seat::First,
            (Swap2, 3) if self.added_two => Seat::Second,
            _ if matches!(self.demands()[..], [Action::Declare(_) | Action::Keep]) => mover.other(),
            _ => mover,
        }
    }

    /// What the [actor](Opening::actor) may do. There is nothing once the game is over.
    #[must_use]
    pub fn actions(&self) -> Vec<Action> {
        if self.position.last_move_ends_game() || self.position.is_drawn_by_passes() {
            return Vec::new();
        }
        let mut actions = self.demands();
        if actions.is_empty() {
            actions.push(Action::Place(Zone::Anywhere));
            // The stone that follows a swap or a kept offer is still part of the opening.
            let is_due = matches!(self.steps.last(), Some(Step::Swap | Step::Keep(_)));
            actions.extend((self.position.may_pass() && !is_due).then_some(Action::Pass));
        }
        actions
    }

    /// Whether the colours are final, and only ordinary moves remain.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        self.demands().is_empty()
    }

    /// The number of the stone after which the actor's opponent may swap, if the actor is placing
    /// the stones up to it.
    #[must_use]
    pub fn swap_after(&self) -> Option<usize> {
        let stones = self.position.stones().len();
        let last = match self.rule {
            OpeningRule::Pro | OpeningRule::LongPro => 0,
            OpeningRule::SwapFirst => 1,
            OpeningRule::Swap2 if self.added_two => 5,
            OpeningRule::Soosyrv8 if stones == 3 => 4,
            OpeningRule::Taraguchi10 if self.offered.is_empty() => 5.min(stones + 1),
            _ => 3,
        };
        (stones < last).then_some(last)
    }

    /// The rules themselves: what may be done next, or nothing when the opening is settled.
    fn demands(&self) -> Vec<Action> {
        use Action::{AddTwo, Declare, Keep, Offer, Place};
        use OpeningRule::{LongPro, Pro, Rif, Soosyrv8, Swap, Swap2, SwapFirst};
        use OpeningRule::{Taraguchi10, Yamaguchi};

        let stones = self.position.stones().len();
        let anywhere = Place(Zone::Anywhere);
        let inside = Place(Zone::Inside(2 * stones as u32 + 1));
        // A colour that has just changed hands cannot be handed back.
        let may_swap = self.steps.last() != Some(&Step::Swap);
        let swap = may_swap.then_some(Action::Swap);
        let or_swap = |action| swap.into_iter().chain([action]).collect();
        match (self.rule, stones, self.offer_count()) {
            (_, 4, _) if !self.offered.is_empty() => vec![Keep],

            (Swap | Swap2, 0..3, _) | (SwapFirst, 0, _) | (Pro | LongPro, 1, _) => vec![anywhere],
            (Swap2, 3 | 4, _) if self.added_two => vec![anywhere],
            (Swap2, 3, _) if may_swap => vec![Action::Swap, anywhere, AddTwo],
            (Swap2, 5, _) if may_swap && self.added_two => or_swap(anywhere),
            (Swap, 3, _) | (SwapFirst, 1, _) if may_swap => or_swap(anywhere),

            (Pro | LongPro | Taraguchi10, 0, _) | (Rif | Yamaguchi | Soosyrv8, 0..3, _) => {
                vec![inside]
            }
            (Pro, 2, _) => vec![Place(Zone::Outside(5))],
            (LongPro, 2, _) => vec![Place(Zone::Outside(7))],

            (Yamaguchi, 3, None) => {
                let vacant = self.position.variant().size().capacity() - 4;
                vec![Declare(MOST_OFFERS.min(vacant / MOST_ALIKE))]
            }
            (Rif | Yamaguchi | Soosyrv8, 3, _) => or_swap(anywhere),
            (Rif | Yamaguchi, 4, Some(count)) => vec![Offer(count)],
            (Soosyrv8, 4, None) => vec![Declare(8)],
            (Soosyrv8, 4, Some(count)) => or_swap(Offer(count)),

            (Taraguchi10, 4, _) if may_swap => vec![Action::Swap, inside, Offer(10)],
            (Taraguchi10, 1..=4, _) => or_swap(inside),
            (Taraguchi10, 5, _) if may_swap && self.offered.is_empty() => or_swap(anywhere),
            _ => Vec::new(),
        }
    }

    /// Takes a step for the [actor](Opening::actor). A forbidden move is accepted, and loses.
    ///
    /// # Errors
    /// If the step is not legal. Nothing changes then.
    pub fn take(&mut self, step: Step) -> Result<(), OpeningError> {
        self.check(&step)?;
        if let Some(next) = step.as_move() {
            self.position.replay(next)?;
        }
        match &step {
            Step::Swap => self.black = self.black.other(),
            Step::AddTwo => (self.black, self.added_two) = (Seat::Second, true),
            Step::Declare(count) => self.declared = Some(*count),
            Step::Offer(points) => self.offered.clone_from(points),
            Step::Place(_) | Step::Keep(_) | Step::Pass => {}
        }
        self.steps.push(step);
        Ok(())
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> Option<Step> {
        let (last, earlier) = self.steps.split_last()?;
        let (last, variant) = (last.clone(), self.position.variant());
        *self = Self::from_steps(self.rule, variant, earlier.to_vec()).ok()?;
        Some(last)
    }

    /// Checks some fifth moves, however many, so that a player can be told of twins one by one.
    ///
    /// # Errors
    /// If a point cannot take a stone, or two are twins.
    pub fn check_offers(&self, points: &[Point]) -> Result<(), OpeningError> {
        let twins = Twins::of_shape(&self.position);
        for (index, &point) in points.iter().enumerate() {
            self.position.check_room(point)?;
            if let Some(&twin) = points[..index]
                .iter()
                .find(|&&it| twins.are_alike(it, point))
            {
                return Err(OpeningError::Twins(twin, point));
            }
        }
        Ok(())
    }

    fn check(&self, step: &Step) -> Result<(), OpeningError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let actions = self.actions();
        require(!actions.is_empty(), PositionError::GameOver.into())?;
        for &action in &actions {
            return match (action, step) {
                (Action::Place(zone), &Step::Place(point)) => {
                    self.position.check_room(point)?;
                    let error = OpeningError::WrongZone(self.position.stones().len() + 1, zone);
                    require(zone.contains(self.position.variant().size(), point), error)
                }
                (Action::Declare(most), Step::Declare(count)) => {
                    require((1..=most).contains(count), OpeningError::WrongCount(most))
                }
                (Action::Offer(expected), Step::Offer(points)) => {
                    let found = points.len();
                    require(
                        found == expected,
                        OpeningError::WrongOffers { expected, found },
                    )?;
                    self.check_offers(points)
                }
                (Action::Keep, &Step::Keep(point)) => require(
                    self.offered.contains(&point),
                    OpeningError::NotOffered(point),
                ),
                (Action::Swap, Step::Swap)
                | (Action::AddTwo, Step::AddTwo)
                | (Action::Pass, Step::Pass) => Ok(()),
                _ => continue,
            };
        }
        Err(OpeningError::OutOfOrder(actions))
    }
}
