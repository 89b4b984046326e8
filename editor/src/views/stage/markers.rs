//! How events look on the map.

use std::borrow::Cow;
use std::collections::HashMap;

use curtain_shared::model::{Event, EventKind, Generator, Placing, Project, Stage};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::camera::Camera;
use crate::context::{Context, Tool};
use crate::edits::events::Selection;
use crate::widgets::theme::{INK, OVER_ART, PLATE};
use crate::widgets::{Icon, event_icon, pill};

/// Where an event was drawn.
pub struct Marker {
    pub event: usize,
    pub is_twin: bool,
    /// Of a wave or a pair, only the first has a label.
    is_first: bool,
    icon: Rect,
    label: Rect,
}

/// With cells smaller than this, events are only dots.
const SMALLEST_DETAILED_CELL: f32 = 7.0;
const MOST_LABELS: usize = 120;

impl Marker {
    pub fn centre(&self) -> Pos2 {
        self.icon.center()
    }

    pub fn contains(&self, position: Pos2) -> bool {
        self.icon.expand(2.0).contains(position) || self.label.contains(position)
    }
}

/// An event to draw: one of the stage's, or one that a wave or a pair stands for.
struct Shown<'a> {
    event: Cow<'a, Event>,
    /// The index of the stage's event.
    placed: usize,
    is_twin: bool,
}

pub fn paint(ui: &Ui, cx: &Context, camera: &Camera, stage: &Stage) -> Vec<Marker> {
    let mut painter = ui.painter_at(camera.rect());
    if cx.opened_wave.is_some()
        && let Some(whole) = cx.project.stages.get(&cx.workspace.stage)
    {
        let mut others = in_view(cx.project, camera, whole);
        others.retain(|shown| Some(&whole.events[shown.placed].id) != cx.workspace.wave.as_ref());
        painter.set_opacity(0.25);
        paint_icons(&painter, cx.project, camera, whole, &others, &Selection::new());
    }
    let takes_pointer = cx.workspace.tool == Tool::Select && cx.workspace.path.is_none();
    painter.set_opacity(if takes_pointer { 1.0 } else { 0.45 });
    let shown = in_view(cx.project, camera, stage);
    let detailed = camera.cell_size().y >= SMALLEST_DETAILED_CELL;
    let map = camera.map_rect().intersect(camera.rect());
    for Shown { event, .. } in &shown {
        if let Some(generator) = event.generator() {
            paint_hold_line(&painter, camera.across(camera.axes().row_of(event.at), map), generator, detailed);
        }
    }
    let mut markers = paint_icons(&painter, cx.project, camera, stage, &shown, &cx.workspace.selection);
    if detailed && takes_pointer && markers.len() <= MOST_LABELS {
        paint_labels(&painter, cx, stage, &mut markers);
    }
    markers
}

fn in_view<'a>(project: &Project, camera: &Camera, stage: &'a Stage) -> Vec<Shown<'a>> {
    let axes = camera.axes();
    let margin = f64::from(30.0 / camera.row_size());
    let rows = camera.visible_rows();
    let placing = Placing::on(stage, project);
    let mut reaches = HashMap::new();
    let mut shown = Vec::new();
    for (placed, event) in stage.events.iter().enumerate() {
        let reach = match &event.kind {
            EventKind::Wave(it) => *reaches.entry(&it.wave).or_insert_with(|| reach_of(project, &it.wave)),
            _ => 0.0,
        };
        if !(rows.start - margin - reach..rows.end + margin + reach).contains(&axes.row_of(event.at)) {
            continue;
        }
        let members = if event.stands_for_others() { placing.members(event) } else { Vec::new() };
        if members.is_empty() {
            shown.push(Shown { event: Cow::Borrowed(event), placed, is_twin: false });
        }
        shown.extend(members.into_iter().map(|it| Shown { event: Cow::Owned(it.event), placed, is_twin: it.is_twin }));
    }
    shown
}

/// How many rows a wave's events lie from its origin at most.
fn reach_of(project: &Project, wave: &str) -> f64 {
    let Some(wave) = project.waves.get(wave) else { return 0.0 };
    wave.events.iter().map(|event| (event.at.1 - wave.origin().1).abs()).fold(0.0, f64::max)
}

fn paint_icons(
    painter: &Painter,
    project: &Project,
    camera: &Camera,
    stage: &Stage,
    shown: &[Shown],
    selection: &Selection,
) -> Vec<Marker> {
    let mut classes = HashMap::new();
    let mut markers: Vec<Marker> = Vec::new();
    for &Shown { ref event, placed, is_twin } in shown {
        let icon = Rect::from_center_size(camera.to_screen(event.at), Vec2::splat(icon_side(camera)));
        let is_selected = selection.contains(&stage.events[placed].id);
        let is_first = markers.last().is_none_or(|before| before.event != placed);
        markers.push(Marker { event: placed, is_twin, is_first, icon, label: Rect::NOTHING });
        if camera.cell_size().y < SMALLEST_DETAILED_CELL {
            painter.rect_filled(icon, 0.0, if is_selected { OVER_ART.accent } else { Color32::WHITE });
            continue;
        }
        let ring = if is_selected {
            Stroke::new(2.0, OVER_ART.accent)
        } else {
            Stroke::new(1.0, Color32::from_white_alpha(70))
        };
        let is_ground = event.generator().is_some_and(|generator| generator.ground);
        let rounding = if is_ground { 2.0 } else { icon.width() * 0.3 };
        painter.rect(icon, rounding, PLATE.gamma_multiply(0.8), ring, StrokeKind::Outside);
        let class = event
            .generator()
            .and_then(|Generator { class, .. }| classes.entry(class).or_insert_with(|| project.class(class)).as_ref());
        event_icon::paint_with_class(painter, project, event, class, icon.shrink(2.0));
        if stage.events[placed].stands_for_others() {
            let badge = Rect::from_center_size(icon.right_top(), Vec2::splat(11.0));
            painter.circle_filled(badge.center(), 7.0, PLATE);
            let sign = if is_twin { Icon::FlipHorizontal } else { Icon::Link };
            sign.paint(painter, badge, Color32::WHITE);
        }
    }
    markers
}

fn icon_side(camera: &Camera) -> f32 {
    if camera.cell_size().y < SMALLEST_DETAILED_CELL { 5.0 } else { (44.0 * camera.zoom()).clamp(20.0, 40.0) }
}

/// A `sync` row is a dashed line and a `stop` row a double one, so that colour is not all that tells them apart.
fn paint_hold_line(painter: &Painter, line: [Pos2; 2], generator: &Generator, detailed: bool) {
    if generator.stop {
        let aside = (line[1] - line[0]).normalized().rot90() * 2.0;
        for offset in [aside, -aside] {
            painter.line_segment(line.map(|end| end + offset), (1.5, OVER_ART.stopped));
        }
    } else if generator.sync && detailed {
        painter.extend(Shape::dashed_line(&line, (1.5, OVER_ART.waiting), 9.0, 5.0));
    } else if generator.sync {
        painter.line_segment(line, (1.0, OVER_ART.waiting));
    }
}

/// A label goes on the first side of its icon that has room. One with no room is left out, unless it is the selection.
fn paint_labels(painter: &Painter, cx: &Context, stage: &Stage, markers: &mut [Marker]) {
    let mut taken: Vec<Rect> = markers.iter().map(|marker| marker.icon).collect();
    let is_selected = |marker: &Marker| cx.workspace.selection.contains(&stage.events[marker.event].id);
    markers.sort_by_key(|marker| !is_selected(marker));
    for marker in markers.iter_mut().filter(|marker| marker.is_first) {
        let event = &stage.events[marker.event];
        let selected = is_selected(marker);
        let (text, fill, ink) = label_of(event, selected);
        let size = painter.layout_no_wrap(text.clone(), egui::FontId::proportional(11.5), ink).size() + vec2(8.0, 3.0);
        let icon = marker.icon;
        let gap = vec2(4.0, 0.0);
        let room = painter.clip_rect().x_range();
        let places = [
            Align2::LEFT_CENTER.anchor_size(icon.right_center() + gap, size),
            Align2::RIGHT_CENTER.anchor_size(icon.left_center() - gap, size),
            Align2::CENTER_BOTTOM.anchor_size(icon.center_top() - gap.yx(), size),
            Align2::CENTER_TOP.anchor_size(icon.center_bottom() + gap.yx(), size),
        ];
        let mut fitting =
            places.into_iter().filter(|place| room.contains(place.left()) && room.contains(place.right()));
        let mut place = fitting.clone().find(|place| !taken.iter().any(|other| other.intersects(*place)));
        if place.is_none() && selected && cx.workspace.selection.len() == 1 {
            place = fitting.next();
        }
        if let Some(place) = place {
            marker.label = pill(painter, place.min, Align2::LEFT_TOP, &text, fill, ink);
            taken.push(place);
        }
    }
    markers.reverse();
}

fn label_of(event: &Event, is_selected: bool) -> (String, Color32, Color32) {
    let text = format!("{} {}", event.summary(), crate::form::flags_of(event).to_uppercase()).trim_end().to_owned();
    match event.generator() {
        _ if is_selected => (text, OVER_ART.accent, OVER_ART.on_accent),
        Some(generator) if generator.stop => (text, OVER_ART.stopped, INK),
        Some(generator) if generator.sync => (text, OVER_ART.waiting, INK),
        _ => (text, PLATE, Color32::WHITE),
    }
}

/// An event that is about to be placed.
pub fn paint_ghost(ui: &Ui, project: &Project, camera: &Camera, event: &Event) {
    let painter = ui.painter_at(camera.rect());
    let icon = Rect::from_center_size(camera.to_screen(event.at), Vec2::splat(icon_side(camera).max(20.0)));
    painter.rect(icon, 6.0, PLATE.gamma_multiply(0.5), (1.5, OVER_ART.accent), StrokeKind::Outside);
    event_icon::paint(&painter, project, event, icon.shrink(2.0));
}
