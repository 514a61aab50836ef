use crate::book::{Audit, Flaw};
use crate::game::Notation;
use crate::limits::{Limits, StopSignal};
use crate::record::Collection;
use crate::search::Engine;

/// Black has two stones in a row, and white's are in the corners.
const TWO: &str = ";B[hh];W[aa];B[ih];W[ao]";

fn audited(sgf: &str, engines: usize) -> Audit {
    let mut audit = Audit::new(&Collection::open(sgf.as_bytes(), None).unwrap()).unwrap();
    let mut engines = Vec::from_fn(engines, |_| Engine::new());
    audit.run(&mut engines, &Limits::default().nodes(4_000), |_| {});
    audit
}

fn findings(sgf: &str) -> Vec<(Flaw, String, bool)> {
    let audit = audited(sgf, 1);
    assert_eq!(audited(sgf, 3).findings(), audit.findings());
    let notation = audit.trees()[0].notation();
    (audit
        .findings()
        .iter()
        .map(|it| (it.flaw, notation.name(it.point), it.is_proved())))
    .collect()
}

#[test]
fn right_labels_are_confirmed_once_each() {
    let line = "B[jh]LB[oo:c];W[oo]LB[kh:a1][gg:7];B[kh]";
    let audit = audited(
        &format!("({TWO};{line})(;B[ih];W[ao];B[hh];W[aa];{line})"),
        1,
    );
    let counts = audit.counts();
    assert_eq!((counts.labels, counts.checked, counts.confirmed), (2, 2, 2));
    assert_eq!(audit.findings().len(), 0);
}

#[test]
fn wrong_labels_are_proved_wrong_or_doubted() {
    let wrong = format!("({TWO};B[jh]LB[oo:a?];W[oo]LB[kh:c])");
    let expected = [
        (Flaw::RefutedWin, "o15".into(), true),
        (Flaw::LossHolds, "k8".into(), true),
    ];
    assert_eq!(findings(&wrong), expected);
    assert_eq!(
        findings("(;LB[hh:c][gg:c?])"),
        [(Flaw::LossHolds, "h8".into(), false)]
    );

    let audit = audited(&wrong, 1);
    let mut end = audit.findings()[0].position.clone();
    let line = [&[audit.findings()[0].point], &audit.findings()[0].line[..]].concat();
    line.into_iter().try_for_each(|it| end.make(it)).unwrap();
    assert!(end.outcome().is_some());
    let words = |finding: &crate::book::Finding, notation: Notation| notation.name(finding.point);
    let marked = audit.marked(words).next().unwrap().to_sgf();
    assert!(marked.contains("B[jh]C[o15]LB[oo:a?]"), "{marked}");
}

#[test]
fn a_defence_that_is_left_out_is_found_unless_the_line_ends_there() {
    let one_end = format!("({TWO}LB[jh:a];B[jh];W[gh];B[ii])");
    let missing = findings(&one_end);
    assert_eq!(
        (missing[0].0, &*missing[0].1),
        (Flaw::UnansweredDefence, "k8")
    );
    assert_eq!(
        findings(&format!(
            "({TWO}LB[jh:a];B[jh](;W[gh];B[ii])(;W[kh];B[ii]))"
        )),
        []
    );
    assert_eq!(findings(&format!("({TWO}LB[jh:a];B[jh])")), []);
}

#[test]
fn a_foul_is_found_unless_it_is_labelled_as_a_loss() {
    let start = "(;RU[renju]AB[fh][gh][hf][hg]AW[aa][ca][ea][ga]PL[B]";
    let foul = [(Flaw::Foul, "h8".into(), true)];
    assert_eq!(findings(&format!("{start};B[hh])")), foul);
    assert_eq!(findings(&format!("{start}LB[hh:a];B[hh])")), foul);
    assert_eq!(findings(&format!("{start}LB[hh:c];B[hh])")), []);
    assert_eq!(findings(&format!("{start}LB[hh:x];B[hh])")), []);
}

#[test]
fn a_stopped_audit_keeps_what_it_has() {
    let sgf = format!("({TWO};B[jh]LB[oo:a][on:a][om:a];W[jh])");
    let mut audit = Audit::new(&Collection::open(sgf.as_bytes(), None).unwrap()).unwrap();
    let stop = StopSignal::default();
    audit.run(
        &mut [Engine::new()],
        &Limits::default().nodes(500).stop_on(&stop),
        |_| stop.raise(),
    );
    let counts = audit.counts();
    assert_eq!(
        (counts.labels, counts.checked, counts.unplayable),
        (3, 1, 1)
    );
    assert_eq!(audit.findings().len(), 1);
}
