//! Finished reviews, kept in the user's cache so that a run can go on where another stopped.
//!
//! Each is a file that is written at once, so neither a kill nor a second run can spoil it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Once;
use std::{env, fs};

use anyhow::Context;
use pentad::files::write_atomically;

use super::super::Args;
use super::Reviewed;
use super::games::Game;
use crate::output::print_note;

pub(super) struct Store {
    folder: Option<PathBuf>,
    /// Has taken in all that decides a review, besides the game.
    settings: DefaultHasher,
    complaint: Once,
}

impl Store {
    pub(super) fn new(args: &Args) -> anyhow::Result<Self> {
        let mut settings = DefaultHasher::new();
        // Another build may judge differently, or keep its reviews in another form.
        let program = env::current_exe().and_then(fs::metadata).ok();
        (program.map(|it| (it.len(), it.modified().ok()))).hash(&mut settings);
        (args.limits.time, args.limits.depth, args.limits.nodes).hash(&mut settings);
        (args.eval.evaluation().map(|it| it as u8)).hash(&mut settings);
        (args.eval.weights()?.map(|it| it.to_text())).hash(&mut settings);
        Ok(Self {
            folder: cache_folder().map(|it| it.join("pentad").join("reviews")),
            settings,
            complaint: Once::new(),
        })
    }

    pub(super) fn get(&self, game: &Game) -> Option<Reviewed> {
        let path = self.folder.as_ref()?.join(self.file_name(game));
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    /// The run goes on if this fails, since it has the review itself.
    pub(super) fn put(&self, game: &Game, reviewed: &Reviewed) {
        let write = || {
            let folder = self.folder.as_ref().context("there is no home folder")?;
            let (path, json) = (
                folder.join(self.file_name(game)),
                serde_json::to_vec(reviewed)?,
            );
            (fs::create_dir_all(folder).and_then(|()| write_atomically(&path, &json)))
                .with_context(|| folder.display().to_string())
        };
        if let Err(error) = write() {
            self.complaint.call_once(|| {
                print_note(&format!(
                    "note: this run could not be resumed if it stopped: {error:#}"
                ));
            });
        }
    }

    fn file_name(&self, game: &Game) -> String {
        let (mut hasher, end) = (self.settings.clone(), &game.end);
        (end.record().to_sgf(), end.position().to_string()).hash(&mut hasher);
        (end.node(), game.first, &game.colors).hash(&mut hasher);
        format!("{:016x}.json", hasher.finish())
    }
}

fn cache_folder() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter();
    let mut named = named.filter_map(env::var_os).map(PathBuf::from);
    (named.find(|it| it.is_absolute())).or_else(|| Some(env::home_dir()?.join(".cache")))
}
