//! Carries out commands and lets the engine answer, whichever way the board is shown.

use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Context;
use pentad::opening::Step;
use pentad::play::{Decision, Game, Player};
use pentad::{Color, Line, Point, Score};

use super::background::{BackgroundSearch, Task, Thinker, Update};
use super::command::Command;
use super::saves;
use super::shown_game::ShownGame;
use crate::destination::Destination;
use crate::records::ReadArgs;

pub(super) struct Session {
    pub(super) game: ShownGame,
    pub(super) outlook: Option<Outlook>,
    pub(super) hint: Option<Point>,
    /// The game that `new` or `load` replaced, for `undo` to bring back.
    replaced: Option<ShownGame>,
    saved_in: Option<Destination>,
    reading: ReadArgs,
    thinker: Arc<Mutex<Thinker>>,
    search: Option<BackgroundSearch>,
}

/// What the engine last made of the game.
pub(super) struct Outlook {
    /// From the engine's side, even when it thought for the person.
    pub(super) score: Score,
    pub(super) line: Vec<Point>,
    pub(super) depth: Option<u32>,
}

/// What came of a command.
pub(super) enum Reply {
    Text(String),
    Help,
    Quit,
}

impl Session {
    pub(super) fn new(
        game: ShownGame,
        thinker: Thinker,
        reading: ReadArgs,
    ) -> anyhow::Result<Self> {
        let mut session = Self {
            game,
            outlook: None,
            hint: None,
            replaced: None,
            saved_in: None,
            reading,
            thinker: Arc::new(Mutex::new(thinker)),
            search: None,
        };
        session.carry_on()?;
        Ok(session)
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    /// Carries out what was typed. A refusal is explained, and changes nothing.
    pub(super) fn enter(&mut self, text: &str) -> Reply {
        let command = Command::parse(text, self.game.variant().size(), self.game.rows);
        let reply = command.and_then(|command| self.obey(command));
        reply.unwrap_or_else(|refusal| Reply::Text(sentence(&format!("{refusal:#}"))))
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<Reply> {
        let text = match command {
            Command::Play(point) => {
                self.game.check_persons_turn()?;
                match self.game.step_at(point)? {
                    Some(step) => self.play(step)?,
                    None => format!("You pick {}.", self.game.labels().point(point)),
                }
            }
            Command::Step(step) => self.play(step)?,
            Command::Swap if self.game.state.unsettled_opening().is_some() => {
                self.play(Step::Swap)?
            }
            Command::Offer => {
                self.game.check_persons_turn()?;
                self.game.begin_offer()?;
                "You offer fifth moves.".to_owned()
            }
            Command::Resign => {
                (self.game.state.resign().ok()).context("the game is over already")?;
                self.carry_on()?;
                "You resign, and Pentad wins.".to_owned()
            }
            Command::Undo => self.undo()?,
            Command::Hint => {
                self.game.check_persons_turn()?;
                self.think(Task::Hint)?;
                "Looking for a move...".to_owned()
            }
            Command::Go => {
                let search = self.search.as_ref();
                search.context("Pentad is not thinking")?.hurry();
                "Moving now.".to_owned()
            }
            Command::Swap => {
                self.game.state.set_color(!self.game.state.color());
                self.start_afresh()?;
                format!("You are {} now.", self.game.state.color())
            }
            Command::Level(level) => {
                self.game.state.set_level(level);
                self.carry_on()?;
                format!("Pentad plays at level {level}.")
            }
            Command::New(changes) => {
                let next = self.game.state.next(changes);
                self.replace(next.map_err(|it| self.game.refusal(&it))?, "New game")?
            }
            Command::Load(source) => {
                let (cursor, remarks) = saves::load(&source, self.game.variant(), self.reading)?;
                let game = Game::resume(&cursor, self.game.state.level());
                let news = self.replace(game, "Loaded")?;
                remarks
                    .iter()
                    .fold(news, |text, remark| text + " " + &sentence(remark))
            }
            Command::Save { path, replace } => self.save(path, replace)?,
            Command::Help => return Ok(Reply::Help),
            Command::Quit => return Ok(Reply::Quit),
        };
        Ok(Reply::Text(text))
    }

    fn play(&mut self, step: Step) -> anyhow::Result<String> {
        let (before, deed) = (
            self.game.state.color(),
            self.game.describe(std::slice::from_ref(&step)),
        );
        self.game.play(step)?;
        self.carry_on()?;
        Ok(format!(
            "You {}.{}",
            without_s(&deed),
            self.change_of_sides(before)
        ))
    }

    fn change_of_sides(&self, before: Color) -> String {
        let now = (self.game.state.color() != before)
            .then(|| format!(" You are {} now.", self.game.state.color()));
        now.unwrap_or_default()
    }

    fn save(&mut self, path: Option<PathBuf>, replace: bool) -> anyhow::Result<String> {
        let record = self.game.state.to_record();
        let (name, dropped) = saves::save(&record, path, &mut self.saved_in, replace)?;
        Ok(match Vec::from_iter(dropped).join("; ").as_str() {
            "" => format!("Saved in {name}."),
            dropped => format!("Saved in {name}. Its format drops {dropped}."),
        })
    }

    fn undo(&mut self) -> anyhow::Result<String> {
        let text = if self.game.take_back() {
            "Your move is taken back."
        } else {
            let replaced = self.replaced.take();
            self.game = replaced.context("there is no move of yours to take back")?;
            self.saved_in = None;
            "Back in the previous game."
        };
        self.start_afresh()?;
        Ok(text.to_owned())
    }

    fn replace(&mut self, game: Game, news: &str) -> anyhow::Result<String> {
        let game = ShownGame::new(game, self.game.rows);
        let text = format!("{news}: {}. You are {}.", game.title(), game.state.color());
        let old = mem::replace(&mut self.game, game);
        if old.state.moves().next().is_some() {
            self.replaced = Some(old);
        }
        self.saved_in = None;
        self.start_afresh()?;
        Ok(text)
    }

    fn start_afresh(&mut self) -> anyhow::Result<()> {
        self.outlook = None;
        self.carry_on()
    }

    /// Drops what was meant for the game as it was, and lets the engine move if it is its turn.
    fn carry_on(&mut self) -> anyhow::Result<()> {
        (self.search, self.hint) = (None, None);
        if self.game.state.turn() == Some(Player::Engine) {
            self.think(Task::Reply)?;
        }
        Ok(())
    }

    fn think(&mut self, task: Task) -> anyhow::Result<()> {
        let game = self.game.state.clone();
        self.search = Some(BackgroundSearch::start(self.thinker.clone(), game, task)?);
        Ok(())
    }

    /// Follows the engine's thinking for at most `patience`. If it ends, says what came of it.
    pub(super) fn wait(&mut self, patience: Duration) -> anyhow::Result<Option<String>> {
        let started = Instant::now();
        while let Some(search) = &self.search
            && let Some(update) = search.next(patience.saturating_sub(started.elapsed()))?
        {
            let task = search.task;
            match update {
                Update::Progress { depth, line } => self.note(task, line, Some(depth)),
                Update::Done(answer) => return self.conclude(task, answer?).map(Some),
            }
        }
        Ok(None)
    }

    fn note(&mut self, task: Task, line: Line, depth: Option<u32>) {
        let Line { score, moves, .. } = line;
        self.outlook = Some(Outlook {
            score: if task == Task::Hint { -score } else { score },
            line: moves,
            depth,
        });
    }

    fn conclude(&mut self, task: Task, answer: Decision) -> anyhow::Result<String> {
        (self.search, self.outlook) = (None, None);
        if let Some(line) = answer.line {
            self.note(task, line, None);
        }
        let source = if answer.is_from_book {
            " from the book"
        } else {
            ""
        };
        let deeds = self.game.describe(&answer.steps) + source;
        if task == Task::Hint {
            self.hint = answer.steps.iter().find_map(|it| it.as_move()?.point());
            let advice = deeds
                .split(" and ")
                .map(without_s)
                .collect::<Vec<_>>()
                .join(" and ");
            return Ok(format!("Hint: {}.", advice.trim_prefix("play ")));
        }
        let before = self.game.state.color();
        (answer.steps.into_iter()).try_for_each(|step| self.game.state.take(step))?;
        // After it has kept a fifth move, the engine plays the sixth.
        self.carry_on()?;
        Ok(format!("Pentad {deeds}.{}", self.change_of_sides(before)))
    }
}

/// A deed as it is told to the person: `play h8` for `plays h8`.
fn without_s(deed: &str) -> String {
    let (verb, rest) = deed.split_at(deed.find(' ').unwrap_or(deed.len()));
    let ending = if verb.ends_with("sses") { "es" } else { "s" };
    format!("{}{rest}", verb.trim_suffix(ending))
}

/// An error's text, as it reads among the other replies.
fn sentence(text: &str) -> String {
    let mut text = format!("{text}.");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
