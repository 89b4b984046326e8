//! The look of the editor, and the small pieces that every panel uses.

pub mod event_icon;
pub mod gesture;
pub mod icons;
mod scrubber;
pub mod sheet;
pub mod theme;

use egui::{Align, Button, Color32, Layout, Pos2, Rect, Response, RichText, Sense, Stroke, Ui, vec2};

pub use icons::Icon;
pub use scrubber::Scrubber;
pub use theme::Theme;

/// A button that shows only an icon. `name` is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    let button = Button::new(icon.image()).image_tint_follows_text_color(true).selected(on).frame_when_inactive(on);
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(3.0, 3.0);
        ui.add(button).accessible_name(name).on_hover_text(name)
    })
    .inner
}

pub fn labelled_button(icon: Icon, text: &str) -> Button<'_> {
    Button::new((icon.image(), text)).image_tint_follows_text_color(true)
}

/// A box with no text of its own. Its outline keeps it from fading into the panel while it is empty.
pub fn checkbox(ui: &mut Ui, on: &mut bool, name: &str) -> Response {
    let outline = Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.6));
    let before = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke, outline);
    let response = ui.checkbox(on, "").accessible_name(name);
    ui.visuals_mut().widgets.inactive.bg_stroke = before;
    response
}

/// The button that a dialog or a panel is there for.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let theme = Theme::of(ui);
    ui.add(Button::new(RichText::new(text).color(theme.on_accent)).fill(theme.accent))
}

/// A small title, with room for buttons at the right.
pub fn heading(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    egui::Label::new(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(0.8).weak())
                        .truncate(),
                );
            });
        });
    });
}

/// What an empty panel says: what to do next.
pub fn empty_state(ui: &mut Ui, text: &str) {
    ui.add_space((ui.available_height() * 0.3).min(60.0));
    ui.vertical_centered(|ui| ui.add(egui::Label::new(RichText::new(text).weak()).wrap()));
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).wrap());
}

/// One of a row of tabs. Says whether it was chosen.
pub fn tab(ui: &mut Ui, text: &str, selected: bool) -> bool {
    let text = if selected { RichText::new(text).strong() } else { RichText::new(text).weak() };
    let response = ui.add(Button::new(text).frame_when_inactive(false));
    if selected {
        ui.painter().hline(
            response.rect.x_range().shrink(4.0),
            response.rect.bottom(),
            Stroke::new(2.0, Theme::of(ui).accent),
        );
    }
    response.clicked()
}

/// A list to choose one of some values from. `name` is what a screen reader says.
pub fn choice<T: Copy + PartialEq, L: Into<egui::WidgetText>>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    options: &[T],
    label: impl Fn(T) -> L,
) -> Response {
    let shown = egui::ComboBox::from_id_salt(name).width(width).selected_text(label(*value)).show_ui(ui, |ui| {
        for option in options {
            ui.selectable_value(value, *option, label(*option).into());
        }
    });
    shown.response.accessible_name(name)
}

/// Says whether it was clicked.
pub fn icon_button_if(ui: &mut Ui, is_enabled: bool, icon: Icon, name: &str) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name)).inner.clicked()
}

/// Draws in a rectangle, and nowhere beyond it.
pub fn clipped_to(ui: &mut Ui, rect: Rect) -> Ui {
    let mut child = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    child.shrink_clip_rect(rect);
    child
}

/// A text field that reports its text only once the user has finished typing.
pub fn committed_text(
    ui: &mut Ui,
    text: &str,
    name: &str,
    style: impl FnOnce(egui::TextEdit) -> egui::TextEdit,
) -> (Response, Option<String>) {
    let id = ui.auto_id_with(name);
    let mut typed = match ui.data(|data| data.get_temp::<String>(id)) {
        Some(typed) if ui.memory(|memory| memory.had_focus_last_frame(id)) => typed,
        _ => text.to_owned(),
    };
    let response = ui.add(style(egui::TextEdit::singleline(&mut typed).id(id))).accessible_name(name);
    let is_done = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) && typed != text;
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (response, is_done.then_some(typed))
}

pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    // A menu would take its margin away.
    let field = egui::TextEdit::singleline(text).hint_text(hint).margin(vec2(6.0, 2.0));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(hint)
}

/// Whether `text` holds every word of `query`, in any letter case.
pub fn matches_query(text: &str, query: &str) -> bool {
    query.is_empty() || query.to_lowercase().split_whitespace().all(|word| text.to_lowercase().contains(word))
}

/// A point to drag. While it is dragged, the response's pointer position is where it should go.
pub fn handle(ui: &Ui, at: Pos2, name: &str, colour: Color32) -> Response {
    let response =
        ui.interact(Rect::from_center_size(at, vec2(14.0, 14.0)), ui.scope_id().with(name), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let radius = if response.hovered() || response.dragged() { 6.0 } else { 4.5 };
    ui.painter().circle(at, radius, colour, Stroke::new(1.5, Color32::from_black_alpha(200)));
    response.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text(name)
}

pub fn dragged_to(response: &Response) -> Option<Pos2> {
    if response.dragged_by(egui::PointerButton::Primary) { response.interact_pointer_pos() } else { None }
}

/// Where the pointer is while the primary button is down on a widget, or has just clicked it.
pub fn primary_pointer(ui: &Ui, response: &Response) -> Option<Pos2> {
    let is_primary = response.clicked() || ui.input(|input| input.pointer.primary_down());
    if is_primary { response.interact_pointer_pos() } else { None }
}

/// An area to draw on and point at, with a name for screen readers and tests.
pub fn canvas(ui: &mut Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
    ui.advance_cursor_after_rect(rect);
    response
}

/// Text on a small plate, legible over any picture. Returns the plate.
pub fn pill(painter: &egui::Painter, at: Pos2, anchor: egui::Align2, text: &str, fill: Color32, ink: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(11.5), ink);
    let plate = anchor.anchor_size(at, galley.size() + vec2(8.0, 3.0));
    painter.rect_filled(plate, 3.0, fill);
    painter.galley(plate.min + vec2(4.0, 1.5), galley, ink);
    plate
}
