//! A pattern's steps, and what is wrong with it.

use curtain_runtime::world::Cap;
use curtain_shared::builtin::builtin;
use curtain_shared::part::{Folder, Part};
use egui::{Frame, Panel, RichText, Ui};

use crate::context::{BottomTab, Command, Context, NamePurpose, Prompt, View};
use crate::edits::{parts, steps};
use crate::panels::problems;
use crate::widgets::{self, Icon, Theme, labelled_button};

pub fn show(ui: &mut Ui, cx: &mut Context, name: &str, caps: &[Cap]) {
    let (Some(scope), Some(pattern)) = (cx.project.pattern(name), parts::pattern(cx.project, name)) else { return };
    let part = Part::Named(Folder::Patterns, name.to_owned());
    let is_own = part.is_in(cx.project);
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, ui.visuals().panel_fill);
    super::toolbar(ui, |ui| toolbar(ui, cx, name, is_own));
    ui.add(egui::Separator::default().spacing(6.0));
    show_problems(ui, cx, &part, caps);

    let mut form = cx.form(part.path()).in_class(&scope);
    form.is_locked = !is_own;
    egui::ScrollArea::vertical().id_salt(("steps", name)).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(egui::Margin::symmetric(8, 2)).show(ui, |ui| {
            cx.edit_in_form(form, pattern, |form, draft| {
                if !draft.params.is_empty() {
                    crate::form::scoped(ui, "parameters", |ui| form.parameter_strip(ui, &mut draft.params));
                    ui.separator();
                }
                form.below(ui, Some("steps".into()), |form, ui| form.step_list(ui, &mut draft.steps));
            });
        });
    });
    if is_own && ui.ui_contains_pointer() {
        cx.workspace.hint = "Drag a number to change it, or click it to type a formula · Drag a step to move it";
    }
}

fn toolbar(ui: &mut Ui, cx: &mut Context, name: &str, is_own: bool) {
    if let Some(caller) = cx.workspace.caller.clone()
        && ui.button(format!("‹ {caller}")).on_hover_text("Back to the pattern that calls this one").clicked()
    {
        cx.workspace.open(View::Pattern(caller));
    }
    let title = ui.selectable_label(cx.step.is_none(), RichText::new(name).strong());
    if title.accessible_name("The whole pattern").on_hover_text("Its description, parameters and variables").clicked() {
        cx.workspace.step = None;
    }
    ui.separator();
    if is_own {
        step_buttons(ui, cx);
    } else {
        if widgets::primary_button(ui, "Edit a copy…").on_hover_text("A built-in pattern cannot be changed").clicked()
        {
            cx.prompt(Prompt::Name(NamePurpose::Duplicate(Folder::Patterns, name.to_owned())));
        }
        let help = "Makes a copy of this name in the project, which all that run the pattern then use";
        if ui.button("Customise").on_hover_text(help).clicked() {
            let part = Part::Named(Folder::Patterns, name.to_owned());
            cx.edit("Customise a pattern", move |project, _| part.copy(builtin(), project));
        }
    }
    ui.separator();
    gallery_button(ui, cx);
}

fn step_buttons(ui: &mut Ui, cx: &mut Context) {
    let has_step = cx.step.is_some_and(|path| steps::get(cx.project, path).is_some());
    for (icon, command) in [(Icon::Duplicate, Command::Duplicate), (Icon::Delete, Command::Delete)] {
        let tooltip = command.tooltip(ui.ctx());
        if widgets::icon_button_if(ui, has_step, icon, &tooltip) {
            cx.command(command);
        }
    }
}

/// Shows the gallery, or puts it away.
pub fn gallery_button(ui: &mut Ui, cx: &mut Context) {
    let is_shown = cx.workspace.bottom == BottomTab::Gallery && cx.options.bottom_panel;
    let button = ui.add(labelled_button(Icon::Pattern, "Gallery").selected(is_shown));
    if button.accessible_name("Gallery of patterns").on_hover_text("Every pattern, with its picture").clicked() {
        if is_shown {
            cx.workspace.bottom = BottomTab::Timeline;
        } else {
            cx.command(Command::Show(BottomTab::Gallery));
        }
    }
}

/// They go under the steps, so that none of those moves when one appears.
fn show_problems(ui: &mut Ui, cx: &mut Context, part: &Part, caps: &[Cap]) {
    let path = part.path();
    let found: Vec<_> = cx.problems.iter().filter(|problem| problem.path.starts_with(&path)).take(20).collect();
    if found.is_empty() && caps.is_empty() {
        // The panel would have taken one, and the steps' ids must not depend on it.
        return ui.skip_ahead_auto_ids(1);
    }
    Panel::bottom("pattern problems").resizable(false).exact_size(92.0).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            for cap in caps {
                ui.add(egui::Label::new(RichText::new(cap.to_string()).color(Theme::of(ui).warning)).wrap());
            }
            for problem in found {
                ui.horizontal_top(|ui| problems::entry(ui, cx, problem));
            }
        });
    });
}
