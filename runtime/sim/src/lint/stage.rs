//! Events that are off the map, come too late, or are never reached.

use curtain_shared::limits::DIFFICULTIES;
use curtain_shared::model::Lint;
use curtain_shared::path;
use curtain_shared::problem::Problem;

use super::Report;
use crate::Game;
use crate::game::{EventId, EventKind, Nanorows, ROW, Stage};
use crate::world::Scroll;

pub fn lint(game: &Game, report: &mut Report) {
    let stage = report.stage;
    let source = &report.stage.source;
    let generators = stage.event_ids().filter(|event| stage.generator(*event).is_some());
    let last_row = generators.map(|event| stage.events[event].row).min().unwrap_or(Nanorows::MAX);
    let highest = highest_row_in_view(game, stage);
    for (index, written) in stage.event_ids().zip(source.events.iter()) {
        let event = &stage.events[index];
        let is_ground = stage.generator(index).is_some_and(|generator| generator.ground);
        let is_beside = !(-game.tile.x..=game.playfield.x + game.tile.x).contains(&event.x);
        let columns = f64::from(source.columns);
        let rows = f64::from(source.rows);
        if is_ground && is_beside {
            report.error(index, "never comes into view, as its tile lies beside the playfield. Move it inwards.");
        } else if is_ground && event.row < highest {
            let text = "never comes into view, as the map does not scroll that far, so the stage cannot end. \
                        Move it down, or turn ground off.";
            report.error(index, text);
        } else if !(0.0..=columns).contains(&written.at.0) || !(0.0..=rows).contains(&written.at.1) {
            let text = format!("lies off the map of {columns}×{rows} cells. Move it onto the map, or enlarge that.");
            report.warn(index, Lint::OffMap, &text);
        }
        if matches!(event.kind, EventKind::Message(_)) && event.row < last_row {
            let text = "comes after the last generator, so the stage may be won before it shows. \
                        Move it below that generator, or add one after it.";
            report.warn(index, Lint::LateMessage, text);
        }
    }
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

fn highest_row_in_view(game: &Game, stage: &Stage) -> Nanorows {
    let first_top = Scroll::first_top(game, stage);
    if stage.source.looping && stage.speeds != (0..=0) {
        return Nanorows::MIN;
    }
    let top = if *stage.speeds.end() > 0 { first_top.min(0) } else { first_top };
    top.div_euclid(ROW) * ROW
}

/// The event that sets the speed to 0, unless the stage starts so, and the first event that this leaves unreached.
fn standstill(stage: &Stage, difficulty: usize) -> Option<(Option<EventId>, EventId)> {
    // The last step before a halt can carry stage y a little past the row.
    let mut reach = stage.height;
    let mut speed = stage.speed;
    let mut cause = None;
    for &index in stage.by_stage_y.iter().filter(|index| stage.events[**index].happens_at(difficulty)) {
        let event = &stage.events[index];
        if event.row < reach {
            if speed == 0 {
                return Some((cause, index));
            }
            reach -= (reach - event.row).cast_unsigned().next_multiple_of(speed.unsigned_abs() * 1000).cast_signed();
        }
        if let EventKind::Speed(next) = event.kind {
            speed = next;
            cause = Some(index);
        }
    }
    None
}
