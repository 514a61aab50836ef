//! Opens a record, analyses the position at the end of its main line, and prints the best line.
//!
//! ```sh
//! cargo run --release --example best_line -- tests/samples/records/game.sgf
//! ```

use std::error::Error;
use std::{env, fs};

use pentad::{Engine, Limits, Notation, Record};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: best_line GAME")?;
    println!("{}", best_line(&fs::read(path)?)?);
    Ok(())
}

fn best_line(file: &[u8]) -> Result<String, Box<dyn Error>> {
    let mut game = Record::from_bytes(file)?.main_line()?;
    if game.position().outcome().is_some() {
        game.back();
    }
    let position = game.position();
    let analysis = Engine::new().search(position, &Limits::default().nodes(200_000))?;
    let line = Notation::new(position.variant().size()).line(&analysis.lines[0].moves);
    let (side, chance) = (position.to_move(), 100.0 * analysis.score().win_chance());
    Ok(format!(
        "{position}\n{side} to move, win chance {chance:.0}%: {line}"
    ))
}

#[test]
fn a_finished_game_is_analysed_before_its_last_move() {
    let text = best_line(b"a1 a2 b1 b2 c1 c2 d1 d2 e1").unwrap();
    assert!(
        text.ends_with("d2\nblack to move, win chance 100%: e1"),
        "{text}"
    );
}
