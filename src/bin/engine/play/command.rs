//! What the person can type.

use std::path::PathBuf;

use anyhow::{Context, bail};
use pentad::opening::Step;
use pentad::play::NextGame;
use pentad::{BoardSize, Color, Level, Notation, Point, Rows};

use crate::labels::Labels;

pub(super) const HELP: &str = "\
h8           Play in column h, row 8
7,7 or 7 7   The same as x,y, from 0
1 to 9       A move on 3x3
undo, u      Take back your last move
hint, h      Suggest a move
swap         Change sides
add          In Swap2, add two stones
declare N    Ask for N fifth moves
offer        Pick fifth moves; or list them
keep h8      Keep that fifth move
pass, resign Pass (in renju); give up
level N      1 (beginner) to 7 (full)
new          Again; or: new 20 renju white
save [FILE]  As .sgf, .psq, .lib or .pos
load FILE    Go on with any game record
quit, q      Leave";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Play(Point),
    /// Any step but a stone or a swap.
    Step(Step),
    /// Begins to pick fifth moves.
    Offer,
    Resign,
    Undo,
    Hint,
    /// Makes the engine move now.
    Go,
    Swap,
    Level(Level),
    New(NextGame),
    Save {
        path: Option<PathBuf>,
        replace: bool,
    },
    Load(Source),
    Help,
    Quit,
}

/// A file, and which of its games and variations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) game: Option<usize>,
    pub(super) variation: Option<usize>,
}

impl Command {
    pub(super) fn parse(text: &str, size: BoardSize, rows: Rows) -> anyhow::Result<Self> {
        let text = text.trim();
        if let Some(point) = point(text, size, rows) {
            return Ok(Self::Play(point));
        }
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo,
            ("hint" | "h", "") => Self::Hint,
            ("pass", "") => Self::Step(Step::Pass),
            ("add", "" | "2" | "two") => Self::Step(Step::AddTwo),
            ("declare", count) => {
                let count = count.parse().ok().context("name the count: declare 2")?;
                Self::Step(Step::Declare(count))
            }
            ("offer", "") => Self::Offer,
            ("offer", points) => Self::Step(Step::Offer(
                Notation::new(size).with_rows(rows).parse(points)?,
            )),
            ("keep", name) => Self::Step(Step::Keep(
                point(name, size, rows).context("name the point to keep")?,
            )),
            ("resign", "") => Self::Resign,
            ("go", "") => Self::Go,
            ("swap", "") => Self::Swap,
            ("level", number) => Self::Level(number.parse()?),
            ("new", words) => Self::New(changes(words)?),
            (word @ ("save" | "save!"), name) => Self::Save {
                path: path(name),
                replace: word == "save!",
            },
            ("load", name) => Self::Load(source(name).context("name the file: load game.sgf")?),
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            _ => {
                let (shown, example) = (format!("{text:.20}"), example(size, rows));
                bail!("{shown:?} is no move or command: type a point such as {example}, or help")
            }
        })
    }
}

/// A move as it can be typed on this board.
pub(super) fn example(size: BoardSize, rows: Rows) -> String {
    Labels::for_play(size, rows).point(size.center())
}

fn point(text: &str, size: BoardSize, rows: Rows) -> Option<Point> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let spellings = [text.to_owned(), words.join(",")];
    let notation = Notation::new(size).with_rows(rows);
    let spelled = spellings.iter().find_map(|it| notation.parse(it).ok());
    match spelled.as_deref() {
        Some(&[point]) => Some(point),
        _ => size
            .points()
            .find(|&at| Labels::for_play(size, rows).point(at) == text),
    }
}

fn changes(words: &str) -> anyhow::Result<NextGame> {
    let mut changes = NextGame::default();
    for word in words.split_whitespace() {
        let is_named = |color: &Color| color.to_string().eq_ignore_ascii_case(word);
        let color = Color::BOTH.into_iter().find(is_named);
        match (color, word.parse(), word.parse(), word.parse()) {
            (Some(color), ..) => changes.color = Some(color),
            (_, Ok(rule), ..) => changes.rule = Some(rule),
            (_, _, Ok(size), _) => changes.board = Some(size),
            (.., Ok(rule)) => changes.opening_rule = Some(rule),
            _ if word.eq_ignore_ascii_case("free") => changes.drops_opening_rule = true,
            _ => bail!(
                "new takes a board (3 to 32, or infinite), a rule, a colour, and an opening rule or free"
            ),
        }
    }
    Ok(changes)
}

/// Such as `games.sgf game 3 variation 2`.
fn source(mut text: &str) -> Option<Source> {
    let mut take = |word: &str| {
        let (rest, number) = text.rsplit_once(word)?;
        let number = number.trim().parse().ok()?;
        text = rest.trim_end();
        Some(number)
    };
    let (variation, game) = (take(" variation "), take(" game "));
    Some(Source {
        path: path(text)?,
        game,
        variation,
    })
}

/// A file's name as a shell would take it: terminals quote a dropped file, and `~` is home.
fn path(name: &str) -> Option<PathBuf> {
    let name = name.trim_matches(['"', '\'']);
    let at_home = name.strip_prefix("~/").zip(std::env::home_dir());
    let path = at_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest));
    (!name.is_empty()).then_some(path)
}
