//! One entry of a history table.

const LIMIT: i32 = 1 << 13;
const LARGEST_CHANGE: i32 = LIMIT / 2;

/// A record of good and bad news, from -1 to 1, in which the latest counts the most.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally(i16);

impl Tally {
    pub(super) const ZERO: Self = Self(0);

    /// Moves towards a limit, by less the nearer that is.
    pub(super) fn nudge(&mut self, change: i32) {
        let change = change.clamp(-LARGEST_CHANGE, LARGEST_CHANGE);
        self.0 += (change - i32::from(self.0) * change.abs() / LIMIT) as i16;
    }

    /// The sum of each tally times its weight.
    #[inline(always)]
    pub(super) fn weigh([a, b, c]: [(Self, i32); 3]) -> i32 {
        let product = |(tally, weight): (Self, i32)| i32::from(tally.0) * weight;
        (product(a) + product(b) + product(c)) >> LIMIT.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_nears_its_limits_and_never_passes_them() {
        let mut tally = Tally::ZERO;
        for (change, expected) in [(i32::MAX, 100), (-300, -100), (1000, 100)] {
            (0..1000).for_each(|_| tally.nudge(change));
            assert_eq!(
                Tally::weigh([(tally, 60), (tally, 40), (tally, 0)]),
                expected
            );
        }
    }
}
