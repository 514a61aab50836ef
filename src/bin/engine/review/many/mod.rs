//! `engine review` of many games, with a game on each core.

mod games;
mod store;
mod summary;

use std::collections::HashSet;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use pentad::review::{FaultCounts, Review};
use pentad::{Color, Engine, Limits, problem};
use serde::{Deserialize, Serialize};

use super::{Args, progress_bar};
use crate::destination::Destination;
use crate::output::{print_json, print_line, print_note, printable_path};
use crate::records;
use crate::training::STACK_BYTES;
use games::Game;
use store::Store;
use summary::Summary;

/// All that is kept of a game's review.
#[derive(Serialize, Deserialize)]
struct Reviewed {
    /// As `--json` gives it for one game.
    review: serde_json::Map<String, serde_json::Value>,
    /// Black's and white's.
    faults: [FaultCounts; 2],
    /// The key and the SGF of each.
    problems: Vec<(String, String)>,
    unproved: usize,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(
        args.html.is_none() && args.sgf.is_none(),
        "--html and --sgf take one game, without --player and --puzzles"
    );
    let store = Store::new(args)?;
    let (games, skipped) = games::gather(args)?;
    let mut reviews: Vec<OnceLock<Reviewed>> = (games.iter())
        .map(|game| store.get(game).map_or_default(OnceLock::from))
        .collect();
    let claim = |path| claim(path, args.force, &reviews).context("--puzzles");
    let puzzles = args.puzzles.as_deref().map(claim).transpose()?;
    if args.afresh {
        reviews.fill_with(OnceLock::new);
    }
    review_the_rest(args, &games, &reviews, &store)?;

    let mut seen = HashSet::new();
    let problems: Vec<&str> = (problems(&reviews).filter(|it| seen.insert(&it.0)))
        .map(|it| it.1.as_str())
        .collect();
    let summary = Summary::new(args, &games, &reviews, &skipped, problems.len());
    ensure!(
        summary.pending < games.len(),
        "interrupted before any game was reviewed"
    );
    if summary.pending > 0 {
        print_note(&format!(
            "note: interrupted with {} of the games left; the same command goes on from here",
            summary.pending
        ));
    }
    if let Some(mut puzzles) = puzzles {
        if problems.is_empty() {
            let path = printable_path(puzzles.path());
            print_note(&format!(
                "note: no problem was found, so {path} is not written"
            ));
        } else {
            (puzzles.write(problems.concat().as_bytes())).context("--puzzles")?;
        }
    }
    if args.json {
        return print_json(&summary);
    }
    print_line(summary)
}

fn problems(reviews: &[OnceLock<Reviewed>]) -> impl Iterator<Item = &(String, String)> {
    (reviews.iter().filter_map(OnceLock::get)).flat_map(|it| &it.problems)
}

/// A file that holds nothing but problems of these games is from a run that this one continues.
fn claim(path: &Path, force: bool, reviews: &[OnceLock<Reviewed>]) -> anyhow::Result<Destination> {
    let is_ours = |old: Vec<u8>| {
        let rest =
            problems(reviews).fold(&old[..], |rest, (_, sgf)| rest.trim_prefix(sgf.as_bytes()));
        rest.is_empty()
    };
    if !force && path.is_file() && records::read(path).is_ok_and(is_ours) {
        return Ok(Destination::resume(path));
    }
    Destination::claim(path, force)
}

fn review_the_rest(
    args: &Args,
    games: &[Game],
    reviews: &[OnceLock<Reviewed>],
    store: &Store,
) -> anyhow::Result<()> {
    let waiting: Vec<_> = (games.iter().zip(reviews).filter(|it| it.1.get().is_none())).collect();
    if waiting.len() < games.len() {
        print_note(&format!(
            "note: {} of the {} games have a review from an earlier run; --afresh repeats them",
            games.len() - waiting.len(),
            games.len()
        ));
    }
    let limits = args.limits()?;
    let bar = progress_bar(waiting.iter().map(|it| it.0.judged_moves()).sum())?;
    let next = AtomicUsize::new(0);
    let work = || {
        let mut engine = args.eval.engine()?;
        while let Some((game, slot)) = waiting.get(next.fetch_add(1, Ordering::Relaxed))
            && let Some(reviewed) = review(&mut engine, game, &limits, &bar)?
        {
            bar.suspend(|| store.put(game, &reviewed));
            slot.get_or_init(|| reviewed);
        }
        anyhow::Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    let pool = pool.num_threads(args.threads.unwrap_or_default().into());
    let results = pool.build()?.broadcast(|_| work());
    bar.finish_and_clear();
    results.into_iter().collect()
}

/// None if it is stopped.
fn review(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    bar: &ProgressBar,
) -> anyhow::Result<Option<Reviewed>> {
    // No review may depend on the games before it.
    engine.clear();
    let review = Review::from_move(engine, game.end.clone(), game.first, limits, |_| bar.inc(1));
    let harvest = problem::from_review(engine, &review, &game.colors, limits);
    let reviewed = Reviewed {
        review: serde_json::from_value(serde_json::to_value(&review)?)?,
        faults: Color::BOTH.map(|color| review.fault_counts(color)),
        problems: (harvest.problems.iter().map(|it| (it.key(), it.to_sgf()))).collect(),
        unproved: harvest.unproved,
    };
    Ok((!limits.stop_signal().is_raised()).then_some(reviewed))
}
