//! Links to positions: gomocalc's, and those of Pentad's own page.

use super::notes::Setup;
use super::source::Spelling;
use super::{NodeId, Record, RecordError};
use crate::game::{Color, Rows, Stone, linked_moves};

const VERSION: &str = "1";

/// Whether `text` is a link and not a path, so that it is to be opened as it stands.
///
/// ```
/// assert!(pentad::record::is_link("https://example.com/#v=1&rule=renju&moves=h8+i9"));
/// assert!(!pentad::record::is_link("games/final.sgf"));
/// ```
#[must_use]
pub fn is_link(text: &str) -> bool {
    is_address(text) || linked_moves(text).is_some() || is_page_link(text)
}

pub(super) fn is_address(text: &str) -> bool {
    let scheme = text.trim_start().split_once("://");
    scheme.is_some_and(|it| {
        ["http", "https"]
            .iter()
            .any(|name| it.0.eq_ignore_ascii_case(name))
    })
}

/// The page may be served from any site.
pub(super) fn is_page_link(text: &str) -> bool {
    let text = text.trim();
    !text.contains(char::is_whitespace)
        && text
            .split_once('#')
            .is_some_and(|it| it.1.starts_with("v="))
}

/// Reads a link such as `#v=1&board=15x15&rule=renju&white=a1&first=white&moves=h8+i9`.
pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    let fragment = text.trim().split_once('#').unwrap_or_default().1;
    let field = |name: &str| {
        let mut fields = fragment.split('&').filter_map(|it| it.split_once('='));
        let value = fields.find(|it| it.0 == name)?.1.to_ascii_lowercase();
        // No field holds any other character that a link must escape.
        let spaced = value.replace('+', " ").replace("%20", " ");
        Some(spaced.replace("%2c", ","))
    };
    if field("v").as_deref() != Some(VERSION) {
        return Err(RecordError::new(
            "the link was made by another version of Pentad",
        ));
    }
    let mut game = Record::blank();
    game.size = Some(parsed(field("board"), "board")?.unwrap_or_default());
    game.rule = Some(parsed(field("rule"), "rule")?.unwrap_or_default());
    game.connect = parsed(field("connect"), "connect")?;
    (game.source.rows, game.source.spelling) =
        (Some(Rows::Bottom), Spelling::Letters(Rows::Bottom));
    let notation = game.notation();

    let first = match field("first").as_deref() {
        None | Some("black") => Color::Black,
        Some("white") => Color::White,
        Some(_) => return Err(RecordError::new("first: expected black or white")),
    };
    let mut changes = Vec::new();
    for color in Color::BOTH {
        let points = notation.parse(&field(&color.to_string()).unwrap_or_default());
        let points = points.map_err(|error| RecordError::new(error).within(color))?;
        changes.extend(
            points
                .into_iter()
                .map(|it| (it, Some(Stone::Player(color)))),
        );
    }
    let mut points: Vec<_> = changes.iter().map(|it| it.0).collect();
    points.sort_unstable();
    if let Some(pair) = points.windows(2).find(|it| it[0] == it[1]) {
        let point = game.quote(pair[0]);
        return Err(RecordError::new(format!("{point} is set up twice")));
    }
    if !changes.is_empty() || first == Color::White {
        let turn = Some(first);
        game.notes_mut(NodeId::ROOT).setup = Some(Box::new(Setup { changes, turn }));
    }
    let read = notation.parse_moves(&field("moves").unwrap_or_default());
    let moves = read.map_err(RecordError::new)?.moves;
    for (next, color) in moves.into_iter().zip([first, !first].into_iter().cycle()) {
        game.add(game.newest(), color, next);
    }
    Ok(game)
}

fn parsed<T>(value: Option<String>, name: &str) -> Result<Option<T>, RecordError>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    let value = value.map(|it| it.parse()).transpose();
    value.map_err(|error| RecordError::new(error).within(name))
}
