//! Reading a record's text again in another encoding, after the record has been edited.

use super::{NodeId, Record};

impl Record {
    /// Whether another encoding might read some of its text better: not all is ASCII, and the file
    /// does not truly declare UTF-8.
    #[must_use]
    pub fn has_doubtful_text(&self) -> bool {
        let is_declared = |name: &str| name.eq_ignore_ascii_case("utf-8");
        let is_certain = self.source.header("CA").is_some_and(is_declared);
        self.has_garbled_text() || !is_certain && !self.texts().all(str::is_ascii)
    }

    /// Changes the encoding of a record that was made from `before`. `after` is the same file in
    /// the new encoding. What came from the file is replaced, and all that was added or deleted
    /// since stays so.
    ///
    /// ```
    /// use pentad::{Collection, Point, ReadOptions};
    ///
    /// let read = |encoding| {
    ///     let options = ReadOptions::default().encoding(encoding)?;
    ///     Collection::open_with(&b"(;B[hh]C[\xbb\xa8\xd4\xc2])"[..], None, options)?.game(1)
    /// };
    /// let mut game = read("utf-8")?.main_line()?;
    /// game.play(Point::new(8, 8))?;
    /// let mut record = game.into_record();
    /// record.reread(&read("utf-8")?, &read("gbk")?);
    /// assert!(record.to_sgf().contains("C[花月]") && record.move_count() == 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reread(&mut self, before: &Self, after: &Self) {
        // Nothing edits these but a game that is played, and that comes from no file.
        self.names.clone_from(&after.names);
        self.tags.clone_from(&after.tags);
        self.source.header.clone_from(&after.source.header);
        self.source.decoder = after.source.decoder;
        if self.rule_name == before.rule_name {
            self.rule_name.clone_from(&after.rule_name);
        }

        let mut waiting = vec![[NodeId::ROOT; 3]];
        while let Some([node, old, new]) = waiting.pop() {
            self.reread_node(node, (before, old), (after, new));
            for (rank, child) in self.children(node).enumerate() {
                let twins_before = (self.children(node).take(rank))
                    .filter(|&it| self.is_like(it, self, child))
                    .count();
                let counterpart = |record: &Self, parent| {
                    (record.children(parent))
                        .filter(|&it| record.is_like(it, self, child))
                        .nth(twins_before)
                };
                let found = counterpart(before, old).zip(counterpart(after, new));
                waiting.extend(found.map(|(old, new)| [child, old, new]));
            }
        }
    }

    fn is_like(&self, node: NodeId, other: &Self, others: NodeId) -> bool {
        (self.is_move(node), self.played(node)) == (other.is_move(others), other.played(others))
    }

    fn reread_node(
        &mut self,
        node: NodeId,
        (before, old): (&Self, NodeId),
        (after, new): (&Self, NodeId),
    ) {
        let (was, is) = (before.comment(old), after.comment(new));
        if was != is {
            let comment = &mut self.notes_mut(node).comment;
            // SGF and text fields may have changed its line ends.
            let plain = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
            *comment = plain(comment).replacen(plain(was).trim(), is.trim(), 1);
        }
        if before.notes(old).properties != after.notes(new).properties {
            (self.notes_mut(node).properties).clone_from(&after.notes(new).properties);
        }
        if before.labels(old) != after.labels(new) {
            self.remove_labels(node);
            for (point, text) in after.labels(new) {
                self.add_label(node, point, text);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Collection, ReadOptions, Record};

    fn read(encoding: &str) -> Record {
        let file = b"(;PB[\xc1\xac];B[hh]C[\xbb\xa8\r\n\xd4\xc2]LB[aa:\xca\xa4]\
            (;W[ii]C[\xba\xda])(;W[hi]C[\xb0\xd7])(;W[gg]C[\xc6\xe5]))";
        let options = ReadOptions::default().encoding(encoding).unwrap();
        let file = Collection::open_with(&file[..], None, options).unwrap();
        file.game(1).unwrap()
    }

    #[test]
    fn edits_stay_through_storage_and_any_number_of_encodings() {
        let mut game = read("utf-8").variation(3).unwrap();
        game.set_comment("Mine");
        game.promote();
        let mut game = game.record().variation(2).unwrap();
        game.prune();
        let longer = format!("{} and more", game.record().comment(game.node()));
        game.set_comment(&longer);

        let mut record = Record::from_bytes(game.record().to_sgf().as_bytes()).unwrap();
        assert!(record.has_garbled_text());
        record.reread(&read("utf-8"), &read("windows-1251"));
        record.reread(&read("windows-1251"), &read("gbk"));
        assert!(!record.has_garbled_text() && record.has_doubtful_text());
        let sgf = record.to_sgf().replace(['\r', '\n'], "");
        for part in ["PB[连]", "C[花月 and more]", "LB[aa:胜]"] {
            assert!(sgf.contains(part), "{sgf}");
        }
        assert!(sgf.ends_with("(;W[gg]C[Mine])(;W[hi]C[白]))"), "{sgf}");
    }
}
