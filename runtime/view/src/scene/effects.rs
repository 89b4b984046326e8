//! Explosions, sparks and shake. Each is a function of its age alone, so any tick can be drawn without the ones before.

use curtain_runtime::math::{Dice, Rng, Vec2, vec2};
use curtain_runtime::world::{Actor, Effect, EffectKind};
use egui::Color32;

use super::{Moment, Quad, Scene};
use crate::art::{self, SpriteArt};

const FIRE: Color32 = Color32::from_rgb_additive(255, 170, 70);
const ICE: Color32 = Color32::from_rgb_additive(130, 210, 255);
const LIGHT: Color32 = Color32::from_rgb_additive(255, 255, 255);

/// An effect at some point of its life.
struct Burst {
    at: Vec2,
    /// From 0 to 1.
    life: f32,
    rng: Rng,
}

impl Burst {
    fn of(moment: &Moment, effect: &Effect) -> Self {
        let age = (moment.world.tick - effect.born) as f32 + moment.progress;
        let rng = Rng(effect.born.into()).fork(u64::from(effect.at.x.to_bits() ^ effect.at.y.to_bits()));
        Self { at: effect.at, life: (age / effect.kind.duration() as f32).min(1.0), rng }
    }

    /// Fast at first, then settling.
    fn spread(&self) -> f32 {
        1.0 - (1.0 - self.life).powi(3)
    }

    fn faded(&self, colour: Color32) -> Color32 {
        colour.gamma_multiply(1.0 - self.life)
    }
}

impl Moment<'_> {
    /// How far the picture is thrown by recent blasts.
    pub fn shake_offset(&self) -> Vec2 {
        if !self.shake {
            return Vec2::ZERO;
        }
        let strength = self.world.effects.iter().map(|effect| {
            let full = match effect.kind {
                EffectKind::Death | EffectKind::Bomb => 7.0,
                EffectKind::Explosion(width) if width >= 80.0 => 6.0,
                _ => return 0.0,
            };
            full * (1.0 - Burst::of(self, effect).life).powi(3)
        });
        Rng(self.world.tick.into()).within(strength.fold(0.0, f32::max))
    }
}

impl Scene {
    pub(super) fn add_effects(&mut self, moment: &Moment) {
        for effect in &moment.world.effects {
            let burst = Burst::of(moment, effect);
            let at = burst.at;
            let spread = burst.spread();
            match effect.kind {
                EffectKind::Hit => self.add_sparks(&burst, 3, 18.0, FIRE),
                EffectKind::Graze => self.add_sparks(&burst, 4, 34.0, LIGHT),
                EffectKind::Fizzle => self.add_shape(art::GLOW, at, 16.0 * (1.0 - burst.life), ICE),
                EffectKind::Pickup => self.add_shape(art::RING, at, 12.0 + 34.0 * spread, burst.faded(LIGHT)),
                // Text is the HUD's to draw.
                EffectKind::Points(_) => {}
                EffectKind::Explosion(width) => self.add_explosion(moment, &burst, width.clamp(24.0, 400.0)),
                EffectKind::CardEnd(_) => {
                    let quick = Burst { life: (burst.life * 3.0).min(1.0), ..burst };
                    self.add_shape(art::RING, at, 320.0 * quick.spread(), quick.faded(ICE));
                }
                EffectKind::Death => {
                    self.add_explosion(moment, &burst, 80.0);
                    self.add_shape(art::RING, at, 240.0 * spread, burst.faded(FIRE));
                    self.add_sparks(&burst, 28, 210.0, ICE);
                }
                EffectKind::Bomb => {
                    if moment.flashes {
                        self.cover(moment, LIGHT.gamma_multiply(0.5 * (1.0 - burst.life).powi(6)));
                    }
                    let reach = moment.world.field().length();
                    for part in [1.0, 0.7, 0.4] {
                        self.add_shape(art::RING, at, reach * part * spread, burst.faded(ICE));
                    }
                    self.add_shape(art::GLOW, at, 260.0 * spread, burst.faded(ICE));
                    self.add_sparks(&burst, 40, reach * 0.5, LIGHT);
                }
            }
        }
    }

    /// Small explosions all over an enemy that dies slowly.
    pub(super) fn add_death_throes(&mut self, moment: &Moment, actor: &Actor) {
        let tick = moment.world.tick;
        for born in (tick.saturating_sub(29)..=tick).filter(|born| born.is_multiple_of(7)) {
            let at = actor.position + Rng(born.into()).within(actor.look.half.x);
            self.add_explosion(
                moment,
                &Burst::of(moment, &Effect { kind: EffectKind::Explosion(0.0), at, born }),
                40.0,
            );
        }
    }

    fn add_explosion(&mut self, moment: &Moment, burst: &Burst, width: f32) {
        let project = &moment.game.project;
        self.add_shape(art::GLOW, burst.at, width * 1.3, burst.faded(FIRE).gamma_multiply(0.7));
        self.add_sparks(burst, 6 + width as u32 / 8, width * 1.5, FIRE);
        if !project.settings.look.explosion.is_empty() {
            let sprite = SpriteArt::find(project, &project.settings.look.explosion);
            let age = ((burst.life * sprite.duration() as f32) as u32).min(sprite.duration() - 1);
            let quad =
                Quad::facing(sprite.region_at(age), burst.at, vec2(width, width) * (0.8 * sprite.scale()), moment.up());
            self.add(&sprite.image, quad.tinted(sprite.tint()));
        }
    }

    fn add_sparks(&mut self, burst: &Burst, count: u32, reach: f32, colour: Color32) {
        let mut rng = burst.rng;
        for _ in 0..count {
            let way = Vec2::from_degrees(rng.unit() * 360.0);
            let distance = rng.between(0.4, 1.0) * reach;
            let half = vec2(3.5, 4.0 + reach * 0.12 * (1.0 - burst.life));
            let quad = Quad::facing(art::GLOW, burst.at + way * (distance * burst.spread()), half, way);
            self.add(art::shapes(), quad.tinted(colour.gamma_multiply((2.0 - 2.0 * burst.life).min(1.0))));
        }
    }
}
