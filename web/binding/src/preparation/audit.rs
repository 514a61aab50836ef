//! Auditing the labels of the tree on the board.

use std::collections::HashMap;
use std::ptr;

use pentad::book::{self, Audit, Finding, Flaw};
use pentad::record::{Collection, Record};
use pentad::{Move, Point};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::AssessedMove;
use crate::Result;
use crate::file::read_options;
use crate::job::{Budget, limits};
use crate::thinker::Thinker;

#[wasm_bindgen]
pub struct Auditor(Audit);

/// One label for [`Thinker::check`].
#[derive(Deserialize, Serialize, Tsify)]
#[tsify(type = "object")]
pub struct LabelCheck(book::Check);

#[derive(Deserialize, Serialize, Tsify)]
#[tsify(type = "object")]
pub struct CheckedLabel(book::Checked);

#[derive(Serialize, Tsify)]
pub struct AuditView {
    labels: usize,
    checked: usize,
    confirmed: usize,
    unplayable: usize,
    /// The proved ones first.
    findings: Vec<FindingView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FindingView {
    #[tsify(type = r#""refuted_win" | "loss_holds" | "unanswered_defence" | "foul""#)]
    flaw: Flaw,
    is_proved: bool,
    /// The place of its label in the tree.
    path: Vec<usize>,
    /// The tree's moves that lead to the one that is `tried`.
    #[tsify(type = "(Point | undefined)[]")]
    moves: Vec<Move>,
    tried: AssessedMove,
    line: Vec<Point>,
}

#[wasm_bindgen]
impl Auditor {
    /// `tree` is a study's.
    #[wasm_bindgen(constructor)]
    pub fn new(tree: &str) -> Result<Self> {
        Ok(Self(Audit::new(&Collection::open_with(
            tree.as_bytes(),
            None,
            read_options(),
        )?)?))
    }

    pub fn check(&self, index: usize) -> Result<Option<Ts<LabelCheck>>> {
        Ok((self.0.check(index).map(|it| LabelCheck(it).into_ts())).transpose()?)
    }

    pub fn take(&mut self, checked: Ts<CheckedLabel>) -> Result<()> {
        self.0.take(checked.to_rust()?.0);
        Ok(())
    }

    pub fn view(&self) -> Result<Ts<AuditView>> {
        let (counts, findings) = (self.0.counts(), self.0.findings().into_iter());
        let view = AuditView {
            labels: counts.labels,
            checked: counts.checked,
            confirmed: counts.confirmed,
            unplayable: counts.unplayable,
            findings: findings
                .map(|it| FindingView::new(it, &self.0.trees()[it.game - 1]))
                .collect(),
        };
        Ok(view.into_ts()?)
    }

    /// The tree as SGF, with one of the `comments` for each finding of the view.
    pub fn marked(&self, comments: Vec<String>) -> Result<String> {
        self.0.trees().iter().try_for_each(Record::check_text)?;
        let findings = self.0.findings().into_iter().map(ptr::from_ref);
        let comments: HashMap<*const Finding, String> = findings.zip(comments).collect();
        let words = |finding: &Finding, _| {
            comments
                .get(&ptr::from_ref(finding))
                .cloned()
                .unwrap_or_default()
        };
        Ok(self.0.marked(words).map(|it| it.to_sgf()).collect())
    }
}

#[wasm_bindgen]
impl Thinker {
    pub fn check(&mut self, check: Ts<LabelCheck>, budget: Ts<Budget>) -> Result<Ts<CheckedLabel>> {
        Ok(CheckedLabel(check.to_rust()?.0.run(&mut self.0, &limits(&budget)?)).into_ts()?)
    }
}

impl FindingView {
    fn new(finding: &Finding, tree: &Record) -> Self {
        let rank = |node| tree.children(tree.parent(node)?).position(|it| it == node);
        Self {
            flaw: finding.flaw,
            is_proved: finding.is_proved(),
            path: tree
                .path(finding.node)
                .into_iter()
                .filter_map(rank)
                .collect(),
            moves: finding.moves.clone(),
            tried: AssessedMove::new(finding.point, finding.assessment),
            line: finding.line.clone(),
        }
    }
}
