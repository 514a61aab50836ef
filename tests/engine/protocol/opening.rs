//! The other opening rules: by `OPENING`, by `--opening-rule`, and as Yixin-Board asks.

use pentad::opening::{Opening, OpeningRule, Step};
use pentad::{BoardSize, Point, Rule, Variant};

use super::driver::{Brain, QUICK, point};
use super::gui::launch_gui;

#[test]
fn an_opening_is_answered_by_steps_or_by_what_is_wrong() {
    let mut brain = Brain::launch(&["--nodes", "5000", "--rule", "renju"]);
    for (request, answer) in [
        ("OPENING pro", "STEPS 7,7"),
        ("opening Yamaguchi 7,7 7,8 8,8 declare=1", "STEPS swap"),
        (
            "OPENING rif 7,7 7,8 8,8 6,6 offer=0,0/8,7",
            "STEPS keep=0,0",
        ),
        (
            "OPENING rif 7,7 7,9",
            "ERROR stone 2 must lie inside the central 3x3",
        ),
        (
            "OPENING rif dance",
            "ERROR \"dance\" is no step of an opening",
        ),
        ("OPENING", "ERROR expected an opening rule, found ''"),
    ] {
        assert_eq!(brain.ask(request), answer);
    }
}

#[test]
fn ordinary_moves_obey_the_opening_rule() {
    let launch = |rule| Brain::launch(&[QUICK, &["--opening-rule", rule]].concat());
    let mut brain = launch("long-pro");
    assert_eq!(brain.ask_move("BEGIN"), Point::new(7, 7));
    let Point { x, y } = brain.ask_move("TURN 8,8");
    assert_eq!(x.abs_diff(7).max(y.abs_diff(7)), 4);

    let mut brain = launch("swap-first");
    assert_eq!(brain.ask("TURN 7,7"), "SWAP");
    brain.ask_move("TURN 8,8");
    brain.ask_move("BOARD\n7,7,2\nDONE");
    assert_eq!(brain.ask("INFO swapable 1\nBOARD\n7,7,2\nDONE"), "SWAP");
}

#[test]
fn yixin_board_is_taken_through_soosorv() {
    let mut brain = launch_gui(0);
    let mut ask = |step: &str, points: &[Point]| -> Vec<Vec<String>> {
        let block: String = points
            .iter()
            .flat_map(|it| [it.to_string(), "\n".into()])
            .collect();
        let done = if points.is_empty() { "" } else { "done\n" };
        let request = format!("INFO rule 2\nyxsoosorvstep{step}\n{block}{done}yxshowforbid");
        let (messages, reply) = brain.ask_in_full(request);
        assert_eq!(reply, "FORBID .");
        let answers = messages.iter().filter_map(|it| it.strip_prefix("SOOSORV "));
        answers
            .map(|it| it.split(' ').map(String::from).collect())
            .collect()
    };
    let at = |words: &Vec<String>| point(&words[1..3].join(","));

    let three = ask("1", &[]);
    assert_eq!(
        three.iter().map(|it| &it[0]).collect::<Vec<_>>(),
        ["MOVE1", "MOVE2", "MOVE3"]
    );
    let mut stones: Vec<Point> = three.iter().map(at).collect();
    assert_eq!(ask("2", &stones)[0][0], "SWAP1");
    let fourth = &ask("3", &stones)[0];
    stones.push(at(fourth));
    assert_eq!(ask(&format!("4 {}", fourth[3]), &stones)[0][0], "SWAP2");
    let fifths = ask("5 8", &stones);
    assert_eq!([&fifths[0][1], &fifths[9][1]], ["REFRESH", "DONE"]);
    let offers: Vec<Point> = fifths[1..9].iter().map(at).collect();
    let kept = &ask("6", &[&stones[..], &offers].concat())[0];
    assert_eq!([&fourth[0], &kept[0]], ["MOVE4", "MOVE5C"]);
    let rest = [Step::Declare(8), Step::Offer(offers), Step::Keep(at(kept))];
    let steps = stones.into_iter().map(Step::Place).chain(rest);
    let renju = Variant::new(BoardSize::default(), Rule::Renju);
    assert!(
        Opening::from_steps(OpeningRule::Soosyrv8, renju, steps)
            .unwrap()
            .is_settled()
    );

    let points = super::driver::points;
    assert_eq!(ask("4 8", &points("7,7 8,8 5,5 8,7")), [["SWAP2", "YES"]]);
    assert_eq!(ask("4 1", &points("7,7 7,8 8,8 0,0")), [["SWAP2", "NO"]]);
    // The GUI does not mind twins.
    assert_eq!(
        ask("6", &points("7,7 7,8 7,6 7,5 6,7 8,7")),
        [["MOVE5C", "6", "7"]]
    );
    let refusal = brain.ask("yxsoosorvstep2\n7,7\ndone");
    assert_eq!(
        refusal,
        "ERROR this step of Soosyrv-8 needs 3 stones, found 1"
    );
}
