mod export;
mod lossless;
mod pasted;
mod players_files;

use std::fs;
use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::game::{
    BoardSize, Color, Move, Outcome, Point, Position, PositionError, Rule, Stone, Variant,
    format_points, parse_points,
};

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\n8,8,0\n9,10,1250\n1,2\n";
const REC: &str = "Ann\nBo\n7,7,0\n8,9,1250\n0,1,5\n";
const SGF: &str = "(;FF[4]GM[4]SZ[20]PB[Ann]\n;B[hh]C[0ms];W[ij]\n;B[ab])\n";
const LIST: &str = "# A game\n1. h8 2.i10\n0,1\n";

fn read_as(name: &str, bytes: impl AsRef<[u8]>, number: usize) -> Result<Record, RecordError> {
    Collection::open(bytes.as_ref(), Some(name))?.game(number)
}

fn end_of(game: &Record, variation: usize) -> Result<Position, RecordError> {
    Ok(game.variation(variation)?.position().clone())
}

fn stones_of(game: &Record, variation: usize) -> String {
    let position = end_of(game, variation).unwrap();
    format_points(&position.stones().iter().map(|it| it.0).collect::<Vec<_>>())
}

fn assert_is_the_sample(bytes: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let game = read_as("game.txt", &bytes, 1).unwrap_or_else(|it| panic!("{text}: {it}"));
    assert_eq!(stones_of(&game, 1), "7,7 8,9 0,1", "{text}");
}

#[test]
fn every_format_reads_alike_however_it_is_saved() {
    for clean in [PSQ, REC, SGF, LIST] {
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        assert_is_the_sample(clean);
        assert_is_the_sample(&marked);
        assert_is_the_sample(clean.replace('\n', "\r").to_uppercase());
        assert_is_the_sample(clean.to_lowercase().trim_end());
        assert_is_the_sample(format!("\n{}\u{1a}", clean.replace('\n', " \n\n\t")));
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(to_bytes).collect();
            assert_is_the_sample(bytes);
        }
    }
}

#[test]
fn psq_has_many_footers() {
    for footer in [
        "-1",
        "a.zip\n5inarow.exe\n0",
        "a\nb\n15",
        "\n\n-2",
        "a\nb\n-1\n1,Freestyle15_1",
        "9,10,7\na\nb\n-1\n2,Fastgame",
    ] {
        assert_is_the_sample(format!("{PSQ}{footer}\n"));
    }
    for (league, rule) in [("Standard1", Some(Rule::Standard)), ("Fastgame", None)] {
        let game = read_as("a.psq", format!("{PSQ}a\nb\n-1\n1,{league}"), 1);
        assert_eq!(game.unwrap().rule, rule);
    }
}

#[test]
fn names_may_be_raw_or_in_a_legacy_encoding() {
    // Windows-1250, then Shift JIS with a second byte that looks like `\` or `]`.
    let names: [&[u8]; 5] = [b"Ji\xf8\xed", b"\x95\\", b"\x8e]x", b"a[v2] (x)", b"a([1])"];
    for name in names {
        assert_is_the_sample([b"(;PB[", name, b"];B[hh];W[ij];B[ab])"].concat());
        assert_is_the_sample([PSQ.as_bytes(), name, b"\nb\n0"].concat());
        assert_is_the_sample([name, &REC.as_bytes()[3..]].concat());
    }
}

#[test]
fn names_are_kept_as_printable_text() {
    let piskvork = PSQ.replace("11:11, 0", "11:11, 1");
    let names = |bytes: &[u8]| read_as("a.rec", bytes, 1).unwrap().names;
    for (text, expected) in [
        (REC, [Some("Ann"), Some("Bo")]),
        (&REC[4..], [None, None]),
        (
            &format!("{PSQ}Ann\nBo\n-1\n1,Renju"),
            [Some("Ann"), Some("Bo")],
        ),
        (&format!("{piskvork}Ann\nBo\n0"), [Some("Bo"), Some("Ann")]),
        (&format!("{PSQ}-1"), [None, None]),
        (
            "(;PB[a\\]\\\\]PW[bin\\x[2]])",
            [Some("a]\\"), Some("bin\\x[2]")],
        ),
        ("(;PB[a\u{1b}c\n\u{202e}d]PW[ ])", [Some("a c d"), None]),
        ("(;CA[UTF-8]PW[Jiří])", [None, Some("Jiří")]),
    ] {
        let expected = expected.map(|name| name.map(str::to_owned));
        assert_eq!(names(text.as_bytes()), expected, "{text}");
    }
    let declared = names(b"(;CA[windows-1250]PB[Ji\xf8\xed])");
    assert_eq!(declared[0].as_deref(), Some("Jiří"));
}

#[test]
fn a_game_is_saved_whole_or_refused() {
    let open = |text: &str| {
        Record::from_bytes(text.as_bytes())
            .unwrap()
            .main_line()
            .unwrap()
    };
    for (text, fits_psq) in [
        ("(;PB[x\\];B[cc\\]\\\\]PW[Bo];B[hh];W[ij])", true),
        ("(;AB[aa];W[hh])", false),
        ("(;B[hh];W[];B[ij])", false),
        ("(;SZ[6]CK[4];B[cc])", false),
    ] {
        let original = open(text);
        let record = original.to_plain_record();
        let psq = psq::format(&record).ok();
        assert_eq!(psq.is_some(), fits_psq, "{text}");
        for copy in psq.iter().chain([&record.to_sgf()]).map(|it| open(it)) {
            assert_eq!(
                (copy.start(), copy.moves()),
                (original.start(), original.moves())
            );
            assert_eq!(copy.record().names, original.record().names);
        }
    }
}

#[test]
fn only_sgf_declares_an_encoding_and_only_in_its_header() {
    let name = |text: &str| Record::from_bytes(text.as_bytes()).unwrap().names[0].clone();
    assert_eq!(name("(;CA[latin1]PB[é])").unwrap(), "Ã©");
    assert_eq!(name("(;PB[é]C[CA[latin1\\]])").unwrap(), "é");
    assert_eq!(name(&format!("{PSQ}é\nCA[latin1]\n0")).unwrap(), "é");
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    // Read as GBK, the second game's name would swallow its bracket, and the first move with it.
    let parts: [&[u8]; 3] = [
        b"(;CA[GBK]C[:)]PB[\x81]];B[hh])\n",
        "(;PB[日];B[hh])\n".as_bytes(),
        b"(;CA[windows-1250]PB[\xf8];B[hh])\n",
    ];
    let file = [&parts.concat().repeat(2), &b"(;CA[GBK];B[?])"[..]].concat();
    for (number, name) in (1..).zip(["乚", "日", "ř"].repeat(2)) {
        let game = read_as("a", &file, number).unwrap();
        assert_eq!(
            (game.name(Color::Black), game.move_count()),
            (Some(name), 1)
        );
    }
    assert_eq!(read_as("a", &file, 7).unwrap_err().line(), Some(7));
}

#[test]
fn notes_belong_to_the_move_of_their_node() {
    let text = "(;C[root]EV[Cup];C[first]LB[ii:A]B[hh];C[more];W[ii])";
    let record = Record::from_bytes(text.as_bytes()).unwrap();
    let written = record.to_sgf();
    assert!(
        written.ends_with("EV[Cup]C[root]\n;B[hh]C[first]LB[ii:A];C[more]\n;W[ii])\n"),
        "{written}"
    );
}

#[test]
fn a_cursor_follows_the_record_and_adds_what_is_new() {
    let mut game = Record::from_bytes(b"(;SZ[3];B[aa];W[ab];B[ba];W[bb];B[ca])")
        .unwrap()
        .main_line()
        .unwrap();
    assert_eq!(game.play(Point::new(2, 2)), Err(PositionError::GameOver));
    let last = game.back().unwrap();
    game.play(last).unwrap();
    assert_eq!(game.record().move_count(), 5);
    game.back();
    game.play(Move::Pass).unwrap();
    assert_eq!(game.record().variation(2).unwrap().moves(), game.moves());
    assert_eq!(game.to_plain_record().move_count(), 5);
}

#[test]
fn no_tree_is_too_deep() {
    let text = "(;B[];W[]".repeat(100_000) + &")".repeat(100_000);
    let record = Record::from_bytes(text.as_bytes()).unwrap();
    let copy = Record::from_bytes(record.to_sgf().as_bytes()).unwrap();
    assert_eq!(copy.main_line().unwrap().moves().len(), 200_000);
}

#[test]
fn sgf_has_many_dialects() {
    for text in [
        "Sent by mail (as promised):\n(;B[hh];W[ij];B[ab])\nBye",
        "(SiZe[15] ; Black [hh] ; White [ij] ; B[ab])",
        "(;C[a \\] ;B[aa\\] \\\\];B[h8];W[i10];B[a2];W[])",
        "(;AB[hh][cc:dd]AW[ij]AE[cc:dd]SZ[15]\n;B[ab];W[tt])",
        "(;B[hh];W[ij];B[ab])(;B[",
    ] {
        assert_is_the_sample(text);
    }
}

#[test]
fn games_and_variations_are_chosen_by_number() {
    let text = "(;B[aa])\n\n(;B[hh](;W[ii](;B[jj])(;B[kk]))(;W[gg];B[ff]))";
    let second = read_as("a.sgf", text, 2).unwrap();
    let has_several = |text: &str| {
        let games = Collection::open(text.as_bytes(), None).unwrap();
        let first = games.select(Selection::default()).unwrap();
        first
            .record()
            .assumptions()
            .contains(&Assumption::FirstGame)
    };
    assert!(has_several(text) && !has_several(SGF));
    let lines = [1, 2, 3].map(|number| stones_of(&second, number));
    assert_eq!(lines, ["7,7 8,8 9,9", "7,7 8,8 10,10", "7,7 6,6 5,5"]);
    let error = second.variation(4).unwrap_err().to_string();
    assert_eq!(error, "there is no variation 4: the last is variation 3");
    let error = read_as("a.sgf", text, 3).unwrap_err().to_string();
    assert_eq!(error, "there is no game 3: the last is game 2");
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    let damaged = |line| PSQ.replace("9,10,1250", line);
    for (text, expected) in [
        (&*damaged("9,1O,1250"), "line 3: expected a move"),
        (&damaged("-1"), "line 3: expected a move"),
        (&damaged("x9,10"), "line 3: expected a move"),
        (
            &damaged("8,8"),
            "line 3: move 2: 8,8 (7,7 on the board) is occupied",
        ),
        (&damaged("21,1"), "line 3: move 2: 21,1 is off the board"),
        (&format!("{PSQ}12"), "line 5: expected a move"),
        ("Piskvorky 9x9,\n1;1;0\n2;2;0", "line 2: expected a move"),
        ("Piskvorky 99x99, 11:11, 0", "line 1: unsupported board"),
        ("(;B[hh]\n;W[ii]", "line 2: the game has no closing"),
        ("(;B[hh]\n;C[oops)", "line 2: a value has no closing"),
        ("(;B[hh])\n;W[ii])", "line 1: a parenthesis closes too"),
        ("(;B[hh]\n;B[ii])", "line 2: move 2: black moves twice"),
        ("(;B[hh]\n;W[i])", "line 2: W[i]: expected a point"),
        ("(;B[hh]\n;AW[i])", "line 2: AW[i]: expected a point"),
        ("(;SZ[3]\nAB[dd])", "line 2: dd is off the board"),
        ("h8\ni9 ?", "line 2: point 2"),
        ("a1a2b1b2c1c2d1d2e1\ne2", "line 2: move 10: under the free"),
        ("h\08\0", "the file is not text"),
        (" \n", "the file holds no game"),
    ] {
        let replayed = read_as("game", text, 1).and_then(|game| end_of(&game, 1));
        let error = replayed.unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

/// A tree with passes and awkward comments, which grows from a setup.
fn random_tree(size: BoardSize, rng: &mut ChaCha8Rng) -> Record {
    let mut start = Position::new(Variant::new(size, Rule::ALL[rng.random_range(0..5)]));
    let (columns, rows) = size.ranges();
    let corner = Point::new(*columns.end(), *rows.end());
    let owner = Color::BOTH[rng.random_range(0..2)];
    start.place(corner, Stone::Player(owner)).unwrap();
    start.set_to_move(Color::BOTH[rng.random_range(0..2)]);
    let (mut record, mut nodes) = (Record::new(&start), vec![(NodeId::ROOT, start.to_move())]);
    record.set_tag("GC", "a]b".into());
    for _ in 0..rng.random_range(0..30) {
        let (parent, color) = nodes[rng.random_range(0..3 * nodes.len()).min(nodes.len() - 1)];
        let [x, y] = [&columns, &rows].map(|range| rng.random_range(range.clone()));
        let played = Move::play_or_pass(rng.random_bool(0.9).then_some(Point::new(x, y)));
        let node = record.add(parent, color, played);
        nodes.push((node, !color));
        if rng.random_bool(0.3) {
            record.notes_mut(node).comment = "\u{fffd}];B[aa])\\".into();
            record.add_label(node, corner, "a:]");
        }
    }
    assert_eq!(record.start().unwrap(), start);
    record
}

/// The root and every move, each with all that is said of it.
fn contents(record: &Record) -> Vec<impl PartialEq + std::fmt::Debug> {
    let describe = |(node, ply)| {
        let mut labels = record.labels(node);
        labels.sort_unstable();
        let played = (record.color(node), record.played(node));
        (ply, played, record.comment(node), labels)
    };
    let nodes = [(NodeId::ROOT, 0)].into_iter().chain(record.walk());
    nodes.map(describe).collect()
}

#[test]
fn written_trees_read_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for size in ["3", "15", "20x9", "32", "infinite"].repeat(40) {
        let record = random_tree(size.parse().unwrap(), &mut rng);
        let text = record.to_sgf();
        let copy = Record::from_bytes(text.as_bytes()).unwrap();
        assert_eq!(
            (copy.start(), &copy.tags),
            (record.start(), &record.tags),
            "{text}"
        );
        assert_eq!(contents(&copy), contents(&record), "{text}");
        assert_eq!(contents(&copy).len(), 1 + record.move_count());
    }
}

#[test]
fn no_name_changes_a_written_game() {
    for name in ["", "3,4", "15", "a\n5,5,0", "x];B[cc]\\", "(;B[cc])", "1,/"] {
        let mut game = Record::from_bytes(b"7,7 8,9 0,1").unwrap();
        game.names = [name; 2].map(|name| Some(name.to_owned()));
        game.conclude(Outcome::Win(Color::Black), Ending::Forfeit(Offence::Crash));
        game.set_tag("GC", name.to_owned());
        assert_is_the_sample(psq::format(&game).unwrap());
        assert_is_the_sample(game.to_sgf());
    }
}

#[test]
fn openings_are_offsets_or_pos_and_leave_the_game_open() {
    let read = |text: &str| {
        parse_openings(text.as_bytes(), None, Variant::default()).map_err(|it| it.to_string())
    };
    let expected = vec![parse_points("7,7 8,6").unwrap(); 2];
    assert_eq!(
        read("\u{feff}0,0, 1,-1\r\n\r\n\u{feff}H8I7").unwrap(),
        expected
    );
    let error = read("h8\n8,0").unwrap_err();
    assert_eq!(error, "line 2: move 1: 8,0 is off the board");
    let error = read("a1a2b1b2c1c2d1d2e1").unwrap_err();
    assert_eq!(error, "line 1: move 9: e1 ends the game");
    let trees = "(;B[hh];W[ig])(;AB[hh]AW[ig])(;B[hh](;W[ig])(;W[ig]))";
    assert_eq!(read(trees).unwrap(), [&expected[..]; 2].concat());
    assert!(read("(;SZ[20];B[hh])").unwrap_err().contains("20x20"));
    assert!(read("(;B[hh];W[])").unwrap_err().contains("passes"));
}

#[test]
#[ignore = "reads ../shared"]
fn tournament_games_replay_as_their_index_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/games");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    let rows: Vec<_> = index.lines().skip(1).collect();
    assert_eq!(rows.len() + 1, fs::read_dir(&folder).unwrap().count());
    for row in rows {
        let fields = row.split('\t').collect::<Vec<_>>().try_into();
        let [file, size, rule, stones, winner, ending]: [&str; 6] = fields.unwrap();
        let variant = Variant::new(size.parse().unwrap(), rule.parse().unwrap());
        let mut game = read_as(file, fs::read(folder.join(file)).unwrap(), 1).unwrap();
        assert_eq!(game.size, Some(variant.size()), "{file}");
        assert!(game.rule.is_none_or(|it| it == variant.rule()), "{file}");
        game.set_variant(variant);
        let end = end_of(&game, 1).unwrap();
        assert_eq!(end.stones().len().to_string(), stones, "{file}");
        let won_by = Color::BOTH.into_iter().find(|it| it.to_string() == winner);
        let expected = won_by.filter(|_| ending == "five").map(Outcome::Win);
        assert_eq!(end.outcome(), expected, "{file}");
        // Gomocup's judge states a result, which must not depend on the file's name.
        let renamed = read_as("a.psq", fs::read(folder.join(file)).unwrap(), 1).unwrap();
        if file.matches('_').count() >= 5 {
            let stated = Some(won_by.map_or(Outcome::Draw, Outcome::Win));
            assert_eq!([game.result(), renamed.result()], [stated; 2], "{file}");
        }
        if ending.starts_with("foul") {
            let can_foul = variant.size().points().any(|it| end.is_forbidden(it));
            assert!(can_foul && end.to_move() == Color::Black, "{file}");
        }
    }
}
