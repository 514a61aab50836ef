use std::hash::Hash;

/// A position of a finite game for two players who move in turn, with no chance and no secrets.
///
/// ```
/// use pentad::solve::{self, Ending, Game, Verdict};
/// use pentad::Limits;
///
/// /// Take one or two stones; whoever takes the last one wins.
/// struct Pile(u8);
///
/// impl Game for Pile {
///     type Move = u8;
///     type Key = u8;
///
///     fn ending(&self) -> Option<Ending> {
///         (self.0 == 0).then_some(Ending::Lost)
///     }
///     fn moves(&self) -> impl IntoIterator<Item = u8> {
///         1..=self.0.min(2)
///     }
///     fn after(&self, taken: u8) -> Self {
///         Self(self.0 - taken)
///     }
///     fn key(&self) -> u8 {
///         self.0
///     }
/// }
///
/// let solution = solve::game(&Pile(4), &Limits::default());
/// assert_eq!((solution.verdict, solution.line[0]), (Verdict::Win, 1));
/// ```
pub trait Game: Sized {
    /// One player's move.
    type Move: Copy;
    /// Names a position in the transposition table.
    type Key: Eq + Hash;

    /// How the game ended for the side to move, if it is over.
    fn ending(&self) -> Option<Ending>;

    /// The moves of an unfinished game, at least one, the most promising first. A move may be
    /// left out if one that is listed is at least as good.
    fn moves(&self) -> impl IntoIterator<Item = Self::Move>;

    /// The position after the side to move has played `choice`.
    #[must_use]
    fn after(&self, choice: Self::Move) -> Self;

    /// Positions may share a key only if they have the same value, as mirror images do.
    fn key(&self) -> Self::Key;

    /// The side to move cannot force a win in fewer plies than this; with `None`, not at all.
    /// A tighter bound only makes the search faster.
    fn soonest_win(&self) -> Option<u16> {
        Some(1)
    }

    /// As [`Game::soonest_win`], for the opponent.
    fn soonest_loss(&self) -> Option<u16> {
        Some(1)
    }
}

/// How a finished game stands for the side whose turn it would be.
///
/// ```
/// use pentad::solve::Ending;
///
/// // Whoever takes the last stone wins, so a player who finds none has lost.
/// let ending = |stones: u8| (stones == 0).then_some(Ending::Lost);
/// assert_eq!(ending(0), Some(Ending::Lost));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The opponent's last move lost.
    Won,
    /// The opponent's last move won.
    Lost,
    /// Nobody won.
    Drawn,
}
