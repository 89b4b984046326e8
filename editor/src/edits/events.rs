//! Moving, mirroring and copying events.

use std::collections::HashSet;

use curtain_shared::error::Error;
use curtain_shared::model::{Event, EventKind, Generator, Point, Project, Stage, Wave, round_position};
use curtain_shared::text;

/// The ids of the selected events.
pub type Selection = HashSet<String>;

/// Positions snap to the edges and the middles of cells.
pub const SNAP: f64 = 0.5;

/// A free position is kept to hundredths of a cell, which is finer than a pixel and short in the file.
pub fn snap(cells: f64, snaps: bool) -> f64 {
    let steps = if snaps { 1.0 / SNAP } else { 100.0 };
    (cells * steps).round() / steps
}

pub fn selected<'a>(stage: &'a Stage, selection: &'a Selection) -> impl Iterator<Item = &'a Event> {
    stage.events.iter().filter(|event| !selection.is_empty() && selection.contains(&event.id)).map(|event| &**event)
}

/// Changes each selected event, and keeps the list in firing order if they move.
pub fn change(stage: &mut Stage, selection: &Selection, mut change: impl FnMut(&mut Event)) {
    let mut moved = false;
    for event in stage.events.iter_mut().filter(|event| selection.contains(&event.id)) {
        let before = event.at;
        change(event);
        moved |= event.at.1 != before.1;
    }
    if moved {
        stage.sort_events();
    }
}

pub fn shifted(at: Point, by: Point) -> Point {
    let along = |at: f64, by: f64| round_position((at + by).clamp(-1e6, 1e6));
    (along(at.0, by.0), along(at.1, by.1))
}

pub fn shift(stage: &mut Stage, selection: &Selection, by: Point) {
    change(stage, selection, |event| event.at = shifted(event.at, by));
}

/// Swaps left and right about the middle of the playfield, for the enemies' paths and angles too.
pub fn mirror(project: &Project, event: &mut Event) {
    event.at.0 = round_position(project.settings.screen_cells().0 - event.at.0);
    if let Some(generator) = event.generator_mut() {
        generator.mirror = !generator.mirror;
    }
}

/// The selection as a wave, with its lowest event on row 0.
pub fn to_wave(stage: &Stage, selection: &Selection) -> Wave {
    let lowest = selected(stage, selection).map(|event| event.at.1).fold(f64::MIN, f64::max);
    Wave {
        events: selected(stage, selection)
            .map(|event| Event { at: shifted(event.at, (0.0, -lowest)), ..event.clone() })
            .collect(),
    }
}

/// A wave's events with its first one at `at`.
pub fn placed(wave: &Wave, at: Point) -> Vec<Event> {
    let anchor = wave.events.first().map_or((0.0, 0.0), |first| first.at);
    let by = (at.0 - anchor.0, at.1 - anchor.1);
    wave.events.iter().map(|event| Event { at: shifted(event.at, by), ..event.clone() }).collect()
}

/// Reads clipboard text: a wave in RON, or generator tags such as `<gunner:2:60:true>`, which start at `column`.
pub fn from_text(clipboard: &str, column: f64) -> Result<Wave, Error> {
    if clipboard.trim_start().starts_with("Wave") {
        return text::from_ron("The clipboard", clipboard).map_err(Error::from);
    }
    let generators = Generator::from_shorthand(clipboard).collect::<Result<Vec<_>, _>>()?;
    if generators.is_empty() {
        return Err(Error::malformed("The clipboard holds no events, tiles or <class:count:period:sync> tag."));
    }
    let event = |(index, generator)| Event::new((column, -2.0 * f64::from(index)), EventKind::Generator(generator));
    Ok(Wave { events: (0_u32..).zip(generators).map(event).collect() })
}
