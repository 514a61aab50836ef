//! A position given on the command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::options::GameArgs;
use super::output::print_note;
use crate::game::{Color, Point, Position, Stone, Variant};
use crate::record::{RecordError, last_move_ends_game, parse_points, read_game};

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
    /// Which of the file's games [default: 1]
    #[arg(long = "game", value_name = "N", requires = "file")]
    game_number: Option<NonZeroUsize>,
    /// Which of the game's variations [default: 1, the main line]
    #[arg(long, value_name = "N", requires = "file")]
    variation: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ColorArg {
    Black,
    White,
}

impl PositionArgs {
    pub(super) fn position(&self) -> anyhow::Result<Position> {
        if let Some(path) = &self.file {
            return self.load(path).with_context(|| path.display().to_string());
        }
        let variant = self.game.variant()?;
        match &self.moves {
            Some(moves) => replay(variant, &parse_points(moves).context("--moves")?),
            None => self.set_up(variant),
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

    fn load(&self, path: &Path) -> anyhow::Result<Position> {
        let record = read_game(path, self.game_number.map_or(1, usize::from))?;
        let (size, rule) = (
            record.size.unwrap_or_default(),
            record.rule.unwrap_or_default(),
        );
        let mut variant = self.game.variant_or(size, rule)?;
        if let (None, Some(connect)) = (self.game.connect, record.connect) {
            variant = variant.with_connect(connect)?;
        }
        let moves = record.variation(self.variation.map_or(1, usize::from))?;
        let ply = self.ply.unwrap_or(moves.len());
        let played = moves
            .get(..ply)
            .ok_or(RecordError::missing("ply", ply, moves.len()))?;
        let position = record.replay(variant, played)?;
        if record.has_successor && self.game_number.is_none() {
            print_note("note: this is the file's first game; --game N chooses another");
        }
        Ok(position)
    }

    fn set_up(&self, variant: Variant) -> anyhow::Result<Position> {
        let mut position = Position::new(variant);
        let mut counts = [0; 2];
        for (color, text) in [(Color::Black, &self.black), (Color::White, &self.white)] {
            let option = || format!("--{color}");
            for point in parse_points(text.as_deref().unwrap_or("")).with_context(option)? {
                position
                    .place(point, Stone::Player(color))
                    .with_context(option)?;
                counts[color] += 1;
            }
        }
        position.set_to_move(match self.to_move {
            Some(ColorArg::White) => Color::White,
            None if counts[Color::Black] > counts[Color::White] => Color::White,
            Some(ColorArg::Black) | None => Color::Black,
        });
        Ok(position)
    }
}

/// Plays `moves`, refusing any that follows the end of the game.
fn replay(variant: Variant, moves: &[Point]) -> anyhow::Result<Position> {
    let mut position = Position::new(variant);
    for (number, &point) in (1..).zip(moves) {
        position
            .play(point)
            .with_context(|| format!("move {number}"))?;
        if number < moves.len() && last_move_ends_game(&position) {
            bail!("move {number} ({point}) ends the game, but more moves follow");
        }
    }
    Ok(position)
}
