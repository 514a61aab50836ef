//! The running score of a board.

use std::ops::Add;

use super::model::{Worth, segment_weight};
use super::network::Inference;
use super::term::Term;
use super::{Evaluation, Model, Policy, Uncertainty};
use crate::board::{Board, Record};
use crate::cpu::{self, Simd};
use crate::game::Color;

/// Hundreds of stones can add up to a score that no move changes once it is clamped, so the
/// starting position counts for at most this many points.
const LARGEST_START: i32 = 4000;

/// Follows a [`Board`], and catches up with its moves only when asked for a score. Moves that are
/// never scored, such as fours and their blocks, cost nothing.
pub(crate) struct Evaluator<'a> {
    model: &'a Model,
    /// Each colour's worth after each move that has been scored, the starting position first.
    worths: Vec<[Worth; 2]>,
    network: Option<Inference<'a>>,
}

impl<'a> Evaluator<'a> {
    /// Starts from `board`, on which no move has been made.
    pub(crate) fn new(model: &'a Model, board: &Board) -> Self {
        debug_assert_eq!(board.ply(), 0);
        let limit = i64::from(LARGEST_START * Term::PER_POINT);
        let start =
            full_scan(model, board).map(|sum| Worth::new([sum.clamp(-limit, limit) as i32, 0]));
        // A crowded board would swamp the network's pool, and its sums would take much memory.
        let network = (!board.is_crowded()).then(|| model.network()).flatten();
        Self {
            model,
            worths: vec![start],
            network: network.map(|network| Inference::new(network, board)),
        }
    }

    pub(crate) fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// Forgets the moves that `board` has taken back. Call it before each move.
    pub(crate) fn rewind(&mut self, board: &Board) {
        self.worths.truncate(board.ply() + 1);
        if let Some(network) = &mut self.network {
            network.rewind(board.ply());
        }
    }

    /// The score of `board` for the side to move, in points.
    pub(crate) fn evaluate(&mut self, board: &Board) -> i32 {
        self.evaluate_with_uncertainty(board).0
    }

    pub(crate) fn evaluate_with_uncertainty(&mut self, board: &Board) -> (i32, Uncertainty) {
        let (score, uncertainty) = match &mut self.network {
            Some(network) => cpu::fastest(
                #[inline(always)]
                |simd| network.evaluate(simd, board),
            ),
            None => (0, Uncertainty::USUAL),
        };
        let lead = self.model.calibration().lead(board.to_move());
        (score + lead + self.table_score(board), uncertainty)
    }

    /// What the segments, the intersections and the network each add to the score of `board`, on
    /// which no move has been made.
    pub(crate) fn parts(&mut self, board: &Board) -> [i32; 3] {
        let (whole, table) = (self.evaluate(board), self.table_score(board));
        let weight = |pattern| segment_weight(&self.model.weights, board.to_move(), Some(pattern));
        let mut sum = 0;
        for pattern in board.root_segments() {
            sum += i64::from(weight(pattern));
        }
        let limit = i64::from(LARGEST_START);
        let segments = (sum / i64::from(Term::PER_POINT)).clamp(-limit, limit) as i32;
        [segments, table - segments, whole - table]
    }

    #[inline(always)]
    pub(crate) fn policy<'b>(&'b mut self, simd: Simd, board: &'b Board) -> Policy<'b> {
        // `Option::map` is not always inlined, and would lose the vector instructions.
        #[allow(clippy::manual_map)]
        let query = match &mut self.network {
            Some(network) => Some(network.query(simd, board)),
            None => None,
        };
        Policy::new(&self.model.policy, &self.model.weights, board, query)
    }

    #[inline(always)]
    fn table_score(&mut self, board: &Board) -> i32 {
        let (us, mut threats) = (board.to_move(), 0);
        if self.model.evaluation != Evaluation::Segments {
            let term = Term::Threats(board.strongest(us), board.strongest(!us));
            threats = self.model.weights.get(us, term).into();
        }
        for ply in self.worths.len() - 1..board.ply() {
            let next = self.after(self.worths[ply], &board.records()[ply]);
            self.worths.push(next);
        }
        let worths = self.worths[board.ply()];
        (worths[us].moving() + worths[!us].waiting() + threats) / Term::PER_POINT
    }

    #[inline(always)]
    fn after(&self, [mut black, mut white]: [Worth; 2], record: &Record) -> [Worth; 2] {
        let model = self.model;
        if model.evaluation != Evaluation::Segments {
            for change in record.changes() {
                let gain = |color| {
                    model.crossing(color, change.after) - model.crossing(color, change.before)
                };
                (black, white) = (black + gain(Color::Black), white + gain(Color::White));
            }
        }
        let mut worths = [black, white];
        if record.cell.is_some() {
            let segments = record.segments();
            let gains = (segments.as_flattened().iter())
                .map(|&rest| model.segment_gain(record.color, rest));
            worths[record.color] = gains.fold(worths[record.color], Add::add);
        }
        worths
    }
}

/// The sum over every segment and crossing of the starting position, by the side to move.
fn full_scan(model: &Model, board: &Board) -> [i64; 2] {
    let mut sums = [0; 2];
    for pattern in board.root_segments() {
        for us in Color::BOTH {
            sums[us] += i64::from(segment_weight(&model.weights, us, Some(pattern)));
        }
    }
    if model.evaluation != Evaluation::Segments {
        for cell in board.empty_cells() {
            for color in Color::BOTH {
                let worth = model.crossing(color, board.crossings(cell));
                sums[color] += i64::from(worth.moving());
                sums[!color] += i64::from(worth.waiting());
            }
        }
    }
    sums
}
