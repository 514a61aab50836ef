//! Handing the results over.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use pentad::lab::arena::Standings;
use serde::Serialize;

use super::args::OutputArgs;
use crate::destination::Destination;
use crate::output::{is_closed_pipe, print_line, print_note};

impl OutputArgs {
    /// Refuses a `--pgn` file that holds anything but the first results of `standings`, as an earlier
    /// part of the same run has left them.
    pub(super) fn claim_pgn(&self, standings: &Standings) -> anyhow::Result<Option<Destination>> {
        let claim = |path: &PathBuf| {
            let pgn = standings.to_pgn();
            let is_own = path
                .metadata()
                .is_ok_and(|it| it.is_file() && it.len() <= pgn.len() as u64)
                && std::fs::read(path).is_ok_and(|old| pgn.as_bytes().starts_with(&old));
            if is_own && !self.force {
                return Ok(Destination::resume(path));
            }
            Destination::claim(path, self.force).context("--pgn")
        };
        self.pgn.as_ref().map(claim).transpose()
    }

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

/// Prints the report and writes the PGN. Neither is lost because the other fails.
pub(super) fn publish(
    pgn: Option<Destination>,
    standings: &Standings,
    report: &str,
) -> anyhow::Result<()> {
    let printed = print_line(report);
    if printed.is_err() {
        print_note(report);
    }
    if let Some(mut pgn) = pgn {
        pgn.write(standings.to_pgn().as_bytes()).context("--pgn")?;
    }
    printed.or_else(|error| {
        if is_closed_pipe(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}
