//! Finding problems in files, and drilling them.

use std::assert_matches;

use pentad::problem::{Problem, ProblemSet, Reply};
use pentad::record::RecordErrorKind;
use pentad::{Collection, Engine, Limits, Move, Point, RecordError};

const OPEN_THREE: &str = "AB[hh][ih][jh]AW[aa][ca][ea]";

fn read(file: &str) -> Result<ProblemSet, RecordError> {
    ProblemSet::read(&Collection::open(file.as_bytes(), None)?)
}

fn stones(file: &str) -> Vec<usize> {
    let problems = read(file).unwrap().problems;
    (problems.iter().map(|it| it.position().stones().len())).collect()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn judge(sgf: &str, moves: &[Move], attempt: &str, nodes: u64) -> Reply {
    let (problem, limits) = (
        &read(sgf).unwrap().problems[0],
        Limits::default().nodes(nodes),
    );
    let problem = Problem::from_sgf(&problem.to_sgf()).unwrap();
    (problem.judge(&mut Engine::new(), moves, point(attempt), &limits)).unwrap()
}

#[test]
fn problems_are_found_in_each_layout() {
    assert_eq!(stones("(;AB[hh]AW[aa];B[ii])(;AB[hh][ii]AW[aa])"), [2, 3]);
    assert_eq!(
        stones("(;AB[hh](;AW[aa];B[ii])(;AW[aa][bb];C[Hard];B[ii]))"),
        [2, 3]
    );
    assert_eq!(stones("(;AB[hh]PL[W];W[aa];AB[ii][jj];W[bb])"), [1, 4]);
    assert_eq!(stones("1. h8 i9 j7\n1. h8 a1 i8 a2 j8"), [3, 5]);
    let library = "(;B[hh]C[Start];W[ii];B[jj](;W[aa]LB[gg:a];B[gg]LB[ff:c];W[ff])(;W[bb];B[cc]))";
    assert_eq!(stones(library), [4, 5]);
}

#[test]
fn a_bad_game_is_named_and_a_finished_one_is_no_problem() {
    let set = read("(;AB[hh];W[aa])(;B[hh];W[hh])").unwrap();
    assert_eq!((set.problems.len(), set.skipped[0].0), (1, 2));
    let error = read("h8 a1 i8 a2 j8 a3 k8 a4 l8").unwrap_err();
    assert_eq!(error.kind(), RecordErrorKind::Missing);
}

#[test]
fn a_key_is_the_same_in_every_orientation_and_release() {
    let key = |sgf: &str| Problem::from_sgf(sgf).unwrap().key();
    assert_eq!(key("(;AB[hh]AW[ab]PL[B])"), key("(;AW[no]AB[hh]PL[B])"));
    assert_ne!(key("(;AB[hh]AW[ab]PL[B])"), key("(;AB[hh]AW[ab]PL[W])"));
    assert_eq!(
        key("(;AB[hh]AW[ab]PL[B])"),
        "15x15 freestyle 044a9bf2dfca8830"
    );
}

#[test]
fn every_winning_move_is_accepted_and_defended() {
    let sgf = format!("(;{OPEN_THREE};B[kh];W[lh];B[gh])");
    assert_eq!(
        judge(&sgf, &[], "k8", 10_000),
        Reply::Wins(point("l8").into())
    );
    for attempt in ["g8", "f8", "l8"] {
        let reply = judge(
            &format!("(;{OPEN_THREE}AB[gi][gj][ki][kj][fi][li]PL[B])"),
            &[],
            attempt,
            200_000,
        );
        assert!(
            matches!(reply, Reply::Wins(Move::Play(_))),
            "{attempt}: {reply:?}"
        );
    }
    let moves = ["k8", "l8"].map(|it| point(it).into());
    assert_eq!(judge(&sgf, &moves, "g8", 10), Reply::Solved);
}

#[test]
fn a_quiet_move_that_keeps_the_win_is_accepted() {
    let two_threes = "(;AB[hh][ih][jh][cj][ck][cl]AW[aa][oa][oo]PL[B])";
    assert_matches!(judge(two_threes, &[], "h1", 500_000), Reply::Wins(_));
}

#[test]
fn a_move_that_loses_or_is_a_foul_fails_whatever_the_file_says() {
    let race = "(;AB[hh][ih][jh]AW[cc][dc][ec];B[oo])";
    assert_matches!(judge(race, &[], "o15", 10_000), Reply::Fails(Some(_)));
    let renju = "(;RU[4]AB[fh][gh][hf][hg]AW[aa][ca][ea][ga];B[hh])";
    assert_eq!(judge(renju, &[], "h8", 10_000), Reply::Fails(None));
}

#[test]
fn only_the_files_own_solution_is_taken_on_trust() {
    let sgf = "(;AB[hh]AW[ii]PL[B](;B[gi];W[ig])(;B[aa]))";
    assert_eq!(
        judge(sgf, &[], "g9", 2_000),
        Reply::Listed(point("i7").into())
    );
    assert_eq!(judge(sgf, &[], "a1", 2_000), Reply::Unproved);
    let (problem, limits) = (
        Problem::from_sgf(sgf).unwrap(),
        Limits::default().nodes(2_000),
    );
    let line = problem.solution(&Engine::new(), &[], &limits).unwrap();
    assert_eq!(line, [point("g9"), point("i7")]);
}
