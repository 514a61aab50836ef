//! Positions as people type, paste and link them.

use super::*;

fn typed(text: &str) -> Result<String, String> {
    let game = Cursor::from_typed(text, ReadOptions::default());
    (game.map(|it| it.position().to_string())).map_err(|error| error.to_string())
}

#[test]
fn a_diagram_is_a_position() {
    for diagram in [
        "  a b c d\n1 . . . .\n2 . X . X\n3 . .[O].",
        "Black to win\n   0 1 2 3\n 0 . . ! .\n 1 .*X*. X\n 2 . . O .\n\nbest: a1",
        "03┌┬┬┐\n02├●┼●\n01└┴○┘\n  ABCD",
        "+-------+\n3 |+ + + +| 3\n2 |+ x + x| 2\n1 |+ + o +| 1\n+-------+",
        "....\r\n.X.X\r\n..O.",
    ] {
        let expected = "4x3 freestyle: black=b2 black=d2 white=c3 pass";
        assert_eq!(typed(diagram).unwrap(), expected, "{diagram}");
    }
    for (diagram, cause) in [
        ("....\n.X.\n..O.", "line 2: this row of the diagram has 3"),
        ("7 ...\n8 .X.\n9 ..O", "not a whole board"),
        (
            "1 ...\n2 .1.\n3 ..O\n4 X..",
            "line 2: this row of the diagram holds",
        ),
        (
            "...\n..O\nX..\n.#.",
            "line 4: this row of the diagram holds",
        ),
    ] {
        assert!(typed(diagram).unwrap_err().contains(cause), "{diagram}");
    }
}

#[test]
fn the_pages_link_is_a_game() {
    for (link, expected) in [
        (
            "https://example.com/#v=1&board=15x15&rule=caro&white=a1&first=white&moves=h8+pass+j7",
            "15x15 caro: white=a15 white=h8 white=j9",
        ),
        (
            "#v=1&board=infinite&moves=-3%2C4+0%2C0",
            "infinite freestyle: -3,4 0,0",
        ),
        (
            "#v=1&board=6&connect=4&moves=a1",
            "6x6 freestyle connect 4: a6",
        ),
    ] {
        assert_eq!(typed(link).unwrap(), expected);
    }
    assert!(
        typed("#v=2&moves=h8")
            .unwrap_err()
            .contains("another version")
    );
}

#[test]
fn offsets_count_from_the_centre_or_are_called_ambiguous() {
    for (text, games, stones) in [
        ("0,0, 1,1, 2,0", 1, "7,7 8,8 9,7"),
        ("3,1, 4,4\n-2,-3, -2,-4", 2, "10,8 11,11"),
        ("0,0 1,-1", 1, "7,7 8,6"),
        ("7,7, 7,6, 6,6", 1, "7,7 7,6 6,6"),
        ("3,1, 9,9", 1, "3,1 9,9"),
        ("0,0 1,1", 1, "0,0 1,1"),
    ] {
        let read = Record::all_from_bytes(text.as_bytes()).unwrap();
        assert_eq!((read.len(), &*stones_of(&read[0], 1)), (games, stones));
    }
    let error = Record::from_bytes(b"3,4, 1,5, 2,2").unwrap_err();
    assert_eq!(error.kind(), RecordErrorKind::Ambiguous);
    assert_eq!(typed("0,0, 1,1").unwrap(), "15x15 freestyle: a1 b2");
}

#[test]
fn an_unknown_format_is_called_that() {
    for text in [
        r#"{"puzzles":[{"stones":"H8I9J8I7"}]}"#,
        "{[C5][team one][team two];B(H,8);W(I,9)}",
        "https://example.com/board?mvs=77868866",
        "Dear Ann,\nthe game is attached.",
    ] {
        let error = Record::from_bytes(text.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), RecordErrorKind::UnknownFormat, "{error}");
    }
}

#[test]
fn an_error_gives_the_point_as_it_was_typed() {
    for (text, cause) in [
        ("h8 i9 i9", "move 3: i9 is occupied"),
        ("7,7 7,7", "move 2: 7,7 is occupied"),
        ("h8 z20", "move 2: z20 is off the board"),
        (
            "https://gomocalc.com/#/i9i9",
            "line 1: move 2: i9 is occupied",
        ),
        (
            "a1a2b1b2c1c2d1d2e1e2",
            "move 9 (e1) ends the game, but more moves follow",
        ),
    ] {
        assert_eq!(typed(text).unwrap_err(), cause);
    }
}

#[test]
fn stone_10001_names_the_limit() {
    let stones = (0..BoardSize::MAX_STONES).map(|x| format!(";{}[{},0]", ["B", "W"][x % 2], 9 * x));
    let full = format!("(;SZ[infinite]{}", stones.collect::<String>());
    let mut game = read_as("a", format!("{full})"), 1)
        .unwrap()
        .main_line()
        .unwrap();
    let errors = [
        end_of(&read_as("a", format!("{full};B[0,9])"), 1).unwrap(), 1)
            .unwrap_err()
            .to_string(),
        game.play_typed("0,9").unwrap_err().to_string(),
        game.play(Point::new(0, 9)).unwrap_err().to_string(),
    ];
    for error in errors {
        assert!(error.ends_with("holds at most 10000 stones"), "{error}");
    }
}
