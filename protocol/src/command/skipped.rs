//! Yixin-Board's commands for databases, hash files and barred lines. They are read only to find
//! their end, since they carry free text that must not be taken for commands.

use crate::Error;

/// The GUI's longest comment, with every character escaped.
const MAX_COMMENT_BYTES: usize = 128 * 1024;

/// What follows the first line of a command.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rest {
    Nothing,
    /// One line with a file's name.
    Path,
    /// Points, and `DONE`.
    Moves,
    /// More of a quoted comment, of at most so many bytes, and then moves.
    Comment(usize),
}

/// What follows this upper-case keyword's line, and what the user is to be told, if it is skipped.
pub(super) fn open(keyword: &str, arguments: &str) -> Option<(Rest, Option<Error>)> {
    // A GUI sends the quiet ones unasked, or for every key that is pressed.
    let (rest, is_quiet) = match keyword.strip_prefix("YX")? {
        "QUERYDATABASEALL" | "QUERYDATABASEALLT" | "QUERYDATABASEONE" | "QUERYDATABASETEXT" => {
            (Rest::Moves, true)
        }
        "EDITTEXTDATABASE" => match arguments.strip_prefix('"') {
            Some(comment) => (Rest::Comment(MAX_COMMENT_BYTES).after(comment), true),
            None => (Rest::Moves, true),
        },
        "SAVEDATABASE" | "BLOCKPATHRESET" => (Rest::Nothing, true),
        "EDITLABELDATABASE"
        | "EDITTVDDATABASE"
        | "DELETEDATABASEONE"
        | "DELETEDATABASEALL"
        | "SETBESTMOVEDATABASE"
        | "CLEARBESTMOVEDATABASE"
        | "BLOCKPATH"
        | "BLOCKPATHUNDO" => (Rest::Moves, false),
        "SETDATABASE" | "DBTOTXT" | "DBTOTXTALL" | "LIBTODB" | "DBTOLIB" | "DBMERGE"
        | "DBSPLIT" | "DBTOPOS" | "TXTTODB" | "HASHDUMP" | "HASHLOAD" => match arguments {
            "" => (Rest::Path, false),
            _ => (Rest::Nothing, false),
        },
        "DBCHECK" | "DBFIX" | "SHOWHASHUSAGE" => (Rest::Nothing, false),
        _ => return None,
    };
    let keyword = keyword.to_ascii_lowercase();
    Some((rest, (!is_quiet).then_some(Error::Skipped { keyword })))
}

impl Rest {
    /// Whether the next line is text, whatever it says.
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Path | Self::Comment(_))
    }

    /// What is left after a line of text.
    pub(super) fn after(self, line: &str) -> Self {
        let Self::Comment(room) = self else {
            return Self::Nothing;
        };
        // No line break follows the closing quote.
        match after_closing_quote(line) {
            Some(rest) if rest.trim().eq_ignore_ascii_case("done") => Self::Nothing,
            Some(_) => Self::Moves,
            None => (room.checked_sub(line.len() + 1)).map_or(Self::Moves, Self::Comment),
        }
    }
}

fn after_closing_quote(line: &str) -> Option<&str> {
    let mut characters = line.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
}
