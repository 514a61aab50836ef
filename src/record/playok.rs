//! Games from PlayOK, in a text like PGN.
//!
//! Its `Black`, `White` and result name seats: the opener and the other. Under Swap2 either may end
//! up with the black stones.

use std::iter;

use super::lines::{HEADER_WITHIN_LINES, content_lines};
use super::name::printable;
use super::source::Spelling;
use super::steps::Steps;
use super::{Record, RecordError};
use crate::game::opening::{OpeningRule, Step};
use crate::game::{BoardSize, Color, Notation, Outcome, Rows, Rule};

const KEPT_HEADERS: [&str; 10] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "TimeControl",
    "GameType",
    "Black",
    "White",
    "BlackElo",
    "WhiteElo",
];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const FREE_OPENING: &str = "60";
const SWAP2: &str = "61";
/// The opener places so many.
const SWAP2_STONES: usize = 3;

type Line<'a> = (usize, &'a str);

pub(super) fn is_playok(text: &str) -> bool {
    let mut lines = content_lines(text).take(HEADER_WITHIN_LINES);
    lines.any(|(_, line)| header(line).is_some())
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut lines = content_lines(text).peekable();
    iter::from_fn(move || {
        let is_start = |line: &str| line.starts_with('[') || line.starts_with("1.");
        while lines.next_if(|it| !is_start(it.1)).is_some() {}
        let mut game = Headers::new(lines.peek()?.0);
        while let Some(line) = lines.next_if(|it| it.1.starts_with('[')) {
            game.read_header(line);
        }
        let mut has_ended = false;
        let body = iter::from_fn(|| {
            let line = lines.next_if(|it| !has_ended && !it.1.starts_with('['))?;
            has_ended = RESULTS.iter().any(|result| line.1.ends_with(result));
            Some(line)
        });
        Some(game.read_body(body))
    })
}

/// The parts of `[Name "value"]`.
fn header(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    Some((name.trim(), value.trim_end().strip_suffix('"')?))
}

struct Headers<'a> {
    /// The values of [`KEPT_HEADERS`].
    values: [&'a str; KEPT_HEADERS.len()],
    first_line: usize,
    damaged_line: Option<usize>,
}

impl<'a> Headers<'a> {
    fn new(first_line: usize) -> Self {
        Self {
            values: Default::default(),
            first_line,
            damaged_line: None,
        }
    }

    fn read_header(&mut self, (number, line): Line<'a>) {
        let Some((name, value)) = header(line) else {
            self.damaged_line.get_or_insert(number);
            return;
        };
        if let Some(index) = KEPT_HEADERS
            .iter()
            .position(|it| it.eq_ignore_ascii_case(name))
        {
            self.values[index] = if matches!(value, "?" | "-") {
                ""
            } else {
                value
            };
        }
    }

    fn read_body(&self, body: impl Iterator<Item = Line<'a>>) -> Result<Record, RecordError> {
        let [
            event,
            site,
            date,
            round,
            time,
            kind,
            opener,
            other,
            opener_elo,
            other_elo,
        ] = self.values;
        if let Some(line) = self.damaged_line {
            return Err(RecordError::at(
                line,
                "expected a header such as [Black \"name\"]",
            ));
        }
        let mut game = blank_game(kind).map_err(|it| RecordError::at(self.first_line, it))?;
        let (opener_color, result) = self.read_turns(&mut game, body)?;
        let by_color = |opener, other| match opener_color {
            Color::Black => [opener, other],
            Color::White => [other, opener],
        };
        game.names = by_color(opener, other).map(printable);
        let [black_elo, white_elo] = by_color(opener_elo, other_elo);
        let date = date.replace('.', "-");
        game.set_known_tags([("EV", event), ("PC", site), ("DT", &date), ("RO", round)]);
        game.set_known_tags([("TM", time), ("BR", black_elo), ("WR", white_elo)]);
        match result {
            "1-0" => game.set_result(Outcome::Win(opener_color)),
            "0-1" => game.set_result(Outcome::Win(!opener_color)),
            "1/2-1/2" => game.set_result(Outcome::Draw),
            _ => {}
        }
        Ok(game)
    }

    /// Adds the stones to `game`, and returns the opener's colour and the result.
    fn read_turns(
        &self,
        game: &mut Record,
        body: impl Iterator<Item = Line<'a>>,
    ) -> Result<(Color, &'a str), RecordError> {
        let notation = Notation::new(game.size.unwrap_or_default()).with_rows(Rows::Bottom);
        let (mut opener, mut is_openers_turn, mut last) = (Color::Black, true, self.first_line);
        let mut has_chosen = false;
        let mut words = body.flat_map(|(at, line)| line.split_whitespace().map(move |it| (at, it)));
        while let Some((at, word)) = words.next() {
            last = at;
            if RESULTS.contains(&word) {
                let stray = words
                    .next()
                    .map(|_| RecordError::at(at, "text follows the result"));
                return stray.map_or(Ok((opener, word)), Err);
            }
            let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
            let word = unnumbered.strip_prefix('.').unwrap_or(word);
            let is_chosen = |color: &Color| word.eq_ignore_ascii_case(["black", "white"][*color]);
            if word.is_empty() {
                continue;
            }
            if let Some(color) = Color::BOTH.into_iter().find(is_chosen) {
                opener = if is_openers_turn { color } else { !color };
                has_chosen = true;
                // Whoever chooses has white until then.
                if color == Color::Black {
                    note_step(game, Step::Swap);
                }
            } else if word != "--" {
                let read = notation.parse_moves(word).ok();
                let Some(&[next]) = read.as_ref().map(|it| &it.moves[..]) else {
                    let cause = format!("{:?} is no move", format!("{word:.16}"));
                    return Err(RecordError::at(at, cause));
                };
                if game.move_count() == SWAP2_STONES && !has_chosen {
                    note_step(game, Step::AddTwo);
                }
                if !has_chosen && game.move_count() < SWAP2_STONES + 2 {
                    note_step(game, next.into());
                }
                game.push_read(next, at)?;
            }
            is_openers_turn = !is_openers_turn;
        }
        Err(RecordError::at(
            last,
            "the game is cut off before its result",
        ))
    }
}

fn note_step(game: &mut Record, step: Step) {
    // Five stones, the choice to add two and a swap.
    let opening = game
        .opening
        .as_mut()
        .filter(|it| it.steps.len() < SWAP2_STONES + 4);
    if let Some(opening) = opening {
        opening.steps.push(step);
    }
}

/// The board and the rule of a `GameType` such as `61,15`.
fn blank_game(kind: &str) -> Result<Record, String> {
    let (mut game, mut fields) = (Record::blank(), kind.split(',').map(str::trim));
    match fields.next().unwrap_or_default() {
        SWAP2 => {
            let (rule, steps) = (OpeningRule::Swap2, Vec::new());
            (game.rule, game.opening) = (Some(Rule::Standard), Some(Steps { rule, steps }));
        }
        FREE_OPENING | "" => {}
        _ => {
            return Err(format!(
                "PlayOK's GameType {:?} is not gomoku",
                format!("{kind:.16}")
            ));
        }
    }
    game.source.spelling = Spelling::Letters(Rows::Bottom);
    let size = fields.next().map_or(Ok(BoardSize::default()), str::parse);
    game.size = Some(size.map_err(|error| error.to_string())?);
    Ok(game)
}
