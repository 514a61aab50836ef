//! Moves as people paste them: `1. h8 i9 2. j10, G7 1-0`, or a link to gomocalc.

use super::notation::{excerpt, is_separator, skip_separators};
use super::{BoardSize, Color, Move, Notation, NotationError, Outcome, Rows};

const BLACK_WINS: Outcome = Outcome::Win(Color::Black);
const WHITE_WINS: Outcome = Outcome::Win(Color::White);
const RESULTS: [(&str, Outcome); 9] = [
    ("1-0", BLACK_WINS),
    ("1–0", BLACK_WINS),
    ("1:0", BLACK_WINS),
    ("0-1", WHITE_WINS),
    ("0–1", WHITE_WINS),
    ("0:1", WHITE_WINS),
    ("1/2-1/2", Outcome::Draw),
    ("½-½", Outcome::Draw),
    ("0.5-0.5", Outcome::Draw),
];
/// Closes a game whose result is not known.
const NO_RESULT: &str = "*";
const LINK_HOST: &str = "gomocalc.com";

#[derive(Debug, Default)]
pub(crate) struct MoveText {
    pub(crate) moves: Vec<Move>,
    /// The number before the first move.
    pub(crate) first_number: Option<u32>,
    /// Whether the text says that the game ends here.
    pub(crate) is_closed: bool,
    pub(crate) result: Option<Outcome>,
    /// Whether some point is written like `h8`.
    pub(crate) has_letters: bool,
    pub(crate) is_link: bool,
}

impl MoveText {
    pub(crate) fn opens_game(&self) -> bool {
        self.first_number == Some(1)
    }

    fn push(&mut self, next: Move) -> Result<(), NotationError> {
        let count = self.moves.len();
        if count == BoardSize::MAX_STONES {
            return Err(NotationError::new(format!(
                "more than {count} moves, which is the limit"
            )));
        }
        self.moves.push(next);
        Ok(())
    }
}

/// The moves of a link to gomocalc, as they are written in it.
pub(crate) fn linked_moves(text: &str) -> Option<&str> {
    let (address, moves) = text.trim().split_once('#')?;
    let host = address
        .rsplit("://")
        .next()?
        .split('/')
        .next()?
        .to_ascii_lowercase();
    (host.trim_prefix("www.") == LINK_HOST).then_some(moves)
}

impl Notation {
    /// Reads moves as people paste them, with passes and move numbers.
    ///
    /// # Errors
    /// If the text is not the moves of one game.
    pub fn moves(self, text: &str) -> Result<Vec<Move>, NotationError> {
        Ok(self.parse_moves(text)?.moves)
    }

    /// Reads points and passes, with any move numbers and a closing result.
    pub(crate) fn parse_moves(self, text: &str) -> Result<MoveText, NotationError> {
        if let Some(moves) = linked_moves(text) {
            return self.with_rows(Rows::Bottom).parse_link(moves);
        }
        let mut read = MoveText::default();
        let mut rest = text.trim_matches(is_separator);
        while !rest.is_empty() {
            read.result = RESULTS.iter().find(|it| it.0 == rest).map(|it| it.1);
            if rest == NO_RESULT || read.result.is_some() {
                read.is_closed = true;
                break;
            }
            if let Some((number, after)) = move_number(rest) {
                if read.moves.is_empty() {
                    read.first_number = Some(number);
                } else if number == 1 && !rest.starts_with("1..") {
                    let cause = format!("a second game begins at {:?}", excerpt(rest));
                    return Err(NotationError::new(cause));
                }
                rest = after;
            } else {
                let (next, after) = self.next_move(rest, read.moves.len() + 1)?;
                read.has_letters |= next != Move::Pass && rest.starts_with(char::is_alphabetic);
                read.push(next)?;
                rest = after;
            }
            rest = skip_separators(rest);
        }
        Ok(read)
    }

    fn next_move(self, text: &str, number: usize) -> Result<(Move, &str), NotationError> {
        match text.split_at_checked("pass".len()) {
            Some((word, rest)) if word.eq_ignore_ascii_case("pass") => Ok((Move::Pass, rest)),
            _ => (self.next_point(text, number)).map(|(point, rest)| (point.into(), rest)),
        }
    }

    /// gomocalc ignores whatever stands between the points.
    fn parse_link(self, mut rest: &str) -> Result<MoveText, NotationError> {
        let mut read = MoveText {
            moves: Vec::new(),
            first_number: Some(1),
            is_closed: true,
            result: None,
            has_letters: true,
            is_link: true,
        };
        let is_point = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        while let Some(start) = rest.as_bytes().windows(2).position(is_point) {
            let (point, after) = self.next_point(&rest[start..], read.moves.len() + 1)?;
            read.push(point.into())?;
            rest = after;
        }
        Ok(read)
    }
}

/// `12.`, `12...` or `12)`, and what follows it.
fn move_number(text: &str) -> Option<(u32, &str)> {
    let marks = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = marks.trim_start_matches(['.', ')']);
    // In `7.5,3` the dot is a decimal point.
    let is_number = rest.len() < marks.len() && !rest.starts_with(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - marks.len()].parse().ok();
    number.filter(|_| is_number).map(|number| (number, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let read = Notation::new(BoardSize::default()).parse_moves(text);
        let moves = read.map_err(|error| error.to_string())?.moves;
        Ok(moves
            .iter()
            .map(Move::to_string)
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[test]
    fn moves_are_read_as_people_paste_them() {
        for text in [
            "1. h8 i9 2. j10 g7",
            "1.H8, I9, 2.J10, G7 1-0",
            "1) h8\n2) i9\n3) j10\n4) g7\n1/2-1/2\n",
            "1. h8 1... i9 2. 9,9 6,6 *",
            "h8，i9、j10;g7 0-1",
            "h8_i9_j10_g7",
            "\"h8-i9 - j10 -> g7\"",
            "https://gomocalc.com/#/h8i7j6g9",
            "www.Gomocalc.com/#/H8%20i7-j6,g9",
        ] {
            assert_eq!(read(text).unwrap(), "7,7 8,8 9,9 6,6", "{text}");
        }
        assert_eq!(read("h8 PASS p1").unwrap(), "7,7 pass 15,0");
    }

    #[test]
    fn what_is_no_single_game_is_refused() {
        for (text, cause) in [
            ("h8 1-0 i9", "point 2, at \"1-0 i9\""),
            ("7.5,3", "point 1"),
            ("1. h8 i9 1. j10", "a second game begins"),
            ("https://example.com/#/h8", "point 1"),
        ] {
            assert!(read(text).unwrap_err().starts_with(cause), "{text}");
        }
    }
}
