//! What the solver adds to the search.

use super::announced::play_out_win;
use super::small_engine;
use crate::board::testing::{random_position, seeded, variant};
use crate::board::{Board, Threat};
use crate::eval::Evaluation;
use crate::game::{BoardSize, Position, Rule, Variant};
use crate::limits::{Limits, StopSignal};
use crate::search::{Analysis, Engine};
use crate::solve::{self, Sentry, Verdict};

/// Positions where the side to move wins by threats, in more than 14 plies, and no quicker by fours.
fn long_attacks(
    variant: Variant,
) -> impl Iterator<Item = (Position, solve::Solution<crate::Point>)> {
    let (mut rng, limits) = (seeded(31), Limits::default().nodes(1500));
    let positions = (0..).map(move |_| random_position(&mut rng, variant, (22, 10), 0.5));
    positions.filter_map(move |position| {
        let found = solve::any_vct(&position, &limits).ok()?;
        let has_vcf = || solve::vcf(&position, &limits).unwrap().verdict != Verdict::NoWin;
        (found.line.len() > 14 && !has_vcf()).then_some((position, found))
    })
}

/// It knows nothing but the rules, so what it sees beyond a few plies the solver has shown it.
fn blind_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_weights(crate::Weights::zero());
    engine.set_evaluation(Evaluation::Segments);
    engine
}

fn every_game() -> impl Iterator<Item = Variant> {
    let bounded = Rule::ALL.map(|rule| variant(15, 15, rule));
    (bounded.into_iter()).chain([Variant::new(BoardSize::INFINITE, Rule::Freestyle)])
}

#[test]
fn a_long_attack_is_seen_from_both_sides() {
    let limits = Limits::default().nodes(400_000);
    for variant in every_game() {
        let (mut position, proof) = long_attacks(variant).next().unwrap();
        let found = blind_engine().search(&position, &limits).unwrap();
        assert!(found.score().is_win(), "{found:?} in {position:?}");
        position.play(proof.line[0]).unwrap();
        let found = blind_engine().search(&position, &limits).unwrap();
        assert!(found.score().is_loss(), "{found:?} in {position:?}");
    }
}

#[test]
fn the_solvers_wins_are_played_out_with_few_nodes() {
    for variant in every_game() {
        for (seed, (position, _)) in (0..).zip(long_attacks(variant).take(2)) {
            let mut engine = blind_engine();
            let found = engine.search(&position, &Limits::default().nodes(400_000));
            // From here on there are too few nodes for the solver.
            let kept = play_out_win(&mut engine, position, found.unwrap(), 3000, seed);
            assert_eq!(kept, Ok(()));
        }
    }
}

#[test]
fn every_line_that_is_shown_is_checked_for_a_loss() {
    for (mut position, proof) in long_attacks(Variant::default()).take(2) {
        position.play(proof.line[0]).unwrap();
        let limits = Limits::default().nodes(300_000).lines(4);
        let found = blind_engine().search(&position, &limits).unwrap();
        assert!(found.lines.iter().all(|it| it.score.is_loss()), "{found:?}");
    }
}

#[test]
fn a_loss_that_the_solver_has_shown_stands_against_deeper_threads() {
    for (mut position, proof) in long_attacks(Variant::default()).take(4) {
        position.play(proof.line[0]).unwrap();
        let (mut engine, stop) = (blind_engine(), StopSignal::default());
        engine.set_threads(4);
        let is_all_lost = |it: &Analysis| it.lines.iter().all(|it| it.score.is_loss());
        let limits = Limits::default().nodes(8_000_000).lines(2).stop_on(&stop);
        let found = engine.search_with_progress(&position, &limits, |so_far| {
            if is_all_lost(so_far) {
                stop.raise();
            }
        });
        assert!(found.as_ref().is_ok_and(is_all_lost), "{found:?}");
    }
}

#[test]
fn a_win_counts_only_if_it_comes_before_the_draw() {
    let open_three: Position = "h8 a1 i8 a15 j8 o1".parse().unwrap();
    let attacks = long_attacks(Variant::default()).take(2);
    let mut engine = blind_engine();
    for position in attacks.map(|it| it.0).chain([open_three]) {
        let mut win_within = |plies: i32| {
            let stones = position.stones().len() + plies as usize;
            let limits = Limits::default().nodes(100_000).draw_at(stones);
            engine.search(&position, &limits).unwrap().score().win_in()
        };
        let plies = win_within(100).unwrap();
        assert!(win_within(plies - 1).is_none_or(|sooner| sooner < plies));
        assert_eq!(win_within(2), None);
        assert!(plies > 3 || win_within(3) == Some(3));
    }
}

#[test]
fn the_solvers_nodes_count_and_repeat() {
    let (position, limits) = ("h8 i9 j7 h7 i6 k8".parse().unwrap(), Limits::default());
    let [first, again] = [(); 2].map(|()| {
        let found = small_engine().search(&position, &limits.clone().nodes(80_000));
        found.map(|found| (found.lines, found.nodes)).unwrap()
    });
    assert_eq!(first, again);
    assert!((80_000..80_400).contains(&first.1), "{}", first.1);
}

#[test]
fn each_move_that_the_sentry_leaves_out_loses_to_fours() {
    for variant in Rule::ALL.map(|rule| variant(10, 10, rule)) {
        let (mut rng, mut checked) = (seeded(32), 0);
        while checked < 6 {
            let position = random_position(&mut rng, variant, (30, 10), 0.5);
            let mut board = Board::new(&position);
            if board.has(board.to_move(), Threat::Five) || board.has(!board.to_move(), Threat::Five)
            {
                continue;
            }
            let Some(defences) = Sentry::new(&board).defences(&mut board, 300) else {
                continue;
            };
            checked += 1;
            let limits = Limits::default().plies(defences.plies - 1);
            for cell in board
                .empty_cells()
                .filter(|it| !defences.cells.contains(it))
            {
                let (point, mut next) = (board.point(cell), position.clone());
                if next.is_legal(point) && next.play(point).is_ok() {
                    let verdict = solve::vcf(&next, &limits).unwrap().verdict;
                    assert_eq!(verdict, Verdict::Win, "{point} in {position:?}");
                }
            }
        }
    }
}
