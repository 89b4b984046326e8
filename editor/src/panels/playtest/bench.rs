//! The tester's bench: the switches that the top bar has no room for.

use curtain_runtime::{CardStart, Setup, Switch};
use egui::{DragValue, Ui};

use crate::context::{Command, Context};
use crate::panels::menus;
use crate::playtest::Bench;
use crate::words::rounded;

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
            DragValue::new(&mut lives)
                .range(1..=99)
                .clamp_existing_to_range(false)
                .speed(0.05)
                .update_while_editing(false),
        )
        .accessible_name("Lives now");
        ui.label("Seed");
        ui.add(DragValue::new(&mut bench.seed).speed(0.1))
            .accessible_name("Seed")
            .on_hover_text("Varies every random draw, and which player the bot is");
    });
    if lives != before {
        cx.playtest.throw(Switch::Lives(lives));
    }
    ui.separator();
    variables(ui, cx, &mut bench);
    carried(ui, cx, &mut bench);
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

fn variables(ui: &mut Ui, cx: &mut Context, bench: &mut Bench) {
    let declared = &cx.project.settings.variables;
    let values = cx.playtest.moment().map(|(_, world)| world.variables.clone()).unwrap_or_default();
    if declared.is_empty() {
        return;
    }
    egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
        egui::Grid::new("variables").min_col_width(56.0).show(ui, |ui| {
            ui.label("");
            ui.weak("At the start");
            ui.weak("Now");
            ui.end_row();
            for (index, ((name, variable), now)) in (0..).zip(declared.iter().zip(values)) {
                ui.label(name).on_hover_text(&variable.help);
                let mut edited = |mut value: f64, when: &str| {
                    let range = variable.range();
                    let speed = ((range.end() - range.start()) / 200.0).min(0.5);
                    let field = DragValue::new(&mut value)
                        .range(range)
                        .speed(speed)
                        .custom_formatter(|value, _| rounded(value));
                    let field = field.clamp_existing_to_range(false).update_while_editing(false);
                    ui.add(field).accessible_name(format!("{name} {when}")).changed().then_some(value)
                };
                if let Some(value) =
                    edited(bench.variables.get(name).copied().unwrap_or(variable.initial), "at the start")
                {
                    bench.variables.insert(name.clone(), value);
                }
                if let Some(to) = edited(now, "now") {
                    cx.playtest.throw(Switch::Variable { index, to });
                }
                ui.end_row();
            }
        });
    });
}

fn carried(ui: &mut Ui, cx: &mut Context, bench: &mut Bench) {
    menus::items(ui, cx, &[Command::CarryIn]);
    if let Some(lives) = bench.lives {
        ui.weak(format!("Carried in: score {}, lives {lives}", bench.score));
    }
    let has_own_start = bench.lives.is_some() || !bench.variables.is_empty();
    if has_own_start && ui.link("Start afresh").clicked() {
        *bench = bench.clone().starting_as(&Setup::default());
    }
}
