//! What a game holds and a format does not.

use std::collections::BTreeSet;

use super::Target;
use crate::game::{BoardSize, Rule};
use crate::record::{Loss, Record};

pub(super) fn of(game: &Record, target: Target) -> BTreeSet<Loss> {
    if target == Target::Sgf {
        return game.source.unread.iter().cloned().collect();
    }
    let (is_psq, is_library) = (target == Target::Psq, target == Target::RenLib);
    let usual = BoardSize::default();
    let has_comments = game.all_notes().any(|it| !it.comment.is_empty());
    let has_scores = (game.all_notes()).any(|it| it.value.is_some() || it.finding.is_some());
    let has_stones = |node| game.setup(node).is_some_and(|it| !it.changes.is_empty());
    // A library and a `.pos` are read back as renju.
    let implied_rule = matches!(target, Target::RenLib | Target::Pos).then_some(Rule::Renju);
    let names_rule = game.rule().is_some() || game.unknown_rule().is_some();
    let losses = [
        (
            Loss::Variations,
            !is_library && game.leaves().nth(1).is_some(),
        ),
        (Loss::Comments, !is_library && has_comments),
        (
            Loss::Labels,
            !is_library && game.all_labels().next().is_some(),
        ),
        (
            Loss::OuterLabels,
            is_library && game.all_labels().any(|it| !usual.contains(it.0)),
        ),
        (Loss::Scores, has_scores),
        (
            Loss::Rule,
            names_rule && (implied_rule.is_none() || game.rule() != implied_rule),
        ),
        (Loss::Connect, game.connect.is_some()),
        (Loss::Board, !is_psq && game.board() != usual),
        (Loss::Setup, game.nodes().any(has_stones)),
    ];
    let mut lost = game.extras();
    if is_psq {
        lost.retain(|it| !matches!(it, Loss::Names | Loss::Times));
    }
    lost.extend(losses.into_iter().filter(|it| it.1).map(|it| it.0));
    lost
}
