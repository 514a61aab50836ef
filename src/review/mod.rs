//! Judging each move of a game, and finding where it was lost.

mod annotate;
mod conclusion;
mod draft;
mod judge;
mod report;
#[cfg(feature = "serde")]
mod serialize;
mod verdict;
mod words;

pub use conclusion::Conclusion;
pub use draft::{Draft, Survey};
pub use report::{FaultCounts, Report, Tally, colors_of};
#[cfg(feature = "serde")]
pub use serialize::rounded_share;
pub use verdict::{Fault, Judged};

use crate::game::{Color, Notation, Outcome, Rows};
use crate::limits::Limits;
use crate::record::Cursor;
use crate::search::Engine;
use judge::Judge;

/// With this win chance, a player is still in the game.
const STILL_IN_THE_GAME: f32 = 0.3;

/// A game's verdicts.
///
/// ```
/// use pentad::review::{Fault, Review};
/// use pentad::{Engine, Limits, Record};
///
/// let game = Record::from_bytes(b"h8 h9 i8 i7 j8 a1 k8 l8 g8")?.main_line()?;
/// let review = Review::new(&mut Engine::new(), game, &Limits::default().nodes(2_000));
/// assert_eq!(review.moves()[5].faults(), [Fault::AllowedWin]);
/// assert_eq!(review.losing_move().map(|judged| judged.number), Some(6));
/// println!("{}", review.conclusion());
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    game: Cursor,
    notation: Notation,
    moves: Vec<Judged>,
}

impl Review {
    /// Judges the moves that lead to the cursor's position, except the stones of an opening rule.
    /// Each search of the engine may use all of `limits`, and the solver several times that to check
    /// a fault. It works from the end, so if it is stopped, the first moves are missing.
    #[must_use]
    pub fn new(engine: &mut Engine, game: Cursor, limits: &Limits) -> Self {
        Self::with_progress(engine, game, limits, |_| {})
    }

    /// As [`Review::new`], showing `on_move` each move as soon as it is judged, the last first. A
    /// proof that is found later can still change its verdict.
    ///
    /// ```
    /// use pentad::review::Review;
    /// use pentad::{Engine, Limits, Record};
    ///
    /// let game = Record::from_bytes(b"h8 i9 j7")?.main_line()?;
    /// let (limits, mut numbers) = (Limits::default().nodes(500), Vec::new());
    /// _ = Review::with_progress(&mut Engine::new(), game, &limits, |it| numbers.push(it.number));
    /// assert_eq!(numbers, [3, 2, 1]);
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    #[must_use]
    pub fn with_progress(
        engine: &mut Engine,
        game: Cursor,
        limits: &Limits,
        on_move: impl FnMut(&Judged),
    ) -> Self {
        let first = Self::first_free_move(&game);
        Self::from_move(engine, game, first, limits, on_move)
    }

    /// The game, at its last move.
    #[must_use]
    pub fn game(&self) -> &Cursor {
        &self.game
    }

    /// How its words name points.
    #[must_use]
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Says where row 1 lies, for the points that its words name.
    pub fn set_rows(&mut self, rows: Rows) {
        self.notation = self.notation.with_rows(rows);
    }

    /// As [`Review::with_progress`], for the moves from number `first` on, whatever they are.
    #[must_use]
    pub fn from_move(
        engine: &mut Engine,
        game: Cursor,
        first: usize,
        limits: &Limits,
        on_move: impl FnMut(&Judged),
    ) -> Self {
        let count = (game.moves().len() + 1).saturating_sub(first);
        Self {
            moves: Judge::new(engine, limits).judge_last(game.clone(), count, on_move),
            notation: game.record().notation(),
            game,
        }
    }

    /// The number of the first move that is no step of an opening rule. Those steps aim at balance,
    /// and may be confined to a square, so they are not judged.
    #[must_use]
    pub fn first_free_move(game: &Cursor) -> usize {
        let set_up = game.start().stones().len();
        game.record().opening_stones().saturating_sub(set_up) + 1
    }

    /// How the game ended: on the board, or else as its record states, which covers a resignation,
    /// a loss on time and a foul that was not recorded.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        outcome(&self.game)
    }

    /// The moves that were judged, in the order of the game.
    #[must_use]
    pub fn moves(&self) -> &[Judged] {
        &self.moves
    }

    /// The player who lost, or who stands lost where a record without a result stops.
    fn loser(&self) -> Option<Color> {
        match self.outcome() {
            Some(Outcome::Win(winner)) => Some(!winner),
            Some(Outcome::Draw) => None,
            None => self.proved_loser(),
        }
    }

    /// The player who is lost by force in the last position.
    fn proved_loser(&self) -> Option<Color> {
        let last = self.moves.last()?;
        let score = last.played.score;
        let loser = if score.is_win() {
            !last.color
        } else {
            last.color
        };
        score.is_decided().then_some(loser)
    }

    /// The loser's last move that is proved to lose where the solver could not refute another.
    #[must_use]
    pub fn losing_move(&self) -> Option<&Judged> {
        let loser = self.loser().filter(|&it| self.proved_loser() == Some(it))?;
        let mut own = self.moves.iter().filter(|it| it.color == loser);
        own.rfind(|it| it.faults().contains(&Fault::AllowedWin))
    }

    /// The loser's costliest fault since they were last in the game.
    fn costliest_fault(&self) -> Option<&Judged> {
        let loser = self.loser()?;
        let own: Vec<&Judged> = self.moves.iter().filter(|it| it.color == loser).collect();
        let is_alive = |it: &&Judged| it.best().score.win_chance() >= STILL_IN_THE_GAME;
        let decline = &own[own.iter().rposition(is_alive).unwrap_or(0)..];
        let faults = decline.iter().copied().filter(|it| it.better().is_some());
        faults.max_by(|a, b| a.cost().total_cmp(&b.cost()))
    }
}

fn outcome(game: &Cursor) -> Option<Outcome> {
    let stated = || game.record().result_at(game.node());
    game.position().outcome().or_else(stated)
}
