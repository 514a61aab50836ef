//! Between the search's own scores and those that it gives out.
//!
//! The search's are the network's, but compressed where one side is sure to win. There the network's
//! scores swing by hundreds of points that mean nothing, and every margin would be too narrow.

use super::Score;
use super::worker::MAX_PLY;
use crate::eval::Calibration;
use crate::game::Position;

/// From this score on, which is a win chance of 97%, so many of the network's points count as one.
const SURE: i32 = 700;
const COMPRESSION: i32 = 4;

/// The search's own score for so many of the evaluation's `points`.
#[inline]
pub(super) fn compressed(points: i32) -> Score {
    let unsure = points.clamp(-SURE, SURE);
    Score::estimate(unsure + (points - unsure) / COMPRESSION)
}

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Both are the calibration's, for the stones at the root.
    percent: i32,
    lead: i32,
}

impl Scale {
    /// For a search of `position`, whose game is drawn after `last_ply` more moves.
    pub(super) fn new(calibration: Calibration, position: &Position, last_ply: usize) -> Self {
        let stones = position.stones().len();
        // A draw must read as even, so there is no lead where the search can reach one.
        let is_end_far = last_ply > MAX_PLY;
        Self {
            percent: calibration.percent(stones),
            lead: i32::from(is_end_far) * calibration.opening_lead(position.to_move(), stones),
        }
    }

    pub(super) fn shown(self, own: Score) -> Score {
        if own.is_decided() {
            return own;
        }
        let unsure = own.value().clamp(-SURE, SURE);
        let points = unsure + (own.value() - unsure) * COMPRESSION;
        Score::estimate(points + self.lead).scaled(self.percent, 100)
    }

    /// The inverse of [`Scale::shown`], but for rounding.
    pub(super) fn own(self, shown: Score) -> Score {
        if shown.is_decided() {
            return shown;
        }
        compressed(shown.scaled(100, self.percent).value() - self.lead)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_compression_is_never_shown() {
        let cases = || (-6000..6000).zip([100, 150].into_iter().cycle());
        let with_lead = |lead| cases().map(move |case| (case, lead));
        for ((points, percent), lead) in [0, 30, -30].into_iter().flat_map(with_lead) {
            let scale = Scale { percent, lead };
            let shown = scale.shown(compressed(points));
            assert!((shown.value() - (points + lead) * percent / 100).abs() <= 2 * COMPRESSION);
            assert_eq!(scale.own(shown), compressed(points));
            assert_eq!(scale.shown(scale.own(Score::win(9))), Score::win(9));
        }
    }
}
