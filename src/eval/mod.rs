//! Scoring a position.

/// How much of the evaluation is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The segment table alone.
    Segments,
    /// Segments, and their crossings on empty cells.
    #[default]
    Intersections,
}

/// The numbers behind the evaluation.
#[derive(Clone, Debug)]
pub struct Weights {}
