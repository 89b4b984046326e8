//! Binds the formulas and names of one class or pattern to where their values will be.

use std::collections::BTreeMap;

use curtain_shared::bind;
use curtain_shared::formula::{Draw, Formula, LiveName, Name};
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Flag, Num, ParamKind};
use curtain_shared::reflect::Path;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Compiler;
use crate::game::{
    Assignment, Choice, ClassId, Compiled, DamageKinds, Expression, FormulaId, Local, Number, Offset, Operand, Parts,
    Range, Signals, Slot, SoundId, SpriteId, Target, Toggle,
};

pub(super) struct Binder<'c, 'a> {
    pub compiler: &'c mut Compiler<'a>,
    pub names: &'c Resolved<'a>,
    /// `None` for a pattern, a rule or an item.
    pub class: Option<ClassId>,
    /// The way from the project to what is being compiled.
    pub path: Path,
    /// A class's formulas, each of which has a slot in its enemies.
    pub formulas: Vec<FormulaId>,
    pub locals: Locals,
    shared: BTreeMap<String, Number>,
    /// How often a formula with `random` in it has had each outline.
    random_uses: BTreeMap<String, u64>,
    /// Sets its `random` draws apart from those of an enemy's other formulas.
    pub key_salt: u64,
}

/// The locals that a pattern has: first its own parameters, then its variables, then what its steps need.
#[derive(Default)]
pub(super) struct Locals {
    /// By the parameter's place. A common one that the pattern does not declare itself has none.
    params: Vec<Option<Local>>,
    first_variable: usize,
    /// Those that the steps around the one being compiled have taken.
    pub in_use: usize,
    pub most: usize,
    /// The round of the nearest Repeat.
    pub round: Option<Local>,
}

impl Locals {
    fn of(names: &Resolved) -> Self {
        let mut locals = Self::default();
        if names.pattern.is_none() {
            return locals;
        }
        for known in names.params.values() {
            let local = known.from.map(|_| locals.take());
            locals.params.push(local);
        }
        locals.first_variable = locals.in_use;
        locals.in_use += names.variables.len();
        locals.most = locals.in_use;
        locals
    }

    /// Where a pattern keeps the parameter at this place.
    pub fn of_param(names: &Resolved, index: usize) -> Option<Local> {
        names.params[index].from?;
        Some(Local(names.params.values().take(index).filter(|known| known.from.is_some()).count()))
    }

    pub fn take(&mut self) -> Local {
        self.in_use += 1;
        self.most = self.most.max(self.in_use);
        Local(self.in_use - 1)
    }

    pub fn variable(&self, index: usize) -> Local {
        Local(self.first_variable + index)
    }

    fn param(&self, index: usize) -> Option<Local> {
        self.params.get(index).copied().flatten()
    }
}

impl<'c, 'a> Binder<'c, 'a> {
    pub fn new(compiler: &'c mut Compiler<'a>, names: &'c Resolved<'a>, path: Path) -> Self {
        let locals = Locals::of(names);
        Self {
            compiler,
            names,
            class: None,
            path,
            formulas: Vec::new(),
            locals,
            shared: BTreeMap::new(),
            random_uses: BTreeMap::new(),
            key_salt: u64::from(names.pattern.is_some()),
        }
    }

    /// Compiles something that lies further down the path.
    pub fn below<T>(&mut self, steps: Path, compile: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.path.len();
        self.path.extend(steps);
        let compiled = compile(self);
        self.path.truncate(depth);
        compiled
    }

    pub fn num(&mut self, num: &Num) -> Number {
        match num {
            Num::Fixed(number) => Number::Constant(Range::WIDEST.limit(*number)),
            Num::Formula(text) => self.formula(text),
        }
    }

    pub fn optional(&mut self, num: Option<&Num>) -> Option<Number> {
        num.map(|num| self.num(num))
    }

    pub fn flag(&mut self, flag: &Flag) -> Toggle {
        Toggle(match flag {
            Flag::Fixed(on) => Number::Constant(f64::from(*on)),
            Flag::Formula(text) => self.formula(text),
        })
    }

    pub fn offset(&mut self, x: &Num, y: &Num) -> Offset {
        Offset { x: self.num(x), y: self.num(y) }
    }

    /// One with an error, which checking reports, is 0.
    pub fn formula(&mut self, text: &str) -> Number {
        if let Some(known) = self.shared.get(text) {
            return *known;
        }
        let Some(parsed) = self.names.try_parse(text) else { return Number::ZERO };
        if let Some(value) = parsed.as_constant() {
            return Number::Constant(Range::WIDEST.limit(value));
        }
        let formula = parsed.map_names(|name| self.operand(name));
        match formula.as_name() {
            Some(Operand::Slot(slot)) => return Number::Slot(slot),
            Some(Operand::Local(local)) => return Number::Local(local),
            _ => {}
        }
        let has_no_slot = self.class.is_none() || parsed.names().any(|name| name == Name::Live(LiveName::LoopNumber));
        let id = self.expression(text, formula, Range::WIDEST);
        if has_no_slot {
            return Number::Formula(id);
        }
        let number = Number::Slot(Slot(self.names.params.len() + self.formulas.len()));
        self.formulas.push(id);
        // Each use of `random` draws for itself.
        if !parsed.draws(Draw::Once) {
            self.shared.insert(text.to_owned(), number);
        }
        number
    }

    /// The formula of a class's parameter.
    pub fn param_formula(&mut self, text: &str, range: Range) -> Option<FormulaId> {
        let formula = self.names.try_parse(text)?.map_names(|name| self.operand(name));
        Some(self.expression(text, formula, range))
    }

    fn expression(&mut self, text: &str, formula: Formula<Operand>, range: Range) -> FormulaId {
        let mut key = 0;
        if formula.draws(Draw::Once) {
            // Without the names, so that renaming one leaves the draw as it is.
            let outline: String = text.chars().filter(|letter| "+-*/(),".contains(*letter)).collect();
            let uses = self.random_uses.entry(outline.clone()).or_default();
            *uses += 1;
            key = xxh3_64_with_seed(outline.as_bytes(), *uses) ^ self.key_salt;
        }
        FormulaId::of_new(&mut self.compiler.game.formulas, Expression { formula, range, key })
    }

    fn operand(&self, name: Name) -> Operand {
        match name {
            Name::Spawn(name) => Operand::Spawn(name),
            Name::Live(LiveName::LoopNumber) => {
                self.locals.round.map_or(Operand::Live(LiveName::LoopNumber), Operand::Local)
            }
            Name::Live(name) => Operand::Live(name),
            Name::Param(index) => self.locals.param(index).map_or(Operand::Slot(Slot(index)), Operand::Local),
            Name::Variable(index) if self.names.pattern.is_some() => Operand::Local(self.locals.variable(index)),
            Name::Variable(index) => Operand::Variable(index),
            Name::GameVariable(index) => Operand::GameVariable(index),
        }
    }

    /// `None` where the name is no variable's, which checking reports.
    pub fn assignment(&mut self, variable: &str, to: &Num) -> Option<Assignment> {
        let (target, range) = match self.names.look_up(variable)? {
            Name::Variable(index) => {
                let is_local = self.names.pattern.is_some();
                let target =
                    if is_local { Target::Local(self.locals.variable(index)) } else { Target::Variable(index) };
                (target, self.names.variables[index].range().into())
            }
            Name::GameVariable(index) => (Target::GameVariable(index), self.names.game_variables[index].range().into()),
            Name::Live(LiveName::LastDirection) => (Target::LastDirection, Range::WIDEST),
            Name::Live(LiveName::LastSpeed) => (Target::LastSpeed, Range::WIDEST),
            Name::Live(_) | Name::Spawn(_) | Name::Param(_) => return None,
        };
        Some(Assignment { target, value: self.num(to), range })
    }

    pub fn sprite(&mut self, name: &str) -> Choice<SpriteId> {
        self.param_choice(name, ParamKind::Sprite).unwrap_or_else(|| Choice::Fixed(self.compiler.sprite(name)))
    }

    pub fn sound(&mut self, name: &str) -> Choice<SoundId> {
        self.param_choice(name, ParamKind::Sound).unwrap_or_else(|| Choice::Fixed(self.compiler.sound(name)))
    }

    pub fn class_param(&self, name: &str) -> Option<Slot> {
        if let Choice::Param(slot) = self.param_choice::<ClassId>(name, ParamKind::Class)? { Some(slot) } else { None }
    }

    /// The parameter that `$name` stands for.
    fn param_choice<Id>(&self, name: &str, kind: ParamKind) -> Option<Choice<Id>> {
        let index = self.param_of_kind(name.strip_prefix('$')?, kind)?;
        Some(self.locals.param(index).map_or(Choice::Param(Slot(index)), Choice::Local))
    }

    fn param_of_kind(&self, name: &str, kind: ParamKind) -> Option<usize> {
        let (index, _, known) = self.names.params.get_full(name)?;
        (known.param.kind == kind).then_some(index)
    }
}

impl bind::Binder<Compiled> for Binder<'_, '_> {
    fn num(&mut self, num: &Num) -> Number {
        self.num(num)
    }

    fn flag(&mut self, flag: &Flag) -> Toggle {
        self.flag(flag)
    }

    fn parameter(&mut self, name: &str) -> Option<Slot> {
        self.param_of_kind(name, ParamKind::Path).map(Slot)
    }

    fn part(&mut self, name: &str) -> Parts {
        self.names.parts.get_index_of(name).map_or(Parts::NONE, |place| Parts::only(place as u32))
    }

    fn signal(&mut self, name: &str) -> Signals {
        self.compiler.signal(name)
    }

    fn damage_kind(&mut self, name: &str) -> DamageKinds {
        self.compiler.damage_kind(name)
    }
}
