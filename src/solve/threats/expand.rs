//! The first look at a position in the search for threats: whether it is settled, and its moves.
//!
//! A threat is a four, or a move after which the attacker would win by fours if the defender
//! passed. Whether a move is one is found out only when the search first follows it.

use super::fours::{ANY, Effort, Finding, Forced, Fours};
use super::graph::Expansion;
use super::numbers::Guess;
use crate::board::{Board, Cell, Shape, Threat};
use crate::game::{Color, SparseMap};
use crate::limits::Spent;

/// The defender's own wins are looked for only this deep. Longer ones show up in the search.
const COUNTER_FOURS: u16 = 2;
/// A win that is not by fours alone takes this many plies at least.
const SHORTEST_WIN: usize = 5;
/// For the move that last beat the same defence, and for the one that last won at the same ply.
const REFUTATION_BONUS: u8 = 20;
const KILLER_BONUS: u8 = 10;

/// Knows better than the shapes alone which attacks are worth following.
pub(crate) trait Guide {
    /// Forgets the moves that `board` has taken back. It is told before each move.
    fn rewind(&mut self, board: &Board);

    /// How hard it looks to win by each of `attacks`, from 1 up.
    fn guess_work(&mut self, board: &Board, attacks: &[Cell]) -> Vec<u32>;
}

pub(super) struct Expander<'a> {
    pub(super) guide: Option<Box<dyn Guide + Send + 'a>>,
    pub(super) attacker: Color,
    /// Whether a line was given up for its length.
    pub(super) is_cut_short: bool,
    /// The key of the position that the search starts from, if it is one of many that are alike.
    pub(super) simulation_root: Option<u64>,
    /// The move that last won after the same moves from such a start, by the key of those moves.
    models: SparseMap<u64, Cell>,
    refutations: SparseMap<Cell, Cell>,
    killers: SparseMap<usize, Cell>,
}

impl Expander<'_> {
    pub(super) fn new(board: &Board, attacker: Color) -> Self {
        Self {
            guide: None,
            attacker,
            // On a crowded board, some threats lie on points that the search never sees.
            is_cut_short: board.is_crowded(),
            simulation_root: None,
            models: SparseMap::default(),
            refutations: SparseMap::default(),
            killers: SparseMap::default(),
        }
    }

    /// Notes that `cell` wins the position on `board`, to try it early elsewhere.
    pub(super) fn remember_win(&mut self, board: &Board, cell: Cell) {
        self.killers.insert(board.ply(), cell);
        if let Some(root) = self.simulation_root {
            self.models.insert(root ^ board.key(), cell);
        }
        if let Some(defence) = last_move(board) {
            self.refutations.insert(defence, cell);
        }
    }

    pub(super) fn expand(&mut self, fours: &mut Fours) -> Result<Expansion, Spent> {
        if fours.board.to_move() == self.attacker {
            self.expand_attack(fours)
        } else {
            self.expand_defence(fours)
        }
    }

    fn expand_attack(&mut self, fours: &mut Fours) -> Result<Expansion, Spent> {
        let mut expansion = Expansion::default();
        if fours.find_short(ANY)? == Finding::Win {
            (expansion.succeeds, expansion.fours) = (true, fours.win.clone());
        } else if fours.board.ply() + SHORTEST_WIN > fours.meter.plies() {
            self.is_cut_short = true;
        } else if let Some(first) = fours.required_move() {
            expansion.moves = vec![(first, Guess::block())];
        } else if fours.board.has(!self.attacker, Threat::Five) {
            let blocks = fours.board.blocks().into_iter();
            expansion.moves = blocks.map(|cell| (cell, Guess::block())).collect();
        } else {
            expansion.moves = self.attacks(fours)?;
        }
        Ok(expansion)
    }

    /// The attacker's moves that may be threats, and do not lose to a short win by fours.
    fn attacks(&mut self, fours: &mut Fours) -> Result<Vec<(Cell, Guess)>, Spent> {
        let mut cells = if fours.find_threat(COUNTER_FOURS)? == Finding::Win {
            fours.answers(&fours.win.clone())?
        } else {
            fours.board.empty_cells().collect()
        };
        let least = self.least_attacking_shape(fours);
        let refutation = last_move(&fours.board).and_then(|defence| self.refutations.get(&defence));
        let killer = self.killers.get(&fours.board.ply());
        let board = &mut fours.board;
        let model = (self.simulation_root).and_then(|root| self.models.get(&(root ^ board.key())));
        cells.retain(|&cell| {
            let shapes = board.crossings(cell).of(self.attacker).shapes();
            shapes.iter().any(|&shape| shape >= least) && board.is_legal(cell)
        });
        let guide = self.guide.as_mut().filter(|_| !cells.is_empty());
        let works = guide.map(|guide| guide.guess_work(board, &cells));
        let with_guess = |(index, cell): (usize, Cell)| {
            let bonus = REFUTATION_BONUS * u8::from(refutation == Some(&cell))
                + KILLER_BONUS * u8::from(killer == Some(&cell));
            let guess = match &works {
                Some(works) => Guess::guided(works[index], bonus),
                None => Guess::attack(board.crossings(cell).of(self.attacker), bonus),
            };
            (
                cell,
                model.map_or(guess, |&it| guess.beside_model(it == cell)),
            )
        };
        Ok(cells.into_iter().enumerate().map(with_guess).collect())
    }

    /// A stone that makes less than a three threatens only with the help of other fours.
    fn least_attacking_shape(&self, fours: &Fours) -> Shape {
        match fours.effort() {
            Effort::Complete => Shape::Dead,
            Effort::Quick if fours.board.strongest(self.attacker) >= Threat::Four => Shape::Two,
            Effort::Quick => Shape::Three,
        }
    }

    fn expand_defence(&mut self, fours: &mut Fours) -> Result<Expansion, Spent> {
        let escape = Expansion {
            succeeds: true,
            ..Expansion::default()
        };
        if fours.board.has(!self.attacker, Threat::Five) {
            return Ok(escape);
        }
        if fours.board.has(self.attacker, Threat::Five) {
            let blocks = fours.board.blocks();
            return Ok(self.defences(&fours.board, &blocks, Vec::new()));
        }
        let finding = fours.find_threat(ANY)?;
        if finding != Finding::Win {
            self.is_cut_short |= finding == Finding::NotYet;
            return Ok(escape);
        }
        let threat = fours.win.clone();
        if fours.find(COUNTER_FOURS)? == Finding::Win {
            return Ok(escape);
        }
        let mut answers = fours.answers(&threat)?;
        if answers.is_empty() {
            // Only fouls would help. Any move will do, so that the main line goes on.
            let cells: Vec<Cell> = fours.board.empty_cells().collect();
            answers.extend(cells.into_iter().find(|&cell| fours.board.is_legal(cell)));
        }
        Ok(self.defences(&fours.board, &answers, threat))
    }

    fn defences(&self, board: &Board, cells: &[Cell], threat: Vec<Forced>) -> Expansion {
        let with_guess = |&cell: &Cell| {
            let crossings = Color::BOTH.map(|color| board.crossings(cell).of(color));
            let is_four = board.threat(cell, !self.attacker) >= Threat::Four;
            (cell, Guess::defence(crossings, is_four))
        };
        Expansion {
            moves: cells.iter().map(with_guess).collect(),
            succeeds: false,
            fours: threat,
        }
    }
}

fn last_move(board: &Board) -> Option<Cell> {
    board.records().last()?.cell
}
