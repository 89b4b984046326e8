//! The buttons for a path as a whole, and the fields of its selected point.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::math::{Vec2, vec2};
use curtain_shared::model::Manner;
use egui::{DragValue, Ui};

use super::Route;
use crate::context::{Command, Context};
use crate::edits::paths::PRESETS;
use crate::widgets::{self, Icon, icon_button};

const TURN: f32 = 15.0;

/// For the whole path.
pub fn whole(ui: &mut Ui, cx: &mut Context, route: &Route) {
    if widgets::primary_button(ui, "Done").clicked() {
        cx.command(Command::Deselect);
    }
    ui.menu_button("Presets", |ui| {
        for preset in &PRESETS {
            if ui.button(preset.name).clicked() {
                route.use_preset(cx, preset);
            }
        }
    });
    ui.add_enabled_ui(!route.is_blank, |ui| {
        reshaping(ui, cx, route);
        if icon_button(ui, Icon::Loop, "Reverse the path").clicked() {
            route.change(cx, "Reverse the path", crate::edits::paths::Sketch::reverse);
        }
        if icon_button(ui, Icon::Delete, "Clear the path").clicked() {
            route.clear(cx);
        }
    });
}

/// Flips and turns, about the generator's column or its place.
fn reshaping(ui: &mut Ui, cx: &mut Context, route: &Route) {
    let origin = route.sketch.origin;
    let middle = if route.ground { origin.y } else { route.field.y * 0.5 };
    let turn = if route.is_mirrored { -TURN } else { TURN };
    let turned = |degrees: f32| move |at: Vec2| origin + (at - origin).turned(Vec2::from_degrees(degrees));
    let across = |at: Vec2| vec2(2.0 * origin.x - at.x, at.y);
    let along = |at: Vec2| vec2(at.x, 2.0 * middle - at.y);
    let flips = cx.orientation().swap::<&dyn Fn(Vec2) -> Vec2>((&across, &along));
    let moves: [(_, _, &dyn Fn(Vec2) -> Vec2); 4] = [
        (Icon::FlipHorizontal, "Flip the path left to right", flips.0),
        (Icon::FlipVertical, "Flip the path upside down", flips.1),
        (Icon::Reset, "Rotate the path anticlockwise", &turned(-turn)),
        (Icon::Rotate, "Rotate the path clockwise", &turned(turn)),
    ];
    for (icon, name, to) in moves {
        if icon_button(ui, icon, name).clicked() {
            route.change(cx, name, |sketch| sketch.transform(to));
        }
    }
}

/// For the selected point. Without one it takes the same room, so that nothing moves under the pointer.
pub fn point(ui: &mut Ui, cx: &mut Context, route: &Route) {
    let index = cx.workspace.path_point.filter(|index| route.sketch.passed().contains(index) && !route.is_blank);
    let before = index.map_or(Manner::PLAIN, |index| route.sketch.points[index].manner);
    let mut manner = before;
    ui.add_enabled_ui(index.is_some(), |ui| {
        ui.checkbox(&mut manner.corner, "Corner").on_hover_text("The path bends sharply at this point");
        let speed = DragValue::new(&mut manner.speed).range(Manner::SPEEDS).speed(0.02).max_decimals(2);
        ui.add(speed.prefix("speed ×"))
            .accessible_name("Point's speed")
            .on_hover_text("Multiplies the enemy's speed from this point to the next");
        let wait = DragValue::new(&mut manner.wait).range(Manner::WAITS).max_decimals(0);
        ui.add(wait.prefix("wait ")).accessible_name("Point's wait").on_hover_text("The ticks that it stands here");
    });
    if let Some(index) = index
        && manner != before
    {
        route.change(cx, "Change a path point", |sketch| sketch.points[index].manner = manner);
    }
    if let Some(speed) = route.speed
        && speed > 0.0
        && !route.is_blank
    {
        let seconds = route.sketch.duration(speed) / TICKS_PER_SECOND as f32;
        ui.weak(format!("{seconds:.1} s")).on_hover_text("How long the whole path takes");
    }
}
