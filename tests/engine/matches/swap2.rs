//! `--opening-rule swap2`.

use super::{ENGINE, MatchFolder, counts};

const ONE_GAME: &str = "--opening-rule swap2 --games 1 --time 9000 --name-a A --name-b B";
const THREE: &str = "7,7_8,8_9,12";

#[test]
fn each_way_through_settles_the_colours() {
    // A's answers, B's, A's colour, and the last stone that A is then shown.
    for (a, b, color, shown) in [
        ("", "SWAP", "W", "9,12,2\nDONE"),
        ("", "12,12", "B", "12,12,2\nDONE"),
        ("SWAP", "12,12_14,9", "B", "0,2,2\nDONE"),
        ("14,14", "12,12_14,9", "W", "14,14,1\n0,2,2\nDONE"),
    ] {
        let folder = MatchFolder::new();
        let (report, notes) = folder.play(
            &format!("sh mock.sh a {THREE} {a} 0,0 1,0 2,0 3,0 4,0"),
            &format!("sh mock.sh b {b} 0,2 2,2 4,2 6,2 8,2 10,2"),
            &format!("{ONE_GAME} --save games.sgf"),
        );
        assert_eq!(counts(&report), [1, 0, 0, 0], "{notes}");
        let sgf = folder.read("games.sgf");
        assert!(sgf.contains(&format!("P{color}[A]")) && sgf.contains(&format!("RE[{color}+]")));
        assert!(
            sgf.contains("A places three stones") && sgf.contains(" takes "),
            "{sgf}"
        );
        assert!(folder.read("a.log").contains(shown), "{a} {b}");
        assert!(
            folder
                .read("b.log")
                .contains("SWAP2BOARD\n7,7\n8,8\n9,12\nDONE\n")
        );
    }
}

#[test]
fn an_engine_that_refuses_bare_stones_is_given_their_owners() {
    let folder = MatchFolder::new();
    let a = format!("sh mock.sh a {THREE} 0,0 1,0 2,0 3,0 4,0");
    let (report, notes) = folder.play(&a, "sh mock.sh b owners:SWAP 0,2 2,2 4,2 6,2", ONE_GAME);
    assert_eq!(counts(&report), [1, 0, 0, 0], "{notes}");
    assert!(
        folder
            .read("b.log")
            .contains("SWAP2BOARD\n7,7,2\n8,8,1\n9,12,2\nDONE\n")
    );
}

#[test]
fn a_wrong_step_forfeits() {
    for (a, b, note) in [
        (
            "SWAP",
            "",
            "A forfeits by illegal move: answered SWAP2BOARD with \"SWAP\"",
        ),
        (
            "7,7_8,8_7,7",
            "",
            "A forfeits by illegal move: 7,7 is occupied",
        ),
        (THREE, "1,1_2,2_3,3", "B forfeits by illegal move"),
        (
            THREE,
            "refuse",
            "B forfeits by refusal: answered SWAP2BOARD",
        ),
        (
            "7,7_8,8_9,12 3,3_4,4",
            "1,1_2,2",
            "A forfeits by illegal move",
        ),
    ] {
        let engines = [format!("sh mock.sh a {a}"), format!("sh mock.sh b {b}")];
        let (report, notes) = MatchFolder::new().play(&engines[0], &engines[1], ONE_GAME);
        assert!(notes.contains(note), "{notes}");
        assert_eq!(report["wins"], u64::from(note.starts_with('B')));
    }
}

#[test]
fn the_engine_takes_either_seat() {
    let folder = MatchFolder::new();
    let engine = format!("'{ENGINE}' --seed 1");
    let options = "--opening-rule swap2 --games 2 --nodes 500 --draw-after 20 --save games.sgf";
    let (report, notes) = folder.play(&engine, &engine, options);
    assert_eq!((report["games"].as_u64(), notes.as_str()), (Some(2), ""));
    assert_eq!(
        folder.read("games.sgf").matches(" #2 places three").count(),
        1
    );
}
