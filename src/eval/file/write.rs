//! From weights to text.

use super::{END, FORMAT, SHAPE, VERSION, calibration, names, network};
use crate::board::{Pattern, Shape, Threat};
use crate::eval::network::Network;
use crate::eval::term::{Part, Side, Term};
use crate::eval::{Calibration, Weights};
use crate::game::Color;

/// Self-play files and checkpoints store a checksum of the canonical text, so this never changes.
const CANONICAL_PREFACE: &str = "\
# Weights for Pentad. In a segment, x is a stone of the side to move and o one of its opponent's.
# A pattern stands for its mirror image too. A weight that is not listed is zero.";

const PREFACE: &str = "\
# Weights for Pentad. In a segment, x is a stone of the side to move and o one of its opponent's.
# A segment and its mirror image share one entry: xx.x. is also .x.xx. A weight that is not listed
# is zero. The search settles a five to make or to block, and an open four to make, without scoring
# the position; the entries that only such positions reach are marked.";

pub(in crate::eval) fn to_text(weights: &Weights) -> String {
    lay_out(weights, PREFACE, mark, |_| network::Shape::Whole)
}

/// The text that checksums are taken of. Stored files hold such checksums, so it has no marks, and
/// keeps a network in the smallest shape that holds it.
pub(in crate::eval) fn canonical_text(weights: &Weights) -> String {
    lay_out(weights, CANONICAL_PREFACE, |_| "", network::Shape::of)
}

/// The comment after an entry that the search never reads.
pub(super) fn mark(term: Term) -> &'static str {
    let strongest = |part| match part {
        Part::Single(shape) | Part::Pair([shape, _]) | Part::Triple([shape, ..]) => shape,
    };
    match term {
        // Under the other rules these may lie in an overline or between two blocks.
        Term::Segment(pattern) if matches!(pattern.stones(), (4.., 0) | (0, 4..)) => {
            " # no effect in freestyle"
        }
        Term::Crossing(_, part) if strongest(part) == Shape::Five => " # no effect",
        // Black's may be a foul.
        Term::Crossing(Side::Mover, part) if strongest(part) == Shape::OpenFour => {
            " # no effect, except in renju"
        }
        Term::Threats(Threat::OpenFour | Threat::Five, _) | Term::Threats(_, Threat::Five) => {
            " # no effect"
        }
        _ => "",
    }
}

type Mark = fn(Term) -> &'static str;

fn lay_out(
    weights: &Weights,
    preface: &str,
    mark: Mark,
    shape: fn(&Network) -> network::Shape,
) -> String {
    let network = weights.network().map(|it| (it, shape(it)));
    // The earliest version that holds them, since checksums are taken of it.
    let is_calibrated = weights.calibration() != Calibration::NONE;
    let version = match network {
        _ if is_calibrated => VERSION,
        None | Some((_, network::Shape::Pooled)) => 1,
        Some(_) => 2,
    };
    let mut lines = vec![format!(
        "{preface}\nformat = \"{FORMAT}\"\nversion = {version}"
    )];
    if let Some((_, shape)) = network.filter(|_| version > 1) {
        lines.push(format!("{SHAPE} = \"{}\"", shape.name()));
    }
    if is_calibrated {
        lines.push(format!("\n[{}]", calibration::TABLE));
        for (key, _, value) in calibration::entries(&mut weights.calibration()) {
            lines.push(format!("{key} = {value}"));
        }
    }
    if weights.is_color_blind() {
        add_set(&mut lines, weights, Color::Black, "", mark);
    } else {
        for to_move in Color::BOTH {
            add_set(&mut lines, weights, to_move, &format!("{to_move}."), mark);
        }
    }
    if let Some(digits) = network.map(|(it, shape)| network::encode(it, shape)) {
        let (table, key) = (network::TABLE, network::KEY);
        lines.push(format!("\n[{table}]\n{key} = '''\n{digits}\n'''"));
    }
    lines.push(format!("\n[{END}]\n"));
    lines.join("\n")
}

fn add_set(lines: &mut Vec<String>, weights: &Weights, to_move: Color, prefix: &str, mark: Mark) {
    // The whole segment table is listed, to be edited.
    let is_listed = |&term: &Term| match term {
        Term::Segment(pattern) => pattern != Pattern::EMPTY && term.shared() == term,
        _ => weights.get(to_move, term) != 0,
    };
    let terms: Vec<_> = Term::all().filter(is_listed).collect();
    for table in terms.chunk_by(|&a, &b| names::table(a) == names::table(b)) {
        lines.push(format!("\n[{prefix}{}]", names::table(table[0])));
        let mut table = table.to_vec();
        table.sort_by_key(|&term| match term {
            Term::Segment(pattern) => Some(reading_order(pattern)),
            _ => None,
        });
        for term in table {
            let (key, weight) = (names::key(term), weights.get(to_move, term));
            lines.push(format!("\"{key}\" = {weight}{}", mark(term)));
        }
    }
}

/// The mover's live segments, then the opponent's, then the dead ones; each by its stones.
fn reading_order(pattern: Pattern) -> (bool, usize, usize) {
    let (own, theirs) = pattern.stones();
    (own > 0 && theirs > 0, theirs, own)
}
