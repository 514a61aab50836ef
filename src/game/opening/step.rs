use std::fmt;
use std::str::FromStr;

use crate::game::notation::excerpt;
use crate::game::{Move, Notation, NotationError, Point};

/// What a player does under an opening rule. As text it is one word.
///
/// ```
/// use pentad::{Point, opening::Step};
///
/// assert_eq!("h8".parse(), Ok(Step::Place(Point::new(7, 7))));
/// for text in ["7,7", "swap", "add-two", "declare=2", "offer=6,7/9,8", "keep=6,7", "pass"] {
///     assert_eq!(text.parse::<Step>()?.to_string(), text);
/// }
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Step {
    /// Places the next stone. Odd stones are black, whoever places them.
    Place(Point),
    /// Exchanges the players' colours, and moves no stone.
    Swap,
    /// In Swap2, takes on stones 4 and 5 and the colour black. The opener may then swap.
    AddTwo,
    /// Says how many fifth moves black must offer.
    Declare(usize),
    /// Offers these fifth moves.
    Offer(Vec<Point>),
    /// Keeps this offer, which becomes stone 5.
    Keep(Point),
    /// Gives the turn away.
    Pass,
}

impl Step {
    /// The move that it adds to the game, if any.
    #[must_use]
    pub fn as_move(&self) -> Option<Move> {
        match *self {
            Self::Place(point) | Self::Keep(point) => Some(Move::Play(point)),
            Self::Pass => Some(Move::Pass),
            _ => None,
        }
    }

    /// What a player who takes it does, such as `offers g8 g9`.
    #[must_use]
    pub fn deed(&self, notation: Notation) -> String {
        match self {
            Self::Place(point) => format!("plays {}", notation.name(*point)),
            Self::Swap => "swaps".to_owned(),
            Self::AddTwo => "adds two stones".to_owned(),
            Self::Declare(1) => "declares 1 fifth move".to_owned(),
            Self::Declare(count) => format!("declares {count} fifth moves"),
            Self::Offer(points) => format!("offers {}", notation.line(points)),
            Self::Keep(point) => format!("keeps {}", notation.name(*point)),
            Self::Pass => "passes".to_owned(),
        }
    }
}

impl From<Point> for Step {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl From<Move> for Step {
    fn from(next: Move) -> Self {
        next.point().map_or(Self::Pass, Self::Place)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(point) => point.fmt(f),
            Self::Swap => f.write_str("swap"),
            Self::AddTwo => f.write_str("add-two"),
            Self::Declare(count) => write!(f, "declare={count}"),
            Self::Offer(points) => {
                let words: Vec<String> = points.iter().map(Point::to_string).collect();
                write!(f, "offer={}", words.join("/"))
            }
            Self::Keep(point) => write!(f, "keep={point}"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Step {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let word = text.to_ascii_lowercase();
        let step = match word.split_once('=').unwrap_or((&word, "")) {
            ("swap", "") => Some(Self::Swap),
            ("add-two", "") => Some(Self::AddTwo),
            ("declare", count) => count.parse().ok().map(Self::Declare),
            ("keep", point) => point.parse().ok().map(Self::Keep),
            ("offer", points) => {
                let points: Result<_, _> = points.split('/').map(str::parse).collect();
                points.ok().map(Self::Offer)
            }
            _ => word.parse::<Move>().ok().map(Self::from),
        };
        step.ok_or_else(|| {
            NotationError::new(format!("{:?} is no step of an opening", excerpt(text)))
        })
    }
}
