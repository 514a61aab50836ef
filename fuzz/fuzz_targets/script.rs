//! Any bytes, through the parser and the command loop.

#![no_main]

use std::ops::RangeInclusive;

use libfuzzer_sys::fuzz_target;
use pentad_fuzz::{CAPS, answers};
use pentad_protocol::{Command, Commands, Error};

fuzz_target!(|bytes: &[u8]| {
    let script = capped(bytes);
    let parsed: Vec<_> = Commands::new(&script[..]).collect();
    let count = answers(script).len();
    if !parsed.contains(&Ok(Command::End)) {
        let least: usize = parsed.iter().map(|input| *answers_due(input).start()).sum();
        let most: usize = parsed.iter().map(|input| *answers_due(input).end()).sum();
        assert!((least..=most).contains(&count), "{count} answers");
    }
});

/// `bytes`, with the caps at the start and after each line that could lift them.
fn capped(bytes: &[u8]) -> Vec<u8> {
    let mut script = CAPS.as_bytes().to_vec();
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        script.extend(line);
        if line
            .windows(4)
            .any(|word| word.eq_ignore_ascii_case(b"max_"))
        {
            script.push(b'\n');
            script.extend(CAPS.as_bytes());
        }
    }
    script
}

fn answers_due(input: &Result<Command, Error>) -> RangeInclusive<usize> {
    use Command::*;
    match input {
        Err(error) if error.reply().is_none() => 0..=0,
        Ok(Info(_) | YxShowInfo | YxStop | YxBlockReset | YxHashClear) => 0..=0,
        // These are answered only when they are refused.
        Ok(YxBoard(_) | YxBlock(_) | YxBlockUndo(_)) => 0..=1,
        Ok(YxSwap2Step1 | YxSwap2Step2 | YxSwap2Step3 | YxSoosorv(..)) => 0..=1,
        _ => 1..=1,
    }
}
