//! Linking events to a saved wave or to their mirror image, and unlinking them.

use std::collections::HashSet;

use curtain_shared::model::{Event, EventKind, Member, PlacedWave, Placing, Project, Stage, random_id};

use super::events::{self, Selection};

/// A stage whose events are those of one placed wave's definition, where that placement puts them.
///
/// The tools for a stage's events then work on the wave.
pub fn opened(project: &Project, stage: &Stage, placement: &str) -> Option<Stage> {
    let placement = stage.event(placement)?;
    let EventKind::Wave(placed) = &placement.kind else { return None };
    project.waves.get(&placed.wave)?;
    let events = Placing::on(stage, project).events_of(placement).into_iter().map(Into::into).collect::<Vec<_>>();
    Some(Stage { events: events.into(), ..stage.clone() })
}

/// Makes the events of a stage from [`opened`] the wave's definition.
pub fn keep(project: &mut Project, stage: &str, placement: &str, edited: &Stage) {
    let stage = &project.stages[stage];
    let Some(placement) = stage.event(placement) else { return };
    let EventKind::Wave(PlacedWave { wave: name, .. }) = &placement.kind else { return };
    let events = edited.events.iter().flat_map(|event| without_waves(project, stage, event));
    let wave = Placing::on(stage, project).definition(placement, events);
    if *project.waves[name] != wave {
        project.waves[&name.clone()] = wave.into();
    }
}

/// Saves the selection as a wave, and puts that in its place. Returns the placement's id.
pub fn save(project: &mut Project, stage_name: &str, selection: &Selection, name: &str) -> Option<String> {
    let stage = project.stages.get(stage_name)?;
    let own: Vec<_> =
        events::selected(stage, selection).flat_map(|event| without_waves(project, stage, event)).collect();
    let placed = PlacedWave { wave: name.to_owned(), ..PlacedWave::default() };
    let placement = Event::new(own.first()?.at, EventKind::Wave(placed));
    let wave = events::to_wave(stage, own.iter());
    project.waves.insert(name.to_owned(), wave.into());
    let stage = &mut project.stages[stage_name];
    stage.events.retain(|event| !selection.contains(&event.id));
    stage.add_events([placement]).pop()
}

/// Replaces each selected wave or pair with what it stands for, which plays the same. Returns what to select.
pub fn unlink(project: &Project, stage: &mut Stage, selection: &Selection) -> Selection {
    let placing = Placing::on(stage, project);
    let mut taken: HashSet<String> = stage.events.iter().map(|event| event.id.clone()).collect();
    let mut selected = Selection::new();
    let mut events = Vec::new();
    for event in stage.events.iter() {
        if !selection.contains(&event.id) {
            events.push(event.clone());
            continue;
        }
        taken.remove(&event.id);
        // A pair of waves first becomes two waves.
        let halves = placing.halves(Member { event: Event::clone(event), is_twin: false });
        let own = match halves.len() {
            1 => without_waves(project, stage, event),
            _ => halves.into_iter().map(|half| half.event).collect(),
        };
        for mut event in own {
            while !taken.insert(event.id.clone()) {
                event.id = random_id();
            }
            selected.insert(event.id.clone());
            events.push(event.into());
        }
    }
    stage.events = events.into();
    stage.sort_events();
    selected
}

/// The events of a placed wave, or else the event itself.
fn without_waves(project: &Project, stage: &Stage, event: &Event) -> Vec<Event> {
    let EventKind::Wave(placed) = &event.kind else { return vec![event.clone()] };
    if !project.waves.contains_key(&placed.wave) {
        return vec![event.clone()];
    }
    let mut members: Vec<_> =
        Placing::on(stage, project).members(event).into_iter().map(|member| member.event).collect();
    for generator in members.iter_mut().filter_map(Event::generator_mut) {
        if let Some(class) = project.class(&generator.class) {
            generator
                .overrides
                .retain(|name, _| !placed.overrides.contains_key(name) || class.params.contains_key(name.as_str()));
        }
    }
    members
}
