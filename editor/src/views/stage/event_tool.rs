//! The tool that places, selects and moves events.

use std::sync::Arc;

use curtain_shared::model::{Event, EventKind, Placing, Point, Wave, random_id};
use egui::{CursorIcon, PointerButton, StrokeKind, Ui};

use super::Surface;
use super::markers::{self, Marker};
use crate::context::{Command, Context, Request, Tool, on_events};
use crate::edits::events::{self, Selection};
use crate::panels::menus;
use crate::widgets::theme::OVER_ART;

#[derive(Default)]
pub enum EventTool {
    #[default]
    Idle,
    Moving {
        from: Point,
        /// The event that was grabbed, which is the one that snaps, and where it was.
        grabbed: (String, Point),
        /// It was grabbed by its mirror image, and so goes the other way.
        is_twin: bool,
        /// How far it has gone, once the pointer has left the place of the click.
        by: Option<Point>,
        /// What an Alt-drag adds.
        copies: Option<Arc<Vec<Event>>>,
    },
    Boxing {
        from: Point,
        before: Selection,
    },
}

/// A press that moves less than this many points is a click.
const SLACK: f32 = 4.0;
/// More events than this move as outlines until they are dropped, since copying them all would take a frame.
const MOST_MOVED_LIVE: usize = 500;

impl EventTool {
    pub(super) fn run(&mut self, ui: &Ui, cx: &mut Context, surface: &Surface, markers: &[Marker]) {
        if place(ui, cx, surface) || cx.workspace.tool != Tool::Select {
            return;
        }
        let marker_at = |position| markers.iter().rev().find(|marker| marker.contains(position));
        let event_at = |position| marker_at(position).map(|marker| &*surface.stage.events[marker.event]);
        match (surface.pressed, event_at(surface.position), &*self) {
            (Some((PointerButton::Primary, from)), _, Self::Idle) => {
                *self = Self::begin(cx, surface, from, marker_at(surface.camera.to_screen(from)));
            }
            (Some((PointerButton::Secondary, _)), Some(event), _) if !cx.workspace.selection.contains(&event.id) => {
                cx.workspace.select(&event.id);
            }
            _ => {}
        }
        if surface.escaped && !matches!(self, Self::Idle) {
            *self = Self::Idle;
            cx.requests.push(Request::AbortGesture);
        }
        self.go_on(ui, cx, surface, markers);
        if !surface.is_down {
            // A press on an event that never became a drag is a click on it.
            if let Self::Moving { grabbed: (id, _), by: None, .. } = self
                && surface.modifiers.is_none()
            {
                cx.workspace.select(id);
                cx.workspace.just_chosen = Some(id.clone());
            }
            *self = Self::Idle;
        }
        if surface.hovering && event_at(surface.position).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
            cx.workspace.hint =
                "Drag to move · Alt-drag to copy · Shift-click to add to the selection · Right-click for more";
        } else if surface.hovering {
            cx.workspace.hint =
                "Drag a class from the palette onto the map · Drag here to select · Space-drag pans · Ctrl+wheel zooms";
        }
        surface.response.context_menu(|ui| {
            use Command::{
                Copy, Cut, Delete, DrawPath, Duplicate, EditWave, Mirror, MirrorCopy, Paste, PlayFromRow, Rows,
                SaveWave, Unlink,
            };
            let first = surface.stage.events.iter().find(|event| cx.workspace.selection.contains(&event.id));
            if let Some(event) = first {
                let is_wave = matches!(event.kind, EventKind::Wave(_));
                let fitting =
                    [(DrawPath, event.generator().is_some()), (EditWave, is_wave), (Unlink, event.stands_for_others())];
                let fitting: Vec<_> =
                    fitting.into_iter().filter(|(_, fits)| *fits).map(|(command, _)| command).collect();
                menus::items(ui, cx, &fitting);
                menus::items(ui, cx, &[Cut, Copy, Duplicate, Mirror, MirrorCopy, SaveWave, Delete]);
                ui.separator();
            }
            menus::items(ui, cx, &[PlayFromRow, Paste, Rows]);
        });
    }

    fn begin(cx: &mut Context, surface: &Surface, from: Point, marker: Option<&Marker>) -> Self {
        let adds = surface.modifiers.shift || surface.modifiers.command;
        let selection = &mut cx.workspace.selection;
        let Some(marker) = marker else {
            return Self::Boxing { from, before: if adds { selection.clone() } else { Selection::new() } };
        };
        let event = &surface.stage.events[marker.event];
        if adds && selection.remove(&event.id) {
            return Self::Idle;
        }
        if !adds && !selection.contains(&event.id) {
            selection.clear();
        }
        selection.insert(event.id.clone());
        let copy = |event: &Event| Event { id: random_id(), ..event.clone() };
        let copies =
            surface.modifiers.alt.then(|| Arc::new(events::selected(surface.stage, selection).map(copy).collect()));
        cx.workspace.culprit = None;
        Self::Moving { from, grabbed: (event.id.clone(), event.at), is_twin: marker.is_twin, by: None, copies }
    }

    fn go_on(&mut self, ui: &Ui, cx: &mut Context, surface: &Surface, markers: &[Marker]) {
        let Surface { stage, camera, at, position, is_down, .. } = *surface;
        match self {
            Self::Moving { from, grabbed: (_, start), is_twin, by, copies }
                if by.is_some() || camera.to_screen(*from).distance(position) > SLACK =>
            {
                let (across, along) = stage.scrolls.swap((at.0 - from.0, at.1 - from.1));
                let dragged = stage.scrolls.swap((if *is_twin { -across } else { across }, along));
                let goal = snapped(cx, (start.0 + dragged.0, start.1 + dragged.1));
                let step = (goal.0 - start.0, goal.1 - start.1);
                if is_down && cx.workspace.selection.len() > MOST_MOVED_LIVE {
                    *by = Some((0.0, 0.0));
                    paint_outlines(ui, cx, surface, markers, step);
                } else if *by != Some(step) {
                    *by = Some(step);
                    move_or_copy(cx, copies.clone(), step);
                }
            }
            Self::Boxing { from, before } => {
                let rect = camera.rect_of(*from, at);
                let members = markers
                    .iter()
                    .filter(|marker| rect.contains(marker.centre()))
                    .map(|marker| &stage.events[marker.event]);
                let inside =
                    stage.events.iter().filter(|event| rect.contains(camera.to_screen(event.at))).chain(members);
                cx.workspace.selection = before.iter().cloned().chain(inside.map(|event| event.id.clone())).collect();
                ui.painter_at(camera.rect()).rect(
                    rect,
                    0.0,
                    OVER_ART.accent.gamma_multiply(0.15),
                    (1.0, OVER_ART.accent),
                    StrokeKind::Inside,
                );
            }
            _ => {}
        }
    }
}

/// Shows where the selected events would be after a step.
fn paint_outlines(ui: &Ui, cx: &Context, surface: &Surface, markers: &[Marker], step: Point) {
    let painter = ui.painter_at(surface.camera.rect());
    for marker in markers {
        let event = &surface.stage.events[marker.event];
        if cx.workspace.selection.contains(&event.id) {
            let centre = surface.camera.to_screen(events::shifted(event.at, step));
            let outline = egui::Rect::from_center_size(centre, egui::Vec2::splat(16.0));
            painter.rect_stroke(outline, 3.0, (1.5, OVER_ART.accent), StrokeKind::Inside);
        }
    }
}

fn move_or_copy(cx: &mut Context, copies: Option<Arc<Vec<Event>>>, step: Point) {
    let Some(copies) = copies else {
        let shift = on_events(move |stage, workspace| events::shift(stage, &workspace.selection, step));
        return cx.edit_from_start("Move events", shift);
    };
    let add = on_events(move |stage, workspace| {
        for copy in copies.iter() {
            stage.events.push(Event { at: events::shifted(copy.at, step), ..copy.clone() }.into());
        }
        stage.sort_events();
        workspace.selection = copies.iter().map(|copy| copy.id.clone()).collect();
    });
    cx.edit_from_start("Copy events", add);
}

fn snapped(cx: &Context, at: Point) -> Point {
    (events::snap(at.0, cx.options.snap), events::snap(at.1, cx.options.snap))
}

/// Shows and places what comes from the palette, by a drop or a click. Says whether there is any such thing.
fn place(ui: &Ui, cx: &mut Context, surface: &Surface) -> bool {
    let dragged = surface.response.dnd_hover_payload::<Wave>();
    let Some(wave) = dragged.as_deref().or(cx.workspace.placing.as_ref()) else { return false };
    let placed = events::placed(wave, snapped(cx, surface.at), surface.stage.scrolls);
    if dragged.is_some() || surface.hovering {
        let placing = Placing::on(surface.stage, cx.project);
        for member in placed.iter().flat_map(|event| placing.members(event)) {
            markers::paint_ghost(ui, cx.project, surface.camera, &member.event);
        }
        cx.workspace.hint = "Click to place it · Shift-click to place several · Escape to stop";
    }
    let is_dropped = surface.response.dnd_release_payload::<Wave>().is_some();
    if is_dropped || matches!(surface.pressed, Some((PointerButton::Primary, _))) {
        cx.edit_events("Place events", move |stage, workspace| workspace.add_events(stage, placed));
    }
    if is_dropped || surface.pressed.is_some() && !surface.modifiers.shift {
        cx.workspace.placing = None;
    }
    true
}
