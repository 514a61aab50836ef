//! A position given on the command line.

use anyhow::{Context, bail};

use super::options::GameArgs;
use crate::game::{Color, Point, Position, Stone, Variant};
use crate::record::parse_points;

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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ColorArg {
    Black,
    White,
}

impl PositionArgs {
    pub(super) fn position(&self) -> anyhow::Result<Position> {
        let variant = self.game.variant()?;
        match &self.moves {
            Some(moves) => replay(variant, &parse_points(moves).context("--moves")?),
            None => self.set_up(variant),
        }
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
        let color = position.to_move();
        position
            .play(point)
            .with_context(|| format!("move {number}"))?;
        if number < moves.len() && (position.wins_at(point, color) || position.ended_in_foul()) {
            bail!("move {number} ({point}) ends the game, but more moves follow");
        }
    }
    Ok(position)
}
