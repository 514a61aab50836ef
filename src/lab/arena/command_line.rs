//! How an engine is started.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt};

/// A program and its arguments, split as a shell would split them. No shell is run.
#[derive(Clone, Debug)]
pub struct CommandLine {
    text: String,
    program: PathBuf,
    arguments: Vec<String>,
}

impl CommandLine {
    /// The command that starts it in `dir`.
    pub(super) fn command(&self, dir: Option<&Path>) -> Command {
        let mut command = Command::new(self.program(dir));
        command.args(&self.arguments);
        if let Some(dir) = dir {
            command.current_dir(dir);
        }
        command
    }

    /// Systems disagree on where a relative path starts once the folder changes. We look in `dir`,
    /// and then in our own.
    fn program(&self, dir: Option<&Path>) -> PathBuf {
        let places = dir
            .into_iter()
            .flat_map(|dir| [dir.join(&self.program), self.program.clone()]);
        let mut found = places
            .filter(|it| it.is_file())
            .flat_map(std::path::absolute);
        found.next().unwrap_or_else(|| self.program.clone())
    }

    /// A checksum of the program's file, if that can be read.
    pub(super) fn checksum(&self, dir: Option<&Path>) -> Option<u32> {
        let program = self.program(dir);
        let search_path = env::var_os("PATH").filter(|_| program.components().count() == 1);
        let folders = search_path
            .iter()
            .flat_map(env::split_paths)
            .chain([PathBuf::new()]);
        let mut files = folders
            .map(|folder| folder.join(&program))
            .flat_map(|file| {
                [
                    file.clone(),
                    file.with_added_extension(env::consts::EXE_EXTENSION),
                ]
            });
        let bytes = std::fs::read(files.find(|it| it.is_file())?).ok()?;
        Some(crc32fast::hash(&bytes))
    }

    /// The number that the arguments give `flag`, as in `--nodes 500` or `--nodes=500`.
    #[must_use]
    pub fn number_after(&self, flag: &str) -> Option<u64> {
        let words = self.arguments.iter().flat_map(|it| it.splitn(2, '='));
        words.skip_while(|&word| word != flag).nth(1)?.parse().ok()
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
        f.write_str(&super::one_line(&self.text))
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
