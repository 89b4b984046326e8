//! The HUD over the playtest's moment, with its elements and the edges of its panels to drag.

use curtain_shared::limits;
use curtain_shared::model::{Alignment, HudElement, Panels, Readout};
use curtain_shared::path;
use curtain_shared::reflect::{Model, Reflect, Shape, words};
use curtain_view::hud::{self, HudPainter};
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2};

use crate::context::{Command, Context, Request};
use crate::edits;
use crate::form::describe;
use crate::widgets::gesture::{Gesture, is_pointer_held};
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Icon, icon_button};

#[derive(Default)]
pub struct HudView {
    /// It is fitted anew whenever nothing is dragged.
    screen: Option<Screen>,
    /// With the step from the pointer to the place of what it holds.
    gesture: Gesture<Vec2>,
}

/// An element as it has been painted.
#[derive(Clone, Copy)]
struct Laid {
    rect: Rect,
    at: Pos2,
    is_seen: bool,
}

/// Around the picture, for dragging a panel out.
const MARGIN: f32 = 22.0;
/// A drag this near to being in line with another element lands in line with it, in points.
const SNAP: f32 = 5.0;

impl HudView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        super::toolbar(ui, |ui| tools(ui, cx));
        let space = ui.available_rect_before_wrap();
        let Some((game, world)) = cx.playtest.moment() else {
            return widgets::empty_state(ui, cx.playtest.runner.failure().unwrap_or("Running the stage…"));
        };
        let layout = &cx.project.hud;
        let screen = match self.screen {
            Some(screen) if is_pointer_held(ui) => screen,
            _ => Screen::fit_with_panels(ui, space.shrink(MARGIN), game.playfield, layout),
        };
        self.screen = Some(screen);
        let background = widgets::canvas(ui, space, "HUD layout");
        let moment = Moment { progress: cx.playtest.transport.progress(), ..Moment::still(game, world) };
        screen.paint_world(ui, &moment);
        let mut painter = HudPainter::new(ui, screen.showing(&moment), cx.project, &moment);
        painter.panels();
        // What lies beyond the panels still shows here, so that it can be dragged back.
        painter.painter = ui.painter_at(space);
        let whole = hud::with_panels(screen.rect, layout);
        let mut laid = Vec::new();
        for (index, element) in layout.elements.iter().take(limits::HUD_ELEMENTS).enumerate() {
            let at = painter.position(element);
            let is_seen = painter.is_shown(index, element) && whole.expand(1.0).contains(at);
            painter.painter.set_opacity(if is_seen { 1.0 } else { 0.35 });
            laid.push(Laid { rect: painter.element(index, element), at, is_seen });
        }
        painter.painter.set_opacity(1.0);
        painter.notices();
        ui.painter().rect_stroke(screen.rect, 0.0, (1.0, egui::Color32::from_white_alpha(40)), StrokeKind::Outside);

        if self.gesture.is_aborted_now(ui) {
            cx.requests.push(Request::AbortGesture);
        }
        if background.clicked() {
            cx.workspace.element = None;
        }
        // Where two lie on each other, the pointer gets the one that shows.
        let mut order: Vec<_> = (0..laid.len()).collect();
        order.sort_by_key(|index| laid[*index].is_seen);
        for index in order {
            self.element(ui, cx, screen, index, &laid);
        }
        self.panel_edges(ui, cx, screen.rect, whole);
    }

    /// Where a drag has taken something that lay at `from` as it began.
    fn drag(&mut self, ui: &Ui, response: &Response, from: Pos2) -> Option<Pos2> {
        let pressed_at = ui.input(|input| input.pointer.press_origin()).unwrap_or(from);
        let (pointer, grip) = self.gesture.of(response, || from - pressed_at)?;
        Some(pointer + grip)
    }

    fn element(&mut self, ui: &Ui, cx: &mut Context, screen: Screen, index: usize, laid: &[Laid]) {
        let Laid { rect, at, .. } = laid[index];
        let element = &cx.project.hud.elements[index];
        if !rect.is_finite() {
            return;
        }
        // One that has been left far out is held by its nearest point in view.
        let room = ui.clip_rect().shrink(8.0);
        let area = Rect::from_min_max(room.clamp(rect.min), room.clamp(rect.max)).expand(3.0);
        let response = ui.interact(area, ui.scope_id().with(("element", index)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Element {}", index + 1)));
        if response.is_pointer_button_down_on() || response.clicked() {
            cx.workspace.element = Some(index);
        }
        let is_selected = cx.workspace.element == Some(index);
        if is_selected || response.hovered() {
            let colour = OVER_ART.accent.gamma_multiply(if is_selected { 1.0 } else { 0.5 });
            ui.painter().rect_stroke(area, 2.0, (1.0, colour), StrokeKind::Outside);
        }
        if response.hovered() {
            cx.workspace.hint = "Drag it over the playfield or onto a panel · Hold Shift not to line it up with others";
        }
        let unit = hud::unit(screen.rect.size());
        let in_units = |step: Vec2| (f64::from(step.x / unit), f64::from(step.y / unit));
        let mut draft = element.clone();
        if let Some(to) = self.drag(ui, &response, at) {
            let others = laid.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, other)| other.at);
            let to = if ui.input(|input| input.modifiers.shift) { to } else { lined_up(to, &others) };
            edits::hud::place(&mut draft, in_units(to - screen.rect.min), in_units(screen.rect.size()));
            cx.replace("Move an element", path!["hud", "elements", index], draft);
        } else if is_selected && let Some(width) = self.bar_end(ui, element, rect, at) {
            set_width(&mut draft.shows, edits::hud::snapped(f64::from(width / unit)).max(edits::hud::GRID));
            cx.replace("Resize an element", path!["hud", "elements", index], draft);
        }
        response.on_hover_text(describe(&element.shows));
    }

    /// The handle at the free end of a bar. Returns the width that it has been dragged to, in points.
    fn bar_end(&mut self, ui: &Ui, element: &HudElement, rect: Rect, at: Pos2) -> Option<f32> {
        if !matches!(element.shows, Readout::Gauge { .. } | Readout::Charge { .. } | Readout::BossBar { .. }) {
            return None;
        }
        let end = if element.align == Alignment::Right { rect.left_bottom() } else { rect.right_bottom() };
        let to = self.drag(ui, &widgets::handle(ui, end, "Length of the bar", OVER_ART.accent), end)?;
        Some((to.x - at.x).abs() * if element.align == Alignment::Centre { 2.0 } else { 1.0 })
    }

    fn panel_edges(&mut self, ui: &Ui, cx: &mut Context, field: Rect, whole: Rect) {
        type Side = fn(&mut Panels) -> &mut u32;
        let sides: [(&str, Vec2, Side); 4] = [
            ("Left panel", Vec2::LEFT, |panels| &mut panels.left),
            ("Right panel", Vec2::RIGHT, |panels| &mut panels.right),
            ("Top panel", Vec2::UP, |panels| &mut panels.top),
            ("Bottom panel", Vec2::DOWN, |panels| &mut panels.bottom),
        ];
        for (name, outwards, side) in sides {
            let middle_of = |rect: Rect| rect.center() + rect.size() * outwards * 0.5;
            let edge = middle_of(whole);
            let response = widgets::handle(ui, edge + outwards * 8.0, name, OVER_ART.waiting);
            if response.hovered() {
                cx.workspace.hint = "Drag it out for a panel beside the playfield";
            }
            let Some(to) = self.drag(ui, &response, edge) else { continue };
            let units = (to - middle_of(field)).dot(outwards) / hud::unit(field.size());
            let mut panels = cx.project.hud.panels.clone();
            *side(&mut panels) = edits::hud::snapped(units.into()).clamp(0.0, 1000.0) as u32;
            cx.replace("Resize a panel", path!["hud", "panels"], panels);
        }
    }
}

fn lined_up(at: Pos2, others: &(impl Iterator<Item = Pos2> + Clone)) -> Pos2 {
    let near = |axis: usize| others.clone().map(|other| other[axis]).find(|other| (other - at[axis]).abs() < SNAP);
    Pos2::new(near(0).unwrap_or(at.x), near(1).unwrap_or(at.y))
}

fn set_width(shows: &mut Readout, to: f64) {
    match shows {
        Readout::Gauge { width, .. } | Readout::Charge { width } => *width = to,
        Readout::BossBar { width } => *width = Some(to),
        Readout::Number { .. } | Readout::Text { .. } | Readout::Icons { .. } => {}
    }
}

fn tools(ui: &mut Ui, cx: &mut Context) {
    let whole = ui.selectable_label(cx.workspace.element.is_none(), egui::RichText::new("HUD").strong());
    if whole.accessible_name("The whole HUD").on_hover_text("Its font, panels and pop-ups").clicked() {
        cx.workspace.element = None;
    }
    ui.separator();
    ui.weak("Add");
    let Shape::Choice(kinds) = Readout::declared_shape() else { return };
    for (variant, kind) in kinds.variants.iter().enumerate() {
        let name = words(kind.name);
        let button = ui.button(&name).accessible_name(format!("Add {}", name.to_lowercase()));
        if button.on_hover_text(kind.help).clicked() {
            let mut shows = Readout::default();
            shows.set_variant(variant);
            cx.edit("Add an element", move |project, workspace| workspace.element = edits::hud::add(project, shows));
        }
    }
    ui.separator();
    if cx.workspace.element.is_none() {
        ui.disable();
    }
    if icon_button(ui, Icon::Duplicate, "Duplicate the element").clicked() {
        cx.command(Command::Duplicate);
    }
    if icon_button(ui, Icon::Delete, "Delete the element").clicked() {
        cx.command(Command::Delete);
    }
}
