//! Saving and loading, without writing over a file by accident.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use encoding_rs::UTF_8;
use pentad::record::{Cursor, Export, Record, Target};
use pentad::{Rows, Variant};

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
    let (bytes, dropped) = match records::extension(path).and_then(Target::of_extension) {
        Some(target @ (Target::Psq | Target::RenLib | Target::Pos)) => {
            let mut export = Export::new(target, UTF_8, Rows::Top);
            export.add(record)?;
            export.finish().map(|file| (file.bytes, file.dropped))?
        }
        _ => (record.to_sgf().into_bytes(), BTreeSet::new()),
    };
    Ok((bytes, dropped))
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
        let games = reading.open(&source.path, current.size())?;
        let (mut record, has_more) = match source.game {
            Some(number) => (games.game(number)?, false),
            None => games.first_game()?,
        };
        let rule = record.known_rule()?.unwrap_or(current.rule());
        let mut variant =
            (record.size).map_or(current.with_rule(rule), |it| Variant::new(it, rule));
        if let Some(connect) = record.connect {
            variant = variant.with_connect(connect)?;
        }
        let mut remarks = record.doubts();
        remarks.extend(
            record
                .rule
                .is_none()
                .then(|| format!("it names no rule, so {rule} is assumed")),
        );
        remarks.extend(
            has_more.then(|| "this is its first game; load FILE game N chooses another".into()),
        );
        record.set_variant(variant);
        anyhow::Ok((record.variation(source.variation.unwrap_or(1))?, remarks))
    };
    load().with_context(|| format!("cannot load {}", printable_path(&source.path)))
}
