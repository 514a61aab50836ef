//! Saving and loading, without writing over a file by accident.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::UTF_8;
use pentad::files::write_atomically;
use pentad::record::{Cursor, Export, Record, Target};
use pentad::{Rows, Variant};

use super::command::Source;
use crate::destination::is_vacant;
use crate::output::printable_path;
use crate::records::{self, ReadArgs};

/// Writes `record` to `path`, or to a free name, and returns where it went and what its format
/// dropped. The file that this game was `last` saved in may be replaced without asking.
pub(super) fn save(
    record: &Record,
    path: Option<PathBuf>,
    last: Option<&Path>,
    replace: bool,
) -> anyhow::Result<(PathBuf, BTreeSet<String>)> {
    let path = path.or(last.map(Path::to_owned)).unwrap_or_else(free_name);
    let name = printable_path(&path);
    ensure!(
        replace || last == Some(&path) || is_vacant(&path),
        "there is a file {name} already; save! {name} replaces it"
    );
    let dropped = write(record, &path).with_context(|| format!("cannot save {name}"))?;
    Ok((path, dropped))
}

fn write(record: &Record, path: &Path) -> anyhow::Result<BTreeSet<String>> {
    let (bytes, dropped) = match records::extension(path).and_then(Target::of_extension) {
        Some(target @ (Target::Psq | Target::RenLib | Target::Pos)) => {
            let mut export = Export::new(target, UTF_8, Rows::Top);
            export.add(record)?;
            export.finish().map(|file| (file.bytes, file.dropped))?
        }
        _ => (record.to_sgf().into_bytes(), BTreeSet::new()),
    };
    write_atomically(path, &bytes)?;
    Ok(dropped)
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
