//! Choosing a sprite, a sound, a class or anything else by its name.

use std::collections::BTreeMap;

use curtain_shared::model::{ParamKind, Project};
use curtain_shared::reflect::{FieldInfo, Refers, words};
use curtain_shared::uses::known_names;
use curtain_view::art::SpriteArt;
use egui::{Popup, PopupCloseBehavior, RichText, Sense, Ui, vec2};

use super::{Ask, Form};
use crate::widgets::{self, Icon, Theme, icon_button, matches_query};

const THUMBNAIL: f32 = 44.0;

/// What a name can be.
#[derive(Clone, Copy)]
pub(super) struct NameField {
    pub refers: Refers,
    /// What no name means, if it may have none.
    pub empty: Option<&'static str>,
    /// The class's parameters of this kind are offered as well, as `$name`.
    pub takes_parameters: bool,
}

impl NameField {
    pub fn of(field: &FieldInfo, refers: Refers) -> Self {
        let empty = if field.always { None } else { Some(field.empty) };
        Self { refers, empty, takes_parameters: !field.inherits }
    }
}

impl Form<'_> {
    pub(super) fn name(&mut self, ui: &mut Ui, text: &mut String, label: &str, field: NameField) {
        ui.spacing_mut().item_spacing.x = 2.0;
        self.show_named(ui, self.through_parameter(text).to_owned(), label, field.refers);
        let shown = if text.is_empty() {
            RichText::new(field.empty.unwrap_or("choose…")).weak()
        } else {
            RichText::new(text.rsplit('/').next().unwrap_or(text))
        };
        let button =
            egui::Button::new(shown).right_text(Icon::Down.image()).image_tint_follows_text_color(true).truncate();
        let button = ui.add_sized(vec2(ui.available_width(), 20.0), button).accessible_name(label);
        let query_id = button.id.with("query");
        if button.clicked() {
            ui.data_mut(|data| data.remove::<String>(query_id));
        }
        let width = if field.refers == Refers::Sprite { 330.0 } else { 220.0 };
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(width).show(|ui| {
            let mut query = ui.data(|data| data.get_temp(query_id)).unwrap_or_default();
            let chosen = self.choose_name(ui, &mut query, text, field);
            ui.data_mut(|data| data.insert_temp(query_id, query));
            if let Some(name) = chosen {
                *text = name;
                self.note_change(label);
                ui.close();
            }
        });
    }

    /// The name itself, or for `$parameter`, the name that the parameter holds.
    pub(super) fn through_parameter<'t>(&'t self, name: &'t str) -> &'t str {
        let held = name.strip_prefix('$').and_then(|parameter| self.class?.params.get(parameter)?.value.as_text());
        held.unwrap_or(name)
    }

    /// A thumbnail of what is named, or a button that leads to it.
    fn show_named(&mut self, ui: &mut Ui, name: String, label: &str, refers: Refers) {
        match refers {
            _ if name.is_empty() => {}
            Refers::Sprite => {
                let (_, rect) = ui.allocate_space(vec2(20.0, 20.0));
                SpriteArt::find(self.project, &name).paint(ui.painter(), rect, 0, 1.0);
            }
            Refers::Sound if icon_button(ui, Icon::Sound, &format!("Listen to {label}")).clicked() => {
                self.asks.push(Ask::Listen(name));
            }
            Refers::Class if icon_button(ui, Icon::Class, &format!("Open {name}")).clicked() => {
                self.asks.push(Ask::OpenClass(name));
            }
            Refers::Item if icon_button(ui, Icon::Item, &format!("Open {name}")).clicked() => {
                self.asks.push(Ask::OpenItem(name));
            }
            Refers::Pattern if icon_button(ui, Icon::Pattern, &format!("Open {name}")).clicked() => {
                self.asks.push(Ask::OpenPattern(name));
            }
            _ => {}
        }
    }

    /// A search field over the names that fit. Returns the one that is clicked, or the best one on Enter.
    fn choose_name(&self, ui: &mut Ui, query: &mut String, current: &str, field: NameField) -> Option<String> {
        let takes_new_names = matches!(field.refers, Refers::Signal | Refers::DamageKind);
        let hint = if takes_new_names { "Search, or type a new name" } else { "Search" };
        let search = widgets::search_field(ui, query, hint);
        if !search.has_focus() && !search.lost_focus() {
            search.request_focus();
        }
        let mut names = known_names(self.project, self.class, field.refers);
        names.retain(|name| matches_query(name, query));
        if field.refers == Refers::Parameter {
            names.retain(|name| self.kind_of(name) == Some(ParamKind::Path));
        }
        let typed = query.trim();
        let new_name = (takes_new_names && !typed.is_empty() && !names.contains(&typed)).then_some(typed);
        if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !typed.is_empty() {
            let known = names.iter().find(|name| **name == typed).or(names.first()).copied();
            return new_name.or(known).map(str::to_owned);
        }

        let mut listed = if field.takes_parameters { self.parameters_naming(field.refers) } else { Vec::new() };
        listed.retain(|name| matches_query(name, query));
        listed.extend(new_name.map(str::to_owned));
        if field.empty.is_some() && query.is_empty() {
            listed.push(String::new());
        }
        if field.refers != Refers::Sprite {
            listed.extend(names.iter().map(ToString::to_string));
        }
        let mut chosen = None;
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for name in listed {
                let label = if name.is_empty() { field.empty.unwrap_or_default() } else { &name };
                if ui.selectable_label(name == current, label).clicked() {
                    chosen = Some(name);
                }
            }
            // One of the project's own has no built-in kin, and is most often an enemy.
            let first = if self.project.sprites.contains_key(current) { "gunner" } else { current };
            if field.refers == Refers::Sprite
                && let Some(name) = sprite_groups(ui, self.project, &names, current, first)
            {
                chosen = Some(name);
            }
        });
        chosen
    }

    /// The class's parameters that hold a name of this kind, as `$name`.
    fn parameters_naming(&self, refers: Refers) -> Vec<String> {
        let Some(class) = self.class else { return Vec::new() };
        let fitting = class.params.iter().filter(|(_, known)| known.param.kind.refers() == Some(refers));
        fitting.map(|(name, _)| format!("${name}")).collect()
    }

    fn kind_of(&self, parameter: &str) -> Option<ParamKind> {
        Some(self.class?.params.get(parameter)?.param.kind)
    }
}

/// Sprites under the names of their images: the project's own first, then the built-in ones, from the kin of `first`.
pub fn sprite_groups(ui: &mut Ui, project: &Project, names: &[&str], current: &str, first: &str) -> Option<String> {
    let mut groups: BTreeMap<(bool, String), Vec<&str>> = BTreeMap::new();
    for name in names {
        let image = project.sprite(name).map_or("", |sprite| &sprite.image);
        let stem = std::path::Path::new(image).file_stem().unwrap_or_default().to_string_lossy();
        let is_built_in = !project.sprites.contains_key(*name);
        let title = match stem.strip_prefix("builtin_") {
            _ if is_built_in && name.starts_with("pickup_") => "Built-in items".to_owned(),
            Some(kind) if is_built_in => format!("Built-in {kind}"),
            _ => words(&stem),
        };
        groups.entry((is_built_in, title)).or_default().push(name);
    }
    // An image for each sprite is usual too, and a heading for each would be no help.
    let alone = groups.extract_if(.., |(is_built_in, _), names| !is_built_in && names.len() == 1);
    let alone: Vec<_> = alone.flat_map(|(_, names)| names).collect();
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|((is_built_in, _), names)| (*is_built_in, !names.contains(&first)));
    let own = (!alone.is_empty()).then_some(("This project", &alone));
    let mut chosen = None;
    for (title, names) in own.into_iter().chain(groups.iter().map(|((_, title), names)| (title.as_str(), names))) {
        widgets::heading(ui, title, |_| {});
        chosen = sprite_grid(ui, project, names, current).or(chosen);
    }
    chosen
}

/// Thumbnails of sprites. Returns the one that was clicked.
fn sprite_grid(ui: &mut Ui, project: &Project, names: &[&str], current: &str) -> Option<String> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for name in names {
            let (rect, response) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
            if ui.is_rect_visible(rect) {
                let theme = Theme::of(ui);
                let outline =
                    if *name == current { (2.0, theme.accent) } else { (f32::from(response.hovered()), theme.accent) };
                ui.painter().rect(rect, 4.0, widgets::theme::OVER_ART.canvas, outline, egui::StrokeKind::Inside);
                SpriteArt::find(project, name).paint(ui.painter(), rect.shrink(3.0), 0, 2.0);
            }
            if response.on_hover_text(*name).clicked() {
                chosen = Some((*name).to_owned());
            }
        }
    });
    chosen
}
