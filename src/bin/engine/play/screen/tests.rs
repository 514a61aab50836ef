use std::time::Duration;

use pentad::play::{Bot, Game};
use pentad::{Engine, Level, Limits, Rule};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::*;
use crate::play::background::Thinker;
use crate::position::replay;
use crate::records::ReadArgs;

struct Window {
    session: Session,
    view: View,
}

impl Window {
    fn new(size: &str, rule: Rule, moves: &str) -> Self {
        let cursor = replay(Variant::new(size.parse().unwrap(), rule), moves, Rows::Top).unwrap();
        let game = ShownGame::new(Game::resume(&cursor, Level::default()), Rows::Top);
        // A depth that is never reached, so that full strength thinks until it is stopped.
        let thinker = Thinker {
            engine: Engine::new(),
            bot: Bot::new(1),
            limits: Limits::default().depth(99),
        };
        Self {
            view: View::new(&game, Theme::PLAIN),
            session: Session::new(game, thinker, ReadArgs::default()).unwrap(),
        }
    }

    fn rows(&mut self, width: u16, height: u16) -> Vec<String> {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let frame = terminal.draw(|frame| self.view.draw(frame, &self.session));
        let buffer = frame.unwrap().buffer;
        let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect();
        (0..height).map(row).collect()
    }

    fn shows(&mut self, text: &str) -> bool {
        self.rows(80, 24).iter().any(|row| row.contains(text))
    }

    fn press(&mut self, key: KeyCode) {
        self.view.handle(&Event::Key(key.into()), &mut self.session);
    }

    fn enter(&mut self, text: &str) {
        text.chars().for_each(|c| self.press(KeyCode::Char(c)));
        self.press(KeyCode::Enter);
    }

    fn click(&mut self, column: u16, row: u16) {
        let mouse = MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        };
        self.view.handle(&Event::Mouse(mouse), &mut self.session);
    }

    fn first_move(&self) -> Option<Point> {
        self.session.game.state.moves().next()?.point()
    }
}

#[test]
fn offers_are_marked_and_the_next_step_is_told() {
    let mut window = Window::new("15", Rule::Renju, "h8h9h7h6");
    window
        .session
        .game
        .state
        .set_opening_rule("rif".parse().unwrap())
        .unwrap();
    window.session.enter("g8");
    let screen = window.rows(80, 24).join("\n");
    for part in [
        "15x15 renju, rif",
        "Shogetsu (D8)",
        "5 X",
        "Pick fifth move 2",
    ] {
        assert!(screen.contains(part), "{part} in\n{screen}");
    }
}

#[test]
fn a_click_plays_the_point_under_its_labels() {
    for (width, height) in [(80, 24), (140, 45), (40, 22), (68, 18)] {
        let mut window = Window::new("15", Rule::Freestyle, "");
        let rows = window.rows(width, height);
        let row = rows.iter().position(|row| row.starts_with("12 ")).unwrap();
        window.click(rows[0].find('c').unwrap() as u16, row as u16);
        assert_eq!(window.first_move(), Some(Point::new(2, 11)));
    }
}

#[test]
fn arrows_stop_at_the_edge_and_a_button_undoes() {
    let mut window = Window::new("3", Rule::Freestyle, "");
    for key in [KeyCode::Left, KeyCode::Left, KeyCode::Down, KeyCode::Enter] {
        window.press(key);
    }
    assert_eq!(window.first_move(), Some(Point::new(0, 2)));
    let rows = window.rows(80, 24);
    let found = (0..)
        .zip(&rows)
        .find_map(|(y, row)| Some((row.find("[undo]")?, y)));
    let (x, y) = found.unwrap();
    window.click(x as u16, y);
    assert_eq!(window.first_move(), None);
}

#[test]
fn the_unbounded_board_scrolls_with_the_cursor() {
    let mut window = Window::new("infinite", Rule::Freestyle, "0,0 1,1");
    assert!(window.shows("[O]"));
    for _ in 0..40 {
        window.press(KeyCode::Up);
        window.rows(80, 24);
    }
    assert!(window.shows(" -39 ") && !window.shows("[O]"));
}

#[test]
fn fouls_and_the_winning_row_are_marked() {
    let mut window = Window::new("15", Rule::Renju, "g8a1f8a3h7a5h6a7");
    assert!(window.shows("X X !"));
    window.enter("h8");
    assert!(window.shows("h8 is forbidden"));

    let mut window = Window::new("15", Rule::Freestyle, "a1a2b1b2c1c2d1d2");
    window.enter("E1");
    assert!(window.shows("*X*X*X*X*X*") && window.shows("You win!"));
}

#[test]
fn thinking_shows_and_can_be_hurried() {
    let mut window = Window::new("15", Rule::Freestyle, "h8i9");
    window.enter("level 7");
    window.enter("g9");
    while window.session.outlook.is_none() {
        window.session.wait(FRAME).unwrap();
    }
    assert!(window.shows("Thinking, depth") && window.shows("win chance") && window.shows("Line:"));
    window.enter("a1");
    assert!(window.shows("Pentad is thinking"));
    window.enter("go");
    window.session.wait(Duration::MAX).unwrap();
    assert!(window.shows("Your turn, move 5"));
}

#[test]
fn every_window_shows_the_last_move_or_asks_for_room() {
    let far = "0,0 -1000000000,1000000000";
    for (size, moves) in [
        ("3", "a1c3"),
        ("15", "h8o15"),
        ("32x5", "0,0 31,0"),
        ("infinite", far),
    ] {
        let mut window = Window::new(size, Rule::Freestyle, moves);
        for width in [0, 1, 15, 16, 17, 20, 41, 67, 68, 80, 200] {
            for height in [0, 1, 7, 8, 9, 17, 18, 24, 70] {
                let text = window.rows(width, height).join("\n");
                let has_room = width >= 16 && height >= 8;
                assert_eq!(text.contains("[O]"), has_room, "{size}:\n{text}");
            }
        }
    }
}
