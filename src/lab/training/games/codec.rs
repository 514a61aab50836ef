//! Headers and games as bytes. Numbers are little-endian, and each part ends with its CRC-32.

use anyhow::{Context, bail, ensure};

use super::{Header, TrainingGame, Turn};
use crate::game::{BoardSize, Color, Outcome, Point, Position, Rule, Variant};
use crate::lab::training::Shard;
use crate::search::Score;

const MAGIC: &[u8; 12] = b"PENTAD-GAMES";
const VERSION: u8 = 2;
const CHECKSUM_BYTES: usize = 4;
const OUTCOMES: [Option<Outcome>; 4] = [
    Some(Outcome::Draw),
    Some(Outcome::Win(Color::Black)),
    Some(Outcome::Win(Color::White)),
    None,
];

impl Header {
    pub(in crate::lab::training) const BYTES: usize = 49;

    pub(super) fn encode(&self) -> Vec<u8> {
        let (width, height) = self.variant.size().sides().unwrap_or_default();
        let (rule, connect) = (self.variant.rule().code(), self.variant.connect());
        let fields: [&[u8]; 7] = [
            MAGIC,
            &[VERSION, width as u8, height as u8, rule, connect],
            &self.seed.to_le_bytes(),
            &self.nodes.to_le_bytes(),
            &self.shard.number.to_le_bytes(),
            &self.shard.count.to_le_bytes(),
            &self.player.to_le_bytes(),
        ];
        sealed(fields.concat())
    }

    pub(super) fn decode(bytes: &[u8]) -> anyhow::Result<Self> {
        let Some([version, ..]) = bytes.strip_prefix(MAGIC) else {
            bail!("not a file of games from `engine selfplay`");
        };
        ensure!(
            (1..=VERSION).contains(version),
            "the file has version {version}; this program reads versions 1 to {VERSION}"
        );
        Self::decode_fields(bytes).context("the header is damaged")
    }

    fn decode_fields(bytes: &[u8]) -> anyhow::Result<Self> {
        let mut fields = Fields::unseal(bytes)?;
        let _: [u8; MAGIC.len() + 1] = fields.take()?;
        let [width, height, code, connect] = fields.take()?;
        let size = match (width, height) {
            (0, 0) => BoardSize::INFINITE,
            _ => BoardSize::new(width.into(), height.into())?,
        };
        let rule = Rule::ALL.into_iter().find(|rule| rule.code() == code);
        Ok(Self {
            variant: Variant::new(size, rule.context("unknown rule")?).with_connect(connect)?,
            seed: u64::from_le_bytes(fields.take()?),
            nodes: u64::from_le_bytes(fields.take()?),
            shard: Shard {
                number: u32::from_le_bytes(fields.take()?),
                count: u32::from_le_bytes(fields.take()?),
            },
            player: u32::from_le_bytes(fields.take()?),
        })
    }
}

impl TrainingGame {
    pub(super) const HEAD_BYTES: usize = 8;

    /// Whether a file can hold `point`. On the unbounded board, a game could stray further.
    pub(in crate::lab::training) fn can_hold(point: Point) -> bool {
        i8::try_from(point.x).is_ok() && i8::try_from(point.y).is_ok()
    }

    /// The size of a game with this head. The head checks its own counts, or a damaged one could
    /// pass for a game that was cut short.
    pub(super) fn encoded_length(head: &[u8]) -> Option<usize> {
        let &[.., stones, turns, _, check] = head else {
            return None;
        };
        let moves = 2 * usize::from(stones) + 6 * usize::from(turns);
        (check == !(stones ^ turns)).then_some(Self::HEAD_BYTES + moves + CHECKSUM_BYTES)
    }

    /// A number that tells this game from others.
    pub(in crate::lab::training) fn checksum(&self) -> u32 {
        let bytes = self.encode();
        crc32fast::hash(&bytes[..bytes.len() - CHECKSUM_BYTES])
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let pair = |point: Point| [point.x as u8, point.y as u8];
        let (stones, turns) = (self.opening.len() as u8, self.turns.len() as u8);
        let outcome = OUTCOMES.iter().take_while(|&&it| it != self.outcome);
        let mut bytes = self.index.to_le_bytes().to_vec();
        bytes.extend([stones, turns, outcome.count() as u8, !(stones ^ turns)]);
        bytes.extend(self.opening.iter().copied().flat_map(pair));
        for turn in &self.turns {
            let score = (turn.score.value() as i16).to_le_bytes();
            bytes.extend([pair(turn.played), pair(turn.best), score].as_flattened());
        }
        sealed(bytes)
    }

    pub(super) fn decode(bytes: &[u8], variant: Variant) -> anyhow::Result<Self> {
        let mut fields = Fields::unseal(bytes)?;
        let index = u32::from_le_bytes(fields.take()?);
        let [stones, turns, outcome, _] = fields.take()?;
        let opening = (0..stones).map(|_| fields.point());
        let game = Self {
            index,
            opening: opening.collect::<Result<_, _>>()?,
            turns: (0..turns)
                .map(|_| fields.turn())
                .collect::<Result<_, _>>()?,
            outcome: *(OUTCOMES.get(usize::from(outcome))).context("unknown result")?,
        };
        let mut position = Position::from_moves(variant, &game.opening)?;
        for turn in &game.turns {
            ensure!(position.is_vacant(turn.best), "{} is no move", turn.best);
            position.play(turn.played)?;
        }
        Ok(game)
    }
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The bytes that are still to be read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn unseal(bytes: &'a [u8]) -> anyhow::Result<Self> {
        match bytes.split_last_chunk() {
            Some((rest, &sum)) if crc32fast::hash(rest) == u32::from_le_bytes(sum) => {
                Ok(Self(rest))
            }
            _ => bail!("its checksum is wrong"),
        }
    }

    fn take<const N: usize>(&mut self) -> anyhow::Result<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk().context("it ends early")?;
        self.0 = rest;
        Ok(*field)
    }

    fn point(&mut self) -> anyhow::Result<Point> {
        let [x, y] = self.take()?.map(|byte| i32::from(byte as i8));
        Ok(Point::new(x, y))
    }

    fn turn(&mut self) -> anyhow::Result<Turn> {
        Ok(Turn {
            played: self.point()?,
            best: self.point()?,
            score: Score::from_value(i16::from_le_bytes(self.take()?).into()),
        })
    }
}
