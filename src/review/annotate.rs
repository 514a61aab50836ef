//! A review written into the game's record.

use super::{Judged, Review};
use crate::game::{Move, Point};
use crate::record::{Cursor, Record};

impl Review {
    /// The game's record with the verdicts as comments, and the better lines and the wins that
    /// were allowed as variations. What the record held already is kept.
    ///
    /// ```
    /// use pentad::review::Review;
    /// use pentad::{Engine, Limits, Record};
    ///
    /// let game = Record::from_bytes(b"h8 h9 i8 i7 j8 a1 k8 l8 g8")?.main_line()?;
    /// let review = Review::new(&mut Engine::new(), game, &Limits::default().nodes(2_000));
    /// assert!(review.annotated().to_sgf().contains("allows a forced win"));
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    #[must_use]
    pub fn annotated(&self) -> Record {
        let mut cursor = self.game.clone();
        for judged in self.moves.iter().rev() {
            cursor.add_comment(&self.verdict(judged));
            self.add_variation(&mut cursor, judged.refutation(), "");
            cursor.back();
            if let Some(better) = judged.better() {
                let comment = format!("Better: it keeps {}.", better.score.percent());
                self.add_variation(&mut cursor, &better.moves, &comment);
            }
        }
        while cursor.back().is_some() {}
        cursor.add_comment(&self.conclusion());
        cursor.record().clone()
    }

    fn verdict(&self, judged: &Judged) -> String {
        let for_black = judged.score_for_black();
        let (black, white) = (for_black.percent(), (-for_black).percent());
        let mut parts = vec![format!("Black {black}, white {white}")];
        if self
            .losing_move()
            .is_some_and(|it| it.number == judged.number)
        {
            parts.push("loses the game".to_owned());
        }
        if let Some(better) = judged.better() {
            parts.push(self.comment(judged));
            parts.push(format!("better is {}", self.first_move(better)));
        }
        parts.join("; ") + "."
    }

    /// Leaves the cursor where it was.
    fn add_variation(&self, cursor: &mut Cursor, line: &[Point], comment: &str) {
        let start = cursor.moves().len();
        for &point in line {
            // Moves after the game's last would pass for a part of it.
            if cursor.moves() == self.game.moves() || cursor.play(Move::Play(point)).is_err() {
                break;
            }
            if cursor.moves().len() == start + 1 && !comment.is_empty() {
                cursor.add_comment(comment);
            }
        }
        while cursor.moves().len() > start {
            cursor.back();
        }
    }
}
