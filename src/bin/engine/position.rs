//! A position given on the command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pentad::record::{Cursor, Record, RecordError};
use pentad::{BoardSize, Color, Move, Notation, Point, Position, Rows, Stone, Variant, text};

use super::labels::Labels;
use super::options::GameArgs;
use super::records::{self, ReadArgs, print_remarks};

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    pub(super) game: GameArgs,
    /// The moves so far, or after those of --file: "h8i9j10", "1. h8 i9 2. j10" or "7,7 8,8 -3,12"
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
    /// A game record, library or database in any format; its board and rule are the defaults
    #[arg(long, value_name = "GAME", conflicts_with_all = ["black", "white", "to_move"])]
    pub(super) file: Option<PathBuf>,
    /// Stop after this many of the file's moves [default: all]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    #[command(flatten)]
    choice: GameChoice,
    #[command(flatten)]
    pub(super) reading: ReadArgs,
}

/// Which of the games and variations in a file is meant.
#[derive(clap::Args)]
pub(super) struct GameChoice {
    /// Which of the file's games [default: 1]
    #[arg(long = "game", value_name = "N", requires = "file")]
    pub(super) game_number: Option<NonZeroUsize>,
    /// Which of the game's variations [default: 1, the main line]
    #[arg(long, value_name = "N", requires = "file")]
    pub(super) variation: Option<NonZeroUsize>,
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
    /// Reads the game up to `ply`, with remarks for the user. What `options` say overrides the file.
    pub(super) fn load(
        &self,
        path: &Path,
        options: &GameArgs,
        reading: ReadArgs,
        ply: Option<usize>,
    ) -> anyhow::Result<(Cursor, Vec<String>)> {
        let load = || {
            let games = reading.open(path, options.board.unwrap_or_default())?;
            let (mut record, has_more) = match self.game_number {
                Some(number) => (games.game(number.get())?, false),
                None => games.first_game()?,
            };
            let size = record.size.unwrap_or_default();
            let rule = match options.rule {
                Some(rule) => rule,
                None => record.known_rule()?.unwrap_or_default(),
            };
            let mut variant = options.variant_or(size, rule)?;
            if let (None, Some(connect)) = (options.connect, record.connect) {
                variant = variant.with_connect(connect)?;
            }
            let mut remarks = records::remarks(&record, variant, options.rule.is_some());
            if has_more {
                remarks.push("this is the first game; --game N chooses another".to_owned());
            }
            record.set_variant(variant);
            let moves = record.variation_path(self.variation.map_or(1, usize::from))?;
            let ply = ply.unwrap_or(moves.len());
            let played = moves
                .get(..ply)
                .ok_or(RecordError::missing("ply", ply, moves.len()))?;
            anyhow::Ok((Cursor::after(record, played)?, remarks))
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
        self.cursor_in(&self.game)
    }

    /// The same, with `game` in place of the options that name one.
    pub(super) fn cursor_in(&self, game: &GameArgs) -> anyhow::Result<Cursor> {
        match (&self.file, &self.moves) {
            (Some(path), moves) => {
                let (mut cursor, remarks) = self.choice.load(path, game, self.reading, self.ply)?;
                play_on(
                    &mut cursor,
                    moves.as_deref().unwrap_or(""),
                    self.reading.rows,
                )?;
                print_remarks(path, remarks);
                Ok(cursor)
            }
            (None, Some(moves)) => replay(game.variant()?, moves, self.reading.rows),
            (None, None) => self.set_up(game.variant()?).map(Cursor::new),
        }
    }

    /// How an analysis of a board of `size` names its points.
    pub(super) fn labels(&self, size: BoardSize) -> Labels {
        let is_lettered = |it: &[u8]| it[0].is_ascii_alphabetic() && it[1].is_ascii_digit();
        let mut typed = [&self.moves, &self.black, &self.white]
            .into_iter()
            .flatten();
        let has_letters = typed.any(|text| text.as_bytes().windows(2).any(is_lettered));
        Labels::for_study(size, self.reading.rows, has_letters)
    }

    /// The points of an option, which may be the contents of a file.
    pub(super) fn points(
        &self,
        option: Option<&str>,
        size: BoardSize,
    ) -> anyhow::Result<Vec<Point>> {
        let text = text::decode(option.unwrap_or("").as_bytes())?;
        Ok(self.reading.notation(size).parse(&text)?)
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
            for point in self
                .points(text.as_deref(), variant.size())
                .with_context(option)?
            {
                position
                    .place(point, Stone::Player(color))
                    .with_context(option)?;
            }
        }
        position.set_to_move(self.to_move.map_or(position.turn_by_count(), Color::from));
        Ok(position)
    }
}

/// The moves of `--moves`, which may be the contents of a file.
fn parse_moves(option: &str, size: BoardSize, rows: Rows) -> anyhow::Result<Vec<Move>> {
    let text = text::decode(option.as_bytes()).context("--moves")?;
    let read = Notation::new(size).with_rows(rows).parse_moves(&text);
    Ok(read.context("--moves")?.moves)
}

/// Plays the text of `--moves` after the moves of a file.
pub(super) fn play_on(cursor: &mut Cursor, moves: &str, rows: Rows) -> anyhow::Result<()> {
    let size = cursor.position().variant().size();
    for (number, next) in (1..).zip(parse_moves(moves, size, rows)?) {
        (cursor.play(next)).with_context(|| format!("--moves: move {number}"))?;
    }
    Ok(())
}

/// Plays the text of `--moves`, refusing any move that follows the end of the game.
pub(super) fn replay(variant: Variant, moves: &str, rows: Rows) -> anyhow::Result<Cursor> {
    let moves = parse_moves(moves, variant.size(), rows)?;
    let mut position = Position::new(variant);
    let mut record = Record::new(&position);
    for (number, &next) in (1..).zip(&moves) {
        record.push(next);
        (position.replay(next)).with_context(|| format!("move {number}"))?;
        let is_over = position.last_move_ends_game() || position.is_drawn_by_passes();
        if number < moves.len() && is_over {
            bail!("move {number} ({next}) ends the game, but more moves follow");
        }
    }
    Ok(record.main_line()?)
}
