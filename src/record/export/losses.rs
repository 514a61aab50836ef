//! What a game holds and a format does not.

use super::Target;
use crate::game::BoardSize;
use crate::record::Notes;
use crate::record::Record;

pub(super) fn of(game: &Record, target: Target) -> impl Iterator<Item = String> {
    let has = |test: &dyn Fn(&Notes) -> bool| game.all_notes().iter().any(test);
    let (is_psq, is_library) = (target == Target::Psq, target == Target::RenLib);
    let has_variations = || game.variation_path(2).is_ok();
    let is_unusual_size = game.size.is_some_and(|it| it != BoardSize::default());
    let is_off_board = |it: &Notes| {
        it.labels
            .iter()
            .any(|it| !BoardSize::default().contains(it.0))
    };
    let losses = (target != Target::Sgf).then(|| {
        [
            ("variations", !is_library && has_variations()),
            ("comments", !is_library && has(&|it| !it.comment.is_empty())),
            ("labels", !is_library && has(&|it| !it.labels.is_empty())),
            ("labels off the board", is_library && has(&is_off_board)),
            (
                "scores",
                has(&|it| it.value.is_some() || it.finding.is_some()),
            ),
            ("the moves' times", !is_psq && has(&|it| it.time.is_some())),
            ("the players' names", !is_psq && game.names != [None, None]),
            ("the rule", game.rule.is_some() || game.rule_name.is_some()),
            ("the opening rule and its steps", game.opening.is_some()),
            ("the length of a winning row", game.connect.is_some()),
            ("the board's size", !is_psq && is_unusual_size),
            ("the result", game.tags.iter().any(|it| it.0 == "RE")),
            (
                "details such as the event and date",
                game.tags.iter().any(|it| it.0 != "RE"),
            ),
            (
                "the setup, whose stones become moves",
                !game.setup.is_empty(),
            ),
        ]
    });
    let lost = losses
        .into_iter()
        .flatten()
        .filter(|it| it.1)
        .map(|it| it.0.to_owned());
    lost.chain(game.source.unread.iter().cloned())
}
