//! Writing the formats that are poorer than SGF.

use super::players_files::body;
use super::*;
use crate::game::Rows;

fn export(games: &[Record], target: Target) -> Result<Exported, RecordError> {
    let mut export = Export::new(target);
    games.iter().try_for_each(|game| export.add(game))?;
    export.finish()
}

fn convert(text: &str, target: Target) -> Result<Exported, RecordError> {
    let options = ReadOptions {
        rows: Some(Rows::Bottom),
        ..ReadOptions::default()
    };
    let file = Collection::open_with(text.as_bytes(), None, options).unwrap();
    export(
        &file.games().collect::<Result<Vec<_>, _>>().unwrap(),
        target,
    )
}

pub(super) fn assert_survives_a_library(game: &Record) {
    let file = export(std::slice::from_ref(game), Target::RenLib).unwrap();
    assert!(
        contents(&Record::from_bytes(&file.bytes).unwrap()) == contents(game),
        "the game changed"
    );
}

fn words<'a>(losses: impl IntoIterator<Item = &'a crate::record::Loss>) -> String {
    let words: Vec<_> = losses.into_iter().map(ToString::to_string).collect();
    words.join("; ")
}

#[test]
fn a_library_keeps_every_variation_comment_and_label() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let texts = ["a", "ab", "黑\n\nwins", "\nb", "a\n", "]\\"];
    for _ in 0..200 {
        let (mut game, mut nodes) = (Record::blank(), vec![NodeId::ROOT]);
        for _ in 0..rng.random_range(0..30) {
            let parent = nodes[rng.random_range(0..nodes.len())];
            let point = Point::new(rng.random_range(13..15), rng.random_range(13..15));
            let text = texts[rng.random_range(0..texts.len())];
            match rng.random_range(0..6) {
                0 => game.notes_mut(parent).add_paragraph(text),
                1 => game.add_label(parent, point, text),
                kind => {
                    let played = Move::play_or_pass((kind > 2).then_some(point));
                    nodes.push(game.add(parent, !game.color(parent), played));
                }
            }
        }
        assert_survives_a_library(&game);
    }
    let deep = "(;B[];W[]".repeat(100_000) + &")".repeat(100_000);
    assert_survives_a_library(&Record::from_bytes(deep.as_bytes()).unwrap());
}

#[test]
fn a_library_merges_games_and_plays_their_setups() {
    for (text, tree, dropped) in [
        (
            "(;B[hh];W[ii])(;B[hh];W[hi])",
            ";B[hh](;W[ii])(;W[hi]))",
            "the division into games",
        ),
        (
            "(;AB[aa][bb]C[x];B[cc])",
            ";B[aa];W[];B[bb]C[x];W[];B[cc])",
            "the setup, whose stones become moves",
        ),
    ] {
        let file = convert(text, Target::RenLib).unwrap();
        assert_eq!(
            body(&Record::from_bytes(&file.bytes).unwrap()),
            format!("SZ[15]RU[4]{tree}")
        );
        assert_eq!(words(&file.dropped), dropped);
    }
    let chinese = Record::from_bytes("(;C[黑])".as_bytes()).unwrap();
    let error = chinese.to_renlib("windows-1252").unwrap_err().to_string();
    assert!(error.starts_with("windows-1252 lacks a character of \"黑\""));
}

#[test]
fn a_flat_format_holds_the_main_line_and_names_the_rest() {
    let text = "(;RU[RIF]PB[Ann];B[hh]C[x]TR[aa](;W[ao];B[ba])(;W[ii]))(;B[cc];W[dd];B[ee])";
    let [pos, psq, list] =
        [Target::Pos, Target::Psq, Target::MoveList].map(|it| convert(text, it).unwrap());
    assert_eq!(pos.bytes, b"\x03\x70\xd2\x01");
    let lines = "Piskvorky 15x15, 0:0, 0|8,8,0|1,15,0|2,1,0|homo-1 Ann|homo-2|-1|";
    assert_eq!(psq.bytes, lines.replace('|', "\r\n").as_bytes());
    assert_eq!(list.bytes, b"h8 a1 b15 *\nc13 d12 e11 *\n");
    let dropped = "the players' names; variations; comments; SGF's TR; every game but the first";
    assert_eq!(words(&pos.dropped), dropped);
    assert_eq!(
        [(pos.games, pos.moves), (list.games, list.moves)],
        [(1, 3), (2, 6)]
    );
}

#[test]
fn what_a_format_would_falsify_is_refused() {
    for (text, target, cause) in [
        (
            "(;SZ[20];B[hh])",
            Target::RenLib,
            "a board other than 15x15",
        ),
        ("(;SZ[9];B[aa])", Target::Pos, "a board other than 15x15"),
        ("(;B[hh];B[ii])", Target::Psq, "two moves in a row"),
        ("h8 t1", Target::Sgf, "line 1: t1 is off the 15x15 board"),
        (
            "(;B[hh];AE[hh])",
            Target::RenLib,
            "a stone that is taken away",
        ),
    ] {
        let error = convert(text, target).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
