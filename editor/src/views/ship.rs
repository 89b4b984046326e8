//! A ship: its states, its emitters against the Power ranks, and its charge.

use curtain_shared::builtin::builtin;
use curtain_shared::model::{Button, Condition, Emitter, Rank, Ship, Transition};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::{Group, Path, Reflect};
use curtain_shared::{path, uses};
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Rect, RichText, Ui, vec2};
use egui_plot::{HLine, Line, Plot, PlotPoints, VLine};

use super::class::{ClassView, add_state_button};
use crate::context::{Context, Piece};
use crate::edits::making::with_charge_of;
use crate::edits::parts::behaviour_mut;
use crate::form::describe;
use crate::playtest::preview::{Measured, Preview, ShipMeter};
use crate::widgets::{self, Icon, Theme};

#[derive(Default)]
pub struct ShipView {
    tab: Tab,
    meter: ShipMeter,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    States,
    Parts,
    Power,
    Charge,
}

impl ShipView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, name: &str, graph: &mut ClassView, preview: &Preview) {
        let (Some(ship), owner) = (cx.project.ships.get(name), Part::Named(Folder::Ships, name.to_owned())) else {
            return;
        };
        if cx.reveal.is_some_and(|path| path.get(2) == Some(&"charge".into())) {
            self.tab = Tab::Charge;
        }
        if matches!(cx.workspace.piece, Piece::Part(_)) {
            self.tab = Tab::Parts;
        }
        super::toolbar(ui, |ui| {
            if ui.selectable_label(cx.workspace.piece == Piece::Whole, RichText::new(name).strong()).clicked() {
                cx.workspace.piece = Piece::Whole;
            }
            ui.separator();
            for (tab, label) in
                [(Tab::States, "States"), (Tab::Parts, "Parts"), (Tab::Power, "Power ranks"), (Tab::Charge, "Charge")]
            {
                if widgets::tab(ui, label, self.tab == tab) {
                    self.tab = tab;
                    if matches!(cx.workspace.piece, Piece::Part(_)) {
                        cx.workspace.piece = Piece::Whole;
                    }
                }
            }
            if self.tab == Tab::States {
                add_state_button(ui, cx, &owner);
                super::pattern::gallery_button(ui, cx);
            }
        });
        if self.tab == Tab::States {
            return graph.show_graph(ui, cx, &owner, preview);
        }
        if self.tab == Tab::Parts {
            return graph.assembly.show(ui, cx, &owner);
        }
        let ranks = cx.playtest.bench.ranks.unwrap_or(ship.ranks);
        let measured = match self.meter.follow(ui.ctx(), cx.build, name, ranks) {
            Ok(measured) => measured,
            Err(cause) => return widgets::empty_state(ui, cause),
        };
        if self.tab == Tab::Power {
            let about = "Each rank as it fires, with its damage per second to a target straight ahead.";
            super::page(ui, "Power", about, |ui| {
                show_powers(ui, measured);
                power_grid(ui, cx, &owner);
            });
        } else {
            super::page(ui, "Charge", "Points build up, and transitions and emitters spend them.", |ui| {
                charge(ui, cx, name, ship, measured);
            });
        }
    }

    pub fn is_busy(&self) -> bool {
        self.meter.is_busy()
    }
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
    let mut clipped = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    clipped.shrink_clip_rect(rect);
    screen.paint_world(&clipped, moment);
}

/// Every value of a type in a ship, with its path.
fn find_all<'a, T: 'static>(cx: &Context<'a>, owner: &Part) -> Vec<(Path, &'a T)> {
    let mut found = Vec::new();
    uses::walk_part(cx.project, owner, &mut |site| {
        found.extend(site.value.downcast::<T>().map(|value| (site.path(), value)));
    });
    found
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
            let button = ui.add_enabled_ui(earlier.is_some(), |ui| widgets::icon_button(ui, Icon::Up, &name)).inner;
            if button.clicked()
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
