//! The review of all of a player's games, with a game on each worker.

use pentad::review::{FaultCounts, Report, Review, Tally, colors_of};
use pentad::{Color, Cursor, Record, problem};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::file::GameFile;
use crate::job::{Budget, limits};
use crate::thinker::Thinker;

/// One game of one player.
#[derive(Deserialize, Serialize, Tsify)]
pub struct PlayersGame {
    sgf: String,
    variation: usize,
    rule: String,
    player: String,
}

#[derive(Serialize, Tsify)]
pub struct PlayersGames {
    games: Vec<PlayersGame>,
    /// The numbers of the games that are damaged, or have no move to judge.
    skipped: Vec<usize>,
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct ReviewedGame {
    game: PlayersGame,
    /// Black's and white's.
    #[tsify(type = "unknown")]
    faults: [FaultCounts; 2],
    /// The key and the SGF of each.
    problems: Vec<(String, String)>,
}

#[derive(Serialize, Tsify)]
#[tsify(
    type = r#"Record<"games" | "wins" | "draws" | "losses", number> & { faults: Record<Fault | "moves", number> }"#
)]
pub struct PlayersTally(Tally);

#[derive(Serialize, Tsify)]
pub struct OpeningTally {
    opening: Option<String>,
    color: Color,
    tally: PlayersTally,
}

#[derive(Serialize, Tsify)]
pub struct PlayersReport {
    total: PlayersTally,
    /// The most played first.
    openings: Vec<OpeningTally>,
}

impl PlayersGame {
    /// Its last move, and the player's colours.
    fn read(&self) -> Result<(Cursor, Vec<Color>)> {
        let end = Record::from_bytes(self.sgf.as_bytes())?.variation(self.variation)?;
        let colors = colors_of(end.record(), &self.player);
        Ok((end, colors))
    }
}

#[wasm_bindgen]
impl GameFile {
    #[wasm_bindgen(js_name = gamesOf)]
    pub fn games_of(&self, player: &str) -> Result<Ts<PlayersGames>> {
        let (mut games, mut skipped) = (Vec::new(), Vec::new());
        for (number, record) in (1..).zip(self.games.games()) {
            let Ok(record) = record else {
                skipped.push(number);
                continue;
            };
            let variations = record.game_variations();
            // Replaying takes far longer than reading, and most games are other players'.
            if variations == [1] && colors_of(&record, player).is_empty() {
                continue;
            }
            let record = record.with_rule_of_moves();
            for variation in variations {
                match record.variation(variation) {
                    Ok(end) if colors_of(end.record(), player).is_empty() => {}
                    Ok(end) if Review::first_free_move(&end) <= end.moves().len() => {
                        games.push(PlayersGame {
                            sgf: record.to_sgf(),
                            variation,
                            rule: end.position().variant().rule().to_string(),
                            player: player.to_owned(),
                        });
                    }
                    _ => skipped.push(number),
                }
            }
        }
        skipped.dedup();
        Ok(PlayersGames { games, skipped }.into_ts()?)
    }
}

#[wasm_bindgen]
impl Thinker {
    /// Each search may use all of `budget`.
    #[wasm_bindgen(js_name = reviewPlayersGame)]
    pub fn review_players_game(
        &mut self,
        game: Ts<PlayersGame>,
        budget: Ts<Budget>,
    ) -> Result<Ts<ReviewedGame>> {
        let (game, limits) = (game.to_rust()?, limits(&budget)?);
        let (end, colors) = game.read()?;
        // No review may depend on the games before it.
        self.0.clear();
        let review = Review::new(&mut self.0, end, &limits);
        let problems = problem::from_review(&self.0, &review, &colors, &limits).problems;
        let reviewed = ReviewedGame {
            game,
            faults: Color::BOTH.map(|color| review.fault_counts(color)),
            problems: problems.iter().map(|it| (it.key(), it.to_sgf())).collect(),
        };
        Ok(reviewed.into_ts()?)
    }
}

#[wasm_bindgen(js_name = reportOnPlayer)]
pub fn report_on_player(reviews: Vec<Ts<ReviewedGame>>) -> Result<Ts<PlayersReport>> {
    let mut report = Report::default();
    for reviewed in reviews {
        let reviewed = reviewed.to_rust()?;
        let (end, colors) = reviewed.game.read()?;
        for color in colors {
            report.add(&end, color, reviewed.faults[color]);
        }
    }
    let row = |(opening, color, tally): (Option<&str>, _, _)| OpeningTally {
        opening: opening.map(str::to_owned),
        color,
        tally: PlayersTally(tally),
    };
    let report = PlayersReport {
        total: PlayersTally(report.total()),
        openings: report.by_opening().into_iter().map(row).collect(),
    };
    Ok(report.into_ts()?)
}
