//! A position as one line of text.

use std::fmt;
use std::str::FromStr;

use super::notation::excerpt;
use super::{Color, Move, Notation, NotationError, Position, PositionError, Stone, Variant};

const OWNERS: [(&str, Stone); 3] = [
    ("black", Stone::Player(Color::Black)),
    ("white", Stone::Player(Color::White)),
    ("neutral", Stone::Neutral),
];

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = self.variant();
        write!(f, "{variant}:")?;

        let stones = self.stones();
        let moves = if is_a_game(self) {
            stones.len()
        } else {
            self.ended_in_foul().into()
        };
        let (set_up, played) = stones.split_at(stones.len() - moves);
        let notation = Notation::new(variant.size());
        for &(point, stone) in set_up {
            let owner = OWNERS.iter().find(|it| it.1 == stone).map_or("", |it| it.0);
            write!(f, " {owner}={}", notation.name(point))?;
        }
        for &(point, _) in played {
            write!(f, " {}", notation.name(point))?;
        }
        let passes = usize::from(self.to_move() != Color::BOTH[moves % 2])
            + 2 * usize::from(self.is_drawn_by_passes());
        (0..passes).try_for_each(|_| write!(f, " {}", Move::Pass))
    }
}

/// Whether playing the stones in turn would give this position.
fn is_a_game(position: &Position) -> bool {
    let mut game = Position::new(position.variant());
    let is_played = |&(point, stone): &(_, Stone)| {
        stone == Stone::Player(game.to_move()) && game.replay(Move::Play(point)).is_ok()
    };
    position.stones().iter().all(is_played) && game.ended_in_foul() == position.ended_in_foul()
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (variant, words) = match text.split_once(':') {
            Some((header, words)) => (parse_variant(header)?, words),
            None => (Variant::default(), text),
        };
        let mut position = Self::new(variant);
        for word in words.split_whitespace() {
            apply(&mut position, word).map_err(|cause| {
                let has_letters = word
                    .rsplit('=')
                    .next()
                    .is_some_and(|it| it.contains(char::is_alphabetic));
                let notation = Notation::new(variant.size());
                NotationError::new(match cause.downcast_ref() {
                    Some(&error @ (PositionError::Occupied(_) | PositionError::OffBoard(_)))
                        if has_letters =>
                    {
                        error.naming(|point| notation.spell(point))
                    }
                    _ => format!("{}: {cause}", excerpt(word)),
                })
            })?;
        }
        Ok(position)
    }
}

fn parse_variant(header: &str) -> Result<Variant, NotationError> {
    let malformed =
        || NotationError::new("expected a board and a rule, such as 15x15 renju, before the colon");
    let words: Vec<&str> = header.split_whitespace().collect();
    let [size, rule, rest @ ..] = &words[..] else {
        return Err(malformed());
    };
    let size = size.parse().map_err(NotationError::new)?;
    let variant = Variant::new(size, rule.parse().map_err(NotationError::new)?);
    match rest {
        [] => Ok(variant),
        ["connect", stones] => {
            let stones = stones.parse().map_err(|_| malformed())?;
            variant.with_connect(stones).map_err(NotationError::new)
        }
        _ => Err(malformed()),
    }
}

fn apply(position: &mut Position, word: &str) -> Result<(), Box<dyn std::error::Error>> {
    if let Some((owner, point)) = word.split_once('=') {
        let found = OWNERS.iter().find(|it| it.0.eq_ignore_ascii_case(owner));
        let &(_, stone) = found.ok_or("expected black, white or neutral before the =")?;
        position.place(point.parse()?, stone)?;
    } else if word.parse() == Ok(Move::Pass) {
        position.replay(Move::Pass)?;
    } else {
        for point in Notation::new(position.variant().size()).parse(word)? {
            position.replay(point.into())?;
        }
    }
    Ok(())
}

#[cfg(feature = "serde")]
impl serde::Serialize for Position {
    /// Its text.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Position {
    /// From its text.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (String::deserialize(deserializer)?.parse()).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{random_position, seeded};
    use crate::game::{Outcome, Rule};

    #[test]
    fn written_positions_read_back() {
        let mut rng = seeded(1);
        for (size, rule) in ["3", "15", "32x7", "infinite"]
            .iter()
            .flat_map(|it| Rule::ALL.map(|rule| (it, rule)))
        {
            for stones in [0, 1, 2, 3, 30] {
                let variant = Variant::new(size.parse().unwrap(), rule);
                let position = random_position(&mut rng, variant, (stones, 8), 0.5);
                assert_eq!(position.to_string().parse(), Ok(position));
            }
        }
    }

    #[test]
    fn only_a_stone_that_was_played_reads_back_as_a_foul() {
        let foul = Some(Outcome::Win(Color::White));
        for (last, outcome) in [("h8", foul), ("black=h8", None)] {
            for before in [
                "f8 a1 g8 c1 h6 e1 h7 g1",
                "black=f8 black=g8 black=h6 black=h7",
            ] {
                let position: Position = format!("15 renju: {before} {last}").parse().unwrap();
                let copy: Position = position.to_string().parse().unwrap();
                assert_eq!((copy.outcome(), copy), (outcome, position));
            }
        }
    }

    #[test]
    fn an_error_names_its_cause() {
        for (text, cause) in [
            ("renju: h8", "expected a board and a rule"),
            ("99 renju: h8", "unsupported board size"),
            ("15 renju connect 9:", "the row that wins"),
            ("red=h8", "red=h8: expected black, white or neutral"),
            (
                "3 freestyle: a1 a2 b1 b2 c1 c2",
                "c2: the game is already over",
            ),
            ("h8 z1", "z1 is off the board"),
        ] {
            let error = text.parse::<Position>().unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
