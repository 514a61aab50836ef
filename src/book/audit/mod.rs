//! Auditing a library: finding its labels, sharing their tests out, and gathering what is wrong.

mod check;

use std::collections::HashSet;

pub use check::{Check, Checked, Flaw};

use super::Book;
use super::key::Keys;
use super::notes::{Claim, Grade};
use crate::analyze::{Assessment, share_out};
use crate::game::{Move, Notation, Point, Position, SparseMap};
use crate::limits::Limits;
use crate::record::{Collection, NodeId, Record, RecordError};
use crate::search::{Engine, Score};

/// A library's replies are looked for this near to a stone. A direct defence lies no further.
const REACH: i32 = 5;

/// A test of a library's labels against the solver and the search. It changes nothing in the library.
///
/// [`Audit::run`] does all the work on threads. A program that has workers of its own runs each
/// [check](Audit::check) on any of them, and [takes](Audit::take) the results in any order.
///
/// ```
/// use pentad::book::{Audit, Flaw};
/// use pentad::{Collection, Engine, Limits};
///
/// let ignores_a_three = b"(;B[hh];W[aa];B[ih];W[ao];B[jh]LB[oo:a];W[oo])";
/// let mut audit = Audit::new(&Collection::open(&ignores_a_three[..], None)?)?;
/// audit.run(&mut [Engine::new()], &Limits::default().nodes(2_000), |_| {});
/// let finding = audit.findings()[0];
/// assert_eq!((finding.flaw, finding.assessment.is_proved), (Flaw::RefutedWin, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Audit {
    library: Library,
    results: Results,
}

/// Something that is wrong with a library.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub flaw: Flaw,
    /// The tree of the file, counted from 1.
    pub game: usize,
    /// The library's moves that lead to `position`.
    pub moves: Vec<Move>,
    /// The position in which `point` is played.
    pub position: Position,
    /// The move at fault, or the defence that is not answered.
    pub point: Point,
    /// The label that is in question, if there is one.
    pub label: Option<String>,
    /// What `point` is worth to its player.
    pub assessment: Assessment,
    /// The play after `point`, such as the refutation.
    pub line: Vec<Point>,
    /// The node of that tree at which the label stands, or the foul is played.
    pub node: NodeId,
}

/// How far an [`Audit`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct AuditCounts {
    /// The different moves that are labelled as wins or losses.
    pub labels: usize,
    /// How many of those have been tested.
    pub checked: usize,
    /// How many the solver has proved right.
    pub confirmed: usize,
    /// The moves that cannot be played. What follows them is not tested.
    pub unplayable: usize,
}

#[derive(Default)]
struct Library {
    trees: Vec<Record>,
    labels: Vec<Label>,
    /// By key, whether the library labels the move to a position or goes on from it.
    positions: SparseMap<u64, bool>,
}

struct Label {
    tree: u32,
    node: NodeId,
    point: Point,
    claim: Claim,
}

#[derive(Default)]
struct Results {
    counts: AuditCounts,
    findings: Vec<Finding>,
}

impl Audit {
    /// Finds the labels and the fouls in every tree of a file. A move that several lines reach counts once.
    ///
    /// # Errors
    /// If a tree cannot be read, or there is none.
    pub fn new(games: &Collection) -> Result<Self, RecordError> {
        let mut audit = Self {
            library: Library::default(),
            results: Results::default(),
        };
        let mut seen = HashSet::new();
        for tree in Book::trees(games) {
            let tree = tree?;
            audit.survey(&tree, &mut seen)?;
            audit.library.trees.push(tree);
        }
        audit.results.counts.labels = audit.library.labels.len();
        match audit.library.trees[..] {
            [] => Err(RecordError::empty("game")),
            _ => Ok(audit),
        }
    }

    /// `seen` holds the keys of a position and of the next, with a claim or else for a foul.
    fn survey(
        &mut self,
        tree: &Record,
        seen: &mut HashSet<(u64, u64, Option<Claim>)>,
    ) -> Result<(), RecordError> {
        let (index, library) = (self.library.trees.len(), &mut self.library);
        let mut pending = vec![(NodeId::ROOT, tree.start()?)];
        while let Some((node, position)) = pending.pop() {
            let (keys, labels) = (Keys::of(&position), tree.labels(node));
            let key = keys.canonical().0;
            let key_after = |point: Point| keys.after(point.into()).canonical().0;
            *library.positions.entry(key).or_default() |= tree.children(node).next().is_some();
            let is_open = !position.last_move_ends_game();
            let claims = labels
                .iter()
                .filter(|it| is_open && position.is_vacant(it.0));
            let claims: Vec<_> = claims
                .filter_map(|it| Some((it.0, Claim::of(it.1)?)))
                .collect();
            let is_foul = |point| is_open && position.is_vacant(point) && !position.is_legal(point);
            for &(point, claim) in &claims {
                library.positions.insert(key_after(point), true);
                if !is_foul(point) && seen.insert((key, key_after(point), Some(claim))) {
                    let tree = index as u32;
                    library.labels.push(Label {
                        tree,
                        node,
                        point,
                        claim,
                    });
                }
            }
            let is_own = |it: &NodeId| tree.color(*it) == position.to_move();
            let played = tree
                .children(node)
                .filter(is_own)
                .filter_map(|it| tree.played(it).point());
            let is_excused = |point| {
                let own = labels.iter().filter(|it| it.0 == point);
                Grade::of_all(own.map(|it| it.1)) == Grade::Bad
            };
            for point in played.chain(claims.iter().map(|it| it.0)) {
                if is_foul(point)
                    && !is_excused(point)
                    && seen.insert((key, key_after(point), None))
                {
                    self.results
                        .findings
                        .push(foul(tree, index, node, &position, point));
                }
            }
            let first = pending.len();
            for child in tree.children(node) {
                let mut next = position.clone();
                match tree.apply(child, &mut next) {
                    Ok(()) => pending.push((child, next)),
                    Err(_) => self.results.counts.unplayable += 1,
                }
            }
            pending[first..].reverse();
        }
        Ok(())
    }

    /// How many labels there are, and what has become of them.
    #[must_use]
    pub fn counts(&self) -> AuditCounts {
        self.results.counts
    }

    /// The test of label `index`, counted from 0.
    #[must_use]
    pub fn check(&self, index: usize) -> Option<Check> {
        self.library.check(index)
    }

    /// Takes the result of one of its checks.
    pub fn take(&mut self, checked: Checked) {
        self.results.take(&self.library, checked);
    }

    /// Runs every check on `engines`, a thread for each, until `limits` are stopped.
    pub fn run(
        &mut self,
        engines: &mut [Engine],
        limits: &Limits,
        mut progress: impl FnMut(AuditCounts),
    ) {
        let (library, results) = (&self.library, &mut self.results);
        let is_wanted = || !limits.stop.is_raised();
        let checks = (0..library.labels.len()).take_while(|_| is_wanted());
        let work = |engine: &mut Engine, &index: &usize| {
            let checked = library.check(index)?.run(engine, limits);
            // A search that was cut short is no evidence.
            is_wanted().then_some(checked)
        };
        share_out(engines, checks, work, |_, checked| {
            if let Some(checked) = checked {
                results.take(library, checked);
                progress(results.counts);
            }
        });
    }

    /// What is wrong so far: the proved findings first, and otherwise in the order of the file.
    #[must_use]
    pub fn findings(&self) -> Vec<&Finding> {
        let mut findings: Vec<&Finding> = self.results.findings.iter().collect();
        findings.sort_by_key(|it| {
            (
                !it.is_proved(),
                it.game,
                it.node,
                it.flaw,
                it.moves.len(),
                it.point,
            )
        });
        findings
    }

    /// The trees of the file, as they were read.
    #[must_use]
    pub fn trees(&self) -> &[Record] {
        &self.library.trees
    }

    /// A copy of each tree, with a comment in the caller's `words` beside the label of each finding.
    pub fn marked(
        &self,
        words: impl Fn(&Finding, Notation) -> String,
    ) -> impl Iterator<Item = Record> {
        let findings = self.findings();
        (1..).zip(self.trees()).map(move |(game, tree)| {
            let mut copy = tree.clone();
            for finding in findings.iter().filter(|it| it.game == game) {
                copy.notes_mut(finding.node)
                    .add_paragraph(&words(finding, tree.notation()));
            }
            copy
        })
    }
}

impl Finding {
    /// Whether the library is proved to be wrong. Otherwise the search doubts it, or it lacks a defence
    /// that may well lose.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        let is_harmless = self.flaw == Flaw::UnansweredDefence && self.assessment.score.is_loss();
        self.assessment.is_proved && !is_harmless
    }
}

impl Library {
    fn check(&self, index: usize) -> Option<Check> {
        let Label {
            tree,
            node,
            point,
            claim,
        } = *self.labels.get(index)?;
        let position = position_at(&self.trees[tree as usize], node)?;
        let mut next = position.clone();
        next.play(point).ok()?;
        let (keys, near) = (
            Keys::of(&next),
            claim.is_win.then(|| next.vacancies_near(REACH)),
        );
        let reply = |point: Point| {
            let key = keys.after(point.into()).canonical().0;
            Some((point, *self.positions.get(&key)?))
        };
        Some(Check {
            index,
            position,
            point,
            is_win: claim.is_win,
            is_doubtful: claim.is_doubtful,
            replies: near.into_iter().flatten().filter_map(reply).collect(),
        })
    }
}

impl Results {
    fn take(&mut self, library: &Library, checked: Checked) -> Option<()> {
        let label = library.labels.get(checked.index)?;
        let tree = &library.trees[label.tree as usize];
        self.counts.checked += 1;
        self.counts.confirmed += usize::from(checked.is_confirmed);
        for (flaw, trial) in checked.flaws {
            let position = position_at(tree, label.node)?;
            let mut finding = Finding {
                flaw,
                point: trial.point,
                assessment: trial.assessment,
                line: trial.line,
                ..foul(
                    tree,
                    label.tree as usize,
                    label.node,
                    &position,
                    label.point,
                )
            };
            if flaw == Flaw::UnansweredDefence {
                finding.moves.push(label.point.into());
                finding.position.play(label.point).ok()?;
            }
            self.findings.push(finding);
        }
        Some(())
    }
}

fn position_at(tree: &Record, node: NodeId) -> Option<Position> {
    tree.replay(&tree.path(node), tree.assumed_variant()).ok()
}

/// The finding that `point` is forbidden after `node` of tree `index`.
fn foul(tree: &Record, index: usize, node: NodeId, position: &Position, point: Point) -> Finding {
    let moves = tree.path(node).into_iter().filter(|&it| tree.is_move(it));
    let labels = tree.labels(node).into_iter().filter(|it| it.0 == point);
    Finding {
        flaw: Flaw::Foul,
        game: index + 1,
        moves: moves.map(|it| tree.played(it)).collect(),
        position: position.clone(),
        point,
        label: Some(labels.map(|it| it.1).collect::<Vec<_>>().join(" "))
            .filter(|it| !it.is_empty()),
        assessment: Assessment::proof(Score::loss(1)),
        line: Vec::new(),
        node,
    }
}
