//! One sitting of a match or a tournament: what is saved, shown and counted as the games end.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::lab::arena::{
    Archive, Contest, Plan, Played, PlayedGame, Progress, Standings, Transcript,
};

use super::args::{Options, about};
use super::{publish, warnings};
use crate::output::print_note;

/// The live standings are not worked out more often than this.
const REFRESH: Duration = Duration::from_millis(250);

struct Sitting<'a> {
    contest: &'a Contest,
    progress: &'a Progress,
    standings: Standings,
    archive: Option<(Archive, &'a Path)>,
    bar: ProgressBar,
    next_refresh: Instant,
}

/// Plays `contest`. `live` gives the text beside the progress bar, and `report` the last word.
pub(super) fn run(
    options: &Options,
    contest: &Contest,
    live: impl Fn(&Standings) -> String,
    report: impl FnOnce(&Standings) -> anyhow::Result<String>,
) -> anyhow::Result<()> {
    let stop = crate::interrupt::stop_signal()?;
    let outputs = [&options.save, &options.log, &options.output.pgn];
    publish::ensure_apart(outputs.into_iter().flatten(), options.inputs())?;
    let plan = Plan::of(contest);
    let mut standings = plan.standings();
    let (mut archive, mut played) = (None, Played::default());
    if let Some(path) = &options.save {
        let opened = open_archive(path, options.resume, contest, &plan, &mut standings);
        let (opened, saved) = opened.context(about("--save", path))?;
        (archive, played) = (Some((opened, path.as_path())), saved);
    }
    let open_log = |path: &Path| Transcript::append_to(path).context(about("--log", path));
    let transcript = options
        .log
        .as_deref()
        .map(open_log)
        .transpose()?
        .map(Arc::new);
    publish::ensure_writable(&options.output)?;
    warnings::warn_of(contest);

    let progress = Progress::new(contest, played);
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {msg}")?;
    let bar = ProgressBar::new(contest.schedule.planned()).with_style(style);
    let bar = bar.with_position(standings.games());
    bar.reset_eta();
    let mut sitting = Sitting {
        contest,
        progress: &progress,
        standings,
        archive,
        bar,
        next_refresh: Instant::now(),
    };
    (0..contest.schedule.pairings.len()).for_each(|pairing| sitting.test(pairing));
    let check_log = || match (
        transcript.as_ref().and_then(|it| it.failure()),
        &options.log,
    ) {
        (Some(cause), Some(path)) => bail!("{}: {cause}", about("--log", path)),
        _ => Ok(()),
    };
    let (mut kept, mut played) = (Ok(()), Ok(()));
    if !sitting.is_complete() {
        played = contest.play(
            &plan,
            &progress,
            transcript.as_ref(),
            &stop,
            |pairing, game| {
                // A game that ends just after the verdict must not unsettle it.
                if kept.is_ok() && !progress.is_decided(pairing) {
                    kept = sitting.count(pairing, game).and_then(|()| check_log());
                    sitting.show(&live);
                }
                if kept.is_err() || sitting.is_complete() {
                    stop.raise();
                }
            },
        );
    }
    sitting.bar.finish_and_clear();

    let (games, planned) = (sitting.standings.games(), contest.schedule.planned());
    if games == 0 && played.is_err() {
        return played;
    }
    let published = publish::publish(
        &options.output,
        &sitting.standings,
        &report(&sitting.standings)?,
    );
    (played.and(kept)).with_context(|| format!("stopped after {games} of {planned} games"))?;
    ensure!(
        sitting.is_complete(),
        "interrupted after {games} of {planned} games"
    );
    published
}

/// With `resuming`, the games that are there go into `standings`.
fn open_archive(
    path: &Path,
    resuming: bool,
    contest: &Contest,
    plan: &Plan,
    standings: &mut Standings,
) -> anyhow::Result<(Archive, Played)> {
    let mut archive = Archive::open(path, contest.terms.variant.size(), resuming)?;
    // A file that is refused must stay as it is, so it is mended only after this.
    let played = resuming
        .then(|| archive.resume(contest, plan, standings))
        .transpose()?;
    let shown = path.display();
    if archive.mend()? {
        print_note(&format!(
            "note: {shown} ended in half a game, which is dropped"
        ));
    }
    if !resuming && archive.follows(plan) {
        print_note(&format!(
            "warning: {shown} holds games of this very run, which starts over; --resume would go on \
             from them"
        ));
    }
    Ok((archive, played.unwrap_or_default()))
}

impl Sitting<'_> {
    /// Saves a game, and only then counts it, so that the report is of what can be resumed.
    fn count(&mut self, pairing: usize, game: &PlayedGame) -> anyhow::Result<()> {
        if let Some((archive, path)) = &mut self.archive {
            archive.add(game).context(about("--save", path))?;
        }
        self.standings.add(&game.sheet);
        self.test(pairing);
        if let Some((loser, incident)) = game.incident() {
            let (number, loser) = (game.sheet.game + 1, self.contest.label(loser));
            (self.bar).suspend(|| print_note(&format!("game {number}: {loser} {incident}")));
        }
        Ok(())
    }

    fn test(&self, pairing: usize) {
        let tally = self
            .standings
            .tally(self.contest.schedule.pairings[pairing]);
        if self
            .contest
            .sprt
            .is_some_and(|it| it.verdict(&tally).is_some())
        {
            self.progress.decide(pairing);
        }
    }

    fn is_complete(&self) -> bool {
        let schedule = &self.contest.schedule;
        let is_over = |(number, &pairing)| {
            self.progress.is_decided(number)
                || self.standings.tally(pairing).games() >= schedule.games
        };
        self.standings.games() >= schedule.planned()
            || schedule.pairings.iter().enumerate().all(is_over)
    }

    fn show(&mut self, live: impl Fn(&Standings) -> String) {
        let began = Instant::now();
        if !self.bar.is_hidden() && began >= self.next_refresh {
            self.bar.set_message(live(&self.standings));
            // The ratings of a large field must not take the engines' time.
            self.next_refresh = began + REFRESH.max(50 * began.elapsed());
        }
        self.bar.set_position(self.standings.games());
    }
}
