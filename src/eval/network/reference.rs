//! The network as docs/formats.md defines it, slowly and from the position alone.

use std::array;
use std::collections::BTreeMap;

use super::{Head, Network};
use crate::board::{Board, Shape};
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

/// The stones in the segments that a connection's two cells share, its distance, and how many such
/// segments there are.
#[rustfmt::skip]
const CONNECTING_LINES: [(usize, i32, usize); 16] = [
    (1, 1, 1), (1, 1, 2), (1, 1, 3), (1, 1, 4), (1, 2, 1), (1, 2, 2), (1, 2, 3), (1, 3, 1),
    (1, 3, 2), (1, 4, 1), (0, 1, 2), (0, 1, 3), (0, 1, 4), (0, 2, 2), (0, 2, 3), (0, 3, 2),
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
    let sums = sum(products).map(|sum| sum.div_euclid(divisor).clamp(-0x8000, 0x7FFF));
    sum([sums, wide(bias)].into_iter())
}

fn lanewise(signal: &Row, weights: &Words) -> Row {
    array::from_fn(|i| (signal[i] * i64::from(weights.0[i]) + ONE / 2).div_euclid(ONE))
}

/// The segment from `start`: `x` for a stone of the `owner`, `.` for a gap, and `#` for anything else.
fn look(position: &Position, start: Point, direction: Direction, owner: Color) -> [char; 5] {
    [0, 1, 2, 3, 4].map(|step| match start.step(direction, step) {
        point if position.stone_at(point) == Some(Stone::Player(owner)) => 'x',
        point if position.is_vacant(point) => '.',
        _ => '#',
    })
}

fn live_segments(position: &Position, points: &[Point]) -> Vec<Group> {
    let mut groups = Vec::new();
    let lines = points
        .iter()
        .flat_map(|&at| Direction::ALL.map(|d| (at, d)));
    for ((start, direction), owner) in lines.flat_map(|line| Color::BOTH.map(|c| (line, c))) {
        let points = [0, 1, 2, 3, 4].map(|step| start.step(direction, step));
        let look = look(position, start, direction, owner);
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

/// The class and the two points of each of the `owner`'s.
pub(super) fn connections(position: &Position, owner: Color) -> Vec<(usize, [Point; 2])> {
    let board = Board::new(position);
    let shapes = |cell| board.crossings(cell).of(owner).shapes();
    let forcing: BTreeMap<_, _> = (board.empty_cells())
        .map(|cell| (board.point(cell), shapes(cell)))
        .filter(|(_, shapes)| shapes.iter().any(|&shape| shape >= Shape::OpenThree))
        .collect();
    let end = |point: Point, direction: Direction| {
        let mut others = forcing.get(&point)?.to_vec();
        let along = others.remove(direction as usize);
        others.sort_unstable_by(|a, b| b.cmp(a));
        let rank =
            2 * usize::from(others[0] >= Shape::Four) + usize::from(others[1] >= Shape::OpenTwo);
        (Shape::OpenOne..=Shape::WideOpenTwo)
            .contains(&along)
            .then_some(rank)
    };
    let class = |a: Point, direction, distance| {
        let ends = [
            end(a, direction)?,
            end(a.step(direction, distance), direction)?,
        ];
        let holding = |stones: usize| {
            let looks = (distance - 4..=0)
                .map(|first| look(position, a.step(direction, first), direction, owner));
            let count = |look: &[char; 5], mark| look.iter().filter(|&&it| it == mark).count();
            looks
                .filter(|look| (count(look, 'x'), count(look, '#')) == (stones, 0))
                .count()
        };
        let stones = usize::from(holding(1) > 0);
        let line =
            (CONNECTING_LINES.iter()).position(|&it| it == (stones, distance, holding(stones)))?;
        Some(10 * line + [0, 1, 3, 6][ends[0].max(ends[1])] + ends[0].min(ends[1]))
    };
    let forcers = |cell| Color::BOTH.map(|color| board.crossings(cell).of(color).is_threatening());
    let is_countable = board
        .empty_cells()
        .flat_map(forcers)
        .filter(|&it| it)
        .count()
        <= 128;
    let mut found = Vec::new();
    for &a in forcing.keys().filter(|_| is_countable) {
        for (direction, distance) in Direction::ALL
            .into_iter()
            .flat_map(|d| (1..=4).map(move |n| (d, n)))
        {
            let points = [a, a.step(direction, distance)];
            found.extend(class(a, direction, distance).map(|class| (class, points)));
        }
    }
    found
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
    let [mut group_sums, mut peaks] = [[[0; LANES]; 3]; 2];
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
            peaks[group.kind] = array::from_fn(|i| peaks[group.kind][i].max(output[i]));
            if group.echoed.contains(&point) {
                context = sum([context, lanewise(&output, &head.echoes[group.class])].into_iter());
            }
        }
    }
    let mut bias = wide(&head.threats[Head::threat_row(&board)]);
    for (kind, owner) in [us, !us].into_iter().enumerate() {
        for (class, ends) in connections(position, owner) {
            bias = sum([bias, wide(&head.connections[kind][class])].into_iter());
            if ends.contains(&point) {
                context = sum([context, wide(&head.connection_echoes[kind][class])].into_iter());
            }
        }
    }
    let context = context.map(|lane| i64::from(lane as i16).clamp(0, ONE));

    let cells = summed(&promising).map(|row| row.map(|it| (it / 4).min(16 * ONE - 1)));
    let groups = group_sums.map(|row| row.map(|it| (it / 2).min(8 * ONE - 1)));
    let peaks = peaks.map(|row| row.map(|it| it / 2));
    let pools = [cells.concat(), groups.concat(), peaks.concat()].concat();
    let dense = |inputs: &[i64], rows: &[Words], bias, least: i64| {
        layer(inputs, |i| wide(&rows[i]), ONE, bias).map(|it| it.clamp(least, 16 * ONE - 1))
    };
    let bias = Words(bias.map(|lane| lane as i16));
    let hidden = dense(&pools, head.hidden.as_flattened(), &bias, 0);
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
