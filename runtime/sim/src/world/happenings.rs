//! What rules react to. Systems note what happens, and the reactions run once those are done.

use super::{Actor, ActorId};
use crate::game::{ItemId, Trigger};
use crate::math::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Happening {
    pub trigger: Trigger,
    pub subject: Subject,
}

/// What a happening is about: all that formulas read as `it`.
#[derive(Clone, Copy, Default)]
pub(super) struct Subject {
    pub at: Vec2,
    pub enemy: Option<ActorId>,
    pub item: Option<ItemId>,
    pub is_boss: bool,
    pub score: f32,
    pub damage: f32,
    pub count: u32,
}

impl Subject {
    pub fn at(at: Vec2) -> Self {
        Self { at, ..Self::default() }
    }

    pub fn of_enemy(enemy: &Actor, score: f32) -> Self {
        Self { enemy: Some(enemy.id), is_boss: enemy.traits.boss, score, ..Self::at(enemy.position) }
    }
}
