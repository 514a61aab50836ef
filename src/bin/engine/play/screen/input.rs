//! Keys and the mouse.

use std::mem;

use pentad::Point;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position as Spot;

use super::view::View;
use crate::play::session::{Reply, Session};

/// Longer than any path.
const MAX_ENTRY_BYTES: usize = 8192;
/// The points that Shift and an arrow, or a page key, go at once.
const LEAP: i32 = 5;

impl View {
    pub(super) fn handle(&mut self, event: &Event, session: &mut Session) {
        match *event {
            Event::Key(key) if !key.is_release() => self.press(key, session),
            Event::Mouse(mouse) => self.point(mouse, session),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent, session: &mut Session) {
        let step = if key.modifiers == KeyModifiers::SHIFT {
            LEAP
        } else {
            1
        };
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd') if is_control => self.has_quit = true,
            KeyCode::Left => self.shift(-step, 0, session),
            KeyCode::Right => self.shift(step, 0, session),
            KeyCode::Up => self.shift(0, -step, session),
            KeyCode::Down => self.shift(0, step, session),
            KeyCode::PageUp => self.shift(0, -LEAP, session),
            KeyCode::PageDown => self.shift(0, LEAP, session),
            _ if self.help.is_some() => self.help = None,
            KeyCode::Esc => self.entry.clear(),
            KeyCode::Char('u') if is_control => self.entry.clear(),
            KeyCode::Backspace => _ = self.entry.pop(),
            // Some terminals send this for Backspace.
            KeyCode::Char('h') if is_control => _ = self.entry.pop(),
            KeyCode::Char(_) if is_control => {}
            KeyCode::Char('?') if self.entry.is_empty() => self.help = Some(0),
            KeyCode::Enter | KeyCode::Char(' ') if self.entry.is_empty() => {
                self.submit(&self.cursor.to_string(), session);
            }
            KeyCode::Enter => {
                let entry = mem::take(&mut self.entry);
                self.submit(&entry, session);
            }
            KeyCode::Char(c) if self.entry.len() < MAX_ENTRY_BYTES => self.entry.push(c),
            _ => {}
        }
    }

    fn point(&mut self, mouse: MouseEvent, session: &mut Session) {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.click(Spot::new(mouse.column, mouse.row), session);
            }
            MouseEventKind::ScrollUp => self.shift(0, -1, session),
            MouseEventKind::ScrollDown => self.shift(0, 1, session),
            MouseEventKind::ScrollLeft => self.shift(-1, 0, session),
            MouseEventKind::ScrollRight => self.shift(1, 0, session),
            _ => {}
        }
    }

    fn click(&mut self, spot: Spot, session: &mut Session) {
        self.help = None;
        if let Some(point) = self.viewport.as_ref().and_then(|it| it.point_at(spot)) {
            return self.submit(&point.to_string(), session);
        }
        let button = self.buttons.iter().find(|(place, _)| place.contains(spot));
        match button.map(|&(_, name)| name) {
            Some("level") => self.begin("level", "Type a level, from 1 (beginner) to 7."),
            Some("load") => self.begin("load", "Type the name of a game record."),
            Some(name) => self.submit(name, session),
            None => {}
        }
    }

    /// Starts a command that the person has to finish.
    fn begin(&mut self, command: &str, advice: &str) {
        (self.entry, self.message) = (format!("{command} "), advice.to_owned());
    }

    /// Moves the cursor, or scrolls the help.
    fn shift(&mut self, dx: i32, dy: i32, session: &Session) {
        if let Some(scroll) = &mut self.help {
            *scroll = scroll.saturating_add_signed(dy as i16);
            return;
        }
        let (columns, rows) = session.game.variant().size().ranges();
        self.cursor = Point::new(
            (self.cursor.x + dx).clamp(*columns.start(), *columns.end()),
            (self.cursor.y + dy).clamp(*rows.start(), *rows.end()),
        );
    }

    fn submit(&mut self, text: &str, session: &mut Session) {
        let before = session.game.position().clone();
        match session.enter(text) {
            Reply::Text(text) if *session.game.position() == before => self.message = text,
            Reply::Text(text) => self.announce(text, session),
            Reply::Help => self.help = Some(0),
            Reply::Quit => self.has_quit = true,
        }
    }
}
