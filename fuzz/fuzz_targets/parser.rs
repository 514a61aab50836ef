//! Any bytes, read as a manager's commands and as an engine's replies. Nothing is searched, so this
//! tries far more inputs than `script` does.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pentad_protocol::{Command, Commands, Error, Lines, Reply, Setting};

/// An error quotes only the beginning of its input.
const LONGEST_ERROR: usize = 256;

fuzz_target!(|bytes: &[u8]| {
    for command in Commands::new(bytes) {
        command.map_or_else(check_error, check_command);
    }
    for line in Lines::new(bytes).flatten() {
        line.parse().map_or_else(check_error, check_reply);
    }
});

fn check_command(command: Command) {
    // Free text is printed with blanks in place of its control characters.
    if !matches!(
        command,
        Command::Info(Setting::Folder(_) | Setting::Other { .. })
    ) {
        let text = command.to_string();
        assert!(Commands::new(text.as_bytes()).eq([Ok(command)]));
    }
}

fn check_reply(reply: Reply) {
    let text = reply.to_string();
    assert!(!text.contains(char::is_control), "{text:?}");
    assert!(text.parse::<Reply>().is_ok(), "{text:?}");
}

fn check_error(error: Error) {
    let text = error.to_string();
    assert!(text.len() <= LONGEST_ERROR, "{text:?}");
    assert!(!text.contains(char::is_control), "{text:?}");
}
