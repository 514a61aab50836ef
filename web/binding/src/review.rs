//! The jobs of a review, which any number of workers share.

use pentad::review::{Conclusion, Draft, Fault, Judged, Survey};
use pentad::{Color, Point};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::game_text::GameText;
use crate::job::{Budget, limits};
use crate::thinker::{ScoredLine, Thinker};
use crate::{ROWS, Result};

/// What a review needs to know of a game besides its moves.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameFacts {
    /// The first move that is no step of an opening rule.
    pub(crate) first_move: usize,
    /// The stated result, as SGF writes it.
    pub(crate) result: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Judgement {
    number: usize,
    color: Color,
    point: Option<Point>,
    played: ScoredLine,
    faults: Vec<Fault>,
    better: Option<ScoredLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReviewResult {
    moves: Vec<Judgement>,
    /// The number of the move that lost by force.
    losing_move: Option<usize>,
    /// In English, and as facts.
    conclusion: String,
    conclusion_facts: Conclusion,
}

/// To be handed back as it is.
#[derive(Deserialize, Serialize, Tsify)]
pub struct MoveSurvey {
    #[tsify(type = "unknown")]
    survey: Survey,
}

/// A review so far, to be handed back as it is.
#[derive(Deserialize, Serialize, Tsify)]
pub struct ReviewDraft {
    #[tsify(type = "unknown")]
    draft: Draft,
}

#[derive(Serialize, Tsify)]
pub struct ReviewStep {
    draft: ReviewDraft,
    judged: Option<Judgement>,
}

/// Each search may use all of `budget`. A job that is stopped gives nothing.
#[wasm_bindgen]
impl Thinker {
    #[wasm_bindgen(js_name = surveyMove)]
    pub fn survey_move(
        &mut self,
        game: Ts<GameText>,
        number: usize,
        budget: Ts<Budget>,
    ) -> Result<Option<Ts<MoveSurvey>>> {
        let (game, limits) = (game.to_rust()?.cursor()?, limits(&budget)?);
        let survey = Survey::new(&mut self.0, &game, number, &limits);
        Ok((survey.map(|survey| MoveSurvey { survey }.into_ts())).transpose()?)
    }

    /// Judges the latest move that `draft` lacks.
    #[wasm_bindgen(js_name = judgeMove)]
    pub fn judge_move(
        &mut self,
        game: Ts<GameText>,
        survey: Ts<MoveSurvey>,
        budget: Ts<Budget>,
        draft: Option<Ts<ReviewDraft>>,
    ) -> Result<Ts<ReviewStep>> {
        let (game, limits) = (game.to_rust()?.cursor()?, limits(&budget)?);
        let (mut draft, survey) = (resume(draft)?, survey.to_rust()?.survey);
        let judged = draft.judge_next(&mut self.0, &game, survey, &limits);
        let step = ReviewStep {
            draft: ReviewDraft { draft },
            judged: judged.as_ref().map(Judgement::from),
        };
        Ok(step.into_ts()?)
    }
}

#[wasm_bindgen(js_name = finishReview)]
pub fn finish_review(
    game: Ts<GameText>,
    facts: Ts<GameFacts>,
    draft: Option<Ts<ReviewDraft>>,
) -> Result<Ts<ReviewResult>> {
    let mut record = game.to_rust()?.cursor()?.into_record();
    if let Some(result) = facts.to_rust()?.result {
        record.set_tag("RE", result);
    }
    let mut review = resume(draft)?.finish(record.main_line()?);
    review.set_rows(ROWS);
    let report = ReviewResult {
        moves: review.moves().iter().map(Judgement::from).collect(),
        losing_move: review.losing_move().map(|judged| judged.number),
        conclusion: review.conclusion(),
        conclusion_facts: review.conclude(),
    };
    Ok(report.into_ts()?)
}

#[wasm_bindgen(js_name = countMoves)]
pub fn count_moves(game: Ts<GameText>) -> Result<usize> {
    Ok(game.to_rust()?.cursor()?.moves().len())
}

fn resume(draft: Option<Ts<ReviewDraft>>) -> Result<Draft> {
    draft.map_or(Ok(Draft::default()), |it| Ok(it.to_rust()?.draft))
}

impl From<&Judged> for Judgement {
    fn from(judged: &Judged) -> Self {
        Self {
            number: judged.number,
            color: judged.color,
            point: judged.made.point(),
            played: (&judged.played).into(),
            faults: judged.faults(),
            better: judged.better().map(ScoredLine::from),
        }
    }
}
