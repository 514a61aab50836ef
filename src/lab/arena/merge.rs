//! One table from the saved games of several runs.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{bail, ensure};
use serde_json::{Map, Value};

use super::scoresheet::{Scoresheet, difference};
use super::{Archive, ArenaError, Standings, game_log};
use crate::lab::stats::MAX_PLAYERS;

/// The terms in which runs may differ and still be of one tournament.
const FREE_TERMS: [&str; 5] = ["openings", "shard", "sprt", "tolerance", "patience"];

/// The standings over the saved games of several runs. An engine is known by its name.
#[derive(Default)]
pub struct MergedStandings {
    /// The games that count.
    pub standings: Standings,
    /// How many were left out because they repeat an earlier game's engines, colours and opening.
    pub repeated: u64,
    /// How many were left out because no match saved them.
    pub foreign: u64,
    /// Whether engines of one name count as one even where their programs or their `ABOUT` differ,
    /// as builds for two kinds of machine do.
    pub trusts_names: bool,
    terms: Option<Map<String, Value>>,
    known: HashSet<([usize; 2], (u32, u64))>,
}

impl MergedStandings {
    /// Adds the games that were saved to `path`.
    ///
    /// # Errors
    /// If they cannot be read, or were played on other terms or by another engine of the same name.
    pub fn add(&mut self, path: &Path) -> Result<(), ArenaError> {
        let read = game_log::read(&Archive::log_of(path), |_, sheet| {
            self.foreign += u64::from(sheet.is_none());
            sheet.map_or(Ok(()), |sheet| self.add_game(&sheet))
        });
        read.map_err(|error| {
            if error.is::<ArenaError>() {
                ArenaError::NameClash(format!("{error:#}"))
            } else {
                ArenaError::games(error)
            }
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
            let known = &mut self.standings.engines[number].profile;
            if let Some(clash) = engine.clash(known).filter(|_| !self.trusts_names) {
                bail!(ArenaError::NameClash(format!("it was played with {clash}")));
            }
            known.about = known.about.take().or_else(|| engine.about.clone());
            known.checksum = known.checksum.or(engine.checksum);
            let first = &known.limits;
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
