//! The command loop.

mod gui;
mod gui_opening;
mod opening;
mod thinking;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use pentad_protocol::{Command, Owner, Reply, Setting, Size};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::clock::Stopwatch;
use super::game::{Game, from_wire};
use super::inbox::{Inbox, Input, Request};
use super::output::Output;
use super::refusal::Refusal;
use super::settings::{Settings, rule_from_code};
use super::{Setup, report};
use crate::game::{BoardSize, Point, Variant, VariantError};
use crate::limits::StopSignal;
use crate::opening::{Book, OpeningRule};
use crate::search::{Engine, Level, Opponent};

/// The most complaints about `INFO` that are kept for the next move.
const MAX_COMPLAINTS: usize = 8;
/// Every point of the largest bounded board.
const MOST_DEFENCES: usize = 1024;

pub(super) struct Session<W> {
    engine: Engine,
    /// Chooses the moves of a game below full strength.
    opponent: Opponent,
    random: ChaCha8Rng,
    /// The size that the engine's table was last given.
    table_bytes: Option<usize>,
    output: Output<W>,
    game: Game,
    connect: Option<u8>,
    opening_rule: Option<OpeningRule>,
    book: Option<Book>,
    settings: Settings,
    stopwatch: Stopwatch,
    /// Moves that a GUI has barred.
    barred: BTreeSet<Point>,
    /// What was wrong with `INFO` lines, which may not be answered when they come.
    complaints: Vec<String>,
    is_gui: bool,
    /// A GUI has greeted us as the original Yixin-Board does, and has not yet sent `START`.
    may_be_original_gui: bool,
    /// The engine has just moved, and has more to learn about the replies.
    may_ponder: bool,
}

/// When a request's time began, and the signal that ends it early.
struct Turn {
    start: Instant,
    stop: StopSignal,
}

impl<W: Write> Session<W> {
    pub(super) fn new(setup: Setup, output: Output<W>) -> Self {
        Self {
            engine: setup.engine,
            opponent: Opponent::new(setup.level, setup.seed),
            random: ChaCha8Rng::seed_from_u64(setup.seed),
            table_bytes: None,
            output,
            game: Game::new(setup.variant),
            connect: setup.connect,
            opening_rule: setup.opening_rule,
            book: setup.book,
            settings: Settings::new(&setup.limits, setup.threads),
            stopwatch: Stopwatch::new(setup.launched),
            barred: BTreeSet::new(),
            complaints: Vec::new(),
            is_gui: false,
            may_be_original_gui: false,
            may_ponder: false,
        }
    }

    pub(super) fn run(mut self, inbox: &Inbox) -> io::Result<()> {
        while self.output.is_open() {
            self.ponder(inbox);
            let Some(request) = inbox.take() else { break };
            self.answer(request);
        }
        self.output.finish()
    }

    fn answer(&mut self, request: Request) {
        let needs_search = request.needs_search();
        let turn = Turn {
            start: self.stopwatch.start_of(request.read_at),
            stop: request.stop,
        };
        match request.input {
            Input::Command(command) => {
                if let Err(refusal) = self.obey(command, &turn) {
                    self.output.send(&Reply::Error(refusal.to_string()));
                }
            }
            Input::Refused(reply) => self.output.send(&reply),
            Input::BadSetting(complaint) => self.complain(complaint),
        }
        if needs_search {
            self.stopwatch.note_answer();
        }
    }

    fn obey(&mut self, command: Command, turn: &Turn) -> Result<(), Refusal> {
        let variant = self.game.variant();
        match command {
            Command::Start(size) => {
                self.recognize_gui(size);
                self.start(self.board_size(size)?)?;
            }
            Command::RectStart { width, height } => self.start(BoardSize::new(width, height)?)?,
            Command::Restart => self.new_game(variant),
            Command::Info(setting) => self.set(&setting),
            Command::About => self
                .output
                .send(&report::about(&self.engine, self.opponent.level)),

            Command::Begin if self.game.is_empty() => {
                self.play(&Game::new(variant), false, turn)?;
            }
            Command::Begin => return Err(Refusal::NotEmpty),
            Command::Turn(point) => {
                let game = self.game.with_turn(from_wire(point)?)?;
                self.play(&game, true, turn)?;
            }
            Command::Board(stones) => {
                self.play(&Game::from_board(variant, stones)?, false, turn)?;
            }
            Command::Takeback(point) => {
                self.set_game(self.game.without(from_wire(point)?)?);
                self.output.send(&Reply::Ok);
            }
            Command::Play(point) => {
                self.set_game(self.game.with_move(from_wire(point)?, Owner::Engine)?);
                self.output.send(&point.into());
            }
            Command::Swap2Board(stones) => self.swap2_board(&stones, turn)?,
            Command::Opening { rule, steps } => self.opening_steps(&rule, &steps, turn)?,

            Command::YxShowInfo => self.enter_gui_mode(),
            Command::YxBoard(stones) => self.set_game(Game::from_board(variant, stones)?),
            Command::YxNBest(lines) => self.analyze(lines as usize, turn)?,
            Command::YxSearchDefend => self.analyze(MOST_DEFENCES, turn)?,
            Command::YxBalanceOne(score) => self.balance(1, score, turn)?,
            Command::YxBalanceTwo(score) => self.balance(2, score, turn)?,
            Command::YxStop => self.may_ponder = false,
            Command::YxShowForbid => self.show_forbidden()?,
            Command::YxBlock(points) => self.bar(&points)?,
            Command::YxBlockUndo(points) => self.unbar(&points)?,
            Command::YxBlockReset => self.barred.clear(),
            Command::YxHashClear => self.engine.clear(),
            Command::YxSwap2Step1 => self.gui_swap2_open(turn)?,
            Command::YxSwap2Step2 => self.gui_swap2_choose(true, turn)?,
            Command::YxSwap2Step3 => self.gui_swap2_choose(false, turn)?,
            Command::YxSoosorv(step, points) => self.gui_soosorv(step, &points, turn)?,
            _ => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    fn board_size(&self, size: Size) -> Result<BoardSize, VariantError> {
        match size {
            Size::Square(length) => BoardSize::new(length, length),
            // Yixin-Board names the width first, but a point's row first.
            Size::Rectangle { width, height } if self.is_gui => BoardSize::new(height, width),
            Size::Rectangle { width, height } => BoardSize::new(width, height),
            Size::Infinite => Ok(BoardSize::INFINITE),
        }
    }

    fn start(&mut self, size: BoardSize) -> Result<(), VariantError> {
        let mut variant = Variant::new(size, self.game.variant().rule());
        if let Some(row) = self.connect {
            variant = variant.with_connect(row)?;
        }
        self.new_game(variant);
        Ok(())
    }

    fn new_game(&mut self, variant: Variant) {
        self.set_game(Game::new(variant));
        self.settings.clock.start_game();
        // A GUI sends START before every position. Elsewhere a game must not depend on the last.
        if !self.is_gui {
            self.engine.clear();
            self.settings.memory.start_game();
        }
        self.output.send(&Reply::Ok);
    }

    fn set_game(&mut self, game: Game) {
        self.game = game;
        self.may_ponder = false;
    }

    fn set(&mut self, setting: &Setting) {
        match *setting {
            Setting::Rule(code) => self.set_rule(code),
            Setting::Strength(percent) => self.opponent.level = Level::from_percent(percent),
            _ => self.settings.apply(setting),
        }
    }

    fn set_rule(&mut self, code: u64) {
        match rule_from_code(code, self.is_gui) {
            Some(rule) if rule == self.game.variant().rule() => {}
            Some(rule) => {
                self.game.set_rule(rule);
                self.may_ponder = false;
            }
            None => self.complain(format!("INFO 'rule' needs 0, 1, 4, 8 or 9, found '{code}'")),
        }
    }

    fn complain(&mut self, complaint: String) {
        if self.complaints.len() < MAX_COMPLAINTS && !self.complaints.contains(&complaint) {
            self.complaints.push(complaint);
        }
    }
}
