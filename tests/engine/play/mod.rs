//! `engine play`, line by line.

mod opening;
#[cfg(unix)]
mod terminal;

use crate::support::{Folder, assert_in_order};

fn play(options: &str, input: impl AsRef<[u8]>) -> String {
    Folder::new().answer(&format!("play --seed 1 {options}"), input)
}

#[test]
fn a_move_has_many_spellings() {
    let expected = play("", "h8\n");
    assert_in_order(
        &expected,
        &["You play h8.", "Pentad plays", "win chance", "[O]"],
    );
    for input in ["H8", "7,7\n", "7 7\r\n", "\u{feff} 7, 7 \n"] {
        assert_eq!(play("--plain", input), expected, "{input}");
    }
    assert_eq!(play("--board 3", "6\n"), play("--board 3", "c2\n"));
    assert!(play("--board infinite", "-3 12\n").contains("You play -3,12."));
}

#[test]
fn a_bad_entry_is_explained_and_asked_for_again() {
    let overlong = "x".repeat(100_000);
    let input = [
        b"\xff\n5\nz9\nh8\nlevel 9\nnew 2\n\n",
        overlong.as_bytes(),
        b"\na1\n",
    ];
    let text = play("--moves h8i9", input.concat());
    let parts = [
        "is no move or command",
        "\"5\" is no move",
        "off the board, which runs from a1 to o15",
        "h8 is occupied",
        "levels are 1 to 7",
        "takes a board",
        "You play a1.",
    ];
    assert_in_order(&text, &parts);
    assert_eq!(text.matches("\"xxx").count(), 1);
}

#[test]
fn a_game_ends_and_can_be_taken_back() {
    let text = play("--board 3 --moves a1a2b1b2", "3\n9\nundo\n9\nquit\nnew\n");
    let parts = [
        "*X*X*X*",
        "You win!",
        "game is over",
        "taken back",
        "*O*O*O*",
        "Pentad wins.",
    ];
    assert_in_order(&text, &parts);
    assert!(!text.contains("New game"));
    let text = play("--board 3 --moves b2a1c1a3a2c2b1b3", "9\n");
    assert!(text.contains("The game is a draw."));
}

#[test]
fn sides_hints_and_new_games() {
    let text = play("--color white", "undo\nswap\nnew 9 caro black\nundo\n");
    let parts = [
        "Pentad plays h8.",
        "no move of yours",
        "You are black now.",
        "Pentad plays",
        "New game: 9x9 caro, 5 in a row. You are black.",
        "Back in the previous game.",
        "15 ",
    ];
    assert_in_order(&text, &parts);
    let text = play("--moves a1a2b1b2c1c2d1d2 --nodes 100", "hint\n");
    assert_in_order(&text, &["level 7", "Hint: e1."]);
}

#[test]
fn a_forbidden_point_is_marked_and_refused() {
    let text = play("--rule renju --moves g8a1f8a3h7a5h6a7", "h8\n");
    assert_in_order(&text, &["X X !", "h8 is forbidden"]);
}

#[test]
fn a_saved_game_keeps_its_board_sides_and_level() {
    let folder = Folder::new();
    let options = "play --board 9x7 --rule standard --color white --level 2";
    folder.answer(options, "a1\nsave\nsave my game.psq\n");
    let text = folder.answer("play --file game-1.sgf --ply 2", "");
    assert_in_order(
        &text,
        &[
            "9x7 standard",
            "You are white, against level 2",
            "Pentad plays",
        ],
    );
    let psq = folder.text("my game.psq");
    assert_in_order(&psq, &["9x7, 11:0, 0", "Pentad level 2\r\nhomo-2\r\n"]);
    let text = folder.answer("play", "load 'my game.psq'\nundo\n");
    assert_in_order(
        &text,
        &["Loaded: 9x7", "You are white", "1 O", "taken back", "1 ."],
    );
}

#[test]
fn a_file_is_not_replaced_by_accident() {
    let folder = Folder::new();
    folder.write("game-1.sgf", "precious");
    let input = "save game-1.sgf\nload game-1.sgf\nsave no/a.sgf\nsave\nsave\n";
    let text = folder.answer("play --moves h8i9", input);
    let parts = [
        "already",
        "Cannot load",
        "Cannot save",
        "in game-2.sgf",
        "in game-2.sgf",
    ];
    assert_in_order(&text, &parts);
    assert_eq!(folder.text("game-1.sgf"), "precious");
    folder.answer("play --moves h8i9", "save! game-1.sgf\n");
    assert_eq!(folder.text("game-1.sgf"), folder.text("game-2.sgf"));
}

#[test]
fn a_game_and_a_variation_can_be_loaded_and_saved_as_a_library() {
    let folder = Folder::new();
    folder.write("a.sgf", "(;B[aa])(;B[hh](;W[ii])(;W[gg]))");
    let text = folder.answer("play", "load a.sgf game 2 variation 2\nsave a.lib\n");
    assert_in_order(&text, &["freestyle is assumed", "Saved in a.lib", "drops"]);
    assert!(folder.bytes("a.lib").ends_with(b"\x78\x00\x67\x40"));
}

#[test]
fn a_resignation_ends_the_game_is_saved_and_can_be_taken_back() {
    let folder = Folder::new();
    let text = folder.answer(
        "play --level 1 --seed 1",
        "h8\nresign\na1\nsave a.sgf\nundo\na1\n",
    );
    assert_in_order(
        &text,
        &[
            "You resign",
            "The game is over",
            "taken back",
            "You play a1",
        ],
    );
    assert!(folder.text("a.sgf").contains("RE[W+R]"));
}

#[test]
fn a_pass_is_for_renju_after_three_stones() {
    let folder = Folder::new();
    let text = folder.answer(
        "play --level 1 --seed 1 --rule renju",
        "pass\nh8\na1\npass\nsave a.sgf\n",
    );
    assert_in_order(&text, &["cannot be passed", "You pass.", "Pentad plays"]);
    assert!(folder.text("a.sgf").contains(";B[]"));
    assert!(
        folder
            .answer("play --level 1", "pass\n")
            .contains("Only renju")
    );
}

#[test]
fn a_game_that_was_resigned_stays_over() {
    let folder = Folder::new();
    folder.answer("play --level 1", "h8\nresign\nsave a.sgf\n");
    for (command, input) in [("play --file a.sgf", "a1\n"), ("play", "load a.sgf\na1\n")] {
        let text = folder.answer(command, input);
        assert_in_order(&text, &["black resigned", "The game is over"]);
    }
}
