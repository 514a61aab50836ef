//! Analysis that is kept: taking it in, recalling it, and its properties in SGF.

use super::tree::Place;
use super::{Book, BookError, Id, Node};
use crate::analyze::{Assessment, Knowledge};
use crate::board::{Board, Threat};
use crate::game::{Color, Move, Point, Position, Stone};
use crate::record::{NodeId, Record, RecordError};
use crate::search::Score;

const OWN: &str = "KS";
const REST: &str = "KR";
const ONLY_MOVE: &str = "KF";
pub(super) const PROPERTIES: [&str; 3] = [OWN, REST, ONLY_MOVE];
const PROVED: &str = "proved";
/// A search is out of date once all its moves have fallen this far below its bound on the others.
const STALE_BY: i32 = 15;

/// What analysis has found of a position.
#[derive(Clone, Debug, Default)]
pub(super) struct Kept {
    /// Of the move to here.
    pub(super) own: Option<Assessment>,
    rest: Option<Rest>,
    /// Where the one move leads that blocks a four.
    pub(super) only_move: Option<Id>,
}

/// The most that any move is worth which a search did not list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rest {
    bound: Assessment,
    /// How many earlier searches have had their moves refuted. A new one replaces those, however deep
    /// they were, and the count lets it do so in whatever order lines are read.
    revision: u32,
}

impl Rest {
    fn authority(&self) -> impl Ord + use<> {
        (self.bound.is_proved, self.revision, self.bound.authority())
    }
}

impl Node {
    pub(super) fn kept_rest(&self) -> Option<Assessment> {
        Some(self.kept.as_ref()?.rest?.bound)
    }
}

impl Book {
    /// The scores that the book holds at `position`, for a search to
    /// [start from](crate::analyze::Query::starting_from).
    #[must_use]
    pub fn recall(&self, position: &Position) -> Knowledge {
        if is_drawn_by_a_pass(position) {
            return Knowledge::default();
        }
        let moves = self.scored_moves(position);
        Knowledge {
            line: moves.first().map(|it| it.0).into_iter().collect(),
            rest: (self.find(position)).and_then(|it| it.0.kept_rest()),
            moves,
        }
    }

    /// Keeps what analysis has `found` at `position`, unless the book knows better, and backs it up.
    /// Gives the SGF to append to the book's file, which is empty if nothing was new. Such pieces
    /// can be joined in any order, so several writers can share a book.
    ///
    /// ```
    /// use pentad::{Engine, Limits, Position, analyze::examine, book::Book};
    ///
    /// let position: Position = "h8 i9 j7".parse()?;
    /// let found = examine(&mut Engine::new(), &position, &Limits::default().nodes(2_000))?;
    /// let file = Book::new(position.variant()).learn(&position, &found)?;
    /// let mirrored = Book::from_bytes(file.as_bytes())?.recall(&"f7 g9 h8".parse()?);
    /// assert_eq!(mirrored.value(), found.value());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the position is of another game, or no legal moves lead to it.
    pub fn learn(&mut self, position: &Position, found: &Knowledge) -> Result<String, BookError> {
        let way = self.way_to(position)?;
        if is_drawn_by_a_pass(position) {
            return Ok(String::new());
        }
        let (known, mut lines) = (self.scored_moves(position), Vec::new());
        for &(point, assessment) in found.moves.iter().filter(|it| position.is_legal(it.0)) {
            let next = self.node_after(position, point);
            let own = next.and_then(|it| it.kept.as_ref()?.own);
            let is_news = !known.contains(&(point, assessment))
                && own.is_none_or(|own| assessment.authority() > own.authority());
            // A move that was known by a transposition must be linked, or it would not be backed up.
            let is_linked = (self.find(position).zip(next)).is_some_and(|((node, _), next)| {
                self.answers(node).any(|it| std::ptr::eq(it.1, next))
            });
            if is_news || !is_linked {
                let (mut line, _) = way.clone();
                let node = line.push(point.into());
                if is_news {
                    line.notes_mut(node).add_property(OWN, to_text(assessment));
                }
                lines.push(line);
            }
        }
        // It comes last, since it holds only beside the moves.
        if let Some(rest) = found
            .rest
            .and_then(|it| self.new_rest(position, &known, it))
        {
            let (mut line, end) = way;
            line.notes_mut(end).add_property(REST, rest_to_text(rest));
            lines.push(line);
        }
        for line in &lines {
            self.add(line)?;
        }
        if !lines.is_empty() {
            self.back_up();
        }
        Ok(lines.iter().map(Record::to_sgf).collect())
    }

    /// Tells whether [`Book::learn`] would take `position`, so that no search is made in vain.
    ///
    /// # Errors
    /// As that.
    pub fn check_learnable(&self, position: &Position) -> Result<(), BookError> {
        self.way_to(position).map(drop)
    }

    /// `bound` as it is to be kept, if it replaces the one at `position`.
    fn new_rest(
        &self,
        position: &Position,
        known: &[(Point, Assessment)],
        bound: Assessment,
    ) -> Option<Rest> {
        let Some(old) = self.find(position).and_then(|it| it.0.kept.as_ref()?.rest) else {
            return Some(Rest { bound, revision: 0 });
        };
        let holds =
            |it: &(Point, Assessment)| it.1.score.value() + STALE_BY >= old.bound.score.value();
        let revision = (old.revision).saturating_add(u32::from(!known.iter().any(holds)));
        Some(Rest { bound, revision }).filter(|new| new.authority() > old.authority())
    }

    /// A line that leads to `position`, and its last node. The stones of each colour keep their order
    /// as far as the rules allow, and a side that has none left passes.
    fn way_to(&self, position: &Position) -> Result<(Record, NodeId), BookError> {
        let (tree, book) = (position.variant(), self.variant);
        if tree != book {
            return Err(BookError::OtherGame { tree, book });
        }
        let mut stones = Color::BOTH.map(|color| {
            let own = (position.stones().iter()).filter(|it| it.1 == Stone::Player(color));
            own.map(|it| it.0).collect::<Vec<Point>>()
        });
        let (mut line, mut end, mut now) = (self.blank_record(), NodeId::ROOT, Position::new(book));
        while stones.iter().any(|it| !it.is_empty()) || now.to_move() != position.to_move() {
            let own = &mut stones[now.to_move()];
            let made = match own.iter().position(|&point| now.is_legal(point)) {
                Some(index) => Move::Play(own.remove(index)),
                None if own.is_empty() => Move::Pass,
                None => return Err(BookError::Unreachable),
            };
            end = line.push(made);
            if made.point().is_some_and(|point| is_only_move(&now, point)) {
                line.notes_mut(end).add_property(ONLY_MOVE, String::new());
            }
            now.replay(made).map_err(|_| BookError::Unreachable)?;
        }
        (now.stones().len() == position.stones().len())
            .then_some((line, end))
            .ok_or(BookError::Unreachable)
    }

    /// Takes the analysis that `node` of a book's `tree` holds. Its move led `from` one place `to` another.
    pub(super) fn read_kept(
        &mut self,
        (from, to): (Option<Place>, Place),
        tree: &Record,
        node: NodeId,
    ) -> Result<(), RecordError> {
        let notes = tree.notes(node);
        let damage = |name| {
            let cause = format!("the book's {name} does not hold a result");
            RecordError::new(cause).on_line(tree.line(node))
        };
        if let Some(text) = notes.property(OWN) {
            let own = from_text(text).ok_or_else(|| damage(OWN))?;
            let old = &mut self.kept_mut(to.id).own;
            *old = old
                .iter()
                .copied()
                .chain([own])
                .max_by_key(Assessment::authority);
        }
        if let Some(text) = notes.property(REST) {
            let rest = rest_from_text(text).ok_or_else(|| damage(REST))?;
            let old = &mut self.kept_mut(to.id).rest;
            *old = old
                .iter()
                .copied()
                .chain([rest])
                .max_by_key(Rest::authority);
        }
        if let Some(from) = from.filter(|_| notes.property(ONLY_MOVE).is_some()) {
            self.kept_mut(from.id).only_move = Some(to.id);
        }
        Ok(())
    }

    fn kept_mut(&mut self, id: Id) -> &mut Kept {
        self.has_analysis = true;
        self.nodes[id].kept.get_or_insert_default()
    }

    /// Writes the analysis of position `id`, which need stand only once in a tree.
    pub(super) fn write_kept(&self, id: Id, tree: &mut Record, node: NodeId) {
        let Some(kept) = &self.nodes[id].kept else {
            return;
        };
        let texts = [
            (OWN, kept.own.map(to_text)),
            (REST, kept.rest.map(rest_to_text)),
        ];
        for (name, text) in texts.into_iter().filter_map(|it| Some((it.0, it.1?))) {
            tree.notes_mut(node).add_property(name, text);
        }
    }

    /// Marks `node` if its move is the only one `from` one position `to` another.
    pub(super) fn write_only_move(&self, (from, to): (Id, Id), tree: &mut Record, node: NodeId) {
        if (self.nodes[from].kept.as_ref()).is_some_and(|it| it.only_move == Some(to)) {
            tree.notes_mut(node).add_property(ONLY_MOVE, String::new());
        }
    }
}

/// After a pass in renju a second one draws, which a book's key does not tell.
fn is_drawn_by_a_pass(position: &Position) -> bool {
    position.may_pass() && position.follows_pass()
}

/// Whether every other move lets the opponent make five.
fn is_only_move(position: &Position, point: Point) -> bool {
    let (mut board, us) = (Board::new(position), position.to_move());
    board.has(!us, Threat::Five)
        && !board.has(us, Threat::Five)
        && board.blocks()[..] == [board.cell_at(point)]
}

/// `29993,proved`, or the score, the depth, the nodes and the weights: `-35,14,200000,1c9e04b7`.
fn to_text(assessment: Assessment) -> String {
    let (score, depth, nodes) = (assessment.score.value(), assessment.depth, assessment.nodes);
    match assessment.weights {
        _ if assessment.is_proved => format!("{score},{PROVED}"),
        Some(weights) => format!("{score},{depth},{nodes},{weights:08x}"),
        None => format!("{score},{depth},{nodes}"),
    }
}

fn from_text(text: &str) -> Option<Assessment> {
    let fields: Vec<&str> = text.split(',').map(str::trim).collect();
    let score = Score::from_value(fields[0].parse::<i16>().ok()?.into());
    if !(Score::loss(1)..=Score::win(1)).contains(&score) {
        return None;
    }
    let (depth, nodes, weights) = match fields[1..] {
        [PROVED] => return Some(Assessment::proof(score)),
        [depth, nodes] => (depth, nodes, None),
        [depth, nodes, weights] => (depth, nodes, Some(u32::from_str_radix(weights, 16).ok()?)),
        _ => return None,
    };
    Some(Assessment {
        score,
        is_proved: false,
        depth: depth.parse::<u16>().ok()?.into(),
        nodes: nodes.parse().ok()?,
        weights,
    })
}

fn rest_to_text(rest: Rest) -> String {
    format!("{},{}", rest.revision, to_text(rest.bound))
}

fn rest_from_text(text: &str) -> Option<Rest> {
    let (revision, bound) = text.split_once(',')?;
    Some(Rest {
        bound: from_text(bound)?,
        revision: revision.parse().ok()?,
    })
}
