//! A record keeps all that it read, and never writes back text that it did not understand.

use std::time::Duration;

use super::players_files::body;
use super::*;

fn sgf(text: impl AsRef<[u8]>) -> Record {
    read_as("a.sgf", text, 1).unwrap()
}

fn with_encoding(bytes: &[u8], name: &str) -> Record {
    let options = ReadOptions::default().encoding(name).unwrap();
    let games = Collection::open_with(bytes, None, options).unwrap();
    games.game(1).unwrap()
}

fn select(text: &str, variation: usize, ply: Option<usize>) -> Cursor {
    let selection = Selection {
        variation: Some(variation),
        ply,
        ..Selection::default()
    };
    let games = Collection::open(text.as_bytes(), None).unwrap();
    games.select(selection).unwrap()
}

#[test]
fn every_property_survives() {
    for game in [
        "SZ[15]RU[0];B[hh]TR[hh]N[name]BL[300];W[ii]MA[aa][bb:cc];B[jj])",
        "RU[Renju]PB[ two  words ]EV[a]OT[3x30]C[ indented\n]KM[6.5]XY[a\\:b:c\\]][]5A[gg];B[hh])",
        "RU[Unknown];B[hh]V[0.5]LB[?:x]BS[other]TU[0.0001]PL[W];C[aside];TR[aa]N[a];N[b];W[ii])",
        "C[root](;C[second];B[hh]))",
        "SZ[15](;PB[a]PW[b]RE[B+R];B[hh];W[ii])(;PB[c]PW[d]RE[W+R];B[hh];W[jj]))",
        "SZ[15];B[hh];W[ig](;C[no move])(;\nAB[jj]\nAE[hh]PL[W];W[kk]))",
        "PL[X]\nAB[hh])",
    ] {
        assert_eq!(body(&sgf(format!("(;{game}"))), game);
    }
    let foreign = "(;FF[4]GM[1]CA[UTF-8]AP[Viewer:2]ST[2]\n;B[hh])\n";
    assert_eq!(sgf(foreign).to_sgf(), foreign);
}

#[test]
fn escapes_are_as_ff4_says() {
    let game = sgf("(;C[smile \\) \\( \\; \\a];B[hh]C[soft\\\r\nbreak\r\nx]LB[hh:a\\:b])");
    assert_eq!(
        body(&game),
        "C[smile ) ( ; a];B[hh]C[softbreak\nx]LB[hh:a\\:b])"
    );
}

#[test]
fn games_as_variations_have_their_own_facts() {
    let text = "(;EV[Cup](;PB[a]RU[4]RE[B+R];B[hh])(;PB[c]RU[1];B[hh];W[jj]RE[W+T]))";
    for (variation, name, rule, winner) in [
        (1, "a", Rule::Renju, Color::Black),
        (2, "c", Rule::Standard, Color::White),
    ] {
        let alone = sgf(sgf(text).only_variation(variation).unwrap().to_sgf());
        for game in [select(text, variation, None).record(), &alone] {
            assert_eq!(
                (game.name(Color::Black), game.rule(), game.result()),
                (Some(name), Some(rule), Some(Outcome::Win(winner)))
            );
            assert_eq!((game.tag("EV"), game.assumptions()), (Some("Cup"), vec![]));
        }
    }
}

#[test]
fn stones_are_set_up_at_any_node() {
    let text = "(;B[hh];W[ig](;B[gg])(;AB[jj]AE[hh];C[x];W[kk];B[aa])(;AW[hh]B[bb])(;PL[W]))";
    for (variation, ply, expected, moves) in [
        (1, None, "h8 i7 g7", 3),
        (2, None, "white=i7 black=j10 white=k11 black=a1 pass", 2),
        (2, Some(2), "white=i7 black=j10 pass", 0),
        (2, Some(1), "h8", 1),
        (3, None, "white=i7 white=h8 black=b2 pass", 1),
        (4, None, "h8 i7 pass", 0),
    ] {
        let mut game = select(text, variation, ply);
        let position = game.position().to_string();
        assert_eq!(position, format!("15x15 freestyle: {expected}"));
        assert_eq!(game.moves().len(), moves, "{position}");
        while game.up() {}
        assert_eq!(*game.position(), Position::new(Variant::default()));
    }
    assert_eq!(sgf(text).walk().count(), 3);
}

#[test]
fn a_cursor_agrees_with_a_replay_wherever_it_goes() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let nodes = ["B[?]", "W[?]", "AB[?]", "AE[?]", "C[x]", "PL[W]"];
    for _ in 0..300 {
        let (mut text, mut open) = (String::from("(;SZ[5]"), 1);
        for _ in 0..rng.random_range(0..20) {
            let point = ["a", "b", "c"].map(|it| it.repeat(2))[rng.random_range(0..3)].clone();
            let fork = ["", "", "(", ")("][rng.random_range(0..3 + usize::from(open > 1))];
            open += usize::from(fork == "(");
            text.extend([
                fork,
                ";",
                &nodes[rng.random_range(0..6)].replace('?', &point),
            ]);
        }
        let record = sgf(text + &")".repeat(open));
        assert_eq!(sgf(record.to_sgf()).to_sgf(), record.to_sgf());
        let mut cursor = record.clone().into_start().unwrap();
        for _ in 0..30 {
            let children: Vec<_> = record.children(cursor.node()).collect();
            match children.get(rng.random_range(0..=children.len())) {
                Some(&child) => _ = cursor.enter(child),
                None if rng.random() => _ = cursor.up(),
                None => _ = cursor.back(),
            }
            let replayed = Cursor::after(record.clone(), &record.path(cursor.node())).unwrap();
            assert_eq!(
                (cursor.position(), cursor.moves()),
                (replayed.position(), replayed.moves())
            );
        }
    }
}

#[test]
fn a_stated_result_is_kept() {
    let moves = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,700\n1,1,40\n2,1,9\na\nb\n";
    for (name, footer, result, is_assumed) in [
        ("a.psq", "-1\n0,Renju", Some("0"), false),
        ("a.psq", "-1\n1,Renju", Some("W+"), true),
        ("a.psq", "-1\n2,Renju", Some("B+"), true),
        ("2022_Renju_0_0_6_1.psq", "-1\n1,Renju", Some("B+"), false),
        ("a.psq", "15", Some("W+T"), false),
        ("a.psq", "-2", Some("W+F"), false),
        ("a.psq", "-1", None, false),
    ] {
        let game = read_as(name, format!("{moves}{footer}"), 1).unwrap();
        assert_eq!(sgf(game.to_sgf()).tag("RE"), result, "{footer}");
        let notes = game.assumptions();
        assert_eq!(notes.contains(&Assumption::WinnerByTimes), is_assumed);
    }
    assert_eq!(sgf("h8 i9 0-1").result(), Some(Outcome::Win(Color::White)));
}

#[test]
fn times_stay_times() {
    let copy = sgf(sgf(PSQ).to_sgf());
    assert_eq!(body(&copy), "SZ[20];B[hh]TU[0];W[ij]TU[1.25];B[ab])");
    assert!(psq::format(&copy).unwrap().contains("9,10,1250"));
    let commented = sgf("(;B[hh]C[153ms])");
    let time = commented.time(commented.newest());
    assert_eq!(time, Some(Duration::from_millis(153)));
}

#[test]
fn the_option_beats_a_wrong_declaration() {
    let cases: [&[u8]; 5] = [
        b"(;CA[UTF-8]C[\xba\xda\xc6\xe5])",
        b"(;CA[ISO-8859-1]C[\xba\xda\xc6\xe5])",
        b"(;CA[big5]C[\xba\xda\xc6\xe5])",
        "(;CA[UTF-8]C[黑棋])".as_bytes(),
        "\u{feff}(;CA[big5]C[黑棋])".as_bytes(),
    ];
    for bytes in cases {
        assert_eq!(with_encoding(bytes, "gbk").comment(NodeId::ROOT), "黑棋");
    }
    let rif = b"<?xml version='1.0' encoding='latin1'?><database><game><info>\xe5</info></game></database>";
    assert_eq!(sgf(rif).comment(NodeId::ROOT), "å");
}

#[test]
fn a_second_byte_may_be_escaped_or_not() {
    let cases: [(&[u8], &str); 6] = [
        (b"\xa5\xbb\xa6\\]\xa7{", "本因坊"),
        (b"\xa5\xbb\xa6]\xa7{", "本因坊"),
        (b"\xa5\\", "功"),
        (b"\xa5\\\\", "功"),
        (b"\xa5\\\\x", "功x"),
        (b"\xa5\\\\]x", "功]x"),
    ];
    for (text, expected) in cases {
        let game = sgf([b"(;CA[big5]C[", text, b"];B[hh])"].concat());
        assert_eq!(
            (game.comment(NodeId::ROOT), game.move_count()),
            (expected, 1)
        );
    }
}

#[test]
fn text_that_was_not_understood_is_never_written() {
    let write = |game: &Record, target| Export::new(target).add(game).map_err(|it| it.kind());
    let refused = Err(RecordErrorKind::Encoding);
    for place in ["PB", "C", "EV", "XY", "RU", "AP"] {
        let game = sgf([b"(;", place.as_bytes(), b"[S\xf5\xf5rv];B[hh])"].concat());
        assert_eq!(write(&game, Target::Sgf), refused, "{place}");
        assert_eq!(write(&game, Target::RenLib).is_err(), place == "C");
        assert_eq!(write(&game, Target::MoveList), Ok(()));
        // The page stores such a game, and must not take it for whole later.
        assert_eq!(write(&sgf(game.to_sgf()), Target::Sgf), refused);
    }
    let named = sgf([PSQ.as_bytes(), b"Ji\xf8\xed\nb\n0"].concat());
    assert_eq!(write(&named, Target::Psq), refused);
    assert_eq!(write(&sgf("(;C[\u{fffd}])"), Target::Sgf), Ok(()));
}

#[cfg(feature = "lab")]
#[test]
fn endings_keep_their_stored_names() {
    let stored = r#"["row","foul","full_board","move_cap","adjudication",{"forfeit":"illegal move"},{"forfeit":"crash"}]"#;
    let endings: Vec<Ending> = serde_json::from_str(stored).unwrap();
    assert_eq!(endings[5], Ending::Forfeit(Offence::IllegalMove));
    assert_eq!(serde_json::to_string(&endings).unwrap(), stored);
}
