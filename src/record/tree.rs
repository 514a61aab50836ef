//! The one game tree that every format is read into and written from.

use std::iter;
use std::mem;
use std::num::NonZeroU32;
use std::time::Duration;

use super::name::printable;
use super::rule_name::rule_named;
use super::source::Source;
use super::steps::Steps;
use super::{Ending, RecordError};
use crate::game::{BoardSize, Color, Move, Outcome, Point, Position, Rule, Stone, Variant};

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
    pub(crate) size: Option<BoardSize>,
    pub(crate) rule: Option<Rule>,
    pub(crate) connect: Option<u8>,
    /// What the file calls its rule, such as `Soosyrv-8`. With no `rule`, we do not know that name.
    pub(crate) rule_name: Option<String>,
    pub(super) opening: Option<Steps>,
    /// Black's name and white's.
    pub(crate) names: [Option<String>; 2],
    /// Which of the two are known to be programs.
    pub(crate) is_engine: [bool; 2],
    pub(crate) source: Source,
    /// What else is said of the game, by SGF's names: `EV`, `DT`, `RE` and so on.
    pub(crate) tags: Vec<(&'static str, String)>,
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

/// What is said of a move and of the position after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// As the file has it, so it may hold characters that steer a terminal.
    pub(crate) comment: String,
    /// Text to draw on points of the position.
    pub(crate) labels: Vec<(Point, String)>,
    /// How long the move took.
    pub(crate) time: Option<Duration>,
    /// The position's score for black.
    pub(crate) value: Option<i32>,
    pub(crate) finding: Option<Finding>,
}

/// What the search said that put a move into a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// For the side that plays the move.
    pub(crate) score: i32,
    pub(crate) nodes: u64,
}

impl Notes {
    pub(crate) fn add_paragraph(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    pub(crate) fn add_label(&mut self, point: Point, text: String) {
        // Most positions have one, and room for four would double a library's memory.
        if self.labels.is_empty() {
            self.labels.reserve_exact(1);
        }
        self.labels.push((point, text));
    }
}

impl Record {
    /// The game that is played. Where the file does not say, it is freestyle on 15x15.
    ///
    /// # Errors
    /// If the file names a rule that is not known, or its length of a winning row does not suit
    /// its board. [`Record::set_variant`] settles both.
    pub fn variant(&self) -> Result<Variant, RecordError> {
        let rule = self.known_rule()?.unwrap_or_default();
        let usual = Variant::new(self.size.unwrap_or_default(), rule);
        (self.connect).map_or(Ok(usual), |it| {
            usual.with_connect(it).map_err(RecordError::new)
        })
    }

    /// As [`Record::variant`], with the defaults in place of what cannot be understood.
    pub(crate) fn assumed_variant(&self) -> Variant {
        let usual = || Variant::new(self.size.unwrap_or_default(), self.rule.unwrap_or_default());
        self.variant().unwrap_or_else(|_| usual())
    }

    /// Says which game is played, whatever the file does.
    ///
    /// ```
    /// use pentad::{BoardSize, Record, Rule, Variant};
    ///
    /// let mut record = Record::from_bytes(b"1. h8 2. i9")?;
    /// record.set_variant(Variant::new(BoardSize::default(), Rule::Caro));
    /// assert_eq!(record.main_line()?.position().to_string(), "15x15 caro: h8 i9");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    pub fn set_variant(&mut self, variant: Variant) {
        self.size = Some(variant.size());
        self.set_rule(variant.rule());
        self.connect = (!variant.has_usual_connect()).then_some(variant.connect());
    }

    /// The rule, if the file names one that is known.
    #[must_use]
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// Says which rule is played, and leaves the board as the file has it.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = Some(rule);
        self.rule_name
            .take_if(|name| rule_named(name) != Some(rule));
    }

    /// The rule, if the file names one. A name that we do not know is an error.
    pub(crate) fn known_rule(&self) -> Result<Option<Rule>, RecordError> {
        match (self.rule, &self.rule_name) {
            (None, Some(name)) => Err(RecordError::new(format!(
                "the rule {name:?} is unknown; say which it is with --rule"
            ))),
            (rule, _) => Ok(rule),
        }
    }

    /// The name of the player of `color`, without control characters.
    #[must_use]
    pub fn name(&self, color: Color) -> Option<&str> {
        self.names[color].as_deref()
    }

    /// Names the player of `color`.
    pub fn set_name(&mut self, color: Color, name: &str) {
        self.names[color] = printable(name);
    }

    /// Notes how the main line ended.
    pub fn set_result(&mut self, outcome: Outcome) {
        self.conclude(outcome, None);
    }

    /// Notes that `loser` gave the main line up.
    pub fn set_resigned(&mut self, loser: Color) {
        self.set_tag("RE", format!("{}+R", ["B", "W"][!loser]));
    }

    /// What is said of the game under one of SGF's names, such as `EV` for the event, `DT` for the
    /// date or `RE` for the result. It may hold control characters.
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|tag| tag.0 == name)
            .map(|tag| &*tag.1)
    }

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

    /// A record with no moves, in which the stones of `start` are set up.
    pub(crate) fn new(start: &Position) -> Self {
        let mut record = Self::blank();
        record.set_variant(start.variant());
        record.setup = (start
            .stones()
            .iter()
            .map(|&(point, stone)| (point, stone, 0)))
        .collect();
        record.first = Some(start.to_move());
        record
    }

    /// The position before the first move.
    pub(crate) fn start(&self) -> Result<Position, RecordError> {
        self.start_in(self.variant()?)
    }

    pub(crate) fn start_in(&self, variant: Variant) -> Result<Position, RecordError> {
        let mut position = Position::new(variant);
        for &(point, stone, line) in &self.setup {
            (position.place(point, stone)).map_err(|error| RecordError::at(line, error))?;
        }
        position.set_to_move(self.first_to_move().unwrap_or(position.turn_by_count()));
        Ok(position)
    }

    pub(super) fn first_to_move(&self) -> Option<Color> {
        let first_move = self.children(NodeId::ROOT).next();
        first_move.map(|node| self.color(node)).or(self.first)
    }

    /// Notes the result, and with an `ending` also why the referee stopped the game.
    pub(crate) fn conclude(&mut self, outcome: Outcome, ending: Option<Ending>) {
        let manner = ending.as_ref().map_or("", Ending::sgf_manner);
        let result = match outcome {
            Outcome::Win(winner) => format!("{}+{manner}", ["B", "W"][winner]),
            Outcome::Draw => "0".to_owned(),
        };
        self.set_tag("RE", result);
        if let Some(ending) = &ending {
            self.set_tag("GC", ending.to_string());
            self.is_engine = [true; 2];
        }
        self.ending = ending;
    }

    pub(crate) fn set_tag(&mut self, name: &'static str, value: String) {
        self.tags.retain(|tag| tag.0 != name);
        self.tags.push((name, value));
    }

    /// Sets those of `tags` that are not blank.
    pub(super) fn set_known_tags<const N: usize>(&mut self, tags: [(&'static str, &str); N]) {
        for (name, value) in tags.into_iter().filter(|it| !it.1.trim().is_empty()) {
            self.set_tag(name, value.trim().to_owned());
        }
    }

    /// Keeps a database's free text on swaps and offers, and its comment, as the root's comment.
    pub(super) fn describe_opening(&mut self, swaps: &str, offers: &str, comment: &str) {
        let parts = [
            ("Swaps: ", swaps),
            ("Offered fifth moves: ", offers),
            ("", comment),
        ];
        for (heading, text) in parts.into_iter().filter(|it| !it.1.is_empty()) {
            self.notes_mut(NodeId::ROOT)
                .add_paragraph(&format!("{heading}{text}"));
        }
    }

    /// The same game with nothing but variation `number`.
    pub(crate) fn only_variation(mut self, number: usize) -> Result<Self, RecordError> {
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
    pub(crate) fn push(&mut self, played: Move) -> NodeId {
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
    pub(crate) fn variation_path(&self, number: usize) -> Result<Vec<NodeId>, RecordError> {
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
