//! Positions as the network sees them, rebuilt from their games in any order.

use std::mem;

use crate::board::{Board, Cell, Connections, ForcingCells, LiveSegments};
use crate::cpu::{self, Simd};
use crate::eval::network::{CellLines, Group, Head, Regions};
use crate::eval::{Evaluator, Model, Policy, Term};
use crate::game::{Color, Position, Variant};
use crate::lab::training::dataset::Sample;
use crate::lab::training::targets::{Target, for_each_target, starting_board};

/// A position to learn from. Only these few bytes of each are kept, and shuffled.
#[derive(Clone, Copy)]
pub(super) struct PositionIndex {
    pub(super) game: u32,
    pub(super) turn: u8,
    pub(super) label: f32,
}

/// The positions of game number `game` of `samples`.
pub(super) fn entries(samples: &[Sample], game: usize) -> Vec<PositionIndex> {
    let ((variant, moves), mut entries) = (&samples[game], Vec::new());
    for_each_target(starting_board(*variant, moves), moves, |board, target| {
        entries.push(PositionIndex {
            game: game as u32,
            turn: board.ply() as u8,
            label: target.label,
        });
    });
    entries
}

/// One position. Scores are in nats.
#[derive(Default)]
pub(super) struct Input {
    pub(super) is_whites_move: bool,
    pub(super) label: f32,
    /// What the search made of it, and what the tables do.
    pub(super) searched: f32,
    pub(super) score: f32,
    pub(super) threat_row: usize,
    /// The moves, best first, and then the other cells that count.
    pub(super) cells: Vec<CellInput>,
    /// What the tables make of each move.
    pub(super) move_scores: Vec<f32>,
    pub(super) segments: Vec<SegmentInput>,
    pub(super) regions: usize,
    pub(super) connections: Vec<ConnectionInput>,
}

pub(super) struct CellInput {
    /// The mover's keys are first.
    pub(super) lines: CellLines,
    pub(super) is_pooled: bool,
    pub(super) region: usize,
}

pub(super) struct SegmentInput {
    pub(super) group: Group,
    /// Places in [`Input::cells`].
    pub(super) cells: [Option<u16>; 3],
}

pub(super) struct ConnectionInput {
    /// The mover's are of kind 0, and the waiter's of kind 1.
    pub(super) kind: usize,
    pub(super) class: usize,
    /// Places in [`Input::cells`].
    pub(super) cells: [usize; 2],
}

pub(super) struct Replayer<'a> {
    tables: &'a Model,
    /// An empty board for each bounded variant that has come up.
    boards: Vec<(Board, Regions)>,
    input: Input,
    /// Where each of the board's cells is in the input.
    places: Vec<Option<u16>>,
    forcing: ForcingCells,
    connections: Connections,
}

impl<'a> Replayer<'a> {
    pub(super) fn new(tables: &'a Model) -> Self {
        Self {
            tables,
            boards: Vec::new(),
            input: Input::default(),
            places: Vec::new(),
            forcing: ForcingCells::default(),
            connections: Connections::default(),
        }
    }

    pub(super) fn input(&mut self, samples: &[Sample], entry: PositionIndex) -> &Input {
        let (variant, game) = &samples[entry.game as usize];
        let is_bounded = variant.size().sides().is_some();
        // The unbounded board counts its regions from the first stone, so it cannot start empty.
        let ((mut board, mut regions), opening) = if is_bounded {
            (self.empty_board(*variant), &game.opening[..])
        } else {
            (
                (starting_board(*variant, game), Regions::default()),
                &[][..],
            )
        };
        let mut evaluator = Evaluator::new(self.tables, &board);
        let mut segments = LiveSegments::at_root(&board);
        let (earlier, turn) = game.turns.split_at(entry.turn.into());
        for &point in opening
            .iter()
            .chain(earlier.iter().map(|turn| &turn.played))
        {
            let cell = board.cell_at(point);
            board.play(cell);
        }
        let target = Target::new(&mut board, &turn[0], entry.label);
        self.input.searched = turn[0].score.value() as f32 / Term::POINTS_A_NAT as f32;
        regions.extend(&board);
        cpu::fastest(
            #[inline(always)]
            |simd| {
                let mut last = LiveSegments::default();
                for record in board.records() {
                    mem::swap(&mut segments, &mut last);
                    segments.follow(&last, &board, record);
                }
                self.score(simd, &board, &target, &mut evaluator);
                self.forcing.find(simd, &board);
                self.connections.find(simd, &board, &self.forcing);
                self.describe(&board, &target, &segments, &regions);
            },
        );
        if is_bounded {
            (0..board.ply()).for_each(|_| board.undo());
            self.boards.push((board, regions));
        }
        &self.input
    }

    fn empty_board(&mut self, variant: Variant) -> (Board, Regions) {
        match self.boards.iter().position(|it| it.0.variant() == variant) {
            Some(index) => self.boards.swap_remove(index),
            None => (Board::new(&Position::new(variant)), Regions::default()),
        }
    }

    #[inline(always)]
    fn score(&mut self, simd: Simd, board: &Board, target: &Target, tables: &mut Evaluator) {
        let input = &mut self.input;
        input.is_whites_move = board.to_move() == Color::White;
        (input.label, input.threat_row) = (target.label, Head::threat_row(board));
        input.score = tables.evaluate(board) as f32 / Term::POINTS_A_NAT as f32;
        let policy = tables.policy(simd, board);
        let scores = (target.moves.iter()).map(|&cell| target.score(&policy, board, cell));
        input.move_scores.clear();
        (input.move_scores).extend(scores.map(|it| it as f32 / Policy::PER_NAT as f32));
    }

    #[inline(always)]
    fn describe(&mut self, board: &Board, target: &Target, live: &LiveSegments, regions: &Regions) {
        let (input, places, us) = (&mut self.input, &mut self.places, board.to_move());
        places.clear();
        places.resize(board.cell_count(), None);
        input.cells.clear();
        let mut place = |cell: Cell| {
            *places[cell.index()].get_or_insert_with(|| {
                input.cells.push(CellInput {
                    lines: board.lines(cell).map(|keys| [keys[us], keys[!us]]),
                    is_pooled: board.crossings(cell).is_promising(),
                    region: regions.of(cell),
                });
                input.cells.len() as u16 - 1
            })
        };
        for &cell in &target.moves {
            place(cell);
        }
        if target.is_threatened || target.moves.is_empty() {
            board.for_each_promising(Simd::BASELINE, |cell, _| _ = place(cell));
        }
        input.segments.clear();
        (input.segments).extend(live.all().iter().map(|&segment| SegmentInput {
            group: Group::of(segment, us),
            cells: (segment.cells()).map(|cell| board.is_empty(cell).then(|| place(cell))),
        }));
        input.regions = regions.count();
        input.connections.clear();
        (input.connections).extend(self.connections.all().iter().map(|connection| {
            ConnectionInput {
                kind: usize::from(connection.owner != us),
                class: connection.class.into(),
                cells: connection.cells.map(|cell| place(cell).into()),
            }
        }));
    }
}
