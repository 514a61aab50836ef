use rand::Rng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::kernels::Kernels;
use super::{Accumulator, Head, LARGEST_SIGNAL, LARGEST_WEIGHT, Network, ONE, POOL_DIVISOR, VIEW};
use crate::board::testing::{random_position, seeded};
use crate::board::{Board, Cell, LineKey};
use crate::eval::Term;
use crate::game::{Color, Point, Position, Rule, Stone, Variant};

pub(crate) fn random_network(rng: &mut ChaCha8Rng, largest: i16) -> Network {
    Network::zero().map(|_| rng.random_range(-largest..=largest))
}

fn dot(a: &[i64], b: &[i16]) -> i64 {
    a.iter().zip(b).map(|(a, &b)| a * i64::from(b)).sum()
}

/// The network as docs/formats.md defines it: the position's score, and that of a move on `point`.
fn slow_scores(network: &Network, position: &Position, point: Point) -> (i32, i32) {
    let mut board = Board::new(position);
    let (cell, us) = (board.cell_at(point), board.to_move());
    let (one, largest) = (i64::from(ONE), i64::from(LARGEST_SIGNAL));
    let feature = |cell: Cell, lane: usize| {
        let (viewer, lane) = ([us, !us][lane / VIEW], lane % VIEW);
        let both_rows = |keys: [LineKey; 2]| {
            let weight =
                |color: Color, view: usize| network.lines[keys[color].index()].0[view][lane];
            i64::from(weight(viewer, 0)) + i64::from(weight(!viewer, 1))
        };
        let lines: i64 = board.lines(cell).map(both_rows).iter().sum();
        (lines + i64::from(network.cell_bias[lane])).clamp(0, one)
    };
    let pooled = |lane| {
        let cells = board.empty_cells();
        let promising = cells.filter(|&cell| board.crossings(cell).is_promising());
        let sum: i64 = promising.map(|cell| feature(cell, lane)).sum();
        (sum / i64::from(POOL_DIVISOR)).min(largest)
    };
    let pool: Vec<_> = (0..2 * VIEW).map(pooled).collect();
    let unit = |input: &[i64], weights: &[i16], bias: i16| {
        (dot(input, weights).div_euclid(one) + i64::from(bias)).clamp(-largest, largest)
    };
    let head = &network.heads[us];
    let hidden: Vec<_> = (head
        .hidden
        .iter()
        .zip(head.threats[Head::<i16>::threat_row(&board)]))
    .map(|(weights, bias)| unit(&pool, weights, bias).max(0))
    .collect();
    let query = head.query.iter().zip(head.query_bias.flat()).enumerate();
    let matched: i64 = query
        .map(|(lane, (weights, &bias))| unit(&hidden, weights, bias) * feature(cell, lane))
        .sum();
    let value = dot(&hidden, &head.value).div_euclid(one) * i64::from(Term::POINTS_A_NAT);
    let move_score = (matched * i64::from(Term::PER_NAT)).div_euclid(one * one);
    (value.div_euclid(one) as i32, move_score as i32)
}

fn check_a_walk(rng: &mut ChaCha8Rng, network: &Network, variant: Variant) {
    let mut position = random_position(rng, variant, (12, 8), 0.5);
    position.place(Point::new(8, 3), Stone::Neutral).unwrap();
    let mut board = Board::new(&position);
    let mut trackers = [(); 2].map(|()| Accumulator::new(network, &board));
    trackers[0].kernels = Kernels::PORTABLE;
    for _ in 0..40 {
        let last = board.records().last().and_then(|record| record.cell);
        if let Some(cell) = last.filter(|_| rng.random_bool(0.3)) {
            position.take_back(board.point(cell)).unwrap();
            board.undo();
        } else {
            let cell = board.empty_cells().choose(rng).unwrap();
            position.play(board.point(cell)).unwrap();
            for accumulator in &mut trackers {
                accumulator.rewind(board.ply());
            }
            board.play(cell);
        }
        if rng.random_bool(0.5) {
            let cell = board.empty_cells().choose(rng).unwrap();
            let expected = slow_scores(network, &position, board.point(cell));
            for accumulator in &mut trackers {
                let scores = (
                    accumulator.evaluate(&board),
                    accumulator.query(&board).score(cell),
                );
                assert_eq!(scores, expected);
            }
        }
    }
}

#[test]
fn portable_and_fastest_code_both_match_a_recount() {
    let mut rng = seeded(11);
    for (size, rule, largest) in [
        ("15", Rule::Freestyle, 100),
        ("9x6", Rule::Renju, 100),
        ("32", Rule::Standard, LARGEST_WEIGHT),
        ("infinite", Rule::Freestyle, 60),
        ("infinite", Rule::Caro, 100),
    ] {
        let network = random_network(&mut rng, largest);
        check_a_walk(
            &mut rng,
            &network,
            Variant::new(size.parse().unwrap(), rule),
        );
    }
}

#[test]
fn the_largest_weights_do_not_overflow() {
    let mut rng = seeded(12);
    for weight in [LARGEST_WEIGHT, -LARGEST_WEIGHT] {
        let network = Network::zero().map(|_| weight);
        let variant = Variant::new("32".parse().unwrap(), Rule::Standard);
        check_a_walk(&mut rng, &network, variant);
    }
}
