//! The games of a collection: which of them reached a position, how they went on, and who won.

use std::ops::Range;

use super::Book;
use super::images::{Images, Orientations};
use crate::game::{Color, Outcome, Point, Position, SparseMap, Variant};
use crate::record::{NodeId, Record};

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

    fn count(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        match outcome {
            Some(Outcome::Win(Color::Black)) => self.black_wins += 1,
            Some(Outcome::Win(Color::White)) => self.white_wins += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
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

/// Texts that many games share, by number. Number 0 is the empty one.
#[derive(Clone, Debug, Default)]
struct Texts {
    texts: Vec<Box<str>>,
    numbers: SparseMap<Box<str>, u32>,
}

impl Texts {
    fn number(&mut self, text: Option<&str>) -> u32 {
        let Some(text) = text.filter(|it| !it.is_empty()) else {
            return 0;
        };
        self.numbers.get(text).copied().unwrap_or_else(|| {
            self.texts.push(text.into());
            self.numbers.insert(text.into(), self.texts.len() as u32);
            self.texts.len() as u32
        })
    }

    fn get(&self, number: u32) -> Option<&str> {
        Some(&self.texts[number.checked_sub(1)? as usize])
    }
}

#[derive(Clone, Debug)]
struct Game {
    stones: Range<usize>,
    outcome: Option<Outcome>,
    names: [u32; 2],
    /// The file, the event and the date.
    details: [u32; 3],
    number: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Games {
    list: Vec<Game>,
    /// Of all the games in a row, each as twice its point's number, plus 1 for white. A pass leaves none.
    stones: Vec<u32>,
    points: Vec<Point>,
    point_numbers: SparseMap<Point, u32>,
    names: Texts,
    /// In lower case, by their numbers less 1.
    folded_names: Vec<String>,
    details: Texts,
}

/// A game that has reached a position, and the stone that came next.
struct Match<'a> {
    game: &'a Game,
    next: Option<(u32, Orientations)>,
}

impl Games {
    /// Adds the main line of `record` as far as it can be played. It must start from an empty board.
    pub(super) fn add(&mut self, record: &Record, variant: Variant, file: &str, number: usize) {
        let (first, mut position) = (self.stones.len(), Position::new(variant));
        for node in record
            .continuation(NodeId::ROOT)
            .take_while(|&it| !record.is_setup(it))
        {
            let (color, Some(point)) = (record.color(node), record.played(node).point()) else {
                continue;
            };
            position.set_to_move(color);
            if position.play(point).is_err() {
                break;
            }
            let number = *self.point_numbers.entry(point).or_insert_with(|| {
                self.points.push(point);
                self.points.len() as u32 - 1
            });
            self.stones.push(2 * number + color as u32);
        }
        let shown = || position.last_move_ends_game().then(|| position.outcome())?;
        let details = [Some(file), record.tag("EV"), record.tag("DT")];
        self.list.push(Game {
            stones: first..self.stones.len(),
            outcome: record.result().or_else(shown),
            names: Color::BOTH.map(|color| self.names.number(record.name(color))),
            details: details.map(|it| self.details.number(it)),
            number: number as u32,
        });
        let new_names = &self.names.texts[self.folded_names.len()..];
        (self.folded_names).extend(new_names.iter().map(|it| it.to_lowercase()));
    }

    /// The stones of each game.
    pub(super) fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = (Point, Color)>> {
        (self.list.iter()).map(|game| {
            self.stones[game.stones.clone()]
                .iter()
                .map(|&it| self.stone(it))
        })
    }

    fn stone(&self, code: u32) -> (Point, Color) {
        (
            self.points[code as usize / 2],
            Color::BOTH[code as usize % 2],
        )
    }

    /// Each point that was played at `position`, in the order of the games. Twins are not joined.
    pub(super) fn moves(&self, position: &Position, filter: &Filter) -> Vec<(Point, Tally)> {
        let (images, mut moves) = (Images::of(position), Vec::new());
        let mut places: SparseMap<(u32, Orientations), usize> = SparseMap::default();
        for found in self.matches(position, &images, filter) {
            let Some((code, orientations)) = found.next else {
                continue;
            };
            let place = *places.entry((code, orientations)).or_insert_with(|| {
                moves.push((
                    images.carry(self.stone(code).0, orientations),
                    Tally::default(),
                ));
                moves.len() - 1
            });
            moves[place].1.count(found.game.outcome);
        }
        moves
    }

    fn matches<'a>(
        &'a self,
        position: &Position,
        images: &Images,
        filter: &Filter,
    ) -> impl DoubleEndedIterator<Item = Match<'a>> + use<'a> {
        let mut by_code: Vec<Orientations> = vec![0; 2 * self.points.len()];
        for (point, both) in images.stones() {
            if let Some(&number) = self.point_numbers.get(&point) {
                by_code[2 * number as usize..][..2].copy_from_slice(&both);
            }
        }
        let (count, to_move, all) = (position.stones().len(), position.to_move(), images.all());
        self.selected(filter).filter_map(move |game| {
            let (before, after) = self.stones[game.stones.clone()].split_at_checked(count)?;
            let narrow = |left: Orientations, &code: &u32| {
                Some(left & by_code[code as usize]).filter(|&it| it != 0)
            };
            let orientations = before.iter().try_fold(all, narrow)?;
            let turn = match (after.first(), before.last()) {
                (Some(&next), _) => self.stone(next).1,
                (None, last) => last.map_or(Color::Black, |&it| !self.stone(it).1),
            };
            let next = after.first().map(|&code| (code, orientations));
            (turn == to_move).then_some(Match { game, next })
        })
    }

    fn selected<'a>(
        &'a self,
        filter: &Filter,
    ) -> impl DoubleEndedIterator<Item = &'a Game> + use<'a> {
        let (meant, color) = (
            filter.player.as_deref().map(|it| self.meant_by(it)),
            filter.color,
        );
        self.list.iter().filter(move |game| {
            let plays = |side: Color| {
                color.is_none_or(|it| it == side)
                    && (meant.as_ref()).is_none_or(|it| it[game.names[side] as usize])
            };
            plays(Color::Black) || plays(Color::White)
        })
    }

    /// For the number of each name, whether `player` means it.
    fn meant_by(&self, player: &str) -> Vec<bool> {
        let player = player.trim().to_lowercase();
        let words: Vec<&str> = player.split_whitespace().collect();
        let is_exact = self.folded_names.contains(&player);
        let is_meant = |name: &String| {
            *name == player || !is_exact && words.iter().all(|word| name.contains(word))
        };
        [false]
            .into_iter()
            .chain(self.folded_names.iter().map(is_meant))
            .collect()
    }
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
        matches
            .into_iter()
            .flatten()
            .rev()
            .map(move |Match { game, next }| {
                let [file, event, date] = game.details.map(|it| games.details.get(it));
                let [black, white] = game.names.map(|it| games.names.get(it));
                BookGame {
                    file: file.unwrap_or_default(),
                    number: game.number as usize,
                    black,
                    white,
                    event,
                    date,
                    outcome: game.outcome,
                    next: next.map(|it| images.carry(games.stone(it.0).0, it.1)),
                }
            })
    }

    /// How the [games](Book::games) ended that reached `position`.
    #[must_use]
    pub fn tally(&self, position: &Position, filter: &Filter) -> Tally {
        let mut tally = Tally::default();
        if self.fits(position.variant()) {
            let matches = self.games.matches(position, &Images::of(position), filter);
            matches.for_each(|it| tally.count(it.game.outcome));
        }
        tally
    }
}
