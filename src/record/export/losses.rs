//! What a game holds and a format does not.

use std::collections::BTreeSet;

use super::Target;
use crate::game::{BoardSize, Rule};
use crate::record::Record;

pub(super) fn of(game: &Record, target: Target) -> BTreeSet<String> {
    if target == Target::Sgf {
        return game.source.unread.into_iter().map(str::to_owned).collect();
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
        ("variations", !is_library && game.leaves().nth(1).is_some()),
        ("comments", !is_library && has_comments),
        ("labels", !is_library && game.all_labels().next().is_some()),
        (
            "labels off the board",
            is_library && game.all_labels().any(|it| !usual.contains(it.0)),
        ),
        ("scores", has_scores),
        (
            "the rule",
            names_rule && (implied_rule.is_none() || game.rule() != implied_rule),
        ),
        ("the length of a winning row", game.connect.is_some()),
        ("the board's size", !is_psq && game.board() != usual),
        (
            "the setup, whose stones become moves",
            game.nodes().any(has_stones),
        ),
    ];
    let mut lost = game.extras();
    if is_psq {
        lost.retain(|it| !matches!(&**it, "the players' names" | "the moves' times"));
    }
    lost.extend(
        losses
            .into_iter()
            .filter(|it| it.1)
            .map(|it| it.0.to_owned()),
    );
    lost
}
