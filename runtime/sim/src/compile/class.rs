//! Compiles state machines.
//!
//! Formulas make their `random` draws in the order in which they are compiled, so replays depend on the order here.

use curtain_shared::bind::Binder as _;
use curtain_shared::model::{self, Map, Value};
use curtain_shared::reflect::Path;
use curtain_shared::{limits, path};

use super::binder::Binder;
use super::{Compiler, finite, shape};
use crate::game::{
    Action, Cancelled, Card, Class, ClassId, Condition, DamageKinds, Emitter, Frame, OnceTransitions, Origin, OriginId,
    Part, PatternUse, PatternUseId, Range, RecipeId, State, StateId, Summoned, Transition,
};
use crate::math::vec2;

/// How fast a boss flies to where a card begins, in pixels a tick.
const LEAD_IN_SPEED: i32 = 4;

pub(super) struct ClassCompiler<'c, 'a> {
    pub binder: Binder<'c, 'a>,
    /// The way to the class itself. Each ancestor's is known by its name.
    own_path: Path,
    /// The state that is being compiled.
    state: Option<StateId>,
    emitters: usize,
    once_transitions: u32,
}

impl Compiler<'_> {
    pub(super) fn add_class(&mut self, class: ClassId, name: &str, own_path: Path) {
        let names = &self.classes[class.index()];
        let mut binder = Binder::new(self, names, Path::new());
        binder.class = Some(class);
        let compiler = ClassCompiler { binder, own_path, state: None, emitters: 0, once_transitions: 0 };
        self.game.classes[class.index()] = compiler.class(name);
    }
}

impl<'c, 'a> ClassCompiler<'c, 'a> {
    /// For actions that belong to no class.
    pub fn of_game(compiler: &'c mut Compiler<'a>, path: Path) -> Self {
        let binder = Binder::new(compiler, compiler.game_scope, path);
        Self { binder, own_path: Path::new(), state: None, emitters: 0, once_transitions: 0 }
    }

    pub fn actions(&mut self, field: &str, actions: &[model::Action]) -> Vec<Action> {
        self.list(field, actions, Self::action)
    }

    fn class(mut self, name: &str) -> Class {
        let names = self.binder.names;
        let variables = names.variables.values().map(|variable| Range::from(variable.range()).limit(variable.initial));
        let mut class = Class { variables: variables.collect(), ..Class::named(name) };
        // A class past the limit, which checking reports, does nothing.
        if !names.is_too_large() {
            class.emitters = self.inherited("emitters", |class| &class.emitters, |c, emitter| Some(c.emitter(emitter)));
            class.any_state = self.inherited("any_state", |class| &class.any_state, |c, one| Some(c.transition(one)));
            class.on_death = self.inherited("on_death", |class| &class.on_death, Self::action);
            for (name, (ancestor, state)) in &names.states {
                self.state = Some(StateId::new(class.states.len()));
                self.binder.path = [self.path_of(*ancestor), path!["states", *name]].concat();
                class.states.push(self.state(name, state));
            }
            for (name, card) in names.cards() {
                self.add_card(&mut class, name, card);
            }
            self.state = None;
            class.patterns = self.inherited("patterns", |class| &class.patterns, Self::pattern_use);
            for (name, (_, part)) in names.part_tree().into_iter().filter_map(|place| names.parts.get_index(place)) {
                class.parts.push(self.part(name, part));
            }
            class.start = StateId::new(names.start());
            class.dying = names.dying().map(StateId::new);
        }
        if class.states.is_empty() {
            class.states.push(self.state("", &model::State::default()));
        }
        let conditions = || class.transitions().flat_map(Transition::conditions);
        let phases =
            conditions().filter_map(|one| if let Condition::HealthBelow(part) = one { Some(*part) } else { None });
        let phases = phases.collect();
        let remembers_damage = conditions().any(|one| matches!(one, Condition::DamageWithin { .. }));
        Class { phases, remembers_damage, formulas: self.binder.formulas, ..class }
    }

    fn path_of(&self, ancestor: usize) -> Path {
        if ancestor == 0 { self.own_path.clone() } else { path!["classes", self.binder.names.lineage[ancestor].name] }
    }

    /// Compiles a list that the class and each of its ancestors add to.
    fn inherited<T, U>(
        &mut self,
        field: &str,
        list: impl Fn(&model::Class) -> &Vec<T>,
        compile: impl Fn(&mut Self, &T) -> Option<U>,
    ) -> Vec<U> {
        let mut all = Vec::new();
        for (index, ancestor) in self.binder.names.lineage.iter().enumerate() {
            self.binder.path = self.path_of(index);
            all.extend(self.list(field, list(ancestor.class), &compile));
        }
        all
    }

    fn list<T, U>(&mut self, field: &str, items: &[T], compile: impl Fn(&mut Self, &T) -> Option<U>) -> Vec<U> {
        let depth = self.binder.path.len();
        let mut compiled = Vec::new();
        for (index, item) in items.iter().enumerate() {
            self.binder.path.extend(path![field, index]);
            compiled.extend(compile(self, item));
            self.binder.path.truncate(depth);
        }
        compiled
    }

    fn state(&mut self, name: &str, state: &model::State) -> State {
        let on = self.list("on", &state.on, |c, transition| Some(c.transition(transition)));
        State {
            name: name.to_owned(),
            card: None,
            mover: state.mover.bind(&mut self.binder),
            facing: state.facing.bind(&mut self.binder),
            enter: self.list("enter", &state.enter, Self::action),
            emitters: self.list("emitters", &state.emitters, |c, emitter| Some(c.emitter(emitter))),
            frames: state.frames.iter().map(|frame| self.frame(frame)).collect(),
            patterns: self.list("patterns", &state.patterns, Self::pattern_use),
            hold_last_frame: state.hold_last_frame,
            countdown: if state.countdown { on.iter().find_map(Transition::deadline) } else { None },
            on,
        }
    }

    fn state_id(&self, name: &str) -> Option<StateId> {
        self.binder.names.states.get_index_of(name).map(StateId::new)
    }

    /// Makes a state a card, and adds the state that leads into it.
    fn add_card(&mut self, class: &mut Class, name: &str, card: &model::Card) {
        use model::Condition::{After, All, Arrived};
        let Some(id) = self.state_id(name) else { return };
        self.state = Some(id);
        self.binder.path = [self.path_of(self.binder.names.states[name].0), path!["states", name, "card"]].concat();
        let when = All(vec![Arrived, After(card.pause.clone())]);
        let lead_in = model::State {
            mover: model::Mover::ToPoint {
                from: model::Anchor::Playfield,
                x: card.x.clone(),
                y: card.y.clone(),
                speed: LEAD_IN_SPEED.into(),
                ease: true,
            },
            on: vec![model::Transition { when, go: name.to_owned(), ..model::Transition::default() }],
            ..model::State::default()
        };
        let card = Card {
            lead_in: StateId::of_new(&mut class.states, self.state(name, &lead_in)),
            hp: self.binder.num(&card.hp),
            time: self.binder.num(&card.time),
            bonus: self.binder.num(&card.bonus),
            least_bonus: self.binder.num(&card.least_bonus),
            survival: card.survival,
            backdrop: self.binder.sprite(&card.backdrop),
            named: card.named,
            timeout: self.state_id(&card.timeout),
            on_end: self.list("on_end", &card.on_end, Self::action),
            on_capture: self.list("on_capture", &card.on_capture, Self::action),
        };
        class.states[id.index()].card = Some(Box::new(card));
        class.cards.push(id);
    }

    fn part(&mut self, name: &str, part: &model::Attachment) -> Part {
        Part {
            name: name.to_owned(),
            only: self.binder.part(name),
            on: self.binder.part(&part.on),
            what: self.summoned(&part.class, &part.overrides),
            offset: self.binder.offset(&part.x, &part.y),
            angle: self.binder.num(&part.angle),
            pivot: vec2(finite(part.pivot.0), finite(part.pivot.1)),
            layer: finite(part.layer).clamp(-99.0, 99.0).round() as i32,
            mirror: part.mirror,
            trail: finite(part.trail),
            present: self.binder.flag(&part.present),
            passes: finite(part.passes),
            shields: part.shields,
            wreck: self.binder.sprite(&part.wreck),
            outlives: part.outlives,
        }
    }

    fn frame(&mut self, frame: &model::Frame) -> Frame {
        Frame {
            sprite: self.binder.sprite(&frame.sprite),
            wait: self.binder.num(&frame.wait),
            body: frame.body.as_ref().map(|body| body.iter().take(limits::HITBOXES).map(shape).collect()),
        }
    }

    fn transition(&mut self, transition: &model::Transition) -> Transition {
        self.once_transitions += u32::from(transition.once);
        Transition {
            when: transition.when.bind(&mut self.binder),
            go: self.state_id(&transition.go),
            cost: transition.cost,
            once: if transition.once { OnceTransitions::only(self.once_transitions) } else { OnceTransitions::NONE },
            actions: self.list("actions", &transition.actions, Self::action),
        }
    }

    /// `None` for one that names what is not there, which checking reports.
    fn action(&mut self, action: &model::Action) -> Option<Action> {
        use model::Action as Written;
        Some(match action {
            Written::Fire(emitter) => Action::Fire(Box::new(self.emitter(emitter))),
            Written::Run(used) => Action::Run(self.pattern_use(used)?),
            Written::Set { variable, to } => Action::Set(self.binder.assignment(variable, to)?),
            Written::Summon { class, count, x, y, overrides } => Action::Summon {
                what: self.summoned(class, overrides),
                count: self.binder.num(count),
                offset: self.binder.offset(x, y),
            },
            Written::Signal { name, to } => Action::Signal { signal: self.binder.compiler.signal(name), to: *to },
            Written::ClearBullets => Action::Cancel { bullets: Cancelled::All, into: None },
            Written::Cancel { bullets, into } => Action::Cancel {
                bullets: match bullets {
                    model::Cancelled::All => Cancelled::All,
                    model::Cancelled::Within(radius) => Cancelled::Within(self.binder.num(radius)),
                    model::Cancelled::Own => Cancelled::Own,
                },
                into: self.binder.compiler.item(into),
            },
            Written::VulnerableTo(kinds) => {
                let kinds = kinds.iter().map(|kind| self.binder.compiler.damage_kind(kind));
                Action::Vulnerable(kinds.fold(DamageKinds::NONE, |all, kind| all | kind))
            }
            Written::VulnerableToAll => Action::Vulnerable(DamageKinds::ALL),
            Written::ChangeSide => Action::ChangeSide,
            Written::Drop(item) => Action::Drop(self.binder.compiler.item(item)?),
            Written::PullItems => Action::PullItems,
            Written::Score(points) => Action::Score(self.binder.num(points)),
            Written::Give { what, amount } => Action::Give { what: *what, amount: self.binder.num(amount) },
            Written::SlowTime => Action::SlowTime,
            Written::Sound(path) => Action::Sound(self.binder.sound(path)),
            Written::Say(message) => Action::Say(self.binder.compiler.message(message)),
            Written::SetHome => Action::SetHome,
            Written::ComeLoose => Action::ComeLoose,
            Written::NextCard => Action::NextCard,
            Written::Die => Action::Die,
            Written::Vanish => Action::Vanish,
        })
    }

    fn summoned(&mut self, class: &str, overrides: &Map<Value>) -> Summoned {
        let param = self.binder.class_param(class);
        let compiler = &mut *self.binder.compiler;
        let Some(param) = param else { return Summoned::Fixed(compiler.named_recipe(class, overrides)) };
        if overrides.is_empty() {
            return Summoned::ByParam { param, first: RecipeId::new(0) };
        }
        let first = RecipeId::new(compiler.game.recipes.len());
        for class in 0..compiler.class_ids.len() {
            compiler.add_recipe(ClassId::new(class), overrides);
        }
        Summoned::ByParam { param, first }
    }

    fn origin(&mut self) -> OriginId {
        let origin = Origin { class: self.binder.class, state: self.state, written_at: self.binder.path.clone() };
        OriginId::of_new(&mut self.binder.compiler.game.origins, origin)
    }

    fn emitter(&mut self, emitter: &model::Emitter) -> Emitter {
        let origin = self.origin();
        self.emitters += 1;
        self.binder.emitter(emitter, origin, self.emitters - 1)
    }

    fn pattern_use(&mut self, used: &model::PatternUse) -> Option<PatternUseId> {
        let used = PatternUse {
            origin: self.origin(),
            call: self.binder.call(&used.pattern, &used.overrides)?,
            offset: self.binder.offset(&used.x, &used.y),
            again: self.binder.optional(used.again.as_ref()),
            still: used.still,
            button: used.button,
        };
        Some(PatternUseId::of_new(&mut self.binder.compiler.game.pattern_uses, used))
    }
}
