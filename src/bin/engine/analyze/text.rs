//! An analysis in words and rows.

use pentad::analyze::{Advice, Query};
use pentad::solve::Defences;
use pentad::{Analysis, Color, Notation, Position};

use super::Parts;
use crate::labels::Labels;

pub(super) const HEADING: &str = "depth      ms       nodes  score chance  line";

/// A row for each line. Where the lines come from several depths, each shows its own.
pub(super) fn rows(analysis: &Analysis, query: &Query, labels: Labels) -> String {
    let depths = &analysis.line_depths;
    let is_mixed = depths.iter().any(|&depth| depth != depths[0]);
    let (nodes, time) = (analysis.nodes, analysis.time.as_millis());
    let rows = analysis
        .lines
        .iter()
        .zip(depths)
        .enumerate()
        .map(|(rank, (line, depth))| {
            let effort = match rank {
                0 => format!("{depth:>5} {time:>7} {nodes:>11}"),
                _ if is_mixed => format!("{depth:>5}"),
                _ => String::new(),
            };
            let (score, chance) = (line.score.to_string(), line.score.percent());
            let twins = match &query.twins_of(line.moves[0])[..] {
                [] => String::new(),
                twins => format!("  (twins: {})", labels.line(twins)),
            };
            let moves = labels.line(&line.moves);
            format!("{effort:<25} {score:>6} {chance:>6}  {moves}{twins}")
        });
    rows.collect::<Vec<_>>().join("\n")
}

pub(super) fn conclusion(position: &Position, advice: &Advice, notation: Notation) -> String {
    let (best, score) = (advice.analysis.best(), advice.score());
    let name = if advice.pass.is_some() {
        "a pass".to_owned()
    } else if notation.is_lettered() {
        format!("{best} ({})", notation.name(best))
    } else {
        best.to_string()
    };
    let prospect = match score.win_in() {
        None if advice.pass.is_some() && position.follows_pass() => "It draws the game.".to_owned(),
        Some(1) => "It wins at once.".to_owned(),
        Some(-1) => "Every empty point is forbidden.".to_owned(),
        Some(plies @ 1..) => format!("It wins in {plies} plies."),
        Some(plies) => format!("Every move loses; this one in {} plies.", -plies),
        None => format!("Win chance {}.", score.percent()),
    };
    format!("Best for {}: {name}. {prospect}", position.to_move())
}

/// Whether to swap, where that is allowed.
pub(super) fn swap(should_swap: bool) -> &'static str {
    if should_swap {
        "Swap: yes."
    } else {
        "Swap: no."
    }
}

pub(super) fn parts(side: Color, parts: Parts) -> String {
    let Parts {
        segments,
        intersections,
        network,
    } = parts;
    format!(
        "Before any search, {side} scores {:+}: segments {segments:+}, intersections \
         {intersections:+}, network {network:+}.",
        segments + intersections + network
    )
}

pub(super) fn defences(position: &Position, found: &Defences, labels: Labels) -> String {
    let attacker = !position.to_move();
    let Some(threat) = &found.threat else {
        return if found.is_threat_decided {
            format!("Threat: none. After a pass, {attacker} has no win by threats.")
        } else {
            "Threat: undecided. None was found within the limits.".to_owned()
        };
    };
    let listed = |points: &[_]| match points {
        [] => "none".to_owned(),
        _ => labels.line(points),
    };
    let others = match position.variant().size().sides() {
        Some(_) => "Every other move",
        None => "Every other move nearby",
    };
    format!(
        "Threat: {attacker} wins by {}\nDefences: {}\nUndecided: {}\n{others} loses by force.",
        labels.line(threat),
        listed(&found.defences),
        listed(&found.undecided),
    )
}
