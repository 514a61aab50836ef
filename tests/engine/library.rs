//! The library, as another crate sees it.

use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use pentad::review::Review;
use pentad::solve::{self, Budget, Verdict};
use pentad::{Engine, Limits, Move, Position, Record};
use serde_json::{json, to_value};

#[test]
fn results_serialise() {
    let position: Position = "a1 a2 b1 b2 c1 c2 d1 d2".parse().unwrap();
    let analysis = Engine::new().search(&position, &Limits::default()).unwrap();
    assert_eq!(
        to_value(&analysis).unwrap()["lines"],
        json!([{"score": 29_999, "moves": [[4, 0]]}])
    );
    let solution = to_value(solve::auto(&position, &Limits::default()).unwrap()).unwrap();
    assert_eq!(
        (&solution["verdict"], &solution["line"]),
        (&json!("win"), &json!([[4, 0]]))
    );
    let others = (&position, position.to_move(), Move::Pass, Verdict::NoWin);
    let text = "15x15 freestyle: a1 a2 b1 b2 c1 c2 d1 d2";
    assert_eq!(
        to_value(others).unwrap(),
        json!([text, "black", null, "none"])
    );
}

#[test]
fn a_watcher_stops_a_review_and_leaves_its_last_moves() {
    let game = Record::from_bytes(b"h8 i9 j7 h7 i6 k8 j6 k6")
        .unwrap()
        .main_line()
        .unwrap();
    let limits = Limits::default().nodes(2_000);
    let review = |limits: &Limits| Review::new(&mut Engine::new(), game.clone(), limits);
    let last_heard = Arc::new(AtomicU64::new(0));
    let heard = Arc::clone(&last_heard);
    let whole = review(&limits.clone().watch(move |nodes| {
        heard.store(nodes, Ordering::Relaxed);
        ControlFlow::Continue(())
    }));
    assert_eq!(whole.moves().len(), 8);
    let end = last_heard.load(Ordering::Relaxed);
    let stopped = review(&limits.watch(move |nodes| {
        if nodes < end {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }));
    assert!((1..8).contains(&stopped.moves().len()));
    assert_eq!(stopped.moves().last().unwrap().number, 8);
}

#[test]
fn the_solvers_keep_their_released_name_for_limits() {
    fn crosses_threads_and_panics<T: Send + Sync + UnwindSafe + RefUnwindSafe>(value: T) -> T {
        value
    }
    let budget: Budget = crosses_threads_and_panics(Limits::default().nodes(1));
    let solution = solve::vct(&"h8 i9 j7".parse().unwrap(), &budget).unwrap();
    assert_eq!((solution.verdict, solution.nodes), (Verdict::Unknown, 1));
}
