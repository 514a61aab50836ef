//! The games of a collection: which of them reached a position, how they went on, and who won.

use super::Book;
use super::games::Match;
use super::images::Images;
use crate::game::{Color, Outcome, Point, Position};

/// How some games ended. One whose result is not known counts among the games alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
    pub games: usize,
    /// How many black won.
    pub black_wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many white won.
    pub white_wins: usize,
}

impl Tally {
    /// How many `color` won.
    #[must_use]
    pub fn wins(&self, color: Color) -> usize {
        [self.black_wins, self.white_wins][color]
    }

    pub(super) fn count(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        self.black_wins += usize::from(outcome == Some(Outcome::Win(Color::Black)));
        self.draws += usize::from(outcome == Some(Outcome::Draw));
        self.white_wins += usize::from(outcome == Some(Outcome::Win(Color::White)));
    }

    pub(super) fn add(&mut self, other: Self) {
        self.games += other.games;
        self.black_wins += other.black_wins;
        self.draws += other.draws;
        self.white_wins += other.white_wins;
    }
}

/// Which games count. By default all do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Only this player's. Letter case is ignored. If nobody has just this name, it means everybody
    /// whose name holds each of its words.
    pub player: Option<String>,
    /// Only those in which that player had this colour.
    pub color: Option<Color>,
}

/// A game that reached a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct BookGame<'a> {
    /// The name under which its file was [added](super::BookReader::add).
    pub file: &'a str,
    /// Its number in that file, counted from 1.
    pub number: usize,
    /// Black's name.
    pub black: Option<&'a str>,
    /// White's name.
    pub white: Option<&'a str>,
    /// The event. It may hold control characters, as the date may.
    pub event: Option<&'a str>,
    /// The date, as the file has it.
    pub date: Option<&'a str>,
    /// The result that its file states, or else that its last move shows.
    pub outcome: Option<Outcome>,
    /// The move that it went on with, in the position's own orientation.
    pub next: Option<Point>,
}

impl Book {
    /// How many of its games pass `filter`.
    #[must_use]
    pub fn game_count(&self, filter: &Filter) -> usize {
        self.games.selected(filter).count()
    }

    /// The players of its games whom `filter` means, in the order of their first games.
    #[must_use]
    pub fn players(&self, filter: &Filter) -> Vec<&str> {
        let meant = self
            .games
            .meant_by(filter.player.as_deref().unwrap_or_default());
        let names = self.games.names.texts.iter().zip(&meant[1..]);
        names.filter(|it| *it.1).map(|it| &**it.0).collect()
    }

    /// The games that reached `position` in any orientation and by any order of moves, the last in
    /// their files first.
    pub fn games<'a>(
        &'a self,
        position: &Position,
        filter: &Filter,
    ) -> impl Iterator<Item = BookGame<'a>> + use<'a> {
        let (games, images) = (&self.games, Images::of(position));
        let matches = self
            .fits(position.variant())
            .then(|| games.matches(position, &images, filter));
        matches.into_iter().flatten().rev().map(
            move |Match {
                      game,
                      outcome,
                      next,
                  }| {
                let [file, event, date] = game.details.map(|it| games.details.get(it));
                let [black, white] = game.names.map(|it| games.names.get(it));
                BookGame {
                    file: file.unwrap_or_default(),
                    number: game.number as usize,
                    black,
                    white,
                    event,
                    date,
                    outcome,
                    next: next.map(|it| images.carry(games.stone(it.0).0, it.1)),
                }
            },
        )
    }

    /// How the [games](Book::games) ended that reached `position`.
    #[must_use]
    pub fn tally(&self, position: &Position, filter: &Filter) -> Tally {
        let mut tally = Tally::default();
        if self.fits(position.variant()) {
            let matches = self.games.matches(position, &Images::of(position), filter);
            matches.for_each(|it| tally.count(it.outcome));
        }
        tally
    }
}
