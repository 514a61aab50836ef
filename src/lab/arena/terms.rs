//! The conditions of a match, and how engines are told of them.

use std::time::Duration;

use pentad_protocol::{Command, Setting, Size};

use super::CommandLine;
use crate::game::{BoardSize, Color, Variant};

/// What holds for both engines.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) variant: Variant,
    /// A game is drawn when the board holds this many stones.
    pub(crate) move_cap: usize,
    /// How late a move may be.
    pub(crate) tolerance: Duration,
    /// How long an answer is awaited when no clock runs.
    pub(crate) patience: Duration,
    /// The bytes that an engine is told it may use.
    pub(crate) memory: Option<u64>,
}

/// An engine and its limits.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) command: CommandLine,
    /// The time for a move.
    pub(crate) time: Option<Duration>,
    /// The time for a game.
    pub(crate) clock: Option<Duration>,
    /// What each move adds to the game's time.
    pub(crate) increment: Duration,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

pub(crate) fn default_move_cap(variant: Variant) -> usize {
    const RENJU: usize = 200;
    const UNBOUNDED: usize = 400;
    match variant.size() {
        _ if variant.has_fouls(Color::Black) => RENJU,
        BoardSize::INFINITE => UNBOUNDED,
        size => size.capacity(),
    }
}

impl Terms {
    pub(super) fn start_command(&self) -> Command {
        match self.variant.size().sides() {
            None => Command::Start(Size::Infinite),
            Some((width, height)) if width == height => Command::Start(Size::Square(width)),
            Some((width, height)) => Command::RectStart { width, height },
        }
    }

    /// The `INFO` commands that precede each game of `entrant`.
    pub(super) fn settings(&self, entrant: &Entrant) -> Vec<Command> {
        let millis = |time: Duration| time.as_millis() as u64;
        // The protocol has no "unlimited" for a move. Half leaves an engine that knows neither
        // node nor depth limits well clear of being called hung.
        let turn = entrant.time.or(entrant.clock).unwrap_or(self.patience / 2);
        let increment = Some(millis(entrant.increment)).filter(|&it| it > 0);
        let settings = [
            self.memory.map(Setting::MaxMemory),
            Some(Setting::TimeoutMatch(entrant.clock.map_or(0, millis))),
            Some(Setting::TimeoutTurn(millis(turn))),
            Some(Setting::Rule(self.variant.rule().code().into())),
            entrant.clock.and(increment).map(Setting::TimeIncrement),
            entrant.nodes.map(Setting::MaxNode),
            entrant.depth.map(|depth| Setting::MaxDepth(depth.into())),
        ];
        settings.into_iter().flatten().map(Command::Info).collect()
    }
}

impl Entrant {
    /// Whether the same position may be expected to bring the same move.
    pub(crate) fn is_untimed(&self) -> bool {
        self.time.is_none() && self.clock.is_none()
    }
}
