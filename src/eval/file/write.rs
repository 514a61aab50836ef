//! From weights to text.

use super::{END, FORMAT, VERSION, names, network};
use crate::board::Pattern;
use crate::eval::Weights;
use crate::eval::term::Term;
use crate::game::Color;

const PREFACE: &str = "\
# Weights for Pentad. In a segment, x is a stone of the side to move and o one of its opponent's.
# A pattern stands for its mirror image too. A weight that is not listed is zero.";

pub(in crate::eval) fn to_text(weights: &Weights) -> String {
    let mut lines = vec![format!(
        "{PREFACE}\nformat = \"{FORMAT}\"\nversion = {VERSION}"
    )];
    if weights.is_color_blind() {
        add_set(&mut lines, weights, Color::Black, "");
    } else {
        for to_move in Color::BOTH {
            add_set(&mut lines, weights, to_move, &format!("{to_move}."));
        }
    }
    if let Some(digits) = weights.network().map(network::encode) {
        let (table, key) = (network::TABLE, network::KEY);
        lines.push(format!("\n[{table}]\n{key} = '''\n{digits}\n'''"));
    }
    lines.push(format!("\n[{END}]\n"));
    lines.join("\n")
}

fn add_set(lines: &mut Vec<String>, weights: &Weights, to_move: Color, prefix: &str) {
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
            lines.push(format!("\"{key}\" = {weight}"));
        }
    }
}

/// The mover's live segments, then the opponent's, then the dead ones; each by its stones.
fn reading_order(pattern: Pattern) -> (bool, usize, usize) {
    let (own, theirs) = pattern.stones();
    (own > 0 && theirs > 0, theirs, own)
}
