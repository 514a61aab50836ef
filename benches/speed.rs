//! Make and undo, evaluation and search. The throughput is in moves, which are the search's nodes.

use criterion::{Criterion, Throughput};
use pentad::lab::workload::Workload;
use pentad::{BoardSize, Engine, Evaluation, Limits, Point, Position, Rule, Variant};

const SEARCH_NODES: u64 = 20_000;

fn moves(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("moves");
    group.throughput(Throughput::Elements(Workload::MOVES as u64));
    let mut workload = Workload::new(Evaluation::Segments);
    group.bench_function("make and undo", |b| b.iter(|| workload.make_and_undo()));
    group.bench_function("with segments rescanned", |b| b.iter(|| workload.rescan()));
    group.bench_function("with segments updated", |b| b.iter(workload.updater()));
    let mut workload = Workload::new(Evaluation::Intersections);
    group.bench_function("with intersections updated", |b| b.iter(workload.updater()));
    let mut workload = Workload::new(Evaluation::Network);
    group.bench_function("with the network updated", |b| b.iter(workload.updater()));
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(SEARCH_NODES));
    let bounded = Variant::default().size();
    let opening = [(7, 7), (8, 8), (9, 6)].map(|(x, y)| Point::new(x, y));
    for (size, rule) in [
        (bounded, Rule::Freestyle),
        (bounded, Rule::Renju),
        (BoardSize::INFINITE, Rule::Freestyle),
    ] {
        let position = Position::from_moves(Variant::new(size, rule), &opening).unwrap();
        let (mut engine, limits) = (Engine::new(), Limits::default().nodes(SEARCH_NODES));
        engine.set_table_size(1 << 20);
        group.bench_function(format!("{rule} {size}"), |b| {
            b.iter(|| {
                engine.clear();
                engine.search(&position, &limits)
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion);
    search(&mut criterion);
    criterion.final_summary();
}
