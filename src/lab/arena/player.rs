//! The manager's side of the protocol, for one engine.

use std::time::{Duration, Instant};

use pentad_protocol::{self as protocol, Command, Owner, Reply, Setting};

use super::output::excerpt;
use super::process::Process;
use super::{Entrant, Failure, Terms};
use crate::game::{Point, Position, Stone};
use crate::limits::StopSignal;
use crate::record::Offence;

/// The `time_left` that means no game clock.
const UNLIMITED: i64 = 2_147_483_647;
/// A move that has not come this long after its limit is a hang rather than an overrun.
const HANG_AFTER: Duration = Duration::from_secs(1);
/// How long `ABOUT` is awaited before it is sent again; about a second in all.
const PING_WAITS_MS: [u64; 5] = [2, 8, 40, 200, 750];

/// An engine that plays game after game, and is launched again after a failure.
pub(super) struct Player<'a> {
    pub(super) entrant: &'a Entrant,
    terms: &'a Terms,
    stop: &'a StopSignal,
    /// The running engine, which knows the board's size.
    process: Option<Process>,
    answers_about: bool,
    answers_restart: bool,
    /// Whether the engine has been shown a position in this game.
    in_game: bool,
    time_left: Option<Duration>,
}

impl<'a> Player<'a> {
    pub(super) fn new(entrant: &'a Entrant, terms: &'a Terms, stop: &'a StopSignal) -> Self {
        Self {
            entrant,
            terms,
            stop,
            process: None,
            answers_about: true,
            answers_restart: true,
            in_game: false,
            time_left: None,
        }
    }

    /// Starts the engine afresh, on an empty board.
    pub(super) fn launch(&mut self) -> Result<(), Failure> {
        self.dismiss();
        self.in_game = false;
        let process = Process::spawn(&self.entrant.command, self.stop);
        self.process = Some(process.map_err(|error| Offence::Crash.because(error.to_string()))?);
        self.demand_ok(self.terms.start_command())
    }

    /// Kills the engine, whose state is in doubt.
    pub(super) fn discard(&mut self) {
        self.process = None;
    }

    pub(super) fn new_game(&mut self) -> Result<(), Failure> {
        if self.process.is_none() || self.in_game && !self.restart() {
            self.launch()?;
        }
        self.in_game = false;
        self.time_left = self.entrant.clock;
        self.send(&self.terms.settings(self.entrant));
        // Whatever the settings make the engine allocate is kept off its clock.
        self.await_idle()
    }

    /// Asks for a move, and holds it to the clock. Gives the time it took; the point is unchecked.
    pub(super) fn choose(&mut self, position: &Position) -> Result<(Point, Duration), Failure> {
        if self.in_game {
            self.await_idle()?;
        }
        let limit = self.entrant.time.into_iter().chain(self.time_left).min();
        let tolerance = self.terms.tolerance;
        let wait = limit.map_or(self.terms.patience, |it| it + tolerance + HANG_AFTER);
        let time_left = self.time_left.map_or(UNLIMITED, |it| it.as_millis() as i64);
        let request = self.request(position);
        self.in_game = true;

        let asked = Instant::now();
        self.send(&[Command::Info(Setting::TimeLeft(time_left)), request]);
        let Some((point, answered)) = self.await_move(asked + wait)? else {
            let detail = format!("no move within {} ms", wait.as_millis());
            return Err(Offence::Hang.because(detail).into());
        };
        let time = answered.saturating_duration_since(asked);
        if let Some(limit) = limit.filter(|&limit| time > limit + tolerance) {
            let detail = format!("took {} ms of {}", time.as_millis(), limit.as_millis());
            return Err(Offence::Overrun.because(detail).into());
        }
        if let Some(left) = &mut self.time_left {
            *left = left.saturating_sub(time) + self.entrant.increment;
        }
        let (Ok(x), Ok(y)) = (point.x.try_into(), point.y.try_into()) else {
            let detail = format!("{point} is off the board");
            return Err(Offence::IllegalMove.because(detail).into());
        };
        Ok((Point::new(x, y), time))
    }

    fn request(&self, position: &Position) -> Command {
        let on_wire = |point: Point| protocol::Point::new(point.x.into(), point.y.into());
        let stone = |&(point, stone)| protocol::Stone {
            point: on_wire(point),
            owner: if stone == Stone::Player(position.to_move()) {
                Owner::Engine
            } else {
                Owner::Opponent
            },
        };
        match position.stones() {
            [] => Command::Begin,
            &[.., (last, _)] if self.in_game => Command::Turn(on_wire(last)),
            stones => Command::Board(stones.iter().map(stone).collect()),
        }
    }

    fn await_move(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<(protocol::Point, Instant)>, Failure> {
        let mut suggested = false;
        while let Some((reply, at)) = self.receive(deadline)? {
            match reply {
                Reply::Points(points) if points.len() == 1 => return Ok(Some((points[0], at))),
                Reply::Suggest(point) if !suggested => {
                    suggested = true;
                    self.send(&[Command::Play(point)]);
                }
                Reply::Error(_) => return Err(refusal("a move request", &reply)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Whether the engine emptied its board. One that cannot is launched anew for each game.
    fn restart(&mut self) -> bool {
        if !self.answers_restart || self.await_idle().is_err() {
            return false;
        }
        self.answers_restart = self.demand_ok(Command::Restart).is_ok();
        self.answers_restart
    }

    fn demand_ok(&mut self, command: Command) -> Result<(), Failure> {
        let (name, patience) = (command.to_string(), self.terms.patience);
        let deadline = Instant::now() + patience;
        self.send(&[command]);
        while let Some((reply, _)) = self.receive(deadline)? {
            match reply {
                Reply::Ok => return Ok(()),
                Reply::Error(_) | Reply::Unknown(_) => return Err(refusal(&name, &reply)),
                _ => {}
            }
        }
        let detail = format!("no answer to {name} within {} ms", patience.as_millis());
        Err(Offence::Hang.because(detail).into())
    }

    /// Waits until the engine listens. Some drop a command that closely follows their own move, so
    /// we risk `ABOUT`, which is harmless to lose or to repeat.
    fn await_idle(&mut self) -> Result<(), Failure> {
        if !self.answers_about {
            return Ok(());
        }
        for wait in PING_WAITS_MS.map(Duration::from_millis) {
            let deadline = Instant::now() + wait;
            self.send(&[Command::About]);
            while let Some((reply, _)) = self.receive(deadline)? {
                if matches!(reply, Reply::About(_)) {
                    return Ok(());
                }
            }
        }
        self.answers_about = false;
        Ok(())
    }

    fn send(&self, commands: &[Command]) {
        if let Some(process) = &self.process {
            process.send(commands);
        }
    }

    /// The next reply that came before `deadline`.
    fn receive(&mut self, deadline: Instant) -> Result<Option<(Reply, Instant)>, Failure> {
        let Some(process) = &mut self.process else {
            return Ok(None);
        };
        let received = process.receive(deadline)?;
        self.answers_about |= matches!(received, Some((Reply::About(_), _)));
        Ok(received.filter(|&(_, at)| at <= deadline))
    }

    fn dismiss(&mut self) {
        if let Some(process) = self.process.take() {
            process.end();
        }
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        self.dismiss();
    }
}

fn refusal(question: &str, reply: &Reply) -> Failure {
    let answer = excerpt(&reply.to_string());
    let detail = format!("answered {question} with \"{answer}\"");
    Offence::Refusal.because(detail).into()
}
