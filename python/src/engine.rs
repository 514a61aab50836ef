//! `pentad.Engine` and `pentad.Opponent`.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, TryLockError};

use pentad::play::{self, Bot};
use pentad::{Level, SearchError, Weights, WeightsError};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::{Result, file_error, refusal};
use crate::game::Game;
use crate::job::{Job, limits};
use crate::position::Position;
use crate::results::{Analysis, Dataclass, Judgement, analysis, judgement};
use crate::values::{PyPoint, py_move, read_points};

const SEARCH_SECONDS: f64 = 1.0;
const REVIEW_SECONDS: f64 = 0.25;

/// Searches positions and reviews games. It remembers what it has searched, until `clear`.
///
/// `table_size` is in bytes, and `weights` names a file from `engine tune`.
#[pyclass(module = "pentad", frozen)]
pub struct Engine(Mutex<pentad::Engine>);

#[derive(IntoPyObject)]
struct Review {
    moves: Vec<Dataclass<Judgement>>,
    losing_move: Option<usize>,
    conclusion: String,
    annotated: Game,
}

/// Waiting would hang a listener that calls the engine back.
fn claim<T>(shared: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    shared.try_lock().map_err(|error| {
        PyRuntimeError::new_err(match error {
            TryLockError::WouldBlock => "it is already searching; give each thread its own",
            TryLockError::Poisoned(_) => "an earlier search failed; make a new one",
        })
    })
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads=1, table_size=None, weights=None))]
    fn new(threads: usize, table_size: Option<usize>, weights: Option<PathBuf>) -> Result<Self> {
        let mut engine = pentad::Engine::new();
        engine.set_threads(threads);
        if let Some(bytes) = table_size {
            engine.set_table_size(bytes);
        }
        if let Some(path) = weights {
            engine.set_weights(Weights::load(&path).map_err(|error| match error {
                WeightsError::Io(error) => file_error(&path, error),
                error => refusal(format!("{}: {error}", path.display())),
            })?);
        }
        Ok(Self(Mutex::new(engine)))
    }

    /// Finds the best `lines` moves, leaving out those in `exclude`.
    ///
    /// The first of `nodes`, `time` in seconds and `depth` that is reached ends the search; with none
    /// it takes a second. Setting the event `stop` ends it too. `on_depth` sees each finished depth.
    #[pyo3(signature = (position, *, nodes=None, time=None, depth=None, lines=None, exclude=None, on_depth=None, stop=None))]
    fn search(
        &self,
        position: &Bound<'_, Position>,
        nodes: Option<NonZeroU64>,
        time: Option<f64>,
        depth: Option<NonZeroU32>,
        lines: Option<NonZeroUsize>,
        exclude: Option<&Bound<'_, PyAny>>,
        on_depth: Option<Py<PyAny>>,
        stop: Option<Py<PyAny>>,
    ) -> Result<Dataclass<Analysis>> {
        let (py, position) = (position.py(), position.borrow().clone());
        if position.now.outcome().is_some() {
            return Err(SearchError::GameOver.into());
        }
        let limits = limits(nodes, time, depth, SEARCH_SECONDS)?
            .lines(lines.map_or(1, usize::from))
            .exclude(read_points(exclude, position.notation())?);
        let engine = &mut *claim(&self.0)?;
        let found = Job::run(py, limits, stop, |limits, job| {
            engine.search_with_progress(&position.now, limits, |so_far| {
                job.report(on_depth.as_ref(), || analysis(so_far));
            })
        })??;
        Ok(analysis(&found))
    }

    /// Judges the moves of a game's main line or of a position, from move number `first` on.
    ///
    /// The limits hold for each search; with none it takes a quarter of a second. The review works
    /// back from the end, and `on_move` sees each move as it is judged.
    #[pyo3(signature = (game, *, nodes=None, time=None, depth=None, first=None, on_move=None, stop=None))]
    fn review(
        &self,
        game: &Bound<'_, PyAny>,
        nodes: Option<NonZeroU64>,
        time: Option<f64>,
        depth: Option<NonZeroU32>,
        first: Option<NonZeroUsize>,
        on_move: Option<Py<PyAny>>,
        stop: Option<Py<PyAny>>,
    ) -> Result<Dataclass<Review>> {
        let (cursor, rows) = if let Ok(position) = game.extract::<PyRef<'_, Position>>() {
            (position.cursor(), position.rows)
        } else {
            let game = game.cast::<Game>().map_err(PyErr::from)?.borrow();
            (game.record().main_line()?, game.rows)
        };
        let first_free = pentad::review::Review::first_free_move(&cursor);
        let first = first.map_or(first_free, usize::from);
        let limits = limits(nodes, time, depth, REVIEW_SECONDS)?;
        let engine = &mut *claim(&self.0)?;
        let mut review = Job::run(game.py(), limits, stop, |limits, job| {
            pentad::review::Review::from_move(engine, cursor, first, limits, |judged| {
                job.report(on_move.as_ref(), || judgement(judged));
            })
        })?;
        review.set_rows(rows);
        let fields = Review {
            moves: review.moves().iter().map(judgement).collect(),
            losing_move: review.losing_move().map(|judged| judged.number),
            conclusion: review.conclusion(),
            annotated: Game::of(review.annotated(), rows)?,
        };
        Ok(Dataclass("Review", fields))
    }

    /// Forgets what earlier searches found, so that the next is like that of a new engine.
    fn clear(&self) -> PyResult<()> {
        claim(&self.0).map(|mut engine| engine.clear())
    }
}

/// Plays at a level from 1, for a beginner, to 7, full strength.
///
/// The same `seed` makes the same random choices.
#[pyclass(module = "pentad", frozen)]
pub struct Opponent {
    level: Level,
    player: Mutex<(Bot, pentad::Engine)>,
}

#[pymethods]
impl Opponent {
    #[new]
    #[pyo3(signature = (level=4, *, seed=None))]
    fn new(level: i64, seed: Option<u64>) -> Result<Self> {
        let opponent = Self {
            level: level.to_string().parse()?,
            player: Mutex::new((Bot::new(0), pentad::Engine::new())),
        };
        opponent.reset(seed)?;
        Ok(opponent)
    }

    /// Its level.
    #[getter]
    fn level(&self) -> u8 {
        self.level.number()
    }

    /// Becomes like a new opponent with this `seed`, which is quicker than making one.
    #[pyo3(signature = (seed=None))]
    fn reset(&self, seed: Option<u64>) -> PyResult<()> {
        let (bot, engine) = &mut *claim(&self.player)?;
        *bot = Bot::new(seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        engine.clear();
        Ok(())
    }

    /// Its move, or `None` for a pass in renju.
    ///
    /// The limits hold at level 7, which with none takes a second. A lower level has its own.
    #[pyo3(signature = (position, *, nodes=None, time=None, depth=None))]
    fn choose(
        &self,
        position: &Bound<'_, Position>,
        nodes: Option<NonZeroU64>,
        time: Option<f64>,
        depth: Option<NonZeroU32>,
    ) -> Result<Option<PyPoint>> {
        let game = play::Game::new(position.borrow().now.clone(), self.level);
        let limits = limits(nodes, time, depth, SEARCH_SECONDS)?;
        let (bot, engine) = &mut *claim(&self.player)?;
        let decision = Job::run(position.py(), limits, None, |limits, _| {
            bot.reply(engine, &game, limits, |_| {})
        })??;
        Ok(decision.steps[0].as_move().and_then(py_move))
    }
}
