//! No file makes a reader panic, and a game that replays survives being written as SGF and
//! as a library.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pentad::record::{Collection, Export, Record, RecordError, Target, parse_openings};
use pentad::{Color, Position, Variant};

const EXTENSIONS: [&str; 8] = ["txt", "rec", "lib", "pos", "sav", "bdt", "rif", "db"];

fuzz_target!(|bytes: &[u8]| {
    // The length chooses what is asked for, which leaves sample files usable as seeds.
    let choice = |bit: usize| bytes.len() >> bit & 1;
    let openings = parse_openings(bytes, None, Variant::default()).map(drop);
    let game = Collection::open(bytes, Some(EXTENSIONS[bytes.len() / 8 % 8]))
        .and_then(|games| check_game(&games.game(1 + choice(0))?, 1 + choice(1)));
    for error in [openings, game].into_iter().filter_map(Result::err) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});

fn check_game(game: &Record, variation: usize) -> Result<(), RecordError> {
    for name in Color::BOTH.into_iter().filter_map(|it| game.name(it)) {
        assert!(
            !name.is_empty() && !name.contains(char::is_control),
            "{name:?}"
        );
    }
    let targets = [Target::RenLib, Target::Pos, Target::Psq, Target::MoveList];
    let [library, ..] = targets.map(|target| {
        let mut export = Export::new(target);
        export.add(game).and_then(|()| export.finish())
    });
    if let Ok(file) = library {
        assert_eq!(
            Record::from_bytes(&file.bytes).unwrap().move_count(),
            file.moves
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
