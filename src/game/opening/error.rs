use super::rule::WIDEST_SQUARE;
use super::{Action, OpeningRule, Zone};
use crate::game::{BoardSize, Notation, Point, PositionError};

/// Why an opening rule or a step is refused.
///
/// ```
/// use pentad::opening::{Opening, OpeningRule, Step};
///
/// let mut opening = Opening::new(OpeningRule::Pro, pentad::Variant::default())?;
/// let refusal = opening.take(Step::Swap).unwrap_err();
/// assert_eq!(refusal.to_string(), "the next step is to place a stone on the centre");
/// # Ok::<(), pentad::opening::OpeningError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Notation::new(BoardSize::INFINITE)))]
#[non_exhaustive]
pub enum OpeningError {
    /// The text names no opening rule.
    UnknownRule,
    /// The board has no room for this rule's central squares.
    SmallBoard(OpeningRule),
    /// The step is none of these, which are allowed now.
    OutOfOrder(Vec<Action>),
    /// The stone with this number must lie in this zone.
    WrongZone(usize, Zone),
    /// The count that is declared must be from 1 to this.
    WrongCount(usize),
    /// Too many or too few fifth moves are offered.
    WrongOffers {
        /// As the rule or the declaration has it.
        expected: usize,
        /// In the step.
        found: usize,
    },
    /// These two offers are equal by a symmetry of the four stones, or are the same point.
    Twins(Point, Point),
    /// This point is not among the offers.
    NotOffered(Point),
    /// No stone can go there, or the game is over.
    Position(PositionError),
}

impl OpeningError {
    /// The reason, with points as `notation` names them.
    #[must_use]
    pub fn explain(&self, notation: Notation) -> String {
        let name = |point: &Point| notation.name(*point);
        match self {
            Self::UnknownRule => format!("expected {}", alternatives(OpeningRule::ALL)),
            Self::SmallBoard(rule) => {
                format!("{rule} needs a board of {WIDEST_SQUARE}x{WIDEST_SQUARE} or more")
            }
            Self::OutOfOrder(actions) => format!("the next step is to {}", alternatives(actions)),
            Self::WrongZone(stone, zone) => format!("stone {stone} must lie {zone}"),
            Self::WrongCount(most) => format!("the count must be from 1 to {most}"),
            Self::WrongOffers { expected, found } => {
                format!("black must {}, not {found}", Action::Offer(*expected))
            }
            Self::Twins(one, other) if one == other => format!("{} is offered twice", name(one)),
            Self::Twins(one, other) => format!(
                "{} and {} are twins: they make the same shape with the four stones",
                name(one),
                name(other)
            ),
            Self::NotOffered(point) => format!("{} is not among the offers", name(point)),
            Self::Position(PositionError::Occupied(at)) => format!("{} is occupied", name(at)),
            Self::Position(error) => error.to_string(),
        }
    }
}

impl From<PositionError> for OpeningError {
    fn from(error: PositionError) -> Self {
        Self::Position(error)
    }
}

/// `a, b or c`
fn alternatives(items: &[impl ToString]) -> String {
    let mut words: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() {
        last
    } else {
        format!("{} or {last}", words.join(", "))
    }
}
