mod audit;
mod explorer;
mod kept;

use std::assert_matches;
use std::collections::{BTreeSet, HashSet};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::board::testing::seeded;
use crate::game::{Stone, Symmetry, Twins};
use crate::limits::Limits;
use crate::record::{Collection, Cursor, Record};
use crate::search::Engine;

fn read(sgf: &str) -> Book {
    Book::from_bytes(sgf.as_bytes()).unwrap()
}

fn choices(book: &Book, position: &str) -> BTreeSet<String> {
    let position = position.parse().unwrap();
    let chosen = (0..40).filter_map(|seed| book.choose(&position, seed));
    chosen.map(|it| it.point.to_string()).collect()
}

/// A book after so many searches, and the lines that they gave.
fn grown(variant: Variant, start: &[Move], searches: usize) -> (Book, Vec<Record>) {
    let (mut book, mut engine) = (Book::new(variant), Engine::new());
    let grow = || book.grow(&mut engine, start, &Limits::default().nodes(300));
    let lines = std::iter::from_fn(grow).take(searches).collect();
    book.back_up();
    (book, lines)
}

/// The score of each position.
fn values(book: &Book) -> BTreeSet<(u64, Option<Score>)> {
    (book
        .index
        .iter()
        .map(|(&key, &id)| (key, book.nodes[id].value.map(|it| it.score))))
    .collect()
}

#[test]
fn a_look_up_finds_what_a_walk_through_every_image_does() {
    let mut rng = seeded(1);
    for size in ["4", "4x3", "infinite"] {
        let variant = Variant::new(size.parse().unwrap(), Rule::Freestyle);
        let size = variant.size();
        let mut game = || {
            let mut points: Vec<Point> = (0..9).map(|it| Point::new(it % 3, it / 3)).collect();
            points.shuffle(&mut rng);
            points[..rng.random_range(1..=4)].to_vec()
        };
        let games: Vec<Vec<Point>> = (0..60).map(|_| game()).collect();
        let sgf = games.iter().map(|moves| {
            let mut cursor = Cursor::new(Position::new(variant));
            moves.iter().try_for_each(|&it| cursor.play(it)).unwrap();
            cursor.record().to_sgf()
        });
        let book = read(&sgf.collect::<String>());
        let at = |moves: &[Point]| Position::from_moves(variant, moves).unwrap();
        let stones =
            |it: Position| -> HashSet<(Point, Stone)> { it.stones().iter().copied().collect() };
        for asked in (0..200).map(|_| game()) {
            let (position, mut expected) = (at(&asked[1..]), BTreeSet::new());
            let ply = asked.len() - 1;
            for moves in games.iter().filter(|it| it.len() > ply) {
                for symmetry in Symmetry::all(size) {
                    let image: Vec<Point> =
                        moves.iter().map(|&it| symmetry.apply(it, size)).collect();
                    if stones(at(&image[..ply])) == stones(position.clone()) {
                        expected.insert(image[ply]);
                    }
                }
            }
            let keeps = |it: &Symmetry| {
                let image: Vec<Point> = asked[1..].iter().map(|&at| it.apply(at, size)).collect();
                stones(at(&image)) == stones(position.clone())
            };
            let mirrors: Vec<Symmetry> = Symmetry::all(size).filter(keeps).collect();
            let found = book.moves(&position).into_iter();
            let found = found.flat_map(|it| mirrors.iter().map(move |m| m.apply(it.point, size)));
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{position}");
        }
    }
}

#[test]
fn moves_that_cannot_be_played_are_skipped() {
    let book = read(
        "(;B[fh](;W[fh];B[cc])(;W[zz])(;B[dd])(;W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga](;B[hh])(;B[mm])))",
    );
    assert_eq!(choices(&book, "f8"), ["0,0".to_owned()].into());
    let moves = "f8 a1 g8 c1 h6 e1 h7 g1";
    let held = |position: &str| book.moves(&position.parse().unwrap());
    assert_eq!(held(moves).len(), 2);
    let legal = held(&format!("15 renju: {moves}"));
    assert_eq!((legal.len(), legal[0].point), (1, Point::new(12, 12)));
    assert!(choices(&book, "20 freestyle: f8").is_empty());
    assert!(choices(&read("(;RU[renju];B[hh])"), "").is_empty());
}

#[test]
fn the_choice_is_among_equals_and_never_a_known_loss() {
    let chosen = |sgf: &str| Vec::from_iter(choices(&read(sgf), "")).join(" ");
    let scored = "(;B[aa]BS[50,9])(;B[bb]BS[40,9])(;B[cc]BS[0,9]))";
    assert_eq!(chosen(&format!("(;BK[1]{scored}")), "0,0 1,1");
    assert_eq!(chosen(&format!("(;{scored}")), "0,0 1,1 2,2");
    let refuted = read("(;BK[1];B[hh];W[aa]BS[50,9];B[bb]BS[300,9])");
    assert!(choices(&refuted, "h8").is_empty());
    assert_eq!(chosen("(;BK[1];B[aa]BS[-29990,9])"), "");
    assert_eq!(chosen("(;LB[aa:L][bb:W5](;B[aa])(;B[bb])(;B[cc]))"), "1,1");
    assert_eq!(chosen("(;LB[aa:c](;B[aa]))"), "");
}

#[test]
fn growth_solves_a_small_game_and_ends() {
    let (book, _) = grown(
        "3 freestyle:".parse::<Position>().unwrap().variant(),
        &["b2".parse().unwrap()],
        5000,
    );
    let score =
        |moves: &str| book.moves(&format!("3 freestyle: {moves}").parse().unwrap())[0].score;
    assert_eq!(score("b2"), Some(Score::DRAW));
    assert_eq!(book.moves(&"3 freestyle: b2".parse().unwrap()).len(), 2);
    assert!(book.positions() <= 765, "{}", book.positions());
    assert_eq!(book.nodes[0].distance, None);
}

#[test]
fn scores_are_those_of_a_plain_negamax() {
    fn negamax(book: &Book, position: &Position) -> Option<Score> {
        let twins = Twins::new(position);
        let moves = book.moves(position);
        let scores = moves.iter().enumerate().map(|(index, it)| {
            assert!(
                moves[..index]
                    .iter()
                    .all(|other| !twins.are_alike(other.point, it.point))
            );
            let mut next = position.clone();
            next.play(it.point).unwrap();
            let node = &book.nodes[book.index[&Keys::of(&next).canonical().0]];
            let found = Score::from_value(node.finding.unwrap().score);
            let value = negamax(book, &next).map_or(found, |it| (-it).delayed(1));
            assert_eq!(it.score, Some(value));
            (value, found)
        });
        let (values, found): (Vec<Score>, Vec<Score>) = scores.unzip();
        values.into_iter().max().max(found.into_iter().min())
    }
    let (book, lines) = grown(Variant::default(), &[], 150);
    assert!(negamax(&book, &Position::new(book.variant)).is_some());
    assert!(lines.iter().any(|line| line.move_count() >= 4));
    assert!(book.nodes.iter().filter(|it| it.links.len() > 1).count() > 10);
}

#[test]
fn a_book_is_the_sum_of_its_lines_and_merges_in_any_order() {
    let variant = Variant::default();
    let start = ["h8", "i9", "f6"].map(|it| it.parse().unwrap());
    let [(one, lines), (other, _)] = [&start[..], &start[..1]].map(|it| grown(variant, it, 60));
    let sum =
        |trees: &[Record]| values(&read(&trees.iter().map(Record::to_sgf).collect::<String>()));
    assert_eq!(sum(&lines), values(&one));
    assert_eq!(sum(&[one.to_record()]), values(&one));
    let merged = sum(&[one.to_record(), other.to_record()]);
    assert_eq!(
        sum(&[other.to_record(), one.to_record(), other.to_record()]),
        merged
    );
    assert!(merged.len() > one.positions().max(other.positions()));
}

#[test]
fn a_tree_from_elsewhere_keeps_its_notes_and_gains_scores() {
    let mut book = read("(;RU[0]C[Mine];B[hh]LB[ii:a];W[ii]C[Indirect];B[];W[];B[jj])");
    let mut engine = Engine::new();
    for _ in 0..20 {
        book.grow(&mut engine, &[], &Limits::default().nodes(300))
            .unwrap();
    }
    let sgf = book.to_record().to_sgf();
    for part in ["C[Mine]", "LB[ii:a]", "W[ii]C[Indirect]V[", "B[]", "B[jj]"] {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
}

#[test]
fn the_labels_of_real_guides_are_understood() {
    let chosen = |label: &str| {
        let sgf = format!("(;B[hh];W[hg];B[ig];W[ff]LB[ih:{label}](;B[ih])(;B[ii]))");
        Vec::from_iter(choices(&read(&sgf), "h8 h7 i7 f6")).join(" ")
    };
    for (labels, expected) in [
        (&["a", "A", "a3", "a3'", "A*", "W12", "a5?"][..], "8,7"),
        (&["c", "c5?", "c2'?", "x", "L", "a][ih:c"], "8,8"),
        (&["3", "b", "attack", "家"], "8,7 8,8"),
    ] {
        for label in labels {
            assert_eq!(chosen(label), expected, "{label}");
        }
    }
}

#[test]
fn no_move_is_chosen_that_plainly_loses_or_misses_a_win() {
    for (moves, in_book, expected) in [
        ("h8 g8 i8 a1 j8 a15 k8", "o1", ""),
        ("h8 g8 i8 a1 j8 a15 k8", "o1 l8", "11,7"),
        ("h8 a1 i8 a15 j8", "o1 k8", "10,7"),
        ("h8 g8 i8 a1 j8 a15 k8 o1", "h9", ""),
        ("h8 g8 i8 a1 j8 a15 k8 o1", "h9 l8", "11,7"),
        ("h8 a1 i8 a15 j8 o1", "h9", ""),
        ("f8 a1 g8 a15 h6 o1 h7 o15", "c3", ""),
    ] {
        let game = |last| {
            Record::from_bytes(format!("{moves} {last}").as_bytes())
                .unwrap()
                .to_sgf()
        };
        let book = read(&in_book.split(' ').map(game).collect::<String>());
        assert_eq!(
            Vec::from_iter(choices(&book, moves)).join(" "),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn every_comment_label_and_variation_is_kept_once() {
    let long = "long ".repeat(1000);
    let sgf = format!(
        "(;BK[1];B[hh](;W[ii]C[{long}];B[jj];W[aa];B[kk]LB[ll:a]C[not good])\
         (;W[aa];B[jj];W[ii];B[kk]LB[ll:c]C[good])(;W[ii]C[short];W[bc]C[my note];B[cd]))"
    );
    let reopened = |sgf: &str| Book::reopen(&Collection::open(sgf.as_bytes(), None).unwrap());
    let mut book = reopened(&sgf).unwrap();
    let written = book.to_record().to_sgf();
    for part in [
        "not good\ngood",
        "ll:a",
        "ll:c",
        "\nshort",
        "W[bc]C[my note]",
        "B[cd]",
    ] {
        assert_eq!(written.matches(part).count(), 1, "{part} in {written}");
    }
    book = reopened(&written).unwrap();
    assert_eq!(
        book.merge(&Record::from_bytes(sgf.as_bytes()).unwrap()),
        Ok(0)
    );
    assert_eq!(book.to_record().to_sgf(), written);

    let occupied = reopened("(;BK[1];B[hh];W[hh]C[my note])");
    assert_matches!(occupied, Err(BookError::WouldLose(_)));
}

#[test]
fn growing_keeps_the_moves_that_follow_a_five() {
    let mut book = read("(;SZ[3]RU[0];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb]C[too late])");
    let start = ["a1", "a2", "b1", "b2"].map(|it| it.parse().unwrap());
    while book
        .grow(&mut Engine::new(), &start, &Limits::default())
        .is_some()
    {}
    assert!(book.to_record().to_sgf().contains("too late"));
}
