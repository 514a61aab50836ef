//! The moves that may stop a win by fours. Any other move leaves it just as it is after a pass.

use super::fours::{Finding, Forced, Fours, branches};
use crate::board::{Board, Cell, Shape, Threat};
use crate::game::{Color, Direction, Rule};
use crate::limits::Spent;

#[derive(Default)]
struct Zone {
    /// Points of the win itself, and points that give the defender a five to make during it.
    breakers: Vec<Cell>,
    /// Points that may change a foul or enclose a five. Most do not.
    suspects: Vec<Cell>,
}

impl Fours {
    /// Looks for the opponent's win with at most `fours` fours, were the side to move to pass.
    pub(super) fn find_threat(&mut self, fours: u16) -> Result<Finding, Spent> {
        self.board.pass();
        let finding = self.find_short(fours);
        self.board.undo();
        finding
    }

    /// The legal moves of the side to move that may stop `threat`, the opponent's win after a pass.
    pub(super) fn answers(&mut self, threat: &[Forced]) -> Result<Vec<Cell>, Spent> {
        let mut zone = Zone::default();
        self.board.pass();
        let surveyed = self.survey(threat, &mut zone);
        self.board.undo();
        surveyed?;
        for cells in [&mut zone.breakers, &mut zone.suspects] {
            cells.sort_unstable();
            cells.dedup();
            cells.retain(|&cell| self.board.is_legal(cell));
        }
        let mut answers = zone.breakers;
        for cell in zone.suspects {
            if !answers.contains(&cell) && !self.after(cell, |search| search.still_wins(threat))? {
                answers.push(cell);
            }
        }
        Ok(answers)
    }

    /// Walks through `win`, with the attacker to move.
    fn survey(&mut self, win: &[Forced], zone: &mut Zone) -> Result<(), Spent> {
        let attacker = self.board.to_move();
        let (four, rest) = (win[0].cell, &win[1..]);
        zone.breakers.push(four);
        if matches!(self.board.variant().rule(), Rule::Caro | Rule::CaroOverline) {
            add_lines(
                &mut self.board,
                four,
                [!attacker, attacker],
                Shape::Four,
                zone,
            );
        } else if self.board.variant().has_fouls(attacker) && open_threes(&self.board, four) >= 2 {
            add_foul_changers(&mut self.board, four, !attacker, zone);
        }
        self.after(four, |search| {
            let board = &mut search.board;
            let fives = board.threat_cells(attacker, Threat::Five);
            zone.breakers
                .extend(board.fours(!attacker).chain(fives.iter().copied()));
            if let [block] = fives[..]
                && !board.is_legal(block)
            {
                add_foul_changers(board, block, !attacker, zone);
            }
            branches(rest).try_for_each(|(block, win)| {
                zone.breakers.push(block);
                search.after(block, |search| search.survey(win, zone))
            })
        })
    }

    /// Whether the side to move wins by `win`, which was found with a stone less on the board.
    fn still_wins(&mut self, win: &[Forced]) -> Result<bool, Spent> {
        let (attacker, four) = (self.board.to_move(), win[0].cell);
        if !self.board.is_empty(four) || !self.board.is_legal(four) {
            return Ok(false);
        }
        self.after(four, |search| {
            let board = &mut search.board;
            if !board.has(attacker, Threat::Five) || board.has(!attacker, Threat::Five) {
                return Ok(false);
            }
            for block in board.blocks() {
                match branches(&win[1..]).find(|&(known, _)| known == block) {
                    Some((_, rest)) if search.after(block, |search| search.still_wins(rest))? => {}
                    _ => return Ok(false),
                }
            }
            Ok(true)
        })
    }
}

fn open_threes(board: &Board, cell: Cell) -> usize {
    let shapes = board.crossings(cell).of(Color::Black).shapes();
    shapes.iter().filter(|shape| shape.is_open_three()).count()
}

/// Suspects the lines on which `owner` has `least` or more at `cell`, and the points where a stone
/// of `player` would bring that about.
fn add_lines(board: &mut Board, cell: Cell, players: [Color; 2], least: Shape, zone: &mut Zone) {
    let [_, owner] = players;
    for direction in Direction::ALL {
        let shape = board.crossings(cell).of(owner).along(direction);
        let matters = |changed: Shape| shape.max(changed) >= least;
        zone.suspects
            .extend(board.neighbors_where(cell, direction, players, matters));
    }
}

/// Suspects the points where a stone of `player` may change whether `cell` is a foul.
fn add_foul_changers(board: &mut Board, cell: Cell, player: Color, zone: &mut Zone) {
    add_lines(board, cell, [player, Color::Black], Shape::OpenThree, zone);
    if open_threes(board, cell) < 2 {
        return;
    }
    for direction in Direction::ALL {
        if board
            .crossings(cell)
            .of(Color::Black)
            .along(direction)
            .is_open_three()
        {
            let ends = board.growth(cell, direction, Color::Black, |made| {
                made == Shape::OpenFour
            });
            board.imagine(cell, Color::Black, |board| {
                for end in ends {
                    add_foul_changers(board, end, player, zone);
                }
            });
        }
    }
}
