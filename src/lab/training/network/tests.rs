use super::backprop::Backprop;
use super::inputs::for_each_input;
use super::{LEARNING_RATES, Problem, combined, fit, floats};
use crate::board::testing::seeded;
use crate::eval::network::Layers;
use crate::eval::network::tests::random_network;
use crate::eval::{Evaluation, Evaluator, Model, Policy, Term, Weights};
use crate::game::{Color, Rule, Variant};
use crate::lab::training::Dataset;
use crate::lab::training::targets::{for_each_target, starting_board};
use crate::lab::training::tests::{FREESTYLE, samples, selfplay};

fn tables() -> Model {
    Model::new(Weights::hand_set(), Evaluation::Intersections)
}

#[test]
fn the_fit_and_the_search_score_alike() {
    let network = random_network(&mut seeded(5), 50);
    let weights = Weights::hand_set().with_network(Some(network.clone()));
    let (model, network) = (Model::new(weights, Evaluation::Network), floats(&network));
    let mut moves_checked = 0;
    for (size, rule) in [("15", Rule::Renju), ("infinite", Rule::Freestyle)] {
        for (variant, game) in samples(&selfplay(Variant::new(size.parse().unwrap(), rule), 3)) {
            let (board, mut searched) = (starting_board(variant, &game), Vec::new());
            let mut evaluator = Evaluator::new(&model, &board);
            for_each_target(board, &game, |board, target| {
                let score = evaluator.evaluate(board) as f32 / Term::POINTS_A_NAT as f32;
                let policy = evaluator.policy(board);
                let moves = target
                    .moves
                    .iter()
                    .map(|&cell| target.score(&policy, board, cell));
                let moves = moves.map(|it| it as f32 / Policy::PER_NAT as f32);
                searched.push(moves.chain([score]).collect::<Vec<_>>());
            });
            let (mut searched, mut backprop) = (searched.into_iter(), Backprop::new(&network, 2));
            for_each_input(&tables(), variant, &game, |input| {
                let score = backprop.forward(input).score;
                let fitted = backprop.moves.iter().chain([&score]);
                for (fitted, searched) in fitted.zip(searched.next().unwrap()) {
                    assert!((fitted - searched).abs() < 0.05, "{fitted} {searched}");
                }
                moves_checked += backprop.moves.len();
            });
        }
    }
    assert!(moves_checked > 1000);
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 0.001;
    let network = floats(&random_network(&mut seeded(6), 50));
    let problem = Problem {
        tables: tables(),
        heads: 2,
    };
    let measure = |network: &Layers<f32>| problem.measure(network, &[&FREESTYLE[0]]);
    let gradient = measure(&network).gradient;
    let first_head = gradient.lines.len();
    // The steepest weight of the empty line, and of each part that is not a line.
    for part in (first_head..gradient.parts().len()).chain([15 * 16 / 2 + 15]) {
        let slopes = gradient.parts()[part].iter().copied().enumerate();
        let (index, slope) = slopes
            .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
            .unwrap();
        let [below, above] = [-STEP, STEP].map(|step| {
            let mut nudged = network.clone();
            nudged.parts_mut()[part][index] += step;
            let (positions, moves) = measure(&nudged).totals.sums();
            positions * f64::from(super::backprop::POSITION_WEIGHT) + moves
        });
        let expected = (above - below) as f32 / (2.0 * STEP);
        assert!(
            (slope / expected - 1.0).abs() < 0.05,
            "{part}: {slope} {expected}"
        );
    }
}

#[test]
fn a_fit_learns_and_leaves_the_tables() {
    let data = Dataset::new(samples(&selfplay(Variant::default(), 150))).unwrap();
    let fit = fit(&data, &Weights::zero(), 0, |_| {});
    assert!(fit.after.moves < 0.9 * fit.before.moves);
    let heads = &fit.weights.network().unwrap().heads;
    assert_eq!(heads[Color::Black], heads[Color::White]);
    assert_eq!(fit.weights.with_network(None), Weights::zero());
}

#[test]
fn a_trained_network_gets_the_rate_that_the_held_out_games_favour() {
    let data = Dataset::new(FREESTYLE.clone()).unwrap();
    let problem = Problem {
        tables: tables(),
        heads: 1,
    };
    let network = random_network(&mut seeded(7), 50);
    let losses = LEARNING_RATES.map(|rate| {
        let fitted = problem.descend(&floats(&network), &data.training, 0, rate, |_| {});
        combined(problem.loss(&floats(&fitted), &data.validation))
    });
    let start = Weights::hand_set().with_network(Some(network));
    let chosen = fit(&data, &start, 0, |_| {}).weights;
    let loss = combined(problem.loss(&floats(chosen.network().unwrap()), &data.validation));
    assert!(losses.iter().all(|&other| loss <= other), "{losses:?}");
    assert!(losses.iter().any(|&other| loss < other), "{losses:?}");
}
