//! Colours and symbols. Nothing is told by colour alone.

use std::env;

use pentad::Color;
use ratatui::style::{Color as Ink, Style};

const WOOD: Ink = Ink::Indexed(137);
const GREY: Ink = Ink::Indexed(236);
const RED: Ink = Ink::Indexed(88);
const BLUE: Ink = Ink::Indexed(18);

pub(super) struct Theme {
    stones: [(char, Style); 2],
    pub(super) empty: char,
    pub(super) forbidden: (char, Style),
    pub(super) board: Style,
    pub(super) mark: Style,
    pub(super) hint: Style,
    pub(super) cursor: Style,
}

impl Theme {
    pub(super) const COLORED: Self = Self {
        stones: [
            ('●', Style::new().fg(Ink::Indexed(16))),
            ('◉', Style::new().fg(Ink::Indexed(231))),
        ],
        empty: '·',
        forbidden: ('×', Style::new().fg(RED).bold()),
        board: Style::new().fg(GREY).bg(WOOD),
        mark: Style::new().fg(RED).bold(),
        hint: Style::new().fg(BLUE).bold(),
        cursor: Style::new().bg(Ink::Indexed(67)),
    };

    pub(super) const PLAIN: Self = Self {
        stones: [('X', Style::new().bold()), ('O', Style::new().bold())],
        empty: '.',
        forbidden: ('!', Style::new()),
        board: Style::new(),
        mark: Style::new(),
        hint: Style::new().bold(),
        cursor: Style::new().reversed(),
    };

    /// Plain if `NO_COLOR` is set and not empty.
    pub(super) fn from_environment() -> Self {
        match env::var_os("NO_COLOR") {
            Some(value) if !value.is_empty() => Self::PLAIN,
            _ => Self::COLORED,
        }
    }

    pub(super) fn stone(&self, color: Color) -> (char, Style) {
        self.stones[color]
    }
}
