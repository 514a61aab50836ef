//! An analysis in words and rows.

use pentad::opening::{BookMove, move_or_pass};
use pentad::solve::Defences;
use pentad::{Analysis, Color, Limits, Move, Notation, Position};

use super::Parts;
use crate::labels::Labels;

pub(super) const HEADING: &str = "depth      ms       nodes  score chance  line";

/// A row for each line. Where the lines come from several depths, each shows its own.
pub(super) fn rows(analysis: &Analysis, limits: &Limits, labels: Labels) -> String {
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
            let twins = match &limits.twins_of(line.moves[0])[..] {
                [] => String::new(),
                twins => format!("  (twins: {})", labels.line(twins)),
            };
            let moves = labels.line(&line.moves);
            format!("{effort:<25} {score:>6} {chance:>6}  {moves}{twins}")
        });
    rows.collect::<Vec<_>>().join("\n")
}

pub(super) fn conclusion(position: &Position, analysis: &Analysis, notation: Notation) -> String {
    let (best, score) = (analysis.best(), analysis.score());
    let name = if notation.is_lettered() {
        format!("{best} ({})", notation.name(best))
    } else {
        best.to_string()
    };
    let prospect = match score.win_in() {
        Some(1) => "It wins at once.".to_owned(),
        Some(-1) => "Every empty point is forbidden.".to_owned(),
        Some(plies @ 1..) => format!("It wins in {plies} plies."),
        Some(plies) => format!("Every move loses; this one in {} plies.", -plies),
        None => format!("Win chance {}.", score.percent()),
    };
    let pass = match move_or_pass(position, &analysis.lines[0]) {
        Move::Pass if position.follows_pass() => " A pass is better: it draws the game.",
        Move::Pass => " A pass is better.",
        Move::Play(_) => "",
    };
    format!("Best for {}: {name}. {prospect}{pass}", position.to_move())
}

pub(super) fn book(moves: &[BookMove], labels: Labels) -> String {
    let named = |it: &BookMove| match it.score {
        Some(score) => format!("{} ({score}, {})", labels.point(it.point), score.percent()),
        None => labels.point(it.point),
    };
    match moves {
        [] => "Book: no moves here".to_owned(),
        _ => format!(
            "Book: {}",
            moves.iter().map(named).collect::<Vec<_>>().join("  ")
        ),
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
