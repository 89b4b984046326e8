//! The stage's layers and settings.

use curtain_shared::limits;
use curtain_shared::model::Stage;
use curtain_shared::part::Folder;
use curtain_shared::path;
use curtain_shared::reflect::Refers;
use egui::{Align, Layout, Ui};

use crate::context::{Context, on_stage};
use crate::edits::making::{new_layer, turn_stage};
use crate::form::scoped;
use crate::widgets::{self, Icon, icon_button, icon_button_if};

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let Some(stage) = cx.stage() else { return };
    let name = cx.workspace.stage.clone();
    layers(ui, cx, stage);
    if let Some(layer) = stage.layers.get(cx.workspace.layer) {
        let form = cx.form(path!["stages", name.as_str(), "layers", cx.workspace.layer]);
        ui.add_space(3.0);
        scoped(ui, (&name, cx.workspace.layer), |ui| {
            cx.edit_in_form(form, &**layer, |form, draft| form.fields(ui, draft));
        });
    }

    ui.add_space(8.0);
    widgets::heading(ui, "Stage", |ui| super::part_button(ui, cx, Folder::Stages, &name));
    let mut form = cx.form(path!["stages", name.as_str()]);
    let mut draft = stage.clone();
    scoped(ui, &name, |ui| {
        form.key_row(ui, &name, Refers::Stage);
        form.fields(ui, &mut draft);
    });
    let size = draft.size();
    match form.changed.take() {
        Some(_) if draft.scrolls != stage.scrolls => {
            let settings = cx.project.settings.clone();
            cx.edit_stage("Turn the stage", move |stage, _| turn_stage(stage, draft.scrolls, &settings));
        }
        // From the start of the drag, so that making it smaller and larger again loses no tiles.
        Some(_) if size != stage.size() => {
            cx.edit_from_start("Resize the stage", on_stage(move |stage, _| stage.resize(size)));
        }
        Some(label) => cx.replace(&label, form.path().clone(), draft),
        None => {}
    }
    cx.answer(form);
}

fn layers(ui: &mut Ui, cx: &mut Context, stage: &Stage) {
    let current = cx.workspace.layer;
    let count = stage.layers.len();
    widgets::heading(ui, "Layers", |ui| {
        if icon_button_if(ui, count > 0, Icon::Delete, "Delete the layer") {
            cx.edit_stage("Delete layer", move |stage, _| _ = stage.layers.remove(current));
        }
        for (icon, name, other) in [
            (Icon::Down, "Move the layer back", current.wrapping_sub(1)),
            (Icon::Up, "Move the layer forward", current + 1),
        ] {
            if icon_button_if(ui, other < count, icon, name) {
                cx.edit_stage("Order the layers", move |stage, workspace| {
                    stage.layers.swap(current, other);
                    workspace.layer = other;
                });
            }
        }
        if icon_button_if(ui, count < limits::LAYERS, Icon::Add, "Add a layer") {
            cx.edit_stage("Add layer", move |stage, workspace| {
                workspace.layer = (current + 1).min(count);
                let layer = new_layer(&format!("Layer {}", count + 1), stage.size());
                stage.layers.insert(workspace.layer, layer.into());
            });
        }
    });
    if count == 0 {
        widgets::note(ui, "Add a layer to paint on.");
    }
    for (index, layer) in stage.layers.iter().enumerate().rev() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let (eye, verb) = if layer.visible { (Icon::Visible, "Hide") } else { (Icon::Hidden, "Show") };
            if icon_button(ui, eye, &format!("{verb} {}", layer.name)).clicked() {
                cx.edit_stage(&format!("{verb} layer"), move |stage, _| stage.layers[index].visible ^= true);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (lock, verb) = if layer.locked { (Icon::Locked, "Unlock") } else { (Icon::Unlocked, "Lock") };
                let toggle = ui.scope(|ui| {
                    ui.multiply_opacity(if layer.locked { 1.0 } else { 0.45 });
                    icon_button(ui, lock, &format!("{verb} {}", layer.name))
                });
                if toggle.inner.clicked() {
                    cx.edit_stage(&format!("{verb} layer"), move |stage, _| stage.layers[index].locked ^= true);
                }
                let row =
                    egui::Button::selectable(index == current, (layer.name.as_str(), egui::Atom::grow())).truncate();
                if ui.add_sized(ui.available_size(), row).accessible_name(format!("Layer {}", layer.name)).clicked() {
                    cx.workspace.layer = index;
                }
            });
        });
    }
}
