//! The conditions of a match, and how engines are told of them.

use std::time::Duration;

use pentad_protocol::{Command, Setting, Size};

use super::{Adjudication, Settings};
use crate::game::{BoardSize, Color, Variant};
use crate::opening::Opening;

/// The `time_left` that means no game clock.
pub(super) const UNLIMITED_MS: u64 = i32::MAX as u64;

/// What holds for all engines.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The board and the rule.
    pub variant: Variant,
    /// A game is drawn when the board holds this many stones.
    pub move_cap: usize,
    /// How late a move may be.
    pub tolerance: Duration,
    /// How long an answer is awaited when no clock runs.
    pub patience: Duration,
    /// The start of each game, where the engines open it themselves by a rule.
    pub opening: Option<Opening>,
    /// When a game is ended early.
    pub adjudication: Adjudication,
}

/// The stones at which a game is drawn: 200 in renju, 400 on the unbounded board, else a full board.
#[must_use]
pub fn default_move_cap(variant: Variant) -> usize {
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

    /// The `INFO` commands that precede each game of an engine.
    pub(super) fn info(&self, own: &Settings) -> Vec<Command> {
        // The protocol has no "unlimited" for a move. Half leaves an engine that knows neither
        // node nor depth limits well clear of being called hung.
        let turn = (own.time_ms.or(own.clock_ms)).unwrap_or(self.patience.as_millis() as u64 / 2);
        let limits = [
            own.memory_mib.map(|mib| Setting::MaxMemory(mib << 20)),
            // Zero means no clock too, but some engines then never move.
            Some(Setting::TimeoutMatch(own.clock_ms.unwrap_or(UNLIMITED_MS))),
            Some(Setting::TimeoutTurn(turn)),
            Some(Setting::Rule(self.variant.rule().code().into())),
            own.increment_ms.map(Setting::TimeIncrement),
            own.nodes.map(Setting::MaxNode),
            own.depth.map(Setting::MaxDepth),
            own.threads.map(Setting::ThreadNum),
        ];
        let options =
            (own.options.clone().into_iter()).map(|(key, value)| Setting::Other { key, value });
        limits
            .into_iter()
            .flatten()
            .chain(options)
            .map(Command::Info)
            .collect()
    }
}
