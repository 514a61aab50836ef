//! One entry of a history table.

use super::tunables;

/// News of this size would take a tally all the way to its weight.
const LIMIT: i32 = 1 << 13;
const LARGEST_CHANGE: i32 = LIMIT / 2;
/// A tally counts in this many parts of a unit of its weight.
const PARTS: i32 = 32;

/// A record of good and bad news, in which the latest counts the most. It stays within its weight
/// either way, so that reading it takes no multiplication.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally(i16);

impl Tally {
    pub(super) const ZERO: Self = Self(0);

    /// Moves towards `weight` or its negative, by less the nearer that is.
    pub(super) fn nudge(&mut self, change: i32, weight: i32) {
        let change = change.clamp(-LARGEST_CHANGE, LARGEST_CHANGE);
        let step = change * weight * PARTS - i32::from(self.0) * change.abs();
        self.0 += ((step + LIMIT / 2) >> LIMIT.ilog2()) as i16;
    }

    /// Lets what the last search has learnt count for less.
    pub(super) fn fade(tallies: &mut [Self]) {
        let kept = tunables::history_kept().min(16);
        for tally in tallies {
            tally.0 = (i32::from(tally.0) * kept / 16) as i16;
        }
    }

    #[inline(always)]
    pub(super) fn sum<const N: usize>(tallies: [Self; N]) -> i32 {
        tallies.iter().map(|tally| i32::from(tally.0)).sum::<i32>() >> PARTS.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_nears_its_limits_and_never_passes_them() {
        let mut tally = Tally::ZERO;
        for (change, expected) in [(i32::MAX, 100), (-300, -100), (1000, 100)] {
            (0..1000).for_each(|_| tally.nudge(change, 50));
            assert!((Tally::sum([tally, tally]) - expected).abs() <= 1);
        }
    }
}
