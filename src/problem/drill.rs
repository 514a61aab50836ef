//! Judging a player's moves in a problem, and defending against them.

use super::Problem;
use crate::game::{Move, Outcome, Point, Position, PositionError};
use crate::limits::{Limits, Meter};
use crate::opening::move_or_pass;
use crate::prove::ProofSearch;
use crate::record::NodeId;
use crate::search::Engine;
use crate::solve::{self, Goal, Length, Method, Verdict};

/// The search for a defence, where neither the file nor a proof has one.
const DEFENCE_NODES: u64 = 30_000;

/// What comes of a player's move in a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", content = "answer", rename_all = "lowercase")
)]
pub enum Reply {
    /// It has won the game.
    Solved,
    /// It is proved to win, and this is the defence.
    Wins(Move),
    /// It is not proved to win, but it is the file's solution, and this is the defence.
    Listed(Move),
    /// It is proved not to win. The opponent answers so, unless the game is over.
    Fails(Option<Point>),
    /// No win was found after it within the limits.
    Unproved,
}

impl Problem {
    /// The position after both sides' `moves`.
    ///
    /// # Errors
    /// If one cannot be made.
    pub fn after(&self, moves: &[Move]) -> Result<Position, PositionError> {
        let mut position = self.position.clone();
        moves.iter().try_for_each(|&made| position.make(made))?;
        Ok(position)
    }

    /// Judges `attempt`, which the player makes after `moves`. Any move that is proved to win is
    /// accepted, by threats or with quiet moves, whatever the file says.
    ///
    /// ```
    /// use pentad::problem::{Problem, Reply};
    /// use pentad::{Engine, Limits};
    ///
    /// let problem = Problem::from_sgf("(;AB[hh][ih][jh]AW[aa][ca][ea];B[kh])")?;
    /// let limits = Limits::default().nodes(50_000);
    /// let reply = problem.judge(&mut Engine::new(), &[], "g8".parse()?, &limits)?;
    /// assert!(matches!(reply, Reply::Wins(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a move cannot be made.
    pub fn judge(
        &self,
        engine: &mut Engine,
        moves: &[Move],
        attempt: Point,
        limits: &Limits,
    ) -> Result<Reply, PositionError> {
        let (before, line) = (self.after(moves)?, [moves, &[attempt.into()]].concat());
        let (after, mut meter) = (self.after(&line)?, Meter::start(limits));
        match after.outcome() {
            Some(Outcome::Win(color)) if color == before.to_move() => return Ok(Reply::Solved),
            Some(_) => return Ok(Reply::Fails(None)),
            None => {}
        }
        let listed = self.listed(&line);
        let defence = |engine: &mut Engine, proved: Option<Point>| {
            let first = listed.and_then(|node| self.record.children(node).next());
            let own = first.and_then(|node| self.record.played(node).point());
            let known = own.into_iter().chain(proved).find(|&it| after.is_legal(it));
            known.map_or_else(|| best_defence(engine, &after), Move::Play)
        };

        let by_threats = solve::by_threats(&before, (Some(attempt), Length::Any), &meter.share(2));
        if let Ok(found) = by_threats {
            meter.charge(found.nodes);
            if found.verdict == Verdict::Win {
                return Ok(Reply::Wins(defence(engine, found.line.get(1).copied())));
            }
        }
        // The file's own move will be taken anyway, unless threats refute it.
        let goal = listed.map_or(Goal::Result, |_| Goal::Only(Method::Vct));
        let found = ProofSearch::new(&after, &meter.share(1)).pursue(engine, goal, |_| {});
        let (verdict, answer) = found.map_or((Verdict::Unknown, None), |(_, found)| {
            (found.verdict, found.line.first().copied())
        });
        Ok(match verdict {
            Verdict::Loss => Reply::Wins(defence(engine, answer)),
            Verdict::Win | Verdict::Draw => Reply::Fails(answer),
            _ if listed.is_some() => Reply::Listed(defence(engine, None)),
            _ => Reply::Unproved,
        })
    }

    /// A way to win after `moves`: the solver's by threats, or else the file's, or else one with quiet
    /// moves. It is empty if none is found within `limits`.
    ///
    /// # Errors
    /// If a move cannot be made.
    pub fn solution(
        &self,
        engine: &Engine,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Vec<Point>, PositionError> {
        let (position, meter) = (self.after(moves)?, Meter::start(limits));
        let if_won = |it: solve::Solution<Point>| (it.verdict == Verdict::Win).then_some(it.line);
        let in_file = || {
            let line = self.record.continuation(self.listed(moves)?);
            let line: Vec<_> = line
                .map_while(|it| self.record.played(it).point())
                .collect();
            (!line.is_empty()).then_some(line)
        };
        let quietly = || {
            let mut search = ProofSearch::new(&position, &meter.share(1));
            if_won(search.pursue(engine, Goal::Result, |_| {}).ok()?.1)
        };
        let by_threats = solve::vct(&position, &meter.share(2)).ok().and_then(if_won);
        Ok(by_threats
            .or_else(in_file)
            .or_else(quietly)
            .unwrap_or_default())
    }

    /// The node of `moves`, if the file has them and the player's are its solutions. Files also show
    /// tries that fail, so those are the labelled moves, or where there is no label the first.
    fn listed(&self, moves: &[Move]) -> Option<NodeId> {
        let record = &self.record;
        moves
            .iter()
            .enumerate()
            .try_fold(NodeId::ROOT, |node, (ply, &made)| {
                let mut children = record.children(node).enumerate();
                let (rank, child) = children.find(|it| record.played(it.1) == made)?;
                let labels = record.labels(node);
                let is_labelled =
                    |child| labels.iter().any(|it| record.played(child) == it.0.into());
                let has_labels = record.children(node).any(is_labelled);
                let is_solution = if has_labels {
                    is_labelled(child)
                } else {
                    rank == 0
                };
                (ply % 2 == 1 || is_solution).then_some(child)
            })
    }
}

fn best_defence(engine: &mut Engine, position: &Position) -> Move {
    let analysis = engine.search(position, &Limits::default().nodes(DEFENCE_NODES));
    analysis.map_or(Move::Pass, |it| move_or_pass(position, &it.lines[0]))
}
