//! One number of a project, wherever it is, that can be set without its form.

use std::ops::RangeInclusive;

use curtain_shared::error::Error;
use curtain_shared::model::{Event, Map, Num, ParamKind, Project, Value};
use curtain_shared::path;
use curtain_shared::problem::did_you_mean;
use curtain_shared::reflect::{LeafMut, Path, Reflect};

#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    pub path: Path,
    /// Which number of a point, or of a row of ranks.
    pub component: usize,
    pub range: RangeInclusive<f64>,
    pub whole: bool,
    pub unit: String,
    /// The id of the event that it is in, whose place in its list other edits can shift.
    pub event: Option<String>,
}

/// How long the path to an event of a stage or a wave is.
const EVENT_DEPTH: usize = 4;

impl Knob {
    /// A parameter of a generator's class or, where that has none of the name, a number of the generator itself.
    pub fn of_generator(project: &Project, stage: &str, id: &str, name: &str) -> Result<Self, Error> {
        let events = &project.stages.get(stage).ok_or_else(|| unknown("stage", stage, project.stage_names()))?.events;
        let index = events.iter().position(|event| event.id == id);
        let index = index.ok_or_else(|| unknown("event", id, events.iter().map(|event| event.id.as_str())))?;
        let Some(generator) = events[index].generator() else {
            return Err(Error::invalid(format!("The event {id:?} is not a generator.")));
        };
        let knob = |rest: Path, range, whole, unit: &str| {
            let path = [path!["stages", stage, "events", index, "kind"], rest].concat();
            Self { path, component: 0, range, whole, unit: unit.to_owned(), event: Some(id.to_owned()) }
        };
        let mut known = Vec::new();
        if let Some(class) = project.class(&generator.class) {
            for (own, inherited) in class.params.iter().filter(|(_, it)| it.param.kind == ParamKind::Number) {
                if *own == name {
                    return Ok(knob(path!["overrides", name], inherited.param.range(), false, &inherited.param.unit));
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
        Err(unknown("number", name, known).about(id))
    }

    /// With the id of its event, if it is in one.
    pub fn anchored(self, project: &Project) -> Self {
        let holder = self.path.get(..EVENT_DEPTH).and_then(|path| (project as &dyn Reflect).at(path));
        Self { event: holder.and_then(<dyn Reflect>::downcast::<Event>).map(|event| event.id.clone()), ..self }
    }

    /// Where it is now.
    pub fn path_in(&self, project: &Project) -> Option<Path> {
        let mut path = self.path.clone();
        if let Some(id) = &self.event {
            let events = (project as &dyn Reflect).at(&path[..EVENT_DEPTH - 1])?;
            let is_it = |index: &usize| events.child(*index).downcast::<Event>().is_some_and(|event| event.id == *id);
            path[EVENT_DEPTH - 1] = (0..events.child_count()).find(is_it)?.into();
        }
        Some(path)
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
        let path = self.path_in(project);
        if path.and_then(|path| self.write(project, &path, value)).is_none() {
            return Err(Error::invalid(
                "The project has no such number. If it is inherited or built in, change it once to make it the project's own.",
            ));
        }
        if let [folder, name, _, _, field] = &self.path[..]
            && folder.name() == Some("stages")
            && field.name() == Some("at")
            && let Some(stage) = name.name().and_then(|name| project.stages.get_mut(name))
        {
            stage.sort_events();
        }
        Ok(())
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
        let digits = (-(span / 20.0).log10().floor()).clamp(0.0, if self.whole { 0.0 } else { 6.0 });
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

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    Error::unknown_name(format!("There is no {what} {name:?}{}", did_you_mean(name, known)))
}
