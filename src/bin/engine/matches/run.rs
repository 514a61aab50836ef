//! Showing a run of a match or a tournament, and handing its results over.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::lab::arena::{ArenaError, Run, RunFiles, Standings, Tournament};

use super::args::{Options, about};
use super::{publish, warnings};
use crate::output::{print_note, printable_path};

/// The live standings are not worked out more often than this.
const REFRESH: Duration = Duration::from_millis(250);

/// Plays `tournament`. `live` gives the text beside the progress bar, and `report` the result.
pub(super) fn run(
    options: &Options,
    tournament: &Tournament,
    live: impl Fn(&Standings) -> String,
    report: impl FnOnce(&Standings) -> anyhow::Result<String>,
) -> anyhow::Result<()> {
    let stop = crate::interrupt::stop_signal()?;
    let outputs = [&options.save, &options.log, &options.output.pgn];
    publish::ensure_apart(outputs.into_iter().flatten(), options.inputs())?;
    if !options.resume {
        options.output.claim_pgn(&Standings::default())?;
    }
    let files = RunFiles {
        games: options.save.clone(),
        resume: options.resume,
        transcript: options.log.clone(),
    };
    let mut run = Run::start(tournament, &files, &stop).map_err(|it| explain(it, options))?;
    let pgn = options.output.claim_pgn(run.standings())?;
    print_file_notes(&run, options);
    warnings::warn_of(tournament);

    let planned = tournament.schedule.planned();
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {msg}")?;
    let bar = ProgressBar::new(planned).with_style(style);
    let bar = bar.with_position(run.standings().games());
    bar.reset_eta();
    let mut next_refresh = Instant::now();
    let played = run.play(|standings, incident| {
        if let Some(it) = incident {
            bar.suspend(|| {
                print_note(&format!(
                    "game {}: {} {}",
                    it.game, it.loser, it.description
                ));
            });
        }
        let began = Instant::now();
        if !bar.is_hidden() && began >= next_refresh {
            bar.set_message(live(standings));
            // The ratings of a large field must not take the engines' time.
            next_refresh = began + REFRESH.max(50 * began.elapsed());
        }
        bar.set_position(standings.games());
    });
    bar.finish_and_clear();

    let (played, games) = (
        played.map_err(|it| explain(it, options)),
        run.standings().games(),
    );
    if games == 0 && played.is_err() {
        return played;
    }
    let published = publish::publish(pgn, run.standings(), &report(run.standings())?);
    played.with_context(|| format!("stopped after {games} of {planned} games"))?;
    ensure!(
        run.is_complete(),
        "interrupted after {games} of {planned} games"
    );
    published
}

fn print_file_notes(run: &Run<'_>, options: &Options) {
    let file = options.save.as_deref().map_or_default(printable_path);
    if run.dropped_half_game() {
        print_note(&format!(
            "note: {file} ended in half a game, which is dropped"
        ));
    }
    if run.starts_over() {
        print_note(&format!(
            "warning: {file} holds games of this very run, which starts over; --resume would go on \
             from them"
        ));
    }
}

/// Names the option whose file is at fault.
fn explain(error: ArenaError, options: &Options) -> anyhow::Error {
    match (&error, &options.save, &options.log) {
        (ArenaError::Games(_), Some(path), _) => anyhow!(error).context(about("--save", path)),
        (ArenaError::Transcript(_), _, Some(path)) => anyhow!(error).context(about("--log", path)),
        _ => error.into(),
    }
}
