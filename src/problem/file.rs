//! Finding the problems in a file, however its author laid them out.

use super::Problem;
use crate::record::{Assumption, Collection, Cursor, NodeId, Record, RecordError};

/// A file with more is a database of games, and no set of problems.
const MOST_PROBLEMS: usize = 10_000;
/// With fewer stones, a note is about the opening.
const FEWEST_STONES: usize = 4;

/// The problems of a file.
///
/// Each position that is set up is a problem, and the moves after it are its solution. In a game that
/// sets nothing up, each line has its problem at the first label or comment from the fourth stone on,
/// or else at its end.
///
/// ```
/// use pentad::Collection;
/// use pentad::problem::ProblemSet;
///
/// let sgf = b"(;SZ[15](;AB[hh][ih][jh]AW[aa][ca][ea]C[Easy];B[kh])(;AB[hh]AW[aa]PL[W]))";
/// let set = ProblemSet::read(&Collection::open(&sgf[..], None)?)?;
/// assert_eq!((set.problems.len(), set.problems[0].comment()), (2, "Easy"));
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProblemSet {
    /// In the order of the file. There is at least one.
    pub problems: Vec<Problem>,
    /// What could not be read or replayed, each with the number of its game.
    pub skipped: Vec<(usize, RecordError)>,
    /// What was assumed of the games, such as their rule.
    pub assumptions: Vec<Assumption>,
}

impl ProblemSet {
    /// Reads every game of `file`.
    ///
    /// # Errors
    /// If it holds no problem, or more than 10,000.
    pub fn read(file: &Collection) -> Result<Self, RecordError> {
        let mut set = Self::default();
        for (number, game) in (1..).zip(file.games()) {
            if let Err(error) = game.and_then(|game| set.add(number, game)) {
                set.skipped.push((number, error));
            }
            if set.problems.len() > MOST_PROBLEMS {
                return Err(RecordError::too_many(MOST_PROBLEMS, "problems"));
            }
        }
        if set.problems.is_empty() {
            let damage = set.skipped.into_iter().next();
            return Err(damage.map_or_else(|| RecordError::empty("problem"), |it| it.1));
        }
        Ok(set)
    }

    fn add(&mut self, number: usize, game: Record) -> Result<(), RecordError> {
        let mut cursor = game.with_rule_of_moves().into_start()?;
        for assumption in cursor.record().assumptions() {
            if !self.assumptions.contains(&assumption) {
                self.assumptions.push(assumption);
            }
        }
        for node in starts(cursor.record()).into_iter().take(MOST_PROBLEMS + 1) {
            match cursor.go_to(node) {
                Ok(()) => self.problems.extend(Problem::at(&cursor)),
                Err(error) => self.skipped.push((number, error)),
            }
        }
        Ok(())
    }
}

/// The nodes at which problems are set.
fn starts(game: &Record) -> Vec<NodeId> {
    let is_end = |node| game.children(node).next().is_none();
    let set_up = first_nodes(game, true, |node, _| {
        let is_last = || !game.continuation(node).any(|it| game.is_setup(it));
        game.is_setup(node) && (!answers(game, node).is_empty() || is_last())
    });
    let has_stones = game.start().is_ok_and(|it| !it.stones().is_empty());
    if has_stones || set_up.iter().any(|&node| node != NodeId::ROOT) {
        return set_up;
    }
    first_nodes(game, false, |node, depth| {
        let has_note = !game.comment(node).is_empty() || !game.labels(node).is_empty();
        is_end(node) || has_note && depth >= FEWEST_STONES
    })
}

/// The nodes that are `wanted` at their depth, in the order of the file. Unless they may be `nested`,
/// that is the first of each line.
fn first_nodes(game: &Record, nested: bool, wanted: impl Fn(NodeId, usize) -> bool) -> Vec<NodeId> {
    let (mut found, mut stack) = (Vec::new(), vec![(NodeId::ROOT, 0)]);
    while let Some((node, depth)) = stack.pop() {
        let is_wanted = wanted(node, depth);
        found.extend(is_wanted.then_some(node));
        if nested || !is_wanted {
            let before = stack.len();
            stack.extend(game.children(node).map(|child| (child, depth + 1)));
            stack[before..].reverse();
        }
    }
    found
}

/// The moves that follow `node`, past any nodes that only say something.
fn answers(game: &Record, node: NodeId) -> Vec<NodeId> {
    let (mut moves, mut parents) = (Vec::new(), vec![node]);
    while let Some(parent) = parents.pop() {
        for child in game.children(parent) {
            if game.is_move(child) {
                moves.push(child);
            } else if !game.is_setup(child) {
                parents.push(child);
            }
        }
    }
    moves
}

impl Problem {
    /// Reads what [`Problem::to_sgf`] wrote.
    ///
    /// # Errors
    /// If it is not SGF, or its stones cannot be set up.
    pub fn from_sgf(text: &str) -> Result<Self, RecordError> {
        let record = Record::from_sgf(text)?;
        let position = record.start()?;
        Ok(Self { position, record })
    }

    /// None where there is nothing to win.
    fn at(cursor: &Cursor) -> Option<Self> {
        let (game, position) = (cursor.record(), cursor.position().clone());
        if position.stones().is_empty() || position.outcome().is_some() {
            return None;
        }
        let mut record = Record::new(&position);
        if let Some(title) = game.tag("GN") {
            record.set_tag("GN", title.to_owned());
        }
        (game.comment(cursor.node())).clone_into(&mut record.notes_mut(NodeId::ROOT).comment);
        let mut copying = vec![(cursor.node(), NodeId::ROOT)];
        while let Some((from, to)) = copying.pop() {
            for (point, text) in game.labels(from) {
                record.add_label(to, point, text);
            }
            for next in answers(game, from) {
                copying.push((next, record.add(to, game.color(next), game.played(next))));
            }
        }
        Some(Self { position, record })
    }
}
