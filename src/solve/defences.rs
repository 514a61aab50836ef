//! What the opponent threatens, and which moves stop it.

use super::{SolveError, Verdict, vct};
use crate::game::{Outcome, Point, Position};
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
/// `limits`. On the unbounded board only moves within a row's length of a stone or of the threat
/// are tried. See [`Defences`] for an example.
///
/// # Errors
/// If the game is over.
pub fn defences(position: &Position, limits: &Limits) -> Result<Defences, SolveError> {
    let mut meter = Meter::start(limits);
    if position.outcome().is_some() {
        return Err(SolveError::GameOver);
    }
    let threat = vct(&passed(position), &meter.share(THREAT_PARTS))?;
    meter.charge(threat.nodes);
    let mut found = Defences {
        is_threat_decided: threat.verdict != Verdict::Unknown,
        ..Defences::default()
    };
    if threat.verdict == Verdict::Win {
        sort_out(
            position,
            candidates(position, &threat.line),
            &mut meter,
            &mut found,
        );
        found.threat = Some(threat.line);
    }
    found.nodes = meter.nodes();
    Ok(found)
}

enum Trial {
    Holds,
    Loses,
    /// A four, after whose block a threat still stands.
    Delays,
    Open,
}

/// Tries the `open` moves in rounds, with ever more nodes for those that are left.
fn sort_out(position: &Position, mut open: Vec<Point>, meter: &mut Meter, found: &mut Defences) {
    let mut nodes = FIRST_NODES;
    while !open.is_empty() && !meter.is_over() && nodes < u64::MAX {
        open.retain(|&point| {
            match try_move(position, point, nodes, meter) {
                Trial::Holds => found.defences.push(point),
                Trial::Delays => found.undecided.push(point),
                Trial::Loses => {}
                Trial::Open => return true,
            }
            false
        });
        nodes = nodes.saturating_mul(GROWTH);
    }
    found.undecided.append(&mut open);
    found.defences.sort_unstable();
    found.undecided.sort_unstable();
}

fn try_move(position: &Position, point: Point, nodes: u64, meter: &mut Meter) -> Trial {
    let Some(next) = after(position, point) else {
        return Trial::Loses;
    };
    match next.outcome() {
        Some(Outcome::Win(color)) if color != position.to_move() => return Trial::Loses,
        Some(_) => return Trial::Holds,
        None => {}
    }
    // The solver sees no threat in a block, unless the block makes a four.
    let resumed = || blocked(&next).filter(|it| blocked(it).is_none());
    match attack(&next, nodes, meter) {
        Verdict::Win => Trial::Loses,
        Verdict::NoWin => match resumed().map(|it| attack(&passed(&it), nodes, meter)) {
            Some(Verdict::Win) => Trial::Delays,
            Some(Verdict::Unknown) => Trial::Open,
            _ => Trial::Holds,
        },
        _ => Trial::Open,
    }
}

fn attack(position: &Position, nodes: u64, meter: &mut Meter) -> Verdict {
    if meter.is_over() {
        return Verdict::Unknown;
    }
    let mut limits = meter.share(1);
    limits.nodes = Some(limits.nodes.map_or(nodes, |left| left.min(nodes)));
    vct(position, &limits).map_or(Verdict::NoWin, |solution| {
        meter.charge(solution.nodes);
        solution.verdict
    })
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

fn candidates(position: &Position, threat: &[Point]) -> Vec<Point> {
    let size = position.variant().size();
    let mut points: Vec<Point> = if size.sides().is_some() {
        size.points().collect()
    } else {
        let mut end = passed(position);
        for &point in threat {
            _ = end.play(point);
        }
        let near = end.vacancies_near(position.variant().connect().into());
        threat.iter().copied().chain(near).collect()
    };
    points.retain(|&point| position.is_legal(point));
    points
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
