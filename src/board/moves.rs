//! Making and undoing moves: the hot path.

use super::cell::ones;
use super::tables::Place;
use super::window::{Content, Neighbor, Window};
use super::{Board, Cell, Crossings, SegmentRest};
use crate::game::{Color, Direction};

/// One cell's crossings, before and after a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    cell: Cell,
    pub(crate) before: Crossings,
    pub(crate) after: Crossings,
}

/// What a move changed. Undo reads it backwards, and the evaluation forwards.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) color: Color,
    /// `None` for a pass.
    pub(crate) cell: Option<Cell>,
    windows: [Window; 4],
    changes: [Change; Neighbor::COUNT + 1],
    change_count: usize,
    /// A bit for each change that may alter a threat.
    threatening: u64,
}

impl Record {
    /// The 20 segments through the stone.
    pub(crate) fn segments(&self) -> [[SegmentRest; 5]; 4] {
        self.windows.map(Window::segments)
    }

    /// The cell played, then each neighbour whose shapes changed.
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes[..self.change_count]
    }

    fn pass(color: Color) -> Self {
        Self {
            color,
            cell: None,
            windows: Default::default(),
            changes: [Change::default(); Neighbor::COUNT + 1],
            change_count: 0,
            threatening: 0,
        }
    }
}

/// How a stone shows to one of its neighbours.
#[derive(Clone, Copy)]
struct Effect {
    direction: Direction,
    stone: Window,
    place: Place,
}

static EFFECTS: [[Effect; Neighbor::COUNT]; 2] = [effects(Color::Black), effects(Color::White)];

const fn effects(color: Color) -> [Effect; Neighbor::COUNT] {
    const fn effect(neighbor: Neighbor, color: Color) -> Effect {
        Effect {
            direction: neighbor.direction(),
            stone: Window::single(-neighbor.offset(), Content::of(color)),
            place: Place::of(neighbor.direction()),
        }
    }
    let mut effects = [effect(Neighbor(0), color); Neighbor::COUNT];
    let mut index = 1;
    while index < Neighbor::COUNT {
        effects[index] = effect(Neighbor(index), color);
        index += 1;
    }
    effects
}

impl Board {
    /// Puts a stone of the side to move on the empty `cell`.
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        let link = self.link(cell);
        let (color, tables) = (self.to_move, self.tables);
        if self.ply == self.records.len() {
            self.add_record();
        }
        let record = &mut self.records[self.ply];
        let (links, effects) = (&self.links[link], &EFFECTS[color]);
        let crossings = &mut self.crossings[..];
        let windows = &mut self.windows[..crossings.len()];

        let around = windows[cell.index()];
        let before = std::mem::take(&mut crossings[cell.index()]);
        let after = Crossings::NONE;
        record.changes[0] = Change {
            cell,
            before,
            after,
        };
        let (mut count, mut threatening) = (1, 1);
        // Every change is written and only real ones are kept: a branch here would be a coin toss.
        for neighbor in Neighbor::empty_around(around, tables.reach) {
            let (cell, effect) = (links[neighbor.0], effects[neighbor.0]);
            let window = &mut windows[cell.index()][effect.direction as usize];
            window.0 ^= effect.stone.0;
            let before = crossings[cell.index()];
            let after =
                Crossings(before.0 & !effect.place.mask | tables.line(*window, effect.place));
            crossings[cell.index()] = after;
            record.changes[count] = Change {
                cell,
                before,
                after,
            };
            let changed = before != after;
            let threatens = (before.0 | after.0) & Crossings::THREATENING != 0;
            threatening |= u64::from(changed & threatens) << count;
            count += usize::from(changed);
        }
        (record.color, record.cell, record.windows) = (color, Some(cell), around);
        (record.change_count, record.threatening) = (count, threatening);

        self.retally(|change| (change.before, change.after));
        self.toggle_stone(cell, color);
        self.vacancies -= 1;
        self.ply += 1;
        self.pass_turn();
    }

    /// Gives the turn away. [`Board::undo`] takes it back.
    pub(crate) fn pass(&mut self) {
        if self.ply == self.records.len() {
            self.add_record();
        }
        let record = &mut self.records[self.ply];
        (record.color, record.cell, record.change_count) = (self.to_move, None, 0);
        self.ply += 1;
        self.pass_turn();
    }

    /// Takes back the last move or pass.
    pub(crate) fn undo(&mut self) {
        self.ply -= 1;
        self.pass_turn();
        let Some(cell) = self.records[self.ply].cell else {
            return;
        };
        let link = self.link(cell);
        let record = &self.records[self.ply];
        let (links, effects) = (&self.links[link], &EFFECTS[record.color]);
        let (windows, crossings) = (&mut self.windows[..], &mut self.crossings[..]);
        for neighbor in Neighbor::empty_around(record.windows, self.tables.reach) {
            let (cell, effect) = (links[neighbor.0], &effects[neighbor.0]);
            windows[cell.index()][effect.direction as usize].0 ^= effect.stone.0;
        }
        for change in record.changes() {
            crossings[change.cell.index()] = change.before;
        }
        self.retally(|change| (change.after, change.before));
        self.toggle_stone(cell, self.to_move);
        self.vacancies += 1;
    }

    /// What `look` finds after a stone of `color` on `cell`, whoever is to move.
    pub(crate) fn imagine<T>(
        &mut self,
        cell: Cell,
        color: Color,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let ply = self.ply;
        if color != self.to_move {
            self.pass();
        }
        self.play(cell);
        let found = look(self);
        while self.ply > ply {
            self.undo();
        }
        found
    }

    /// The key that playing `cell` would give.
    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        let stone = stone_key(self.sites[cell.index()].key, Content::of(self.to_move));
        self.key ^ stone ^ turn_key(Color::White)
    }

    fn retally(&mut self, from_and_to: impl Fn(&Change) -> (Crossings, Crossings)) {
        let record = &self.records[self.ply];
        for change in ones(record.threatening).map(|index| &record.changes[index]) {
            let (from, to) = from_and_to(change);
            for color in Color::BOTH {
                let threat = |crossings: Crossings| self.tables.threat(crossings.of(color), color);
                self.tallies[color].change(change.cell, threat(from), threat(to));
            }
        }
    }

    fn toggle_stone(&mut self, cell: Cell, color: Color) {
        self.empty.toggle_if(cell, true);
        self.key ^= stone_key(self.sites[cell.index()].key, Content::of(color));
    }

    fn pass_turn(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= turn_key(Color::White);
    }

    #[cold]
    fn add_record(&mut self) {
        self.records.push(Record::pass(self.to_move));
    }
}

pub(super) fn stone_key(site_key: u64, content: Content) -> u64 {
    site_key.rotate_left(21 * content as u32)
}

pub(super) fn turn_key(to_move: Color) -> u64 {
    to_move as u64 * 0xD6E8_FEB8_6659_FD93
}
