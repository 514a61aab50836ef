//! `--method full`, `--shard` and `--all`.

use serde_json::{Value, json};

use super::{FOUR_THREE, TWO_TWOS};
use crate::support::Folder;

/// White is to move and lost, and some of its defences need a quiet answer.
const LOST: &str = "--board 10 --moves e5e8f6d4g5";
const SAMPLE: &str = include_str!("../../samples/v2/proof.sgf");

fn result(report: &Value) -> Value {
    json!([report["result"], report["verified"]])
}

#[test]
fn the_sample_proof_verifies_and_fails_without_a_defence() {
    let folder = Folder::new();
    folder.write("proof.sgf", SAMPLE);
    let report = folder.json("solve --verify proof.sgf --threads 2");
    assert_eq!(result(&report), json!(["loss", true]));
    folder.write("proof.sgf", SAMPLE.replace("RE[B+]", "RE[W+]"));
    folder.assert_refused("solve --verify proof.sgf", "does not hold");
}

#[test]
fn a_loss_is_proved_with_no_method() {
    let folder = Folder::new();
    let report = folder.json("solve --moves h8a1i8a15j8 --verify --proof proof.sgf");
    assert_eq!(result(&report), json!(["loss", true]));
    assert_eq!(report["method"], "full");
    assert!(!folder.path("proof.sgf.run").exists());
    assert_eq!(
        folder.json("solve --verify proof.sgf")["line"],
        report["line"]
    );
}

#[test]
fn a_stopped_search_goes_on_from_its_folder() {
    let folder = Folder::new();
    let solve = format!("solve {LOST} --method full --proof proof.sgf --verify --nodes");
    let first = folder.json(&format!("{solve} 100000"));
    assert_eq!(result(&first), json!(["unknown", false]));
    assert!(first["defences_left"].as_u64() > Some(0));
    folder.assert_refused("solve --moves h8 --proof proof.sgf", "another problem");

    let runs = (0..100).map(|_| folder.json(&format!("{solve} 150000")));
    let last = runs
        .into_iter()
        .find(|it| it["result"] != "unknown")
        .unwrap();
    assert_eq!(result(&last), json!(["loss", true]));
    assert!(!folder.path("proof.sgf.run").exists());
}

#[test]
fn shards_are_merged() {
    let folder = Folder::new();
    for shard in ["1/2", "2/2"] {
        let notes = folder.notes(&format!("solve {LOST} --proof proof.sgf --shard {shard}"));
        assert!(
            notes.contains("this part is done") || folder.path("proof.sgf").exists(),
            "{notes}"
        );
    }
    let merged = folder.json(&format!(
        "solve {LOST} --proof proof.sgf --force --verify --nodes 1"
    ));
    assert_eq!(result(&merged), json!(["loss", true]));
    folder.assert_refused(
        "solve --shard 1/2 --method vct --proof other.sgf",
        "--method full",
    );
}

#[test]
fn a_sample_search_goes_on() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("proof.sgf.run")).unwrap();
    folder.write(
        "proof.sgf.run/whole.txt",
        include_str!("../../samples/v1/proof-search.txt"),
    );
    let report = folder.json(&format!("solve {LOST} --proof proof.sgf --verify"));
    assert_eq!(result(&report), json!(["loss", true]));
}

#[test]
fn all_lists_each_winning_first_move_with_its_length() {
    let solutions = |options: &str| {
        let report = Folder::new().json(&format!("solve {options} --all --nodes 300000"));
        let solutions = report["solutions"].as_array().unwrap().iter();
        solutions
            .map(|it| json!([it["point"], it["plies"]]))
            .collect::<Vec<_>>()
    };
    let open_three = "--moves h8a1i8a15j8o1 --method vcf";
    assert_eq!(
        solutions(open_three),
        [json!([[6, 7], 3]), json!([[10, 7], 3])]
    );
    assert_eq!(
        solutions(&format!("{FOUR_THREE} --method vcf")),
        [json!([[7, 7], 5])]
    );
    let by_threats = solutions(TWO_TWOS);
    assert!(by_threats[0] == json!([[7, 7], 5]) && by_threats.len() > 1);
    assert_eq!(solutions("--board 3 --moves b2b1").len(), 6);
    assert_eq!(solutions("--board 3 --moves b2b1 --method full").len(), 6);
    assert_eq!(solutions("--board 3").len(), 0);
}

#[test]
fn a_proof_is_a_library_with_labels_and_a_book_that_wins() {
    let folder = Folder::new();
    folder.json("solve --moves h8h11i9g7j8a1 --method full --proof proof.sgf");
    folder.notes("convert proof.sgf proof.lib");
    let first = folder.json("solve --verify proof.sgf")["best"].clone();
    let shown =
        folder.json("analyze --moves h8h11i9g7j8a1 --book proof.lib --rule freestyle --nodes 1");
    assert_eq!(
        json!([
            shown["book_moves"][0]["point"],
            shown["book_moves"][0]["label"]
        ]),
        json!([first, "a"])
    );

    // White has the engine's help, and black nothing but the book.
    let book = pentad::book::Book::from_bytes(&folder.bytes("proof.sgf")).unwrap();
    let (mut game, mut engine): (pentad::Position, _) =
        ("h8h11i9g7j8a1".parse().unwrap(), pentad::Engine::new());
    while game.outcome().is_none() {
        let point = match game.to_move() {
            pentad::Color::Black => book.choose(&game, 0).unwrap().point,
            pentad::Color::White => engine
                .search(&game, &pentad::Limits::default().nodes(5000))
                .unwrap()
                .best(),
        };
        game.make(point).unwrap();
    }
    assert_eq!(
        game.outcome(),
        Some(pentad::Outcome::Win(pentad::Color::Black))
    );
}
