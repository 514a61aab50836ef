//! What may make a run's result mean less than it seems to.

use pentad::lab::arena::{Contest, Entrant};
use pentad::opening::OpeningRule;

use crate::output::print_note;

/// So many pairs of games rarely repeat under any opening rule.
const FEW_PAIRS: u64 = 5;

pub(super) fn warn_of(contest: &Contest) {
    for warning in [
        repeats(contest),
        few_openings(contest),
        row_length(contest),
        crowding(contest),
    ]
    .iter()
    .flatten()
    {
        print_note(&format!("warning: {warning}"));
    }
}

fn is_untimed(contest: &Contest) -> bool {
    contest.entrants.iter().all(|it| it.settings.is_untimed())
}

fn repeats(contest: &Contest) -> Option<String> {
    let (pairs, openings) = (contest.schedule.rounds(), contest.book.distinct_openings()?);
    (openings < pairs && is_untimed(contest)).then(|| {
        format!(
            "{pairs} pairs share {openings} openings, symmetries included; without a clock games \
             may repeat, and the interval is then too narrow"
        )
    })
}

/// Only Swap and Swap2 leave the opener countless even starts.
fn few_openings(contest: &Contest) -> Option<String> {
    let rule = contest.terms.opening.as_ref()?.rule();
    let has_few = !matches!(rule, OpeningRule::Swap | OpeningRule::Swap2);
    (has_few && contest.schedule.rounds() > FEW_PAIRS && is_untimed(contest)).then(|| {
        format!(
            "{rule} has few good openings; without a clock games may repeat, and the interval is \
             then too narrow"
        )
    })
}

/// The protocol cannot tell an engine how many in a row win.
fn row_length(contest: &Contest) -> Option<String> {
    let variant = contest.terms.variant;
    let is_told = |entrant: &Entrant| entrant.command.to_string().contains("--connect");
    (!variant.has_usual_connect() && !contest.entrants.iter().all(is_told)).then(|| {
        let row = variant.connect();
        format!(
            "only the referee knows that {row} in a row win; add --connect {row} to each engine's \
             command"
        )
    })
}

fn crowding(contest: &Contest) -> Option<String> {
    let cores = std::thread::available_parallelism().ok()?.get() as u64;
    let threads = contest
        .entrants
        .iter()
        .filter_map(|it| it.settings.threads)
        .max();
    let threads = threads.unwrap_or(1).saturating_mul(contest.tables);
    (threads > cores && !is_untimed(contest)).then(|| {
        format!("{threads} threads will search on {cores} cores, so moves may be late through no engine's fault")
    })
}
