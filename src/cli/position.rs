//! A position given on the command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::options::GameArgs;
use super::output::print_note;
use super::records;
use crate::game::{Color, Point, Position, Stone, Variant, parse_points};
use crate::record::{Cursor, Record, RecordError};
use crate::text;

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The moves so far, black first: "h8i9j10" or "7,7 8,8 -3,12"
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["black", "white", "to_move"])]
    moves: Option<String>,
    /// Black's stones, to set up a position
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    black: Option<String>,
    /// White's stones, to set up a position
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    white: Option<String>,
    /// Whose turn it is [default: white if black has more stones, else black]
    #[arg(long, value_enum, value_name = "COLOR")]
    to_move: Option<ColorArg>,
    /// A game in psq, rec or SGF, or a list of moves; its board and rule are the defaults
    #[arg(long, value_name = "GAME", conflicts_with_all = ["moves", "black", "white", "to_move"])]
    file: Option<PathBuf>,
    /// Stop after this many of the file's moves [default: all]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    #[command(flatten)]
    choice: GameChoice,
}

/// Which of the games and variations in a file is meant.
#[derive(clap::Args)]
pub(super) struct GameChoice {
    /// Which of the file's games [default: 1]
    #[arg(long = "game", value_name = "N", requires = "file")]
    game_number: Option<NonZeroUsize>,
    /// Which of the game's variations [default: 1, the main line]
    #[arg(long, value_name = "N", requires = "file")]
    variation: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum ColorArg {
    Black,
    White,
}

impl From<ColorArg> for Color {
    fn from(color: ColorArg) -> Self {
        match color {
            ColorArg::Black => Self::Black,
            ColorArg::White => Self::White,
        }
    }
}

impl GameChoice {
    /// Reads the game up to `ply`. What `options` say overrides the file.
    pub(super) fn load(
        &self,
        path: &Path,
        options: &GameArgs,
        ply: Option<usize>,
    ) -> anyhow::Result<Cursor> {
        let load = || {
            let games = records::open(path)?;
            let mut record = games.game(self.game_number.map_or(1, usize::from))?;
            let (size, rule) = (
                record.size.unwrap_or_default(),
                record.rule.unwrap_or_default(),
            );
            let mut variant = options.variant_or(size, rule)?;
            if let (None, Some(connect)) = (options.connect, record.connect) {
                variant = variant.with_connect(connect)?;
            }
            record.set_variant(variant);
            let moves = record.variation_path(self.variation.map_or(1, usize::from))?;
            let ply = ply.unwrap_or(moves.len());
            let played = moves
                .get(..ply)
                .ok_or(RecordError::missing("ply", ply, moves.len()))?;
            let cursor = Cursor::after(record, played)?;
            if self.game_number.is_none() && games.has_several() {
                print_note("note: this is the file's first game; --game N chooses another");
            }
            anyhow::Ok(cursor)
        };
        load().with_context(|| path.display().to_string())
    }
}

impl PositionArgs {
    pub(super) fn position(&self) -> anyhow::Result<Position> {
        Ok(self.cursor()?.position().clone())
    }

    /// The position, with the moves that led to it.
    pub(super) fn cursor(&self) -> anyhow::Result<Cursor> {
        match (&self.file, &self.moves) {
            (Some(path), _) => self.choice.load(path, &self.game, self.ply),
            (None, Some(moves)) => replay(self.game.variant()?, moves),
            (None, None) => self.set_up(self.game.variant()?).map(Cursor::new),
        }
    }

    /// Whether any option names a game or a position.
    pub(super) fn is_given(&self) -> bool {
        let GameArgs {
            board,
            rule,
            connect,
        } = self.game;
        let texts = [&self.moves, &self.black, &self.white];
        (board, rule, connect) != (None, None, None)
            || texts.iter().any(|text| text.is_some())
            || self.to_move.is_some()
            || self.file.is_some()
    }

    fn set_up(&self, variant: Variant) -> anyhow::Result<Position> {
        let mut position = Position::new(variant);
        for (color, text) in [(Color::Black, &self.black), (Color::White, &self.white)] {
            let option = || format!("--{color}");
            for point in points(text.as_deref().unwrap_or("")).with_context(option)? {
                position
                    .place(point, Stone::Player(color))
                    .with_context(option)?;
            }
        }
        position.set_to_move(self.to_move.map_or(position.turn_by_count(), Color::from));
        Ok(position)
    }
}

/// The points of an option, which may be the contents of a file.
fn points(option: &str) -> anyhow::Result<Vec<Point>> {
    Ok(parse_points(&text::decode(option.as_bytes())?)?)
}

/// Plays the text of `--moves`, refusing any move that follows the end of the game.
pub(super) fn replay(variant: Variant, moves: &str) -> anyhow::Result<Cursor> {
    let moves = points(moves).context("--moves")?;
    let mut position = Position::new(variant);
    let mut record = Record::new(&position);
    for (number, &point) in (1..).zip(&moves) {
        record.push(point.into());
        position
            .play(point)
            .with_context(|| format!("move {number}"))?;
        if number < moves.len() && position.last_move_ends_game() {
            bail!("move {number} ({point}) ends the game, but more moves follow");
        }
    }
    Ok(record.main_line()?)
}
