//! The decisions of the Swap2 opening. White is to move in every position judged here.

use super::balance::{Round, balance};
use super::offers::Offers;
use crate::game::{Color, Point, Position};
use crate::limits::{Limits, Meter};
use crate::search::{Engine, Score, SearchError};

/// A score this near to zero is no reason to prefer a colour.
const UNCLEAR: i32 = 20;
/// For each round, the offers kept from the last and the offers judged.
const ROUNDS: [(usize, usize); 6] = [(0, 48), (12, 24), (8, 12), (6, 6), (3, 3), (2, 2)];

/// What to do at a step of Swap2.
///
/// ```
/// use pentad::opening::{Swap2Choice, swap2};
/// use pentad::{Engine, Limits};
///
/// let black_leads = "h8 a1 i8".parse()?;
/// let decision = swap2(&mut Engine::new(), &black_leads, &Limits::default().nodes(5_000), 1)?;
/// assert_eq!(decision.choice, Swap2Choice::Black);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
pub enum Swap2Choice {
    /// Take black.
    Black,
    /// Take white, and play this move.
    White(Point),
    /// Add these stones, and let the opponent choose.
    Offer(Vec<Point>),
}

/// The answer of [`swap2`].
///
/// ```
/// use pentad::{Engine, Limits, opening};
///
/// let limits = Limits::default().nodes(5_000);
/// let decision = opening::swap2(&mut Engine::new(), &"h8 a1 i8".parse()?, &limits, 1)?;
/// assert!(decision.score.win_chance() < 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Swap2Decision {
    /// What to do.
    pub choice: Swap2Choice,
    /// For white, with the stones of an offer on the board.
    pub score: Score,
}

/// Why a position is no step of Swap2.
///
/// ```
/// use pentad::opening::{Swap2Error, swap2};
/// use pentad::{Engine, Limits};
///
/// let refusal = swap2(&mut Engine::new(), &"h8 i9".parse()?, &Limits::default(), 1);
/// assert_eq!(refusal, Err(Swap2Error::Stones(2)));
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Swap2Error {
    /// The board holds this many stones.
    #[error("this step of Swap2 needs 0, 3 or 5 stones, found {0}")]
    Stones(usize),
    /// The turn is not the one that playing the stones would give.
    #[error("in Swap2 black plays first, and white is to move after 3 or 5 stones")]
    Turn,
    /// There is no move.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// Opens a game of Swap2 on an empty board, or answers at 3 or 5 stones. The time and the nodes in
/// `limits` are for all its searches together, and the same `seed` tries the same offers.
///
/// ```
/// use pentad::opening::{Swap2Choice, swap2};
/// use pentad::{Engine, Limits, Position, Variant};
///
/// let empty = Position::new(Variant::default());
/// let decision = swap2(&mut Engine::new(), &empty, &Limits::default().nodes(20_000), 7)?;
/// assert!(matches!(decision.choice, Swap2Choice::Offer(stones) if stones.len() == 3));
/// # Ok::<(), pentad::opening::Swap2Error>(())
/// ```
///
/// # Errors
/// If the position is not one of those steps.
pub fn swap2(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    seed: u64,
) -> Result<Swap2Decision, Swap2Error> {
    let stones = position.stones().len();
    if !matches!(stones, 0 | 3 | 5) {
        return Err(Swap2Error::Stones(stones));
    }
    if position.to_move() != Color::BOTH[stones % 2] {
        return Err(Swap2Error::Turn);
    }
    let mut meter = Meter::start(limits);
    if stones == 0 {
        let (stones, score) = offer(engine, &mut meter, Offers::new(position, 3, seed))?;
        let (choice, score) = (Swap2Choice::Offer(stones), score.unwrap_or(Score::DRAW));
        return Ok(Swap2Decision { choice, score });
    }

    let may_offer = stones == 3;
    let analysis = engine.search(position, &meter.share(if may_offer { 2 } else { 1 }))?;
    meter.charge(analysis.nodes);
    let (score, is_unclear) = (analysis.score(), |score: Score| {
        score.value().abs() <= UNCLEAR
    });
    if may_offer
        && is_unclear(score)
        && let (stones, Some(score)) = offer(engine, &mut meter, Offers::new(position, 2, seed))?
        && is_unclear(score)
    {
        let choice = Swap2Choice::Offer(stones);
        return Ok(Swap2Decision { choice, score });
    }
    let choice = if score < Score::DRAW {
        Swap2Choice::Black
    } else {
        Swap2Choice::White(analysis.best())
    };
    Ok(Swap2Decision { choice, score })
}

/// The most even of `offers`, with its score unless there was no time to search any.
fn offer(
    engine: &mut Engine,
    meter: &mut Meter,
    mut offers: Offers,
) -> Result<(Vec<Point>, Option<Score>), SearchError> {
    let rounds = ROUNDS.map(|(kept, places)| Round {
        kept,
        places,
        nodes: None,
    });
    let best = balance(engine, meter, &rounds, |field, places| {
        offers.fill(field, places);
    });
    let best = best.ok_or(SearchError::BoardFull)?;
    Ok((offers.added(&best), best.score))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn searching_makes_an_offer_more_even() {
        let (mut engine, empty) = (Engine::new(), Position::new(Variant::default()));
        let mut imbalance = |nodes| -> i32 {
            let of_seed = |seed| {
                let decision = swap2(&mut engine, &empty, &Limits::default().nodes(nodes), seed);
                let Swap2Choice::Offer(stones) = decision.unwrap().choice else {
                    panic!("the first step is an offer");
                };
                let position = Position::from_moves(empty.variant(), &stones).unwrap();
                engine.clear();
                let analysis = engine.search(&position, &Limits::default().nodes(3000));
                analysis.unwrap().score().value().abs()
            };
            (0..6).map(of_seed).sum()
        };
        let (blind, searched) = (imbalance(0), imbalance(30_000));
        assert!(2 * searched < blind, "{searched} against {blind}");
    }
}
