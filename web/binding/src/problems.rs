//! The page's drill: the problems of a file, and a player's attempts at them.

use pentad::problem::{Problem, ProblemSet, Reply};
use pentad::{Cursor, Move, Point};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::file::{GameFile, Note};
use crate::job::{Budget, limits};
use crate::study::Study;
use crate::thinker::Thinker;
use crate::{PagePoint, Result};

#[derive(Serialize, Tsify)]
pub struct ListedProblem {
    /// The same in every file and orientation.
    key: String,
    title: Option<String>,
    comment: String,
    rule: String,
    sgf: String,
}

#[derive(Serialize, Tsify)]
pub struct ProblemList {
    problems: Vec<ListedProblem>,
    /// The numbers of the games that are damaged.
    skipped: Vec<usize>,
    notes: Vec<Note>,
}

/// A problem, and both sides' moves so far. A pass has no point.
#[derive(Deserialize, Tsify)]
pub struct Attempt {
    sgf: String,
    moves: Vec<Option<PagePoint>>,
}

#[derive(Serialize, Tsify)]
#[tsify(type = r#"{ kind: "solved" | "wins" | "listed" | "fails" | "unproved"; answer?: Point }"#)]
pub struct AttemptReply(Reply);

#[derive(Serialize, Tsify)]
pub struct ProblemSolution(Vec<Point>);

fn read(attempt: &Ts<Attempt>) -> Result<(Problem, Vec<Move>)> {
    let Attempt { sgf, moves } = attempt.to_rust()?;
    let made = |point: Option<PagePoint>| point.map_or(Move::Pass, |it| Move::Play(it.into()));
    Ok((
        Problem::from_sgf(&sgf)?,
        moves.into_iter().map(made).collect(),
    ))
}

#[wasm_bindgen]
impl GameFile {
    pub fn problems(&self) -> Result<Ts<ProblemList>> {
        let set = ProblemSet::read(&self.games)?;
        let listed = |problem: &Problem| ListedProblem {
            key: problem.key(),
            title: problem.title().map(str::to_owned),
            comment: problem.comment().to_owned(),
            rule: problem.position().variant().rule().to_string(),
            sgf: problem.to_sgf(),
        };
        let mut list = ProblemList {
            problems: set.problems.iter().map(listed).collect(),
            skipped: set.skipped.iter().map(|it| it.0).collect(),
            notes: set.assumptions.into_iter().filter_map(Note::of).collect(),
        };
        list.skipped.dedup();
        Ok(list.into_ts()?)
    }
}

#[wasm_bindgen]
impl Study {
    /// At the end of the attempt, and without the solution.
    #[wasm_bindgen(js_name = ofAttempt)]
    pub fn of_attempt(attempt: Ts<Attempt>) -> Result<Self> {
        let (problem, moves) = read(&attempt)?;
        let mut cursor = Cursor::new(problem.position().clone());
        moves.into_iter().try_for_each(|made| cursor.play(made))?;
        Ok(Self::new(cursor))
    }
}

#[wasm_bindgen]
impl Thinker {
    /// What comes of playing `point` next.
    #[wasm_bindgen(js_name = judgeAttempt)]
    pub fn judge_attempt(
        &mut self,
        attempt: Ts<Attempt>,
        point: Ts<PagePoint>,
        budget: Ts<Budget>,
    ) -> Result<Ts<AttemptReply>> {
        let ((problem, moves), point) = (read(&attempt)?, point.to_rust()?.into());
        let reply = problem.judge(&mut self.0, &moves, point, &limits(&budget)?)?;
        Ok(AttemptReply(reply).into_ts()?)
    }

    #[wasm_bindgen(js_name = finishAttempt)]
    pub fn finish_attempt(
        &self,
        attempt: Ts<Attempt>,
        budget: Ts<Budget>,
    ) -> Result<Ts<ProblemSolution>> {
        let (problem, moves) = read(&attempt)?;
        let line = problem.solution(&self.0, &moves, &limits(&budget)?)?;
        Ok(ProblemSolution(line).into_ts()?)
    }
}
