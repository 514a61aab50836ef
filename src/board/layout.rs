//! Which points have cells.
//!
//! A bounded board has a cell for every point. The unbounded one starts with the cells around its
//! stones, and adds a cell's neighbours when a move is first made there. No move of the search can
//! lie in a new cell's windows, so the starting position fills them, and there is no rim to hit.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::content::Content;
use super::places::Places;
use super::threat::Gain;
use super::window::Neighbor;
use super::zobrist::site_key;
use super::{Board, Cell, Crossings, Shape, Site, Spot, Threat};
use crate::cpu;
use crate::game::{Color, Point};

/// Once the unbounded board's stones lie in more than this many squares of 8x8 points, only as many
/// stones get cells at the start. Quiet ones wait until play comes near.
const CROWD: usize = 48;
/// The latest stones are never taken for quiet.
const RECENT: usize = 24;

/// Each cell that a search plays on may bring forty new ones. So many are enough for any bounded
/// board, and for a long search of an ordinary game.
pub(super) const PLAYED_CELLS: usize = 1024;

impl Board {
    /// Whether some points near stones have no cell yet.
    pub(crate) fn is_crowded(&self) -> bool {
        self.is_crowded
    }

    /// Whether moves have been made on very many cells. A search then keeps to those where it can, or
    /// among scattered stones it would take megabytes more.
    #[inline]
    pub(crate) fn is_sprawling(&self) -> bool {
        self.links.len() > self.most_links
    }

    /// Whether a move on `cell` is sure to add no cells.
    pub(crate) fn is_surrounded(&self, cell: Cell) -> bool {
        self.sites[cell.index()].links.is_some()
    }

    /// The cell of `point`, which is on the board.
    pub(crate) fn cell_at(&mut self, point: Point) -> Cell {
        debug_assert!(self.variant.size().contains(point));
        self.find_cell(point).unwrap_or_else(|| {
            let cell = self.add_cell(point);
            self.cells.insert(point, cell);
            cell
        })
    }

    pub(crate) fn find_cell(&self, point: Point) -> Option<Cell> {
        match self.variant.size().sides() {
            Some((width, _)) => Some(Cell::new((point.y * width as i32 + point.x) as usize)),
            None => self.cells.get(&point).copied(),
        }
    }

    /// Where in `links` the neighbours of `cell` are.
    #[inline]
    pub(super) fn link(&mut self, cell: Cell) -> usize {
        match self.sites[cell.index()].links {
            Some(index) => index as usize,
            None => self.add_links(cell),
        }
    }

    /// Starts loading what a move on `cell` reads first.
    #[inline]
    pub(crate) fn prefetch(&self, cell: Cell) {
        if let Some(link) = self.sites[cell.index()].links {
            self.links[link as usize]
                .iter()
                .step_by(16)
                .for_each(cpu::prefetch);
        }
    }

    pub(super) fn neighbor(&mut self, cell: Cell, neighbor: Neighbor) -> Cell {
        let link = self.link(cell);
        self.links[link][neighbor.0]
    }

    #[cold]
    fn add_links(&mut self, cell: Cell) -> usize {
        let point = self.point(cell);
        let (size, reach) = (self.variant.size(), self.tables.reach);
        let mut links = [cell; _];
        for neighbor in Neighbor::empty_around(Default::default(), reach) {
            let there = point.step(neighbor.direction(), neighbor.offset());
            if size.contains(there) {
                links[neighbor.0] = self.cell_at(there);
            }
        }
        self.sites[cell.index()].links = Some(self.links.len() as u32);
        self.links.push(links);
        self.links.len() - 1
    }

    pub(super) fn reserve_cells(&mut self, count: usize) {
        self.sites.reserve(count);
        self.spots.reserve(count);
        self.places.reserve(count);
        self.links.reserve(count);
        self.windows.reserve(count);
        self.crossings.reserve(count);
    }

    pub(super) fn add_cell(&mut self, point: Point) -> Cell {
        let (content, windows) = self.root.around(point);
        let crossings = match content {
            Content::Empty => self.tables.crossings(windows),
            _ => Crossings::NONE,
        };
        self.sites.push(Site {
            point,
            key: site_key(point, self.origin),
            links: None,
        });
        self.spots.push(Spot::of(point));
        self.places.push(Places::new(point, self.origin));
        self.windows.push(windows);
        self.crossings.push(crossings);
        self.empty.push(content == Content::Empty);
        for color in Color::BOTH {
            let threat = self.tables.threat(crossings.of(color), color);
            self.counts[color] += Gain::between(Threat::None, threat).counts();
            self.fours[color].push(threat >= Threat::Four);
        }
        Cell::new(self.sites.len() - 1)
    }

    /// Gives the unbounded board its first cells. The oldest stones come first, so that cells keep
    /// their numbers from one move of a game to the next.
    pub(super) fn surround_stones(&mut self) {
        let root = Arc::clone(&self.root);
        let (mut stones, origin) = (root.stones().to_vec(), self.origin);
        let square = |(at, _): &(Point, Color)| ((at.x - origin.x) >> 3, (at.y - origin.y) >> 3);
        self.is_crowded = stones.iter().map(square).collect::<BTreeSet<_>>().len() > CROWD;
        if self.is_crowded {
            for &(point, color) in &stones {
                self.add_threats_around(point, color);
            }
            stones.reverse();
            stones[RECENT..].sort_by_cached_key(|&(point, color)| {
                Reverse(
                    self.tables
                        .crossings(root.around(point).1)
                        .of(color)
                        .sorted(),
                )
            });
            stones.truncate(CROWD);
        }
        for point in stones.iter().map(|stone| stone.0).chain([self.origin]) {
            let cell = self.cell_at(point);
            self.link(cell);
        }
        self.most_links += self.links.len();
    }

    /// Adds the cells where a stone joins in more than a plain three: the counts of threats must
    /// be whole from the start, however crowded the board.
    fn add_threats_around(&mut self, stone: Point, color: Color) {
        let (tables, (_, windows)) = (self.tables, self.root.around(stone));
        let crossing = tables.crossings(windows).of(color);
        for neighbor in Neighbor::empty_around(windows, tables.reach) {
            if crossing.along(neighbor.direction()) >= Shape::OpenTwo {
                let point = stone.step(neighbor.direction(), neighbor.offset());
                let crossing = tables.crossings(self.root.around(point).1).of(color);
                if tables.threat(crossing, color) > Threat::Three {
                    self.cell_at(point);
                }
            }
        }
    }
}
