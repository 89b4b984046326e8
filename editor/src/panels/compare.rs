//! The pinned game against the present one: their figures, and their timelines joined at each event.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::attempt::Tally;
use curtain_runtime::trace::clock;
use curtain_runtime::world::StageState;
use egui::{Align2, FontId, Mesh, Painter, Rect, RichText, Ui, pos2, vec2};

use crate::context::{Command, Context};
use crate::lab::{Difference, LabRequest, Pin, PinView, Survey};
use crate::playtest::Forecast;
use crate::widgets::{self, Theme};

const FIGURES: f32 = 370.0;
const FONT: FontId = FontId::proportional(11.0);

pub fn toolbar(ui: &mut Ui, cx: &mut Context) {
    for (label, command) in [("Pin as it is", Command::Pin), ("Pin as last saved", Command::PinSaved)] {
        if ui.button(label).clicked() {
            cx.command(command);
        }
    }
    let Some(pin) = &cx.lab.pin else { return };
    let mut view = pin.view;
    widgets::choice(ui, "How the pinned game shows", 100.0, &mut view, &PinView::ALL, PinView::label);
    if view != pin.view {
        cx.ask_lab(LabRequest::PinView(view));
    }
    if ui.button("Unpin").clicked() {
        cx.command(Command::Unpin);
    }
}

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let Some(pin) = &cx.lab.pin else {
        return widgets::empty_state(
            ui,
            "Pin the game, and then edit it. You see both versions at the same moment, and what has changed.",
        );
    };
    let (Some(before), Some(now)) = (pin.runner.forecast(), cx.playtest.runner.forecast()) else {
        let failure = pin.runner.failure().map(|cause| format!("In the pinned game: {cause}"));
        return widgets::empty_state(
            ui,
            failure.as_deref().or(cx.playtest.runner.failure()).unwrap_or("Running both games…"),
        );
    };
    let (left, right) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + FIGURES);
    let mut column = ui.new_child(egui::UiBuilder::new().max_rect(left.shrink2(vec2(0.0, 4.0))));
    let mut wanted = verdict(&mut column, pin);
    figures(&mut column, [before, now], [&pin.survey, &cx.lab.survey]);
    wanted = timelines(ui, right.shrink(4.0), pin, [before, now], cx.playtest.tick()).or(wanted);
    if let Some(tick) = wanted.filter(|tick| *tick != cx.playtest.tick()) {
        cx.playtest.seek(tick);
        ui.ctx().request_repaint();
    }
}

/// Returns the tick to go to, if its link was clicked.
fn verdict(ui: &mut Ui, pin: &Pin) -> Option<u32> {
    ui.weak(format!("Against the game {}", pin.origin));
    if let Some(cause) = &pin.survey.failure {
        ui.label(RichText::new(format!("The bots cannot play it. {cause}")).color(Theme::of(ui).error));
    }
    match &pin.difference {
        Difference::Failed(cause) => _ = ui.label(RichText::new(cause).color(Theme::of(ui).error)),
        Difference::Sought => _ = ui.weak("Comparing…"),
        Difference::Nowhere => {
            _ = ui.label(RichText::new("This run plays exactly as it did.").color(Theme::of(ui).good));
        }
        &Difference::At(tick) => {
            return ui.link(format!("First difference at tick {tick} ({})", clock(tick))).clicked().then_some(tick);
        }
    }
    None
}

fn figures(ui: &mut Ui, runs: [&Forecast; 2], surveys: [&Survey; 2]) {
    ui.spacing_mut().interact_size.y = 15.0;
    egui::Grid::new("figures").spacing(vec2(12.0, 2.0)).show(ui, |ui| {
        ui.label("");
        ui.label(RichText::new("Pinned").color(Theme::of(ui).slow_time));
        ui.strong("Now");
        ui.weak("Change");
        ui.end_row();
        let mut row = |label: &str, texts: [String; 2], [before, now]: [f64; 2], decimals: usize, unit: &str| {
            ui.weak(label);
            texts.into_iter().for_each(|text| _ = ui.label(text));
            let is_alike = (now - before).abs() < 0.5 / 10_f64.powi(decimals as i32);
            ui.strong(if is_alike { String::new() } else { format!("{:+.decimals$}{unit}", now - before) });
            ui.end_row();
        };
        let seconds = runs.map(|run| f64::from(run.end.tick) / f64::from(TICKS_PER_SECOND));
        row("Length", runs.map(|run| clock(run.end.tick)), seconds, 1, " s");
        let scores = runs.map(|run| run.end.results.score);
        row("Score", scores.map(|score| score.to_string()), scores.map(|score| score as f64), 0, "");
        let lives = runs.map(|run| run.end.results.lives_lost);
        if lives != [0, 0] {
            row("Deaths", lives.map(|lives| lives.to_string()), lives.map(f64::from), 0, "");
        }
        // The same players on both sides, so that no change comes from who has played so far.
        let common = surveys.iter().map(|survey| if survey.is_stale { 0 } else { survey.attempts.len() }).min();
        if let Some(runs @ 1..) = common {
            let tallies = surveys.map(|survey| Tally::of(&survey.attempts[..runs]));
            row("Bots' deaths", tallies.map(|it| it.lives_text()), tallies.map(|it| it.lives_lost), 1, "");
            row("Bots' clears", tallies.map(|it| it.clear_text()), tallies.map(|it| it.clear_rate * 100.0), 0, "%");
            row("Bots' runs", [runs; 2].map(|runs| runs.to_string()), [0.0; 2], 0, "");
        } else if surveys.iter().any(|survey| survey.is_playing()) {
            row("Bots' deaths", ["…", "…"].map(str::to_owned), [0.0; 2], 0, "");
        }
    });
}

/// Both runs on one scale of time, with a line between them for each event. Returns the tick that is being scrubbed to.
fn timelines(ui: &mut Ui, area: Rect, pin: &Pin, [before, now]: [&Forecast; 2], playhead: u32) -> Option<u32> {
    let theme = Theme::of(ui);
    let response = widgets::canvas(ui, area, "Both timelines");
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 3.0, theme.canvas);
    let length = before.end.tick.max(now.end.tick).max(1) as f32 * 1.01;
    let x_of = |tick: u32| area.left() + tick as f32 / length * area.width();
    let upper = area.with_max_y(area.top() + area.height() * 0.38);
    let lower = area.with_min_y(area.bottom() - area.height() * 0.38);
    let most_bullets = before.end.results.peak_bullets.max(now.end.results.peak_bullets).max(1) as f32;
    for (run, rect, name, colour) in [(before, upper, "pinned", theme.slow_time), (now, lower, "now", theme.bullets)] {
        paint_run(&painter, theme, run, rect, length, most_bullets, colour);
        painter.text(rect.left_top() + vec2(4.0, 2.0), Align2::LEFT_TOP, name, FONT, colour);
    }

    let mut drawn_to = f32::MIN;
    for &(own, pinned) in &pin.alignment {
        if x_of(own) - drawn_to >= 3.0 {
            drawn_to = x_of(own);
            let colour = if own == pinned { theme.line } else { theme.waiting };
            painter.line_segment([pos2(x_of(pinned), upper.bottom()), pos2(x_of(own), lower.top())], (1.0, colour));
        }
    }
    if let Difference::At(tick) = pin.difference {
        painter.vline(x_of(tick), area.y_range(), (1.5, theme.error));
        let anchor = if x_of(tick) > area.right() - 90.0 { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
        painter.text(pos2(x_of(tick), area.top() + 14.0), anchor, " first difference ", FONT, theme.error);
    }
    let [above, below] = [x_of(pin.runner.tick()), x_of(playhead)];
    let head = vec![
        pos2(above, upper.top()),
        pos2(above, upper.bottom()),
        pos2(below, lower.top()),
        pos2(below, lower.bottom()),
    ];
    painter.line(head, (1.5, ui.visuals().strong_text_color()));
    let pointer = widgets::primary_pointer(ui, &response)?;
    Some((((pointer.x - area.left()) / area.width() * length) as u32).min(now.end.tick))
}

/// Its bullets, over a band of its waits and stops.
fn paint_run(
    painter: &Painter,
    theme: &Theme,
    run: &Forecast,
    rect: Rect,
    length: f32,
    most_bullets: f32,
    colour: egui::Color32,
) {
    const STEP: f32 = 2.0;
    let (plot, band) = rect.split_top_bottom_at_y(rect.bottom() - 6.0);
    let mut mesh = Mesh::default();
    for column in 0..(rect.width() / STEP) as usize {
        let tick_at = |column: usize| (column as f32 * STEP / rect.width() * length) as usize;
        let ticks = tick_at(column)..tick_at(column + 1).max(tick_at(column) + 1).min(run.samples.len());
        let Some(sample) = run.samples.get(ticks.start) else { break };
        let x = rect.left() + column as f32 * STEP..=rect.left() + (column + 1) as f32 * STEP;
        let top = plot.bottom() - run.bullet_peaks.within(ticks) as f32 / most_bullets * plot.height();
        mesh.add_colored_rect(Rect::from_x_y_ranges(x.clone(), top..=plot.bottom()), colour.gamma_multiply(0.6));
        let inset = if sample.state == StageState::Scrolling { 2.0 } else { 0.0 };
        mesh.add_colored_rect(Rect::from_x_y_ranges(x, band.y_range().shrink(inset)), theme.of_state(sample.state));
    }
    painter.add(mesh);
}
