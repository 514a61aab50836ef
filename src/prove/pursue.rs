//! The solvers first, and then a proof with quiet moves.

use std::time::Duration;

use super::ProofSearch;
use super::work::{FAILED, HOPELESS};
use crate::game::Point;
use crate::limits::{Limits, Meter};
use crate::search::Engine;
use crate::solve::{
    self, Goal, Length, MAX_EXACT_POINTS, Method, Solution, SolveError, Verdict, WinningMove,
    WinningMoves,
};

/// Threats go first with one part in so many of the limits, but with all up to this much.
const THREAT_PARTS: u32 = 10;
const THREAT_TIME: Duration = Duration::from_secs(2);
const THREAT_NODES: u64 = 5_000_000;

/// What [`ProofSearch::pursue`] tells as it goes.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A method begins.
    Started(Method),
    /// The search with quiet moves has looked at another position.
    Advanced(&'a ProofSearch),
}

impl ProofSearch {
    /// As [`solve::pursue`], and if that does not decide the game it [runs](ProofSearch::run).
    /// Unless that is the `goal`, it soon gives up a game that the engine finds even, and the result
    /// is then that of the threats.
    ///
    /// # Errors
    /// If the goal is the exact value of a position that is too large for that.
    pub fn pursue(
        &mut self,
        engine: &Engine,
        goal: Goal,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<(Method, Solution<Point>), SolveError> {
        let (position, mut meter) = (self.position.clone(), Meter::start(&self.limits));
        let mut attempt = |method: Option<Method>, limits: &Limits, meter: &mut Meter| {
            let (method, mut found) = if let Some(method) = method {
                let most_work = if goal == Goal::Only(method) {
                    FAILED
                } else {
                    HOPELESS
                };
                on_event(Event::Started(method));
                let on_step = |search: &Self| on_event(Event::Advanced(search));
                (
                    method,
                    self.run_on(&mut self.engines(engine), (limits, most_work), on_step),
                )
            } else {
                solve::pursue(&position, goal, limits, |it| on_event(Event::Started(it)))?
            };
            meter.charge(found.nodes);
            (found.nodes, found.time) = (meter.nodes(), meter.elapsed());
            Ok((method, found))
        };
        let is_small = position
            .empty_points()
            .is_some_and(|it| it <= MAX_EXACT_POINTS);
        match goal {
            _ if position.outcome().is_some() => return attempt(None, &meter.share(1), &mut meter),
            Goal::Only(Method::Full) => {
                return attempt(Some(Method::Full), &meter.share(1), &mut meter);
            }
            Goal::Only(_) => return attempt(None, &meter.share(1), &mut meter),
            Goal::Result if is_small => return attempt(None, &meter.share(1), &mut meter),
            _ => {}
        }
        let (method, mut first) = attempt(None, &threats_share(&meter), &mut meter)?;
        let will_do = first.verdict.is_decided() && (goal == Goal::Result || first.proof.is_some());
        if will_do || meter.is_over() {
            return Ok((method, first));
        }
        let full = attempt(Some(Method::Full), &meter.share(1), &mut meter)?;
        if full.1.verdict.is_decided() {
            Ok(full)
        } else if first.verdict == Verdict::Unknown && !meter.is_over() {
            attempt(None, &meter.share(1), &mut meter)
        } else {
            (first.nodes, first.time) = (full.1.nodes, full.1.time);
            Ok((method, first))
        }
    }

    /// As [`solve::winning_moves`], by any method. It begins with what `known` shows, which is the
    /// solution that [`ProofSearch::pursue`] gave.
    ///
    /// # Errors
    /// As [`ProofSearch::pursue`].
    pub fn winning_moves(
        &self,
        engine: &Engine,
        method: Method,
        known: &Solution<Point>,
    ) -> Result<WinningMoves, SolveError> {
        let may_win = matches!(known.verdict, Verdict::Win | Verdict::Unknown);
        if !may_win || self.position.outcome().is_some() {
            return Ok(WinningMoves::default());
        }
        let mut found = match method {
            Method::Full => {
                let mut engines = self.engines(engine);
                let mut prove = |next: &_, limits: &Limits| {
                    Ok(Self::new(next, limits).run_on(&mut engines, (limits, FAILED), |_| {}))
                };
                solve::try_each(&self.position, &self.limits, |point, length, limits| {
                    // Such a win is not shortened.
                    let spent = limits.clone().nodes(0);
                    let limits = if length == Length::Any {
                        limits
                    } else {
                        &spent
                    };
                    solve::solve_reply(&self.position, point, limits, &mut prove)
                })?
            }
            _ => solve::winning_moves(&self.position, method, &self.limits)?,
        };
        if known.verdict == Verdict::Win {
            found.add(WinningMove::of(known));
        }
        Ok(found)
    }
}

fn threats_share(meter: &Meter) -> Limits {
    let (whole, part) = (meter.share(1), meter.share(THREAT_PARTS));
    Limits {
        time: part.time.max(whole.time.map(|it| it.min(THREAT_TIME))),
        nodes: part.nodes.max(whole.nodes.map(|it| it.min(THREAT_NODES))),
        ..whole
    }
}
