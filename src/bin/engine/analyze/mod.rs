//! `engine analyze`: searches one position, or a batch of them.

mod batch;
mod json;
mod text;

use std::time::Duration;

use anyhow::{Context, bail};
use pentad::analyze::{Advice, Query};
use pentad::book::Book;
use pentad::opening::{Decision, Name};
use pentad::solve::Defences;
use pentad::{Cursor, Engine, Limits, Outcome, Position, PositionError, StopSignal};
use serde::Serialize;

use super::book_args::BookArgs;
use super::diagram::Diagram;
use super::labels::Labels;
use super::options::{EngineArgs, LimitArgs, OpeningArgs};
use super::output::{print_json, print_line};
use super::position::PositionArgs;
use json::AnalysisReport;

const DEFAULT_TIME: Duration = Duration::from_secs(3);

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
    #[command(flatten)]
    opening: OpeningArgs,
    /// How many of the best moves to show; of those that are equal by symmetry, one [default: 1, or the fifth moves of --opening-rule]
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

struct Findings {
    /// None if the game is over.
    advice: Option<Advice>,
    steps: Option<Decision>,
    parts: Option<Parts>,
    defences: Option<Defences>,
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
    if args.json {
        return print_json(&args.report(&mut engine, &stop)?);
    }
    let (game, query, book) = args.read(&stop)?;
    args.narrate(game.position(), &query, book.as_ref(), &mut engine, &stop)
}

impl Args {
    fn read(&self, stop: &StopSignal) -> anyhow::Result<(Cursor, Query, Option<Book>)> {
        let game = (self.position).cursor_in(&self.opening.fill(&self.position.game))?;
        let query = self.query(&game, stop)?;
        let book = self.book.load_for(game.position(), self.position.reading)?;
        Ok((game, query, book))
    }

    fn report(&self, engine: &mut Engine, stop: &StopSignal) -> anyhow::Result<AnalysisReport> {
        let (game, query, book) = self.read(stop)?;
        let position = game.position();
        let is_open = position.outcome().is_none();
        let findings = Findings {
            advice: is_open.then(|| query.search(engine, |_| {})).transpose()?,
            steps: self.opening_steps(&query, engine),
            parts: self.parts.then(|| parts(engine, position)),
            defences: self.defences.then(|| query.defences()),
        };
        Ok(json::report(position, &query, book.as_ref(), &findings))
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
        let limits = (self.limits.limits()).unwrap_or(Limits::default().time(DEFAULT_TIME));
        let mut limits = limits.exclude(excluded).stop_on(stop);
        if let Some(lines) = self
            .lines
            .or(self.opening.opening_rule.is_none().then_some(1))
        {
            limits = limits.lines(lines.into());
        }
        let query = Query::new(position, &limits);
        if let Some(rule) = self.opening.opening_rule {
            return query.under(rule).context("--opening-rule");
        }
        // A variation in a file need not keep to the rule that its game was played under.
        let recorded = game.record().opening_rule();
        Ok((recorded.and_then(|rule| query.clone().under(rule).ok())).unwrap_or(query))
    }

    fn opening_steps(&self, query: &Query, engine: &mut Engine) -> Option<Decision> {
        (self.opening.opening_rule).and_then(|_| query.opening_steps(engine))
    }

    /// Prints each finding as it is made.
    fn narrate(
        &self,
        position: &Position,
        query: &Query,
        book: Option<&Book>,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> anyhow::Result<()> {
        let (variant, color) = (position.variant(), position.to_move());
        let labels = self.position.labels(variant.size());
        print_line(Diagram::new(position, &[], labels))?;
        print_line(format!("Game: {variant}"))?;
        if let Some(name) = Name::of(position) {
            print_line(format!("Opening: {name}"))?;
        }
        if let Some(outcome) = position.outcome() {
            return print_line(match outcome {
                Outcome::Win(color) => format!("The game is over: {color} has won."),
                Outcome::Draw => "The game is over: a draw.".to_owned(),
            });
        }
        if let Some(book) = book {
            print_line(format!("\n{}", text::book(book, position, labels)))?;
        }
        if self.parts {
            print_line(format!("\n{}", text::parts(color, parts(engine, position))))?;
        }
        print_line(format!("\n{}", text::HEADING))?;
        let mut shown = Vec::new();
        let advice = query.search(engine, |so_far| {
            shown.clone_from(&so_far.lines);
            if print_line(text::rows(so_far, query, labels)).is_err() {
                stop.raise();
            }
        })?;
        // An unfinished depth can change the choice, and an exact result comes with no depths at all.
        if advice.analysis.lines != shown {
            print_line(text::rows(&advice.analysis, query, labels))?;
        }
        let notation = self.position.notation(variant.size());
        print_line(format!(
            "\n{}",
            text::conclusion(position, &advice, notation)
        ))?;
        if let Some(decision) = self.opening_steps(query, engine) {
            let deeds: Vec<_> = decision.steps.iter().map(|it| it.deed(notation)).collect();
            print_line(format!(
                "Under the opening rule, Pentad {}.",
                deeds.join(", ")
            ))?;
        }
        if self.defences {
            print_line(format!(
                "\n{}",
                text::defences(position, &query.defences(), labels)
            ))?;
        }
        Ok(())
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
