//! Which solvers to try on a position, and for how long.

use super::defences::loss;
use super::{Length, MAX_EXACT_POINTS, Solution, SolveError, Verdict, any_vct, exact, vcf, vct};
use crate::game::{Point, Position};
use crate::limits::{Limits, Meter};

/// Up to this many empty points, the exact value is usually within reach, and says the most.
const FEW_POINTS: usize = 36;
/// The most that the search for a loss may take, so that a quiet position is still answered at once.
const LOSS_NODES: u64 = 500_000;

/// Tries each solver that suits the position, until one decides the game. They share `limits`. A win
/// by threats is not shortened.
///
/// ```
/// use pentad::solve::{self, Verdict};
/// use pentad::{Limits, Position};
///
/// let limits = Limits::default().nodes(100_000);
/// let open_three: Position = "h8 a1 i8 a15 j8 o1".parse()?;
/// assert_eq!(solve::auto(&open_three, &limits)?.verdict, Verdict::Win);
/// let tic_tac_toe: Position = "3x3 freestyle:".parse()?;
/// assert_eq!(solve::auto(&tic_tac_toe, &limits)?.verdict, Verdict::Draw);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game is over.
pub fn auto(position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
    if position.outcome().is_some() {
        return Err(SolveError::GameOver);
    }
    Ok(run_methods(position, (Goal::Result, Length::Any), limits, |_| {})?.1)
}

/// One of the solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Method {
    /// [`vcf`]: a win by continuous fours.
    Vcf,
    /// [`vct`]: a win by continuous threats.
    Vct,
    /// [`exact`]: the value with perfect play.
    Exact,
    /// A proof with quiet moves, which [`ProofSearch`](crate::prove::ProofSearch) finds with an engine.
    Full,
}

/// What [`pursue`] is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// A win, a loss or a draw, by any method.
    Result,
    /// The same, by the methods that give a [`Proof`](super::Proof) of a win.
    Proof,
    /// What this one method finds.
    Only(Method),
}

impl Goal {
    /// The methods to try, in order.
    fn methods(self, position: &Position) -> Vec<Method> {
        use Method::{Exact, Vcf, Vct};

        let empty = position.empty_points().unwrap_or(usize::MAX);
        match self {
            _ if position.outcome().is_some() => vec![Exact],
            Self::Only(method) => vec![method],
            Self::Result if empty <= FEW_POINTS => vec![Exact, Vcf, Vct],
            Self::Result if empty <= MAX_EXACT_POINTS => vec![Vcf, Vct, Exact],
            Self::Result | Self::Proof => vec![Vcf, Vct],
        }
    }
}

/// Runs the methods that suit `goal` until one decides the game, and gives the last one with its
/// solution. Each gets an equal share of what is left of `limits`, and is shown to `on_start`.
///
/// Unless the goal is one method, a side that has no win is also tried for a loss to the opponent's
/// threats. A game that is over is reported as it stands.
///
/// ```
/// use pentad::Limits;
/// use pentad::solve::{self, Goal, Method, Verdict};
///
/// let open_four = "h8 a1 i8 a15 j8 o1 k8".parse()?;
/// let (method, found) = solve::pursue(&open_four, Goal::Result, &Limits::default(), |_| {})?;
/// assert_eq!((method, found.verdict, found.line.len()), (Method::Vct, Verdict::Loss, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the goal is the exact value of a position that is too large for that, or [`Method::Full`].
pub fn pursue(
    position: &Position,
    goal: Goal,
    limits: &Limits,
    on_start: impl FnMut(Method),
) -> Result<(Method, Solution<Point>), SolveError> {
    run_methods(position, (goal, Length::Shortest), limits, on_start)
}

fn run_methods(
    position: &Position,
    (goal, length): (Goal, Length),
    limits: &Limits,
    mut on_start: impl FnMut(Method),
) -> Result<(Method, Solution<Point>), SolveError> {
    let (methods, mut meter) = (goal.methods(position), Meter::start(limits));
    for (index, &method) in methods.iter().enumerate() {
        on_start(method);
        let parts = (methods.len() - index) as u32;
        let run = match method {
            Method::Vcf => vcf,
            Method::Vct if length == Length::Any => any_vct,
            Method::Vct => vct,
            Method::Exact => exact,
            Method::Full => return Err(SolveError::NeedsEngine),
        };
        let mut solution = run(position, &meter.share(parts))?;
        meter.charge(solution.nodes);
        let has_no_win = (method, solution.verdict) == (Method::Vct, Verdict::NoWin);
        if has_no_win && goal != Goal::Only(method) {
            solution = find_loss(position, &mut meter, parts).unwrap_or(solution);
        }
        let is_stopped = solution.verdict == Verdict::Unknown && meter.is_stopped();
        if parts == 1 || solution.verdict.is_decided() || is_stopped {
            (solution.time, solution.nodes) = (meter.elapsed(), meter.nodes());
            return Ok((method, solution));
        }
    }
    unreachable!("there is at least one method")
}

fn find_loss(position: &Position, meter: &mut Meter, parts: u32) -> Option<Solution<Point>> {
    let mut limits = meter.share(parts).plies(meter.plies().saturating_sub(1));
    limits.nodes = Some(limits.nodes.map_or(LOSS_NODES, |it| it.min(LOSS_NODES)));
    let mut own = Meter::start(&limits);
    let line = loss(position, &mut own);
    meter.charge(own.nodes());
    line.map(|line| Solution {
        is_shortest: false,
        ..Solution::of_moves(Verdict::Loss, line, meter)
    })
}
