//! The games of a collection, each in the encoding that its own `CA` declares.

use std::iter;

use super::read::read_game;
use super::syntax::{Scanner, Token};
use crate::record::{ReadOptions, Record, RecordError};
use crate::text::Encoding;

pub(in crate::record) fn is_sgf(bytes: &[u8]) -> bool {
    Scanner::new(bytes).find_game()
}

/// Each game in turn, up to the first whose brackets do not match.
pub(in crate::record) fn games(
    bytes: &[u8],
    options: ReadOptions,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut next = Some(Scanner::new(bytes));
    iter::from_fn(move || {
        let mut scanner = next.take()?;
        scanner.encoding = Encoding::UTF_8;
        scanner.find_game().then_some(())?;
        let declared = declared_encoding(scanner.clone());
        scanner.encoding = options.encoding_for(declared, || is_valid_utf_8(scanner.clone()));
        let game = read_game(&mut scanner, options);
        next = game.is_ok().then_some(scanner);
        Some(game.flatten())
    })
}

/// The encoding that `CA` names, before the game's first move.
fn declared_encoding(mut scanner: Scanner<'_>) -> Option<Encoding> {
    loop {
        match scanner.token().ok()? {
            Token::Close => return None,
            Token::Open | Token::Node => {}
            Token::Value(value) => match &*value.name {
                "B" | "W" => return None,
                "CA" => return Encoding::named(&value.bytes),
                _ => {}
            },
        }
    }
}

fn is_valid_utf_8(mut scanner: Scanner<'_>) -> bool {
    let game = scanner.rest();
    scanner.scan_game(|_| Ok(())).is_ok()
        && str::from_utf8(&game[..game.len() - scanner.rest().len()]).is_ok()
}
