//! `--opening-rule`, for the rules that go by `OPENING`.

use pentad::Record;
use pentad::opening::OpeningRule;

use super::{ENGINE, MatchFolder};

#[test]
fn the_engine_plays_every_rule_and_the_steps_are_saved() {
    for &rule in OpeningRule::ALL {
        let (folder, engine) = (MatchFolder::new(), format!("'{ENGINE}' --seed 1"));
        let options =
            format!("--opening-rule {rule} --games 2 --nodes 300 --draw-after 8 --save g.sgf");
        let (report, notes) = folder.play(&engine, &engine, &options);
        assert_eq!(
            (report["opener"]["draws"].as_u64(), notes.as_str()),
            (Some(2), "")
        );
        for game in Record::all_from_bytes(folder.read("g.sgf").as_bytes()).unwrap() {
            let opening = game.main_line().unwrap().opening().unwrap();
            assert!(opening.rule() == rule && opening.is_settled());
        }
    }
}

#[test]
fn an_illegal_step_forfeits_with_the_reason() {
    for (a, b, note) in [
        (
            "STEPS_7,7_7,9",
            "",
            "A forfeits by illegal move: stone 2 must lie inside",
        ),
        (
            "STEPS_7,7_7,8_7,6_swap",
            "",
            "A forfeits by illegal move: swap comes after the end",
        ),
        (
            "7,7",
            "",
            "A forfeits by illegal move: answered OPENING with \"7,7\"",
        ),
        (
            "STEPS_7,7_7,8_7,6",
            "STEPS_hop",
            "B forfeits by illegal move: \"hop\" is no step",
        ),
        (
            "STEPS_7,7_7,8_7,6 STEPS_offer=6,7/8,7",
            "STEPS_7,5",
            "A forfeits by illegal move: 6,7 and 8,7 are twins",
        ),
    ] {
        let engines = [format!("sh mock.sh a {a}"), format!("sh mock.sh b {b}")];
        let options = "--opening-rule rif --games 1 --time 9000 --name-a A --name-b B";
        let (_, notes) = MatchFolder::new().play(&engines[0], &engines[1], options);
        assert!(notes.contains(note), "{notes}");
    }
}
