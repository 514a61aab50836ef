//! Playing pairs of games on several tables at once.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use anyhow::anyhow;

use super::player::Player;
use super::resources::{shortage, with_room};
use super::resume::Played;
use super::schedule::Fixture;
use super::scoresheet::Scoresheet;
use super::transcript::{Channel, Tap};
use super::{Book, Entrant, Failure, Plan, PlayedGame, Schedule, Terms, Transcript, game};
use crate::game::Position;
use crate::lab::stats::Sprt;
use crate::limits::StopSignal;
use crate::search::Engine;

/// Enough for the small searches that balance openings, and quick to clear.
const OPENING_TABLE_BYTES: usize = 1 << 20;
/// How often a game is begun before the referee's stalls end the run.
const ATTEMPTS: usize = 3;

/// A match or a tournament.
pub struct Contest {
    pub entrants: Vec<Entrant>,
    pub terms: Terms,
    pub book: Book,
    pub schedule: Schedule,
    /// Each pairing stops at its own verdict.
    pub sprt: Option<Sprt>,
    /// How many games are played at once.
    pub tables: u64,
}

/// Which games are still wanted.
pub struct Progress {
    played: Played,
    /// For each pairing, whether its test has a verdict.
    decided: Vec<AtomicBool>,
}

impl Progress {
    pub fn new(contest: &Contest, played: Played) -> Self {
        let pairings = contest.schedule.pairings.iter();
        Self {
            played,
            decided: pairings.map(|_| AtomicBool::new(false)).collect(),
        }
    }

    pub fn decide(&self, pairing: usize) {
        self.decided[pairing].store(true, Ordering::Relaxed);
    }

    pub fn is_decided(&self, pairing: usize) -> bool {
        self.decided[pairing].load(Ordering::Relaxed)
    }

    fn wants(&self, fixture: &Fixture) -> bool {
        !self.is_decided(fixture.pairing) && !self.played.games.contains(&fixture.index)
    }
}

/// What the tables share.
struct Hall<'a> {
    contest: &'a Contest,
    plan: &'a Plan,
    progress: &'a Progress,
    transcript: Option<&'a Arc<Transcript>>,
    stop: &'a StopSignal,
    next_pair: AtomicU64,
    /// The engines that balance openings: one a core, however many tables there are.
    balancers: Vec<Mutex<Engine>>,
    /// Why the run could not go on.
    failure: OnceLock<String>,
}

impl Contest {
    /// How messages call an entrant: A or B in a match, and otherwise by its name.
    pub fn label<'a>(&self, name: &'a str) -> &'a str {
        match &self.entrants[..] {
            [a, _] if a.name == name => "A",
            [_, _] => "B",
            _ => name,
        }
    }

    /// Plays the games that `progress` wants, and reports each as it ends, with the number of its
    /// pairing. Raising `stop` abandons those in progress. No engine is running when this returns.
    pub fn play(
        &self,
        plan: &Plan,
        progress: &Progress,
        transcript: Option<&Arc<Transcript>>,
        stop: &StopSignal,
        mut report: impl FnMut(usize, &PlayedGame),
    ) -> anyhow::Result<()> {
        let tables = self.tables.min(self.schedule.pairs());
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let balancer = |_| {
            let mut engine = Engine::new();
            engine.set_table_size(OPENING_TABLE_BYTES);
            Mutex::new(engine)
        };
        let hall = &Hall {
            contest: self,
            plan,
            progress,
            transcript,
            stop,
            next_pair: AtomicU64::new(0),
            balancers: (0..cores.min(tables as usize)).map(balancer).collect(),
            failure: OnceLock::new(),
        };
        let mut launched = hall.launch().unwrap_or_else(|failure| {
            hall.abandon(failure);
            Vec::new()
        });
        let (sender, games) = mpsc::channel();
        thread::scope(|scope| {
            for table in (0..tables).take_while(|_| !stop.is_raised()) {
                let (seated, sender) = (std::mem::take(&mut launched), sender.clone());
                let work = move || {
                    (hall.run_table(table, seated, &sender)).unwrap_or_else(|it| hall.abandon(it));
                };
                if let Err(error) = with_room(|| thread::Builder::new().spawn_scoped(scope, work)) {
                    hall.abandon(Failure::Fatal(shortage(&error)));
                }
            }
            drop(sender);
            for (pairing, game) in games {
                report(pairing, &game);
            }
        });
        hall.failure
            .get()
            .map_or(Ok(()), |cause| Err(anyhow!("{cause}")))
    }
}

impl<'a> Hall<'a> {
    fn abandon(&self, failure: Failure) {
        let cause = match failure {
            Failure::Stopped => return,
            Failure::Fatal(cause) => cause,
            Failure::Forfeit(forfeit) => forfeit.to_string(),
            Failure::Stalled => "the referee keeps being held up; lower --concurrency".to_owned(),
        };
        self.failure.get_or_init(|| cause);
        self.stop.raise();
    }

    fn player(&self, table: u64, entrant: &'a Entrant) -> Player<'a> {
        let tap = Tap::new(self.transcript, table, &entrant.name);
        let label = self.contest.label(&entrant.name);
        Player::new(entrant, label, &self.contest.terms, tap, self.stop)
    }

    /// Starts each engine, so that a wrong command shows at once. Gives the first two.
    fn launch(&self) -> Result<Vec<Player<'a>>, Failure> {
        let mut players = Vec::new();
        for entrant in &self.contest.entrants {
            let mut player = self.player(0, entrant);
            player.launch()?;
            players.push(player);
            players.truncate(2);
        }
        Ok(players)
    }

    /// Plays pair after pair until none is left. An engine that stays keeps its process.
    fn run_table(
        &self,
        table: u64,
        mut seated: Vec<Player<'a>>,
        sender: &Sender<(usize, PlayedGame)>,
    ) -> Result<(), Failure> {
        let schedule = &self.contest.schedule;
        loop {
            let nth = self.next_pair.fetch_add(1, Ordering::Relaxed);
            if nth >= schedule.pairs() || self.stop.is_raised() {
                return Ok(());
            }
            let mut opening = None;
            for fixture in schedule.pair(nth).filter(|it| self.progress.wants(it)) {
                let opening = opening.get_or_insert_with(|| self.opening(table, &fixture));
                let mut players = fixture.seats.map(|number| {
                    let entrant = &self.contest.entrants[number];
                    let stays = seated.iter().position(|it| it.entrant.name == entrant.name);
                    stays.map_or_else(|| self.player(table, entrant), |it| seated.swap_remove(it))
                });
                seated.clear();
                let played = self.play_game(&fixture, &mut players, opening)?;
                (sender.send((fixture.pairing, played))).map_err(|_| Failure::Stopped)?;
                seated.extend(players);
            }
        }
    }

    fn opening(&self, table: u64, fixture: &Fixture) -> Position {
        if let Some(opening) = self.progress.played.openings.get(&(fixture.index / 2)) {
            return opening.clone();
        }
        let balancer = &self.balancers[table as usize % self.balancers.len()];
        let mut engine = balancer.lock().unwrap_or_else(PoisonError::into_inner);
        (self.contest.book).opening(fixture.round, self.contest.terms.variant, &mut engine)
    }

    fn play_game(
        &self,
        fixture: &Fixture,
        players: &mut [Player<'a>; 2],
        opening: &Position,
    ) -> Result<PlayedGame, Failure> {
        let number = fixture.index + 1;
        for _ in 0..ATTEMPTS {
            for player in players.iter() {
                player.tap.log(Channel::Referee, &format!("game {number}"));
            }
            let (mut record, result) = match game::play(players, opening, &self.contest.terms) {
                Err(Failure::Stalled) => {
                    players.iter_mut().for_each(Player::discard);
                    continue;
                }
                played => played?,
            };
            record.set_tag("GN", number.to_string());
            let sheet = Scoresheet {
                plan: self.plan.checksum,
                game: fixture.index,
                round: fixture.round,
                terms: self.plan.terms.clone(),
                engines: fixture.seats.map(|it| self.plan.engines[it].clone()),
                result,
                psq: None,
            };
            return Ok(PlayedGame { record, sheet });
        }
        Err(Failure::Stalled)
    }
}
