//! A family of training games: a main game, and others that branch from it.
//!
//! The main game has no random move, so its result says something of all its positions. The
//! branches supply what it lacks: a second look at its mistakes, and the positions after weak
//! moves, which are most of what a search scores. A network learns those best from *probes*: short
//! games from the very positions that a long search, a *survey*, did score.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::Player;
use super::calibrate::DEEP_NODES;
use super::games::{TrainingGame, Turn};
use super::play::{plausible_move, play_out, scored_positions, think};
use super::starts::{Balance, random_start};
use super::targets::labels;
use crate::eval::Evaluation;
use crate::game::{Outcome, Point, Position, Variant};
use crate::limits::Limits;
use crate::search::{Engine, Score};
use crate::solve::{self, Verdict};

/// The games of a family without probes, and with them. The second is a multiple of the first, so a
/// block of that many holds whole families of either kind.
pub(super) const SMALL_FAMILY: u32 = 4;
pub(super) const LARGE_FAMILY: u32 = 32;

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
/// A survey gets this many moves' nodes, since a short search never strays far from the game.
const SURVEY_FACTOR: u64 = 40;
/// A probe is broken off after this many plies.
const PROBE_PLIES: usize = 6;
/// The solver gets this many moves' nodes for each position that it labels.
const SOLVER_FACTOR: u64 = 3;

/// How many games each family of `player` has. The deep games are played out, since their results
/// calibrate the network.
pub(super) fn family_size(player: &Player) -> u32 {
    if player.evaluation == Evaluation::Network && player.nodes < DEEP_NODES {
        LARGE_FAMILY
    } else {
        SMALL_FAMILY
    }
}

/// Whether `game` is a small family's varied game, or has any move that the search did not choose.
pub(super) fn is_varied(game: &TrainingGame) -> bool {
    let is_other = |turn: &Turn| turn.played != turn.best && !turn.score.is_decided();
    game.index % SMALL_FAMILY == SMALL_FAMILY - 1 || game.turns.iter().any(is_other)
}

/// How a game is played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Plain,
    DeepAtFirst,
    Varied,
    Probe,
}

pub(super) struct Family<'a, R> {
    player: &'a Player,
    engine: &'a mut Engine,
    variant: Variant,
    rng: R,
}

impl<'a, R: Rng> Family<'a, R> {
    pub(super) fn new(
        player: &'a Player,
        engine: &'a mut Engine,
        variant: Variant,
        rng: R,
    ) -> Self {
        engine.clear();
        Self {
            player,
            engine,
            variant,
            rng,
        }
    }

    /// The games, numbered from `first_index`.
    pub(super) fn play(mut self, first_index: u32) -> Vec<TrainingGame> {
        let main = self.main_game();
        let replay = self.replay(&main);
        let branches = match family_size(self.player) {
            SMALL_FAMILY => vec![
                self.side_game(&main, Manner::Plain),
                self.side_game(&replay, Manner::Varied),
            ],
            size => ([&main, &replay].into_iter())
                .flat_map(|game| self.probes(game, size as usize / 2 - 1))
                .collect(),
        };
        let games = [main, replay].into_iter().chain(branches);
        let numbered = |(index, game)| TrainingGame { index, ..game };
        (first_index..).zip(games).map(numbered).collect()
    }

    fn main_game(&mut self) -> TrainingGame {
        let balance = Balance {
            nodes: self.player.nodes.div_ceil(JUDGING_PARTS),
            largest_score: LARGEST_OPENING_SCORE,
        };
        let start = random_start(self.engine, self.variant, balance, &mut self.rng);
        self.play_from(start, Manner::Plain)
    }

    /// Plays again, with deeper searches, from where the rest of `game` most belied a score.
    fn replay(&mut self, game: &TrainingGame) -> TrainingGame {
        let surprises = (game.turns.iter().zip(labels(game)))
            .take(LATE_STONES.saturating_sub(game.opening.len()))
            .map(|(turn, label)| (label - turn.score.win_chance()).abs());
        let greatest = surprises.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let lead = self.rng.random_range(0..=REPLAY_LEAD);
        let turn = greatest.map_or(0, |(turn, _)| turn.saturating_sub(lead));
        self.play_from(game.position_at(self.variant, turn), Manner::DeepAtFirst)
    }

    /// A turn at which `game` is still open, more often early than late.
    fn branching_turn(&mut self, game: &TrainingGame) -> usize {
        let is_open = |&turn: &usize| game.turns[turn].score.value().abs() <= OPEN_SCORE;
        let early_turns = (game.turns.len()).min(LATE_STONES.saturating_sub(game.opening.len()));
        let mut draw = || (0..early_turns).filter(is_open).choose(&mut self.rng);
        draw().min(draw()).unwrap_or(0)
    }

    /// Leaves `game` by a plausible other move.
    fn side_game(&mut self, game: &TrainingGame, manner: Manner) -> TrainingGame {
        let turn = self.branching_turn(game);
        let mut start = game.position_at(self.variant, turn);
        let played = game.turns.get(turn).map(|turn| turn.played);
        if let Some(other) = self.other_move(&start, played)
            && !start.wins_at(other, start.to_move())
        {
            start.play(other).expect("the search gave it");
        }
        self.play_from(start, manner)
    }

    fn other_move(&mut self, position: &Position, best: Option<Point>) -> Option<Point> {
        let rank = self.rng.random_range(1..=PLAUSIBLE_MOVES);
        plausible_move(self.engine, position, best, rank)
            .filter(|&point| TrainingGame::can_hold(point))
    }

    /// So many probes from a survey of one position of `game`. If that ends early with a proof,
    /// the rest start from other moves in the game.
    fn probes(&mut self, game: &TrainingGame, count: usize) -> Vec<TrainingGame> {
        let root = game.position_at(self.variant, self.branching_turn(game));
        let nodes = self.player.nodes.saturating_mul(SURVEY_FACTOR);
        let mut starts = scored_positions(self.engine, &root, nodes, count).into_iter();
        let probe = |_| match starts.next() {
            Some(start) => self.play_from(start, Manner::Probe),
            None => self.side_game(game, Manner::Probe),
        };
        (0..count).map(probe).collect()
    }

    fn turn(&mut self, position: &Position, ply: usize, manner: Manner) -> Option<Turn> {
        let nodes = match position.stones().len() {
            LATE_STONES.. if self.player.nodes < DEEP_NODES => {
                self.player.nodes.div_ceil(LATE_PARTS)
            }
            _ if manner == Manner::DeepAtFirst && ply < DEEP_PLIES => {
                self.player.nodes.saturating_mul(DEEP_FACTOR)
            }
            _ => self.player.nodes,
        };
        match manner {
            Manner::Probe if ply == PROBE_PLIES => None,
            Manner::Varied => self.varied_turn(position, nodes),
            Manner::Plain | Manner::DeepAtFirst | Manner::Probe => {
                think(self.engine, position, nodes)
            }
        }
    }

    fn varied_turn(&mut self, position: &Position, nodes: u64) -> Option<Turn> {
        let mut turn = think(self.engine, position, nodes)?;
        if self.rng.random_ratio(1, VARY_ONE_MOVE_IN) && !turn.score.is_decided() {
            turn.played = (self.other_move(position, Some(turn.best))).unwrap_or(turn.best);
        }
        Some(turn)
    }

    fn play_from(&mut self, start: Position, manner: Manner) -> TrainingGame {
        let opening: Vec<_> = start.stones().iter().map(|stone| stone.0).collect();
        let (turns, outcome) = play_out(start, |position| {
            self.turn(position, position.stones().len() - opening.len(), manner)
        });
        let is_broken_off =
            manner == Manner::Probe && turns.len() == PROBE_PLIES && outcome == Outcome::Draw;
        let mut game = TrainingGame {
            index: 0,
            opening,
            turns,
            outcome: (!is_broken_off).then_some(outcome),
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
