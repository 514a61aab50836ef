//! `--proof` and `--verify`.

use std::fs;

use serde_json::json;

use super::{TWO_TWOS, assert_refused, report, solve};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/proof.sgf");

#[test]
fn a_saved_proof_verifies_under_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.sgf");
    for rule in ["freestyle", "standard", "renju", "caro", "caro-overline"] {
        for board in ["15", "infinite"] {
            let options = format!("{TWO_TWOS} --rule {rule} --board {board} --verify --proof");
            let solved = report(solve(&options).arg(&path));
            let checked = report(solve("--verify").arg(&path));
            assert_eq!(checked["verified"], true, "{options}");
            for key in ["result", "line", "proof_moves", "verified"] {
                assert_eq!(solved[key], checked[key], "{options}");
            }
        }
    }
}

#[test]
fn the_sample_proof_verifies() {
    let report = report(solve("--verify").arg(SAMPLE));
    let found = json!([report["result"], report["best"], report["verified"]]);
    assert_eq!(found, json!(["win", [7, 7], true]));
}

#[test]
fn a_proof_fails_where_the_defender_has_a_four() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.sgf");
    let sample = fs::read_to_string(SAMPLE).unwrap();
    fs::write(&path, sample.replacen("AB[", "AW[aa][ba][ca]AB[", 1)).unwrap();
    assert_refused(solve("--verify").arg(&path), "white wins at");
}

#[test]
fn a_search_without_a_win_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.sgf");
    fs::write(&path, "old").unwrap();
    let report = report(
        solve(TWO_TWOS)
            .args(["--method", "vcf", "--proof"])
            .arg(&path),
    );
    assert_eq!(report["verified"], false);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[test]
fn bad_paths_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("missing/proof.sgf");
    assert_refused(solve("--proof").arg(&missing), "no such folder");
    assert_refused(solve("--proof").arg(folder.path()), "is a folder");
    assert_refused(solve("--verify").arg(&missing), "proof.sgf");
    assert_refused(solve("--moves h8 --verify").arg(SAMPLE), "no position");
}
