//! What the opponent threatens, and which moves stop it.

use std::ops::ControlFlow;

use super::relevance::{candidates, without_stragglers};
use super::{Proof, SolveError, Verdict, any_vct};
use crate::game::{Move, Outcome, Point, Position};
use crate::limits::{Limits, Meter};

/// The search for the threat takes one part in so many of the limits.
const THREAT_PARTS: u32 = 3;
/// Most moves ignore the threat and are refuted at once, so each gets few nodes at first.
const FIRST_NODES: u64 = 200;
const GROWTH: u64 = 4;

/// The opponent's threat, and the answers to it. A move that is in neither list is proved to lose.
///
/// ```
/// use pentad::{Limits, Point, solve};
///
/// let four = "h8 g8 i8 a1 j8 a15 k8".parse()?;
/// let found = solve::defences(&four, &Limits::default().nodes(50_000))?;
/// assert_eq!(found.threat, Some(vec![Point::new(11, 7)]));
/// assert_eq!([found.defences, found.undecided].concat(), [Point::new(11, 7)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defences {
    /// How the opponent would win after a pass. If no such win was found, no move is tried.
    pub threat: Option<Vec<Point>>,
    /// False if a limit was reached before a threat was either found or ruled out.
    pub is_threat_decided: bool,
    /// The moves after which the opponent has no win by threats.
    pub defences: Vec<Point>,
    /// The moves that were neither refuted nor shown to hold, and fours that put the threat off.
    pub undecided: Vec<Point>,
    /// The moves made in all the searches.
    pub nodes: u64,
}

/// Finds the opponent's win by threats, and tries every legal move against it. The searches share
/// `limits`. On the unbounded board it tries the moves that are in line with the threat or that
/// could help to make a four, and ignores lone stones far from the fight. See [`Defences`] for an example.
///
/// # Errors
/// If the game is over.
pub fn defences(position: &Position, limits: &Limits) -> Result<Defences, SolveError> {
    let mut meter = Meter::start(limits);
    if position.outcome().is_some() {
        return Err(SolveError::GameOver);
    }
    let position = &without_stragglers(position);
    let threat = any_vct(&passed(position), &meter.share(THREAT_PARTS))?;
    meter.charge(threat.nodes);
    let mut found = Defences {
        is_threat_decided: threat.verdict != Verdict::Unknown,
        ..Defences::default()
    };
    if let Some(proof) = &threat.proof {
        let open = sort_out(position, proof, &mut meter, |point, trial| {
            match trial {
                Trial::Holds => found.defences.push(point),
                Trial::Delays => found.undecided.push(point),
                Trial::Loses(_) => {}
            }
            ControlFlow::Continue(())
        });
        found.undecided.extend(open);
        found.defences.sort_unstable();
        found.undecided.sort_unstable();
        found.threat = Some(threat.line);
    }
    found.nodes = meter.nodes();
    Ok(found)
}

/// The longest resistance, if the opponent is shown to win by threats after every move.
pub(super) fn loss(position: &Position, meter: &mut Meter) -> Option<Vec<Move>> {
    if position.may_pass() && position.follows_pass() {
        return None;
    }
    let threat = any_vct(&passed(position), &meter.share(THREAT_PARTS)).ok()?;
    meter.charge(threat.nodes);
    let mut longest: Option<(Point, Vec<Point>)> = None;
    let open = sort_out(position, threat.proof.as_ref()?, meter, |point, trial| {
        let Trial::Loses(win) = trial else {
            return ControlFlow::Break(());
        };
        if longest.as_ref().is_none_or(|it| win.len() > it.1.len()) {
            longest = Some((point, win));
        }
        ControlFlow::Continue(())
    });
    let (first, win) = match longest {
        Some((point, win)) => (Move::Play(point), win),
        None if position.may_pass() => (Move::Pass, threat.line),
        None => return None,
    };
    let line = std::iter::once(first).chain(win.into_iter().map(Move::Play));
    open.is_empty().then(|| line.collect())
}

enum Trial {
    Holds,
    /// With the opponent's win.
    Loses(Vec<Point>),
    /// A four, after whose block a threat still stands.
    Delays,
}

/// Tries the moves against `threat` in rounds, with ever more nodes for those that are left. Shows
/// `settle` each result, and gives the moves that are left when that or the meter ends the work.
fn sort_out(
    position: &Position,
    threat: &Proof,
    meter: &mut Meter,
    mut settle: impl FnMut(Point, Trial) -> ControlFlow<()>,
) -> Vec<Point> {
    let (mut open, mut nodes, mut is_ended) = (candidates(position, threat), FIRST_NODES, false);
    while !open.is_empty() && !is_ended && nodes < u64::MAX {
        open.retain(|&point| {
            is_ended |= meter.is_over();
            if !is_ended && let Some(trial) = try_move(position, point, nodes, meter) {
                is_ended = settle(point, trial).is_break();
                return is_ended;
            }
            true
        });
        nodes = nodes.saturating_mul(GROWTH);
    }
    open
}

/// None if `nodes` do not settle the move.
fn try_move(position: &Position, point: Point, nodes: u64, meter: &mut Meter) -> Option<Trial> {
    let next = after(position, point)?;
    match next.outcome() {
        Some(Outcome::Win(color)) if color != position.to_move() => {
            return Some(Trial::Loses(Vec::new()));
        }
        Some(_) => return Some(Trial::Holds),
        None => {}
    }
    if let Trial::Loses(win) = attack(&next, nodes, meter)? {
        return Some(Trial::Loses(win));
    }
    // The solver sees no threat in a block, unless the block makes a four.
    let Some(resumed) = blocked(&next).filter(|it| blocked(it).is_none()) else {
        return Some(Trial::Holds);
    };
    Some(match attack(&passed(&resumed), nodes, meter)? {
        Trial::Loses(_) => Trial::Delays,
        holds => holds,
    })
}

/// How the side that has just moved fares against the opponent's threats.
fn attack(position: &Position, nodes: u64, meter: &mut Meter) -> Option<Trial> {
    let Ok(solution) = any_vct(position, &meter.at_most(nodes)) else {
        return Some(Trial::Holds);
    };
    meter.charge(solution.nodes);
    match solution.verdict {
        Verdict::Win => Some(Trial::Loses(solution.line)),
        Verdict::NoWin => Some(Trial::Holds),
        _ => None,
    }
}

/// The position after the block, if the side to move faces a four that one stone stops.
fn blocked(position: &Position) -> Option<Position> {
    let near = position.vacancies_near(1).into_iter();
    let fives: Vec<Point> = near
        .filter(|&it| position.wins_at(it, !position.to_move()))
        .collect();
    match fives[..] {
        [five] => after(position, five),
        _ => None,
    }
}

fn after(position: &Position, point: Point) -> Option<Position> {
    let mut next = position.clone();
    next.play(point).ok().map(|()| next)
}

fn passed(position: &Position) -> Position {
    let mut passed = position.clone();
    passed.set_to_move(!position.to_move());
    passed
}
