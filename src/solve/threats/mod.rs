//! Wins in which every move of the attacker forces an answer.

mod expand;
mod failures;
mod fours;
mod graph;
mod hints;
mod numbers;
#[cfg(test)]
mod oracle;
mod prover;
mod search;
mod sentry;
mod steps;
#[cfg(test)]
mod tests;
mod turns;
mod walk;
mod zone;

pub(crate) use self::expand::Guide;
pub(crate) use self::hints::Hints;
pub(super) use self::hints::win_by_threats;
pub(crate) use self::prover::{Attempt, Prover, Win};
pub(crate) use self::sentry::Sentry;

use self::fours::{ANY, Effort, Finding, Forced, Fours, plies_of};
use self::steps::Writer;
use self::turns::Failure;
use super::proof::{Step, main_line};
use super::{Proof, Solution, SolveError, Verdict};
use crate::board::Board;
use crate::game::{Point, Position};
use crate::limits::{Limits, Meter, Spent};

/// The nodes that [`vct`] first spends on a win by fours alone.
const FOURS_FIRST: u64 = 100_000;
/// The searches for fours within [`vct`] are small, and run faster with a table that stays cached.
const SMALL_TABLE_BYTES: usize = 1 << 20;

/// Ruling out every shorter win by threats can take far longer than finding one. So shortening gets
/// so many nodes, and so many more for each that the first win took.
const SHORTENING_NODES: u64 = 3_000_000;
const SHORTENING_FACTOR: u64 = 10;

/// No line is longer where the engine asks, so that its threads' stacks are enough.
const ENGINE_PLIES: usize = 240;

/// Which win a search is to end with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    Any,
    Shortest,
}

/// Finds a win by continuous fours for the side to move, or shows that there is none.
///
/// It then shortens the win until that is the [shortest](Solution::is_shortest), half the time is
/// gone or the nodes are spent.
///
/// ```
/// use pentad::solve::{self, Verdict};
/// use pentad::{Limits, Point, Position, Variant};
///
/// let moves = [(7, 7), (0, 0), (8, 7), (0, 14), (9, 7), (14, 0)].map(|(x, y)| Point::new(x, y));
/// let position = Position::from_moves(Variant::default(), &moves)?;
///
/// let solution = solve::vcf(&position, &Limits::default())?;
/// assert_eq!((solution.verdict, solution.line.len()), (Verdict::Win, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game is over.
pub fn vcf(position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
    by_fours(position, (None, Length::Shortest), limits)
}

/// Finds a win by continuous threats for the side to move, or shows that there is none.
///
/// A threat is a four, or any move that would win by fours if the defender passed. The win holds
/// against every defence. It is shortened as that of [`vcf`] is, with at most three million nodes
/// and ten times those that found it. See [`Proof`] for an example.
///
/// # Errors
/// If the game is over.
pub fn vct(position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
    by_threats(position, (None, Length::Shortest), limits)
}

/// As [`vct`], but it stops at the first win that it finds.
///
/// # Errors
/// If the game is over.
pub fn any_vct(position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
    by_threats(position, (None, Length::Any), limits)
}

/// As [`vcf`], for wins that begin with `first`, which makes no five.
pub(super) fn by_fours(
    position: &Position,
    (first, length): (Option<Point>, Length),
    limits: &Limits,
) -> Result<Solution<Point>, SolveError> {
    let meter = start(position, limits)?;
    let table_bytes = meter.memory();
    let mut fours = Fours::new(Board::new(position), meter, table_bytes);
    fours.begin_with(first);
    let mut is_shortest = false;
    let steps = match find_any(&mut fours) {
        Ok(Finding::Win) => {
            let mut win = fours.win.clone();
            fours.meter.halve_time();
            is_shortest = length == Length::Shortest && shorten(&mut fours, &mut win).is_ok();
            Ok(steps_of(&mut fours.board, &win))
        }
        Ok(Finding::Never) => Err(Failure::NoWin),
        Ok(Finding::NotYet) | Err(Spent) => Err(Failure::Spent),
    };
    Ok(conclude(position, steps, is_shortest, &fours.meter))
}

/// The same for [`vct`].
pub(crate) fn by_threats(
    position: &Position,
    (first, length): (Option<Point>, Length),
    limits: &Limits,
) -> Result<Solution<Point>, SolveError> {
    let (mut meter, board) = (start(position, limits)?, Board::new(position));
    let (mut found, mut is_shortest) = (find_threats(&board, first, &mut meter), false);
    if length == Length::Shortest
        && let Ok(steps) = &mut found
    {
        meter.halve_time();
        let limits = meter.at_most(SHORTENING_NODES + SHORTENING_FACTOR * meter.nodes());
        let mut own = Meter::start(&limits);
        is_shortest = shorten_threats(&board, first, steps, &mut own);
        meter.charge(own.nodes());
    }
    Ok(conclude(position, found, is_shortest, &meter))
}

fn find_threats(
    board: &Board,
    first: Option<Point>,
    meter: &mut Meter,
) -> Result<Vec<Step>, Failure> {
    let table_bytes = SMALL_TABLE_BYTES.min(meter.memory() / 4);
    let mut fours = Fours::new(board.clone(), meter.clone(), table_bytes);
    fours.begin_with(first);
    fours.meter.cap(FOURS_FIRST);
    let steps = if find_any(&mut fours) == Ok(Finding::Win) {
        let mut win = fours.win.clone();
        _ = shorten(&mut fours, &mut win);
        Ok(steps_of(&mut fours.board, &win))
    } else {
        turns::take_turns((&fours.board, first), &mut fours.meter, table_bytes)
    };
    *meter = fours.meter;
    steps
}

/// Replaces `win` with shorter ones, and tells whether its main line is as long as any win's must be.
fn shorten_threats(
    board: &Board,
    first: Option<Point>,
    win: &mut Vec<Step>,
    meter: &mut Meter,
) -> bool {
    loop {
        let plies = win.iter().map(|step| step.ply + 1).max().unwrap_or(0) | 1;
        meter.limit_plies(plies.saturating_sub(2));
        match find_threats(board, first, meter) {
            Ok(shorter) => *win = shorter,
            Err(Failure::Spent) => return false,
            // The longest variation may follow a pass, and then the main line does not show it.
            Err(_) => return !board.is_crowded() && main_line(win).len() | 1 == plies,
        }
    }
}

fn start(position: &Position, limits: &Limits) -> Result<Meter, SolveError> {
    if position.outcome().is_some() {
        return Err(SolveError::GameOver);
    }
    let mut meter = Meter::start(limits);
    let size = position.variant().size();
    if size.sides().is_none() {
        meter.limit_plies(size.capacity() - position.stones().len());
    }
    Ok(meter)
}

/// A meter for the engine's use of the solver, which caps each step itself.
fn unlimited(board: &Board) -> Meter {
    Meter::start(&Limits::default().plies(board.vacancies().min(ENGINE_PLIES)))
}

/// Looks for a win by fours. The quick search goes first, since idle fours cannot lead it astray.
fn find_any(fours: &mut Fours) -> Result<Finding, Spent> {
    fours.set_effort(Effort::Quick);
    let quick = fours.find_short(ANY);
    fours.set_effort(Effort::Complete);
    match quick? {
        Finding::Win => Ok(Finding::Win),
        _ => fours.find_short(ANY),
    }
}

/// Replaces `win` with shorter ones until there is none.
fn shorten(fours: &mut Fours, win: &mut Vec<Forced>) -> Result<(), Spent> {
    while !win.is_empty() && fours.find(plies_of(win) as u16 / 2 - 1)? == Finding::Win {
        win.clone_from(&fours.win);
    }
    Ok(())
}

fn steps_of(board: &mut Board, win: &[Forced]) -> Vec<Step> {
    let mut writer = Writer::new(board);
    writer.write_fours(win);
    writer.steps
}

fn conclude(
    position: &Position,
    steps: Result<Vec<Step>, Failure>,
    is_shortest: bool,
    meter: &Meter,
) -> Solution<Point> {
    match steps {
        Ok(steps) => {
            let solution = Solution::new(Verdict::Win, main_line(&steps), meter);
            Solution {
                proof: Some(Proof::new(position, steps)),
                is_shortest,
                ..solution
            }
        }
        Err(Failure::NoWin) => Solution::new(Verdict::NoWin, Vec::new(), meter),
        Err(_) => Solution::new(Verdict::Unknown, Vec::new(), meter),
    }
}
