//! The jobs that need the solver alone, and so no weights.

use pentad::Point;
use pentad::solve::{self, Proof, Verdict};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::job::{Budget, limits};
use crate::{PagePoint, Result, forbidden, points};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Vcf,
    Vct,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    verdict: Verdict,
    line: Vec<Point>,
    is_shortest: bool,
    /// As SGF.
    proof: Option<String>,
    nodes: f64,
    seconds: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Threat {
    /// How the opponent would win after a pass, if that was found.
    line: Option<Vec<Point>>,
    is_decided: bool,
    defences: Vec<Point>,
    undecided: Vec<Point>,
}

/// A proof, played out against the player's defences.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    moves: Vec<Point>,
    winning_row: Vec<Point>,
    forbidden: Vec<Point>,
}

#[wasm_bindgen]
pub fn solve(position: &str, method: Ts<Method>, budget: Ts<Budget>) -> Result<Ts<Solution>> {
    let run = match method.to_rust()? {
        Method::Vcf => solve::vcf,
        Method::Vct => solve::vct,
    };
    let found = run(&position.parse()?, &limits(&budget)?)?;
    Ok(Solution::from(found).into_ts()?)
}

impl From<solve::Solution<Point>> for Solution {
    fn from(found: solve::Solution<Point>) -> Self {
        Self {
            verdict: found.verdict,
            line: found.line,
            is_shortest: found.is_shortest,
            proof: found.proof.as_ref().map(Proof::to_sgf),
            nodes: found.nodes as f64,
            seconds: found.time.as_secs_f64(),
        }
    }
}

#[wasm_bindgen(js_name = findThreat)]
pub fn find_threat(position: &str, budget: Ts<Budget>) -> Result<Ts<Threat>> {
    let found = solve::defences(&position.parse()?, &limits(&budget)?)?;
    let threat = Threat {
        line: found.threat,
        is_decided: found.is_threat_decided,
        defences: found.defences,
        undecided: found.undecided,
    };
    Ok(threat.into_ts()?)
}

#[wasm_bindgen]
pub fn defend(proof: &str, defences: Vec<Ts<PagePoint>>) -> Result<Ts<Trial>> {
    let proof = Proof::from_sgf(proof)?;
    let moves = proof.play_against(&points(defences)?)?;
    let mut end = proof.start().clone();
    moves.iter().try_for_each(|&point| end.make(point))?;
    let trial = Trial {
        moves,
        winning_row: end.winning_row(),
        forbidden: forbidden(&end),
    };
    Ok(trial.into_ts()?)
}
