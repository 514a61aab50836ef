//! A picture of loss and Elo by round.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::Round;

const SIZE: (u32, u32) = (720, 720);
const INK: RGBColor = RGBColor(31, 95, 160);

/// An SVG document. `rounds` must not be empty.
pub(crate) fn chart(rounds: &[Round]) -> anyhow::Result<String> {
    let losses = |loss: fn(&super::Loss) -> f64| {
        let first = loss(&rounds[0].loss_before);
        [first]
            .into_iter()
            .chain(rounds.iter().map(|round| loss(&round.loss)))
            .collect()
    };
    let gains = rounds.iter().scan(0.0, |sum, round| {
        *sum += if round.kept { round.elo } else { 0.0 };
        Some(*sum)
    });
    let panels: [(&str, Vec<f64>); 3] = [
        (
            "Elo gained by the kept weights",
            [0.0].into_iter().chain(gains).collect(),
        ),
        (
            "Position loss on held-out games",
            losses(|loss| loss.positions),
        ),
        ("Move loss on held-out games", losses(|loss| loss.moves)),
    ];
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        for (area, (title, values)) in page.split_evenly((panels.len(), 1)).iter().zip(panels) {
            draw_panel(area, title, &values)?;
        }
        page.present()?;
    }
    Ok(svg)
}

fn draw_panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    values: &[f64],
) -> anyhow::Result<()> {
    let low = values.iter().copied().fold(f64::MAX, f64::min);
    let high = values.iter().copied().fold(f64::MIN, f64::max);
    let margin = ((high - low) / 10.0).max(0.001);
    let mut panel = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(12)
        .x_label_area_size(36)
        .y_label_area_size(56)
        .build_cartesian_2d(0..values.len() - 1, low - margin..high + margin)?;
    (panel
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .y_labels(6)
        .x_desc("round"))
    .draw()?;
    let points = values.iter().copied().enumerate();
    panel.draw_series(LineSeries::new(points, INK.filled().stroke_width(2)).point_size(3))?;
    Ok(())
}
