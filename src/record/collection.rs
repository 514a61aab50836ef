//! The games of one file.

use std::borrow::Cow;
use std::iter;

use encoding_rs::{Encoding, UTF_8};

use super::format::Format;
use super::limits::{MAX_GAMES, Tally, too_many};
use super::{
    Record, RecordError, bdt, move_list, playok, pos, psq, renjunet, renlib, sav, sgf, yixin_db,
};
use crate::game::{BoardSize, Notation};
use crate::text;

pub(super) type Games<'a> = Box<dyn Iterator<Item = Result<Record, RecordError>> + 'a>;

/// What the user says of a file, where its format does not. See [`Collection`] for an example.
#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    pub encoding: &'static Encoding,
    /// How a list of moves names points.
    pub notation: Notation,
    /// Whether lines that could also be one wrapped game are a game each.
    pub game_per_line: bool,
}

impl ReadOptions {
    /// Names the points of a list of moves, in place of 15x15 with row 1 at the top.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Names the encoding of a file that does not record its own, in place of UTF-8.
    ///
    /// # Errors
    /// If `name` is not that of an encoding in which ASCII reads as ASCII.
    pub fn encoding(self, name: &str) -> Result<Self, RecordError> {
        let encoding = text::encoding(name).map_err(RecordError::new)?;
        Ok(Self { encoding, ..self })
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            encoding: UTF_8,
            notation: Notation::new(BoardSize::default()),
            game_per_line: false,
        }
    }
}

/// A file whose games are read when they are asked for, so that a broken one spoils no earlier one.
///
/// ```
/// use pentad::{Collection, Color, ReadOptions};
///
/// let options = ReadOptions::default().encoding("windows-1252")?;
/// let file = Collection::open_with(&b"(;PB[Bj\xF6rn];B[hh]) (;B[h])"[..], Some("sgf"), options)?;
/// assert_eq!(file.game(1)?.name(Color::Black), Some("Björn"));
/// assert_eq!(Vec::from_iter(file.games().map(|game| game.is_ok())), [true, false]);
/// # Ok::<(), pentad::RecordError>(())
/// ```
pub struct Collection<'a> {
    bytes: Cow<'a, [u8]>,
    format: Format,
    /// Empty for a binary format.
    text: String,
    options: ReadOptions,
}

impl<'a> Collection<'a> {
    pub fn open(
        bytes: impl Into<Cow<'a, [u8]>>,
        extension: Option<&str>,
    ) -> Result<Self, RecordError> {
        Self::open_with(bytes, extension, ReadOptions::default())
    }

    /// The content decides the format. The file's `extension` only settles what that leaves open.
    ///
    /// # Errors
    /// If it is of a kind that Pentad does not read.
    pub fn open_with(
        bytes: impl Into<Cow<'a, [u8]>>,
        extension: Option<&str>,
        options: ReadOptions,
    ) -> Result<Self, RecordError> {
        let bytes = bytes.into();
        let extension = extension.unwrap_or_default().to_ascii_lowercase();
        let (format, text) = match Format::of_binary(&bytes, &extension)? {
            Some(format) => (format, String::new()),
            None => identify(&bytes, &extension, options)?,
        };
        Ok(Self {
            bytes,
            format,
            text,
            options,
        })
    }

    /// Each game in turn. They end early where damage hides the start of the next.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, RecordError>> {
        fn one<'a>(read: impl FnOnce() -> Result<Record, RecordError> + 'a) -> Games<'a> {
            Box::new(iter::once_with(read))
        }
        let (bytes, text, encoding) = (&*self.bytes, &*self.text, self.options.encoding);
        let games: Games<'_> = match self.format {
            Format::Sgf => Box::new(sgf::Games::new(bytes, text, encoding)),
            Format::Psq => one(|| psq::parse(text)),
            Format::Rec => one(|| psq::parse_rec(text)),
            Format::MoveList => Box::new(move_list::games(text, self.options)),
            Format::RenLib => one(move || renlib::parse(bytes, encoding)),
            Format::Pos => one(|| pos::parse(bytes)),
            Format::Sav => one(|| sav::parse(text)),
            Format::Bdt => Box::new(bdt::games(text)),
            Format::PlayOk => Box::new(playok::games(text)),
            Format::RenjuNet => Box::new(renjunet::games(text)),
            Format::YixinDb => yixin_db::trees(bytes, encoding),
        };
        let games = games.enumerate().take(MAX_GAMES + 1);
        games.map(move |(index, game)| {
            let mut game = if index < MAX_GAMES {
                game?
            } else {
                Err(too_many("games"))?
            };
            game.source.encoding.get_or_insert(encoding);
            Ok(game)
        })
    }

    /// Game `number`, counted from 1.
    ///
    /// # Errors
    /// If it is damaged, or there is none.
    pub fn game(&self, number: usize) -> Result<Record, RecordError> {
        take_game(&mut self.games(), number)
    }

    /// Whether the file is SGF in which `application` wrote every game.
    pub(crate) fn is_written_by(&self, application: &str) -> bool {
        let signature = sgf::signature(application);
        self.text.starts_with(&signature)
            && self.text.matches(&signature).count() == self.games().count()
    }

    /// Whether SGF ends within a game.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.format == Format::Sgf && !self.text.trim_end().ends_with(')')
    }

    /// The first game, and whether more follow.
    pub fn first_game(&self) -> Result<(Record, bool), RecordError> {
        let mut games = self.games();
        Ok((take_game(&mut games, 1)?, games.next().is_some()))
    }
}

fn take_game(
    games: &mut impl Iterator<Item = Result<Record, RecordError>>,
    number: usize,
) -> Result<Record, RecordError> {
    let mut last = (0, None);
    for (count, game) in (1..).zip(games) {
        if count == number {
            return game;
        }
        last = (count, game.err());
    }
    Err(match last {
        (0, _) => RecordError::empty("game"),
        (count, damage) => damage.unwrap_or_else(|| RecordError::missing("game", number, count)),
    })
}

/// The format and the text of a file that has no binary signature.
fn identify(
    bytes: &[u8],
    extension: &str,
    options: ReadOptions,
) -> Result<(Format, String), RecordError> {
    let text = text::decode_as(bytes, options.encoding);
    let format = text.as_ref().ok().and_then(|text| {
        let format = Format::of_text(text, extension);
        (format != Format::MoveList
            || text.trim().is_empty()
            || move_list::is_list(text, options.notation))
        .then_some(format)
    });
    let format = match format {
        Some(format) => format,
        None => match Format::of_extension(extension)? {
            Some(format) => format,
            None if pos::is_pos(bytes) && bytes.len() > 1 && !bytes.is_ascii() => Format::Pos,
            None => Format::MoveList,
        },
    };
    let is_binary = matches!(format, Format::RenLib | Format::Pos | Format::YixinDb);
    Ok((format, if is_binary { String::new() } else { text? }))
}

impl Record {
    /// Reads the first game of a file in SGF, psq, rec or pos, of a RenLib library, of Yixin's
    /// saves and databases, of bdt, PlayOK or RenjuNet games, or of a list of moves. The moves are
    /// checked when they are replayed.
    ///
    /// # Errors
    /// If the file is in none of these formats, or its first game is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Collection::open(bytes, None)?.game(1)
    }

    /// Reads the first game of SGF that is text already.
    pub(crate) fn from_sgf(text: &str) -> Result<Self, RecordError> {
        sgf::first_game(text)
    }

    /// Reads every game of a file.
    ///
    /// ```
    /// let games = pentad::Record::all_from_bytes(b"(;B[hh];W[ii]) (;SZ[20];B[jj])")?;
    /// assert_eq!(games[1].main_line()?.position().to_string(), "20x20 freestyle: j10");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Record::from_bytes`], for any of them, or if together they are too large to hold.
    pub fn all_from_bytes(bytes: &[u8]) -> Result<Vec<Self>, RecordError> {
        let mut tally = Tally::default();
        let count = |(number, game): (usize, Result<Self, RecordError>)| {
            let game = game?;
            (tally.add(game.move_count(), 1 + game.note_count()))
                .map_err(|cause| RecordError::new(format!("game {number}: in all, {cause}")))?;
            Ok(game)
        };
        (1..)
            .zip(Collection::open(bytes, None)?.games())
            .map(count)
            .collect()
    }
}
