//! Saving and loading, without writing over a file by accident.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::records;
use crate::game::Variant;
use crate::record::{Cursor, Record};

/// Writes `record` to `path`, or to a free name, and returns where it went. The file that this game
/// was `last` saved in may be replaced without asking.
pub(super) fn save(
    record: &Record,
    path: Option<PathBuf>,
    last: Option<&Path>,
    replace: bool,
) -> anyhow::Result<PathBuf> {
    let path = path.or(last.map(Path::to_owned)).unwrap_or_else(free_name);
    let name = path.display();
    ensure!(
        replace || last == Some(&path) || !path.exists(),
        "there is a file {name} already; save! {name} replaces it"
    );
    records::save(record, &path).with_context(|| format!("cannot save {name}"))?;
    Ok(path)
}

fn free_name() -> PathBuf {
    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("game-{number}.sgf")));
    names.find(|path| !path.exists()).unwrap_or_default()
}

/// The main line of the file's first game. What the file leaves unsaid is as in `current`.
pub(super) fn load(path: &Path, current: Variant) -> anyhow::Result<Cursor> {
    let load = || {
        let mut record = records::open(path)?.game(1)?;
        let rule = record.rule.unwrap_or(current.rule());
        let mut variant =
            (record.size).map_or(current.with_rule(rule), |it| Variant::new(it, rule));
        if let Some(connect) = record.connect {
            variant = variant.with_connect(connect)?;
        }
        record.set_variant(variant);
        anyhow::Ok(record.main_line()?)
    };
    load().with_context(|| format!("cannot load {}", path.display()))
}
