//! One number of a project, wherever it is, that can be set without its form.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use curtain_shared::error::Error;
use curtain_shared::model::{Event, Map, Num, ParamKind, Project, Stage, Value};
use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Leaf, LeafMut, Path, Reflect};

#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    pub path: Path,
    /// Which number of a point, or of a row of ranks.
    pub component: usize,
    pub range: RangeInclusive<f64>,
    pub whole: bool,
    pub unit: String,
    /// The id of the event that it is in, whose place in its list other edits can shift. Then others that follow it.
    pub events: Vec<String>,
}

/// How long the path to an event of a stage or a wave is.
const EVENT_DEPTH: usize = 4;

impl Knob {
    /// A parameter of a generator's class or, where that has none of the name, a number of the generator itself.
    pub fn of_generator(project: &Project, stage: &str, id: &str, name: &str) -> Result<Self, Error> {
        let events =
            &project.stages.get(stage).ok_or_else(|| Error::no_such("stage", stage, project.stage_names()))?.events;
        let index = events.iter().position(|event| event.id == id);
        let index = index.ok_or_else(|| Error::no_such("event", id, events.iter().map(|event| event.id.as_str())))?;
        let Some(generator) = events[index].generator() else {
            return Err(Error::invalid(format!("The event {id:?} is not a generator.")));
        };
        let knob = |rest: Path, range, whole, unit: &str| {
            let path = [path!["stages", stage, "events", index, "kind"], rest].concat();
            Self { path, component: 0, range, whole, unit: unit.to_owned(), events: vec![id.to_owned()] }
        };
        let mut known = Vec::new();
        if let Some(class) = project.class(&generator.class) {
            for (own, inherited) in class.params.iter().filter(|(_, it)| it.param.kind == ParamKind::Number) {
                if *own == name {
                    let param = inherited.param;
                    return Ok(knob(path!["overrides", name], param.range(), param.whole, &param.unit));
                }
                known.push(*own);
            }
        }
        let record: &dyn Reflect = generator;
        for (index, field) in record.fields().iter().enumerate() {
            if record.child(index).downcast::<u32>().is_none() {
                continue;
            }
            if field.name == name || field.label().eq_ignore_ascii_case(name) {
                return Ok(knob(path![field.name], field.min.max(0.0)..=field.max, true, field.unit));
            }
            known.push(field.name);
        }
        Err(Error::no_such("number", name, known).about(id))
    }

    /// With the id of its event, if it is in one, and of those that are selected with that.
    pub fn anchored(mut self, project: &Project, selection: &HashSet<String>) -> Self {
        let holder = self.path.get(..EVENT_DEPTH).and_then(|path| (project as &dyn Reflect).at(path));
        if let Some(Event { id, .. }) = holder.and_then(<dyn Reflect>::downcast) {
            self.events = std::iter::once(id).chain(selection.iter().filter(|other| *other != id)).cloned().collect();
        }
        self
    }

    /// The names of the class and of its state that it is in, if it is in one.
    pub fn state(&self) -> Option<(String, &str)> {
        match Part::of_path(&self.path)? {
            (Part::Named(Folder::Classes, class), [list, state, ..]) if list.name() == Some("states") => {
                Some((class, state.name()?))
            }
            _ => None,
        }
    }

    /// Where it is now.
    pub fn path_in(&self, project: &Project) -> Option<Path> {
        match self.events.first() {
            Some(id) => Some(self.path_to(self.events_in(project).find(|(_, event)| event.id == *id)?.0)),
            None => Some(self.path.clone()),
        }
    }

    /// The same number in the other events, but for those whose class has no such parameter.
    fn other_paths_in(&self, project: &Project) -> Vec<Path> {
        let [_, others @ ..] = &self.events[..] else { return Vec::new() };
        let others: HashSet<_> = others.iter().collect();
        let has_it = |event: &Event| match (&self.path[EVENT_DEPTH..], event.generator()) {
            ([_, holder, name], Some(generator)) if holder.name() == Some("overrides") => {
                let class = project.class(&generator.class);
                class.zip(name.name()).is_some_and(|(class, name)| class.params.contains_key(name))
            }
            _ => true,
        };
        let following = self.events_in(project).filter(|(_, event)| others.contains(&event.id) && has_it(event));
        following.map(|(index, _)| self.path_to(index)).collect()
    }

    /// Those of the list that its own is in.
    fn events_in<'p>(&self, project: &'p Project) -> impl Iterator<Item = (usize, &'p Event)> {
        let list = (project as &dyn Reflect).at(&self.path[..EVENT_DEPTH - 1]);
        let events = list.into_iter().flat_map(|list| (0..list.child_count()).map(|index| list.child(index)));
        events.filter_map(<dyn Reflect>::downcast).enumerate()
    }

    fn path_to(&self, event: usize) -> Path {
        let mut path = self.path.clone();
        path[EVENT_DEPTH - 1] = event.into();
        path
    }

    /// There is none while it is inherited, or a formula.
    pub fn value_in(&self, project: &Project) -> Option<f64> {
        match (project as &dyn Reflect).at(&self.path_in(project)?)?.leaf()? {
            Leaf::F64(number) | Leaf::Num(Num::Fixed(number)) | Leaf::Value(Value::Number(number)) => Some(*number),
            Leaf::U32(number) => Some((*number).into()),
            Leaf::Point(point) => [point.0, point.1].get(self.component).copied(),
            Leaf::Pair(pair) => [pair.0, pair.1].get(self.component).map(|number| (*number).into()),
            Leaf::PerRank(numbers) => numbers.get(self.component).copied(),
            _ => None,
        }
    }

    /// Says why it cannot have this value.
    pub fn check(&self, value: f64) -> Result<(), Error> {
        if !value.is_finite() || !self.range.contains(&value) {
            let limit = if value < *self.range.start() { self.range.start() } else { self.range.end() };
            return Err(Error::invalid(format!("{value} is out of range: the limit is {limit}.")));
        }
        if self.whole && value.fract() != 0.0 {
            return Err(Error::invalid(format!("{value} is not a whole number.")));
        }
        Ok(())
    }

    /// A formula there is replaced, and an inherited parameter is overridden.
    pub fn set(&self, project: &mut Project, value: f64) -> Result<(), Error> {
        self.check(value)?;
        let before = self.stage_in(project).cloned();
        let path = self.path_in(project);
        if path.and_then(|path| self.write(project, &path, value)).is_none() {
            return Err(Error::invalid(
                "The project has no such number. If it is inherited or built in, change it once to make it the project's own.",
            ));
        }
        for path in self.other_paths_in(project) {
            // An event of another kind has no such field.
            _ = self.write(project, &path, value);
        }
        if let (Some(stage), Some(before)) = (self.stage_in(project), before) {
            settle(stage, &before);
        }
        Ok(())
    }

    fn stage_in<'p>(&self, project: &'p mut Project) -> Option<&'p mut Stage> {
        match Part::of_path(&self.path)? {
            (Part::Named(Folder::Stages, name), _) => Some(project.stages.get_mut(&name)?),
            _ => None,
        }
    }

    fn write(&self, root: &mut dyn Reflect, path: &Path, value: f64) -> Option<()> {
        let (last, holder) = path.split_last()?;
        if root.at(path).is_none() {
            let values = root.at_mut(holder)?.downcast_mut::<Map<Value>>()?;
            values.insert(last.name()?.to_owned(), Value::Number(value));
            return Some(());
        }
        match root.at_mut(path)?.leaf_mut()? {
            LeafMut::F64(number) => *number = value,
            LeafMut::U32(number) => *number = value as u32,
            LeafMut::U64(number) => *number = value as u64,
            LeafMut::Num(num) => *num = Num::Fixed(value),
            LeafMut::Value(given) => *given = Value::Number(value),
            LeafMut::Point(point) if self.component == 0 => point.0 = value,
            LeafMut::Point(point) => point.1 = value,
            LeafMut::Pair(pair) if self.component == 0 => pair.0 = value as u32,
            LeafMut::Pair(pair) => pair.1 = value as u32,
            LeafMut::PerRank(numbers) => *numbers.get_mut(self.component)? = value,
            LeafMut::Bool(_)
            | LeafMut::Text(_)
            | LeafMut::Colour(_)
            | LeafMut::Flag(_)
            | LeafMut::Grid(_)
            | LeafMut::Asset(_) => return None,
        }
        Some(())
    }

    /// The nearest value that it can have, with no more digits than suit a range this wide.
    pub fn rounded(&self, value: f64, span: f64) -> f64 {
        // A parameter that counts may not say so, but one that has no unit and such a range mostly does.
        let is_count = self.whole || self.unit.is_empty() && span >= 6.0;
        let digits = (-(span / 20.0).log10().floor()).clamp(0.0, if is_count { 0.0 } else { 6.0 });
        let scale = 10_f64.powf(digits);
        ((value * scale).round() / scale).max(*self.range.start()).min(*self.range.end())
    }

    /// At most this many values, evenly from one end to the other.
    pub fn spread(&self, [from, to]: [f64; 2], count: u32) -> Vec<f64> {
        let at =
            |step| self.rounded(from + (to - from) * f64::from(step) / f64::from(count.max(2) - 1), (to - from).abs());
        let mut values: Vec<_> = (0..count.max(2)).map(at).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    }
}

/// Has a stage's tiles and events follow a change to its size, and keeps its events in the order in which they fire.
fn settle(stage: &mut Stage, before: &Stage) {
    let size = stage.size();
    if size != before.size() {
        stage.clone_from(before);
        stage.resize(size);
    } else if stage.events.iter().zip(before.events.iter()).any(|(now, then)| now.at != then.at) {
        stage.sort_events();
    }
}
