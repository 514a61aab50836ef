//! The engines of a run, and the flags that give each its settings.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use pentad::lab::arena::{Entrant, Settings};
use pentad::lab::stats::MAX_PLAYERS;

use super::args::{about, from};
use super::spec::{self, EngineSpec};
use crate::output::print_note;

const DEFAULT_TIME_MS: u64 = 100;
const HEADING: &str = "Engines (one with no limit gets --time 100)";

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct Lineup {
    /// Engines and their settings, in TOML
    #[arg(id = "engines_file", long = "engines", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// A setting for one engine, which is given by its number or name: 3:nodes=5000. The keys are
    /// name, dir, time, clock, increment, nodes, depth, threads, memory and options.KEY
    #[arg(long, value_name = "ENGINE:KEY=VALUE")]
    set: Vec<String>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = from(0))]
    time: Option<u64>,
    /// --time for A alone
    #[arg(long, value_name = "MS", value_parser = from(0))]
    time_a: Option<u64>,
    /// --time for B alone
    #[arg(long, value_name = "MS", value_parser = from(0))]
    time_b: Option<u64>,
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = from(1))]
    nodes: Option<u64>,
    /// --nodes for A alone
    #[arg(long, value_name = "N", value_parser = from(1))]
    nodes_a: Option<u64>,
    /// --nodes for B alone
    #[arg(long, value_name = "N", value_parser = from(1))]
    nodes_b: Option<u64>,
    /// Depth of each search
    #[arg(long, value_name = "D", value_parser = from(1))]
    depth: Option<u64>,
    /// --depth for A alone
    #[arg(long, value_name = "D", value_parser = from(1))]
    depth_a: Option<u64>,
    /// --depth for B alone
    #[arg(long, value_name = "D", value_parser = from(1))]
    depth_b: Option<u64>,
    /// Milliseconds for all of a side's moves in a game
    #[arg(long, value_name = "MS", value_parser = from(1))]
    clock: Option<u64>,
    /// --clock for A alone
    #[arg(long, value_name = "MS", value_parser = from(1))]
    clock_a: Option<u64>,
    /// --clock for B alone
    #[arg(long, value_name = "MS", value_parser = from(1))]
    clock_b: Option<u64>,
    /// Search threads
    #[arg(long, value_name = "N", value_parser = from(1))]
    threads: Option<u64>,
    /// --threads for A alone
    #[arg(long, value_name = "N", value_parser = from(1))]
    threads_a: Option<u64>,
    /// --threads for B alone
    #[arg(long, value_name = "N", value_parser = from(1))]
    threads_b: Option<u64>,
    /// Milliseconds added to the clock after each move [default: 0]
    #[arg(long, value_name = "MS", value_parser = from(0))]
    increment: Option<u64>,
    /// The memory that each engine is told it may use [default: the engine's choice]
    #[arg(long, value_name = "MIB", value_parser = from(1))]
    memory: Option<u64>,
    /// Send `INFO KEY VALUE` before each game
    #[arg(long, value_name = "KEY=VALUE")]
    option: Vec<String>,
    /// --option for A alone
    #[arg(long, value_name = "KEY=VALUE")]
    option_a: Vec<String>,
    /// --option for B alone
    #[arg(long, value_name = "KEY=VALUE")]
    option_b: Vec<String>,
    /// A's name [default: its command]
    #[arg(long, value_name = "NAME")]
    name_a: Option<String>,
    /// B's name [default: its command]
    #[arg(long, value_name = "NAME")]
    name_b: Option<String>,
    /// A's working folder
    #[arg(long, value_name = "FOLDER")]
    dir_a: Option<String>,
    /// B's working folder
    #[arg(long, value_name = "FOLDER")]
    dir_b: Option<String>,
}

impl Lineup {
    pub(super) fn entrants(&self, engines: &[String]) -> anyhow::Result<Vec<Entrant>> {
        let mut specs = self.specs(engines)?;
        ensure!(
            (2..=MAX_PLAYERS).contains(&specs.len()),
            "there must be from 2 to {MAX_PLAYERS} engines, not {}",
            specs.len()
        );
        for (side, spec) in specs.iter_mut().enumerate().take(2) {
            self.apply_own_flags(side, spec)?;
        }
        for setting in &self.set {
            apply_setting(setting, &mut specs).with_context(|| format!("--set {setting}"))?;
        }
        let mut entrants: Vec<Entrant> = Vec::new();
        for (number, spec) in (1..).zip(specs) {
            let is_taken = |name: &str| entrants.iter().any(|it| it.name == name);
            let name = spec.name.unwrap_or_else(|| match spec.command.to_string() {
                command if is_taken(&command) => format!("{command} #{number}"),
                command => command,
            });
            ensure!(!is_taken(&name), "two engines are named {name}");
            if let Some(dir) = &spec.dir {
                ensure!(
                    dir.is_dir(),
                    "{name} cannot work in {}: no such folder",
                    dir.display()
                );
            }
            let mut entrant = Entrant {
                name,
                command: spec.command,
                dir: spec.dir,
                settings: spec.settings,
            };
            self.complete(&mut entrant)?;
            entrants.push(entrant);
        }
        ensure!(
            self.increment.unwrap_or(0) == 0
                || entrants.iter().any(|it| it.settings.clock_ms.is_some()),
            "--increment needs --clock"
        );
        Ok(entrants)
    }

    /// The `engines` of the command line, or else all those of the file.
    fn specs(&self, engines: &[String]) -> anyhow::Result<Vec<EngineSpec>> {
        let listed = match &self.file {
            Some(path) => spec::read(path).context(about("--engines", path))?,
            None => Vec::new(),
        };
        if engines.is_empty() {
            return Ok(listed);
        }
        let spec = |text: &String| match listed.iter().find(|it| it.name.as_ref() == Some(text)) {
            Some(spec) => Ok(spec.clone()),
            None => Ok(EngineSpec::new(text.parse().map_err(anyhow::Error::msg)?)),
        };
        engines.iter().map(spec).collect()
    }

    fn apply_own_flags(&self, side: usize, spec: &mut EngineSpec) -> anyhow::Result<()> {
        let own = &mut spec.settings;
        for (setting, flags) in [
            (&mut own.time_ms, [self.time_a, self.time_b]),
            (&mut own.clock_ms, [self.clock_a, self.clock_b]),
            (&mut own.nodes, [self.nodes_a, self.nodes_b]),
            (&mut own.depth, [self.depth_a, self.depth_b]),
            (&mut own.threads, [self.threads_a, self.threads_b]),
        ] {
            *setting = flags[side].or(*setting);
        }
        let suffix = ["a", "b"][side];
        for (key, flags) in [
            ("name", [&self.name_a, &self.name_b]),
            ("dir", [&self.dir_a, &self.dir_b]),
        ] {
            if let Some(value) = flags[side] {
                spec.set(key, value)
                    .with_context(|| format!("--{key}-{suffix}"))?;
            }
        }
        for option in [&self.option_a, &self.option_b][side] {
            let (key, value) =
                parse_option(option).with_context(|| format!("--option-{suffix}"))?;
            spec.settings.options.insert(key, value);
        }
        Ok(())
    }

    /// Fills in what the engine has not got: from the flags for all, and then from its command.
    fn complete(&self, entrant: &mut Entrant) -> anyhow::Result<()> {
        let (own, name) = (&mut entrant.settings, &entrant.name);
        for (setting, shared, flag) in [
            (&mut own.time_ms, self.time, "--time"),
            (&mut own.nodes, self.nodes, "--nodes"),
            (&mut own.depth, self.depth, "--depth"),
            (&mut own.threads, self.threads, "--threads"),
        ] {
            let in_command = entrant.command.number_after(flag);
            *setting = setting.or(shared).or(in_command);
            if let Some((used, unused)) = setting.zip(in_command).filter(|(a, b)| a != b) {
                print_note(&format!(
                    "warning: {name} plays at {flag} {used}, which overrides the {flag} {unused} in \
                     its command"
                ));
            }
        }
        own.clock_ms = own.clock_ms.or(self.clock);
        own.memory_mib = own.memory_mib.or(self.memory);
        ensure!(
            own.increment_ms.unwrap_or(0) == 0 || own.clock_ms.is_some(),
            "{name} has an increment but no clock"
        );
        let increment = own.increment_ms.or(self.increment);
        own.increment_ms = own.clock_ms.and(increment).filter(|&it| it > 0);
        for option in self.option.iter().rev() {
            let (key, value) = parse_option(option).context("--option")?;
            own.options.entry(key).or_insert(value);
        }
        if !has_limit(own) {
            own.time_ms = Some(DEFAULT_TIME_MS);
        }
        Ok(())
    }
}

fn has_limit(settings: &Settings) -> bool {
    !settings.is_untimed() || settings.nodes.or(settings.depth).is_some()
}

fn parse_option(text: &str) -> anyhow::Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE")?;
    spec::option(key, value)
}

fn apply_setting(text: &str, specs: &mut [EngineSpec]) -> anyhow::Result<()> {
    let parts = text
        .split_once('=')
        .and_then(|(left, value)| Some((left.rsplit_once(':')?, value)));
    let ((engine, key), value) =
        parts.context("expected ENGINE:KEY=VALUE, such as 3:nodes=5000")?;
    let is_meant = |(number, spec): &(usize, &mut EngineSpec)| {
        engine.parse() == Ok(*number) || spec.name.as_deref() == Some(engine)
    };
    match (1..).zip(specs).find(is_meant) {
        Some((_, spec)) => spec.set(key, value),
        None => bail!("no engine has the number or name {engine}"),
    }
}
