use std::collections::{BTreeMap, BTreeSet};

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::board::testing::seeded;
use crate::book::{Book, BookReader, Filter};
use crate::game::{Color, Outcome, Point, Position, Rule, Symmetry, Variant};
use crate::record::{Collection, NodeId, Record};

fn read(sgf: &str, room: usize) -> Book {
    let mut reader = BookReader::new(None);
    reader.room = room;
    reader
        .add("", &Collection::open(sgf.as_bytes(), None).unwrap())
        .unwrap();
    reader.finish().unwrap()
}

fn random_line(rng: &mut impl Rng) -> Vec<Point> {
    let mut points: Vec<Point> = (0..9).map(|it| Point::new(it % 3, it / 3)).collect();
    points.shuffle(rng);
    points[..rng.random_range(1..=4)].to_vec()
}

/// The same for all the orientations and orders of a position.
fn shape(moves: &[Point], variant: Variant) -> BTreeSet<(Point, usize)> {
    let size = variant.size();
    let image = |symmetry: Symmetry| {
        let stones = moves.iter().enumerate();
        stones
            .map(|(ply, &it)| (symmetry.apply(it, size), ply % 2))
            .collect()
    };
    Symmetry::all(size).map(image).min().unwrap()
}

fn variants() -> [Variant; 3] {
    ["4", "4x3", "infinite"].map(|size| Variant::new(size.parse().unwrap(), Rule::Freestyle))
}

#[test]
fn the_counts_are_those_of_a_plain_comparison_with_every_game() {
    let mut rng = seeded(4);
    for (variant, room) in variants().into_iter().zip([0, 100, 0]) {
        let games: Vec<(Vec<Point>, bool)> = (0..300)
            .map(|_| (random_line(&mut rng), rng.random()))
            .collect();
        let sgf = games.iter().map(|(moves, is_won)| {
            let mut record = Record::new(&Position::new(variant));
            for &point in moves {
                record.push(point.into());
            }
            record.set_result([Outcome::Draw, Outcome::Win(Color::Black)][usize::from(*is_won)]);
            record.to_sgf()
        });
        let book = read(&sgf.collect::<String>(), room);
        for asked in (0..60).map(|_| random_line(&mut rng)) {
            let (asked, ply, mut expected) = (&asked[1..], asked.len() - 1, BTreeMap::new());
            let reaches = |it: &&(Vec<Point>, bool)| {
                it.0.get(..ply)
                    .is_some_and(|it| shape(it, variant) == shape(asked, variant))
            };
            for (moves, is_won) in games.iter().filter(reaches).filter(|it| it.0.len() > ply) {
                let counts: &mut (usize, usize) =
                    expected.entry(shape(&moves[..=ply], variant)).or_default();
                *counts = (counts.0 + 1, counts.1 + usize::from(*is_won));
            }
            let position = Position::from_moves(variant, asked).unwrap();
            let moves = book.moves(&position);
            assert!(moves.is_sorted_by(|one, next| one.tally.games >= next.tally.games));
            let found = moves.iter().map(|it| {
                (
                    shape(&[asked, &[it.point]].concat(), variant),
                    (it.tally.games, it.tally.black_wins),
                )
            });
            assert_eq!(
                (moves.len(), found.collect()),
                (expected.len(), expected),
                "{position}"
            );
            let numbers = book
                .games(&position, &Filter::default())
                .map(|it| it.number);
            let expected = (1..=games.len())
                .rev()
                .filter(|it| reaches(&&games[it - 1]));
            assert!(numbers.eq(expected), "{position}");
        }
    }
}

#[test]
fn a_tree_that_is_too_large_to_index_answers_as_if_it_were_indexed() {
    let mut rng = seeded(5);
    for variant in variants() {
        let mut tree = Record::new(&Position::new(variant));
        for number in 0..80 {
            let mut node = NodeId::ROOT;
            // Now and then a point is played twice.
            let (line, repeats) = (random_line(&mut rng), rng.random_range(0..2));
            for (ply, &point) in line.iter().chain(&line[..repeats]).enumerate() {
                node = tree.add(node, Color::BOTH[ply % 2], point.into());
            }
            tree.add_label(node, random_line(&mut rng)[0], &number.to_string());
        }
        let [indexed, shelved] = [usize::MAX, 0].map(|room| read(&tree.to_sgf(), room));
        assert_eq!((shelved.positions(), shelved.shelf.len()), (1, 1));
        assert_eq!(shelved.to_record().to_sgf(), indexed.to_record().to_sgf());
        for asked in (0..150).map(|_| random_line(&mut rng)) {
            let position = Position::from_moves(variant, &asked[1..]).unwrap();
            let after = |point| shape(&[&asked[1..], &[point]].concat(), variant);
            let [expected, found] = [&indexed, &shelved].map(|book| {
                let moves = book
                    .moves(&position)
                    .into_iter()
                    .map(|it| (after(it.point), ""));
                let labels = book
                    .labels(&position)
                    .into_iter()
                    .map(|it| (after(it.0), it.1));
                moves.chain(labels).collect::<BTreeSet<_>>()
            });
            assert_eq!(found, expected, "{position}");
        }
    }
}

#[test]
fn a_player_is_meant_by_a_whole_name_or_else_by_its_words() {
    let book = read(
        "(;PB[Ann]PW[Bo Åberg];B[hh])(;PB[Åberg, Bo]PW[Ann Lee];B[aa])(;PB[Cy]PW[ANN];B[hh])\
         (;B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])",
        0,
    );
    let count = |player: &str, color| {
        let player = Some(player.to_owned());
        book.game_count(&Filter { player, color })
    };
    assert_eq!(
        [count("ann", None), count("ann", Some(Color::White))],
        [2, 1]
    );
    assert_eq!(
        [
            count("åBERG bo", None),
            count("an", None),
            count("Di", None)
        ],
        [2, 3, 0]
    );
    let all = book.tally(&"".parse().unwrap(), &Filter::default());
    assert_eq!((all.games, all.black_wins, all.draws), (4, 1, 0));
}

#[test]
fn a_game_is_found_at_each_of_its_moves_and_at_its_end() {
    let moves = "h8 i9 j7 a1 b3 c9 d2 e14 f5 g12";
    let points: Vec<Point> = moves.split(' ').map(|it| it.parse().unwrap()).collect();
    let book = read(&format!("{moves}\n"), 0);
    for ply in 0..=points.len() {
        let mut position = Position::from_moves(book.variant(), &points[..ply]).unwrap();
        let next = |it: &Position| {
            book.games(it, &Filter::default())
                .map(|it| it.next)
                .collect::<Vec<_>>()
        };
        assert_eq!(next(&position), [points.get(ply).copied()]);
        position.play(Point::new(14, 1)).unwrap();
        assert_eq!(next(&position), []);
    }
}
