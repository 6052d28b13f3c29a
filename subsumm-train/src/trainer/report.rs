//! A run's metrics file and its plot.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use serde_json::json;

use super::state::Progress;
use crate::error::{Error, Result};
use crate::files;
use crate::measures::mean;

/// The plot has at most about this many points of loss.
const POINTS: usize = 200;

pub(super) fn write(folder: &Path, progress: &Progress) -> Result<()> {
    let losses = progress
        .losses
        .iter()
        .zip(1..)
        .map(|(loss, step)| (step, json!({"step": step, "loss": loss})));
    let validations =
        progress.validations.iter().map(|validation| (validation.step, json!(validation)));
    let mut rows: Vec<_> = losses.chain(validations).collect();
    rows.sort_by_key(|row| row.0);
    files::write(
        &folder.join("metrics.jsonl"),
        &files::json_lines(rows.into_iter().map(|row| row.1)),
    )?;

    let (path, mut svg) = (folder.join("metrics.svg"), String::new());
    plot(&mut svg, progress)
        .map_err(|error| Error::io(&path)(std::io::Error::other(error.to_string())))?;
    files::write(&path, svg.as_bytes())
}

type Drawn = std::result::Result<(), Box<dyn std::error::Error>>;

fn plot(svg: &mut String, Progress { losses, validations, .. }: &Progress) -> Drawn {
    let stride = losses.len().div_ceil(POINTS).max(1);
    let point = |(at, losses): (usize, &[f32])| {
        ((at * stride + losses.len()) as f64, mean(losses.iter().map(|&loss| loss.into())))
    };
    let scores = validations.iter().map(|validation| (validation.step as f64, validation.score));
    let page = SVGBackend::with_string(svg, (900, 340)).into_drawing_area();
    page.fill(&WHITE)?;
    let (left, right) = page.split_horizontally(450);
    draw(&left, "training loss", losses.chunks(stride).enumerate().map(point).collect())?;
    draw(&right, "validation score", scores.collect())?;
    Ok(page.present()?)
}

fn draw(area: &DrawingArea<SVGBackend<'_>, Shift>, title: &str, points: Vec<(f64, f64)>) -> Drawn {
    let Some(&(steps, last)) = points.last() else { return Ok(()) };
    let (low, high) = points
        .iter()
        .fold((last, last), |(low, high), point| (point.1.min(low), point.1.max(high)));
    let room = (high - low).max(0.01) / 10.0;
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(12)
        .x_label_area_size(36)
        .y_label_area_size(48)
        .build_cartesian_2d(0.0..steps.max(1.0), low - room..high + room)?;
    chart.configure_mesh().max_light_lines(0).x_desc("step").x_labels(6).y_labels(6).draw()?;
    chart.draw_series(LineSeries::new(points, BLUE.filled()).point_size(2))?;
    Ok(())
}
