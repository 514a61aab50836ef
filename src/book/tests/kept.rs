use std::assert_matches;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::analyze::{Assessment, Knowledge, Query};
use crate::board::testing::seeded;
use crate::book::{Book, BookError};
use crate::game::{Point, Position, Variant};
use crate::limits::Limits;
use crate::record::Collection;
use crate::search::{Engine, Score};

fn at(moves: &str) -> Position {
    moves.parse().unwrap()
}

fn estimate(score: i32, depth: u32) -> Assessment {
    Assessment {
        score: Score::from_value(score),
        is_proved: false,
        depth,
        nodes: 1 << depth,
        weights: Some(7),
    }
}

/// A search that has found `lines`, best first.
fn search(lines: &[(&str, i32)], depth: u32) -> Knowledge {
    let moves = lines
        .iter()
        .map(|it| (it.0.parse().unwrap(), estimate(it.1, depth)));
    Knowledge {
        moves: moves.collect(),
        rest: lines.last().map(|it| estimate(it.1, depth)),
        line: Vec::new(),
    }
}

fn proved_win(point: &str, plies: usize) -> Knowledge {
    Knowledge {
        moves: vec![(point.parse().unwrap(), Assessment::proof(Score::win(plies)))],
        ..Knowledge::default()
    }
}

/// A book, and the file that its lessons add up to.
struct Learner(Book, String);

impl Learner {
    fn new() -> Self {
        Self(Book::new(Variant::default()), String::new())
    }

    fn learn(&mut self, moves: &str, found: &Knowledge) -> &mut Self {
        self.1 += &self.0.learn(&at(moves), found).unwrap();
        self
    }

    /// The scores at a position, which must be the same in the file's lines and in its one tree.
    fn scores(&self, moves: &str) -> String {
        let tree = self.0.to_record().to_sgf();
        let reopen = |sgf: &str| Book::reopen(&Collection::open(sgf.as_bytes(), None).unwrap());
        let known = self.0.recall(&at(moves));
        for file in [&self.1, &tree] {
            assert_eq!(reopen(file).unwrap().recall(&at(moves)), known, "{file}");
        }
        let named = |it: &(Point, Assessment)| {
            format!(
                "{} {}{}",
                it.0,
                it.1.score,
                if it.1.is_proved { "!" } else { "" }
            )
        };
        known.moves.iter().map(named).collect::<Vec<_>>().join("; ")
    }
}

#[test]
fn a_deeper_search_replaces_a_shallower_one_and_nothing_replaces_a_proof() {
    let (mut book, start) = (Learner::new(), "h8 i9 j7");
    book.learn(start, &search(&[("i7", 200), ("a1", -90)], 5));
    assert_eq!(
        book.learn(start, &search(&[("i8", 50)], 9)).scores(start),
        "8,7 +50; 0,0 -90"
    );
    let length = book.1.len();
    assert_eq!(
        book.learn(start, &search(&[("i8", 300)], 8)).scores(start),
        "8,7 +50; 0,0 -90"
    );
    assert_eq!(book.1.len(), length);
    book.learn(start, &proved_win("i8", 9));
    assert_eq!(
        book.learn(start, &search(&[("i8", 10)], 30)).scores(start),
        "8,7 +M9!; 0,0 -90"
    );
    assert_eq!(book.scores("h8 i9"), "9,6 -M10!");
}

#[test]
fn a_position_is_known_in_any_orientation_and_by_any_order() {
    let mut book = Learner::new();
    book.learn("h8 i9 j7 a2", &search(&[("i7", 40)], 9));
    assert_eq!(book.scores("f7 o2 h8 g9"), "6,6 +40");
    // This position was never entered, but one move leads from it into the book.
    assert_eq!(book.scores("j7 a2 h8"), "8,8 -40");
    assert_eq!(
        book.scores("black=j7 black=h8 white=a2 white=i9"),
        "8,6 +40"
    );
}

#[test]
fn a_refutation_changes_the_moves_before_it_but_a_blunder_does_not() {
    let mut book = Learner::new();
    book.learn("h8 i9", &search(&[("j7", 80), ("g9", 30)], 10));
    book.learn("h8 i9 j7 a2", &proved_win("i7", 11));
    assert_eq!(book.scores("h8 i9"), "9,6 +80; 6,8 +30");
    assert_eq!(book.scores(""), "");

    book.learn("h8 i9 j7 i8", &search(&[("i7", -400)], 10));
    assert_eq!(book.scores("h8 i9"), "6,8 +30; 9,6 -400");
    assert_eq!(book.scores("h8"), "8,8 -30");
    assert_eq!(
        book.0.choose(&at("h8 i9"), 0).unwrap().point,
        Point::new(6, 8)
    );
    assert_eq!(book.0.choose(&at(""), 0), None);

    // With both its moves refuted, a deep search gives way to a shallow one.
    book.learn("h8 i9 g9", &proved_win("i8", 21));
    assert_eq!(book.0.choose(&at("h8 i9"), 0), None);
    book.learn("h8 i9", &search(&[("i7", -120)], 4));
    assert_eq!(book.scores("h8"), "8,8 +120");
}

#[test]
fn a_proof_is_backed_up_through_the_block_of_a_four() {
    let mut book = Learner::new();
    book.learn("h8 g8 i8 a1 j8 a15 k8 l8", &proved_win("h9", 7));
    assert_eq!(book.scores("h8 g8 i8 a1 j8 a15"), "10,7 +M9!");
    assert_eq!(book.scores("h8 g8 i8 a1 j8"), "0,14 -M10!");
    assert_eq!(book.scores("h8 g8 i8 a1"), "");
}

#[test]
fn the_lines_of_several_writers_make_the_same_book_in_any_order() {
    let (mut rng, points) = (seeded(3), ["h8", "i9", "j7", "g6", "k10", "f9"]);
    let (mut writers, mut pieces, mut asked) =
        ([Learner::new(), Learner::new()], Vec::new(), Vec::new());
    for _ in 0..150 {
        let mut order = points;
        order.shuffle(&mut rng);
        let count = rng.random_range(1..5);
        let (score, position) = (rng.random_range(-300..300), at(&order[..count].join(" ")));
        let lines = [(order[count], score), (order[count + 1], score - 40)];
        let found = search(&lines[..rng.random_range(1..=2)], rng.random_range(1..12));
        pieces.push(
            writers[rng.random_range(0..2)]
                .0
                .learn(&position, &found)
                .unwrap(),
        );
        asked.push(position);
    }
    let mut recalled = || {
        pieces.shuffle(&mut rng);
        let book = Book::from_bytes(pieces.concat().as_bytes()).unwrap();
        let scores = |position| {
            let mut scores = book
                .recall(position)
                .moves
                .iter()
                .map(|it| it.1.score)
                .collect::<Vec<_>>();
            scores.sort_unstable();
            scores
        };
        asked.iter().map(scores).collect::<Vec<_>>()
    };
    let first = recalled();
    assert!(first.iter().all(|it| !it.is_empty()));
    assert_eq!(recalled(), first);
}

#[test]
fn a_search_starts_from_what_is_known() {
    let (position, mut engine) = (at("h8 i9 j7"), Engine::new());
    let mut advise = |known: &Knowledge, depth| {
        let query =
            Query::new(&position, &Limits::default().depth(depth)).starting_from(known.clone());
        query.search(&mut engine, |_| {}).unwrap()
    };
    let deep = search(&[("b1", 77)], 5);
    let early = advise(&deep, 3);
    assert_eq!(
        (early.analysis.best(), early.score().value()),
        (Point::new(1, 0), 77)
    );
    assert_eq!((early.is_recalled, early.depth()), (true, 5));
    let later = advise(&deep, 7);
    assert!(!later.is_recalled && later.analysis.best() != Point::new(1, 0));

    let mut refuted = proved_win("a1", 1);
    refuted.moves[0] = (later.analysis.best(), Assessment::proof(Score::loss(20)));
    assert_ne!(advise(&refuted, 7).analysis.best(), later.analysis.best());
    assert_eq!(deep.by_weights(8), Knowledge::default());
    assert_eq!(refuted.clone().by_weights(8), refuted);
}

#[test]
fn what_no_game_can_reach_and_damaged_results_are_refused() {
    let mut book = Book::new(Variant::default());
    let found = search(&[("a1", 0)], 1);
    assert_eq!(
        book.learn(&at("neutral=h8"), &found),
        Err(BookError::Unreachable)
    );
    assert_matches!(
        book.learn(&at("15 renju: h8"), &found),
        Err(BookError::OtherGame { .. })
    );
    for damaged in ["KS[]", "KS[30000,proved]", "KS[5,1]", "KR[5,1,1]"] {
        let sgf = format!("(;BK[2];B[hh]{damaged})");
        assert!(Book::from_bytes(sgf.as_bytes()).is_err(), "{damaged}");
    }
}
