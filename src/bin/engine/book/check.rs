//! `engine book --check`: audits a library's labels.

use std::path::Path;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use pentad::book::{Audit, AuditCounts, Finding, Flaw};
use pentad::record::{Export, Target};
use pentad::review::rounded_share;
use pentad::{Limits, Move, Notation, Point, Score, Variant};
use serde::Serialize;

use super::Args;
use crate::destination::Destination;
use crate::output::{print_json, print_line, print_note, printable_path};
use crate::records::{self, print_assumptions, print_remarks};

const DEFAULT_NODES: u64 = 50_000;

#[derive(Serialize)]
struct AuditReport<'a> {
    #[serde(flatten)]
    variant: Variant,
    #[serde(flatten)]
    counts: AuditCounts,
    findings: Vec<FindingReport<'a>>,
}

#[derive(Serialize)]
struct FindingReport<'a> {
    kind: Flaw,
    proved: bool,
    game: usize,
    line: Vec<Move>,
    point: Point,
    label: Option<&'a str>,
    score: Score,
    win_chance: f64,
    pv: &'a [Point],
}

impl<'a> From<&'a Finding> for FindingReport<'a> {
    fn from(finding: &'a Finding) -> Self {
        Self {
            kind: finding.flaw,
            proved: finding.is_proved(),
            game: finding.game,
            line: [&finding.moves[..], &[finding.point.into()]].concat(),
            point: finding.point,
            label: finding.label.as_deref(),
            score: finding.assessment.score,
            win_chance: rounded_share(finding.assessment.score.win_chance()),
            pv: &finding.line,
        }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let open = || {
        anyhow::Ok(Audit::new(&records::open(
            &args.file,
            args.reading.options_for(&args.game),
        )?)?)
    };
    let mut audit = open().with_context(|| printable_path(&args.file))?;
    print_assumptions(&args.file, audit.trees()[0].assumptions());
    let mut copy = (args.out.as_deref())
        .map(|path| MarkedCopy::claim(path, args, &audit))
        .transpose()?;

    let stop = crate::interrupt::stop_signal()?;
    let limits = (args.limits.limits()).unwrap_or(Limits::default().nodes(DEFAULT_NODES));
    let style = ProgressStyle::with_template("{pos}/{len} labels {wide_bar} {eta} left")?;
    let bar = ProgressBar::new(audit.counts().labels as u64).with_style(style);
    audit.run(&mut args.engine.crew()?, &limits.stop_on(&stop), |it| {
        bar.set_position(it.checked as u64);
    });
    bar.finish_and_clear();

    let counts = audit.counts();
    if counts.checked < counts.labels {
        print_note(&format!(
            "note: stopped after {} of {} labels",
            counts.checked, counts.labels
        ));
    }
    let written = copy.as_mut().map_or(Ok(()), |it| it.write(&audit, args));
    if args.json {
        print_json(&AuditReport {
            variant: audit.trees()[0].assumed_variant(),
            counts,
            findings: audit
                .findings()
                .into_iter()
                .map(FindingReport::from)
                .collect(),
        })?;
    } else {
        print_findings(&audit)?;
    }
    written
}

struct MarkedCopy {
    destination: Destination,
    target: Target,
}

impl MarkedCopy {
    /// Refuses, before the long work, a copy that could not be written.
    fn claim(path: &Path, args: &Args, audit: &Audit) -> anyhow::Result<Self> {
        let target = records::extension(path).and_then(Target::of_extension);
        let target = target.filter(|it| matches!(it, Target::Sgf | Target::RenLib));
        let copy = Self {
            target: target.context("--out: name a .sgf or .lib file")?,
            destination: Destination::claim(path, args.force)?,
        };
        copy.export(audit, args).context("--out")?;
        Ok(copy)
    }

    fn export(&self, audit: &Audit, args: &Args) -> anyhow::Result<pentad::record::Exported> {
        let mut export =
            Export::new(self.target).with_encoding(args.reading.encoding.unwrap_or_default());
        for tree in audit.marked(|finding, notation| format!("Audit: {}", words(finding, notation)))
        {
            export.add(&tree)?;
        }
        Ok(export.finish()?)
    }

    fn write(&mut self, audit: &Audit, args: &Args) -> anyhow::Result<()> {
        let file = self.export(audit, args).context("--out")?;
        self.destination.write(&file.bytes)?;
        print_remarks(
            self.destination.path(),
            file.dropped.iter().map(|it| format!("dropped {it}")),
        );
        Ok(())
    }
}

fn print_findings(audit: &Audit) -> anyhow::Result<()> {
    let (findings, trees, counts) = (audit.findings(), audit.trees(), audit.counts());
    for finding in &findings {
        let notation = trees[finding.game - 1].notation();
        let line: Vec<String> = finding.moves.iter().map(|&it| notation.name(it)).collect();
        let game = (trees.len() > 1).then(|| format!(" in game {}", finding.game));
        let place = if line.is_empty() {
            "At the start".to_owned()
        } else {
            format!("After {}", line.join(" "))
        };
        print_line(format!(
            "{place}{}\n  {}",
            game.unwrap_or_default(),
            words(finding, notation)
        ))?;
    }
    let gap = if findings.is_empty() { "" } else { "\n" };
    print_line(format!(
        "{gap}Game: {}\nLabels checked: {} of {}, of which {} are proved right",
        trees[0].assumed_variant(),
        counts.checked,
        counts.labels,
        counts.confirmed
    ))?;
    let headings = [
        "Refuted wins",
        "Losses that hold",
        "Unanswered defences",
        "Fouls",
    ];
    for (flaw, heading) in Flaw::ALL.into_iter().zip(headings) {
        let all = || findings.iter().filter(|it| it.flaw == flaw);
        let proved = all().filter(|it| it.is_proved()).count();
        print_line(format!("{heading}: {} ({proved} proved)", all().count()))?;
    }
    if counts.unplayable > 0 {
        print_line(format!(
            "Moves that cannot be played, and hide what follows: {}",
            counts.unplayable
        ))?;
    }
    Ok(())
}

fn words(finding: &Finding, notation: Notation) -> String {
    let (point, score) = (notation.name(finding.point), finding.assessment.score);
    let label = finding.label.as_deref().unwrap_or_default();
    let fate = match score.win_in() {
        Some(1..) => "wins",
        Some(_) => "loses",
        None => "draws",
    };
    let mut verdict = match score.win_in() {
        _ if finding.assessment.is_proved => format!("it is proved that it {fate}"),
        Some(_) => format!("the search finds that it {fate}"),
        None => format!("the search gives it {}", score.percent()),
    };
    if !finding.line.is_empty() {
        verdict = format!("{verdict}: {point} {}", notation.line(&finding.line));
    }
    match finding.flaw {
        Flaw::RefutedWin => format!("{point} [{label}] is labelled as a win, but {verdict}"),
        Flaw::LossHolds => format!("{point} [{label}] is labelled as a loss, but {verdict}"),
        Flaw::UnansweredDefence => {
            let win = finding.moves.last().map_or_default(|&it| notation.name(it));
            format!("the defence {point} to {win} [{label}] is not answered; {verdict}")
        }
        _ => format!("{point} is a foul"),
    }
}
