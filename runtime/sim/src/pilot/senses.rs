//! What a bot sees of the playfield, and how well.

use super::Skill;
use super::route::Flyer;
use crate::danger::{Threat, each_threat};
use crate::math::{Dice, Rng, Vec2, vec2};
use crate::{Game, World};

#[derive(Clone, Copy)]
pub struct Senses {
    /// The ticks between two looks, on average.
    pub interval: f32,
    /// It misjudges each threat's place by up to this many pixels.
    pub error: f32,
    /// And its velocity by up to this part of its speed.
    pub drift: f32,
    /// How many ticks ahead it follows what it sees.
    pub horizon: f32,
    /// How many threats it can keep in mind.
    pub attention: usize,
    /// The chance that it thinks of the bomb when it sees no way out.
    pub nerve: f32,
    /// It gives a curving bullet as much more room as that flies in this many ticks.
    pub wariness: f32,
    /// Where it likes to be, from the place that is best for shooting.
    pub stance: Vec2,
    /// It reacts at once, and tries routes in a copy of the world, so it knows the shots and random draws to come.
    pub foresight: bool,
}

/// For how many ticks a curving bullet is taken to keep its way. Dodging its line any further ahead leads into its curve.
const SWERVE_HORIZON: f32 = 15.0;
/// In pixels.
const MOST_ROOM_FOR_SWERVE: f32 = 18.0;

impl Senses {
    /// Those of the typical player of a skill.
    pub fn of(skill: Skill) -> Self {
        let best = Self {
            interval: 4.0,
            error: 0.0,
            drift: 0.0,
            horizon: 150.0,
            attention: 160,
            nerve: 1.0,
            wariness: 0.0,
            stance: Vec2::ZERO,
            foresight: true,
        };
        let human = Self { foresight: false, ..best };
        match skill {
            Skill::Novice => {
                Self { interval: 16.0, error: 9.0, drift: 0.25, horizon: 45.0, attention: 12, nerve: 0.3, ..human }
            }
            Skill::Average => Self {
                interval: 10.0,
                error: 5.0,
                drift: 0.12,
                horizon: 60.0,
                attention: 32,
                nerve: 0.6,
                wariness: 4.0,
                ..human
            },
            Skill::Expert => Self {
                interval: 6.0,
                error: 2.0,
                drift: 0.03,
                horizon: 90.0,
                attention: 96,
                nerve: 0.9,
                wariness: 5.0,
                ..human
            },
            Skill::Best => best,
        }
    }

    /// Those of one such player, who is a little quicker or sharper than the next, and has habits.
    pub fn personal(self, mut rng: Rng) -> Self {
        if self.foresight {
            return self;
        }
        Self {
            interval: self.interval * rng.between(0.85, 1.15),
            error: self.error * rng.between(0.8, 1.2),
            stance: vec2(rng.between(-4.0, 4.0), rng.between(-40.0, 40.0)),
            ..self
        }
    }

    pub fn ticks_to_next_look(&self, rng: &mut Rng) -> u32 {
        let unsteadiness = if self.foresight { 1.0 } else { rng.between(0.6, 1.4) };
        (self.interval * unsteadiness).round() as u32
    }

    /// The most pressing threats first, as it judges them.
    pub fn look(&self, game: &Game, world: &World, flyer: &Flyer, rng: &mut Rng) -> Vec<Threat> {
        let field = world.stage(game).field;
        let corner = vec2(world.scroll.pan, 0.0);
        let far_corner = corner + vec2(field.shown_width, field.size.y);
        let mut near = Vec::with_capacity(world.enemy_bullets.len() + world.actors.len());
        each_threat(game, world, |threat| {
            let outside = (threat.position - threat.position.clamp(corner, far_corner)).abs();
            let is_in_sight = self.foresight || outside.x.max(outside.y) <= threat.radius;
            let time = flyer.time_to(&threat);
            if is_in_sight && time < self.horizon {
                near.push((time, threat));
            }
        });
        // A stable sort, so that equal times give the same choice with any version of the library.
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(self.attention).map(|(_, threat)| self.misjudged(threat, rng)).collect()
    }

    fn misjudged(&self, mut threat: Threat, rng: &mut Rng) -> Threat {
        if self.foresight {
            return threat;
        }
        if threat.swerves {
            threat.radius += (threat.velocity.length() * self.wariness).min(MOST_ROOM_FOR_SWERVE);
            threat.until = threat.until.min(self.interval + SWERVE_HORIZON);
        }
        let mut up_to = |most: f32| rng.between(-most, most);
        let shift = vec2(up_to(self.error), up_to(self.error));
        let skew = vec2(1.0 + up_to(self.drift), up_to(self.drift) * 0.5);
        Threat { position: threat.position + shift, velocity: threat.velocity.turned(skew), ..threat }
    }
}
