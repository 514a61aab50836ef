//! Proofs with quiet moves, which the engine guides.

use pentad::prove::ProofSearch;
use pentad::solve::{Goal, Method};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::job::{Budget, limits};
use crate::solver::Solution;
use crate::thinker::Thinker;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    /// Each that suits the position, until one decides the game.
    Auto,
    Vcf,
    Vct,
    Exact,
    /// A win or a loss by any moves.
    Full,
}

#[wasm_bindgen]
impl Thinker {
    /// As `engine solve` does.
    pub fn prove(
        &self,
        position: &str,
        solver: Ts<Solver>,
        budget: Ts<Budget>,
    ) -> Result<Ts<Solution>> {
        let goal = match solver.to_rust()? {
            Solver::Auto => Goal::Result,
            Solver::Vcf => Goal::Only(Method::Vcf),
            Solver::Vct => Goal::Only(Method::Vct),
            Solver::Exact => Goal::Only(Method::Exact),
            Solver::Full => Goal::Only(Method::Full),
        };
        let mut search = ProofSearch::new(&position.parse()?, &limits(&budget)?);
        let (_, found) = search.pursue(&self.0, goal, |_| {})?;
        Ok(Solution::from(found).into_ts()?)
    }
}
