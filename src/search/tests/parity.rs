//! What the solver proves in N nodes, the search shows within 10 N + 50,000.

use super::small_engine;
use crate::board::testing::{random_position, seeded, variant};
use crate::game::{Outcome, Position, Rule};
use crate::limits::{Limits, StopSignal};
use crate::search::Engine;
use crate::solve::{self, Verdict};

/// A turn of a game's winner that the solver proves.
struct ProvedTurn {
    position: Position,
    solver_nodes: u64,
    /// The winner's turn before it, which the solver does not prove.
    previous: Position,
}

/// The turns of the winner of a quick game, the last one first.
fn winners_turns(rule: Rule, index: u64) -> Vec<Position> {
    let mut position = random_position(&mut seeded(index), variant(15, 15, rule), (6, 7), 0.5);
    let (mut engine, mut turns) = (small_engine(), Vec::new());
    while position.outcome().is_none() && position.stones().len() < 70 {
        turns.push(position.clone());
        let found = engine.search(&position, &Limits::default().nodes(2000));
        position.play(found.unwrap().best()).unwrap();
    }
    turns.retain(|it| position.outcome() == Some(Outcome::Win(it.to_move())));
    turns.reverse();
    turns
}

/// The earliest of the winner's `turns` from which the solver proves each with so many `nodes`.
fn earliest_proved(turns: Vec<Position>, nodes: u64) -> Option<ProvedTurn> {
    let mut proved = None;
    for turn in turns {
        let found = solve::auto(&turn, &Limits::default().nodes(nodes)).unwrap();
        if found.verdict != Verdict::Win {
            return proved.map(|(position, solver_nodes)| ProvedTurn {
                position,
                solver_nodes,
                previous: turn,
            });
        }
        proved = Some((turn, found.nodes));
    }
    None
}

fn shows_win(engine: &mut Engine, turn: &ProvedTurn) -> bool {
    let stop = StopSignal::default();
    let limits = Limits::default().nodes(10 * turn.solver_nodes + 50_000);
    let found = engine.search_with_progress(&turn.position, &limits.stop_on(&stop), |so_far| {
        if so_far.score().is_win() {
            stop.raise();
        }
    });
    found.unwrap().score().is_win()
}

/// Checks `count` games of freestyle and of renju. The solver has so many `nodes`, and so has the
/// search of the previous turn that fills the table.
fn check_parity(count: usize, nodes: u64) {
    let turns = [Rule::Freestyle, Rule::Renju].into_iter().flat_map(|rule| {
        let games = (0..).map(move |index| winners_turns(rule, index));
        (games.filter_map(|turns| earliest_proved(turns, nodes))).take(count)
    });
    let (mut when_empty, mut when_full, all) = (0, 0, 2 * count);
    for turn in turns {
        let mut engine = Engine::new();
        when_empty += usize::from(shows_win(&mut engine, &turn));
        engine.clear();
        let limits = Limits::default().nodes(nodes);
        engine.search(&turn.previous, &limits).unwrap();
        when_full += usize::from(shows_win(&mut engine, &turn));
    }
    println!("of {all} wins, {when_empty} with an empty table and {when_full} with a full one");
    assert!(100 * when_empty.min(when_full) >= 97 * all);
}

#[test]
fn the_search_shows_what_the_solver_proves() {
    check_parity(2, 5000);
}

#[test]
#[ignore = "plays for minutes"]
fn the_search_shows_what_the_solver_proves_at_length() {
    check_parity(100, 100_000);
}
