//! What a record remembers of the file that it came from.

use std::collections::BTreeSet;

use super::notes::Property;
use super::{Assumption, Loss, NodeId, Record, RecordError, RecordErrorKind};
use crate::game::{BoardSize, Notation, Point, Rows, Rule};
use crate::text::{Decoder, steers_terminal};

#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    /// Where row 1 lies for the user, if the user or the file's program has said.
    pub(super) rows: Option<Rows>,
    pub(super) spelling: Spelling,
    /// The rule that stands in where the record has none.
    pub(super) fallback_rule: Rule,
    pub(super) decoder: Decoder,
    pub(super) assumptions: Vec<Assumption>,
    /// SGF's properties that describe the file or spell a name, as they were read.
    pub(super) header: Vec<Property>,
    /// What the file holds and a record does not.
    pub(super) unread: Option<Loss>,
    /// How many positions of a database the tree was made from.
    pub(super) positions: Option<usize>,
}

/// How a file writes its points, so that an error can quote one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Not as text that a user would look for.
    #[default]
    Binary,
    /// `7,7`, counted from this point.
    Numbers(Point),
    /// `h8`
    Letters(Rows),
    /// `hh`
    Sgf,
}

impl Source {
    pub(super) fn assume(&mut self, assumption: Assumption) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    pub(super) fn header(&self, name: &str) -> Option<&str> {
        let found = self.header.iter().find(|it| it.name == name);
        found.map(|it| &*it.value)
    }
}

impl Record {
    /// What the file left open, and how that was settled.
    #[must_use]
    pub fn assumptions(&self) -> Vec<Assumption> {
        let garbled = Assumption::GarbledText(self.source.decoder.encoding);
        let all = self.source.assumptions.iter().cloned();
        all.chain(self.has_garbled_text().then_some(garbled))
            .collect()
    }

    /// Where row 1 lies: as the user chose, or else as the file's own program counts.
    #[must_use]
    pub fn rows(&self) -> Rows {
        self.source.rows.unwrap_or_default()
    }

    /// How points of this game are named for its user.
    #[must_use]
    pub fn notation(&self) -> Notation {
        Notation::new(self.board()).with_rows(self.rows())
    }

    /// Whether its user thinks of points as `h8`, and not as `7,7`.
    #[must_use]
    pub fn prefers_letters(&self) -> bool {
        self.rows() == Rows::Bottom || matches!(self.source.spelling, Spelling::Letters(_))
    }

    /// How many positions of a database the tree was made from, if it came from one.
    #[must_use]
    pub fn database_positions(&self) -> Option<usize> {
        self.source.positions
    }

    /// Whether some name, comment or label was not valid in the encoding that it was read in.
    #[must_use]
    pub fn has_garbled_text(&self) -> bool {
        self.source.decoder.has_failed && self.texts().any(is_garbled)
    }

    /// Checks that the record's text can be written to a file.
    ///
    /// # Errors
    /// If some was not understood, so that it would be written damaged.
    pub fn check_text(&self) -> Result<(), RecordError> {
        self.check_texts(self.texts())
    }

    /// As [`Record::check_text`], for those of its texts that a format keeps.
    pub(super) fn check_texts<'a>(
        &self,
        mut texts: impl Iterator<Item = &'a str>,
    ) -> Result<(), RecordError> {
        let decoder = self.source.decoder;
        let garbled = decoder.has_failed.then(|| texts.find(|it| is_garbled(it)));
        let Some(text) = garbled.flatten() else {
            return Ok(());
        };
        let excerpt = format!("{text:.24}").replace(steers_terminal, " ");
        let cause = format!(
            "the text \"{excerpt}\" is not valid {}, and would be written damaged; name the \
             file's encoding with --encoding, such as gbk or windows-1252",
            decoder.encoding
        );
        Err(RecordError::new(cause).of_kind(RecordErrorKind::Encoding))
    }

    /// What the record holds besides its game, moves, comments, labels and scores. A
    /// book, for one, does not keep these.
    #[must_use]
    pub fn extras(&self) -> BTreeSet<Loss> {
        let has_details = self.tags.iter().any(|it| !matches!(it.0, "RE" | "BK"));
        let is_aside = |node| node != NodeId::ROOT && !self.is_move(node);
        let has_times = self.all_notes().any(|it| it.time.is_some());
        let extras = [
            (Loss::Names, self.names != [None, None]),
            (Loss::Result, self.tags.iter().any(|it| it.0 == "RE")),
            (Loss::Details, has_details),
            (Loss::Opening, self.opening.is_some()),
            (Loss::Times, has_times),
            (Loss::Asides, self.nodes().any(is_aside)),
        ];
        let extras = extras.into_iter().filter(|it| it.1).map(|it| it.0);
        let properties = self.all_notes().flat_map(|it| &it.properties);
        let names: BTreeSet<&str> = properties.map(|it| &*it.name).collect();
        let names = names.into_iter().take(MOST_NAMED_PROPERTIES);
        (extras.chain(self.source.unread.clone()))
            .chain(names.map(|name| Loss::Property(name.to_owned())))
            .collect()
    }

    /// A point as the file writes it, and as a board shows it if that differs.
    pub(super) fn quote(&self, point: Point) -> String {
        let size = self.board();
        let shown = if self.prefers_letters() {
            self.notation().name(point)
        } else {
            point.to_string()
        };
        let written = match self.source.spelling {
            Spelling::Binary => return shown,
            Spelling::Numbers(origin) => {
                let [x, y] = [(point.x, origin.x), (point.y, origin.y)];
                Point::new(x.0.saturating_sub(x.1), y.0.saturating_sub(y.1)).to_string()
            }
            Spelling::Letters(rows) => Notation::new(size).with_rows(rows).spell(point),
            Spelling::Sgf if size == BoardSize::INFINITE => return shown,
            Spelling::Sgf => super::sgf::letters(point).unwrap_or_else(|| point.to_string()),
        };
        if written == shown || !size.contains(point) {
            return written;
        }
        format!("{written} ({shown} on the board)")
    }
}

const MOST_NAMED_PROPERTIES: usize = 16;

fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}
