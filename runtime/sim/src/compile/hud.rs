//! Compiles the formulas of the HUD. They are read as a rule's are, from where the ship is.

use curtain_shared::model::{Num, Readout};
use curtain_shared::{limits, path};

use super::Compiler;
use super::binder::Binder;
use crate::game::Reading;

impl Compiler<'_> {
    pub(super) fn add_hud(&mut self) {
        let none = &Num::default();
        for (index, element) in self.project.hud.elements.iter().take(limits::HUD_ELEMENTS).enumerate() {
            let (value, full) = match &element.shows {
                Readout::Number { value, .. }
                | Readout::Text { which: value, .. }
                | Readout::Icons { count: value, .. } => (value, none),
                Readout::Gauge { value, full, .. } => (value, full),
                Readout::Charge { .. } | Readout::BossBar { .. } => (none, none),
            };
            let mut binder = Binder::new(self, self.game_scope, path!["hud", "elements", index]);
            let reading =
                Reading { visible: binder.flag(&element.visible).0, value: binder.num(value), full: binder.num(full) };
            self.game.hud.push(reading);
        }
    }
}
