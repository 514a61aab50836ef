//! A search that is shown and saved as it goes.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use pentad::lab::Shard;
use pentad::prove::{Event, ProofSearch};
use pentad::solve::{Goal, Method, Solution};
use pentad::{Engine, Point};

use super::report::{describe, manner};
use super::run_folder::RunFolder;
use crate::labels::Labels;
use crate::output::print_note;

/// A position that is being searched may add some seconds to these.
const SAVING_TIME: Duration = Duration::from_secs(30);
const SHOWING_TIME: Duration = Duration::from_millis(250);

pub(super) struct Run {
    pub(super) folder: Option<RunFolder>,
    pub(super) spinner: ProgressBar,
    pub(super) labels: Labels,
}

impl Run {
    pub(super) fn search(
        &mut self,
        search: &mut ProofSearch,
        engine: &Engine,
        (mut goal, shard): (Goal, Option<Shard>),
    ) -> anyhow::Result<(Method, Solution<Point>)> {
        if let Some(folder) = self.folder.as_ref().filter(|it| it.exists()) {
            // The threats have had their turn.
            goal = Goal::Only(Method::Full);
            folder.read_whole(search)?;
        }
        if let Some(shard) = shard {
            search.keep_share(engine, shard.number() as usize - 1, shard.count() as usize);
        }
        if let Some(folder) = &self.folder {
            folder.read_parts(search)?;
        }

        let (mut shown, mut saved, mut has_advanced) = (Instant::now(), Instant::now(), false);
        let found = search.pursue(engine, goal, |event| match event {
            Event::Started(method) => {
                (self.spinner).set_message(format!("looking for a win {}", manner(method)));
            }
            Event::Advanced(search) => {
                has_advanced = true;
                if shown.elapsed() >= SHOWING_TIME {
                    (self.spinner).set_message(describe(&search.progress(), self.labels));
                    shown = Instant::now();
                }
                if saved.elapsed() >= SAVING_TIME {
                    self.checkpoint(search);
                    saved = Instant::now();
                }
            }
        })?;
        if let Some(folder) = &self.folder {
            // A short search that has its proof leaves no folder behind.
            let is_worth_keeping = has_advanced && found.1.proof.is_none() || shard.is_some();
            if is_worth_keeping || folder.exists() {
                folder.save(search)?;
            }
        }
        Ok(found)
    }

    /// A disk that is full now may have room at the next try, so the search goes on.
    fn checkpoint(&self, search: &ProofSearch) {
        if self.spinner.is_hidden() {
            print_note(&describe(&search.progress(), self.labels));
        }
        if let Some(Err(error)) = self.folder.as_ref().map(|folder| folder.save(search)) {
            (self.spinner).suspend(|| print_note(&format!("warning: {error:#}")));
        }
    }
}
