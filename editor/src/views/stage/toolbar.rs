//! The buttons above the map.

use egui::Ui;

use crate::context::{Brush, Command, Context, Toggle, Tool};
use crate::panels::path::{self, Route};
use crate::views::toolbar;
use crate::widgets::{self, Icon, icon_toggle};

/// `route` is the path that is being drawn, if one is.
pub fn show(ui: &mut Ui, cx: &mut Context, route: Option<&Route>) {
    if let Some(route) = route {
        toolbar(ui, |ui| path::tools::whole(ui, cx, route));
        toolbar(ui, |ui| path::tools::point(ui, cx, route));
        return;
    }
    toolbar(ui, |ui| tools(ui, cx));
    if cx.opened_wave.is_some() {
        toolbar(ui, |ui| {
            if widgets::primary_button(ui, "Close the wave").clicked() {
                cx.workspace.close_wave();
            }
            ui.weak("Every placement follows");
        });
    }
}

fn tools(ui: &mut Ui, cx: &mut Context) {
    let button = |ui: &mut Ui, cx: &mut Context, icon, command: Command, on| {
        if icon_toggle(ui, icon, &command.tooltip(ui.ctx()), on).clicked() {
            cx.command(command);
        }
    };
    for (icon, tool) in [
        (Icon::Select, Tool::Select),
        (Icon::Brush, Tool::Brush),
        (Icon::Eraser, Tool::Eraser),
        (Icon::Line, Tool::Line),
        (Icon::Rectangle, Tool::Rectangle),
        (Icon::Fill, Tool::Fill),
        (Icon::Picker, Tool::Picker),
        (Icon::Marquee, Tool::Marquee),
    ] {
        button(ui, cx, icon, Command::Tool(tool), tool == cx.workspace.tool);
    }
    ui.separator();
    button(ui, cx, Icon::Grid, Command::Toggle(Toggle::Grid), cx.options.grid);
    button(ui, cx, Icon::Fit, Command::FitWidth, false);
    if cx.workspace.tool == Tool::Select {
        button(ui, cx, Icon::Snap, Command::Toggle(Toggle::Snap), cx.options.snap);
        ui.add_enabled_ui(!cx.workspace.selection.is_empty(), |ui| {
            button(ui, cx, Icon::FlipHorizontal, Command::MirrorCopy, false);
            button(ui, cx, Icon::Path, Command::DrawPath, false);
        });
        return;
    }
    if matches!(cx.workspace.tool, Tool::Eraser | Tool::Picker | Tool::Marquee) {
        return button(ui, cx, Icon::Layers, Command::Toggle(Toggle::AllLayers), cx.options.all_layers);
    }
    ui.add_enabled_ui(matches!(cx.workspace.brush, Brush::Stamp(_)), |ui| {
        button(ui, cx, Icon::FlipHorizontal, Command::FlipHorizontally, false);
        button(ui, cx, Icon::FlipVertical, Command::FlipVertically, false);
        button(ui, cx, Icon::Rotate, Command::RotateBrush, false);
        button(ui, cx, Icon::Scatter, Command::Scatter, cx.workspace.scatter.is_some());
    });
    if let Some(density) = &mut cx.workspace.scatter {
        let mut percent = (*density * 100.0).round();
        let response = ui.add(egui::DragValue::new(&mut percent).range(1..=100).suffix("%"));
        response.accessible_name("Density").on_hover_text("The part of the cells that get a tile");
        *density = percent / 100.0;
    }
}
