use rand::RngExt;

use super::term::{Gap, Part, Side, Term};
use super::{Evaluation, Evaluator, Model, Weights};
use crate::board::testing::{cell_near, random_position, seeded};
use crate::board::{Board, Pattern};
use crate::cpu::Simd;
use crate::game::{Color, Direction, Point, Position, Rule, Stone, Variant};

fn random_weights() -> Weights {
    let mut rng = seeded(7);
    Weights::from_fn(|_, _| rng.random_range(-40..=40))
}

/// Every segment that holds a stone, found by looking at each of its points.
fn segments(position: &Position) -> Vec<Term> {
    let digit = |point| match position.stone_at(point) {
        Some(Stone::Player(color)) => Some(1 + u8::from(color != position.to_move())),
        _ => position.is_vacant(point).then_some(0),
    };
    let starts = (-20..30).flat_map(|x| (-20..30).map(move |y| Point::new(x, y)));
    let lines = starts.flat_map(|start| Direction::ALL.map(|direction| (start, direction)));
    lines
        .filter_map(|(start, direction)| (0..5).map(|i| digit(start.step(direction, i))).collect())
        .map(|digits: Vec<u8>| Pattern::from_digits(digits.into_iter()))
        .filter(|&pattern| pattern != Pattern::EMPTY)
        .map(Term::Segment)
        .collect()
}

fn crossings_and_threats(position: &Position) -> Vec<Term> {
    let (board, us) = (Board::new(position), position.to_move());
    let mut terms = vec![Term::Threats(board.strongest(us), board.strongest(!us))];
    for cell in board.empty_cells() {
        for (side, color) in [(Side::Mover, us), (Side::Waiter, !us)] {
            let parts = Part::of(board.crossings(cell).of(color).sorted());
            terms.extend(parts.map(|part| Term::Crossing(side, part)));
        }
    }
    terms
}

fn sum(weights: &Weights, to_move: Color, terms: &[Term]) -> i32 {
    let weight = |&term| i32::from(weights.get(to_move, term));
    terms.iter().map(weight).sum()
}

#[test]
fn terms_are_numbered_in_order() {
    assert!(Term::all().map(Term::index).eq(0..Term::COUNT));
}

#[test]
fn the_running_score_matches_a_recount() {
    let (mut rng, weights) = (seeded(8), random_weights());
    let games = [
        ("15", Rule::Freestyle, Evaluation::Intersections),
        ("15", Rule::Freestyle, Evaluation::Segments),
        ("9x6", Rule::Renju, Evaluation::Intersections),
        ("infinite", Rule::Caro, Evaluation::Intersections),
    ];
    for (size, rule, evaluation) in games {
        let variant = Variant::new(size.parse().unwrap(), rule);
        let mut position = random_position(&mut rng, variant, (12, 8), 0.5);
        position.place(Point::new(8, 3), Stone::Neutral).unwrap();
        let model = Model::new(weights.clone(), evaluation);
        let mut board = Board::new(&position);
        let mut evaluator = Evaluator::new(&model, &board);
        for _ in 0..100 {
            let last = board.records().last().and_then(|record| record.cell);
            if let Some(cell) = last.filter(|_| rng.random_bool(0.4)) {
                position.take_back(board.point(cell)).unwrap();
                board.undo();
            } else {
                let cell = cell_near(&mut rng, &board, Point::new(4, 4)).unwrap();
                position.play(board.point(cell)).unwrap();
                evaluator.rewind(&board);
                board.play(cell);
            }
            if rng.random_bool(0.5) {
                let mut terms = segments(&position);
                if evaluation == Evaluation::Intersections {
                    terms.extend(crossings_and_threats(&position));
                }
                let expected = sum(&weights, position.to_move(), &terms) / Term::PER_POINT;
                assert_eq!(evaluator.evaluate(&board), expected);
            }
        }
    }
}

#[test]
fn a_move_scores_the_sum_of_its_terms() {
    let (mut rng, weights) = (seeded(9), random_weights());
    let model = Model::new(weights.clone(), Evaluation::Intersections);
    for _ in 0..6 {
        let position = random_position(&mut rng, Variant::default(), (40, 10), 0.5);
        let (board, us) = (Board::new(&position), position.to_move());
        for cell in board.empty_cells() {
            let mut terms = vec![Term::MoveAnswer(board.threat(cell, us))];
            for (side, color) in [(Side::Mover, us), (Side::Waiter, !us)] {
                let mut stones = position.stones().iter();
                let last = stones.rfind(|stone| stone.1 == Stone::Player(color));
                terms.push(Term::MoveGap(
                    side,
                    Gap::between(last.unwrap().0, board.point(cell)),
                ));
                let parts = Part::of(board.crossings(cell).of(color).sorted());
                terms.extend(parts.map(|part| Term::MoveCrossing(side, part)));
            }
            let score = Evaluator::new(&model, &board)
                .policy(Simd::BASELINE, &board)
                .score_answer(cell);
            assert_eq!(score, sum(&weights, us, &terms));
        }
    }
}
