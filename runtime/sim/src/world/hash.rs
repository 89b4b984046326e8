//! A fingerprint of the world, for telling whether two runs agree.

use xxhash_rust::xxh3::Xxh3Default;

use super::bullets::{Bullets, Payload};
use super::steps::{Course, Script, Threads};
use super::{Actor, Item, ItemKind, Phase, Player, Scroll, Side, World};
use crate::math::{Time, Vec2};

impl World {
    /// Covers what decides the game. It leaves out names and ids, which a rename or an unused addition would shift, and
    /// what is only seen or heard. Which state an actor is in, or which step, shows in what it then does.
    pub fn hash(&self) -> u64 {
        let mut print = Fingerprint { hasher: Xxh3Default::new(), threads: &self.threads };
        let results = &self.results;
        print.whole([self.tick, self.clock.0, self.slow_time, results.outcome as u32]);
        print.whole([results.score, results.grazes, results.bullets_fired, results.shots_fired]);
        print.variables(self.variables.iter().copied());
        print.whole(self.mail.sent.iter().map(|letter| letter.to as u8));
        print.scroll(&self.scroll);
        print.player(&self.player);
        print.actor(&self.ship);
        for actor in self.actors.iter() {
            print.actor(actor);
        }
        for laser in &self.lasers {
            print.points([laser.origin, laser.tip()]);
            print.numbers([laser.turn]);
            print.times([laser.age, laser.warning, laser.duration]);
            print.whole([payload_bits(&laser.payload)]);
        }
        print.items(&self.items);
        print.bullets(&self.enemy_bullets);
        print.bullets(&self.ship_bullets);
        print.hasher.digest()
    }
}

struct Fingerprint<'w> {
    hasher: Xxh3Default,
    threads: &'w Threads,
}

impl Fingerprint<'_> {
    fn scroll(&mut self, scroll: &Scroll) {
        // From the near end, as rows that are added at the far end shift the numbers of all others.
        let travelled = [scroll.height - scroll.stage_y, scroll.height - scroll.top];
        self.whole(travelled.map(i64::cast_unsigned));
        self.whole([scroll.speed.cast_unsigned(), scroll.warning.0.into()]);
        // Sums, as the order of the generators is that of the stage's file.
        let waiting = scroll.active.iter().filter(|active| active.has_more());
        let waits = waiting.fold(0, |sum: u64, active| sum.wrapping_add(active.wait as u64));
        let left = scroll.active.iter().map(|active| u64::from(active.left)).sum();
        self.whole([scroll.active.len() as u64, scroll.state() as u64, waits, left]);
    }

    fn player(&mut self, player: &Player) {
        let charge = &player.charge;
        self.whole([player.lives, player.bombs, player.autobombs, player.moonshine, charge.points]);
        self.whole(curtain_shared::model::Stat::ALL.map(|stat| player.ranks[stat] as u8));
        self.whole([player.invincible, player.endless_bombs, charge.stays_full, player.has_control()]);
        self.whole(crate::Buttons::ALL.map(|button| player.held.has(button)));
        let waited = if let Phase::Waiting(waited) = player.phase { waited } else { Time::NEVER };
        self.times([waited, player.grace, charge.holding, charge.in_zone, charge.idle]);
        self.points(player.destination);
    }

    fn actor(&mut self, actor: &Actor) {
        let Actor { machine, health, life, motion, guns, .. } = actor;
        self.points([actor.position, actor.previous, motion.home, motion.entry, motion.course, motion.shift]);
        self.points(guns.aim.to_target);
        self.numbers([health.hp, motion.angle, motion.gained, motion.on_path.progress, guns.aim.random]);
        self.numbers(health.recent.iter().map(|(_, damage)| *damage));
        self.times([machine.age, machine.state_time]);
        self.whole([machine.used_up.count(), health.vulnerable.count(), health.hit_by.count(), actor.kin.children]);
        self.whole([actor.side == Side::Enemy, life.seen, life.dying, life.touching_ship, motion.arrived]);
        self.whole([actor.rng.0]);
        self.variables(actor.memory.variables.iter().copied());
        self.numbers(actor.bearing.map(|bearing| bearing.degrees));
        if let Some(bout) = actor.bout {
            self.whole([bout.phase as u32, bout.time.0]);
        }
        if actor.parts.fitted.count() > 0 {
            self.whole([actor.parts.fitted.count(), actor.parts.lost.count(), health.is_shielded.into()]);
        }
        for rhythm in guns.rhythms.iter().filter(|rhythm| rhythm.fired > 0) {
            self.whole([rhythm.fired, rhythm.ready_at.0]);
            self.numbers([rhythm.spun, rhythm.swayed, rhythm.orbited]);
        }
        for running in &guns.patterns {
            self.times([running.now]);
            if let Some(again_at) = running.again_at {
                self.times([again_at]);
            }
            self.course(&running.course);
            self.script(running.script);
        }
    }

    /// Which item each is shows in what collecting it does.
    fn items(&mut self, items: &[Item]) {
        if items.is_empty() {
            return;
        }
        let bits = items.iter().flat_map(|item| {
            let course = match item.kind {
                ItemKind::Pickup(_) => point_bits(item.throw),
                ItemKind::Zone { radius, speed } => bits(radius) << 32 | bits(speed),
            };
            [point_bits(item.position), course, item.flies_at.0.into()]
        });
        self.whole([bits.fold(0, mix)]);
    }

    fn bullets(&mut self, bullets: &Bullets) {
        let bits = bullets.iter().flat_map(|bullet| {
            [point_bits(bullet.position), point_bits(bullet.velocity), payload_bits(bullet.payload)]
        });
        let pieces = bullets
            .trails
            .iter()
            .flat_map(|piece| [point_bits(piece.to), piece.until.0.into(), payload_bits(&piece.payload)]);
        self.whole([bits.chain(pieces).fold(0, mix)]);
        for mind in bullets.minds().filter(|mind| !mind.script.has_ended()) {
            self.whole([mind.rng.0]);
            self.script(mind.script);
        }
    }

    fn script(&mut self, script: Script) {
        let threads = self.threads;
        for thread in threads.of(script) {
            self.times([thread.due, thread.debt]);
            self.whole([thread.volleys]);
            self.numbers(thread.last_direction.map(|last| last as f32).into_iter().chain(thread.last_speed));
            let locals = threads.locals(thread.frame).iter().map(|local| local.number());
            self.variables(locals);
        }
    }

    /// One that is at 0 is the same as none, so that declaring a variable changes nothing yet.
    fn variables(&mut self, values: impl Iterator<Item = f64>) {
        self.whole(values.filter(|value| *value != 0.0).map(f64::to_bits));
    }

    fn course(&mut self, course: &Course) {
        self.numbers([course.direction, course.speed, course.drift_x, course.drift_y].map(|ramp| ramp.to));
    }

    fn whole(&mut self, numbers: impl IntoIterator<Item = impl Into<u64>>) {
        for number in numbers {
            self.hasher.update(&number.into().to_le_bytes());
        }
    }

    fn times(&mut self, times: impl IntoIterator<Item = Time>) {
        self.whole(times.into_iter().map(|time| time.0));
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.whole(numbers.into_iter().map(bits));
    }

    fn points(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.whole(points.into_iter().map(point_bits));
    }
}

/// Sums up what there is too much of to hand to the hasher one by one.
fn mix(sum: u64, bits: u64) -> u64 {
    (sum.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Adding zero turns -0 into 0.
fn bits(number: f32) -> u64 {
    (number + 0.0).to_bits().into()
}

fn point_bits(point: Vec2) -> u64 {
    bits(point.x) << 32 | bits(point.y)
}

fn payload_bits(payload: &Payload) -> u64 {
    let flags = [payload.piercing, payload.resists, payload.has_grazed, payload.has_passed_ship, payload.has_hurt];
    let flags = flags.into_iter().fold(0, |all, flag| all << 1 | u64::from(flag));
    let times = u64::from(payload.harmless_until.0) << 32 | u64::from(payload.outside.0);
    (bits(payload.radius) << 32 | bits(payload.damage)) ^ times.rotate_left(7) ^ flags
}
