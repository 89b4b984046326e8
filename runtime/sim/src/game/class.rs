//! Compiled state machines. The model's type of the same name documents each one's fields.

use curtain_shared::model::{Audience, BoundCondition, BoundFacing, BoundMover, Stock};

use super::{
    Assignment, Choice, Compiled, DamageKinds, Emitter, FormulaId, ItemId, MessageId, Number, OnceTransitions, Parts,
    PatternUseId, Signals, SoundId, SpriteId, StateId, Summoned, Toggle,
};
use crate::math::{Shape, Vec2};

pub type Mover = BoundMover<Compiled>;
pub type Facing = BoundFacing<Compiled>;
pub type Condition = BoundCondition<Compiled>;

pub struct Class {
    /// A ship's behaviour has the ship's name.
    pub name: String,
    /// Never empty. Those that lead into cards follow the ones that are written.
    pub states: Vec<State>,
    pub start: StateId,
    pub dying: Option<StateId>,
    /// The states that are cards, in the order in which they are played.
    pub cards: Vec<StateId>,
    pub emitters: Vec<Emitter>,
    pub patterns: Vec<PatternUseId>,
    pub any_state: Vec<Transition>,
    pub on_death: Vec<Action>,
    /// Each comes after the one that it sits on.
    pub parts: Vec<Part>,
    /// The parts of its health at which it changes, for the boss bar.
    pub phases: Vec<Number>,
    /// What its variables start as.
    pub(crate) variables: Vec<f64>,
    /// It has a condition on recent damage, so its enemies keep a log of it.
    pub(crate) remembers_damage: bool,
    /// The formulas of the slots that follow the parameters.
    pub(crate) formulas: Vec<FormulaId>,
}

pub struct State {
    pub name: String,
    pub card: Option<Box<Card>>,
    pub mover: Mover,
    pub facing: Facing,
    pub enter: Vec<Action>,
    pub emitters: Vec<Emitter>,
    pub patterns: Vec<PatternUseId>,
    pub on: Vec<Transition>,
    pub frames: Vec<Frame>,
    pub hold_last_frame: bool,
    pub countdown: Option<Number>,
}

pub struct Card {
    /// The state in which the boss flies to where the card begins.
    pub lead_in: StateId,
    pub hp: Number,
    pub time: Number,
    pub bonus: Number,
    pub least_bonus: Number,
    pub survival: bool,
    pub backdrop: Choice<SpriteId>,
    pub named: bool,
    pub timeout: Option<StateId>,
    pub on_end: Vec<Action>,
    pub on_capture: Vec<Action>,
}

/// A compiled `Attachment`.
pub struct Part {
    pub name: String,
    /// Itself, as a set.
    pub only: Parts,
    /// The part that it sits on, or none.
    pub on: Parts,
    pub what: Summoned,
    pub offset: Offset,
    pub angle: Number,
    pub pivot: Vec2,
    pub layer: i32,
    pub mirror: bool,
    pub trail: f32,
    pub present: Toggle,
    pub passes: f32,
    pub shields: bool,
    pub wreck: Choice<SpriteId>,
    pub outlives: bool,
}

pub struct Transition {
    pub when: Condition,
    pub go: Option<StateId>,
    pub cost: u32,
    /// Itself, if it is taken only once.
    pub once: OnceTransitions,
    pub actions: Vec<Action>,
}

pub struct Frame {
    pub sprite: Choice<SpriteId>,
    pub wait: Number,
    pub body: Option<Vec<Shape>>,
}

#[derive(Clone, Copy)]
pub struct Offset {
    pub x: Number,
    pub y: Number,
}

pub enum Action {
    Fire(Box<Emitter>),
    Run(PatternUseId),
    Set(Assignment),
    Summon { what: Summoned, count: Number, offset: Offset },
    Signal { signal: Signals, to: Audience },
    Cancel { bullets: Cancelled, into: Option<ItemId> },
    Vulnerable(DamageKinds),
    ChangeSide,
    Drop(ItemId),
    PullItems,
    Score(Number),
    Give { what: Stock, amount: Number },
    SlowTime,
    Sound(Choice<SoundId>),
    Say(MessageId),
    SetHome,
    ComeLoose,
    NextCard,
    Die,
    Vanish,
}

#[derive(Clone, Copy)]
pub enum Cancelled {
    All,
    Within(Number),
    Own,
}

impl Class {
    /// One that has yet to be filled in.
    pub(crate) fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            states: Vec::new(),
            start: StateId::new(0),
            dying: None,
            cards: Vec::new(),
            emitters: Vec::new(),
            patterns: Vec::new(),
            any_state: Vec::new(),
            on_death: Vec::new(),
            parts: Vec::new(),
            phases: Vec::new(),
            variables: Vec::new(),
            remembers_damage: false,
            formulas: Vec::new(),
        }
    }

    pub fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.any_state.iter().chain(self.states.iter().flat_map(|state| &state.on))
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let on_entry = self.states.iter().flat_map(|state| &state.enter);
        let of_cards = self.states.iter().flat_map(|state| &state.card).flat_map(|card| card.actions());
        on_entry
            .chain(self.transitions().flat_map(|transition| &transition.actions))
            .chain(&self.on_death)
            .chain(of_cards)
    }

    /// Those of the class, of its states and of its Fire actions.
    pub fn all_emitters(&self) -> impl Iterator<Item = &Emitter> {
        let fired = self
            .actions()
            .filter_map(|action| if let Action::Fire(emitter) = action { Some(&**emitter) } else { None });
        self.emitters.iter().chain(self.states.iter().flat_map(|state| &state.emitters)).chain(fired)
    }

    /// Those of the class, of its states and of its Run actions.
    pub fn all_patterns(&self) -> impl Iterator<Item = PatternUseId> {
        let run = self.actions().filter_map(|action| if let Action::Run(used) = action { Some(used) } else { None });
        self.patterns.iter().chain(self.states.iter().flat_map(|state| &state.patterns)).chain(run).copied()
    }
}

impl Card {
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.on_end.iter().chain(&self.on_capture)
    }
}

impl Transition {
    /// The time in state that it waits for, if any.
    pub fn deadline(&self) -> Option<Number> {
        self.find(|condition| if let Condition::After(time) = condition { Some(*time) } else { None })
    }

    /// The first answer that `pick` gives for one of the conditions that it waits for, which leaves out any under a `Not`.
    pub fn find<T>(&self, pick: impl Fn(&Condition) -> Option<T>) -> Option<T> {
        fn find_in<T>(condition: &Condition, pick: &impl Fn(&Condition) -> Option<T>) -> Option<T> {
            if let Condition::All(inner) | Condition::Any(inner) = condition {
                return inner.iter().find_map(|one| find_in(one, pick));
            }
            pick(condition)
        }
        find_in(&self.when, &pick)
    }

    /// Its condition, and all that are inside that, in the order in which they are written.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let mut pending = vec![&self.when];
        std::iter::from_fn(move || {
            let condition = pending.pop()?;
            if let Condition::All(inner) | Condition::Any(inner) = condition {
                pending.extend(inner.iter().rev());
            } else if let Condition::Not(inner) = condition {
                pending.push(inner);
            }
            Some(condition)
        })
    }
}
