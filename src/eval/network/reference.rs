//! The network as docs/formats.md defines it, slowly and from the position alone.

use std::array;
use std::collections::BTreeMap;

use super::{Head, Network};
use crate::board::Board;
use crate::cpu::Simd;
use crate::cpu::{LANES, Words};
use crate::eval::{Term, Uncertainty};
use crate::game::{Color, Direction, Point, Position, Stone};

type Row = [i64; LANES];

const ONE: i64 = 512;
const ARRANGEMENTS: [&str; 12] = [
    "xx...", "x.x..", ".xx..", "x..x.", ".x.x.", "x...x", "xxx..", "xx.x.", "x.xx.", ".xxx.",
    "xx..x", "x.x.x",
];

struct Group {
    kind: usize,
    class: usize,
    /// The points that it sums, and those that it echoes to.
    summed: Vec<Point>,
    echoed: Vec<Point>,
}

fn wide(row: &Words) -> Row {
    row.0.map(i64::from)
}

fn sum(rows: impl Iterator<Item = Row>) -> Row {
    rows.fold([0; LANES], |a, b| array::from_fn(|i| a[i] + b[i]))
}

fn dot(a: &Row, b: &Row) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Each of `inputs` times its `weights`, over `divisor`, and the `bias`.
fn layer(inputs: &[i64], weights: impl Fn(usize) -> Row, divisor: i64, bias: &Words) -> Row {
    let products = (inputs.iter().enumerate()).map(|(i, input)| weights(i).map(|w| w * input));
    let sums = sum(products).map(|sum| sum.div_euclid(divisor));
    sum([sums, wide(bias)].into_iter())
}

fn lanewise(signal: &Row, weights: &Words) -> Row {
    array::from_fn(|i| (signal[i] * i64::from(weights.0[i]) + ONE / 2).div_euclid(ONE))
}

fn live_segments(position: &Position, points: &[Point]) -> Vec<Group> {
    let mut groups = Vec::new();
    let lines = points
        .iter()
        .flat_map(|&at| Direction::ALL.map(|d| (at, d)));
    for ((start, direction), owner) in lines.flat_map(|line| Color::BOTH.map(|c| (line, c))) {
        let points = [0, 1, 2, 3, 4].map(|step| start.step(direction, step));
        let look = points.map(|point| match position.stone_at(point) {
            Some(stone) if stone == Stone::Player(owner) => 'x',
            _ if position.is_vacant(point) => '.',
            _ => '#',
        });
        let is_it = |it: &&str| it.chars().eq(look) || it.chars().rev().eq(look);
        if let Some(rank) = ARRANGEMENTS.iter().position(is_it) {
            let kind = usize::from(owner != position.to_move());
            let gaps: Vec<_> = (points.into_iter().filter(|&at| position.is_vacant(at))).collect();
            groups.push(Group {
                kind,
                class: 24 * kind + 2 * rank + usize::from(direction.is_diagonal()),
                summed: gaps.clone(),
                echoed: gaps,
            });
        }
    }
    groups
}

fn regions(position: &Position, points: &[Point], promising: &[Point]) -> Vec<Group> {
    let corner = match position.variant().size().sides() {
        Some(_) => Point::new(0, 0),
        None => position.stones()[0].0.step(Direction::Diagonal, -2),
    };
    let mut squares = BTreeMap::<_, Vec<Point>>::new();
    for &at in points {
        let square = [at.x - corner.x, at.y - corner.y].map(|it| it.div_euclid(5));
        squares.entry(square).or_default().push(at);
    }
    let group = |echoed: Vec<Point>| Group {
        kind: 2,
        class: 48,
        summed: (echoed.iter().copied().filter(|it| promising.contains(it))).collect(),
        echoed,
    };
    squares.into_values().map(group).collect()
}

/// The position's score and uncertainty, and that of a move on `point`.
pub(super) fn scores(
    network: &Network,
    position: &Position,
    point: Point,
) -> ((i32, Uncertainty), i32) {
    let (mut board, us) = (Board::new(position), position.to_move());
    board.cell_at(point);
    let head = &network.heads[us];
    let view = |cell, viewer: Color| {
        let rows = board
            .lines(cell)
            .into_iter()
            .enumerate()
            .flat_map(|(d, keys)| {
                let rows = &network.lines[d / 2];
                [
                    &rows[keys[viewer].index()][0],
                    &rows[keys[!viewer].index()][1],
                ]
            });
        sum(rows.chain([&network.cell_bias]).map(wide)).map(|lane| lane.clamp(0, ONE))
    };
    let features: BTreeMap<_, _> = (board.empty_cells())
        .map(|cell| (board.point(cell), [view(cell, us), view(cell, !us)]))
        .collect();
    let summed = |points: &[Point]| [0, 1].map(|v| sum(points.iter().map(|at| features[at][v])));
    let stones = position.stones().iter().map(|stone| stone.0);
    let points: Vec<_> = features.keys().copied().chain(stones).collect();
    let mut promising = Vec::new();
    board.for_each_promising(Simd::BASELINE, |cell, _| promising.push(board.point(cell)));

    let own = [0, 1].map(|view| lanewise(&features[&point][view], &head.context[view]));
    let mut context = sum(own.into_iter().chain([wide(&head.context_bias)]));
    let mut group_sums = [[0; LANES]; 3];
    let mut groups = live_segments(position, &points);
    groups.extend(regions(position, &points, &promising));
    for group in groups {
        let divisor = if group.kind == 2 { 32 } else { 8 };
        let bytes = summed(&group.summed).concat().into_iter();
        let bytes: Vec<_> = bytes
            .map(|it| ((it + divisor / 2) / divisor).min(127))
            .collect();
        if group.kind < 2 || bytes.iter().any(|&byte| byte > 0) {
            let rows = head.mixers[group.kind].as_flattened();
            let weights = |i| wide(&rows[i]).map(|it| it.div_euclid(8).clamp(-128, 127));
            let output = layer(&bytes, weights, 8, &head.group_biases[group.class]);
            let output = output.map(|lane| lane.clamp(0, 4 * ONE - 1));
            group_sums[group.kind] = sum([group_sums[group.kind], output].into_iter());
            if group.echoed.contains(&point) {
                context = sum([context, lanewise(&output, &head.echoes[group.class])].into_iter());
            }
        }
    }
    let context = context.map(|lane| i64::from(lane as i16).clamp(0, ONE));

    let cells = summed(&promising).map(|row| row.map(|it| (it / 4).min(16 * ONE - 1)));
    let groups = group_sums.map(|row| row.map(|it| (it / 2).min(8 * ONE - 1)));
    let pools = [cells.concat(), groups.concat()].concat();
    let dense = |inputs: &[i64], rows: &[Words], bias, least: i64| {
        layer(inputs, |i| wide(&rows[i]), ONE, bias).map(|it| it.clamp(least, 16 * ONE - 1))
    };
    let threats = &head.threats[Head::threat_row(&board)];
    let hidden = dense(&pools, head.hidden.as_flattened(), threats, 0);
    let deep = dense(&hidden, &head.deep, &head.deep_bias, 0);
    let points = |weights: &[Words; 2]| {
        let sum = dot(&hidden, &wide(&weights[0])) + dot(&deep, &wide(&weights[1]));
        (sum.div_euclid(ONE) * i64::from(Term::POINTS_A_NAT)).div_euclid(ONE) as i32
    };
    let [rise, fall] =
        (head.uncertainty.each_ref()).map(|it| ((100 + points(it)) / 4).clamp(0, 255) as u8);

    let [own, other] = features[&point];
    let query = |i: usize| dense(&hidden, &head.query[i], &head.query_bias[i], 1 - 16 * ONE);
    let matched = dot(&own, &query(0)) + dot(&other, &query(1)) + dot(&context, &query(2));
    let move_score = (matched * i64::from(Term::PER_NAT)).div_euclid(ONE * ONE);
    (
        (points(&head.value), Uncertainty { rise, fall }),
        move_score as i32,
    )
}
