//! Compiles emitters, volleys and bullets.
//!
//! Formulas make their `random` draws in the order in which they are compiled, so replays depend on the order here.

use curtain_shared::model::{self, Heading, Pacing, Rank};
use curtain_shared::path;

use super::binder::Binder;
use crate::game::{Address, Bullet, Choice, Emitter, Number, Offset, Op, OriginId, Spread, Start, Volley, VolleyId};

impl Binder<'_, '_> {
    pub(super) fn emitter(&mut self, emitter: &model::Emitter, origin: OriginId, place: usize) -> Emitter {
        let shape = emitter.shape.bind(self);
        let period = self.num(&emitter.period);
        let angle = self.num(&emitter.angle);
        let aim = self.flag(&emitter.aim);
        let spin = self.num(&emitter.spin);
        let mut volley = self.plain_volley(shape, angle, &emitter.bullet);
        volley.laser = emitter.laser.as_ref().map(|laser| laser.bind(self));
        let delay = self.num(&emitter.delay);
        let volleys = self.num(&emitter.volleys);
        volley.layers = self.num(&emitter.layers);
        volley.layer_speed = self.num(&emitter.layer_speed);
        volley.sound = self.sound(&emitter.sound);
        Emitter {
            origin,
            place,
            period,
            aim,
            spin,
            delay,
            volleys,
            sway: self.num(&emitter.sway),
            sway_period: self.num(&emitter.sway_period),
            spin_from_birth: emitter.spin_from_birth,
            always_aim: self.flag(&emitter.always_aim),
            aim_offset: self.offset(&emitter.aim_x, &emitter.aim_y),
            rnd: self.flag(&emitter.rnd),
            volley: {
                volley.offset = self.offset(&emitter.x, &emitter.y);
                self.add_volley(volley)
            },
            orbit: emitter.orbit.as_ref().map(|mount| mount.bind(self)),
            sprite: self.sprite(&emitter.sprite),
            button: emitter.button,
            ranks: Rank::ALL.map(|rank| emitter.ranks.is_empty() || emitter.ranks.contains(&rank)),
            cost: emitter.cost,
        }
    }

    pub(super) fn fire_step(&mut self, step: &model::Volley) -> Op {
        let shape = step.shape.bind(self);
        let angle = self.num(&step.angle);
        let volley = Volley {
            laser: step.laser.as_ref().map(|laser| laser.bind(self)),
            layers: self.num(&step.layers),
            layer_speed: self.num(&step.layer_speed),
            offset: self.offset(&step.x, &step.y),
            distance: self.num(&step.distance),
            sound: self.sound(&step.sound),
            ..self.plain_volley(shape, angle, &step.bullet)
        };
        Op::Fire {
            volley: self.add_volley(volley),
            from: step.from,
            speed_from: step.speed_from,
            start: Start::NextTick,
        }
    }

    fn plain_volley(&mut self, shape: Spread, angle: Number, bullet: &model::Bullet) -> Volley {
        Volley {
            written_at: self.path.clone(),
            class: self.class,
            shape,
            angle,
            bullet: self.below(path!["bullet"], |binder| binder.bullet(bullet)),
            laser: None,
            layers: Number::ONE,
            layer_speed: Number::ZERO,
            offset: Offset { x: Number::ZERO, y: Number::ZERO },
            distance: Number::ZERO,
            sound: Choice::Fixed(None),
        }
    }

    fn add_volley(&mut self, mut volley: Volley) -> VolleyId {
        let id = VolleyId::new(self.compiler.game.volleys.len());
        volley.bullet.follow = self.add_routine(vec![Op::Follow(id)]);
        VolleyId::of_new(&mut self.compiler.game.volleys, volley)
    }

    fn bullet(&mut self, bullet: &model::Bullet) -> Bullet {
        Bullet {
            sprite: self.sprite(&bullet.sprite),
            speed: self.num(&bullet.speed),
            radius: self.num(&bullet.radius),
            damage: self.num(&bullet.damage),
            kind: self.compiler.damage_kind(&bullet.kind),
            piercing: bullet.piercing,
            acceleration: self.num(&bullet.acceleration),
            speed_limit: self.optional(bullet.speed_limit.as_ref()),
            turn: self.num(&bullet.turn),
            homing: self.num(&bullet.homing),
            circle: bullet.circle.as_ref().map(|circle| circle.bind(self)),
            lifetime: self.num(&bullet.lifetime),
            then: bullet.then.as_ref().map(|split| self.below(path!["then"], |binder| binder.split(split))),
            edges: bullet.edges.bind(self),
            outside: self.num(&bullet.outside),
            harmless: self.num(&bullet.harmless),
            resists: self.flag(&bullet.resists),
            trail: self.num(&bullet.trail),
            steps: (!bullet.steps.is_empty())
                .then(|| self.below(path!["steps"], |binder| binder.routine(&bullet.steps))),
            locals: self.locals.most,
            // The volley sets this, once it has its id.
            follow: self.compiler.game.vanish,
        }
    }

    /// `then` is short for: wait, fire ahead or at the target, and vanish.
    fn split(&mut self, split: &model::Split) -> (Number, Address) {
        let after = self.num(&split.after);
        let angle = self.num(&split.angle);
        let aim = self.flag(&split.aim);
        let shape = split.shape.bind(self);
        let volley = self.plain_volley(shape, angle, &split.bullet);
        let volley = self.add_volley(volley);
        let fire = |from| Op::Fire { volley, from, speed_from: Pacing::Absolute, start: Start::AtOnce };
        let steps = vec![
            Op::JumpUnless(aim, Address::new(3)),
            fire(Heading::Aimed),
            Op::Jump(Address::new(4)),
            fire(Heading::Own),
            Op::Vanish,
        ];
        (after, self.add_routine(steps))
    }
}
