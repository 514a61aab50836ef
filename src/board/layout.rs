//! Which points have cells.
//!
//! A bounded board has a cell for every point. The unbounded one starts with the cells around its
//! stones, and adds a cell's neighbours when a move is first made there. No move of the search can
//! lie in a new cell's windows, so the starting position fills them, and there is no rim to hit.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::lines::Lines;
use super::moves::{stone_key, turn_key};
use super::tables::Tables;
use super::window::{Content, Neighbor};
use super::{Board, Cell, CellSet, Counts, Crossings, Shape, Site, Spot, Threat};
use crate::game::{BoardSize, Color, Point, Position, SparseMap};

/// Once the unbounded board's stones lie in more than this many squares of 8x8 points, only as many
/// stones get cells at the start. Quiet ones wait until play comes near.
const CROWD: usize = 48;
/// The latest stones are never taken for quiet.
const RECENT: usize = 24;

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let variant = position.variant();
        let size = variant.size();
        let tables = Tables::of(variant);
        let (origin, vacancies) = match (size, position.stones()) {
            (BoardSize::INFINITE, [(first, _), ..]) => (*first, usize::MAX),
            (_, stones) => (size.center(), size.capacity() - stones.len()),
        };
        let stones = position.stones().iter();
        let keys = stones.map(|&(point, stone)| stone_key(site_key(point, origin), stone.into()));
        let mut board = Self {
            variant,
            tables,
            root: Arc::new(Lines::new(position, tables.reach)),
            origin,
            cells: SparseMap::default(),
            sites: Vec::new(),
            links: Vec::new(),
            windows: Vec::new(),
            crossings: Vec::new(),
            empty: CellSet::default(),
            counts: Default::default(),
            fours: Default::default(),
            to_move: position.to_move(),
            key: keys.fold(turn_key(position.to_move()), |key, stone| key ^ stone),
            vacancies,
            records: Vec::new(),
            ply: 0,
        };
        if size == BoardSize::INFINITE {
            board.surround_stones();
        }
        for point in size.points() {
            board.add_cell(point);
        }
        board
    }

    /// Whether some points near stones have no cell yet.
    pub(crate) fn is_crowded(&self) -> bool {
        let (stones, origin) = (self.root.stones(), self.origin);
        let square = |(at, _): &(Point, Color)| ((at.x - origin.x) >> 3, (at.y - origin.y) >> 3);
        self.variant.size() == BoardSize::INFINITE
            && stones.iter().map(square).collect::<BTreeSet<_>>().len() > CROWD
    }

    /// The cell of `point`, which is on the board.
    pub(crate) fn cell_at(&mut self, point: Point) -> Cell {
        debug_assert!(self.variant.size().contains(point));
        if let Some((width, _)) = self.variant.size().sides() {
            return Cell::new((point.y as u32 * width + point.x as u32) as usize);
        }
        self.cells.get(&point).copied().unwrap_or_else(|| {
            let cell = self.add_cell(point);
            self.cells.insert(point, cell);
            cell
        })
    }

    /// Where in `links` the neighbours of `cell` are.
    #[inline]
    pub(super) fn link(&mut self, cell: Cell) -> usize {
        match self.sites[cell.index()].links {
            Some(index) => index as usize,
            None => self.add_links(cell),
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

    fn add_cell(&mut self, point: Point) -> Cell {
        let (content, windows) = self.root.around(point);
        let crossings = match content {
            Content::Empty => self.tables.crossings(windows),
            _ => Crossings::NONE,
        };
        self.sites.push(Site {
            point,
            spot: Spot::of(point),
            key: site_key(point, self.origin),
            links: None,
        });
        self.windows.push(windows);
        self.crossings.push(crossings);
        self.empty.push(content == Content::Empty);
        for color in Color::BOTH {
            let threat = self.tables.threat(crossings.of(color), color);
            self.counts[color] += Counts::one(threat);
            self.fours[color].push(threat >= Threat::Four);
        }
        Cell::new(self.sites.len() - 1)
    }

    /// Gives the unbounded board its first cells. The oldest stones come first, so that cells keep
    /// their numbers from one move of a game to the next.
    fn surround_stones(&mut self) {
        let root = Arc::clone(&self.root);
        let mut stones = root.stones().to_vec();
        if self.is_crowded() {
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

/// A well-mixed number for a point, by the finaliser of `SplitMix64`.
fn site_key(point: Point, origin: Point) -> u64 {
    let [x, y] = [point.x - origin.x, point.y - origin.y].map(|n| u64::from(n as u32));
    let mut key = (x << 32 | y).wrapping_add(0x9E37_79B9_7F4A_7C15);
    key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ key >> 31
}
