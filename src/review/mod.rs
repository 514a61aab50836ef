//! Judging each move of a game, and finding where it was lost.

mod annotate;
mod judge;
#[cfg(feature = "serde")]
mod serialize;
mod verdict;
mod words;

#[cfg(feature = "serde")]
pub use serialize::rounded_share;
pub use verdict::{Fault, Judged};

use crate::game::{Color, Notation, Rows};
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
    pub game: Cursor,
    /// How the words name points.
    pub notation: Notation,
    moves: Vec<Judged>,
}

impl Review {
    /// Judges the moves that lead to the cursor's position. Each search of the engine may use
    /// all of `limits`, and the solver several times that to check a fault. It works from the end, so if it is stopped, the first moves
    /// are the ones that are missing.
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
        Self::of_last(engine, game, limits, usize::MAX, on_move)
    }

    /// Says where row 1 lies, for the points that its words name.
    pub fn set_rows(&mut self, rows: Rows) {
        self.notation = self.notation.with_rows(rows);
    }

    /// Judges only the last `count` moves, and shows `on_move` each one as it is done.
    pub fn of_last(
        engine: &mut Engine,
        game: Cursor,
        limits: &Limits,
        count: usize,
        on_move: impl FnMut(&Judged),
    ) -> Self {
        Self {
            moves: Judge::new(engine, limits).judge_last(game.clone(), count, on_move),
            notation: Notation::new(game.position().variant().size()),
            game,
        }
    }

    /// The moves that were judged, in the order of the game.
    #[must_use]
    pub fn moves(&self) -> &[Judged] {
        &self.moves
    }

    /// The player who lost, or who stands lost where the record stops.
    fn loser(&self) -> Option<Color> {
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
        let loser = self.loser()?;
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
