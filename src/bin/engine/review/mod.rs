//! `engine review`: judges each move of a game, or of many.

mod many;
mod page;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::Limits;
use pentad::record::{Cursor, RecordError};
use pentad::review::Review;

use super::destination::Destination;
use super::options::{EvalArgs, GameArgs, LimitArgs};
use super::output::{print_json, print_line, print_note, printable_path};
use super::position::{GameChoice, play_on, typed_game};
use super::records::{ReadArgs, print_assumptions};

const DEFAULT_TIME: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game record, library or database in any format; its board and rule are the defaults. Of several, or of a folder, every game is reviewed
    #[arg(id = "file", value_name = "GAME", required_unless_present = "moves")]
    files: Vec<PathBuf>,
    /// The game's moves, or those after the file's: "h8i9j10", "1. h8 i9 2. j10" or "7,7 8,8 -3,12"
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// The first move to judge, to pass over an opening that was given [default: 1, or the first after an opening rule's steps]
    #[arg(long, value_name = "N")]
    from: Option<NonZeroUsize>,
    /// Also write a page with a board to step through and the win-chance graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the game as SGF, with the verdicts as comments and better lines as variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Let --html, --sgf and --puzzles replace any file
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Review every game of this player, and report by opening and colour
    #[arg(long, value_name = "NAME", help_heading = "Many games")]
    player: Option<String>,
    /// Write the wins that were missed or allowed as problems in SGF, each with its proof
    #[arg(long, value_name = "FILE", help_heading = "Many games")]
    puzzles: Option<PathBuf>,
    /// Review again the games that an earlier run has finished
    #[arg(long, help_heading = "Many games")]
    afresh: bool,
    #[command(flatten, next_help_heading = "The game")]
    choice: GameChoice,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten, next_help_heading = "The engine")]
    eval: EvalArgs,
    /// Search threads, or of many games how many are reviewed at once [default: 1, or for many games one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "Limits (with none, --time 250)")]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let has_many = args.files.len() > 1 || args.files.iter().any(|path| path.is_dir());
    if has_many || args.player.is_some() || args.puzzles.is_some() {
        return many::run(args);
    }
    let is_shared = args.sgf.is_some() && args.sgf == args.html;
    ensure!(!is_shared, "--html and --sgf name the same file");
    let claim = |path| Destination::claim(path, args.force);
    let html = (args.html.as_deref().map(claim).transpose()).context("--html")?;
    let sgf = (args.sgf.as_deref().map(claim).transpose()).context("--sgf")?;
    let cursor = args.cursor()?;
    if args.sgf.is_some() {
        cursor.record().check_text().context("--sgf")?;
    }
    let rows = cursor.record().rows();
    let mut review = args.review(cursor)?;
    review.set_rows(rows);
    if let Some(mut html) = html {
        (html.write(page::render(&review, rows)?.as_bytes())).context("--html")?;
    }
    if let Some(mut sgf) = sgf {
        (sgf.write(review.annotated().to_sgf().as_bytes())).context("--sgf")?;
    }
    if args.json {
        return print_json(&review);
    }
    print_line(table::Table(&review))?;
    let written = |path: &PathBuf| print_line(format!("Wrote {}.", printable_path(path)));
    args.html.iter().chain(&args.sgf).try_for_each(written)
}

impl Args {
    fn cursor(&self) -> anyhow::Result<Cursor> {
        let (moves, options) = (self.moves.as_deref(), self.reading.options_for(&self.game));
        let cursor = match self.files.first() {
            Some(path) => {
                let mut cursor = self.choice.load(path, options, None)?;
                play_on(&mut cursor, moves)?;
                cursor
            }
            None => typed_game(moves.unwrap_or(""), options)?,
        };
        self.first_judged(&cursor)?;
        if let Some(path) = self.files.first() {
            print_assumptions(path, cursor.record().assumptions());
        }
        Ok(cursor)
    }

    fn first_judged(&self, cursor: &Cursor) -> anyhow::Result<usize> {
        let first = (self.from).map_or_else(|| Review::first_free_move(cursor), usize::from);
        let last = cursor.moves().len();
        ensure!(last > 0, "the game has no moves to review");
        ensure!(
            first <= last || self.from.is_some(),
            "the game ends within its opening rule; --from 1 judges those stones as moves"
        );
        ensure!(first <= last, RecordError::missing("move", first, last));
        Ok(first)
    }

    /// Those of each search. Ctrl-C stops them.
    fn limits(&self) -> anyhow::Result<Limits> {
        let stop = crate::interrupt::stop_signal()?;
        let limits = (self.limits.limits()).unwrap_or(Limits::default().time(DEFAULT_TIME));
        Ok(limits.stop_on(&stop))
    }

    fn review(&self, cursor: Cursor) -> anyhow::Result<Review> {
        let (mut engine, limits) = (self.eval.engine()?, self.limits()?);
        engine.set_threads(self.threads.map_or(1, usize::from));

        let first = self.first_judged(&cursor)?;
        let wanted = cursor.moves().len() + 1 - first;
        let bar = progress_bar(wanted)?;
        let review = Review::from_move(&mut engine, cursor, first, &limits, |_| bar.inc(1));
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

fn progress_bar(moves: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("judging {pos}/{len} {wide_bar} {eta} left")?;
    Ok(ProgressBar::new(moves as u64).with_style(style))
}
