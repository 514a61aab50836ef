//! Which opening each pair of games gets.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::game::{BoardSize, Point, Position, Symmetry, Variant};
use crate::opening::{BALANCING_NODES, STONES, random_opening};
use crate::search::Engine;

/// Where each pair of games starts.
pub enum Openings {
    /// The board is left empty, for an opening rule.
    Empty {
        /// Tells the games of separate runs apart.
        seed: u64,
    },
    /// Random openings that a short search finds even.
    Generated {
        /// Chooses the series.
        seed: u64,
    },
    /// The openings of a file; see [`Openings::listed`].
    #[non_exhaustive]
    Listed {
        /// Distinct and legal; at least one.
        openings: Vec<Vec<Point>>,
        /// Of the whole list, in its order, however much of it is played.
        checksum: u32,
    },
}

impl Openings {
    /// Up to `pairs` distinct openings: `openings`, shuffled if there is a seed, and then their
    /// images under the board's symmetries.
    #[must_use]
    pub fn listed(
        mut openings: Vec<Vec<Point>>,
        size: BoardSize,
        seed: Option<u64>,
        pairs: u64,
    ) -> Self {
        if let Some(seed) = seed {
            openings.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        let mut hasher = crc32fast::Hasher::new();
        for moves in &openings {
            for point in moves {
                hasher.update(format!("{point} ").as_bytes());
            }
            hasher.update(b"\n");
        }
        let images = Symmetry::all(size).flat_map(|symmetry| {
            let reflect = move |&point| symmetry.apply(point, size);
            openings
                .iter()
                .map(move |moves| moves.iter().map(reflect).collect())
        });
        let mut known = HashSet::new();
        let distinct = images.filter(|moves: &Vec<Point>| known.insert(stones_by_color(moves)));
        Self::Listed {
            openings: distinct.take(pairs as usize).collect(),
            checksum: hasher.finalize(),
        }
    }

    /// The same for series that give each round the same opening.
    pub(super) fn series(&self) -> String {
        match self {
            Self::Empty { seed } => format!("none, seed {seed}"),
            Self::Generated { seed } => format!("seed {seed}"),
            Self::Listed { checksum, .. } => format!("list {checksum:08x}"),
        }
    }

    /// How many pairs can be played before the openings start over, if they ever do.
    #[must_use]
    pub fn distinct_openings(&self) -> Option<u64> {
        match self {
            Self::Empty { .. } | Self::Generated { .. } => None,
            Self::Listed { openings, .. } => Some(openings.len() as u64),
        }
    }

    /// The most stones that an opening may have.
    #[must_use]
    pub fn longest(&self) -> usize {
        match self {
            Self::Empty { .. } => 0,
            Self::Generated { .. } => *STONES.end(),
            Self::Listed { openings, .. } => openings.iter().map(Vec::len).max().unwrap_or(0),
        }
    }

    pub(super) fn opening(&self, pair: u64, variant: Variant, engine: &mut Engine) -> Position {
        match self {
            Self::Empty { .. } => Position::new(variant),
            Self::Generated { seed } => {
                random_opening(engine, variant, *seed, pair, BALANCING_NODES)
            }
            Self::Listed { openings, .. } => {
                let moves = &openings[(pair % openings.len() as u64) as usize];
                Position::from_moves(variant, moves).expect("the list holds legal openings")
            }
        }
    }
}

/// The same for all the move orders that reach one position.
fn stones_by_color(moves: &[Point]) -> Vec<(Point, bool)> {
    let colors = [true, false].into_iter().cycle();
    let mut stones: Vec<_> = moves.iter().copied().zip(colors).collect();
    stones.sort_unstable();
    stones
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, parse_points};

    #[test]
    fn symmetries_add_only_new_openings_that_fit_the_board() {
        for (size, moves, expected) in [
            ("15", "h8", 1),
            ("15", "h8 i9", 4),
            ("15", "h8 a1 o15", 4),
            ("15", "a1 h8 o15", 2),
            ("15", "h8 i10", 8),
            ("20x9", "t1", 4),
            ("infinite", "0,0 1,2", 8),
        ] {
            let variant = Variant::new(size.parse().unwrap(), Rule::Freestyle);
            let moves = parse_points(moves).unwrap();
            let book = Openings::listed(vec![moves.clone()], variant.size(), None, 99);
            assert_eq!(book.distinct_openings(), Some(expected), "{moves:?}");
            let mut engine = Engine::new();
            let all: Vec<_> = (0..=expected)
                .map(|pair| book.opening(pair, variant, &mut engine))
                .collect();
            assert_eq!(all[0], Position::from_moves(variant, &moves).unwrap());
            assert_eq!(all.first(), all.last());
        }
    }
}
