//! The looping preview of a class, a ship or a wave.

use curtain_runtime::{Buttons, TICKS_PER_SECOND};
use curtain_shared::model::{Button, Generator, Role};
use curtain_shared::part::{Folder, Part};
use curtain_view::hud;
use curtain_view::scene::Moment;
use egui::{Align2, FontId, Frame, Panel, Rect, Response, Sense, Ui, vec2};

use super::playtest::{overlays, top_screen};
use crate::context::{Context, Piece};
use crate::playtest::preview::{Opening, Preview, Subject};
use crate::widgets::{self, Scrubber, Theme};

const STATES_HEIGHT: f32 = 18.0;
const FOOTER: f32 = STATES_HEIGHT + Scrubber::HEIGHT + 70.0;

/// The section "Hitbox and aim" takes this much.
const HANDLES_HEIGHT: f32 = 242.0;
/// A panel of this height has room for it under the preview.
pub const HEIGHT_FOR_HANDLES: f32 = 780.0;

/// In place of the playtest, while a class or a ship is open.
pub fn show(ui: &mut Ui, cx: &mut Context, preview: &mut Preview, owner: &Part, with_handles: bool) {
    if with_handles {
        let panel = Panel::bottom("handles").frame(Frame::NONE).resizable(false).exact_size(HANDLES_HEIGHT);
        panel.show_separator_line(false).show(ui, |ui| super::inspector::show_handles(ui, cx, owner));
    }
    let Part::Named(folder, name) = owner else { return };
    let project = cx.project;
    let mut subject = subject(cx, None);
    let mut own_buttons = Buttons::default();
    if *folder == Folder::Ships {
        subject.ship.clone_from(name);
        own_buttons = own_buttons.with(Button::Shoot, true);
    } else if project.class(name).is_some_and(|class| class.class().role == Role::Bomb) {
        own_buttons = own_buttons.with(Button::Bomb, true);
        subject.bomb.clone_from(name);
    } else {
        subject.wave = Some((Generator { class: name.clone(), ..Generator::default() }, subject.middle(project)));
    }
    if subject.wave.is_some()
        && let Piece::State(state) = &cx.workspace.piece
        && let Some(class) = project.class(name)
        && class.states.get_index_of(state.as_str()).is_some_and(|index| index != class.start())
    {
        subject.state.clone_from(state);
    }
    preview.follow(
        ui.ctx(),
        cx.build,
        subject,
        Opening { buttons: own_buttons, wants_outline: true, ..Opening::default() },
    );
    preview.animate(ui.ctx());

    widgets::heading(ui, "Live preview", |_| {});
    let space = ui.available_rect_before_wrap();
    let Some(picture) = picture(ui, cx, preview, space.with_max_y(space.bottom() - FOOTER)) else { return };
    let mut footer = ui.new_child(egui::UiBuilder::new().max_rect(space.with_min_y(picture.rect.bottom() + 5.0)));
    footer.shrink_clip_rect(space.expand(2.0));
    timeline(&mut footer, preview);
    footer.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        super::menus::transport_buttons(ui, cx, preview.paused);
        ui.add_space(8.0);
        ui.monospace(format!("{:5.2} s", preview.age() as f32 / TICKS_PER_SECOND as f32));
    });
    footer.horizontal_wrapped(|ui| {
        ui.weak("The ship uses");
        let buttons = &mut preview.dummy.buttons;
        for (button, label) in [(Button::Shoot, "shoot"), (Button::Special, "special"), (Button::Bomb, "bomb")] {
            if ui.add(egui::Button::new(label).selected(buttons.has(button))).clicked() {
                *buttons = buttons.with(button, !buttons.has(button));
            }
        }
    });
    ui.advance_cursor_after_rect(space);
}

/// The states that it goes through, over the scrubber.
fn timeline(ui: &mut Ui, preview: &mut Preview) {
    let outline = preview.outline();
    let (strip, response) = ui.allocate_exact_size(vec2(ui.available_width(), STATES_HEIGHT), Sense::hover());
    let x_of = |age: u32| strip.left() + age as f32 / outline.bullets.len().max(1) as f32 * strip.width();
    for (index, (name, ages)) in outline.states.iter().enumerate() {
        let span = Rect::from_x_y_ranges(x_of(ages.start)..=x_of(ages.end), strip.y_range());
        let fill = Theme::of(ui).scrolling.gamma_multiply(if index % 2 == 0 { 0.5 } else { 0.28 });
        let painter = ui.painter_at(span);
        painter.rect_filled(span, 0.0, fill);
        if span.width() > 22.0 {
            let at = span.left_center() + vec2(3.0, 0.0);
            painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.0), ui.visuals().strong_text_color());
        }
        if response.hover_pos().is_some_and(|at| span.contains(at)) {
            response.clone().on_hover_text_at_pointer(name);
        }
    }
    ui.add_space(-ui.spacing().item_spacing.y);
    let scrubber = Scrubber {
        name: "Preview scrubber",
        length: outline.length(),
        playhead: preview.age(),
        bullets: &outline.bullets,
    };
    if let Some(age) = scrubber.show(ui) {
        preview.seek(age);
    }
}

/// A wave, or nothing, against the ship and the ranks that the tester has chosen, in the open stage's field.
pub fn subject(cx: &Context, wave: Option<(Generator, f64)>) -> Subject {
    let bench = &cx.playtest.bench;
    Subject {
        wave,
        ship: bench.ship_in(cx.project).unwrap_or_default().to_owned(),
        ranks: bench.ranks,
        orientation: cx.orientation(),
        columns: cx.stage().map(|stage| stage.field_columns(&cx.project.settings)),
        ..Subject::default()
    }
}

/// Draws a preview at the top of `space`. Dragging in it moves the dummy ship.
pub fn picture(ui: &mut Ui, cx: &mut Context, preview: &mut Preview, space: Rect) -> Option<Response> {
    let Some((game, world)) = preview.moment() else {
        // It keeps its room while it is compiled, so that nothing below it jumps.
        let mut room = ui.new_child(egui::UiBuilder::new().max_rect(space));
        if let Some(cause) = preview.failure() {
            widgets::empty_state(&mut room, cause);
        }
        ui.advance_cursor_after_rect(space);
        return None;
    };
    let moment = Moment { progress: preview.progress(), ..Moment::still(game, world) };
    let screen = top_screen(ui, space, game, &game.project.hud).showing(&moment);
    let response = widgets::canvas(ui, hud::with_panels(screen.rect, &game.project.hud), "Preview");
    screen.paint_world(ui, &moment);
    if cx.options.hitboxes {
        overlays::paint_hitboxes(&screen.painter(ui), &screen, &moment);
    }
    screen.paint_hud(ui, &moment);
    if response.hovered() {
        cx.workspace.hint = "Drag to move the ship";
    }
    if let Some(at) = response.interact_pointer_pos() {
        preview.dummy.target = Some(screen.to_playfield(at));
    }
    Some(response)
}
