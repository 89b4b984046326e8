//! Runs state machines: transitions, their conditions, and actions.

use curtain_shared::limits;
use curtain_shared::model::Audience;

use super::actor::{Birth, counts_in_results};
use super::bullets::Source;
use super::{Cap, Cue, EffectKind, ItemKind, Side, Sound, World};
use crate::game::{Action, Condition, Game, Spawning, State, Transition, as_rows};
use crate::math::{Millis, Rng, TICK, millis, vec2};

/// The longest window that a condition on recent damage can have.
const DAMAGE_MEMORY: Millis = 3600 * TICK;

impl World {
    /// Gives each actor its turn, also those that are summoned meanwhile.
    pub(super) fn run_actors(&mut self, game: &Game) {
        for actor in &mut self.actors {
            actor.signals = [actor.signals[1], 0];
        }
        if self.ship.has_control() {
            self.run_actor(game, 0, self.pace.ship);
        }
        let mut index = 1;
        while index < self.actors.len() {
            if !self.actors[index].gone {
                self.run_actor(game, index, self.pace.world);
                self.check_departure(game, index);
            }
            index += 1;
        }
    }

    fn run_actor(&mut self, game: &Game, index: usize, pace: Millis) {
        let class = self.actors[index].class(game);
        if !self.afford(class.states[self.actors[index].state].work) {
            return;
        }
        let actor = &mut self.actors[index];
        let fresh = std::mem::take(&mut actor.fresh);
        if fresh {
            self.enter(game, index, class.start, 0);
        } else {
            actor.age = actor.age.saturating_add(pace);
            actor.state_time = actor.state_time.saturating_add(pace);
        }
        let actor = &self.actors[index];
        if actor.hp <= 0.0 && !actor.dying {
            self.destroy(game, index);
        }
        self.animate(game, index);

        // One transition from each list a tick, so that no states can loop in no time.
        let actor = &self.actors[index];
        let (state, may_leave) = (actor.state, !actor.dying && !actor.gone && !class.any_state.is_empty());
        let mut entered = may_leave && self.take_first(game, index, &class.any_state, Some(state), pace);
        if !entered && !self.actors[index].gone {
            entered = self.take_first(game, index, &class.states[state].on, None, pace);
        }
        let actor = &mut self.actors[index];
        actor.hit_by = 0;
        if actor.gone {
            return;
        }
        if index > 0 {
            self.move_actor(game, index, pace, fresh);
        }
        self.run_emitters(game, index, pace, fresh, entered);
    }

    /// Takes the first transition that holds and does not lead to `except`. Says whether it entered a state.
    fn take_first(
        &mut self,
        game: &Game,
        index: usize,
        list: &[Transition],
        except: Option<usize>,
        pace: Millis,
    ) -> bool {
        for transition in list {
            let is_open =
                self.actors[index].once & transition.once == 0 && (except.is_none() || transition.go != except);
            if !is_open || !self.holds(game, index, &transition.when) || !self.pay(game, index, transition.cost) {
                continue;
            }
            let actor = &mut self.actors[index];
            actor.once |= transition.once;
            let was_dying = actor.dying;
            // Time past the deadline carries over, so that cycles keep their rhythm in slow time.
            let late = transition.when.deadline().map(|time| actor.state_time.saturating_sub(millis(actor.get(time))));
            let late = late.filter(|late| *late < pace);
            if transition.when.find(&|when| matches!(when, Condition::DamageWithin { .. }).then_some(())).is_some() {
                actor.recent_damage.clear();
            }
            self.run_actions(game, index, &transition.actions);
            let actor = &self.actors[index];
            let has_died = actor.gone || actor.dying != was_dying;
            if let Some(next) = transition.go.filter(|_| !has_died) {
                self.enter(game, index, next, late.unwrap_or(0));
            }
            return has_died || transition.go.is_some();
        }
        false
    }

    fn enter(&mut self, game: &Game, index: usize, state: usize, late: Millis) {
        let actor = &mut self.actors[index];
        (actor.state, actor.state_time) = (state, late);
        if let Some(event) = actor.generator.filter(|_| actor.boss && actor.parent.is_none()) {
            let class = actor.class;
            self.announce(Cue::BossState { event, class, state });
        }
        self.animate(game, index);
        self.begin_motion(game, index);
        self.actors[index].aim = self.take_aim(index);
        self.run_actions(game, index, &self.actors[index].state(game).enter);
    }

    fn animate(&mut self, game: &Game, index: usize) {
        let actor = &mut self.actors[index];
        let State { frames, hold_last_frame, .. } = actor.state(game);
        if frames.is_empty() {
            (actor.sprite, actor.animation_ended) = (actor.values.index(game.common.sprite), true);
            return;
        }
        let waits = frames.iter().map(|frame| u64::from(millis(actor.values.get(frame.wait)).max(1)));
        let (time, length) = (u64::from(actor.state_time), waits.clone().sum::<u64>());
        let time_in_loop = if *hold_last_frame { time.min(length - 1) } else { time % length };
        let ends = waits.scan(0, |end, wait| Some(*end + wait).inspect(|next| *end = *next));
        let frame = ends.take_while(|end| *end <= time_in_loop).count();
        (actor.frame, actor.animation_ended) = (frame, time >= length);
        actor.sprite = actor.values.index(frames[frame].sprite);
    }

    fn holds(&mut self, game: &Game, index: usize, condition: &Condition) -> bool {
        let (actor, ship, present) = (&self.actors[index], &self.actors[0], self.ship.has_control());
        let [held, before] = self.ship.buttons;
        match condition {
            Condition::After(time) => actor.state_time >= millis(actor.get(*time)),
            Condition::AnimationEnded => actor.animation_ended,
            Condition::HealthBelow(part) => actor.hp < actor.full_hp * actor.get(*part),
            Condition::DamageWithin { damage, ticks } => {
                let window = millis(actor.get(*ticks));
                let recent = actor.recent_damage.iter().rev().take_while(|(age, _)| actor.age - age <= window);
                let (hits, total) = recent.fold((0, 0.0), |(hits, total), (_, damage)| (hits + 1, total + damage));
                (total >= actor.get(*damage)) & self.afford(hits)
            }
            Condition::HitBy(kinds) => actor.hit_by & kinds != 0,
            Condition::ShipInColumn(width) => {
                let (from, to) = (ship.previous.x - actor.position.x, ship.position.x - actor.position.x);
                let half = actor.get(*width) * 0.5;
                present && from.min(to) <= half && from.max(to) >= -half
            }
            Condition::ShipWithin(distance) => {
                present && (ship.position - actor.position).length() <= actor.get(*distance)
            }
            Condition::TouchingShip => actor.touching_ship,
            Condition::ShipDied => self.ship.died_at.is_some_and(|tick| tick + 1 == self.tick),
            Condition::ShipBombed => self.ship.bombed_at.is_some_and(|tick| tick + 1 == self.tick),
            Condition::ShipAway => !present,
            Condition::Arrived => actor.motion.arrived,
            Condition::OnSolidTile => {
                let bottom = actor.body(game).map(|shape| shape.offset.y + shape.extent().y).fold(0.0, f32::max);
                let (stage, foot) = (self.stage(game), actor.position + vec2(0.0, bottom));
                let mut row = as_rows(self.scroll.top) + f64::from(foot.y / game.tile.y);
                if stage.source.looping {
                    row = row.rem_euclid(as_rows(stage.height));
                }
                foot.x >= 0.0 && row >= 0.0 && stage.is_solid((foot.x / game.tile.x) as u32, row as u32)
            }
            Condition::BelowY(y) => actor.position.y >= actor.get(*y),
            Condition::ChildrenGone => actor.children == 0,
            Condition::ParentGone => actor.parent.and_then(|id| self.find_actor(id)).is_none(),
            Condition::Heard(signal) => actor.signals[0] & signal != 0,
            Condition::Chance(odds) => actor.get(*odds) > self.actors[index].rng.unit(),
            Condition::Pressed(button) => held.has(*button) && !before.has(*button),
            Condition::Held(button) => held.has(*button),
            Condition::Released(button) => !held.has(*button) && before.has(*button),
            Condition::All(inner) => inner.iter().all(|one| self.holds(game, index, one)),
            Condition::Any(inner) => inner.iter().any(|one| self.holds(game, index, one)),
            Condition::Not(inner) => !self.holds(game, index, inner),
        }
    }

    fn run_actions(&mut self, game: &Game, index: usize, actions: &[Action]) {
        for action in actions {
            if !self.afford(1) {
                return;
            }
            let actor = &mut self.actors[index];
            let (at, id) = (actor.position, actor.id);
            match action {
                Action::Fire(emitter) => self.fire_once(game, index, emitter),
                Action::Summon { recipes, class, count, offset } => {
                    let Some(class) = actor.values.index(*class) else { continue };
                    let (count, at) = (actor.get(*count) as u32, at + actor.offset(*offset));
                    let spawning = Spawning { at, index: 0, count, difficulty: self.difficulty };
                    let (generator, side, mirror) = (actor.generator, actor.side, actor.flip < 0.0);
                    let (recipe, rng) = (recipes + class, Rng(actor.rng.bits()));
                    self.summon(
                        game,
                        Birth { recipe, spawning, rng, generator, parent: Some(id), side, mirror, ground: false },
                    );
                }
                Action::Signal { signal, to } => self.signal(index, *signal, *to),
                Action::ClearBullets => self.clear_enemy_bullets(),
                Action::Vulnerable(kinds) => actor.vulnerable = *kinds,
                Action::Drop(pickup) => self.add_item(ItemKind::Pickup(*pickup), at),
                Action::Sound(sound) => _ = actor.values.index(*sound).map(|sound| self.play(Sound::Own(sound))),
                Action::Say(message) => self.announce(Cue::Message(*message)),
                Action::SetHome => actor.motion.home = at,
                Action::Die if index == 0 => self.lose_life(game, Source::default()),
                // The ship keeps its side, and cannot simply be gone.
                Action::ChangeSide | Action::Vanish if index == 0 => {}
                Action::ChangeSide => actor.side = if actor.side == Side::Enemy { Side::Ship } else { Side::Enemy },
                Action::Die => self.destroy(game, index),
                Action::Vanish => actor.gone = true,
            }
        }
    }

    fn summon(&mut self, game: &Game, first: Birth) {
        for index in 0..first.spawning.count {
            if !self.within(self.actors.len() <= limits::ENEMIES, Cap::Enemies) || !self.afford(1) {
                return;
            }
            let (spawning, rng) = (Spawning { index, ..first.spawning }, first.rng.fork(index.into()));
            self.spawn(game, &Birth { spawning, rng, ..first });
        }
    }

    fn signal(&mut self, sender: usize, signal: u64, to: Audience) {
        let (id, parent, generator) =
            (self.actors[sender].id, self.actors[sender].parent, self.actors[sender].generator);
        self.afford(self.actors.len() as u32 / 4);
        for actor in &mut self.actors {
            let hears = match to {
                Audience::Everyone => true,
                Audience::Wave => actor.generator == generator,
                Audience::Parent => Some(actor.id) == parent,
                Audience::Children => actor.parent == Some(id),
            };
            actor.signals[1] |= if hears { signal } else { 0 };
        }
    }

    /// Takes health from an enemy, if it is vulnerable to this kind. It dies in its next turn.
    pub(super) fn hurt(&mut self, game: &Game, index: usize, damage: f32, kind: u8) -> bool {
        let actor = &mut self.actors[index];
        actor.hit_by |= 1 << kind;
        if actor.vulnerable >> kind & 1 == 0 || damage <= 0.0 {
            return false;
        }
        (actor.hp, actor.hurt_at) = (actor.hp - damage, self.tick);
        if actor.class(game).remembers_damage {
            let (age, log) = (actor.age, &mut actor.recent_damage);
            match log.last_mut() {
                Some((last, total)) if *last == age => *total += damage,
                _ => log.push((age, damage)),
            }
            if age - log[0].0 > 2 * DAMAGE_MEMORY {
                log.retain(|(then, _)| age - then <= DAMAGE_MEMORY);
            }
        }
        let points = actor.get(game.common.score) as u64;
        self.add_score(game, points);
        self.play(Sound::Hit);
        true
    }

    /// Scores an enemy and has it explode, or begin to die slowly. One that is dying already explodes.
    pub(super) fn destroy(&mut self, game: &Game, index: usize) {
        let actor = &mut self.actors[index];
        if actor.gone {
            return;
        }
        let class = actor.class(game);
        let was_dying = std::mem::replace(&mut actor.dying, true);
        actor.hp = 0.0;
        if !was_dying {
            self.results.enemies_killed += u32::from(counts_in_results(game, actor));
            let points = if actor.side == Side::Enemy { actor.get(game.common.kill_score) as u64 } else { 0 };
            self.add_score(game, points);
        }
        if let Some(state) = class.dying.filter(|_| !was_dying) {
            self.enter(game, index, state, 0);
        } else {
            self.explode(game, index);
        }
    }

    pub(super) fn explode(&mut self, game: &Game, index: usize) {
        let actor = &mut self.actors[index];
        actor.gone = true;
        let (width, at) = (actor.half.x.max(actor.half.y) * 2.0, actor.position);
        self.show(EffectKind::Explosion(width), at);
        self.play(Sound::Explosion);
        self.run_actions(game, index, &self.actors[index].class(game).on_death);
    }
}
