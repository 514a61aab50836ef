//! Proofs with quiet moves.
//!
//! The engine chooses the winner's moves, and every legal reply is tried. Most lose to threats at
//! once, and the rest become positions to win in turn. The work goes where the engine expects it
//! to be least for the winner and most for the loser, as in proof-number search.
//!
//! ```
//! use pentad::prove::ProofSearch;
//! use pentad::solve::Verdict;
//! use pentad::{Engine, Limits};
//!
//! let two_threes = "h8 a1 i8 a15 j9 o1 j10 o15 j8".parse()?;
//! let found = ProofSearch::new(&two_threes, &Limits::default()).run(&Engine::new(), |_| {});
//! assert_eq!(found.verdict, Verdict::Loss);
//! found.proof.expect("a loss has a proof too").verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod extract;
mod graph;
mod job;
mod place;
mod pursue;
mod run;
mod saved;
mod share;
#[cfg(test)]
mod tests;
mod work;

pub use pursue::Event;
pub use saved::ResumeError;

use crate::game::{Color, Move, Position};
use crate::limits::Limits;
use graph::{Graph, NodeId};
use place::Place;

/// A search for a win or a loss with any moves. It can be stopped, [saved](ProofSearch::save) and
/// run again.
pub struct ProofSearch {
    position: Position,
    limits: Limits,
    graph: Graph,
    /// That the side to move wins, and that the other does.
    roots: [Claim; 2],
    /// Its part of the proof, if it is one search of several.
    share: Option<Vec<Claim>>,
}

/// That a side wins the position after some moves.
#[derive(Clone)]
struct Claim {
    winner: Color,
    line: Vec<Move>,
    node: NodeId,
}

/// How far a [`ProofSearch`] has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Progress {
    /// The side whose win it is working on.
    pub winner: Color,
    /// The defences that are still open, at the first turn that has several.
    pub defences_left: usize,
    /// The moves up to and including the hardest of them.
    pub hardest: Vec<Move>,
    /// The positions that it has met and that threats alone did not settle.
    pub positions: usize,
}

impl ProofSearch {
    /// Each run will have all of `limits`.
    #[must_use]
    pub fn new(position: &Position, limits: &Limits) -> Self {
        let (mut graph, us) = (Graph::default(), position.to_move());
        let roots = [us, !us].map(|winner| Claim {
            winner,
            line: Vec::new(),
            node: graph.enter(&Place::new(position, winner), work::UNKNOWN),
        });
        Self {
            position: position.clone(),
            limits: limits.clone(),
            graph,
            roots,
            share: None,
        }
    }

    /// How far it has come.
    #[must_use]
    pub fn progress(&self) -> Progress {
        let mut open = self.open_claims();
        while let [only] = &open[..]
            && let Some(defences) = self.open_defences(only)
        {
            open = defences;
        }
        Progress {
            winner: self.likelier_root().winner,
            defences_left: open.len(),
            hardest: open.first().map_or_default(|it| it.line.clone()),
            positions: self.graph.len(),
        }
    }

    fn likelier_root(&self) -> &Claim {
        let [win, loss] = &self.roots;
        if self.work(win) <= self.work(loss) {
            win
        } else {
            loss
        }
    }

    /// What is left to work on, the hardest first.
    fn open_claims(&self) -> Vec<Claim> {
        let claims = (self.share.clone()).unwrap_or_else(|| vec![self.likelier_root().clone()]);
        self.hardest_first(claims)
    }

    /// The replies that `claim` still depends on, after the winner's best move if it is to move.
    /// There is no list until they are known.
    fn open_defences(&self, claim: &Claim) -> Option<Vec<Claim>> {
        let node = &self.graph[claim.node];
        let place = self.place(claim);
        let follow = |edge: &graph::Edge| Claim {
            winner: claim.winner,
            line: [&claim.line[..], &[place.played(edge)]].concat(),
            node: edge.to,
        };
        if node.is_attack {
            self.open_defences(&follow(self.graph.best_attack(claim.node)?))
        } else {
            let defences = self.hardest_first(node.edges.iter().map(follow).collect());
            (!defences.is_empty()).then_some(defences)
        }
    }

    fn hardest_first(&self, mut claims: Vec<Claim>) -> Vec<Claim> {
        claims.retain(|claim| !self.graph[claim.node].is_settled());
        claims.sort_by(|a, b| self.work(b).total_cmp(&self.work(a)));
        claims
    }

    fn work(&self, claim: &Claim) -> work::Work {
        self.graph[claim.node].work
    }

    fn place(&self, claim: &Claim) -> Place {
        Place::new(&self.position, claim.winner).along(&claim.line)
    }
}
