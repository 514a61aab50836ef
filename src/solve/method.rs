//! Which solvers to try on a position, and for how long.

use super::{MAX_EXACT_POINTS, Solution, SolveError, Verdict, exact, vcf, vct};
use crate::game::{Point, Position};
use crate::limits::{Limits, Meter};

/// Up to this many empty points, the exact value is usually within reach, and says the most.
const FEW_POINTS: usize = 36;

/// Tries each solver that suits the position, until one decides the game. They share `limits`.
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
    let methods = Method::plan(position, None, false);
    Ok(run_in_turn(position, &methods, limits, |_| {})?.1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// A win by continuous fours
    Vcf,
    /// A win by continuous threats
    Vct,
    /// The value with perfect play, for up to 64 empty points
    Exact,
}

impl Method {
    /// The methods to try, in order.
    pub fn plan(position: &Position, chosen: Option<Self>, needs_proof: bool) -> Vec<Self> {
        let size = position.variant().size();
        let empty = size
            .sides()
            .map_or(usize::MAX, |_| size.capacity() - position.stones().len());
        match chosen {
            _ if position.outcome().is_some() => vec![Self::Exact],
            Some(method) => vec![method],
            None if needs_proof || empty > MAX_EXACT_POINTS => vec![Self::Vcf, Self::Vct],
            None if empty <= FEW_POINTS => vec![Self::Exact, Self::Vcf, Self::Vct],
            None => vec![Self::Vcf, Self::Vct, Self::Exact],
        }
    }

    /// What it looks for, in a few words.
    pub fn manner(self) -> &'static str {
        match self {
            Self::Vcf => "by continuous fours",
            Self::Vct => "by continuous threats",
            Self::Exact => "with perfect play",
        }
    }

    fn run(self, position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
        match self {
            Self::Vcf => vcf(position, limits),
            Self::Vct => vct(position, limits),
            Self::Exact => exact(position, limits),
        }
    }
}

/// Runs `methods` until one decides the game, each with an equal share of what is left of `limits`.
/// The solution counts the work of them all.
pub fn run_in_turn(
    position: &Position,
    methods: &[Method],
    limits: &Limits,
    mut on_start: impl FnMut(Method),
) -> Result<(Method, Solution<Point>), SolveError> {
    let mut meter = Meter::start(limits);
    for (index, &method) in methods.iter().enumerate() {
        on_start(method);
        let parts = (methods.len() - index) as u32;
        let mut solution = method.run(position, &meter.share(parts))?;
        meter.charge(solution.nodes);
        let is_decided = !matches!(solution.verdict, Verdict::NoWin | Verdict::Unknown);
        if parts == 1 || is_decided || solution.verdict == Verdict::Unknown && meter.is_stopped() {
            (solution.time, solution.nodes) = (meter.elapsed(), meter.nodes());
            return Ok((method, solution));
        }
    }
    unreachable!("a plan holds at least one method")
}
