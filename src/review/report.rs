//! What the reviews of many games add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::{Fault, Review, outcome};
use crate::game::{Color, Outcome};
use crate::opening::Name;
use crate::record::{Cursor, Record};

/// How many moves of one side were judged, and how many had each [`Fault`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FaultCounts {
    /// All that were judged.
    pub moves: usize,
    /// Those with [`Fault::Inaccuracy`].
    pub inaccuracy: usize,
    /// Those with [`Fault::Mistake`].
    pub mistake: usize,
    /// Those with [`Fault::Blunder`].
    pub blunder: usize,
    /// Those with [`Fault::MissedWin`].
    pub missed_win: usize,
    /// Those with [`Fault::AllowedWin`].
    pub allowed_win: usize,
}

/// A player's results and faults in some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tally {
    /// All of them, also those without a result.
    pub games: usize,
    /// Those that the player won.
    pub wins: usize,
    /// Those that were drawn.
    pub draws: usize,
    /// Those that the player lost.
    pub losses: usize,
    /// The player's faults in them.
    pub faults: FaultCounts,
}

/// A player's games by opening and colour.
///
/// ```
/// use pentad::review::{Report, Review, colors_of};
/// use pentad::{Color, Engine, Limits, Record};
///
/// let sgf = b"(;PB[Ann]PW[Bo];B[hh];W[hi];B[ih];W[ig];B[jh];W[aa];B[kh];W[lh];B[gh])";
/// let (game, mut report) = (Record::from_bytes(sgf)?.main_line()?, Report::default());
/// let review = Review::new(&mut Engine::new(), game.clone(), &Limits::default().nodes(2_000));
/// for color in colors_of(game.record(), "bo") {
///     report.add(&game, color, review.fault_counts(color));
/// }
/// let as_white = report.of_color(Color::White);
/// assert_eq!((as_white.losses, as_white.faults.allowed_win), (1, 1));
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    openings: BTreeMap<Option<&'static str>, [Tally; 2]>,
}

impl Report {
    /// Counts a game, given at its last move, in which the player had `color`.
    pub fn add(&mut self, game: &Cursor, color: Color, faults: FaultCounts) {
        let (opening, outcome) = (Name::of(game.position()).map(Name::romaji), outcome(game));
        self.openings.entry(opening).or_default()[color] += Tally {
            games: 1,
            wins: (outcome == Some(Outcome::Win(color))).into(),
            draws: (outcome == Some(Outcome::Draw)).into(),
            losses: (outcome == Some(Outcome::Win(!color))).into(),
            faults,
        };
    }

    /// All the games.
    #[must_use]
    pub fn total(&self) -> Tally {
        let mut total = self.of_color(Color::Black);
        total += self.of_color(Color::White);
        total
    }

    /// The games with one colour.
    #[must_use]
    pub fn of_color(&self, color: Color) -> Tally {
        let mut sum = Tally::default();
        self.openings.values().for_each(|it| sum += it[color]);
        sum
    }

    /// The games of each [opening](Name::romaji) with each colour, the most played first. Those
    /// whose opening has no name come last.
    #[must_use]
    pub fn by_opening(&self) -> Vec<(Option<&'static str>, Color, Tally)> {
        let rows = (self.openings.iter())
            .flat_map(|(&name, tallies)| Color::BOTH.map(|color| (name, color, tallies[color])));
        let mut rows: Vec<_> = rows.filter(|row| row.2.games > 0).collect();
        rows.sort_by_key(|row| (row.0.is_none(), Reverse(row.2.games)));
        rows
    }
}

/// The colours that `player` had in a game. Letter case and spacing do not matter.
#[must_use]
pub fn colors_of(game: &Record, player: &str) -> Vec<Color> {
    let words =
        |name: &str| -> Vec<String> { name.split_whitespace().map(str::to_lowercase).collect() };
    let is_theirs = |&color: &Color| game.name(color).map(words) == Some(words(player));
    Color::BOTH.into_iter().filter(is_theirs).collect()
}

impl Review {
    /// The faults of one side.
    #[must_use]
    pub fn fault_counts(&self, color: Color) -> FaultCounts {
        let own = || self.moves.iter().filter(|judged| judged.color == color);
        let count = |fault| own().filter(|it| it.faults().contains(&fault)).count();
        FaultCounts {
            moves: own().count(),
            inaccuracy: count(Fault::Inaccuracy),
            mistake: count(Fault::Mistake),
            blunder: count(Fault::Blunder),
            missed_win: count(Fault::MissedWin),
            allowed_win: count(Fault::AllowedWin),
        }
    }
}

impl AddAssign for FaultCounts {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.inaccuracy += other.inaccuracy;
        self.mistake += other.mistake;
        self.blunder += other.blunder;
        self.missed_win += other.missed_win;
        self.allowed_win += other.allowed_win;
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.faults += other.faults;
    }
}
