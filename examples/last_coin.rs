//! The solver on another game: 15 coins, take 1 to 4, and whoever takes the last one loses.
//!
//! `cargo run --example last_coin` plays against you; with `-- --solve` it prints the result.

use std::io::{self, BufRead, Write};

use clap::Parser;
use pentad::solve::{self, Budget, Ending, Game};

const START: Coins = Coins(15);
const MOST: u8 = 4;

/// The coins left on the table.
#[derive(Clone, Copy)]
struct Coins(u8);

impl Coins {
    fn most_to_take(self) -> u8 {
        self.0.min(MOST)
    }
}

impl Game for Coins {
    type Move = u8;
    type Key = u8;

    fn ending(&self) -> Option<Ending> {
        (self.0 == 0).then_some(Ending::Won)
    }

    fn moves(&self) -> impl IntoIterator<Item = u8> {
        1..=self.most_to_take()
    }

    fn after(&self, taken: u8) -> Self {
        Self(self.0 - taken)
    }

    fn key(&self) -> u8 {
        self.0
    }
}

/// Take 1 to 4 of 15 coins. Whoever takes the last one loses.
#[derive(Parser)]
struct Args {
    /// Print the result of perfect play, and do not play
    #[arg(long)]
    solve: bool,
}

fn main() -> io::Result<()> {
    if Args::parse().solve {
        report(&mut io::stdout())
    } else {
        play(&mut io::stdin().lock(), &mut io::stdout())
    }
}

fn report(output: &mut impl Write) -> io::Result<()> {
    let solution = solve::game(&START, &Budget::default());
    let (verdict, plies, first) = (solution.verdict, solution.line.len(), solution.line[0]);
    writeln!(
        output,
        "A {verdict} for the first player, in {plies} plies, by taking {first}."
    )
}

fn play(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<()> {
    let mut coins = START;
    while let Some(taken) = ask(coins, input, output)? {
        coins = coins.after(taken);
        let Some(&reply) = solve::game(&coins, &Budget::default()).line.first() else {
            return writeln!(output, "You took the last coin. I win.");
        };
        writeln!(output, "I take {reply}.")?;
        coins = coins.after(reply);
        if coins.ending().is_some() {
            return writeln!(output, "I took the last coin. You win.");
        }
    }
    writeln!(output)
}

/// Asks until the answer is a move, or the input ends.
fn ask(coins: Coins, input: &mut impl BufRead, output: &mut impl Write) -> io::Result<Option<u8>> {
    let most = coins.most_to_take();
    loop {
        write!(output, "Coins left: {}. How many do you take? ", coins.0)?;
        output.flush()?;
        let mut answer = Vec::new();
        if input.read_until(b'\n', &mut answer)? == 0 {
            return Ok(None);
        }
        match String::from_utf8_lossy(&answer).trim().parse() {
            Ok(taken) if (1..=most).contains(&taken) => return Ok(Some(taken)),
            _ => writeln!(output, "Enter a number from 1 to {most}.")?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transcript(mut input: &[u8]) -> String {
        let mut output = Vec::new();
        play(&mut input, &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn the_first_player_wins() {
        let mut output = Vec::new();
        report(&mut output).unwrap();
        assert_eq!(
            output,
            b"A win for the first player, in 6 plies, by taking 4.\n"
        );
    }

    #[test]
    fn one_mistake_loses() {
        assert!(transcript(b"1\n1\n1\n1\n").ends_with("I win.\n"));
    }

    #[test]
    fn a_bad_entry_is_asked_for_again() {
        let text = transcript(b"0\n5\nfour\n\n\xff\n4\r\n4\n4\n");
        assert_eq!(text.matches("Enter a number from 1 to 4.").count(), 5);
        assert!(text.ends_with("You win.\n"), "{text}");
    }
}
