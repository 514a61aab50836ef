//! Opening a library of a million moves, each with a label and every tenth with a comment.

use criterion::{Criterion, Throughput};
use pentad::Record;

/// To each move but the last.
const ANSWERS: u8 = 10;
const DEPTH: u8 = 6;

/// Appends the answers at `ply` in RenLib's format. Each ply has a row to itself.
fn grow(bytes: &mut Vec<u8>, ply: u8) {
    for x in 0..ANSWERS {
        let (has_sibling, is_leaf, has_comment) = (x + 1 < ANSWERS, ply + 1 == DEPTH, x == 0);
        let flags =
            u8::from(has_sibling) << 7 | u8::from(is_leaf) << 6 | u8::from(has_comment) << 3;
        bytes.extend([16 * ply + x + 1, flags | 1, 0, 1]);
        if has_comment {
            bytes.extend(b"The only defence.\0");
        }
        bytes.extend(b"a\0");
        if !is_leaf {
            grow(bytes, ply + 1);
        }
    }
}

/// Linux alone says.
fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|it| it.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
}

fn main() {
    let mut library = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff".to_vec();
    grow(&mut library, 0);
    let open = |bytes: &[u8]| Record::from_bytes(bytes).expect("the library is whole");
    let sgf = open(&library).to_sgf().into_bytes();

    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("open");
    group.throughput(Throughput::Elements(
        (1..=DEPTH)
            .map(|ply| u64::from(ANSWERS).pow(ply.into()))
            .sum(),
    ));
    for (name, bytes) in [("lib", &library), ("sgf", &sgf)] {
        group.bench_function(name, |b| b.iter(|| open(bytes)));
    }
    group.finish();
    criterion.final_summary();
    print_peak_memory();
}
