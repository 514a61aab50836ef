//! Any stones under any rule on any board, reachable in play or not, get an empty point in reply.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pentad_fuzz::{CAPS, answers};
use pentad_protocol::{Command, Owner, Point, Reply, Setting, Stone};

const RULES: [u64; 5] = [0, 1, 4, 8, 9];
const OWNERS: [Owner; 3] = [Owner::Engine, Owner::Opponent, Owner::Nobody];
/// Where groups lie on the unbounded board, along its diagonal.
const ISLANDS: [i64; 4] = [0, 40, -1_000_000_000, 1_000_000_000 - 31];

fuzz_target!(|bytes: &[u8]| {
    if let Some((&[width, height, rule, lines], rest)) = bytes.split_first_chunk() {
        let sides = (width < 192).then(|| [width, height].map(|byte| 3 + i64::from(byte % 30)));
        check(
            sides,
            RULES[usize::from(rule % 5)],
            lines % 4,
            &stones(sides, rest),
        );
    }
});

fn stones(sides: Option<[i64; 2]>, bytes: &[u8]) -> Vec<Stone> {
    let mut stones: Vec<Stone> = Vec::new();
    for &[x, y, kind] in bytes.as_chunks().0 {
        let (x, y) = (i64::from(x), i64::from(y));
        let island = ISLANDS[usize::from(kind / 64)];
        let point = match sides {
            Some([width, height]) => Point::new(x % width, y % height),
            None => Point::new(island + x % 32, island + y % 32),
        };
        if stones.iter().all(|stone| stone.point != point) {
            let owner = OWNERS[usize::from(kind % 5 % 3)];
            stones.push(Stone { point, owner });
        }
    }
    stones
}

/// Asks for a move, or for an analysis if `lines` is not zero.
fn check(sides: Option<[i64; 2]>, rule: u64, lines: u8, stones: &[Stone]) {
    let start = sides.map_or("START infinite".into(), |[width, height]| {
        format!("RECTSTART {width},{height}")
    });
    let rule = Command::Info(Setting::Rule(rule));
    let request = match lines {
        0 => Command::Board(stones.to_vec()).to_string(),
        _ => format!("{}\nYXNBEST {lines}", Command::YxBoard(stones.to_vec())),
    };
    let is_full = sides.is_some_and(|[width, height]| stones.len() as i64 == width * height);
    match &answers(format!("{CAPS}{start}\n{rule}\n{request}").into_bytes())[..] {
        [Reply::Ok, Reply::Error(_)] if is_full => {}
        [Reply::Ok, Reply::Points(points)] if points.len() == 1 => {
            assert!(stones.iter().all(|stone| stone.point != points[0]));
        }
        other => panic!("{other:?} for\n{start}\n{rule}\n{request}"),
    }
}
