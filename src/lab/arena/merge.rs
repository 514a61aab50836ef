//! One table from the saved games of several runs.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{bail, ensure};
use serde_json::{Map, Value};

use super::scoresheet::{Scoresheet, difference};
use super::{Archive, Standings, ledger};
use crate::lab::stats::MAX_PLAYERS;

/// The terms in which runs may differ and still be of one contest.
const FREE_TERMS: [&str; 5] = ["openings", "shard", "sprt", "tolerance", "patience"];

#[derive(Default)]
pub struct Merger {
    pub standings: Standings,
    /// Games left out: those that came twice, and those without a scoresheet.
    pub repeated: u64,
    pub foreign: u64,
    terms: Option<Map<String, Value>>,
    known: HashSet<([usize; 2], (u32, u64))>,
}

impl Merger {
    /// Adds the games that were saved to `path`. An engine is known by its name.
    pub fn add(&mut self, path: &Path) -> anyhow::Result<()> {
        ledger::read(&Archive::ledger_of(path), |_, sheet| {
            self.foreign += u64::from(sheet.is_none());
            sheet.map_or(Ok(()), |sheet| self.add_game(&sheet))
        })
    }

    fn add_game(&mut self, sheet: &Scoresheet) -> anyhow::Result<()> {
        let mut terms = sheet.terms.clone();
        terms.retain(|key, _| !FREE_TERMS.contains(&key.as_str()));
        let first = self.terms.get_or_insert_with(|| terms.clone());
        if terms != *first
            && let Some(difference) = difference(&terms, first)
        {
            bail!("it was played with {difference} as the games before it");
        }
        let seats = sheet.engines.each_ref().map(|it| self.standings.enter(it));
        ensure!(
            self.standings.engines.len() <= MAX_PLAYERS,
            "a table holds at most {MAX_PLAYERS} engines"
        );
        for (engine, number) in sheet.engines.iter().zip(seats) {
            let first = &self.standings.engines[number].profile.limits;
            if engine.limits != *first
                && let Some(difference) = difference(&engine.limits, first)
            {
                bail!(
                    "{} played it at {difference} as the games before it",
                    engine.name
                );
            }
        }
        if self.known.insert((seats, sheet.opening_key())) {
            self.standings.add(sheet);
        } else {
            self.repeated += 1;
        }
        Ok(())
    }
}
