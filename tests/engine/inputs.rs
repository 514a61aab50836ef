//! One table of inputs, which the library and the command line must open alike. The binding's
//! tests read the same table.

use std::collections::HashSet;

use pentad::record::{Collection, Selection};
use pentad::{Cursor, Position, ReadOptions, Rows};
use serde::Deserialize;

use crate::support::Folder;

#[derive(Deserialize)]
struct Input {
    name: String,
    /// The file is one of these two.
    #[serde(default)]
    text: String,
    #[serde(default)]
    hex: String,
    /// With its board and rule.
    position: String,
    rows: String,
    notes: Vec<String>,
}

impl Input {
    fn all() -> Vec<Self> {
        serde_json::from_str(include_str!("../samples/records/inputs.json")).unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        let byte = |at| u8::from_str_radix(&self.hex[at..at + 2], 16).unwrap();
        let binary = (0..self.hex.len()).step_by(2).map(byte);
        self.text.bytes().chain(binary).collect()
    }

    fn rows(&self) -> Rows {
        [Rows::Top, Rows::Bottom][usize::from(self.rows == "bottom")]
    }
}

#[test]
fn the_library_opens_each_input_as_the_table_says() {
    let first = Selection {
        game: Some(1),
        ..Selection::default()
    };
    for input in Input::all() {
        let file = Collection::open(input.bytes(), Some(&input.name)).unwrap();
        let game = file.select(first).unwrap();
        let notes = game.record().assumptions();
        let notes: Vec<String> = notes.iter().map(ToString::to_string).collect();
        assert_eq!(
            (game.position().to_string(), game.record().rows(), &notes),
            (input.position.clone(), input.rows(), &input.notes),
        );
    }
}

#[test]
fn the_command_line_opens_each_input_as_the_table_says() {
    let folder = Folder::new();
    for input in Input::all() {
        let (name, expected) = (&input.name, input.position.parse::<Position>().unwrap());
        folder.write(name, input.bytes());
        let command = format!("analyze --nodes 1 --game 1 --file {name}");
        let (report, variant) = (folder.json(&command), expected.variant());
        assert_eq!(report["rule"], variant.rule().to_string(), "{name}");
        assert_eq!(report["board"], variant.size().to_string(), "{name}");

        // The board that it prints has the stones, and its rows are numbered from their side.
        let output = folder.command(&command).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let drawn = Cursor::from_typed(&printed, ReadOptions::default()).unwrap();
        let stones = |it: &Position| it.stones().iter().copied().collect::<HashSet<_>>();
        assert_eq!(stones(drawn.position()), stones(&expected), "{name}");
        assert_eq!(drawn.record().rows(), input.rows(), "{name}");

        let (stderr, prefix) = (
            String::from_utf8(output.stderr).unwrap(),
            format!("note: {name}: "),
        );
        let notes = stderr.lines().map(|it| it.strip_prefix(&prefix).unwrap());
        let without_options: Vec<_> = notes.filter_map(|it| it.split("; --").next()).collect();
        assert_eq!(without_options, input.notes, "{name}");
    }
}
