use std::fs;
use std::sync::LazyLock;

use rand::RngExt;

use super::calibrate::DEEP_NODES;
use super::dataset::Sample;
use super::examples::{Example, TermIndex, for_each_example};
use super::games::{Reader, TrainingGame, Writer};
use super::loss::Totals;
use super::play::{play_out, think};
use super::{Dataset, Player, Schedule, SelfPlay, Shard, fit};
use crate::board::testing::seeded;
use crate::board::{Board, Pattern, Threat};
use crate::cpu::Simd;
use crate::eval::{Calibration, Evaluation, Evaluator, Model, Term, Weights};
use crate::game::{BoardSize, Color, Position, Rule, Variant};
use crate::lab::stats::GameResult;
use crate::limits::Limits;
use crate::search::Engine;
use crate::solve::{self, Verdict};

const BOTH: Evaluation = Evaluation::Intersections;
const SAMPLE_FILES: [&[u8]; 2] = [
    include_bytes!("../../../tests/samples/v1/selfplay.games"),
    include_bytes!("../../../tests/samples/v2/selfplay.games"),
];

fn read(bytes: &[u8]) -> anyhow::Result<Vec<TrainingGame>> {
    Reader::new(bytes)?.collect()
}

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
    assert!(alone == (0..32).collect::<Vec<_>>(), "{alone:?}");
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

fn with_network(variant: Variant, games: u32) -> SelfPlay {
    SelfPlay {
        player: Player::new(Weights::embedded(variant.rule()), None, variant, 200),
        ..selfplay(variant, games)
    }
}

#[test]
fn probes_are_short_games_from_positions_below_those_that_were_searched() {
    for (size, rule) in [("15", Rule::Renju), ("infinite", Rule::Freestyle)] {
        let variant = Variant::new(size.parse().unwrap(), rule);
        let (mut far_from_the_game, mut broken_off) = (0, 0);
        for family in samples(&with_network(variant, 480)).chunks(32) {
            let ((main, replay), probes) = ((&family[0].1, &family[1].1), &family[2..]);
            assert!(main.outcome.is_some() && replay.outcome.is_some());
            for (_, probe) in probes {
                assert!(probe.turns.len() <= 6 && probe.opening.starts_with(&main.opening));
                let mut position = Position::new(variant);
                for &point in &probe.opening {
                    assert!(position.is_legal(point) && position.outcome().is_none());
                    position.play(point).unwrap();
                }
                let shared = |game: &TrainingGame| {
                    let moves = (game.opening.iter()).chain(game.turns.iter().map(|it| &it.played));
                    moves
                        .zip(&probe.opening)
                        .take_while(|(a, b)| a == b)
                        .count()
                };
                let beyond = probe.opening.len() - shared(main).max(shared(replay));
                far_from_the_game += usize::from(beyond >= 2);
                broken_off += usize::from(probe.outcome.is_none());
            }
        }
        assert!(far_from_the_game > 300, "{rule}: {far_from_the_game}");
        assert!((150..450).contains(&broken_off), "{rule}: {broken_off}");
    }
}

#[test]
fn taking_a_sample_does_not_change_the_search() {
    let (position, limits) = ("h8 i9 j7 g9".parse().unwrap(), Limits::default().nodes(900));
    let plain = Engine::new().search(&position, &limits).unwrap();
    let (found, lines) = (Engine::new().search_and_sample(&position, &limits, 200)).unwrap();
    assert_eq!((found.nodes, &found.lines), (plain.nodes, &plain.lines));
    assert_eq!(lines.len(), 4);
    assert!(lines.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_stopped_file_of_version_1_goes_on_in_version_2() {
    let (folder, old) = (tempfile::tempdir().unwrap(), SAMPLE_FILES[0]);
    let path = folder.path().join("run.games");
    fs::write(&path, &old[..old.len() - 1]).unwrap();
    let (header, mut games) = (Reader::new(old).unwrap().header, read(old).unwrap());
    games[3].outcome = None;
    Writer::open(&path, &header)
        .unwrap()
        .add(&games[3])
        .unwrap();
    let new = fs::read(&path).unwrap();
    assert_eq!((old[12], new[12], read(&new).unwrap()), (1, 2, games));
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
    for (whole, broken_off) in SAMPLE_FILES.into_iter().zip([false, true]) {
        let games = read(whole).unwrap();
        assert_eq!(games.len(), 4);
        assert_eq!(games.iter().any(|it| it.outcome.is_none()), broken_off);
        for index in 0..whole.len() {
            let mut damaged = whole.to_vec();
            damaged[index] ^= 0x10;
            assert!(read(&damaged).is_err(), "byte {index}");
        }
    }
}

/// Plays so many `games`. For each position, gives its stones, black's win chance and black's result.
fn forecasts(rule: Rule, games: u32, nodes: u64) -> Vec<(usize, f32, f32)> {
    let variant = Variant::new(BoardSize::default(), rule);
    let player = Player::new(Weights::embedded(rule), None, variant, nodes);
    let (mut judge, mut engine, mut forecasts) = (player.engine(), Engine::new(), Vec::new());
    for index in 0..games {
        let start = player.opening(&mut judge, variant, 3, index);
        let stones = start.stones().len();
        let (turns, outcome) = play_out(start, |position| think(&mut engine, position, nodes));
        let result = GameResult::of(outcome, Color::Black).points();
        for (ply, turn) in (stones..).zip(turns).filter(|it| !it.1.score.is_decided()) {
            let score = [turn.score, -turn.score][ply % 2];
            forecasts.push((ply, score.win_chance(), result));
        }
    }
    forecasts
}

/// The positions, the mean win chance and the mean result in each band of win chances.
fn bands<const BANDS: usize>(forecasts: &[(usize, f32, f32)]) -> [(f32, f32, f32); BANDS] {
    let mut bands = [(0.0, 0.0, 0.0); BANDS];
    for &(_, chance, result) in forecasts {
        let band = &mut bands[((chance * BANDS as f32) as usize).min(BANDS - 1)];
        *band = (band.0 + 1.0, band.1 + chance, band.2 + result);
    }
    bands.map(|(count, chances, results)| (count, chances / count, results / count))
}

#[test]
fn win_chances_roughly_match_the_results() {
    for (_, chance, result) in bands::<3>(&forecasts(Rule::Freestyle, 300, 300)) {
        assert!((chance - result).abs() < 0.12, "{chance} gave {result}");
    }
}

fn assert_calibrated(rule: Rule) {
    let all = forecasts(rule, 1000, 10_000);
    let early: Vec<_> = all.iter().copied().filter(|it| it.0 < 16).collect();
    println!("{rule}: positions, mean win chance, mean result");
    println!("all: {:.3?}", bands::<10>(&all));
    println!("below 16 stones: {:.3?}", bands::<5>(&early));
    for (_, chance, result) in bands::<5>(&all) {
        assert!((chance - result).abs() < 0.05, "{chance} gave {result}");
    }
}

#[test]
#[ignore = "plays for minutes"]
fn win_chances_match_the_results_in_freestyle_at_length() {
    assert_calibrated(Rule::Freestyle);
}

#[test]
#[ignore = "plays for minutes"]
fn win_chances_match_the_results_in_renju_at_length() {
    assert_calibrated(Rule::Renju);
}

#[test]
fn a_calibration_scales_the_scores_that_are_given_out_but_not_those_of_self_play() {
    let (variant, plain) = (Variant::default(), Calibration::NONE);
    let weights = Weights::embedded(variant.rule());
    // Near a win the search itself goes by the size of the score, which a lead changes.
    let position: Position = "h8 i9 k6 h9".parse().unwrap();
    let scores = |calibration| {
        let weights = weights.clone().with_calibration(calibration);
        let player = Player::new(weights.clone(), None, variant, 2000);
        [Engine::with_weights(weights), player.engine()]
            .map(|mut engine| {
                engine
                    .search(&position, &Limits::default().depth(4))
                    .unwrap()
            })
            .map(|found| (found.best(), found.score().value()))
    };
    let [(best, score), _] = scores(plain);
    let doubled = Calibration {
        early: 200,
        late: 200,
        ..plain
    };
    assert_ne!(score, 0);
    assert_eq!(scores(doubled), [(best, 2 * score), (best, score)]);
    let handicap = Calibration {
        black_lead: -40,
        ..plain
    };
    assert_eq!(scores(handicap), [(best, score - 40), (best, score)]);
    let head_start = Calibration {
        opening_lead: 60,
        ..plain
    };
    assert_eq!(scores(head_start), [(best, score + 52), (best, score)]);
}

#[test]
fn a_sure_draw_reads_as_even_whatever_the_calibration() {
    let position: Position = "15x15 renju: h8 i9 j7 g9".parse().unwrap();
    let calibration = Calibration {
        opening_lead: 60,
        ..Calibration::NONE
    };
    let mut engine =
        Engine::with_weights(Weights::embedded(Rule::Renju).with_calibration(calibration));
    let found = engine.search(&position, &Limits::default().depth(8).draw_at(6));
    assert_eq!(found.unwrap().score().value(), 0);
}

#[test]
fn only_games_with_long_searches_calibrate() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = selfplay(Variant::new("7".parse().unwrap(), Rule::Freestyle), 4);
    let paths = [DEEP_NODES - 1, DEEP_NODES].map(|nodes| {
        let path = folder.path().join(nodes.to_string());
        (run.player.nodes, run.seed) = (nodes, nodes);
        run.run(&path, |_| {}).unwrap();
        path
    });
    let data = Dataset::read(&[&paths[0], &paths[1], &paths[1]]).unwrap();
    assert_eq!((data.games(), &data.deep), (8, &samples(&run)));
}
