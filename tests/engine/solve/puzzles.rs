//! The published renju puzzles that `PUZZLES` names; docs/solving.md describes the file.

use std::{env, fs};

use serde_json::Value;

use crate::support::Folder;

struct Puzzle {
    /// Its line in the file.
    line: usize,
    fields: Vec<String>,
}

impl Puzzle {
    fn all() -> Vec<Self> {
        let path = env::var("PUZZLES").unwrap_or("../shared/data/renju-puzzles.tsv".to_owned());
        let text = fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{path}: {cause}"));
        let rows = text.lines().zip(1..).skip(1).map(|(row, line)| Self {
            line,
            fields: row.split('\t').map(str::to_owned).collect(),
        });
        rows.collect()
    }

    fn kind(&self) -> &str {
        &self.fields[4]
    }

    /// Fails if the checker refuses the proof.
    fn solve(&self, options: &str) -> Value {
        let [board, to_move, black, white] = [0, 1, 2, 3].map(|field| &self.fields[field]);
        let position =
            format!("--board {board} --to-move {to_move} --black '{black}' --white '{white}'");
        Folder::new().json(&format!("solve --rule renju --verify {position} {options}"))
    }
}

#[test]
#[ignore = "reads puzzles that are not part of the project"]
fn wins_by_fours_are_found_where_there_are_some() {
    for puzzle in Puzzle::all() {
        let expected = match puzzle.kind() {
            "vcf" => "win",
            _ => "none",
        };
        let report = puzzle.solve("--method vcf --nodes 10000000");
        assert_eq!(report["result"], expected, "line {}", puzzle.line);
    }
}

#[test]
#[ignore = "reads puzzles that are not part of the project"]
fn most_wins_by_threats_are_found_and_all_pass_the_checker() {
    let (mut puzzles, mut wins) = (Puzzle::all(), 0);
    puzzles.retain(|it| it.kind() == "vct");
    for puzzle in &puzzles {
        let report = puzzle.solve("--method vct --nodes 1000000");
        assert_ne!(report["result"], "none", "line {}", puzzle.line);
        wins += usize::from(report["result"] == "win" && report["verified"] == true);
    }
    println!("{wins} of {}", puzzles.len());
    assert!(10 * wins > 9 * puzzles.len(), "{wins} of {}", puzzles.len());
}
