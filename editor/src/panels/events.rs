//! The table of the stage's events.

use std::collections::HashMap;

use curtain_runtime::trace::clock;
use curtain_shared::model::{Event, Stage};
use egui::{RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::context::Context;
use crate::form::flags_of;
use crate::widgets::{self, Icon, matches_query};

#[derive(Default)]
pub struct EventTable {
    query: String,
    /// An index into [`COLUMNS`].
    sort_by: usize,
    reversed: bool,
    /// The events that show, by index, with what they were found for.
    rows: Option<(Key, Vec<usize>)>,
}

type Key = (u64, String, String, usize, bool);

const COLUMNS: [(&str, f32); 8] = [
    ("Row", 60.0),
    ("Time", 55.0),
    ("Column", 75.0),
    ("Event", 220.0),
    ("Every", 65.0),
    ("Flags", 110.0),
    ("Id", 110.0),
    ("Overrides", 100.0),
];

impl EventTable {
    pub fn toolbar(&mut self, ui: &mut Ui) {
        ui.allocate_ui(egui::vec2(220.0, 20.0), |ui| widgets::search_field(ui, &mut self.query, "Search the events"));
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(stage) = cx.stage().filter(|stage| !stage.events.is_empty()) else {
            return widgets::empty_state(ui, "This stage has no events. Drag a class from the palette onto the map.");
        };
        let key = (cx.document.revision(), cx.workspace.stage.clone(), self.query.clone(), self.sort_by, self.reversed);
        let rows =
            self.rows.take().filter(|(known, _)| *known == key).map_or_else(|| self.find_rows(stage), |(_, rows)| rows);
        let forecast = cx.playtest.runner.forecast().cloned();
        let times: HashMap<&str, u32> = forecast
            .iter()
            .flat_map(|it| {
                it.timeline.bars.iter().map(|bar| (it.game.stages[it.stage].event_id(bar.event), bar.ticks.start))
            })
            .collect();

        let mut table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::click())
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
        for (_, width) in &COLUMNS[..COLUMNS.len() - 1] {
            table = table.column(Column::initial(*width).clip(true).resizable(true));
        }
        let table = table.column(Column::remainder().clip(true)).header(20.0, |mut header| {
            for (index, (title, _)) in COLUMNS.into_iter().enumerate() {
                header.col(|ui| self.header(ui, index, title));
            }
        });
        table.body(|body| {
            body.rows(19.0, rows.len(), |mut row| {
                let event = &stage.events[rows[row.index()]];
                row.set_selected(cx.workspace.selection.contains(&event.id));
                for column in 0..COLUMNS.len() {
                    let text = if column == 1 {
                        times.get(&*event.id).copied().map(clock).unwrap_or_default()
                    } else {
                        cell(event, column)
                    };
                    row.col(|ui| _ = ui.add(egui::Label::new(text).truncate()));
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
        self.rows = Some((key, rows));
    }

    fn header(&mut self, ui: &mut Ui, index: usize, title: &str) {
        let mut button =
            egui::Button::new(RichText::new(title).strong()).frame(false).image_tint_follows_text_color(true);
        if index == self.sort_by {
            button = button.right_text(if self.reversed { Icon::Up } else { Icon::Down }.image());
        }
        if ui.add(button).accessible_name(format!("Sort by {title}")).clicked() {
            (self.sort_by, self.reversed) = (index, index == self.sort_by && !self.reversed);
        }
    }

    fn find_rows(&self, stage: &Stage) -> Vec<usize> {
        let events = &stage.events;
        let is_found = |index: &usize| {
            self.query.is_empty()
                || matches_query(&[3, 5, 6, 7].map(|column| cell(&events[*index], column)).join(" "), &self.query)
        };
        let mut rows: Vec<_> = (0..events.len()).filter(is_found).collect();
        match self.sort_by {
            0 | 1 => rows.sort_by(|a, b| events[*a].firing_order(&events[*b])),
            2 => rows.sort_by(|a, b| events[*a].at.0.total_cmp(&events[*b].at.0)),
            4 => rows.sort_by_key(|index| events[*index].generator().map(|generator| generator.period)),
            column => rows.sort_by_cached_key(|index| cell(&events[*index], column)),
        }
        if self.reversed {
            rows.reverse();
        }
        rows
    }
}

/// The text in a column, other than the time, which comes from the run.
fn cell(event: &Event, column: usize) -> String {
    let overrides = event.generator().into_iter().flat_map(|generator| generator.overrides.iter());
    let shown = |(name, value): (&String, _)| match value {
        &curtain_shared::model::Value::Path(_) => name.clone(),
        value => format!("{name} {}", crate::form::describe(value)),
    };
    match column {
        0 => event.at.1.to_string(),
        2 => event.at.0.to_string(),
        3 => event.summary(),
        4 => event
            .generator()
            .filter(|generator| generator.count > 1)
            .map(|generator| generator.period.to_string())
            .unwrap_or_default(),
        5 => flags_of(event),
        6 => event.id.clone(),
        _ => overrides.map(shown).collect::<Vec<_>>().join(", "),
    }
}
