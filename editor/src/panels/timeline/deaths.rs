//! The lanes of what other runs have met: the bots' deaths per attempt, and what happened to testers.

use std::ops::Range;

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::journal::{Cause, IncidentKind};
use curtain_runtime::pilot::Skill;
use curtain_runtime::trace::clock;
use curtain_runtime::world::Outcome;
use egui::{Color32, CursorIcon, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{FONT, Lane};
use crate::context::{BottomTab, Command, Context, Request, Toggle};
use crate::lab::{LabRequest, Sighting, Sightings, Survey, Witness};
use crate::panels::{incidents, menus};
use crate::widgets::Theme;
use crate::words::counted;

/// A lane's tooltip, and what a click there opens.
#[derive(Default)]
pub struct Pointed {
    pub tip: Option<String>,
    pub request: Option<Request>,
}

/// The deaths in one stretch of a lane.
struct Column<'a> {
    ticks: Range<u32>,
    deaths: Vec<&'a Sighting>,
}

/// A column is at least this many points wide, and a second long.
const NARROWEST: f64 = 8.0;
/// A lane's height stands for at least this many deaths per attempt, so that one stray death is no peak.
const LEAST_SCALE: f32 = 0.15;

pub fn difficulty(ui: &mut Ui, cx: &mut Context, lane: &Lane, gutter: Rect) -> Pointed {
    choose_bots(ui, cx, gutter);
    let theme = Theme::of(ui);
    let survey = &cx.lab.survey;
    let pinned = cx.lab.pin.as_ref().map(|pin| &pin.survey);
    let own = columns(lane, &survey.sightings);
    let before = pinned.map(|pinned| columns(lane, &pinned.sightings)).unwrap_or_default();
    let runs_before = pinned.map_or(0, |pinned| pinned.attempts.len());
    let scale = peak(&own, survey.attempts.len()).max(peak(&before, runs_before));
    let colour = theme.waiting.gamma_multiply(if survey.is_stale { 0.35 } else { 0.9 });
    for column in &own {
        lane.painter.rect_filled(column.bar(lane, survey.attempts.len(), scale), 1.0, colour);
    }
    for column in &before {
        lane.painter.rect_stroke(
            column.bar(lane, runs_before, scale),
            1.0,
            Stroke::new(1.0, theme.slow_time),
            StrokeKind::Inside,
        );
    }
    let status = if cx.options.survey { status(survey, cx.lab.skill) } else { "No bots play".to_owned() };
    caption(ui, lane, status);

    let Some(column) = under_pointer(ui, lane, &own) else { return Pointed::default() };
    let (tip, typical) = column.describe(survey.attempts.len());
    let witness = Witness::Bot(survey.attempts[typical.run].entrant.clone().into());
    Pointed { tip: Some(tip), request: Some(Request::revisit(witness, typical)) }
}

/// With a line for the bars to stand on. Tall bars show through it.
fn caption(ui: &Ui, lane: &Lane, text: String) {
    let theme = Theme::of(ui);
    lane.painter.hline(lane.rect.x_range(), lane.rect.bottom() - 0.5, (1.0, theme.line));
    let galley = lane.painter.layout_no_wrap(text, FONT, ui.visuals().weak_text_color());
    let place = Rect::from_min_size(lane.rect.left_top() + vec2(4.0, 0.0), galley.size());
    lane.painter.rect_filled(place, 0.0, theme.canvas.gamma_multiply(0.6));
    lane.painter.galley(place.min, galley, Color32::PLACEHOLDER);
}

fn choose_bots(ui: &mut Ui, cx: &mut Context, gutter: Rect) {
    let button = super::lane_button(ui, gutter, "difficulty", Theme::of(ui).waiting);
    let button = button.accessible_name("Bots of the difficulty lane");
    egui::Popup::menu(&button.on_hover_text("Deaths per attempt. Click to choose the bots' skill")).show(|ui| {
        for skill in Skill::ALL {
            if ui.selectable_label(cx.lab.skill == skill, skill.label()).clicked() {
                cx.ask_lab(LabRequest::Skill(skill));
            }
        }
        ui.separator();
        menus::items(ui, cx, &[Command::Toggle(Toggle::Survey), Command::Toggle(Toggle::Deaths)]);
    });
}

fn status(survey: &Survey, skill: Skill) -> String {
    if let Some(failure) = &survey.failure {
        return failure.clone();
    }
    if survey.attempts.is_empty() || survey.is_stale {
        return format!("{} bots are playing…", skill.label());
    }
    let tally = survey.tally;
    let more = if survey.is_playing() { "…" } else { "" };
    let runs = counted(tally.runs as usize, "run");
    // These neither clear nor need to die, so the two figures would seem to disagree.
    let stuck =
        match survey.attempts.iter().filter(|it| !it.is_clear && it.results.outcome == Outcome::Unfinished).count() {
            0 => String::new(),
            stuck => format!(", {stuck} stuck in a wait"),
        };
    format!("{} bots: {} deaths, {} clear, {runs}{stuck}{more}", skill.label(), tally.lives_text(), tally.clear_text())
}

fn choose_runs(ui: &mut Ui, cx: &mut Context, gutter: Rect) {
    let button = super::lane_button(ui, gutter, "testers", Theme::of(ui).error).accessible_name("Testers' lane");
    let commands = [Command::Show(BottomTab::Testers), Command::OpenRuns, Command::Toggle(Toggle::Deaths)];
    egui::Popup::menu(&button.on_hover_text("Testers' deaths per attempt, with their bombs, quits and notes"))
        .show(|ui| menus::items(ui, cx, &commands));
}

pub fn testers(ui: &mut Ui, cx: &mut Context, lane: &Lane, gutter: Rect) -> Pointed {
    if cx.lab.testers.is_some() {
        choose_runs(ui, cx, gutter);
    }
    let Some(testers) = &cx.lab.testers else { return Pointed::default() };
    let theme = Theme::of(ui);
    let here = || testers.runs.stages.iter().filter(|played| played.stage == cx.workspace.stage);
    let runs = here().filter(|played| !played.journal.switches).count();
    let columns = columns(lane, &testers.sightings);
    let scale = peak(&columns, runs);
    for column in &columns {
        lane.painter.rect_filled(column.bar(lane, runs, scale), 1.0, theme.error.gamma_multiply(0.8));
    }
    let old = match here().filter(|played| testers.is_old(played)).count() {
        0 => String::new(),
        old => format!(", {old} old"),
    };
    caption(ui, lane, format!("{}{old}", counted(here().count(), "run")));

    let in_view = testers.sightings.within(lane.axis.first as u32..(lane.axis.first + lane.axis.length) as u32 + 1);
    let mut pointed = None;
    // Notes come last, so that nothing hides one.
    for is_note in [false, true] {
        let mut drawn_to = f32::MIN;
        for sighting in in_view
            .iter()
            .filter(|it| !is_counted_death(it) && matches!(it.incident.kind, IncidentKind::Note(_)) == is_note)
        {
            let rect =
                Rect::from_center_size(pos2(lane.axis.x_of(sighting.tick), lane.rect.top() + 6.0), vec2(11.0, 11.0));
            if rect.left() < drawn_to {
                continue;
            }
            drawn_to = rect.right() - 2.0;
            let (icon, colour) = incidents::look(sighting, theme);
            lane.painter.rect_filled(rect, 3.0, if is_note { theme.canvas } else { Color32::TRANSPARENT });
            icon.paint(&lane.painter, rect, colour);
            if lane.hover.is_some_and(|at| rect.contains(at)) {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
                let tip =
                    format!("{}\n{}\nClick to open it.", incidents::describe(sighting), testers.source_of(sighting));
                pointed = Some((tip, sighting));
            }
        }
    }
    let pointed = pointed.or_else(|| Some(under_pointer(ui, lane, &columns)?.describe(runs)));
    let Some((tip, sighting)) = pointed else { return Pointed::default() };
    Pointed { tip: Some(tip), request: Some(Request::revisit(testers.witness(sighting), sighting)) }
}

fn is_counted_death(sighting: &Sighting) -> bool {
    sighting.incident.blame().is_some() && !sighting.switches
}

/// Those in view that have any.
fn columns<'a>(lane: &Lane, sightings: &'a Sightings) -> Vec<Column<'a>> {
    let axis = lane.axis;
    let ticks_per_point = axis.length / f64::from(axis.x.span());
    let length = ((NARROWEST * ticks_per_point / f64::from(TICKS_PER_SECOND)).ceil() as u32).max(1) * TICKS_PER_SECOND;
    let in_view = axis.first as u32 / length * length..(axis.first + axis.length) as u32 + length;
    let stretches = sightings.within(in_view).chunk_by(|a, b| a.tick / length == b.tick / length);
    let columns = stretches.map(|stretch| {
        let start = stretch[0].tick / length * length;
        Column { ticks: start..start + length, deaths: stretch.iter().filter(|it| is_counted_death(it)).collect() }
    });
    columns.filter(|column| !column.deaths.is_empty()).collect()
}

fn peak(columns: &[Column], runs: usize) -> f32 {
    columns.iter().map(|column| column.per_attempt(runs)).fold(LEAST_SCALE, f32::max)
}

fn under_pointer<'c, 'a>(ui: &Ui, lane: &Lane, columns: &'c [Column<'a>]) -> Option<&'c Column<'a>> {
    let at = lane.hover?;
    let column = columns.iter().find(|column| lane.span(&column.ticks).contains(at))?;
    lane.painter.rect_filled(lane.span(&column.ticks), 0.0, ui.visuals().strong_text_color().gamma_multiply(0.15));
    ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    Some(column)
}

impl<'a> Column<'a> {
    fn per_attempt(&self, runs: usize) -> f32 {
        self.deaths.len() as f32 / runs.max(1) as f32
    }

    fn bar(&self, lane: &Lane, runs: usize, scale: f32) -> Rect {
        let span = lane.span(&self.ticks).shrink2(vec2(0.5, 0.0));
        span.with_min_y(span.bottom() - (self.per_attempt(runs) / scale * span.height()).max(2.0))
    }

    /// In words, and one death of its commonest cause.
    fn describe(&self, runs: usize) -> (String, &'a Sighting) {
        let causes = Cause::ranked(self.deaths.iter().filter_map(|death| death.incident.blame()));
        let mut lines = vec![format!(
            "{} to {}: {:.2} deaths per attempt, in {}",
            clock(self.ticks.start),
            clock(self.ticks.end),
            self.per_attempt(runs),
            counted(runs, "run")
        )];
        lines.extend(causes.iter().take(3).map(|cause| format!("{} × {}", cause.count, cause.blame)));
        lines.push("Click to open one.".to_owned());
        let typical = self.deaths.iter().find(|death| death.incident.blame() == Some(&causes[0].blame));
        (lines.join("\n"), typical.unwrap_or(&self.deaths[0]))
    }
}
