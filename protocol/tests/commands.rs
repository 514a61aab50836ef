//! What real managers send, and what careless ones might.

use std::assert_matches;

use pentad_protocol::{CommandParser, Commands, Error};

/// Each command in its wire form, and each error as the answer it gets.
fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    let answer = |error: Error| match error.reply() {
        Some(reply) => reply.to_string(),
        None => format!("unanswered: {error}"),
    };
    Commands::new(input.as_ref())
        .map(|outcome| outcome.map_or_else(answer, |command| command.to_string()))
        .collect()
}

#[test]
fn piskvork() {
    let lines = [
        "START 20",
        "INFO time_left -3",
        r"INFO folder C:\My  Games",
        "TURN 9,9",
        "END",
    ];
    assert_eq!(read(lines.join("\r\n")), lines);
}

#[test]
fn qpiskvork_mixes_line_endings_and_swap2_stones_may_have_a_field() {
    assert_eq!(
        read("SWAP2BOARD\n7,7\n8,7,2\nDONE\r\nBOARD\n7,7,1\n8,7,2\n9,9,3\nDONE\r\n"),
        [
            "SWAP2BOARD\n7,7\n8,7\nDONE",
            "BOARD\n7,7,1\n8,7,2\n9,9,3\nDONE"
        ]
    );
}

#[test]
fn yixin_board() {
    assert_eq!(
        read("yxshowinfo\nstart 15 15\ninfo max_node -1\nINFO vcthread 0\nyxnbest 3\n"),
        [
            "YXSHOWINFO",
            "START 15 15",
            "INFO max_node 0",
            "INFO vcthread 0",
            "YXNBEST 3"
        ]
    );
}

#[test]
fn typed_by_hand() {
    assert_eq!(
        read("\u{feff}Start INFINITE\n\n \t\n  turn\t-7 , +8 \nrectstart 20, 15\nInfo RULE  4"),
        [
            "START infinite",
            "TURN -7,8",
            "RECTSTART 20,15",
            "INFO rule 4"
        ]
    );
}

#[test]
fn an_unsupported_extension_takes_its_lines_and_no_others() {
    let unknown = "UNKNOWN unknown command 'yxdance'";
    assert_eq!(read("yxdance\n1,2\n3,4\ndone\nbegin"), [unknown, "BEGIN"]);
    assert_eq!(read("yxdance\nbegin"), [unknown, "BEGIN"]);
    assert_eq!(
        read("yxdance\nboard\n1,2,1\ndone"),
        [unknown, "BOARD\n1,2,1\nDONE"]
    );
    assert_eq!(
        read("yxdance\nhello"),
        [unknown, "UNKNOWN unknown command 'hello'"]
    );
}

#[test]
fn bad_arguments_are_named() {
    for (line, answer) in [
        ("START -1", "ERROR expected a board size, found '-1'"),
        ("RECTSTART 9", "ERROR expected a board size w,h, found '9'"),
        ("TURN 1,2,3", "ERROR expected a point x,y, found '1,2,3'"),
        (
            "BEGIN 2",
            "ERROR expected nothing after the command, found '2'",
        ),
        ("\x1b[A", r"UNKNOWN unknown command '\u{1b}[A'"),
    ] {
        assert_eq!(read(line), [answer]);
    }
}

#[test]
fn info_is_never_answered() {
    assert_eq!(
        read("INFO time_left soon"),
        ["unanswered: INFO 'time_left' needs a whole number, found 'soon'"]
    );
    let long = format!("INFO folder {}", "x".repeat(70_000));
    for line in [b"INFO rule \xff", long.as_bytes()] {
        assert!(read(line)[0].starts_with("unanswered"));
    }
}

#[test]
fn a_folder_in_a_code_page_is_neither_an_error_nor_a_path() {
    use pentad_protocol::{Command, Setting};

    let outcome = Commands::new(&b"INFO folder C:\\Hr\xe1\xe8\r\n"[..]).next();
    assert_matches!(outcome, Some(Ok(Command::Info(Setting::Other { .. }))));
}

#[test]
fn bad_lines_in_a_block_give_one_error() {
    assert_eq!(
        read("BOARD\n1,1,1\n2,2,4\nnonsense\n3,3,1\nDONE\nBEGIN"),
        [
            "ERROR expected a stone with field 1, 2 or 3, found '2,2,4'",
            "BEGIN"
        ]
    );
    assert_eq!(
        read(b"BOARD\n\xff\n1,1,1\nDONE"),
        ["ERROR line is not UTF-8: '\u{fffd}'"]
    );
}

#[test]
fn an_unfinished_block_is_reported_and_loses_no_command() {
    let unfinished = "ERROR BOARD was not closed by DONE";
    assert_eq!(read("BOARD\n1,1,1"), [unfinished]);
    assert_eq!(read("BOARD\n1,1,1\nTURN 2,2"), [unfinished, "TURN 2,2"]);
    assert_eq!(
        read("BOARD\n1,1,1\nBOARD\nDONE"),
        [unfinished, "BOARD\nDONE"]
    );
    assert_eq!(read("BOARD\n1,1,1\nEND"), ["END"]);
}

#[test]
fn info_and_stop_pass_through_a_block() {
    assert_eq!(
        read("BOARD\nINFO rule 1\n1,1,1\nYXSTOP\nDONE"),
        ["INFO rule 1", "YXSTOP", "BOARD\n1,1,1\nDONE"]
    );
}

#[test]
fn a_block_has_a_greatest_length() {
    let board = |stones| format!("BOARD\n{}DONE", "1,1,1\n".repeat(stones));
    let most = CommandParser::MAX_BLOCK_LINES;
    assert_eq!(read(board(most)), [board(most)]);
    assert_eq!(
        read(board(most + 1)),
        ["ERROR BOARD has more than 20000 lines"]
    );
}

#[test]
fn stop_and_the_searches_of_a_gui() {
    assert_eq!(
        read("stop\nyxbalanceone\nyxbalancetwo -40\nyxsearchdefend\ninfo strength 50"),
        [
            "YXSTOP",
            "YXBALANCEONE 0",
            "YXBALANCETWO -40",
            "YXSEARCHDEFEND",
            "INFO strength 50"
        ]
    );
}

#[test]
fn a_comment_stays_text_and_queries_get_no_answer() {
    let long = format!(
        "yxedittextdatabase \"{}\"7,7\n7,8\ndone",
        "x".repeat(70_000)
    );
    for command in [
        &b"yxedittextdatabase \"first\nend\n\ndone\na \\\"b\\\"\nend\nc\\\\\"7,7\n7,8\ndone"[..],
        b"yxedittextdatabase \"\"done",
        b"yxedittextdatabase \"\xff\nend\n\xfe\"done",
        long.as_bytes(),
        b"yxquerydatabaseallt\n7,7\ndone",
        b"yxsavedatabase",
    ] {
        assert_eq!(read([command, b"\nbegin"].concat()), ["BEGIN"]);
    }
}

#[test]
fn what_the_user_asks_for_in_vain_gets_one_message() {
    for (keyword, rest) in [
        ("yxhashdump", &b"\nend"[..]),
        ("yxsetdatabase", b"\nC:\\Hr\xe1\xe8 1.db"),
        ("yxblockpath", b"\n7,7\n8,8\ndone"),
        ("yxeditlabeldatabase", b" 7,7 \"a\n8,8\ndone"),
        ("yxshowhashusage", b""),
    ] {
        let notice = format!("MESSAGE {keyword} is not supported, and did nothing");
        let input = [keyword.as_bytes(), rest, b"\nbegin"].concat();
        assert_eq!(read(input), [&notice, "BEGIN"]);
    }
}
