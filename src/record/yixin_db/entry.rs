//! One position of a database, and what is known of it.

use crate::game::{BoardSize, Color, Move, Point, Rule, Variant};
use crate::record::RecordError;
use crate::text::Decoder;

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff; 2];
/// A verdict, a score and a depth precede the text.
const TEXT_OFFSET: usize = 5;
const LABELS_PREFIX: &str = "@BTXT@";
const END_OF_LABELS: char = '\u{8}';

pub(super) struct StoredPosition<'a> {
    pub(super) offset: usize,
    pub(super) variant: Variant,
    /// Black's, and then white's.
    moves: &'a [[u8; 2]],
    value: &'a [u8],
}

impl<'a> StoredPosition<'a> {
    pub(super) fn new(offset: usize, key: &'a [u8], value: &'a [u8]) -> Result<Self, RecordError> {
        let fault = |cause: &str| RecordError::at_byte(offset, format!("a position {cause}"));
        let (&[rule, width, height], moves) = key
            .split_first_chunk()
            .ok_or_else(|| fault("names no board"))?;
        let rule = RULES
            .get(usize::from(rule))
            .ok_or_else(|| fault("has an unknown rule"))?;
        let size = BoardSize::new(width.into(), height.into());
        let size = size.map_err(|_| fault("has a side that is not from 3 to 32"))?;
        let (moves, []) = moves.as_chunks() else {
            return Err(fault("has half a point"));
        };
        // A bit for each point.
        let mut rows = [0_u32; 32];
        for &[x, y] in moves.iter().filter(|&&it| it != PASS) {
            if x >= width || y >= height || rows[usize::from(y)] >> x & 1 == 1 {
                return Err(fault("has a stone off the board or on another"));
            }
            rows[usize::from(y)] |= 1 << x;
        }
        Ok(Self {
            offset,
            variant: Variant::new(size, *rule),
            moves,
            value,
        })
    }

    /// Orders the variants.
    pub(super) fn kind(&self) -> impl Ord + use<> {
        (self.variant.rule().code(), self.variant.size().sides())
    }

    pub(super) fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Black's and white's, in no order.
    pub(super) fn moves(&self) -> [Vec<Move>; 2] {
        let parse = |&pair: &[u8; 2]| {
            Move::play_or_pass((pair != PASS).then(|| Point::new(pair[0].into(), pair[1].into())))
        };
        let sides: [_; 2] = self.moves.split_at(self.moves.len().div_ceil(2)).into();
        sides.map(|moves| moves.iter().map(parse).collect())
    }

    /// `W`, `L` or `D`, for the side that has just moved.
    pub(super) fn result(&self) -> Option<char> {
        let letter = char::from(self.value.first()?.to_ascii_uppercase());
        matches!(letter, 'W' | 'L' | 'D').then_some(letter)
    }

    pub(super) fn text(&self) -> &'a [u8] {
        self.value.get(TEXT_OFFSET..).unwrap_or_default()
    }

    /// The comment and the labels. The comment begins with a line for the verdict and the score, if
    /// there are any.
    pub(super) fn annotations(&self, decoder: &mut Decoder) -> (String, Vec<(Point, String)>) {
        let text = decoder.field(self.text());
        let (labels, comment) = match text.strip_prefix(LABELS_PREFIX) {
            Some(rest) => rest.split_once(END_OF_LABELS).unwrap_or((rest, "")),
            None => ("", &*text),
        };
        let assessment = self.assessment();
        let mut paragraphs = vec![&*assessment, comment.trim_end_matches('\0')];
        paragraphs.retain(|it| !it.is_empty());
        let labels = labels.lines().filter_map(label);
        let on_board = labels.filter(|it| self.variant.size().contains(it.0));
        (
            paragraphs.join("\n"),
            on_board.map(|(at, text)| (at, text.to_owned())).collect(),
        )
    }

    fn assessment(&self) -> String {
        let to_move = Color::BOTH[self.moves.len() % 2];
        let verdict = match self.value.first().map(u8::to_ascii_lowercase) {
            Some(b'w') => Some(format!("{} wins", !to_move)),
            Some(b'l') => Some(format!("{to_move} wins")),
            Some(b'd') => Some("draw".to_owned()),
            Some(b'!') => Some("forced".to_owned()),
            Some(b'x') => Some("blocked".to_owned()),
            Some(mark @ b'!'..=b'~') => Some(format!("marked {}", char::from(mark))),
            _ => None,
        };
        let number = |at: usize| {
            let bytes = self.value.get(at..).and_then(<[u8]>::first_chunk);
            bytes.map_or(0, |&bytes| i16::from_le_bytes(bytes))
        };
        let (score, depth, bound) = (number(1), number(3) >> 2, number(3) & 3);
        let relation = ["", "at most ", "at least ", ""][bound as usize];
        let score =
            (bound != 0).then(|| format!("score {relation}{score} for {to_move} at depth {depth}"));
        verdict
            .into_iter()
            .chain(score)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// A digit for x, a digit for y, and the text.
fn label(line: &str) -> Option<(Point, &str)> {
    let mut chars = line.chars();
    let mut coordinate = || chars.next()?.to_digit(36).map(|it| it as i32);
    let point = Point::new(coordinate()?, coordinate()?);
    Some((point, chars.as_str().trim_end_matches('\0')))
}
