//! The published renju puzzles that `PUZZLES` names; docs/solving.md describes the file.

use std::{env, fs};

use pentad::{Engine, Limits, Position, solve};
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

    fn position(&self) -> Position {
        let [board, to_move, black, white] = [0, 1, 2, 3].map(|field| &self.fields[field]);
        let stones = [("black", black), ("white", white)].map(|(owner, points)| {
            let stones = points.split_whitespace().map(|it| format!("{owner}={it}"));
            stones.collect::<Vec<_>>().join(" ")
        });
        let pass = if to_move == "white" { "pass" } else { "" };
        let text = format!("{board} renju: {} {pass}", stones.join(" "));
        text.parse().unwrap()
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

#[test]
#[ignore = "reads puzzles that are not part of the project, for minutes"]
fn the_search_shows_what_the_solver_proves_at_length() {
    let (mut proved, mut shown) = (0, 0);
    let puzzles = Puzzle::all();
    for puzzle in puzzles.iter().filter(|it| it.kind().starts_with("vct")) {
        let (position, limits) = (puzzle.position(), Limits::default());
        let solution = solve::any_vct(&position, &limits.clone().nodes(100_000)).unwrap();
        if solution.proof.is_some() {
            let limits = limits.nodes(10 * solution.nodes + 50_000);
            let found = Engine::new().search(&position, &limits).unwrap();
            proved += 1;
            shown += u32::from(found.score().win_in().is_some_and(|plies| plies > 0));
        }
    }
    println!("{shown} of the {proved} puzzles that the solver proves");
    assert!(proved > 0 && 100 * shown >= 97 * proved);
}
