//! Piskvork's formats: psq, and the older rec.

use std::time::Duration;

use super::lines::{HEADER_WITHIN_LINES, content_lines};
use super::name::{PERSON_NAME, printable};
use super::source::Spelling;
use super::{Assumption, Ending, NodeId, Offence, Record, RecordError};
use crate::game::{BoardSize, Color, Outcome, Point, Position, Rule};

const KEYWORD: &str = "piskvorky";
const REC_SIDE: u32 = 20;
const REC_NAMES: usize = 2;
/// How Piskvork's name for a person begins. It takes any other name for an engine to load.
const HUMAN: &str = "homo-";
const HUMAN_LEVEL: &str = "0";
const ENGINE_LEVEL: &str = "11";

// The codes that follow the names in a footer.
const NORMAL: &str = "0";
const TIMEOUT: &str = "15";
const ENGINE_ERROR: &str = "-2";
const UNSTATED: &str = "-1";

pub(super) fn is_psq(text: &str) -> bool {
    header(text).is_some()
}

struct Header<'a> {
    line: usize,
    size: &'a str,
    /// Whether the second of the footer's names is black's.
    second_began: bool,
}

fn header(text: &str) -> Option<Header<'_>> {
    let mut lines = content_lines(text).take(HEADER_WITHIN_LINES);
    lines.find_map(|(line, text)| {
        let (word, rest) = text.split_at_checked(KEYWORD.len())?;
        let (size, rest) = rest.split_once(',')?;
        word.eq_ignore_ascii_case(KEYWORD).then(|| Header {
            line,
            size,
            second_began: rest.split(',').nth(1).map(str::trim) == Some("1"),
        })
    })
}

/// `name` is the file's, in lower case.
pub(super) fn parse(text: &str, name: &str) -> Result<Record, RecordError> {
    let header = header(text).ok_or(RecordError::empty("psq header"))?;
    let size = (header.size.parse()).map_err(|it| RecordError::at(header.line, it))?;
    let lines = content_lines(text).skip_while(|&(number, _)| number <= header.line);
    let mut game = parse_body(lines, size, 1, name)?;
    if header.second_began {
        game.names.reverse();
        game.is_engine.reverse();
    }
    Ok(game)
}

/// Whether two names are followed by a move with its time, which no list of moves has.
pub(super) fn is_rec(text: &str) -> bool {
    let is_timed =
        |(_, line): (_, &str)| line.split(',').count() == 3 && parse_move(line).is_some();
    content_lines(text).take(REC_NAMES + 1).position(is_timed) == Some(REC_NAMES)
}

pub(super) fn parse_rec(text: &str) -> Result<Record, RecordError> {
    // Either name may be blank.
    let first_lines = content_lines(text).take(REC_NAMES);
    let names = first_lines.take_while(|&(_, line)| !is_like_a_move(line));
    let names: Vec<&str> = names.map(|(_, name)| name).collect();
    let size = BoardSize::new(REC_SIDE, REC_SIDE).expect("20x20 is a board");
    let mut game = parse_body(content_lines(text).skip(names.len()), size, 0, "")?;
    name_players(&mut game, &names);
    game.with_moves()
}

/// Where one name is blank, nothing says whose the other is.
fn name_players(game: &mut Record, names: &[&str]) {
    if let Ok(names) = <[&str; 2]>::try_from(names) {
        game.is_engine = names.map(|name| person(name).is_none());
        game.names = names.map(|name| printable(person(name).unwrap_or(name)));
    }
}

/// The name in `homo-1 Ann`, or ours for `homo-1` alone.
fn person(name: &str) -> Option<&str> {
    let (mark, rest) = name.split_at_checked(HUMAN.len())?;
    let name = rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim();
    (mark.eq_ignore_ascii_case(HUMAN)).then_some(if name.is_empty() { PERSON_NAME } else { name })
}

/// Reads moves whose coordinates start at `origin`, and then the footer.
fn parse_body<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    size: BoardSize,
    origin: i32,
    name: &str,
) -> Result<Record, RecordError> {
    let mut game = Record::blank();
    game.size = Some(size);
    game.source.spelling = Spelling::Numbers(Point::new(-origin, -origin));
    let mut points = Vec::new();
    let mut lines = lines.peekable();
    while let Some((number, ([x, y], time))) =
        lines.peek().and_then(|&(n, it)| Some((n, parse_move(it)?)))
    {
        let point = Point::new(x - origin, y - origin);
        let node = game.push_read(point.into(), number)?;
        game.notes_mut(node).time = time;
        points.push(point);
        lines.next();
    }
    let footer = parse_footer(lines)?;
    name_players(&mut game, &footer.names);
    if let Some(league) = footer.league {
        game.rule = league_rule(league);
        // Gomocup's judge records the move that lost by landing on a stone.
        if let Some((last, earlier)) = points.split_last()
            && earlier.contains(last)
        {
            game.remove(game.newest());
        }
    }
    state_result(&mut game, &footer, name);
    Ok(game)
}

#[derive(Default)]
struct Footer<'a> {
    names: Vec<&'a str>,
    code: Option<&'a str>,
    result: Option<&'a str>,
    league: Option<&'a str>,
}

/// Reads a footer: names, a code, and from Gomocup's judge `result,league`. A damaged move must
/// not pass for one, which would cut the game short.
fn parse_footer<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Footer<'a>, RecordError> {
    let (mut start, mut footer) = (None, Footer::default());
    for (number, line) in lines {
        let start = *start.get_or_insert(number);
        if [NORMAL, TIMEOUT, ENGINE_ERROR, UNSTATED].contains(&line) {
            footer.code.get_or_insert(line);
        } else if parse_move(line).is_some() || number == start && is_like_a_move(line) {
            return Err(RecordError::at(start, "expected a move such as 8,8,1250"));
        } else if footer.code.is_some() {
            if let (None, Some((result, league))) = (footer.league, line.split_once(',')) {
                (footer.result, footer.league) = (Some(result.trim()), Some(league.trim()));
            }
        } else if footer.names.len() < 2 {
            footer.names.push(line);
        }
    }
    Ok(footer)
}

/// Keeps the result that the footer states.
fn state_result(game: &mut Record, footer: &Footer<'_>, name: &str) {
    let moves: Vec<NodeId> = game.continuation(NodeId::ROOT).collect();
    let is_timed = |&node: &NodeId| game.time(node).is_some_and(|it| !it.is_zero());
    let opening = moves.iter().position(is_timed);
    match (footer.result, footer.code) {
        (Some("0"), _) => game.set_result(Outcome::Draw),
        // Gomocup's judge says whether the first to move after the opening won, or the second.
        (Some(seat @ ("1" | "2")), _) => {
            let end = game.replay(&moves, game.assumed_variant()).ok();
            let shown = end
                .filter(|_| game.rule.is_some())
                .and_then(|it| it.outcome());
            if let Some(outcome) = shown.or_else(|| winner_in_name(name).map(Outcome::Win)) {
                game.set_result(outcome);
            } else if let Some(stones) = opening {
                game.set_result(Outcome::Win(
                    Color::BOTH[(stones + usize::from(seat == "2")) % 2],
                ));
                game.source.assume(Assumption::WinnerByTimes);
            }
        }
        // Before both sides have moved, either may be the one that failed.
        (None, Some(code @ (TIMEOUT | ENGINE_ERROR)))
            if opening.is_some_and(|stones| moves.len() >= stones + 2) =>
        {
            let winner = game.color(game.newest());
            game.state_result(
                Outcome::Win(winner),
                if code == TIMEOUT { "T" } else { "F" },
            );
        }
        _ => {}
    }
}

/// Gomocup's judge names a file `OPENING_A_B_R.psq`, where R is 1 if black won and 2 if white did.
fn winner_in_name(name: &str) -> Option<Color> {
    let numbers = name.strip_suffix(".psq")?.rsplit(['_', '/', '\\']).take(4);
    match numbers
        .map(|it| it.parse().ok())
        .collect::<Option<Vec<u32>>>()?[..]
    {
        [1, _, _, _] => Some(Color::Black),
        [2, _, _, _] => Some(Color::White),
        _ => None,
    }
}

/// Leagues have names such as `Renju` and `Standard1`.
fn league_rule(league: &str) -> Option<Rule> {
    let mut words = league.split(|c: char| !c.is_ascii_alphabetic());
    words.next()?.parse().ok()
}

fn is_like_a_move(line: &str) -> bool {
    let digits = line.starts_with(|c: char| c.is_ascii_digit());
    digits && line.contains(',')
        || !line.contains(|c: char| c.is_alphabetic() || !c.is_ascii())
            && line.contains(|c: char| c.is_ascii_digit())
}

/// The coordinates, and the time if one is given.
fn parse_move(line: &str) -> Option<([i32; 2], Option<Duration>)> {
    let mut fields = line.splitn(3, ',').map(str::trim);
    let mut coordinate = || fields.next()?.parse::<i16>().ok().map(i32::from);
    let point = [coordinate()?, coordinate()?];
    let time = match fields.next() {
        None | Some("") => None,
        Some(text) => u64::try_from(text.parse::<i64>().ok()?).ok(),
    };
    Some((point, time.map(Duration::from_millis)))
}

fn beyond(what: &str) -> RecordError {
    RecordError::beyond("psq", what)
}

pub(crate) fn check_size(size: BoardSize) -> Result<(), RecordError> {
    (size.sides().map(drop)).ok_or_else(|| beyond("games on the unbounded board"))
}

/// Writes the main line as a Piskvork tournament does, unless more of it than its rule would be
/// lost. A game that we refereed is written whatever its length of a winning row.
pub(crate) fn format(record: &Record) -> Result<String, RecordError> {
    let variant = record.variant()?;
    check_size(variant.size())?;
    if !variant.has_usual_connect() && record.ending.is_none() {
        return Err(beyond("the length of a winning row"));
    }
    let mut main_line: Vec<NodeId> = record.continuation(NodeId::ROOT).collect();
    if record.start()? != Position::new(variant) || main_line.iter().any(|&it| record.is_setup(it))
    {
        return Err(beyond("a position that was set up"));
    }
    let [black, white] = record
        .is_engine
        .map(|it| if it { ENGINE_LEVEL } else { HUMAN_LEVEL });
    let mut lines = vec![format!("Piskvorky {}, {black}:{white}, 0", variant.size())];
    main_line.retain(|&node| record.is_move(node));
    for (ply, node) in main_line.into_iter().enumerate() {
        if record.color(node) != Color::BOTH[ply % 2] {
            return Err(beyond("two moves in a row by one side"));
        }
        let point = record
            .played(node)
            .point()
            .ok_or_else(|| beyond("a pass"))?;
        let time = record.time(node).unwrap_or_default().as_millis();
        let [x, y] = [point.x, point.y].map(|it| i64::from(it) + 1);
        lines.push(format!("{x},{y},{time}"));
    }
    lines.extend(Color::BOTH.map(|color| player(record, color)));
    let code = match &record.ending {
        None => UNSTATED,
        Some(Ending::Forfeit(Offence::Hang | Offence::Overrun)) => TIMEOUT,
        Some(Ending::Forfeit(_)) => ENGINE_ERROR,
        Some(_) => NORMAL,
    };
    Ok(lines.join("\r\n") + "\r\n" + code + "\r\n")
}

fn player(record: &Record, color: Color) -> String {
    let (name, seat) = (record.name(color), color as usize + 1);
    if record.is_engine[color] {
        return name.map_or(color.to_string(), footer_name);
    }
    match name.and_then(printable).filter(|it| it != PERSON_NAME) {
        Some(name) => format!("{HUMAN}{seat} {name}"),
        None => format!("{HUMAN}{seat}"),
    }
}

/// The format has no escapes, so a name is kept from looking like a move, a code or two lines.
fn footer_name(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.starts_with(char::is_alphabetic) || name.contains('/') && !is_like_a_move(&name) {
        name
    } else {
        format!("engine {name}")
    }
}
