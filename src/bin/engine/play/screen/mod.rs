//! Playing on a full screen.

mod board;
mod input;
mod panel;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod viewport;

use std::time::Duration;

use pentad::{Move, Point, Position, Rows, Variant};
use ratatui::crossterm::event;

use self::terminal::FullScreen;
use self::theme::Theme;
use self::view::View;
use super::plain::print_board;
use super::session::Session;
use super::shown_game::ShownGame;
use crate::output::print_line;

/// How often the engine's thinking is redrawn.
const FRAME: Duration = Duration::from_millis(50);

pub(super) fn run(session: &mut Session) -> anyhow::Result<()> {
    play(session)?;
    // The full screen leaves no trace, and the game must not vanish with it.
    let game = &session.game;
    print_board(game)?;
    if let Some(options) = options_that_recreate(game) {
        let (color, level) = (game.state.color(), game.state.level());
        print_line(match game.verdict() {
            Some(_) => format!("To review it: engine review {options}"),
            None => format!("To go on: engine play --color {color} --level {level} {options}"),
        })?;
    }
    Ok(())
}

fn play(session: &mut Session) -> anyhow::Result<()> {
    let mut screen = FullScreen::enter()?;
    let mut view = View::new(&session.game, Theme::from_environment());
    while !view.has_quit {
        if let Some(news) = session.wait(FRAME)? {
            view.announce(news, session);
        }
        screen.terminal.draw(|frame| view.draw(frame, session))?;
        let mut waits_for_person = !session.is_thinking();
        while !view.has_quit && (waits_for_person || event::poll(Duration::ZERO)?) {
            waits_for_person = false;
            let was_thinking = session.is_thinking();
            view.handle(&event::read()?, session);
            // Keys that were typed ahead are meant for after a quick answer.
            if session.is_thinking() && !was_thinking {
                break;
            }
        }
    }
    Ok(())
}

/// None unless the game is a list of moves from the empty board, past any opening rule.
fn options_that_recreate(game: &ShownGame) -> Option<String> {
    let moves: Vec<Point> = (game.state.moves().map(Move::point)).collect::<Option<_>>()?;
    let variant = game.variant();
    if moves.is_empty()
        || game.state.unsettled_opening().is_some()
        || *game.state.start() != Position::new(variant)
    {
        return None;
    }
    let (size, rule, connect) = (variant.size(), variant.rule(), variant.connect());
    let usual = Variant::default();
    let options = [
        (size != usual.size()).then(|| format!("--board {size}")),
        (rule != usual.rule()).then(|| format!("--rule {rule}")),
        (variant != Variant::new(size, rule)).then(|| format!("--connect {connect}")),
        (game.rows == Rows::Bottom).then(|| "--rows bottom".to_owned()),
        Some(format!("--moves \"{}\"", game.notation().line(&moves))),
    ];
    Some(options.into_iter().flatten().collect::<Vec<_>>().join(" "))
}
