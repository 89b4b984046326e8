//! Enemies, bombs and the ship, with their parts and the sprites of their emitters.

use curtain_runtime::math::{Flip, Time, Vec2, vec2};
use curtain_runtime::world::Actor;
use egui::Color32;

use super::world::Sprites;
use super::{Moment, Pose, Quad, Scene};

impl Moment<'_> {
    /// The unit step that an actor is turned by.
    pub fn rotation(&self, actor: &Actor) -> Vec2 {
        actor.bearing.map_or(actor.rotation(), |bearing| self.between(bearing.before, bearing.now).unit())
    }

    fn pose(&self, actor: &Actor) -> Pose {
        let front = actor.look.front;
        let is_assembled = actor.joint.is_some() || !actor.class(self.game).parts.is_empty();
        let rotation = self.rotation(actor);
        let moves_freely = actor.bearing.is_none() && actor.joint.is_none() && !actor.id.is_ship();
        let moved = actor.velocity() - vec2(0.0, if actor.ground { self.world.scroll.step } else { 0.0 });
        Pose {
            rotation,
            heading: if moves_freely && moved.length() > 0.01 { moved.unit() } else { front.turned(rotation) },
            bank: actor.look.bank,
            // Parts have to stay where they fit on the picture. Other art keeps its light and its lettering.
            flip: if is_assembled { actor.flip } else { Flip::None },
        }
    }
}

impl Scene {
    /// All but the ship and its parts: those on the ground first, and each hull among its own parts.
    pub(super) fn add_cast(&mut self, moment: &Moment, sprites: &Sprites) {
        let mut cast: Vec<_> = moment.world.actors.iter().filter(|actor| !actor.hull().is_ship()).collect();
        cast.sort_by_key(|actor| (!actor.ground, actor.hull(), actor.layer()));
        for assembly in cast.chunk_by(|a, b| a.hull() == b.hull()) {
            self.add_assembly(moment, sprites, assembly, Color32::WHITE);
        }
    }

    pub(super) fn add_ship(&mut self, moment: &Moment, sprites: &Sprites) {
        let world = moment.world;
        let blinks = world.player.grace > Time::ZERO && (world.tick / 5).is_multiple_of(2);
        let strength = if blinks || !world.player.has_control() { 0.5 } else { 1.0 };
        let mut assembly = vec![&world.ship];
        assembly.extend(world.actors.iter().filter(|actor| actor.hull().is_ship()));
        assembly.sort_by_key(|actor| actor.layer());
        self.add_assembly(moment, sprites, &assembly, Color32::WHITE.gamma_multiply(strength));
    }

    /// All shadows come first, so that no part casts its shadow on another.
    fn add_assembly(&mut self, moment: &Moment, sprites: &Sprites, assembly: &[&Actor], tint: Color32) {
        let picture = |actor: &Actor| {
            let sprite = sprites.get(actor.look.sprite?);
            Some((sprite, sprite.posed(actor.machine.age.ticks() as u32, moment.position(actor), moment.pose(actor))))
        };
        for actor in assembly {
            let Some((sprite, quad)) = picture(actor) else { continue };
            let way = if actor.ground { vec2(2.0, 3.0) } else { vec2(7.0, 12.0) };
            let way = moment.screen_from_field().step_to_field(way);
            let centre = [quad.centre[0] + way.x, quad.centre[1] + way.y];
            self.add(&sprite.image, Quad { centre, ..quad }.tinted(Color32::from_black_alpha(tint.a() / 4)));
        }
        for actor in assembly {
            if let Some((sprite, quad)) = picture(actor) {
                self.add(&sprite.image, quad.tinted(tint));
                if let Some(light) = flash(moment, actor) {
                    self.add(&sprite.image, quad.tinted(light));
                }
            }
            if actor.is_wreck() {
                continue;
            }
            self.add_barrels(moment, sprites, actor, tint);
            if actor.life.dying && actor.look.sprite.is_some() {
                self.add_death_throes(moment, actor);
            }
        }
    }

    fn add_barrels(&mut self, moment: &Moment, sprites: &Sprites, actor: &Actor, tint: Color32) {
        let Moment { game, world, progress, .. } = *moment;
        let emitters = actor.class(game).emitters.iter().chain(&actor.state(game).emitters);
        for emitter in emitters.filter(|emitter| emitter.fires_at(world.player.ranks.power)) {
            let Some(barrel) = world.barrel(game, actor, emitter, 1.0 - progress) else { continue };
            let sprite = sprites.get(barrel.sprite);
            let pose = Pose::turned(actor.look.front, barrel.direction.unturned(actor.look.front));
            let quad = sprite.posed(actor.machine.age.ticks() as u32, moment.position(actor) + barrel.offset, pose);
            self.add(&sprite.image, quad.tinted(tint));
        }
    }
}

/// The light on an actor that has just been hit, or is dying.
fn flash(moment: &Moment, actor: &Actor) -> Option<Color32> {
    let tick = moment.world.tick;
    let is_hit = actor.health.hurt_at.is_some_and(|hurt_at| tick - hurt_at < 3);
    if !moment.flashes || actor.is_wreck() || !(is_hit || actor.life.dying && tick % 8 < 3) {
        return None;
    }
    // A boss is hit many times a second, and a full flash would strobe.
    let strength = if actor.is_of_boss() && !actor.life.dying { 0.3 } else { 1.0 };
    Some(Color32::from_rgb_additive(230, 190, 170).gamma_multiply(strength))
}
