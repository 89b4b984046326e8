//! The kinds of object that a map holds, and a guess at what each is for.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use curtain_shared::model::Generator;

use super::source::{Properties, Shape, SourceMap, SourceObject};
use super::words::{ENEMIES, GROUND_ENEMIES, NOT_ENEMIES, SCENERY, has, means_ground, words};
use crate::import::draft::Draft;
use crate::import::files::stem;

/// What the objects of one kind become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Enemy,
    Ground,
    Scenery,
    LeaveOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub name: String,
    pub count: usize,
    pub treatment: Treatment,
}

/// The objects of one kind.
pub struct Members<'m> {
    pub objects: Vec<&'m SourceObject>,
    /// That of the first, after those of its groups.
    layer: String,
}

/// In cells. A larger area is a trigger sooner than an enemy.
const LARGEST_ENEMY: f64 = 4.0;

impl Treatment {
    pub const ALL: [Self; 4] = [Self::Enemy, Self::Ground, Self::Scenery, Self::LeaveOut];

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|treatment| treatment.word() == word)
    }

    /// As the command line takes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Enemy => "enemy",
            Self::Ground => "ground",
            Self::Scenery => "scenery",
            Self::LeaveOut => "none",
        }
    }
}

impl fmt::Display for Treatment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Enemy => "Enemy",
            Self::Ground => "Ground enemy",
            Self::Scenery => "Scenery",
            Self::LeaveOut => "Leave out",
        })
    }
}

/// The map's objects by kind, without the messages, the `<class:…>` generators and the lines that others refer to.
pub fn by_kind(map: &SourceMap) -> BTreeMap<String, Members<'_>> {
    let objects = map.objects();
    let lines = lines(map);
    let links = objects.iter().flat_map(|(_, object)| &object.links);
    let paths: HashSet<_> = links.filter(|id| lines.contains_key(id)).collect();
    let mut kinds = BTreeMap::new();
    for (layer, object) in &objects {
        let is_message = class_of(map, object).eq_ignore_ascii_case("message");
        if is_message || paths.contains(&object.id) || Generator::from_shorthand(&object.name).next().is_some() {
            continue;
        }
        let members = || Members { objects: Vec::new(), layer: layer.to_string() };
        kinds.entry(kind_of(map, object, layer)).or_insert_with(members).objects.push(*object);
    }
    kinds
}

/// The objects that are lines, by id.
pub fn lines(map: &SourceMap) -> HashMap<u32, &SourceObject> {
    let objects = map.objects().into_iter().map(|(_, object)| object);
    objects.filter(|object| matches!(object.shape, Shape::Line(_))).map(|object| (object.id, object)).collect()
}

/// Its own class or its tile's, or nothing.
pub fn class_of<'m>(map: &'m SourceMap, object: &'m SourceObject) -> &'m str {
    let tile = object.tile.and_then(|tile| map.details_of(tile));
    let named = |properties: &'m Properties| {
        let (_, value) = properties.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case("class"))?;
        value.as_ref()?.as_text()
    };
    let property = named(&object.properties).or_else(|| named(&tile?.properties));
    let classes = [property, Some(&object.class), tile.map(|tile| &*tile.class)];
    classes.into_iter().flatten().map(str::trim).find(|class| !class.is_empty()).unwrap_or("")
}

/// Its class's properties, then its tile's, and then its own.
pub fn properties_of(map: &SourceMap, object: &SourceObject) -> Properties {
    let defaults = map.class_defaults.get(class_of(map, object));
    let tile = object.tile.and_then(|tile| map.details_of(tile)).map(|tile| &tile.properties);
    let all = [defaults, tile, Some(&object.properties)].into_iter().flatten().flatten();
    all.map(|(key, value)| (key.trim().to_lowercase(), value.clone())).filter(|(key, _)| key != "class").collect()
}

fn kind_of(map: &SourceMap, object: &SourceObject, layer: &str) -> String {
    let tile = object.tile.map(|tile| match map.details_of(tile).and_then(|details| details.image.as_ref()) {
        Some(image) => stem(&image.file),
        None => format!("{}_{}", map.tileset_of(tile).name, tile.id),
    });
    let layer = layer.rsplit('/').next().unwrap_or(layer);
    let names = [
        class_of(map, object),
        &object.template,
        unnumbered(&object.name),
        tile.as_deref().unwrap_or(""),
        unnumbered(layer),
    ];
    names.into_iter().find(|name| !name.is_empty()).unwrap_or("object").to_owned()
}

/// "Drone 2" and "Drone (3)" are copies of "Drone".
fn unnumbered(name: &str) -> &str {
    name.trim().trim_end_matches(|letter: char| letter.is_ascii_digit() || " _-#()".contains(letter))
}

impl Members<'_> {
    pub fn guess(&self, name: &str, map: &SourceMap, draft: &Draft) -> Treatment {
        let first = self.objects[0];
        let own_words = words(name);
        let layer_words = words(&format!("{} {}", self.layer, first.tags));
        let is_grounded = means_ground(&own_words) || means_ground(&layer_words);
        let enemy = if is_grounded { Treatment::Ground } else { Treatment::Enemy };
        let no_enemy = if first.tile.is_some() { Treatment::Scenery } else { Treatment::LeaveOut };

        let properties = properties_of(map, first);
        let has_class = !class_of(map, first).is_empty();
        if has_class && (draft.known_class(name).is_some() || properties.contains_key("count")) {
            return enemy;
        }
        if has(&own_words, NOT_ENEMIES) || matches!(first.shape, Shape::Text(_)) {
            return no_enemy;
        }
        let is_named = has_class || !first.template.is_empty() || !first.name.is_empty();
        if matches!(first.shape, Shape::Line(_)) && !has_class {
            return no_enemy;
        }
        let has_health = ["hp", "health"].iter().any(|key| properties.contains_key(*key));
        if has(&own_words, ENEMIES) || has(&layer_words, ENEMIES) || has(&own_words, GROUND_ENEMIES) {
            return enemy;
        }
        if has(&own_words, SCENERY) || has(&layer_words, SCENERY) || has(&layer_words, NOT_ENEMIES) {
            return no_enemy;
        }
        let is_small =
            (first.size.0 / f64::from(map.cell.0)).max(first.size.1 / f64::from(map.cell.1)) <= LARGEST_ENEMY;
        if has_health || is_named && (first.tile.is_some() || is_small) { enemy } else { no_enemy }
    }
}
