//! The same program as `engine`, under the name that Gomocup managers demand.

fn main() -> std::process::ExitCode {
    pentad::cli::main_as("pbrain-pentad")
}
