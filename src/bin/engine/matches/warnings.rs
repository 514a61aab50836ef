//! What may make a run's result mean less than it seems to.

use pentad::lab::arena::{Entrant, Tournament};
use pentad::opening::OpeningRule;

use crate::output::print_note;

/// So many pairs of games rarely repeat under any opening rule.
const FEW_PAIRS: u64 = 5;

pub(super) fn warn_of(tournament: &Tournament) {
    for warning in [
        repeats(tournament),
        few_openings(tournament),
        row_length(tournament),
        crowding(tournament),
    ]
    .iter()
    .flatten()
    {
        print_note(&format!("warning: {warning}"));
    }
}

fn is_untimed(tournament: &Tournament) -> bool {
    tournament
        .entrants
        .iter()
        .all(|it| it.settings.is_untimed())
}

fn repeats(tournament: &Tournament) -> Option<String> {
    let (pairs, openings) = (
        tournament.schedule.rounds(),
        tournament.openings.distinct_openings()?,
    );
    (openings < pairs && is_untimed(tournament)).then(|| {
        format!(
            "{pairs} pairs share {openings} openings, symmetries included; without a clock games \
             may repeat, and the interval is then too narrow"
        )
    })
}

/// Only Swap and Swap2 leave the opener countless even starts.
fn few_openings(tournament: &Tournament) -> Option<String> {
    let rule = tournament.terms.opening.as_ref()?.rule();
    let has_few = !matches!(rule, OpeningRule::Swap | OpeningRule::Swap2);
    (has_few && tournament.schedule.rounds() > FEW_PAIRS && is_untimed(tournament)).then(|| {
        format!(
            "{rule} has few good openings; without a clock games may repeat, and the interval is \
             then too narrow"
        )
    })
}

/// The protocol cannot tell an engine how many in a row win.
fn row_length(tournament: &Tournament) -> Option<String> {
    let variant = tournament.terms.variant;
    let is_told = |entrant: &Entrant| entrant.command.to_string().contains("--connect");
    (!variant.has_usual_connect() && !tournament.entrants.iter().all(is_told)).then(|| {
        let row = variant.connect();
        format!(
            "only the referee knows that {row} in a row win; add --connect {row} to each engine's \
             command"
        )
    })
}

fn crowding(tournament: &Tournament) -> Option<String> {
    let cores = std::thread::available_parallelism().ok()?.get() as u64;
    let threads = tournament
        .entrants
        .iter()
        .filter_map(|it| it.settings.threads)
        .max();
    let threads = threads.unwrap_or(1).saturating_mul(tournament.concurrency);
    (threads > cores && !is_untimed(tournament)).then(|| {
        format!("{threads} threads will search on {cores} cores, so moves may be late through no engine's fault")
    })
}
