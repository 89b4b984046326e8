//! The table of the stage's events.

use std::collections::HashMap;

use curtain_runtime::trace::clock;
use curtain_shared::model::{Event, Orientation, Stage};
use egui::{RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::context::Context;
use crate::form::{describe_overrides, flags_of};
use crate::widgets::{self, Icon, matches_query};

#[derive(Default)]
pub struct EventTable {
    query: String,
    sort_by: Heading,
    reversed: bool,
    /// The events that show, by index, with what they were found for.
    rows: Option<(Search, Vec<usize>)>,
}

/// All that decides which rows show.
#[derive(PartialEq)]
struct Search {
    revision: u64,
    stage: String,
    /// The placed wave whose events show in place of the stage's.
    wave: Option<String>,
    query: String,
    sort_by: Heading,
    reversed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Heading {
    #[default]
    Row,
    Time,
    Column,
    Event,
    Every,
    Flags,
    Id,
    Overrides,
}

/// Each with its title and its width. The last takes the room that is left.
const COLUMNS: [(Heading, &str, f32); 8] = [
    (Heading::Row, "Row", 60.0),
    (Heading::Time, "Time", 55.0),
    (Heading::Column, "Column", 75.0),
    (Heading::Event, "Event", 220.0),
    (Heading::Every, "Every", 65.0),
    (Heading::Flags, "Flags", 110.0),
    (Heading::Id, "Id", 110.0),
    (Heading::Overrides, "Overrides", 100.0),
];
const SEARCHED: [Heading; 4] = [Heading::Event, Heading::Flags, Heading::Id, Heading::Overrides];

impl EventTable {
    pub fn toolbar(&mut self, ui: &mut Ui) {
        ui.allocate_ui(egui::vec2(220.0, 20.0), |ui| widgets::search_field(ui, &mut self.query, "Search the events"));
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(stage) = cx.stage().filter(|stage| !stage.events.is_empty()) else {
            return widgets::empty_state(ui, "This stage has no events. Drag a class from the palette onto the map.");
        };
        let search = Search {
            revision: cx.document.revision(),
            stage: cx.workspace.stage.clone(),
            wave: cx.opened_wave.map(|_| cx.workspace.wave.clone().unwrap_or_default()),
            query: self.query.clone(),
            sort_by: self.sort_by,
            reversed: self.reversed,
        };
        let rows = match self.rows.take() {
            Some((known, rows)) if known == search => rows,
            _ => self.find_rows(stage),
        };
        let forecast = cx.playtest.runner.forecast().cloned();
        let mut times = HashMap::new();
        if let Some(forecast) = &forecast {
            let played = &forecast.game.stages[forecast.stage];
            times.extend(forecast.timeline.bars.iter().rev().map(|bar| (played.event_id(bar.event), bar.ticks.start)));
        }

        let mut table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::click())
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
        for (.., width) in &COLUMNS[..COLUMNS.len() - 1] {
            table = table.column(Column::initial(*width).clip(true).resizable(true));
        }
        let table = table.column(Column::remainder().clip(true)).header(20.0, |mut header| {
            for (heading, title, _) in COLUMNS {
                header.col(|ui| self.header(ui, heading, title));
            }
        });
        table.body(|body| {
            body.rows(19.0, rows.len(), |mut row| {
                let event = &stage.events[rows[row.index()]];
                row.set_selected(cx.workspace.selection.contains(&event.id));
                let time = times.get(&*event.id).copied();
                for (heading, ..) in COLUMNS {
                    row.col(|ui| {
                        ui.add(egui::Label::new(cell(event, time, heading)).truncate());
                    });
                }
                if !row.response().clicked() {
                    return;
                }
                if !row.response().ctx.input(|input| input.modifiers.shift || input.modifiers.command) {
                    cx.workspace.show_event(cx.project, &event.id);
                } else if !cx.workspace.selection.remove(&event.id) {
                    cx.workspace.selection.insert(event.id.clone());
                }
            });
        });
        self.rows = Some((search, rows));
    }

    fn header(&mut self, ui: &mut Ui, heading: Heading, title: &str) {
        let mut button =
            egui::Button::new(RichText::new(title).strong()).frame(false).image_tint_follows_text_color(true);
        if heading == self.sort_by {
            button = button.right_text(if self.reversed { Icon::Up } else { Icon::Down }.image());
        }
        if ui.add(button).accessible_name(format!("Sort by {title}")).clicked() {
            self.reversed = heading == self.sort_by && !self.reversed;
            self.sort_by = heading;
        }
    }

    fn find_rows(&self, stage: &Stage) -> Vec<usize> {
        let events = &stage.events;
        let is_found = |index: &usize| {
            self.query.is_empty()
                || matches_query(&SEARCHED.map(|heading| cell(&events[*index], None, heading)).join(" "), &self.query)
        };
        let mut rows: Vec<_> = (0..events.len()).filter(is_found).collect();
        match self.sort_by {
            Heading::Time => rows.sort_by(|a, b| stage.scrolls.firing_order(&events[*a], &events[*b])),
            Heading::Row => rows.sort_by(|a, b| Orientation::Up.firing_order(&events[*a], &events[*b])),
            Heading::Column => rows.sort_by(|a, b| events[*a].at.0.total_cmp(&events[*b].at.0)),
            Heading::Every => rows.sort_by_key(|index| events[*index].generator().map(|generator| generator.period)),
            Heading::Event | Heading::Flags | Heading::Id | Heading::Overrides => {
                rows.sort_by_cached_key(|index| cell(&events[*index], None, self.sort_by));
            }
        }
        if self.reversed {
            rows.reverse();
        }
        rows
    }
}

/// The text in a column. `time` is the tick at which the event fires in the run.
fn cell(event: &Event, time: Option<u32>, heading: Heading) -> String {
    match (heading, event.generator()) {
        (Heading::Row, _) => event.at.1.to_string(),
        (Heading::Time, _) => time.map(clock).unwrap_or_default(),
        (Heading::Column, _) => event.at.0.to_string(),
        (Heading::Event, _) => event.summary(),
        (Heading::Every, Some(generator)) if generator.count > 1 => generator.period.to_string(),
        (Heading::Flags, _) => flags_of(event),
        (Heading::Id, _) => event.id.clone(),
        (Heading::Overrides, Some(generator)) => describe_overrides(&generator.overrides),
        (Heading::Every | Heading::Overrides, _) => String::new(),
    }
}
