//! What all long jobs share: their limits, and how they report.

use std::ops::ControlFlow;
use std::time::Duration;

use js_sys::Function;
use pentad::Limits;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Error, Result};

/// A phone gives a page little more.
const SOLVER_BYTES: usize = 256 << 20;

#[wasm_bindgen(raw_module = "../dist/lease.js")]
extern "C" {
    #[wasm_bindgen(js_name = isAbandoned)]
    fn is_abandoned() -> bool;
}

/// A job ends at the first of these that it reaches. Infinity is no limit.
#[derive(Deserialize, Tsify)]
pub struct Budget {
    #[tsify(optional)]
    milliseconds: Option<f64>,
    #[tsify(optional)]
    nodes: Option<f64>,
    /// Of a search.
    #[tsify(optional)]
    depth: Option<f64>,
    /// The length of the longest win that a solver looks for.
    #[tsify(optional)]
    plies: Option<f64>,
}

/// These also end the job when its caller no longer wants it.
pub fn limits(budget: &Ts<Budget>) -> Result<Limits> {
    let budget = budget.to_rust()?;
    let mut limits = Limits::default().memory(SOLVER_BYTES).watch(|_| {
        if is_abandoned() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    if let Some(milliseconds) = finite("milliseconds", budget.milliseconds)? {
        limits = limits.time(Duration::from_millis(milliseconds as u64));
    }
    if let Some(nodes) = finite("nodes", budget.nodes)? {
        limits = limits.nodes(nodes as u64);
    }
    if let Some(depth) = finite("depth", budget.depth)? {
        limits = limits.depth(depth as u32);
    }
    if let Some(plies) = finite("plies", budget.plies)? {
        limits = limits.plies(plies as usize);
    }
    Ok(limits)
}

fn finite(name: &str, limit: Option<f64>) -> Result<Option<f64>> {
    match limit {
        None | Some(f64::INFINITY) => Ok(None),
        Some(0.0..) => Ok(limit),
        Some(other) => Err(Error::new(&format!("{name} cannot be {other}"))),
    }
}

/// Progress is a courtesy, so a job goes on if it cannot be told.
pub fn report(listener: &Function, progress: &(impl Tsify + Serialize)) {
    if let Ok(progress) = progress.into_js() {
        _ = listener.call1(&JsValue::NULL, &progress.into());
    }
}
