//! Compiles patterns, and the steps of bullets.

use curtain_shared::formula::Name;
use curtain_shared::model::{Map, Param, ParamKind, PatternStep, Value};
use curtain_shared::path;
use curtain_shared::reflect::Path;

use super::Compiler;
use super::binder::{Binder, Locals};
use super::recipe::in_dependency_order;
use crate::game::{Address, Argument, Call, Counters, Ingredient, Number, Op, Pattern, PatternId, Range, Steer};

impl Compiler<'_> {
    /// Fills in the pattern at this place, which so far has only its name.
    pub(super) fn add_steps_of_pattern(&mut self, index: usize) {
        if let Some(pattern) = self.compile_pattern(self.game.patterns[index].name.clone()) {
            self.game.patterns[index] = pattern;
        }
    }

    fn compile_pattern(&mut self, name: String) -> Option<Pattern> {
        let names = self.project.pattern(&name)?;
        let mut binder = Binder::new(self, &names, path!["patterns", name.as_str(), "steps"]);
        let reads = |index: usize| {
            let formula = names.params[index].value.as_text().and_then(|text| names.try_parse(text));
            let reads: Vec<_> = formula.map(|formula| formula.names().collect()).unwrap_or_default();
            reads.into_iter().filter_map(|name| if let Name::Param(index) = name { Some(index) } else { None })
        };
        let mut defaults = Vec::new();
        for index in in_dependency_order(0..names.params.len(), &reads) {
            let known = names.params[index];
            defaults.extend(
                Locals::of_param(&names, index)
                    .and_then(|local| Some((local, binder.argument(known.param, known.value)?))),
            );
        }
        let initial = names.variables.values().map(|variable| Range::from(variable.range()).limit(variable.initial));
        let variables = initial.enumerate().map(|(index, initial)| (binder.locals.variable(index), initial)).collect();
        // A pattern past the limit, which checking reports, does nothing.
        let entry = binder.routine(if names.is_too_large() { &[] } else { &names.pattern?.steps });
        Some(Pattern { name, entry, locals: binder.locals.most, defaults, variables })
    }

    /// The id of a pattern, which is compiled later.
    fn pattern(&mut self, name: &str) -> Option<PatternId> {
        super::intern(&mut self.pattern_ids, name, || {
            let pattern = Pattern {
                name: name.to_owned(),
                entry: self.game.vanish,
                locals: 0,
                defaults: Vec::new(),
                variables: Vec::new(),
            };
            PatternId::of_new(&mut self.game.patterns, pattern)
        })
    }
}

/// Ops whose addresses count from the first of them.
type Routine = Vec<Op>;

impl Binder<'_, '_> {
    /// `None` where there is no such pattern, which checking reports.
    pub(super) fn call(&mut self, pattern: &str, overrides: &Map<Value>) -> Option<Call> {
        let project = self.compiler.project;
        self.compiler.note(|_| Ingredient::Pattern(pattern.to_owned(), project.patterns.get(pattern).cloned()));
        let callee = project.pattern(pattern)?;
        let mut arguments = Vec::new();
        for (name, value) in overrides.iter() {
            if let Some((index, _, known)) = callee.params.get_full(name.as_str())
                && let Some(local) = Locals::of_param(&callee, index)
                && let Some(argument) = self.argument(known.param, value)
            {
                arguments.push((local, argument));
            }
        }
        Some(Call { pattern: self.compiler.pattern(pattern)?, arguments })
    }

    fn argument(&mut self, param: &Param, value: &Value) -> Option<Argument> {
        if !param.kind.accepts(value) {
            return None;
        }
        let number = match (value, param.kind) {
            (Value::Text(name), ParamKind::Sprite) => return Some(Argument::Sprite(self.sprite(name))),
            (Value::Text(name), ParamKind::Sound) => return Some(Argument::Sound(self.sound(name))),
            (Value::Path(_), _) | (_, ParamKind::Class | ParamKind::Path) => return None,
            (Value::Text(text), _) => self.formula(text),
            (Value::Number(number), _) => Number::Constant(*number),
            (Value::Flag(on), _) => Number::Constant(f64::from(*on)),
        };
        Some(Argument::Number(number, param.range().into()))
    }

    /// Compiles steps that a thread can start at.
    pub(super) fn routine(&mut self, steps: &[PatternStep]) -> Address {
        let mut routine = Routine::new();
        self.steps(Path::new(), steps, &mut routine);
        self.add_routine(routine)
    }

    pub(super) fn add_routine(&mut self, mut routine: Routine) -> Address {
        let ops = &mut self.compiler.game.ops;
        let start = ops.len();
        for address in routine.iter_mut().flat_map(addresses) {
            *address = Address::new(start + address.index());
        }
        ops.extend(routine);
        ops.push(Op::Return);
        Address::new(start)
    }

    fn steps(&mut self, field: Path, steps: &[PatternStep], routine: &mut Routine) {
        self.below(field, |binder| {
            for (index, step) in steps.iter().enumerate() {
                let in_use = binder.locals.in_use;
                binder.below(path![index], |binder| binder.step(step, routine));
                binder.locals.in_use = in_use;
            }
        });
    }

    fn step(&mut self, step: &PatternStep, routine: &mut Routine) {
        let op = match step {
            PatternStep::Repeat { times, steps } => {
                let times = self.optional(times.as_ref());
                return self.repeat(times, steps, routine);
            }
            PatternStep::Together(branches) => return self.together(branches, routine),
            PatternStep::Sequence(steps) => return self.steps(Path::new(), steps, routine),
            PatternStep::If { test, then, otherwise } => {
                let test = self.flag(test);
                let skip_then = reserve(routine);
                self.steps(path!["then"], then, routine);
                let skip_otherwise = reserve(routine);
                routine[skip_then] = Op::JumpUnless(test, next(routine));
                self.steps(path!["otherwise"], otherwise, routine);
                routine[skip_otherwise] = Op::Jump(next(routine));
                return;
            }
            PatternStep::Call { pattern, overrides } => {
                return routine.extend(self.call(pattern, overrides).map(Op::Call));
            }
            PatternStep::Set { variable, to } => return routine.extend(self.assignment(variable, to).map(Op::Set)),
            PatternStep::Fire(volley) => self.fire_step(volley),
            PatternStep::Wait(ticks) => Op::Wait(self.num(ticks)),
            PatternStep::Turn { from, angle, over } => {
                Op::Steer(Steer::Turn { from: *from, angle: self.num(angle), over: self.num(over) })
            }
            PatternStep::Curve { turn, over } => Op::Steer(Steer::Curve { turn: self.num(turn), over: self.num(over) }),
            PatternStep::Speed { from, to, over } => {
                Op::Steer(Steer::Speed { from: *from, to: self.num(to), over: self.num(over) })
            }
            PatternStep::Accelerate { gain, over } => {
                Op::Steer(Steer::Accelerate { gain: self.num(gain), over: self.num(over) })
            }
            PatternStep::Drift { x, y, over } => Op::Steer(Steer::Drift {
                x: self.optional(x.as_ref()),
                y: self.optional(y.as_ref()),
                over: self.num(over),
            }),
            PatternStep::Look { sprite, radius } => {
                Op::Look { sprite: self.sprite(sprite), radius: self.optional(radius.as_ref()) }
            }
            PatternStep::WaitUntil(test) => Op::WaitUntil(self.flag(test)),
            PatternStep::WaitFor(signal) => Op::WaitFor(self.compiler.signal(signal)),
            PatternStep::Yield => Op::Yield,
            PatternStep::Signal { name, to } => Op::Signal { signal: self.compiler.signal(name), to: *to },
            PatternStep::Sound(path) => Op::Sound(self.sound(path)),
            PatternStep::Vanish => Op::Vanish,
        };
        routine.push(op);
    }

    fn repeat(&mut self, times: Option<Number>, steps: &[PatternStep], routine: &mut Routine) {
        let counters = Counters { round: self.locals.take(), limit: self.locals.take() };
        let begin = reserve(routine);
        let body = next(routine);
        let outer_round = self.locals.round.replace(counters.round);
        self.steps(path!["steps"], steps, routine);
        self.locals.round = outer_round;
        routine.push(if times.is_some() {
            Op::NextRound { counters, body }
        } else {
            Op::NextEndlessRound { counters, body }
        });
        routine[begin] = Op::BeginLoop { counters, times, exit: next(routine) };
    }

    fn together(&mut self, branches: &[PatternStep], routine: &mut Routine) {
        if branches.is_empty() {
            return;
        }
        let running = self.locals.take();
        let fork = reserve(routine);
        let mut starts = Vec::new();
        let mut joins = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            starts.push(next(routine));
            // Branches run at the same time, so none may use the locals of another.
            self.locals.in_use = self.locals.most;
            self.below(path![index], |binder| binder.step(branch, routine));
            joins.push(reserve(routine));
        }
        routine[fork] = Op::Fork { others: starts.split_off(1), running };
        for join in joins {
            routine[join] = Op::Join { running, after: next(routine) };
        }
    }
}

/// Keeps a place for an op that has to know an address further on.
fn reserve(routine: &mut Routine) -> usize {
    routine.push(Op::Return);
    routine.len() - 1
}

fn next(routine: &Routine) -> Address {
    Address::new(routine.len())
}

fn addresses(op: &mut Op) -> &mut [Address] {
    match op {
        Op::BeginLoop { exit: address, .. }
        | Op::NextRound { body: address, .. }
        | Op::NextEndlessRound { body: address, .. }
        | Op::JumpUnless(_, address)
        | Op::Jump(address)
        | Op::Join { after: address, .. } => std::slice::from_mut(address),
        Op::Fork { others, .. } => others,
        Op::Fire { .. }
        | Op::Wait(_)
        | Op::WaitUntil(_)
        | Op::WaitFor(_)
        | Op::Yield
        | Op::Call(_)
        | Op::Return
        | Op::Set(_)
        | Op::Steer(_)
        | Op::Look { .. }
        | Op::Signal { .. }
        | Op::Sound(_)
        | Op::Vanish
        | Op::Follow(_) => &mut [],
    }
}
