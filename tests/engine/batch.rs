//! `engine analyze --batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Folder;

fn answers(options: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let output = Folder::new().answer(&format!("analyze --batch {options}"), input);
    let lines = output.lines();
    lines.map(|it| serde_json::from_str(it).unwrap()).collect()
}

#[test]
fn each_answer_is_that_of_a_separate_run() {
    let requests = [
        (json!({"moves": "h8 i9 j7"}), "--moves h8i9j7 --nodes 900"),
        (json!({"moves": ["h8", "i9"]}), "--moves h8i9 --nodes 900"),
        (
            json!({"moves": [[7, 7], [8, 8]], "rule": "renju", "nodes": 500, "lines": 2}),
            "--moves h8i9 --rule renju --nodes 500 --lines 2",
        ),
        (
            json!({"black": "h8", "to_move": "black", "eval": "segments", "parts": true}),
            "--black h8 --to-move black --eval segments --parts --nodes 900",
        ),
    ];
    let mut input = Vec::new();
    for (id, (request, _)) in requests.iter().cycle().take(12).enumerate() {
        let mut request = request.clone();
        request["id"] = id.into();
        writeln!(input, "{request}").unwrap();
    }
    let separate = requests.map(|it| Folder::new().json(&format!("analyze {}", it.1)));
    let mut answers = answers("--nodes 900 --threads 2", input);
    answers.sort_by_key(|answer| answer["id"].as_u64());
    assert_eq!(answers.len(), 12);
    for (id, answer) in answers.into_iter().enumerate() {
        let mut expected = separate[id % separate.len()].clone();
        (expected["id"], expected["time_ms"]) = (id.into(), answer["time_ms"].clone());
        assert_eq!(answer, expected);
    }
}

#[test]
fn a_bad_line_gets_its_error_and_stops_nothing() {
    let long = format!(r#"{{"moves": "{}"}}"#, "h8 ".repeat(1 << 19));
    let cases = [
        ("h8 i9", "not a JSON object"),
        (r#"{"id": 1, "moves": "h8 h8"}"#, "h8 is occupied"),
        (r#"{"id": 2, "colour": "red"}"#, "--colour"),
        (r#"{"id": 3, "threads": 2}"#, "cannot set threads"),
        (r#"{"id": 4, "moves": {}}"#, "a list of points"),
        (&long, "over 1 MiB"),
    ];
    let input = cases.map(|case| case.0).join("\r\n\n") + "\n{\"id\": \"last\"}";
    let answers = answers("--nodes 10", input);
    for (answer, (_, cause)) in answers.iter().zip(cases) {
        let error = answer["error"].as_str().unwrap();
        assert!(error.contains(cause), "{answer}");
    }
    assert_eq!(answers[1]["id"], 1);
    assert_eq!(answers[cases.len()]["id"], "last");
    assert_eq!(answers[cases.len()]["best"], json!([7, 7]));
}

#[test]
fn an_answer_comes_before_the_input_ends() {
    let folder = Folder::new();
    let mut command = folder.command("analyze --batch --nodes 10 --threads 2");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut batch = piped.spawn().unwrap();
    let mut lines = BufReader::new(batch.stdout.take().unwrap()).lines();
    for id in 0..3 {
        writeln!(batch.stdin.as_ref().unwrap(), "{}", json!({ "id": id })).unwrap();
        let answer: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["id"], id);
    }
    assert!(batch.wait().unwrap().success());
}

#[test]
fn a_book_is_read_once_and_again_when_it_changes() {
    let folder = Folder::new();
    // Each reading names the damaged game.
    folder.write("book.sgf", "(;B[hh];W[hi])(;B[h])");
    let mut command = folder.command("analyze --batch --nodes 10 --threads 2 --book book.sgf");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut batch = piped.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(batch.stdout.take().unwrap()).lines();
    let mut ask = || {
        writeln!(batch.stdin.as_ref().unwrap(), "{{}}").unwrap();
        serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["book"].take()
    };
    for _ in 0..4 {
        assert_eq!(ask(), json!([[7, 7]]));
    }
    folder.write("book.sgf", "(;B[aa])");
    assert_ne!(ask(), json!([[7, 7]]));
    let notes = String::from_utf8(batch.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(notes.matches("game 2 is skipped").count(), 1, "{notes}");
}
