//! The engine's front: its settings, and what it keeps between searches.

use std::sync::OnceLock;

use super::candidates::candidates;
use super::clock::Clock;
use super::eval_cache::EvalCache;
use super::history::History;
use super::known_wins::KnownWins;
use super::promise::Promise;
use super::recall::lead_with_recalled;
use super::root::Root;
use super::sample::TreeSample;
use super::scale::Scale;
use super::table::Table;
use super::worker::Shared;
use super::{Analysis, SearchError, exact, lazy_smp};
use crate::board::Board;
use crate::eval::{Calibration, Evaluation, Evaluator, Model, Weights};
use crate::game::{BoardSize, Point, Position, Rule, Variant};
use crate::limits::Limits;

const DEFAULT_TABLE_BYTES: usize = 16 << 20;
/// Of that memory, the transposition table, the caches of scores and moves, and the known wins each take
/// one part in so many. The solver may grow into the rest.
const TABLE_PARTS: usize = 2;
const CACHE_PARTS: usize = 8;
const WINS_PARTS: usize = 16;
/// Where nothing bounds the memory, the solver may take this much more. It fills some 25 bytes for
/// each node of a search, far more than the tables need, and gives up when it has no room.
pub(crate) const SOLVER_EXTRA_BYTES: usize = 64 << 20;
const MAX_THREADS: usize = 256;

/// Finds moves. It remembers what it has searched, so keep one engine for a whole game.
///
/// With one thread, and limits on depth or nodes alone, the same calls give the same results.
///
/// ```
/// use pentad::{Engine, Limits, Position, Variant};
///
/// let mut engine = Engine::new();
/// engine.set_threads(2);
/// engine.set_table_size(64 << 20);
/// let mut position = Position::new(Variant::default());
/// for _ in 0..4 {
///     let analysis = engine.search(&position, &Limits::default().nodes(1000))?;
///     position.play(analysis.best())?;
/// }
/// engine.clear();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    weights: WeightSource,
    evaluation: Option<Evaluation>,
    is_calibrated: bool,
    threads: usize,
    table_bytes: usize,
    solver_extra_bytes: usize,
    table: Table,
    eval_cache: EvalCache,
    known_wins: KnownWins,
    history: History,
    promise: Option<Promise>,
    /// The game that the model and the table's keys are for.
    prepared: Option<Prepared>,
}

#[derive(Clone)]
enum WeightSource {
    /// Named only by [`Engine::new`], so that a program that never calls it is linked without them.
    Embedded(fn(Rule) -> Weights),
    Given(Weights),
}

struct Prepared {
    variant: Variant,
    origin: Point,
    draw_at: Option<usize>,
    model: Model,
    checksum: OnceLock<u32>,
}

impl Engine {
    /// An engine with the embedded weights, one thread and a 16 MiB table.
    #[must_use]
    pub fn new() -> Self {
        Self::with_source(WeightSource::Embedded(Weights::embedded))
    }

    /// An engine that plays with `weights` under every rule. A program that makes its engines only
    /// this way does not carry the embedded weights, which matters where it is downloaded.
    ///
    /// ```
    /// let engine = pentad::Engine::with_weights(pentad::Weights::load("weights/renju.toml")?);
    /// # Ok::<(), pentad::WeightsError>(())
    /// ```
    #[must_use]
    pub fn with_weights(weights: Weights) -> Self {
        Self::with_source(WeightSource::Given(weights))
    }

    fn with_source(weights: WeightSource) -> Self {
        Self {
            weights,
            evaluation: None,
            is_calibrated: true,
            threads: 1,
            table_bytes: DEFAULT_TABLE_BYTES,
            solver_extra_bytes: SOLVER_EXTRA_BYTES,
            table: Table::new(DEFAULT_TABLE_BYTES / TABLE_PARTS),
            eval_cache: EvalCache::new(DEFAULT_TABLE_BYTES / CACHE_PARTS),
            known_wins: KnownWins::new(DEFAULT_TABLE_BYTES / WINS_PARTS),
            history: History::new(),
            promise: None,
            prepared: None,
        }
    }

    /// Plays with `weights` under every rule, in place of the embedded ones.
    pub fn set_weights(&mut self, weights: Weights) {
        (self.weights, self.prepared) = (WeightSource::Given(weights), None);
    }

    /// Chooses how much of the evaluation is used, in place of the strongest that the weights hold.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        (self.evaluation, self.prepared) = (Some(evaluation), None);
    }

    /// Searches on this many threads, from 1 to 256, by Lazy SMP.
    #[doc(alias = "Lazy SMP")]
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Keeps the transposition table and the solver's tables within `bytes`. A new size empties them.
    ///
    /// Without this call they have 16 MiB, and in a long search the solver may take 64 MiB more.
    #[doc(alias = "hash")]
    pub fn set_table_size(&mut self, bytes: usize) {
        self.set_memory(bytes, 0);
    }

    /// As [`Engine::set_table_size`], but the solver may grow by `solver_extra_bytes` beyond it.
    pub(crate) fn set_memory(&mut self, bytes: usize, solver_extra_bytes: usize) {
        self.solver_extra_bytes = solver_extra_bytes;
        if bytes != self.table_bytes {
            (self.table, self.table_bytes) = (Table::new(bytes / TABLE_PARTS), bytes);
            self.eval_cache = EvalCache::new(bytes / CACHE_PARTS);
            self.known_wins.resize(bytes / WINS_PARTS);
        }
    }

    /// The evaluation and the weights that were chosen in place of the defaults.
    pub(crate) fn choices(&self) -> (Option<Evaluation>, Option<&Weights>) {
        match &self.weights {
            WeightSource::Embedded(_) => (self.evaluation, None),
            WeightSource::Given(weights) => (self.evaluation, Some(weights)),
        }
    }

    /// Makes it give the network's own scores, which mean the same whatever the calibration is.
    pub(crate) fn drop_calibration(&mut self) {
        (self.is_calibrated, self.prepared) = (false, None);
    }

    /// An engine of one thread for each of this one's, with its weights and a table of `bytes`.
    pub(crate) fn split(&self, bytes: usize) -> Vec<Self> {
        let single = |_| {
            let mut engine = Self::with_source(self.weights.clone());
            (engine.evaluation, engine.is_calibrated) = (self.evaluation, self.is_calibrated);
            engine.set_table_size(bytes);
            engine
        };
        Vec::from_fn(self.threads, single)
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.table.clear();
        self.eval_cache.clear();
        self.known_wins.clear();
        self.history = History::new();
        self.promise = None;
    }

    /// Finds the best move. A row that is already complete is ignored, so ask
    /// [`Position::outcome`] first whether the game is over.
    ///
    /// # Errors
    /// If there is no move.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Analysis, SearchError> {
        self.run(position, limits, &TreeSample::none(), &mut |_| {})
    }

    /// As [`Engine::search`], with the moves to one position that it scored in each `spacing` nodes.
    pub(crate) fn search_and_sample(
        &mut self,
        position: &Position,
        limits: &Limits,
        spacing: u64,
    ) -> Result<(Analysis, Vec<Vec<Point>>), SearchError> {
        let sample = TreeSample::every(spacing);
        let analysis = self.run(position, limits, &sample, &mut |_| {})?;
        Ok((analysis, sample.into_lines()))
    }

    /// As [`Engine::search`], calling `progress` after each completed depth. A board with nine
    /// empty points or fewer is solved at once, with no call. To hear from the search within a
    /// depth, see [`Limits::watch`].
    ///
    /// ```
    /// use pentad::{Engine, Limits, Position, Variant};
    ///
    /// let (position, limits) = (Position::new(Variant::default()), Limits::default().depth(3));
    /// let mut depths = Vec::new();
    /// Engine::new().search_with_progress(&position, &limits, |so_far| depths.push(so_far.depth))?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), pentad::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no move.
    pub fn search_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let on_depth = &mut |root: &mut Root| progress(&root.analysis());
        self.run(position, limits, &TreeSample::none(), on_depth)
    }

    /// The static score for the side to move, as segments, intersections and network.
    #[must_use]
    pub fn score_parts(&self, position: &Position) -> [i32; 3] {
        let (board, model) = (Board::new(position), self.new_model(position.variant()));
        Evaluator::new(&model, &board).parts(&board)
    }

    /// A number that tells the weights and the evaluation which score `variant` from any others.
    #[must_use]
    pub fn weights_checksum(&self, variant: Variant) -> u32 {
        let work_out = || {
            let (weights, evaluation) = self.choices_for(variant);
            weights.checksum() ^ evaluation as u32
        };
        let prepared = self.prepared.as_ref().filter(|it| it.variant == variant);
        prepared.map_or_else(work_out, |it| *it.checksum.get_or_init(work_out))
    }

    fn run(
        &mut self,
        position: &Position,
        limits: &Limits,
        sample: &TreeSample,
        on_depth: &mut dyn FnMut(&mut Root),
    ) -> Result<Analysis, SearchError> {
        let mut clock = Clock::start(limits);
        if position.is_full() {
            return Err(match position.variant().size() {
                BoardSize::INFINITE => SearchError::TooManyStones,
                _ => SearchError::BoardFull,
            });
        }
        if let Some(analysis) = exact::solve(position, limits, &clock) {
            return Ok(analysis);
        }
        // The board comes second, into the memory that reading the weights has used.
        let prepared = self.prepare(position, limits.draw_at);
        let mut board = Board::new(position);
        self.known_wins.start_search(position.stones().len());
        let model = &self.prepared.insert(prepared).model;
        let mut evaluator = Evaluator::new(model, &board);
        let mut cells = candidates(&mut board, position, &mut evaluator, limits);
        lead_with_recalled(&mut cells, &mut board, limits);
        if cells.is_empty() {
            return Err(SearchError::AllExcluded);
        }
        self.table.prepare_for(clock.deadline().unwrap_or_default());
        clock.end_preparation();
        let (table, clock, helpers) = (&self.table, &clock, self.threads - 1);
        let (bytes, stones) = (self.table_bytes, position.stones().len());
        let moves_left = limits.draw_at.and_then(|most| most.checked_sub(stones + 1));
        let last_ply = (moves_left.map_or(usize::MAX, |it| it + 1)).min(board.vacancies());
        let is_free = limits.excluded.is_empty();
        let shared = Shared {
            model,
            table,
            eval_cache: model.has_network().then_some(&self.eval_cache),
            known_wins: &self.known_wins,
            history: &self.history,
            solver_bytes: bytes - bytes / TABLE_PARTS - bytes / CACHE_PARTS - bytes / WINS_PARTS
                + self.solver_extra_bytes,
            list_bytes: (bytes / CACHE_PARTS).saturating_sub(self.eval_cache.bytes())
                / self.threads,
            last_ply,
            promised_plies: (self.promise.as_ref().filter(|_| is_free))
                .and_then(|promise| promise.plies_in(position)),
            scale: Scale::new(model.calibration(), position, last_ply),
            sample,
            clock,
        };
        let root = (board, evaluator, &cells[..]);
        let (analysis, history) = lazy_smp::search(root, shared, limits, helpers, on_depth);
        self.history = history;
        // Pondering searches in between, and must not end a promise.
        self.promise = Promise::of(position, &analysis).or(self.promise.take());
        Ok(analysis)
    }

    /// Keeps as much from the last search as is still right for `position`.
    fn prepare(&mut self, position: &Position, draw_at: Option<usize>) -> Prepared {
        let (variant, origin) = (position.variant(), Board::origin_of(position));
        let last = self.prepared.take();
        if last.as_ref().is_none_or(|last| {
            (last.variant, last.origin, last.draw_at) != (variant, origin, draw_at)
        }) {
            self.clear();
        }
        self.table.start_search();
        let game = |variant: Variant| (variant.rule(), variant.connect());
        // An old model is dropped before the new one is built, to keep the peak of memory low.
        let kept = last.filter(|last| game(last.variant) == game(variant));
        let fresh = || (self.new_model(variant), OnceLock::new());
        let (model, checksum) = kept.map_or_else(fresh, |kept| (kept.model, kept.checksum));
        Prepared {
            variant,
            origin,
            draw_at,
            model,
            checksum,
        }
    }

    fn new_model(&self, variant: Variant) -> Model {
        let (weights, evaluation) = self.choices_for(variant);
        Model::new(weights, evaluation)
    }

    fn choices_for(&self, variant: Variant) -> (Weights, Evaluation) {
        let weights = match &self.weights {
            WeightSource::Embedded(of_rule) => of_rule(variant.rule()),
            WeightSource::Given(weights) => weights.clone(),
        };
        let evaluation = self.evaluation.unwrap_or(weights.strongest(variant));
        if self.is_calibrated {
            (weights, evaluation)
        } else {
            (weights.with_calibration(Calibration::NONE), evaluation)
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
