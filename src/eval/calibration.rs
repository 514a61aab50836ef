//! From the network's scores to the win chances of strong play.
//!
//! The network learns from short searches, which often let a lead slip. Stronger play turns an early
//! lead into a win more surely, draws more late games, and in renju favours white.

use crate::game::Color;

/// The search keeps to the network's own scale, for which its margins were tuned. Only the scores
/// that it gives out are scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Calibration {
    /// The scale in percent: on the empty board, and from [`Self::LATE_STONES`] on.
    pub(crate) early: i16,
    pub(crate) late: i16,
    /// The points that are added to black's static score.
    pub(crate) black_lead: i16,
    /// What the opening adds to the scale and to black's lead. Both fade with each stone, and are
    /// gone at [`Self::OPENING_STONES`].
    pub(crate) opening: i16,
    pub(crate) opening_lead: i16,
}

impl Calibration {
    /// It changes nothing.
    pub(crate) const NONE: Self = Self {
        early: 100,
        late: 100,
        black_lead: 0,
        opening: 0,
        opening_lead: 0,
    };
    pub(crate) const SCALES: (i16, i16) = (10, 400);
    pub(crate) const LEADS: (i16, i16) = (-400, 400);
    pub(crate) const OPENINGS: (i16, i16) = (0, 200);
    pub(crate) const OPENING_STONES: usize = 30;
    pub(crate) const LATE_STONES: usize = 120;

    /// The scale in percent for a search that starts with so many `stones`.
    pub(crate) fn percent(self, stones: usize) -> i32 {
        let (early, late) = (i32::from(self.early), i32::from(self.late));
        let lateness = stones.min(Self::LATE_STONES) as i32;
        early + (late - early) * lateness / Self::LATE_STONES as i32 + faded(self.opening, stones)
    }

    /// The points that are added to the static score of the side `to_move`.
    #[inline(always)]
    pub(crate) fn lead(self, to_move: Color) -> i32 {
        for_side(to_move, self.black_lead.into())
    }

    /// The points that are added to the result of a search that starts with so many `stones`.
    pub(crate) fn opening_lead(self, to_move: Color, stones: usize) -> i32 {
        for_side(to_move, faded(self.opening_lead, stones))
    }
}

fn faded(on_empty_board: i16, stones: usize) -> i32 {
    let left = Calibration::OPENING_STONES.saturating_sub(stones);
    i32::from(on_empty_board) * left as i32 / Calibration::OPENING_STONES as i32
}

#[inline(always)]
fn for_side(side: Color, for_black: i32) -> i32 {
    match side {
        Color::Black => for_black,
        Color::White => -for_black,
    }
}
