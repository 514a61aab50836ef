//! Playing pairs of games on several threads at once.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use super::player::Player;
use super::resources::{shortage, with_room};
use super::resume::Played;
use super::schedule::Fixture;
use super::scoresheet::Scoresheet;
use super::transcript::{Channel, TranscriptWriter};
use super::{
    ArenaError, Entrant, Failure, Openings, Plan, PlayedGame, Schedule, Standings, Terms,
    Transcript, game,
};
use crate::game::Position;
use crate::lab::stats::Sprt;
use crate::limits::StopSignal;
use crate::search::Engine;

/// Enough for the small searches that balance openings, and quick to clear.
const OPENING_TABLE_BYTES: usize = 1 << 20;
/// How often a game is begun before the referee's stalls end the run.
const ATTEMPTS: usize = 3;

/// A match or a tournament.
pub struct Tournament {
    /// The engines.
    pub entrants: Vec<Entrant>,
    /// The game and the referee's rules.
    pub terms: Terms,
    /// Where the games start.
    pub openings: Openings,
    /// Who plays whom.
    pub schedule: Schedule,
    /// Each pairing stops at its own verdict.
    pub sprt: Option<Sprt>,
    /// How many games are played at once.
    pub concurrency: u64,
}

/// Which games are still wanted.
pub(super) struct Progress {
    played: Played,
    /// For each pairing, whether its test has a verdict.
    decided: Vec<AtomicBool>,
}

impl Progress {
    pub(super) fn new(tournament: &Tournament, played: Played) -> Self {
        let pairings = tournament.schedule.pairings.iter();
        Self {
            played,
            decided: pairings.map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// Ends a pairing whose sequential test has a verdict.
    pub(super) fn test(&self, tournament: &Tournament, standings: &Standings, pairing: usize) {
        let tally = standings.tally(tournament.schedule.pairings[pairing]);
        if (tournament.sprt).is_some_and(|it| it.verdict(&tally).is_some()) {
            self.decided[pairing].store(true, Ordering::Relaxed);
        }
    }

    pub(super) fn is_complete(&self, tournament: &Tournament, standings: &Standings) -> bool {
        let schedule = &tournament.schedule;
        let is_over = |(number, &pairing)| {
            self.is_decided(number) || standings.tally(pairing).games() >= schedule.games
        };
        standings.games() >= schedule.planned() || schedule.pairings.iter().enumerate().all(is_over)
    }

    pub(super) fn is_decided(&self, pairing: usize) -> bool {
        self.decided[pairing].load(Ordering::Relaxed)
    }

    fn wants(&self, fixture: &Fixture) -> bool {
        !self.is_decided(fixture.pairing) && !self.played.games.contains(&fixture.index)
    }
}

/// What the threads that play share.
struct Workers<'a, 'r> {
    tournament: &'a Tournament,
    plan: &'r Plan,
    progress: &'r Progress,
    transcript: Option<&'r Arc<Transcript>>,
    stop: &'a StopSignal,
    next_pair: AtomicU64,
    /// The engines that balance openings: one a core, however many workers there are.
    balancers: Vec<Mutex<Engine>>,
    /// Why the run could not go on.
    failure: OnceLock<ArenaError>,
}

impl Tournament {
    /// How messages call an entrant: A or B in a match, and otherwise by its name.
    pub(super) fn label<'a>(&self, name: &'a str) -> &'a str {
        match &self.entrants[..] {
            [a, _] if a.name == name => "A",
            [_, _] => "B",
            _ => name,
        }
    }

    fn player<'a>(
        &'a self,
        number: usize,
        worker: u64,
        transcript: Option<&Arc<Transcript>>,
        stop: &'a StopSignal,
    ) -> Player<'a> {
        let entrant = &self.entrants[number];
        let writer = TranscriptWriter::new(transcript, worker, &entrant.name);
        Player::new(
            entrant,
            self.label(&entrant.name),
            &self.terms,
            writer,
            stop,
        )
    }

    /// Starts each engine, so that a wrong command shows at once, and notes in `plan` what it says
    /// of itself. Gives the first two, which are left running.
    pub(super) fn launch<'a>(
        &'a self,
        plan: &mut Plan,
        transcript: Option<&Arc<Transcript>>,
        stop: &'a StopSignal,
    ) -> Result<Vec<Player<'a>>, ArenaError> {
        let mut players = Vec::new();
        for (number, profile) in plan.engines.iter_mut().enumerate() {
            let mut player = self.player(number, 0, transcript, stop);
            match player.launch().and_then(|()| player.identify()) {
                Ok(identity) => (profile.about, player.identity) = (identity.clone(), identity),
                Err(failure) => return failure.into_error().map_or(Ok(Vec::new()), Err),
            }
            players.push(player);
            players.truncate(2);
        }
        Ok(players)
    }

    /// Plays the games that `progress` wants, and reports each as it ends, with the number of its
    /// pairing. Raising `stop` abandons those in progress. No engine is running when this returns.
    pub(super) fn play<'a>(
        &'a self,
        plan: &Plan,
        progress: &Progress,
        mut launched: Vec<Player<'a>>,
        transcript: Option<&Arc<Transcript>>,
        stop: &'a StopSignal,
        mut report: impl FnMut(usize, &PlayedGame),
    ) -> Result<(), ArenaError> {
        let concurrency = self.concurrency.min(self.schedule.pairs());
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let balancer = |_| {
            let mut engine = Engine::new();
            engine.set_table_size(OPENING_TABLE_BYTES);
            Mutex::new(engine)
        };
        let workers = &Workers {
            tournament: self,
            plan,
            progress,
            transcript,
            stop,
            next_pair: AtomicU64::new(0),
            balancers: (0..cores.min(concurrency as usize)).map(balancer).collect(),
            failure: OnceLock::new(),
        };
        let (sender, games) = mpsc::channel();
        thread::scope(|scope| {
            for worker in (0..concurrency).take_while(|_| !stop.is_raised()) {
                let (seated, sender) = (std::mem::take(&mut launched), sender.clone());
                let work = move || {
                    (workers.run_worker(worker, seated, &sender))
                        .unwrap_or_else(|it| workers.abandon(it));
                };
                if let Err(error) = with_room(|| thread::Builder::new().spawn_scoped(scope, work)) {
                    workers.abandon(Failure::Fatal(shortage(&error)));
                }
            }
            drop(sender);
            for (pairing, game) in games {
                report(pairing, &game);
            }
        });
        workers.failure.get().cloned().map_or(Ok(()), Err)
    }
}

impl<'a> Workers<'a, '_> {
    fn abandon(&self, failure: Failure) {
        if let Some(error) = failure.into_error() {
            self.failure.get_or_init(|| error);
        }
        self.stop.raise();
    }

    fn player(&self, worker: u64, number: usize) -> Player<'a> {
        let mut player = (self.tournament).player(number, worker, self.transcript, self.stop);
        player.identity.clone_from(&self.plan.engines[number].about);
        player
    }

    /// Plays pair after pair until none is left. An engine that stays keeps its process.
    fn run_worker(
        &self,
        worker: u64,
        mut seated: Vec<Player<'a>>,
        sender: &Sender<(usize, PlayedGame)>,
    ) -> Result<(), Failure> {
        let schedule = &self.tournament.schedule;
        loop {
            let nth = self.next_pair.fetch_add(1, Ordering::Relaxed);
            if nth >= schedule.pairs() || self.stop.is_raised() {
                return Ok(());
            }
            let mut opening = None;
            for fixture in schedule.pair(nth).filter(|it| self.progress.wants(it)) {
                let opening = opening.get_or_insert_with(|| self.opening(worker, &fixture));
                let mut players = fixture.seats.map(|number| {
                    let entrant = &self.tournament.entrants[number];
                    let stays = seated.iter().position(|it| it.entrant.name == entrant.name);
                    stays.map_or_else(|| self.player(worker, number), |it| seated.swap_remove(it))
                });
                seated.clear();
                let played = self.play_game(&fixture, &mut players, opening)?;
                (sender.send((fixture.pairing, played))).map_err(|_| Failure::Stopped)?;
                seated.extend(players);
            }
        }
    }

    fn opening(&self, worker: u64, fixture: &Fixture) -> Position {
        if let Some(opening) = self.progress.played.openings.get(&(fixture.index / 2)) {
            return opening.clone();
        }
        let balancer = &self.balancers[worker as usize % self.balancers.len()];
        let mut engine = balancer.lock().unwrap_or_else(PoisonError::into_inner);
        (self.tournament.openings).opening(
            fixture.round,
            self.tournament.terms.variant,
            &mut engine,
        )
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
                player
                    .transcript
                    .log(Channel::Referee, &format!("game {number}"));
            }
            let (mut record, result) = match game::play(players, opening, &self.tournament.terms) {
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
