//! What SGF's properties mean for a game.

use super::LETTERS;
use super::syntax::{Property, Scanner, Token, unescape};
use crate::game::{BoardSize, Color, Point, Rule, SparseMap, parse_points};
use crate::record::name::printable;
use crate::record::{LoadedGame, Move, RecordError};

const SMALL_LETTERS: u32 = 26;
/// Up to this side, `tt` is a pass.
const SIDE_WITHOUT_T: u32 = 19;
const MAX_NAME_LETTERS: usize = 32;
/// Bounds the work that rectangles such as `aa:ZZ` can ask for.
const MAX_SETUP_STEPS: usize = 10 * BoardSize::MAX_STONES;

pub(in crate::record) fn is_sgf(text: &str) -> bool {
    Scanner::new(text).find_game()
}

/// Reads game `number`, counted from 1, with its variations. Later games may be broken.
pub(crate) fn parse(text: &str, number: usize) -> Result<LoadedGame, RecordError> {
    let mut scanner = Scanner::new(text);
    let mut passed = 0;
    loop {
        if !scanner.find_game() {
            return Err(RecordError::missing("game", number, passed));
        }
        passed += 1;
        if passed == number {
            break;
        }
        scanner.scan_game(|_| Ok(()))?;
    }
    let mut reader = Reader::default();
    // The size decides how points are read, and need not precede them.
    scanner
        .clone()
        .scan_game(|token| reader.read_size(&token))?;
    scanner.scan_game(|token| reader.read(&token))?;
    Ok(reader.finish(scanner.find_game()))
}

#[derive(Default)]
struct Reader {
    game: LoadedGame,
    ply: usize,
    /// The ply at each open parenthesis.
    forks: Vec<usize>,
    has_branched: bool,
    setup: SparseMap<Point, (Color, usize)>,
    setup_steps: usize,
}

type Fault = &'static str;

impl Reader {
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
            Token::Open => self.forks.push(self.ply),
            Token::Close => {
                self.ply = self.forks.pop().unwrap_or_default();
                self.has_branched = true;
            }
            Token::Property(it) => self.apply(it).map_err(|cause| malformed(it, cause))?,
        }
        Ok(())
    }

    fn finish(mut self, has_successor: bool) -> LoadedGame {
        let stones = self.setup.into_iter();
        self.game.setup = stones
            .map(|(at, (color, line))| (at, color, line))
            .collect();
        self.game
            .setup
            .sort_by_key(|&(point, _, line)| (line, point));
        self.game.has_successor = has_successor;
        self.game
    }

    fn apply(&mut self, property: &Property<'_>) -> Result<(), Fault> {
        let value = property.value;
        match identifier(property.name).as_str() {
            "PB" => self.game.names[Color::Black] = printable(&unescape(value)),
            "PW" => self.game.names[Color::White] = printable(&unescape(value)),
            "RU" => self.game.rule = rule(value),
            "CK" => self.game.connect = Some(value.parse().map_err(|_| "expected a number")?),
            "PL" if self.game.moves.is_empty() => self.game.first = Some(color(value)?),
            "B" => self.play(Color::Black, property)?,
            "W" => self.play(Color::White, property)?,
            "AB" => self.set_up(Some(Color::Black), property)?,
            "AW" => self.set_up(Some(Color::White), property)?,
            "AE" => self.set_up(None, property)?,
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, color: Color, property: &Property<'_>) -> Result<(), Fault> {
        let Property { value, line, .. } = *property;
        let is_pass = value.is_empty()
            || value.eq_ignore_ascii_case("tt") && self.longer_side() <= SIDE_WITHOUT_T;
        let point = (!is_pass).then(|| self.point(value)).transpose()?;
        let ply = self.ply;
        self.game.moves.push(Move {
            ply,
            color,
            point,
            line,
        });
        self.ply += 1;
        Ok(())
    }

    /// Adds or, with no colour, removes stones.
    fn set_up(&mut self, color: Option<Color>, property: &Property<'_>) -> Result<(), Fault> {
        if self.has_branched || !self.game.moves.is_empty() {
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
        let spelled_out = || match parse_points(value).as_deref() {
            Ok(&[point]) => Some(point),
            _ => None,
        };
        let point = self.lettered(value).or_else(spelled_out);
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
fn identifier(name: &str) -> String {
    // A long name is judged again for each of its values, so its length must not matter.
    let name = name.get(..MAX_NAME_LETTERS).unwrap_or(name);
    match name.replace(|c: char| c.is_ascii_lowercase(), "") {
        capitals if capitals.is_empty() => name.to_ascii_uppercase(),
        capitals => capitals,
    }
}

/// Programs name rules freely, so an unknown one is no error.
fn rule(value: &str) -> Option<Rule> {
    let by_code = |rule: &Rule| value.parse() == Ok(rule.code());
    Rule::ALL.into_iter().find(by_code).or(value.parse().ok())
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
