//! Loading a book of 100,000 positions, each with its scores.

use std::fmt::Write;

use criterion::{Criterion, Throughput};
use pentad::book::Book;

/// To each move but the last.
const ANSWERS: u8 = 10;
const DEPTH: u8 = 5;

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

fn main() {
    let mut sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]BK[1]".to_owned();
    grow(&mut sgf, 0);
    sgf.push(')');
    let load = || Book::from_bytes(sgf.as_bytes()).expect("the book is whole");
    let positions = load().positions();
    println!("{positions} positions in {} bytes", sgf.len());

    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("book");
    group.throughput(Throughput::Elements(positions as u64));
    group.bench_function("load", |b| b.iter(load));
    group.finish();
    criterion.final_summary();
}
