//! A proof search as text, to go on from or to merge. docs/solving.md describes the format.

use std::fmt::Write;

use super::graph::NodeId;
use super::place::Place;
use super::work::{FAILED, PROVED, Work};
use super::{Claim, ProofSearch};
use crate::game::{Move, SparseSet};
use crate::limits::{MAX_PLIES, Meter};

const FORMAT: &str = "Pentad proof search 1";

/// Why a [`ProofSearch`] cannot go on from a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// It has another format or version, or is damaged.
    #[error("this is no whole proof search of version 1")]
    Unreadable,
    /// It searched this other position or limit on plies.
    #[error("it is the search of another problem: {0}")]
    OtherProblem(String),
}

impl ProofSearch {
    /// All that it has found, for [`ProofSearch::merge`].
    #[must_use]
    pub fn save(&self) -> String {
        let (mut text, mut written) = (
            format!("{FORMAT}\n{}\n", self.problem()),
            SparseSet::default(),
        );
        for root in &self.roots {
            self.write(&mut self.place(root), root.node, &mut written, &mut text);
        }
        let checksum = crc32fast::hash(text.as_bytes());
        format!("{text}{checksum:08x}\n")
    }

    fn problem(&self) -> String {
        let plies = Meter::start(&self.limits).plies();
        let pass = if self.position.follows_pass() {
            ", after a pass"
        } else {
            ""
        };
        format!("{}, within {plies} plies{pass}", self.position)
    }

    fn write(
        &self,
        place: &mut Place,
        id: NodeId,
        written: &mut SparseSet<NodeId>,
        text: &mut String,
    ) {
        let node = &self.graph[id];
        let played = (place.line.last()).map_or(place.winner.to_string(), Move::to_string);
        let ply = place.line.len();
        _ = writeln!(
            text,
            "{ply} {played} {:.2e} {} {}",
            node.own_work, node.searched, node.spent
        );
        if !written.insert(id) {
            return;
        }
        // Of a won position only the winning move is worth keeping.
        let is_won = node.is_attack && node.is_proved();
        for edge in (node.edges.iter()).filter(|it| !is_won || self.graph[it.to].is_proved()) {
            place.make(place.played(edge));
            self.write(place, edge.to, written, text);
            place.unmake();
        }
    }

    /// Adds what another search of the same position has [saved](ProofSearch::save).
    ///
    /// ```
    /// use pentad::prove::ProofSearch;
    /// use pentad::{Engine, Limits};
    ///
    /// let (position, limits) = ("h8 h9 i9".parse()?, Limits::default().nodes(50_000));
    /// let mut first = ProofSearch::new(&position, &limits);
    /// first.run(&Engine::new(), |_| {});
    /// let mut second = ProofSearch::new(&position, &limits);
    /// second.merge(&first.save())?;
    /// assert_eq!(second.progress(), first.progress());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `saved` is not that.
    pub fn merge(&mut self, saved: &str) -> Result<(), ResumeError> {
        let mut lines = whole_lines(saved).ok_or(ResumeError::Unreadable)?;
        if lines.next() != Some(FORMAT) {
            return Err(ResumeError::Unreadable);
        }
        let problem = lines.next().unwrap_or_default();
        if problem != self.problem() {
            return Err(ResumeError::OtherProblem(problem.to_owned()));
        }
        let mut place = self.place(&self.roots[0]);
        let merged = lines.try_for_each(|line| self.merge_line(line, &mut place));
        self.update_all();
        merged.ok_or(ResumeError::Unreadable)
    }

    /// Takes in one node. `place` is that of the line before, and becomes this one's.
    fn merge_line(&mut self, line: &str, place: &mut Place) -> Option<()> {
        let [ply, played, work, searched, spent] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (ply, searched): (usize, u64) = (ply.parse().ok()?, searched.parse().ok()?);
        let work = work.parse().ok().filter(|&it: &Work| it >= PROVED)?;
        let id = if ply == 0 {
            let is_named = |root: &&Claim| root.winner.to_string() == played;
            let root = self.roots.iter().find(is_named)?;
            *place = self.place(root);
            root.node
        } else {
            (ply..=place.line.len()).for_each(|_| place.unmake());
            let played: Move = played.parse().ok()?;
            let is_legal = played.point().is_none_or(|it| place.position.is_legal(it));
            (is_legal && ply == place.line.len() + 1 && ply <= MAX_PLIES).then_some(())?;
            let id = self.graph.link(place, played, work);
            place.make(played);
            id
        };
        // What is settled is a fact. Of two guesses, the later is the greater or had more nodes.
        let rank =
            |work: Work, searched| (work <= PROVED, work >= FAILED, searched, work.to_bits());
        let node = &mut self.graph[id];
        node.spent = node.spent.max(spent.parse().ok()?);
        if rank(work, searched) > rank(node.own_work, node.searched) {
            (node.own_work, node.searched) = (work, searched);
        }
        Some(())
    }
}

/// The lines before the checksum, if that is right.
fn whole_lines(saved: &str) -> Option<impl Iterator<Item = &str>> {
    let (text, checksum) = saved.trim_end().rsplit_once('\n')?;
    let mut hasher = crc32fast::Hasher::new();
    for line in text.lines() {
        hasher.update(line.trim_end().as_bytes());
        hasher.update(b"\n");
    }
    (format!("{:08x}", hasher.finalize()) == checksum).then(|| text.lines().map(str::trim_end))
}
