//! The engine's choices under the opening rules.

use std::assert_matches;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;

use super::*;
use crate::board::testing::seeded;
use crate::game::opening::tests::{opening, random_step, renju};
use crate::game::{BoardSize, Outcome, Position, Variant};
use crate::limits::Limits;
use crate::search::Engine;

fn steps_at(rule: &str, steps: &str) -> Vec<Step> {
    let limits = Limits::default().nodes(6_000);
    let decision = choose(&mut Engine::new(), &opening(rule, steps), &limits, 1);
    decision.unwrap().steps
}

#[test]
fn the_engine_has_legal_steps_wherever_it_takes_over() {
    let (mut rng, mut engine) = (seeded(3), Engine::new());
    engine.set_table_size(1 << 18);
    let stopped = Limits::default().watch(|_| ControlFlow::Break(()));
    let limits = [
        Limits::default().nodes(0),
        Limits::default().nodes(400),
        stopped,
    ];
    for &rule in OpeningRule::ALL {
        for (size, connect) in [("15", 5), ("9x10", 3), ("infinite", 5), ("3", 3)] {
            let variant = Variant::new(size.parse().unwrap(), rule.usual_rule());
            let Ok(empty) = Opening::new(rule, variant.with_connect(connect).unwrap()) else {
                continue;
            };
            for limits in limits.iter().cycle().take(6) {
                let mut game = empty.clone();
                while !game.is_settled() && !game.actions().is_empty() {
                    if rng.random_bool(0.6) {
                        game.take(random_step(&mut rng, &game)).unwrap();
                        continue;
                    }
                    let seat = game.actor();
                    for step in choose(&mut engine, &game, limits, rng.random())
                        .unwrap()
                        .steps
                    {
                        assert_eq!(game.actor(), seat);
                        assert_eq!(game.take(step), Ok(()), "{game:?}");
                    }
                    assert!(game.actor() != seat || game.is_settled(), "{game:?}");
                }
            }
        }
    }
}

#[test]
fn the_engine_takes_the_better_colour() {
    for (rule, black_leads, white_leads) in [
        ("swap", "h8 a1 i8", "a1 h8 o15"),
        (
            "swap2",
            "h8 a1 i8 add-two a15 i9",
            "a1 h8 o15 add-two i8 a15",
        ),
        ("swap-first", "h8", "a1"),
        ("yamaguchi", "h8 h9 i9 declare=1", "h8 i9 f6 declare=12"),
        ("taraguchi-10", "h8 i9 i7 e11 h7", "h8 i9 f6 i8 d12"),
    ] {
        assert_eq!(steps_at(rule, black_leads), [Step::Swap], "{rule}");
        assert!(
            matches!(steps_at(rule, white_leads)[..], [Step::Place(_)]),
            "{rule}"
        );
    }
    assert_matches!(
        steps_at("soosyrv-8", "h8 h9 i9 a1 declare=2")[..],
        [Step::Offer(_)]
    );
    assert_eq!(steps_at("soosyrv-8", "h8 i9 f6 i8 declare=8"), [Step::Swap]);
}

#[test]
fn the_searches_of_a_decision_share_its_nodes() {
    const NODES: u64 = 20_000;
    for (rule, steps) in [
        ("swap2", ""),
        ("yamaguchi", ""),
        ("soosyrv-8", "h8 h9 j10"),
        ("taraguchi-10", "h8 h9 j10 i9 swap"),
    ] {
        let heard = Arc::new(AtomicU64::new(0));
        let most = heard.clone();
        let limits = Limits::default().nodes(NODES).watch(move |nodes| {
            most.fetch_max(nodes, Relaxed);
            ControlFlow::Continue(())
        });
        choose(&mut Engine::new(), &opening(rule, steps), &limits, 1).unwrap();
        let nodes = heard.load(Relaxed);
        assert!(
            (NODES / 2..NODES + NODES / 20).contains(&nodes),
            "{rule}: {nodes}"
        );
    }
}

#[test]
fn the_engine_has_a_repertoire() {
    for rule in ["rif", "yamaguchi", "soosyrv-8"] {
        let name = |seed| {
            let (empty, limits) = (opening(rule, ""), Limits::default().nodes(5_000));
            let steps = choose(&mut Engine::new(), &empty, &limits, seed)
                .unwrap()
                .steps;
            let three = Opening::from_steps(empty.rule(), renju(), steps).unwrap();
            Name::of(three.position()).unwrap()
        };
        let names: HashSet<Name> = (0..16).map(name).collect();
        assert!(names.len() >= 3, "{rule}: {names:?}");
    }
}

#[test]
fn white_keeps_the_worst_offer() {
    let kept = steps_at("yamaguchi", "h8 h9 i9 declare=3 g7 offer=i8/b2/i10");
    assert_eq!(kept, ["keep=b2".parse().unwrap()]);
}

#[test]
fn searching_makes_a_proposal_more_even() {
    let (mut engine, variant) = (Engine::new(), Variant::default());
    let empty = Opening::new(OpeningRule::Swap2, variant).unwrap();
    let mut imbalance = |nodes| -> i32 {
        let of_seed = |seed| {
            let decision = choose(&mut engine, &empty, &Limits::default().nodes(nodes), seed);
            let three = Opening::from_steps(empty.rule(), variant, decision.unwrap().steps);
            let position: Position = three.unwrap().position().clone();
            engine.clear();
            let analysis = engine.search(&position, &Limits::default().nodes(3000));
            analysis.unwrap().score().value().abs()
        };
        (0..6).map(of_seed).sum()
    };
    let (blind, searched) = (imbalance(0), imbalance(30_000));
    assert!(2 * searched < blind, "{searched} against {blind}");
}

/// The first seat's points in a game at `limits`. The seat `careless` takes its steps at random,
/// though a stone that only declines the last swap is searched for like any move.
fn play_out(rule: OpeningRule, careless: Seat, seed: u64, limits: &Limits) -> f64 {
    let variant = Variant::new(BoardSize::default(), rule.usual_rule());
    let (mut game, mut rng) = (Opening::new(rule, variant).unwrap(), seeded(seed));
    let mut engines = [Engine::new(), Engine::new()];
    while !game.actions().is_empty() && game.position().stones().len() < 200 {
        let engine = &mut engines[game.actor() as usize];
        if game.is_settled() || game.actor() != careless {
            let steps = choose(engine, &game, limits, rng.random()).unwrap().steps;
            steps.into_iter().try_for_each(|it| game.take(it)).unwrap();
            continue;
        }
        let step = random_step(&mut rng, &game);
        game.take(step.clone()).unwrap();
        if game.is_settled() && matches!(step, Step::Place(_)) {
            game.undo();
            let best = engine.search(game.position(), limits).unwrap().best();
            game.take(Step::Place(best)).unwrap();
        }
    }
    match game.position().outcome() {
        Some(Outcome::Win(color)) => f64::from(game.seat_of(color) == Seat::First),
        _ => 0.5,
    }
}

/// The points that searched steps win against random ones, over so many games under `rule`.
fn points_against_random(rule: OpeningRule, games: u64, nodes: u64) -> f64 {
    let limits = Limits::default().nodes(nodes);
    let game = |seed: u64| match seed % 2 {
        0 => play_out(rule, Seat::Second, seed, &limits),
        _ => 1.0 - play_out(rule, Seat::First, seed, &limits),
    };
    let points = (0..games).map(game).sum();
    println!("{rule}: {points} of {games}");
    points
}

const RULES_WITH_CHOICES: [OpeningRule; 3] = [
    OpeningRule::Swap2,
    OpeningRule::Soosyrv8,
    OpeningRule::Taraguchi10,
];

#[test]
fn searched_choices_beat_random_ones() {
    let points = RULES_WITH_CHOICES.map(|rule| points_against_random(rule, 8, 300));
    assert!(points.iter().sum::<f64>() > 12.0, "{points:?}");
}

#[test]
#[ignore = "takes minutes"]
fn searched_choices_beat_random_ones_at_length() {
    let points = RULES_WITH_CHOICES.map(|rule| points_against_random(rule, 100, 5_000));
    assert!(points.iter().all(|&it| it >= 70.0), "{points:?}");
}

/// How many of `count` openings, found with `nodes`, stay even under ten times that search.
fn openings_that_stay_even(game: &str, stones: Option<usize>, count: usize, nodes: u64) -> usize {
    let limits = |nodes| Limits::default().nodes(nodes);
    let (variant, mut engine) = (game.parse::<Position>().unwrap().variant(), Engine::new());
    let series = Series::new(&mut engine, variant, stones, 1, limits(nodes));
    let stays_even = |opening: &Position| {
        let score = Engine::new()
            .search(opening, &limits(10 * nodes))
            .unwrap()
            .score();
        (0.35..=0.65).contains(&score.win_chance())
    };
    let even = series.take(count).filter(stays_even).count();
    println!("{game} {even} of {count}");
    even
}

#[test]
fn a_series_stays_even_under_ten_times_the_search() {
    assert!(openings_that_stay_even("15 freestyle:", None, 8, 1_000) >= 5);
}

#[test]
#[ignore = "takes minutes"]
fn a_series_stays_even_under_ten_times_the_search_at_length() {
    for (game, stones) in [
        ("15 freestyle:", None),
        ("15 renju:", Some(5)),
        ("20 standard:", Some(4)),
    ] {
        assert!(openings_that_stay_even(game, stones, 50, 20_000) >= 40);
    }
}
