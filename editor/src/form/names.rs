//! Choosing a sprite, a sound, a class or anything else by its name.

use curtain_shared::model::{ParamKind, Project};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::known_names;
use curtain_view::art::SpriteArt;
use egui::{Popup, PopupCloseBehavior, Rect, RichText, Sense, Ui, vec2};

use super::{Ask, Form};
use crate::widgets::{self, Icon, Theme, icon_button, matches_query};

const THUMBNAIL: f32 = 44.0;

impl Form<'_> {
    /// `empty` is what no name means, if it may have none. With `takes_parameters`, the class's parameters of this kind are offered as well.
    pub(super) fn name(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        label: &str,
        refers: Refers,
        empty: Option<&str>,
        takes_parameters: bool,
    ) {
        let parameter = text.strip_prefix('$').and_then(|name| self.class?.params.get(name)?.value.as_text());
        let actual = parameter.unwrap_or(text).to_owned();
        ui.spacing_mut().item_spacing.x = 2.0;
        match refers {
            _ if actual.is_empty() => {}
            Refers::Sprite => SpriteArt::find(self.project, &actual).paint(
                &ui.painter().clone(),
                ui.allocate_space(vec2(20.0, 20.0)).1,
                0,
                1.0,
            ),
            Refers::Sound if icon_button(ui, Icon::Sound, &format!("Listen to {label}")).clicked() => {
                self.asks.push(Ask::Listen(actual));
            }
            Refers::Class if icon_button(ui, Icon::Class, &format!("Open {actual}")).clicked() => {
                self.asks.push(Ask::OpenClass(actual));
            }
            _ => {}
        }
        let shown = if text.is_empty() {
            RichText::new(empty.unwrap_or("choose…")).weak()
        } else {
            RichText::new(text.rsplit('/').next().unwrap_or(text))
        };
        let button =
            egui::Button::new(shown).right_text(Icon::Down.image()).image_tint_follows_text_color(true).truncate();
        let button = ui.add_sized(vec2(ui.available_width(), 20.0), button).accessible_name(label);
        let popup = Popup::menu(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .width(if refers == Refers::Sprite { 330.0 } else { 220.0 });
        popup.show(|ui| {
            let query_id = button.id.with("query");
            let mut query = if button.clicked() {
                String::new()
            } else {
                ui.data(|data| data.get_temp(query_id)).unwrap_or_default()
            };
            let is_free = matches!(refers, Refers::Signal | Refers::DamageKind);
            let search =
                widgets::search_field(ui, &mut query, if is_free { "Search, or type a new name" } else { "Search" });
            if !search.has_focus() && !search.lost_focus() {
                search.request_focus();
            }
            ui.data_mut(|data| data.insert_temp(query_id, query.clone()));

            let mut names = known_names(self.project, self.class, refers);
            names.retain(|name| {
                matches_query(name, &query)
                    && (refers != Refers::Parameter || self.kind_of(name) == Some(ParamKind::Path))
            });
            let params = self
                .class
                .into_iter()
                .flat_map(|class| &class.params)
                .filter(|(_, known)| takes_parameters && known.param.kind.refers() == Some(refers));
            let mut extras: Vec<_> =
                params.map(|(name, _)| format!("${name}")).filter(|name| matches_query(name, &query)).collect();
            extras.extend(
                Some(query.trim().to_owned())
                    .filter(|new| is_free && !new.is_empty() && !names.contains(&new.as_str())),
            );
            let entered =
                search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !query.is_empty();
            let best = names.iter().find(|name| **name == query).or(names.first()).map(|name| (*name).to_owned());
            let mut chosen = if is_free { extras.last().cloned().or(best) } else { best }.filter(|_| entered);
            extras.extend((empty.is_some() && query.is_empty()).then(String::new));

            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                let listed =
                    extras.iter().map(String::as_str).chain(names.iter().copied().filter(|_| refers != Refers::Sprite));
                for name in listed {
                    if ui
                        .selectable_label(name == text, if name.is_empty() { empty.unwrap_or_default() } else { name })
                        .clicked()
                    {
                        chosen = Some(name.to_owned());
                    }
                }
                if refers == Refers::Sprite {
                    chosen = sprite_grid(ui, self.project, &names, text).or(chosen.take());
                }
            });
            if let Some(name) = chosen {
                *text = name;
                self.note_change(label);
                ui.close();
            }
        });
    }

    fn kind_of(&self, parameter: &str) -> Option<ParamKind> {
        Some(self.class?.params.get(parameter)?.param.kind)
    }
}

/// Thumbnails of sprites. Returns the one that was clicked.
pub fn sprite_grid(ui: &mut Ui, project: &Project, names: &[&str], current: &str) -> Option<String> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for name in names {
            let (rect, response): (Rect, _) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
            if ui.is_rect_visible(rect) {
                let theme = Theme::of(ui);
                let outline =
                    if *name == current { (2.0, theme.accent) } else { (f32::from(response.hovered()), theme.accent) };
                ui.painter().rect(rect, 4.0, widgets::theme::OVER_ART.canvas, outline, egui::StrokeKind::Inside);
                SpriteArt::find(project, name).paint(ui.painter(), rect.shrink(3.0), 0, 2.0);
            }
            chosen = response.on_hover_text(*name).clicked().then(|| (*name).to_owned()).or(chosen.take());
        }
    });
    chosen
}
