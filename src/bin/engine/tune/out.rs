//! The files that a run of `engine tune` writes: its weights, and beside them its chart and folder.

use std::fs;
use std::path::{Path, PathBuf};

use pentad::lab::training::{Tuning, chart};

use crate::destination::Destination;

pub(super) struct RunFiles {
    weights: Destination,
    chart: Destination,
}

impl RunFiles {
    /// Refuses at once a file that is not this run's own.
    pub(super) fn claim(out: &Path, force: bool) -> anyhow::Result<Self> {
        let folder = run_folder(out);
        let claim = |path: &Path, is_own: bool| {
            if is_own && !force {
                Ok(Destination::resume(path))
            } else {
                Destination::claim(path, force)
            }
        };
        Ok(Self {
            weights: claim(out, has_copy(&folder, out))?,
            chart: claim(&chart_file(out), folder.is_dir())?,
        })
    }

    pub(super) fn write(&mut self, tuning: &Tuning) -> anyhow::Result<()> {
        self.weights.write(tuning.best()?.to_text().as_bytes())?;
        self.chart.write(chart(tuning.rounds())?.as_bytes())
    }
}

pub(super) fn run_folder(out: &Path) -> PathBuf {
    out.with_added_extension("run")
}

pub(super) fn chart_file(out: &Path) -> PathBuf {
    out.with_added_extension("svg")
}

/// Whether a file in `folder` has the same bytes as `file`.
fn has_copy(folder: &Path, file: &Path) -> bool {
    let length = |path: &Path| path.metadata().map(|found| found.len()).ok();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    (entries.map(|entry| entry.path()))
        .filter(|path| length(path) == length(file))
        .any(|path| fs::read(path).is_ok_and(|copy| fs::read(file).is_ok_and(|it| it == copy)))
}
