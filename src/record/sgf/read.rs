//! What SGF's properties mean for a game.

use std::mem;
use std::time::Duration;

use super::points::Points;
use super::syntax::{Scanner, Token, Value};
use super::text::{complete_escapes, unescape_value};
use super::{APPLICATION, GARBLED, PLAYERS, TAGS};
use crate::game::{BoardSize, Color, Move, Point, Rows, SparseMap, Stone};
use crate::record::limits::{MAX_MOVES, Tally};
use crate::record::name::printable;
use crate::record::notes::Property;
use crate::record::rule_name::rule_named;
use crate::record::source::Spelling;
use crate::record::steps::Steps;
use crate::record::{Assumption, Finding, NodeId, ReadOptions, Record, RecordError};
use crate::text::{Decoder, Encoding};

/// No move scores as much.
const WINNING_SCORE: u32 = 30_000;
/// Bounds the work that rectangles such as `aa:ZZ` can ask for in one node.
const MAX_SETUP_STEPS: usize = 10 * BoardSize::MAX_STONES;
/// Gomoku Quest holds the first three moves in one property, and the fourth in another.
const QUEST_OPENING: [(&str, usize); 2] = [("QPR", 0), ("QSLW", 3)];

/// Reads the game that `scanner` has found, with its variations, and moves past it. The outer
/// error is one of brackets or of a limit, after which no further game can be found.
pub(super) fn read_game(
    scanner: &mut Scanner<'_>,
    options: ReadOptions,
) -> Result<Result<Record, RecordError>, RecordError> {
    let (mut again, mut survey) = (scanner.clone(), Survey::default());
    scanner.scan_game(|token| survey.visit(&token))?;
    Ok(
        Reader::new(survey, scanner.encoding, options).and_then(|mut reader| {
            again.scan_game(|token| reader.visit(token))?;
            Ok(reader.finish())
        }),
    )
}

/// A first pass over a game. It refuses one that is too large before any of it is kept, and finds
/// what decides how points are read, which need not precede them.
#[derive(Default)]
struct Survey {
    tally: Tally,
    variations: usize,
    line: usize,
    size: Option<Result<BoardSize, RecordError>>,
    /// Whether a program other than Pentad has signed the game.
    is_foreign: bool,
}

impl Survey {
    fn visit(&mut self, token: &Token<'_>) -> Result<(), RecordError> {
        let counted = match token {
            Token::Value(value) => {
                self.line = value.line;
                if value.name == "SZ" {
                    let size = value.word().replace(':', "x").parse();
                    self.size = Some(size.map_err(|error| value.error(error)));
                }
                self.is_foreign |= value.name == "AP" && is_foreign(value.word());
                let is_move = mover(value).is_some();
                self.tally.add(is_move.into(), (!is_move).into())
            }
            Token::Open if self.variations == MAX_MOVES => {
                Err(RecordError::too_many(MAX_MOVES, "variations"))
            }
            Token::Open => {
                self.variations += 1;
                Ok(())
            }
            Token::Close | Token::Node => Ok(()),
        };
        counted.map_err(|error| error.on_line(self.line))
    }
}

struct Reader<'a> {
    game: Record,
    points: Points,
    tally: Tally,
    node: NodeId,
    /// The node at each open parenthesis.
    forks: Vec<NodeId>,
    /// The values of the current SGF node, whose move may come after them.
    values: Vec<Value<'a>>,
    is_first_node: bool,
}

impl<'a> Reader<'a> {
    fn new(survey: Survey, encoding: Encoding, options: ReadOptions) -> Result<Self, RecordError> {
        let mut game = Record::blank();
        game.reserve(survey.tally.moves);
        game.size = survey.size.transpose()?;
        game.source.decoder = Decoder::new(encoding);
        game.source.spelling = Spelling::Sgf;
        // Viewers count from the bottom. Pentad and c-gomoku-cli, which signs nothing, do not.
        game.source.rows = survey.is_foreign.then_some(Rows::Bottom);
        let points = Points {
            size: game.size.unwrap_or(options.unstated_board()),
            rows: game.rows(),
        };
        Ok(Self {
            game,
            points,
            tally: survey.tally,
            node: NodeId::ROOT,
            forks: Vec::new(),
            values: Vec::new(),
            is_first_node: true,
        })
    }

    fn visit(&mut self, token: Token<'a>) -> Result<(), RecordError> {
        match token {
            Token::Value(value) => {
                // Some programs put all their moves into one node, even into the first.
                if mover(&value).is_some()
                    && (self.is_first_node || self.values.iter().any(|it| mover(it).is_some()))
                {
                    self.end_node()?;
                    self.is_first_node = false;
                }
                self.values.push(value);
            }
            Token::Node => self.end_node()?,
            Token::Open => {
                self.end_node()?;
                self.forks.push(self.node);
            }
            Token::Close => {
                self.end_node()?;
                self.node = self.forks.pop().unwrap_or(NodeId::ROOT);
            }
        }
        Ok(())
    }

    /// Adds the SGF node to the tree. One that both sets up stones and moves becomes two.
    fn end_node(&mut self) -> Result<(), RecordError> {
        let mut values = mem::take(&mut self.values);
        if !values.is_empty() {
            let played = values.iter().find_map(|it| Some((mover(it)?, it)));
            let has_stones = values.iter().any(|it| placed_stone(it).is_some());
            let is_setup = has_stones || played.is_none();
            if is_setup && !self.play_quest_opening(&values) {
                if !self.belongs_to_root(&values) {
                    self.node = self.game.add_empty(self.node);
                }
                self.set_up(&values)?;
            }
            if let Some((color, value)) = played {
                let next = self.points.move_or_pass(value.word());
                let next = next.ok_or_else(|| value.error("expected a point such as hh"))?;
                self.play(color, next, value.line);
            }
            let is_done = |it: &Value<'_>| {
                mover(it).is_some() || placed_stone(it).is_some() || is_setup && turn(it).is_some()
            };
            (values.iter().filter(|it| !is_done(it))).try_for_each(|it| self.describe(it))?;
            self.is_first_node = false;
            values.clear();
        }
        self.values = values;
        Ok(())
    }

    /// The nodes before the first move and the first fork are one, unless that would lose something.
    fn belongs_to_root(&self, values: &[Value<'_>]) -> bool {
        let root = self.game.notes(NodeId::ROOT);
        let clashes = |value: &Value<'_>| match &*value.name {
            "C" => !root.comment.is_empty(),
            "AE" => root.setup.is_some(),
            _ => !root.properties.is_empty() && !is_setup_or_fact(&value.name),
        };
        self.game.newest() == NodeId::ROOT && self.forks.len() == 1 && !values.iter().any(clashes)
    }

    fn play(&mut self, color: Color, next: Move, line: usize) {
        self.node = self.game.add(self.node, color, next);
        self.game.set_line(self.node, line);
    }

    /// Whether the node stood for moves of Gomoku Quest's opening.
    fn play_quest_opening(&mut self, values: &[Value<'_>]) -> bool {
        let is_due = |it: &&Value<'_>| QUEST_OPENING.contains(&(&it.name, self.game.move_count()));
        let has_stones = values.iter().any(|it| placed_stone(it).is_some());
        let Some(value) = values.iter().find(is_due).filter(|_| !has_stones) else {
            return false;
        };
        let words = value.word().split(',').take(BoardSize::MAX_STONES);
        let points: Option<Vec<Point>> = words.map(|it| self.points.point(it.trim())).collect();
        let Some(points) = points else { return false };
        for point in points {
            self.play(!self.game.color(self.node), point.into(), value.line);
        }
        self.game.source.assume(Assumption::QuestOpening);
        true
    }

    fn set_up(&mut self, values: &[Value<'_>]) -> Result<(), RecordError> {
        let is_setup = |it: &&Value<'_>| placed_stone(it).is_some() || turn(it).is_some();
        let Some(first) = values.iter().find(is_setup) else {
            return Ok(());
        };
        self.game.set_line(self.node, first.line);
        let setup = self.game.notes_mut(self.node).setup.get_or_insert_default();
        setup.turn = values.iter().find_map(turn).or(setup.turn);
        let mut places: SparseMap<Point, usize> =
            setup.changes.iter().map(|it| it.0).zip(0..).collect();
        let mut steps = 0;
        for (value, stone) in values.iter().filter_map(|it| Some((it, placed_stone(it)?))) {
            let points = self.points.list(value.word());
            let points =
                points.ok_or_else(|| value.error("expected a point such as hh, or aa:cc"))?;
            for &point in &points {
                match *places.entry(point).or_insert(setup.changes.len()) {
                    place if place < setup.changes.len() => setup.changes[place].1 = stone,
                    _ => setup.changes.push((point, stone)),
                }
            }
            steps += points.len();
            if steps > MAX_SETUP_STEPS {
                return Err(
                    RecordError::too_many(MAX_SETUP_STEPS, "points are set up").on_line(value.line)
                );
            }
        }
        // A node that adds to the root has gone through the root's points again.
        (self.tally.add(0, steps.max(places.len()))).map_err(|error| error.on_line(first.line))
    }

    /// Keeps a value that is neither a move nor a setup. One that is not understood is kept as it
    /// stands, since another program may mean something else by its name.
    fn describe(&mut self, value: &Value<'_>) -> Result<(), RecordError> {
        let (name, node, game) = (&*value.name, self.node, &mut self.game);
        let raw = value.text(&mut game.source.decoder);
        let text = || unescape_value(name, &raw);
        let verbatim = || Property {
            name: name.to_owned(),
            value: complete_escapes(&raw),
        };
        let is_root = node == NodeId::ROOT;
        match name {
            "C" => game.notes_mut(node).add_paragraph(&text()),
            "LB" if let Some((point, label)) = raw.split_once(':')
                && let Some(point) = self.points.point(point.trim()) =>
            {
                game.add_label(node, point, &unescape_value(name, label));
            }
            "V" if let Ok(score) = value.word().parse() => game.notes_mut(node).value = Some(score),
            "BS" if let Some(it) = finding(value.word()) => game.notes_mut(node).finding = Some(it),
            "TU" if let Some(it) = seconds(value.word()) => game.notes_mut(node).time = Some(it),

            // These describe the file, and are written anew.
            "FF" | "CA" | "SZ" => {}
            "AP" if !is_foreign(&raw) => {}
            "AP" | "GM" | "ST" => game.source.header.push(verbatim()),
            GARBLED if Encoding::named(&value.bytes).is_some() => {
                game.source.decoder.has_failed = true;
            }
            "CK" => {
                let stones = value.word().parse();
                game.connect = Some(stones.map_err(|_| value.error("expected a number"))?);
            }
            "OR" if let Some(steps) = Steps::parse(&raw) => game.opening = Some(steps),

            "RU" if is_root && game.rule_name.is_none() => game.name_rule(text().trim()),
            _ if is_root
                && let Some(place) = PLAYERS.iter().position(|&it| it == name)
                && game.names[place].is_none() =>
            {
                let spelt = text();
                game.names[place] = printable(&spelt);
                if game.names[place].as_ref() != Some(&spelt) {
                    game.source.header.push(verbatim());
                }
            }
            _ if is_root
                && let Some(tag) = TAGS.into_iter().find(|&it| it == name)
                && game.tag(tag).is_none() =>
            {
                game.set_tag(tag, text());
            }
            _ => {
                if name == "PL" && turn(value).is_none() {
                    game.source.assume(Assumption::Turn);
                }
                game.notes_mut(node).properties.push(verbatim());
            }
        }
        Ok(())
    }

    fn finish(self) -> Record {
        let mut game = self.game;
        game.follow(&game.continuation(NodeId::ROOT).collect::<Vec<_>>());
        // Renjubase has no `RU`, and ends the game's name with words such as `RIF rule`.
        let title = game.tag("GN").filter(|_| game.rule_name().is_none());
        let name = title.and_then(|it| it.trim().strip_suffix(" rule")?.rsplit(' ').next());
        if let Some(name) = name
            .filter(|it| rule_named(it).is_some())
            .map(str::to_owned)
        {
            game.name_rule(&name);
        }
        game
    }
}

fn mover(value: &Value<'_>) -> Option<Color> {
    match &*value.name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

/// What the value's points get, if it sets any up.
#[expect(clippy::option_option)]
fn placed_stone(value: &Value<'_>) -> Option<Option<Stone>> {
    match &*value.name {
        "AB" => Some(Some(Stone::Player(Color::Black))),
        "AW" => Some(Some(Stone::Player(Color::White))),
        "AE" => Some(None),
        _ => None,
    }
}

fn turn(value: &Value<'_>) -> Option<Color> {
    if value.name != "PL" {
        return None;
    }
    match &*value.word().to_ascii_lowercase() {
        "b" | "1" | "black" => Some(Color::Black),
        "w" | "2" | "white" => Some(Color::White),
        _ => None,
    }
}

fn is_setup_or_fact(name: &str) -> bool {
    matches!(name, "AB" | "AW" | "PL" | "B" | "W" | "RU" | "SZ")
        || PLAYERS.contains(&name)
        || TAGS.contains(&name)
}

fn is_foreign(application: &str) -> bool {
    !application.is_empty() && !application.starts_with(APPLICATION)
}

/// The score, the nodes and perhaps the weights, such as `-35,20000`.
fn finding(value: &str) -> Option<Finding> {
    let (score, nodes) = value.split_once(',')?;
    let score = score
        .parse()
        .ok()
        .filter(|it: &i32| it.unsigned_abs() < WINNING_SCORE)?;
    let (nodes, weights) = match nodes.split_once(',') {
        Some((nodes, weights)) => (nodes, Some(u32::from_str_radix(weights, 16).ok()?)),
        None => (nodes, None),
    };
    let nodes = nodes.parse().ok()?;
    Some(Finding {
        score,
        nodes,
        weights,
    })
}

/// A time, unless it is finer than the milliseconds that would be written back.
fn seconds(value: &str) -> Option<Duration> {
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    let milliseconds = (fraction.len() <= 3).then(|| format!("{whole}{fraction:0<3}"))?;
    milliseconds.parse().ok().map(Duration::from_millis)
}
