//! Files of `engine selfplay` as arrays.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use pentad::lab::training::{LabelledPosition, LabelledPositions};
use pyo3::prelude::*;

use crate::arrays::{Frame, array};
use crate::error::{RecordError, Result, file_error};
use crate::results::Dataclass;

/// The batches of a file of self-play games.
#[pyclass(module = "pentad")]
pub struct Batches {
    positions: LabelledPositions<File>,
    batch_size: usize,
}

#[derive(IntoPyObject)]
pub struct SelfPlay<'py> {
    planes: Bound<'py, PyAny>,
    value: Bound<'py, PyAny>,
    policy: Bound<'py, PyAny>,
    score: Bound<'py, PyAny>,
    result: Bound<'py, PyAny>,
    game: Bound<'py, PyAny>,
    rule: String,
}

#[derive(Default)]
struct Columns {
    planes: Vec<i8>,
    value: Vec<f32>,
    policy: Vec<i64>,
    score: Vec<i16>,
    result: Vec<f32>,
    game: Vec<u32>,
}

impl Columns {
    fn push(&mut self, labelled: &LabelledPosition) {
        let frame = Frame::of(&labelled.position);
        frame.append_planes(&labelled.position, &mut self.planes);
        self.value.push(labelled.value);
        let best = frame.index(labelled.best.into());
        self.policy.push(best.map_or(-1, |index| index as i64));
        self.score.push(labelled.score.value() as i16);
        self.result.push(labelled.result.unwrap_or(f32::NAN));
        self.game.push(labelled.game);
    }
}

impl Batches {
    fn open(path: PathBuf, batch_size: usize) -> Result<Self> {
        let file = File::open(&path).map_err(|error| file_error(&path, error))?;
        let positions = LabelledPositions::new(file)
            .map_err(|error| RecordError::new_err(format!("{}: {error:#}", path.display())))?;
        Ok(Self {
            positions,
            batch_size,
        })
    }

    fn read(&mut self, py: Python<'_>) -> PyResult<Columns> {
        let mut columns = Columns::default();
        for labelled in self.positions.by_ref().take(self.batch_size) {
            columns.push(&labelled.map_err(|error| RecordError::new_err(format!("{error:#}")))?);
            py.check_signals()?;
        }
        Ok(columns)
    }

    fn arrays<'py>(&self, py: Python<'py>, read: Columns) -> PyResult<Dataclass<SelfPlay<'py>>> {
        let (variant, count) = (self.positions.variant(), read.value.len());
        let (planes, height, width) = Frame::of(&pentad::Position::new(variant)).shape();
        let fields = SelfPlay {
            planes: array(py, &read.planes, "int8", (count, planes, height, width))?,
            value: array(py, &read.value, "float32", (count,))?,
            policy: array(py, &read.policy, "int64", (count,))?,
            score: array(py, &read.score, "int16", (count,))?,
            result: array(py, &read.result, "float32", (count,))?,
            game: array(py, &read.game, "uint32", (count,))?,
            rule: variant.rule().to_string(),
        };
        Ok(Dataclass("SelfPlay", fields))
    }
}

#[pymethods]
impl Batches {
    fn __iter__(batches: PyRef<'_, Self>) -> PyRef<'_, Self> {
        batches
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Dataclass<SelfPlay<'py>>>> {
        let read = Some(self.read(py)?).filter(|it| !it.value.is_empty());
        read.map(|it| self.arrays(py, it)).transpose()
    }
}

/// Every searched position of a file from `engine selfplay`, with its training targets.
#[pyfunction]
pub fn read_selfplay(py: Python<'_>, path: PathBuf) -> Result<Dataclass<SelfPlay<'_>>> {
    let mut whole = Batches::open(path, usize::MAX)?;
    let read = whole.read(py)?;
    Ok(whole.arrays(py, read)?)
}

/// The same positions, `batch_size` at a time, for a file whose arrays would not fit in memory.
#[pyfunction]
pub fn iter_selfplay(path: PathBuf, batch_size: NonZeroUsize) -> Result<Batches> {
    Batches::open(path, batch_size.get())
}
