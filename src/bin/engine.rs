//! The Pentad command line.

fn main() -> std::process::ExitCode {
    pentad::cli::main()
}
