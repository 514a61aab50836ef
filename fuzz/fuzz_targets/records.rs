//! No file makes a reader panic, and a game that replays survives being written as SGF.

#![no_main]
#![allow(unexpected_cfgs)]

// Some readers are private to the library, and need nothing of it but these.
#[allow(unused)]
#[path = "../../src/game/mod.rs"]
mod game;
#[allow(unused)]
#[path = "../../src/record/mod.rs"]
mod record;
#[path = "../../src/text.rs"]
mod text;

use game::{Position, Variant};
use libfuzzer_sys::fuzz_target;
use record::{Collection, Record, RecordError, parse_openings};

fuzz_target!(|bytes: &[u8]| {
    // The length chooses what is asked for, which leaves sample files usable as seeds.
    let choice = |bit: usize| bytes.len() >> bit & 1;
    let openings = parse_openings(bytes, Variant::default()).map(drop);
    let game = Collection::open(bytes, Some(["txt", "rec"][choice(0)]))
        .and_then(|games| check_game(&games.game(1 + choice(1))?, 1 + choice(2)));
    for error in [openings, game].into_iter().filter_map(Result::err) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});

fn check_game(game: &Record, variation: usize) -> Result<(), RecordError> {
    for name in game.names.iter().flatten() {
        assert!(
            !name.is_empty() && !name.contains(char::is_control),
            "{name:?}"
        );
    }
    let end = game.variation(variation)?;
    let copy = Record::from_bytes(game.to_sgf().as_bytes()).unwrap();
    assert_eq!(copy.move_count(), game.move_count());
    let copy = copy.variation(variation).unwrap();
    assert_eq!(summary(copy.position()), summary(end.position()));
    Ok(())
}

/// All but the order in which stones were set up.
fn summary(position: &Position) -> impl PartialEq + std::fmt::Debug {
    let mut stones = position.stones().to_vec();
    stones.sort_by_key(|&(point, _)| point);
    (stones, position.to_move())
}
