//! Games and openings, from and to paths.

use std::ffi::OsStr;
use std::path::Path;

pub(super) use pentad::record::MAX_FILE_MIB;
use pentad::record::{Assumption, Collection, Origin, ReadOptions, is_link, parse_openings};
use pentad::text::Encoding;
use pentad::{Point, Rows, Variant, files};

use super::options::GameArgs;
use super::output::{print_note, printable_path};

/// How points and text are to be read.
#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct ReadArgs {
    /// Where row 1 of points like h8 lies, in input, output and pictures [default: as in the file's own program, else top]
    #[arg(long, value_name = "SIDE", env = "PENTAD_ROWS", value_parser = rows)]
    rows: Option<RowsArg>,
    /// The encoding of the file's text, such as gbk or windows-1252 [default: the one it declares, else utf-8]
    #[arg(long, value_name = "NAME")]
    pub(super) encoding: Option<Encoding>,
    /// Read each line of a list of moves as a game, even if together they could be one
    #[arg(long)]
    game_per_line: bool,
    /// Where 0,0 lies in a list of moves [default: center in a file of openings, else corner]
    #[arg(long, value_enum, value_name = "PLACE")]
    origin: Option<OriginArg>,
}

/// An empty variable counts as unset.
#[derive(Clone, Copy)]
struct RowsArg(Option<Rows>);

fn rows(side: &str) -> Result<RowsArg, &'static str> {
    match side.trim().to_ascii_lowercase().as_str() {
        "" => Ok(RowsArg(None)),
        "top" => Ok(RowsArg(Some(Rows::Top))),
        "bottom" => Ok(RowsArg(Some(Rows::Bottom))),
        _ => Err("--rows and PENTAD_ROWS take top or bottom"),
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OriginArg {
    Corner,
    #[value(alias = "centre")]
    Center,
}

impl ReadArgs {
    /// Where row 1 lies in moves that belong to no file.
    pub(super) fn rows(self) -> Rows {
        self.options().rows.unwrap_or_default()
    }

    /// These choices, for a command that has none of the board and the rule.
    pub(super) fn options(self) -> ReadOptions {
        ReadOptions {
            rows: self.rows.and_then(|it| it.0),
            encoding: self.encoding,
            game_per_line: self.game_per_line,
            origin: self.origin.map(|it| match it {
                OriginArg::Corner => Origin::Corner,
                OriginArg::Center => Origin::Center,
            }),
            ..ReadOptions::default()
        }
    }

    /// These choices, with those of the board and the rule, which override a file's.
    pub(super) fn options_for(self, game: &GameArgs) -> ReadOptions {
        ReadOptions {
            rule: game.rule,
            board: game.board,
            connect: game.connect,
            ..self.options()
        }
    }
}

/// Opens a file, or a link that stands in place of its path.
pub(super) fn open(path: &Path, options: ReadOptions) -> anyhow::Result<Collection<'static>> {
    Ok(
        match path.to_str().filter(|it| is_link(it) && !path.exists()) {
            Some(link) => Collection::open_with(Vec::from(link), None, options)?,
            None => Collection::open_with(read(path)?, Some(&path.to_string_lossy()), options)?,
        },
    )
}

pub(super) fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    files::read_within(path, MAX_FILE_MIB)
}

pub(super) fn extension(path: &Path) -> Option<&str> {
    path.extension().and_then(OsStr::to_str)
}

pub(super) fn read_openings(path: &Path, variant: Variant) -> anyhow::Result<Vec<Vec<Point>>> {
    Ok(parse_openings(&read(path)?, extension(path), variant)?)
}

/// Tells what was assumed of the file at `path`, and which option says otherwise.
pub(super) fn print_assumptions(path: &Path, assumptions: impl IntoIterator<Item = Assumption>) {
    let remark = |assumption: Assumption| {
        let remedy = match assumption {
            _ if assumption.is_of_rule() => "; --rule names another",
            Assumption::GarbledText(_) => "; --encoding names another, such as gbk or windows-1252",
            Assumption::JoinedLines => "; --game-per-line makes each a game",
            Assumption::Offsets(_) => "; --origin corner counts from the top left",
            Assumption::FirstGame => "; --game N chooses another",
            _ => "",
        };
        format!("{assumption}{remedy}")
    };
    print_remarks(path, assumptions.into_iter().map(remark));
}

/// Prints remarks about the file at `path`.
pub(super) fn print_remarks(path: &Path, remarks: impl IntoIterator<Item = String>) {
    for remark in remarks {
        print_note(&format!("note: {}: {remark}", printable_path(path)));
    }
}
