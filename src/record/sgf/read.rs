//! What SGF's properties mean for a game.

use std::borrow::Cow;
use std::mem;

use super::LETTERS;
use super::syntax::{Property, Scanner, Token, unescape};
use crate::game::{BoardSize, Color, Move, Point, SparseMap, Stone};
use crate::record::limits::{MAX_MOVES, Tally};
use crate::record::name::printable;
use crate::record::rule_name::rule_named;
use crate::record::steps::Steps;
use crate::record::{Finding, NodeId, Notes, Record, RecordError};

/// The properties about a game that are kept as they are.
const TAGS: [&str; 18] = [
    "AN", "BK", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "PC", "RE", "RO", "SO", "TM", "US",
    "WR", "WT",
];
/// These describe the file, and are written anew.
const FILE_PROPERTIES: [&str; 6] = ["AP", "CA", "FF", "GM", "ST", "SZ"];
/// No move scores as much.
const WINNING_SCORE: u32 = 30_000;
const SMALL_LETTERS: u32 = 26;
/// Up to this side, `tt` is a pass.
const SIDE_WITHOUT_T: u32 = 19;
const MAX_NAME_LETTERS: usize = 32;
/// Bounds the work that rectangles such as `aa:ZZ` can ask for.
const MAX_SETUP_STEPS: usize = 10 * BoardSize::MAX_STONES;

/// Reads the game that `scanner` has found, with its variations, and moves past it. The outer
/// error is one of brackets or of a limit, after which no further game can be found.
pub(super) fn read_game(
    scanner: &mut Scanner<'_>,
) -> Result<Result<Record, RecordError>, RecordError> {
    let (mut again, mut reader, mut sized) = (scanner.clone(), Reader::new(), Ok(()));
    // The size decides how points are read, and need not precede them.
    let mut census = Census::default();
    scanner.scan_game(|token| {
        census.count(&token)?;
        if sized.is_ok() {
            sized = reader.read_size(&token);
        }
        Ok(())
    })?;
    let read = sized.and_then(|()| again.scan_game(|token| reader.read(&token)));
    Ok(read.map(|()| reader.finish()))
}

/// Refuses a game that is too large before any of it is kept.
#[derive(Default)]
struct Census {
    tally: Tally,
    variations: usize,
    line: usize,
}

impl Census {
    fn count(&mut self, token: &Token<'_>) -> Result<(), RecordError> {
        let counted = match token {
            Token::Property(property) => {
                self.line = property.line;
                match &*identifier(property.name) {
                    "B" | "W" => self.tally.add(1, 0),
                    "C" | "LB" | "V" => self.tally.add(0, 1),
                    _ => Ok(()),
                }
            }
            Token::Open if self.variations == MAX_MOVES => {
                Err(format!("more than {MAX_MOVES} variations"))
            }
            Token::Open => {
                self.variations += 1;
                Ok(())
            }
            Token::Close | Token::Node => Ok(()),
        };
        counted.map_err(|cause| RecordError::at(self.line, cause))
    }
}

struct Reader {
    game: Record,
    /// The last move.
    node: NodeId,
    /// The last move at each open parenthesis.
    forks: Vec<NodeId>,
    /// Those of the current SGF node, whose move may come after them.
    notes: Notes,
    has_branched: bool,
    setup: SparseMap<Point, (Color, usize)>,
    setup_steps: usize,
}

type Fault = &'static str;

impl Reader {
    fn new() -> Self {
        Self {
            game: Record::blank(),
            node: NodeId::ROOT,
            forks: Vec::new(),
            notes: Notes::default(),
            has_branched: false,
            setup: SparseMap::default(),
            setup_steps: 0,
        }
    }

    fn read_size(&mut self, token: &Token<'_>) -> Result<(), RecordError> {
        if let Token::Property(property) = token
            && identifier(property.name) == "SZ"
        {
            let size = property.value.replace(':', "x").parse();
            self.game.size = Some(size.map_err(|error| malformed(property, error))?);
        }
        Ok(())
    }

    fn read(&mut self, token: &Token<'_>) -> Result<(), RecordError> {
        match token {
            Token::Property(it) => return self.apply(it).map_err(|cause| malformed(it, cause)),
            Token::Node => self.keep_notes(),
            Token::Open => {
                self.keep_notes();
                self.forks.push(self.node);
            }
            Token::Close => {
                self.keep_notes();
                self.node = self.forks.pop().unwrap_or(NodeId::ROOT);
                self.has_branched = true;
            }
        }
        Ok(())
    }

    /// An SGF node without a move adds its notes to those of the move before it.
    fn keep_notes(&mut self) {
        if self.notes != Notes::default() {
            let (new, kept) = (mem::take(&mut self.notes), self.game.notes_mut(self.node));
            kept.add_paragraph(&new.comment);
            (kept.value, kept.finding) = (new.value.or(kept.value), new.finding.or(kept.finding));
            for (point, text) in new.labels {
                kept.add_label(point, text);
            }
        }
    }

    fn finish(mut self) -> Record {
        // Renjubase has no `RU`, and ends the game's name with words such as `RIF rule`.
        if self.game.rule.is_none() && self.game.rule_name.is_none() {
            let title = self.game.tags.iter().find(|tag| tag.0 == "GN");
            let name = title.and_then(|it| it.1.strip_suffix(" rule")?.rsplit(' ').next());
            if let Some(name) = name
                .filter(|it| rule_named(it).is_some())
                .map(str::to_owned)
            {
                self.game.name_rule(&name);
            }
        }
        let stones = self.setup.into_iter();
        self.game.setup =
            (stones.map(|(at, (color, line))| (at, Stone::Player(color), line))).collect();
        self.game
            .setup
            .sort_by_key(|&(point, _, line)| (line, point));
        self.game
    }

    fn apply(&mut self, property: &Property<'_>) -> Result<(), Fault> {
        let value = property.value;
        match &*identifier(property.name) {
            "PB" => self.game.names[Color::Black] = printable(&unescape(value)),
            "PW" => self.game.names[Color::White] = printable(&unescape(value)),
            "RU" => self.game.name_rule(&unescape(value)),
            "CK" => self.game.connect = Some(value.parse().map_err(|_| "expected a number")?),
            // Another program may mean something else by these three.
            "V" if let Ok(value) = value.parse() => self.notes.value = Some(value),
            "BS" if let Some(finding) = finding(value) => self.notes.finding = Some(finding),
            "OR" if let Some(steps) = Steps::parse(value) => self.game.opening = Some(steps),
            "PL" if self.game.move_count() == 0 => self.game.first = Some(color(value)?),
            "B" => self.play(Color::Black, property)?,
            "W" => self.play(Color::White, property)?,
            "AB" => self.set_up(Some(Color::Black), property)?,
            "AW" => self.set_up(Some(Color::White), property)?,
            "AE" => self.set_up(None, property)?,
            "C" => self.notes.add_paragraph(&unescape(value)),
            // A label that names no point is no reason to refuse the game.
            "LB" => self.notes.labels.extend(self.label(value)),
            other => {
                if let Some(name) = TAGS.into_iter().find(|&name| name == other) {
                    self.game.set_tag(name, unescape(value));
                } else if !FILE_PROPERTIES.contains(&other) {
                    self.game.source.skip(|| format!("SGF's {other}"));
                }
            }
        }
        Ok(())
    }

    fn label(&self, value: &str) -> Option<(Point, String)> {
        let (point, text) = value.split_once(':')?;
        Some((self.point(point).ok()?, unescape(text)))
    }

    fn play(&mut self, color: Color, property: &Property<'_>) -> Result<(), Fault> {
        let Property { value, line, .. } = *property;
        let is_pass = value.is_empty()
            || value.eq_ignore_ascii_case("tt") && self.longer_side() <= SIDE_WITHOUT_T;
        let point = (!is_pass).then(|| self.point(value)).transpose()?;
        self.node = self.game.add(self.node, color, Move::play_or_pass(point));
        self.game.set_line(self.node, line);
        Ok(())
    }

    /// Adds or, with no colour, removes stones.
    fn set_up(&mut self, color: Option<Color>, property: &Property<'_>) -> Result<(), Fault> {
        if self.has_branched || self.game.move_count() > 0 {
            return Err("stones can be set up only before the first move");
        }
        for point in self.points(property.value)? {
            match color {
                Some(color) => self.setup.insert(point, (color, property.line)),
                None => self.setup.remove(&point),
            };
            self.setup_steps += 1;
        }
        if self.setup_steps > MAX_SETUP_STEPS {
            return Err("too many stones are set up");
        }
        Ok(())
    }

    /// No point, one, or all those of a rectangle such as `aa:cc`.
    fn points(&self, value: &str) -> Result<Vec<Point>, Fault> {
        let Some((from, to)) = value.split_once(':') else {
            return (!value.is_empty())
                .then(|| self.point(value))
                .into_iter()
                .collect();
        };
        let corners = self.lettered(from).zip(self.lettered(to));
        let corners = corners.filter(|(from, to)| from.x <= to.x && from.y <= to.y);
        let (from, to) = corners.ok_or("expected a rectangle such as aa:cc")?;
        let row = |y| (from.x..=to.x).map(move |x| Point::new(x, y));
        Ok((from.y..=to.y).flat_map(row).collect())
    }

    fn point(&self, value: &str) -> Result<Point, Fault> {
        let point = self.lettered(value).or_else(|| value.parse().ok());
        point.ok_or("expected a point such as hh")
    }

    /// Capitals are coordinates of their own only on a board that needs them.
    fn lettered(&self, value: &str) -> Option<Point> {
        let mut letters: [u8; 2] = value.as_bytes().try_into().ok()?;
        if self.longer_side() <= SMALL_LETTERS {
            letters.make_ascii_lowercase();
        }
        let [x, y] = letters.map(|letter| LETTERS.iter().position(|&it| it == letter));
        Some(Point::new(x? as i32, y? as i32))
    }

    /// With no `SZ`, any board that small letters can cover is possible.
    fn longer_side(&self) -> u32 {
        let longer = |size: BoardSize| size.sides().map_or(u32::MAX, |(x, y)| x.max(y));
        self.game.size.map_or(SMALL_LETTERS, longer)
    }
}

/// Before version 4, `AddBlack` was a way to write `AB`.
pub(super) fn identifier(name: &str) -> Cow<'_, str> {
    // A long name is judged again for each of its values, so its length must not matter.
    let name = name.get(..MAX_NAME_LETTERS).unwrap_or(name);
    if !name.contains(|c: char| c.is_ascii_lowercase()) {
        return name.into();
    }
    match name.replace(|c: char| c.is_ascii_lowercase(), "") {
        capitals if capitals.is_empty() => name.to_ascii_uppercase().into(),
        capitals => capitals.into(),
    }
}

/// The score and the nodes, such as `-35,20000`.
fn finding(value: &str) -> Option<Finding> {
    let (score, nodes) = value.split_once(',')?;
    let score = score
        .parse()
        .ok()
        .filter(|it: &i32| it.unsigned_abs() < WINNING_SCORE)?;
    let nodes = nodes.parse().ok()?;
    Some(Finding { score, nodes })
}

fn color(value: &str) -> Result<Color, Fault> {
    match value {
        "B" | "b" | "1" => Ok(Color::Black),
        "W" | "w" | "2" => Ok(Color::White),
        _ => Err("expected B or W"),
    }
}

fn malformed(property: &Property<'_>, cause: impl std::fmt::Display) -> RecordError {
    let Property { name, value, line } = *property;
    let value = format!("{value:.16}").replace(char::is_control, " ");
    RecordError::at(line, format!("{name:.16}[{value}]: {cause}"))
}
