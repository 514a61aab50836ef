use std::fs;
use std::sync::LazyLock;

use rand::Rng;

use super::dataset::Sample;
use super::examples::{Example, TermIndex, for_each_example};
use super::games::Reader;
use super::loss::Totals;
use super::play::{play_out, think};
use super::{Dataset, Player, Schedule, SelfPlay, Shard, fit};
use crate::board::testing::seeded;
use crate::board::{Board, Pattern, Threat};
use crate::cpu::Simd;
use crate::eval::{Evaluation, Evaluator, Model, Term, Weights};
use crate::game::{Color, Position, Rule, Variant};
use crate::lab::stats::GameResult;
use crate::limits::Limits;
use crate::solve::{self, Verdict};

const BOTH: Evaluation = Evaluation::Intersections;

pub(super) fn selfplay(variant: Variant, games: u32) -> SelfPlay {
    SelfPlay {
        variant,
        player: Player {
            weights: Weights::hand_set(),
            evaluation: BOTH,
            nodes: 200,
        },
        seed: 1,
        games,
        shard: Shard::WHOLE,
    }
}

pub(super) fn samples(run: &SelfPlay) -> Vec<Sample> {
    let mut engine = run.player.engine();
    let games = (0..).flat_map(|number| run.family(&mut engine, number));
    let games = games.take(run.games as usize);
    games.map(|game| (run.variant, game)).collect()
}

pub(super) static FREESTYLE: LazyLock<Vec<Sample>> =
    LazyLock::new(|| samples(&selfplay(Variant::default(), 40)));

/// The score of each quiet position of a game and of its best move, as the search has them.
fn scores_in_search(weights: &Weights, (variant, game): &Sample) -> Vec<(i32, i32)> {
    let model = Model::new(weights.clone(), BOTH);
    let mut position = Position::from_moves(*variant, &game.opening).unwrap();
    let mut scores = Vec::new();
    for turn in &game.turns {
        let mut board = Board::new(&position);
        if !board.has(!board.to_move(), Threat::Five) && board.quick_win().is_none() {
            let (best, is_threatened) = (board.cell_at(turn.best), board.defences().is_some());
            let mut evaluator = Evaluator::new(&model, &board);
            let moves = evaluator.policy(Simd::BASELINE, &board);
            let best = if is_threatened {
                moves.score_answer(best)
            } else {
                moves.score(best, board.crossings(best))
            };
            scores.push((evaluator.evaluate(&board), best));
        }
        position.play(turn.played).unwrap();
    }
    scores
}

#[test]
fn examples_add_up_to_the_scores_that_the_search_uses() {
    let mut rng = seeded(4);
    let random = Weights::from_fn(|_, _| rng.random_range(-20..=20));
    let weights = Weights::from_fn(|to_move, term| match term {
        Term::Segment(Pattern::EMPTY) => 0,
        _ => random.get(to_move, term.shared()),
    });
    let (terms, mut moves_checked): (Vec<_>, _) = (Term::all().collect(), 0);
    for (size, rule) in [
        ("15", Rule::Freestyle),
        ("11x9", Rule::Renju),
        ("infinite", Rule::Caro),
    ] {
        for sample in samples(&selfplay(Variant::new(size.parse().unwrap(), rule), 3)) {
            let mut expected = scores_in_search(&weights, &sample).into_iter();
            for_each_example(sample.0, &sample.1, |example| {
                let weight = |&term: &TermIndex| {
                    i32::from(weights.get(example.to_move, terms[usize::from(term)]))
                };
                let counted = example.segments.iter().chain(&example.intersections);
                let sum: i32 = counted
                    .map(|(term, count)| weight(term) * *count as i32)
                    .sum();
                let (position, best_move) = expected.next().unwrap();
                assert_eq!(sum / Term::PER_POINT, position);
                if let Some(best) = example.moves.first() {
                    assert_eq!(best.iter().map(weight).sum::<i32>(), best_move);
                    moves_checked += 1;
                }
            });
            assert_eq!(expected.next(), None);
        }
    }
    assert!(moves_checked > 50);
}

#[test]
fn the_gradient_is_the_derivative_of_the_loss() {
    const STEP: f32 = 0.01;
    let example = Example {
        to_move: Color::Black,
        label: 0.7,
        segments: vec![(0, 2.0), (1, 3.0)],
        intersections: Vec::new(),
        moves: [&[2, 3][..], &[3, 4, 4], &[4]].map(Into::into).to_vec(),
    };
    let measure = |weights: [f32; 5]| {
        let (mut totals, mut gradient) = (Totals::default(), [0.0; 5]);
        totals.add(&example, Evaluation::Segments, &weights, &mut gradient);
        (
            (totals.mean().positions + totals.mean().moves) as f32,
            gradient,
        )
    };
    let weights = [0.3, -0.4, 0.5, -0.2, 0.1];
    for (index, gradient) in measure(weights).1.into_iter().enumerate() {
        let [below, above] = [-STEP, STEP].map(|step| {
            let mut moved = weights;
            moved[index] += step;
            measure(moved).0
        });
        assert!(
            (gradient - (above - below) / (2.0 * STEP)).abs() < 1e-3,
            "weight {index}"
        );
    }
}

#[test]
fn a_fit_learns_and_keeps_the_symmetries() {
    let data = Dataset::new(samples(&selfplay(Variant::default(), 200))).unwrap();
    let fit = fit(&data, &Weights::zero(), BOTH, Schedule::new(3, 0), |_| {});
    assert!(fit.after.positions < fit.before.positions);
    assert!(fit.after.moves < 0.9 * fit.before.moves);
    assert!(fit.weights.is_color_blind());
    let weight = |pattern| fit.weights.get(Color::Black, Term::Segment(pattern));
    assert!(Pattern::all().all(|pattern| weight(pattern) == weight(pattern.mirrored())));
}

#[test]
fn the_same_games_are_held_out_whatever_is_read_with_them() {
    let held_out = |samples: Vec<Sample>| {
        let validation = Dataset::new(samples).unwrap().validation;
        validation
            .into_iter()
            .map(|(_, game)| game.index)
            .collect::<Vec<_>>()
    };
    let alone = held_out(FREESTYLE.clone());
    // The games of a family share positions, so they are held out together.
    assert!(
        alone.len() % 4 == 0 && (4..=8).contains(&alone.len()),
        "{alone:?}"
    );
    let others = samples(&selfplay(
        Variant::new("9".parse().unwrap(), Rule::Freestyle),
        40,
    ));
    let both: Vec<_> = alone.iter().flat_map(|&index| [index; 2]).collect();
    assert_eq!(held_out([&FREESTYLE[..], &others[..]].concat()), both);
    assert_eq!(held_out(FREESTYLE[1..3].to_vec()).len(), 1);
}

#[test]
fn a_game_that_is_given_twice_counts_once() {
    let data = Dataset::new([&FREESTYLE[..], &FREESTYLE[5..20]].concat()).unwrap();
    assert_eq!(data.games(), FREESTYLE.len());
}

#[test]
fn the_solver_labels_wins_that_the_search_missed() {
    let mut run = selfplay(Variant::default(), 20);
    (run.player.weights, run.player.nodes) = (Weights::zero(), 400);
    let mut labelled = 0;
    for (variant, game) in samples(&run) {
        let mut position = Position::from_moves(variant, &game.opening).unwrap();
        // Play stops at the first win that the search announces.
        for turn in &game.turns[..game.turns.len() - 1] {
            if turn.score.is_win() {
                let found = solve::any_vct(&position, &Limits::default().nodes(1200)).unwrap();
                assert_eq!((found.verdict, found.line[0]), (Verdict::Win, turn.best));
                labelled += 1;
            }
            position.play(turn.played).unwrap();
        }
    }
    assert!(labelled > 0);
}

#[test]
fn a_run_that_is_cut_anywhere_goes_on_to_the_same_file() {
    let (folder, run) = (
        tempfile::tempdir().unwrap(),
        selfplay(Variant::default(), 3),
    );
    let path = folder.path().join("run.games");
    run.run(&path, |_| {}).unwrap();
    let whole = fs::read(&path).unwrap();
    for length in (49..whole.len()).step_by(41) {
        fs::write(&path, &whole[..length]).unwrap();
        run.run(&path, |_| {}).unwrap();
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {length}");
    }
}

#[test]
fn any_changed_byte_of_a_file_is_noticed() {
    let whole = include_bytes!("../../../tests/samples/v1/selfplay.games");
    let read = |bytes: &[u8]| Reader::new(bytes)?.collect::<anyhow::Result<Vec<_>>>();
    assert_eq!(read(whole).unwrap().len(), 4);
    for index in 0..whole.len() {
        let mut damaged = whole.to_vec();
        damaged[index] ^= 0x10;
        assert!(read(&damaged).is_err(), "byte {index}");
    }
}

/// Plays so many `games`, and gives the positions, the mean win chance and the mean result in each
/// band of win chances.
fn calibration<const BANDS: usize>(games: u32, nodes: u64) -> [(f32, f32, f32); BANDS] {
    let variant = Variant::default();
    let player = Player::new(Weights::embedded(variant.rule()), None, variant, nodes);
    let (mut engine, mut bands) = (player.engine(), [(0.0, 0.0, 0.0); BANDS]);
    for index in 0..games {
        let start = player.opening(&mut engine, variant, 3, index);
        let stones = start.stones().len();
        let (turns, outcome) = play_out(start, |position| think(&mut engine, position, nodes));
        for (ply, turn) in (stones..).zip(turns).filter(|it| !it.1.score.is_decided()) {
            let chance = turn.score.win_chance();
            let band = ((chance * BANDS as f32) as usize).min(BANDS - 1);
            let (count, chances, results) = &mut bands[band];
            *count += 1.0;
            *chances += chance;
            *results += GameResult::of(outcome, Color::BOTH[ply % 2]).points();
        }
    }
    bands.map(|(count, chances, results)| (count, chances / count, results / count))
}

#[test]
fn win_chances_roughly_match_the_results() {
    for (_, chance, result) in calibration::<3>(60, 300) {
        assert!((chance - result).abs() < 0.12, "{chance} gave {result}");
    }
}

#[test]
#[ignore = "plays for minutes"]
fn win_chances_match_the_results_at_length() {
    let bands = calibration::<5>(1000, 10_000);
    println!("positions, mean win chance, mean result: {bands:.3?}");
    for (_, chance, result) in bands {
        assert!((chance - result).abs() < 0.05, "{chance} gave {result}");
    }
}
