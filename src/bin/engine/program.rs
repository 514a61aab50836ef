//! How both programs read their arguments, report a failure and exit.

use std::process::ExitCode;

use super::output::{is_closed_pipe, print_note, printable};

const USAGE_ERROR: u8 = 2;

/// Runs `work` on the process's arguments. Any failure is one line on stderr.
pub(super) fn run<Args: clap::Parser>(work: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    let (line, status) = match Args::try_parse().map(work) {
        Ok(Err(error)) if !is_closed_pipe(&error) => {
            (format!("error: {error:#}"), ExitCode::FAILURE)
        }
        Ok(_) => return ExitCode::SUCCESS,
        Err(error) if error.use_stderr() => (usage_error_line(&error), USAGE_ERROR.into()),
        Err(help) => help.exit(),
    };
    print_note(&printable(&line, &[]));
    status
}

/// The first paragraph of a usage error, which names the cause, on one line.
pub(super) fn usage_error_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.lines().take_while(|line| !line.is_empty());
    cause.map(str::trim).collect::<Vec<_>>().join(" ")
}
