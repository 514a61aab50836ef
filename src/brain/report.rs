//! What the engine says about itself and its searches.

use pentad_protocol::{About, Analysis as Info, Evaluation, Reply};

use super::game::all_to_wire;
use crate::game::{Point, Variant};
use crate::search::{Analysis, Engine, Level, Line, Score};

/// Managers may cut long lines short.
const MOST_MOVES_SHOWN: usize = 24;

/// Which live output a GUI has asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detail {
    marks: bool,
    variations: bool,
}

impl Detail {
    pub(super) fn from_bits(bits: u64) -> Self {
        Self {
            marks: bits & 1 != 0,
            variations: bits & 2 != 0,
        }
    }

    pub(super) fn is_marks_alone(self) -> bool {
        self.marks && !self.variations
    }
}

/// Whatever is not the default gets a field of its own.
pub(super) fn about(engine: &Engine, level: Level) -> Reply {
    let mut about = About::default()
        .with("name", "Pentad")
        .with("version", env!("CARGO_PKG_VERSION"))
        .with("author", "The Pentad authors");
    let (evaluation, weights) = engine.choices();
    if level != Level::FULL {
        about = about.with("level", &level.to_string());
    }
    if let Some(evaluation) = evaluation {
        about = about.with("eval", &format!("{evaluation:?}").to_lowercase());
    }
    if let Some(weights) = weights {
        about = about.with("weights", &format!("{:08x}", weights.checksum()));
    }
    Reply::About(about)
}

pub(super) fn greeting(variant: Variant) -> String {
    format!(
        "Pentad is waiting for Gomocup commands ({}, {}). Try BEGIN or TURN x,y; END quits. \
         Run it with --help for the other tools.",
        variant.size(),
        variant.rule()
    )
}

/// For a GUI's log: one message for each line, best first.
pub(super) fn summary(analysis: &Analysis) -> impl Iterator<Item = Reply> {
    ranked(analysis).map(|(rank, line, depth)| {
        let rank = match analysis.lines.len() {
            1 => String::new(),
            _ => format!("rank {rank} "),
        };
        Reply::Message(format!(
            "{rank}depth {} score {} nodes {} time {} nps {} pv {}",
            depth,
            line.score,
            analysis.nodes,
            analysis.time.as_millis(),
            analysis.nodes_per_second(),
            listed(&line.moves),
        ))
    })
}

/// For a manager, in the dialect that pygomo reads from Rapfi. It takes the last message for the
/// result, so the best line comes last. It also wants a selective depth, for which the depth stands.
pub(super) fn uci_summary(analysis: &Analysis) -> impl Iterator<Item = Reply> {
    ranked(analysis).rev().map(|(rank, line, depth)| {
        let rank = match analysis.lines.len() {
            1 => String::new(),
            _ => format!("multipv {rank} "),
        };
        Reply::Message(format!(
            "depth {depth}-{depth} {rank}ev {} n {} n/ms {} tm {} pv {}",
            evaluation(line.score),
            analysis.nodes,
            analysis.nodes_per_second() / 1000,
            analysis.time.as_millis(),
            listed(&line.moves),
        ))
    })
}

/// Each line with its rank, and the last complete depth that it stands on.
fn ranked(analysis: &Analysis) -> impl DoubleEndedIterator<Item = (usize, &Line, u32)> {
    let lines = analysis.lines.iter().zip(&analysis.line_depths).enumerate();
    lines.map(|(index, (line, &depth))| (index + 1, line, depth.min(analysis.depth)))
}

/// What a GUI draws on its board while the search runs.
pub(super) fn live(analysis: &Analysis, detail: Detail) -> Vec<Reply> {
    let mut replies = Vec::new();
    if detail.marks {
        let losing = analysis.lines.iter().filter(|line| line.score.is_loss());
        let marks = losing.map(|line| format!("LOSE {}", line.moves[0])).chain([
            format!("BEST {}", analysis.best()),
            format!("VAL {}", analysis.score().value()),
            format!("PV {}", listed(&analysis.lines[0].moves)),
        ]);
        replies.extend(marks.map(|mark| Reply::Message(format!("REALTIME {mark}"))));
    }
    if detail.variations {
        for (line, index) in analysis.lines.iter().zip(0..) {
            replies.extend(variation(analysis, line, index).map(Reply::Info));
        }
    }
    replies
}

fn variation(analysis: &Analysis, line: &Line, index: u32) -> [Info; 7] {
    [
        Info::Pv(index),
        Info::NumPv(analysis.lines.len() as u32),
        Info::Depth(analysis.depth),
        Info::Eval(evaluation(line.score)),
        Info::WinRate((f64::from(line.score.win_chance()) * 1e4).round() / 1e4),
        Info::BestLine(all_to_wire(shown(&line.moves))),
        Info::PvDone,
    ]
}

fn evaluation(score: Score) -> Evaluation {
    match score.win_in() {
        Some(plies) if score.is_win() => Evaluation::WinIn(plies.unsigned_abs()),
        Some(plies) => Evaluation::LossIn(plies.unsigned_abs()),
        None => Evaluation::Score(score.value().into()),
    }
}

fn shown(moves: &[Point]) -> &[Point] {
    &moves[..moves.len().min(MOST_MOVES_SHOWN)]
}

fn listed(moves: &[Point]) -> Reply {
    Reply::Points(all_to_wire(shown(moves)))
}
