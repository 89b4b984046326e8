//! Values and places in a few words, for headers, arrows and lists.

use curtain_shared::model::{
    Action, Condition, Emitter, Event, Happening, Map, Page, Pair, PatternUse, Project, Reaction, Stage, Transition,
    Value,
};
use curtain_shared::part::Part;
use curtain_shared::reflect::{FieldInfo, Group, Reflect, Shape, Step, words};
use curtain_shared::text;

use crate::edits::steps;

pub fn describe(value: &dyn Reflect) -> String {
    if let Some(transition) = value.downcast::<Transition>() {
        let cost = if transition.cost > 0 { format!(", costs {}", transition.cost) } else { String::new() };
        let go = if transition.go.is_empty() { String::new() } else { format!(" › {}", transition.go) };
        return format!("{}{cost}{go}", describe(&transition.when));
    }
    if let Some(reaction) = value.downcast::<Reaction>() {
        let mut text = describe(&reaction.on);
        if reaction.when != Condition::Always {
            text = format!("{text}, {}", uncapitalised(&describe(&reaction.when)));
        }
        let actions: Vec<_> = reaction.actions.iter().map(|action| uncapitalised(&describe(action))).collect();
        return if actions.is_empty() { text } else { format!("{text}: {}", actions.join("; ")) };
    }
    if let Some(emitter) = value.downcast::<Emitter>() {
        let shape = if emitter.laser.is_some() { "Laser".to_owned() } else { describe(&emitter.shape) };
        let sprite = &emitter.bullet.sprite;
        return if sprite.starts_with('$') { shape } else { format!("{shape}, {sprite}") };
    }
    if let Some(used) = value.downcast::<PatternUse>() {
        if used.overrides.is_empty() {
            return used.pattern.clone();
        }
        return format!("{}: {}", used.pattern, describe_overrides(&used.overrides));
    }
    if let Some(Action::Set { variable, to }) = value.downcast() {
        return format!("Set {variable} to {to}");
    }
    if let Some(Action::Cancel { bullets, into }) = value.downcast() {
        let into = if into.is_empty() { String::new() } else { format!(" into {into}") };
        return format!("Cancel {}{into}", uncapitalised(&describe(bullets)));
    }
    if let Some(Happening::Every(ticks)) = value.downcast() {
        return if *ticks == 1 { "Every tick".to_owned() } else { format!("Every {ticks} ticks") };
    }
    if let Some(page) = value.downcast::<Page>() {
        return page.text.lines().next().unwrap_or("Empty page").to_owned();
    }
    let joined = |conditions: &[Condition], word| {
        conditions.iter().map(|one| uncapitalised(&describe(one))).collect::<Vec<_>>().join(word)
    };
    match (value.downcast::<Condition>(), value.shape()) {
        (Some(Condition::All(inner)), _) if !inner.is_empty() => capitalised(&joined(inner, " and ")),
        (Some(Condition::Any(inner)), _) if !inner.is_empty() => capitalised(&joined(inner, " or ")),
        (Some(Condition::Test(test)), _) => format!("If {}", describe(test)),
        (_, Shape::Leaf(_)) => text::to_line(value).trim_matches('"').to_owned(),
        (_, Shape::Choice(_)) => {
            let mut fields = value.fields().iter().enumerate();
            let first =
                fields.find(|(index, field)| field.name.is_empty() || field.always || !value.is_default(*index));
            let detail = first.map(|(index, _)| format!(" {}", describe(value.child(index)))).unwrap_or_default();
            format!("{}{detail}", kind_name(value))
        }
        (_, Shape::Record(_)) => describe_record(value),
        _ => (0..value.child_count().min(2)).map(|index| describe(value.child(index))).collect::<Vec<_>>().join(", "),
    }
}

/// What kind of thing it is, such as "To point" for a mover.
pub fn kind_name(value: &dyn Reflect) -> String {
    value.variant_info().map(|kind| words(kind.name)).unwrap_or_default()
}

pub fn kind_help(value: &dyn Reflect) -> &'static str {
    value.variant_info().map_or("", |kind| kind.help)
}

/// A variant's only field has no name, and goes by the variant's.
pub(super) fn label_of(record: &dyn Reflect, field: &FieldInfo) -> String {
    if field.name.is_empty() { kind_name(record) } else { field.label() }
}

/// Such as "n 3, speed 2". A path is only named.
pub fn describe_overrides(overrides: &Map<Value>) -> String {
    let mut texts = Vec::new();
    for (name, value) in overrides.iter() {
        texts.push(if matches!(value, Value::Path(_)) { name.clone() } else { format!("{name} {}", describe(value)) });
    }
    texts.join(", ")
}

/// By its first name if it has one, and else by its first two fields.
fn describe_record(record: &dyn Reflect) -> String {
    let mut texts = (0..record.child_count()).filter_map(|index| record.child(index).downcast::<String>());
    if let Some(name) = texts.find(|text| !text.is_empty() && !text.starts_with('$')) {
        return name.lines().next().unwrap_or_default().to_owned();
    }
    let mut parts = Vec::new();
    for (index, field) in record.fields().iter().enumerate() {
        let child = record.child(index);
        match child.shape() {
            Shape::Leaf(_) if child.downcast::<String>().is_some() => {}
            Shape::Leaf(_) => {
                let value = describe(child);
                let value = if child.downcast::<Pair>().is_some() { value.trim_matches(['(', ')']) } else { &value };
                parts.push(format!("{} {value} {}", field.label().to_lowercase(), field.unit).trim_end().to_owned());
            }
            Shape::List(_) | Shape::Map(_) => {
                parts.push(format!("{}: {}", field.label().to_lowercase(), child.child_count()));
            }
            Shape::Choice(_) | Shape::Record(_) => parts.push(uncapitalised(&describe(child))),
            Shape::Optional(_) => {}
        }
    }
    parts.truncate(2);
    capitalised(&parts.join(" · "))
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// The rest keeps its letter case, since it may hold names.
fn uncapitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect()
}

/// A place in the project, such as "coast › gunner ×2 › hp".
pub fn describe_path(project: &Project, path: &[Step]) -> String {
    let Some((part, rest)) = Part::of_path(path) else { return "Project".to_owned() };
    let mut pieces = vec![match part {
        Part::Named(_, name) | Part::Asset(name) => name,
        _ => words(path[0].name().unwrap_or_default()),
    }];
    let root: &dyn Reflect = steps::root_of(project, path);
    for depth in path.len() - rest.len()..path.len() {
        if let Some(event) = root.at(&path[..=depth]).and_then(<dyn Reflect>::downcast::<Event>) {
            let stage = root.at(&path[..2]).and_then(<dyn Reflect>::downcast::<Stage>);
            let place = stage.map_or_else(|| format!("row {}", event.at.1), |stage| stage.place_of(event));
            pieces.push(format!("{} on {place}", event.summary()));
            continue;
        }
        match &path[depth] {
            Step::Index(index) if let Some(step) = steps::get(root, &path[..=depth]) => {
                pieces.push(format!("{} {}", index + 1, kind_name(step)));
            }
            Step::Name(name) if name == "steps" && depth + 1 < path.len() => {}
            Step::Index(index) => pieces.push((index + 1).to_string()),
            Step::Name(_) if goes_without_saying(root, path, depth) => {}
            Step::Name(name) => pieces.push(name.to_string()),
        }
    }
    pieces.join(" › ")
}

/// Whether a step is a field that has no heading in a form, and leads to something with a name of its own.
fn goes_without_saying(root: &dyn Reflect, path: &[Step], depth: usize) -> bool {
    let fields = root.at(&path[..depth]).map(<dyn Reflect>::fields).unwrap_or_default();
    let Some(field) = fields.iter().find(|field| Some(field.name) == path[depth].name()) else { return false };
    let leads_to_a_name = match (field.shape)() {
        Shape::Record(_) | Shape::Choice(_) | Shape::Map(_) => true,
        Shape::List(_) => path.get(..depth + 2).and_then(|item| root.at(item)?.downcast::<Event>()).is_some(),
        Shape::Leaf(_) | Shape::Optional(_) => false,
    };
    leads_to_a_name && matches!(field.group, Group::Elsewhere | Group::Values)
}

/// A generator's flags that are on, such as "sync stop".
pub fn flags_of(event: &Event) -> String {
    let Some(generator) = event.generator() else { return String::new() };
    let flags =
        [("sync", generator.sync), ("stop", generator.stop), ("ground", generator.ground), ("pair", generator.pair)];
    let names: Vec<_> = flags.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name).collect();
    names.join(" ")
}
