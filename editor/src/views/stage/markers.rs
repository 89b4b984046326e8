//! How events look on the map.

use std::collections::HashMap;

use curtain_shared::model::{Event, Generator, Project, Stage};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::camera::Camera;
use crate::context::{Context, Tool};
use crate::widgets::theme::{INK, OVER_ART, PLATE};
use crate::widgets::{event_icon, pill};

/// Where an event was drawn.
pub struct Marker {
    pub event: usize,
    icon: Rect,
    label: Rect,
}

/// With cells smaller than this, events are only dots.
const SMALLEST_DETAILED_CELL: f32 = 7.0;
const MOST_LABELS: usize = 120;

impl Marker {
    pub fn contains(&self, position: Pos2) -> bool {
        self.icon.expand(2.0).contains(position) || self.label.contains(position)
    }
}

pub fn paint(ui: &Ui, cx: &Context, camera: &Camera, stage: &Stage) -> Vec<Marker> {
    let mut painter = ui.painter_at(camera.rect());
    if cx.workspace.tool != Tool::Select {
        painter.set_opacity(0.35);
    }
    let axes = camera.axes();
    let margin = f64::from(30.0 / camera.row_size());
    let rows = camera.visible_rows();
    let rows = rows.start - margin..rows.end + margin;
    let visible = stage.events.iter().enumerate().filter(|(_, event)| rows.contains(&axes.row_of(event.at)));
    let detailed = camera.cell_size().y >= SMALLEST_DETAILED_CELL;
    let map = camera.map_rect().intersect(camera.rect());
    for (event, generator) in visible.clone().filter_map(|(_, event)| Some((event, event.generator()?))) {
        paint_hold_line(&painter, camera.across(axes.row_of(event.at), map), generator, detailed);
    }

    let mut classes = HashMap::new();
    let mut markers = Vec::new();
    for (index, event) in visible {
        let icon = Rect::from_center_size(camera.to_screen(event.at), Vec2::splat(icon_side(camera)));
        let is_selected = cx.workspace.selection.contains(&event.id);
        if detailed {
            let ring = if is_selected {
                Stroke::new(2.0, OVER_ART.accent)
            } else {
                Stroke::new(1.0, Color32::from_white_alpha(70))
            };
            let is_ground = event.generator().is_some_and(|generator| generator.ground);
            painter.rect(
                icon,
                if is_ground { 2.0 } else { icon.width() * 0.3 },
                PLATE.gamma_multiply(0.8),
                ring,
                StrokeKind::Outside,
            );
            let class = event.generator().and_then(|Generator { class, .. }| {
                classes.entry(class).or_insert_with(|| cx.project.class(class)).as_ref()
            });
            event_icon::paint_with_class(&painter, cx.project, event, class, icon.shrink(2.0));
        } else {
            painter.rect_filled(icon, 0.0, if is_selected { OVER_ART.accent } else { Color32::WHITE });
        }
        markers.push(Marker { event: index, icon, label: Rect::NOTHING });
    }
    if detailed && cx.workspace.tool == Tool::Select && markers.len() <= MOST_LABELS {
        paint_labels(&painter, cx, stage, &mut markers);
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
    for marker in markers.iter_mut() {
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
