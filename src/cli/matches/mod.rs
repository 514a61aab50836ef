//! `engine match`: games between two protocol engines.

mod args;
mod report;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use args::Args;
use report::Report;

use super::output::{print_json, print_line, print_note};
use crate::game::Outcome;
use crate::lab::arena::{Archive, Entrant, LABELS, Match, PlayedGame, Standings};
use crate::limits::StopSignal;
use crate::record::Ending;

const MATCH_EXAMPLES: &str = "\
Examples:
  engine match engine ./pbrain-other --time 100 --games 400 --save games.sgf
  engine match 'engine --weights new.toml' engine --nodes 20000 --sprt 0,15";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Referee games between two protocol engines
    #[command(after_help = MATCH_EXAMPLES)]
    Match(Box<Args>),
}

impl Command {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Match(args) => run(args),
        }
    }
}

fn run(args: &Args) -> anyhow::Result<()> {
    let contest = args.contest()?;
    let saving = || format!("--save {}", args.save.clone().unwrap_or_default().display());
    let archive = args.save.as_deref();
    let archive = archive.map(|path| Archive::open(path, contest.terms.variant.size()));
    let mut archive = archive.transpose().with_context(saving)?;
    warn_of_repeats(&contest);
    warn_of_row_length(&contest);

    let stop = StopSignal::default();
    let on_interrupt = stop.clone();
    ctrlc::set_handler(move || on_interrupt.raise())?;

    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
    let progress = ProgressBar::new(contest.games).with_style(style);
    let mut standings = Standings::default();
    let mut saved = Ok(());
    let mut decided = false;
    let played = contest.play(&stop, |game| {
        // A game that ends just after the verdict must not unsettle it.
        if decided || saved.is_err() {
            return;
        }
        standings.add(game);
        saved = archive.as_mut().map_or(Ok(()), |it| it.add(&game.record));
        let tally = standings.tally();
        decided = args.sprt.is_some_and(|sprt| sprt.verdict(&tally).is_some());
        if decided || saved.is_err() {
            stop.raise();
        }
        if let Some(incident) = incident(game) {
            progress.suspend(|| print_note(&incident));
        }
        if !progress.is_hidden() {
            progress.set_message(report::progress_message(&tally, args.sprt));
            progress.inc(1);
        }
    });
    progress.finish_and_clear();
    played?;

    let report = Report::new(&contest, &standings, args.sprt);
    if args.json {
        print_json(&report)?;
    } else {
        print_line(report)?;
    }
    saved.with_context(saving)?;
    let games = standings.tally().games();
    ensure!(
        decided || games == contest.games,
        "interrupted after {games} of {} games",
        contest.games
    );
    Ok(())
}

fn warn_of_repeats(contest: &Match) {
    let pairs = contest.games.div_ceil(2);
    if let Some(openings) = contest.book.distinct_openings()
        && openings < pairs
        && contest.entrants.iter().all(Entrant::is_untimed)
    {
        print_note(&format!(
            "warning: {pairs} pairs share {openings} openings, symmetries included; without a \
             clock games may repeat, and the interval is then too narrow"
        ));
    }
}

/// The protocol cannot tell an engine how many in a row win.
fn warn_of_row_length(contest: &Match) {
    let variant = contest.terms.variant;
    let is_told = |entrant: &Entrant| entrant.command.to_string().contains("--connect");
    if !variant.has_usual_connect() && !contest.entrants.iter().all(is_told) {
        let row = variant.connect();
        print_note(&format!(
            "warning: only the referee knows that {row} in a row win; add --connect {row} to each \
             engine's command"
        ));
    }
}

/// A line for a game that was lost by a forfeit or a foul.
fn incident(game: &PlayedGame) -> Option<String> {
    let verb = match game.ending {
        Ending::Forfeit(_) => "forfeits",
        Ending::Foul => "loses",
        Ending::Row | Ending::FullBoard | Ending::MoveCap => return None,
    };
    let loser = LABELS[usize::from(game.outcome == Outcome::Win(game.colors()[0]))];
    let (number, ending) = (game.index + 1, &game.ending);
    Some(format!("game {number}: {loser} {verb} by {ending}"))
}
