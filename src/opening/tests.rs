//! The engine's choices under the opening rules.

use std::ops::ControlFlow;

use rand::Rng;

use super::*;
use crate::board::testing::seeded;
use crate::game::opening::tests::{opening, random_step};
use crate::game::{Position, Variant};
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
    assert!(matches!(
        steps_at("soosyrv-8", "h8 h9 i9 a1 declare=2")[..],
        [Step::Offer(_)]
    ));
    assert_eq!(steps_at("soosyrv-8", "h8 i9 f6 i8 declare=8"), [Step::Swap]);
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
