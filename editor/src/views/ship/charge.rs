//! A ship's charge: presets, its curve, and the order of its releases.

use curtain_shared::builtin::builtin;
use curtain_shared::model::{Condition, Ship, Transition};
use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Group, Reflect};
use egui::Ui;
use egui_plot::{HLine, Line, Plot, PlotPoints, VLine};

use super::find_all;
use crate::context::Context;
use crate::edits::making::with_charge_of;
use crate::form::describe;
use crate::playtest::preview::Measured;
use crate::views::page;
use crate::widgets::{self, Icon, Theme};

pub fn show(ui: &mut Ui, cx: &mut Context, name: &str, ship: &Ship, measured: Option<&Measured>) {
    page(ui, "Charge", "Points build up, and transitions and emitters spend them.", |ui| {
        charge(ui, cx, name, ship, measured);
    });
}

fn charge(ui: &mut Ui, cx: &mut Context, name: &str, ship: &Ship, measured: Option<&Measured>) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Use a preset");
        for (preset_name, preset) in builtin().ships.iter().filter(|(_, preset)| preset.charge.is_some()) {
            if ui
                .button(&preset.title)
                .accessible_name(format!("{preset_name} preset"))
                .on_hover_text(&preset.description)
                .clicked()
            {
                cx.replace("Use a charge preset", path!["ships", name], with_charge_of(ship, preset));
            }
        }
    });
    if let Some(rules) = ship.charge {
        plot_charge(ui, rules.limit, measured);
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    cx.edit_in_form(cx.form(path!["ships", name]), ship, |form, draft| {
        form.fields_in(ui, draft, |group| group == Group::Charge);
    });
    ui.add_space(8.0);
    releases(ui, cx, &Part::Named(Folder::Ships, name.to_owned()));
}

fn plot_charge(ui: &mut Ui, limit: u32, measured: Option<&Measured>) {
    let theme = Theme::of(ui);
    let plot = Plot::new("charge").height(130.0).include_y(0.0).include_y(limit);
    plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).show(ui, |plot| {
        let Some(Measured { ship, game, charge, .. }) = measured else { return };
        for cost in game.find_ship(ship).map_or(&[][..], |ship| &game.ships[ship].thresholds) {
            plot.hline(HLine::new("cost", *cost).color(theme.waiting).style(egui_plot::LineStyle::dashed_loose()));
        }
        let points: PlotPoints =
            charge.iter().enumerate().map(|(tick, points)| [tick as f64, f64::from(*points)]).collect();
        plot.line(Line::new("points", points).color(theme.accent).width(2.0));
        plot.vline(VLine::new("release", (charge.len() / 2) as f64 - 1.0).color(theme.stopped).width(1.5));
    });
    widgets::note(
        ui,
        "Points by tick, from the game itself: attack is held up to the red line, then let go. Dashed lines are costs.",
    );
}

/// The transitions that spend charge or wait for a release, in the order in which they are tried.
fn releases(ui: &mut Ui, cx: &mut Context, owner: &Part) {
    widgets::heading(ui, "Releases, in the order they are tried", |_| {});
    let mut found = find_all::<Transition>(cx, owner);
    found.retain(|(_, transition)| transition.cost > 0 || matches!(transition.when, Condition::Released(_)));
    if found.is_empty() {
        widgets::note(ui, "None yet. The Buster preset adds a medium and a strong shot.");
    }
    for (number, (path, transition)) in found.iter().enumerate() {
        ui.horizontal(|ui| {
            // It can swap with the one before it, if both are in the same list.
            let earlier =
                found[..number].last().filter(|(other, _)| other[..other.len() - 1] == path[..path.len() - 1]);
            let name = format!("Try release {} earlier", number + 1);
            if widgets::icon_button_if(ui, earlier.is_some(), Icon::Up, &name)
                && let Some((earlier_path, earlier)) = earlier
            {
                cx.replace("Order the releases", earlier_path.clone(), (*transition).clone());
                cx.replace("Order the releases", path.clone(), (*earlier).clone());
            }
            let mut cost = transition.cost;
            if ui
                .add(egui::DragValue::new(&mut cost).range(0..=1_000_000).suffix(" points"))
                .accessible_name(format!("Cost of release {}", number + 1))
                .changed()
            {
                cx.replace("Change cost", path.clone(), Transition { cost, ..(*transition).clone() });
            }
            let does = transition.actions.first().map(|action| describe(action as &dyn Reflect)).unwrap_or_default();
            if ui
                .add(egui::Button::new(format!("{}: {does}", describe(&transition.when))).frame(false).truncate())
                .clicked()
            {
                cx.workspace.go_to(cx.project, path);
            }
        });
    }
}
