//! The project's settings.

use curtain_shared::path;
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use egui::Ui;

use crate::context::{Context, Prompt};
use crate::widgets::{self, Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context) {
    super::page(ui, "Settings", "What holds for the whole game.", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let settings = &*cx.project.settings;
        cx.edit_in_form(cx.form(path!["settings"]), settings, |form, draft| {
            form.only(ui, draft, &["title", "id", "playfield", "tile"]);
        });
        difficulties(ui, cx);
        // The project tree sets the orders.
        cx.edit_in_form(cx.form(path!["settings"]), settings, |form, draft| {
            form.only(ui, draft, &["rules", "slow_time", "look", "sounds"]);
        });
    });
}

/// Events and outcomes name these, so a rename or a delete has to go through the whole project.
fn difficulties(ui: &mut Ui, cx: &mut Context) {
    let levels = &cx.project.settings.difficulties;
    ui.add_space(6.0);
    widgets::heading(ui, "Difficulties, easiest first", |ui| {
        if icon_button(ui, Icon::Add, "Add a difficulty").clicked() {
            let usual = ["Easy", "Normal", "Hard", "Lunatic"]
                .map(str::to_owned)
                .into_iter()
                .chain((5..levels.len() + 6).map(|number| format!("Level {number}")));
            let name = usual.into_iter().find(|name| !levels.contains(name));
            cx.edit("Add difficulty", move |project, _| project.settings.difficulties.extend(name));
        }
    });
    if levels.is_empty() {
        widgets::note(
            ui,
            "None: the game has one difficulty. With several, events can be limited to some, and formulas can read the level.",
        );
    }
    for (index, level) in levels.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.weak(index.to_string()).on_hover_text("What `difficulty` is in formulas");
            if let (_, Some(typed)) =
                widgets::committed_text(ui, level, &format!("Difficulty {index}"), |field| field.desired_width(160.0))
            {
                cx.rename(Named::new(Refers::Difficulty, level), typed.trim().to_owned());
            }
            if icon_button(ui, Icon::Delete, &format!("Delete {level}")).clicked() {
                cx.prompt(Prompt::Delete(Named::new(Refers::Difficulty, level)));
            }
            if index > 0 && icon_button(ui, Icon::Up, &format!("Make {level} easier")).clicked() {
                cx.edit("Order the difficulties", move |project, _| {
                    project.settings.difficulties.swap(index, index - 1);
                });
            }
        });
    }
    ui.add_space(6.0);
}
