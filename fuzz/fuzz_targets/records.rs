//! No file makes a reader panic, and a game that replays survives being written as SGF.

#![no_main]

// The readers are private to the library, and need nothing of it but the game.
#[allow(unused)]
#[path = "../../src/game/mod.rs"]
mod game;
#[allow(unused)]
#[path = "../../src/record/mod.rs"]
mod record;

use std::fs;
use std::path::Path;

use game::{Position, Variant};
use libfuzzer_sys::fuzz_target;
use record::sgf::{Node, format_tree};
use record::{RecordError, read_game, read_openings};

fuzz_target!(|bytes: &[u8]| {
    // The length chooses what is asked for, which leaves sample files usable as seeds.
    let choice = |bit: usize| bytes.len() >> bit & 1;
    let suffix = [".txt", ".rec"][choice(0)];
    let file = tempfile::NamedTempFile::with_suffix(suffix).unwrap();
    fs::write(&file, bytes).unwrap();
    let openings = read_openings(file.path(), Variant::default()).map(drop);
    let game = check_game(file.path(), 1 + choice(1), 1 + choice(2));
    for error in [openings, game].into_iter().filter_map(Result::err) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});

fn check_game(path: &Path, number: usize, variation: usize) -> Result<(), RecordError> {
    let game = read_game(path, number)?;
    for name in game.names.iter().flatten() {
        assert!(
            !name.is_empty() && !name.contains(char::is_control),
            "{name:?}"
        );
    }
    let variant = Variant::new(game.size.unwrap_or_default(), game.rule.unwrap_or_default());
    let moves = game.variation(variation)?;
    let (start, end) = (game.replay(variant, &[])?, game.replay(variant, &moves)?);

    let nodes = moves.iter().map(|it| Node {
        ply: it.ply,
        point: it.point,
        comment: None,
    });
    fs::write(path, format_tree(&start, &[], &nodes.collect::<Vec<_>>()))?;
    let copy = read_game(path, 1).unwrap();
    let copy = copy.replay(variant, &copy.moves).unwrap();
    assert_eq!(summary(&copy), summary(&end));
    Ok(())
}

/// All but the order in which stones were set up.
fn summary(position: &Position) -> impl PartialEq + std::fmt::Debug {
    let mut stones = position.stones().to_vec();
    stones.sort_by_key(|&(point, _)| point);
    (stones, position.to_move())
}
