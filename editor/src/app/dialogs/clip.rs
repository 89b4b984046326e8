//! What a GIF is to show.

use std::ops::Range;

use curtain_runtime::TICKS_PER_SECOND;
use egui::{DragValue, Ui};

use crate::app::Editor;
use crate::context::View;

pub struct ClipChoice {
    /// The stage or the pattern.
    pub subject: String,
    /// In seconds.
    from: f64,
    to: f64,
    pub is_half_size: bool,
}

const USUAL_TICKS: u32 = 5 * TICKS_PER_SECOND;

impl ClipChoice {
    /// The timeline's loop, or else five seconds from the playhead. A pattern's begins with the pattern.
    pub fn new(editor: &Editor) -> Self {
        let playhead = editor.playtest.tick();
        let (subject, ticks) = match &editor.workspace.view {
            View::Pattern(name) => (name, 0..USUAL_TICKS),
            _ => (
                &editor.workspace.stage,
                editor.playtest.transport.looped.clone().unwrap_or(playhead..playhead + USUAL_TICKS),
            ),
        };
        let seconds = |ticks: u32| f64::from(ticks) / f64::from(TICKS_PER_SECOND);
        Self { subject: subject.clone(), from: seconds(ticks.start), to: seconds(ticks.end), is_half_size: false }
    }

    pub fn ticks(&self) -> Range<u32> {
        let ticks = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
        ticks(self.from)..ticks(self.to)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (label, seconds) in [("From", &mut self.from), ("To", &mut self.to)] {
                ui.label(label);
                let field = DragValue::new(seconds).range(0.0..=7200.0).speed(0.05).max_decimals(2).suffix(" s");
                ui.add(field).accessible_name(label);
            }
            ui.checkbox(&mut self.is_half_size, "Half size");
        });
    }
}
