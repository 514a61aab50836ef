//! What a game teaches: for each quiet position, its terms and those of its moves.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::games::{Game, Turn};
use crate::board::{Board, Cell, CellList, Crossing, CrossingTable, Pattern, Threat};
use crate::eval::{Gap, Part, Side, Term};
use crate::game::{Color, Position, Variant};

/// The share of a label that comes from the rest of the game, as in TD(λ). The remainder is the
/// search's score, which is less noisy but knows only what the weights knew.
const HINDSIGHT: f32 = 0.8;

/// The unit that scores are fitted in, and so that of the search's margins. A search knows more than
/// the static score does, so its scores predict results on a steeper curve.
pub(super) const POINTS_A_NAT: f32 = 200.0;

/// A term, by [`Term::index`].
pub(super) type TermIndex = u16;
/// The terms whose sum scores one move.
pub(super) type MoveTerms = SmallVec<[TermIndex; 16]>;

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
pub(super) fn for_each_example(variant: Variant, game: &Game, mut learn: impl FnMut(&Example)) {
    let start = Position::from_moves(variant, &game.opening).expect("games are checked when read");
    let mut replay = Replay::new(&start);
    let mut example = Example {
        to_move: start.to_move(),
        label: 0.5,
        segments: Vec::new(),
        intersections: Vec::new(),
        moves: Vec::new(),
    };
    for (turn, label) in game.turns.iter().zip(labels(game)) {
        let board = &mut replay.board;
        if !board.has(!board.to_move(), Threat::Five) && board.quick_win().is_none() {
            example.label = label;
            replay.describe(&mut example, turn);
            learn(&example);
        }
        replay.play(turn);
    }
}

/// The expected result for the side to move at each turn.
fn labels(game: &Game) -> Vec<f32> {
    let last_mover = Color::BOTH[(game.opening.len() + game.turns.len() + 1) % 2];
    let mut later = game.result_for(last_mover);

    let mut labels = vec![0.0; game.turns.len()];
    for (label, turn) in labels.iter_mut().zip(&game.turns).rev() {
        // What follows a move played for variety says nothing of the best one.
        let share = HINDSIGHT * f32::from(turn.played == turn.best);
        *label = share * later + (1.0 - share) * turn.score.logistic(POINTS_A_NAT);
        later = 1.0 - *label;
    }
    labels
}

struct Replay {
    board: Board,
    /// How many segments show black each pattern.
    patterns: [i32; Pattern::COUNT],
    /// All zero between uses.
    counts: Vec<u32>,
}

impl Replay {
    fn new(start: &Position) -> Self {
        let board = Board::new(start);
        let mut patterns = [0; Pattern::COUNT];
        (board.root_segments()).for_each(|pattern| patterns[pattern.index()] += 1);
        Self {
            board,
            patterns,
            counts: vec![0; Term::COUNT],
        }
    }

    fn play(&mut self, turn: &Turn) {
        let cell = self.board.cell_at(turn.played);
        self.board.play(cell);
        let record = &self.board.records()[self.board.ply() - 1];
        for rest in record.segments().as_flattened() {
            if let Some((before, after)) =
                rest.complete(None).zip(rest.complete(Some(record.color)))
            {
                self.patterns[before.index()] -= 1;
                self.patterns[after.index()] += 1;
            }
        }
    }

    fn describe(&mut self, example: &mut Example, turn: &Turn) {
        example.to_move = self.board.to_move();
        self.list_segments(&mut example.segments);
        self.list_intersections(&mut example.intersections);
        example.moves.clear();
        // When everything loses, the longest defence says little about what is good.
        if !turn.score.is_loss() {
            let best = self.board.cell_at(turn.best);
            self.list_moves(best, &mut example.moves);
        }
    }

    fn list_segments(&self, terms: &mut Vec<(TermIndex, f32)>) {
        static SEEN_AS: LazyLock<[Vec<TermIndex>; 2]> = LazyLock::new(|| {
            let term = |pattern| index(Term::Segment(pattern).shared());
            let seen_by =
                |view: fn(Pattern) -> Pattern| Pattern::all().map(view).map(term).collect();
            [seen_by(|pattern| pattern), seen_by(Pattern::swapped)]
        });
        let counted = SEEN_AS[self.board.to_move()].iter().zip(self.patterns);
        terms.clear();
        // Only the empty pattern is counted below zero, and it has no weight.
        terms.extend(
            counted
                .filter(|it| it.1 > 0)
                .map(|(&term, count)| (term, count as f32)),
        );
    }

    fn list_intersections(&mut self, terms: &mut Vec<(TermIndex, f32)>) {
        let (board, us) = (&self.board, self.board.to_move());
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

    fn list_moves(&mut self, best: Cell, moves: &mut Vec<MoveTerms>) {
        let defences = self.board.defences();
        let (board, us) = (&self.board, self.board.to_move());
        let mut cells = CellList::new();
        match &defences {
            Some(defences) => {
                cells.extend(
                    board
                        .fours(us)
                        .filter(|cell| !defences.cells.contains(cell)),
                );
                cells.extend_from_slice(&defences.cells);
            }
            None => board.for_each_promising(|cell, _| cells.push(cell)),
        }
        let Some(place) = cells.iter().position(|&cell| cell == best) else {
            return;
        };
        cells.swap(0, place);
        let sides = [(Side::Mover, us), (Side::Waiter, !us)];
        let sides = sides.map(|(side, color)| (side, color, board.last_stone(color)));
        moves.extend(cells.iter().map(|&cell| {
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
            if defences.is_some() {
                terms.push(index(Term::MoveAnswer(board.threat(cell, us))));
            }
            terms
        }));
    }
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
    static PARTS: LazyLock<CrossingTable<(usize, [TermIndex; 6])>> = LazyLock::new(|| {
        CrossingTable::new(|shapes| {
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
