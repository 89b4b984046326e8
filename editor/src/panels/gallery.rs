//! Every pattern with its picture, to open or to use in a state.

use curtain_shared::model::{Button, Orientation};
use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use egui::{Align2, Color32, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, vec2};

use crate::context::{Context, Piece, View};
use crate::edits::{parts, steps};
use crate::playtest::preview::Pictures;
use crate::widgets::theme::{OVER_ART, PLATE};
use crate::widgets::{self, Theme};

#[derive(Default)]
pub struct Gallery {
    pub pictures: Pictures,
    query: String,
}

/// The pattern that is being dragged out of the gallery.
pub struct DraggedPattern(pub String);

const CAPTION: f32 = 24.0;

impl Gallery {
    pub fn toolbar(&mut self, ui: &mut Ui, cx: &Context) {
        ui.allocate_ui(vec2(170.0, 20.0), |ui| widgets::search_field(ui, &mut self.query, "Search the patterns"));
        let hint = match destination(cx) {
            Some((_, Piece::State(state))) => format!("Drag a pattern onto a state. Use adds it to {state}."),
            Some(_) => "Drag a pattern onto a state. Use makes it run in every state.".to_owned(),
            None => "Click a pattern to open it. To use one, open a class or a ship of the project.".to_owned(),
        };
        ui.add(egui::Label::new(RichText::new(hint).weak()).truncate());
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let project = cx.project;
        let mut offered = Vec::new();
        for name in project.pattern_names() {
            let Some(pattern) = parts::pattern(project, name) else { continue };
            if !pattern.is_helper && widgets::matches_query(&format!("{name} {}", pattern.help), &self.query) {
                offered.push((name, pattern.help.as_str()));
            }
        }
        if offered.is_empty() {
            return widgets::empty_state(ui, "No pattern matches.");
        }
        // The tiles fill each row, and the top of a second row shows that there are more.
        let gap = ui.spacing().item_spacing.x;
        let width = ui.available_width() - 8.0;
        let largest = (ui.available_height() - CAPTION - 14.0).clamp(104.0, 170.0);
        let side = (width / (width / (largest + gap)).ceil() - gap).floor().max(60.0);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (name, help) in offered {
                    self.tile(ui, cx, name, help, side);
                }
            });
        });
    }

    fn tile(&mut self, ui: &mut Ui, cx: &mut Context, name: &str, help: &str, side: f32) {
        let (_, rect) = ui.allocate_space(vec2(side, side + CAPTION));
        let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + side);
        let response = ui.interact(picture, ui.scope_id().with(("tile", name)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Pattern {name}")));
        response.dnd_set_drag_payload(DraggedPattern(name.to_owned()));
        if !ui.is_rect_visible(rect) {
            return;
        }
        ui.painter().rect_filled(picture, 5.0, OVER_ART.canvas);
        let mut inside = widgets::clipped_to(ui, picture);
        match self.pictures.of(ui.ctx(), cx.build, name) {
            Some(Ok(texture)) => {
                let image = egui::Image::new(texture).fit_to_exact_size(picture.size());
                let image = match cx.orientation() {
                    Orientation::Up => image.corner_radius(5.0),
                    Orientation::Right => image.rotate(std::f32::consts::FRAC_PI_2, vec2(0.5, 0.5)),
                };
                inside.add(image.alt_text(format!("Picture of {name}")));
            }
            Some(Err(cause)) => _ = inside.add(egui::Label::new(RichText::new(cause).color(OVER_ART.error)).wrap()),
            None => {}
        }
        if response.hovered() || cx.workspace.view == View::Pattern(name.to_owned()) {
            ui.painter().rect_stroke(picture, 5.0, (2.0, Theme::of(ui).accent), StrokeKind::Inside);
        }
        if cx.project.patterns.contains_key(name) {
            widgets::pill(ui.painter(), picture.min + vec2(4.0, 4.0), Align2::LEFT_TOP, "yours", PLATE, Color32::WHITE);
        }
        if let Some(pointer) = widgets::dragged_to(&response) {
            let above = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
            widgets::pill(&above, pointer + vec2(14.0, 6.0), Align2::LEFT_TOP, name, PLATE, Color32::WHITE);
        }
        if response.clicked() {
            cx.workspace.open(View::Pattern(name.to_owned()));
        }
        response.on_hover_text(format!("{name}\n{help}").trim_end());
        show_caption(ui, cx, caption, name);
    }
}

fn show_caption(ui: &mut Ui, cx: &mut Context, rect: Rect, name: &str) {
    // Its own id, or a picture that arrives during a click would change the button's.
    let builder = UiBuilder::new().scope_id(ui.scope_id().with(("caption", name)));
    let mut ui = ui.new_child(builder.max_rect(rect).layout(egui::Layout::right_to_left(egui::Align::Center)));
    if let Some((owner, piece)) = destination(cx)
        && ui.small_button("Use").accessible_name(format!("Use {name}")).clicked()
    {
        use_pattern(cx, owner, piece, name);
    }
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(egui::Label::new(name).truncate()));
}

/// Where Use puts a pattern: in the selected state of the open class or ship, or else in its first.
fn destination(cx: &Context) -> Option<(Part, Piece)> {
    let owner = cx.workspace.view.owner().filter(|owner| owner.is_in(cx.project))?;
    if !matches!(cx.workspace.piece, Piece::Whole | Piece::Part(_)) {
        return Some((owner, cx.workspace.piece.clone()));
    }
    let class = parts::resolve(cx.project, &owner)?;
    let start = class.states.get_index(class.start());
    Some((owner, start.map_or(Piece::AnyState, |(name, _)| Piece::State((*name).to_owned()))))
}

/// Has a state, or every state, run a pattern. An inherited state is overridden for that.
pub fn use_pattern(cx: &mut Context, owner: Part, piece: Piece, pattern: &str) {
    let Some(class) = parts::resolve(cx.project, &owner) else { return };
    let state = match piece {
        Piece::State(name) => class.states.get(name.as_str()).map(|(_, state)| (name.clone(), (*state).clone())),
        Piece::Whole | Piece::AnyState | Piece::Part(_) => None,
    };
    let is_on_card = state.as_ref().is_some_and(|(_, state)| state.card.is_some());
    let mut used = steps::lasting_use(cx.project, pattern, is_on_card);
    if matches!(owner, Part::Named(Folder::Ships, _)) {
        used.button = Some(Button::Shoot);
    }
    cx.edit("Use a pattern", move |project, workspace| {
        let Some(class) = parts::behaviour_mut(project, &owner) else { return };
        let (way, list) = match state {
            Some((name, state)) => {
                (path!["states", name.as_str()], &mut class.states.entry(name).or_insert(state).patterns)
            }
            None => (Vec::new(), &mut class.patterns),
        };
        list.push(used);
        let path = [parts::behaviour_path(&owner), way, path!["patterns", list.len() - 1]].concat();
        workspace.go_to(project, &path);
    });
}
