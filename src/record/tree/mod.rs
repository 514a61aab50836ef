//! The one game tree that every format is read into and written from.

mod rearrange;
mod walk;

use std::iter;
use std::mem;
use std::num::NonZeroU32;
use std::ops::Range;

use super::notes::{Notes, Setup};
use super::source::Source;
use super::steps::Steps;
use super::{Ending, RecordError};
use crate::game::{BoardSize, Color, Move, Point, Rule};

/// A game with its variations, comments, labels and all else that its file says of it.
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
    pub(crate) size: Option<BoardSize>,
    pub(crate) rule: Option<Rule>,
    pub(crate) connect: Option<u8>,
    /// What the file calls its rule, such as `Soosyrv-8`. With no `rule`, we do not know that name.
    pub(super) rule_name: Option<String>,
    pub(super) opening: Option<Steps>,
    /// Black's name and white's.
    pub(crate) names: [Option<String>; 2],
    /// Which of the two are known to be programs.
    pub(crate) is_engine: [bool; 2],
    pub(super) source: Source,
    /// What else is said of the game, by SGF's names: `EV`, `DT`, `RE` and so on.
    pub(crate) tags: Vec<(&'static str, String)>,
    /// The same for the variation that is followed, where a file holds its games as variations.
    pub(super) line_tags: Vec<(&'static str, String)>,
    /// How a game that we refereed ended.
    pub(super) ending: Option<Ending>,
    /// The root, and then the rest as they were added. They are linked by number, so no tree is too
    /// deep to walk, copy or drop.
    nodes: Vec<Node>,
    move_count: usize,
    /// Where each node stands in its file. A binary file has no lines, and leaves this empty.
    lines: Vec<u32>,
    /// Few nodes have any, so they are kept apart. Those that have none share the first.
    notes: Vec<Notes>,
    /// A library has millions, so they share two allocations.
    labels: Vec<Label>,
    label_text: String,
}

/// A node of one [`Record`]: the root, a move, or a node [without one](Record::is_move). It stays
/// valid until the tree is [pruned](super::Cursor::prune), and using it after that, or on another
/// record, may panic.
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

    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(narrow(index)))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Stone,
    Pass,
    NoMove,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: Kind,
    point: Point,
    /// Who made the last move up to here.
    color: Color,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: u32,
    /// Counted from 1.
    last_label: Option<NonZeroU32>,
}

#[derive(Clone, Debug)]
struct Label {
    point: Point,
    text: Range<u32>,
    /// The one before it on the same node.
    previous: Option<NonZeroU32>,
}

// A library of 11 million moves and 3.6 million labels takes 470 MB.
const _: () = assert!(size_of::<Node>() <= 36 && size_of::<Label>() <= 20);

fn narrow(count: usize) -> u32 {
    u32::try_from(count).expect("memory runs out before the numbers do")
}

impl Node {
    fn new(parent: Option<NodeId>, color: Color, played: Option<Move>) -> Self {
        let (kind, point) = match played {
            Some(Move::Play(point)) => (Kind::Stone, point),
            Some(Move::Pass) => (Kind::Pass, Point::new(0, 0)),
            None => (Kind::NoMove, Point::new(0, 0)),
        };
        Self {
            kind,
            point,
            color,
            parent,
            first_child: None,
            last_child: None,
            next_sibling: None,
            notes: 0,
            last_label: None,
        }
    }
}

/// Growing the tree. Nothing is checked here: a [`Cursor`](super::Cursor) does that.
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
            line_tags: Vec::new(),
            ending: None,
            nodes: vec![Node::new(None, Color::White, None)],
            move_count: 0,
            lines: Vec::new(),
            notes: vec![Notes::default()],
            labels: Vec::new(),
            label_text: String::new(),
        }
    }

    /// Makes room for so many moves, so that a large tree is not copied as it grows.
    pub(super) fn reserve(&mut self, moves: usize) {
        self.nodes.reserve_exact(moves);
    }

    /// Adds a move as the last answer to `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, color: Color, played: Move) -> NodeId {
        self.move_count += 1;
        self.link(parent, Node::new(Some(parent), color, Some(played)))
    }

    /// Adds a node without a move as the last child of `parent`.
    pub(super) fn add_empty(&mut self, parent: NodeId) -> NodeId {
        self.link(parent, Node::new(Some(parent), self.color(parent), None))
    }

    fn link(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = NodeId::at(self.nodes.len());
        self.nodes.push(node);
        match self.nodes[parent.index()].last_child.replace(id) {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = Some(id),
            None => self.nodes[parent.index()].first_child = Some(id),
        }
        id
    }

    /// Adds a move to a game that has no variations, and that black began.
    pub(crate) fn push(&mut self, played: Move) -> NodeId {
        self.add(self.newest(), Color::BOTH[self.move_count % 2], played)
    }

    /// As [`Record::push`], for a move on `line` of a file.
    pub(super) fn push_read(&mut self, played: Move, line: usize) -> Result<NodeId, RecordError> {
        if self.move_count == BoardSize::MAX_STONES {
            return Err(RecordError::too_many(self.move_count, "moves").on_line(line));
        }
        let node = self.push(played);
        self.set_line(node, line);
        Ok(node)
    }

    /// Refuses a game with no moves, for formats in which nothing else marks a game.
    pub(super) fn with_moves(self) -> Result<Self, RecordError> {
        if self.move_count == 0 {
            return Err(RecordError::empty("game"));
        }
        Ok(self)
    }

    pub(super) fn set_line(&mut self, node: NodeId, line: usize) {
        self.lines.resize(self.nodes.len(), 0);
        self.lines[node.index()] = u32::try_from(line).unwrap_or_default();
    }

    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        let place = &mut self.nodes[node.index()].notes;
        if *place == 0 {
            *place = narrow(self.notes.len());
            self.notes.push(Notes::default());
        }
        &mut self.notes[*place as usize]
    }

    pub(super) fn remove_labels(&mut self, node: NodeId) {
        self.nodes[node.index()].last_label = None;
    }

    /// Adds a text to draw on a point of the position after `node`.
    pub(crate) fn add_label(&mut self, node: NodeId, point: Point, text: &str) {
        let start = narrow(self.label_text.len());
        self.label_text.push_str(text);
        let number = NonZeroU32::new(narrow(self.labels.len() + 1));
        self.labels.push(Label {
            point,
            text: start..narrow(self.label_text.len()),
            previous: mem::replace(&mut self.nodes[node.index()].last_label, number),
        });
    }
}

/// What a node holds.
impl Record {
    /// Whether the node holds a move or a pass. The root does not, and neither does a node that only
    /// sets up stones or says something.
    #[must_use]
    pub fn is_move(&self, node: NodeId) -> bool {
        self.nodes[node.index()].kind != Kind::NoMove
    }

    /// Whether the node changes the position by something other than a move.
    #[must_use]
    pub fn is_setup(&self, node: NodeId) -> bool {
        self.setup(node).is_some()
    }

    /// The move of a node that [holds one](Record::is_move).
    #[must_use]
    pub fn played(&self, node: NodeId) -> Move {
        let node = &self.nodes[node.index()];
        Move::play_or_pass((node.kind == Kind::Stone).then_some(node.point))
    }

    /// Who made that move.
    #[must_use]
    pub fn color(&self, node: NodeId) -> Color {
        self.nodes[node.index()].color
    }

    /// The comment on a node, or at the root on the game. It may hold control characters.
    #[must_use]
    pub fn comment(&self, node: NodeId) -> &str {
        &self.notes(node).comment
    }

    /// The texts to draw on points of the position after `node`.
    #[must_use]
    pub fn labels(&self, node: NodeId) -> Vec<(Point, &str)> {
        let label = |number: Option<NonZeroU32>| Some(&self.labels[number?.get() as usize - 1]);
        let last = label(self.nodes[node.index()].last_label);
        let text = |it: &Label| &self.label_text[it.text.start as usize..it.text.end as usize];
        let mut labels: Vec<_> = iter::successors(last, |it| label(it.previous))
            .map(|it| (it.point, text(it)))
            .collect();
        labels.reverse();
        labels
    }

    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        &self.notes[self.nodes[node.index()].notes as usize]
    }

    pub(super) fn setup(&self, node: NodeId) -> Option<&Setup> {
        self.notes(node).setup.as_deref()
    }

    /// Where the node stands in its file, or 0.
    pub(crate) fn line(&self, node: NodeId) -> usize {
        self.lines.get(node.index()).map_or(0, |&it| it as usize)
    }
}

/// What the whole tree holds.
impl Record {
    /// How many moves there are in all variations.
    #[must_use]
    pub fn move_count(&self) -> usize {
        self.move_count
    }

    /// The node that was added last.
    pub(super) fn newest(&self) -> NodeId {
        NodeId::at(self.nodes.len() - 1)
    }

    /// How many labels and nodes with notes the record has room for.
    pub(super) fn note_count(&self) -> usize {
        self.notes.len() - 1 + self.labels.len()
    }

    /// Every node, oldest first.
    pub(super) fn nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::at)
    }

    pub(super) fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        let annotated = self.nodes.iter().filter(|it| it.notes != 0);
        annotated.map(|it| &self.notes[it.notes as usize])
    }

    pub(super) fn all_labels(&self) -> impl Iterator<Item = (Point, &str)> {
        self.nodes().flat_map(|node| self.labels(node))
    }

    /// Every comment and label.
    pub(super) fn annotations(&self) -> impl Iterator<Item = &str> {
        let comments = self.all_notes().map(|it| &*it.comment);
        comments.chain(self.all_labels().map(|it| it.1))
    }

    /// All the text that SGF would hold.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let properties = self.all_notes().flat_map(|it| &it.properties);
        (self.names.iter().flatten().chain(&self.rule_name))
            .chain(self.tags.iter().map(|it| &it.1))
            .chain(
                self.source
                    .header
                    .iter()
                    .chain(properties)
                    .map(|it| &it.value),
            )
            .map(String::as_str)
            .chain(self.annotations())
    }
}
