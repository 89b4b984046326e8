//! Checks on one value: its range, its formula, or the name that it holds.

use std::ops::RangeInclusive;

use crate::builtin::builtin;
use crate::error::Error;
use crate::formula::Name;
use crate::limits;
use crate::media::MediaError;
use crate::model::{AssetKind, Flag, Manner, Map, Num, Pair, ParamKind, PathPoint, Project, Value};
use crate::part::Part;
use crate::problem::did_you_mean;
use crate::reflect::{Leaf, Refers};
use crate::sample::{Sample, Unsampled};
use crate::uses::{Sets, Site, known_names};

pub fn check(project: &Project, site: &Site) -> Result<(), Error> {
    let Some(leaf) = site.value.leaf() else { return Ok(()) };
    let within = |numbers: &[f64]| {
        let range = site.field.min..=site.field.max;
        match numbers.iter().find(|number| !range.contains(number)) {
            Some(number) => in_range(&site.field.label(), *number, range),
            None => Ok(()),
        }
    };
    match leaf {
        Leaf::U32(number) => within(&[f64::from(*number)]),
        Leaf::F64(number) | Leaf::Num(Num::Fixed(number)) => within(&[*number]),
        Leaf::Point((x, y)) => within(&[*x, *y]),
        Leaf::Pair(Pair(x, y)) => within(&[f64::from(*x), f64::from(*y)]),
        Leaf::PerRank(numbers) => within(numbers),
        Leaf::Num(Num::Formula(text)) | Leaf::Flag(Flag::Formula(text)) => formula(project, site, text),
        Leaf::Value(value) => parameter(project, site, value),
        Leaf::Text(_) => name(project, site),
        Leaf::Bool(_)
        | Leaf::Flag(Flag::Fixed(_))
        | Leaf::U64(_)
        | Leaf::Colour(_)
        | Leaf::Grid(_)
        | Leaf::Asset(_) => Ok(()),
    }
}

fn in_range(label: &str, number: f64, range: RangeInclusive<f64>) -> Result<(), Error> {
    let label = if label.is_empty() { "The value" } else { label };
    match number {
        _ if range.contains(&number) => Ok(()),
        _ if number.is_nan() => Err(Error::invalid(format!("{label} is not a number."))),
        _ if number < *range.start() => Err(Error::invalid(format!("{label} must be at least {}.", range.start()))),
        _ => Err(Error::invalid(format!("{label} must be at most {}.", range.end()))),
    }
}

fn formula(project: &Project, site: &Site, text: &str) -> Result<(), Error> {
    let Some(class) = site.class else { return Ok(()) };
    let none = Map::default();
    let parsed = class.parse(text)?;
    let reads_happening = parsed.names().any(|name| matches!(name, Name::Live(name) if name.is_of_happening()));
    if reads_happening && site.steps.starts_with(&Part::Hud.path()) {
        return Err(Error::invalid("The HUD reacts to no happening. Have a rule keep the value in a variable."));
    }
    if reads_happening && site.is_argument() {
        return Err(Error::invalid("The pattern runs after the happening is over. Keep the value in a variable."));
    }
    let sets = if site.is_argument() { None } else { site.sets };
    let overrides = sets.and_then(|sets| sets.among).unwrap_or(&none);
    // Two different waves, so that a formula is not blamed for one unlucky `x` or `count`.
    let mut values = Vec::new();
    for (x, count) in [(123.0, 7), (45.0, 2)] {
        let sample = Sample::new(project, class, overrides, x, count);
        if let Some(Sets { name, .. }) = sets
            && let Err(Unsampled::Cycle(param)) = sample.param(name)
            && param == name
        {
            return Err(Error::cycle(Unsampled::Cycle(param).to_string()));
        }
        // A fault in a parameter that this only reads is reported where that is set.
        values.push(sample.formula(text).unwrap_or(0.0));
    }
    // What changes during play may be 0 only at first, and a quotient that has no value then counts as far or as 0.
    let is_settled = |name| matches!(name, Name::Spawn(_) | Name::Param(_));
    if parsed.names().all(is_settled) && !values.iter().any(|value| value.is_finite()) {
        return Err(Error::invalid(format!("{text:?} has no value. Does it divide by zero?")));
    }
    if parsed.names().next().is_none() {
        return in_range("", values[0], -limits::MAGNITUDE..=limits::MAGNITUDE);
    }
    Ok(())
}

fn parameter(project: &Project, site: &Site, value: &Value) -> Result<(), Error> {
    let (Some(class), Some(Sets { name: key, .. })) = (site.target, site.sets) else { return Ok(()) };
    let Some(declared) = class.params.get(key).filter(|known| class.can_set(known)).map(|known| known.param) else {
        let owner = Some(class.lineage[0].name).filter(|name| !name.is_empty()).unwrap_or("The ship");
        return Err(Error::unknown_name(format!(
            "{owner} has no parameter {key:?}{}",
            did_you_mean(key, class.params.iter().filter(|(_, known)| class.can_set(known)).map(|(name, _)| *name))
        )));
    };
    if !declared.kind.accepts(value) {
        let expected = match declared.kind {
            ParamKind::Number => "a number or a formula",
            ParamKind::Flag => "true, false or a formula",
            ParamKind::Path => "a list of points",
            _ => "a name in quotes",
        };
        return Err(Error::invalid(format!("{key} must be {expected}.")));
    }
    match value {
        Value::Number(number) => in_range(key, *number, declared.range()),
        Value::Text(_) if site.refers.is_some() => name(project, site),
        Value::Text(text) => formula(project, site, text),
        Value::Path(points) if !(4..=limits::PATH_POINTS).contains(&points.len()) => Err(Error::limit(format!(
            "A path has 4 to {} points. The first and last only shape the curve.",
            limits::PATH_POINTS
        ))),
        Value::Path(points) => points.iter().try_for_each(|point| path_point(project, site, point)),
        Value::Flag(_) => Ok(()),
    }
}

fn path_point(project: &Project, site: &Site, point: &PathPoint) -> Result<(), Error> {
    in_range("A point's speed", point.manner.speed, Manner::SPEEDS)?;
    in_range("A point's wait", point.manner.wait, Manner::WAITS)?;
    point.coordinates().into_iter().try_for_each(|num| match num {
        Num::Fixed(number) => in_range("A point", *number, -1e6..=1e6),
        Num::Formula(text) => formula(project, site, text),
    })
}

fn name(project: &Project, site: &Site) -> Result<(), Error> {
    let Some(refers) = site.refers else { return Ok(()) };
    let Some(name) = site.text() else {
        // A field that is always written has no meaning for "none".
        let required = site.field.always && site.sets.is_none();
        return if required { Err(Error::invalid(format!("Choose the {}.", refers.noun()))) } else { Ok(()) };
    };
    let kind_of = |name: &str| Some(site.class?.params.get(name)?.param.kind);
    let can_read_params = site.sets.is_none() || site.is_argument();
    if let Some(param) = name.strip_prefix('$').filter(|name| can_read_params && kind_of(name).is_some()) {
        let fits = kind_of(param).and_then(ParamKind::refers) == Some(refers) && !site.field.inherits;
        return if fits {
            Ok(())
        } else {
            Err(Error::invalid(format!("The parameter {param:?} is not a {}.", refers.noun())))
        };
    }
    let exists = match refers {
        Refers::Signal | Refers::DamageKind => true,
        Refers::Class => project.classes.contains_key(name) || builtin().classes.contains_key(name),
        Refers::Pattern => project.patterns.contains_key(name) || builtin().patterns.contains_key(name),
        Refers::Variable => site.class.is_some_and(|class| class.variable_names().any(|known| known == name)),
        Refers::Item => project.item(name).is_some(),
        Refers::Sprite => project.sprite(name).is_some(),
        Refers::Image | Refers::Sound | Refers::Font => {
            project.asset(name).is_some() && AssetKind::of(name) == refers.asset_kind()
        }
        Refers::Stage => project.stages.contains_key(name),
        Refers::Wave => project.waves.contains_key(name),
        Refers::Ship => project.ships.contains_key(name),
        Refers::Tileset => project.tilesets.contains_key(name),
        Refers::Difficulty => {
            project.settings.difficulties.iter().take(limits::DIFFICULTIES).any(|known| known == name)
        }
        Refers::State => site.class.is_some_and(|class| class.states.contains_key(name)),
        Refers::Part => site.class.is_some_and(|class| class.parts.contains_key(name)),
        Refers::Parameter => kind_of(name) == Some(ParamKind::Path),
    };
    let is_file = refers.asset_kind().is_some();
    if exists {
        Ok(())
    } else if is_file && (name.starts_with('/') || name.contains(':') || name.split('/').any(|piece| piece == "..")) {
        Err(Error::outside(format!(
            "{name:?} is outside the project. Copy the file in, and give its path from the project's folder."
        )))
    } else if let Some(kind) = refers.asset_kind()
        && AssetKind::of(name) != Some(kind)
        && name.contains('.')
    {
        Err(Error::unsupported(format!("{name:?} cannot be used. {}", MediaError::unread_extension(kind, name))))
    } else {
        let noun = if refers == Refers::Parameter { "path parameter".to_owned() } else { refers.noun() };
        Err(Error::no_such(&noun, name, known_names(project, site.class, refers)))
    }
}
