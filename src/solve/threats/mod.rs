//! Wins in which every move of the attacker forces an answer.

mod expand;
mod failures;
mod fours;
mod graph;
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
pub(crate) use self::prover::{Attempt, Prover, Win};
pub(crate) use self::sentry::Sentry;

use self::fours::{ANY, Effort, Finding, Forced, Fours, plies_of};
use self::steps::Writer;
use super::proof::Step;
use super::{Proof, Solution, SolveError, Verdict};
use crate::board::Board;
use crate::game::{Point, Position};
use crate::limits::{Limits, Meter, Spent};

/// The nodes that [`vct`] first spends on a win by fours alone.
const FOURS_FIRST: u64 = 100_000;
/// The searches for fours within [`vct`] are small, and run faster with a table that stays cached.
const SMALL_TABLE_BYTES: usize = 1 << 20;

/// No line is longer where the engine asks, so that its threads' stacks are enough.
const ENGINE_PLIES: usize = 240;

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
    let meter = start(position, limits)?;
    let table_bytes = meter.memory();
    let mut fours = Fours::new(Board::new(position), meter, table_bytes);
    let mut is_shortest = false;
    let steps = match find_any(&mut fours) {
        Ok(Finding::Win) => {
            let mut win = fours.win.clone();
            fours.meter.halve_time();
            is_shortest = shorten(&mut fours, &mut win).is_ok();
            Ok(Some(steps_of(&mut fours.board, &win)))
        }
        Ok(Finding::Never) => Ok(None),
        Ok(Finding::NotYet) | Err(Spent) => Err(Spent),
    };
    Ok(Solution {
        is_shortest,
        ..conclude(position, steps, &fours.meter)
    })
}

/// Finds a win by continuous threats for the side to move, or shows that there is none.
///
/// A threat is a four, or any move that would win by fours if the defender passed. The win holds
/// against every defence, but need not be the shortest. See [`Proof`] for an example.
///
/// # Errors
/// If the game is over.
pub fn vct(position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
    let meter = start(position, limits)?;
    let table_bytes = SMALL_TABLE_BYTES.min(meter.memory() / 4);
    let mut fours = Fours::new(Board::new(position), meter, table_bytes);
    fours.meter.cap(FOURS_FIRST);
    let steps = if find_any(&mut fours) == Ok(Finding::Win) {
        let mut win = fours.win.clone();
        _ = shorten(&mut fours, &mut win);
        Ok(Some(steps_of(&mut fours.board, &win)))
    } else {
        turns::take_turns(&fours.board, &mut fours.meter, table_bytes)
    };
    Ok(Solution {
        is_shortest: false,
        ..conclude(position, steps, &fours.meter)
    })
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
    steps: Result<Option<Vec<Step>>, Spent>,
    meter: &Meter,
) -> Solution<Point> {
    match steps {
        Ok(Some(steps)) => {
            let proof = Proof::new(position, steps);
            let solution = Solution::new(Verdict::Win, proof.main_line(), meter);
            Solution {
                proof: Some(proof),
                ..solution
            }
        }
        Ok(None) => Solution::new(Verdict::NoWin, Vec::new(), meter),
        Err(Spent) => Solution::new(Verdict::Unknown, Vec::new(), meter),
    }
}
