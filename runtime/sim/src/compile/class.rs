//! Compiles state machines.

use std::collections::BTreeMap;

use curtain_shared::formula::{Formula, VARIABLES};
use curtain_shared::inherit::Resolved;
use curtain_shared::limits;
use curtain_shared::model::{self, Anchor, Flag, Map, Num, ParamKind, Value};
use curtain_shared::reflect::{Refers, Reflect};

use super::{Compiler, finite, shape};
use crate::game::{
    Action, Bullet, Class, Condition, Emitter, EmitterOrigin, Frame, Laser, Mount, Mover, Number, Offset, Split,
    Spread, State, Transition,
};

const ZERO: Number = Number::Constant(0.0);
const NONE: Number = Number::Constant(-1.0);

struct ClassCompiler<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    resolved: &'a Resolved<'a>,
    /// Where the piece being compiled was written.
    origin: EmitterOrigin,
    formulas: Vec<Formula>,
    slots: BTreeMap<String, Number>,
    phases: Vec<Number>,
    remembers_damage: bool,
    triggers: usize,
    once_taken: u32,
}

impl Compiler<'_> {
    pub(super) fn add_class(&mut self, index: usize, name: &str) {
        let resolved = &self.classes[index];
        let mut c = ClassCompiler {
            compiler: self,
            resolved,
            origin: EmitterOrigin { class: index, state: None, index: None },
            formulas: Vec::new(),
            slots: BTreeMap::new(),
            phases: Vec::new(),
            remembers_damage: false,
            triggers: 0,
            once_taken: 0,
        };
        // A class past the limit, which checking reports, does nothing.
        let kept = if resolved.is_too_large() { 0 } else { usize::MAX };
        let emitters = c.emitters(resolved.emitters().take(kept));
        let any_state = resolved.any_state().take(kept).map(|transition| c.transition(transition)).collect();
        let on_death = resolved.on_death().take(kept).map(|action| c.action(action)).collect();
        let shared_work =
            resolved.any_state().map(|t| (&t.when as &dyn Reflect).size()).sum::<usize>() + emitters.len();
        let states = resolved.states.iter().take(kept).enumerate();
        let mut states: Vec<_> =
            states.map(|(index, (name, (_, state)))| c.state(index, name, state, shared_work)).collect();
        let (start, dying) = if states.is_empty() { (0, None) } else { (resolved.start(), resolved.dying()) };
        if states.is_empty() {
            states.push(State { work: shared_work as u32 + 1, ..State::default() });
        }
        let ranges = resolved.params.values().map(|known| known.param.range());
        let class = Class {
            name: name.to_owned(),
            states,
            start,
            dying,
            emitters,
            any_state,
            on_death,
            phases: c.phases,
            remembers_damage: c.remembers_damage,
            triggers: c.triggers,
            ranges: ranges.map(|range| (finite(*range.start()), finite(*range.end()))).collect(),
            formulas: c.formulas,
        };
        self.game.classes.push(class);
    }
}

impl ClassCompiler<'_, '_> {
    fn state(&mut self, index: usize, name: &str, state: &model::State, shared_work: usize) -> State {
        self.origin.state = Some(index);
        let on: Vec<_> = state.on.iter().map(|transition| self.transition(transition)).collect();
        let conditions: usize = state.on.iter().map(|transition| (&transition.when as &dyn Reflect).size()).sum();
        let frame = |c: &mut Self, frame: &model::Frame| Frame {
            sprite: c.name(Refers::Sprite, &frame.sprite),
            wait: c.num(&frame.wait),
            body: frame.body.as_ref().map(|body| body.iter().take(limits::HITBOXES).map(shape).collect()),
        };
        let shapes = state.frames.iter().map(|frame| frame.body.as_ref().map_or(0, Vec::len)).max().unwrap_or(0);
        State {
            name: name.to_owned(),
            mover: self.mover(&state.mover),
            enter: state.enter.iter().map(|action| self.action(action)).collect(),
            emitters: self.emitters(&state.emitters),
            countdown: on.iter().find_map(|transition| transition.when.deadline()).filter(|_| state.countdown),
            on,
            frames: state.frames.iter().map(|source| frame(self, source)).collect(),
            hold_last_frame: state.hold_last_frame,
            work: (1 + shared_work + conditions + state.emitters.len() + state.frames.len() + shapes) as u32,
        }
    }

    fn transition(&mut self, transition: &model::Transition) -> Transition {
        self.once_taken += u32::from(transition.once);
        Transition {
            when: self.condition(&transition.when),
            go: self.resolved.states.get_index_of(transition.go.as_str()),
            cost: transition.cost,
            once: u64::from(transition.once).rotate_left(self.once_taken),
            actions: transition.actions.iter().map(|action| self.action(action)).collect(),
        }
    }

    fn mover(&mut self, mover: &model::Mover) -> Mover {
        use model::Mover as M;
        match mover {
            M::Hold => Mover::Hold,
            M::Straight { angle, speed, acceleration, aim } => {
                let [angle, speed, acceleration] = self.nums([angle, speed, acceleration]);
                Mover::Straight { angle, speed, acceleration, aim: self.flag(aim) }
            }
            M::ToPoint { from, x, y, speed, ease } => {
                Mover::ToPoint { from: *from, offset: self.offset(x, y), speed: self.num(speed), ease: *ease }
            }
            M::ReturnHome { speed } => {
                Mover::ToPoint { from: Anchor::Home, offset: (ZERO, ZERO), speed: self.num(speed), ease: false }
            }
            M::Path { path, speed, constant } => Mover::Path {
                path: self.parameter(path, |kind| kind == ParamKind::Path).unwrap_or(NONE),
                speed: self.num(speed),
                constant: self.flag(constant),
            },
            M::Chase { speed, turn } => Mover::Chase { speed: self.num(speed), turn: self.num(turn) },
            M::Orbit { around, radius, turn } => {
                Mover::Orbit { around: *around, radius: self.num(radius), turn: self.num(turn) }
            }
            M::FollowShipX { speed, down } => Mover::FollowShipX { speed: self.num(speed), down: self.num(down) },
            M::Wander { speed, left, top, right, bottom } => {
                Mover::Wander { speed: self.num(speed), from: self.offset(left, top), to: self.offset(right, bottom) }
            }
            M::Bounce { angle, speed } => Mover::Bounce { angle: self.num(angle), speed: self.num(speed) },
            M::Sine { angle, speed, amplitude, period } => {
                let [angle, speed, amplitude, period] = self.nums([angle, speed, amplitude, period]);
                Mover::Sine { angle, speed, amplitude, period }
            }
            M::Teleport { from, x, y, scatter, delay } => {
                let [scatter, delay] = self.nums([scatter, delay]);
                Mover::Teleport { from: *from, offset: self.offset(x, y), scatter, delay }
            }
            M::RideMap => Mover::RideMap,
            M::FollowParent { x, y } => Mover::FollowParent { offset: self.offset(x, y) },
        }
    }

    fn condition(&mut self, condition: &model::Condition) -> Condition {
        use model::Condition as C;
        match condition {
            C::After(time) => Condition::After(self.num(time)),
            C::Always => Condition::All(Vec::new()),
            C::AnimationEnded => Condition::AnimationEnded,
            C::HealthBelow(part) => {
                let part = self.num(part);
                self.phases.push(part);
                Condition::HealthBelow(part)
            }
            C::DamageWithin { damage, ticks } => {
                self.remembers_damage = true;
                Condition::DamageWithin { damage: self.num(damage), ticks: self.num(ticks) }
            }
            C::HitBy(kind) => Condition::HitBy(1 << self.compiler.damage_kind(kind)),
            C::ShipInColumn { width } => Condition::ShipInColumn(self.num(width)),
            C::ShipWithin(distance) => Condition::ShipWithin(self.num(distance)),
            C::TouchingShip => Condition::TouchingShip,
            C::ShipDied => Condition::ShipDied,
            C::ShipBombed => Condition::ShipBombed,
            C::ShipAway => Condition::ShipAway,
            C::Arrived => Condition::Arrived,
            C::OnSolidTile => Condition::OnSolidTile,
            C::BelowY(y) => Condition::BelowY(self.num(y)),
            C::ChildrenGone => Condition::ChildrenGone,
            C::ParentGone => Condition::ParentGone,
            C::Heard(name) => Condition::Heard(self.compiler.signal(name)),
            C::Chance(odds) => Condition::Chance(self.num(odds)),
            C::Pressed(button) => Condition::Pressed(*button),
            C::Held(button) => Condition::Held(*button),
            C::Released(button) => Condition::Released(*button),
            C::All(inner) => Condition::All(inner.iter().map(|one| self.condition(one)).collect()),
            C::Any(inner) => Condition::Any(inner.iter().map(|one| self.condition(one)).collect()),
            C::Not(inner) => Condition::Not(Box::new(self.condition(inner))),
        }
    }

    fn action(&mut self, action: &model::Action) -> Action {
        use model::Action as A;
        match action {
            A::Fire(emitter) => Action::Fire(Box::new(self.emitter(None, emitter))),
            A::Summon { class, count, x, y, overrides } => {
                let (recipes, class) = self.summoned(class, overrides);
                Action::Summon { recipes, class, count: self.num(count), offset: self.offset(x, y) }
            }
            A::Signal { name, to } => Action::Signal { signal: self.compiler.signal(name), to: *to },
            A::ClearBullets => Action::ClearBullets,
            A::VulnerableTo(kinds) => {
                Action::Vulnerable(kinds.iter().fold(0, |set, kind| set | 1 << self.compiler.damage_kind(kind)))
            }
            A::VulnerableToAll => Action::Vulnerable(u32::MAX),
            A::ChangeSide => Action::ChangeSide,
            A::Drop(pickup) => Action::Drop(*pickup),
            A::Sound(path) => Action::Sound(self.name(Refers::Sound, path)),
            A::Say(message) => Action::Say(self.compiler.message(message)),
            A::SetHome => Action::SetHome,
            A::Die => Action::Die,
            A::Vanish => Action::Vanish,
        }
    }

    fn summoned(&mut self, class: &str, overrides: &Map<Value>) -> (usize, Number) {
        let (number, first) = (self.name(Refers::Class, class), self.compiler.game.recipes.len());
        match number {
            Number::Constant(_) => {
                self.compiler.named_recipe(class, overrides).map_or((0, NONE), |found| (found, ZERO))
            }
            Number::Slot(_) if overrides.is_empty() => (0, number),
            // Its class is a parameter, so it needs a recipe for every class.
            Number::Slot(_) => {
                for class in 0..self.compiler.class_indices.len() {
                    self.compiler.add_recipe(class, overrides);
                }
                (first, number)
            }
        }
    }

    fn emitters<'e>(&mut self, emitters: impl IntoIterator<Item = &'e model::Emitter>) -> Vec<Emitter> {
        emitters.into_iter().enumerate().map(|(index, emitter)| self.emitter(Some(index), emitter)).collect()
    }

    fn emitter(&mut self, index: Option<usize>, e: &model::Emitter) -> Emitter {
        self.compiler.game.emitters.push(EmitterOrigin { index, ..self.origin.clone() });
        self.triggers += 1;
        let ranks = e.ranks.iter().fold(0, |set, rank| set | 1 << *rank as u8);
        Emitter {
            origin: self.compiler.game.emitters.len() as u32 - 1,
            trigger: self.triggers - 1,
            shape: self.spread(&e.shape),
            period: self.num(&e.period),
            angle: self.num(&e.angle),
            aim: self.flag(&e.aim),
            spin: self.num(&e.spin),
            bullet: self.bullet(&e.bullet),
            laser: e.laser.as_ref().map(|laser| {
                let [warning, duration, length, turn] =
                    self.nums([&laser.warning, &laser.duration, &laser.length, &laser.turn]);
                Laser { warning, duration, length, turn }
            }),
            delay: self.num(&e.delay),
            volleys: self.num(&e.volleys),
            layers: self.num(&e.layers),
            layer_speed: self.num(&e.layer_speed),
            sway: self.num(&e.sway),
            sway_period: self.num(&e.sway_period),
            spin_from_birth: e.spin_from_birth,
            always_aim: self.flag(&e.always_aim),
            aim_offset: self.offset(&e.aim_x, &e.aim_y),
            rnd: self.flag(&e.rnd),
            offset: self.offset(&e.x, &e.y),
            orbit: e.orbit.as_ref().map(|mount| {
                let [radius, angle, turn] = self.nums([&mount.radius, &mount.angle, &mount.turn]);
                Mount { radius, angle, turn }
            }),
            sprite: self.name(Refers::Sprite, &e.sprite),
            sound: self.name(Refers::Sound, &e.sound),
            button: e.button,
            ranks: if ranks == 0 { u8::MAX } else { ranks },
            cost: e.cost,
        }
    }

    fn spread(&mut self, spread: &model::Spread) -> Spread {
        use model::Spread as S;
        match spread {
            S::Single => Spread::Arc { counts: [Number::Constant(1.0); 2], width: ZERO },
            S::Ring { count } => Spread::Arc { counts: [self.num(count); 2], width: Number::Constant(360.0) },
            S::Arc { count, width } => Spread::Arc { counts: [self.num(count); 2], width: self.num(width) },
            S::Alternating { first, second, width } => {
                Spread::Arc { counts: self.nums([first, second]), width: self.num(width) }
            }
            S::Random { count, width, extra_speed } => {
                let [count, width, extra_speed] = self.nums([count, width, extra_speed]);
                Spread::Random { count, width, extra_speed }
            }
            S::Burst { count, dispersion } => {
                Spread::Burst { count: self.num(count), dispersion: self.num(dispersion) }
            }
            S::Line { count, length } => Spread::Line { count: self.num(count), length: self.num(length) },
            S::Flower { count, petals, depth } => {
                let [count, petals, depth] = self.nums([count, petals, depth]);
                Spread::Flower { count, petals, depth }
            }
        }
    }

    fn bullet(&mut self, b: &model::Bullet) -> Bullet {
        Bullet {
            sprite: self.name(Refers::Sprite, &b.sprite),
            speed: self.num(&b.speed),
            radius: self.num(&b.radius),
            damage: self.num(&b.damage),
            kind: self.compiler.damage_kind(&b.kind),
            piercing: b.piercing,
            acceleration: self.num(&b.acceleration),
            speed_limit: b.speed_limit.as_ref().map(|limit| self.num(limit)),
            turn: self.num(&b.turn),
            homing: self.num(&b.homing),
            circle: b.circle.as_ref().map(|circle| self.offset(&circle.radius, &circle.turn)),
            lifetime: self.num(&b.lifetime),
            then: b.then.as_ref().map(|then| {
                let ([after, angle], aim) = (self.nums([&then.after, &then.angle]), self.flag(&then.aim));
                let split =
                    Split { after, shape: self.spread(&then.shape), angle, aim, bullet: self.bullet(&then.bullet) };
                self.compiler.game.splits.push(split);
                self.compiler.game.splits.len() - 1
            }),
        }
    }

    fn offset(&mut self, x: &Num, y: &Num) -> Offset {
        (self.num(x), self.num(y))
    }

    fn nums<const N: usize>(&mut self, nums: [&Num; N]) -> [Number; N] {
        nums.map(|num| self.num(num))
    }

    fn num(&mut self, num: &Num) -> Number {
        match num {
            Num::Fixed(number) => Number::Constant(finite(*number)),
            Num::Formula(text) => self.formula(text),
        }
    }

    fn flag(&mut self, flag: &Flag) -> Number {
        match flag {
            Flag::Fixed(on) => Number::Constant(f32::from(*on)),
            Flag::Formula(text) => self.formula(text),
        }
    }

    fn formula(&mut self, text: &str) -> Number {
        let is_number = |kind| matches!(kind, ParamKind::Number | ParamKind::Flag);
        if let Some(known) = self.parameter(text, is_number).or_else(|| self.slots.get(text).copied()) {
            return known;
        }
        let Some(formula) = self.resolved.try_parse(text) else { return ZERO };
        let slot = Number::Slot((VARIABLES.len() + self.resolved.params.len() + self.formulas.len()) as u32);
        // Each use of `random` draws for itself.
        if !formula.is_random() {
            self.slots.insert(text.to_owned(), slot);
        }
        self.formulas.push(formula);
        slot
    }

    /// A sprite, sound or class: by its name, or by `$parameter`.
    fn name(&mut self, refers: Refers, name: &str) -> Number {
        let parameter =
            name.strip_prefix('$').and_then(|name| self.parameter(name, |kind| kind.refers() == Some(refers)));
        parameter.unwrap_or_else(|| self.compiler.index(refers, name).map_or(NONE, |i| Number::Constant(i as f32)))
    }

    fn parameter(&self, name: &str, fits: impl Fn(ParamKind) -> bool) -> Option<Number> {
        let (index, _, known) = self.resolved.params.get_full(name)?;
        fits(known.param.kind).then(|| Number::parameter(index))
    }
}
