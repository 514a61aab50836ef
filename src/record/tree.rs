//! The one game tree that every format is read into and written from.

use std::iter;
use std::mem;
use std::num::NonZeroU32;

use super::source::Source;
use super::steps::Steps;
use super::{Ending, Notes, RecordError};
use crate::game::{BoardSize, Color, Move, Point, Rule, Stone};

/// A game with its variations, comments and labels, and the stones that were set up before it.
///
/// ```
/// use pentad::{Color, Record, Rule};
///
/// let record = Record::from_bytes(b"(;RU[renju]PB[Ann];B[hh](;W[ii]C[Direct])(;W[hi]))")?;
/// assert_eq!((record.variant()?.rule(), record.name(Color::Black)), (Rule::Renju, Some("Ann")));
/// assert_eq!(record.main_line()?.position().to_string(), "15x15 renju: h8 i9");
/// assert_eq!(record.variation(2)?.position().to_string(), "15x15 renju: h8 h9");
/// assert!(record.to_sgf().contains("W[ii]C[Direct]"));
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// No format says all of these three.
    pub size: Option<BoardSize>,
    pub rule: Option<Rule>,
    pub connect: Option<u8>,
    /// What the file calls its rule, such as `Soosyrv-8`. With no `rule`, we do not know that name.
    pub(crate) rule_name: Option<String>,
    pub(super) opening: Option<Steps>,
    /// Black's name and white's.
    pub names: [Option<String>; 2],
    /// Which of the two are known to be programs.
    pub is_engine: [bool; 2],
    pub source: Source,
    /// What else is said of the game, by SGF's names: `EV`, `DT`, `RE` and so on.
    pub tags: Vec<(&'static str, String)>,
    /// How a game that we refereed ended.
    pub(super) ending: Option<Ending>,
    /// Each with its line in the file.
    pub(super) setup: Vec<(Point, Stone, usize)>,
    /// Whose turn it is after the setup, where no move shows it.
    pub(super) first: Option<Color>,
    /// The root, which holds no move, and then the rest as they were added. They are linked by
    /// number, so no tree is too deep to walk, copy or drop.
    nodes: Vec<Node>,
    /// Few nodes have any, so they are kept apart. Those that have none share the first.
    notes: Vec<Notes>,
}

/// A node of one [`Record`]: a move, or the root. It stays valid until the tree is
/// [pruned](super::Cursor::prune), and using it after that, or on another record, may panic.
///
/// ```
/// use pentad::{NodeId, Record};
///
/// let record = Record::from_bytes(b"(;B[hh](;W[ii]C[Indirect])(;W[hi]C[Direct]))")?;
/// let first = record.children(NodeId::ROOT).next().expect("there is a move");
/// let comments = record.children(first).map(|answer| record.comment(answer));
/// assert_eq!(Vec::from_iter(comments), ["Indirect", "Direct"]);
/// # Ok::<(), pentad::RecordError>(())
/// ```
// A newer one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    played: Move,
    color: Color,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: u32,
    /// Where it stands in the file, or 0.
    line: u32,
}

impl Node {
    fn new(parent: Option<NodeId>, color: Color, played: Move) -> Self {
        Self {
            played,
            color,
            parent,
            first_child: None,
            last_child: None,
            next_sibling: None,
            notes: 0,
            line: 0,
        }
    }
}

impl Record {
    /// A record of which nothing is known yet.
    pub(super) fn blank() -> Self {
        Self {
            size: None,
            rule: None,
            connect: None,
            rule_name: None,
            opening: None,
            names: [None, None],
            is_engine: [false; 2],
            source: Source::default(),
            tags: Vec::new(),
            ending: None,
            setup: Vec::new(),
            first: None,
            nodes: vec![Node::new(None, Color::White, Move::Pass)],
            notes: vec![Notes::default()],
        }
    }

    /// The same game with nothing but variation `number`.
    pub fn only_variation(mut self, number: usize) -> Result<Self, RecordError> {
        let (path, blank) = (self.variation_path(number)?, Self::blank());
        let nodes = mem::replace(&mut self.nodes, blank.nodes);
        let mut remarks = mem::replace(&mut self.notes, blank.notes);
        let mut copy = NodeId::ROOT;
        for node in iter::once(NodeId::ROOT)
            .chain(path)
            .map(|it| nodes[it.index()])
        {
            if node.parent.is_some() {
                copy = self.add(copy, node.color, node.played);
                self.set_line(copy, node.line as usize);
            }
            if node.notes != 0 {
                *self.notes_mut(copy) = mem::take(&mut remarks[node.notes as usize]);
            }
        }
        Ok(self)
    }
}

/// Growing the tree. Nothing is checked here: a [`Cursor`](super::Cursor) does that.
impl Record {
    /// Adds a move as the last answer to `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, color: Color, played: Move) -> NodeId {
        let number = u32::try_from(self.nodes.len() + 1)
            .ok()
            .and_then(NonZeroU32::new);
        let id = NodeId(number.expect("memory runs out before the numbers do"));
        self.nodes.push(Node::new(Some(parent), color, played));
        match self.nodes[parent.index()].last_child.replace(id) {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = Some(id),
            None => self.nodes[parent.index()].first_child = Some(id),
        }
        id
    }

    /// Adds a move to a game that has no variations, and that black began.
    pub fn push(&mut self, played: Move) -> NodeId {
        self.add(self.newest(), Color::BOTH[self.move_count() % 2], played)
    }

    /// As [`Record::push`], for a move on `line` of a file.
    pub(super) fn push_read(&mut self, played: Move, line: usize) -> Result<NodeId, RecordError> {
        let count = self.move_count();
        if count == BoardSize::MAX_STONES {
            return Err(RecordError::at(line, format!("more than {count} moves")));
        }
        let node = self.push(played);
        self.set_line(node, line);
        Ok(node)
    }

    /// Undoes the last [`Record::push`].
    pub(super) fn pop(&mut self) {
        if let Some(parent) = self
            .nodes
            .pop_if(|it| it.parent.is_some())
            .and_then(|it| it.parent)
        {
            let parent = &mut self.nodes[parent.index()];
            (parent.first_child, parent.last_child) = (None, None);
        }
    }

    /// Refuses a game with no moves, for formats in which nothing else marks a game.
    pub(super) fn with_moves(self) -> Result<Self, RecordError> {
        if self.move_count() == 0 {
            return Err(RecordError::empty("game"));
        }
        Ok(self)
    }

    pub(super) fn set_line(&mut self, node: NodeId, line: usize) {
        self.nodes[node.index()].line = u32::try_from(line).unwrap_or_default();
    }

    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        let place = &mut self.nodes[node.index()].notes;
        if *place == 0 {
            *place = self.notes.len() as u32;
            self.notes.push(Notes::default());
        }
        &mut self.notes[*place as usize]
    }
}

/// Rearranging the tree.
impl Record {
    /// Makes `node` the first answer to its parent.
    pub(super) fn put_first(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            let others = self.children(parent).filter(|&it| it != node);
            self.set_children(parent, &iter::once(node).chain(others).collect::<Vec<_>>());
        }
    }

    /// Removes `node` and all that follows it. Nodes that are newer get other numbers, which leaves
    /// those on the path to it as they are.
    pub(super) fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else {
            return;
        };
        let others = self.children(parent).filter(|&it| it != node);
        self.set_children(parent, &others.collect::<Vec<_>>());
        // A parent is older than its children, so one pass tells which nodes are left.
        let (mut numbers, mut next) = (Vec::<Option<NodeId>>::new(), NodeId::ROOT);
        for (index, old) in self.nodes.iter().enumerate() {
            let is_orphan = old.parent.is_some_and(|it| numbers[it.index()].is_none());
            let is_left = index != node.index() && !is_orphan;
            numbers.push(is_left.then_some(next));
            next.0 = next.0.saturating_add(is_left.into());
        }
        let renumbered = |link: Option<NodeId>| numbers[link?.index()];
        let mut notes = mem::replace(&mut self.notes, vec![Notes::default()]);
        for (old, &number) in mem::take(&mut self.nodes).into_iter().zip(&numbers) {
            let Some(number) = number else { continue };
            self.nodes.push(Node {
                parent: renumbered(old.parent),
                first_child: renumbered(old.first_child),
                last_child: renumbered(old.last_child),
                next_sibling: renumbered(old.next_sibling),
                notes: 0,
                ..old
            });
            if old.notes != 0 {
                *self.notes_mut(number) = mem::take(&mut notes[old.notes as usize]);
            }
        }
    }

    fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        for (place, child) in children.iter().enumerate() {
            self.nodes[child.index()].next_sibling = children.get(place + 1).copied();
        }
        let parent = &mut self.nodes[parent.index()];
        parent.first_child = children.first().copied();
        parent.last_child = children.last().copied();
    }
}

/// Walking the tree.
impl Record {
    /// How many moves there are in all variations.
    #[must_use]
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The node that was added last.
    pub(super) fn newest(&self) -> NodeId {
        NodeId(NodeId::ROOT.0.saturating_add(self.move_count() as u32))
    }

    /// How many nodes have notes.
    pub(super) fn note_count(&self) -> usize {
        self.notes.len() - 1
    }

    pub(super) fn all_notes(&self) -> &[Notes] {
        &self.notes
    }

    /// Every name, tag, comment and label.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let labels = self
            .notes
            .iter()
            .flat_map(|notes| &notes.labels)
            .map(|it| &it.1);
        (self.names.iter().flatten())
            .chain(self.tags.iter().map(|it| &it.1))
            .chain(self.notes.iter().map(|notes| &notes.comment))
            .chain(labels)
    }

    /// The move of a node other than the root.
    #[must_use]
    pub fn played(&self, node: NodeId) -> Move {
        self.nodes[node.index()].played
    }

    /// Who made that move.
    #[must_use]
    pub fn color(&self, node: NodeId) -> Color {
        self.nodes[node.index()].color
    }

    /// The comment on a move, or at the root on the game. It may hold control characters.
    #[must_use]
    pub fn comment(&self, node: NodeId) -> &str {
        &self.notes(node).comment
    }

    /// The texts to draw on points of the position after `node`.
    #[must_use]
    pub fn labels(&self, node: NodeId) -> &[(Point, String)] {
        &self.notes(node).labels
    }

    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        &self.notes[self.nodes[node.index()].notes as usize]
    }

    /// Where the node stands in its file, or 0.
    pub(crate) fn line(&self, node: NodeId) -> usize {
        self.nodes[node.index()].line as usize
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The answers to `node`, the main line's first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.nodes[node.index()].first_child;
        iter::successors(first, |child| self.nodes[child.index()].next_sibling)
    }

    /// The moves from the first to `node`.
    #[must_use]
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = iter::successors(Some(node), |&it| self.parent(it)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// Every move, depth first, each with the number of moves that lead up to it.
    pub(crate) fn walk(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let first = self
            .children(NodeId::ROOT)
            .next()
            .map(|node| (node, 0_usize));
        iter::successors(first, |&(mut node, mut ply)| {
            if let Some(child) = self.children(node).next() {
                return Some((child, ply + 1));
            }
            loop {
                if let Some(sibling) = self.nodes[node.index()].next_sibling {
                    return Some((sibling, ply));
                }
                (node, ply) = (self.parent(node)?, ply.checked_sub(1)?);
            }
        })
    }

    /// The moves of variation `number`, from the first. The main line is number 1.
    pub fn variation_path(&self, number: usize) -> Result<Vec<NodeId>, RecordError> {
        let nodes = || iter::once(NodeId::ROOT).chain(self.walk().map(|(node, _)| node));
        let ends = || nodes().filter(|&node| self.children(node).next().is_none());
        let end = number
            .checked_sub(1)
            .and_then(|skipped| ends().nth(skipped));
        (end.map(|end| self.path(end)))
            .ok_or_else(|| RecordError::missing("variation", number, ends().count()))
    }
}

// A library of a million moves takes 40 MB.
const _: () = assert!(size_of::<Node>() <= 40);
