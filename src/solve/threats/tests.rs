use std::ops::ControlFlow;

use rand::RngExt;

use super::oracle::{Oracle, has_five};
use super::search::{Progress, Search};
use super::*;
use crate::board::testing::{
    after, legal_moves, loses_within, move_wins, random_position, seeded, shifted, variant,
    wins_within,
};
use crate::game::{BoardSize, Color, Outcome, Rule, Stone, Variant};
use crate::solve::{Method, winning_moves};

/// Has the checker confirm the proof of a win, and the referee its line.
fn confirm(position: &Position, solution: &Solution<Point>) {
    let Some(proof) = &solution.proof else {
        return assert_ne!(solution.verdict, Verdict::Win);
    };
    assert_eq!(proof.verify(), Ok(()), "{}", proof.to_sgf());
    let mut end = position.clone();
    for &point in &solution.line {
        assert_eq!(end.outcome(), None);
        end.play(point).unwrap();
    }
    assert_eq!(end.outcome(), Some(Outcome::Win(position.to_move())));
}

/// Random positions in which nobody has a five to make, under each rule in turn.
fn quiet_positions(seed: u64, side: u32, stones: usize) -> impl Iterator<Item = Position> {
    let mut rng = seeded(seed);
    Rule::ALL.into_iter().cycle().map(move |rule| {
        loop {
            let (game, black) = (variant(side, side, rule), rng.random_range(0.3..0.7));
            let position = random_position(&mut rng, game, (stones, side as i32), black);
            if !Color::BOTH.iter().any(|&color| has_five(&position, color)) {
                return position;
            }
        }
    })
}

#[test]
fn wins_by_fours_are_all_found_and_shortest() {
    let mut wins = 0;
    for mut position in quiet_positions(1, 7, 22).take(120) {
        let solution = vcf(&position, &Limits::default()).unwrap();
        confirm(&position, &solution);
        let plies = solution.is_shortest.then_some(solution.line.len());
        let expected = Oracle::default().plies_by_fours(&mut position);
        assert_eq!(plies, expected, "{position:?}");
        assert_ne!(solution.verdict, Verdict::Unknown);
        wins += usize::from(plies > Some(3));
    }
    assert!(wins >= 5, "only {wins} wins took more than one four");
}

#[test]
fn wins_by_threats_are_all_found() {
    let mut rng = seeded(2);
    let mut wins = 0;
    for rule in Rule::ALL.into_iter().cycle().take(100) {
        let game = variant(5, 4, rule).with_connect(4).unwrap();
        let mut position = random_position(&mut rng, game, (8, 5), 0.5);
        if position.outcome().is_none() {
            let solution = vct(&position, &Limits::default()).unwrap();
            confirm(&position, &solution);
            let mut oracle = Oracle::default();
            let expected = oracle.wins_by_threats(&mut position);
            let verdict = if expected {
                Verdict::Win
            } else {
                Verdict::NoWin
            };
            assert_eq!(solution.verdict, verdict, "{position:?}");
            wins += usize::from(expected && oracle.plies_by_fours(&mut position).is_none());
        }
    }
    assert!(wins >= 3, "only {wins} wins took more than fours");
}

#[test]
fn no_win_by_threats_is_shorter_than_the_shortest() {
    let mut shortened = 0;
    for position in quiet_positions(7, 8, 16).take(150) {
        let limits = Limits::default().nodes(30_000);
        let solution = vct(&position, &limits).unwrap();
        confirm(&position, &solution);
        if solution.is_shortest && solution.line.len() > 3 {
            let plies = solution.line.len();
            let within = |plies| {
                any_vct(&position, &Limits::default().plies(plies))
                    .unwrap()
                    .verdict
            };
            assert_eq!(
                [within(plies), within(plies - 2)],
                [Verdict::Win, Verdict::Unknown]
            );
            // Every win in five plies is one by threats, so the referee can tell.
            assert!(
                !wins_within(&mut position.clone(), (plies - 2).min(5)),
                "{position}"
            );
            shortened += usize::from(any_vct(&position, &limits).unwrap().line.len() > plies);
        }
    }
    assert!(shortened >= 3, "only {shortened} wins were shortened");
}

#[test]
fn the_winning_moves_are_those_that_the_referee_finds() {
    let mut several = 0;
    for mut position in quiet_positions(8, 7, 16).take(30) {
        let within = |method| {
            let found = winning_moves(
                &position,
                method,
                &Limits::default().plies(5).nodes(400_000),
            );
            found
                .unwrap()
                .solutions
                .iter()
                .map(|it| (it.plies, it.point))
                .collect::<Vec<_>>()
        };
        let (by_fours, by_threats) = (within(Method::Vcf), within(Method::Vct));
        let mut expected = Vec::new();
        for point in legal_moves(&position) {
            let plies = [3, 5]
                .into_iter()
                .find(|&it| move_wins(&mut position, point, it));
            expected.extend(plies.map(|plies| (plies, point)));
        }
        assert!(
            expected.iter().all(|it| by_threats.contains(it)),
            "{position}"
        );
        for &(plies, point) in &by_threats {
            assert!(
                after(&mut position, point, |next| loses_within(next, plies - 1)),
                "{position}"
            );
        }
        assert!(
            by_fours
                .iter()
                .all(|it| by_threats.iter().any(|win| win.1 == it.1))
        );
        several += usize::from(by_threats.len() > 1);
    }
    assert!(several >= 3);
}

/// Confirms each win that a short search finds, and counts those that need more than fours.
fn confirmed_threats(positions: impl Iterator<Item = Position>) -> usize {
    let needs_threat = |position: &Position| {
        let solution = vct(position, &Limits::default().nodes(2_000)).unwrap();
        confirm(position, &solution);
        (solution.proof).is_some_and(|proof| proof.to_sgf().contains("[]"))
    };
    positions.filter(needs_threat).count()
}

#[test]
fn wins_by_threats_pass_the_checker_under_every_rule() {
    assert!(confirmed_threats(quiet_positions(3, 9, 22).take(200)) >= 15);
}

#[test]
fn wins_by_threats_pass_the_checker_among_many_fouls() {
    let mut rng = seeded(4);
    let game = variant(9, 9, Rule::Renju);
    let positions = (0..300).map(|_| random_position(&mut rng, game, (30, 9), 0.6));
    assert!(confirmed_threats(positions) >= 10);
}

#[test]
fn wins_by_threats_pass_the_checker_on_the_unbounded_board() {
    let far_off = |position| shifted(&position, BoardSize::INFINITE, (-5_000_000, 999_999_990));
    assert!(confirmed_threats(quiet_positions(5, 7, 12).take(60).map(far_off)) >= 5);
}

fn two_open_twos() -> Position {
    let mut position = Position::new(variant(15, 15, Rule::Freestyle));
    for (x, y) in [(5, 7), (6, 7), (7, 5), (7, 6)] {
        position
            .place(Point::new(x, y), Stone::Player(Color::Black))
            .unwrap();
    }
    position
}

#[test]
fn every_limit_gives_unknown() {
    let position = two_open_twos();
    let verdict = |budget| vct(&position, &budget).unwrap().verdict;
    assert_eq!(verdict(Limits::default().plies(5)), Verdict::Win);
    for budget in [
        Limits::default().plies(4),
        Limits::default().nodes(3),
        Limits::default().memory(100),
    ] {
        assert_eq!(verdict(budget), Verdict::Unknown);
    }
    assert_eq!(
        vcf(&position, &Limits::default()).unwrap().verdict,
        Verdict::NoWin
    );
}

#[test]
fn a_watcher_can_end_the_search() {
    let budget = Limits::default().watch(|_| ControlFlow::Break(()));
    let mut stopped = quiet_positions(6, 15, 40).map(|position| vct(&position, &budget).unwrap());
    let solution = stopped.find(|it| it.verdict == Verdict::Unknown).unwrap();
    assert_eq!(solution.nodes, 1024);
}

/// Each four is forced by the one before, in a staircase that ends in a double four.
fn staircase(steps: i32) -> Position {
    let mut position = Position::new(Variant::new(BoardSize::INFINITE, Rule::Freestyle));
    let mut place = |x, y, stone| position.place(Point::new(x, y), stone).unwrap();
    let black = Stone::Player(Color::Black);
    place(0, 0, black);
    for step in 0..steps {
        // The segment runs from one corner to the next: corner, two stones, the block, corner.
        let (x, y) = (4 * ((step + 1) / 2), 4 * (step / 2));
        let (dx, dy) = if step % 2 == 0 { (1, 0) } else { (0, 1) };
        place(x - dx, y - dy, Stone::Neutral);
        place(x + 5 * dx, y + 5 * dy, Stone::Neutral);
        place(x + 3 * dx + dy, y + 3 * dy + dx, Stone::Neutral);
        let stones: &[i32] = if step + 1 == steps {
            &[1, 2, 3]
        } else {
            &[1, 2]
        };
        for i in stones {
            place(x + i * dx, y + i * dy, black);
        }
    }
    position
}

#[test]
fn a_line_of_eighty_fours_is_found() {
    let position = staircase(80);
    let solution = vcf(&position, &Limits::default()).unwrap();
    confirm(&position, &solution);
    assert!(solution.line.len() > 150, "{}", solution.line.len());
}

/// The idle threes can be played out in 3^30 ways.
#[test]
fn a_win_by_fours_is_found_among_many_idle_fours() {
    let mut position = staircase(6);
    for row in 0..30 {
        let stones = [Color::White, Color::Black, Color::Black, Color::Black];
        for (x, color) in (100..).zip(stones) {
            (position.place(Point::new(x, 10 * row), Stone::Player(color))).unwrap();
        }
    }
    let solution = vcf(&position, &Limits::default().nodes(5_000)).unwrap();
    confirm(&position, &solution);
    assert_eq!(solution.verdict, Verdict::Win);
}

#[test]
fn a_search_that_is_paused_often_reaches_the_same_verdict() {
    let mut pauses = 0;
    for position in quiet_positions(7, 7, 20).take(40) {
        let mut meter = Meter::start(&Limits::default());
        let fours = Fours::new(Board::new(&position), meter.clone(), 1 << 16);
        let mut search = Search::new(fours, position.to_move());
        let mut turns = (20..).map(|nodes| {
            meter.cap(nodes);
            search.run(&mut meter, usize::MAX)
        });
        let verdict = loop {
            match turns.next().unwrap() {
                Progress::Paused => pauses += 1,
                Progress::Won(root) => {
                    let steps = search.proof(root);
                    assert_eq!(Proof::new(&position, steps).verify(), Ok(()));
                    break Verdict::Win;
                }
                Progress::Refuted => break Verdict::NoWin,
                Progress::CutShort | Progress::Stuck => break Verdict::Unknown,
            }
        };
        assert_eq!(verdict, vct(&position, &Limits::default()).unwrap().verdict);
    }
    assert!(pauses >= 40, "only {pauses} pauses");
}
