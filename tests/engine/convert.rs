//! `engine convert`, and what any command may write over.

use serde_json::json;

use crate::support::{Folder, assert_in_order};

const STUDY: &str = "(;CA[UTF-8]SZ[15]C[研究];B[hh]LB[aa:x](;W[hg]C[a\nb])(;W[ig];B[]))";
const WON: &str = "(;RU[0]AB[hh][ih][jh]AW[aa][ca][ea]PL[B])";

#[test]
fn a_study_comes_back_from_a_library() {
    let folder = Folder::new();
    folder.write("a.sgf", STUDY);
    let report = folder.json("convert a.sgf a.lib --encoding gbk");
    assert_eq!(
        report,
        json!({"games": 1, "moves": 4, "positions": null, "dropped": []})
    );
    assert_eq!(
        folder.answer("convert a.lib b.sgf --encoding gbk --rule renju", ""),
        "b.sgf: 1 game, 4 moves\n"
    );
    folder.json("convert a.sgf c.sgf --rule renju");
    assert_eq!(folder.text("b.sgf"), folder.text("c.sgf"));
    folder.assert_refused("convert a.lib d.sgf", "--encoding");
    let review = folder.command("review a.lib --sgf d.sgf").output().unwrap();
    assert!(String::from_utf8_lossy(&review.stderr).contains("would be written damaged"));
    assert!(!folder.path("d.sgf").exists());
}

#[test]
fn a_game_a_variation_and_the_rows_can_be_chosen() {
    let folder = Folder::new();
    folder.write("a.sgf", format!("{WON}{STUDY}"));
    let notes = folder.notes("convert a.sgf a.txt --game 2 --variation 2 --rows bottom");
    assert_eq!(notes, "note: a.txt: dropped comments; labels\n");
    assert_eq!(folder.text("a.txt"), "h8 i9 pass\n");
    folder.json("convert https://gomocalc.com/#/h8i9 b.txt");
    assert_eq!(folder.text("b.txt"), "h8 i9\n");
    folder.json("convert https://gomocalc.com/#/h8i9 c.txt --rows top");
    assert_eq!(folder.text("c.txt"), "h8 i7\n");
    folder.assert_refused("convert a.sgf a.doc", "name a .sgf");
}

#[test]
fn no_command_writes_over_its_input_or_a_record_of_another() {
    for (command, name) in [
        ("convert IN OUT", "out.sgf"),
        ("solve --file IN --proof OUT", "out.sgf"),
        ("review IN --moves k8 --nodes 50 --html OUT", "out.html"),
    ] {
        let folder = Folder::new();
        let command = command.replace("OUT", name);
        let (other, itself) = (
            command.replace("IN", "in.sgf"),
            command.replace("IN", &format!("./{name}")),
        );
        folder.write("in.sgf", WON);
        folder.write(name, WON);
        folder.assert_refused(&other, "--force");
        folder.assert_refused(&itself, "--force");
        assert_eq!(folder.text(name), WON);
        folder.json(&format!("{itself} --force"));
        assert_ne!(folder.text(name), WON);
        folder.write("in.sgf", WON.replace("[ea]", "[ga]"));
        folder.assert_refused(&other, "--force");
        folder.write(name, "");
        folder.json(&other);
    }
}

#[test]
fn a_file_with_games_added_is_no_longer_ours() {
    let folder = Folder::new();
    folder.write("in.sgf", WON);
    for (command, name) in [
        ("convert in.sgf a.sgf", "a.sgf"),
        ("solve --file in.sgf --proof b.sgf", "b.sgf"),
    ] {
        folder.json(command);
        folder.write(name, folder.text(name) + STUDY);
        folder.assert_refused(command, "--force");
    }
    folder.write("notes.txt", "no record");
    folder.assert_refused("solve --file in.sgf --proof notes.txt", "--force");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("in.sgf", STUDY.repeat(100));
    folder.write("out.sgf", WON);
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert in.sgf out.sgf --force";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_engine")])
        .current_dir(folder.path(""));
    assert!(crate::support::refusal(shell.output().unwrap()).contains("out.sgf"));
    assert_eq!(folder.text("out.sgf"), WON);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn letters_count_rows_as_the_files_own_program_does() {
    let folder = Folder::new();
    folder.write("a.pos", b"\x02\x70\x62");
    assert!(
        folder
            .notes("convert a.pos a.txt")
            .contains("--rows bottom")
    );
    assert_eq!(folder.text("a.txt"), "h8 i9\n");
    folder.assert_refused("analyze --file a.pos --moves i9", "move 1: i9 is occupied");
    folder.assert_refused(
        "analyze --file a.pos --rows top --moves i7",
        "i7 is occupied",
    );
}

#[test]
fn a_review_keeps_every_property() {
    let folder = Folder::new();
    let game = "(;RU[Renju]KM[0];B[hh]TR[hh]N[name]BL[300];W[ii]MA[aa];C[aside];B[jj])";
    folder.write("a.sgf", game);
    folder.json("review a.sgf --nodes 50 --sgf b.sgf");
    let parts = [
        "RU[Renju]",
        "KM[0]",
        "B[hh]",
        "TR[hh]N[name]BL[300]",
        "MA[aa]",
        "aside",
        "B[jj]",
    ];
    assert_in_order(&folder.text("b.sgf"), &parts);
}

#[test]
fn a_diagram_has_numbered_stones_labels_and_coordinates() {
    let folder = Folder::new();
    folder.write(
        "a.sgf",
        "(;B[hh];W[ig];B[jj]LB[aa:<b>&][hh:x];W[kk])(;B[aa])",
    );
    let notes = folder.notes("convert a.sgf a.svg --ply 3 --number-from 2 --rows bottom");
    assert!(notes.contains("--game N"), "{notes}");
    let svg = folder.text("a.svg");
    let (coordinates, stones) = svg.split_once("data-layer").unwrap();
    assert_in_order(coordinates, &["<svg xmlns=", ">a<", ">o<", ">15<", ">1<"]);
    assert_in_order(stones, &[">2<", ">3<", ">&lt;b&gt;&amp;<", ">x<"]);
    assert!(!stones.contains(">1<") && !stones.contains(">4<"));

    folder.assert_refused("convert a.sgf a.svg --game 2", "--force");
    assert_eq!(
        folder.json("convert a.sgf a.svg --game 2 --force")["moves"],
        1
    );
    folder.assert_refused("convert a.sgf b.svg --ply 9", "there is no ply 9");
    folder.assert_refused("convert a.sgf b.sgf --ply 1", "name a .svg file");
}
