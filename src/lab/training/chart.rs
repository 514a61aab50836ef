//! A picture of loss and Elo by round.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::{RangedCoordf64, RangedCoordu32};
use plotters::prelude::*;

use super::{Loss, Round};

const SIZE: (u32, u32) = (720, 780);
const INK: RGBColor = RGBColor(31, 95, 160);
const FADED: RGBColor = RGBColor(150, 150, 150);
const MARK_SIZE: u32 = 4;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Panel<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordu32, RangedCoordf64>>;

/// The chart of `rounds`, which must not be empty, as an SVG document.
///
/// # Errors
/// If it cannot be drawn.
pub fn chart(rounds: &[Round]) -> anyhow::Result<String> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let areas = page.split_evenly((3, 1));
        draw_elo(&areas[0], rounds)?;
        draw_loss(&areas[1], "Position", rounds, |loss| loss.positions)?;
        draw_loss(&areas[2], "Move", rounds, |loss| loss.moves)?;
        page.present()?;
    }
    Ok(svg)
}

fn draw_elo(area: &Area, rounds: &[Round]) -> anyhow::Result<()> {
    let title = "Elo against the first weights, with its 95% interval (blue: kept)";
    let rated = || (rounds.iter()).filter_map(|round| Some((round, round.against_first?.elo())));
    let ends = rated().flat_map(|(_, elo)| [elo.low, elo.high]);
    let mut panel = panel(area, title, rounds, span(ends.chain([0.0])))?;
    let across = panel.x_range();
    let level = [(across.start, 0.0), (across.end, 0.0)];
    panel.draw_series(LineSeries::new(level, BLACK))?;
    panel.draw_series(rated().map(|(round, elo)| {
        let style = if round.kept { INK } else { FADED }
            .filled()
            .stroke_width(2);
        let width = 2 * MARK_SIZE;
        ErrorBar::new_vertical(round.number, elo.low, elo.estimate, elo.high, style, width)
    }))?;
    Ok(())
}

/// Each round holds out other games, so a candidate's loss means little without its start's beside it.
fn draw_loss(
    area: &Area,
    kind: &str,
    rounds: &[Round],
    part: fn(Loss) -> f64,
) -> anyhow::Result<()> {
    let title = format!("{kind} loss on held-out games (grey: before the fit, blue: after)");
    let losses = |round: &Round| [round.loss_before, round.loss].map(part);
    let mut panel = panel(area, &title, rounds, span(rounds.iter().flat_map(losses)))?;
    for (side, color) in [FADED, INK].into_iter().enumerate() {
        let points = rounds.iter().map(|it| (it.number, losses(it)[side]));
        let line = LineSeries::new(points, color.filled().stroke_width(2));
        panel.draw_series(line.point_size(MARK_SIZE))?;
    }
    Ok(())
}

fn panel<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    rounds: &[Round],
    values: Range<f64>,
) -> anyhow::Result<Panel<'a, 'b>> {
    let last = rounds.len() as u32;
    let mut panel = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(12)
        .x_label_area_size(36)
        .y_label_area_size(56)
        .build_cartesian_2d(0..last + 1, values)?;
    let label = |&round: &u32| {
        if (1..=last).contains(&round) {
            round.to_string()
        } else {
            String::new()
        }
    };
    (panel.configure_mesh())
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .y_labels(6)
        .x_label_formatter(&label)
        .x_desc("round")
        .draw()?;
    Ok(panel)
}

/// A range that holds `values` with room to spare.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| {
        (low.min(value), high.max(value))
    });
    let margin = ((high - low) / 10.0).max(0.001);
    low - margin..high + margin
}
