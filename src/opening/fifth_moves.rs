//! What a position is worth when black must offer several fifth moves. White keeps the worst of
//! them, so with `n` offers it is worth black's `n`th best move.

use std::ops::RangeInclusive;

use super::balance::Appraisal;
use super::judge::Judge;
use crate::game::{Point, Position, Twins};
use crate::search::{Line, Score, SearchError};

/// An opening of three stones is judged by this many of white's answers.
const ANSWERS: usize = 3;

/// Black's best `count` fifth moves that are not twins, best first.
pub(super) fn best_offers(
    judge: &mut Judge,
    position: &Position,
    count: usize,
) -> Result<Vec<Line>, SearchError> {
    let mut lines = judge.lines(position, count, Twins::of_shape(position))?;
    lines.truncate(count);
    Ok(lines)
}

/// At four stones, white's score against 1 offer, against 2, and so on up to `most`.
pub(super) fn scores(
    judge: &mut Judge,
    position: &Position,
    most: usize,
) -> Result<Vec<Score>, SearchError> {
    let offers = best_offers(judge, position, most)?;
    Ok(offers.iter().map(|line| -line.score).collect())
}

/// As [`scores`], at three stones, where white finds the best answer to each count.
pub(super) fn scores_before_fourth(
    judge: &mut Judge,
    position: &Position,
    most: usize,
) -> Result<Vec<Score>, SearchError> {
    let answers = judge.part(ANSWERS + 1, |judge| best_moves(judge, position, ANSWERS))?;
    let mut best = vec![-Score::INFINITE; most];
    for (index, after) in after_each(position, answers).iter().enumerate() {
        let found = judge.part(ANSWERS - index, |judge| scores(judge, after, most))?;
        for (best, found) in best.iter_mut().zip(found) {
            *best = found.max(*best);
        }
        if judge.meter.is_over() {
            break;
        }
    }
    Ok(best)
}

/// The one of `counts` that gives the most even of `scores`.
pub(super) fn most_even(scores: &[Score], counts: &RangeInclusive<usize>) -> Appraisal {
    let appraise = |(offers, &score)| Appraisal {
        offers,
        ..Appraisal::even(score)
    };
    let all = (1..).zip(scores).skip(counts.start() - 1).map(appraise);
    let best = all.min_by_key(|it| it.cost);
    best.expect("the board has room for every offer")
}

/// The best `count` moves that differ under the board's symmetries.
pub(super) fn best_moves(
    judge: &mut Judge,
    position: &Position,
    count: usize,
) -> Result<Vec<Point>, SearchError> {
    let lines = judge.lines(position, count, Twins::new(position))?;
    Ok(lines.iter().map(|line| line.moves[0]).collect())
}

/// The positions after those of `points` that can be played.
pub(super) fn after_each(position: &Position, points: Vec<Point>) -> Vec<Position> {
    let after = |point| {
        let mut next = position.clone();
        next.play(point).ok().map(|()| next)
    };
    points.into_iter().filter_map(after).collect()
}
