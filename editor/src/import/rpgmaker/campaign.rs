//! The `Bullethell` plugin commands in the game's events, which start stages and hand out ships.

use std::collections::{BTreeMap, BTreeSet};

use curtain_shared::model::Project;

use super::data::Page;
use super::stage_name;
use crate::import::draft::Draft;

const PLUGIN_COMMAND: u32 = 356;

#[derive(Default)]
pub struct Campaign {
    /// Whether each map allows retry and quit.
    allows: BTreeMap<u32, (bool, bool)>,
    /// The players that an event unlocks or puts on sale.
    pub earned_ships: BTreeSet<usize>,
}

impl Campaign {
    pub fn read<'p>(&mut self, pages: impl Iterator<Item = &'p Page>, draft: &mut Draft) {
        for command in pages.flat_map(|page| &page.list).filter(|command| command.code == PLUGIN_COMMAND) {
            let line = command.text(0).to_lowercase();
            let ["bullethell", action, arguments @ ..] = &line.split_whitespace().collect::<Vec<_>>()[..] else {
                continue;
            };
            if let Ok(map) = action.parse() {
                let allows = |index| arguments.get(index) != Some(&"false");
                self.allows.insert(map, (allows(0), allows(1)));
            } else if *action != "shop" {
                if let ("unlock" | "canbuy", [player, ..]) = (*action, arguments) {
                    self.earned_ships.extend(player.parse::<usize>().ok());
                }
                draft.note(format!("{:?} is left out. In Curtain, a stage's outcomes unlock ships.", command.text(0)));
            }
        }
    }

    pub fn apply(&self, project: &mut Project) {
        for (map, (can_retry, can_quit)) in &self.allows {
            if let Some(stage) = project.stages.get_mut(&stage_name(*map)) {
                stage.can_retry = *can_retry;
                stage.can_quit = *can_quit;
            }
        }
    }
}
