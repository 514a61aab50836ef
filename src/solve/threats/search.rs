//! Depth-first proof-number search for a win by continuous threats.
//!
//! A threat is a four, or a move after which the attacker would win by fours if the defender
//! passed. Whether a move is one is found out only when the search first follows it.

use super::fours::{ANY, Effort, Finding, Forced, Fours};
use super::graph::{Expansion, Graph, NodeId};
use super::numbers::{Guess, Numbers, Summary};
use crate::board::{Cell, Shape, Threat};
use crate::game::{Color, SparseMap};
use crate::solve::budget::Spent;
use crate::solve::proof::Step;

/// What each of the attacker's moves adds to the proof number.
const TOLL: u32 = 2;
/// The defender's own wins are looked for only this deep. Longer ones show up in the search.
const COUNTER_FOURS: u16 = 2;
/// A win that is not by fours alone takes this many plies at least.
const SHORTEST_WIN: usize = 5;
/// For the move that last beat the same defence, and for the one that last won at the same ply.
const REFUTATION_BONUS: u8 = 20;
const KILLER_BONUS: u8 = 10;

pub(super) struct Search<'a> {
    fours: &'a mut Fours,
    attacker: Color,
    graph: Graph,
    max_bytes: usize,
    refutations: SparseMap<Cell, Cell>,
    killers: SparseMap<usize, Cell>,
    /// Whether a line was given up for its length.
    is_cut_short: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(fours: &'a mut Fours, max_bytes: usize) -> Self {
        Self {
            attacker: fours.board.to_move(),
            // On a crowded board, some threats lie on points that the search never sees.
            is_cut_short: fours.board.is_crowded(),
            fours,
            graph: Graph::default(),
            max_bytes: max_bytes.min(u32::MAX as usize),
            refutations: SparseMap::default(),
            killers: SparseMap::default(),
        }
    }

    /// The steps of a proof, or none if the effort of the search for fours finds no win.
    pub(super) fn run(mut self) -> Result<Option<Vec<Step>>, Spent> {
        let root = self.node()?;
        self.explore(root, Numbers::UNLIMITED)?;
        if self.graph.numbers(root) == Numbers::SUCCESS {
            Ok(Some(self.graph.proof(root, &mut self.fours.board)))
        } else if self.is_cut_short && self.fours.effort() == Effort::Complete {
            Err(Spent)
        } else {
            Ok(None)
        }
    }

    /// Follows the most promising moves until the position's numbers reach `limit`.
    fn explore(&mut self, id: NodeId, limit: Numbers) -> Result<(), Spent> {
        if self.graph.edges(id).is_empty() {
            return Ok(());
        }
        let is_attack = self.fours.board.to_move() == self.attacker;
        loop {
            let edges = self.graph.edges(id);
            let numbers = edges.iter().map(|edge| self.graph.numbers_after(edge));
            let summary = Summary::of(numbers, TOLL * u32::from(is_attack));
            let (edge, had_choice) = (edges[summary.best], edges.len() > 1);
            self.graph.set_numbers(id, summary.numbers);
            if summary.numbers.reaches(limit) {
                if is_attack && had_choice && summary.numbers == Numbers::SUCCESS {
                    self.remember_win(edge.cell);
                }
                return Ok(());
            }
            self.fours.meter.tick()?;
            self.fours.board.play(edge.cell);
            let next = edge.node.map_or_else(|| self.node(), Ok)?;
            self.graph.link(id, summary.best, next);
            self.explore(next, summary.limit_for_best(limit))?;
            self.fours.board.undo();
        }
    }

    fn remember_win(&mut self, cell: Cell) {
        self.killers.insert(self.fours.board.ply(), cell);
        if let Some(defence) = self.last_move() {
            self.refutations.insert(defence, cell);
        }
    }

    fn last_move(&self) -> Option<Cell> {
        self.fours.board.records().last()?.cell
    }

    /// The node of the position on the board.
    fn node(&mut self) -> Result<NodeId, Spent> {
        let key = self.fours.board.key();
        if let Some(id) = self.graph.find(key) {
            return Ok(id);
        }
        if self.graph.bytes() > self.max_bytes {
            return Err(Spent);
        }
        let expansion = if self.fours.board.to_move() == self.attacker {
            self.expand_attack()?
        } else {
            self.expand_defence()?
        };
        Ok(self.graph.add(key, expansion))
    }

    fn expand_attack(&mut self) -> Result<Expansion, Spent> {
        let mut expansion = Expansion::default();
        if self.fours.find_short(ANY)? == Finding::Win {
            (expansion.succeeds, expansion.fours) = (true, self.fours.win.clone());
        } else if self.fours.board.ply() + SHORTEST_WIN > self.fours.meter.plies() {
            self.is_cut_short = true;
        } else if self.fours.board.has(!self.attacker, Threat::Five) {
            let blocks = self.fours.board.blocks().into_iter();
            expansion.moves = blocks.map(|cell| (cell, Guess::block())).collect();
        } else {
            expansion.moves = self.attacks()?;
        }
        Ok(expansion)
    }

    /// The attacker's moves that may be threats, and do not lose to a short win by fours.
    fn attacks(&mut self) -> Result<Vec<(Cell, Guess)>, Spent> {
        let mut cells = if self.fours.find_threat(COUNTER_FOURS)? == Finding::Win {
            self.fours.answers(&self.fours.win.clone())?
        } else {
            self.fours.board.empty_cells().collect()
        };
        let least = self.least_attacking_shape();
        let refutation = self
            .last_move()
            .and_then(|defence| self.refutations.get(&defence));
        let killer = self.killers.get(&self.fours.board.ply());
        let board = &mut self.fours.board;
        cells.retain(|&cell| {
            let shapes = board.crossings(cell).of(self.attacker).shapes();
            shapes.iter().any(|&shape| shape >= least) && board.is_legal(cell)
        });
        let with_guess = |cell: Cell| {
            let bonus = REFUTATION_BONUS * u8::from(refutation == Some(&cell))
                + KILLER_BONUS * u8::from(killer == Some(&cell));
            (
                cell,
                Guess::attack(board.crossings(cell).of(self.attacker), bonus),
            )
        };
        Ok(cells.into_iter().map(with_guess).collect())
    }

    /// A stone that makes less than a three threatens only with the help of other fours.
    fn least_attacking_shape(&self) -> Shape {
        match self.fours.effort() {
            Effort::Complete => Shape::Dead,
            Effort::Quick if self.fours.board.strongest(self.attacker) >= Threat::Four => {
                Shape::Two
            }
            Effort::Quick => Shape::Three,
        }
    }

    fn expand_defence(&mut self) -> Result<Expansion, Spent> {
        let escape = Expansion {
            succeeds: true,
            ..Expansion::default()
        };
        if self.fours.board.has(!self.attacker, Threat::Five) {
            return Ok(escape);
        }
        if self.fours.board.has(self.attacker, Threat::Five) {
            let blocks = self.fours.board.blocks();
            return Ok(self.defences(&blocks, Vec::new()));
        }
        let finding = self.fours.find_threat(ANY)?;
        if finding != Finding::Win {
            self.is_cut_short |= finding == Finding::NotYet;
            return Ok(escape);
        }
        let threat = self.fours.win.clone();
        if self.fours.find_short(COUNTER_FOURS)? == Finding::Win {
            return Ok(escape);
        }
        let mut answers = self.fours.answers(&threat)?;
        if answers.is_empty() {
            // Only fouls would help. Any move will do, so that the main line goes on.
            let cells: Vec<Cell> = self.fours.board.empty_cells().collect();
            answers.extend(
                cells
                    .into_iter()
                    .find(|&cell| self.fours.board.is_legal(cell)),
            );
        }
        Ok(self.defences(&answers, threat))
    }

    fn defences(&self, cells: &[Cell], threat: Vec<Forced>) -> Expansion {
        let board = &self.fours.board;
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
