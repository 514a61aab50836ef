//! Printing each finding as it is made.

use indicatif::{ProgressBar, ProgressStyle};
use pentad::analyze::FifthMoves;
use pentad::opening::Name;
use pentad::{Engine, Outcome, StopSignal};

use super::study::Study;
use super::{Args, Findings, parts, table, text};
use crate::diagram::Diagram;
use crate::output::print_line;

impl Args {
    pub(super) fn narrate(
        &self,
        study: &mut Study,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> anyhow::Result<()> {
        let position = &study.position.clone();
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
        if let Some(book) = &study.book {
            print_line(format!("\n{}", self.explorer.text(book, position, labels)))?;
        }
        if self.parts {
            print_line(format!("\n{}", text::parts(color, parts(engine, position))))?;
        }
        let mut findings = Findings {
            table: study.query.fifth_moves(),
            ..Findings::default()
        };
        match &mut findings.table {
            Some(table) => self.narrate_table(study, table, engine, stop)?,
            None => self.narrate_search(study, engine, stop)?,
        }
        findings.steps = study.query.opening_steps(engine);
        if let Some(decision) = &findings.steps {
            let notation = self.position.notation(variant.size());
            let deeds: Vec<_> = decision.steps.iter().map(|it| it.deed(notation)).collect();
            print_line(format!(
                "Under the opening rule, Pentad {}.",
                deeds.join(", ")
            ))?;
        }
        if let Some(should_swap) = findings.should_swap(&study.query) {
            print_line(text::swap(should_swap))?;
        }
        if self.defences {
            print_line(format!(
                "\n{}",
                text::defences(position, &study.query.defences(), labels)
            ))?;
        }
        Ok(())
    }

    fn narrate_search(
        &self,
        study: &mut Study,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> anyhow::Result<()> {
        let (size, query) = (study.position.variant().size(), study.query.clone());
        let labels = self.position.labels(size);
        print_line(format!("\n{}", text::HEADING))?;
        let (mut shown, mut shown_depths) = (Vec::new(), Vec::new());
        let advice = study.search(engine, |so_far| {
            // A result from the book is repeated until the search has passed its depth.
            if so_far.line_depths != shown_depths {
                shown.clone_from(&so_far.lines);
                shown_depths.clone_from(&so_far.line_depths);
                if print_line(text::rows(so_far, &query, labels)).is_err() {
                    stop.raise();
                }
            }
        })?;
        // An unfinished depth can change the choice, and an exact result comes with no depths at all.
        if advice.analysis.lines != shown {
            print_line(text::rows(&advice.analysis, &query, labels))?;
        }
        let conclusion = text::conclusion(&study.position, &advice, self.position.notation(size));
        let source = if advice.is_recalled {
            " The book has this from an earlier search."
        } else {
            ""
        };
        print_line(format!("\n{conclusion}{source}"))
    }

    /// A terminal shows the table as it changes, and each round leaves a line behind.
    fn narrate_table(
        &self,
        study: &mut Study,
        fifth_moves: &mut FifthMoves,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> anyhow::Result<()> {
        let labels = self.position.labels(study.position.variant().size());
        let display = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
        let mut round = None;
        print_line("")?;
        self.fill(study, fifth_moves, engine, |so_far, trial| {
            if let Some(nodes) = round.filter(|&it| it < trial.nodes) {
                let line = format!(
                    "{nodes:>9} nodes a move: {}",
                    table::summary(so_far, labels)
                );
                if display.suspend(|| print_line(line)).is_err() {
                    stop.raise();
                }
            }
            round = round.max(Some(trial.nodes));
            display.set_message(format!("\n{}", table::rows(so_far, labels)));
        })?;
        display.finish_and_clear();
        print_line(format!(
            "\nFifth moves, for black:\n{}",
            table::rows(fifth_moves, labels)
        ))?;
        print_line(format!(
            "\n{}",
            table::conclusion(fifth_moves, &study.query)
        ))
    }
}
