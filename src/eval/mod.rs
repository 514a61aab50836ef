//! Scoring a position, and guessing which moves are good.

mod calibration;
mod crossings;
mod evaluator;
mod file;
mod hand_set;
mod model;
pub(crate) mod network;
mod policy;
mod term;
#[cfg(test)]
mod tests;
mod uncertainty;
mod weights;

pub(crate) use calibration::Calibration;
pub(crate) use evaluator::Evaluator;
pub use file::WeightsError;
pub(crate) use model::Model;
pub(crate) use policy::Policy;
pub(crate) use term::{Gap, Part, Side, Term};
pub(crate) use uncertainty::Uncertainty;
pub use weights::Weights;

/// How much of the evaluation is used.
///
/// ```
/// pentad::Engine::new().set_evaluation(pentad::Evaluation::Segments);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The segment table alone.
    Segments,
    /// Segments, and their crossings on empty cells.
    Intersections,
    /// Both, and a small network over the same crossings. With weights that hold no network, it is
    /// the same as `Intersections`.
    #[doc(alias = "NNUE")]
    Network,
}
