//! The report on many games, as text and as JSON.

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use pentad::Color;
use pentad::review::{FaultCounts, Report, Tally};
use serde::Serialize;
use serde_json::{Map, Value};

use super::super::Args;
use super::Reviewed;
use super::games::{Game, Skipped, Source};
use crate::output::printable_path;
use crate::text_table::text_table;

const FAULTS: [&str; 6] = [
    "moves",
    "inaccuracies",
    "mistakes",
    "blunders",
    "missed wins",
    "allowed wins",
];

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    player: Option<&'a str>,
    games: Vec<GameRow<'a>>,
    total: Tally,
    by_color: [ColorRow; 2],
    by_opening: Vec<OpeningRow>,
    skipped: &'a [Skipped],
    /// The games that were not reached.
    pub(super) pending: usize,
    puzzles: usize,
    unproved: usize,
    #[serde(skip)]
    puzzle_file: Option<&'a Path>,
}

#[derive(Serialize)]
struct GameRow<'a> {
    #[serde(flatten)]
    source: &'a Source,
    /// None if both sides count.
    color: Option<Color>,
    faults: FaultCounts,
    #[serde(flatten)]
    review: &'a Map<String, Value>,
}

#[derive(Serialize)]
struct ColorRow {
    color: Color,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
struct OpeningRow {
    opening: Option<&'static str>,
    color: Color,
    #[serde(flatten)]
    tally: Tally,
}

impl<'a> Summary<'a> {
    pub(super) fn new(
        args: &'a Args,
        games: &'a [Game],
        reviews: &'a [OnceLock<Reviewed>],
        skipped: &'a [Skipped],
        puzzles: usize,
    ) -> Self {
        let (mut report, mut rows, mut unproved) = (Report::default(), Vec::new(), 0);
        let finished = games.iter().zip(reviews);
        for (game, reviewed) in finished.filter_map(|it| Some((it.0, it.1.get()?))) {
            let mut faults = FaultCounts::default();
            for &color in &game.colors {
                report.add(&game.end, color, reviewed.faults[color]);
                faults += reviewed.faults[color];
            }
            unproved += reviewed.unproved;
            rows.push(GameRow {
                source: &game.source,
                color: (game.colors.len() == 1).then(|| game.colors[0]),
                faults,
                review: &reviewed.review,
            });
        }
        let opening_row = |(opening, color, tally)| OpeningRow {
            opening,
            color,
            tally,
        };
        Self {
            player: args.player.as_deref(),
            pending: games.len() - rows.len(),
            games: rows,
            total: report.total(),
            by_color: Color::BOTH.map(|color| ColorRow {
                color,
                tally: report.of_color(color),
            }),
            by_opening: report.by_opening().into_iter().map(opening_row).collect(),
            skipped,
            puzzles,
            unproved,
            puzzle_file: args.puzzles.as_deref(),
        }
    }

    fn game_table(&self) -> String {
        let texts = ["black", "white", "rule", "board", "opening", "winner"];
        let heading = [&["game"][..], &texts, &["lost at"], &FAULTS].concat();
        let mut rows = vec![heading.into_iter().map(str::to_owned).collect()];
        for game in &self.games {
            let losing = game.review["losing_move"].as_u64();
            let mut row = vec![game.source.to_string()];
            row.extend(texts.map(|key| game.review[key].as_str().unwrap_or("").to_owned()));
            row.push(losing.map_or_default(|it| it.to_string()));
            row.extend(fault_cells(game.faults));
            rows.push(row);
        }
        text_table(rows, |column| column > texts.len())
    }

    fn tally_table(&self) -> String {
        let heading = [
            &["opening", "as", "games", "won", "drawn", "lost"][..],
            &FAULTS,
        ]
        .concat();
        let mut rows = vec![heading.into_iter().map(str::to_owned).collect()];
        let openings = (self.by_opening.iter()).map(|it| {
            (
                it.opening.unwrap_or("unnamed"),
                it.color.to_string(),
                it.tally,
            )
        });
        let colors = (self.by_color.iter()).map(|it| ("all", it.color.to_string(), it.tally));
        let total = self.player.map(|_| ("all", "both".to_owned(), self.total));
        for (opening, color, tally) in openings.chain(colors).chain(total) {
            let results = [tally.games, tally.wins, tally.draws, tally.losses];
            let mut row = vec![opening.to_owned(), color];
            row.extend(results.map(|it| it.to_string()));
            row.extend(fault_cells(tally.faults));
            rows.push(row);
        }
        text_table(rows, |column| column >= 2)
    }
}

fn fault_cells(of: FaultCounts) -> [String; FAULTS.len()] {
    [
        of.moves,
        of.inaccuracy,
        of.mistake,
        of.blunder,
        of.missed_win,
        of.allowed_win,
    ]
    .map(|it| it.to_string())
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count, unit| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
        write!(f, "{}\n\n{}\n\n", self.game_table(), self.tally_table())?;
        write!(f, "Reviewed {}", count(self.games.len(), "game"))?;
        (self.player).map_or(Ok(()), |player| write!(f, " of {player}"))?;
        match self.skipped.len() {
            0 => write!(f, ".")?,
            skipped => write!(f, ", and skipped {skipped}.")?,
        }
        if let Some(path) = self.puzzle_file.filter(|_| self.puzzles > 0) {
            let (problems, path) = (count(self.puzzles, "problem"), printable_path(path));
            write!(f, " Wrote {problems} to {path}.")?;
        }
        if self.puzzle_file.is_some() && self.unproved > 0 {
            let wins = count(self.unproved, "win");
            write!(f, " Left out {wins} that the solver did not prove.")?;
        }
        Ok(())
    }
}
