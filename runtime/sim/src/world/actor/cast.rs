//! All actors but the ship, from their birth to their removal.

use std::ops::{Deref, DerefMut};

use curtain_shared::limits::ENEMIES;

use super::{Actor, ActorId, Birth, Joint, Side, Spare};
use crate::math::Vec2;
use crate::world::Scroll;
use crate::world::budget::{Budget, Cap};
use crate::world::bullets::Bullets;
use crate::world::steps::Threads;
use crate::world::tick::{ShipStatus, Tick};

/// It derefs to the actors, in the order of their ids.
#[derive(Default)]
pub struct Cast {
    actors: Vec<Actor>,
    /// Those that are gone, but whose numbers the steps of some bullet may still read. In the order of their ids.
    departed: Vec<Actor>,
    /// How many of those were still needed when that was last looked into.
    departed_needed: usize,
    /// Those that the actor whose turn it is has summoned or fitted.
    pub(in crate::world) expected: Vec<Newcomer>,
    spare: Vec<Spare>,
    /// Until then, no tick looks for any.
    pub(crate) has_had_parts: bool,
}

/// An actor that is about to be spawned.
#[derive(Clone, Copy)]
pub(in crate::world) struct Newcomer {
    pub id: ActorId,
    pub birth: Birth,
    pub joint: Option<Joint>,
}

/// The actors as one of them sees the rest during its turn.
#[derive(Clone, Copy)]
pub(in crate::world) struct Others<'a> {
    pub before: &'a [Actor],
    pub after: &'a [Actor],
}

impl Clone for Cast {
    fn clone(&self) -> Self {
        let actors = self.actors.clone();
        let departed = self.departed.clone();
        Self {
            actors,
            departed,
            departed_needed: self.departed_needed,
            has_had_parts: self.has_had_parts,
            ..Self::default()
        }
    }
}

impl Deref for Cast {
    type Target = [Actor];
    fn deref(&self) -> &[Actor] {
        &self.actors
    }
}

impl DerefMut for Cast {
    fn deref_mut(&mut self) -> &mut [Actor] {
        &mut self.actors
    }
}

impl Cast {
    /// The actor with this id, while it is there.
    pub fn find(&self, id: ActorId) -> Option<&Actor> {
        self.as_others().find(id)
    }

    pub(in crate::world) fn find_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        let index = position_of(&self.actors, id)?;
        Some(&mut self.actors[index]).filter(|actor| !actor.life.gone)
    }

    /// The actor with this id, even if it is gone.
    pub(in crate::world) fn recall(&mut self, id: ActorId) -> Option<&mut Actor> {
        match position_of(&self.actors, id) {
            Some(index) => Some(&mut self.actors[index]),
            None => self.place_of_departed(id).map(|index| &mut self.departed[index]),
        }
    }

    /// The ship's earlier lives are among them.
    fn place_of_departed(&self, id: ActorId) -> Option<usize> {
        self.departed.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub(in crate::world) fn as_others(&self) -> Others<'_> {
        Others { before: &[], after: &self.actors }
    }

    /// One actor and the rest, with the list for those that it summons.
    pub(in crate::world) fn single_out(&mut self, index: usize) -> (&mut Actor, Others<'_>, &mut Vec<Newcomer>) {
        let (before, rest) = self.actors.split_at_mut(index);
        let (actor, after) = rest.split_at_mut(1);
        (&mut actor[0], Others { before, after }, &mut self.expected)
    }

    /// The same for the ship's turn, in which all of them are others.
    pub(in crate::world) fn around_ship(&mut self) -> (Others<'_>, &mut Vec<Newcomer>) {
        (Others { before: &[], after: &self.actors }, &mut self.expected)
    }

    /// An actor that is not part of the cast, until it is given to [`Self::retire`].
    pub(in crate::world) fn make(&mut self, tick: &mut Tick, id: ActorId, birth: &Birth) -> Actor {
        Actor::new(tick, id, birth, self.spare.pop().unwrap_or_default())
    }

    pub(in crate::world) fn spawn(&mut self, tick: &mut Tick, id: ActorId, birth: &Birth) -> &mut Actor {
        let actor = self.make(tick, id, birth);
        self.actors.push_mut(actor)
    }

    /// Spawns those that have been summoned.
    pub(in crate::world) fn admit_expected(&mut self, tick: &mut Tick, scroll: &mut Scroll) {
        for index in 0..self.expected.len() {
            let Newcomer { id, birth, joint } = self.expected[index];
            self.spawn(tick, id, &birth).joint = joint;
            self.has_had_parts |= joint.is_some();
            if let Some(active) = birth.kin.generator.and_then(|event| scroll.generator_mut(event)) {
                active.alive += 1;
            }
        }
        self.expected.clear();
    }

    pub(in crate::world) fn remove_gone(&mut self, ship: &mut Actor, scroll: &mut Scroll, threads: &mut Threads) {
        let Some(first) = self.actors.iter().position(|actor| actor.life.gone) else { return };
        for index in first..self.actors.len() {
            let Actor { life, kin, .. } = self.actors[index];
            if !life.gone {
                continue;
            }
            if let Some(active) = kin.generator.and_then(|event| scroll.generator_mut(event)) {
                active.alive -= 1;
            }
            let parent = kin.parent.and_then(|id| if id.is_ship() { Some(&mut *ship) } else { self.find_mut(id) });
            if let Some(parent) = parent
                && kin.summoned_at.is_some()
            {
                parent.kin.children -= 1;
            }
        }
        let mut actors = std::mem::take(&mut self.actors);
        for mut actor in actors.extract_if(first.., |actor| actor.life.gone) {
            actor.guns.stop_patterns(threads);
            self.retire(actor);
        }
        self.actors = actors;
    }

    /// Takes an actor whose patterns have been stopped.
    pub(in crate::world) fn retire(&mut self, actor: Actor) {
        if actor.memory.is_needed {
            let place = self.departed.partition_point(|other| other.id < actor.id);
            self.departed.insert(place, actor);
        } else if self.actors.len() + self.spare.len() < ENEMIES {
            self.spare.push(actor.into_spare());
        }
    }

    /// Drops the departed that no bullet reads any more, once enough have gathered to be worth the search.
    pub(in crate::world) fn forget_unneeded(&mut self, budget: &mut Budget, sides: [&Bullets; 2]) {
        if self.departed.len() < (2 * self.departed_needed + 16).min(ENEMIES + 1) {
            return;
        }
        for actor in &mut self.departed {
            actor.memory.is_needed = false;
        }
        for owner in sides.into_iter().flat_map(Bullets::owners_of_steps) {
            if let Some(index) = self.place_of_departed(owner) {
                self.departed[index].memory.is_needed = true;
            }
        }
        self.spare.extend(self.departed.extract_if(.., |actor| !actor.memory.is_needed).map(Actor::into_spare));
        self.spare.truncate(ENEMIES.saturating_sub(self.actors.len()));
        if !budget.admits(Cap::Enemies, self.departed.len()) {
            self.departed.drain(..self.departed.len() - ENEMIES / 2);
        }
        self.departed_needed = self.departed.len();
    }
}

impl<'a> Others<'a> {
    pub fn len(self) -> usize {
        self.before.len() + self.after.len()
    }

    pub fn iter(self) -> impl Iterator<Item = &'a Actor> {
        self.before.iter().chain(self.after)
    }

    pub fn find(self, id: ActorId) -> Option<&'a Actor> {
        let find_in = |actors: &'a [Actor]| position_of(actors, id).map(|index| &actors[index]);
        find_in(self.before).or_else(|| find_in(self.after)).filter(|actor| !actor.life.gone)
    }

    /// What one side aims at: the ship, or the enemy on screen that is nearest to `from`.
    pub fn target(self, side: Side, from: Vec2, ship: &ShipStatus, budget: &mut Budget) -> Option<Vec2> {
        if side == Side::Enemy {
            return Some(ship.position);
        }
        let can_be_hurt =
            |actor: &&Actor| actor.is_enemy() && actor.life.seen && !actor.life.dying && actor.is_worth_aiming_at();
        let distance = |at: &Vec2| (*at - from).dot(*at - from);
        let targets = budget.metered(self.iter()).filter(can_be_hurt);
        targets.map(|enemy| enemy.position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

fn position_of(actors: &[Actor], id: ActorId) -> Option<usize> {
    let ActorId::Spawned(number) = id else { return None };
    // Numbers rise by at least one, so in a wave that has lost nobody, this leaves one place to look at.
    let from_first = number.checked_sub(actors.first()?.id.number())? as usize;
    let from_last = actors.last()?.id.number().checked_sub(number)? as usize;
    let start = (actors.len() - 1).saturating_sub(from_last);
    let near = actors.get(start..=from_first.min(actors.len() - 1))?;
    Some(start + near.binary_search_by_key(&number, |actor| actor.id.number()).ok()?)
}
