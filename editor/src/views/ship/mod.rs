//! A ship: its states, its parts, its Power ranks and its charge, each on a tab.

mod charge;
mod power;

use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::Path;
use curtain_shared::uses;
use egui::Ui;

use super::assembly::AssemblyView;
use super::graph::{GraphView, add_state_button};
use crate::context::{Context, Piece};
use crate::playtest::preview::{Preview, ShipMeter};
use crate::widgets;

#[derive(Default)]
pub struct ShipView {
    tab: Tab,
    graph: GraphView,
    assembly: AssemblyView,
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
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, name: &str, preview: &Preview) {
        let Some(ship) = cx.project.ships.get(name) else { return };
        let owner = Part::Named(Folder::Ships, name.to_owned());
        if cx.reveal.is_some_and(|path| path.get(2) == Some(&"charge".into())) {
            self.tab = Tab::Charge;
        }
        if matches!(cx.workspace.piece, Piece::Part(_)) {
            self.tab = Tab::Parts;
        }
        super::toolbar(ui, |ui| {
            super::name_of_whole(ui, cx, name);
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
            return self.graph.show(ui, cx, &owner, preview);
        }
        if self.tab == Tab::Parts {
            return self.assembly.show(ui, cx, &owner);
        }
        let ranks = cx.playtest.bench.ranks.unwrap_or(ship.ranks);
        let measured = match self.meter.follow(ui.ctx(), cx.build, name, ranks) {
            Ok(measured) => measured,
            Err(cause) => return widgets::empty_state(ui, cause),
        };
        if self.tab == Tab::Power {
            power::show(ui, cx, &owner, measured);
        } else {
            charge::show(ui, cx, name, ship, measured);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.meter.is_busy()
    }
}

/// Every value of a type in a ship, with its path.
fn find_all<'a, T: 'static>(cx: &Context<'a>, owner: &Part) -> Vec<(Path, &'a T)> {
    let mut found = Vec::new();
    uses::walk_part(cx.project, owner, &mut |site| {
        found.extend(site.value.downcast::<T>().map(|value| (site.path(), value)));
    });
    found
}
