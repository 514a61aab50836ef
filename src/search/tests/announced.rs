//! A win that is announced stays announced, and comes sooner with each move.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::small_engine;
use crate::board::testing::{legal_moves, random_position, seeded, variant};
use crate::game::{Outcome, Position, Rule};
use crate::limits::Limits;
use crate::search::{Analysis, Engine};

/// What the protocol gives under the least memory.
const SMALLEST_TABLE: usize = 64 << 10;

/// Plays out the win that `engine` has `found`, with so many `nodes` a move. The defender searches,
/// and now and then plays any move that blocks what it must. An error says how the win was lost.
pub(super) fn play_out_win(
    engine: &mut Engine,
    mut position: Position,
    mut found: Analysis,
    nodes: u64,
    seed: u64,
) -> Result<(), String> {
    let (us, mut rng, mut defender) = (position.to_move(), seeded(seed), small_engine());
    let limits = Limits::default().nodes(nodes);
    loop {
        let announced = found.score();
        position.play(found.best()).unwrap();
        if position.outcome().is_none() {
            let defences = defender
                .search(&position, &limits.clone().lines(3))
                .unwrap();
            let bounded = position.variant().size().sides().is_some();
            let defence = match rng.random_range(0..8) {
                0 if bounded => legal_moves(&position).choose(&mut rng).copied(),
                1 | 2 => defences.lines.choose(&mut rng).map(|line| line.moves[0]),
                _ => None,
            };
            position.play(defence.unwrap_or(defences.best())).unwrap();
        }
        if position.outcome() == Some(Outcome::Win(us)) && announced.is_win() {
            return Ok(());
        }
        found = (engine.search(&position, &limits)).map_err(|error| error.to_string())?;
        if position.outcome().is_some() || !announced.is_win() || found.score() <= announced {
            return Err(format!("{announced}, then {} in {position}", found.score()));
        }
    }
}

/// Plays game `index` quickly until a side is far ahead. From there that side has `nodes` a move
/// until it announces a win, and then a tenth. Gives the plies announced, and how the win went.
fn announced_win(rule: Rule, index: u64, nodes: u64) -> Option<(i32, Result<(), String>)> {
    let mut position = random_position(&mut seeded(index), variant(15, 15, rule), (6, 7), 0.5);
    let (mut quick, mut engine) = (small_engine(), Engine::new());
    engine.set_table_size(if index.is_multiple_of(2) {
        SMALLEST_TABLE
    } else {
        4 << 20
    });
    while position.outcome().is_none() && position.stones().len() < 60 {
        let search = |engine: &mut Engine, nodes| {
            (engine.search(&position, &Limits::default().nodes(nodes))).unwrap()
        };
        let mut found = search(&mut quick, 500);
        if found.score().value() > 300 {
            found = search(&mut engine, nodes);
        }
        if let Some(plies @ 1..) = found.score().win_in() {
            let result = play_out_win(&mut engine, position, found, nodes / 10, index);
            return Some((plies, result));
        }
        position.play(found.best()).unwrap();
    }
    None
}

/// Checks `count` wins of more than five plies under each rule.
fn check_announced_wins(count: usize, nodes: u64) {
    let mut failures = Vec::new();
    for rule in Rule::ALL {
        let wins = (0..).filter_map(|index| announced_win(rule, index, nodes));
        let wins: Vec<_> = wins.filter(|win| win.0 > 5).take(count).collect();
        let mean = wins.iter().map(|win| win.0).sum::<i32>() as f32 / count as f32;
        println!("{rule}: {count} wins of {mean:.1} plies on average");
        failures.extend(wins.into_iter().filter_map(|win| win.1.err()));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn announced_wins_hold() {
    check_announced_wins(2, 40_000);
}

/// With these nodes the solver at the root announces wins too.
#[test]
#[ignore = "plays for minutes"]
fn announced_wins_hold_at_length() {
    check_announced_wins(200, 100_000);
}
