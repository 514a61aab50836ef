//! Finding the games to review, and naming those that cannot be.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use pentad::record::Assumption;
use pentad::review::colors_of;
use pentad::{Color, Cursor, Record};
use serde::Serialize;

use super::super::Args;
use crate::output::{print_note, printable_path};
use crate::records::{self, print_assumptions};

/// Where `--player` matches nobody, so many of the names are suggested.
const SUGGESTED_NAMES: usize = 5;

pub(super) struct Game {
    pub(super) source: Source,
    pub(super) end: Cursor,
    /// The number of the first move to judge.
    pub(super) first: usize,
    /// The sides that the report is about.
    pub(super) colors: Vec<Color>,
}

/// Where a game is, as `--game` and `--variation` would choose it.
#[derive(Clone, Serialize)]
pub(super) struct Source {
    file: String,
    game: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variation: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Skipped {
    #[serde(flatten)]
    source: Source,
    error: String,
}

struct Gathering<'a> {
    args: &'a Args,
    games: Vec<Game>,
    skipped: Vec<Skipped>,
    /// How many games each other player has.
    names: BTreeMap<String, usize>,
}

pub(super) fn gather(args: &Args) -> anyhow::Result<(Vec<Game>, Vec<Skipped>)> {
    let mut found = Gathering {
        args,
        games: Vec::new(),
        skipped: Vec::new(),
        names: BTreeMap::new(),
    };
    if args.moves.is_some() {
        ensure!(args.files.len() <= 1, "--moves can follow only one file");
        found.take(Source::of(Path::new("--moves")), args.cursor());
    } else {
        args.files.iter().for_each(|path| found.read_path(path));
    }
    if found.games.is_empty() {
        bail!(found.why_none());
    }
    Ok((found.games, found.skipped))
}

impl Gathering<'_> {
    fn read_path(&mut self, path: &Path) {
        let read = |found: &mut Self| {
            if !path.is_dir() {
                return found.read_file(path);
            }
            let files = path.read_dir()?.map(|entry| Ok(entry?.path()));
            let mut files: Vec<PathBuf> = files.collect::<anyhow::Result<_>>()?;
            files.sort();
            (files.iter().filter(|it| it.is_file())).for_each(|it| found.read_path(it));
            Ok(())
        };
        if let Err(error) = read(self) {
            self.take(Source::of(path), Err(error));
        }
    }

    fn read_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let (args, before) = (self.args, self.games.len());
        let file = records::open(path, args.reading.options_for(&args.game))?;
        let mut games = (1..).zip(file.games()).peekable();
        ensure!(games.peek().is_some(), "the file holds no game");
        let wanted = args.choice.game_number.map(usize::from);
        for (number, game) in games.filter(|it| wanted.is_none_or(|wanted| wanted == it.0)) {
            let source = Source {
                game: Some(number),
                ..Source::of(path)
            };
            match game {
                Ok(game) => self.read_game(&source, game),
                Err(error) => self.take(source, Err(error.into())),
            }
        }
        let mut assumptions: Vec<Assumption> = Vec::new();
        for assumption in (self.games[before..].iter()).flat_map(|it| it.end.record().assumptions())
        {
            if !assumptions.contains(&assumption) {
                assumptions.push(assumption);
            }
        }
        print_assumptions(path, assumptions);
        Ok(())
    }

    fn read_game(&mut self, source: &Source, game: Record) {
        let chosen = self.args.choice.variation.map(usize::from);
        let variations = chosen.map_or_else(|| game.game_variations(), |it| vec![it]);
        // Replaying takes far longer than reading, and most games of a database are other players'.
        let has_names = Color::BOTH.iter().any(|&it| game.name(it).is_some());
        if has_names && variations == [1] && self.colors(&game).is_empty() {
            return;
        }
        let game = game.with_rule_of_moves();
        for &variation in &variations {
            let source = Source {
                variation: (variations != [1]).then_some(variation),
                ..source.clone()
            };
            self.take(source, game.variation(variation).map_err(Into::into));
        }
    }

    fn take(&mut self, source: Source, end: anyhow::Result<Cursor>) {
        let colors = end.as_ref().map(|end| self.colors(end.record()));
        let colors = match colors {
            Ok(colors) if colors.is_empty() => return,
            colors => colors.unwrap_or_default(),
        };
        match end.and_then(|end| Ok((self.args.first_judged(&end)?, end))) {
            Ok((first, end)) => self.games.push(Game {
                source,
                end,
                first,
                colors,
            }),
            Err(error) => {
                let error = format!("{error:#}");
                print_note(&format!("note: {source} is skipped: {error}"));
                self.skipped.push(Skipped { source, error });
            }
        }
    }

    fn colors(&mut self, game: &Record) -> Vec<Color> {
        let Some(player) = &self.args.player else {
            return Color::BOTH.to_vec();
        };
        let colors = colors_of(game, player);
        if colors.is_empty() {
            for name in Color::BOTH.into_iter().filter_map(|it| game.name(it)) {
                *self.names.entry(name.to_owned()).or_default() += 1;
            }
        }
        colors
    }

    fn why_none(&self) -> String {
        let Some(player) = &self.args.player else {
            return "there is no game to review".to_owned();
        };
        let is_like = |name: &str| name.to_lowercase().contains(&player.to_lowercase());
        let mut names = Vec::from_iter(&self.names);
        names.sort_by_key(|&(name, games)| Reverse((is_like(name), games)));
        let names: Vec<&str> = (names.iter().take(SUGGESTED_NAMES))
            .map(|it| it.0.as_str())
            .collect();
        match names.join(", ").as_str() {
            "" => format!("--player: there is no game of {player:?} to review"),
            names => {
                format!("--player: there is no game of {player:?}; the players include {names}")
            }
        }
    }
}

impl Game {
    pub(super) fn judged_moves(&self) -> usize {
        self.end.moves().len() + 1 - self.first
    }
}

impl Source {
    fn of(path: &Path) -> Self {
        Self {
            file: printable_path(path),
            game: None,
            variation: None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        for (part, number) in [("game", self.game), ("variation", self.variation)] {
            number.map_or(Ok(()), |number| write!(f, ", {part} {number}"))?;
        }
        Ok(())
    }
}
