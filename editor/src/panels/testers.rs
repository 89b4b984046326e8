//! Testers' runs: what they come to in the open stage, and a list of all that happened in them.

use curtain_runtime::journal::{Cause, IncidentKind};
use curtain_runtime::trace::clock;
use curtain_shared::part::{Folder, Part};
use egui::{Button, ComboBox, Label, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::incidents;
use crate::context::{Command, Context, Request};
use crate::lab::{LabRequest, Sighting, Testers};
use crate::studies::testers::Overview;
use crate::widgets::{self, Theme};
use crate::words::counted;

#[derive(Default)]
pub struct TestersPanel {
    shown: Shown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shown {
    #[default]
    All,
    Deaths,
    Notes,
    Quits,
    Bombs,
}

const SUMMARY: f32 = 380.0;
const ROW: f32 = 19.0;

impl Shown {
    const ALL: [Self; 5] = [Self::All, Self::Deaths, Self::Notes, Self::Quits, Self::Bombs];

    fn label(self) -> &'static str {
        ["Everything", "Deaths", "Notes", "Quits", "Bombs"][self as usize]
    }

    fn has(self, sighting: &Sighting) -> bool {
        let own = match sighting.incident.kind {
            IncidentKind::Death(_) => Self::Deaths,
            IncidentKind::Note(_) => Self::Notes,
            IncidentKind::Quit => Self::Quits,
            IncidentKind::Bomb => Self::Bombs,
        };
        self == Self::All || self == own
    }
}

impl TestersPanel {
    pub fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        if ui.button("Open a folder…").clicked() {
            cx.command(Command::OpenRuns);
        }
        if cx.lab.testers.is_none() {
            return;
        }
        ComboBox::from_id_salt("shown")
            .selected_text(self.shown.label())
            .show_ui(ui, |ui| Shown::ALL.map(|shown| ui.selectable_value(&mut self.shown, shown, shown.label())))
            .response
            .accessible_name("What is listed");
        if ui.button("Close the runs").clicked() {
            cx.ask_lab(LabRequest::CloseRuns);
        }
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Context) {
        let Some(testers) = &cx.lab.testers else {
            return widgets::empty_state(
                ui,
                "Export the game with “For testers” ticked. When a tester sends you its folder “runs”, drop that on this window.",
            );
        };
        let (left, right) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + SUMMARY);
        let mut column = ui.new_child(UiBuilder::new().max_rect(left.with_max_x(left.right() - 10.0)));
        ScrollArea::vertical().id_salt("summary").auto_shrink(false).show(&mut column, |ui| summary(ui, cx, testers));
        self.list(&mut ui.new_child(UiBuilder::new().max_rect(right)), cx, testers);
    }

    fn list(&self, ui: &mut Ui, cx: &mut Context, testers: &Testers) {
        let placed = testers.sightings.all().iter().map(|sighting| (sighting, true));
        let unplaced = testers.sightings.unplaced().iter().map(|sighting| (sighting, false));
        let listed: Vec<_> = placed.chain(unplaced).filter(|(sighting, _)| self.shown.has(sighting)).collect();
        if listed.is_empty() {
            return widgets::empty_state(ui, "Nothing of this kind happened in this stage.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.y = 1.0;
        ui.spacing_mut().interact_size.y = ROW;
        ScrollArea::vertical().id_salt("incidents").auto_shrink(false).show_rows(ui, ROW, listed.len(), |ui, rows| {
            for &(sighting, is_placed) in &listed[rows] {
                let (icon, colour) = incidents::look(sighting, Theme::of(ui));
                let text = incidents::describe(sighting);
                let time = if is_placed { clock(sighting.tick) } else { "-:--".to_owned() };
                let time = RichText::new(time).monospace().weak();
                let source = RichText::new(testers.source_of(sighting)).weak();
                let row =
                    Button::selectable(false, (time, icon.image().tint(colour), &text)).right_text(source).truncate();
                let row = ui.add(row.min_size(vec2(ui.available_width(), ROW))).accessible_name(&text);
                if row.on_hover_text(&text).clicked() {
                    cx.requests.push(Request::revisit(testers.witness(sighting), sighting));
                }
            }
        });
    }
}

fn summary(ui: &mut Ui, cx: &mut Context, testers: &Testers) {
    let theme = Theme::of(ui);
    ui.spacing_mut().item_spacing.y = 2.0;
    let all = &testers.runs.stages;
    let here: Vec<_> = all.iter().filter(|played| played.stage == cx.workspace.stage).collect();
    let overview = Overview::of(&here);
    ui.strong(format!("{}: {overview}", cx.workspace.stage));
    if overview.with_switches > 0 {
        ui.weak(format!("Not counted, and grey: {} with switches on", counted(overview.with_switches, "run")));
    }
    if let Some(failure) = testers.failure() {
        ui.label(RichText::new(format!("Old runs cannot be told apart. {failure}")).color(theme.error));
    }
    if let old @ 1.. = here.iter().filter(|played| testers.is_old(played)).count() {
        let text = format!("Old, and placed by event: {} from another version", counted(old, "run"));
        ui.label(RichText::new(text).color(theme.warning));
    }
    if let unplaced @ 1.. = testers.sightings.unplaced().len() {
        let text = format!("Listed last: {} that the playtest's run lacks", counted(unplaced, "moment"));
        ui.label(RichText::new(text).color(theme.warning));
    }
    let problems = &testers.runs.problems;
    if !problems.is_empty() {
        let title = RichText::new(format!("{} could not be read", counted(problems.len(), "file"))).color(theme.error);
        ui.collapsing(title, |ui| problems.iter().take(50).for_each(|problem| _ = ui.label(problem.to_string())));
    }
    for Cause { blame, count } in overview.causes.iter().take(5) {
        // Its time tells two waves of one class apart.
        let first = testers.sightings.all().iter().find(|sighting| sighting.incident.blame() == Some(blame));
        let time = first.map(|sighting| format!(", from {}", clock(sighting.tick))).unwrap_or_default();
        let text = RichText::new(format!("{count} × {blame}{time}")).color(theme.accent);
        if ui.add(Label::new(text).truncate().sense(egui::Sense::CLICK)).clicked() {
            cx.workspace.show_event(cx.project, &blame.generator);
        }
    }
    other_stages(ui, cx, testers);
}

fn other_stages(ui: &mut Ui, cx: &mut Context, testers: &Testers) {
    let mut counts = std::collections::BTreeMap::<&str, usize>::new();
    for played in testers.runs.stages.iter().filter(|played| played.stage != cx.workspace.stage) {
        *counts.entry(&played.stage).or_default() += 1;
    }
    for (stage, count) in counts.into_iter().take(100) {
        let text = format!("{} of {stage}", counted(count, "run"));
        if !cx.project.stages.contains_key(stage) {
            ui.weak(format!("{text}, which the game no longer has"));
        } else if ui.link(text).clicked() {
            cx.workspace.open_part(&Part::Named(Folder::Stages, stage.to_owned()));
        }
    }
}
