//! How far a search is likely to move a static score.

use super::Term;

/// A short search raises the score by more than `rise` about one time in seven, and as often lowers
/// it by more than `fall`. Both are in units of [`Uncertainty::POINTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uncertainty {
    pub(crate) rise: u8,
    pub(crate) fall: u8,
}

impl Uncertainty {
    pub(crate) const POINTS: i32 = 4;
    /// What an evaluation that cannot tell says of every position. A network adds to it.
    pub(crate) const USUAL: Self = Self { rise: 25, fall: 25 };
    #[cfg(feature = "lab")]
    pub(crate) const USUAL_NATS: f32 = Self::nats(Self::USUAL.rise);
    #[cfg(feature = "lab")]
    pub(crate) const LARGEST_NATS: f32 = Self::nats(u8::MAX);

    /// How far the rise and the fall are above the usual.
    pub(crate) fn surplus(self) -> [i32; 2] {
        [self.rise, self.fall].map(|units| i32::from(units) - i32::from(Self::USUAL.rise))
    }

    /// So many points more than usual.
    #[inline(always)]
    pub(super) fn beyond_usual(rise: i32, fall: i32) -> Self {
        let units = |points: i32| i32::from(Self::USUAL.rise) + points.div_euclid(Self::POINTS);
        Self {
            rise: units(rise).clamp(0, u8::MAX.into()) as u8,
            fall: units(fall).clamp(0, u8::MAX.into()) as u8,
        }
    }

    #[cfg(feature = "lab")]
    const fn nats(units: u8) -> f32 {
        (units as i32 * Self::POINTS) as f32 / Term::POINTS_A_NAT as f32
    }
}
