//! What all long jobs share: their limits, and how they report.

use std::ops::ControlFlow;
use std::time::Duration;

use js_sys::Function;
use pentad::Limits;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

/// A phone gives a page little more.
const SOLVER_BYTES: usize = 256 << 20;

#[wasm_bindgen(raw_module = "../src/workers/lease")]
extern "C" {
    #[wasm_bindgen(js_name = isAbandoned)]
    fn is_abandoned() -> bool;
}

#[derive(Deserialize, Tsify)]
pub struct Budget {
    #[tsify(optional)]
    milliseconds: Option<u32>,
    #[tsify(optional)]
    nodes: Option<u32>,
}

/// These also end the job when the page no longer wants it.
pub fn limits(budget: &Ts<Budget>) -> Result<Limits> {
    let Budget {
        milliseconds,
        nodes,
    } = budget.to_rust()?;
    let mut limits = Limits::default().memory(SOLVER_BYTES).watch(|_| {
        if is_abandoned() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    if let Some(milliseconds) = milliseconds {
        limits = limits.time(Duration::from_millis(milliseconds.into()));
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(nodes.into());
    }
    Ok(limits)
}

/// Progress is a courtesy, so a job goes on if it cannot be told.
pub fn report(listener: &Function, progress: &(impl Tsify + Serialize)) {
    if let Ok(progress) = progress.into_js() {
        _ = listener.call1(&JsValue::NULL, &progress.into());
    }
}
