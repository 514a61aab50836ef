//! A family of training games: a main game, and three that branch from it.
//!
//! The main game has no random move, so its result says something of all its positions. The
//! branches supply what it lacks: a second look at its mistakes, and the positions after weak
//! moves, which are most of what a search scores.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::Player;
use super::calibrate::DEEP_NODES;
use super::games::{TrainingGame, Turn};
use super::play::{plausible_move, play_out, think};
use super::starts::{Balance, random_start};
use super::targets::labels;
use crate::game::{Point, Position, Variant};
use crate::limits::Limits;
use crate::search::{Engine, Score};
use crate::solve::{self, Verdict};

pub(super) const GAMES_A_FAMILY: u32 = 4;

/// An opening is judged with one part in so many of a move's nodes.
const JUDGING_PARTS: u64 = 4;
const LARGEST_OPENING_SCORE: i32 = 350;
/// A replay starts up to this many plies before the surprise, and its first moves get more nodes.
const REPLAY_LEAD: usize = 3;
const DEEP_PLIES: usize = 6;
const DEEP_FACTOR: u64 = 5;
/// Most real games are decided before this many stones, and a few drawn ones hold most of the later
/// positions. So those get only one part in so many of the nodes, except in the deep games that
/// must end as strong play would.
const LATE_STONES: usize = 50;
const LATE_PARTS: u64 = 3;
/// A game branches only where the score is within this.
const OPEN_SCORE: i32 = 400;
/// A varied move is among this many that look best at a glance.
const PLAUSIBLE_MOVES: usize = 6;
const VARY_ONE_MOVE_IN: u32 = 4;
/// The solver gets this many moves' nodes for each position that it labels.
const SOLVER_FACTOR: u64 = 3;

/// Whether `game` is a family's varied game, or has any move that the search did not choose.
pub(super) fn is_varied(game: &TrainingGame) -> bool {
    let is_other = |turn: &Turn| turn.played != turn.best && !turn.score.is_decided();
    game.index % GAMES_A_FAMILY == GAMES_A_FAMILY - 1 || game.turns.iter().any(is_other)
}

pub(super) struct Family<'a, R> {
    pub(super) player: &'a Player,
    pub(super) engine: &'a mut Engine,
    pub(super) variant: Variant,
    pub(super) rng: R,
}

impl<R: Rng> Family<'_, R> {
    /// The games, numbered from `first_index`.
    pub(super) fn play(mut self, first_index: u32) -> [TrainingGame; GAMES_A_FAMILY as usize] {
        self.engine.clear();
        let main = self.main_game();
        let replay = self.replay(&main);
        let side_game = self.side_game(&main, None);
        let varied_game = self.side_game(&replay, Some(VARY_ONE_MOVE_IN));
        let mut games = [main, replay, side_game, varied_game];
        for (index, game) in (first_index..).zip(&mut games) {
            game.index = index;
        }
        games
    }

    fn main_game(&mut self) -> TrainingGame {
        let balance = Balance {
            nodes: self.player.nodes.div_ceil(JUDGING_PARTS),
            largest_score: LARGEST_OPENING_SCORE,
        };
        let start = random_start(self.engine, self.variant, balance, &mut self.rng);
        self.play_from(start, 0, None)
    }

    /// Plays again, with deeper searches, from where the rest of `game` most belied a score.
    fn replay(&mut self, game: &TrainingGame) -> TrainingGame {
        let surprises = (game.turns.iter().zip(labels(game)))
            .take(LATE_STONES.saturating_sub(game.opening.len()))
            .map(|(turn, label)| (label - turn.score.win_chance()).abs());
        let greatest = surprises.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let lead = self.rng.random_range(0..=REPLAY_LEAD);
        let turn = greatest.map_or(0, |(turn, _)| turn.saturating_sub(lead));
        self.play_from(game.position_at(self.variant, turn), DEEP_PLIES, None)
    }

    /// Leaves `game` by a plausible other move, more often early than late.
    fn side_game(&mut self, game: &TrainingGame, vary_one_in: Option<u32>) -> TrainingGame {
        let is_open = |&turn: &usize| game.turns[turn].score.value().abs() <= OPEN_SCORE;
        let early_turns = (game.turns.len()).min(LATE_STONES.saturating_sub(game.opening.len()));
        let mut draw = || (0..early_turns).filter(is_open).choose(&mut self.rng);
        let turn = draw().min(draw()).unwrap_or(0);
        let mut start = game.position_at(self.variant, turn);
        let played = game.turns.get(turn).map(|turn| turn.played);
        if let Some(other) = self.other_move(&start, played)
            && !start.wins_at(other, start.to_move())
        {
            start.play(other).expect("the search gave it");
        }
        self.play_from(start, 0, vary_one_in)
    }

    fn other_move(&mut self, position: &Position, best: Option<Point>) -> Option<Point> {
        let rank = self.rng.random_range(1..=PLAUSIBLE_MOVES);
        plausible_move(self.engine, position, best, rank)
            .filter(|&point| TrainingGame::can_hold(point))
    }

    fn play_from(
        &mut self,
        start: Position,
        deep_plies: usize,
        vary_one_in: Option<u32>,
    ) -> TrainingGame {
        let opening: Vec<_> = start.stones().iter().map(|stone| stone.0).collect();
        let (turns, outcome) = play_out(start, |position| {
            let nodes = match position.stones().len() {
                LATE_STONES.. if self.player.nodes < DEEP_NODES => {
                    self.player.nodes.div_ceil(LATE_PARTS)
                }
                stones if stones < opening.len() + deep_plies => {
                    self.player.nodes.saturating_mul(DEEP_FACTOR)
                }
                _ => self.player.nodes,
            };
            let mut turn = think(self.engine, position, nodes)?;
            let varies = vary_one_in.is_some_and(|one_in| self.rng.random_ratio(1, one_in));
            if varies && !turn.score.is_decided() {
                turn.played = (self.other_move(position, Some(turn.best))).unwrap_or(turn.best);
            }
            Some(turn)
        });
        let mut game = TrainingGame {
            index: 0,
            opening,
            turns,
            outcome,
        };
        self.label_missed_wins(&mut game);
        game
    }

    /// Walks back from the win that ends `game`, and labels each earlier turn of the winner's as
    /// won for as long as the solver proves that. Without this the weights would learn to miss what
    /// the search misses.
    fn label_missed_wins(&self, game: &mut TrainingGame) {
        if !game.turns.last().is_some_and(|last| last.score.is_win()) {
            return;
        }
        let limits = Limits::default().nodes(self.player.nodes.saturating_mul(SOLVER_FACTOR));
        for turn in (0..game.turns.len()).rev().step_by(2).skip(1) {
            match solve::any_vct(&game.position_at(self.variant, turn), &limits) {
                Ok(found)
                    if found.verdict == Verdict::Win && TrainingGame::can_hold(found.line[0]) =>
                {
                    game.turns[turn] = Turn {
                        best: found.line[0],
                        score: Score::win(found.line.len()),
                        ..game.turns[turn]
                    };
                }
                _ => return,
            }
        }
    }
}
