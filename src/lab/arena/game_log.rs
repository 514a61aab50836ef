//! An SGF file that grows by whole games.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, ensure};

use super::scoresheet::Scoresheet;
use crate::lab::{Access, AppendLog};
use crate::record::{Collection, Record};

/// How each game that we write begins, at the start of a line.
const HEADER: &[u8] = b"(;FF[4]GM[4]CA[UTF-8]AP[Pentad:";
/// More than any game that we write.
const TAIL_BYTES: u64 = 1 << 20;
const MAX_READ_MIB: u64 = 1024;

pub(super) struct GameLog {
    log: AppendLog,
}

impl GameLog {
    pub(super) fn open(path: &Path, access: Access) -> io::Result<Self> {
        AppendLog::open(path, access).map(|log| Self { log })
    }

    pub(super) fn path(&self) -> &Path {
        self.log.path()
    }

    /// Cuts off what a kill or a full disk left of a last game, and tells whether there was any.
    pub(super) fn mend(&mut self) -> anyhow::Result<bool> {
        let tail = self.tail()?;
        let whole = whole_games(&tail);
        let ending = &whole[whole.len().saturating_sub(256)..];
        ensure!(
            matches!(ending.trim_ascii_end(), [] | [.., b')']) && !ending.contains(&0),
            "the file does not end with a whole SGF game in UTF-8, so none can be added"
        );
        let torn = (tail.len() - whole.len()) as u64;
        if torn > 0 {
            self.log.truncate(self.log.length()? - torn)?;
        }
        // Each game begins a line, which is how a torn one is found.
        if whole.last().is_some_and(|&it| it != b'\n') {
            self.log.append(b"\n")?;
        }
        Ok(torn > 0)
    }

    /// The scoresheet of the last game, if that is ours and whole.
    pub(super) fn last_sheet(&self) -> Option<Scoresheet> {
        let tail = self.tail().ok()?;
        let record = Record::from_bytes(&tail[last_header(&tail)?..]).ok()?;
        Scoresheet::of(&record).ok()?
    }

    /// Adds all of the game, or none of it.
    pub(super) fn add(&mut self, game: &Record) -> io::Result<()> {
        self.log.append(game.to_sgf().as_bytes())
    }

    fn tail(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut tail) = (File::open(self.path())?, Vec::new());
        file.seek(SeekFrom::Start(
            self.log.length()?.saturating_sub(TAIL_BYTES),
        ))?;
        file.read_to_end(&mut tail)?;
        Ok(tail)
    }
}

/// Shows `visit` each whole game of a file, with its scoresheet if it has one.
pub(super) fn read(
    path: &Path,
    mut visit: impl FnMut(Record, Option<Scoresheet>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (file, limit) = (File::open(path)?, MAX_READ_MIB << 20);
    let mut bytes = Vec::new();
    ensure!(
        file.metadata()?.len() <= limit
            && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit,
        "the file is larger than {MAX_READ_MIB} MiB"
    );
    let whole = whole_games(&bytes);
    if whole.trim_ascii().is_empty() {
        return Ok(());
    }
    for (number, record) in (1_u64..).zip(Collection::open(whole, Some("sgf"))?.games()) {
        let visited = record.map_err(anyhow::Error::from).and_then(|record| {
            let sheet = Scoresheet::of(&record)?;
            visit(record, sheet)
        });
        visited.with_context(|| format!("game {number}"))?;
    }
    Ok(())
}

/// `bytes` without a last game of ours that breaks off.
fn whole_games(bytes: &[u8]) -> &[u8] {
    let last_line = bytes
        .iter()
        .rposition(|&it| it == b'\n')
        .map_or(0, |it| it + 1);
    let in_header =
        (last_line < bytes.len() && HEADER.starts_with(&bytes[last_line..])).then_some(last_line);
    let in_game = last_header(bytes).filter(|&start| !is_closed(&bytes[start..]));
    &bytes[..in_game.or(in_header).unwrap_or(bytes.len())]
}

fn last_header(bytes: &[u8]) -> Option<usize> {
    let begins_game =
        |&at: &usize| bytes[at..].starts_with(HEADER) && (at == 0 || bytes[at - 1] == b'\n');
    (0..bytes.len()).rev().find(begins_game)
}

/// Whether a `)` stands outside the values. A match's games have no variations, so that ends them.
fn is_closed(game: &[u8]) -> bool {
    let (mut bytes, mut in_value) = (game.iter(), false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' if in_value => _ = bytes.next(),
            b'[' => in_value = true,
            b']' => in_value = false,
            b')' if !in_value => return true,
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Position, Variant};

    #[test]
    fn a_game_cut_at_any_byte_is_dropped_and_nothing_else() {
        let mut record = Record::new(&Position::new(Variant::default()));
        record.names[0] = Some(r"a) [b] \ (;FF[4]GM[4]CA[UTF-8]AP[Pentad:é)".to_owned());
        record.push(Point::new(7, 7).into());
        let game = record.to_sgf();
        let file = game.repeat(2).into_bytes();
        for length in 0..=file.len() {
            let expected = match length % game.len() {
                rest if rest == game.len() - 1 => length,
                rest => length - rest,
            };
            assert_eq!(whole_games(&file[..length]).len(), expected, "{length}");
        }
    }
}
