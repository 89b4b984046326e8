//! Tells beforehand how much work checking and compiling a project would be.
//!
//! The size of the files does not bound that: each class repeats all that it inherits, each use of a class repeats its
//! parameters, and each formula may read all the others.

use std::collections::HashMap;

use crate::inherit::Resolved;
use crate::limits::{CLASS_PARAMETERS, PROJECT_WEIGHT};
use crate::model::{Action, Attachment, Event, EventKind, Map, PatternStep, PatternUse, Project, Value};
use crate::reflect::{Leaf, Reflect};

/// Whether the project is past [`PROJECT_WEIGHT`]. Finding out takes no more work than that.
pub fn is_too_heavy(project: &Project) -> bool {
    Weigher::default().project(project).is_none()
}

#[derive(Default)]
struct Weigher<'a> {
    total: usize,
    classes: HashMap<&'a str, Costs>,
}

/// What a class adds to the weight of things.
#[derive(Clone, Copy, Default)]
struct Costs {
    /// To each generator, summon or bomb that uses it.
    of_use: usize,
    /// To each formula, which may read all its parameters.
    formula_extra: usize,
    /// To each point of a path, which all its states may follow.
    path_point: usize,
}

/// This many bytes of text weigh as much as one value.
const BYTES: usize = 8;

impl Costs {
    /// What a single value weighs beyond 1.
    fn of_leaf(self, leaf: Leaf) -> usize {
        if let Leaf::Text(text) = leaf {
            return text.len() / BYTES;
        }
        let formulas: usize = leaf.texts().iter().map(|text| self.formula_extra + text.len() / 2).sum();
        let points = if let Leaf::Value(Value::Path(points)) = leaf { points.len() } else { 0 };
        formulas + points * self.path_point
    }
}

impl<'a> Weigher<'a> {
    /// Like every method here, it gives up with `None` once the total is past the limit.
    fn project(&mut self, project: &'a Project) -> Option<()> {
        let mut summons = Vec::new();
        for name in project.class_names() {
            let costs = self.class(&project.class(name)?, &mut summons)?;
            self.classes.insert(name, costs);
        }
        for name in project.patterns.keys() {
            let pattern = project.pattern(name)?;
            let costs = self.class(&pattern, &mut summons)?;
            self.value(pattern.pattern?, costs, &mut summons)?;
        }
        for ship in project.ships.values() {
            self.class(&project.behaviour(&ship.behaviour), &mut summons)?;
            self.named_use(&ship.bomb.class, &ship.bomb.overrides)?;
        }
        let costs = self.class(&project.game_scope(), &mut summons)?;
        self.value(&project.rules, costs, &mut summons)?;
        self.value(&project.items, costs, &mut summons)?;
        for (class, overrides) in summons {
            if class.starts_with('$') && !overrides.is_empty() {
                // It could be any class.
                project.class_names().try_for_each(|class| self.named_use(class, overrides))?;
            } else {
                self.named_use(class, overrides)?;
            }
        }
        let placed = project.stages.values().flat_map(|stage| stage.events.iter()).map(|event| &**event);
        for event in placed.chain(project.waves.values().flat_map(|wave| &wave.events)) {
            self.event(project, event)?;
        }
        let tilesets = project.stages.values().flat_map(|stage| &stage.tilesets);
        tilesets.filter_map(|name| project.tilesets.get(name)).try_for_each(|tileset| self.add(tileset.solid.len()))
    }

    /// A pair weighs twice, and a placed wave as much as all of its events.
    fn event(&mut self, project: &'a Project, event: &'a Event) -> Option<()> {
        let generator = |weigher: &mut Self, event: &'a Event| match event.generator() {
            Some(it) => (0..=u8::from(it.pair)).try_for_each(|_| weigher.named_use(&it.class, &it.overrides)),
            None => Some(()),
        };
        let EventKind::Wave(placed) = &event.kind else { return generator(self, event) };
        let events = project.waves.get(&placed.wave).map_or(&[][..], |wave| &wave.events);
        for own in events.iter().cycle().take(events.len() * (1 + usize::from(placed.pair))) {
            self.value(own, Costs::default(), &mut Vec::new())?;
            generator(self, own)?;
            self.named_use(own.generator().map_or("", |it| &it.class), &placed.overrides)?;
        }
        Some(())
    }

    fn class(&mut self, class: &Resolved<'a>, summons: &mut Vec<(&'a str, &'a Map<Value>)>) -> Option<Costs> {
        let values = || class.params.values().map(|known| known.value);
        let formula_extra = 2 + values().filter_map(Value::as_text).map(str::len).sum::<usize>() / BYTES;
        let mut costs = Costs { of_use: 0, formula_extra, path_point: 1 };
        let before = self.total;
        self.add(class.params.len() * BYTES)?;
        class.lineage.iter().try_for_each(|ancestor| self.value(ancestor.class, costs, summons))?;
        costs.path_point += class.states.len();
        let points = values().map(|value| if let Value::Path(points) = value { points.len() } else { 0 }).max();
        costs.of_use = class.params.len() + points.unwrap_or(0) * class.states.len() + (self.total - before) / 64;
        Some(costs)
    }

    fn named_use(&mut self, class: &str, overrides: &'a Map<Value>) -> Option<()> {
        let mut costs = self.classes.get(class).copied().unwrap_or_default();
        costs.formula_extra += overrides.values().filter_map(Value::as_text).map(str::len).sum::<usize>() / BYTES;
        self.add(costs.of_use)?;
        self.value(overrides, costs, &mut Vec::new())
    }

    fn value(
        &mut self,
        value: &'a dyn Reflect,
        costs: Costs,
        summons: &mut Vec<(&'a str, &'a Map<Value>)>,
    ) -> Option<()> {
        self.add(1 + value.leaf().map_or(0, |leaf| costs.of_leaf(leaf)))?;
        if let Some(Action::Summon { class, overrides, .. }) = value.downcast() {
            summons.push((class, overrides));
        }
        if let Some(Attachment { class, overrides, .. }) = value.downcast() {
            summons.push((class, overrides));
        }
        if value.downcast::<PatternUse>().is_some() || matches!(value.downcast(), Some(PatternStep::Call { .. })) {
            // Compiling it goes through the pattern's parameters, for each value that it gives.
            self.add(value.size() * CLASS_PARAMETERS / BYTES)?;
        }
        (0..value.child_count()).try_for_each(|index| {
            self.add(value.step(index).and_then(|step| Some(step.name()?.len() / (4 * BYTES))).unwrap_or(0))?;
            self.value(value.child(index), costs, summons)
        })
    }

    fn add(&mut self, weight: usize) -> Option<()> {
        self.total = self.total.saturating_add(weight);
        (self.total <= PROJECT_WEIGHT).then_some(())
    }
}
