//! A review as one web page that needs no other file. The board is one diagram with layers for
//! every move, and the script only chooses which of them show.

mod board;
mod graph;

use std::fmt::Write;

use pentad::diagram::escape;
use pentad::review::{Judged, Review};
use pentad::{Move, Score};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");

pub(super) fn render(review: &Review, rows: pentad::Rows) -> anyhow::Result<String> {
    let [title, summary, conclusion] =
        [review.title(), review.summary(), review.conclusion()].map(|text| escape(&text));
    let board = board::diagram(review)?.with_rows(rows).to_html();
    let (graph, table) = (graph::render(review)?, table(review)?);
    Ok(format!(
        include_str!("page.html"),
        title = title,
        summary = summary,
        conclusion = conclusion,
        board = board,
        graph = graph,
        table = table,
        style = STYLE,
        script = SCRIPT,
    ))
}

/// Each move of the game with its number, and its verdict if it was judged.
fn moves(review: &Review) -> impl Iterator<Item = (usize, Move, Option<&Judged>)> {
    let mut verdicts = review.moves().iter().peekable();
    let numbered = (1..).zip(review.game().moves());
    numbered.map(move |(number, &made)| (number, made, verdicts.next_if(|it| it.number == number)))
}

/// A row for each move, which also holds the caption for under the board.
fn table(review: &Review) -> anyhow::Result<String> {
    let losing_move = review.losing_move().map(|it| it.number);
    let (mut rows, mut color) = (String::new(), review.game().start().to_move());
    for (number, made, judged) in moves(review) {
        let (name, is_losing) = (review.notation().name(made), losing_move == Some(number));
        let score = judged.map(Judged::score_for_black);
        let comment = judged.map_or_default(|it| review.comment(it));
        let better = judged.and_then(Judged::better);
        let better = better.map(|line| review.first_move(line));
        let sentences = [
            Some(format!("Move {number}: {color} plays {name}.")),
            score.map(|it| format!("Black {}, white {}.", it.percent(), (-it).percent())),
            is_losing.then(|| "This move lost the game.".to_owned()),
            (!comment.is_empty()).then(|| format!("Verdict: {comment}.")),
            better.as_ref().map(|better| format!("Better: {better}.")),
        ];
        let caption = sentences
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ");
        let class = match (is_losing, comment.is_empty()) {
            (true, _) => "fault losing",
            (false, false) => "fault",
            (false, true) => "",
        };
        writeln!(
            rows,
            r#"<tr class="{class}" data-caption="{}"><td>{number}<td>{color} {name}<td>{}<td>{}<td>{}</tr>"#,
            escape(&caption),
            score.map_or_default(Score::percent),
            better.unwrap_or_default(),
            escape(&comment),
        )?;
        color = !color;
    }
    Ok(rows)
}
