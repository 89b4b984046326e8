//! The looping preview of a class, a ship or a wave.

use curtain_runtime::Buttons;
use curtain_shared::model::{Button, Generator, Role};
use curtain_shared::part::{Folder, Part};
use curtain_view::hud;
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Rect, Response, Ui};

use super::playtest::{overlays, top_screen};
use crate::context::{Context, Piece};
use crate::playtest::preview::{Opening, Preview, Subject};
use crate::widgets::{self, Icon, icon_button};

const FOOTER: f32 = 48.0;

/// In place of the playtest, while a class or a ship is open.
pub fn show(ui: &mut Ui, cx: &mut Context, preview: &mut Preview, owner: &Part) {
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
    preview.follow(ui.ctx(), cx.build, subject, Opening { buttons: own_buttons, ..Opening::default() });
    preview.animate(ui.ctx());

    widgets::heading(ui, "Live preview", |ui| {
        if icon_button(ui, Icon::Reset, "Start the preview again").clicked() {
            preview.restart();
        }
        let (icon, name) =
            if preview.paused { (Icon::Play, "Run the preview") } else { (Icon::Pause, "Pause the preview") };
        if icon_button(ui, icon, name).clicked() {
            preview.paused = !preview.paused;
        }
    });
    let space = ui.available_rect_before_wrap();
    let Some(picture) = picture(ui, cx, preview, space.with_max_y(space.bottom() - FOOTER)) else { return };
    let mut footer = ui.new_child(egui::UiBuilder::new().max_rect(space.with_min_y(picture.rect.bottom() + 5.0)));
    footer.shrink_clip_rect(space.expand(2.0));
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

/// A wave, or nothing, against the ship and the ranks that the tester has chosen, in the open stage's field.
pub fn subject(cx: &Context, wave: Option<(Generator, f64)>) -> Subject {
    let bench = &cx.playtest.bench;
    Subject {
        wave,
        ship: bench.ship_in(cx.project).unwrap_or_default().to_owned(),
        ranks: bench.ranks,
        orientation: cx.stage().map(|stage| stage.scrolls).unwrap_or_default(),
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
    paint(ui, cx, &screen, &moment);
    if response.hovered() {
        cx.workspace.hint = "Drag to move the ship";
    }
    if let Some(at) = response.interact_pointer_pos() {
        preview.dummy.target = Some(screen.to_playfield(at));
    }
    Some(response)
}

pub fn paint(ui: &Ui, cx: &Context, screen: &Screen, moment: &Moment) {
    screen.paint_world(ui, moment);
    if cx.options.hitboxes {
        overlays::paint_hitboxes(&screen.painter(ui), screen, moment);
    }
    screen.paint_hud(ui, moment);
}
