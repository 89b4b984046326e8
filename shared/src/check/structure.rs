//! Checks on how values fit together: unique ids, lineages, sheets and the limits on counts.

use std::collections::HashSet;

use crate::builtin::common_params;
use crate::error::Error;
use crate::inherit::Resolved;
use crate::model::{
    Action, Asset, Card, Class, EventKind, Frame, Grid, Hud, Lasts, Map, Num, Pair, ParamKind, Pattern, Project,
    Settings, Sprite, Stage, Tileset, Variable, Wave,
};
use crate::problem::{Problem, Severity, did_you_mean};
use crate::reflect::{Refers, Shape};
use crate::uses::{Site, known_names, used_assets};
use crate::{formula, limits, path};

/// Remembers the names that have a limit across the project.
#[derive(Default)]
pub struct Checker<'a> {
    signals: HashSet<&'a str>,
    damage_kinds: HashSet<&'a str>,
}

/// The built-in classes use up to this many signals and damage kinds of their own.
const BUILT_IN_NAMES: usize = 8;

impl<'a> Checker<'a> {
    pub fn check(&mut self, project: &Project, site: &Site<'_, 'a>, problems: &mut Vec<Problem>) {
        let faults = match (site.value.shape(), site.refers) {
            (Shape::Leaf(_), Some(Refers::Signal)) => count(&mut self.signals, site, limits::SIGNALS, "signals"),
            (Shape::Leaf(_), Some(Refers::DamageKind)) => {
                count(&mut self.damage_kinds, site, limits::DAMAGE_KINDS, "damage kinds")
            }
            (Shape::Record(_), _) => record(project, site),
            (Shape::Map(_), _) => {
                site.value.downcast().map(|declared| variables(declared, site.class)).unwrap_or_default()
            }
            (Shape::Choice(_), _) => site.value.downcast().map(|it| action(it, site.class)).unwrap_or_default(),
            _ => return,
        };
        for fault in faults {
            problems.push(Problem { path: [site.path(), fault.path].concat(), ..fault });
        }
    }
}

/// Here and below, a problem's path starts at the value that was checked.
fn record(project: &Project, site: &Site) -> Vec<Problem> {
    let value = site.value;
    if let Some(value) = value.downcast::<Stage>() {
        stage(project, value)
    } else if let (Some(_), Some(resolved)) = (value.downcast::<Class>(), site.class) {
        [class(resolved), super::parts::check(project, resolved)].concat()
    } else if let (Some(value), Some(resolved)) = (value.downcast::<Pattern>(), site.class) {
        pattern(value, resolved)
    } else if let Some(value) = value.downcast::<Wave>() {
        wave(value)
    } else if let Some(value) = value.downcast::<Sprite>() {
        sprite(project, value)
    } else if let Some(value) = value.downcast::<Settings>() {
        settings(value)
    } else if let (Some(value), Some(resolved)) = (value.downcast::<Card>(), site.class) {
        card(value, resolved)
    } else if let Some(value) = value.downcast::<Hud>() {
        hud(value)
    } else if let Some(value) = value.downcast::<Frame>() {
        frame(value)
    } else if let Some(value) = value.downcast::<Project>() {
        [images(value), sound_settings(value)].concat()
    } else {
        Vec::new()
    }
}

fn count<'a>(seen: &mut HashSet<&'a str>, site: &Site<'_, 'a>, limit: usize, what: &str) -> Vec<Problem> {
    let limit = limit - BUILT_IN_NAMES;
    let is_new = site.text().is_some_and(|name| seen.insert(name));
    if is_new && seen.len() > limit {
        return vec![Error::limit(format!("A project has at most {limit} different {what}.")).into()];
    }
    Vec::new()
}

fn settings(settings: &Settings) -> Vec<Problem> {
    if settings.difficulties.len() > limits::DIFFICULTIES {
        let error = Error::limit(format!("A game has at most {} difficulties.", limits::DIFFICULTIES));
        return vec![error.at(path!["difficulties"])];
    }
    let mut faults = Vec::new();
    let mut seen = HashSet::new();
    for (index, name) in settings.difficulties.iter().enumerate() {
        if name.is_empty() || !seen.insert(name) {
            faults.push(Error::taken("Each difficulty needs a name of its own.").at(path!["difficulties", index]));
        }
    }
    if !settings.modes.campaign && !settings.modes.arcade {
        faults.push(Error::invalid("The game needs the campaign or the arcade run, or both.").at(path!["modes"]));
    }
    let mut seen = HashSet::new();
    if let Some(index) = settings.arcade.stages.iter().position(|name| !seen.insert(name)) {
        faults.push(Error::taken("A run plays each stage once.").at(path!["arcade", "stages", index]));
    }
    faults
}

fn card(card: &Card, class: &Resolved) -> Vec<Problem> {
    if class.is_ship() {
        return vec![Error::invalid("A ship cannot have cards.").into()];
    }
    if card.survival && card.time == Num::Fixed(0.0) {
        return vec![Error::invalid("A survival card needs a time limit, or it never ends.").at(path!["time"])];
    }
    Vec::new()
}

fn hud(hud: &Hud) -> Vec<Problem> {
    if hud.elements.len() > limits::HUD_ELEMENTS {
        let error = Error::limit(format!("The HUD has at most {} elements.", limits::HUD_ELEMENTS));
        return vec![error.at(path!["elements"])];
    }
    Vec::new()
}

fn frame(frame: &Frame) -> Vec<Problem> {
    if frame.body.as_ref().is_some_and(|body| body.len() > limits::HITBOXES) {
        return vec![Error::limit(format!("A body has at most {} hitboxes.", limits::HITBOXES)).at(path!["body"])];
    }
    Vec::new()
}

fn images(project: &Project) -> Vec<Problem> {
    let pixels_of = |asset: &Asset| asset.image_size().map_or(0, Pair::area);
    // Finding what is used takes a walk through the project, which most projects can be spared.
    if project.assets.values().map(pixels_of).sum::<u64>() <= limits::IMAGE_PIXELS {
        return Vec::new();
    }
    let pixels: u64 = used_assets(project).into_iter().filter_map(|path| project.assets.get(path)).map(pixels_of).sum();
    if pixels <= limits::IMAGE_PIXELS {
        return Vec::new();
    }
    vec![Error::limit(format!("The images have {pixels} pixels in all; the limit is {}.", limits::IMAGE_PIXELS)).into()]
}

fn event_ids(stage: &Stage) -> Vec<Problem> {
    let mut faults = Vec::new();
    let mut ids = HashSet::with_capacity(stage.events.len());
    for (index, event) in stage.events.iter().enumerate() {
        if event.id.is_empty() {
            faults.push(Error::invalid("The event needs an id, such as id: \"wave1\".").at(path!["events", index]));
        } else if !ids.insert(&event.id) {
            faults
                .push(Error::taken(format!("The id {:?} is given twice.", event.id)).at(path!["events", index, "id"]));
        }
    }
    faults
}

fn wave(wave: &Wave) -> Vec<Problem> {
    let nested = wave.events.iter().position(|event| matches!(event.kind, EventKind::Wave(_)));
    let error = Error::invalid("A wave cannot hold another wave. Unlink this one.");
    nested.map(|index| error.at(path!["events", index])).into_iter().collect()
}

fn stage(project: &Project, stage: &Stage) -> Vec<Problem> {
    let mut faults = event_ids(stage);
    let (field, width) = stage.scrolls.swap((("columns", stage.columns), ("rows", stage.rows))).0;
    if (limits::MAP_WIDTH + 1..=limits::MAP_LENGTH).contains(&width) {
        let message = format!("A stage that scrolls this way has at most {} {field}.", limits::MAP_WIDTH);
        faults.push(Error::limit(message).at(path![field]));
    }
    if stage.layers.len() > limits::LAYERS {
        faults.push(Error::limit(format!("A stage has at most {} layers.", limits::LAYERS)).at(path!["layers"]));
    }
    if stage.tilesets.len() > limits::STAGE_TILESETS {
        let error = Error::limit(format!("A stage has at most {} tilesets.", limits::STAGE_TILESETS));
        faults.push(error.at(path!["tilesets"]));
    }
    let sheet_size = |tileset: &Tileset| Some(tileset.tiles_in(project.asset(&tileset.image)?.image_size().ok()?));
    let sheets: Vec<_> = stage.tilesets.iter().map(|name| sheet_size(project.tilesets.get(name)?)).collect();
    for (index, layer) in stage.layers.iter().enumerate() {
        if let Some((row, cause)) = first_bad_tile(stage, &layer.tiles, &sheets) {
            let error = Error::invalid(format!("A tile in row {row} {cause}."));
            faults.push(error.at(path!["layers", index, "tiles", row.to_string().as_str()]));
        }
    }
    faults
}

/// Its row, and what is wrong with it. `sheets` has the columns and rows of each tileset whose image is there.
fn first_bad_tile(stage: &Stage, tiles: &Grid, sheets: &[Option<Pair>]) -> Option<(u32, String)> {
    for row in 0..tiles.size().1 {
        for (column, tile) in tiles.row(row).iter().enumerate() {
            let Some(tile) = tile else { continue };
            let cell = tile.cell();
            let cause = match sheets.get(tile.tileset()) {
                _ if row >= stage.rows || column >= stage.columns as usize => {
                    format!("lies outside the map's {} columns and {} rows", stage.columns, stage.rows)
                }
                None => "comes from a tileset that the stage does not list".to_owned(),
                Some(Some(size)) if cell.0 >= size.0 || cell.1 >= size.1 => {
                    format!("is {}.{}, outside its sheet of {}×{}", cell.0, cell.1, size.0, size.1)
                }
                Some(_) => continue,
            };
            return Some((row, cause));
        }
    }
    None
}

fn bad_name(name: &str, what: &str) -> Error {
    Error::invalid(format!(
        "{name:?} cannot name a {what}. Use letters, digits and _, and no name that formulas have already."
    ))
}

/// `scope` is the class or the pattern that declares them, unless the project does.
fn variables(declared: &Map<Variable>, scope: Option<&Resolved>) -> Vec<Problem> {
    let mut faults = Vec::new();
    for (index, (name, variable)) in declared.iter().enumerate() {
        let is_parameter = scope.map_or(common_params().contains_key(name), |scope| {
            scope.params.get(name.as_str()).is_some_and(|known| scope.can_set(known))
        });
        let error = if !formula::is_free_name(name) {
            bad_name(name, "variable")
        } else if is_parameter {
            Error::taken(format!("{name:?} is the name of a parameter. Give the variable another."))
        } else if index >= limits::VARIABLES || scope.is_some_and(|scope| !scope.variables.contains_key(name.as_str()))
        {
            Error::limit(format!("There can be at most {} variables here.", limits::VARIABLES))
        } else if scope.is_some() && variable.lasts != Lasts::default() {
            Error::invalid("Only the game's variables can say how long they last. Declare it in the settings.")
        } else if !variable.range().contains(&variable.initial) {
            Error::invalid(format!("{name:?} has to start between its least and its greatest value."))
        } else {
            continue;
        };
        faults.push(error.at(path![name.as_str()]));
    }
    faults
}

fn action(action: &Action, scope: Option<&Resolved>) -> Vec<Problem> {
    let is_for_enemies = matches!(
        action,
        Action::VulnerableTo(_)
            | Action::VulnerableToAll
            | Action::ChangeSide
            | Action::ComeLoose
            | Action::SetHome
            | Action::Vanish
    );
    if is_for_enemies && scope.is_some_and(|scope| scope.is_of_game) {
        return vec![Error::invalid("Only an enemy can do this. Send a signal for its class to react to.").into()];
    }
    if let Action::Set { variable, .. } = action
        && formula::LiveName::find(variable).is_some_and(formula::LiveName::can_be_set)
    {
        return vec![Error::invalid(format!("Only a pattern's steps can set {variable}.")).at(path!["variable"])];
    }
    Vec::new()
}

fn pattern(pattern: &Pattern, resolved: &Resolved) -> Vec<Problem> {
    let mut faults = Vec::new();
    for (index, (name, param)) in pattern.params.iter().enumerate() {
        let error = if !formula::is_free_name(name) {
            bad_name(name, "parameter")
        } else if index >= limits::CLASS_PARAMETERS {
            Error::limit(format!("A pattern has at most {} parameters.", limits::CLASS_PARAMETERS))
        } else if matches!(param.kind, ParamKind::Path | ParamKind::Class) {
            Error::invalid("Steps have no use for a path or a class. Make it a number, a flag, a sprite or a sound.")
        } else if param.range().is_empty() {
            Error::invalid("The least value is above the greatest.")
        } else {
            continue;
        };
        faults.push(error.at(path!["params", name.as_str()]));
    }
    if resolved.is_too_large() {
        faults.push(Error::limit(format!("A pattern holds at most {} values.", limits::CLASS_SIZE)).into());
    }
    faults
}

fn class(resolved: &Resolved) -> Vec<Problem> {
    let mut faults = Vec::new();
    if let Some(fault) = &resolved.fault {
        faults.push(fault.clone().at(path!["extends"]));
    }
    for (name, param) in resolved.class().params.iter() {
        let error = match resolved.params.get(name.as_str()) {
            _ if !formula::is_free_name(name) => bad_name(name, "parameter"),
            None => Error::limit(format!(
                "A class has at most {} parameters, of which {} can be paths.",
                limits::CLASS_PARAMETERS,
                limits::PATH_PARAMETERS
            )),
            Some(known) if known.param.kind != param.kind => {
                Error::invalid(format!("{name:?} is inherited as another kind of value."))
            }
            Some(_) if param.range().is_empty() => Error::invalid("The least value is above the greatest."),
            Some(_) => continue,
        };
        faults.push(error.at(path!["params", name.as_str()]));
    }
    let transitions = resolved.any_state().chain(resolved.states.values().flat_map(|(_, state)| &state.on));
    if transitions.filter(|transition| transition.once).count() > limits::ONCE_TRANSITIONS {
        let limit = limits::ONCE_TRANSITIONS;
        faults.push(Error::limit(format!("A class has at most {limit} transitions that are taken once.")).into());
    }
    if resolved.is_too_large() {
        faults.push(Error::limit(format!("A class holds at most {} values.", limits::CLASS_SIZE)).into());
    }
    faults
}

fn sprite(project: &Project, sprite: &Sprite) -> Vec<Problem> {
    if sprite.waits.len() > limits::SPRITE_WAITS {
        return vec![Error::limit(format!("A sprite has at most {} waits.", limits::SPRITE_WAITS)).at(path!["waits"])];
    }
    if !sprite.banking.is_empty() && !sprite.facing.is_empty() {
        return vec![Error::invalid("A sprite has banking cells or facing cells, but not both.").at(path!["facing"])];
    }
    let Some(Ok(image)) = project.asset(&sprite.image).map(Asset::image_size) else { return Vec::new() };
    if let Some(tag) = &sprite.tag {
        return tag_of(project, &sprite.image, tag).err().map(|error| error.at(path!["tag"])).into_iter().collect();
    }
    let sheet = Tileset { tile: sprite.size, margin: sprite.margin, spacing: sprite.spacing, ..Tileset::default() };
    let cells = sheet.tiles_in(image);
    let is_outside = |cell: Pair| cell.0 >= cells.0 || cell.1 >= cells.1;
    let error = || Error::invalid(format!("The frame lies outside the {}×{} image.", image.0, image.1));
    if let Some(index) = sprite.frames.iter().position(|frame| is_outside(*frame)) {
        return vec![error().at(path!["frames", index])];
    }
    let farthest = sprite.frames.iter().fold(Pair(0, 0), |far, frame| Pair(far.0.max(frame.0), far.1.max(frame.1)));
    for (field, poses) in [("banking", &sprite.banking), ("facing", &sprite.facing)] {
        if let Some(index) = poses.iter().position(|pose| is_outside(sprite.posed(farthest, *pose))) {
            return vec![error().at(path![field, index])];
        }
    }
    Vec::new()
}

fn tag_of(project: &Project, image: &str, tag: &str) -> Result<(), Error> {
    let Some(sheet) = project.asset(image).and_then(Asset::frame_sheet) else {
        return Err(Error::invalid(format!("{image} is no Aseprite file, so it has no tags. Cut the sprite by hand.")));
    };
    if sheet.animations.contains_key(tag) {
        return Ok(());
    }
    let tags = sheet.animations.keys().map(String::as_str);
    Err(Error::unknown_name(format!("{image} has no tag {tag:?}{}", did_you_mean(tag, tags))))
}

/// Settings outlive a file that is deleted, and stop nothing.
fn sound_settings(project: &Project) -> Vec<Problem> {
    let mut faults = Vec::new();
    for file in project.sounds.keys().filter(|file| project.asset(file).is_none()).take(10) {
        let known = known_names(project, None, Refers::Sound);
        let error = Error::no_such("sound", file, known);
        faults.push(Problem { severity: Severity::Warning, ..error.at(path!["sounds", file.as_str()]) });
    }
    faults
}
