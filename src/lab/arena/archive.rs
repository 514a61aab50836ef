//! Where a series of games is saved.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::game_log::GameLog;
use super::scoresheet::Scoresheet;
use super::{Plan, PlayedGame};
use crate::files::{has_extension, write_atomically};
use crate::game::BoardSize;
use crate::lab::Access;
use crate::record::{Record, psq};

/// psq has no room for a scoresheet, so a folder holds its games in this file too.
const FOLDER_LOG: &str = ".games.sgf";

/// One SGF file, or a folder of psq files. It only ever adds to the games that are there.
pub(super) struct Archive {
    pub(super) game_log: GameLog,
    psq_folder: Option<PathBuf>,
    last_psq: u64,
}

impl Archive {
    /// Opens a file if `path` ends in `.sgf`, and a folder otherwise. Call [`Archive::mend`] before
    /// adding to it.
    pub(super) fn open(path: &Path, size: BoardSize, resuming: bool) -> anyhow::Result<Self> {
        ensure!(
            !has_extension(path, "psq"),
            "a psq file holds one game; name a folder for them, or a .sgf file"
        );
        let psq_folder = (!has_extension(path, "sgf")).then(|| path.to_owned());
        let mut log_path = path.to_owned();
        if psq_folder.is_some() {
            psq::check_size(size)?;
            fs::create_dir_all(path)?;
            log_path.push(FOLDER_LOG);
            ensure!(
                !resuming || log_path.exists() || !psq_path(path, 1).exists(),
                "its games have no scoresheets, so there is nothing to resume from"
            );
        }
        // Two runs in one folder would take the same numbers.
        let access = if resuming || psq_folder.is_some() {
            Access::Exclusive
        } else {
            Access::Shared
        };
        Ok(Self {
            game_log: GameLog::open(&log_path, access)?,
            psq_folder,
            last_psq: 0,
        })
    }

    /// The SGF file that holds the games which were saved to `path`.
    pub(super) fn log_of(path: &Path) -> PathBuf {
        if path.is_dir() {
            path.join(FOLDER_LOG)
        } else {
            path.to_owned()
        }
    }

    /// Drops a last game that breaks off, and tells whether there was one.
    pub(super) fn mend(&mut self) -> anyhow::Result<bool> {
        self.game_log.mend()
    }

    /// Whether the last game there was played by the same plan.
    pub(super) fn follows(&self, plan: &Plan) -> bool {
        (self.game_log.last_sheet())
            .is_some_and(|sheet| sheet.plan == plan.checksum && plan.clash(&sheet).is_none())
    }

    pub(super) fn add(&mut self, game: &PlayedGame) -> anyhow::Result<()> {
        let (mut record, mut sheet) = (game.record.clone(), game.sheet.clone());
        if let Some(folder) = &self.psq_folder {
            self.last_psq += 1;
            while psq_path(folder, self.last_psq).exists() {
                self.last_psq += 1;
            }
            sheet.psq = Some(self.last_psq);
        }
        sheet.attach_to(&mut record)?;
        self.game_log.add(&record)?;
        self.ensure_psq(&record, &sheet)
    }

    /// Writes the psq file of a game in the log, unless it is there.
    pub(super) fn ensure_psq(&self, record: &Record, sheet: &Scoresheet) -> anyhow::Result<()> {
        if let Some((folder, number)) = self.psq_folder.as_ref().zip(sheet.psq) {
            let path = psq_path(folder, number);
            if !path.exists() {
                write_atomically(&path, psq::format(record)?.as_bytes())?;
            }
        }
        Ok(())
    }
}

fn psq_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:05}.psq"))
}
