//! Proofs with quiet moves, which the engine guides.

use pentad::prove::ProofSearch;
use pentad::solve::{Goal, Method};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::job::{Budget, limits};
use crate::solver::Solution;
use crate::thinker::Thinker;

#[wasm_bindgen]
impl Thinker {
    /// Looks for a win or a loss by any moves.
    pub fn prove(&self, position: &str, budget: Ts<Budget>) -> Result<Ts<Solution>> {
        let mut search = ProofSearch::new(&position.parse()?, &limits(&budget)?);
        let (_, found) = search.pursue(&self.0, Goal::Only(Method::Full), |_| {})?;
        Ok(Solution::from(found).into_ts()?)
    }
}
