//! Taking a run up again from its saved games.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, bail};
use serde_json::{Map, Value, json};

use super::scoresheet::{Scoresheet, difference};
use super::{Archive, Entrant, Profile, Standings, Tournament, game_log};
use crate::game::{Point, Position};
use crate::opening::Opening;
use crate::record::Record;

/// What must stay the same for a run to be continued. The number of games may grow.
pub(super) struct Plan {
    /// It leaves out what the engines say of themselves, which older scoresheets do not hold.
    pub(super) checksum: u32,
    pub(super) terms: Map<String, Value>,
    pub(super) engines: Vec<Profile>,
}

/// The games that need no playing.
#[derive(Default)]
pub(super) struct Played {
    pub(super) games: HashSet<u64>,
    /// For each pair that has had one game. Another build of the referee would generate another.
    pub(super) openings: HashMap<u64, Position>,
}

impl Plan {
    pub(super) fn of(tournament: &Tournament) -> Self {
        let (terms, schedule) = (&tournament.terms, &tournament.schedule);
        let terms = [
            ("board", json!(terms.variant.size().to_string())),
            ("rule", json!(terms.variant.rule().to_string())),
            ("connect", json!(terms.variant.connect())),
            ("draw-after", json!(terms.move_cap)),
            (
                "opening-rule",
                json!(terms.opening.as_ref().map(Opening::rule)),
            ),
            ("adjudicate-win", json!(terms.adjudication.win)),
            ("adjudicate-draw", json!(terms.adjudication.draw)),
            ("tolerance", json!(terms.tolerance.as_millis())),
            ("patience", json!(terms.patience.as_millis())),
            ("openings", json!(tournament.openings.series())),
            (
                "sprt",
                json!(tournament.sprt.map(|it| format!("{},{}", it.low, it.high))),
            ),
            ("shard", json!(schedule.shard.to_string())),
        ];
        // Without the terms that are unset, a new one leaves older files resumable.
        let terms = terms.into_iter().filter(|(_, value)| !value.is_null());
        let terms: Map<_, _> = terms.map(|(key, value)| (key.to_owned(), value)).collect();
        let engines: Vec<_> = tournament.entrants.iter().map(Entrant::profile).collect();
        let everything = json!([terms, engines, schedule.pairings]).to_string();
        Self {
            checksum: crc32fast::hash(everything.as_bytes()),
            terms,
            engines,
        }
    }

    /// The standings before any game.
    pub(super) fn standings(&self) -> Standings {
        let mut standings = Standings::default();
        for engine in &self.engines {
            standings.enter(engine);
        }
        standings
    }

    /// What shows that an engine of `sheet` has changed since, though its command has not.
    pub(super) fn clash(&self, sheet: &Scoresheet) -> Option<String> {
        sheet
            .engines
            .iter()
            .find_map(|saved| saved.clash(self.engines.iter().find(|it| it.name == saved.name)?))
    }

    /// Why `sheet` is of another plan.
    fn mismatch(&self, sheet: &Scoresheet) -> String {
        let engine = |saved: &Profile| {
            let name = &saved.name;
            let Some(ours) = self.engines.iter().find(|it| it.name == *name) else {
                return Some(format!("another engine, {name}"));
            };
            if ours.command == saved.command && ours.checksum != saved.checksum {
                return Some(format!("another build of {name}"));
            }
            let settings = |it: &Profile| Profile {
                about: None,
                ..it.clone()
            };
            difference(&settings(saved), &settings(ours)).map(|it| format!("{name} at {it}"))
        };
        (difference(&sheet.terms, &self.terms))
            .or_else(|| sheet.engines.iter().find_map(engine))
            .unwrap_or_else(|| "other engines, or another order or pairing of them".to_owned())
    }
}

impl Archive {
    /// Adds the saved games of `plan` to `standings`. Earlier runs of other plans may share the
    /// file, but the last game must be of this one.
    pub(super) fn resume(
        &self,
        tournament: &Tournament,
        plan: &Plan,
        standings: &mut Standings,
    ) -> anyhow::Result<Played> {
        let mut played = Played::default();
        let (mut last, mut objection) = (None, None);
        game_log::read(self.game_log.path(), |record, sheet| {
            let Some(sheet) = sheet else {
                objection =
                    Some("has no scoresheet, so there is nothing to resume from".to_owned());
                return Ok(());
            };
            if sheet.plan != plan.checksum {
                objection = Some(format!("was played with {}", plan.mismatch(&sheet)));
                return Ok(());
            }
            if let Some(clash) = plan.clash(&sheet) {
                objection = Some(format!("was played with {clash}"));
                return Ok(());
            }
            (tournament.schedule.fixture(sheet.game))
                .with_context(|| format!("it lies beyond --games {}", tournament.schedule.games))?;
            if played.games.insert(sheet.game) {
                standings.add(&sheet);
                if played.openings.remove(&(sheet.game / 2)).is_none() {
                    let stones = opening_of(&record, &sheet);
                    let opening = Position::from_moves(tournament.terms.variant, &stones)?;
                    played.openings.insert(sheet.game / 2, opening);
                }
            }
            (last, objection) = (Some((record, sheet)), None);
            Ok(())
        })?;
        if let Some(objection) = objection {
            bail!("cannot resume: its last game {objection}");
        }
        // A run may have died between the log and the psq file.
        if let Some((record, sheet)) = last {
            self.ensure_psq(&record, &sheet)?;
        }
        Ok(played)
    }
}

fn opening_of(record: &Record, sheet: &Scoresheet) -> Vec<Point> {
    let moves = record.walk().take(sheet.result.opening);
    moves
        .filter_map(|(node, _)| record.played(node).point())
        .collect()
}
