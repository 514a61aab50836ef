//! What engines are told, how games are judged, and what is reported and saved.

use super::{ENGINE, LOSER, MatchFolder, WINNER, counts};

const RELAXED: &str = "--openings book --time 9000";

#[test]
fn the_report_is_from_the_first_engines_side() {
    let options = format!("--games 3 --concurrency 2 {RELAXED}");
    let (report, _) = MatchFolder::new().play(LOSER, WINNER, &options);
    assert_eq!(counts(&report), [0, 3, 0, 0]);
    let [low, elo, high] = ["elo_low", "elo", "elo_high"].map(|key| report[key].as_f64().unwrap());
    assert!(low < elo && elo < high && elo < 0.0, "{report}");

    let text = String::from_utf8(MatchFolder::new().run(WINNER, LOSER, &options).stdout).unwrap();
    assert!(text.contains("W-L-D  3-0-0") && text.contains("ms a move"));
}

#[test]
fn each_engine_hears_the_game_and_its_own_limits() {
    let folder = MatchFolder::new();
    let limits = "--nodes-a 500 --depth-a 3 --clock-b 90000 --increment 7";
    let options = format!("--games 2 --openings book --board 20x15 --rule caro {limits}");
    folder.play(WINNER, LOSER, &options);
    let (a, b) = (folder.read("winner.log"), folder.read("loser.log"));
    for both in ["RECTSTART 20,15\n", "INFO rule 9\n", "RESTART\n", "END\n"] {
        assert!(a.contains(both) && b.contains(both), "{both}");
    }
    for own in ["INFO max_node 500\n", "INFO max_depth 3\n", "TURN 0,2\n"] {
        assert!(a.contains(own) && !b.contains(own), "{own}");
    }
    assert!(b.contains("INFO timeout_match 90000\n") && b.contains("INFO time_increment 7\n"));
    // One opening, with each colour.
    assert!(a.contains("BOARD\n7,7,1\n8,8,2\nDONE") && a.contains("BOARD\n7,7,2\n8,8,1\n0,2,2\n"));
}

#[test]
fn the_rule_decides_the_game() {
    let overline = "sh mock.sh a 0,0 1,0 2,0 4,0 5,0 3,0";
    let enclosed = "sh mock.sh a 1,2 2,2 3,2 4,2 5,2 9,9";
    let blocker = "sh mock.sh b 0,2 6,2 0,9 2,9 4,9";
    let negative = "sh mock.sh a -1,-9 -2,-9 -3,-9 -4,-9 -5,-9";
    let (win, loss, draw) = ([1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]);
    for (a, b, game, expected) in [
        (overline, LOSER, "--rule freestyle", win),
        (overline, LOSER, "--rule standard", draw),
        (overline, LOSER, "--rule renju", loss),
        (enclosed, blocker, "--rule standard", win),
        (enclosed, blocker, "--rule caro", draw),
        (negative, LOSER, "--board infinite", win),
    ] {
        let options = format!("--games 1 --draw-after 13 {RELAXED} {game}");
        let (report, _) = MatchFolder::new().play(a, b, &options);
        assert_eq!(counts(&report), expected, "{a} {game}");
    }
}

#[test]
fn a_full_board_is_a_draw() {
    let folder = MatchFolder::new();
    folder.0.write("book", "b2 a1 c1 a3 a2 c2 b1");
    let options = format!("--games 1 --board 3 {RELAXED}");
    let (report, _) = folder.play("sh mock.sh a 2,2", "sh mock.sh b 1,2", &options);
    assert_eq!(counts(&report), [0, 0, 1, 0]);
}

#[test]
fn the_engine_ties_with_itself_in_every_game() {
    let folder = MatchFolder::new();
    let engine = format!("env UNUSED=1 '{ENGINE}' --eval segments");
    for game in [
        "--board 3",
        "--board 9x7 --rule standard",
        "--rule renju",
        "--rule caro",
        "--board infinite --rule caro-overline",
    ] {
        let options = format!("--games 2 --nodes 200 --draw-after 40 {game}");
        let (report, notes) = folder.play(&engine, &engine, &options);
        let [wins, losses, draws, _] = counts(&report);
        assert_eq!((wins, wins + losses + draws), (losses, 2), "{game}");
        assert_eq!(notes, "", "{game}");
    }
}

#[test]
fn a_shorter_row_wins_with_a_warning_that_engines_are_not_told() {
    let options = format!("--games 1 --connect 3 {RELAXED}");
    let (report, notes) = MatchFolder::new().play("sh mock.sh a 0,0 1,0 2,0", LOSER, &options);
    assert_eq!(counts(&report), [1, 0, 0, 0]);
    assert!(notes.contains("add --connect 3"), "{notes}");
}

#[test]
fn a_sequential_test_stops_at_its_verdict() {
    for (a, b, verdict) in [(WINNER, LOSER, "high"), (LOSER, WINNER, "low")] {
        let (report, _) = MatchFolder::new().play(a, b, &format!("--sprt -100,100 {RELAXED}"));
        assert_eq!(report["sprt"]["accepted"], verdict);
        assert!(report["games"].as_u64().unwrap() < 20, "{report}");
    }
}

#[test]
fn the_text_gives_an_elo_only_for_whole_pairs() {
    for (games, told) in [
        (1, "Elo    unknown"),
        (2, "over 1 pair\n"),
        (4, "over 2 pairs"),
    ] {
        let output = MatchFolder::new().run(WINNER, LOSER, &format!("--games {games} {RELAXED}"));
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains(told), "{text}");
    }
}

#[test]
fn agreed_games_are_adjudicated_and_scores_are_saved() {
    let folder = MatchFolder::new();
    let engine = |name: &str, score: &str, row: u32| {
        format!("sh mock.sh {name} says:{score}:0,{row} says:{score}:2,{row} 4,{row} 6,{row}")
    };
    let rules = "--adjudicate-win 500,2 --adjudicate-draw 20,2 --draw-after 9 --save games.sgf";
    for (a, b, expected, adjudicated) in [
        ("+M9", "-600", [2, 0, 0, 0], 2),
        ("20", "0", [0, 0, 2, 0], 2),
        ("600", "600", [0, 0, 2, 0], 0),
    ] {
        let options = format!("--games 2 {RELAXED} {rules}");
        let (report, _) = folder.play(&engine("a", a, 0), &engine("b", b, 2), &options);
        assert_eq!(counts(&report), expected, "{a} {b}");
        assert_eq!(report["adjudicated"], adjudicated);
        assert_eq!(report["engines"][1]["mean_depth"], 4.0);
        assert_eq!(report["engines"][1]["mean_nodes"], 2000.0);
    }
    let sgf = folder.read("games.sgf");
    assert_eq!(sgf.matches("ms score +M9 depth 4 nodes 2000]").count(), 4);
    assert_eq!(sgf.matches("GC[adjudication]").count(), 4);
}

#[test]
fn the_log_has_each_line_with_its_time() {
    let folder = MatchFolder::new();
    let options = format!("--games 1 {RELAXED} --name-a Ann --name-b Bob --log talk");
    folder.play(WINNER, "sh mock.sh b noisy:0,5 crash", &options);
    let log = folder.read("talk");
    let lines = [
        "\t1\tAnn\t< START 15\n",
        "\t1\tAnn\t> OK\n",
        "\tBob\t# game 1\n",
        "\tAnn\t> 0,0\n",
        "\tBob\t> broken line\n",
        "\tBob\t< TURN 1,0\n",
        "\tBob\t! out of luck\n",
    ];
    crate::support::assert_in_order(&log, &lines);
    let time = |line: &str| line.split('\t').next().unwrap().parse::<f64>().unwrap();
    assert!(time(log.lines().next().unwrap()) < time(log.lines().last().unwrap()));
}

#[test]
fn games_that_reach_the_move_cap_are_drawn_and_saved() {
    play_long_draws(2);
}

/// All the time is charged to the referee, that of the two shell scripts too.
#[test]
#[ignore = "a benchmark"]
fn the_referees_cost_at_length() {
    let began = std::time::Instant::now();
    play_long_draws(100);
    println!("{:.0?} a move", began.elapsed() / (100 * 118));
}

fn play_long_draws(games: u64) {
    // Each side fills every other row in runs of four.
    let script = |first_row: u32| {
        let cells = (first_row..15)
            .step_by(2)
            .flat_map(|y| (0..15).map(move |x| (x, y)));
        let cells = cells.filter(|(x, y)| x % 5 != y / 2 % 5 && !(6..=8).contains(y));
        let moves: Vec<_> = cells.map(|(x, y)| format!("says:10:{x},{y}")).collect();
        format!("sh mock.sh row{first_row} {}", moves.join(" "))
    };
    let options = format!("--games {games} --draw-after 120 --save games.sgf {RELAXED}");
    let folder = MatchFolder::new();
    let (report, _) = folder.play(&script(0), &script(1), &options);
    assert_eq!(counts(&report), [0, 0, games, 0]);
    assert_eq!(folder.saved_games("games.sgf").len() as u64, games);
}

#[test]
fn any_record_serves_as_openings() {
    let folder = MatchFolder::new();
    folder.0.write(
        "openings.sgf",
        "(;GM[4]SZ[15];B[hh];W[ig])\n(;GM[4]SZ[15];B[hh];W[hg])",
    );
    let options = "--games 4 --time 60000 --openings openings.sgf --save games.sgf";
    assert_eq!(counts(&folder.play(WINNER, LOSER, options).0), [4, 0, 0, 0]);
    let saved = folder.read("games.sgf");
    assert_eq!(
        ["W[ig]", "W[hg]"].map(|it| saved.matches(it).count()),
        [2, 2]
    );
}

#[test]
fn saving_only_ever_adds() {
    let folder = MatchFolder::new();
    for path in ["games.sgf", "games"].repeat(2) {
        folder.play(WINNER, LOSER, &format!("--games 2 {RELAXED} --save {path}"));
    }
    let sgf = folder.read("games.sgf");
    assert_eq!(sgf.matches("RE[B+]").count(), 2);
    assert_eq!(sgf.matches("RE[W+]").count(), 2);
    let psq = folder.read("games/00003.psq");
    assert!(psq.starts_with("Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,0\r\n1,1,"));
    assert!(psq.ends_with(&format!("{WINNER}\r\n{LOSER}\r\n0\r\n")));

    folder.0.write("notes.sgf", "my notes");
    let error = folder.refusal(WINNER, LOSER, "--save notes.sgf");
    assert!(error.contains("none can be added"), "{error}");
    assert_eq!(folder.read("notes.sgf"), "my notes");
}

#[test]
fn bad_options_are_refused_before_any_game() {
    let folder = MatchFolder::new();
    for (options, cause) in [
        ("--games 0", "--games"),
        ("--sprt 5,0", "rising"),
        ("--increment 5", "--increment needs --clock"),
        ("--openings nowhere", "--openings nowhere"),
        ("--openings book --board 5", "line 1: move 1: h8 is off"),
        ("--openings book --draw-after 2", "--draw-after"),
        ("--save game.psq", "holds one game"),
        ("--board infinite --save games", "save to a .sgf file"),
    ] {
        let error = folder.refusal(WINNER, LOSER, options);
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(folder.read("pids"), "");
}
