//! A position given on the command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, anyhow};
use pentad::record::{Cursor, ReadOptions, Selection};
use pentad::{BoardSize, Color, Notation, Point, Position, Rows, Stone, Variant, text};

use super::labels::Labels;
use super::options::GameArgs;
use super::records::{self, ReadArgs, print_assumptions};

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    pub(super) game: GameArgs,
    /// The moves so far, or after those of --file: "h8i9j10", "1. h8 i9 2. j10" or "7,7 8,8 -3,12"; or a link or a diagram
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
    /// Once the position has been read: where its row 1 lies, and whether it came in letters.
    #[arg(skip)]
    naming: OnceLock<(Rows, bool)>,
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
    /// Reads the game up to `ply`.
    pub(super) fn load(
        &self,
        path: &Path,
        options: ReadOptions,
        ply: Option<usize>,
    ) -> anyhow::Result<Cursor> {
        let selection = Selection {
            game: self.game_number.map(usize::from),
            variation: self.variation.map(usize::from),
            ply,
        };
        let load = || anyhow::Ok(records::open(path, options)?.select(selection)?);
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
        let options = self.reading.options_for(game);
        let cursor = match (&self.file, &self.moves) {
            (Some(path), moves) => {
                let mut cursor = self.choice.load(path, options, self.ply)?;
                play_on(&mut cursor, moves.as_deref())?;
                print_assumptions(path, cursor.record().assumptions());
                cursor
            }
            (None, Some(moves)) => typed_game(moves, options)?,
            (None, None) => return self.set_up(game.variant()?).map(Cursor::new),
        };
        let record = cursor.record();
        self.naming
            .set((record.rows(), record.prefers_letters()))
            .ok();
        Ok(cursor)
    }

    /// Where row 1 lies, for the position that has been read.
    pub(super) fn rows(&self) -> Rows {
        self.naming.get().map_or(self.reading.rows(), |it| it.0)
    }

    /// How letters name the points of that position, on a board of `size`.
    pub(super) fn notation(&self, size: BoardSize) -> Notation {
        Notation::new(size).with_rows(self.rows())
    }

    /// How an analysis of that position names its points.
    pub(super) fn labels(&self, size: BoardSize) -> Labels {
        let mut set_up = [&self.black, &self.white].into_iter().flatten();
        let has_letters = self.naming.get().is_some_and(|it| it.1)
            || set_up.any(|text| text.contains(char::is_alphabetic));
        Labels::for_study(size, self.rows(), has_letters)
    }

    /// The points of an option, which may be the contents of a file.
    pub(super) fn points(
        &self,
        option: Option<&str>,
        size: BoardSize,
    ) -> anyhow::Result<Vec<Point>> {
        let text = text::decode(option.unwrap_or("").as_bytes())?;
        Ok(self.notation(size).parse(&text)?)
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
                (position.place(point, Stone::Player(color)))
                    .map_err(|error| anyhow!(self.labels(variant.size()).explain(error)))
                    .with_context(option)?;
            }
        }
        position.set_to_move(self.to_move.map_or(position.turn_by_count(), Color::from));
        Ok(position)
    }
}

/// Plays the text of `--moves` after the moves of a file.
pub(super) fn play_on(cursor: &mut Cursor, moves: Option<&str>) -> anyhow::Result<()> {
    (cursor.play_typed(moves.unwrap_or(""))).context("--moves")
}

/// The game that the text of `--moves` holds.
pub(super) fn typed_game(moves: &str, options: ReadOptions) -> anyhow::Result<Cursor> {
    let cursor = Cursor::from_typed(moves, options).context("--moves")?;
    print_assumptions(Path::new("--moves"), cursor.record().assumptions());
    Ok(cursor)
}

/// The same, in a game that is known.
pub(super) fn replay(variant: Variant, moves: &str, rows: Rows) -> anyhow::Result<Cursor> {
    let options = ReadOptions {
        rule: Some(variant.rule()),
        board: Some(variant.size()),
        connect: Some(variant.connect()),
        rows: Some(rows),
        ..ReadOptions::default()
    };
    typed_game(moves, options)
}
