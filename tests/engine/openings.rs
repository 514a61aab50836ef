//! Names, `engine openings`, and renju's pass.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::Folder;

#[test]
fn analysis_and_review_name_the_opening() {
    let folder = Folder::new();
    for command in ["analyze", "review"] {
        let command = format!("{command} --rule renju --nodes 100 --moves");
        for moves in ["h8h9i9", "h8g8g7f6"] {
            assert_eq!(
                folder.json(&format!("{command} {moves}"))["opening"],
                "Kagetsu"
            );
            assert!(
                folder
                    .answer(&format!("{command} {moves}"), "")
                    .contains("Kagetsu (D4)")
            );
        }
        assert_eq!(
            folder.json(&format!("{command} h8h10"))["opening"],
            Value::Null
        );
    }
}

#[test]
fn two_passes_draw_in_renju_alone() {
    let folder = Folder::new();
    let moves = "--nodes 1000 --moves 'h8 a1 i8 a15 h9 o1 pass";
    assert_eq!(
        folder.json(&format!("analyze --rule renju {moves}'"))["pass"],
        true
    );
    for command in ["analyze", "review"] {
        assert_eq!(
            folder.json(&format!("{command} --rule renju {moves} pass'"))["winner"],
            "draw"
        );
        assert_eq!(
            folder.json(&format!("{command} {moves} pass'"))["winner"],
            Value::Null
        );
    }
    folder.assert_refused(
        &format!("analyze --rule renju {moves} pass g8'"),
        "ends the game",
    );

    let text = folder.answer(
        &format!("play --rule renju {}'", moves.replace(" pass", "")),
        "pass\nsave\n",
    );
    assert!(
        text.contains("Pentad passes.") && text.contains("a draw"),
        "{text}"
    );
    assert!(folder.text("game-1.sgf").contains("RE[0]"));
    assert_eq!(folder.json("analyze --file game-1.sgf")["winner"], "draw");
}

#[test]
fn openings_are_distinct_repeatable_and_fit_for_a_match() {
    let folder = Folder::new();
    for (number, game) in [
        "--rule renju",
        "--board 20x9 --rule caro",
        "--board infinite",
    ]
    .iter()
    .enumerate()
    {
        let command =
            format!("openings {game} --count 3 --stones 4 --nodes 1500 --out {number}.txt");
        assert_eq!(folder.json(&command)["openings"], 3);
        let text = folder.text(&format!("{number}.txt"));
        assert_eq!(text.lines().collect::<HashSet<_>>().len(), 3);
        assert!(
            text.lines().all(|line| line.split(", ").count() == 4),
            "{text}"
        );
        assert_eq!(
            folder.json(&format!("{command} --force"))["lines"],
            json!(text.lines().collect::<Vec<_>>())
        );
        let engine = env!("CARGO_BIN_EXE_engine");
        let options = format!("{game} --games 2 --nodes 50 --draw-after 8 --openings {number}.txt");
        assert_eq!(
            folder.json(&format!("match '{engine}' '{engine}' {options}"))["forfeits"],
            0
        );
    }
}

#[test]
fn both_formats_hold_the_same_even_opening() {
    let folder = Folder::new();
    let write = |format| {
        folder.answer(
            &format!("openings --count 1 --nodes 2000 --format {format}"),
            "",
        )
    };
    let (pos, offsets) = (write("pos"), write("offset"));
    let position: pentad::Position = pos.parse().unwrap();
    let stones = position.stones().iter();
    let expected: Vec<String> = stones
        .map(|(at, _)| format!("{},{}", at.x - 7, at.y - 7))
        .collect();
    assert_eq!(offsets.trim(), expected.join(", "));
    let chance = &folder.json(&format!("analyze --nodes 2000 --moves {pos}"))["win_chance"];
    assert!((0.4..0.6).contains(&chance.as_f64().unwrap()), "{chance}");
}

#[test]
fn openings_replace_no_other_file_and_say_when_there_are_too_few() {
    let folder = Folder::new();
    folder.write("mine.txt", "0,0\n");
    for count in [1, 2] {
        folder.assert_refused(
            &format!("openings --count {count} --nodes 500 --out mine.txt"),
            "--force",
        );
    }
    assert_eq!(folder.text("mine.txt"), "0,0\n");
    folder.assert_refused("openings --board 3 --stones 9", "must leave a game");
    folder.assert_refused("openings --board infinite --format pos", "26 columns");
    let few = folder
        .command("openings --board 3 --stones 1 --count 4 --out few.txt")
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&few.stderr).contains("only 3 of 4"),
        "{few:?}"
    );
    assert_eq!(
        (few.status.success(), folder.text("few.txt").lines().count()),
        (false, 3)
    );
}
