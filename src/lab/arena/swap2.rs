//! Refereeing Swap2, by `SWAP2BOARD`.

use super::game::{End, Game};
use super::player::Decision;
use super::scoresheet::Seat;

const FIRST_STONES: usize = 3;

/// Plays the opening on an empty board, until the colours are settled.
pub(super) fn open(game: &mut Game<'_, '_>) -> Result<(), End> {
    step(game, Seat::First, &[FIRST_STONES])?;
    if step(game, Seat::Second, &[0, 1, 2])? == 2 {
        step(game, Seat::First, &[0, 1])?;
    }
    Ok(())
}

/// Has `seat` add one of the `allowed` numbers of stones, and gives that number. To add none is to
/// take black, and to add one is to take white.
fn step(game: &mut Game<'_, '_>, seat: Seat, allowed: &[usize]) -> Result<usize, End> {
    let Decision { points, time, info } = game.ask(seat, |player, at| player.swap2(at, allowed))?;
    let deed = match points.len() {
        0 => {
            game.black = seat;
            "takes black"
        }
        1 => {
            game.black = seat.other();
            "takes white"
        }
        2 => "adds two stones",
        _ => "places three stones",
    };
    for &point in &points {
        game.place(seat, point, "opening".to_owned(), None)?;
    }
    game.remark(seat, &format!("{deed}, {}", info.comment(time)));
    Ok(points.len())
}
