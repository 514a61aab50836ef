use std::fmt;
use std::ops::{Add, Neg, Sub};

use crate::eval::Term;

/// How good a position is for the side to move: an estimate, or a forced win or loss.
///
/// An estimate of `s` stands for an expected result of `1 / (1 + exp(-s / 200))`. Scores are
/// ordered, and a shorter win is the greater.
///
/// ```
/// use pentad::{Engine, Limits, Position};
///
/// let position: Position = "h8 a1 i8 a15 j8 o1".parse()?;
/// let score = Engine::new().search(&position, &Limits::default().depth(4))?.score();
/// assert_eq!((score.win_in(), score.value()), (Some(3), 29_997));
/// assert_eq!((score.win_chance(), (-score).win_chance()), (1.0, 0.0));
/// assert_eq!(score.to_string(), "+M3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(Self::WIN + 1);
    pub(crate) const MAX_ESTIMATE: i32 = 10_000;
    const WIN: i32 = 30_000;
    const LONGEST_WIN: i32 = Self::WIN - 2_000;

    /// The score as a number. A win in `n` plies is `30000 - n`; estimates stay within ±10000.
    #[must_use]
    pub fn value(self) -> i32 {
        self.0
    }

    /// The plies to the end of a forced game: positive for a win, negative for a loss.
    #[must_use]
    pub fn win_in(self) -> Option<i32> {
        self.is_decided()
            .then(|| (Self::WIN - self.0.abs()) * self.0.signum())
    }

    /// The expected result, from 0 for a loss to 1 for a win. A draw counts as a half.
    #[must_use]
    pub fn win_chance(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / Term::POINTS_A_NAT as f32).exp())
    }

    /// The win chance, such as `62%`. Only a forced result reads 0% or 100%.
    #[must_use]
    pub fn percent(self) -> String {
        let doubt = if self.is_decided() { 0.0 } else { 1.0 };
        let percent = (100.0 * self.win_chance()).clamp(doubt, 100.0 - doubt);
        format!("{percent:.0}%")
    }

    pub(crate) fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// The inverse of [`Score::value`].
    pub(crate) const fn from_value(value: i32) -> Self {
        Self(value)
    }

    pub(crate) const fn win(plies: usize) -> Self {
        Self(Self::WIN - plies as i32)
    }

    pub(crate) const fn loss(plies: usize) -> Self {
        Self(plies as i32 - Self::WIN)
    }

    pub(crate) fn is_win(self) -> bool {
        self.0 >= Self::LONGEST_WIN
    }

    pub(crate) fn is_loss(self) -> bool {
        self.0 <= -Self::LONGEST_WIN
    }

    pub(crate) fn is_decided(self) -> bool {
        self.0.abs() >= Self::LONGEST_WIN
    }

    /// This score, or else the `proven` win or loss, unless this is a quicker one.
    pub(crate) fn held_to(self, proven: Self) -> Self {
        if proven.is_win() {
            self.max(proven)
        } else {
            self.min(proven)
        }
    }

    /// An estimate times `numerator` over `denominator`, to the nearest point. A forced result stays.
    pub(crate) fn scaled(self, numerator: i32, denominator: i32) -> Self {
        if self.is_decided() {
            return self;
        }
        let size = (self.0.abs() * numerator + denominator / 2) / denominator;
        Self::estimate(size * self.0.signum())
    }

    /// The same result, reached `plies` later (or sooner, if negative).
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.is_decided() {
            Self(self.0 - plies * self.0.signum())
        } else {
            self
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    /// `+35`, or `+M7` for a win in seven plies.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.win_in() {
            Some(plies) if plies < 0 => write!(f, "-M{}", -plies),
            Some(plies) => write!(f, "+M{plies}"),
            None => write!(f, "{:+}", self.0),
        }
    }
}

/// A difference between estimates. Being private, it keeps arithmetic out of the public API.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margin(pub(crate) i32);

impl Add<Margin> for Score {
    type Output = Self;

    fn add(self, margin: Margin) -> Self {
        Self(self.0 + margin.0)
    }
}

impl Sub<Margin> for Score {
    type Output = Self;

    fn sub(self, margin: Margin) -> Self {
        Self(self.0 - margin.0)
    }
}
