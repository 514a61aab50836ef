//! The result of a tournament, as text and as JSON.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use pentad::lab::arena::Standings;
use pentad::lab::stats::{Elo, Sprt, Tally, ratings};
use serde::Serialize;

use super::report::{EngineReport, PairingReport, rounded};
use crate::text_table::text_table;

/// The engine whose rating is given.
#[derive(Clone)]
pub(super) struct Anchor {
    text: String,
}

#[derive(Serialize)]
pub(super) struct Table {
    games: u64,
    forfeits: u64,
    adjudicated: u64,
    anchor: Option<String>,
    /// The strongest first.
    standings: Vec<Row>,
    pairings: Vec<Pairing>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    side: EngineReport,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    points: f64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
}

#[derive(Serialize)]
struct Pairing {
    /// The results are those of the first.
    engines: [String; 2],
    #[serde(flatten)]
    score: PairingReport,
}

impl FromStr for Anchor {
    type Err = !;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self {
            text: text.to_owned(),
        })
    }
}

impl Anchor {
    /// The engine's place among `names`, and its Elo.
    pub(super) fn find(&self, names: &[&str]) -> anyhow::Result<(usize, f64)> {
        let place = |engine: &str| {
            let by_number = || (0..names.len()).find(|it| engine.parse() == Ok(it + 1));
            names
                .iter()
                .position(|&name| name == engine)
                .or_else(by_number)
        };
        let rated = || {
            let (engine, elo) = self.text.rsplit_once('=')?;
            place(engine).zip(elo.parse().ok().filter(|elo: &f64| elo.abs() < 1e6))
        };
        (place(&self.text).map(|it| (it, 0.0)).or_else(rated)).with_context(|| {
            format!(
                "--anchor {}: expected ENGINE or ENGINE=ELO, with one of: {}",
                self.text,
                names.join(", ")
            )
        })
    }
}

impl Table {
    pub(super) fn new(
        standings: &Standings,
        anchor: Option<(usize, f64)>,
        sprt: Option<Sprt>,
    ) -> Self {
        let (engines, tallies) = (&standings.engines, standings.tallies());
        let name = |number: usize| engines[number].profile.name.clone();
        let ratings = ratings(engines.len(), &tallies, anchor.map(|it| it.0));
        let shown = |elo: f64| rounded(elo + anchor.map_or(0.0, |it| it.1), 1);
        let row = |(number, elo): (usize, Elo)| {
            let mut own = Tally::default();
            for &([first, _], tally) in tallies.iter().filter(|it| it.0.contains(&number)) {
                let tally = if number == first {
                    tally
                } else {
                    tally.reversed()
                };
                own.wins += tally.wins;
                own.losses += tally.losses;
                own.draws += tally.draws;
            }
            Row {
                side: EngineReport::new(&engines[number]),
                games: own.games(),
                wins: own.wins,
                losses: own.losses,
                draws: own.draws,
                points: own.points(),
                elo: shown(elo.estimate),
                elo_low: shown(elo.low),
                elo_high: shown(elo.high),
            }
        };
        let mut rows: Vec<_> = ratings.into_iter().enumerate().map(row).collect();
        rows.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        let pairing = |&(engines, tally): &([usize; 2], Tally)| Pairing {
            engines: engines.map(name),
            score: PairingReport::new(tally, sprt),
        };
        Self {
            games: standings.games(),
            forfeits: rows.iter().map(|it| it.side.forfeits()).sum(),
            adjudicated: standings.adjudicated(),
            anchor: anchor.map(|it| name(it.0)),
            standings: rows,
            pairings: tallies.iter().map(pairing).collect(),
        }
    }

    /// The ranking, and beside it the cross table: the row's points against the column.
    pub(super) fn grid(&self) -> String {
        const NAMES: usize = 1;
        let ranks = (1..=self.standings.len()).map(|rank| rank.to_string());
        let titles = ["#", "Engine", "Elo", "95%", "Points", "W-L-D"].map(str::to_owned);
        let mut cells = vec![titles.into_iter().chain(ranks.clone()).collect::<Vec<_>>()];
        for (rank, row) in ranks.zip(&self.standings) {
            let [elo, low, high] = [row.elo, row.elo_low, row.elo_high].map(|it| it.round() as i64);
            let own = [
                rank,
                row.side.name.clone(),
                format!("{elo:+}"),
                format!("[{low:+}, {high:+}]"),
                format!("{}/{}", row.points, row.games),
                format!("{}-{}-{}", row.wins, row.losses, row.draws),
            ];
            let crossed = (self.standings.iter())
                .map(|other| self.crossing(&row.side.name, &other.side.name));
            cells.push(own.into_iter().chain(crossed).collect());
        }
        text_table(cells, |column| column != NAMES)
    }

    fn crossing(&self, own: &str, other: &str) -> String {
        let tally = self.pairings.iter().find_map(|it| match &it.engines {
            engines if *engines == [own, other] => Some(it.score.tally),
            engines if *engines == [other, own] => Some(it.score.tally.reversed()),
            _ => None,
        });
        tally.map_or_else(
            || "-".to_owned(),
            |it| format!("{}/{}", it.points(), it.games()),
        )
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.grid())?;
        for row in &self.standings {
            writeln!(f, "{}", row.side)?;
        }
        for Pairing {
            engines: [a, b],
            score,
        } in &self.pairings
        {
            if let Some(test) = &score.sprt {
                writeln!(f, "{a} against {b}: {test}")?;
            }
        }
        write!(f, "Games: {}", self.games)?;
        if self.adjudicated > 0 {
            write!(f, ", {} adjudicated", self.adjudicated)?;
        }
        let origin = self.anchor.as_deref().unwrap_or("the mean");
        write!(f, ". Ratings and intervals are relative to {origin}.")
    }
}
