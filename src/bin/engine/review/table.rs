//! A review as text.

use std::fmt::{self, Display};

use pentad::review::Review;

use crate::diagram::Diagram;
use crate::labels::Labels;
use crate::text_table::text_table;

pub(super) struct Table<'a>(pub(super) &'a Review);

impl Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.0;
        writeln!(f, "{}\n{}\n", review.title(), review.summary())?;
        writeln!(
            f,
            "{}\n",
            Diagram::for_player(
                review.game().position(),
                Labels::Notation(review.notation())
            )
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
                review.notation().name(judged.made),
                for_black.percent(),
                (-for_black).percent(),
                better.unwrap_or_default(),
                flag.to_owned() + &review.comment(judged),
            ]);
        }
        let is_number = |column| matches!(column, 0 | 3 | 4);
        writeln!(f, "{}", text_table(rows, is_number))?;
        write!(f, "\n{}", review.conclusion())
    }
}
