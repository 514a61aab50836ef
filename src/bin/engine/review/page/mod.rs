//! A review as one web page that needs no other file.

use pentad::review::{Judged, Review, rounded_share};
use pentad::{Color, Move, Point, Position, Stone};
use serde::Serialize;

use crate::output::{json_point, json_points};

const BODY: &str = include_str!("body.html");
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");

type Points = Vec<[i32; 2]>;

/// What the script draws. All the wording is done here, so that it agrees with the table.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    sides: Option<(u32, u32)>,
    is_lettered: bool,
    /// From the top down; none on the unbounded board.
    row_labels: Vec<String>,
    setup: Vec<Step>,
    moves: Vec<Step>,
    winning_row: Vec<[i32; 2]>,
    losing_move: Option<usize>,
    /// Black's forbidden points at the start, and after each move.
    forbidden: Vec<Points>,
}

#[derive(Serialize)]
struct Step {
    color: String,
    point: Option<[i32; 2]>,
    name: String,
    #[serde(flatten)]
    judgement: Option<Judgement>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Judgement {
    /// Black's win chance after the move.
    share: f64,
    /// Black's and white's, as text.
    chances: [String; 2],
    comment: String,
    better: Option<String>,
    better_line: Vec<Imagined>,
    refutation: Vec<Imagined>,
}

/// A move of a variation.
#[derive(Serialize)]
struct Imagined {
    point: [i32; 2],
    name: String,
    /// After this move.
    forbidden: Points,
}

pub(super) fn render(review: &Review) -> anyhow::Result<String> {
    let [title, summary, conclusion] =
        [review.title(), review.summary(), review.conclusion()].map(|text| escape(&text));
    // No text in the data can then close the script.
    let data = serde_json::to_string(&data(review))?.replace('<', "\\u003c");
    Ok(format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
<header>
<h1>{title}</h1>
<p>{summary}</p>
<p><strong>{conclusion}</strong></p>
</header>
{BODY}<script>
"use strict";
const game = {data};
{SCRIPT}</script>
</html>
"#
    ))
}

/// Text for the content of an element.
fn escape(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}

fn data(review: &Review) -> Data {
    let (start, end) = (review.game.start(), review.game.position());
    let step = |color: Color, made: Move, judgement: Option<Judgement>| Step {
        color: color.to_string(),
        point: made.point().map(json_point),
        name: review.notation.name(made),
        judgement,
    };
    let setup = start
        .stones()
        .iter()
        .filter_map(|&(point, stone)| match stone {
            Stone::Player(color) => Some(step(color, point.into(), None)),
            Stone::Neutral => None,
        });
    let unjudged = review.game.moves().len() - review.moves().len();
    let (mut position, mut moves) = (start.clone(), Vec::new());
    let mut forbidden = vec![forbidden_points(&start)];
    for (ply, &made) in review.game.moves().iter().enumerate() {
        let before = position.clone();
        position
            .replay(made)
            .expect("the cursor has made these moves");
        let judged = ply
            .checked_sub(unjudged)
            .map(|index| &review.moves()[index]);
        let judgement = judged.map(|judged| judgement(review, judged, &before, &position));
        moves.push(step(before.to_move(), made, judgement));
        forbidden.push(forbidden_points(&position));
    }
    let (_, height) = end.variant().size().sides().unwrap_or_default();
    Data {
        sides: end.variant().size().sides(),
        is_lettered: review.notation.is_lettered(),
        row_labels: (0..height as i32).map(|y| review.notation.row(y)).collect(),
        setup: setup.collect(),
        moves,
        forbidden,
        winning_row: json_points(&end.winning_row()),
        losing_move: review.losing_move().map(|judged| judged.number),
    }
}

fn judgement(review: &Review, judged: &Judged, before: &Position, after: &Position) -> Judgement {
    let (for_black, better) = (judged.score_for_black(), judged.better());
    Judgement {
        share: rounded_share(for_black.win_chance()),
        chances: [for_black, -for_black].map(pentad::Score::percent),
        comment: review.comment(judged),
        better: better.map(|line| review.first_move(line)),
        better_line: variation(review, before, better.map_or(&[], |it| &it.moves)),
        refutation: variation(review, after, judged.refutation()),
    }
}

fn variation(review: &Review, start: &Position, line: &[Point]) -> Vec<Imagined> {
    let mut position = start.clone();
    let imagine = |&point: &Point| {
        position.play(point).ok()?;
        Some(Imagined {
            point: json_point(point),
            name: review.notation.name(point),
            forbidden: forbidden_points(&position),
        })
    };
    line.iter().map_while(imagine).collect()
}

fn forbidden_points(position: &Position) -> Points {
    json_points(&position.forbidden_points())
}
