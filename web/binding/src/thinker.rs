//! The jobs that need the engine.

use js_sys::Function;
use pentad::opening::Step;
use pentad::play::Bot;
use pentad::{Analysis, Engine, Level, Line, Opponent, Point, Position, SearchError, Weights};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::game::Scoresheet;
use crate::game_text::GameText;
use crate::job::{Budget, limits, report};

#[wasm_bindgen]
pub struct Thinker(pub(crate) Engine);

/// A line, and its worth to the side that begins it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScoredLine {
    moves: Vec<Point>,
    score: i32,
    chance: f32,
    /// The plies to the end of a forced game, negative if it is lost.
    win_in: Option<i32>,
}

#[derive(Serialize, Tsify)]
pub struct SearchResult {
    lines: Vec<ScoredLine>,
    depth: u32,
    nodes: f64,
    seconds: f64,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// At the game's level.
    Reply,
    Hint,
}

#[derive(Serialize, Tsify)]
pub struct Decision {
    steps: Vec<String>,
    /// Those that the steps name.
    points: Vec<Point>,
}

#[wasm_bindgen]
impl Thinker {
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self> {
        Ok(Self(Engine::with_weights(Weights::from_bytes(weights)?)))
    }

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn analyse(
        &mut self,
        position: &str,
        lines: usize,
        budget: Ts<Budget>,
        #[wasm_bindgen(unchecked_param_type = "(soFar: SearchResult) => void")] listener: &Function,
    ) -> Result<Ts<SearchResult>> {
        let (position, mut limits): (Position, _) = (position.parse()?, limits(&budget)?);
        if position.outcome().is_some() {
            return Err(SearchError::GameOver.into());
        }
        if lines > 1 {
            limits = limits.lines(lines).without_twins(&position);
        }
        let tell = |so_far: &Analysis| report(listener, &SearchResult::from(so_far));
        let analysis = self.0.search_with_progress(&position, &limits, tell)?;
        Ok(SearchResult::from(&analysis).into_ts()?)
    }

    /// The line that begins with a move of that `level`.
    pub fn choose(
        &mut self,
        position: &str,
        level: f64,
        seed: u32,
        budget: Ts<Budget>,
    ) -> Result<Ts<ScoredLine>> {
        let number = if level.fract() == 0.0 { level as u8 } else { 0 };
        let mut opponent = Opponent::new(Level::new(number)?, seed.into());
        let line = opponent.choose(&mut self.0, &position.parse()?, &limits(&budget)?)?;
        Ok(ScoredLine::from(&line).into_ts()?)
    }

    /// The next steps of whoever is to act.
    pub fn decide(
        &mut self,
        task: Ts<Task>,
        start: Ts<GameText>,
        sheet: Ts<Scoresheet>,
        budget: Ts<Budget>,
        seed: u32,
    ) -> Result<Ts<Decision>> {
        let game = sheet.to_rust()?.game(start.to_rust()?.start()?)?;
        let (mut bot, limits) = (Bot::new(seed.into()), limits(&budget)?);
        let decision = match task.to_rust()? {
            Task::Reply => bot.reply(&mut self.0, &game, &limits, |_| {})?,
            Task::Hint => bot.hint(&mut self.0, &game, &limits, |_| {})?,
        };
        Ok(Decision::new(&decision.steps).into_ts()?)
    }
}

#[wasm_bindgen(js_name = strongestLevel)]
pub fn strongest_level() -> u8 {
    Level::FULL.number()
}

impl From<&Line> for ScoredLine {
    fn from(line: &Line) -> Self {
        Self {
            moves: line.moves.clone(),
            score: line.score.value(),
            chance: line.score.win_chance(),
            win_in: line.score.win_in(),
        }
    }
}

impl From<&Analysis> for SearchResult {
    fn from(analysis: &Analysis) -> Self {
        Self {
            lines: analysis.lines.iter().map(ScoredLine::from).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes as f64,
            seconds: analysis.time.as_secs_f64(),
        }
    }
}

impl Decision {
    fn new(steps: &[Step]) -> Self {
        let points = |step: &Step| match step {
            Step::Offer(points) => points.clone(),
            Step::Place(point) | Step::Keep(point) => vec![*point],
            _ => Vec::new(),
        };
        Self {
            steps: steps.iter().map(Step::to_string).collect(),
            points: steps.iter().flat_map(points).collect(),
        }
    }
}
