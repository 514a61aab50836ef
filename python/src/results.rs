//! The library's findings as the dataclasses of `pentad.results`, which have the same fields.

use pentad::review::{Fault, Judged};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::values::{PyPoint, py_move, py_points};

/// The name of a dataclass, and its fields.
pub struct Dataclass<T>(pub &'static str, pub T);

impl<'py, T> IntoPyObject<'py> for Dataclass<T>
where
    T: IntoPyObject<'py, Output = Bound<'py, PyDict>, Error = PyErr>,
{
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let class = py.import("pentad.results")?.getattr(self.0)?;
        class.call((), Some(&self.1.into_pyobject(py)?))
    }
}

#[derive(IntoPyObject)]
pub struct Line {
    pv: Vec<PyPoint>,
    score: i32,
    win_chance: f32,
    win_in: Option<i32>,
}

#[derive(IntoPyObject)]
pub struct Analysis {
    lines: Vec<Dataclass<Line>>,
    depth: u32,
    nodes: u64,
    time: f64,
}

#[derive(IntoPyObject)]
pub struct Judgement {
    number: usize,
    color: String,
    point: Option<PyPoint>,
    played: Dataclass<Line>,
    faults: Vec<&'static str>,
    better: Option<Dataclass<Line>>,
}

fn line(line: &pentad::Line) -> Dataclass<Line> {
    let fields = Line {
        pv: py_points(&line.moves),
        score: line.score.value(),
        win_chance: line.score.win_chance(),
        win_in: line.score.win_in(),
    };
    Dataclass("Line", fields)
}

pub fn analysis(analysis: &pentad::Analysis) -> Dataclass<Analysis> {
    let fields = Analysis {
        lines: analysis.lines.iter().map(line).collect(),
        depth: analysis.depth,
        nodes: analysis.nodes,
        time: analysis.time.as_secs_f64(),
    };
    Dataclass("Analysis", fields)
}

pub fn judgement(judged: &Judged) -> Dataclass<Judgement> {
    let fields = Judgement {
        number: judged.number,
        color: judged.color.to_string(),
        point: py_move(judged.made),
        played: line(&judged.played),
        faults: judged.faults().into_iter().map(Fault::name).collect(),
        better: judged.better().map(line),
    };
    Dataclass("Judgement", fields)
}
