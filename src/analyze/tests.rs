use rand::RngExt;

use super::*;
use crate::board::testing::seeded;
use crate::game::{BoardSize, Outcome, Rule, Variant};
use crate::record::Record;

/// Black has three points left, and after one move each the last is forbidden.
const MUST_PASS: &str = "(;SZ[7]RU[4]AB[eg][ad][ga][ff][bg][eb][gb][bb][bf][fd][ef][df][db][gf][gc][gd]\
    [bc][ae][be][ea][cd][ac][fe][af][fb]AW[fg][ee][de][fc][dd][ec][ab][gg][dc][ce][ca][cg][cb][bd]\
    [cf][ba][aa][fa][dg][ag][cc]PL[B])";

fn advice(position: &Position, nodes: u64) -> Advice {
    let query = Query::new(position, &Limits::default().nodes(nodes));
    query.search(&mut Engine::new(), |_| {}).unwrap()
}

/// Who the score says wins, and how the line ends.
fn claim_and_end(position: &Position, line: &Line) -> Option<(Outcome, Option<Outcome>)> {
    let (mut end, us) = (position.clone(), position.to_move());
    line.moves.iter().try_for_each(|&it| end.make(it)).unwrap();
    let winner = if line.score.win_in()? > 0 { us } else { !us };
    Some((Outcome::Win(winner), end.outcome()))
}

#[test]
fn black_passes_in_place_of_a_foul_unless_passing_is_barred() {
    let game = Record::from_bytes(MUST_PASS.as_bytes())
        .unwrap()
        .main_line()
        .unwrap();
    let mut position = game.position().clone();
    let solved = solve::auto(&position, &Limits::default()).unwrap();
    assert_eq!(solved.verdict, Verdict::Draw);
    assert_eq!(advice(&position, 100).score(), Score::DRAW);

    let mut only_a_foul = position.clone();
    only_a_foul.make(Point::new(3, 0)).unwrap();
    only_a_foul.make(Point::new(4, 3)).unwrap();
    let solved = solve::auto(&only_a_foul, &Limits::default()).unwrap();
    assert_eq!(
        (solved.verdict, solved.moves()[0]),
        (Verdict::Draw, Move::Pass)
    );
    assert_eq!(advice(&only_a_foul, 100).pass, Some(Score::DRAW));

    position.bar_passing();
    let barred = advice(&position, 100);
    assert_eq!((barred.score().win_in(), barred.pass), (Some(-3), None));
}

#[test]
fn a_caro_line_takes_the_block_that_wins() {
    let moves = "10,3 5,7 9,6 3,9 10,4 4,9 8,7 10,5 4,5 8,3 5,5 6,9 9,9 5,6 8,5 10,8 9,5 6,5";
    let position = format!("15 caro: {moves}").parse().unwrap();
    let found = Engine::new().search(&position, &Limits::default().nodes(20_000));
    let line = &found.unwrap().lines[0];
    let white = Outcome::Win(Color::White);
    assert_eq!(claim_and_end(&position, line), Some((white, Some(white))));
}

#[test]
fn forced_lines_end_as_their_scores_say_under_every_rule() {
    let (mut rng, mut engine, mut forced) = (seeded(1), Engine::new(), 0);
    let limits = Limits::default().nodes(600).lines(2);
    for rule in Rule::ALL.into_iter().cycle().take(150) {
        let mut position = Position::new(Variant::new(BoardSize::default(), rule));
        while position.stones().len() < 20 && position.outcome().is_none() {
            _ = position.play(Point::new(rng.random_range(3..11), rng.random_range(3..11)));
        }
        let Ok(advice) = Query::new(&position, &limits).search(&mut engine, |so_far| {
            for (claim, end) in so_far
                .lines
                .iter()
                .filter_map(|it| claim_and_end(&position, it))
            {
                assert!(end.is_none_or(|end| end == claim), "{position}");
            }
        }) else {
            continue;
        };
        for (claim, end) in advice
            .analysis
            .lines
            .iter()
            .filter_map(|it| claim_and_end(&position, it))
        {
            assert_eq!(end, Some(claim), "{position}");
            forced += 1;
        }
    }
    assert!(forced > 100, "{forced}");
}

#[test]
fn an_opening_rule_confines_stones_and_joins_twins() {
    let under = |rule: &str, moves: &str, lines| {
        let position = format!("15 renju: {moves}").parse().unwrap();
        let limits = Limits::default().depth(1).lines(lines);
        Query::new(&position, &limits).under(rule.parse().unwrap())
    };
    let firsts = |query: &Query| -> Vec<Point> {
        let lines = query
            .search(&mut Engine::new(), |_| {})
            .unwrap()
            .analysis
            .lines;
        lines.iter().map(|line| line.moves[0]).collect()
    };
    for (rule, offers) in [
        ("rif", 8),
        ("yamaguchi", 8),
        ("soosyrv-8", 8),
        ("taraguchi-10", 10),
    ] {
        let query = under(rule, "h8 i9 i8 h9", 0).unwrap();
        let points = firsts(&query);
        assert_eq!(points.len(), offers);
        assert_eq!(query.opening.unwrap().check_offers(&points), Ok(()));
    }
    let size = BoardSize::default();
    let third = firsts(&under("pro", "h8 i9", 5).unwrap());
    assert!(third.iter().all(|&it| Zone::Outside(5).contains(size, it)));
    assert_eq!(firsts(&under("rif", "h8", 9).unwrap()).len(), 2);
    assert!(under("rif", "a1", 1).is_err());
    assert_eq!(under("rif", "h8 i9 i8 h9 g8", 1).unwrap().offers(), None);
}

#[test]
fn an_open_three_among_scattered_stones_has_its_two_defences() {
    let mut position = Position::new(Variant::new(BoardSize::INFINITE, Rule::Freestyle));
    let scattered = (0..900).map(|it| Point::new(it % 90 * 21, it / 90 * 15));
    let three = [(-50, -50), (-90, -90), (-49, -50), (-80, -90), (-48, -50)];
    for point in scattered.chain(three.map(|(x, y)| Point::new(x, y))) {
        position.play(point).unwrap();
    }
    let found = Query::new(&position, &Limits::default().nodes(50_000)).defences();
    assert_eq!(found.defences, [Point::new(-51, -50), Point::new(-47, -50)]);
    assert_eq!(found.undecided, []);
}

#[test]
fn the_unbounded_board_has_the_defences_of_a_large_one() {
    for rule in ["freestyle", "renju"] {
        // White's far three makes fours, and the two beside it could help to.
        let moves = "15,15 5,5 16,15 6,5 4,5 7,5 25,25 5,24 26,5 6,24 17,15";
        let [bounded, unbounded] = ["32", "infinite"].map(|board| {
            let position = format!("{board} {rule}: {moves}").parse().unwrap();
            let found = solve::defences(&position, &Limits::default().nodes(60_000)).unwrap();
            let mut unrefuted = [found.defences, found.undecided].concat();
            unrefuted.sort_unstable();
            (found.threat.is_some(), unrefuted)
        });
        assert_eq!(bounded, unbounded, "{rule}");
    }
}

fn table(moves: &str, limits: &Limits, engines: usize) -> (Query, FifthMoves) {
    let position = format!("15 renju: {moves}").parse().unwrap();
    let query = Query::new(&position, limits)
        .under(OpeningRule::Soosyrv8)
        .unwrap();
    let mut table = query.fifth_moves().unwrap();
    table.fill(
        &mut (0..engines).map(|_| Engine::new()).collect::<Vec<_>>(),
        |_, _| {},
    );
    (query, table)
}

#[test]
fn each_fifth_move_has_the_score_of_a_search_of_its_own_on_any_number_of_threads() {
    let limits = Limits::default().nodes(3_000);
    let (query, alone) = table("h8 i9 i8 h9", &limits, 1);
    let rows = alone.rows();
    assert_eq!(table("h8 i9 i8 h9", &limits, 3).1.rows(), rows);
    assert!(
        rows.len() == 8
            && rows.is_sorted_by(|one, next| one.assessment.score >= next.assessment.score)
    );
    let points: Vec<Point> = rows.iter().map(|it| it.point).collect();
    assert_eq!(query.opening.unwrap().check_offers(&points), Ok(()));
    for row in rows {
        let found = examine(
            &mut Engine::new(),
            alone.knowledge(row.point).unwrap().0,
            &limits,
        );
        assert_eq!(
            found.unwrap().value().unwrap().one_ply_earlier(),
            row.assessment
        );
    }
}

#[test]
fn a_table_has_all_its_rows_however_it_is_limited() {
    let stop = crate::StopSignal::default();
    stop.raise();
    let limits = Limits::default();
    for limits in [
        limits.clone().stop_on(&stop),
        limits.clone().time(Duration::ZERO),
        limits.depth(2),
    ] {
        assert_eq!(table("h8 h9 i9 g7", &limits, 2).1.rows().len(), 8);
    }
}

#[test]
fn only_what_the_solver_has_shown_is_proved() {
    let (position, mut engine) = ("h8 a1 i8 a15 j8 o1 k8".parse().unwrap(), Engine::new());
    let query = Query::new(&position, &Limits::default().nodes(2_000).lines(2));
    let advice = query.search(&mut engine, |_| {}).unwrap();
    let value = |found: Knowledge| found.value().map(|it| (it.score.win_in(), it.is_proved));
    assert_eq!(
        value(query.knowledge_so_far(&advice.analysis, 0)),
        Some((Some(-2), false))
    );
    assert_eq!(value(query.knowledge(&advice, 0)), Some((Some(-2), true)));

    let even = "h8 i9".parse().unwrap();
    let query = Query::new(&even, &Limits::default().nodes(500));
    let mut false_claim = query.search(&mut engine, |_| {}).unwrap();
    false_claim.analysis.lines[0].score = Score::win(9);
    let mut found = query.knowledge_so_far(&false_claim.analysis, 0);
    found.prove(&even, &Limits::default().nodes(5_000));
    assert_eq!(value(found), Some((Some(9), false)));
}
