//! Writing games and trees of moves.

use super::LETTERS;
use crate::game::{BoardSize, Color, Outcome, Point, Position, Stone, Variant};
use crate::record::{Ending, GameRecord, Offence, Scoresheet};

/// A move in a tree that is listed depth first: it answers the latest move whose ply is one less.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// How many moves lead up to this one. The colours alternate.
    pub(crate) ply: usize,
    /// A point on the board, or none for a pass.
    pub(crate) point: Option<Point>,
    pub(crate) comment: Option<String>,
}

/// Writes `start` as a setup, with properties such as `("GC", "A proof")`, and then the moves.
///
/// Trees written one after another make a valid collection.
pub(crate) fn format_tree(start: &Position, info: &[(&str, &str)], nodes: &[Node]) -> String {
    let size = start.variant().size();
    let mut text = format!("(;{}", game_properties(start.variant()));
    text.extend(info.iter().map(|(name, value)| property(name, value)));
    text += &setup(start);
    // The plies at which the variations that are still open began.
    let mut open = Vec::new();
    for (node, is_alternative) in nodes.iter().zip(alternatives(nodes)) {
        while open.pop_if(|ply| *ply >= node.ply).is_some() {
            text.push(')');
        }
        if is_alternative {
            open.push(node.ply);
            text += "\n(";
        } else if node.ply % 2 == 0 {
            text.push('\n');
        }
        let color = [start.to_move(), !start.to_move()][node.ply % 2];
        let value = node.point.map(|point| point_value(size, point));
        text.push(';');
        text += &property(letter(color), &value.unwrap_or_default());
        text.extend(node.comment.iter().map(|comment| property("C", comment)));
    }
    text + &")".repeat(open.len()) + ")\n"
}

/// Whether each node is one of several answers to the same move.
fn alternatives(nodes: &[Node]) -> Vec<bool> {
    let mut flags = vec![false; nodes.len()];
    let mut path = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if let Some(&sibling) = path.get(node.ply) {
            (flags[sibling], flags[index]) = (true, true);
        }
        path.truncate(node.ply);
        path.push(index);
    }
    flags
}

pub(in crate::record) fn format_game(game: &GameRecord) -> String {
    let nodes = game
        .moves
        .iter()
        .enumerate()
        .map(|(ply, &(point, time))| Node {
            ply,
            point: Some(point),
            comment: Some(time.map_or("opening".to_owned(), |it| format!("{}ms", it.as_millis()))),
        });
    let info = [
        ("PB", game.names[Color::Black].as_str()),
        ("PW", &game.names[Color::White]),
        ("RE", &result(game.outcome, manner(&game.ending))),
        ("GC", &game.ending.to_string()),
    ];
    format_tree(
        &Position::new(game.variant),
        &info,
        &nodes.collect::<Vec<_>>(),
    )
}

pub(in crate::record) fn format_sheet(sheet: &Scoresheet) -> String {
    let nodes = sheet.moves().iter().enumerate().map(|(ply, &point)| Node {
        ply,
        point,
        comment: None,
    });
    let result = sheet.position().outcome().map(|it| result(it, ""));
    let [black, white] = &sheet.names;
    let known = [("PB", black), ("PW", white), ("RE", &result)]
        .map(|(name, value)| Some((name, value.as_deref()?)));
    let info: Vec<_> = known.into_iter().flatten().collect();
    format_tree(&sheet.start(), &info, &nodes.collect::<Vec<_>>())
}

fn result(outcome: Outcome, manner: &str) -> String {
    match outcome {
        Outcome::Win(winner) => format!("{}+{manner}", letter(winner)),
        Outcome::Draw => "0".to_owned(),
    }
}

fn manner(ending: &Ending) -> &'static str {
    match ending {
        Ending::Forfeit(forfeit) if forfeit.offence == Offence::Overrun => "T",
        Ending::Forfeit(_) => "F",
        _ => "",
    }
}

fn game_properties(variant: Variant) -> String {
    let size = match variant.size().sides() {
        None => BoardSize::INFINITE.to_string(),
        Some((width, height)) if width == height => width.to_string(),
        Some((width, height)) => format!("{width}:{height}"),
    };
    let (version, rule) = (env!("CARGO_PKG_VERSION"), variant.rule().code());
    let mut text = format!("FF[4]GM[4]CA[UTF-8]AP[Pentad:{version}]SZ[{size}]RU[{rule}]");
    if variant != Variant::new(variant.size(), variant.rule()) {
        text += &property("CK", &variant.connect().to_string());
    }
    text
}

/// SGF has no neutral stones, so they are left out.
fn setup(start: &Position) -> String {
    let (size, mut text) = (start.variant().size(), String::new());
    for (name, color) in [("\nAB", Color::Black), ("\nAW", Color::White)] {
        let own = start
            .stones()
            .iter()
            .filter(|it| it.1 == Stone::Player(color));
        for (index, &(point, _)) in own.enumerate() {
            text += &property(
                if index == 0 { name } else { "" },
                &point_value(size, point),
            );
        }
    }
    if !text.is_empty() || start.to_move() == Color::White {
        text += &property("PL", letter(start.to_move()));
    }
    text
}

fn property(name: &str, value: &str) -> String {
    // The reader takes a backslash after U+FFFD for the second byte of a legacy character.
    let known = value.replace([char::REPLACEMENT_CHARACTER, '\0'], "?");
    let escaped = known.replace('\\', "\\\\").replace(']', "\\]");
    format!("{name}[{escaped}]")
}

fn point_value(size: BoardSize, point: Point) -> String {
    if size == BoardSize::INFINITE {
        return point.to_string();
    }
    let letters = [point.x, point.y].map(|it| char::from(LETTERS[it as usize]));
    letters.iter().collect()
}

fn letter(color: Color) -> &'static str {
    ["B", "W"][color]
}
