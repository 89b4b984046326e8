//! The sweep of one number: its range, its target and what was found.

mod plots;

use curtain_runtime::attempt::Entrant;
use curtain_runtime::pilot::Skill;
use egui::{DragValue, Label, RichText, Ui, UiBuilder, vec2};

use crate::context::{Command, Context};
use crate::form::describe_path;
use crate::lab::{LabRequest, SweepPlan, SweepRequest, Sweeper};
use crate::studies::knob::Knob;
use crate::studies::sweep::{HIGHEST_TARGET, Reading, Target};
use crate::widgets::{self, Theme};
use crate::words::rounded;

const CONTROLS: f32 = 392.0;

pub fn toolbar(ui: &mut Ui, cx: &mut Context) {
    if ui.add(egui::Button::new("Pick a number").selected(cx.lab.is_picking)).clicked() {
        cx.command(Command::PickNumber);
    }
    if cx.lab.is_picking {
        ui.add(
            Label::new(RichText::new("Click an outlined number, or press Escape").color(Theme::of(ui).accent))
                .truncate(),
        );
    } else if let Some(sweeper) = &cx.lab.sweeper {
        let path = sweeper.knob.path_in(cx.project).unwrap_or_else(|| sweeper.knob.path.clone());
        let mut name = describe_path(cx.project, &path);
        if let count @ 2.. = sweeper.knob.events.len() {
            name = format!("{name}, in {count} events");
        }
        ui.add(Label::new(RichText::new(name).strong()).truncate());
    }
}

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let Some(sweeper) = &cx.lab.sweeper else {
        return widgets::empty_state(
            ui,
            "What should a number be? Pick one, or right-click it in any form. Bots then play the open stage at each value of a range.",
        );
    };
    let (left, right) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + CONTROLS);
    let mut column =
        ui.new_child(UiBuilder::new().max_rect(left.shrink2(vec2(0.0, 2.0)).with_max_x(left.right() - 10.0)));
    let offered =
        egui::ScrollArea::vertical().auto_shrink(false).show(&mut column, |ui| controls(ui, cx, sweeper)).inner;
    let present = sweeper.knob.value_in(cx.project).unwrap_or(sweeper.picked_at);
    let clicked = plots::show(&mut ui.new_child(UiBuilder::new().max_rect(right)), sweeper, present);
    if let Some(value) = offered.or(clicked) {
        match sweeper.knob.set(&mut cx.project.clone(), value) {
            Ok(()) => {
                let knob = sweeper.knob.clone();
                cx.edit("Take a swept value", move |project, _| _ = knob.set(project, value));
                cx.notice(format!("The number is now {}.", rounded(value)));
            }
            Err(cause) => cx.notice(cause.message),
        }
    }
}

/// Returns the value that was found, if the user takes it.
fn controls(ui: &mut Ui, cx: &mut Context, sweeper: &Sweeper) -> Option<f64> {
    let mut plan = sweeper.plan;
    let mut skill = cx.lab.skill;
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
    ui.add_enabled_ui(sweeper.progress().is_none(), |ui| {
        ui.horizontal(|ui| {
            range(ui, &sweeper.knob, &mut plan);
            if widgets::primary_button(ui, "Sweep").accessible_name("Run the sweep").clicked() {
                clicked = Some(SweepRequest::Run);
            }
        });
        ui.horizontal(|ui| {
            target(ui, &mut plan.target, &mut skill);
            let help = "Finds the hardest value in the range that still meets this, and checks it with fresh players";
            if ui.button("Find").on_hover_text(help).clicked() {
                clicked = Some(SweepRequest::Tune);
            }
        });
    });
    if let Some(fraction) = sweeper.progress() {
        ui.horizontal(|ui| {
            ui.add(egui::ProgressBar::new(fraction).desired_width(280.0).show_percentage());
            if ui.button("Cancel").clicked() {
                clicked = Some(SweepRequest::Cancel);
            }
        });
    }
    if skill != cx.lab.skill {
        cx.ask_lab(LabRequest::Skill(skill));
    }
    if plan != sweeper.plan {
        cx.ask_lab(LabRequest::Sweep(SweepRequest::Plan(plan)));
    }
    // Last, since the click may have ended the typing of a number that it needs.
    if let Some(request) = clicked {
        cx.ask_lab(LabRequest::Sweep(request));
    }
    outcome(ui, cx, sweeper, &cx.lab.entrant_for(&sweeper.knob, cx.project, cx.playtest))
}

fn range(ui: &mut Ui, knob: &Knob, plan: &mut SweepPlan) {
    let speed = ((plan.ends[1] - plan.ends[0]).abs() / 100.0).max(if knob.whole { 0.1 } else { 0.001 });
    for (end, (label, name)) in plan.ends.iter_mut().zip([("From", "Sweep from"), ("to", "Sweep to")]) {
        ui.label(label);
        let field =
            DragValue::new(end).range(knob.range.clone()).speed(speed).custom_formatter(|value, _| rounded(value));
        ui.add(field).accessible_name(name).on_hover_text(&knob.unit);
        if knob.whole {
            *end = end.round();
        }
    }
    ui.add(DragValue::new(&mut plan.points).range(2..=25).speed(0.1).suffix(" values")).accessible_name("Values");
    ui.add(DragValue::new(&mut plan.seeds).range(2..=1000).suffix(" runs each")).accessible_name("Runs for each value");
}

fn target(ui: &mut Ui, target: &mut Target, skill: &mut Skill) {
    widgets::choice(ui, "Skill", 76.0, skill, &Skill::ALL, Skill::label);
    let wording = |flawless| if flawless { "bots never die in" } else { "bots survive" };
    widgets::choice(ui, "Goal", 124.0, &mut target.flawless, &[false, true], wording);
    let mut percent = (target.rate * 100.0).round();
    ui.add(DragValue::new(&mut percent).range(5.0..=HIGHEST_TARGET * 100.0).max_decimals(0).suffix("% of runs"))
        .accessible_name("Target");
    target.rate = percent / 100.0;
}

fn outcome(ui: &mut Ui, cx: &Context, sweeper: &Sweeper, entrant: &Entrant) -> Option<f64> {
    let theme = Theme::of(ui);
    let mut taken = None;
    if let Some(failure) = &sweeper.failure {
        ui.label(RichText::new(failure).color(theme.warning));
    }
    if let Some((Reading { value, tally }, target)) = sweeper.found {
        ui.horizontal(|ui| {
            if widgets::primary_button(ui, &format!("Take {}", rounded(value))).clicked() {
                taken = Some(value);
            }
            let text = format!("It held for {:.0}% of {} fresh players.", target.rate_in(&tally) * 100.0, tally.runs);
            ui.label(RichText::new(text).color(theme.good));
        });
    }
    if sweeper.is_of(cx.project, entrant) {
        let place = entrant
            .setup
            .card
            .as_ref()
            .map_or_else(|| entrant.setup.stage.clone(), |start| format!("the card {}", start.card));
        widgets::note(
            ui,
            &format!("Bots play {place}, with the bench's ship and ranks. Click a point to take its value."),
        );
    } else {
        ui.label(RichText::new("The project or the bench has changed since this sweep.").color(theme.warning));
    }
    taken
}
