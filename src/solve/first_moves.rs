//! Every winning first move, as a composer needs to see a second solution.

use super::threats::{Length, by_fours, by_threats};
use super::{Method, Solution, SolveError, Verdict, exact};
use crate::game::{Point, Position};
use crate::limits::{Limits, Meter};

/// Most moves are settled at once, so each gets few nodes at first.
const FIRST_NODES: u64 = 2_000;
const GROWTH: u64 = 4;
/// On the unbounded board, a stone that is further from all others shares no row with them.
const REACH: i32 = 4;

/// The first moves that win. A legal move that is in neither list has no win of the kind asked for.
///
/// ```
/// use pentad::solve::{self, Method};
///
/// let open_three = "h8 a1 i8 a15 j8 o1".parse()?;
/// let found = solve::winning_moves(&open_three, Method::Vcf, &pentad::Limits::default())?;
/// let solutions: Vec<_> = found.solutions.iter().map(|it| (it.point, it.plies)).collect();
/// assert_eq!(solutions, [("g8".parse()?, 3), ("k8".parse()?, 3)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct WinningMoves {
    /// The shortest first.
    pub solutions: Vec<WinningMove>,
    /// The moves that the limits left unsettled.
    pub undecided: Vec<Point>,
    /// The moves made in all the searches.
    pub nodes: u64,
}

/// One of the [`WinningMoves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct WinningMove {
    /// Where the stone goes.
    pub point: Point,
    /// The length of the win, from this move to the five.
    pub plies: usize,
    /// Whether no shorter win of this kind begins with it.
    #[cfg_attr(feature = "serde", serde(rename = "shortest"))]
    pub is_shortest: bool,
}

/// Tries every legal move of the side to move as the start of a win by `method`. The searches share
/// `limits`. On the unbounded board it tries the points within four of a stone. See [`WinningMoves`]
/// for an example.
///
/// # Errors
/// If the game is over, or `method` cannot take the position.
pub fn winning_moves(
    position: &Position,
    method: Method,
    limits: &Limits,
) -> Result<WinningMoves, SolveError> {
    try_each(position, limits, |point, length, limits| match method {
        Method::Vcf => by_fours(position, (Some(point), length), limits),
        Method::Vct => by_threats(position, (Some(point), length), limits),
        Method::Exact => solve_reply(position, point, limits, exact),
        Method::Full => Err(SolveError::NeedsEngine),
    })
}

/// What `solve` makes of the position after `point`, for the side that plays it.
pub(crate) fn solve_reply(
    position: &Position,
    point: Point,
    limits: &Limits,
    solve: impl FnOnce(&Position, &Limits) -> Result<Solution<Point>, SolveError>,
) -> Result<Solution<Point>, SolveError> {
    let (mut next, mut limits) = (position.clone(), limits.clone());
    next.play(point).expect("it is legal");
    limits.plies = limits.plies.map(|plies| plies.saturating_sub(1));
    let mut found = solve(&next, &limits)?;
    found.line.insert(0, point);
    found.verdict = match found.verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Loss => Verdict::Win,
        other => other,
    };
    Ok(found)
}

/// Gives `solve` each legal move, in rounds with ever more nodes. Those get half of `limits`, and
/// the rest goes to shortening the wins.
pub(crate) fn try_each(
    position: &Position,
    limits: &Limits,
    mut solve: impl FnMut(Point, Length, &Limits) -> Result<Solution<Point>, SolveError>,
) -> Result<WinningMoves, SolveError> {
    if position.outcome().is_some() {
        return Err(SolveError::GameOver);
    }
    let mut whole = Meter::start(limits);
    let (mut meter, mut nodes) = (Meter::start(&whole.share(2)), FIRST_NODES);
    let (fives, mut undecided): (Vec<_>, Vec<_>) =
        legal_points(position).partition(|&point| position.wins_at(point, position.to_move()));
    let mut solutions: Vec<_> = fives.into_iter().map(WinningMove::five).collect();
    // A last point that makes no five draws.
    undecided.retain(|_| position.empty_points() != Some(1));
    while !undecided.is_empty() && !meter.is_over() && nodes < u64::MAX {
        for point in std::mem::take(&mut undecided) {
            if meter.is_over() {
                undecided.push(point);
                continue;
            }
            let found = solve(point, Length::Any, &meter.at_most(nodes))?;
            meter.charge(found.nodes);
            match found.verdict {
                Verdict::Win => solutions.push(WinningMove::of(&found)),
                Verdict::Unknown => undecided.push(point),
                _ => {}
            }
        }
        nodes = nodes.saturating_mul(GROWTH);
    }
    whole.charge(meter.nodes());

    let mut long: Vec<_> = solutions.iter_mut().filter(|it| !it.is_shortest).collect();
    while let Some(win) = long.pop().filter(|_| !whole.is_over()) {
        let found = solve(
            win.point,
            Length::Shortest,
            &whole.share(long.len() as u32 + 1),
        )?;
        whole.charge(found.nodes);
        if found.verdict == Verdict::Win && found.moves().len() <= win.plies {
            *win = WinningMove::of(&found);
        }
    }
    solutions.sort_by_key(|it| (it.plies, it.point));
    Ok(WinningMoves {
        solutions,
        undecided,
        nodes: whole.nodes(),
    })
}

fn legal_points(position: &Position) -> impl Iterator<Item = Point> {
    let size = position.variant().size();
    let points: Vec<Point> = match size.sides() {
        Some(_) => size.points().collect(),
        None => position.vacancies_near(REACH).into_iter().collect(),
    };
    points.into_iter().filter(|&it| position.is_legal(it))
}

impl WinningMoves {
    /// Lists `win`, unless its move is known to win as quickly.
    pub(crate) fn add(&mut self, win: WinningMove) {
        self.undecided.retain(|&point| point != win.point);
        self.solutions
            .retain(|it| it.point != win.point || it.plies <= win.plies);
        if self.solutions.iter().all(|it| it.point != win.point) {
            self.solutions.push(win);
            self.solutions.sort_by_key(|it| (it.plies, it.point));
        }
    }
}

impl WinningMove {
    /// The first move of a win.
    pub(crate) fn of(win: &Solution<Point>) -> Self {
        Self {
            point: win.line[0],
            plies: win.moves().len(),
            is_shortest: win.is_shortest,
        }
    }

    fn five(point: Point) -> Self {
        Self {
            point,
            plies: 1,
            is_shortest: true,
        }
    }
}
