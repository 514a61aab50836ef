//! The one way to open a file or pasted text.

use std::borrow::Cow;
use std::iter;

use super::format::Format;
use super::limits::{MAX_GAMES, Tally};
use super::{
    Assumption, Cursor, NodeId, Origin, ReadOptions, Record, RecordError, Selection, bdt, diagram,
    link, move_list, playok, pos, psq, renjunet, renlib, sav, sgf, yixin_db,
};
use crate::game::{Rule, Variant};
use crate::text::{self, Decoder, Encoding};

pub(super) type Games<'a> = Box<dyn Iterator<Item = Result<Record, RecordError>> + 'a>;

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
    format: Format,
    /// In lower case.
    name: String,
    /// Of a format whose texts are decoded one by one.
    bytes: Cow<'a, [u8]>,
    /// Of any other.
    text: String,
    decoder: Decoder,
    options: ReadOptions,
    /// Whether the points of a list were found to be offsets, though the user did not say so.
    assumes_offsets: bool,
}

impl<'a> Collection<'a> {
    /// As [`Collection::open_with`], for a user who has made no choices.
    ///
    /// # Errors
    /// As that.
    pub fn open(bytes: impl Into<Cow<'a, [u8]>>, name: Option<&str>) -> Result<Self, RecordError> {
        Self::open_with(bytes, name, ReadOptions::default())
    }

    /// Opens the contents of a file, or pasted text. The content decides the format. The file's
    /// `name`, or its extension alone, only settles what that leaves open.
    ///
    /// # Errors
    /// If it is of a kind that Pentad does not read, or can be read in two ways.
    pub fn open_with(
        bytes: impl Into<Cow<'a, [u8]>>,
        name: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Self, RecordError> {
        let (mut bytes, name) = (bytes.into(), name.unwrap_or_default().to_lowercase());
        let extension = name.rsplit('.').next().unwrap_or_default();
        let format = Format::identify(&bytes, extension, options)?;
        let is_marked = !format.is_binary() && text::has_byte_order_mark(&bytes);
        if is_marked {
            options.encoding = Some(Encoding::UTF_8);
        }
        let declared = (format == Format::RenjuNet).then(|| renjunet::declared_encoding(&bytes));
        let encoding = options.encoding_for(declared.flatten(), || str::from_utf8(&bytes).is_ok());
        let (mut decoder, mut text) = (Decoder::new(encoding), String::new());
        if format == Format::Sgf {
            if text::is_utf_16(&bytes) {
                bytes = decoder.file(&bytes)?.into_bytes().into();
            }
        } else if !format.is_binary() {
            text = decoder.file(&std::mem::take(&mut bytes))?;
        }
        let mut assumes_offsets = false;
        if format == Format::MoveList && options.origin.is_none() {
            options.origin = Some(move_list::origin(&text, options)?);
            assumes_offsets = options.origin == Some(Origin::Center);
            options.game_per_line |= assumes_offsets;
        }
        Ok(Self {
            format,
            name,
            bytes,
            text,
            decoder,
            options,
            assumes_offsets,
        })
    }

    /// Each game in turn, with no move checked. They end early where damage hides the start of the
    /// next.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, RecordError>> {
        fn one<'a>(read: impl FnOnce() -> Result<Record, RecordError> + 'a) -> Games<'a> {
            Box::new(iter::once_with(read))
        }
        let (bytes, text, options) = (&*self.bytes, &*self.text, self.options);
        let games: Games<'_> = match self.format {
            Format::Sgf => Box::new(sgf::games(bytes, options)),
            Format::Psq => one(|| psq::parse(text, &self.name)),
            Format::Rec => one(|| psq::parse_rec(text)),
            Format::MoveList => Box::new(move_list::games(text, options)),
            Format::Diagram => one(|| diagram::parse(text)),
            Format::PageLink => one(|| link::parse(text)),
            Format::RenLib => one(|| renlib::parse(bytes, self.decoder)),
            Format::Pos => one(|| pos::parse(bytes)),
            Format::Sav => one(|| sav::parse(text)),
            Format::Bdt => Box::new(bdt::games(text)),
            Format::PlayOk => Box::new(playok::games(text)),
            Format::RenjuNet => Box::new(renjunet::games(text)),
            Format::YixinDb => yixin_db::trees(bytes, options),
        };
        let games = games.enumerate().take(MAX_GAMES + 1);
        games.map(|(index, game)| match index {
            MAX_GAMES => Err(RecordError::too_many(MAX_GAMES, "games")),
            _ => game.map(|game| self.settle(game)),
        })
    }

    /// Game `number`, counted from 1. If it names no rule and its main line goes on past an
    /// overline, the rule is standard.
    ///
    /// # Errors
    /// If it is damaged, or there is none.
    pub fn game(&self, number: usize) -> Result<Record, RecordError> {
        take_game(&mut self.games(), number)
    }

    /// The position that the user asks for, in a record that from now on names its rule and board.
    ///
    /// ```
    /// use pentad::Collection;
    /// use pentad::record::Selection;
    ///
    /// let file = Collection::open(&b"(;B[aa])(;B[hh](;W[ii])(;W[hi];B[jj]))"[..], None)?;
    /// let game = file.select(Selection { game: Some(2), variation: Some(2), ply: Some(2) })?;
    /// assert_eq!(game.position().to_string(), "15x15 freestyle: h8 h9");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such position, or a move on the way to it cannot be played.
    pub fn select(&self, selection: Selection) -> Result<Cursor, RecordError> {
        let mut games = self.games();
        let mut game = take_game(&mut games, selection.game.unwrap_or(1))?;
        if selection.game.is_none() && games.next().is_some() {
            game.source.assume(Assumption::FirstGame);
        }
        let mut path = game.variation_path(selection.variation.unwrap_or(1))?;
        game.follow(&path);
        let variant = game.variant()?;
        game.size = Some(variant.size());
        if game.rule_name().is_none() {
            game.rule = Some(variant.rule());
        }
        if let Some(ply) = selection.ply {
            let moves: Vec<usize> = (0..path.len())
                .filter(|&at| game.is_move(path[at]))
                .collect();
            if ply > moves.len() {
                return Err(RecordError::missing("ply", ply, moves.len()));
            }
            path.truncate(moves.get(ply).copied().unwrap_or(path.len()));
        }
        Cursor::after(game, &path)
    }

    /// Whether the format holds its text in a code page that it does not name.
    #[must_use]
    pub fn has_code_page(&self) -> bool {
        matches!(self.format, Format::RenLib | Format::Bdt | Format::YixinDb)
    }

    /// Whether SGF ends within a game.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.format == Format::Sgf && !self.bytes.trim_ascii_end().ends_with(b")")
    }

    /// Adds what the format and the user say to what the file does.
    fn settle(&self, mut game: Record) -> Record {
        if self.decoder.has_failed {
            game.source.decoder = self.decoder;
        }
        game.source.rows = game.source.rows.or(self.format.rows());
        if self.format.is_renju() && self.options.rule.is_none() {
            game.rule = Some(Rule::Renju);
            game.source.assume(Assumption::RenjuByFormat);
        }
        game.settle(self.options);
        if self.assumes_offsets {
            game.source.assume(Assumption::Offsets(game.board()));
        }
        game
    }
}

fn take_game(
    games: &mut impl Iterator<Item = Result<Record, RecordError>>,
    number: usize,
) -> Result<Record, RecordError> {
    let mut last = (0, None);
    for (count, game) in (1..).zip(games) {
        if count == number {
            return game.map(Record::with_rule_of_moves);
        }
        last = (count, game.err());
    }
    Err(match last {
        (0, _) => RecordError::empty("game"),
        (count, damage) => damage.unwrap_or_else(|| RecordError::missing("game", number, count)),
    })
}

impl Record {
    /// Reads the first game of a file in any format that [`Collection`] opens. The moves are checked
    /// when they are replayed.
    ///
    /// # Errors
    /// If the file is in no such format, or its first game is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Collection::open(bytes, None)?.game(1)
    }

    /// Reads the first game of SGF that is text already.
    pub(crate) fn from_sgf(text: &str) -> Result<Self, RecordError> {
        let options = ReadOptions {
            encoding: Some(Encoding::UTF_8),
            ..ReadOptions::default()
        };
        let first = sgf::games(text.as_bytes(), options).next();
        first.unwrap_or_else(|| Err(RecordError::missing("game", 1, 0)))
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
                .map_err(|error| error.within(format!("up to game {number}")))?;
            Ok(game)
        };
        (1..)
            .zip(Collection::open(bytes, None)?.games())
            .map(count)
            .collect()
    }

    /// Decides the board, the rule and the rows: the user's choice stands before the file's, and
    /// that before the fallback.
    pub(super) fn settle(&mut self, options: ReadOptions) {
        let fallback = options.fallback;
        self.size = options.board.or(self.size);
        self.connect = options.connect.or(self.connect);
        if self.size.is_none() && fallback.with_rule(Rule::default()) != Variant::default() {
            self.size = Some(fallback.size());
            let connect = (!fallback.has_usual_connect()).then_some(fallback.connect());
            self.connect = self.connect.or(connect);
        }
        self.source.rows = options.rows.or(self.source.rows);
        self.source.fallback_rule = fallback.rule();
        if let Some(rule) = options.rule {
            self.set_rule(rule);
        }
        let assumed = fallback.rule();
        // The rules differ only in what surrounds a row.
        let has_room = (self.board().sides())
            .is_none_or(|(x, y)| x.max(y) > self.assumed_variant().connect().into());
        match self.unknown_rule().map(str::to_owned) {
            Some(name) if options.replaces_unknown_rule => {
                self.source
                    .assume(Assumption::UnknownRule { name, assumed });
            }
            None if self.rule().is_none() && has_room => {
                self.source.assume(Assumption::Rule(assumed));
            }
            _ => {}
        }
    }

    /// The game as [`Collection::game`] gives it: if it names no rule and breaks the one that was
    /// assumed, its rule is freestyle, or standard if it goes on past an overline.
    #[must_use]
    pub fn with_rule_of_moves(mut self) -> Self {
        let assumed = Assumption::Rule(self.source.fallback_rule);
        let Some(place) = self.source.assumptions.iter().position(|it| *it == assumed) else {
            return self;
        };
        let main_line: Vec<_> = self.continuation(NodeId::ROOT).collect();
        let is_legal = |variant| self.replay(&main_line, variant).is_ok();
        let variant = self.assumed_variant();
        let others = [
            (Rule::Freestyle, Assumption::Rule(Rule::Freestyle)),
            (Rule::Standard, Assumption::StandardByMoves),
        ];
        if !is_legal(variant)
            && let Some((rule, assumed)) = others
                .into_iter()
                .find(|it| is_legal(variant.with_rule(it.0)))
        {
            (self.source.fallback_rule, self.source.assumptions[place]) = (rule, assumed);
        }
        self
    }
}
