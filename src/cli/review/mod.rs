//! `engine review`: judges each move of a game.

mod page;
mod table;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::options::{EngineArgs, GameArgs, LimitArgs};
use super::output::{print_json, print_line, print_note};
use super::position::{GameChoice, replay};
use crate::files::write_atomically;
use crate::limits::{Limits, StopSignal};
use crate::record::{Cursor, RecordError};
use crate::review::Review;

const DEFAULT_TIME: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game in psq, rec or SGF, or a list of moves; its board and rule are the defaults
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    file: Option<PathBuf>,
    /// The game's moves, in place of a file: "h8i9j10" or "7,7 8,8 -3,12"
    #[arg(long, allow_hyphen_values = true, conflicts_with = "file")]
    moves: Option<String>,
    /// The first move to judge, to pass over an opening that was given
    #[arg(long, value_name = "N", default_value = "1")]
    from: NonZeroUsize,
    /// Also write a page with a board to step through and the win-chance graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The game")]
    choice: GameChoice,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArgs,
    #[command(flatten, next_help_heading = "Limits (with none, --time 250)")]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let cursor = args.cursor()?;
    if let Some(path) = &args.html {
        check_destination(path).with_context(|| format!("--html {}", path.display()))?;
    }
    let review = args.review(cursor)?;
    if let Some(path) = &args.html {
        let written = write_atomically(path, page::render(&review)?.as_bytes());
        written.with_context(|| format!("--html {}", path.display()))?;
    }
    if args.json {
        return print_json(&review);
    }
    print_line(table::Table(&review))?;
    let written = |path: &PathBuf| print_line(format!("Wrote {}.", path.display()));
    args.html.as_ref().map_or(Ok(()), written)
}

impl Args {
    fn cursor(&self) -> anyhow::Result<Cursor> {
        let cursor = match &self.file {
            Some(path) => self.choice.load(path, &self.game, None)?,
            None => replay(self.game.variant()?, self.moves.as_deref().unwrap_or(""))?,
        };
        let (first, last) = (self.from.get(), cursor.moves().len());
        ensure!(last > 0, "the game has no moves to review");
        ensure!(first <= last, RecordError::missing("move", first, last));
        Ok(cursor)
    }

    fn review(&self, cursor: Cursor) -> anyhow::Result<Review> {
        let stop = StopSignal::default();
        let limits = (self.limits.limits()).unwrap_or(Limits::default().time(DEFAULT_TIME));
        let (mut engine, limits) = (self.engine.engine()?, limits.stop_on(&stop));
        ctrlc::set_handler(move || stop.raise())?;

        let wanted = cursor.moves().len() + 1 - self.from.get();
        let style = ProgressStyle::with_template("judging {pos}/{len} {wide_bar} {eta} left")?;
        let bar = ProgressBar::new(wanted as u64).with_style(style);
        let review = Review::of_last(&mut engine, cursor, &limits, wanted, |_| bar.inc(1));
        bar.finish_and_clear();

        let moves = review.moves();
        ensure!(!moves.is_empty(), "interrupted before any move was judged");
        if moves.len() < wanted {
            let first = moves[0].number;
            print_note(&format!(
                "note: interrupted, so moves before {first} are not judged"
            ));
        }
        Ok(review)
    }
}

/// Refuses at once what would fail after the review, or would replace something that is no page.
fn check_destination(path: &Path) -> anyhow::Result<()> {
    let is_named = |name| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    ensure!(
        !path.exists() || path.is_file() && (is_named("html") || is_named("htm")),
        "it exists, and only a .html file is replaced"
    );
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "there is no such folder");
    Ok(())
}
