//! What undo and redo go back to.

use std::collections::VecDeque;
use std::mem;

use pentad::play::Game;

use super::Walk;

const MOST_STEPS: usize = 500;
/// Each step holds a whole tree, so a large library gets fewer. These take about 200 MB.
const MOST_MOVES: usize = 5_000_000;

/// All that an edit can change.
#[derive(Clone)]
pub struct Snapshot {
    pub walk: Walk,
    pub game: Option<Game>,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Snapshot>,
    future: Vec<Snapshot>,
}

impl History {
    /// Begins a step. The last one is kept however large it is.
    pub fn push(&mut self, before: Snapshot) {
        let moves = |it: &Snapshot| it.walk.cursor.record().move_count();
        let mut total = self.past.iter().map(moves).sum::<usize>() + moves(&before);
        while self.past.len() >= MOST_STEPS || total > MOST_MOVES {
            let Some(oldest) = self.past.pop_front() else {
                break;
            };
            total -= moves(&oldest);
        }
        self.past.push_back(before);
    }

    /// After any edit, what was undone no longer follows.
    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    pub fn undo(&mut self, present: &mut Snapshot) -> bool {
        let earlier = self.past.pop_back();
        (earlier.map(|it| self.future.push(mem::replace(present, it)))).is_some()
    }

    pub fn redo(&mut self, present: &mut Snapshot) -> bool {
        let later = self.future.pop();
        (later.map(|it| self.past.push_back(mem::replace(present, it)))).is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn snapshots(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.past.iter_mut().chain(&mut self.future)
    }
}
