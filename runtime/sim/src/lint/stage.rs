//! Faults of the map, and events that are off it, come too late, or are never reached.

use curtain_shared::limits::DIFFICULTIES;
use curtain_shared::model::{Lint, Walls};
use curtain_shared::path;
use curtain_shared::problem::Problem;

use super::Report;
use crate::Game;
use crate::game::{EventId, EventKind, Nanorows, ROW, Stage};
use crate::world::Scroll;

pub fn lint(game: &Game, report: &mut Report) {
    let stage = report.stage;
    let source = &report.stage.source;
    let field = stage.field;
    let generators = stage.event_ids().filter(|event| stage.generator(*event).is_some());
    let last_row = generators.map(|event| stage.events[event].row).min().unwrap_or(Nanorows::MAX);
    let highest = highest_row_in_view(stage);
    for (index, event) in stage.event_ids().zip(&stage.events) {
        let written = &event.written;
        let is_ground = stage.generator(index).is_some_and(|generator| generator.ground);
        let is_beside = !(-field.tile.x..=field.size.x + field.tile.x).contains(&event.x);
        let columns = f64::from(source.columns);
        let rows = f64::from(source.rows);
        if is_ground && is_beside {
            let text = "never comes into view, as its tile lies beside the playfield. \
                        Move it inwards, or have the stage pan over a map that is wide enough.";
            report.error(index, text);
        } else if is_ground && event.row < highest {
            let text = "never comes into view, as the map does not scroll that far, so the stage cannot end. \
                        Move it towards the start, or turn ground off.";
            report.error(index, text);
        } else if !(0.0..=columns).contains(&written.at.0) || !(0.0..=rows).contains(&written.at.1) {
            let text = format!("lies off the map of {columns}×{rows} cells. Move it onto the map, or enlarge that.");
            report.warn(index, Lint::OffMap, &text);
        }
        if matches!(event.kind, EventKind::Message(_)) && event.row < last_row {
            let text = "comes after the last generator, so the stage may be won before it shows. \
                        Move it before that generator, or add one after it.";
            report.warn(index, Lint::LateMessage, text);
        }
    }
    lint_map(report);
    let levels = game.project.settings.difficulties.len().clamp(1, DIFFICULTIES);
    if let Some((cause, stranded)) = (0..levels).find_map(|difficulty| standstill(stage, difficulty)) {
        let name = report.name(stranded);
        let text = format!(
            "{name} is never reached, as the scroll speed before it is 0. \
             Raise that speed, or use a stop generator to halt the map."
        );
        let path =
            cause.map_or_else(|| path!["stages", stage.name.as_str(), "scroll_speed"], |event| report.path(event));
        report.problems.push(Problem::error(path, text));
    }
}

fn highest_row_in_view(stage: &Stage) -> Nanorows {
    let first_top = stage.first_top();
    if stage.source.looping && stage.speeds != (0..=0) {
        return Nanorows::MIN;
    }
    let top = if *stage.speeds.end() > 0 { first_top.min(0) } else { first_top };
    stage.lead.map_or(top.div_euclid(ROW) * ROW, |lead| top - lead)
}

/// The event that sets the speed to 0, unless the stage starts so, and the first event that this leaves unreached.
fn standstill(stage: &Stage, difficulty: usize) -> Option<(Option<EventId>, EventId)> {
    if !stage.speed_changes.iter().map(|(.., speed)| *speed).chain([stage.speed]).any(|speed| speed == 0) {
        return None;
    }
    let start = Scroll::new(stage, difficulty);
    let events: Vec<_> = stage.by_stage_y.iter().filter(|event| stage.events[**event].happens_at(difficulty)).collect();
    let ticks_to = |event: &EventId| start.ticks_to(stage, difficulty, stage.events[*event].row);
    let stranded = **events.get(events.partition_point(|event| ticks_to(event).is_ok()))?;
    Some((ticks_to(&stranded).err()?, stranded))
}

/// A map that leaves part of the playfield bare, and walls that no tile makes.
fn lint_map(report: &mut Report) {
    let stage = report.stage;
    let source = &stage.source;
    let mut warn = |field: &'static str, text: String| {
        report.problems.push(Problem::warning(path!["stages", stage.name.as_str(), field], text));
    };
    let (across, along) = source.scrolls.swap(("columns", "rows"));
    let size = source.upright_size();
    let needed = [stage.field.size.x / stage.field.tile.x, stage.field.size.y / stage.field.tile.y].map(f32::ceil);
    let is_painted = !source.tilesets.is_empty();
    if is_painted && (size.0 as f32) < needed[0] {
        warn(across, format!("The map does not cover the playfield, which takes {} {across}.", needed[0]));
    } else if is_painted && !source.looping && (size.1 as f32) < needed[1] {
        warn(along, format!("The map does not cover the playfield, which takes {} {along}.", needed[1]));
    }
    let Walls { crash_ship, stop_shots, stop_bullets } = source.walls;
    if (crash_ship || stop_shots || stop_bullets) && stage.solid.iter().all(Vec::is_empty) {
        warn("walls", "No tile is solid. Open the stage's tileset, and mark the tiles that are.".to_owned());
    }
}
