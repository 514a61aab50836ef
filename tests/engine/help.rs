//! `--help` and `engine completions`.

use crate::support::{Folder, assert_in_order};

#[test]
fn help_ends_with_examples() {
    let folder = Folder::new();
    assert_in_order(
        &folder.answer("--help", ""),
        &["review", "Examples:", "engine play"],
    );
    assert_in_order(&folder.answer("help play", ""), &["--level", "Examples:"]);
}

#[test]
fn completions_know_the_subcommands_and_their_options() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.answer(&format!("completions {shell}"), "");
        assert!(
            script.contains("review") && script.contains("html"),
            "{shell}"
        );
    }
    folder.assert_refused("completions tcsh", "possible values: bash");
}

#[test]
fn each_program_gives_its_own_name() {
    for (path, name) in [
        (env!("CARGO_BIN_EXE_engine"), "engine"),
        (env!("CARGO_BIN_EXE_pbrain-pentad"), "pbrain-pentad"),
    ] {
        let output = std::process::Command::new(path)
            .arg("--version")
            .output()
            .unwrap();
        let expected = format!("{name} {}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}
