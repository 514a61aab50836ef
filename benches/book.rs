//! Loading a book of 100,000 scored positions, and exploring a collection of 150,000 games. As a test
//! the collection is a small one.

mod support;

use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use pentad::book::{Book, Filter};
use pentad::{Point, Position};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::print_peak_memory;

/// To each move but the last.
const ANSWERS: u8 = 10;
const DEPTH: u8 = 5;
const GAMES: usize = 150_000;
const PLAYERS: usize = 8_000;

/// Appends the answers at `ply`. Each ply has a row to itself, so no two lines meet.
fn grow(sgf: &mut String, ply: u8) {
    for x in 0..ANSWERS {
        let color = ["B", "W"][usize::from(ply % 2)];
        let [column, row] = [x, ply].map(|it| char::from(b'a' + it));
        let score = 45 - 10 * i32::from(x);
        write!(
            sgf,
            "\n(;{color}[{column}{row}]V[{score}]BS[{score},200000]"
        )
        .expect("a string has room");
        if ply + 1 < DEPTH {
            grow(sgf, ply + 1);
        }
        sgf.push(')');
    }
}

fn load_scores(criterion: &mut Criterion) {
    let mut sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]BK[1]".to_owned();
    grow(&mut sgf, 0);
    sgf.push(')');
    let load = || Book::from_bytes(sgf.as_bytes()).expect("the book is whole");
    let positions = load().positions();
    println!("{positions} positions in {} bytes", sgf.len());

    let mut group = criterion.benchmark_group("book");
    group.throughput(Throughput::Elements(positions as u64));
    group.bench_function("load", |b| b.iter(load));
    group.finish();
}

/// A game of 20 to 70 moves that grows outwards from the centre, so that many share their openings.
fn random_game(rng: &mut impl Rng) -> Vec<Point> {
    let (mut moves, length) = (vec![Point::new(7, 7)], rng.random_range(20..=70));
    while moves.len() < length {
        let reach = (moves.len().isqrt() as i32).min(7);
        let [x, y] = [(); 2].map(|()| 7 + rng.random_range(-reach..=reach));
        if !moves.contains(&Point::new(x, y)) {
            moves.push(Point::new(x, y));
        }
    }
    moves
}

/// The same `count` games in one of three formats.
fn collection(format: &str, count: usize) -> String {
    let (mut rng, mut text) = (ChaCha8Rng::seed_from_u64(1), String::new());
    let mut add = |part: std::fmt::Arguments| text.write_fmt(part).expect("a string has room");
    let letter = |coordinate: i32| char::from(b'a' + coordinate as u8);
    if format == "rif" {
        add(format_args!(
            "<database><rules><rule id=\"1\" name=\"RIF\"/></rules><players>\n"
        ));
        for id in 0..PLAYERS {
            add(format_args!(
                "<player id=\"{id}\" name=\"Player\" surname=\"{id}\"/>\n"
            ));
        }
        add(format_args!("</players><games>\n"));
    }
    for id in 0..count {
        let moves = random_game(&mut rng);
        let [black, white] = [(); 2].map(|()| rng.random_range(0..PLAYERS));
        let result = rng.random_range(0..3);
        let (before, after) = match format {
            "rif" => (
                format!(
                    "<game id=\"{id}\" rule=\"1\" black=\"{black}\" white=\"{white}\" bresult=\"{}\"><move>",
                    ["1", "0", "0.5"][result]
                ),
                "</move></game>".to_owned(),
            ),
            "sgf" => (
                format!(
                    "(;SZ[15]RU[4]PB[Player {black}]PW[Player {white}]RE[{}]",
                    ["B+", "W+", "0"][result]
                ),
                ")".to_owned(),
            ),
            _ => {
                let result = ["1-0", "0-1", "1/2-1/2"][result];
                let tags = format!(
                    "[Black \"Player {black}\"]\n[White \"Player {white}\"]\n[Result \"{result}\"]"
                );
                (
                    format!("[Event \"?\"]\n[Site \"PlayOK\"]\n{tags}\n[GameType \"60\"]\n\n"),
                    format!("{result}\n"),
                )
            }
        };
        add(format_args!("{before}"));
        for (ply, &Point { x, y }) in moves.iter().enumerate() {
            match (format, ply % 2) {
                ("sgf", side) => add(format_args!(
                    ";{}[{}{}]",
                    ["B", "W"][side],
                    letter(x),
                    letter(y)
                )),
                ("playok", 0) => add(format_args!("{}. {}{} ", ply / 2 + 1, letter(x), 15 - y)),
                _ => add(format_args!("{}{} ", letter(x), 15 - y)),
            }
        }
        add(format_args!("{after}\n"));
    }
    text + if format == "rif" {
        "</games></database>"
    } else {
        ""
    }
}

fn explore(criterion: &mut Criterion, count: usize) {
    let mut group = criterion.benchmark_group("explorer");
    group.sampling_mode(SamplingMode::Flat);
    let load = |file: &str| {
        let book = Book::from_bytes(file.as_bytes()).expect("the collection is whole");
        assert_eq!(book.game_count(&Filter::default()), count);
        book
    };
    for format in ["rif", "sgf", "playok"] {
        let file = collection(format, count);
        group.bench_function(format!("load {count} games of {format}"), |b| {
            b.iter(|| load(&file));
        });
    }
    let (book, moves) = (
        load(&collection("rif", count)),
        random_game(&mut ChaCha8Rng::seed_from_u64(1)),
    );
    for (stones, player) in [
        (0, None),
        (1, None),
        (4, None),
        (20, None),
        (1, Some("yer 77")),
    ] {
        let position =
            Position::from_moves(book.variant(), &moves[..stones]).expect("no point comes twice");
        let filter = Filter {
            player: player.map(str::to_owned),
            color: None,
        };
        // This is what a front asks for each position that it shows.
        let answer = || {
            let games: Vec<_> = book.games(&position, &filter).take(20).collect();
            black_box((
                book.moves_among(&position, &filter),
                book.tally(&position, &filter),
                games,
            ));
        };
        let whose = player.map_or("", |_| ", by player");
        group.bench_function(format!("answer at {stones} stones{whose}"), |b| {
            b.iter(answer);
        });
    }
    group.finish();
}

fn main() {
    let is_test = !std::env::args().any(|it| it == "--bench");
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    explore(&mut criterion, if is_test { 500 } else { GAMES });
    print_peak_memory();
    load_scores(&mut criterion);
    criterion.final_summary();
}
