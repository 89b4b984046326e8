//! How the bots fare against the value of the swept number.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::attempt::{Tally, interval};
use curtain_runtime::trace::clock;
use egui::{Color32, RichText, Ui};
use egui_plot::{GridMark, HLine, Line, LineStyle, Plot, Points, VLine};

use crate::lab::Sweeper;
use crate::studies::sweep::Reading;
use crate::widgets::Theme;
use crate::words::{counted, rounded};

/// One of the plots.
struct Measure<'a> {
    title: &'a str,
    colour: Color32,
    /// The figure, and the two ends of its interval.
    of: &'a dyn Fn(&Tally) -> [f64; 3],
    /// A height that is always in view.
    reach: f64,
    target: Option<f64>,
}

/// Returns the value of the point that was clicked.
pub fn show(ui: &mut Ui, sweeper: &Sweeper, present: f64) -> Option<f64> {
    let theme = Theme::of(ui);
    let target = sweeper.plan.target;
    let deaths = |tally: &Tally| {
        let margin = tally.lives_lost_margin.unwrap_or(0.0);
        [tally.lives_lost, (tally.lives_lost - margin).max(0.0), tally.lives_lost + margin]
    };
    let rate = |tally: &Tally| {
        let (low, high) = interval(target.rate_in(tally), tally.runs);
        [target.rate_in(tally), low, high].map(|rate| rate * 100.0)
    };
    let seconds = |tally: &Tally| [tally.ticks / f64::from(TICKS_PER_SECOND); 3];
    let rate_title = if target.flawless { "Clears without a death, %" } else { "Clears, %" };
    let measures = [
        Measure { title: "Deaths", colour: theme.error, of: &deaths, reach: 1.0, target: None },
        Measure { title: rate_title, colour: theme.good, of: &rate, reach: 100.0, target: Some(target.rate * 100.0) },
        Measure { title: "Duration, s", colour: theme.enemies, of: &seconds, reach: 1.0, target: None },
    ];
    ui.columns(measures.len(), |columns| {
        let clicks: Vec<_> =
            columns.iter_mut().zip(&measures).filter_map(|(ui, measure)| plot(ui, sweeper, present, measure)).collect();
        clicks.first().copied()
    })
}

fn plot(ui: &mut Ui, sweeper: &Sweeper, present: f64, measure: &Measure) -> Option<f64> {
    let theme = Theme::of(ui);
    ui.label(RichText::new(measure.title).size(12.0).color(measure.colour));
    let plot = Plot::new(measure.title)
        .include_y(0.0)
        .include_y(measure.reach)
        .include_x(sweeper.plan.ends[0])
        .include_x(sweeper.plan.ends[1]);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_axis_min_width(24.0)
        .show_x(false)
        .show_y(false);
    let shown = plot
        .x_grid_spacer(|input| marks(input.bounds, input.base_step_size * 6.0))
        .y_grid_spacer(|input| marks(input.bounds, input.base_step_size * 3.5))
        .x_axis_formatter(|mark, _| rounded(mark.value))
        .y_axis_formatter(|mark, _| rounded(mark.value))
        .grid_color(theme.line)
        .grid_fade(0.0)
        .show(ui, |plot| {
            plot.vline(VLine::new("", present).color(theme.accent).style(LineStyle::dashed_dense()));
            if let Some(target) = measure.target {
                plot.hline(HLine::new("", target).color(theme.waiting).style(LineStyle::dashed_loose()));
            }
            let mut points = Vec::new();
            for Reading { value, tally } in &sweeper.readings {
                let [figure, low, high] = (measure.of)(tally);
                points.push([*value, figure]);
                plot.line(
                    Line::new("", vec![[*value, low], [*value, high]])
                        .color(measure.colour.gamma_multiply(0.45))
                        .width(2.0),
                );
            }
            plot.line(Line::new("", points.clone()).color(measure.colour).width(1.5));
            plot.points(Points::new("", points).color(measure.colour).radius(3.0));
            if !plot.response().hovered() {
                return None;
            }
            let pointer = plot.pointer_coordinate()?;
            let distance = |reading: &&Reading| (reading.value - pointer.x).abs();
            let nearest = *sweeper.readings.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            plot.points(
                Points::new("", vec![[nearest.value, (measure.of)(&nearest.tally)[0]]])
                    .color(measure.colour)
                    .radius(5.5),
            );
            Some(nearest)
        });
    let response = shown.response.accessible_name(format!("Plot of {}", measure.title));
    let Reading { value, tally } = shown.inner?;
    let tip = format!(
        "{} {}\n{} deaths, {} clear, {}\nFrom {}. Click to take this value.",
        rounded(value),
        sweeper.knob.unit,
        tally.lives_text(),
        tally.clear_text(),
        clock(tally.ticks as u32),
        counted(tally.runs as usize, "run"),
    );
    response.on_hover_text_at_pointer(tip).clicked().then_some(value)
}

/// At round numbers that are at least this far apart. The plot's own come only at powers of ten.
fn marks((low, high): (f64, f64), least: f64) -> Vec<GridMark> {
    let power = 10_f64.powf(least.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0);
    let steps = (low / step).ceil() as i64..=(high / step).floor() as i64;
    // Doubled, as the plot fades the labels of marks that it takes to be close together.
    steps.take(50).map(|index| GridMark { value: index as f64 * step, step_size: step * 2.0 }).collect()
}
