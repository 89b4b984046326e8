//! Checks on how values fit together: unique ids, lineages, sheets and the limits on counts.

use std::collections::HashSet;

use crate::inherit::Resolved;
use crate::model::{Asset, Class, Frame, Pair, Project, Settings, Sprite, Stage, Tileset};
use crate::problem::Problem;
use crate::reflect::{Path, Refers, Shape};
use crate::uses::{Site, used_assets};
use crate::{formula, limits, path};

/// Remembers the names that have a limit across the project.
#[derive(Default)]
pub struct Checker<'a> {
    signals: HashSet<&'a str>,
    damage_kinds: HashSet<&'a str>,
}

/// A path below the value that was checked, and what is wrong there.
type Fault = (Path, String);

/// The built-in classes use up to this many signals and damage kinds of their own.
const BUILT_IN_NAMES: usize = 8;

impl<'a> Checker<'a> {
    pub fn check(&mut self, project: &Project, site: &Site<'_, 'a>, problems: &mut Vec<Problem>) {
        let value = site.value;
        let faults = match (value.shape(), site.refers) {
            (Shape::Leaf(_), Some(Refers::Signal)) => count(&mut self.signals, site, limits::SIGNALS, "signals"),
            (Shape::Leaf(_), Some(Refers::DamageKind)) => {
                count(&mut self.damage_kinds, site, limits::DAMAGE_KINDS, "damage kinds")
            }
            (Shape::Record(_), _) => None
                .or_else(|| value.downcast().map(|it| stage(project, it)))
                .or_else(|| value.downcast::<Class>().and(site.class).map(class))
                .or_else(|| value.downcast().map(|it| sprite(project, it)))
                .or_else(|| value.downcast().map(settings))
                .or_else(|| value.downcast().map(frame))
                .or_else(|| value.downcast().map(images))
                .unwrap_or_default(),
            _ => return,
        };
        problems.extend(faults.into_iter().map(|(below, text)| Problem::error([site.path(), below].concat(), text)));
    }
}

fn count<'a>(seen: &mut HashSet<&'a str>, site: &Site<'_, 'a>, limit: usize, what: &str) -> Vec<Fault> {
    let limit = limit - BUILT_IN_NAMES;
    let over = site.text().is_some_and(|name| seen.insert(name)) && seen.len() > limit;
    over.then(|| (Path::new(), format!("A project has at most {limit} different {what}."))).into_iter().collect()
}

fn settings(settings: &Settings) -> Vec<Fault> {
    if settings.difficulties.len() > limits::DIFFICULTIES {
        return vec![(path!["difficulties"], format!("A game has at most {} difficulties.", limits::DIFFICULTIES))];
    }
    let mut seen = HashSet::new();
    let repeated = settings.difficulties.iter().enumerate().filter(|(_, name)| name.is_empty() || !seen.insert(*name));
    repeated
        .map(|(index, _)| (path!["difficulties", index], "Each difficulty needs a name of its own.".into()))
        .collect()
}

fn frame(frame: &Frame) -> Vec<Fault> {
    let too_many = frame.body.iter().filter(|body| body.len() > limits::HITBOXES);
    too_many.map(|_| (path!["body"], format!("A body has at most {} hitboxes.", limits::HITBOXES))).collect()
}

fn images(project: &Project) -> Vec<Fault> {
    let pixels_of = |asset: &Asset| asset.image_size().map_or(0, Pair::area);
    // Finding what is used takes a walk through the project, which most projects can be spared.
    if project.assets.values().map(pixels_of).sum::<u64>() <= limits::IMAGE_PIXELS {
        return Vec::new();
    }
    let pixels: u64 = used_assets(project).into_iter().filter_map(|path| project.assets.get(path)).map(pixels_of).sum();
    if pixels <= limits::IMAGE_PIXELS {
        return Vec::new();
    }
    vec![(Path::new(), format!("The images have {pixels} pixels in all; the limit is {}.", limits::IMAGE_PIXELS))]
}

fn stage(project: &Project, stage: &Stage) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut ids = HashSet::with_capacity(stage.events.len());
    for (index, event) in stage.events.iter().enumerate() {
        if event.id.is_empty() {
            faults.push((path!["events", index], "The event needs an id, such as id: \"wave1\".".to_owned()));
        } else if !ids.insert(&event.id) {
            faults.push((path!["events", index, "id"], format!("The id {:?} is given twice.", event.id)));
        }
    }
    if stage.layers.len() > limits::LAYERS {
        faults.push((path!["layers"], format!("A stage has at most {} layers.", limits::LAYERS)));
    }
    if stage.tilesets.len() > limits::STAGE_TILESETS {
        faults.push((path!["tilesets"], format!("A stage has at most {} tilesets.", limits::STAGE_TILESETS)));
    }
    let sheet_size = |tileset: &Tileset| Some(tileset.tiles_in(project.asset(&tileset.image)?.image_size().ok()?));
    let sheets: Vec<_> = stage.tilesets.iter().map(|name| sheet_size(project.tilesets.get(name)?)).collect();
    for (index, layer) in stage.layers.iter().enumerate() {
        let fault = (0..layer.tiles.size().1).find_map(|row| {
            let mut tiles =
                layer.tiles.row(row).iter().enumerate().filter_map(|(column, tile)| Some((column, (*tile)?)));
            let cause = tiles.find_map(|(column, tile)| match sheets.get(tile.tileset()) {
                _ if row >= stage.rows || column >= stage.columns as usize => {
                    Some(format!("lies outside the map's {} columns and {} rows", stage.columns, stage.rows))
                }
                None => Some("comes from a tileset that the stage does not list".to_owned()),
                Some(Some(size)) if tile.cell().0 >= size.0 || tile.cell().1 >= size.1 => {
                    Some(format!("is {}.{}, outside its sheet of {}×{}", tile.cell().0, tile.cell().1, size.0, size.1))
                }
                Some(_) => None,
            })?;
            Some((path!["layers", index, "tiles", row.to_string().as_str()], format!("A tile in row {row} {cause}.")))
        });
        faults.extend(fault);
    }
    faults
}

fn class(resolved: &Resolved) -> Vec<Fault> {
    let mut faults: Vec<Fault> = resolved.fault.iter().map(|fault| (path!["extends"], fault.clone())).collect();
    for (name, param) in resolved.class().params.iter() {
        let fault = match resolved.params.get(name.as_str()) {
            _ if !formula::is_free_name(name) => {
                format!("{name:?} cannot name a parameter. Use letters, digits and _, and no variable's name.")
            }
            None => format!(
                "A class has at most {} parameters, of which {} can be paths.",
                limits::CLASS_PARAMETERS,
                limits::PATH_PARAMETERS
            ),
            Some(known) if known.param.kind != param.kind => format!("{name:?} is inherited as another kind of value."),
            Some(_) if param.range().is_empty() => "The least value is above the greatest.".to_owned(),
            Some(_) => continue,
        };
        faults.push((path!["params", name.as_str()], fault));
    }
    let transitions = resolved.any_state().chain(resolved.states.values().flat_map(|(_, state)| &state.on));
    if transitions.filter(|transition| transition.once).count() > limits::ONCE_TRANSITIONS {
        let limit = limits::ONCE_TRANSITIONS;
        faults.push((Path::new(), format!("A class has at most {limit} transitions that are taken once.")));
    }
    if resolved.is_too_large() {
        faults.push((Path::new(), format!("A class holds at most {} values.", limits::CLASS_SIZE)));
    }
    faults
}

fn sprite(project: &Project, sprite: &Sprite) -> Vec<Fault> {
    let Some(Ok(image)) = project.asset(&sprite.image).map(Asset::image_size) else { return Vec::new() };
    let sheet = Tileset { tile: sprite.size, margin: sprite.margin, spacing: sprite.spacing, ..Tileset::default() };
    let cells = sheet.tiles_in(image);
    let outside = sprite.frames.iter().position(|frame| frame.0 >= cells.0 || frame.1 >= cells.1);
    let fault = |index| (path!["frames", index], format!("The frame lies outside the {}×{} image.", image.0, image.1));
    outside.map(fault).into_iter().collect()
}
