//! What it will cost to improve a trained network.

use std::time::Duration;

use pentad::lab::training::{POSITIONS_FOR_FULL_RATE, Round};

/// How far a run has come that has kept nothing up to `round`, which played `games` and took
/// `work` on all cores together. None once it has the positions.
pub(super) fn describe(round: &Round, games: u32, work: Duration) -> Option<String> {
    let share = round.positions as f64 / POSITIONS_FOR_FULL_RATE as f64;
    let rounds = f64::from(round.number) / share;
    (share < 1.0).then(|| {
        format!(
            "  {} positions so far, {:.1}% of the {POSITIONS_FOR_FULL_RATE} that a trained network \
             needs to learn at its full rate; that is about {:.0} games and {:.1} core-hours",
            round.positions,
            100.0 * share,
            rounds * f64::from(games),
            rounds * work.as_secs_f64() / 3600.0,
        )
    })
}

#[cfg(test)]
mod tests {
    use pentad::lab::training::Loss;

    use super::*;

    #[test]
    fn the_cost_is_that_of_a_round_times_the_rounds_needed() {
        let loss = Loss {
            positions: 0.5,
            moves: 2.0,
        };
        let round = |positions| Round {
            number: 2,
            positions,
            loss_before: loss,
            loss,
            wins: 1,
            losses: 1,
            draws: 0,
            elo: 0.0,
            elo_low: -1.0,
            elo_high: 1.0,
            kept: false,
        };
        let describe = |positions| describe(&round(positions), 1000, Duration::from_secs(90));
        let line = describe(50_000).unwrap();
        assert!(line.contains("50000 positions so far, 1.2%"), "{line}");
        assert!(line.ends_with("160000 games and 4.0 core-hours"), "{line}");
        assert_eq!(describe(POSITIONS_FOR_FULL_RATE), None);
    }
}
