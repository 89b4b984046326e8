//! The sweep of one number: its range and target, and plots of how the bots fare against its value.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::attempt::{Entrant, Tally, interval};
use curtain_runtime::pilot::Skill;
use curtain_runtime::trace::clock;
use egui::{Color32, ComboBox, DragValue, Label, RichText, Ui, UiBuilder, vec2};
use egui_plot::{GridMark, HLine, Line, LineStyle, Plot, Points, VLine};

use crate::context::{Command, Context};
use crate::form::describe_path;
use crate::lab::Sweeper;
use crate::studies::sweep::{HIGHEST_TARGET, Reading};
use crate::widgets::{self, Theme};
use crate::words::{counted, rounded};

const CONTROLS: f32 = 392.0;

/// One of the plots.
struct Measure<'a> {
    title: &'a str,
    colour: Color32,
    /// The figure, and the two ends of its interval.
    of: &'a dyn Fn(&Tally) -> [f64; 3],
    /// A height that is always in view.
    reach: f64,
    target: Option<f64>,
}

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
    let Some(mut sweeper) = cx.lab.sweeper.take() else {
        return widgets::empty_state(
            ui,
            "What should a number be? Pick one, or right-click it in any form. Bots then play the open stage at each value of a range.",
        );
    };
    let (left, right) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + CONTROLS);
    let mut column =
        ui.new_child(UiBuilder::new().max_rect(left.shrink2(vec2(0.0, 2.0)).with_max_x(left.right() - 10.0)));
    let offered =
        egui::ScrollArea::vertical().auto_shrink(false).show(&mut column, |ui| controls(ui, cx, &mut sweeper)).inner;
    let present = sweeper.knob.value_in(cx.project).unwrap_or(sweeper.picked_at);
    let clicked = plots(&mut ui.new_child(UiBuilder::new().max_rect(right)), &sweeper, present);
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
    cx.lab.sweeper = Some(sweeper);
}

/// Returns the value that was found, if the user takes it.
fn controls(ui: &mut Ui, cx: &mut Context, sweeper: &mut Sweeper) -> Option<f64> {
    let entrant = cx.lab.entrant(cx.project, cx.playtest);
    ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
    ui.add_enabled_ui(sweeper.progress().is_none(), |ui| {
        ui.horizontal(|ui| {
            range(ui, sweeper);
            if widgets::primary_button(ui, "Sweep").accessible_name("Run the sweep").clicked() {
                sweeper.sweep(ui.ctx(), cx.project, entrant.clone());
            }
        });
        ui.horizontal(|ui| {
            target(ui, sweeper, &mut cx.lab.skill);
            let help = "Finds the hardest value in the range that still meets this, and checks it with fresh players";
            if ui.button("Find").on_hover_text(help).clicked() {
                sweeper.tune(ui.ctx(), cx.project, entrant.clone());
            }
        });
    });
    if let Some(fraction) = sweeper.progress() {
        ui.horizontal(|ui| {
            ui.add(egui::ProgressBar::new(fraction).desired_width(280.0).show_percentage());
            if ui.button("Cancel").clicked() {
                sweeper.cancel();
            }
        });
    }
    outcome(ui, cx, sweeper, &entrant)
}

fn range(ui: &mut Ui, sweeper: &mut Sweeper) {
    let knob = &sweeper.knob;
    let speed = ((sweeper.ends[1] - sweeper.ends[0]).abs() / 100.0).max(if knob.whole { 0.1 } else { 0.001 });
    for (end, (label, name)) in sweeper.ends.iter_mut().zip([("From", "Sweep from"), ("to", "Sweep to")]) {
        ui.label(label);
        let field =
            DragValue::new(end).range(knob.range.clone()).speed(speed).custom_formatter(|value, _| rounded(value));
        ui.add(field).accessible_name(name).on_hover_text(&knob.unit);
        if knob.whole {
            *end = end.round();
        }
    }
    ui.add(DragValue::new(&mut sweeper.points).range(2..=25).speed(0.1).suffix(" values")).accessible_name("Values");
    ui.add(DragValue::new(&mut sweeper.seeds).range(2..=1000).suffix(" runs each"))
        .accessible_name("Runs for each value");
}

fn target(ui: &mut Ui, sweeper: &mut Sweeper, skill: &mut Skill) {
    let skills = ComboBox::from_id_salt("skill").width(76.0).selected_text(skill.label());
    skills
        .show_ui(ui, |ui| Skill::ALL.map(|one| ui.selectable_value(skill, one, one.label())))
        .response
        .accessible_name("Skill");
    let target = &mut sweeper.target;
    let wording = |flawless| if flawless { "bots never die in" } else { "bots survive" };
    let goals = ComboBox::from_id_salt("goal").width(124.0).selected_text(wording(target.flawless));
    let goals =
        goals.show_ui(ui, |ui| [false, true].map(|one| ui.selectable_value(&mut target.flawless, one, wording(one))));
    goals.response.accessible_name("Goal");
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

/// Returns the value of the point that was clicked.
fn plots(ui: &mut Ui, sweeper: &Sweeper, present: f64) -> Option<f64> {
    let theme = Theme::of(ui);
    let target = sweeper.target;
    let deaths = |tally: &Tally| {
        let margin = tally.lives_lost_margin.unwrap_or(0.0);
        [tally.lives_lost, (tally.lives_lost - margin).max(0.0), tally.lives_lost + margin]
    };
    let rate = |tally: &Tally| {
        let (low, high) = interval(target.rate_in(tally), tally.runs);
        [target.rate_in(tally), low, high].map(|rate| rate * 100.0)
    };
    let seconds = |tally: &Tally| [tally.ticks / f64::from(TICKS_PER_SECOND); 3];
    let rate_title = if target.flawless { "Clears without a death, %" } else { "Clears, %" };
    let measures = [
        Measure { title: "Deaths", colour: theme.error, of: &deaths, reach: 1.0, target: None },
        Measure { title: rate_title, colour: theme.good, of: &rate, reach: 100.0, target: Some(target.rate * 100.0) },
        Measure { title: "Duration, s", colour: theme.enemies, of: &seconds, reach: 1.0, target: None },
    ];
    ui.columns(measures.len(), |columns| {
        let clicks: Vec<_> =
            columns.iter_mut().zip(&measures).filter_map(|(ui, measure)| plot(ui, sweeper, present, measure)).collect();
        clicks.first().copied()
    })
}

fn plot(ui: &mut Ui, sweeper: &Sweeper, present: f64, measure: &Measure) -> Option<f64> {
    let theme = Theme::of(ui);
    ui.label(RichText::new(measure.title).size(12.0).color(measure.colour));
    let plot = Plot::new(measure.title)
        .include_y(0.0)
        .include_y(measure.reach)
        .include_x(sweeper.ends[0])
        .include_x(sweeper.ends[1]);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_axis_min_width(24.0)
        .show_x(false)
        .show_y(false);
    let shown = plot
        .x_grid_spacer(|input| marks(input.bounds, input.base_step_size * 6.0))
        .y_grid_spacer(|input| marks(input.bounds, input.base_step_size * 3.5))
        .x_axis_formatter(|mark, _| rounded(mark.value))
        .y_axis_formatter(|mark, _| rounded(mark.value))
        .grid_color(theme.line)
        .grid_fade(0.0)
        .show(ui, |plot| {
            plot.vline(VLine::new("", present).color(theme.accent).style(LineStyle::dashed_dense()));
            if let Some(target) = measure.target {
                plot.hline(HLine::new("", target).color(theme.waiting).style(LineStyle::dashed_loose()));
            }
            let mut points = Vec::new();
            for Reading { value, tally } in &sweeper.readings {
                let [figure, low, high] = (measure.of)(tally);
                points.push([*value, figure]);
                plot.line(
                    Line::new("", vec![[*value, low], [*value, high]])
                        .color(measure.colour.gamma_multiply(0.45))
                        .width(2.0),
                );
            }
            plot.line(Line::new("", points.clone()).color(measure.colour).width(1.5));
            plot.points(Points::new("", points).color(measure.colour).radius(3.0));
            if !plot.response().hovered() {
                return None;
            }
            let pointer = plot.pointer_coordinate()?;
            let distance = |reading: &&Reading| (reading.value - pointer.x).abs();
            let nearest = *sweeper.readings.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            plot.points(
                Points::new("", vec![[nearest.value, (measure.of)(&nearest.tally)[0]]])
                    .color(measure.colour)
                    .radius(5.5),
            );
            Some(nearest)
        });
    let response = shown.response.accessible_name(format!("Plot of {}", measure.title));
    let Reading { value, tally } = shown.inner?;
    let tip = format!(
        "{} {}\n{} deaths, {} clear, {}\nFrom {}. Click to take this value.",
        rounded(value),
        sweeper.knob.unit,
        tally.lives_text(),
        tally.clear_text(),
        clock(tally.ticks as u32),
        counted(tally.runs as usize, "run"),
    );
    response.on_hover_text_at_pointer(tip).clicked().then_some(value)
}

/// At round numbers that are at least this far apart. The plot's own come only at powers of ten.
fn marks((low, high): (f64, f64), least: f64) -> Vec<GridMark> {
    let power = 10_f64.powf(least.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0);
    let steps = (low / step).ceil() as i64..=(high / step).floor() as i64;
    // Doubled, as the plot fades the labels of marks that it takes to be close together.
    steps.take(50).map(|index| GridMark { value: index as f64 * step, step_size: step * 2.0 }).collect()
}
