//! How often a pass meets each position.
//!
//! An error about a position that is all but won costs the search a game, and the loss next to
//! nothing. So those positions come up more often. That leans the scores towards the side that may
//! have a win and widens their uncertainty; the calibration corrects what is shown.

use super::inputs::PositionIndex;

/// A label that is further than this from one half is sure.
const SURE_LEAD: f32 = 0.47;
const SURE_REPEATS: f32 = 2.5;
/// A few drawn games hold most of the positions from this many stones on.
const LATE_STONES: usize = 44;
const LATE_REPEATS: f32 = 0.4;

/// Repeats and thins out the `entries` of one game, whose opening has so many `stones`.
pub(super) fn resampled(entries: Vec<PositionIndex>, stones: usize) -> Vec<PositionIndex> {
    let (mut sampled, mut owed) = (Vec::new(), 0.5);
    for entry in entries {
        owed += repeats(stones + usize::from(entry.turn), entry.label);
        while owed >= 1.0 {
            sampled.push(entry);
            owed -= 1.0;
        }
    }
    sampled
}

fn repeats(stones: usize, label: f32) -> f32 {
    let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
    factor((label - 0.5).abs() > SURE_LEAD, SURE_REPEATS)
        * factor(stones >= LATE_STONES, LATE_REPEATS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sure_positions_come_up_more_often_and_late_ones_less() {
        let count = |stones, label| {
            let entries = (0..20).map(|turn| PositionIndex {
                game: 0,
                turn,
                label,
            });
            resampled(entries.collect(), stones).len()
        };
        assert_eq!([0.01, 0.6, 1.0].map(|label| count(5, label)), [50, 20, 50]);
        assert_eq!([0.01, 0.6].map(|label| count(60, label)), [20, 8]);
    }
}
