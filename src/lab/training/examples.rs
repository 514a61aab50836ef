//! A game's positions and moves as sums of terms.

use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::games::TrainingGame;
use super::targets::{Target, for_each_target, starting_board};
use crate::board::{Board, Crossing, CrossingTable, Pattern, crossing_table};
use crate::eval::{Gap, Part, Side, Term};
use crate::game::{Color, Variant};

/// A term, by [`Term::index`].
pub(super) type TermIndex = u16;
/// The terms whose sum scores one move.
pub(super) type MoveTerms = SmallVec<TermIndex, 16>;

/// One position, as the side to move sees it.
pub(super) struct Example {
    pub(super) to_move: Color,
    /// The expected result, from 0 to 1.
    pub(super) label: f32,
    /// Each term that occurs, and how often.
    pub(super) segments: Vec<(TermIndex, f32)>,
    pub(super) intersections: Vec<(TermIndex, f32)>,
    /// The moves that the search would consider, the best first. Empty if none is known as best.
    pub(super) moves: Vec<MoveTerms>,
}

/// Shows `learn` each position of `game` that the search would have scored.
pub(super) fn for_each_example(
    variant: Variant,
    game: &TrainingGame,
    mut learn: impl FnMut(&Example),
) {
    let board = starting_board(variant, game);
    let mut tally = Tally::new(&board);
    let mut example = Example {
        to_move: board.to_move(),
        label: 0.5,
        segments: Vec::new(),
        intersections: Vec::new(),
        moves: Vec::new(),
    };
    for_each_target(board, game, |board, target| {
        (example.to_move, example.label) = (board.to_move(), target.label);
        tally.catch_up(board);
        tally.list_segments(board, &mut example.segments);
        tally.list_intersections(board, &mut example.intersections);
        list_moves(board, target, &mut example.moves);
        learn(&example);
    });
}

/// Counts the terms of a board as it is played on.
struct Tally {
    /// How many segments show black each pattern, after `ply` moves.
    patterns: [i32; Pattern::COUNT],
    ply: usize,
    /// All zero between uses.
    counts: Vec<u32>,
}

impl Tally {
    fn new(board: &Board) -> Self {
        let mut patterns = [0; Pattern::COUNT];
        (board.root_segments()).for_each(|pattern| patterns[pattern.index()] += 1);
        Self {
            patterns,
            ply: 0,
            counts: vec![0; Term::COUNT],
        }
    }

    fn catch_up(&mut self, board: &Board) {
        for record in &board.records()[self.ply..] {
            for rest in record.segments().as_flattened() {
                if let Some((before, after)) =
                    rest.complete(None).zip(rest.complete(Some(record.color)))
                {
                    self.patterns[before.index()] -= 1;
                    self.patterns[after.index()] += 1;
                }
            }
        }
        self.ply = board.ply();
    }

    fn list_segments(&self, board: &Board, terms: &mut Vec<(TermIndex, f32)>) {
        static SEEN_AS: LazyLock<[Vec<TermIndex>; 2]> = LazyLock::new(|| {
            let term = |pattern| index(Term::Segment(pattern).shared());
            let seen_by =
                |view: fn(Pattern) -> Pattern| Pattern::all().map(view).map(term).collect();
            [seen_by(|pattern| pattern), seen_by(Pattern::swapped)]
        });
        let counted = SEEN_AS[board.to_move()].iter().zip(self.patterns);
        terms.clear();
        // Only the empty pattern is counted below zero, and it has no weight.
        terms.extend(
            counted
                .filter(|it| it.1 > 0)
                .map(|(&term, count)| (term, count as f32)),
        );
    }

    fn list_intersections(&mut self, board: &Board, terms: &mut Vec<(TermIndex, f32)>) {
        let us = board.to_move();
        terms.clear();
        for cell in board.empty_cells() {
            for (side, color) in [(Side::Mover, us), (Side::Waiter, !us)] {
                for term in crossing_terms(Term::Crossing, side, board.crossings(cell).of(color)) {
                    let count = &mut self.counts[usize::from(term)];
                    if *count == 0 {
                        terms.push((term, 0.0));
                    }
                    *count += 1;
                }
            }
        }
        for (term, count) in terms.iter_mut() {
            *count = std::mem::take(&mut self.counts[usize::from(*term)]) as f32;
        }
        terms.push((
            index(Term::Threats(board.strongest(us), board.strongest(!us))),
            1.0,
        ));
    }
}

fn list_moves(board: &Board, target: &Target, moves: &mut Vec<MoveTerms>) {
    let us = board.to_move();
    let sides = [(Side::Mover, us), (Side::Waiter, !us)];
    let sides = sides.map(|(side, color)| (side, color, board.last_stone(color)));
    moves.clear();
    moves.extend(target.moves.iter().map(|&cell| {
        let mut terms = MoveTerms::new();
        for (side, color, last_stone) in sides {
            let crossing = board.crossings(cell).of(color);
            terms.extend(crossing_terms(Term::MoveCrossing, side, crossing));
            if let Some(stone) = last_stone {
                terms.push(index(Term::MoveGap(
                    side,
                    Gap::between(stone, board.point(cell)),
                )));
            }
        }
        if target.is_threatened {
            terms.push(index(Term::MoveAnswer(board.threat(cell, us))));
        }
        terms
    }));
}

fn index(term: Term) -> TermIndex {
    term.index() as TermIndex
}

/// The parts of `crossing` as terms of one kind, which are numbered in the order of the parts.
fn crossing_terms(
    kind: impl Fn(Side, Part) -> Term,
    side: Side,
    crossing: Crossing,
) -> impl Iterator<Item = TermIndex> {
    type Parts = (usize, [TermIndex; 6]);
    static PARTS: LazyLock<Arc<CrossingTable<Parts>>> = LazyLock::new(|| {
        crossing_table(|shapes| {
            let mut parts = [0; 6];
            let filled = parts.iter_mut().zip(Part::of(shapes));
            let count = filled
                .map(|(slot, part)| *slot = part.index() as TermIndex)
                .count();
            (count, parts)
        })
    });
    let (first, (count, parts)) = (index(kind(side, Part::FIRST)), &PARTS[crossing]);
    parts[..*count].iter().map(move |part| first + part)
}
