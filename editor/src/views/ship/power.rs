//! A ship's emitters against the Power ranks.

use curtain_shared::model::{Button, Emitter, Rank};
use curtain_shared::part::Part;
use curtain_shared::path;
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Rect, RichText, Ui, vec2};

use super::find_all;
use crate::context::Context;
use crate::edits::parts::behaviour_mut;
use crate::form::describe;
use crate::playtest::preview::Measured;
use crate::views::page;
use crate::widgets::{self, Icon};

pub fn show(ui: &mut Ui, cx: &mut Context, owner: &Part, measured: Option<&Measured>) {
    let about = "Each rank as it fires, with its damage per second to a target straight ahead.";
    page(ui, "Power", about, |ui| {
        show_powers(ui, measured);
        power_grid(ui, cx, owner);
    });
}

/// It takes the same room while the ship is being measured.
fn show_powers(ui: &mut Ui, measured: Option<&Measured>) {
    ui.columns(Rank::ALL.len(), |columns| {
        for (index, ui) in columns.iter_mut().enumerate() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 170.0));
            let mut damage = "…".to_owned();
            if let Some(measured) = measured {
                let (world, per_second) = &measured.powers[index];
                paint_line_of_fire(ui, rect, &Moment::still(&measured.game, world));
                damage = format!("{per_second:.1} hp/s");
            }
            ui.vertical_centered(|ui| {
                ui.strong(Rank::ALL[index].letter());
                ui.add(egui::Label::new(RichText::new(damage).size(12.0)).truncate());
            });
        }
    });
    ui.add_space(10.0);
}

/// The part between the ship and its target, cut from the middle of the playfield.
fn paint_line_of_fire(ui: &mut Ui, rect: Rect, moment: &Moment) {
    let field = moment.game.playfield;
    let scale = rect.height() / (field.y * 0.62);
    let size = vec2(field.x, field.y) * scale;
    let screen = Screen::new(Rect::from_min_size(rect.center_bottom() - size * vec2(0.5, 0.96), size), scale);
    let clipped = widgets::clipped_to(ui, rect);
    screen.paint_world(&clipped, moment);
}

fn power_grid(ui: &mut Ui, cx: &mut Context, owner: &Part) {
    egui::Grid::new("power").striped(true).min_col_width(20.0).show(ui, |ui| {
        for rank in Rank::ALL {
            ui.strong(format!(" {}", rank.letter()));
        }
        ui.strong("Emitter");
        ui.end_row();
        for (number, (path, emitter)) in find_all::<Emitter>(cx, owner).into_iter().enumerate() {
            let fires = |rank: &Rank| emitter.ranks.is_empty() || emitter.ranks.contains(rank);
            let mut ranks = Vec::new();
            for rank in Rank::ALL {
                let mut on = fires(&rank);
                widgets::checkbox(ui, &mut on, &format!("Emitter {} at rank {}", number + 1, rank.letter()));
                if on {
                    ranks.push(rank);
                }
            }
            if ranks.is_empty() {
                cx.notice("An emitter fires at one rank at least. Remove it in the inspector instead.");
            } else if !ranks.iter().copied().eq(Rank::ALL.into_iter().filter(fires)) {
                cx.replace(
                    "Change ranks",
                    [&path[..], &["ranks".into()]].concat(),
                    if ranks.len() == Rank::ALL.len() { Vec::new() } else { ranks },
                );
            }
            if ui.link(describe(emitter)).clicked() {
                cx.workspace.go_to(cx.project, &path);
            }
            ui.end_row();
        }
    });
    if ui.add(widgets::labelled_button(Icon::Add, "Add an emitter")).clicked() {
        let owner = owner.clone();
        cx.edit("Add emitter", move |project, workspace| {
            let Some(class) = behaviour_mut(project, &owner) else { return };
            class.emitters.push(Emitter { button: Some(Button::Shoot), ..Emitter::default() });
            let path = [owner.path(), path!["behaviour", "emitters", class.emitters.len() - 1]].concat();
            workspace.go_to(project, &path);
        });
    }
}
