//! How what happened in other runs looks and reads, wherever it shows.

use curtain_runtime::journal::IncidentKind;
use egui::Color32;

use crate::lab::Sighting;
use crate::widgets::{Icon, Theme};
use crate::words::one_line;

/// What a run with switches on has met is grey, as it says little about the game.
pub fn look(sighting: &Sighting, theme: &Theme) -> (Icon, Color32) {
    let (icon, colour) = match sighting.incident.kind {
        IncidentKind::Note(_) => return (Icon::Message, theme.accent),
        IncidentKind::Death(_) => (Icon::Remove, theme.error),
        IncidentKind::Bomb => (Icon::Bomb, theme.enemies),
        IncidentKind::Quit => (Icon::Quit, theme.warning),
    };
    (icon, if sighting.switches { Color32::GRAY } else { colour })
}

pub fn describe(sighting: &Sighting) -> String {
    match &sighting.incident.kind {
        IncidentKind::Death(blame) => format!("Death by {blame}"),
        IncidentKind::Bomb => "Bomb".to_owned(),
        IncidentKind::Quit => "Quit".to_owned(),
        IncidentKind::Note(text) => format!("“{}”", one_line(text)),
    }
}
