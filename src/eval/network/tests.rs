use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::{BYTE_ONE, Inference, LARGEST_WEIGHT, Network, ONE, Packed, reference};
use crate::board::testing::{cell_near, random_position, seeded};
use crate::board::{Board, Connection, Connections, ForcingCells};
use crate::cpu::{Simd, Words};
use crate::game::{Color, Point, Position, Rule, Stone, Variant};

pub(crate) fn network_of(weight: impl FnMut() -> i16) -> Box<Network> {
    let mut network = Network::zero();
    network.flat_mut().fill_with(weight);
    network
}

pub(crate) fn random_network(rng: &mut ChaCha8Rng, largest: i16) -> Box<Network> {
    network_of(|| rng.random_range(-largest..=largest))
}

fn check_a_walk(rng: &mut ChaCha8Rng, network: Box<Network>, variant: Variant) {
    let mut position = random_position(rng, variant, (20, 8), 0.5);
    position.place(Point::new(8, 3), Stone::Neutral).unwrap();
    let (mut board, packed) = (Board::new(&position), Packed::new(Arc::from(network)));
    let mut inferences: Vec<_> = Simd::available()
        .map(|simd| (simd, Inference::new(&packed, &board)))
        .collect();
    for _ in 0..40 {
        let last = board.records().last().and_then(|record| record.cell);
        if let Some(cell) = last.filter(|_| rng.random_bool(0.3)) {
            position.take_back(board.point(cell)).unwrap();
            board.undo();
        } else {
            let cell = board.empty_cells().choose(rng).unwrap();
            position.play(board.point(cell)).unwrap();
            for (_, inference) in &mut inferences {
                inference.rewind(board.ply());
            }
            board.play(cell);
        }
        if rng.random_bool(0.5) {
            let cell = board.empty_cells().choose(rng).unwrap();
            let expected = reference::scores(&packed.network, &position, board.point(cell));
            for (simd, inference) in &mut inferences {
                let score = inference.evaluate(*simd, &board);
                let move_score = inference.query(*simd, &board).score(cell);
                assert_eq!((score, move_score), expected, "{simd:?}");
            }
        }
    }
}

#[test]
fn every_back_end_matches_a_recount() {
    let mut rng = seeded(11);
    for (size, rule, largest) in [
        ("15", Rule::Freestyle, 100),
        ("9x6", Rule::Renju, 100),
        ("9", Rule::Standard, 200),
        ("32", Rule::Standard, LARGEST_WEIGHT),
        ("infinite", Rule::Freestyle, 60),
        ("infinite", Rule::Caro, 100),
    ] {
        let network = random_network(&mut rng, largest);
        check_a_walk(&mut rng, network, Variant::new(size.parse().unwrap(), rule));
    }
}

#[test]
fn connections_match_a_recount_before_a_move_is_finished() {
    let (mut rng, mut classes) = (seeded(18), BTreeSet::new());
    let sizes = ["12", "infinite"].map(|size| size.parse().unwrap());
    for (rule, size) in Rule::ALL
        .into_iter()
        .flat_map(|r| sizes.map(|s| (r, s)))
        .cycle()
        .take(40)
    {
        let mut position = random_position(&mut rng, Variant::new(size, rule), (12, 12), 0.5);
        let mut board = Board::new(&position);
        let (mut forcing, mut found, mut stamps): (ForcingCells, Connections, _) =
            Default::default();
        forcing.find(Simd::BASELINE, &board);
        for _ in 0..40 {
            let cell = cell_near(&mut rng, &board, Point::new(6, 6)).unwrap();
            position.play(board.point(cell)).unwrap();
            board.begin_move(cell);
            forcing.follow(
                &forcing.clone(),
                &board,
                board.records().last().unwrap(),
                &mut stamps,
            );
            found.find(Simd::BASELINE, &board, &forcing);
            classes.extend(assert_connections(&found, &board, &position));
            board.finish_move();
        }
    }
    assert!(classes.len() > Connection::CLASSES * 2 / 3);
}

/// Gives their classes.
fn assert_connections(found: &Connections, board: &Board, position: &Position) -> Vec<usize> {
    let in_order = |(class, [a, b]): (usize, [Point; 2])| (class, a.min(b), a.max(b));
    let mut classes = Vec::new();
    for owner in Color::BOTH {
        let found = found.all().iter().filter(|it| it.owner == owner);
        let mut found: Vec<_> = found
            .map(|it| in_order((it.class.into(), it.cells.map(|cell| board.point(cell)))))
            .collect();
        let expected = reference::connections(position, owner).into_iter();
        let mut expected: Vec<_> = expected.map(in_order).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
        classes.extend(found.iter().map(|it| it.0));
    }
    classes
}

#[test]
fn mixers_on_either_side_of_what_a_word_holds_do_not_overflow() {
    let mut rng = seeded(16);
    for byte in [8, 9, -9, 16, 17, -33, 64, 65] {
        // This bias makes every input as large as it can be.
        let mut network = random_network(&mut rng, 20);
        network.cell_bias = Words::splat(LARGEST_WEIGHT);
        for head in &mut network.heads {
            let weight = Words::splat(byte * (ONE / BYTE_ONE));
            head.mixers = [[[weight; _]; _]; _];
        }
        check_a_walk(&mut rng, network, Variant::default());
    }
}

#[test]
fn the_largest_weights_do_not_overflow() {
    let mut rng = seeded(12);
    for weight in [LARGEST_WEIGHT, -LARGEST_WEIGHT] {
        let variant = Variant::new("32".parse().unwrap(), Rule::Standard);
        check_a_walk(&mut rng, network_of(|| weight), variant);
    }
}
