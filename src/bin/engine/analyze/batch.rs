//! `engine analyze --batch`: a JSON request on each line of stdin, and a line of JSON for each.

use std::ffi::OsString;
use std::io::{self, BufRead, Read};
use std::{env, thread};

use anyhow::{Context, anyhow, bail, ensure};
use clap::{Args as _, FromArgMatches};
use pentad::Engine;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Args;
use super::json::AnalysisReport;
use super::shelf::Shelf;
use crate::options::EvalArgs;
use crate::output::print_json;
use crate::program::usage_error_line;
use crate::training::STACK_BYTES;

const LONGEST_REQUEST: usize = 1 << 20;
/// These options hold for the whole batch, or would ask for no analysis.
const NOT_IN_A_REQUEST: [&str; 3] = ["batch", "threads", "help"];

#[derive(Serialize)]
struct Answer {
    id: Value,
    #[serde(flatten)]
    report: Option<AnalysisReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Each thread reads a request only when it is free, so nothing piles up.
pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let analysts = (0..args.engine.threads()).map(|_| Analyst::new(args));
    let analysts = analysts.collect::<anyhow::Result<Vec<_>>>()?;
    let books = Shelf::default();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for analyst in analysts {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            threads.push(builder.spawn_scoped(scope, || analyst.serve(&books))?);
        }
        (threads.into_iter())
            .try_for_each(|it| it.join().map_err(|_| anyhow!("a search failed"))?)
    })
}

/// What one thread keeps between requests.
struct Analyst {
    parser: clap::Command,
    /// The options of the command line, which a request may override.
    defaults: Vec<OsString>,
    engine: Engine,
    /// The options that the engine was made with.
    eval: EvalArgs,
}

impl Analyst {
    fn new(args: &Args) -> anyhow::Result<Self> {
        let parser = Args::augment_args(clap::Command::new("analyze"));
        Ok(Self {
            parser: parser.args_override_self(true),
            defaults: env::args_os().skip(1).collect(),
            engine: args.engine.eval.engine()?,
            eval: args.engine.eval.clone(),
        })
    }

    fn serve(mut self, books: &Shelf) -> anyhow::Result<()> {
        while let Some(line) = read_request()? {
            let mut id = Value::Null;
            let result = parse(&line).and_then(|mut request| {
                id = request.remove("id").unwrap_or_default();
                self.analyze(&request, books)
            });
            let error = result.as_ref().err().map(|error| format!("{error:#}"));
            let report = result.ok();
            print_json(&Answer { id, report, error })?;
        }
        Ok(())
    }

    fn analyze(
        &mut self,
        request: &Map<String, Value>,
        books: &Shelf,
    ) -> anyhow::Result<AnalysisReport> {
        let mut words = self.defaults.clone();
        for (key, value) in request {
            words.extend(option(key, value)?.map(OsString::from));
        }
        let args = (self.parser.try_get_matches_from_mut(words))
            .and_then(|matches| Args::from_arg_matches(&matches))
            .map_err(|error| anyhow!(usage_error_line(&error).replacen("error: ", "", 1)))?;
        if args.engine.eval != self.eval {
            (self.engine, self.eval) = (args.engine.eval.engine()?, args.engine.eval.clone());
        }
        // No answer may depend on the requests before it.
        self.engine.clear();
        args.report(&mut self.engine, books)
    }
}

/// The next line that is not blank. Of one that is too long, only the start is kept.
fn read_request() -> io::Result<Option<Vec<u8>>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while line.trim_ascii().is_empty() {
        line.clear();
        let mut limited = input.by_ref().take(LONGEST_REQUEST as u64 + 1);
        if limited.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    if line.len() > LONGEST_REQUEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}

fn parse(line: &[u8]) -> anyhow::Result<Map<String, Value>> {
    ensure!(line.len() <= LONGEST_REQUEST, "the line is over 1 MiB long");
    serde_json::from_str(&pentad::text::decode(line)?).context("the line is not a JSON object")
}

/// A key and its value as an argument, unless the value leaves the option out.
fn option(key: &str, value: &Value) -> anyhow::Result<Option<String>> {
    let name = key.replace('_', "-");
    ensure!(
        !NOT_IN_A_REQUEST.contains(&name.as_str()),
        "a request cannot set {key}"
    );
    Ok(match value {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(format!("--{name}")),
        _ => {
            let text = as_text(value, &[" ", ","]).with_context(|| key.to_owned())?;
            Some(format!("--{name}={text}"))
        }
    })
}

/// Lists hold points, such as `["h8", [8, 8]]`. There is one of `separators` for each depth.
fn as_text(value: &Value, separators: &[&str]) -> anyhow::Result<String> {
    Ok(match (value, separators) {
        (Value::String(text), _) => text.clone(),
        (Value::Number(number), _) => number.to_string(),
        (Value::Array(items), [separator, deeper @ ..]) => {
            let texts = items.iter().map(|item| as_text(item, deeper));
            texts.collect::<anyhow::Result<Vec<_>>>()?.join(separator)
        }
        _ => bail!("expected a string, a number or a list of points"),
    })
}
