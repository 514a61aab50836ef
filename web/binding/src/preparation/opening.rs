//! Answering the step that an opening rule asks for.

use pentad::analyze::{FifthMoves, Query, examine};
use pentad::opening::{OpeningRule, Step};
use pentad::{Color, Limits, Point, Position};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::notebook::Notebook;
use super::{AssessedMove, Knowledge};
use crate::job::{Budget, limits};
use crate::thinker::Thinker;
use crate::{Error, PagePoint, Result};

/// What a rule asks for at a position.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum OpeningStage {
    FifthMoves,
    OtherStep,
    Settled,
    /// The stones break the rule.
    Broken,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StepAdvice {
    /// Pentad's own, as in a scoresheet.
    steps: Vec<String>,
    should_swap: Option<bool>,
}

/// One fifth move for [`Thinker::examine`].
#[derive(Serialize, Tsify)]
pub struct Trial {
    point: Point,
    position: String,
    nodes: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    rows: Vec<TableRow>,
    should_swap: Option<bool>,
    /// The most even count, where one is to be declared.
    declare: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct TableRow {
    offer: AssessedMove,
    /// With as many offers as this row's number.
    take: Color,
}

fn query(position: &str, rule: &str, limits: &Limits) -> Result<Option<Query>> {
    let (position, rule): (Position, OpeningRule) = (position.parse()?, rule.parse()?);
    Ok(Query::new(&position, limits).under(rule).ok())
}

#[wasm_bindgen(js_name = openingStage)]
pub fn opening_stage(position: &str, rule: &str) -> Result<Ts<OpeningStage>> {
    let stage = match query(position, rule, &Limits::default())? {
        None => OpeningStage::Broken,
        Some(query) if query.offers().is_some() => OpeningStage::FifthMoves,
        Some(query) if query.actions().is_empty() => OpeningStage::Settled,
        Some(_) => OpeningStage::OtherStep,
    };
    Ok(stage.into_ts()?)
}

#[wasm_bindgen]
pub struct FifthMoveTable {
    query: Query,
    table: FifthMoves,
}

#[wasm_bindgen]
impl FifthMoveTable {
    /// It starts from the notebook's proofs, and from its estimates by these `weights`.
    #[wasm_bindgen(constructor)]
    pub fn new(position: &str, rule: &str, notebook: &Notebook, weights: u32) -> Result<Self> {
        let query = query(position, rule, &Limits::default())?;
        let both = query.and_then(|query| Some((query.fifth_moves()?, query)));
        let (mut table, query) =
            both.ok_or_else(|| Error::new("no fifth moves are offered here"))?;
        table.recall(|position| notebook.0.recall(position).by_weights(weights));
        Ok(Self { query, table })
    }

    pub fn due(&mut self) -> Result<Vec<Ts<Trial>>> {
        let trials = self.table.due().into_iter().map(|it| Trial {
            point: it.point,
            position: it.position.to_string(),
            nodes: it.nodes as f64,
        });
        trials.map(|it| Ok(it.into_ts()?)).collect()
    }

    /// Tells whether the result is worth keeping in a book.
    pub fn take(&mut self, point: Ts<PagePoint>, nodes: f64, found: Ts<Knowledge>) -> Result<bool> {
        let point = Point::from(point.to_rust()?);
        self.table.take(point, nodes as u64, found.to_rust()?.0);
        Ok(self.table.is_worth_keeping(point))
    }

    pub fn view(&self) -> Result<Ts<TableView>> {
        let rows = self.table.rows().into_iter().map(|it| TableRow {
            take: it.better_color(),
            offer: AssessedMove::new(it.point, it.assessment),
        });
        let view = TableView {
            rows: rows.collect(),
            should_swap: self.query.should_swap(&self.table),
            declare: self.query.count_to_declare(&self.table),
        };
        Ok(view.into_ts()?)
    }
}

#[wasm_bindgen]
impl Thinker {
    #[wasm_bindgen(js_name = weightsChecksum)]
    pub fn weights_checksum(&self, position: &str) -> Result<u32> {
        Ok(self
            .0
            .weights_checksum(position.parse::<Position>()?.variant()))
    }

    pub fn examine(&mut self, position: &str, budget: Ts<Budget>) -> Result<Ts<Knowledge>> {
        Ok(Knowledge(examine(&mut self.0, &position.parse()?, &limits(&budget)?)?).into_ts()?)
    }

    /// At any step of the rule but the fifth moves.
    #[wasm_bindgen(js_name = adviseStep)]
    pub fn advise_step(
        &mut self,
        position: &str,
        rule: &str,
        budget: Ts<Budget>,
    ) -> Result<Ts<StepAdvice>> {
        let query = query(position, rule, &limits(&budget)?)?;
        let both = query.and_then(|query| Some((query.opening_steps(&mut self.0)?, query)));
        let (decision, query) = both.ok_or_else(|| Error::new("the rule asks for no such step"))?;
        let advice = StepAdvice {
            steps: decision.steps.iter().map(Step::to_string).collect(),
            should_swap: query.is_swap(&decision),
        };
        Ok(advice.into_ts()?)
    }
}
