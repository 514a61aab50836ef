//! What reading a record left in doubt, for the user to be told.

use std::collections::BTreeSet;

use encoding_rs::Encoding;

use super::Record;

const MAX_UNREAD: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The encoding that the text was read in.
    pub(super) encoding: Option<&'static Encoding>,
    pub(super) is_encoding_declared: bool,
    /// One that the file declares, but in which moves would be lost.
    pub(super) disproved_encoding: Option<&'static Encoding>,
    /// Whether lines were joined that could each be a game.
    pub(super) may_be_several: bool,
    /// What the file holds and a record does not.
    pub unread: BTreeSet<String>,
    /// How many positions of a database the tree was made from.
    pub positions: Option<usize>,
}

impl Source {
    pub(super) fn skip(&mut self, what: impl FnOnce() -> String) {
        if self.unread.len() < MAX_UNREAD {
            self.unread.insert(what());
        }
    }
}

impl Record {
    /// Whether some name, comment or label was not valid in the encoding that it was read in.
    #[must_use]
    pub fn has_garbled_text(&self) -> bool {
        (self.texts()).any(|it| it.contains(char::REPLACEMENT_CHARACTER))
    }

    /// How the file may have been misread, each with its remedy.
    pub fn doubts(&self) -> Vec<String> {
        let source = &self.source;
        let garbled = (source.encoding.filter(|_| self.has_garbled_text())).map(|encoding| {
            let remedy = if source.is_encoding_declared {
                ", the encoding that the file declares"
            } else {
                "; --encoding names another, such as gbk or windows-1252"
            };
            format!("some text is not valid {}{remedy}", encoding.name())
        });
        let disproved = (source.disproved_encoding).map(|it| {
            format!(
                "the file declares {}, which would hide moves and is ignored",
                it.name()
            )
        });
        let joined = "several lines are read as one game; --game-per-line makes each a game";
        disproved
            .into_iter()
            .chain(garbled)
            .chain(source.may_be_several.then(|| joined.to_owned()))
            .collect()
    }
}
