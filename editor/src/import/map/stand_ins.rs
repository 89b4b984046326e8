//! Makes a class for a kind of enemy that the project does not have, from its objects' pictures and properties.

use curtain_shared::formula::is_free_name;
use curtain_shared::model::{Class, Map, Param, ParamKind, Value};
use curtain_shared::part::{Folder, Part};

use super::kinds::{Treatment, properties_of};
use super::objects::GENERATOR_FIELDS;
use super::source::{SourceMap, SourceObject};
use super::tiles::Tiles;
use crate::import::draft::{Draft, clean_name};
use crate::import::values::{as_number, fitted};

/// Adds the class, and returns its name.
pub fn add(kind: &str, objects: &[&SourceObject], treatment: Treatment, map: &SourceMap, tiles: &mut Tiles) -> String {
    let base = if treatment == Treatment::Ground { "turret" } else { "smallfry" };
    let help = format!("Stands in for the map's {kind}, and acts as a {base}.");
    let mut class = Class { extends: base.to_owned(), help, ..Class::default() };
    if let Some(sprite) = objects.iter().find_map(|object| tiles.sprite_of(object, kind)) {
        class.values.insert("sprite".to_owned(), Value::Text(sprite));
    }
    let draft = &mut *tiles.painter.draft;
    draft.at(kind);
    let all: Vec<_> = objects.iter().map(|object| parameters(map, object)).collect();
    for (name, value) in all.iter().flat_map(|own| own.iter()) {
        if !class.params.contains_key(name) && !class.values.contains_key(name) {
            let is_common = || all.iter().all(|other| other.get(name) == Some(value));
            // Asking costs a pass over all the objects, so only the first is asked about.
            let is_first = all[0].get(name).is_some_and(|first| std::ptr::eq(first, value));
            declare(&mut class, name, value, is_first && is_common(), draft);
        }
    }
    let name = draft.add_class(kind, class);
    draft.repair(&Part::Named(Folder::Classes, name.clone()));
    name
}

/// An object's properties that are not its generator's, under names that formulas can read.
fn parameters(map: &SourceMap, object: &SourceObject) -> Map<Value> {
    let own = properties_of(map, object).into_iter().filter(|(key, _)| !GENERATOR_FIELDS.contains(&key.as_str()));
    own.filter_map(|(key, value)| Some((parameter_name(&key), value?))).collect()
}

/// The parameter that a property sets.
pub fn parameter_name(property: &str) -> String {
    match property {
        "fire_period" => "period".to_owned(),
        "health" | "hitpoints" | "hit_points" => "hp".to_owned(),
        _ => clean_name(property).replace('-', "_"),
    }
}

/// A value that all objects share is the class's own. The others are left to their generators.
fn declare(class: &mut Class, name: &str, value: &Value, is_common: bool, draft: &Draft) {
    let base = draft.project.class(&class.extends);
    if let Some(kind) = base.and_then(|base| Some(base.params.get(name)?.param.kind)) {
        if is_common && matches!(kind, ParamKind::Number | ParamKind::Flag) {
            class.values.insert(name.to_owned(), fitted(value.clone(), kind));
        }
        return;
    }
    let (kind, own, plain) = match (value, as_number(value.clone())) {
        (Value::Flag(_), _) => (ParamKind::Flag, value.clone(), Value::Flag(false)),
        (_, Some(number)) => (ParamKind::Number, Value::Number(number), Value::Number(0.0)),
        // No parameter holds free text. Checking the generators reports it.
        _ => return,
    };
    if is_free_name(name) {
        let default = if is_common { own } else { plain };
        class.params.insert(name.to_owned(), Param { kind, default, ..Param::default() });
    }
}
