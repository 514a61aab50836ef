//! Reading and writing players' files.

use std::ffi::CString;
use std::io;
use std::path::{Path, PathBuf};

use pentad::files::{read_within, write_atomically};
use pentad::record::{Export, MAX_FILE_MIB, Target, parse_openings};
use pentad::{Collection, Cursor, ReadOptions, Rows, Variant};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::error::{RecordError, Result, file_error, refusal};
use crate::game::Game;
use crate::position::Position;
use crate::values::{Board, read_options};

/// The contents and the name of `source`, which is a path or the contents themselves.
fn contents(source: &Bound<'_, PyAny>) -> Result<(Vec<u8>, Option<String>)> {
    if let Ok(bytes) = source.extract::<&[u8]>() {
        return Ok((bytes.to_vec(), None));
    }
    let path: PathBuf = source.extract()?;
    let bytes = read_within(&path, MAX_FILE_MIB).map_err(|error| file_error(&path, error))?;
    Ok((bytes, Some(path.to_string_lossy().into_owned())))
}

pub fn open(source: &Bound<'_, PyAny>, options: ReadOptions) -> Result<Collection<'static>> {
    let (bytes, name) = contents(source)?;
    Ok(Collection::open_with(bytes, name.as_deref(), options)?)
}

fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    PyErr::warn(
        py,
        &py.get_type::<PyUserWarning>(),
        &CString::new(message)?,
        1,
    )
}

/// Game `number` of a file in any format that Pentad reads, given as a path or as bytes.
///
/// `rule`, `board` and `encoding` override what the file says.
#[pyfunction]
#[pyo3(signature = (source, number=1, *, rule=None, board=None, rows=None, encoding=None))]
pub fn read_game(
    source: &Bound<'_, PyAny>,
    number: usize,
    rule: Option<&str>,
    board: Option<Board>,
    rows: Option<&str>,
    encoding: Option<&str>,
) -> Result<Game> {
    let options = read_options(rule, board, rows, encoding)?;
    let file = open(source, options)?;
    let record = source.py().detach(|| file.game(number))?;
    Ok(Game::of(record, options.rows.unwrap_or_default())?)
}

/// Every game of such a file. With `skip_bad`, a damaged game gives a warning and not an error.
#[pyfunction]
#[pyo3(signature = (source, *, rule=None, board=None, rows=None, encoding=None, skip_bad=false))]
pub fn read_games(
    source: &Bound<'_, PyAny>,
    rule: Option<&str>,
    board: Option<Board>,
    rows: Option<&str>,
    encoding: Option<&str>,
    skip_bad: bool,
) -> Result<Vec<Game>> {
    let options = read_options(rule, board, rows, encoding)?;
    let (py, rows, mut games) = (source.py(), options.rows.unwrap_or_default(), Vec::new());
    for (number, record) in (1..).zip(open(source, options)?.games()) {
        let game = record.and_then(|record| Game::of(record.with_rule_of_moves(), rows));
        match game.map_err(|error| format!("game {number}: {error}")) {
            Ok(game) => games.push(game),
            Err(cause) if skip_bad => warn(py, cause)?,
            Err(cause) => return Err(RecordError::new_err(cause).into()),
        }
        py.check_signals()?;
    }
    Ok(games)
}

/// The positions of a file of openings, such as Gomocup's or one from `engine openings`.
#[pyfunction]
#[pyo3(signature = (source, *, rule=None, board=None))]
pub fn read_openings(
    source: &Bound<'_, PyAny>,
    rule: Option<&str>,
    board: Option<Board>,
) -> Result<Vec<Position>> {
    let ReadOptions { board, rule, .. } = read_options(rule, board, None, None)?;
    let variant = Variant::new(board.unwrap_or_default(), rule.unwrap_or_default());
    let (bytes, name) = contents(source)?;
    let position = |points: Vec<_>| {
        let mut cursor = Cursor::new(pentad::Position::new(variant));
        points.into_iter().try_for_each(|it| cursor.play(it))?;
        Ok(Position::at(&cursor, Rows::Top))
    };
    let openings = parse_openings(&bytes, name.as_deref(), variant)?;
    openings.into_iter().map(position).collect()
}

/// Writes games in the format that the path's extension names: sgf, lib, pos, psq or txt.
///
/// It warns of what the format cannot hold, and replaces other content only with `force`.
/// `encoding` is that of a library's text.
#[pyfunction]
#[pyo3(signature = (games, path, *, encoding=None, force=false))]
pub fn write_games(
    games: &Bound<'_, PyAny>,
    path: PathBuf,
    encoding: Option<&str>,
    force: bool,
) -> Result<()> {
    let each = games.try_iter()?.map(|game| Ok(game?.cast_into()?));
    write(games.py(), each, &path, encoding, force)
}

pub fn write<'py>(
    py: Python<'py>,
    games: impl IntoIterator<Item = PyResult<Bound<'py, Game>>>,
    path: &Path,
    encoding: Option<&str>,
    force: bool,
) -> Result<()> {
    let name = path.display();
    let target = (path
        .extension()
        .and_then(|it| Target::of_extension(it.to_str()?)))
    .ok_or_else(|| {
        refusal(format!(
            "{name}: name a .sgf, .lib, .pos, .psq or .txt file"
        ))
    })?;
    let encoding = encoding.map(str::parse).transpose()?.unwrap_or_default();
    let mut export = Export::new(target).with_encoding(encoding);
    for game in games {
        export.add(game?.borrow().record())?;
    }
    let file = export.finish()?;
    let is_other = |old: Vec<u8>| !old.is_empty() && old != file.bytes;
    if !force && path.is_file() && std::fs::read(path).map_or(true, is_other) {
        let cause = "the file exists; force=True replaces it";
        return Err(file_error(
            path,
            io::Error::new(io::ErrorKind::AlreadyExists, cause),
        ));
    }
    write_atomically(path, &file.bytes).map_err(|error| file_error(path, error))?;
    if file.rows == Some(Rows::Bottom) {
        warn(
            py,
            format!("{name}: row 1 is at the bottom; read it with rows='bottom'"),
        )?;
    }
    if !file.dropped.is_empty() {
        let dropped: Vec<_> = file.dropped.iter().map(ToString::to_string).collect();
        warn(py, format!("{name}: dropped {}", dropped.join("; ")))?;
    }
    Ok(())
}
