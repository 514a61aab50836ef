//! The layers of the page's board, under the names that the script knows.

use pentad::diagram::{Diagram, Layer, Mark};
use pentad::review::{Judged, Review};
use pentad::{Color, Point, Position};

/// On the unbounded board, forbidden points are marked this far around the latest stone, so that a
/// move costs the same however long the game is.
const FOUL_RADIUS: i32 = 8;

pub(super) fn diagram(review: &Review) -> anyhow::Result<Diagram> {
    let mut position = review.game().start();
    let mut diagram = Diagram::new(&position);
    diagram.add(forbidden(&position, 0));
    for (number, made, judged) in super::moves(review) {
        let color = position.to_move();
        position.replay(made)?;
        let mut marks = forbidden(&position, number);
        if let Some(point) = made.point() {
            diagram.add(Layer::named(format!("move {number}")).stone(point, color, number));
            marks = marks.mark(point, Mark::Ring);
        }
        let better = judged
            .and_then(Judged::better)
            .map_or(&[][..], |it| &it.moves);
        if let Some(&point) = better.first() {
            marks = marks.mark(point, Mark::Suggestion);
        }
        if number == review.game().moves().len() {
            let row = position.winning_row().into_iter();
            marks = row.fold(marks, |marks, point| marks.mark(point, Mark::Ring));
        }
        let refutation = judged.map_or(&[][..], Judged::refutation);
        diagram.add(marks);
        diagram.add(Layer::named(format!("better {number}")).line(color, better));
        diagram.add(Layer::named(format!("refutation {number}")).line(!color, refutation));
    }
    Ok(diagram)
}

/// The marks after move `number`, beginning with black's forbidden points.
fn forbidden(position: &Position, number: usize) -> Layer {
    let variant = position.variant();
    let points = match position.stones().last() {
        Some(&(last, _)) if variant.size().sides().is_none() && variant.has_fouls(Color::Black) => {
            let offsets = || -FOUL_RADIUS..=FOUL_RADIUS;
            let row = |dy| offsets().map(move |dx| Point::new(last.x + dx, last.y + dy));
            let near = offsets().flat_map(row);
            near.filter(|&it| position.is_forbidden(it)).collect()
        }
        _ => position.forbidden_points(),
    };
    let marks = Layer::named(format!("marks {number}"));
    (points.into_iter()).fold(marks, |marks, point| marks.mark(point, Mark::Cross))
}
