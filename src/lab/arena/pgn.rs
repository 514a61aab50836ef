//! Results in the Portable Game Notation, for rating programs.

use super::Standings;
use super::standings::GameOutcome;
use crate::lab::stats::GameResult;

impl Standings {
    /// A game without moves for each result. Black plays as PGN's White, since rating programs
    /// take that for the side that begins.
    #[must_use]
    pub fn to_pgn(&self) -> String {
        self.results.iter().map(|it| self.pgn_game(it)).collect()
    }

    fn pgn_game(&self, game: &GameOutcome) -> String {
        let [first, second] = game.engines.map(|number| {
            let name = &self.engines[number].profile.name;
            name.replace('\\', r"\\").replace('"', "\\\"")
        });
        let result = match game.for_black {
            GameResult::Win => "1-0",
            GameResult::Draw => "1/2-1/2",
            GameResult::Loss => "0-1",
        };
        let round = game.round.saturating_add(1);
        format!(
            "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{round}\"]\n\
             [White \"{first}\"]\n[Black \"{second}\"]\n[Result \"{result}\"]\n\n{result}\n\n"
        )
    }
}
