//! Lazy SMP: every thread searches the whole tree, and they help each other through the shared
//! transposition table.

use std::thread;

use super::Analysis;
use super::history::History;
use super::proofs::Proofs;
use super::root::Root;
use super::worker::{Shared, Worker};
use crate::board::{Board, Cell};
use crate::eval::Evaluator;
use crate::limits::Limits;

/// Searches `cells` on this thread and `helpers` more. Only this one reports, decides the end, and
/// has its lines checked by the solver.
pub(super) fn search<'a>(
    (board, evaluator, cells): (Board, Evaluator<'a>, &[Cell]),
    shared: Shared<'a>,
    limits: &'a Limits,
    helpers: usize,
    on_depth: impl FnMut(&mut Root),
) -> (Analysis, History) {
    let root = |board, evaluator, proofs| {
        let mut worker = Worker::new(board, evaluator, shared);
        worker.proofs = proofs;
        Root::new(worker, cells, limits, shared)
    };
    thread::scope(|scope| {
        let mut running = Vec::new();
        for number in 0..helpers {
            if shared.clock.is_up(true) {
                break;
            }
            let board = board.clone();
            let help = move || {
                let evaluator = Evaluator::new(shared.model, &board);
                let mut root = root(board, evaluator, None);
                // Helpers that run ahead fill the table with what the others will need next.
                root.deepen(1 + (number as u32 + 1) % 2, |_| {});
                root
            };
            // A thread that the system refuses only makes the search slower.
            running.extend(thread::Builder::new().spawn_scoped(scope, help));
        }
        // The solver's copies of a crowded board would not fit in a small memory limit.
        let proofs = (!board.is_crowded()).then(|| Box::new(Proofs::new(shared)));
        let mut main = root(board, evaluator, proofs);
        main.deepen(1, on_depth);
        shared.clock.finish();
        for helper in running {
            let mut helper = helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            main.adopt_win(&mut helper);
        }
        (main.analysis(), main.into_history())
    })
}
