//! Files of training games. docs/formats.md gives the layout.

mod codec;
mod writer;

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, bail};

pub(super) use writer::Writer;

use super::Shard;
use crate::game::{Color, Outcome, Point, Position, Variant};
use crate::lab::stats::GameResult;
use crate::search::{Analysis, Score};

/// Everything that decides which games a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) variant: Variant,
    pub(super) seed: u64,
    pub(super) nodes: u64,
    pub(super) shard: Shard,
    /// A checksum of the weights and the evaluation that played.
    pub(super) player: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TrainingGame {
    /// Its place in the run, over all shards.
    pub(super) index: u32,
    pub(super) opening: Vec<Point>,
    pub(super) turns: Vec<Turn>,
    /// A probe that was broken off has none.
    pub(super) outcome: Option<Outcome>,
}

impl TrainingGame {
    /// The points that `color` won, if the game has ended.
    pub(super) fn result(&self, color: Color) -> Option<f32> {
        Some(GameResult::of(self.outcome?, color).points())
    }

    /// The position before turn number `turn`.
    pub(super) fn position_at(&self, variant: Variant, turn: usize) -> Position {
        let played = self.turns[..turn].iter().map(|turn| turn.played);
        let moves: Vec<_> = self.opening.iter().copied().chain(played).collect();
        Position::from_moves(variant, &moves).expect("games are checked when read")
    }
}

/// A position that was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) played: Point,
    pub(super) best: Point,
    /// The score of `best`, for the side to move.
    pub(super) score: Score,
}

impl Turn {
    pub(super) fn best_of(analysis: &Analysis) -> Self {
        Self {
            played: analysis.best(),
            best: analysis.best(),
            score: analysis.score(),
        }
    }
}

/// Reads a file game by game. A game cut short at the end of the file is passed over.
pub(crate) struct Reader<R> {
    input: BufReader<R>,
    pub(crate) header: Header,
    /// Whether the file has the version that is written today.
    is_current: bool,
    /// Where the last whole game ends.
    offset: u64,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(input: R) -> anyhow::Result<Self> {
        let mut input = BufReader::new(input);
        let mut bytes = Vec::new();
        let offset = Header::BYTES as u64;
        input.by_ref().take(offset).read_to_end(&mut bytes)?;
        let header = Header::decode(&bytes)?;
        Ok(Self {
            input,
            is_current: header.encode() == bytes,
            header,
            offset,
        })
    }

    fn read_game(&mut self) -> anyhow::Result<Option<TrainingGame>> {
        let mut bytes = Vec::new();
        if !self.fill(&mut bytes, TrainingGame::HEAD_BYTES)? {
            return Ok(None);
        }
        // A power cut can leave zeros where the last games should be.
        if bytes.iter().all(|&byte| byte == 0) && self.only_zeros_remain()? {
            return Ok(None);
        }
        let Some(length) = TrainingGame::encoded_length(&bytes) else {
            bail!("its length is impossible");
        };
        if !self.fill(&mut bytes, length)? {
            return Ok(None);
        }
        let game = TrainingGame::decode(&bytes, self.header.variant)?;
        self.offset += length as u64;
        Ok(Some(game))
    }

    /// Extends `bytes` to `length`, if the file holds enough.
    fn fill(&mut self, bytes: &mut Vec<u8>, length: usize) -> anyhow::Result<bool> {
        let missing = (length - bytes.len()) as u64;
        self.input.by_ref().take(missing).read_to_end(bytes)?;
        Ok(bytes.len() == length)
    }

    fn only_zeros_remain(&mut self) -> anyhow::Result<bool> {
        loop {
            let bytes = self.input.fill_buf()?;
            if bytes.is_empty() || bytes.iter().any(|&byte| byte != 0) {
                return Ok(bytes.is_empty());
            }
            let length = bytes.len();
            self.input.consume(length);
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = anyhow::Result<TrainingGame>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.read_game();
        game.with_context(|| format!("the game at byte {} is damaged", self.offset))
            .transpose()
    }
}
