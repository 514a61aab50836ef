//! Making and undoing moves: the hot path.

use std::mem;

use super::bits::ones;
use super::record::{Change, PLAYED, Sight, Slots};
use super::tables::Place;
use super::window::{Content, Neighbor, Window};
use super::{Board, Cell, CellSet, Crossings, LineKey, Record};
use crate::cpu;
use crate::game::{Color, Direction};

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
    #[inline]
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        cpu::fastest(
            #[inline(always)]
            || self.add_stone(cell),
        );
    }

    /// Gives the turn away. [`Board::undo`] takes it back.
    pub(crate) fn pass(&mut self) {
        self.open_record(None);
        self.records[self.ply].changed = 0;
        self.ply += 1;
        self.pass_turn();
    }

    /// Takes back the last move or pass.
    #[inline]
    pub(crate) fn undo(&mut self) {
        self.ply -= 1;
        self.pass_turn();
        if let Some(cell) = self.records[self.ply].cell {
            cpu::fastest(
                #[inline(always)]
                || self.remove_stone(cell),
            );
        }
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

    /// Shows `see` how the stone of `record` looked from each of its empty neighbours.
    #[inline(always)]
    pub(crate) fn for_each_sight(&self, record: &Record, mut see: impl FnMut(Sight)) {
        let Some(link) = record.cell.and_then(|cell| self.sites[cell.index()].links) else {
            return;
        };
        let (links, effects) = (&self.links[link as usize], &EFFECTS[record.color]);
        for slot in ones(record.visited) {
            let (window, effect) = (record.seen[slot], &effects[slot]);
            see(Sight {
                cell: links[slot],
                before: LineKey::both(window),
                after: LineKey::both(Window(window.0 ^ effect.stone.0)),
                change: Change {
                    before: record.before[slot],
                    after: record.after[slot],
                },
            });
        }
    }

    #[inline(always)]
    fn add_stone(&mut self, cell: Cell) {
        let link = self.link(cell);
        self.open_record(Some(cell));
        let record = &mut self.records[self.ply];
        let (links, effects) = (&self.links[link], &EFFECTS[self.to_move]);
        let (shapes, crossings) = (self.tables.shapes(), &mut self.crossings[..]);
        let windows = &mut self.windows[..crossings.len()];

        record.windows = windows[cell.index()];
        record.visited = Neighbor::empty_mask(record.windows, self.tables.reach);
        record.before[PLAYED] = mem::take(&mut crossings[cell.index()]);
        for slot in ones(record.visited) {
            let (neighbor, effect) = (links[slot].index(), &effects[slot]);
            let window = &mut windows[neighbor][effect.direction as usize];
            record.seen[slot] = *window;
            window.0 ^= effect.stone.0;
            let before = crossings[neighbor];
            let after =
                Crossings(before.0 & !effect.place.mask | shapes.placed(*window, effect.place));
            (record.before[slot], record.after[slot]) = (before, after);
            crossings[neighbor] = after;
        }
        record.sum_up(self.tables);

        for color in Color::BOTH {
            self.counts[color] += record.gained[color];
        }
        flip_fours(&mut self.fours, record, links);
        self.toggle_stone(cell);
        self.vacancies -= 1;
        self.ply += 1;
        self.pass_turn();
    }

    #[inline(always)]
    fn remove_stone(&mut self, cell: Cell) {
        let link = self.link(cell);
        let record = &self.records[self.ply];
        let (links, effects) = (&self.links[link], &EFFECTS[self.to_move]);
        let crossings = &mut self.crossings[..];
        let windows = &mut self.windows[..crossings.len()];

        crossings[cell.index()] = record.before[PLAYED];
        for slot in ones(record.visited) {
            let (neighbor, effect) = (links[slot].index(), &effects[slot]);
            windows[neighbor][effect.direction as usize].0 ^= effect.stone.0;
            crossings[neighbor] = record.before[slot];
        }
        for color in Color::BOTH {
            self.counts[color] -= record.gained[color];
        }
        flip_fours(&mut self.fours, record, links);
        self.toggle_stone(cell);
        self.vacancies += 1;
    }

    #[inline]
    fn open_record(&mut self, cell: Option<Cell>) {
        if self.ply == self.records.len() {
            self.add_record();
        }
        let record = &mut self.records[self.ply];
        (record.color, record.cell) = (self.to_move, cell);
    }

    #[inline]
    fn toggle_stone(&mut self, cell: Cell) {
        self.empty.toggler()(cell, true);
        self.key ^= stone_key(self.sites[cell.index()].key, Content::of(self.to_move));
    }

    fn pass_turn(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= turn_key(Color::White);
    }

    #[cold]
    fn add_record(&mut self) {
        self.records.push(Record::blank());
    }
}

#[inline(always)]
fn flip_fours([black, white]: &mut [CellSet; 2], record: &Record, cells: &Slots<Cell>) {
    let (mut toggle_black, mut toggle_white) = (black.toggler(), white.toggler());
    let [for_black, for_white] = record.flipped;
    for slot in ones(for_black | for_white) {
        toggle_black(cells[slot], for_black >> slot & 1 != 0);
        toggle_white(cells[slot], for_white >> slot & 1 != 0);
    }
}

pub(super) fn stone_key(site_key: u64, content: Content) -> u64 {
    site_key.rotate_left(21 * content as u32)
}

pub(super) fn turn_key(to_move: Color) -> u64 {
    to_move as u64 * 0xD6E8_FEB8_6659_FD93
}
