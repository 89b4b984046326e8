//! The enemies' bullets that hit or graze the ship.

use crate::game::Trigger;
use crate::math::{Shape, Time, Vec2, passes_within};
use crate::world::bullets::{Bullet, Bullets, Near, Payload, Source, Verdict};
use crate::world::happenings::Subject;
use crate::world::player::{Charge, Hit};
use crate::world::tick::{ShipStatus, Tick};
use crate::world::{EffectKind, Player, Sound};

/// Counts what reaches the ship in one tick.
pub(in crate::world) struct Incoming {
    ship: ShipStatus,
    hitbox: Shape,
    graze_radius: f32,
    is_protected: bool,
    now: Time,
    dt: f32,
    grazes: u32,
    hits: u32,
    culprit: Option<Source>,
}

impl Incoming {
    pub fn at(tick: &Tick, player: &Player) -> Self {
        Self {
            ship: tick.ship,
            hitbox: player.hitbox,
            graze_radius: player.graze_radius,
            is_protected: player.is_protected(),
            now: tick.clock,
            dt: tick.pace.world.ticks(),
            grazes: 0,
            hits: 0,
            culprit: None,
        }
    }

    /// Where a bullet has to be to matter, unless the ship is away.
    pub fn near(&self) -> Option<Near> {
        let reach = self.graze_radius.max((self.hitbox.offset.abs() + self.hitbox.extent()).length());
        let radius = reach + (self.ship.position - self.ship.previous).length();
        self.ship.has_control.then_some(Near { position: self.ship.position, radius })
    }

    /// Looks at a bullet that has just moved.
    #[inline]
    pub fn meet(&mut self, Bullet { position, velocity, payload }: Bullet<&mut Payload>) -> Verdict {
        let from = position - velocity * self.dt - self.ship.previous;
        self.meet_line(from, position - self.ship.position, payload)
    }

    pub fn meet_trails(&mut self, bullets: &mut Bullets) {
        let Some(near) = self.near() else { return };
        for piece in bullets.trails.iter_mut() {
            let from = piece.from - near.position;
            let to = piece.to - near.position;
            if !passes_within(from, to, near.radius + piece.payload.radius) {
                continue;
            }
            // The piece stands still, so the ship may have stepped over it.
            let way = self.ship.position - self.ship.previous;
            let steps = (way.length() / (piece.payload.radius + self.hitbox.extent().x).max(1.0)) as u32 + 1;
            for step in 0..steps.min(16) {
                let back = way * (step as f32 / steps as f32);
                self.meet_line(from + back, to + back, &mut piece.payload);
            }
        }
    }

    /// Looks at a line, measured from the ship.
    #[inline]
    fn meet_line(&mut self, from: Vec2, to: Vec2, payload: &mut Payload) -> Verdict {
        if payload.is_harmless_at(self.now) {
            return Verdict::Keep;
        }
        // Passing through a protected ship counts once, and leaves the bullet as deadly as it was.
        if !(self.is_protected && payload.has_passed_ship) && self.hitbox.is_swept_by(from, to, payload.radius) {
            payload.has_passed_ship = true;
            self.hits += 1;
            self.culprit = Some(payload.source);
            return if self.is_protected { Verdict::Keep } else { Verdict::Remove };
        }
        if !payload.has_grazed && passes_within(from, to, self.graze_radius + payload.radius) {
            payload.has_grazed = true;
            self.grazes += 1;
        }
        Verdict::Keep
    }

    /// Rewards the grazes, and says what has hit the ship.
    pub fn settle(self, tick: &mut Tick, charge: &mut Charge) -> Option<Hit> {
        if self.grazes > 0 {
            tick.results.grazes += u64::from(self.grazes);
            tick.add_score(u64::from(self.grazes) * u64::from(tick.game.rules().graze_score));
            charge.add(tick, |rules| rules.per_graze.saturating_mul(self.grazes));
            let subject = Subject { score: tick.game.rules().graze_score as f32, ..Subject::at(self.ship.position) };
            for _ in 0..self.grazes {
                tick.happen(Trigger::Graze, subject);
            }
            tick.show(EffectKind::Graze, self.ship.position);
            tick.play(Sound::Graze);
        }
        let source = self.culprit?;
        Some(if self.is_protected { Hit::Ignored(source, self.hits) } else { Hit::Shot(source) })
    }
}
