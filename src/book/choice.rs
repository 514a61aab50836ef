//! Choosing a book move to play.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::notes::Grade;
use super::{Book, BookMove, Tally};
use crate::game::{Point, Position, Twins};
use crate::limits::Limits;
use crate::search::Score;
use crate::solve::{self, Strategy};

/// Moves that are this near to the best count as its equals.
const EQUAL_WITHIN: i32 = 15;
/// What each solver may spend on checking a book move.
const GLANCE_NODES: u64 = 2_000;
const GLANCE_BYTES: usize = 1 << 18;
/// A win by threats that is this short, as by two open threes, must not be passed over.
const SHORT_WIN_PLIES: usize = 5;

impl Book {
    /// A move to play: by `seed`, any of those that are as good as the best. Where the book has no
    /// scores, it goes by the labels of a library. A game that has come through a [proof](solve::Proof)
    /// is played as that says, to the five.
    ///
    /// A book may hold anybody's games, so a short run of the solver checks the move. There is none
    /// if all those that the book holds are known to be bad, lose, or pass over a win.
    #[must_use]
    pub fn choose(&self, position: &Position, seed: u64) -> Option<BookMove> {
        self.choose_within(position, seed, &Limits::default())
    }

    /// As [`Book::choose`], but a proof is left if the move's `limits` give too little time to follow it.
    #[must_use]
    pub fn choose_within(
        &self,
        position: &Position,
        seed: u64,
        limits: &Limits,
    ) -> Option<BookMove> {
        let mut moves = self.moves(position);
        let mut proved = Strategy::answers(&self.strategies, position, limits);
        if let Some(point) = proved.find(|&it| !plainly_loses(position, it)) {
            let listed = moves.into_iter().find(|it| it.point == point);
            return listed.or(Some(BookMove {
                point,
                score: None,
                assessment: None,
                tally: Tally::default(),
            }));
        }
        let best = moves.iter().map(|it| it.score).max()?;
        moves.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        if let Some(best) = best {
            let rest = self.find(position).and_then(|it| self.rest(it.0));
            let best = rest.map_or(best, |it| best.max(it.score));
            let margin = if best.is_decided() { 0 } else { EQUAL_WITHIN };
            let will_do = |score: Score| !score.is_loss() && best.value() - score.value() <= margin;
            moves.retain(|it| it.score.is_some_and(will_do));
        } else {
            let grade = |it: &BookMove| Grade::of_all(self.labels_of(position, it.point));
            // The moves that lead to an analysed position may be anybody's mistakes.
            let is_vouched_for = |it: &BookMove| it.tally.games > 0 || grade(it) > Grade::Unknown;
            moves
                .retain(|it| grade(it) != Grade::Bad && (!self.has_analysis || is_vouched_for(it)));
            moves.sort_by_cached_key(|it| Reverse(grade(it)));
        }
        let mut moves = moves.into_iter();
        match plain_win(position) {
            Some(win) => moves.find(|it| Twins::new(position).are_alike(it.point, win)),
            None => moves.find(|it| !plainly_loses(position, it.point)),
        }
    }
}

fn glance() -> Limits {
    Limits::default().nodes(GLANCE_NODES).memory(GLANCE_BYTES)
}

/// The first move of a win by fours, or of a short one by threats.
fn plain_win(position: &Position) -> Option<Point> {
    let by_fours = solve::vcf(position, &glance()).ok()?.line.first().copied();
    by_fours.or_else(|| {
        let short = solve::any_vct(position, &glance().plies(SHORT_WIN_PLIES));
        short.ok()?.line.first().copied()
    })
}

fn plainly_loses(position: &Position, point: Point) -> bool {
    let mut next = position.clone();
    next.play(point).is_err() || solve::any_vct(&next, &glance()).is_ok_and(|it| it.proof.is_some())
}
