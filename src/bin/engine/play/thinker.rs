//! What the engine is asked in a game, and how long it may take.

use std::time::Duration;

use pentad::opening::{Book, Opening, Step, choose, move_or_pass};
use pentad::{Analysis, Engine, Level, Limits, Line, Opponent, Position, SearchError, StopSignal};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOVE_TIME: Duration = Duration::from_secs(2);
const HINT_TIME: Duration = Duration::from_secs(1);
/// Below full strength, for each decision under an opening rule.
const OPENING_NODES: u64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Move(Level),
    Hint,
}

pub(super) enum Question {
    Move(Position),
    Steps(Opening),
}

pub(super) struct Answer {
    pub(super) steps: Vec<Step>,
    /// What the search expects after a move.
    pub(super) line: Option<Line>,
    pub(super) is_from_book: bool,
}

pub(super) struct Thinker {
    engine: Engine,
    opponent: Opponent,
    pub(super) book: Option<Book>,
    seeds: ChaCha8Rng,
    /// The user's limits for full strength.
    limits: Option<Limits>,
}

impl Thinker {
    pub(super) fn new(engine: Engine, limits: Option<Limits>, seed: u64) -> Self {
        Self {
            engine,
            opponent: Opponent::new(Level::default(), seed),
            book: None,
            seeds: ChaCha8Rng::seed_from_u64(seed),
            limits,
        }
    }

    pub(super) fn think(
        &mut self,
        question: &Question,
        task: Task,
        stop: &StopSignal,
        progress: impl FnMut(&Analysis),
    ) -> Result<Answer, SearchError> {
        let given_or = |time| (self.limits.clone()).unwrap_or(Limits::default().time(time));
        let limits = match (task, question) {
            (Task::Hint, _) => given_or(HINT_TIME),
            (Task::Move(Level::FULL), _) => given_or(MOVE_TIME),
            (Task::Move(_), Question::Move(_)) => Limits::default(),
            (Task::Move(_), Question::Steps(_)) => Limits::default().nodes(OPENING_NODES),
        };
        let (limits, seed) = (limits.stop_on(stop), self.seeds.random());
        let unsearched = |steps, is_from_book| Answer {
            steps,
            line: None,
            is_from_book,
        };
        let answer = match question {
            Question::Steps(opening) => unsearched(
                choose(&mut self.engine, opening, &limits, seed)?.steps,
                false,
            ),
            Question::Move(position) => {
                match self
                    .book
                    .as_ref()
                    .and_then(|book| book.choose(position, seed))
                {
                    Some(chosen) => unsearched(vec![Step::Place(chosen.point)], true),
                    None => self.search(position, task, &limits, progress)?,
                }
            }
        };
        if task == Task::Hint || matches!(question, Question::Steps(_)) {
            // What these have seen must not make a low level stronger.
            self.engine.clear();
        }
        Ok(answer)
    }

    fn search(
        &mut self,
        position: &Position,
        task: Task,
        limits: &Limits,
        progress: impl FnMut(&Analysis),
    ) -> Result<Answer, SearchError> {
        let line = if let Task::Move(level) = task {
            self.opponent.level = level;
            (self.opponent).choose_with_progress(&mut self.engine, position, limits, progress)?
        } else {
            let mut hint = (self.engine).search_with_progress(position, limits, progress)?;
            hint.lines.swap_remove(0)
        };
        Ok(Answer {
            steps: vec![move_or_pass(position, &line).into()],
            line: Some(line),
            is_from_book: false,
        })
    }
}
