//! Where a series of games is saved.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::files::has_extension;
use crate::game::BoardSize;
use crate::record::{Record, psq};

/// One SGF file, or a folder of psq files. It only ever adds to what is there.
pub(crate) enum Archive {
    Sgf(File),
    Psq { folder: PathBuf, last_number: u64 },
}

impl Archive {
    /// Opens a file if `path` ends in `.sgf`, and a folder otherwise.
    pub(crate) fn open(path: &Path, size: BoardSize) -> anyhow::Result<Self> {
        if has_extension(path, "sgf") {
            let file = File::options()
                .read(true)
                .create(true)
                .append(true)
                .open(path)?;
            ensure!(
                ends_between_games(&file)?,
                "the file does not end with a whole SGF game in UTF-8, so none can be added"
            );
            return Ok(Self::Sgf(file));
        }
        ensure!(
            !has_extension(path, "psq"),
            "a psq file holds one game; name a folder for them, or a .sgf file"
        );
        psq::check_size(size)?;
        fs::create_dir_all(path)?;
        Ok(Self::Psq {
            folder: path.to_owned(),
            last_number: 0,
        })
    }

    pub(crate) fn add(&mut self, game: &Record) -> anyhow::Result<()> {
        match self {
            Self::Sgf(file) => Ok(file.write_all(game.to_sgf().as_bytes())?),
            Self::Psq {
                folder,
                last_number,
            } => loop {
                *last_number += 1;
                match File::create_new(folder.join(format!("{last_number:05}.psq"))) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    file => return Ok(file?.write_all(psq::format(game)?.as_bytes())?),
                }
            },
        }
    }
}

/// Whether a game added to `file` could be read back, and would leave the rest readable.
fn ends_between_games(mut file: &File) -> io::Result<bool> {
    const TAIL_BYTES: u64 = 256;
    let length = file.metadata()?.len();
    let mut tail = Vec::new();
    if length > 0 {
        file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
        file.read_to_end(&mut tail)?;
    }
    Ok(matches!(tail.trim_ascii_end(), [] | [.., b')']) && !tail.contains(&0))
}
