use std::cell::Cell;

use super::backprop::{BEYOND_BOUND, Backprop, POSITION_WEIGHT, TrainedLayers};
use super::floats::Floats;
use super::inputs::{Replayer, entries};
use super::start::{floats, grown, has_groups, rounded};
use super::{fit, index};
use crate::board::testing::seeded;
use crate::cpu::Simd;
use crate::eval::network::tests::random_network;
use crate::eval::network::{FIRST_PEAK, Layers, Network};
use crate::eval::{Evaluation, Evaluator, Model, Policy, Term, Uncertainty, Weights};
use crate::game::{Color, Rule, Variant};
use crate::lab::training::dataset::Sample;
use crate::lab::training::targets::{for_each_target, starting_board};
use crate::lab::training::tests::{FREESTYLE, samples, selfplay};
use crate::lab::training::{Dataset, FitProgress, Schedule};

fn tables() -> Model {
    Model::new(Weights::hand_set(), Evaluation::Intersections)
}

/// Its mixers' weights are whole bytes, as a fit leaves them.
fn network(seed: u64) -> Box<Network> {
    let mut network = random_network(&mut seeded(seed), 70);
    for head in &mut network.heads {
        for row in head.mixers.as_flattened_mut().as_flattened_mut() {
            row.0 = row.0.map(|weight| weight / 8 * 8);
        }
    }
    network
}

/// The unbounded board numbers its cells as they are needed, so moves come in any order.
fn in_order(mut moves: Vec<f32>, score: f32) -> Vec<f32> {
    moves.sort_by(f32::total_cmp);
    moves.push(score);
    moves
}

/// For each position of a game, the scores of its moves and then its own, in nats.
fn scores_in_search(network: Box<Network>, (variant, game): &Sample) -> Vec<Vec<f32>> {
    let weights = Weights::hand_set().with_network(Some(network));
    let model = Model::new(weights, Evaluation::Network);
    let (board, mut scores) = (starting_board(*variant, game), Vec::new());
    let mut evaluator = Evaluator::new(&model, &board);
    for_each_target(board, game, |board, target| {
        let score = evaluator.evaluate(board) as f32 / Term::POINTS_A_NAT as f32;
        let policy = evaluator.policy(Simd::BASELINE, board);
        let moves = (target.moves.iter()).map(|&cell| target.score(&policy, board, cell));
        let moves = moves.map(|it| it as f32 / Policy::PER_NAT as f32);
        scores.push(in_order(moves.collect(), score));
    });
    scores
}

#[test]
fn the_fit_and_the_search_score_alike() {
    let (tables, layers) = (tables(), floats(&network(5)));
    let (mut replayer, mut pass) = (Replayer::new(&tables), Backprop::new().pass);
    let mut moves_checked = 0;
    for (size, rule) in [("15", Rule::Renju), ("infinite", Rule::Freestyle)] {
        let samples = samples(&selfplay(Variant::new(size.parse().unwrap(), rule), 3));
        for (game, sample) in samples.iter().enumerate() {
            let searched = scores_in_search(network(5), sample);
            // In any order, a position is rebuilt the same.
            for (entry, searched) in entries(&samples, game).into_iter().zip(searched).rev() {
                let input = replayer.input(&samples, entry);
                let head = &layers.heads[usize::from(input.is_whites_move)];
                pass.run(&layers, head, input);
                let fitted = in_order(pass.moves.clone(), pass.score);
                assert_eq!(fitted.len(), searched.len());
                for (fitted, searched) in fitted.into_iter().zip(searched) {
                    assert!((fitted - searched).abs() < 0.05, "{fitted} {searched}");
                }
                moves_checked += pass.moves.len();
            }
        }
    }
    assert!(moves_checked > 1000);
}

fn quantile_loss(change: f32, uncertainty: f32) -> f64 {
    let beyond = change.min(Uncertainty::LARGEST_NATS) - uncertainty;
    f64::from(((1.0 - BEYOND_BOUND) * beyond).max(-BEYOND_BOUND * beyond))
}

#[test]
fn the_gradient_is_the_derivative_of_the_loss() {
    type Part = fn(&mut Layers<Floats>) -> &mut [Floats];
    let parts: [Part; 20] = [
        |it| it.lines[0].as_flattened_mut(),
        |it| it.lines[1].as_flattened_mut(),
        |it| std::slice::from_mut(&mut it.cell_bias),
        |it| it.heads[0].mixers[0].as_flattened_mut(),
        |it| it.heads[1].mixers[2].as_flattened_mut(),
        |it| &mut it.heads[0].group_biases,
        |it| &mut it.heads[1].echoes[..48],
        |it| &mut it.heads[1].echoes[48..],
        |it| &mut it.heads[0].context,
        |it| it.heads[0].hidden[..FIRST_PEAK].as_flattened_mut(),
        |it| it.heads[1].hidden[FIRST_PEAK..].as_flattened_mut(),
        |it| it.heads[0].connections.as_flattened_mut(),
        |it| it.heads[1].connection_echoes.as_flattened_mut(),
        |it| &mut it.heads[1].threats,
        |it| &mut it.heads[0].deep,
        |it| &mut it.heads[0].value,
        |it| it.heads[1].query.as_flattened_mut(),
        |it| &mut it.heads[0].query_bias,
        |it| &mut it.heads[0].uncertainty[0],
        |it| &mut it.heads[1].uncertainty[1],
    ];
    let main_games: Vec<_> = FREESTYLE.iter().step_by(4).take(3).cloned().collect();
    let (tables, samples, layers) = (tables(), &main_games[..], floats(&network(6)));
    let (mut replayer, entries) = (Replayer::new(&tables), index(samples));
    // What the uncertainty is to bound stays as the first measure finds it.
    let mut rises = vec![None; entries.len()];
    let mut measure = |layers| {
        let (layers, mut sums, mut uncertainty) =
            (TrainedLayers::new(layers, 2), Backprop::new(), 0.0);
        for (&entry, rise) in entries.iter().zip(&mut rises) {
            let input = replayer.input(samples, entry);
            sums.learn(&layers, input);
            let rise = *rise.get_or_insert(input.searched - sums.pass.score);
            uncertainty += quantile_loss(rise, sums.pass.uncertainty[0]);
            uncertainty += quantile_loss(-rise, sums.pass.uncertainty[1]);
        }
        let (positions, moves) = sums.totals.sums();
        let loss = positions * f64::from(POSITION_WEIGHT) + moves + uncertainty;
        (loss, sums.gradient)
    };
    let (_, mut gradient) = measure(layers.boxed());
    for (number, part) in parts.into_iter().enumerate() {
        let gradients: &[f32] = bytemuck::cast_slice(part(&mut gradient));
        let steepest =
            (gradients.iter().enumerate()).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        let (index, &gradient) = steepest.unwrap();
        // Before the mixers the step must average out their rounding; after them, cross no clip.
        let step = if number < 3 { 0.008 } else { 0.0005 };
        let [below, above] = [-step, step].map(|step| {
            let mut nudged = layers.boxed();
            bytemuck::cast_slice_mut::<_, f32>(part(&mut nudged))[index] += step;
            measure(nudged).0
        });
        let expected = (above - below) as f32 / (2.0 * step);
        assert!(
            (gradient / expected - 1.0).abs() < 0.05,
            "{number}: {gradient} {expected}"
        );
    }
}

#[test]
fn a_fit_learns_and_leaves_the_tables() {
    let data = Dataset::new(samples(&selfplay(Variant::default(), 150))).unwrap();
    let (schedule, told) = (Schedule::new(8, 0), Cell::new(0));
    let fit = fit(&data, &Weights::zero(), schedule, |progress| {
        if let FitProgress::Pass(number, _) = progress {
            assert_eq!(number, told.replace(number) + 1);
        }
    });
    assert!(fit.after.moves < 0.9 * fit.before.moves);
    assert_eq!((fit.passes.len(), told.get()), (8, 8));
    assert!(fit.passes[7].training.moves < 0.9 * fit.passes[0].training.moves);
    let heads = &fit.weights.network().unwrap().heads;
    assert!(
        heads[Color::Black] == heads[Color::White],
        "the heads differ"
    );
    assert_eq!(fit.weights.with_network(None), Weights::zero());
}

#[test]
fn a_network_of_version_1_grows_without_a_change_in_its_scores() {
    let weights = Weights::load("tests/samples/v1/network.toml").unwrap();
    let old = weights.network().unwrap();
    let new = rounded(&grown(Some(old), 0));
    assert!(!has_groups(old) && has_groups(&new));
    let scores = |network| scores_in_search(network, &FREESTYLE[0]);
    assert_eq!(scores(new), scores(old.boxed()));
}

#[test]
fn a_few_games_do_not_make_a_trained_network_forget() {
    let (data, start) = (Dataset::new(FREESTYLE.clone()).unwrap(), network(7));
    let weights = Weights::hand_set().with_network(Some(start.boxed()));
    let fitted = fit(&data, &weights, Schedule::new(3, 0), |_| {}).weights;
    let lines = |network: &Network| network.lines.as_flattened().as_flattened().to_vec();
    assert!(
        lines(fitted.network().unwrap()) == lines(&start),
        "the lines changed"
    );
}
