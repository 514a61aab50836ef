//! Piskvork's formats: psq, and the older rec.

use super::text::content_lines;
use super::{Ending, GameRecord, LoadedGame, Offence, RecordError};
use crate::game::{BoardSize, Point, Rule};

const KEYWORD: &str = "piskvorky";
const REC_SIDE: u32 = 20;
const REC_NAMES: usize = 2;
/// Room for a title above the header, which would otherwise pass for a name in rec.
const HEADER_WITHIN_LINES: usize = 4;

// The codes that follow the names in a footer.
const NORMAL: &str = "0";
const TIMEOUT: &str = "15";
const ENGINE_ERROR: &str = "-2";
const UNSTATED: &str = "-1";

pub(super) fn is_psq(text: &str) -> bool {
    header(text).is_some()
}

/// The header's line number, and the board size in it.
fn header(text: &str) -> Option<(usize, &str)> {
    let mut lines = content_lines(text).take(HEADER_WITHIN_LINES);
    lines.find_map(|(number, line)| {
        let (word, rest) = line.split_at_checked(KEYWORD.len())?;
        let (size, _) = rest.split_once(',')?;
        (word.eq_ignore_ascii_case(KEYWORD)).then_some((number, size))
    })
}

pub(super) fn parse(text: &str) -> Result<LoadedGame, RecordError> {
    let (header, size) = header(text).ok_or(RecordError::Empty("psq header"))?;
    let size = size.parse().map_err(|it| RecordError::at(header, it))?;
    let lines = content_lines(text).skip_while(|&(number, _)| number <= header);
    parse_body(lines, size, 1)
}

/// Whether two names are followed by a move with its time, which no list of moves has.
pub(super) fn is_rec(text: &str) -> bool {
    let is_timed =
        |(_, line): (_, &str)| line.split(',').count() == 3 && parse_move(line).is_some();
    content_lines(text).take(REC_NAMES + 1).position(is_timed) == Some(REC_NAMES)
}

pub(super) fn parse_rec(text: &str) -> Result<LoadedGame, RecordError> {
    // Either name may be blank.
    let first_lines = content_lines(text).take(REC_NAMES);
    let names = first_lines.take_while(|&(_, line)| !is_like_a_move(line));
    let size = BoardSize::new(REC_SIDE, REC_SIDE).expect("20x20 is a board");
    parse_body(content_lines(text).skip(names.count()), size, 0)?.with_moves()
}

/// Reads moves whose coordinates start at `origin`, and then the footer.
fn parse_body<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    size: BoardSize,
    origin: i32,
) -> Result<LoadedGame, RecordError> {
    let mut game = LoadedGame {
        size: Some(size),
        ..LoadedGame::default()
    };
    let mut lines = lines.peekable();
    while let Some((number, [x, y])) = lines.peek().and_then(|&(n, it)| Some((n, parse_move(it)?)))
    {
        game.push(Point::new(x - origin, y - origin), number)?;
        lines.next();
    }
    if let Some(league) = league_in_footer(lines)? {
        game.rule = league_rule(league);
        // Gomocup's judge records the move that lost by landing on a stone.
        if let Some((last, earlier)) = game.moves.split_last()
            && earlier.iter().any(|it| it.point == last.point)
        {
            game.moves.pop();
        }
    }
    Ok(game)
}

/// Checks a footer: names, a code, and from Gomocup's judge `result,league`. A damaged move must
/// not pass for one, which would cut the game short.
fn league_in_footer<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Option<&'a str>, RecordError> {
    let (mut start, mut after_code, mut league) = (None, false, None);
    for (number, line) in lines {
        let start = *start.get_or_insert(number);
        if [NORMAL, TIMEOUT, ENGINE_ERROR, UNSTATED].contains(&line) {
            after_code = true;
        } else if parse_move(line).is_some() || number == start && is_like_a_move(line) {
            return Err(RecordError::at(start, "expected a move such as 8,8,1250"));
        } else if after_code {
            league = league.or(line.split_once(',').map(|(_, league)| league.trim()));
        }
    }
    Ok(league)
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

fn parse_move(line: &str) -> Option<[i32; 2]> {
    let mut fields = line.splitn(3, ',').map(str::trim);
    let mut coordinate = || fields.next()?.parse::<i16>().ok().map(i32::from);
    let point = [coordinate()?, coordinate()?];
    let is_time = |time: &str| time.is_empty() || time.parse::<i64>().is_ok();
    fields.next().is_none_or(is_time).then_some(point)
}

/// Writes a game on a bounded board as a Piskvork tournament does.
pub(super) fn format(game: &GameRecord) -> String {
    let mut lines = vec![format!("Piskvorky {}, 11:11, 0", game.variant.size())];
    lines.extend(game.moves.iter().map(|(point, time)| {
        let time = time.unwrap_or_default().as_millis();
        format!("{},{},{time}", point.x + 1, point.y + 1)
    }));
    lines.extend(game.names.iter().map(|name| footer_name(name)));
    let code = match &game.ending {
        Ending::Forfeit(forfeit) => match forfeit.offence {
            Offence::Hang | Offence::Overrun => TIMEOUT,
            _ => ENGINE_ERROR,
        },
        _ => NORMAL,
    };
    lines.join("\r\n") + "\r\n" + code + "\r\n"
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
