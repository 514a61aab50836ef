//! Wins by fours and by threats, by brute force on the plain referee.

use crate::board::testing::{after, legal_moves};
use crate::game::{Color, Point, Position, SparseMap, Stone};

/// Remembers the positions of one bounded board, all with the attacker to move.
#[derive(Default)]
pub(super) struct Oracle {
    by_fours: SparseMap<Vec<Option<Stone>>, Option<usize>>,
    by_threats: SparseMap<Vec<Option<Stone>>, bool>,
}

impl Oracle {
    /// The fewest plies in which the side to move wins by fours.
    pub(super) fn plies_by_fours(&mut self, position: &mut Position) -> Option<usize> {
        if has_five(position, position.to_move()) {
            return Some(1);
        }
        let key = contents(position);
        if let Some(&known) = self.by_fours.get(&key) {
            return known;
        }
        let moves = legal_moves(position).into_iter();
        let plies = moves
            .filter_map(|four| after(position, four, |next| self.longest_defence(next, four)))
            .min();
        self.by_fours.insert(key, plies);
        plies
    }

    fn longest_defence(&mut self, position: &mut Position, four: Point) -> Option<usize> {
        let defender = position.to_move();
        let is_five = |at| position.is_vacant(at) && position.wins_at(at, !defender);
        let mut points = position.variant().size().points();
        let five = points.find(|&at| at.shares_segment(four) && is_five(at))?;
        if has_five(position, defender) {
            return None;
        }
        let mut defences = legal_moves(position);
        defences.sort_by_key(|&at| at != five);
        defences.into_iter().try_fold(3, |plies, at| {
            let rest = after(position, at, |next| {
                let stands = at != five && next.wins_at(five, !defender);
                stands.then_some(1).or_else(|| self.plies_by_fours(next))
            });
            Some(plies.max(2 + rest?))
        })
    }

    pub(super) fn wins_by_threats(&mut self, position: &mut Position) -> bool {
        if self.plies_by_fours(position).is_some() {
            return true;
        }
        let key = contents(position);
        if let Some(&known) = self.by_threats.get(&key) {
            return known;
        }
        let mut moves = legal_moves(position).into_iter();
        let wins = moves.any(|point| after(position, point, |next| self.is_overrun(next)));
        self.by_threats.insert(key, wins);
        wins
    }

    fn is_overrun(&mut self, position: &mut Position) -> bool {
        let defender = position.to_move();
        let mut passed = position.clone();
        passed.set_to_move(!defender);
        !has_five(position, defender)
            && self.plies_by_fours(&mut passed).is_some()
            && (legal_moves(position).into_iter())
                .all(|point| after(position, point, |next| self.wins_by_threats(next)))
    }
}

pub(super) fn has_five(position: &Position, color: Color) -> bool {
    let mut points = position.variant().size().points();
    points.any(|point| position.is_vacant(point) && position.wins_at(point, color))
}

fn contents(position: &Position) -> Vec<Option<Stone>> {
    let points = position.variant().size().points();
    points.map(|point| position.stone_at(point)).collect()
}
