//! A review as text.

use std::fmt::{self, Display};

use pentad::review::Review;

use crate::diagram::Diagram;
use crate::labels::Labels;

pub(super) struct Table<'a>(pub(super) &'a Review);

impl Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.0;
        writeln!(f, "{}\n{}\n", review.title(), review.summary())?;
        writeln!(
            f,
            "{}\n",
            Diagram::for_player(review.game.position(), Labels::Notation(review.notation))
        )?;

        let heading = ["move", "side", "played", "black", "white", "better", ""];
        let mut rows = vec![heading.map(str::to_owned)];
        let losing = review.losing_move().map(|judged| judged.number);
        for judged in review.moves() {
            let for_black = judged.score_for_black();
            let better = judged.better().map(|line| review.first_move(line));
            let flag = if losing == Some(judged.number) {
                "LOSES THE GAME; "
            } else {
                ""
            };
            rows.push([
                judged.number.to_string(),
                judged.color.to_string(),
                review.notation.name(judged.made),
                for_black.percent(),
                (-for_black).percent(),
                better.unwrap_or_default(),
                flag.to_owned() + &review.comment(judged),
            ]);
        }
        let width = |column: usize| rows.iter().map(|row| row[column].len()).fold(0, usize::max);
        let (number_width, played_width, better_width) = (width(0), width(2), width(5));
        for [number, side, played, black, white, better, comment] in &rows {
            let row = format!(
                "{number:>number_width$}  {side:<5}  {played:<played_width$}  \
                 {black:>5}  {white:>5}  {better:<better_width$}  {comment}"
            );
            writeln!(f, "{}", row.trim_end())?;
        }
        write!(f, "\n{}", review.conclusion())
    }
}
