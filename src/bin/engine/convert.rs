//! `engine convert`: from any format that we read to any that we write, or to a diagram.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use pentad::diagram::Diagram;
use pentad::record::{Assumption, Collection, Export, Exported, Record, Target};
use pentad::{Rows, files};
use serde::Serialize;

use super::destination::Destination;
use super::options::GameArgs;
use super::output::{print_json, print_line, printable_path};
use super::position::GameChoice;
use super::records::{self, ReadArgs, print_assumptions, print_remarks};

#[derive(clap::Args)]
#[command(
    mut_arg("game_number", |arg| arg.help("Only this one of the file's games [default: all]")),
    mut_arg("variation", |arg| arg.help("Only this one of a game's variations [default: all]")),
    mut_arg("rule", |arg| arg.help("freestyle, standard, renju, caro or caro-overline [default: the file's]"))
)]
pub(super) struct Args {
    /// A game record, library or database in any format, or a link
    #[arg(value_name = "IN")]
    file: PathBuf,
    /// The file to write: .sgf, .lib, .pos, .psq, .txt for a list of moves, or .svg for a diagram
    #[arg(value_name = "OUT")]
    out: PathBuf,
    /// Replace OUT, whatever it holds
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the position after this many moves [default: all]
    #[arg(long, value_name = "N", help_heading = "A diagram")]
    ply: Option<usize>,
    /// Leave the stones before this move without numbers [default: 1]
    #[arg(long, value_name = "N", help_heading = "A diagram")]
    number_from: Option<usize>,
    #[command(flatten, next_help_heading = "The games")]
    choice: GameChoice,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    reading: ReadArgs,
}

#[derive(Default, Serialize)]
struct Conversion {
    games: usize,
    moves: usize,
    /// How many a database held.
    positions: Option<usize>,
    dropped: BTreeSet<String>,
    #[serde(skip)]
    assumptions: Vec<Assumption>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    if files::has_extension(&args.out, "svg") {
        return args.draw();
    }
    ensure!(
        args.ply.is_none() && args.number_from.is_none(),
        "--ply and --number-from are for a diagram; name a .svg file"
    );
    let out = printable_path(&args.out);
    let target = records::extension(&args.out).and_then(Target::of_extension);
    let target = target
        .with_context(|| format!("{out}: name a .sgf, .lib, .pos, .psq, .txt or .svg file"))?;
    let mut report = Conversion::default();
    let file =
        (args.export(target, &mut report)).with_context(|| args.file.display().to_string())?;
    Destination::new(&args.out, args.force).write(&file.bytes)?;
    (report.games, report.moves) = (file.games, file.moves);
    report.dropped = file.dropped.iter().map(ToString::to_string).collect();

    print_assumptions(&args.file, report.assumptions.iter().cloned());
    if file.rows == Some(Rows::Bottom) && args.reading.rows() != Rows::Bottom {
        let remark =
            "row 1 is at the bottom, as in the input's own program; read it with --rows bottom";
        print_remarks(&args.out, [remark.to_owned()]);
    }
    if !report.dropped.is_empty() {
        let dropped: Vec<&str> = report.dropped.iter().map(String::as_str).collect();
        print_remarks(&args.out, [format!("dropped {}", dropped.join("; "))]);
    }
    args.print(&report)
}

impl Args {
    fn draw(&self) -> anyhow::Result<()> {
        let options = self.reading.options_for(&self.game);
        let game = self.choice.load(&self.file, options, self.ply)?;
        let diagram = Diagram::of_game(&game).with_rows(game.record().rows());
        let svg = diagram
            .numbered_from(self.number_from.unwrap_or(1))
            .to_svg();
        Destination::new(&self.out, self.force).write(svg.as_bytes())?;
        let assumptions = game.record().assumptions().into_iter();
        print_assumptions(&self.file, assumptions.filter(|it| !it.is_of_rule()));
        self.print(&Conversion {
            games: 1,
            moves: game.moves().len(),
            ..Conversion::default()
        })
    }

    fn print(&self, report: &Conversion) -> anyhow::Result<()> {
        if self.json {
            return print_json(report);
        }
        let count = |count, unit| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
        print_line(format!(
            "{}: {}, {}",
            printable_path(&self.out),
            count(report.games, "game"),
            count(report.moves, "move")
        ))
    }

    fn export(&self, target: Target, report: &mut Conversion) -> anyhow::Result<Exported> {
        let encoding = self.reading.encoding.unwrap_or_default();
        let (games, mut export) = (
            self.open(target)?,
            Export::new(target).with_encoding(encoding),
        );
        let mut add = |mut game: Record| {
            if self.game.connect.is_some() {
                game.variant()?;
            }
            if let Some(number) = self.choice.variation {
                game = game.only_variation(number.get())?;
            }
            report.note(&game);
            anyhow::Ok(export.add(&game)?)
        };
        match self.choice.game_number {
            Some(number) => add(games.game(number.get())?)?,
            None => games.games().try_for_each(|game| add(game?))?,
        }
        Ok(export.finish()?)
    }

    fn open(&self, target: Target) -> anyhow::Result<Collection<'static>> {
        let mut options = self.reading.options_for(&self.game);
        let games = records::open(&self.file, options)?;
        // `--encoding` then names the library's, and must not garble the input.
        if target == Target::RenLib && !games.has_code_page() && options.encoding.take().is_some() {
            return records::open(&self.file, options);
        }
        Ok(games)
    }
}

impl Conversion {
    fn note(&mut self, game: &Record) {
        if let Some(positions) = game.database_positions() {
            *self.positions.get_or_insert(0) += positions;
        }
        for assumption in game.assumptions() {
            // A rule that nobody names stays unsaid, and garbled text is refused or dropped.
            let is_written = !matches!(
                assumption,
                Assumption::Rule(_) | Assumption::StandardByMoves | Assumption::GarbledText(_)
            );
            if is_written && !self.assumptions.contains(&assumption) {
                self.assumptions.push(assumption);
            }
        }
    }
}
