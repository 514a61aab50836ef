//! `engine convert`: from any format that we read to any that we write.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Context;
use encoding_rs::UTF_8;
use pentad::files::has_extension;
use pentad::record::{Export, Exported, Record, Target};
use serde::Serialize;

use super::destination::Destination;
use super::options::GameArgs;
use super::output::{print_json, print_line, printable_path};
use super::position::GameChoice;
use super::records::{self, ReadArgs, print_remarks};

/// The formats that hold text in their writer's code page.
const CODE_PAGE_FORMATS: [&str; 3] = ["lib", "bdt", "db"];

#[derive(clap::Args)]
#[command(
    mut_arg("game_number", |arg| arg.help("Only this one of the file's games [default: all]")),
    mut_arg("variation", |arg| arg.help("Only this one of a game's variations [default: all]")),
    mut_arg("rule", |arg| arg.help("freestyle, standard, renju, caro or caro-overline [default: the file's]"))
)]
pub(super) struct Args {
    /// A game record, library or database in any format, or a link to gomocalc
    #[arg(value_name = "IN")]
    file: PathBuf,
    /// The file to write: .sgf, .lib, .pos, .psq, or .txt for a list of moves
    #[arg(value_name = "OUT")]
    out: PathBuf,
    /// Replace OUT, whatever it holds
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The games")]
    choice: GameChoice,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    reading: ReadArgs,
}

#[derive(Default, Serialize)]
struct Report {
    games: usize,
    moves: usize,
    /// How many a database held.
    positions: Option<usize>,
    dropped: BTreeSet<String>,
    #[serde(skip)]
    doubts: BTreeSet<String>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let out = printable_path(&args.out);
    let target = records::extension(&args.out).and_then(Target::of_extension);
    let target =
        target.with_context(|| format!("{out}: name a .sgf, .lib, .pos, .psq or .txt file"))?;
    let mut report = Report::default();
    let file =
        (args.export(target, &mut report)).with_context(|| args.file.display().to_string())?;
    Destination::new(&args.out, args.force).write(&file.bytes)?;
    (report.games, report.moves, report.dropped) = (file.games, file.moves, file.dropped);

    print_remarks(&args.file, report.doubts.iter().cloned());
    if !report.dropped.is_empty() {
        let dropped: Vec<&str> = report.dropped.iter().map(String::as_str).collect();
        print_remarks(&args.out, [format!("dropped {}", dropped.join("; "))]);
    }
    if args.json {
        return print_json(&report);
    }
    let count = |count, unit| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    print_line(format!(
        "{out}: {}, {}",
        count(report.games, "game"),
        count(report.moves, "move")
    ))
}

impl Args {
    fn export(&self, target: Target, report: &mut Report) -> anyhow::Result<Exported> {
        let mut reading = self.reading;
        let mut export = Export::new(target, reading.encoding.unwrap_or(UTF_8), reading.rows);
        // `--encoding` then names the library's, and must not garble the input.
        if target == Target::RenLib
            && !CODE_PAGE_FORMATS
                .iter()
                .any(|it| has_extension(&self.file, it))
        {
            reading.encoding = None;
        }
        let games = reading.open(&self.file, self.game.board.unwrap_or_default())?;
        let mut add = |game: Record| {
            report.doubts.extend(game.doubts());
            if let Some(positions) = game.source.positions {
                *report.positions.get_or_insert(0) += positions;
            }
            anyhow::Ok(export.add(&self.adjust(game)?)?)
        };
        match self.choice.game_number {
            Some(number) => add(games.game(number.get())?)?,
            None => games.games().try_for_each(|game| add(game?))?,
        }
        Ok(export.finish()?)
    }

    /// What the options say overrides the file, and what neither says stays unsaid.
    fn adjust(&self, mut game: Record) -> anyhow::Result<Record> {
        game.size = self.game.board.or(game.size);
        game.connect = self.game.connect.or(game.connect);
        if let Some(rule) = self.game.rule {
            game.set_rule(rule);
        }
        if self.game.connect.is_some() {
            game.variant()?;
        }
        Ok(match self.choice.variation {
            Some(number) => game.only_variation(number.get())?,
            None => game,
        })
    }
}
