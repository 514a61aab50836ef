//! A win that was announced, which the next move's search must announce again.

use super::Analysis;
use crate::game::Position;

pub(super) struct Promise {
    /// After its first move.
    position: Position,
    plies: usize,
}

impl Promise {
    pub(super) fn of(position: &Position, analysis: &Analysis) -> Option<Self> {
        let plies = analysis.score().win_in().filter(|&plies| plies > 1)? as usize;
        let mut position = position.clone();
        position.play(analysis.best()).ok()?;
        Some(Self { position, plies })
    }

    /// The plies that are left of the win, if `position` follows by one reply.
    pub(super) fn plies_in(&self, position: &Position) -> Option<usize> {
        let earlier = self.position.stones();
        let follows = position.stones().len() == earlier.len() + 1
            && position.to_move() != self.position.to_move()
            && (earlier.iter()).all(|&(point, stone)| position.stone_at(point) == Some(stone));
        follows.then(|| self.plies - 2)
    }
}
