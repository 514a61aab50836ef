//! Saving and loading, without writing over a file by accident.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pentad::Variant;
use pentad::record::{Assumption, Cursor, Export, ReadOptions, Record, Selection, Target};

use super::command::Source;
use crate::destination::{Destination, Occupied};
use crate::output::printable_path;
use crate::records::{self, ReadArgs};

/// Writes `record` to `path`, or else where it was `last` saved, or else to a free name. Returns
/// where it went and what its format dropped.
pub(super) fn save(
    record: &Record,
    path: Option<PathBuf>,
    last: &mut Option<Destination>,
    force: bool,
) -> anyhow::Result<(String, BTreeSet<String>)> {
    let last_path = last.as_ref().map(|it| it.path().to_owned());
    let path = path.or(last_path.clone()).unwrap_or_else(free_name);
    let name = printable_path(&path);
    let saved = encode(record, &path).and_then(|(bytes, dropped)| {
        match last {
            Some(own) if !force && last_path.as_ref() == Some(&path) => own.write(&bytes)?,
            _ => {
                Destination::new(&path, force).write(&bytes)?;
                *last = Some(Destination::resume(&path));
            }
        }
        Ok(dropped)
    });
    match saved {
        Ok(dropped) => Ok((name, dropped)),
        Err(error) if error.is::<Occupied>() => {
            bail!("there is a file {name} already; save! {name} replaces it")
        }
        Err(error) => bail!("cannot save {name}: {}", error.root_cause()),
    }
}

fn encode(record: &Record, path: &Path) -> anyhow::Result<(Vec<u8>, BTreeSet<String>)> {
    let target = records::extension(path).and_then(Target::of_extension);
    let mut export = Export::new(
        target
            .filter(|&it| it != Target::MoveList)
            .unwrap_or(Target::Sgf),
    );
    export.add(record)?;
    let file = export.finish()?;
    let dropped = file.dropped.iter().map(ToString::to_string).collect();
    Ok((file.bytes, dropped))
}

fn free_name() -> PathBuf {
    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("game-{number}.sgf")));
    names.find(|path| !path.exists()).unwrap_or_default()
}

/// The game, and remarks on how it was read. What the file leaves unsaid is as in `current`.
pub(super) fn load(
    source: &Source,
    current: Variant,
    reading: ReadArgs,
) -> anyhow::Result<(Cursor, Vec<String>)> {
    let load = || {
        let options = ReadOptions {
            fallback: current,
            ..reading.options()
        };
        let selection = Selection {
            game: source.game,
            variation: source.variation,
            ply: None,
        };
        let cursor = records::open(&source.path, options)?.select(selection)?;
        let remark = |assumption| match assumption {
            Assumption::FirstGame => format!("{assumption}; load FILE game N chooses another"),
            _ => assumption.to_string(),
        };
        let remarks = cursor
            .record()
            .assumptions()
            .into_iter()
            .map(remark)
            .collect();
        anyhow::Ok((cursor, remarks))
    };
    load().with_context(|| format!("cannot load {}", printable_path(&source.path)))
}
