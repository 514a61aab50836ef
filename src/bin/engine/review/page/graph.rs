//! Black's win chance as an SVG element, which the page stretches to its width.

use std::fmt::Write;

use pentad::review::Review;

/// A move is one unit wide, and a percentage point one unit high.
pub(super) fn render(review: &Review) -> anyhow::Result<String> {
    let total = review.game().moves().len();
    let start = review.moves().first().map_or(0, |it| it.number - 1);
    let losing_move = review.losing_move().map(|it| it.number);
    let (mut curve, mut faults) = (String::new(), String::new());
    for judged in review.moves() {
        let (x, y) = (
            judged.number,
            100.0 * (1.0 - judged.score_for_black().win_chance()),
        );
        if curve.is_empty() {
            write!(curve, "V{y:.1}")?;
        }
        write!(curve, "L{x} {y:.1}")?;
        if !judged.faults().is_empty() {
            let class = if losing_move == Some(x) {
                "fault losing"
            } else {
                "fault"
            };
            write!(faults, r#"<path class="{class}" d="M{x} {y:.1}h0"/>"#)?;
        }
    }
    Ok(format!(
        r#"<svg id="graph" viewBox="0 0 {total} 100" preserveAspectRatio="none" role="img" aria-labelledby="graph-title">
<path class="white" d="M{start} 0V100H{total}V0Z"/><path class="black" d="M{start} 100{curve}V100Z"/>
<path class="even" d="M0 50H{total}"/><path id="now" d="M0 0V100"/>{faults}</svg>"#
    ))
}
