//! Fitting the tables to games by gradient descent.

use rayon::prelude::*;

use super::adam::Adam;
use super::batches::Batches;
use super::calibrate::calibrate;
use super::dataset::{Dataset, Sample};
use super::examples::for_each_example;
use super::loss::{Fit, Loss, PassLoss, Totals};
use super::{FitProgress, FitStep, Schedule, network};
use crate::eval::{Evaluation, Term, Weights};
use crate::game::Color;

/// Little data gets more passes, to reach this many steps.
const LEAST_STEPS: usize = 500;
const MOST_PASSES: usize = 30;
const GAMES_A_STEP: usize = 16;
/// Games are summed in groups of this size, so that no sum depends on the threads.
const GAMES_A_TASK: usize = 4;
/// Enough games to tell how often a term tends to occur.
const GAMES_TO_SCALE_BY: usize = 200;
/// The first step, as a share of a weight's scale. It shrinks to nothing.
const LEARNING_RATE: f32 = 0.03;
const SQUARE_DECAY: f32 = 0.999;
/// Holds weights near where they started, by the loss that a change of one scale must save.
const L2_PENALTY: f32 = 20.0;
/// In nats: how much one term may plausibly change the score of a position, and of a move.
const POSITION_SCALE: f32 = 0.25;
const MOVE_SCALE: f32 = 1.0;

/// Fits the network and its calibration if that is the `evaluation`, and else the tables, which then
/// lose the network that corrected them.
pub fn fit(
    data: &Dataset,
    start: &Weights,
    evaluation: Evaluation,
    schedule: Schedule,
    mut progress: impl FnMut(FitProgress),
) -> Fit {
    if evaluation == Evaluation::Network {
        let fit = network::fit(data, start, schedule, progress);
        let weights = calibrate(data, fit.weights);
        return Fit { weights, ..fit };
    }
    let problem = Problem {
        evaluation,
        sets: data.color_sets(),
    };
    let prior = problem.parameters(start);
    let scales = problem.scales(&data.training);
    let mut batches = Batches::new(&data.training, GAMES_A_STEP, schedule.seed);
    let enough = LEAST_STEPS.div_ceil(batches.a_pass()).min(MOST_PASSES);
    let passes = schedule.passes.max(enough as f32);
    let steps = Schedule { passes, ..schedule }.steps(batches.a_pass());
    let before = problem.loss(start, &data.validation);
    let (mut passes, mut totals) = (Vec::new(), Totals::default());
    let (mut parameters, mut adam) = (prior.clone(), Adam::new(prior.len(), SQUARE_DECAY));

    for step in steps.clone() {
        let batch = batches.next();
        let mut gradient = problem.gradient(&parameters, batch, &mut totals);
        let pull = L2_PENALTY * batch.len() as f32 / data.training.len() as f32;
        for (index, derivative) in gradient.iter_mut().enumerate() {
            *derivative += pull * (parameters[index] - prior[index]) / scales[index].powi(2);
        }
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps.end as f32);
        adam.take_directions(&mut gradient);
        for (index, direction) in gradient.into_iter().enumerate() {
            parameters[index] -= rate * scales[index] * direction;
        }
        progress(FitProgress::Step(FitStep {
            steps: steps.len(),
            done: (step + 1) as f32 / steps.end as f32,
            weights: &|| problem.weights(&parameters),
            loss_before: before,
        }));
        if (step + 1) % batches.a_pass() == 0 {
            let pass = PassLoss {
                training: std::mem::take(&mut totals).mean(),
                held_out: problem.loss(&problem.weights(&parameters), &data.validation),
            };
            passes.push(pass);
            progress(FitProgress::Pass(passes.len(), pass));
        }
    }
    let weights = problem.weights(&parameters);
    Fit {
        before,
        after: problem.loss(&weights, &data.validation),
        passes,
        weights,
    }
}

/// How weights are laid out as parameters, in nats, and scored.
struct Problem {
    evaluation: Evaluation,
    /// As many as [`Dataset::color_sets`].
    sets: usize,
}

impl Problem {
    fn offset(&self, to_move: Color) -> usize {
        to_move as usize % self.sets * Term::COUNT
    }

    fn parameters(&self, weights: &Weights) -> Vec<f32> {
        let set = |to_move| {
            Term::all().map(move |term| f32::from(weights.get(to_move, term)) / per_nat(term))
        };
        Color::BOTH
            .into_iter()
            .take(self.sets)
            .flat_map(set)
            .collect()
    }

    fn weights(&self, parameters: &[f32]) -> Weights {
        Weights::from_fn(|to_move, term| {
            let nats = parameters[self.offset(to_move) + term.shared().index()];
            (nats * per_nat(term)).round() as i16
        })
    }

    /// How much each parameter may plausibly change: little, if a position has its term many times.
    fn scales(&self, samples: &[Sample]) -> Vec<f32> {
        let mut sums = vec![(1.0, 1.0); Term::COUNT];
        for (variant, game) in samples.iter().take(GAMES_TO_SCALE_BY) {
            for_each_example(*variant, game, |example| {
                for &(term, count) in example.segments.iter().chain(&example.intersections) {
                    let (squares, times) = &mut sums[usize::from(term)];
                    (*squares, *times) = (*squares + count * count, *times + 1.0);
                }
            });
        }
        let scale = |(term, (squares, times)): (Term, (f32, f32))| {
            if term.scores_moves() {
                MOVE_SCALE
            } else {
                POSITION_SCALE * (times / squares).sqrt()
            }
        };
        Term::all()
            .zip(sums)
            .map(scale)
            .collect::<Vec<_>>()
            .repeat(self.sets)
    }

    fn gradient(&self, parameters: &[f32], batch: &[&Sample], totals: &mut Totals) -> Vec<f32> {
        let gradients = |samples| self.measure(parameters, samples);
        let parts: Vec<_> = batch.par_chunks(GAMES_A_TASK).map(gradients).collect();
        *totals += parts.iter().map(|part| part.0).sum();
        let sum = |index| parts.iter().map(|part| part.1[index]).sum();
        Vec::from_fn(parameters.len(), sum)
    }

    fn loss(&self, weights: &Weights, samples: &[Sample]) -> Loss {
        let parameters = self.parameters(weights);
        let totals = |sample| self.measure(&parameters, &[sample]).0;
        let parts: Vec<_> = samples.par_iter().map(totals).collect();
        parts.into_iter().sum::<Totals>().mean()
    }

    fn measure(&self, parameters: &[f32], samples: &[&Sample]) -> (Totals, Vec<f32>) {
        let (mut totals, mut gradient) = (Totals::default(), vec![0.0; parameters.len()]);
        for (variant, game) in samples {
            for_each_example(*variant, game, |example| {
                let set = self.offset(example.to_move)..;
                totals.add(
                    example,
                    self.evaluation,
                    &parameters[set.clone()],
                    &mut gradient[set],
                );
            });
        }
        (totals, gradient)
    }
}

/// The weight that multiplies the odds, of winning or of being the best move, by e.
fn per_nat(term: Term) -> f32 {
    if term.scores_moves() {
        Term::PER_NAT as f32
    } else {
        (Term::PER_POINT * Term::POINTS_A_NAT) as f32
    }
}
