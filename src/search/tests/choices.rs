//! What the limits and settings change, and what they must not.

use std::collections::{HashMap, HashSet};

use super::{search, set_up, small_engine};
use crate::board::testing::{random_position, seeded, variant};
use crate::game::{Color, Point, Position, Rule, Variant};
use crate::lab::bench;
use crate::limits::{Limits, StopSignal};
use crate::search::SearchError;

fn opening() -> Position {
    bench::positions(Variant::default()).unwrap().swap_remove(0)
}

/// White must block on 4,0.
fn facing_a_four() -> Position {
    let four = [(0, 0), (1, 0), (2, 0), (3, 0)];
    set_up(Variant::default(), &four, &[], Color::White)
}

#[test]
fn a_cleared_engine_repeats_itself() {
    let (position, mut engine) = (opening(), small_engine());
    let first = search(&position, 20_000);
    engine
        .search(&position, &Limits::default().depth(5))
        .unwrap();
    engine.clear();
    let again = engine
        .search(&position, &Limits::default().nodes(20_000))
        .unwrap();
    assert_eq!((again.lines, again.nodes), (first.lines, first.nodes));
    assert!((20_000..20_200).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn progress_tells_of_each_depth_and_changes_nothing() {
    let (limits, mut depths) = (Limits::default().depth(7), Vec::new());
    let watched = small_engine()
        .search_with_progress(&opening(), &limits, |so_far| depths.push(so_far.depth));
    let (watched, plain) = (
        watched.unwrap(),
        small_engine().search(&opening(), &limits).unwrap(),
    );
    assert_eq!(depths, [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!((watched.lines, watched.nodes), (plain.lines, plain.nodes));
}

#[test]
fn several_lines_are_distinct_legal_and_sorted() {
    let mut rng = seeded(9);
    for (rule, nodes) in Rule::ALL.repeat(6).into_iter().zip((100..).step_by(150)) {
        let position = random_position(&mut rng, variant(11, 11, rule), (30, 9), 0.6);
        let found = small_engine().search(&position, &Limits::default().nodes(nodes).lines(5));
        let lines = found.unwrap().lines;
        let firsts: HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
        assert_eq!(firsts.len(), 5);
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score), "{lines:?}");
        for line in lines {
            let mut position = position.clone();
            for point in line.moves {
                assert!(position.is_legal(point), "{point} in {position:?}");
                position.play(point).unwrap();
            }
        }
    }
}

#[test]
fn barred_moves_leave_the_best_of_the_rest() {
    let (position, block) = (facing_a_four(), Point::new(4, 0));
    let barring = |points: Vec<Point>| {
        small_engine().search(&position, &Limits::default().depth(3).exclude(points))
    };
    let found = barring(vec![block]).unwrap();
    assert_ne!(found.best(), block);
    assert_eq!(found.score().win_in(), Some(-2));

    let mut all: Vec<_> = position.variant().size().points().collect();
    assert_eq!(barring(all.clone()), Err(SearchError::AllExcluded));
    let last = all.pop();
    assert_eq!(barring(all).ok().map(|found| found.best()), last);
}

#[test]
fn a_search_that_is_stopped_at_once_still_blocks() {
    let stop = StopSignal::default();
    stop.raise();
    let found = small_engine().search(&facing_a_four(), &Limits::default().stop_on(&stop));
    assert_eq!(found.unwrap().best(), Point::new(4, 0));
}

#[test]
fn several_threads_find_the_same_forced_win() {
    let twos = [(7, 7), (8, 7), (9, 8), (9, 9)];
    let position = set_up(Variant::default(), &twos, &[(0, 0)], Color::Black);
    let mut engine = small_engine();
    engine.set_threads(3);
    let found = engine
        .search(&position, &Limits::default().depth(10))
        .unwrap();
    assert_eq!(found.score().win_in(), Some(5));
    assert_eq!(search(&position, 10_000).score(), found.score());
}

#[test]
fn every_thread_searches() {
    use std::ops::ControlFlow::{Break, Continue};
    use std::sync::{Arc, Mutex};

    let reports = Arc::new(Mutex::new(HashMap::new()));
    let all_work = |reports: &HashMap<_, u32>| reports.values().filter(|&&it| it > 9).count() == 3;
    let heard = Arc::clone(&reports);
    let limits = Limits::default().nodes(3_000_000).watch(move |_| {
        let mut heard = heard.lock().unwrap();
        *heard.entry(std::thread::current().id()).or_default() += 1;
        if all_work(&heard) {
            Break(())
        } else {
            Continue(())
        }
    });
    let mut engine = small_engine();
    engine.set_threads(3);
    engine.search(&opening(), &limits).unwrap();
    assert!(all_work(&reports.lock().unwrap()));
}

#[test]
fn a_watcher_hears_progress_within_a_depth_and_stops_the_search_there() {
    use std::ops::ControlFlow::{Break, Continue};

    let moves = crate::game::parse_points("h8i9j7").unwrap();
    let position = Position::from_moves(Variant::default(), &moves).unwrap();
    let search = |limits: Limits| small_engine().search(&position, &limits).unwrap();
    let [before, after] = [10, 11].map(|depth| search(Limits::default().depth(depth)).nodes);
    let midway = before.midpoint(after);
    let watcher = move |nodes| {
        if nodes < midway {
            Continue(())
        } else {
            Break(())
        }
    };
    let stopped = search(Limits::default().depth(11).watch(watcher));
    assert_eq!(stopped.depth, 10);
    assert!((midway..after.min(midway + 1000)).contains(&stopped.nodes));
}
