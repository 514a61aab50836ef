//! What is on the screen besides the game, and how it all fits the window.

use pentad::Point;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::Board;
use super::panel;
use super::theme::Theme;
use super::viewport::Viewport;
use crate::play::command::{HELP, example};
use crate::play::session::Session;
use crate::play::shown_game::ShownGame;

const SMALLEST: Size = Size::new(16, 8);
/// A window of this size has room for the panel beside the board.
const WITH_PANEL: Size = Size::new(68, 18);
const PANEL_WIDTH: u16 = 32;
const BUTTONS: [&str; 8] = [
    "undo", "hint", "swap", "new", "save", "load", "level", "quit",
];
const KEYS: &str = "\
Click        Play there
Arrows       Move the cursor, and scroll
Enter        Play at the cursor
go           Make Pentad move now";

pub(super) struct View {
    theme: Theme,
    pub(super) cursor: Point,
    /// What has been typed since the last Enter.
    pub(super) entry: String,
    pub(super) message: String,
    /// How far the help is scrolled, while it is shown.
    pub(super) help: Option<u16>,
    pub(super) has_quit: bool,
    /// Where the last frame put the board and the buttons.
    pub(super) viewport: Option<Viewport>,
    pub(super) buttons: Vec<(Rect, &'static str)>,
}

impl View {
    pub(super) fn new(game: &ShownGame, theme: Theme) -> Self {
        let example = example(game.variant().size(), game.rows);
        let message = match game.state.unsettled_opening() {
            Some(_) => "? for help.".to_owned(),
            None => {
                format!("Click a point, use the arrows and Enter, or type {example}. ? for help.")
            }
        };
        Self {
            theme,
            cursor: focus(game),
            entry: String::new(),
            message,
            help: None,
            has_quit: false,
            viewport: None,
            buttons: Vec::new(),
        }
    }

    /// Shows `news`, and brings the move that it tells of into sight.
    pub(super) fn announce(&mut self, news: String, session: &Session) {
        self.message = news;
        self.cursor = session.hint.unwrap_or_else(|| focus(&session.game));
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, session: &Session) {
        let (area, last) = (frame.area(), self.viewport.take());
        let fits = |size: Size| area.width >= size.width && area.height >= size.height;
        self.buttons.clear();
        if !fits(SMALLEST) {
            return frame.render_widget(wrapped("Enlarge the window, or press Ctrl-C."), area);
        }
        if let Some(scroll) = &mut self.help {
            let text = Text::from(format!("{KEYS}\n{HELP}\n\nEnter returns to the game."));
            *scroll = (*scroll).min((text.height() as u16).saturating_sub(area.height));
            return frame.render_widget(Paragraph::new(text).scroll((*scroll, 0)), area);
        }

        let size = session.game.variant().size();
        let [beside_panel, above_summary] = [(PANEL_WIDTH + 2, 1), (0, 4)].map(|(right, below)| {
            let room = Rect::new(0, 0, area.width.saturating_sub(right), area.height - below);
            Viewport::new(size, room, self.cursor, last.as_ref())
        });
        // The whole board matters more than the panel.
        let has_panel = fits(WITH_PANEL) && (beside_panel.is_whole() || !above_summary.is_whole());
        let viewport = if has_panel {
            beside_panel
        } else {
            above_summary
        };
        let board = Board {
            position: session.game.position(),
            viewport: &viewport,
            theme: &self.theme,
            labels: session.game.labels(),
            cursor: self.cursor,
            hint: session.hint,
            offers: session.game.offers(),
        };
        board.draw(frame.buffer_mut());

        let mut bottom = viewport.area.bottom();
        if has_panel {
            bottom = bottom.max(WITH_PANEL.height - 1);
            let panel = Rect::new(viewport.area.right() + 2, 0, PANEL_WIDTH, bottom);
            self.draw_panel(frame, panel, session);
        } else {
            let summary = panel::summary(session, &self.theme);
            frame.render_widget(summary, Rect::new(0, bottom, area.width, 1));
            let message = Rect::new(0, bottom + 1, area.width, 2);
            frame.render_widget(wrapped(self.advice(&session.game)), message);
            bottom += 3;
        }
        self.draw_prompt(frame, Rect::new(0, bottom, area.width, 1), &session.game);
        self.viewport = Some(viewport);
    }

    fn draw_panel(&mut self, frame: &mut Frame, area: Rect, session: &Session) {
        let heights = [5, 4, 1].map(Constraint::Length);
        let rows = heights
            .into_iter()
            .chain([Constraint::Fill(1), Constraint::Length(2)]);
        let [heading, outlook, status, message, buttons] = Layout::vertical(rows).areas(area);
        frame.render_widget(Text::from(panel::heading(session, &self.theme)), heading);
        frame.render_widget(wrapped(panel::outlook(session)), outlook);
        frame.render_widget(panel::status(session).bold(), status);
        frame.render_widget(wrapped(self.advice(&session.game)), message);

        let columns = Layout::horizontal([Constraint::Fill(1); 4]);
        let places = buttons.rows().flat_map(|row| row.layout::<4>(&columns));
        self.buttons = places.zip(BUTTONS).collect();
        for &(place, name) in &self.buttons {
            frame.render_widget(format!("[{name}]"), place);
        }
    }

    /// The message, and what the opening rule asks of the person.
    fn advice(&self, game: &ShownGame) -> String {
        format!(
            "{} {}",
            self.message,
            game.instruction().unwrap_or_default()
        )
    }

    /// The cursor's point, and the end of what is being typed.
    fn draw_prompt(&self, frame: &mut Frame, area: Rect, game: &ShownGame) {
        let prompt = format!("{}> ", game.labels().point(self.cursor));
        let line = Line::from(vec![prompt.dim(), self.entry.as_str().into()]);
        let width = line.width() as u16;
        let hidden = width.saturating_sub(area.width - 1);
        frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
        frame.set_cursor_position((width - hidden, area.y));
    }
}

/// The latest stone, or else the centre.
fn focus(game: &ShownGame) -> Point {
    let latest = game.position().stones().last();
    latest.map_or(game.variant().size().center(), |&(point, _)| point)
}

fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}
