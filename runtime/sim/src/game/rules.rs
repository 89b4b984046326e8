//! Compiled rules and items. The model's type of the same name documents each one's fields.

use curtain_shared::model::{Button, LootFrom};

use super::{Action, Choice, Condition, ItemId, Number, Signals, SoundId, SpriteId, StageId};
use crate::math::Time;

/// The reactions of all rules, sorted by what they react to, so that a game pays only for those that it has.
#[derive(Default)]
pub struct Rulebook {
    by_trigger: [Vec<Reaction>; Trigger::COUNT],
}

/// A kind of happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Kill,
    Hit,
    Escape,
    Graze,
    Collect,
    Miss,
    Cancel,
    Bomb,
    Death,
    Capture,
    /// Each tick has one. Reactions to buttons, to signals and to the passing of time look at it.
    Tick,
    StageStart,
    StageWon,
}

pub struct Reaction {
    /// All of them, where this is `None`.
    pub stages: Option<Vec<StageId>>,
    pub only: Only,
    pub when: Condition,
    pub actions: Vec<Action>,
}

/// Which happenings of its kind a reaction is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Only {
    Any,
    Item(ItemId),
    Every(Time),
    Pressed(Button),
    Heard(Signals),
}

pub struct Item {
    pub name: String,
    pub sprite: Option<SpriteId>,
    pub glows: bool,
    pub score: Number,
    pub on_collect: Vec<Action>,
    pub fall: f32,
    pub scatter: f32,
    pub flies_after: Time,
    pub fly_speed: f32,
    pub pull_radius: f32,
    pub radius: f32,
    pub left_behind: bool,
    pub sound: Choice<SoundId>,
}

#[derive(Clone, Copy)]
pub struct Loot {
    pub item: ItemId,
    pub count: u32,
    pub from: LootFrom,
}

impl Trigger {
    const COUNT: usize = Self::StageWon as usize + 1;
}

impl Rulebook {
    pub(crate) fn add(&mut self, trigger: Trigger, reaction: Reaction) {
        self.by_trigger[trigger as usize].push(reaction);
    }

    #[inline]
    pub fn reactions_to(&self, trigger: Trigger) -> &[Reaction] {
        &self.by_trigger[trigger as usize]
    }

    pub fn reactions(&self) -> impl Iterator<Item = &Reaction> {
        self.by_trigger.iter().flatten()
    }
}

impl Reaction {
    pub fn holds_in(&self, stage: StageId) -> bool {
        self.stages.as_ref().is_none_or(|stages| stages.binary_search(&stage).is_ok())
    }
}
