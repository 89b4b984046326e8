//! Above the timeline: the time, and what the run says about the stage.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::pilot::{PilotKind, Skill};
use curtain_runtime::run::MarkKind;
use curtain_runtime::trace::clock;
use curtain_runtime::world::Outcome;
use egui::{RichText, Ui};

use super::TimelinePanel;
use crate::context::Context;
use crate::panels::switches::pilot_name;
use crate::playtest::{Forecast, Mode};
use crate::widgets::{self, Icon, Theme, icon_button};
use crate::words::counted;

impl TimelinePanel {
    pub fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(forecast) = cx.playtest.runner.forecast().cloned() else { return };
        let tick = cx.playtest.tick();
        let hundredths = tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
        ui.monospace(format!("{}.{hundredths:02} / {}", clock(tick), clock(forecast.end.tick)));
        ui.add_space(4.0);
        ui.label(RichText::new(format!("tick {tick}")).monospace().weak());
        if self.window.is_some() && icon_button(ui, Icon::Fit, "Show the whole run").clicked() {
            self.window = None;
        }
        if cx.playtest.transport.looped.is_some()
            && widgets::icon_toggle(ui, Icon::Loop, "Stop looping", true).clicked()
        {
            cx.playtest.transport.looped = None;
        }
        if cx.playtest.runner.is_busy()
            && matches!(cx.playtest.runner.script().pilot, PilotKind::Bot(_))
            && cx.playtest.mode() != Mode::Playing
        {
            ui.weak("The bot is playing…");
        } else {
            ui.add(egui::Label::new(verdict(ui, &forecast)).truncate());
        }
    }
}

/// What the run shows about the stage. Only a bot's run says anything about its difficulty.
fn verdict(ui: &Ui, forecast: &Forecast) -> RichText {
    let theme = Theme::of(ui);
    let results = &forecast.end.results;
    let hits = forecast
        .timeline
        .marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Death(_) | MarkKind::HitIgnored(_)))
        .count();
    let pilot = pilot_name(forecast.pilot);
    if let Some(cap) = results.caps.first() {
        return RichText::new(cap.to_string()).color(theme.warning);
    }
    if forecast.timeline.bars.iter().any(|bar| bar.open_ended) && forecast.recorded == 0 {
        return RichText::new(format!("A wave never ends for the pilot {pilot}. The run skips it to show the rest."))
            .color(theme.warning);
    }
    match forecast.pilot {
        _ if forecast.recorded > 0 => {
            RichText::new(format!("Recorded up to {}, then the pilot {pilot}", clock(forecast.recorded))).weak()
        }
        PilotKind::Bot(_) if hits == 0 && results.bombs_used == 0 && results.outcome == Outcome::Won => {
            RichText::new("The bot won with no hit and no bomb: evidence that the stage is fair.").color(theme.good)
        }
        PilotKind::Bot(Skill::Best) if hits > 0 => RichText::new(format!(
            "The best bot did not survive {}, marked below. That does not prove them impossible.",
            counted(hits, "moment")
        ))
        .color(theme.warning),
        PilotKind::Bot(_) => RichText::new(format!(
            "{}: {} and {}",
            results.outcome.label(),
            counted(hits, "hit"),
            counted(results.bombs_used as usize, "bomb")
        ))
        .weak(),
        _ => RichText::default(),
    }
}
