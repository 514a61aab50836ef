//! `engine analyze`: searches one position, or a batch of them.

mod batch;
mod explorer;
mod json;
mod keeper;
mod narration;
mod shelf;
mod study;
mod table;
mod text;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use pentad::analyze::{Advice, FifthMoves, Query, Trial};
use pentad::opening::Decision;
use pentad::solve::Defences;
use pentad::{Cursor, Engine, Limits, Position, PositionError, ReadOptions, StopSignal};
use serde::Serialize;

use super::book_args::BookArgs;
use super::labels::Labels;
use super::options::{EngineArgs, LimitArgs, OpeningArgs};
use super::output::print_json;
use super::position::PositionArgs;
use explorer::ExplorerArgs;
use json::AnalysisReport;
use keeper::Keeper;
use shelf::Shelf;
use study::Study;

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const DEFAULT_TABLE_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    book: BookArgs,
    /// Keep the analysis in the book, which is made if need be
    #[arg(long, requires = "book", conflicts_with = "batch")]
    learn: bool,
    #[command(flatten)]
    explorer: ExplorerArgs,
    #[command(flatten)]
    opening: OpeningArgs,
    /// How many of the best moves to show; of those that are equal by symmetry, one [default: 1, or 8 or 10 fifth moves]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    lines: Option<u16>,
    /// Points to bar as the first move
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    exclude: Option<String>,
    /// Also solve what the opponent threatens, and which moves stop it
    #[arg(long, alias = "defenses")]
    defences: bool,
    /// Also show the static score's parts: segments, intersections and network
    #[arg(long)]
    parts: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Answer a JSON request on each line of stdin, on --threads cores; the other options are its defaults
    #[arg(long)]
    batch: bool,
}

#[derive(Default)]
struct Findings {
    /// None if the game is over.
    advice: Option<Advice>,
    table: Option<FifthMoves>,
    steps: Option<Decision>,
    parts: Option<Parts>,
    defences: Option<Defences>,
}

impl Findings {
    /// Whether to swap, if the opening rule allows that here.
    fn should_swap(&self, query: &Query) -> Option<bool> {
        if let Some(table) = &self.table {
            return query.should_swap(table);
        }
        query.is_swap(self.steps.as_ref()?)
    }
}

#[derive(Clone, Copy, Serialize)]
struct Parts {
    segments: i32,
    intersections: i32,
    network: i32,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    if args.batch {
        return batch::run(args);
    }
    let (mut engine, stop) = (args.engine.engine()?, crate::interrupt::stop_signal()?);
    let mut study = args.read(&stop, &Shelf::default())?;
    let shown = if args.json {
        args.report_on(&mut study, &mut engine)
            .and_then(|it| print_json(&it))
    } else {
        args.narrate(&mut study, &mut engine, &stop)
    };
    study.finish().and(shown)
}

impl Args {
    fn read(&self, stop: &StopSignal, books: &Shelf) -> anyhow::Result<Study> {
        let game = (self.position).cursor_in(&self.opening.fill(&self.position.game))?;
        let (query, position, reading) = (
            self.query(&game, stop)?,
            game.position(),
            self.position.reading,
        );
        let (keeper, book) = match &self.book.book {
            Some(path) if self.learn => {
                let options = ReadOptions {
                    fallback: position.variant(),
                    ..reading.options()
                };
                let (keeper, book) = Keeper::open(path, position, options)?;
                (Some(keeper), Some(Arc::new(book)))
            }
            _ => (None, books.book(&self.book, position, reading)?),
        };
        book.iter().try_for_each(|it| self.explorer.check(it))?;
        Ok(Study {
            position: position.clone(),
            query,
            book,
            keeper,
        })
    }

    fn report(&self, engine: &mut Engine, books: &Shelf) -> anyhow::Result<AnalysisReport> {
        self.report_on(&mut self.read(&StopSignal::default(), books)?, engine)
    }

    fn report_on(&self, study: &mut Study, engine: &mut Engine) -> anyhow::Result<AnalysisReport> {
        let mut findings = Findings::default();
        if let Some(mut table) = study.query.fifth_moves() {
            findings.advice = self.fill(study, &mut table, engine, |_, _| {})?;
            findings.table = Some(table);
        } else if study.position.outcome().is_none() {
            findings.advice = Some(study.search(engine, |_| {})?);
        }
        let (position, query) = (&study.position, &study.query);
        findings.steps = query.opening_steps(engine);
        findings.parts = self.parts.then(|| parts(engine, position));
        findings.defences = self.defences.then(|| query.defences());
        let book = (study.book.as_ref()).map(|book| self.explorer.report(book, position));
        Ok(json::report(position, query, book, &findings))
    }

    /// In a batch the other cores have requests of their own.
    fn fill(
        &self,
        study: &mut Study,
        table: &mut FifthMoves,
        engine: &mut Engine,
        progress: impl FnMut(&FifthMoves, &Trial),
    ) -> anyhow::Result<Option<Advice>> {
        Ok(if self.batch {
            study.fill(table, std::slice::from_mut(engine), progress)
        } else {
            study.fill(table, &mut self.engine.crew()?, progress)
        })
    }

    fn query(&self, game: &Cursor, stop: &StopSignal) -> anyhow::Result<Query> {
        let (position, size) = (game.position(), game.position().variant().size());
        let excluded =
            (self.position.points(self.exclude.as_deref(), size)).context("--exclude")?;
        if let Some(&point) = excluded.iter().find(|&&point| !size.contains(point)) {
            let has_letters = (self.exclude.iter()).any(|it| it.contains(char::is_alphabetic));
            let labels = Labels::for_study(size, self.position.rows(), has_letters);
            bail!(
                "--exclude: {}",
                labels.explain(PositionError::OffBoard(point))
            );
        }
        let query = |default_time| {
            let limits = (self.limits.limits()).unwrap_or(Limits::default().time(default_time));
            let limits = limits.exclude(excluded.iter().copied()).stop_on(stop);
            let lines = self.lines.map_or(0, usize::from);
            self.under_opening_rule(Query::new(position, &limits.lines(lines)), game)
        };
        let usual = query(DEFAULT_TIME)?;
        usual
            .offers()
            .map_or(Ok(usual), |_| query(DEFAULT_TABLE_TIME))
    }

    fn under_opening_rule(&self, query: Query, game: &Cursor) -> anyhow::Result<Query> {
        let chosen = self.opening.opening_rule;
        if let Some(opening) = game
            .opening()
            .filter(|it| chosen.is_none_or(|rule| rule == it.rule()))
        {
            return Ok(query.during(opening));
        }
        if let Some(rule) = chosen {
            return query.under(rule).context("--opening-rule");
        }
        // A variation in a file need not keep to the rule that its game was played under.
        let recorded = game.record().opening_rule();
        Ok((recorded.and_then(|rule| query.clone().under(rule).ok())).unwrap_or(query))
    }
}

fn parts(engine: &Engine, position: &Position) -> Parts {
    let [segments, intersections, network] = engine.score_parts(position);
    Parts {
        segments,
        intersections,
        network,
    }
}
