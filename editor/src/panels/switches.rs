//! The tester's everyday switches, in the top bar.

use curtain_runtime::pilot::{PilotKind, Skill};
use curtain_shared::model::{Project, Rank, Stat};
use egui::{Button, ComboBox, Ui};

use crate::context::Context;
use crate::playtest::Bench;
use crate::widgets::{Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let mut bench = cx.playtest.bench.clone();
    ship(ui, cx.project, &mut bench);
    ranks(ui, cx.project, &mut bench);
    ui.add_space(6.0);
    ui.checkbox(&mut bench.invincible, "Invincible")
        .on_hover_text("Bullets and enemies pass through, and the hits are counted (F6)");
    if bench != cx.playtest.bench {
        cx.playtest.set_bench(bench);
    }
    ui.add_space(4.0);
    pilot(ui, cx);
}

fn ship(ui: &mut Ui, project: &Project, bench: &mut Bench) {
    let flying = bench.ship_in(project);
    ui.weak("Ship");
    let ships = ComboBox::from_id_salt("ship").width(80.0).truncate().selected_text(flying.unwrap_or("none")).show_ui(
        ui,
        |ui| {
            for name in project.ship_names() {
                if ui.selectable_label(flying == Some(name), name).clicked() {
                    name.clone_into(&mut bench.ship);
                }
            }
        },
    );
    ships.response.accessible_name("Ship to fly");
}

fn ranks(ui: &mut Ui, project: &Project, bench: &mut Bench) {
    let mut ranks = bench.ranks_in(project);
    ui.spacing_mut().item_spacing.x = 2.0;
    for (stat, name) in Stat::ALL.into_iter().zip(["Speed", "Rate", "Power", "Bombs", "Auto"]) {
        let name = egui::RichText::new(name).small().weak();
        let letter = egui::RichText::new(ranks[stat].letter()).monospace();
        let label = format!("{} rank", stat.name());
        let button = ui
            .add(Button::new((name, letter)).gap(3.0))
            .accessible_name(&label)
            .on_hover_text(format!("The {label} to test with"));
        egui::Popup::menu(&button).show(|ui| {
            ui.weak(stat.name());
            for rank in Rank::ALL.into_iter().rev() {
                if ui.selectable_value(&mut ranks[stat], rank, format!("Rank {}", rank.letter())).clicked() {
                    bench.ranks = Some(ranks);
                }
            }
        });
    }
    if bench.ranks.is_some() && icon_button(ui, Icon::Reset, "Go back to the ship's own ranks").clicked() {
        bench.ranks = None;
    }
    ui.spacing_mut().item_spacing.x = 6.0;
}

fn pilot(ui: &mut Ui, cx: &mut Context) {
    ui.weak("Pilot");
    let pilot = cx.playtest.runner.script().pilot;
    let is_recorded = cx.playtest.has_recording();
    let shown = if is_recorded { "Recording".to_owned() } else { pilot_name(pilot) };
    let combo = ComboBox::from_id_salt("pilot").width(104.0).selected_text(shown);
    let pilots = combo.show_ui(ui, |ui| {
        for kind in [PilotKind::Idle, PilotKind::Shoot].into_iter().chain(Skill::ALL.map(PilotKind::Bot)) {
            if ui.selectable_label(kind == pilot && !is_recorded, pilot_name(kind)).clicked() {
                cx.playtest.set_pilot(kind);
            }
        }
    });
    let help = "Who plays the run that the timeline shows. Idle and Shoot never dodge, so nothing hurts them. Choosing a pilot forgets the recording.";
    pilots.response.accessible_name("Pilot").on_hover_text(help);
}

pub fn pilot_name(pilot: PilotKind) -> String {
    match pilot {
        PilotKind::Idle => "Idle".to_owned(),
        PilotKind::Shoot => "Shoot".to_owned(),
        PilotKind::Bot(skill) => format!("{} bot", skill.label()),
    }
}
