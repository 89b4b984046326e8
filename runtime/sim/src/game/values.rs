//! Compiled numbers and names, and a class with its overrides.

use std::sync::Arc;

use curtain_shared::bind::Forms;
use curtain_shared::builtin::common_params;
use curtain_shared::formula::{Formula, LiveName, SpawnName};
use curtain_shared::limits::MAGNITUDE;
use curtain_shared::model::Manner;

use super::{ClassId, DamageKinds, FormulaId, Parts, RecipeId, Signals, SoundId, SpriteId};

/// A number that a class or a pattern reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Constant(f64),
    Slot(Slot),
    Local(Local),
    /// Worked out each time that it is read.
    Formula(FormulaId),
}

/// A number that counts as on where it is not 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toggle(pub Number);

/// One of an enemy's own values: its parameters come first, and then its class's formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

/// One of the values of a running pattern: its parameters, its variables, and the counters of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Local(pub usize);

/// A sprite, a sound or a class: by its name, or by a `$parameter`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice<Id> {
    Fixed(Option<Id>),
    Param(Slot),
    Local(Local),
}

/// What a parameter or a local holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Datum {
    #[default]
    Nothing,
    Number(f64),
    Sprite(SpriteId),
    Sound(SoundId),
    Class(ClassId),
}

/// An id that a [`Datum`] can hold.
pub trait Chosen: Copy {
    fn from_datum(datum: Datum) -> Option<Self>;
}

/// A formula, with its names bound to where their values are.
pub struct Expression {
    pub formula: Formula<Operand>,
    pub range: Range,
    /// Sets its `random` draws apart from those of other formulas.
    pub key: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Spawn(SpawnName),
    Live(LiveName),
    Slot(Slot),
    Local(Local),
    Variable(usize),
    GameVariable(usize),
}

/// The least and the greatest that a value may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    min: f64,
    max: f64,
}

/// A class with its overrides.
pub struct Recipe {
    pub class: ClassId,
    pub sprite: Option<SpriteId>,
    /// The value of each parameter.
    pub(crate) terms: Vec<Term>,
    /// The parameters that are formulas, each after those that it reads.
    pub(crate) order: Vec<(Slot, FormulaId)>,
}

#[derive(Clone)]
pub(crate) enum Term {
    Constant(Datum),
    Formula(FormulaId),
    Path {
        /// Each point's x, then its y.
        coordinates: Arc<[Term]>,
        /// How many coordinates the recipe's earlier paths have.
        start: usize,
        /// One for each point, or none where all are plain.
        manners: Arc<[Manner]>,
        /// It is not the one that every class has.
        is_own: bool,
    },
}

/// What a Summon action brings in.
#[derive(Clone, Copy)]
pub enum Summoned {
    Fixed(Option<RecipeId>),
    /// A parameter names the class. The recipes for all classes follow each other, from the first.
    ByParam {
        param: Slot,
        first: RecipeId,
    },
}

/// The forms that the model's formulas and names have here.
pub struct Compiled;

impl Forms for Compiled {
    type Num = Number;
    type Flag = Toggle;
    type Parameter = Option<Slot>;
    type Part = Parts;
    type Signal = Signals;
    type DamageKind = DamageKinds;
}

/// Declares where the common parameters that the game reads are, which is the same in every class.
macro_rules! common_params {
    ($($type:ty = $wrap:expr => $($name:ident)*;)*) => {
        pub(crate) struct CommonParams { $($(pub $name: $type,)*)* }

        impl CommonParams {
            pub fn find() -> Self {
                let slot = |name| Slot(common_params().get_index_of(name).expect("common.ron declares it"));
                Self { $($($name: $wrap(slot(stringify!($name))),)*)* }
            }
        }
    };
}

common_params! {
    Choice<SpriteId> = Choice::Param => sprite;
    Slot = std::convert::identity => path;
    Choice<SoundId> = Choice::Param => boss_music;
    Number = Number::Slot => hp speed angle hitbox_w hitbox_h score kill_score touch_damage zone_radius;
    Toggle = Toggle::of_slot => constant_speed path_first hitbox_round boss warning resume_music stays harmless armoured decoration;
}

impl Number {
    pub const ZERO: Self = Self::Constant(0.0);
    pub const ONE: Self = Self::Constant(1.0);
}

impl Toggle {
    fn of_slot(slot: Slot) -> Self {
        Self(Number::Slot(slot))
    }
}

impl Datum {
    pub fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { 0.0 }
    }
}

impl Chosen for SpriteId {
    fn from_datum(datum: Datum) -> Option<Self> {
        if let Datum::Sprite(id) = datum { Some(id) } else { None }
    }
}

impl Chosen for SoundId {
    fn from_datum(datum: Datum) -> Option<Self> {
        if let Datum::Sound(id) = datum { Some(id) } else { None }
    }
}

impl Chosen for ClassId {
    fn from_datum(datum: Datum) -> Option<Self> {
        if let Datum::Class(id) = datum { Some(id) } else { None }
    }
}

impl Range {
    pub const WIDEST: Self = Self { min: -MAGNITUDE, max: MAGNITUDE };

    /// The nearest value within it. What is not a number counts as 0.
    pub fn limit(self, value: f64) -> f64 {
        let value = if value.is_nan() { 0.0 } else { value };
        let raised = if value < self.min { self.min } else { value };
        if raised > self.max { self.max } else { raised }
    }
}

impl From<std::ops::RangeInclusive<f64>> for Range {
    fn from(range: std::ops::RangeInclusive<f64>) -> Self {
        Self { min: Self::WIDEST.limit(*range.start()), max: Self::WIDEST.limit(*range.end()) }
    }
}

impl Recipe {
    /// One that has yet to be filled in.
    pub(crate) fn empty(class: ClassId) -> Self {
        Self { class, sprite: None, terms: Vec::new(), order: Vec::new() }
    }

    /// How the points of a path are passed. It is empty where all are plain.
    pub fn manners(&self, path: Slot) -> &[Manner] {
        if let Term::Path { manners, .. } = &self.terms[path.0] { manners } else { &[] }
    }

    /// Those of its parameters, and of their paths' points.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = FormulaId> {
        let terms = self.terms.iter().flat_map(|term| match term {
            Term::Path { coordinates, .. } => coordinates,
            Term::Constant(_) | Term::Formula(_) => std::slice::from_ref(term),
        });
        terms.filter_map(|term| if let Term::Formula(id) = term { Some(*id) } else { None })
    }

    fn is_zero(&self, param: Slot) -> bool {
        matches!(self.terms[param.0], Term::Constant(datum) if datum.number() == 0.0)
    }

    /// Whether a flag is on, or is a formula.
    pub(crate) fn may_be_on(&self, flag: Toggle) -> bool {
        !matches!(flag.0, Number::Slot(param) if self.is_zero(param))
    }

    /// Whether a parameter holds a path, and not the one that every class has.
    pub fn has_own_path(&self, path: Slot) -> bool {
        matches!(self.terms[path.0], Term::Path { is_own: true, .. })
    }

    /// The sprite, sound or class that a parameter names.
    pub fn named<Id: Chosen>(&self, param: Slot) -> Option<Id> {
        if let Term::Constant(datum) = self.terms[param.0] { Id::from_datum(datum) } else { None }
    }
}

impl Summoned {
    pub fn recipe(self, summoner: &Recipe) -> Option<RecipeId> {
        match self {
            Self::Fixed(recipe) => recipe,
            Self::ByParam { param, first } => {
                Some(RecipeId::new(first.index() + summoner.named::<ClassId>(param)?.index()))
            }
        }
    }
}
