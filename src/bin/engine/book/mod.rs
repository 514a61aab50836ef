//! `engine book`: grows and merges opening books, and audits libraries.

mod check;
mod file;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::book::Book;
use pentad::record::{Assumption, Cursor, ReadOptions, RecordError};
use pentad::{Limits, Score, Variant};
use serde::Serialize;

use super::destination::Destination;
use super::options::{EngineArgs, GameArgs, LimitArgs};
use super::output::{json_points, print_json, print_line, print_note, printable_path};
use super::position::replay;
use super::records::{self, ReadArgs, print_assumptions, print_remarks};
pub(super) use file::BookFile;

const DEFAULT_NODES: u64 = 200_000;
/// Such a book stays within the size of a file that is read.
const MOST_POSITIONS: u32 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The book, as SGF. One that exists is grown further, on its own board and rule. With --check, any library
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Stop when the book holds this many positions [default: at Ctrl-C]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_POSITIONS)))]
    positions: Option<u32>,
    /// Grow only what follows these moves
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Take in other books, games or libraries. Without --positions, do no more
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Change nothing, but test the file's labels against the solver and the search
    #[arg(long, conflicts_with_all = ["positions", "moves", "merge"])]
    check: bool,
    /// With --check, also write a copy that has the findings as comments
    #[arg(long, value_name = "COPY", requires = "check")]
    out: Option<PathBuf>,
    /// Rewrite any SGF file as a book, with its moves, comments and labels alone; or let --out replace a file
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The game")]
    game: GameArgs,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArgs,
    #[command(
        flatten,
        next_help_heading = "Limits (with none, --nodes 200000, or 50000 for --check)"
    )]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct BookReport {
    #[serde(flatten)]
    variant: Variant,
    positions: usize,
    added: usize,
    score: Option<i32>,
    pv: Vec<[i32; 2]>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    if args.check {
        return check::run(args);
    }
    let name = printable_path(&args.file);
    let path = args.file.as_path();
    Destination::claim(path, true)?;
    let mut file = BookFile::lock(path).context(name.clone())?;
    let (mut book, before) = args.gather(&file)?;
    let moves = args.moves.as_deref().unwrap_or("");
    let start = replay(book.variant(), moves, args.reading.rows())?;
    ensure!(
        start.position().outcome().is_none(),
        "--moves: the game is over"
    );
    args.grow(&mut book, &mut file, &start)?;
    file.save(&mut book).context(name.clone())?;

    let (positions, position) = (book.positions(), start.position());
    let (score, line) = (
        book.moves(position).first().and_then(|it| it.score),
        book.main_line(position),
    );
    let added = positions - before;
    if args.json {
        let (score, pv) = (score.map(Score::value), json_points(&line));
        return print_json(&BookReport {
            variant: book.variant(),
            positions,
            added,
            score,
            pv,
        });
    }
    print_line(format!(
        "{name}: {positions} positions of {}, {added} of them new",
        book.variant()
    ))?;
    score.map_or(Ok(()), |score| {
        let (side, line) = (position.to_move(), start.record().notation().line(&line));
        print_line(format!(
            "Best for {side}, {score} ({}): {line}",
            score.percent()
        ))
    })
}

impl Args {
    /// The book with all that is merged into it, and how many positions it had before.
    fn gather(&self, file: &BookFile) -> anyhow::Result<(Book, usize)> {
        let mut book = None;
        if !file.is_new() {
            let own = if self.force {
                self.merge_file(&mut book, &self.file)
            } else {
                self.reopen(file).map(|own| book = Some(own))
            };
            own.with_context(|| printable_path(&self.file))?;
        }
        let before = book.as_ref().map_or(0, Book::positions);
        for path in &self.merge {
            let merged = self.merge_file(&mut book, path);
            merged.with_context(|| format!("--merge {}", printable_path(path)))?;
        }
        let mut book = book.map_or_else(|| self.game.variant().map(Book::new), Ok)?;
        book.back_up();
        Ok((book, before))
    }

    fn reopen(&self, file: &BookFile) -> anyhow::Result<Book> {
        let book = file.read(self.read_options(self.game.variant()?))?;
        let (own, wanted) = (book.variant(), self.variant_or(book.variant())?);
        ensure!(own == wanted, "it is for {own}, not for {wanted}");
        Ok(book)
    }

    /// Merges the file at `path`. If there is no book yet, its first game says what the options do
    /// not of the board and the rule.
    fn merge_file(&self, book: &mut Option<Book>, path: &Path) -> anyhow::Result<()> {
        let fallback = book
            .as_ref()
            .map_or_else(|| self.game.variant(), |it| Ok(it.variant()))?;
        let games = records::open(path, self.read_options(fallback))?;
        let (mut trees, mut left_out) = (Book::trees(&games).peekable(), 0);
        ensure!(trees.peek().is_some(), RecordError::empty("game"));
        let mut assumptions = Vec::new();
        for tree in trees {
            let mut tree = tree?;
            if let Some(rule) = self.game.rule.filter(|_| !tree.is_rule_stated()) {
                tree.set_rule(rule);
            }
            for assumption in tree.assumptions() {
                let is_settled = assumption.is_of_rule() && self.game.rule.is_some()
                    || matches!(assumption, Assumption::Rule(_));
                if !is_settled && !assumptions.contains(&assumption) {
                    assumptions.push(assumption);
                }
            }
            let variant = self.variant_or(tree.variant()?)?;
            left_out += book
                .get_or_insert_with(|| Book::new(variant))
                .merge(&tree)?;
        }
        print_assumptions(path, assumptions);
        let remark =
            format!("{left_out} moves cannot be played or follow a setup, and are left out");
        print_remarks(path, (left_out > 0).then_some(remark));
        Ok(())
    }

    /// The options do not override what a file states, since a book's scores hold for one game.
    fn read_options(&self, fallback: Variant) -> ReadOptions {
        ReadOptions {
            fallback,
            ..self.reading.options()
        }
    }

    /// The game that the options name, with `stated` standing in for those that are not given.
    fn variant_or(&self, stated: Variant) -> anyhow::Result<Variant> {
        let variant = self.game.variant_or(stated.size(), stated.rule())?;
        if self.game.connect.is_none() && !stated.has_usual_connect() {
            return Ok(variant.with_connect(stated.connect())?);
        }
        Ok(variant)
    }

    fn grow(&self, book: &mut Book, file: &mut BookFile, start: &Cursor) -> anyhow::Result<()> {
        let default = if self.merge.is_empty() {
            MOST_POSITIONS
        } else {
            0
        };
        let wanted = self.positions.unwrap_or(default) as usize;
        let stop = crate::interrupt::stop_signal()?;
        let limits = (self.limits.limits()).unwrap_or(Limits::default().nodes(DEFAULT_NODES));
        let (mut engine, limits) = (self.engine.engine()?, limits.stop_on(&stop));

        let template = match self.positions {
            Some(_) => "{pos}/{len} positions {wide_bar} {eta} left",
            None => "{pos} positions; Ctrl-C stops",
        };
        let bar =
            ProgressBar::new(wanted as u64).with_style(ProgressStyle::with_template(template)?);
        let bar = bar.with_position(book.positions() as u64);
        bar.reset_eta();
        while book.positions() < wanted {
            let Some(line) = book.grow(&mut engine, start.moves(), &limits) else {
                if !limits.stop_signal().is_raised() {
                    bar.suspend(|| {
                        print_note("note: every line is decided, so the book is complete");
                    });
                }
                break;
            };
            file.add(&line, book)
                .with_context(|| printable_path(&self.file))?;
            bar.set_position(book.positions() as u64);
        }
        bar.finish_and_clear();
        Ok(())
    }
}
