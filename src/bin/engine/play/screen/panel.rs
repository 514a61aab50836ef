//! What is written beside the board.

use pentad::Color;
use pentad::play::Player;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::theme::Theme;
use crate::play::session::Session;

const BAR_CELLS: usize = 20;
/// As many moves of the engine's line as fit in two rows.
const LINE_MOVES: usize = 10;

/// The title, the opening and the players.
pub(super) fn heading(session: &Session, theme: &Theme) -> Vec<Line<'static>> {
    let game = &session.game;
    let player = |color: Color| {
        let (player, name) = if color == game.state.color() {
            (Player::Person, "You".to_owned())
        } else {
            (
                Player::Engine,
                format!("Pentad, level {}", game.state.level()),
            )
        };
        let text = Span::raw(format!(" {color}  {name}"));
        let is_to_move = game.state.turn() == Some(player);
        let text = if is_to_move { text.bold() } else { text };
        Line::from(vec![stone(color, theme), text])
    };
    let [black, white] = Color::BOTH.map(player);
    let name = game.opening_name().map_or_default(|it| it.to_string());
    vec![game.title().bold().into(), name.into(), black, white]
}

fn stone(color: Color, theme: &Theme) -> Span<'static> {
    let (symbol, style) = theme.stone(color);
    Span::styled(format!(" {symbol} "), theme.board.patch(style))
}

/// The engine's win chance, as a number and as a bar, and its line.
pub(super) fn outlook(session: &Session) -> Vec<Line<'static>> {
    let (Some(outlook), None) = (&session.outlook, session.game.verdict()) else {
        return Vec::new();
    };
    let filled = (outlook.score.win_chance() * BAR_CELLS as f32).round() as usize;
    let moves = &outlook.line[..outlook.line.len().min(LINE_MOVES)];
    vec![
        format!("Pentad's win chance: {}", outlook.score.percent()).into(),
        ("█".repeat(filled) + &"░".repeat(BAR_CELLS - filled)).into(),
        format!("Line: {}", session.game.labels().line(moves)).into(),
    ]
}

/// Whose turn it is, or how the game ended.
pub(super) fn status(session: &Session) -> String {
    let depth = session.outlook.as_ref().and_then(|outlook| outlook.depth);
    match (session.game.verdict(), session.is_thinking(), depth) {
        (Some(verdict), ..) => verdict.to_owned(),
        (None, true, Some(depth)) => format!("Thinking, depth {depth}"),
        (None, true, None) => "Thinking".to_owned(),
        (None, false, _) => format!("Your turn, move {}", session.game.state.moves().count() + 1),
    }
}

/// The most of the above that one row can hold.
pub(super) fn summary(session: &Session, theme: &Theme) -> Line<'static> {
    let mut text = format!(" {}", status(session));
    if let (Some(outlook), None) = (&session.outlook, session.game.verdict()) {
        let line = session.game.labels().line(&outlook.line);
        text = format!("{text}. Pentad {}: {line}", outlook.score.percent());
    }
    Line::from(vec![stone(session.game.state.color(), theme), text.bold()])
}
