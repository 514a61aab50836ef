//! Each engine's own name, limits, options and folder.

use super::{ENGINE, LOSER, MatchFolder, WINNER, counts};

const ENGINES: &str = include_str!("../../samples/matches/v1/engines.toml");

#[test]
fn a_file_and_flags_give_each_engine_its_own() {
    let folder = MatchFolder::new();
    std::fs::create_dir(folder.0.path("home")).unwrap();
    let as_windows_saves_it = format!("\u{feff}{}", ENGINES.replace('\n', "\r\n"));
    folder.0.write("engines.toml", as_windows_saves_it);
    let report = folder.0.json(
        "match --engines engines.toml --games 2 --openings book --time 9000 --set slow:depth=3 \
         --option style=calm --threads-b 1",
    );
    assert_eq!(counts(&report), [2, 0, 0, 0]);
    assert_eq!(report["engines"][0]["name"], "quick");
    assert_eq!(report["engines"][0]["limits"]["time_ms"], 8000);
    let (quick, slow) = (folder.read("home/quick.log"), folder.read("slow.log"));
    for told in [
        "timeout_turn 8000",
        "thread_num 2",
        "style wild",
        "pondering 0",
    ] {
        assert!(
            quick.contains(&format!("INFO {told}\n")) && !slow.contains(told),
            "{told}"
        );
    }
    for told in [
        "timeout_turn 9000",
        "max_node 500",
        "max_depth 3",
        "style calm",
    ] {
        assert!(
            slow.contains(&format!("INFO {told}\n")) && !quick.contains(told),
            "{told}"
        );
    }
    assert!(quick.contains("INFO timeout_match 2147483647\n"));
}

#[test]
fn a_limit_in_a_command_is_honoured_or_warned_of() {
    let folder = MatchFolder::new();
    let (a, b) = (
        format!("'{ENGINE}' --nodes 300"),
        format!("'{ENGINE}' --depth=2"),
    );
    let options = "--games 1 --openings book --draw-after 8";
    let (report, notes) = folder.play(&a, &b, options);
    let [a_side, b_side] = [0, 1].map(|side| &report["engines"][side]);
    assert_eq!(notes, "");
    assert!(a_side["limits"]["nodes"] == 300 && a_side["limits"]["time_ms"].is_null());
    assert!(
        b_side["limits"]["depth"] == 2 && b_side["mean_depth"] == 2.0,
        "{report}"
    );
    let (_, notes) = folder.play(&a, &b, &format!("{options} --nodes 100"));
    assert!(
        notes.contains("--nodes 100, which overrides the --nodes 300"),
        "{notes}"
    );
}

#[test]
fn bad_settings_are_refused_with_their_place() {
    let folder = MatchFolder::new();
    for (options, cause) in [
        ("--set 3:nodes=5", "no engine has the number or name 3"),
        ("--set 1:node=5", "unknown key \"node\""),
        ("--set 1:nodes=0", "nodes must be a whole number from 1"),
        ("--set 1:increment=5", "an increment but no clock"),
        ("--option max_node=5", "set nodes instead"),
        ("--option-b wild", "--option-b: expected KEY=VALUE"),
        ("--name-a x --name-b x", "two engines are named x"),
        ("--dir-a nowhere", "no such folder"),
        ("--openings book --log book", "two purposes"),
        ("--pgn nowhere/results.pgn", "--pgn: nowhere"),
        ("--adjudicate-win 0,3", "above 0"),
        ("--shard 3/2", "K from 1 to N"),
        ("--resume", "--save"),
    ] {
        let error = folder.refusal(WINNER, LOSER, options);
        assert!(error.contains(cause), "{error}");
    }
    for (text, cause) in [
        ("", "no [[engine]]"),
        ("version = 2", "only version 1"),
        ("\n[[engines]]", "line 2: unknown field `engines`"),
        ("\n[[engine]]\nname = 'a'", "on line 2: it needs a command"),
        (
            "[[engine]]\ncommand = 'a'\noptions.x = \"1\\nEND\"",
            "on one line",
        ),
    ] {
        folder.0.write("engines.toml", text);
        folder
            .0
            .assert_refused("tournament --engines engines.toml", cause);
    }
    assert_eq!(folder.read("pids"), "");
}
