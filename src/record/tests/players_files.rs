//! The formats of other programs, in small files written for these tests.

use std::io::Write;

use lz4_flex::frame::FrameEncoder;

use super::*;
use crate::game::Rows;

const LIB_HEADER: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
const SAV: &str = include_str!("../../../tests/samples/records/game.sav");
const BDT: &str = include_str!("../../../tests/samples/records/games.bdt");
const PLAYOK: &str = include_str!("../../../tests/samples/records/playok.txt");
const RIF: &str = include_str!("../../../tests/samples/records/games.rif");

fn lib(nodes: &[u8]) -> Vec<u8> {
    [LIB_HEADER, nodes].concat()
}

fn database(records: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut bytes = (records.len() as u32).to_le_bytes().to_vec();
    for field in records.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend((field.len() as u16).to_le_bytes());
        bytes.extend(field);
    }
    bytes
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = FrameEncoder::new(Vec::new());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The SGF after the properties that describe the file, on one line.
pub(super) fn body(game: &Record) -> String {
    let text = game.to_sgf().replace("\n;", ";").replace("\n(", "(");
    text[text.find("AP[").unwrap()..]
        .split_once(']')
        .unwrap()
        .1
        .trim_end()
        .to_owned()
}

fn bodies(bytes: impl AsRef<[u8]>) -> Vec<String> {
    Record::all_from_bytes(bytes.as_ref())
        .unwrap()
        .iter()
        .map(body)
        .collect()
}

#[test]
fn a_library_has_variations_comments_labels_and_passes() {
    let nodes = b"\x00\x08Top\x08a\r\nb\0\0\x78\x00\x68\x89\0\x01\x08x\0\0A\0\x00\x40\
                  \x69\xc0\xe1\x43\0\x01ok\0\0";
    let tree = "SZ[15]RU[4]C[Top\na\nb];B[hh]LB[hg:A][ao:ok](;W[hg]C[x];B[])(;W[ig]))";
    assert_eq!(bodies(lib(nodes)), [tree]);
    // No root, an old comment whose last letter has its top bit set, and no closing leaf flag.
    let old = b"\x78\x20p}\xf3\0\x79\x00";
    assert_eq!(bodies(lib(old)), ["SZ[15]RU[4];B[hh]C[pås];W[ih])"]);
    assert_eq!(stones_of(&read_as("a.LIB", old, 1).unwrap(), 1), "7,7 8,7");
}

#[test]
fn text_is_read_in_the_encoding_that_is_named_and_never_guessed() {
    let file = lib(b"\x78\x48\xba\xda\0\0");
    let notes = Record::from_bytes(&file).unwrap().assumptions();
    assert_eq!(notes[1].to_string(), "some text is not valid UTF-8");
    let options = ReadOptions::default().encoding("gbk").unwrap();
    for bytes in [
        &file[..],
        b"(;C[\xba\xda])",
        b",=[,,,88,,,\xba\xda]",
        "(;CA[UTF-8]C[黑])".as_bytes(),
    ] {
        let game = Collection::open_with(bytes, None, options)
            .unwrap()
            .game(1)
            .unwrap();
        assert!(
            body(&game).contains("C[黑]") && !game.has_garbled_text(),
            "{}",
            body(&game)
        );
    }
}

#[test]
fn pos_is_binary_unless_it_is_a_list_of_moves() {
    let game = read_as("a.pos", b"\x03\x70\xf0\xd2\r\n", 1).unwrap();
    assert_eq!(body(&game), "SZ[15]RU[4];B[hh];W[];B[ao])");
    assert_eq!(
        stones_of(&read_as("a.pos", "h8i9", 1).unwrap(), 1),
        "7,7 8,8"
    );
}

#[test]
fn text_formats_read_alike_however_they_are_saved() {
    let expected: [(&str, &[&str]); 4] = [
        (SAV, &["SZ[15];B[hh];W[ig];B[ao])"]),
        (
            BDT,
            &[
                "SZ[15]RU[4]PB[Ann]PW[Bo]EV[Cup]PC[Oslo]RE[W+]C[Swaps: R\nOffered fifth moves: J9\nShort, odd];B[hh];W[ig];B[ao])",
                "SZ[15]RU[4];B[hh];W[])",
            ],
        ),
        (
            PLAYOK,
            &[
                "SZ[15]RU[1]OR[1 swap2 7,7 8,6 0,14]PB[ann]PW[bo]DT[2024-01-31]BR[1500]RE[B+];B[hh];W[ig];B[ao];W[bo])",
                "SZ[15]RU[1]OR[1 swap2 7,7 8,6 0,14 swap]PB[bo]PW[ann]RE[W+];B[hh];W[ig];B[ao];W[bo])",
                "SZ[15]RU[1]OR[1 swap2 7,7 8,6 0,14 add-two 1,14 2,14]PB[bo]PW[ann]RE[B+];B[hh];W[ig];B[ao];W[bo];B[co];W[do])",
                "SZ[15]PB[ann]PW[bo]RE[0];B[hh])",
            ],
        ),
        (
            RIF,
            &[
                "SZ[15]RU[Taraguchi-10]PB[Ann Åberg]PW[Bo O'Neil]EV[Cup & Plate]DT[2024-01-31]RO[1]RE[W+]C[Swaps: -R--\nTime <out>];B[hh];W[ig];B[ao])",
                "SZ[15]RU[1]PB[Bo O'Neil]PW[Ann Åberg]RE[0])",
            ],
        ),
    ];
    for (clean, games) in expected {
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let padded = format!("\n{}", clean.replace('\n', " \n\n"));
        for bytes in [
            clean.as_bytes(),
            marked.as_bytes(),
            &wide,
            padded.as_bytes(),
        ] {
            assert_eq!(bodies(bytes), games);
        }
    }
}

#[test]
fn a_list_holds_one_game_or_many() {
    for (text, lengths, is_in_doubt) in [
        ("h8 i9 j10\nh8 h9 i8 a1\n", &[3, 4][..], false),
        ("1. h8 i9\n1. a1 b2\n2. c3", &[2, 3], false),
        ("h8 i9 1-0\na1 b2\nc3 0-1", &[2, 3], false),
        ("h8 i9 j10\nj9 j8 j7\n\nh8 h9 h10\na1 a2 a3", &[6, 6], true),
        ("a1a2b1b2c1c2d1d2e1\nh8i9j10", &[9, 3], false),
        (
            "https://gomocalc.com/#/h8\nhttps://gomocalc.com/#/a1b2",
            &[1, 2],
            false,
        ),
        ("h8 i9\nj10 g7\nf6", &[5], false),
        ("1. h8 i9 2. j10\ng7 3. f6 a1", &[6], false),
        ("h8 i9 j10\ng7 f6 a1", &[6], true),
    ] {
        let games = Record::all_from_bytes(text.as_bytes()).unwrap();
        assert_eq!(
            games.iter().map(Record::move_count).collect::<Vec<_>>(),
            lengths,
            "{text}"
        );
        assert_eq!(
            games[0].assumptions().contains(&Assumption::JoinedLines),
            is_in_doubt,
            "{text}"
        );
    }
    let long = "h8 i9 j10\n".repeat(6_669);
    assert_eq!(
        Record::all_from_bytes(long.as_bytes()).unwrap().len(),
        6_669
    );
    let options = ReadOptions {
        board: Some("9".parse().unwrap()),
        rows: Some(Rows::Bottom),
        game_per_line: true,
        ..ReadOptions::default()
    };
    let games = Collection::open_with(&b"e5 e6 e7\na1 a2 0,0"[..], None, options).unwrap();
    assert_eq!(stones_of(&games.game(2).unwrap(), 1), "0,8 0,7 0,0");
}

#[test]
fn rules_are_known_by_their_names_or_refused() {
    let rule = |header: &str| {
        read_as("a", format!("(;{header};B[hh])"), 1)
            .unwrap()
            .variant()
    };
    let renju = "RIF,Sakata,Yamaguchi,Tarannikov,Jonsson,LinHuan,Soosõrv,Soosyrv-8,TARAGUCHI-10,\
                 Yamasyrv,Free renju,4,basicruleRENJUvcnruleNOVC";
    for (names, expected) in [
        (renju, Rule::Renju),
        (
            "1,Gomoku Swap2,basicruleSTANDARDvcnruleNOVC",
            Rule::Standard,
        ),
        (
            "Gomoku,chinese,basicruleFREESTYLE,Unknown,",
            Rule::Freestyle,
        ),
    ] {
        for name in names.split(',') {
            assert_eq!(
                rule(&format!("RU[{name}]")).unwrap().rule(),
                expected,
                "{name}"
            );
        }
    }
    assert_eq!(
        rule("GN[Final, RIF rule]5A[gg][hi]").unwrap().rule(),
        Rule::Renju
    );
    assert_eq!(
        rule("GN[Yamada against Sakata]").unwrap().rule(),
        Rule::Freestyle
    );
    for name in ["Pente", "Drift", "2", "Swap2", "basicruleOTHER"] {
        let error = rule(&format!("RU[{name}]")).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("--rule"), "{error}");
    }
}

#[test]
fn a_database_becomes_a_tree_in_one_orientation() {
    let file = database(&[
        // Its position before is stored mirrored, with white on 6,7.
        (
            &[2, 15, 15, 7, 7, 9, 6, 8, 7],
            b"W\x9c\xff\x2b\0@BTXT@97A\0\n\x08\xc3\xa9",
        ),
        (&[2, 15, 15, 7, 7, 6, 7], b"\xff"),
        (&[0, 0, 0], b"\0\0\0\0\0charset=\"UTF-8\""),
        (&[1, 9, 9, 4, 4, 0xff, 0xff], b"d"),
    ]);
    let expected = [
        "SZ[9]RU[1];B[ee];W[]C[draw])",
        "SZ[15]RU[4];B[hh];W[gh]LB[fg:W];B[fg]C[black wins, score -100 for white at depth 10\né]LB[fh:A])",
    ];
    assert_eq!(bodies(packed(&file)), expected);
    assert_eq!(
        body(&read_as("a.db", [&file[..], b"\n"].concat(), 2).unwrap()),
        expected[1]
    );
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    let position = database(&[(&[0, 15, 15, 7, 7], b"w")]);
    let cases: [(&str, &[u8], &str); 20] = [
        ("a", &LIB_HEADER[..12], "byte 12: the file is cut off"),
        ("a", &lib(b"\x78\x00\x68"), "byte 23: the file is cut off"),
        ("a", &lib(b"\x78\x48abc"), "byte 25: the file is cut off"),
        ("a", &lib(b"\x78\x00\x10\x40"), "byte 22: 0x10 is no point"),
        (
            "a",
            &lib(b"\x78\x40\x68\x40"),
            "byte 22: the tree has ended",
        ),
        ("a.lib", b"\0\0\0", "byte 0: this is no RenLib library"),
        (
            "a.pos",
            b"\x03\x70\x71",
            "byte 3: the file announces 3 moves and holds 2",
        ),
        ("a.pos", b"\x02\x70\xe1", "byte 2: 0xe1 is no point"),
        (
            "a",
            b"15\n15\n2\n7 7\n",
            "line 4: the file announces 2 moves and holds 1",
        ),
        (
            "a",
            b",=[,,,88,,,]\n,=[,,,889,,,]",
            "line 2: move 2 is not like",
        ),
        (
            "a",
            b"[Black \"a\"]\n\n1. h8 i9\n2. j10",
            "line 4: the game is cut off",
        ),
        (
            "a",
            b"[GameType \"20\"]\n1. e4 1-0",
            "line 1: PlayOK's GameType \"20\" is not gomoku",
        ),
        (
            "a",
            &RIF.as_bytes()[..RIF.find("</games>").unwrap()],
            "line 20: the file is cut off",
        ),
        (
            "a.xml",
            b"<html></html>",
            "line 1: this is not RenjuNet's XML",
        ),
        (
            "a.db",
            &position[..position.len() - 1],
            "byte 13: the file is cut off",
        ),
        (
            "a.db",
            &database(&[(&[0, 15, 15, 7, 15], b"")]),
            "byte 4: a position has a stone off",
        ),
        (
            "a",
            &packed(&vec![0; 2 << 20]),
            "unpacks to more than 50 times its size",
        ),
        ("a", &packed(&position)[..16], "the LZ4 data is cut off"),
        ("a.sgf", b"PK\x03\x04", "this is a ZIP archive"),
        ("a.wzq", b"\0\x01\x02", "this is a WZQ game"),
    ];
    for (name, bytes, expected) in cases {
        let games = Collection::open(bytes, name.split('.').nth(1));
        let error = games
            .and_then(|it| it.games().collect::<Result<Vec<_>, _>>())
            .unwrap_err();
        assert!(error.to_string().contains(expected), "{expected}: {error}");
    }
}

#[test]
fn a_game_past_the_limits_is_refused() {
    let passes = lib(&vec![0; 2 * limits::MAX_MOVES + 2]);
    let error = Record::from_bytes(&passes).unwrap_err().to_string();
    assert_eq!(error, "byte 80000022: more than 40000000 moves");
    let labels = format!("(;\nLB{})", "[]".repeat(limits::MAX_NOTES + 1));
    let error = Record::from_bytes(labels.as_bytes())
        .unwrap_err()
        .to_string();
    assert_eq!(error, "line 2: more than 16000000 comments and labels");
}

#[test]
#[ignore = "reads ../shared"]
fn players_files_open_as_their_index_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/records");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    let rows: Vec<_> = index.lines().skip(1).collect();
    assert_eq!(rows.len() + 1, fs::read_dir(&folder).unwrap().count());
    for row in rows {
        let fields = row.split('\t').collect::<Vec<_>>().try_into();
        let [file, format, _, rule, count, nodes, main_line, _]: [&str; 8] = fields.unwrap();
        let options = ReadOptions {
            encoding: (format == "lib").then(|| "gbk".parse().unwrap()),
            rows: Some(Rows::Bottom),
            ..ReadOptions::default()
        };
        let bytes = fs::read(folder.join(file)).unwrap();
        let collection = Collection::open_with(bytes, file.rsplit('.').next(), options).unwrap();
        let games: Vec<Record> = collection.games().map(Result::unwrap).collect();
        assert!(
            games[0]
                .rule
                .is_none_or(|it| it.name() == rule || rule == "unknown"),
            "{file}"
        );
        games[0].main_line().unwrap();
        if format == "db" {
            let positions: usize = games.iter().filter_map(|it| it.source.positions).sum();
            assert_eq!(positions.to_string(), nodes, "{file}");
            continue;
        }
        let moves: usize = games.iter().map(Record::move_count).sum();
        assert_eq!(
            [games.len(), moves].map(|it| it.to_string()),
            [count, nodes],
            "{file}"
        );
        let line: Vec<_> = games[0]
            .main_line()
            .unwrap()
            .moves()
            .iter()
            .map(Move::to_string)
            .collect();
        assert_eq!(line.join(" "), main_line, "{file}");
        for game in games.iter().filter(|it| it.opening.is_some()) {
            assert!(game.main_line().unwrap().opening().is_some(), "{file}");
        }
        for game in &games {
            let written = game.to_sgf();
            let copy = Record::from_bytes(written.as_bytes()).unwrap();
            assert!(
                copy.to_sgf() == written || game.has_garbled_text(),
                "{file}"
            );
        }
        if !games[0].has_garbled_text() {
            export::assert_survives_a_library(&games[0]);
        }
    }
}

#[test]
fn a_declared_encoding_cannot_hide_a_move() {
    let game = read_as("a", "(;CA[GBK]C[日];B[hh];W[ii])", 1).unwrap();
    assert_eq!(stones_of(&game, 1), "7,7 8,8");
    assert!(
        game.check_text()
            .unwrap_err()
            .to_string()
            .contains("not valid GBK")
    );
}

#[test]
fn a_saved_branch_of_a_library_opens_with_or_without_a_line_end() {
    for (nodes, lacks_variation) in [
        (&b"\x78\0\x68\x80\x69\0\x5a\x40"[..], true),
        (b"\x78\0\x68\0\x69\0\x5a\x40", false),
        (b"\x78\0\x68\0\x69\0\x5a\0", false),
    ] {
        for end in [&b""[..], b"\n", b"\r\n", b"\r\n\x1a"] {
            let game = Record::from_bytes(&lib(&[nodes, end].concat())).unwrap();
            assert_eq!(stones_of(&game, 1), "7,7 7,6 8,6 9,5");
            let notes = game.assumptions();
            assert_eq!(
                notes.contains(&Assumption::MissingVariation),
                lacks_variation
            );
        }
    }
}

#[test]
fn renjunet_names_its_rule_by_category() {
    for (rule, expected) in [
        (r#"name="Classic" category="1""#, Rule::Renju),
        (
            r#"name="Swap gomoku + Taraguchi-10" category="1""#,
            Rule::Renju,
        ),
        (r#"name="Experimental" category="2""#, Rule::Standard),
    ] {
        let file = format!(r#"<database><rule id="1" {rule}/><game rule="1"/></database>"#);
        let game = Record::from_bytes(file.as_bytes()).unwrap();
        let copy = Record::from_bytes(game.to_sgf().as_bytes()).unwrap();
        assert_eq!([game.rule(), copy.rule()], [Some(expected); 2]);
        assert_eq!(copy.opening_stones() == 5, expected == Rule::Renju);
    }
}
