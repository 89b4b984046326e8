//! The project tree.

use curtain_shared::builtin::builtin;
use curtain_shared::part::{Folder, Part};
use curtain_shared::uses::Named;
use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Layout, Response, RichText, Ui, vec2};

use crate::context::{BottomTab, ClassStart, Command, Context, NamePurpose, Prompt, View};
use crate::edits::order;
use crate::widgets::{self, Icon, Theme, icon_button};

/// How much of a group is scrolled into view as it unfolds, in points.
const UNFOLDED_IN_VIEW: f32 = 100.0;

pub fn show(ui: &mut Ui, cx: &mut Context) {
    widgets::heading(ui, &cx.project.settings.title, |_| {});
    ui.spacing_mut().item_spacing.y = 0.0;
    let pages = [
        (View::Ranks, Icon::Ranks, "Ranks"),
        (View::Sprites, Icon::Image, "Sprites"),
        (View::Sounds, Icon::Sound, "Sounds"),
        (View::Settings, Icon::Settings, "Settings"),
        (View::Hud, Icon::Hud, "HUD"),
    ];
    for row in pages.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, (view, icon, label)) in columns.iter_mut().zip(row.iter().cloned()) {
                if entry(ui, icon, label.into(), cx.workspace.view == view).clicked() {
                    cx.workspace.open(view);
                }
            }
        });
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let project = cx.project;
        group(ui, cx, Folder::Stages, Icon::Stage, Command::NewStage, &project.stage_names());
        group(ui, cx, Folder::Classes, Icon::Class, Command::NewClass, &Folder::Classes.names(project));
        group(ui, cx, Folder::Patterns, Icon::Pattern, Command::NewPattern, &Folder::Patterns.names(project));
        group(ui, cx, Folder::Rules, Icon::Formula, Command::NewRule, &Folder::Rules.names(project));
        group(ui, cx, Folder::Items, Icon::Item, Command::NewItem, &Folder::Items.names(project));
        group(ui, cx, Folder::Ships, Icon::Ship, Command::NewShip, &project.ship_names());
        group(ui, cx, Folder::Tilesets, Icon::Grid, Command::AddAsset, &Folder::Tilesets.names(project));
    });
}

fn entry(ui: &mut Ui, icon: Icon, text: RichText, selected: bool) -> Response {
    let name = text.text().to_owned();
    let button = Button::selectable(selected, (icon.image(), text, egui::Atom::grow()))
        .image_tint_follows_text_color(true)
        .truncate();
    ui.add(button.min_size(vec2(ui.available_width(), 20.0))).accessible_name(name)
}

fn group(ui: &mut Ui, cx: &mut Context, folder: Folder, icon: Icon, add: Command, names: &[&str]) {
    let title = curtain_shared::reflect::words(folder.name());
    let mut state = CollapsingState::load_with_default_open(
        ui.ctx(),
        egui::Id::unique(("tree", folder)),
        matches!(folder, Folder::Stages | Folder::Classes),
    );
    let was_open = state.is_open();
    // Opening something from elsewhere unfolds its group, once.
    let shown_id = egui::Id::unique(("tree shows", folder));
    let holds_view =
        names.iter().any(|name| View::of_part(&Part::Named(folder, (*name).to_owned())) == cx.workspace.view);
    let held_view = ui.data(|data| data.get_temp(shown_id)).unwrap_or(false);
    ui.data_mut(|data| data.insert_temp(shown_id, holds_view));
    if holds_view && !held_view {
        state.set_open(true);
    }
    ui.horizontal(|ui| {
        state
            .show_toggle_button(ui, egui::collapsing_header::paint_default_icon)
            .accessible_name(format!("Fold {title}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::Add, &format!("New {}", folder.noun())).clicked() {
                cx.command(add);
            }
            let header = Button::new((
                title.as_str(),
                RichText::new(names.len().to_string()).weak().small(),
                egui::Atom::grow(),
            ))
            .frame(false);
            if ui.add_sized(ui.available_size(), header).accessible_name(&title).clicked() {
                state.toggle(ui);
            }
        });
    });
    state.store(ui.ctx());
    if !state.is_open() {
        return;
    }
    let body = ui.indent(folder, |ui| {
        for name in names {
            item(ui, cx, folder, icon, name);
        }
        for (part, problem) in &cx.document.source().broken {
            // One that has a last good version is listed above.
            if part.is_in(cx.project) || !matches!(part, Part::Named(own, _) if *own == folder) {
                continue;
            }
            let file = problem.location.as_ref().map_or("", |location| &location.file);
            let text = RichText::new(file.rsplit('/').next().unwrap_or(file)).color(Theme::of(ui).error);
            if entry(ui, Icon::Error, text, false).on_hover_text(problem.to_string()).clicked() {
                cx.command(Command::Show(BottomTab::Problems));
            }
        }
        if matches!(folder, Folder::Classes | Folder::Patterns | Folder::Items) {
            egui::CollapsingHeader::new(RichText::new("Built in").weak()).show(ui, |ui| {
                for name in folder.names(builtin()).into_iter().filter(|name| !names.contains(name)) {
                    item(ui, cx, folder, icon, name);
                }
            });
        }
    });
    if !was_open {
        let body = body.response.rect;
        ui.scroll_to_rect(body.with_max_y(body.bottom().min(body.top() + UNFOLDED_IN_VIEW)), None);
    }
}

fn item(ui: &mut Ui, cx: &mut Context, folder: Folder, icon: Icon, name: &str) {
    // Rows out of sight cost nothing, which counts with 600 stages.
    let row = egui::Rect::from_min_size(ui.cursor().min, vec2(1.0, 20.0));
    if !ui.clip_rect().expand(40.0).intersects(row) {
        return ui.add_space(row.height());
    }
    let part = Part::Named(folder, name.to_owned());
    let is_open = View::of_part(&part) == cx.workspace.view && (folder != Folder::Stages || cx.workspace.stage == name);
    let has_error = cx.problems.iter().any(|problem| problem.is_error() && problem.path.starts_with(&part.path()));
    let text = if has_error { RichText::new(name).color(Theme::of(ui).error) } else { RichText::new(name) };
    let response = entry(ui, icon, text, is_open);
    if response.clicked() {
        cx.workspace.open_part(&part);
    }
    if response.hovered() {
        cx.workspace.hint = "Right-click to rename, duplicate, order or delete";
    }
    response.context_menu(|ui| part_menu(ui, cx, folder, name));
}

/// What can be done to anything that is a file of its own.
pub fn part_menu(ui: &mut Ui, cx: &mut Context, folder: Folder, name: &str) {
    let project = cx.project;
    let owned = name.to_owned();
    let is_own = Part::Named(folder, owned.clone()).is_in(project);
    let mut ask_name = |ui: &mut Ui, label: &str, purpose| {
        if ui.button(label).clicked() {
            cx.prompt(Prompt::Name(purpose));
        }
    };
    if folder == Folder::Classes {
        ask_name(ui, "Extend…", NamePurpose::NewClass(ClassStart::Extends(owned.clone())));
    }
    ask_name(ui, "Duplicate…", NamePurpose::Duplicate(folder, owned.clone()));
    if !is_own {
        return;
    }
    ask_name(ui, "Rename…", NamePurpose::Rename(folder, owned.clone()));
    for (label, down) in [("Move up", false), ("Move down", true)] {
        if matches!(folder, Folder::Stages | Folder::Ships) && ui.button(label).clicked() {
            let name = owned.clone();
            cx.edit(&format!("Order the {}", folder.name()), move |project, _| {
                order::shift(project, folder, &name, down);
            });
        }
    }
    ui.separator();
    if ui.button("Delete…").clicked() {
        if let Some(refers) = folder.refers() {
            cx.prompt(Prompt::Delete(Named::new(refers, name)));
        } else {
            cx.edit(&format!("Delete {}", folder.noun()), move |project, _| Part::Named(folder, owned).remove(project));
        }
    }
}
