//! The lane of generators: a bar for each, from firing to discard.

use curtain_runtime::game::as_rows;
use curtain_runtime::run::Bar;
use egui::{Color32, CursorIcon, Key, Mesh, Rect, Response, StrokeKind, Ui, pos2, vec2};

use super::kept::Kept;
use super::lanes::{fray, seconds};
use super::{FONT, Lane};
use crate::context::{Context, Request, on_stage};
use crate::edits::events;
use crate::widgets::Theme;
use crate::widgets::theme::INK;

#[derive(Default)]
pub struct BarLane {
    drag: Option<Drag>,
    layout: Kept<Layout>,
}

/// Bars by their index in the timeline, each with its place.
#[derive(Default)]
struct Layout {
    in_view: Vec<(usize, Rect)>,
    large: Vec<(usize, Rect)>,
    /// Those too small for a label, which are painted together. Of several on one pixel, the first stands for the rest.
    slivers: Vec<(usize, Rect, Hold)>,
}

/// What a generator holds up.
#[derive(Clone, Copy)]
enum Hold {
    Nothing,
    Events,
    Map,
}

struct Drag {
    /// `None` once it has been aborted.
    from_tick: Option<f64>,
    /// The scroll speed where the bar starts, which turns ticks into rows.
    rows_per_tick: f64,
    /// How far it has moved so far.
    rows: f64,
}

const TALLEST: f32 = 17.0;

impl BarLane {
    /// Returns a tooltip, and whether the pointer is busy with a bar.
    pub fn show(&mut self, ui: &Ui, cx: &mut Context, lane: &Lane, response: &Response) -> (Option<String>, bool) {
        let bars = &lane.forecast.timeline.bars;
        let stage = &lane.forecast.game.stages[lane.forecast.stage];
        let layout = self.layout.get(lane, || lay_out(lane));
        let selection = &cx.workspace.selection;
        let is_selected = |bar: &Bar| !selection.is_empty() && selection.contains(stage.event_id(bar.event));
        for &(index, rect) in &layout.large {
            paint_bar(ui, lane, &bars[index], rect, is_selected(&bars[index]));
        }
        let theme = Theme::of(ui);
        let mut slivers = Mesh::default();
        for &(index, rect, hold) in &layout.slivers {
            slivers.add_colored_rect(rect, if is_selected(&bars[index]) { theme.accent } else { hold.fill(theme) });
        }
        lane.painter.add(slivers);

        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let under_pointer = pointer.and_then(|at| {
            let (index, _) = layout.in_view.iter().find(|(_, rect)| rect.expand2(vec2(1.0, 0.5)).contains(at))?;
            Some(&bars[*index])
        });
        let is_pressed =
            response.hovered() && ui.input(|input| input.pointer.primary_pressed() && !input.modifiers.shift);
        if is_pressed
            && let Some(bar) = under_pointer
            && let Some(at) = pointer
        {
            let id = stage.event_id(bar.event);
            if !cx.workspace.selection.contains(id) {
                cx.workspace.show_event(cx.project, id);
            }
            let speed = cx
                .playtest
                .runner
                .run()
                .filter(|run| bar.ticks.start <= run.end())
                .map_or(stage.speed, |run| run.world_at(bar.ticks.start).scroll.speed);
            self.drag = Some(Drag {
                from_tick: Some(lane.axis.tick_at(at.x)),
                rows_per_tick: as_rows(speed * 1000).abs(),
                rows: 0.0,
            });
        }
        if response.double_clicked()
            && let Some(bar) = under_pointer
        {
            cx.playtest.seek(bar.ticks.start);
        }
        let is_busy = self.drag.is_some();
        self.go_on(ui, cx, lane, response);
        let hovered = lane.hover.and(under_pointer);
        if hovered.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
            cx.workspace.hint = "Click to select · Drag to move the generator · Double-click to go to its start";
        }
        (
            hovered.map(|bar| describe(lane, bar)),
            is_busy || hovered.is_some() && !ui.input(|input| input.modifiers.shift),
        )
    }

    fn go_on(&mut self, ui: &Ui, cx: &mut Context, lane: &Lane, response: &Response) {
        let Some(drag) = &mut self.drag else { return };
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            drag.from_tick = None;
            cx.requests.push(Request::AbortGesture);
        }
        if (response.dragged() || response.drag_stopped())
            && let Some(from) = drag.from_tick
            && let Some(at) = response.interact_pointer_pos()
        {
            let rows = events::snap((from - lane.axis.tick_at(at.x)) * drag.rows_per_tick, cx.options.snap);
            if rows != drag.rows {
                drag.rows = rows;
                cx.edit_from_start(
                    "Move events",
                    on_stage(move |stage, workspace| {
                        events::shift(stage, &workspace.selection, stage.scrolls.step_as_seen((0.0, rows)));
                    }),
                );
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.drag = None;
        }
    }
}

fn lay_out(lane: &Lane) -> Layout {
    let forecast = lane.forecast;
    let stage = &forecast.game.stages[forecast.stage];
    let mut spans = Vec::new();
    for (index, bar) in forecast.timeline.bars.iter().enumerate() {
        let span = lane.span(&bar.ticks);
        if span.intersects(lane.rect) && stage.generator(bar.event).is_some() {
            spans.push((index, forecast.lanes[index], span));
        }
    }
    let rows = spans.iter().map(|(_, row, _)| row + 1).max().unwrap_or(1);
    let height = (lane.rect.height() / rows as f32).min(TALLEST);
    let mut layout = Layout::default();
    let mut drawn_to = vec![f32::MIN; rows];
    for (index, row, span) in spans {
        let top = lane.rect.top() + 1.0 + row as f32 * height;
        let rect = Rect::from_x_y_ranges(span.x_range(), top..=top + (height - 1.0).max(1.0));
        layout.in_view.push((index, rect));
        if rect.width() > 8.0 && rect.height() > 4.0 {
            layout.large.push((index, rect));
        } else if rect.right() >= drawn_to[row] + 1.0 {
            drawn_to[row] = rect.right();
            layout.slivers.push((index, rect, Hold::of(lane, &forecast.timeline.bars[index])));
        }
    }
    layout
}

impl Hold {
    fn of(lane: &Lane, bar: &Bar) -> Self {
        match lane.forecast.game.stages[lane.forecast.stage].generator(bar.event) {
            Some(generator) if generator.stop => Self::Map,
            Some(generator) if generator.sync => Self::Events,
            _ => Self::Nothing,
        }
    }

    fn fill(self, theme: &Theme) -> Color32 {
        match self {
            Self::Nothing => theme.bar,
            Self::Events => theme.waiting,
            Self::Map => theme.stopped,
        }
    }

    fn ink(self, ui: &Ui) -> Color32 {
        match self {
            Self::Nothing => ui.visuals().strong_text_color(),
            Self::Events | Self::Map => INK,
        }
    }
}

fn paint_bar(ui: &Ui, lane: &Lane, bar: &Bar, rect: Rect, is_selected: bool) {
    let theme = Theme::of(ui);
    let game = &lane.forecast.game;
    let hold = Hold::of(lane, bar);
    let ink = hold.ink(ui);
    lane.painter.rect_filled(rect, 2.0, hold.fill(theme));
    for tick in bar.spawns.iter().step_by(bar.spawns.len() / (rect.width() as usize / 3).max(1) + 1) {
        lane.painter.vline(
            lane.axis.x_of(*tick) + 0.5,
            rect.bottom() - 2.0..=rect.bottom(),
            (1.0, ink.gamma_multiply(0.7)),
        );
    }
    let label = |from: f32, to: f32, text: &str| {
        let room = Rect::from_x_y_ranges(from.max(lane.rect.left())..=to - 2.0, rect.y_range());
        if rect.height() < 10.0 || room.width() < 20.0 {
            return;
        }
        // All of it, or its first word, or nothing: never half a word.
        let wordings = [text, text.split(' ').next().unwrap_or(text)]
            .into_iter()
            .map(|text| lane.painter.layout_no_wrap(text.to_owned(), FONT, ink));
        if let Some(galley) = wordings.into_iter().find(|galley| galley.size().x + 2.0 <= room.width()) {
            lane.painter.galley(pos2(room.left() + 3.0, rect.center().y - galley.size().y / 2.0 - 0.5), galley, ink);
        }
    };
    let phases = bar.boss_states.get(1..).unwrap_or_default();
    let start_of = |phase: usize| phases.get(phase).map_or(rect.right(), |(tick, ..)| lane.axis.x_of(*tick));
    label(rect.left(), start_of(0), &lane.name_of(bar.event));
    for (index, (_, class, state)) in
        phases.iter().enumerate().filter(|(index, _)| start_of(index + 1) - start_of(*index) > 2.0)
    {
        lane.painter.vline(start_of(index), rect.y_range(), (1.0, theme.canvas));
        label(start_of(index), start_of(index + 1), &game.classes[*class].states[*state].name);
    }
    if bar.open_ended {
        fray(lane, rect, theme);
    }
    if is_selected {
        lane.painter.rect_stroke(rect, 2.0, (2.0, theme.accent), StrokeKind::Middle);
    }
}

fn describe(lane: &Lane, bar: &Bar) -> String {
    let length =
        if bar.open_ended { "never ends".to_owned() } else { format!("lasts {}", seconds(bar.ticks.len() as u32)) };
    let tick = lane.hover.map_or(0.0, |at| lane.axis.tick_at(at.x));
    let phase = bar.boss_states.iter().rev().find(|(from, ..)| f64::from(*from) <= tick);
    let phase = phase.map(|(_, class, state)| {
        format!("\nHere its state is {}.", lane.forecast.game.classes[*class].states[*state].name)
    });
    format!(
        "{} fires at {} and {length}.{}",
        lane.name_of(bar.event),
        curtain_runtime::trace::clock(bar.ticks.start),
        phase.unwrap_or_default()
    )
}
