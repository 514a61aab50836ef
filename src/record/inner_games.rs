//! Games that a file holds as the variations of one tree.

use super::Record;

impl Record {
    /// The numbers of the variations that are the main lines of games. That is only 1, unless
    /// variations name players of their own.
    ///
    /// ```
    /// let sgf = b"(;SZ[15](;PB[Ann];B[hh](;W[ii])(;W[hi]))(;PB[Bo];B[gg]))";
    /// assert_eq!(pentad::Record::from_bytes(sgf)?.game_variations(), [1, 3]);
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    #[must_use]
    pub fn game_variations(&self) -> Vec<usize> {
        let (mut games, mut variation) = (vec![1], 1);
        for (node, _) in self.descend(|_| true) {
            if ["PB", "PW"]
                .iter()
                .any(|it| self.notes(node).has_property(it))
            {
                games.push(variation);
            }
            variation += usize::from(self.children(node).next().is_none());
        }
        games.dedup();
        games
    }
}
