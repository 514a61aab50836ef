//! What the player can do to a study.

use std::mem;

use pentad::play::{Game, PlayError, Player};
use pentad::{Level, Move, Point};
use serde::Deserialize;
use tsify::Tsify;

use super::{Snapshot, Study};
use crate::game::parse_steps;
use crate::refusal::refused;
use crate::{PagePoint, Result};

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Command {
    /// Goes on or back along the line that was last followed.
    Step {
        plies: i32,
    },
    /// Goes along that line, to the position after so many moves.
    Reach {
        ply: u16,
    },
    /// Goes to another answer to the move before the last.
    Sidestep {
        by: i32,
    },
    /// Each number chooses among the answers to the move before.
    Go {
        path: Vec<usize>,
    },
    /// Makes the game, or else the main line, the line that is followed.
    Follow,

    /// With no point, a pass.
    Play {
        point: Option<PagePoint>,
    },
    /// Adds the moves as one edit, and goes to the first.
    AddLine {
        points: Vec<PagePoint>,
    },
    Comment {
        text: String,
    },
    Promote,
    Prune,
    SetRule {
        rule: String,
    },
    Undo,
    Redo,

    /// Goes to where the game stands.
    Resume,
    Take {
        steps: Vec<String>,
    },
    TakeBack,
    Resign,
    SetLevel {
        level: u8,
    },
}

impl Study {
    /// An edit that is refused changes nothing. A step goes as far as it can.
    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        let was_typing = mem::take(&mut self.is_typing);
        match command {
            Command::Step { plies } => self.now.walk.step(plies),
            Command::Reach { ply } => self.now.walk.reach(ply.into()),
            Command::Sidestep { by } => self.now.walk.sidestep(by),
            Command::Go { path } => self.now.walk.go(&path),
            Command::Follow => self.follow(),

            Command::Play { point } => self.play(point.map_or(Move::Pass, to_move)),
            Command::AddLine { points } => self.edit(|now| {
                let depth = now.walk.nodes().len();
                (points.into_iter()).try_for_each(|it| now.walk.play(to_move(it)))?;
                now.walk.reach_depth(depth + 1)
            }),
            Command::Comment { text } => {
                if !was_typing {
                    self.history.push(self.now.clone());
                }
                self.now.walk.cursor.set_comment(&text);
                self.is_typing = true;
                self.count_edit();
                Ok(())
            }
            Command::Promote => self.edit(Snapshot::promote),
            Command::Prune => self.edit(Snapshot::prune),
            Command::SetRule { rule } => self.edit(|now| {
                (now.walk, now.game) = (now.walk.under(rule.parse()?)?, None);
                Ok(())
            }),
            Command::Undo | Command::Redo => {
                let has_moved = match command {
                    Command::Undo => self.history.undo(&mut self.now),
                    _ => self.history.redo(&mut self.now),
                };
                self.edits += u32::from(has_moved);
                self.rewrites += u32::from(has_moved);
                Ok(())
            }

            Command::Resume => self.resume(),
            Command::Take { steps } => self.take(&steps),
            Command::TakeBack => self.edit(|now| {
                now.change_game(|game| {
                    game.take_back();
                    Ok(())
                })
            }),
            Command::Resign => self.edit(|now| now.change_game(Game::resign)),
            Command::SetLevel { level } => {
                let level = Level::new(level)?;
                let games = self.snapshots().filter_map(|it| it.game.as_mut());
                games.for_each(|game| game.set_level(level));
                Ok(())
            }
        }
    }

    /// Makes a change that can be undone.
    fn edit(&mut self, change: impl FnOnce(&mut Snapshot) -> Result<()>) -> Result<()> {
        let before = self.amend(change)?;
        self.history.push(before);
        Ok(())
    }

    /// Makes a change that is undone with the one before it, and gives what it replaced.
    fn amend(&mut self, change: impl FnOnce(&mut Snapshot) -> Result<()>) -> Result<Snapshot> {
        let mut next = self.now.clone();
        change(&mut next)?;
        self.count_edit();
        Ok(mem::replace(&mut self.now, next))
    }

    fn count_edit(&mut self) {
        self.edits += 1;
        self.history.forget_future();
    }

    /// A move that the tree holds already is no edit.
    fn play(&mut self, next: Move) -> Result<()> {
        let (record, here) = (self.record(), self.now.walk.cursor.node());
        if (record.children(here)).any(|it| record.is_move(it) && record.played(it) == next) {
            return self.now.walk.play(next);
        }
        self.edit(|now| now.walk.play(next))
    }

    /// The engine's steps are undone with the player's. Alone, it would only take them again.
    fn take(&mut self, steps: &[String]) -> Result<()> {
        let mut steps = parse_steps(steps)?.into_iter();
        let take =
            |now: &mut Snapshot| now.change_game(|it| steps.try_for_each(|step| it.take(step)));
        match self.now.game.as_ref().and_then(Game::turn) {
            Some(Player::Engine) => self.amend(take).map(drop),
            _ => self.edit(take),
        }
    }

    fn resume(&mut self) -> Result<()> {
        let known = self.record().move_count();
        if let Some(game) = &self.now.game {
            self.now.walk.play_from_start(game.moves())?;
        }
        // In the first storage version, a tree may lack moves of its game.
        self.edits += u32::from(self.record().move_count() > known);
        Ok(())
    }

    fn follow(&mut self) -> Result<()> {
        let before = self.now.walk.nodes();
        match self.now.game {
            Some(_) => self.resume()?,
            None => self.now.walk.follow_main_line(),
        }
        let line = self.now.walk.line();
        let shared = line.iter().zip(&before).take_while(|(a, b)| a == b).count();
        self.now.walk.reach_depth(shared)
    }
}

/// A game is the main line of its tree, or the beginning of that, so each changes with the other.
impl Snapshot {
    /// The moves that are taken back stay in the tree.
    fn change_game(
        &mut self,
        change: impl FnOnce(&mut Game) -> std::result::Result<(), PlayError>,
    ) -> Result<()> {
        if let Some(game) = &mut self.game {
            change(game).map_err(|error| refused(game.position(), error))?;
            self.walk.play_from_start(game.moves())?;
            self.walk.cursor.promote();
        }
        Ok(())
    }

    fn promote(&mut self) -> Result<()> {
        self.walk.cursor.promote();
        if let Some(game) = &mut self.game {
            *game = game.with_moves(self.walk.cursor.record().main_line()?.moves())?;
            self.walk.look_ahead();
        }
        Ok(())
    }

    fn prune(&mut self) -> Result<()> {
        let is_of_game = self.is_within_game();
        self.walk.prune();
        if let Some(game) = self.game.as_mut().filter(|_| is_of_game) {
            *game = game.with_moves(self.walk.cursor.moves())?;
        }
        Ok(())
    }

    fn is_within_game(&self) -> bool {
        let here = self.walk.cursor.moves();
        (self.game.iter()).any(|game| game.moves().take(here.len()).eq(here.iter().copied()))
    }

    pub(super) fn can_promote(&self) -> bool {
        match self.game {
            Some(_) => !self.is_within_game(),
            None => self.walk.path().iter().any(|&branch| branch > 0),
        }
    }
}

fn to_move(point: PagePoint) -> Move {
    Point::from(point).into()
}
