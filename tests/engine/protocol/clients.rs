//! What pygomo expects, and weaker opponents.

use std::collections::BTreeSet;

use super::driver::{Brain, QUICK};

#[test]
fn stop_ends_a_search() {
    let mut brain = Brain::launch(&["--time", "3600000"]);
    assert_ne!(brain.ask_move("TURN 7,7\nSTOP").to_string(), "7,7");
}

#[test]
fn the_last_message_is_the_best_line_in_the_words_of_pygomo() {
    let request = "YXBOARD\n7,7,2\nDONE\nYXNBEST 2";
    let (messages, answer) = Brain::launch(&["--depth", "3"]).ask_in_full(request);
    assert_eq!(messages.len(), 2);
    let words: Vec<&str> = messages.last().unwrap().split(' ').collect();
    let names: Vec<&str> = words.iter().copied().step_by(2).take(7).collect();
    assert_eq!(names, ["depth", "multipv", "ev", "n", "n/ms", "tm", "pv"]);
    assert_eq!([words[1], words[3], words[13]], ["3-3", "1", &answer]);
}

#[test]
fn about_names_what_is_not_the_default() {
    let mut brain = Brain::launch(&["--level", "2", "--eval", "segments"]);
    assert!(
        brain
            .ask("ABOUT")
            .ends_with(r#", level="2", eval="segments""#)
    );
    for (strength, level) in [(0, 1), (50, 4), (99, 6)] {
        let about = brain.ask(format!("INFO strength {strength}\nABOUT"));
        assert!(about.contains(&format!("level=\"{level}\"")), "{about}");
    }
    assert!(!brain.ask("INFO strength 100\nABOUT").contains("level"));

    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1/weights.toml");
    assert!(
        Brain::launch(&["--weights", weights])
            .ask("ABOUT")
            .contains(", weights=\"")
    );
    assert!(Brain::launch(QUICK).ask("ABOUT").ends_with("authors\""));
}

#[test]
fn a_level_needs_no_limit_and_varies_its_answer_by_the_seed() {
    let answers = |seed| {
        let mut brain = Brain::launch(&["--level", "4", "--time", "3600000", "--seed", seed]);
        [(); 8].map(|()| {
            brain.expect_ok("START 15");
            brain.ask("TURN 7,7")
        })
    };
    let first = answers("1");
    assert!(BTreeSet::from(first.clone()).len() >= 3, "{first:?}");
    assert_eq!(first, answers("1"));
    assert_ne!(first, answers("2"));
}
