//! What new stages, classes and rules start as, and presets for a ship.

use curtain_shared::builtin::builtin;
use curtain_shared::model::{
    Anchor, Class, Grid, Layer, Mover, Orientation, Pair, Panning, Project, Settings, Ship, Stage, State,
};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;

use crate::samples;

/// An empty stage as wide as the playfield, which scrolls the way that the project's last one does.
pub fn new_stage(project: &Project) -> Stage {
    let scrolls = project.orientation();
    let (columns, rows) = scrolls.swap((cells_across_screen(&project.settings, scrolls), 120));
    let mut stage = Stage { scrolls, columns, rows, scroll_speed: 0.04, looping: true, ..Stage::default() };
    stage.aligned = true;
    stage.pan = Panning::Always;
    stage.layers = ["Ground", "Details"].map(|name| new_layer(name, stage.size()).into()).into();
    stage
}

/// Has a stage scroll another way. The screen does not turn, so the map grows if it must to cover that.
pub fn turn_stage(stage: &mut Stage, scrolls: Orientation, settings: &Settings) {
    stage.turn_to(scrolls);
    let Pair(across, along) = stage.upright_size();
    stage.resize(Pair(across.max(cells_across_screen(settings, scrolls)), along).upright(scrolls));
}

fn cells_across_screen(settings: &Settings, scrolls: Orientation) -> u32 {
    settings.playfield.upright(scrolls).0.div_ceil(settings.tile.upright(scrolls).0.max(1))
}

pub fn new_layer(name: &str, size: Pair) -> Layer {
    Layer { name: name.to_owned(), tiles: Grid::empty(size), ..Layer::default() }
}

/// An enemy that comes into view and stops there, to build on.
pub fn new_class() -> Class {
    let arrive = Mover::ToPoint { from: Anchor::Home, x: 0.into(), y: 200.into(), speed: "speed".into(), ease: true };
    Class {
        values: [("sprite", "gunner".into()), ("hp", 10.into())].into_iter().collect(),
        states: [("arrive", State { mover: arrive, ..State::default() })].into_iter().collect(),
        ..Class::default()
    }
}

/// The first built-in rule that the project has no rule named after, or else no name.
pub fn unused_preset(project: &Project) -> String {
    builtin().rules.keys().find(|name| !project.rules.contains_key(*name)).cloned().unwrap_or_default()
}

/// Adds a copy of a built-in rule, or an empty one, with those of its variables and HUD elements that the project lacks.
pub fn add_rule(project: &mut Project, name: &str, preset: &str) {
    let source = Part::Named(Folder::Rules, preset.to_owned()).path();
    for (variable, declared) in builtin().settings.variables.iter() {
        let is_used = Named::new(Refers::Variable, variable).uses(builtin()).iter().any(|it| it.starts_with(&source));
        if is_used && !project.settings.variables.contains_key(variable) {
            project.settings.variables.insert(variable.clone(), declared.clone());
        }
    }
    for element in samples::readouts_of(preset) {
        if !project.hud.elements.iter().any(|other| other.shows == element.shows) {
            super::hud::push(project, element);
        }
    }
    project.rules.insert(name.to_owned(), builtin().rules.get(preset).cloned().unwrap_or_default());
}

/// A ship with a preset's charge, and the preset's ways to spend it in place of its own. Its other shots stay.
pub fn with_charge_of(ship: &Ship, preset: &Ship) -> Ship {
    let mut ship = Ship { charge: preset.charge, ..ship.clone() };
    let own = &mut ship.behaviour;
    let from = &preset.behaviour;
    own.emitters.retain(|emitter| emitter.cost == 0);
    own.emitters.extend(from.emitters.iter().filter(|emitter| emitter.cost > 0).cloned());
    own.states.values_mut().for_each(|state| state.on.retain(|transition| transition.cost == 0));
    // The preset's first state stands for the one that the ship starts in.
    let first = match own.states.keys().next() {
        _ if !own.start.is_empty() => own.start.clone(),
        Some(name) => name.clone(),
        None => "fly".to_owned(),
    };
    for (index, (name, state)) in from.states.iter().enumerate() {
        let mut transitions: Vec<_> =
            state.on.iter().filter(|transition| index > 0 || transition.cost > 0).cloned().collect();
        for transition in &mut transitions {
            if from.states.get_index_of(&transition.go) == Some(0) {
                transition.go.clone_from(&first);
            }
        }
        let list = &mut own.states.entry(if index == 0 { first.clone() } else { name.clone() }).or_default().on;
        transitions.retain(|transition| !list.contains(transition));
        list.extend(transitions);
    }
    ship
}
