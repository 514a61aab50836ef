//! `--proof` and `--verify`.

use serde_json::json;

use super::TWO_TWOS;
use crate::support::Folder;

const SAMPLE: &str = include_str!("../../samples/proof.sgf");

fn folder_with(proof: &str) -> Folder {
    let folder = Folder::new();
    folder.write("proof.sgf", proof);
    folder
}

#[test]
fn a_saved_proof_verifies_under_every_rule() {
    let folder = Folder::new();
    for rule in ["freestyle", "standard", "renju", "caro", "caro-overline"] {
        for board in ["15", "infinite"] {
            let options = format!("{TWO_TWOS} --rule {rule} --board {board}");
            let solved = folder.json(&format!(
                "solve {options} --verify --proof proof.sgf --force"
            ));
            let checked = folder.json("solve --verify proof.sgf");
            assert_eq!(checked["verified"], true, "{options}");
            for key in ["result", "line", "proof_moves", "verified"] {
                assert_eq!(solved[key], checked[key], "{options}");
            }
        }
    }
}

#[test]
fn the_sample_proof_verifies() {
    let report = folder_with(SAMPLE).json("solve --verify proof.sgf");
    let found = json!([report["result"], report["best"], report["verified"]]);
    assert_eq!(found, json!(["win", [7, 7], true]));
}

#[test]
fn a_proof_fails_where_the_defender_has_a_four() {
    let folder = folder_with(&SAMPLE.replacen("AB[", "AW[aa][ba][ca]AB[", 1));
    folder.assert_refused("solve --verify proof.sgf", "white wins at");
}

#[test]
fn a_search_without_a_win_keeps_the_old_file() {
    let folder = folder_with("old");
    let report = folder.json(&format!(
        "solve {TWO_TWOS} --method vcf --proof proof.sgf --force"
    ));
    assert_eq!(report["verified"], false);
    assert_eq!(folder.text("proof.sgf"), "old");
}

#[test]
fn a_file_with_content_is_refused_before_the_search() {
    for contents in ["my notes", SAMPLE] {
        let folder = folder_with(contents);
        folder.assert_refused("solve --moves h8 --proof proof.sgf", "--force");
        assert_eq!(folder.text("proof.sgf"), contents);
    }
}

#[test]
fn bad_paths_are_refused() {
    let folder = folder_with(SAMPLE);
    folder.assert_refused("solve --proof missing/proof.sgf", "no such folder");
    folder.assert_refused("solve --proof .", "is a folder");
    folder.assert_refused("solve --verify missing/proof.sgf", "proof.sgf");
    folder.assert_refused("solve --moves h8 --verify proof.sgf", "no position");
}
