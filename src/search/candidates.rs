//! The moves that the root considers.

use std::cmp::Reverse;

use crate::board::{Board, Cell, Threat};
use crate::cpu::{self, Simd};
use crate::eval::Evaluator;
use crate::game::{BoardSize, Point, Position};
use crate::limits::Limits;

/// Quiet moves are tried this close to the last few stones, even where they make nothing.
const NEAR: u32 = 2;
const LAST_FEW: usize = 8;

/// The moves to search, likeliest first: as many as the limits want lines, if there are so many.
/// A foul is listed only when no legal move is left.
pub(super) fn candidates(
    board: &mut Board,
    position: &Position,
    evaluator: &mut Evaluator,
    limits: &Limits,
) -> Vec<Cell> {
    let wanted = limits.lines.max(1);
    let is_open = |point: &Point| position.is_vacant(*point) && !limits.excluded.contains(point);
    let keep_playable = |board: &mut Board, cells: &mut Vec<Cell>| {
        cells.retain(|&cell| is_open(&board.point(cell)) && board.is_legal(cell));
    };

    let mut cells = urgent(board);
    keep_playable(board, &mut cells);
    limits.twins.thin(&mut cells, |&cell| board.point(cell));
    if cells.len() < wanted {
        cells.extend(ordinary(board, position));
        keep_playable(board, &mut cells);
    }
    cells.sort_unstable();
    cells.dedup();
    sort_likeliest_first(&mut cells, board, evaluator);
    limits.twins.thin(&mut cells, |&cell| board.point(cell));

    let size = position.variant().size();
    let last_stone = position
        .stones()
        .last()
        .map_or(size.center(), |stone| stone.0);
    let mut outwards = rings(last_stone, size).filter(is_open);
    let mut foul = None;
    while cells.len() < wanted.min(size.capacity())
        && let Some(point) = outwards.next()
    {
        let cell = board.cell_at(point);
        if !board.is_legal(cell) {
            foul = foul.or(Some(cell));
        } else if !(cells.iter()).any(|&it| limits.twins.are_alike(board.point(it), point)) {
            cells.push(cell);
        }
    }
    cells.extend(foul.filter(|_| cells.is_empty()));
    cells
}

/// The only sensible moves, if a five or a threat makes it so.
fn urgent(board: &mut Board) -> Vec<Cell> {
    let us = board.to_move();
    if board.has(us, Threat::Five) {
        board.threat_cells(us, Threat::Five).to_vec()
    } else if board.has(!us, Threat::Five) {
        board.blocks().to_vec()
    } else if let Some(defences) = board.defences() {
        defences.cells.into_iter().chain(board.fours(us)).collect()
    } else {
        Vec::new()
    }
}

fn ordinary(board: &mut Board, position: &Position) -> Vec<Cell> {
    let size = position.variant().size();
    let mut cells = Vec::new();
    for &(stone, _) in position.stones().iter().rev().take(LAST_FEW) {
        let near = rings(stone, size).take_while(|point| point.distance(stone) <= NEAR);
        cells.extend(
            near.filter(|&p| size.contains(p))
                .map(|point| board.cell_at(point)),
        );
    }
    board.for_each_promising(Simd::BASELINE, |cell, _| cells.push(cell));
    cells
}

/// Wins come first and then the opponent's winning points, whatever the weights say. So a search
/// that is cut short, or finds that everything loses, still plays to the point.
fn sort_likeliest_first(cells: &mut [Cell], board: &Board, evaluator: &mut Evaluator) {
    let (us, mut scores) = (board.to_move(), vec![0; board.cell_count()]);
    cpu::fastest(
        #[inline(always)]
        |simd| {
            let policy = evaluator.policy(simd, board);
            for &cell in &*cells {
                scores[cell.index()] = policy.score(cell, board.crossings(cell));
            }
        },
    );
    cells.sort_by_cached_key(|&cell| {
        let winning = |color| Some(board.threat(cell, color)).filter(|&t| t >= Threat::OpenFour);
        let score = scores[cell.index()];
        Reverse((winning(us).max(winning(!us)), winning(us), score))
    });
}

/// The points in ever larger squares around `center`, far enough to cover a bounded board.
fn rings(center: Point, size: BoardSize) -> impl Iterator<Item = Point> {
    let farthest = size.sides().map_or(i32::MAX, |(w, h)| w.max(h) as i32);
    let ring = |r: i32| (-r..r).flat_map(move |i| [(i, -r), (r, i), (-i, r), (-r, -i)]);
    let offsets = [(0, 0)].into_iter().chain((1..farthest).flat_map(ring));
    offsets.map(move |(dx, dy)| Point::new(center.x + dx, center.y + dy))
}
