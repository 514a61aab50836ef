//! The manager's side of the protocol, for one engine.

use std::fmt::Display;
use std::time::{Duration, Instant};

use pentad_protocol::{self as protocol, Command, Owner, Reply, Setting};

use super::output::{Answer, excerpt};
use super::process::Process;
use super::search_info::SearchInfo;
use super::terms::UNLIMITED_MS;
use super::transcript::TranscriptWriter;
use super::{Entrant, Failure, Terms};
use crate::game::{NotationError, Point, Position, Stone};
use crate::limits::StopSignal;
use crate::opening::{Opening, OpeningRule, Step};
use crate::record::Offence;

/// A move that has not come this long after its limit is a hang rather than an overrun.
const HANG_AFTER: Duration = Duration::from_secs(1);
/// How long `ABOUT` is awaited before it is sent again; about a second in all.
const PING_WAITS_MS: [u64; 5] = [2, 8, 40, 200, 750];
/// How long the one `ABOUT` that identifies an engine is awaited.
const ABOUT_WAIT: Duration = Duration::from_secs(1);
/// Pentad gives the last three where they are not its defaults, and the weights as a checksum.
const IDENTITY_KEYS: [&str; 5] = ["name", "version", "weights", "eval", "level"];

/// An engine that plays game after game, and is launched again after a failure.
pub(super) struct Player<'a> {
    pub(super) entrant: &'a Entrant,
    pub(super) transcript: TranscriptWriter,
    /// What it said of itself when the run began, and must say whenever it is launched again.
    pub(super) identity: Option<String>,
    /// What messages call it.
    label: &'a str,
    terms: &'a Terms,
    stop: &'a StopSignal,
    /// The running engine, which knows the board's size.
    process: Option<Process>,
    /// Unknown until it has answered, or has let all the waits pass.
    answers_about: Option<bool>,
    answers_restart: bool,
    /// Rapfi refuses the stones of `SWAP2BOARD` unless they have owners, as those of `BOARD` do.
    wants_owners: bool,
    board: Board,
    time_left: Option<Duration>,
}

/// What the engine has on its board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Board {
    Empty,
    /// Some of an opening, in which the colours were not settled.
    Opening,
    /// The game up to its own last move.
    Game,
}

/// What is asked, and so which replies answer it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Move,
    /// One of these numbers of points, where `SWAP` is none.
    Swap2(&'static [usize]),
    Steps,
}

impl Question {
    fn name(self) -> &'static str {
        match self {
            Self::Move => "a move request",
            Self::Swap2(_) => "SWAP2BOARD",
            Self::Steps => "OPENING",
        }
    }

    fn is_answered_by(self, reply: &Reply) -> bool {
        match (self, reply) {
            (Self::Move, Reply::Points(points)) => points.len() == 1,
            (Self::Swap2(counts), Reply::Points(points)) => counts.contains(&points.len()),
            (Self::Swap2(counts), Reply::Swap) => counts.contains(&0),
            (Self::Steps, Reply::Steps(steps)) => !steps.is_empty(),
            _ => false,
        }
    }
}

/// An answer to a position. The steps are not yet checked against it.
pub(super) struct Decision {
    /// There is at least one.
    pub(super) steps: Vec<Step>,
    pub(super) time: Duration,
    pub(super) info: SearchInfo,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        entrant: &'a Entrant,
        label: &'a str,
        terms: &'a Terms,
        transcript: TranscriptWriter,
        stop: &'a StopSignal,
    ) -> Self {
        Self {
            entrant,
            transcript,
            label,
            terms,
            stop,
            identity: None,
            process: None,
            answers_about: None,
            answers_restart: true,
            wants_owners: false,
            board: Board::Empty,
            time_left: None,
        }
    }

    /// Starts the engine afresh, on an empty board. One that cannot start has played no game, and
    /// the cause may well be the machine, so that is never a forfeit.
    pub(super) fn launch(&mut self) -> Result<(), Failure> {
        self.dismiss();
        self.board = Board::Empty;
        let started =
            Process::spawn(self.entrant, &self.transcript, self.stop).and_then(|process| {
                self.process = Some(process);
                self.demand_ok(self.terms.start_command())
            });
        started.map_err(|failure| match failure {
            Failure::Forfeit(forfeit) => Failure::Fatal(format!(
                "cannot start engine {} ({}): {}",
                self.label, self.entrant.command, forfeit.detail
            )),
            failure => failure,
        })?;
        if let Some(was) = self.identity.clone()
            && let Some(now) = self.identify()?.filter(|now| *now != was)
        {
            self.dismiss();
            let label = self.label;
            return Err(Failure::Fatal(format!(
                "engine {label} has changed from {was} to {now}"
            )));
        }
        Ok(())
    }

    /// The fields of its `ABOUT` that tell one engine from another, if it answers.
    pub(super) fn identify(&mut self) -> Result<Option<String>, Failure> {
        let deadline = Instant::now() + ABOUT_WAIT;
        self.send(&[Command::About]);
        loop {
            match self
                .receive(deadline)
                .map(|it| it.map(|answer| answer.reply))
            {
                Ok(Some(Reply::About(about))) => {
                    let field = |key: &str| Some(format!("{key} {}", excerpt(about.get(key)?)));
                    let fields: Vec<_> = IDENTITY_KEYS.into_iter().filter_map(field).collect();
                    return Ok(Some(fields.join(", ")));
                }
                // An engine that died of the question forfeits when a game needs it.
                Ok(None | Some(Reply::Unknown(_) | Reply::Error(_)))
                | Err(Failure::Forfeit(_) | Failure::Stalled) => return Ok(None),
                Ok(Some(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
    }

    /// Kills the engine, whose state is in doubt.
    pub(super) fn discard(&mut self) {
        self.process = None;
    }

    pub(super) fn new_game(&mut self) -> Result<(), Failure> {
        if self.process.is_none() || self.board != Board::Empty && !self.restart() {
            // One bad start should not end a long run.
            self.launch().or_else(|failure| match failure {
                Failure::Fatal(_) => self.launch(),
                failure => Err(failure),
            })?;
        }
        self.board = Board::Empty;
        self.time_left = self.entrant.settings.clock_ms.map(Duration::from_millis);
        self.send(&self.terms.info(&self.entrant.settings));
        // Whatever the settings make the engine allocate is kept off its clock.
        self.await_idle()
    }

    /// Asks for a move: one point.
    pub(super) fn choose(&mut self, position: &Position) -> Result<Decision, Failure> {
        let request = match position.stones() {
            [] => Command::Begin,
            &[.., (last, _)] if self.board == Board::Game => Command::Turn(on_wire(last)),
            _ => whole_board(position),
        };
        self.decide(&request, Question::Move)
    }

    /// Asks for the next steps of `opening`. Only Swap2 has a command that other engines know.
    pub(super) fn open(&mut self, opening: &Opening) -> Result<Decision, Failure> {
        if opening.rule() == OpeningRule::Swap2 {
            return self.swap2(opening.position());
        }
        let request = Command::Opening {
            rule: opening.rule().to_string(),
            steps: opening.steps().iter().map(Step::to_string).collect(),
        };
        self.decide(&request, Question::Steps)
    }

    fn swap2(&mut self, position: &Position) -> Result<Decision, Failure> {
        let question = Question::Swap2(match position.stones().len() {
            0 => &[3],
            3 => &[0, 1, 2],
            _ => &[0, 1],
        });
        if !self.wants_owners {
            let stones = position.stones().iter().map(|&(point, _)| on_wire(point));
            match self.decide(&Command::Swap2Board(stones.collect()), question) {
                Err(Failure::Forfeit(it))
                    if it.offence == Offence::Refusal && !position.stones().is_empty() => {}
                answer => return answer,
            }
            // More answers to the refused request may be on their way.
            let time_left = self.time_left;
            self.discard();
            self.new_game()?;
            self.time_left = time_left;
        }
        let answer = self.decide(&format!("SWAP2{}", whole_board(position)), question);
        self.wants_owners = answer.is_ok();
        answer
    }

    pub(super) fn offends(&self, offence: Offence, detail: &str) -> Failure {
        match &self.process {
            Some(process) => process.offends(offence, detail),
            None => offence.because(detail).into(),
        }
    }

    /// Sends a request, and holds the answer to the clock.
    fn decide(&mut self, request: &dyn Display, question: Question) -> Result<Decision, Failure> {
        if self.board != Board::Empty {
            self.await_idle()?;
        }
        self.board = match question {
            Question::Move => Board::Game,
            _ => Board::Opening,
        };
        let own = &self.entrant.settings;
        let per_move = own.time_ms.map(Duration::from_millis);
        let limit = per_move.into_iter().chain(self.time_left).min();
        let tolerance = self.terms.tolerance;
        let wait = limit.map_or(self.terms.patience, |it| it + tolerance + HANG_AFTER);
        let time_left = self
            .time_left
            .map_or(UNLIMITED_MS, |it| it.as_millis() as u64);

        let asked = Instant::now();
        self.send(&[&Command::Info(Setting::TimeLeft(time_left as i64)), request]);
        let answer = self.await_answer(asked, wait, question)?;
        let time = answer.arrived.saturating_duration_since(asked);
        if let Some(limit) = limit.filter(|&limit| time > limit + tolerance) {
            let detail = format!("took {} ms of {}", time.as_millis(), limit.as_millis());
            return Err(self.offends(Offence::Overrun, &detail));
        }
        if let Some(left) = &mut self.time_left {
            *left =
                left.saturating_sub(time) + Duration::from_millis(own.increment_ms.unwrap_or(0));
        }
        let steps = steps_in(&answer.reply);
        Ok(Decision {
            steps: steps.map_err(|cause| self.offends(Offence::IllegalMove, &cause))?,
            time,
            info: answer.info,
        })
    }

    fn await_answer(
        &mut self,
        asked: Instant,
        wait: Duration,
        question: Question,
    ) -> Result<Answer, Failure> {
        let (mut suggested, mut unknown) = (false, None);
        while let Some(answer) = self.receive(asked + wait)? {
            match &answer.reply {
                reply if question.is_answered_by(reply) => return Ok(answer),
                Reply::Points(_) | Reply::Swap | Reply::Steps(_) if question != Question::Move => {
                    return Err(wrong_answer(
                        Offence::IllegalMove,
                        question.name(),
                        &answer.reply,
                    ));
                }
                &Reply::Suggest(point) if !suggested => {
                    suggested = true;
                    self.send(&[Command::Play(point)]);
                }
                Reply::Error(_) => {
                    return Err(wrong_answer(
                        Offence::Refusal,
                        question.name(),
                        &answer.reply,
                    ));
                }
                // It may be meant for the `INFO` before the request, with the move still to come.
                Reply::Unknown(_) => unknown = unknown.or(Some(answer.reply)),
                _ => {}
            }
        }
        let detail = format!("no move within {} ms", wait.as_millis());
        Err(match (self.offends(Offence::Hang, &detail), unknown) {
            (Failure::Forfeit(_), Some(reply)) => {
                wrong_answer(Offence::Refusal, question.name(), &reply)
            }
            (failure, _) => failure,
        })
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
        while let Some(Answer { reply, .. }) = self.receive(deadline)? {
            match reply {
                Reply::Ok => return Ok(()),
                Reply::Error(_) | Reply::Unknown(_) => {
                    return Err(wrong_answer(Offence::Refusal, &name, &reply));
                }
                _ => {}
            }
        }
        let detail = format!("no answer to {name} within {} ms", patience.as_millis());
        Err(self.offends(Offence::Hang, &detail))
    }

    /// Waits until the engine listens. Some drop a command that closely follows their own move, so
    /// we risk `ABOUT`, which is harmless to lose or to repeat.
    fn await_idle(&mut self) -> Result<(), Failure> {
        if self.answers_about == Some(false) {
            return Ok(());
        }
        for wait in PING_WAITS_MS.map(Duration::from_millis) {
            let deadline = Instant::now() + wait;
            self.send(&[Command::About]);
            while let Some(answer) = self.receive(deadline)? {
                if matches!(answer.reply, Reply::About(_)) {
                    return Ok(());
                }
            }
        }
        self.answers_about.get_or_insert(false);
        Ok(())
    }

    fn send(&mut self, commands: &[impl Display]) {
        if let Some(process) = &mut self.process {
            process.send(commands);
        }
    }

    /// The next answer that came before `deadline`.
    fn receive(&mut self, deadline: Instant) -> Result<Option<Answer>, Failure> {
        let Some(process) = &mut self.process else {
            return Ok(None);
        };
        let answer = process.receive(deadline)?;
        if answer
            .as_ref()
            .is_some_and(|it| matches!(it.reply, Reply::About(_)))
        {
            self.answers_about = Some(true);
        }
        Ok(answer.filter(|it| it.arrived <= deadline))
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

/// `BOARD`, for the side to move.
fn whole_board(position: &Position) -> Command {
    let stone = |&(point, stone)| protocol::Stone {
        point: on_wire(point),
        owner: if stone == Stone::Player(position.to_move()) {
            Owner::Engine
        } else {
            Owner::Opponent
        },
    };
    Command::Board(position.stones().iter().map(stone).collect())
}

/// What a reply that answers a question does.
fn steps_in(reply: &Reply) -> Result<Vec<Step>, String> {
    let place = |point: &protocol::Point| match (point.x.try_into(), point.y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Step::Place(Point::new(x, y))),
        _ => Err(format!("{point} is off the board")),
    };
    match reply {
        Reply::Points(points) => {
            let adds_two = (points.len() == 2).then_some(Ok(Step::AddTwo));
            adds_two
                .into_iter()
                .chain(points.iter().map(place))
                .collect()
        }
        Reply::Steps(words) => {
            let steps: Result<_, NotationError> = words.iter().map(|it| it.parse()).collect();
            steps.map_err(|error| error.to_string())
        }
        _ => Ok(vec![Step::Swap]),
    }
}

fn on_wire(point: Point) -> protocol::Point {
    protocol::Point::new(point.x.into(), point.y.into())
}

fn wrong_answer(offence: Offence, question: &str, reply: &Reply) -> Failure {
    let answer = excerpt(&reply.to_string());
    offence
        .because(format!("answered {question} with \"{answer}\""))
        .into()
}
