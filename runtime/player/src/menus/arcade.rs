//! The arcade run's own screens: the continue, the ending and the table of best runs.

use curtain_view::message::paint_page;
use egui::{Rect, pos2, vec2};

use super::name::Signature;
use super::words::{grouped, ship_title, stage_title};
use super::{Go, Menu, Session};
use crate::play::Play;
use crate::records::BestRun;
use crate::widgets::{CANVAS, Canvas, Cursor, DIM, GOLD, Row, TEXT};

const STAFF_LINE: f32 = 34.0;
/// In the canvas's points a second.
const STAFF_SPEED: f32 = 60.0;

pub fn offer_continue(canvas: &Canvas, session: &Session, play: &Play, cursor: &mut Cursor) -> Option<Go> {
    let credits = session.attempt.as_ref()?.run.credits_left_in(play.run.game(), play.run.head());
    canvas.veil(0.72);
    canvas.banner(230.0, "Continue?", 44.0);
    canvas.centred(280.0, &format!("{credits} {} left", if credits == 1 { "credit" } else { "credits" }), 19.0, GOLD);
    canvas.centred(308.0, "The score starts again from 0. The table takes your best credit.", 15.0, DIM);
    let mut rows = vec![Row::new("Continue", Go::TakeCredit), Row::new("End the run", Go::Resign)];
    rows.extend(super::testers::note_row(session, play));
    canvas.menu(350.0..600.0, rows, cursor)
}

/// What follows the last tally.
pub fn after_run(session: &Session, is_cleared: bool) -> Menu {
    match (is_cleared, session.project().settings.arcade.ending.is_empty()) {
        (true, false) => Menu::Ending(0),
        (true, true) => after_ending(session),
        (false, _) => after_staff(session),
    }
}

fn after_ending(session: &Session) -> Menu {
    if session.project().settings.arcade.staff.trim().is_empty() { after_staff(session) } else { Menu::Staff(None) }
}

fn after_staff(session: &Session) -> Menu {
    match session.entry() {
        Some(replay) => Menu::Name(Signature::new(replay, &session.records.name)),
        None => Menu::Table,
    }
}

pub fn ending(canvas: &Canvas, session: &Session, shown: &mut usize) -> Option<Go> {
    let project = session.project();
    let Some(page) = project.settings.arcade.ending.get(*shown) else {
        return Some(Go::Leave(Some(after_ending(session))));
    };
    canvas.veil(0.3);
    let whole = canvas.place(Rect::from_min_size(pos2(0.0, 0.0), CANVAS));
    paint_page(canvas.ui.painter(), whole, project, page);
    if canvas.button(whole, 0, &page.text, true).clicked() || canvas.navigation.confirm {
        *shown += 1;
        return Some(Go::Stay);
    }
    None
}

pub fn staff(canvas: &Canvas, session: &Session, began: &mut Option<f64>) -> Option<Go> {
    let now = canvas.ui.input(|input| input.time);
    let mut y = CANVAS.y - (now - *began.get_or_insert(now)) as f32 * STAFF_SPEED;
    canvas.ui.ctx().request_repaint();
    canvas.veil(0.8);
    // The first line of each paragraph is its heading.
    let mut is_heading = true;
    for line in session.project().settings.arcade.staff.lines().map(str::trim) {
        let presence = (y.min(CANVAS.y - y) / 80.0).min(1.0);
        if presence > 0.0 {
            canvas.centred(y, line, 21.0, if is_heading { GOLD } else { TEXT }.gamma_multiply(presence));
        }
        is_heading = line.is_empty();
        y += STAFF_LINE;
    }
    let is_clicked = canvas.button(canvas.ui.max_rect(), 0, "Skip", true).clicked();
    let is_over = y < 0.0 || is_clicked || canvas.navigation.confirm || canvas.navigation.back;
    is_over.then(|| Go::Leave(Some(after_staff(session))))
}

pub fn table(canvas: &Canvas, session: &Session, cursor: &mut Cursor) -> Option<Go> {
    let project = session.project();
    canvas.heading("Best runs", session.difficulty());
    let runs: Vec<_> = session.records.table(session.difficulty()).collect();
    let rows = runs.iter().zip(1..).map(|(run, place)| {
        let name = if run.name.is_empty() { "—" } else { &run.name };
        Row::new(format!("{place}.  {name}"), Go::Watch(run.replay)).value(grouped(run.score))
    });
    let rows = rows.chain([Row::new("Back", Go::Back)]).collect();
    let go = canvas.menu(if runs.is_empty() { 380.0 } else { 130.0 }..580.0, rows, cursor);
    if runs.is_empty() {
        canvas.centred(320.0, "No run has scored yet.", 19.0, TEXT);
    }
    if let Some(run) = runs.get(cursor.row) {
        canvas.glow(Rect::from_center_size(pos2(CANVAS.x / 2.0, 600.0), vec2(460.0, 1.0)), DIM);
        let details = [ship_title(project, &run.ship).to_owned(), how_far(session, run), credits_of(run)].join(" · ");
        canvas.centred(630.0, &details, 18.0, GOLD);
        canvas.centred(662.0, "Choose a run to watch its replay", 15.0, DIM);
    }
    go
}

fn how_far(session: &Session, run: &BestRun) -> String {
    if run.cleared { "All clear".to_owned() } else { format!("Reached {}", stage_title(session.project(), &run.stage)) }
}

fn credits_of(run: &BestRun) -> String {
    if run.continues == 0 { "One credit".to_owned() } else { format!("{} credits", u64::from(run.continues) + 1) }
}
