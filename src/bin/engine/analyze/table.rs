//! The table of fifth moves in words and rows.

use pentad::Color;
use pentad::analyze::{FifthMove, FifthMoves, Query};

use crate::labels::Labels;
use crate::text_table::text_table;

const HEADING: [&str; 8] = [
    "offers", "take", "move", "score", "chance", "result", "nodes", "line",
];
/// Longer lines are cut, so that a row fits a terminal.
const LONGEST_LINE: usize = 9;

/// A row for each move. With so many offers, the position is worth that row's score.
pub(super) fn rows(table: &FifthMoves, labels: Labels) -> String {
    let row = |(count, row): (usize, FifthMove)| {
        let (score, is_proved) = (row.assessment.score, row.assessment.is_proved);
        vec![
            count.to_string(),
            row.better_color().to_string(),
            labels.point(row.point),
            score.to_string(),
            score.percent(),
            (if is_proved { "proved" } else { "estimate" }).to_owned(),
            if is_proved {
                String::new()
            } else {
                row.assessment.nodes.to_string()
            },
            labels.line(&row.line[1..row.line.len().min(LONGEST_LINE)]),
        ]
    };
    let heading = Vec::from(HEADING.map(str::to_owned));
    let rows = [heading]
        .into_iter()
        .chain((1..).zip(table.rows()).map(row));
    text_table(rows, |column| matches!(column, 0 | 3 | 4 | 6))
}

/// The moves and their scores in one line.
pub(super) fn summary(table: &FifthMoves, labels: Labels) -> String {
    let named = |it: &FifthMove| format!("{} {}", labels.point(it.point), it.assessment.score);
    table
        .rows()
        .iter()
        .map(named)
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn conclusion(table: &FifthMoves, query: &Query) -> String {
    let rows = table.rows();
    let offers = |count| format!("{count} offer{}", if count == 1 { "" } else { "s" });
    let mut text = match rows
        .iter()
        .filter(|it| it.better_color() == Color::Black)
        .count()
    {
        0 => "Take white with any number of offers.".to_owned(),
        count if count == rows.len() => format!("Take black with up to {}.", offers(count)),
        count => format!(
            "Take black with up to {}, and white with more.",
            offers(count)
        ),
    };
    if let Some(count) = query.count_to_declare(table) {
        text = format!("{text} The most even count to declare is {count}.");
    }
    text
}
