//! The solver's functions.

use std::num::NonZeroU64;

use pentad::prove::ProofSearch;
use pentad::solve::{Goal, Method, Proof};
use pyo3::prelude::*;

use crate::error::Result;
use crate::job::{Job, limits};
use crate::position::Position;
use crate::results::Dataclass;
use crate::values::{PyPoint, choice, py_moves, py_points};

const SOLVER_SECONDS: f64 = 10.0;
const METHODS: [(&str, Method); 4] = [
    ("vcf", Method::Vcf),
    ("vct", Method::Vct),
    ("exact", Method::Exact),
    ("full", Method::Full),
];

#[derive(IntoPyObject)]
pub struct Solution {
    result: String,
    line: Vec<Option<PyPoint>>,
    is_shortest: bool,
    proof: Option<String>,
    nodes: u64,
    time: f64,
}

#[derive(IntoPyObject)]
pub struct Defences {
    threat: Option<Vec<PyPoint>>,
    is_threat_decided: bool,
    holding: Vec<PyPoint>,
    undecided: Vec<PyPoint>,
}

/// Proves a result for the side to move, by `method` or else by each that suits the position.
///
/// With neither `nodes` nor `time` it takes up to 10 seconds. `plies` limits the length of a win.
#[pyfunction]
#[pyo3(signature = (position, *, method=None, nodes=None, time=None, plies=None, stop=None))]
pub fn solve(
    position: &Bound<'_, Position>,
    method: Option<&str>,
    nodes: Option<NonZeroU64>,
    time: Option<f64>,
    plies: Option<usize>,
    stop: Option<Py<PyAny>>,
) -> Result<Dataclass<Solution>> {
    let method = method.map(|name| choice("method", name, &METHODS));
    let goal = method.transpose()?.map_or(Goal::Result, Goal::Only);
    let mut limits = limits(nodes, time, None, SOLVER_SECONDS)?;
    if let Some(plies) = plies {
        limits = limits.plies(plies);
    }
    let (py, position) = (position.py(), position.borrow().now.clone());
    let (_, found) = Job::run(py, limits, stop, |limits, _| {
        ProofSearch::new(&position, limits).pursue(&pentad::Engine::new(), goal, |_| {})
    })??;
    let fields = Solution {
        result: found.verdict.to_string(),
        line: py_moves(&found.moves()),
        is_shortest: found.is_shortest,
        proof: found.proof.as_ref().map(Proof::to_sgf),
        nodes: found.nodes,
        time: found.time.as_secs_f64(),
    };
    Ok(Dataclass("Solution", fields))
}

/// Finds what the opponent threatens, and tries every move against it.
#[pyfunction]
#[pyo3(signature = (position, *, nodes=None, time=None, stop=None))]
pub fn defences(
    position: &Bound<'_, Position>,
    nodes: Option<NonZeroU64>,
    time: Option<f64>,
    stop: Option<Py<PyAny>>,
) -> Result<Dataclass<Defences>> {
    let limits = limits(nodes, time, None, SOLVER_SECONDS)?;
    let (py, position) = (position.py(), position.borrow().now.clone());
    let found = Job::run(py, limits, stop, |limits, _| {
        pentad::solve::defences(&position, limits)
    })??;
    let fields = Defences {
        threat: found.threat.as_deref().map(py_points),
        is_threat_decided: found.is_threat_decided,
        holding: py_points(&found.defences),
        undecided: py_points(&found.undecided),
    };
    Ok(Dataclass("Defences", fields))
}

/// Checks a proof in SGF with the plain referee, and raises `ProofError` unless it holds.
#[pyfunction]
pub fn verify_proof(py: Python<'_>, sgf: &str) -> Result<()> {
    Ok(py.detach(|| Proof::from_sgf(sgf)?.verify())?)
}
