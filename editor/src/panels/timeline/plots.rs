//! The plots. Each returns its values under the pointer.

use std::ops::Range;

use curtain_runtime::run::Sample;
use egui::{Color32, Mesh, Pos2, Rect, Shape, Ui, pos2};

use super::Lane;
use super::kept::Kept;
use crate::context::Context;
use crate::playtest::{DANGER_INTERVAL, Peaks};
use crate::widgets::Theme;
use crate::words::coordinate_names;

#[derive(Default)]
pub struct Plots {
    /// The columns of bullets, and the line of enemies.
    counts: Kept<(Vec<Rect>, Vec<Pos2>)>,
    /// The lines of map y and of stage y.
    coordinates: Kept<[Vec<Pos2>; 2]>,
}

const LINE_WIDTH: f32 = 1.2;
/// A column of the plot is this many points wide.
pub const STEP: f32 = 3.0;

/// The middle of each column, with the ticks that fall in it.
pub fn columns(lane: &Lane) -> impl Iterator<Item = (f32, Range<usize>)> {
    let axis = lane.axis;
    let end = lane.forecast.samples.len();
    (0..(axis.x.span() / STEP).ceil() as usize).filter_map(move |column| {
        let x = axis.x.min + column as f32 * STEP;
        let from = axis.tick_at(x) as usize;
        let ticks = from..(axis.tick_at(x + STEP) as usize).max(from + 1).min(end);
        (!ticks.is_empty()).then_some((x + STEP / 2.0, ticks))
    })
}

fn hovered<'a>(lane: &Lane<'a>) -> Option<&'a Sample> {
    lane.forecast.samples.get(lane.axis.tick_at(lane.hover?.x) as usize)
}

/// A line through values that are scaled to fill the lane.
fn line(lane: &Lane, points: &[(f32, f32)], least: f32, most: f32) -> Vec<Pos2> {
    let y_of =
        |value: f32| lane.rect.bottom() - 1.0 - (value - least) / (most - least).max(1e-3) * (lane.rect.height() - 2.0);
    points.iter().map(|(x, value)| pos2(*x, y_of(*value))).collect()
}

pub fn paint_columns(lane: &Lane, columns: &[Rect], colour: Color32) {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * columns.len());
    mesh.reserve_triangles(2 * columns.len());
    for column in columns {
        mesh.add_colored_rect(*column, colour);
    }
    lane.painter.add(mesh);
}

impl Plots {
    pub fn counts(&mut self, ui: &Ui, lane: &Lane) -> Option<String> {
        let theme = Theme::of(ui);
        let most = (lane.forecast.end.results.peak_bullets as f32).max(1.0);
        let (bullets, enemies) = self.counts.get(lane, || lay_out_counts(lane, most));
        paint_columns(lane, bullets, theme.bullets.gamma_multiply(0.65));
        lane.painter.add(Shape::line(enemies.clone(), (LINE_WIDTH, theme.enemies)));
        hovered(lane)
            .map(|sample| format!("{} bullets, {} enemies\nAt most {most} bullets", sample.bullets, sample.enemies))
    }

    pub fn coordinates(&mut self, ui: &Ui, lane: &Lane) -> Option<String> {
        let theme = Theme::of(ui);
        let samples = &lane.forecast.samples;
        let stage = &lane.forecast.game.stages[lane.forecast.stage];
        let length = stage.rows() as f32;
        let map_y = |sample: &Sample| if stage.source.looping { sample.top.rem_euclid(length) } else { sample.top };
        let lines = self.coordinates.get(lane, || {
            let plot = |value: &dyn Fn(&Sample) -> f32| -> Vec<_> {
                columns(lane).map(|(x, ticks)| (x, value(&samples[ticks.start]))).collect()
            };
            let series = [plot(&map_y), plot(&|sample| sample.stage_y)];
            let least = series.iter().flatten().map(|(_, row)| *row).fold(samples[samples.len() - 1].stage_y, f32::min);
            series.map(|points| line(lane, &points, least, length))
        });
        for (points, colour) in lines.iter().zip([theme.scrolling, theme.accent]) {
            lane.painter.add(Shape::line(points.clone(), (LINE_WIDTH, colour)));
        }
        let place =
            |row: f32| format!("{} {:.2}", stage.source.scrolls.line_name(), stage.source.axes().line_of(row.into()));
        let [of_stage, of_map] = coordinate_names(stage.source.scrolls);
        hovered(lane).map(|sample| {
            format!("The {of_stage} is at {}, the {of_map} at {}", place(sample.stage_y), place(map_y(sample)))
        })
    }
}

fn lay_out_counts(lane: &Lane, most_bullets: f32) -> (Vec<Rect>, Vec<Pos2>) {
    // A column shows the peak of all its ticks, so that a spike of one tick shows at any zoom.
    let plot = |peaks: &Peaks| -> Vec<_> { columns(lane).map(|(x, ticks)| (x, peaks.within(ticks) as f32)).collect() };
    let mut bullets = Vec::new();
    for (x, value) in plot(&lane.forecast.bullet_peaks) {
        // By the root, so that a wave's dozen bullets still show beside a boss's thousand.
        let top = lane.rect.bottom() - (value / most_bullets).sqrt() * lane.rect.height();
        bullets.push(Rect::from_x_y_ranges(x - STEP / 2.0..=x + STEP / 2.0, top..=lane.rect.bottom()));
    }
    let enemies = plot(&lane.forecast.enemy_peaks);
    let most_enemies = enemies.iter().map(|(_, value)| *value).fold(4.0, f32::max);
    (bullets, line(lane, &enemies, 0.0, most_enemies))
}

pub fn danger(ui: &Ui, cx: &Context, lane: &Lane) -> Option<String> {
    let theme = Theme::of(ui);
    let shares = &cx.playtest.runner.details().safe_shares;
    let index_at = |x: f32| lane.axis.tick_at(x) as usize / DANGER_INTERVAL as usize;
    let mut mesh = Mesh::default();
    for (x, _) in columns(lane) {
        let end = (index_at(x + STEP / 2.0) + 1).min(shares.len());
        let within = shares.get(index_at(x - STEP / 2.0)..end).unwrap_or_default();
        let danger = (1.0 - within.iter().copied().fold(1.0, f32::min)).sqrt();
        if danger == 0.0 {
            continue;
        }
        let colour =
            theme.waiting.lerp_to_gamma(theme.stopped, (danger * 1.4).min(1.0)).gamma_multiply((danger * 1.3).min(1.0));
        mesh.add_colored_rect(Rect::from_x_y_ranges(x - STEP / 2.0..=x + STEP / 2.0, lane.rect.y_range()), colour);
    }
    lane.painter.add(mesh);
    shares.get(index_at(lane.hover?.x)).map(|share| format!("{:.0}% of the playfield is safe", share * 100.0))
}
