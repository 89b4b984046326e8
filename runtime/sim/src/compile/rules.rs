//! Compiles rules and items. The ship runs their actions, whichever ship that is, so their formulas have no slots.

use curtain_shared::model::{self, Happening};
use curtain_shared::path;

use super::class::ClassCompiler;
use super::{Compiler, finite};
use crate::game::{Item, ItemId, Loot, Only, Reaction, StageId, Trigger};
use crate::math::Time;

impl Compiler<'_> {
    pub(super) fn add_rules(&mut self) {
        let project = self.project;
        let stage_names = project.stage_names();
        for (name, rule) in project.rules.iter() {
            let listed = stage_names.iter().enumerate().filter(|(_, stage)| rule.stages.iter().any(|it| it == *stage));
            let stages: Vec<_> = listed.map(|(index, _)| StageId::new(index)).collect();
            for (index, reaction) in rule.reactions.iter().enumerate() {
                let Some((trigger, only)) = self.trigger(&reaction.on) else { continue };
                let mut compiler = ClassCompiler::of_game(self, path!["rules", name.as_str(), "reactions", index]);
                let reaction = Reaction {
                    stages: if rule.holds_everywhere() { None } else { Some(stages.clone()) },
                    only,
                    when: reaction.when.bind(&mut compiler.binder),
                    actions: compiler.actions("actions", &reaction.actions),
                };
                self.game.rulebook.add(trigger, reaction);
            }
        }
    }

    pub(super) fn add_items(&mut self) {
        let project = self.project;
        for name in project.item_names() {
            let item = project.item(name).unwrap_or_default();
            let sprite = self.sprite(&item.sprite);
            let mut compiler = ClassCompiler::of_game(self, path!["items", name]);
            let item = Item {
                name: name.to_owned(),
                sprite,
                glows: item.glows,
                score: compiler.binder.num(&item.score),
                on_collect: compiler.actions("on_collect", &item.on_collect),
                fall: finite(item.fall).max(0.05),
                scatter: finite(item.scatter),
                flies_after: item.flies_after.map_or(Time::NEVER, Time::whole),
                fly_speed: finite(item.fly_speed).max(1.0),
                pull_radius: finite(item.pull_radius),
                radius: finite(item.radius).max(1.0),
                left_behind: item.left_behind,
                sound: compiler.binder.sound(&item.sound),
            };
            self.game.items.push(item);
        }
    }

    pub(super) fn item(&self, name: &str) -> Option<ItemId> {
        self.item_ids.get(name).copied()
    }

    pub(super) fn loot(&self, loot: &model::Loot) -> Option<Loot> {
        Some(Loot { item: self.item(&loot.item)?, count: loot.count, from: loot.from })
    }

    /// `None` where it names an item that is not there, which checking reports.
    fn trigger(&mut self, happening: &Happening) -> Option<(Trigger, Only)> {
        let only = |item: &str| if item.is_empty() { Some(Only::Any) } else { self.item(item).map(Only::Item) };
        Some(match happening {
            Happening::Kill => (Trigger::Kill, Only::Any),
            Happening::Hit => (Trigger::Hit, Only::Any),
            Happening::Escape => (Trigger::Escape, Only::Any),
            Happening::Graze => (Trigger::Graze, Only::Any),
            Happening::Collect { item } => (Trigger::Collect, only(item)?),
            Happening::Miss { item } => (Trigger::Miss, only(item)?),
            Happening::Cancel => (Trigger::Cancel, Only::Any),
            Happening::Bomb => (Trigger::Bomb, Only::Any),
            Happening::Capture => (Trigger::Capture, Only::Any),
            Happening::Death => (Trigger::Death, Only::Any),
            Happening::Every(ticks) => (Trigger::Tick, Only::Every(Time::whole((*ticks).max(1)))),
            Happening::Press(button) => (Trigger::Tick, Only::Pressed(*button)),
            Happening::Signal(name) => (Trigger::Tick, Only::Heard(self.signal(name))),
            Happening::StageStart => (Trigger::StageStart, Only::Any),
            Happening::StageWon => (Trigger::StageWon, Only::Any),
        })
    }
}
