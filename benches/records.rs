//! Opening a library as large as the largest that players have published: 11 million moves and
//! 3.6 million labels. As a test it opens a small one.

mod support;

use criterion::{Criterion, SamplingMode, Throughput};
use pentad::Collection;
use pentad::record::Selection;
use support::print_peak_memory;

/// How many answers each position has, ply by ply.
const LARGE: [u8; 7] = [11, 10, 10, 10, 10, 10, 10];
const SMALL: [u8; 3] = [11, 10, 10];
/// Of so many moves one has a label, and one a comment.
const MOVES_PER_LABEL: u64 = 3;
const MOVES_PER_COMMENT: u64 = 100;

/// A file in RenLib's format.
struct Library {
    bytes: Vec<u8>,
    moves: u64,
}

impl Library {
    fn new(answers: &[u8]) -> Self {
        let bytes = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff".to_vec();
        let mut library = Self { bytes, moves: 0 };
        library.grow(answers, 0);
        library
    }

    /// Appends the answers at `ply`, which has a row to itself.
    fn grow(&mut self, answers: &[u8], ply: u8) {
        let [count, deeper @ ..] = answers else {
            return;
        };
        for x in 0..*count {
            self.moves += 1;
            let has_label = self.moves.is_multiple_of(MOVES_PER_LABEL);
            let has_comment = self.moves.is_multiple_of(MOVES_PER_COMMENT);
            let flags = u8::from(x + 1 < *count) << 7
                | u8::from(deeper.is_empty()) << 6
                | u8::from(has_comment) << 3
                | u8::from(has_label);
            self.bytes.extend([16 * ply + x + 1, flags]);
            for (is_there, field) in [
                (has_label, &b"\0\x01"[..]),
                (has_comment, b"The only defence.\0"),
                (has_label, b"a\0"),
            ] {
                if is_there {
                    self.bytes.extend(field);
                }
            }
            self.grow(deeper, ply + 1);
        }
    }
}

fn main() {
    let is_test = !std::env::args().any(|it| it == "--bench");
    let library = Library::new(if is_test { &SMALL } else { &LARGE });
    let (moves, megabytes) = (library.moves, library.bytes.len() / 1_000_000);
    println!(
        "{moves} moves and {} labels in {megabytes} MB",
        moves / MOVES_PER_LABEL
    );

    // This is what every front does to show a file's first position.
    let open = || {
        let file = Collection::open(&library.bytes, Some("lib"));
        let game = file.and_then(|it| it.select(Selection::default()));
        let game = game.expect("the library is whole");
        assert_eq!(game.record().move_count() as u64, moves);
    };
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("open");
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(moves));
    group.bench_function("lib", |b| b.iter(open));
    group.finish();
    criterion.final_summary();
    print_peak_memory();
}
