//! The tester's bench: the switches that the top bar has no room for.

use curtain_runtime::{CardStart, Switch};
use egui::Ui;

use crate::context::{Command, Context};
use crate::panels::menus;

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let mut bench = cx.playtest.bench.clone();
    let levels = &cx.project.settings.difficulties;
    if !levels.is_empty() {
        ui.horizontal(|ui| {
            for (index, level) in levels.iter().enumerate() {
                let is_chosen = if bench.difficulty.is_empty() { index == 0 } else { bench.difficulty == *level };
                if ui.selectable_label(is_chosen, level).clicked() {
                    bench.difficulty.clone_from(level);
                }
            }
        });
    }
    first_card(ui, cx, &mut bench.card);
    ui.checkbox(&mut bench.invincible, "Invincible");
    ui.checkbox(&mut bench.endless_bombs, "Endless bombs");
    ui.checkbox(&mut bench.full_charge, "Full charge");
    let before = cx.playtest.moment().map_or(1, |(_, world)| world.player.lives);
    let mut lives = before;
    ui.horizontal(|ui| {
        ui.label("Lives");
        ui.add(
            egui::DragValue::new(&mut lives)
                .range(1..=99)
                .clamp_existing_to_range(false)
                .speed(0.05)
                .update_while_editing(false),
        )
        .accessible_name("Lives now");
        ui.label("Seed");
        ui.add(egui::DragValue::new(&mut bench.seed).speed(0.1))
            .accessible_name("Seed")
            .on_hover_text("Varies every random draw");
    });
    if lives != before {
        cx.playtest.throw(Switch::Lives(lives));
    }
    if bench != cx.playtest.bench {
        cx.playtest.set_bench(bench);
    }
    ui.separator();
    menus::items(ui, cx, &[Command::KillAll, Command::SkipWait, Command::SlowTime]);
    ui.separator();
    menus::items(ui, cx, &[Command::SaveReplay, Command::OpenReplay]);
}

/// Where the stage has boss cards: the one that the run begins at.
fn first_card(ui: &mut Ui, cx: &Context, chosen: &mut Option<CardStart>) {
    let Some((game, world)) = cx.playtest.moment() else { return };
    let stage = world.stage(game);
    let cards = game.cards(stage).filter(|card| stage.events[card.event].happens_at(world.difficulty));
    let cards: Vec<_> = cards.map(|card| CardStart::of(game, stage, card)).collect();
    if cards.is_empty() {
        return;
    }
    let title = format!("Begin at {}", chosen.as_ref().map_or("the start", |start| &start.card));
    ui.menu_button(title, |ui| {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            ui.selectable_value(chosen, None, "The start");
            for start in cards {
                let name = start.card.clone();
                ui.selectable_value(chosen, Some(start), name);
            }
        });
    })
    .response
    .accessible_name("Begin at");
}
