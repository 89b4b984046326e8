//! Importing a map again: what has changed in it is taken over, and what has been done in Curtain stays.
//!
//! Each is told by comparing with the stage's [`Origin`], which is the map as it was last imported.

use std::collections::{BTreeMap, HashMap, HashSet};

use curtain_shared::model::{Event, Grid, Layer, Map, Origin, Point, Shared, Stage, Tile, round_position};
use curtain_shared::reflect::repeat_change;
use curtain_shared::text;

use crate::import::draft::Draft;

/// The events of an origin, by id. One that cannot be read any more counts as new in the map.
pub fn objects_of(origin: &Origin) -> HashMap<&str, Event> {
    origin.objects.iter().filter_map(|(id, ron)| Some((id.as_str(), text::from_ron("", ron).ok()?))).collect()
}

/// The class that most of a kind's objects have now, as theirs may have been renamed or replaced.
pub fn class_of_kind(stage: &Stage, objects: &HashMap<&str, Event>, kind: &str) -> Option<String> {
    let mut counts = BTreeMap::new();
    for event in stage.events.iter() {
        let is_of_kind = objects.get(&*event.id).and_then(Event::generator).is_some_and(|it| it.class == kind);
        if is_of_kind && let Some(generator) = event.generator() {
            *counts.entry(&generator.class).or_insert(0) += 1;
        }
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(class, _)| class.clone())
}

/// A fingerprint of each layer, under its name, with a number where that is taken.
pub fn fingerprints(stage: &Stage) -> Map<u64> {
    layer_keys(&stage.layers).into_iter().zip(stage.layers.iter().map(|layer| fingerprint(&layer.tiles))).collect()
}

fn layer_keys(layers: &[Shared<Layer>]) -> Vec<String> {
    let mut counts = HashMap::new();
    let key = |layer: &'_ Shared<Layer>| {
        let name = format!("{:.100}", layer.name);
        let count = counts.entry(name.clone()).or_insert(0);
        *count += 1;
        if *count == 1 { name } else { format!("{name} #{count}") }
    };
    layers.iter().map(key).collect()
}

/// It leaves out which tileset a tile is of, as a stage may come to number them otherwise.
fn fingerprint(tiles: &Grid) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    for ((column, row), tile) in crate::edits::tiles::filled(tiles) {
        let flips = tile.flips();
        let flips = u32::from(flips.horizontal) | u32::from(flips.vertical) << 1 | u32::from(flips.diagonal) << 2;
        hasher.update(
            [column as u32, row as u32, tile.cell().0, tile.cell().1, flips].map(u32::to_le_bytes).as_flattened(),
        );
    }
    hasher.digest()
}

/// The stage as it is in Curtain, with the changes that lead from its origin to a fresh import.
pub fn merged(own: &Stage, fresh: &Stage, draft: &mut Draft) -> Stage {
    let (Some(before), Some(after)) = (&own.imported, &fresh.imported) else { return fresh.clone() };
    let objects = [objects_of(before), objects_of(after)];
    let shift = shift_of(own, fresh, &objects);
    let mut stage = Stage { columns: fresh.columns, rows: fresh.rows, imported: fresh.imported.clone(), ..own.clone() };
    stage.events = merged_events(own, fresh, &objects, shift, draft).into();
    stage.sort_events();
    stage.tilesets.clear();
    stage.layers.clear();
    for (layer, from) in merged_layers(own, fresh, before, draft) {
        let shift = if std::ptr::eq(from, own) { shift } else { (0, 0) };
        let tiles = Grid::from_fn(stage.size(), |column, row| {
            let tile = layer.tiles.get(column.checked_add_signed(-shift.0)?, row.checked_add_signed(-shift.1)?)?;
            let tileset = stage.tileset_index(from.tilesets.get(tile.tileset())?)?;
            Some(Tile::new(tileset, tile.cell())?.with_flips(tile.flips()))
        });
        stage.layers.push(Layer { tiles, ..layer }.into());
    }
    stage
}

/// How many cells all that was on a map has moved by as that was resized: as far as most of its objects.
fn shift_of(own: &Stage, fresh: &Stage, [before, after]: &[HashMap<&str, Event>; 2]) -> (i32, i32) {
    if own.size() == fresh.size() {
        return (0, 0);
    }
    let mut counts = BTreeMap::new();
    for (id, old) in before {
        if let Some(new) = after.get(id) {
            let cells = |from: f64, to: f64| (to - from).round() as i32;
            *counts.entry((cells(old.at.0, new.at.0), cells(old.at.1, new.at.1))).or_insert(0) += 1;
        }
    }
    // Without objects to tell, it has grown at its end.
    let at_end = own.axes().line_of(0.0) == 0.0;
    let usual = (0, if at_end { fresh.rows as i32 - own.rows as i32 } else { 0 });
    counts.into_iter().max_by_key(|(_, count)| *count).map_or(usual, |(shift, _)| shift)
}

fn merged_events(
    own: &Stage,
    fresh: &Stage,
    [before, after]: &[HashMap<&str, Event>; 2],
    shift: (i32, i32),
    draft: &mut Draft,
) -> Vec<Shared<Event>> {
    let shifted = |(x, y): Point| (round_position(x + f64::from(shift.0)), round_position(y + f64::from(shift.1)));
    let imported: HashMap<_, _> = fresh.events.iter().map(|event| (&*event.id, &**event)).collect();
    let mut events = Vec::new();
    for event in own.events.iter() {
        let mut event = Event { at: shifted(event.at), ..Event::clone(event) };
        match (before.get(&*event.id), after.get(&*event.id).zip(imported.get(&*event.id))) {
            (Some(old), Some((new, imported))) => {
                update(&mut event, &Event { at: shifted(old.at), ..old.clone() }, new, imported);
            }
            (Some(_), None) => {
                draft.at(&event.id);
                draft.note("The event is removed, as the map no longer has its object.");
                continue;
            }
            (None, _) => {}
        }
        events.push(event.into());
    }
    let taken: HashSet<_> = own.events.iter().map(|event| &*event.id).collect();
    let usual = usual_values(before);
    for event in fresh.events.iter().filter(|event| !before.contains_key(&*event.id) && !taken.contains(&*event.id)) {
        let mut event = Event::clone(event);
        let usual = after.get(&*event.id).and_then(Event::generator).and_then(|it| usual.get(&it.class));
        if let (Some(generator), Some(usual)) = (event.generator_mut(), usual) {
            generator.overrides.retain(|name, value| usual.get(name) != Some(value));
        }
        events.push(event.into());
    }
    events
}

/// By kind, the values that all of its objects had. They became its class's, which may have been tuned since.
fn usual_values(objects: &HashMap<&str, Event>) -> HashMap<String, Map<curtain_shared::model::Value>> {
    let mut usual: HashMap<String, Map<_>> = HashMap::new();
    for generator in objects.values().filter_map(Event::generator) {
        let shared = usual.entry(generator.class.clone()).or_insert_with(|| generator.overrides.clone());
        shared.retain(|name, value| {
            name != "path" && name != "constant_speed" && generator.overrides.get(name) == Some(value)
        });
    }
    usual
}

/// Repeats the map's changes to an object, from `old` to `new`. `imported` is what a first import makes of it now.
fn update(event: &mut Event, old: &Event, new: &Event, imported: &Event) {
    let own = event.clone();
    repeat_change(old, &Event { at: old.at, ..new.clone() }, event);
    if new.at != old.at {
        event.at = new.at;
    }
    let (Some(generator), Some(own), Some(old), Some(new), Some(imported)) =
        (event.generator_mut(), own.generator(), old.generator(), new.generator(), imported.generator())
    else {
        return;
    };
    generator.class.clone_from(if new.class == old.class { &own.class } else { &imported.class });
    // What the class says already, or has no use for, needs no override.
    generator.overrides.retain(|name, _| own.overrides.contains_key(name) || imported.overrides.contains_key(name));
    for (name, value) in own.overrides.iter().filter(|(name, value)| old.overrides.get(*name) != Some(value)) {
        generator.overrides.insert(name.clone(), value.clone());
    }
}

/// Each layer, with the stage whose tilesets its tiles count by. Those made in Curtain stay in front of the same one.
fn merged_layers<'s>(own: &'s Stage, fresh: &'s Stage, before: &Origin, draft: &mut Draft) -> Vec<(Layer, &'s Stage)> {
    let now = fingerprints(own);
    let after = fingerprints(fresh);
    let mut layers: Vec<(Option<&String>, Layer, &Stage)> = Vec::new();
    for ((key, new), layer) in after.iter().zip(&fresh.layers) {
        let old = before.layers.get(key);
        let kept = if old.is_some() { now.get_full(key) } else { None };
        let Some((index, _, current)) = kept else {
            // One that was deleted or renamed in Curtain comes back only with something new.
            if old != Some(new) {
                layers.push((None, Layer::clone(layer), fresh));
            }
            continue;
        };
        let mine = Layer::clone(&own.layers[index]);
        let is_painted = Some(current) != old;
        if is_painted && Some(new) == old {
            layers.push((Some(key), mine, own));
            continue;
        }
        if is_painted {
            draft.at(&mine.name);
            draft.note("The layer has changed both in the map and here. Your version is kept as a hidden layer.");
            layers.push((None, Layer { name: format!("{} (yours)", mine.name), visible: false, ..mine.clone() }, own));
        }
        layers.push((Some(key), Layer { tiles: layer.tiles.clone(), ..mine }, fresh));
    }
    let mut place = 0;
    for ((key, current), layer) in now.iter().zip(&own.layers) {
        if let Some(index) = layers.iter().position(|(known, ..)| *known == Some(key)) {
            place = index + 1;
        } else if before.layers.get(key) != Some(current) {
            layers.insert(place, (None, Layer::clone(layer), own));
            place += 1;
        }
    }
    layers.into_iter().map(|(_, layer, from)| (layer, from)).collect()
}
