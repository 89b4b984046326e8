//! Follows references: what is used once is written in its place, and the rest becomes helpers with parameters.

use std::collections::{HashMap, VecDeque};

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::problem::Problem;

use super::commands::number;
use super::document::{Document, descendants, is_reference};
use super::expression::Expression::{self, Name, Number};
use super::parse::parameters_in;
use super::step::{Parameter, Routine, Step, variable_name};
use super::{Names, Remark};
use crate::import::xml::Element;

/// What lies deeper, or comes after more commands, goes on in a helper. That keeps a pattern within its limits.
const DEEPEST: usize = 16;
const MOST_COMMANDS: usize = 200;
/// In all patterns of one file.
const MOST_COMMANDS_IN_ALL: usize = 20_000;
/// What references lead to, counted at each use: one for an element, and one for 8 bytes of its text.
const MOST_WORK: usize = 2_000_000;
const MOST_HELPERS: usize = 1000;
/// Commands of so few elements are shorter than a helper would be.
const FEW_ELEMENTS: usize = 8;
/// An argument of more parts is kept in a variable, so that formulas cannot grow from one reference to the next.
const LARGEST_ARGUMENT: usize = 24;

pub struct Translator<'a> {
    pub document: &'a Document<'a>,
    pub notes: Vec<Remark>,
    names: &'a mut Names,
    routines: Vec<Routine>,
    /// Each helper's routine, by where its elements start.
    helpers: HashMap<*const Element, usize>,
    /// The helpers that have no steps yet.
    waiting: VecDeque<(usize, Block<'a>)>,
    usage: Usage,
    commands_in_all: usize,
    work: usize,
}

/// What the routine that is being translated has used up.
#[derive(Default)]
struct Usage {
    depth: usize,
    commands: usize,
    variables: usize,
    most_variables: usize,
}

/// Elements that can become a helper.
#[derive(Clone, Copy)]
pub enum Block<'a> {
    Commands(&'a [Element]),
    /// The children of a bullet, of which the actions count.
    Flight(&'a [Element]),
}

/// A definition, and what its `$1` and so on stand for.
pub struct Entered<'a> {
    pub definition: &'a Element,
    pub arguments: Vec<Expression>,
}

impl<'a> Translator<'a> {
    /// The main routine and its helpers, and the notes.
    pub fn run(
        document: &'a Document<'a>,
        name: &str,
        names: &'a mut Names,
    ) -> Result<(Vec<Routine>, Vec<Remark>), Problem> {
        let mut translator = Self {
            document,
            notes: Vec::new(),
            names,
            routines: vec![Routine { name: name.to_owned(), is_whole_thread: true, ..Routine::default() }],
            helpers: HashMap::new(),
            waiting: VecDeque::new(),
            usage: Usage::default(),
            commands_in_all: 0,
            work: 0,
        };
        let steps = translator.tops()?;
        translator.finish(0, steps);
        while let Some((index, block)) = translator.waiting.pop_front() {
            let mut arguments = Vec::new();
            for parameter in &translator.routines[index].parameters {
                arguments.resize(parameter.index, Number(1.0));
                arguments.push(Name(parameter.name.clone(), parameter.default));
            }
            let mut steps = Vec::new();
            translator.inline(block, &arguments, &mut steps)?;
            translator.finish(index, steps);
        }
        Ok((translator.routines, translator.notes))
    }

    fn tops(&mut self) -> Result<Vec<Step>, Problem> {
        let mut branches = Vec::new();
        for top in &self.document.tops {
            // Branches run at the same time, so none may use the variables of another.
            self.usage.variables = self.usage.most_variables;
            let mut steps = Vec::new();
            self.action(top, &[], &mut steps)?;
            branches.push(steps);
        }
        if branches.is_empty() {
            let note = "No action has a label that starts with \"top\", so the pattern does nothing.";
            self.notes.push((self.document.root.line, note.to_owned()));
        }
        Ok(if branches.len() > 1 { vec![Step::Together(branches)] } else { branches.concat() })
    }

    fn finish(&mut self, index: usize, steps: Vec<Step>) {
        self.routines[index].steps = steps;
        self.routines[index].variables = std::mem::take(&mut self.usage).most_variables;
    }

    /// An `action` or an `actionRef`.
    pub fn action(
        &mut self,
        action: &'a Element,
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<(), Problem> {
        let Entered { definition, arguments } = self.enter(action, arguments, out)?;
        let is_shared = self.document.is_shared(definition);
        self.block(Block::Commands(&definition.children), definition, is_shared, &arguments, out)
    }

    /// The steps of a block, or a call to them. `owner` gives a helper its name.
    pub fn block(
        &mut self,
        block: Block<'a>,
        owner: &Element,
        is_shared: bool,
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<(), Problem> {
        if block.elements().next().is_none() {
            return Ok(());
        }
        if self.usage.depth >= DEEPEST || is_shared && !block.is_small() {
            return self.call(block, owner, arguments, out);
        }
        self.inline(block, arguments, out)
    }

    fn inline(&mut self, block: Block<'a>, arguments: &[Expression], out: &mut Vec<Step>) -> Result<(), Problem> {
        self.usage.depth += 1;
        match block {
            Block::Commands(commands) => self.commands(commands, arguments, out)?,
            Block::Flight(_) => {
                let (references, actions): (Vec<_>, Vec<_>) = block.elements().partition(|action| is_reference(action));
                for (index, action) in actions.into_iter().chain(references).enumerate() {
                    if index > 0 {
                        out.push(Step::Yield);
                    }
                    self.count_command(action)?;
                    self.action(action, arguments, out)?;
                }
            }
        }
        self.usage.depth -= 1;
        Ok(())
    }

    fn commands(
        &mut self,
        commands: &'a [Element],
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<(), Problem> {
        for (index, command) in commands.iter().enumerate() {
            if self.usage.commands >= MOST_COMMANDS {
                return self.call(Block::Commands(&commands[index..]), command, arguments, out);
            }
            self.count_command(command)?;
            let variables = self.usage.variables;
            self.command(command, arguments, out)?;
            self.usage.variables = variables;
        }
        Ok(())
    }

    fn count_command(&mut self, command: &Element) -> Result<(), Problem> {
        self.usage.commands += 1;
        self.commands_in_all += 1;
        if self.commands_in_all > MOST_COMMANDS_IN_ALL {
            return Err(command.blame(Error::limit(format!("A file makes at most {MOST_COMMANDS_IN_ALL} steps."))));
        }
        Ok(())
    }

    /// Works out the parameters of a reference. Anything else stands for itself, and keeps the arguments around it.
    pub fn enter(
        &mut self,
        element: &'a Element,
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<Entered<'a>, Problem> {
        if !is_reference(element) {
            return Ok(Entered { definition: element, arguments: arguments.to_vec() });
        }
        let definition = self.document.definition(element)?;
        self.work += descendants(definition).map(|inner| 1 + inner.text.len() / 8).sum::<usize>();
        if self.work > MOST_WORK {
            return Err(element.blame(Error::limit("The references lead to too much, counted at each use.")));
        }
        // A Call works out each of its values once.
        let block = Block::Commands(&definition.children);
        let is_called = &*definition.name == "action" && self.document.is_shared(definition) && !block.is_small();
        let mut entered = Entered { definition, arguments: Vec::new() };
        for (index, param) in element.children_named("param").enumerate() {
            let mut value = number(param, arguments)?;
            let would_draw_again = !is_called && value.draws() && self.document.rereads(definition, index);
            if would_draw_again || value.size() > LARGEST_ARGUMENT {
                value = self.keep(value, param, out)?;
            }
            entered.arguments.push(value);
        }
        Ok(entered)
    }

    /// Puts a value into a variable, which is free again after the command.
    pub fn keep(&mut self, value: Expression, at: &Element, out: &mut Vec<Step>) -> Result<Expression, Problem> {
        let variable = self.usage.variables;
        if variable == limits::VARIABLES {
            let cause = format!("A pattern keeps at most {} long or random parameters at once.", limits::VARIABLES);
            return Err(at.blame(Error::limit(cause)));
        }
        self.usage.variables += 1;
        self.usage.most_variables = self.usage.most_variables.max(self.usage.variables);
        let name = Name(variable_name(variable), value.typical());
        out.push(Step::Set(variable, value));
        Ok(name)
    }

    fn call(
        &mut self,
        block: Block<'a>,
        owner: &Element,
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<(), Problem> {
        let (Block::Commands(elements) | Block::Flight(elements)) = block;
        let index = *self.helpers.entry(elements.as_ptr()).or_insert(self.routines.len());
        if index > MOST_HELPERS {
            return Err(owner.blame(Error::limit(format!("A file makes at most {MOST_HELPERS} helper patterns."))));
        }
        if index == self.routines.len() {
            let label = owner.attribute("label").unwrap_or("part");
            let label: String = label.chars().take(32).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
            let name = self.names.take(&format!("{}_{label}", self.routines[0].name));
            let parameters = self.parameters(block, arguments);
            let is_whole_thread = matches!(block, Block::Flight(_));
            self.routines.push(Routine { name, parameters, is_whole_thread, ..Routine::default() });
            self.waiting.push_back((index, block));
        }
        let value = |parameter: &Parameter| arguments.get(parameter.index).cloned().unwrap_or(Number(1.0));
        out.push(Step::Call(index, self.routines[index].parameters.iter().map(value).collect()));
        Ok(())
    }

    /// Those that a block reads, each named for its first use. The first call gives their defaults.
    fn parameters(&self, block: Block, arguments: &[Expression]) -> Vec<Parameter> {
        let mut names = Names::default();
        let mut parameters: Vec<Parameter> = Vec::new();
        for element in block.elements().flat_map(descendants) {
            for index in parameters_in(&element.text) {
                if parameters.iter().any(|known| known.index == index) {
                    continue;
                }
                let typical = arguments.get(index).map(Expression::typical);
                let default = typical.filter(|value| value.abs() <= limits::MAGNITUDE).unwrap_or(1.0);
                parameters.push(Parameter { index, name: names.take(self.document.purpose(element)), default });
            }
        }
        parameters.sort_by_key(|parameter| parameter.index);
        parameters
    }
}

impl<'a> Block<'a> {
    fn elements(self) -> impl Iterator<Item = &'a Element> {
        let (Self::Commands(elements) | Self::Flight(elements)) = self;
        elements.iter().filter(move |element| matches!(self, Self::Commands(_)) || element.name.starts_with("action"))
    }

    /// It is short, and leads nowhere else.
    fn is_small(self) -> bool {
        let elements = || self.elements().flat_map(descendants);
        elements().nth(FEW_ELEMENTS).is_none() && !elements().any(is_reference)
    }
}
