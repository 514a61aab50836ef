//! What is said of one engine, by flags or in a TOML file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use pentad::lab::arena::{CommandLine, Settings, one_line};
use pentad::{files, text};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::args::MAX_NUMBER;

const VERSION: u32 = 1;
const MAX_NAME_CHARS: usize = 80;

#[derive(Clone)]
pub(super) struct EngineSpec {
    pub(super) command: CommandLine,
    pub(super) name: Option<String>,
    pub(super) dir: Option<PathBuf>,
    pub(super) settings: Settings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EngineFile {
    version: Option<u32>,
    #[serde(default)]
    engine: Vec<Spanned<BTreeMap<String, Value>>>,
}

impl EngineSpec {
    pub(super) fn new(command: CommandLine) -> Self {
        Self {
            command,
            name: None,
            dir: None,
            settings: Settings::default(),
        }
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        let number = |least: u64| {
            let number = value
                .trim()
                .parse()
                .ok()
                .filter(|it| (least..=MAX_NUMBER).contains(it));
            number.map(Some).with_context(|| {
                format!("{key} must be a whole number from {least} to {MAX_NUMBER}, not {value:?}")
            })
        };
        let settings = &mut self.settings;
        match key {
            "name" => {
                let name = one_line(value).trim().to_owned();
                ensure!(
                    (1..=MAX_NAME_CHARS).contains(&name.chars().count()),
                    "a name must have from 1 to {MAX_NAME_CHARS} characters"
                );
                self.name = Some(name);
            }
            "dir" => self.dir = Some(value.into()),
            "time" => settings.time_ms = number(0)?,
            "clock" => settings.clock_ms = number(1)?,
            "increment" => settings.increment_ms = number(0)?,
            "nodes" => settings.nodes = number(1)?,
            "depth" => settings.depth = number(1)?,
            "threads" => settings.threads = number(1)?,
            "memory" => settings.memory_mib = number(1)?,
            _ => match key.strip_prefix("options.") {
                Some(key) => settings.options.extend([option(key, value)?]),
                None => bail!(
                    "unknown key {key:?}; the keys are name, dir, time, clock, increment, nodes, \
                     depth, threads, memory and options.KEY"
                ),
            },
        }
        Ok(())
    }

    fn from_table(mut table: BTreeMap<String, Value>, folder: &Path) -> anyhow::Result<Self> {
        let Some(Value::String(command)) = table.remove("command") else {
            bail!("it needs a command, in quotes");
        };
        let mut spec = Self::new(
            command
                .parse()
                .map_err(|error| anyhow!("command: {error}"))?,
        );
        for (key, value) in table {
            spec.set_value(&key, value)?;
        }
        spec.dir = spec.dir.map(|dir| folder.join(dir));
        Ok(spec)
    }

    fn set_value(&mut self, key: &str, value: Value) -> anyhow::Result<()> {
        match value {
            Value::String(text) => self.set(key, &text),
            Value::Integer(number) => self.set(key, &number.to_string()),
            Value::Float(number) => self.set(key, &number.to_string()),
            Value::Boolean(on) => self.set(key, if on { "1" } else { "0" }),
            Value::Table(table) => (table.into_iter())
                .try_for_each(|(inner, value)| self.set_value(&format!("{key}.{inner}"), value)),
            _ => bail!("{key:?} must be a number or a text"),
        }
    }
}

/// The key and value of an `INFO` line. The limits are not to be changed behind the referee's back.
pub(super) fn option(key: &str, value: &str) -> anyhow::Result<(String, String)> {
    let (key, value) = (key.trim(), value.trim());
    ensure!(
        !key.is_empty() && !key.contains(|c: char| c.is_whitespace() || c.is_control()),
        "an option's key must be one word, not {key:?}"
    );
    ensure!(
        !value.is_empty() && one_line(value) == value,
        "option {key} needs a value on one line"
    );
    let setting = match key.to_ascii_lowercase().as_str() {
        "timeout_turn" => "time",
        "timeout_match" | "time_left" => "clock",
        "time_increment" => "increment",
        "max_node" => "nodes",
        "max_depth" => "depth",
        "thread_num" => "threads",
        "max_memory" => "memory",
        _ => return Ok((key.to_owned(), value.to_owned())),
    };
    bail!("the referee sends {key} itself; set {setting} instead")
}

/// The `[[engine]]` tables of a file.
pub(super) fn read(path: &Path) -> anyhow::Result<Vec<EngineSpec>> {
    let text = text::decode(&files::read(path)?)?;
    let line_of = |offset: usize| text.bytes().take(offset).filter(|&it| it == b'\n').count() + 1;
    let file: EngineFile = toml::from_str(&text).map_err(|error| {
        let line = line_of(error.span().unwrap_or_default().start);
        anyhow!("line {line}: {}", one_line(error.message()))
    })?;
    ensure!(
        file.version.is_none_or(|it| it == VERSION),
        "this build reads only version {VERSION}"
    );
    ensure!(!file.engine.is_empty(), "it has no [[engine]] table");
    let folder = path.parent().unwrap_or(Path::new(""));
    let spec = |table: Spanned<_>| {
        let start = table.span().start;
        EngineSpec::from_table(table.into_inner(), folder)
            .with_context(|| format!("the engine on line {}", line_of(start)))
    };
    file.engine.into_iter().map(spec).collect()
}
