//! Handing the results over.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use pentad::files;
use pentad::lab::arena::Standings;
use serde::Serialize;

use super::args::{OutputArgs, about};
use crate::destination::Destination;
use crate::output::{is_closed_pipe, print_line, print_note};

impl OutputArgs {
    pub(super) fn render(&self, report: &(impl Serialize + Display)) -> anyhow::Result<String> {
        Ok(if self.json {
            serde_json::to_string(report)?
        } else {
            report.to_string()
        })
    }
}

/// Refuses to write two things to one file, or to one that is read.
pub(super) fn ensure_apart<'a>(
    outputs: impl Iterator<Item = &'a PathBuf>,
    inputs: impl Iterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let place = |path: &PathBuf| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    let mut taken: Vec<_> = inputs.map(place).collect();
    for output in outputs {
        ensure!(
            !taken.contains(&place(output)),
            "{} is named for two purposes",
            output.display()
        );
        taken.push(place(output));
    }
    Ok(())
}

/// Finds a bad `--pgn` before the games are played rather than after.
pub(super) fn ensure_writable(output: &OutputArgs) -> anyhow::Result<()> {
    if let Some(path) = &output.pgn {
        Destination::claim(path, output.force).map_err(|error| anyhow!("--pgn {error:#}"))?;
    }
    Ok(())
}

/// Prints the report and writes the PGN. Neither is lost because the other fails.
pub(super) fn publish(
    output: &OutputArgs,
    standings: &Standings,
    report: &str,
) -> anyhow::Result<()> {
    let printed = print_line(report);
    if printed.is_err() {
        print_note(report);
    }
    if let Some(path) = &output.pgn {
        files::write_atomically(path, standings.to_pgn().as_bytes())
            .context(about("--pgn", path))?;
    }
    printed.or_else(|error| {
        if is_closed_pipe(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}
