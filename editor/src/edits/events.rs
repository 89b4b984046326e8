//! Moving, mirroring and copying events.

use std::collections::HashSet;

use curtain_shared::error::Error;
use curtain_shared::model::{Event, EventKind, Formation, Generator, Orientation, Point, Stage, Wave, round_position};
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

pub fn selected<'a>(stage: &'a Stage, selection: &Selection) -> impl Iterator<Item = &'a Event> {
    places(stage, selection).map(|place| &*stage.events[place])
}

/// Where the selected events are in the stage's list.
pub fn places(stage: &Stage, selection: &Selection) -> impl Iterator<Item = usize> {
    // Hashing every id would take several times as long as comparing it with the usual one.
    let only = if selection.len() == 1 { selection.iter().next() } else { None };
    let is_selected = move |id: &String| only.map_or_else(|| selection.contains(id), |only| only == id);
    (0..stage.events.len()).filter(move |place| is_selected(&stage.events[*place].id)).take(selection.len())
}

/// The events that one version of a stage has, and an earlier one lacks.
pub fn added(before: &Stage, after: &Stage) -> Selection {
    let known: HashSet<&String> = before.events.iter().map(|event| &event.id).collect();
    after.events.iter().map(|event| &event.id).filter(|id| !known.contains(id)).cloned().collect()
}

/// Changes each selected event, and keeps the list in firing order if they move.
pub fn change(stage: &mut Stage, selection: &Selection, mut change: impl FnMut(&mut Event)) {
    let mut moved = Vec::new();
    for place in places(stage, selection).collect::<Vec<_>>() {
        let event = &mut stage.events[place];
        let before = event.at;
        change(event);
        if event.at != before {
            moved.push(place);
        }
    }
    let is_in_order = |place: &usize| {
        let with_neighbours = &stage.events[place.saturating_sub(1)..stage.events.len().min(place + 2)];
        with_neighbours.is_sorted_by(|a, b| stage.scrolls.firing_order(a, b).is_le())
    };
    if !moved.iter().all(is_in_order) {
        stage.sort_events();
    }
}

pub fn change_generators(stage: &mut Stage, selection: &Selection, change_one: impl Fn(&mut Generator)) {
    change(stage, selection, |event| event.generator_mut().into_iter().for_each(&change_one));
}

pub fn shifted(at: Point, by: Point) -> Point {
    let along = |at: f64, by: f64| round_position((at + by).clamp(-1e6, 1e6));
    (along(at.0, by.0), along(at.1, by.1))
}

pub fn shift(stage: &mut Stage, selection: &Selection, by: Point) {
    change(stage, selection, |event| event.at = shifted(event.at, by));
}

/// Events of a stage as a wave, which is upright, with the one that fires first on row 0.
pub fn to_wave<'a>(stage: &Stage, events: impl Iterator<Item = &'a Event>) -> Wave {
    let axes = stage.axes();
    let mut events: Vec<_> = events.map(|event| Event { at: axes.upright(event.at), ..event.clone() }).collect();
    let lowest = events.iter().map(|event| event.at.1).fold(f64::MIN, f64::max);
    for event in &mut events {
        event.at = shifted(event.at, (0.0, -lowest));
    }
    Wave { origin: None, events }
}

/// A wave's events with its origin at `at`.
pub fn placed(wave: &Wave, at: Point, orientation: Orientation) -> Vec<Event> {
    let anchor = wave.origin();
    let step = |event: &Event| orientation.step_as_seen((event.at.0 - anchor.0, event.at.1 - anchor.1));
    wave.events.iter().map(|event| Event { at: shifted(at, step(event)), ..event.clone() }).collect()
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
    Ok(Wave { origin: None, events: (0_u32..).zip(generators).map(event).collect() })
}

/// What else changes as a generator is given a formation, so that one shows at once.
pub fn suit_formation(before: &Generator, after: &mut Generator) {
    const SMALLEST: u32 = 5;
    if std::mem::discriminant(&before.formation) == std::mem::discriminant(&after.formation) {
        return;
    }
    if before.formation == Formation::Point {
        after.period = 0;
        after.count = if after.count == 1 { SMALLEST } else { after.count };
    }
    if let Formation::Places(places) = &mut after.formation {
        let line = Formation::Line { step: (48.0, 0.0) };
        let from = if before.formation == Formation::Point { &line } else { &before.formation };
        let all = (0..after.count.min(256)).map(|index| from.place(index, after.count));
        *places = all.map(|(x, y)| (x.round(), y.round())).collect();
    }
}
