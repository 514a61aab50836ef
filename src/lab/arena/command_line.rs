//! How an engine is started.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

/// A program and its arguments, split as a shell would split them. No shell is run.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    text: String,
    program: PathBuf,
    arguments: Vec<String>,
}

impl CommandLine {
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The path of a file needs no quotes, whatever blanks it holds.
        let words = if Path::new(text).is_file() {
            vec![text.to_owned()]
        } else {
            split(text, cfg!(windows)).map_err(|error| error.to_string())?
        };
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self {
            text: text.to_owned(),
            program: program.into(),
            arguments: arguments.to_vec(),
        })
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text.replace(char::is_control, " "))
    }
}

/// On Windows only double quotes are special: backslashes and apostrophes belong to paths.
fn split(text: &str, windows: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if !windows {
        return shell_words::split(text);
    }
    let pieces: Vec<String> = (text.replace('\\', r"\\").split('"').enumerate())
        .map(|(index, piece)| match index % 2 {
            0 => piece.replace('\'', r"\'"),
            _ => piece.to_owned(),
        })
        .collect();
    shell_words::split(&pieces.join("\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        let words = split(r#""C:\O'Neil Jr\e.exe" --weights \\pc\o'neil\w.toml"#, true);
        let expected = [r"C:\O'Neil Jr\e.exe", "--weights", r"\\pc\o'neil\w.toml"];
        assert_eq!(words.unwrap(), expected);
    }

    #[test]
    fn elsewhere_the_quoting_is_the_shells() {
        assert_eq!(split(r"a\ b 'c d'", false).unwrap(), ["a b", "c d"]);
        assert!("\"open".parse::<CommandLine>().is_err());
        assert!(" ".parse::<CommandLine>().is_err());
    }
}
