//! The timeline: a real run of the stage, in lanes, with the playhead.

mod bars;
mod deaths;
mod kept;
mod lanes;
mod plots;
mod toolbar;
mod variable;

use std::sync::Arc;

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::game::EventId;
use curtain_runtime::trace::clock;
use egui::{
    Align2, FontId, Painter, PointerButton, Pos2, Rangef, Rect, Response, RichText, Shape, Stroke, Ui, pos2, vec2,
};

use crate::context::Context;
use crate::playtest::{Forecast, Mode};
use crate::widgets::{self, Icon, Theme};
use crate::words::coordinate_names;

#[derive(Default)]
pub struct TimelinePanel {
    /// The first tick in view and the ticks across it, unless the whole run is.
    window: Option<(f64, f64)>,
    /// The length that was in view as a drag began, so that the scale does not slide under the pointer.
    held_length: Option<f64>,
    stage: String,
    loop_from: Option<u32>,
    bars: bars::BarLane,
    variable: variable::VariableLane,
    plots: plots::Plots,
}

/// Ticks along the x axis.
#[derive(Clone, Copy, PartialEq)]
struct Axis {
    x: Rangef,
    first: f64,
    length: f64,
}

/// One strip of the timeline, with what is needed to draw in it.
struct Lane<'a> {
    rect: Rect,
    axis: Axis,
    painter: Painter,
    forecast: &'a Arc<Forecast>,
    /// The pointer, if it rests on this lane.
    hover: Option<Pos2>,
}

const GUTTER: f32 = 84.0;
const FONT: FontId = FontId::proportional(11.0);

impl Axis {
    fn x_of(self, tick: u32) -> f32 {
        self.x.min + ((f64::from(tick) - self.first) / self.length * f64::from(self.x.span())).clamp(-1e5, 1e5) as f32
    }

    fn tick_at(self, x: f32) -> f64 {
        self.first + f64::from((x - self.x.min) / self.x.span()) * self.length
    }
}

impl Lane<'_> {
    /// The part of it that some ticks cover, at least a pixel wide.
    fn span(&self, ticks: &std::ops::Range<u32>) -> Rect {
        let left = self.axis.x_of(ticks.start);
        Rect::from_x_y_ranges(left..=self.axis.x_of(ticks.end).max(left + 1.0), self.rect.y_range())
    }

    /// An event in a few words.
    fn name_of(&self, event: EventId) -> String {
        self.forecast.game.stages[self.forecast.stage].events[event].written.summary()
    }
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(forecast) = cx.playtest.runner.forecast().cloned() else {
            return widgets::empty_state(ui, cx.playtest.runner.failure().unwrap_or("Running the stage…"));
        };
        let whole = ui.available_rect_before_wrap();
        let (gutter, area) = whole.split_left_right_at_x(whole.left() + GUTTER);
        let response = widgets::canvas(ui, area, "Timeline lanes");
        let axis = self.axis(ui, cx, &response, &forecast);
        ui.painter().rect_filled(area, 3.0, Theme::of(ui).canvas);

        // The plots give way first where there is little room.
        let deaths = (area.height() * 0.14).clamp(16.0, 44.0);
        let of_testers = if cx.lab.testers.is_some() { deaths } else { 0.0 };
        let room = area.height() - deaths - of_testers;
        let plot = ((room - 100.0) * 0.2).clamp(12.0, 44.0);
        let heights =
            [16.0, 17.0, (room - 60.0 - 3.0 * plot).max(12.0), 14.0, deaths, of_testers, plot, plot, plot, 13.0];
        let mut top = area.top();
        let [ruler, state, generators, marks, difficulty, testers, counts, variable, coordinates, danger] = heights
            .map(|height| {
                let rect = Rect::from_x_y_ranges(area.x_range(), top..=top + height - 1.0);
                top += height;
                let hover = response.hover_pos().filter(|at| rect.contains(*at) && !response.dragged());
                Lane { rect, axis, painter: ui.painter_at(rect), forecast: &forecast, hover }
            });
        let theme = Theme::of(ui);
        let weak = ui.visuals().weak_text_color();
        let beside = |lane: &Lane| Rect::from_x_y_ranges(gutter.x_range(), lane.rect.y_range());
        let title = |lane: &Lane, pieces: &[(&str, egui::Color32)]| {
            let mut at = pos2(gutter.left(), lane.rect.center().y.min(lane.rect.top() + 12.0));
            for (text, colour) in pieces {
                at.x = ui.painter().text(at, Align2::LEFT_CENTER, text, FONT, *colour).right() + 4.0;
            }
        };
        title(&state, &[("state", weak)]);
        title(&generators, &[("generators", weak)]);
        title(&marks, &[("events", weak)]);
        title(&counts, &[("bullets", theme.bullets), ("enemies", theme.enemies)]);
        let [of_stage, of_map] = coordinate_names(cx.orientation());
        title(&coordinates, &[(of_stage, theme.accent), (of_map, theme.scrolling)]);
        title(&danger, &[("danger", weak)]);

        paint_ruler(ui, &ruler);
        let by_bots = deaths::difficulty(ui, cx, &difficulty, beside(&difficulty));
        let by_testers = deaths::testers(ui, cx, &testers, beside(&testers));
        let tips = [
            lanes::state(ui, cx, &state),
            lanes::marks(ui, &marks),
            by_bots.tip,
            by_testers.tip,
            self.plots.counts(ui, &counts),
            self.variable.show(ui, &variable, beside(&variable)),
            self.plots.coordinates(ui, &coordinates),
            plots::danger(ui, cx, &danger),
        ];
        let (bar_tip, has_pointer) = self.bars.show(ui, cx, &generators, &response);
        if response.clicked()
            && let Some(id) = lanes::culprit(&marks)
        {
            cx.workspace.select(id);
        }
        if response.double_clicked() {
            lanes::open_card(cx, &marks);
        }
        if response.clicked() {
            cx.requests.extend(by_bots.request.or(by_testers.request));
        }
        if !has_pointer {
            self.scrub(ui, cx, &response, axis);
        }
        paint_playhead(ui, cx, area, axis);
        if let Some(tip) = tips.into_iter().flatten().chain(bar_tip).next() {
            response.on_hover_text_at_pointer(tip);
        }
    }

    /// Zooms and pans as the pointer asks, and keeps a moving playhead in view.
    fn axis(&mut self, ui: &Ui, cx: &Context, response: &Response, forecast: &Forecast) -> Axis {
        if self.stage != cx.workspace.stage {
            self.stage.clone_from(&cx.workspace.stage);
            self.window = None;
        }
        let total = match self.held_length {
            Some(held) if response.interact_pointer_pos().is_some() => held,
            _ => f64::from(forecast.end.tick.max(cx.playtest.tick()).max(300)) * 1.02,
        };
        self.held_length = Some(total);
        let (first, length) = self.window.unwrap_or((0.0, total));
        let mut axis = Axis { x: response.rect.x_range(), first, length };
        if let Some(pointer) = response.hover_pos() {
            let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            let pivot = axis.tick_at(pointer.x);
            let zoom = f64::from(zoom * (scroll.y * 0.004).exp());
            axis.length = (length / zoom).clamp(60.0, total.max(length));
            axis.first = pivot - (pivot - first) * axis.length / length;
            let dragged = if response.dragged_by(PointerButton::Middle) { response.drag_delta().x } else { 0.0 };
            axis.first -= f64::from((scroll.x + dragged) / axis.x.span()) * axis.length;
        }
        let playhead = f64::from(cx.playtest.tick());
        if cx.playtest.mode() != Mode::Paused && !(axis.first..axis.first + axis.length).contains(&playhead) {
            axis.first = playhead - axis.length * 0.1;
        }
        axis.first = axis.first.min(total - axis.length).max(0.0);
        self.window = (axis.length < total).then_some((axis.first, axis.length));
        axis
    }

    fn scrub(&mut self, ui: &Ui, cx: &mut Context, response: &Response, axis: Axis) {
        if response.hovered() {
            cx.workspace.hint = "Drag to scrub · Shift-drag to loop a range · The wheel zooms, the middle button pans";
        }

        let Some(pointer) = widgets::primary_pointer(ui, response) else {
            self.loop_from = None;
            return;
        };
        let end = cx.playtest.runner.forecast().map_or(0, |forecast| forecast.end.tick);
        let tick = (axis.tick_at(pointer.x).round() as u32).min(end);
        if self.loop_from.is_some() || ui.input(|input| input.modifiers.shift) {
            let from = *self.loop_from.get_or_insert(tick);
            cx.playtest.transport.looped = Some(from.min(tick)..from.max(tick)).filter(|range| range.len() > 1);
        } else if tick != cx.playtest.tick() {
            cx.playtest.seek(tick);
            ui.ctx().request_repaint();
        }
    }
}

/// A lane's name, where that opens a menu.
fn lane_button(ui: &mut Ui, place: Rect, name: &str, colour: egui::Color32) -> Response {
    // At the height of the other lanes' names.
    let place = place.with_min_y(place.center().y.min(place.top() + 12.0) - 7.0);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(place));
    ui.spacing_mut().button_padding = egui::Vec2::ZERO;
    let text = RichText::new(name).font(FONT).color(colour);
    let arrow = Icon::Down.image().fit_to_exact_size(egui::Vec2::splat(11.0));
    ui.add(egui::Button::new((text, arrow)).small().frame(false).image_tint_follows_text_color(true).truncate())
}

fn paint_ruler(ui: &Ui, lane: &Lane) {
    let pixels_per_second = f64::from(lane.rect.width()) / lane.axis.length * f64::from(TICKS_PER_SECOND);
    let step = [1, 2, 5, 10, 15, 30, 60, 120, 300]
        .into_iter()
        .find(|step| f64::from(*step) * pixels_per_second >= 55.0)
        .unwrap_or(900)
        * TICKS_PER_SECOND;
    let first = lane.axis.first as u32 / step * step;
    let weak = ui.visuals().weak_text_color();
    for tick in (first..=(lane.axis.first + lane.axis.length) as u32).step_by(step as usize) {
        let x = lane.axis.x_of(tick);
        lane.painter.vline(x, lane.rect.center().y..=lane.rect.bottom(), (1.0, weak));
        let label = lane.painter.layout_no_wrap(clock(tick), FONT, weak);
        let place = Align2::LEFT_CENTER.anchor_size(pos2(x + 3.0, lane.rect.center().y), label.size());
        if place.right() <= lane.rect.right() {
            lane.painter.galley(place.min, label, weak);
        }
    }
    if lane.forecast.recorded > 0 {
        let recorded = lane.span(&(0..lane.forecast.recorded));
        lane.painter.hline(recorded.x_range(), recorded.top() + 1.0, (2.0, Theme::of(ui).error));
    }
}

fn paint_playhead(ui: &Ui, cx: &Context, area: Rect, axis: Axis) {
    let painter = ui.painter_at(area);
    let theme = Theme::of(ui);
    if let Some(looped) = &cx.playtest.transport.looped {
        let range = Rect::from_x_y_ranges(axis.x_of(looped.start)..=axis.x_of(looped.end), area.y_range());
        painter.rect(
            range,
            0.0,
            theme.accent.gamma_multiply(0.14),
            (1.0, theme.accent.gamma_multiply(0.6)),
            egui::StrokeKind::Inside,
        );
    }
    let head = pos2(axis.x_of(cx.playtest.tick()), area.top());
    let colour = ui.visuals().strong_text_color();
    painter.vline(head.x, area.y_range(), (1.5, colour));
    painter.add(Shape::convex_polygon(
        vec![head + vec2(-5.0, 0.0), head + vec2(5.0, 0.0), head + vec2(0.0, 8.0)],
        colour,
        Stroke::NONE,
    ));
}
