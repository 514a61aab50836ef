//! Playing line by line.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use pentad::{Color, text};

use super::command::{HELP, example};
use super::session::{Reply, Session};
use super::shown_game::ShownGame;
use crate::diagram::Diagram;
use crate::output::print_line;

/// Longer than any path.
const MAX_LINE_BYTES: u64 = 8192;

pub(super) fn run(session: &mut Session) -> anyhow::Result<()> {
    print_line(greeting(&session.game))?;
    let (mut shown, mut named) = (None, None);
    loop {
        while let Some(news) = session.wait(Duration::MAX)? {
            print_line(news + &prospects(session).unwrap_or_default())?;
        }
        let game = &session.game;
        let board = Some((game.position().clone(), game.offers().to_vec()));
        if shown != board {
            print_board(game)?;
            shown = board;
        }
        if let Some(name) = game.opening_name().filter(|&it| named != Some(it)) {
            print_line(format!("Opening: {name}"))?;
        }
        named = game.opening_name();
        game.instruction().map_or(Ok(()), print_line)?;
        let Some(typed) = ask(game)? else {
            return Ok(());
        };
        let Ok(text) = text::decode(&typed) else {
            print_line("That is not text in UTF-8.")?;
            continue;
        };
        if text.trim().is_empty() {
            continue;
        }
        match session.enter(&text) {
            Reply::Text(text) => print_line(text)?,
            Reply::Help => print_line(HELP)?,
            Reply::Quit => return Ok(()),
        }
    }
}

fn greeting(game: &ShownGame) -> String {
    let (title, color, level) = (game.title(), game.state.color(), game.state.level());
    let example = example(game.variant().size(), game.rows);
    let fouls = if game.variant().has_fouls(Color::Black) {
        " Black's forbidden points show as !."
    } else {
        ""
    };
    format!(
        "Pentad: {title}. You are {color}, against level {level}.\n\
         Type a move such as {example}, or help.{fouls}"
    )
}

fn prospects(session: &Session) -> Option<String> {
    let (game, outlook) = (&session.game, session.outlook.as_ref()?);
    let (chance, line) = (outlook.score.percent(), game.labels().line(&outlook.line));
    let text = format!(" Its win chance: {chance}. Line: {line}");
    game.verdict().is_none().then_some(text)
}

pub(super) fn print_board(game: &ShownGame) -> anyhow::Result<()> {
    print_line(format!(
        "\n{}\n",
        Diagram::for_player(game.position(), game.labels()).with_offers(game.offers())
    ))?;
    game.verdict().map_or(Ok(()), print_line)
}

/// The next line that is typed, unless the input has ended.
fn ask(game: &ShownGame) -> io::Result<Option<Vec<u8>>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout());
    match game.verdict() {
        Some(_) => write!(output, "new, undo, save or quit> ")?,
        None => write!(output, "Your move ({})> ", ['X', 'O'][game.state.color()])?,
    }
    output.flush()?;
    let mut bytes = Vec::new();
    let length = (&mut input)
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    // A terminal has echoed the end of the line already.
    if length == 0 || !input.is_terminal() {
        writeln!(output)?;
    }
    Ok((length > 0).then_some(bytes))
}
