//! The games of a collection, held so that all of them can be scanned for each position.

use std::ops::Range;

use super::images::{Images, Orientations};
use super::{Filter, Tally};
use crate::game::{Color, Outcome, Point, Position, SparseMap, Variant};
use crate::record::{NodeId, Record};

const HEAD_STONES: usize = 7;
/// Fills the head of a shorter game.
const NO_STONE: u32 = u32::MAX;

/// Texts that many games share, by number. Number 0 is the empty one.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    pub(super) texts: Vec<Box<str>>,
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

    pub(super) fn get(&self, number: u32) -> Option<&str> {
        Some(&self.texts[number.checked_sub(1)? as usize])
    }
}

/// All that a scan needs of most games. These lie close together, so it seldom waits for memory.
#[derive(Clone, Debug)]
pub(super) struct Head {
    stones: [u32; HEAD_STONES],
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub(super) struct Game {
    stones: Range<usize>,
    pub(super) names: [u32; 2],
    /// The file, the event and the date.
    pub(super) details: [u32; 3],
    pub(super) number: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Games {
    heads: Vec<Head>,
    list: Vec<Game>,
    /// Of all the games in a row, each as twice its point's number, plus 1 for white. A pass leaves none.
    stones: Vec<u32>,
    points: Vec<Point>,
    point_numbers: SparseMap<Point, u32>,
    pub(super) names: Texts,
    /// In lower case, by their numbers less 1.
    folded_names: Vec<String>,
    pub(super) details: Texts,
}

/// A game that has reached a position, and the stone that came next.
pub(super) struct Match<'a> {
    pub(super) game: &'a Game,
    pub(super) outcome: Option<Outcome>,
    pub(super) next: Option<(u32, Orientations)>,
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
        self.heads.push(Head {
            stones: std::array::from_fn(|ply| *self.stones.get(first + ply).unwrap_or(&NO_STONE)),
            outcome: record.result().or_else(shown),
        });
        self.list.push(Game {
            stones: first..self.stones.len(),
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

    pub(super) fn stone(&self, code: u32) -> (Point, Color) {
        (
            self.points[code as usize / 2],
            Color::BOTH[code as usize % 2],
        )
    }

    /// Each point that was played at `position`, in the order of the games. Twins are not joined.
    pub(super) fn moves(&self, position: &Position, filter: &Filter) -> Vec<(Point, Tally)> {
        let (images, mut moves) = (Images::of(position), Vec::new());
        // By the stone's code and its orientation: the move's place, counted from 1.
        let mut places = vec![0_u32; 16 * self.points.len()];
        for found in self.matches(position, &images, filter) {
            let Some((code, orientations)) = found.next else {
                continue;
            };
            let place = &mut places[8 * code as usize + orientations.trailing_zeros() as usize];
            if *place == 0 {
                moves.push((
                    images.carry(self.stone(code).0, orientations),
                    Tally::default(),
                ));
                *place = moves.len() as u32;
            }
            moves[*place as usize - 1].1.count(found.outcome);
        }
        moves
    }

    pub(super) fn matches<'a>(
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
        self.selected(filter).filter_map(move |(head, game)| {
            let narrow =
                |left: Orientations, &code: &u32| left & by_code.get(code as usize).unwrap_or(&0);
            let early = head.stones.iter().take(count).fold(all, narrow);
            let stones = match early {
                0 => return None,
                _ if count < HEAD_STONES => &head.stones[..],
                _ => &self.stones[game.stones.clone()],
            };
            let (before, after) = stones.split_at_checked(count)?;
            let orientations = (before.iter().skip(HEAD_STONES))
                .try_fold(early, |left, code| {
                    Some(narrow(left, code)).filter(|&it| it != 0)
                })?;
            let next = after.first().filter(|&&code| code != NO_STONE);
            let turn = next.map_or_else(|| before.last().map_or(0, |last| last + 1), |&code| code);
            (turn % 2 == to_move as u32).then_some(Match {
                game,
                outcome: head.outcome,
                next: next.map(|&code| (code, orientations)),
            })
        })
    }

    pub(super) fn selected<'a>(
        &'a self,
        filter: &Filter,
    ) -> impl DoubleEndedIterator<Item = (&'a Head, &'a Game)> + use<'a> {
        let (meant, color) = (
            filter.player.as_deref().map(|it| self.meant_by(it)),
            filter.color,
        );
        self.heads.iter().zip(&self.list).filter(move |(_, game)| {
            meant.as_ref().is_none_or(|meant| {
                let plays = |side: Color| {
                    color.is_none_or(|it| it == side) && meant[game.names[side] as usize]
                };
                plays(Color::Black) || plays(Color::White)
            })
        })
    }

    /// For the number of each name, whether `player` means it.
    pub(super) fn meant_by(&self, player: &str) -> Vec<bool> {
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
