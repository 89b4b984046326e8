//! What shows over a stage: its name and its ending, the pause menu and the results.

use curtain_runtime::Setup;
use curtain_runtime::trace::Summary;
use curtain_runtime::world::Outcome;
use curtain_view::preferences::Preferences;
use curtain_view::screen::Screen;
use curtain_view::touch::Touch;
use egui::{Align2, Color32, Rect, pos2, vec2};

use super::arcade::after_run;
use super::options::reminder;
use super::words::{grouped, news, stage_title};
use super::{Go, Menu, Session};
use crate::play::Play;
use crate::progress::Gains;
use crate::session::Mode;
use crate::widgets::{CANVAS, Canvas, Cursor, DIM, GOLD, NIGHT, Row, TEXT};

pub struct Report {
    pub summary: Summary,
    /// Only the campaign has any.
    pub gains: Option<Gains>,
    /// The next stage of an arcade run.
    pub next: Option<Setup>,
}

/// Says whether the mouse's pause button was clicked.
pub fn over_stage(
    canvas: &Canvas,
    screen: &Screen,
    play: &Play,
    preferences: &Preferences,
    touch: Option<&Touch>,
) -> bool {
    let game = play.run.game();
    let world = play.run.head();
    let announce = |text: &str, size: f32| {
        canvas.glow(
            Rect::from_center_size(pos2(CANVAS.x / 2.0, 270.0), vec2(CANVAS.x * 1.4, 84.0)),
            NIGHT.gamma_multiply(0.9),
        );
        canvas.banner(266.0, text, size);
    };
    if play.shows_aftermath() {
        announce(verdict(world.results.outcome), 44.0);
    } else if world.tick < 100 && play.recording.is_none() {
        announce(stage_title(&game.project, &world.stage(game).name), 32.0);
        match touch {
            Some(_) => canvas.centred(298.0, "Drag anywhere to fly and shoot", 20.0, TEXT),
            None => canvas.centred(298.0, &reminder(preferences), 14.0, TEXT),
        }
        if game.project.settings.for_testers && touch.is_none() {
            canvas.centred(324.0, "F2 pins a note to the moment", 14.0, GOLD);
        }
    }
    if play.recording.is_some() {
        canvas.centred(700.0, "Replay · hold Shoot to hurry", 14.0, TEXT);
    }

    if let Some(touch) = touch {
        touch.paint(canvas.ui.painter());
        return false;
    }
    let unit = Screen::unit(screen.rect);
    // In the usual HUD, this is between the best score and a card's timer.
    let place = Rect::from_center_size(screen.rect.right_top() + vec2(-100.0, 22.0) * unit, vec2(36.0, 30.0) * unit);
    let button = canvas.button(place, usize::MAX, "Pause", true);
    for side in [-4.0, 4.0] {
        let bar = Rect::from_center_size(place.center() + vec2(side * unit, 0.0), vec2(4.0, 14.0) * unit);
        canvas.ui.painter().rect_filled(bar, unit, if button.hovered() { GOLD } else { Color32::from_white_alpha(70) });
    }
    button.clicked()
}

pub fn pause(canvas: &Canvas, session: &Session, play: &Play, cursor: &mut Cursor) -> Option<Go> {
    let game = play.run.game();
    let world = play.run.head();
    let stage = world.stage(game);
    let is_live = play.recording.is_none();
    canvas.veil(0.72);
    canvas.banner(230.0, "Paused", 40.0);
    canvas.centred(272.0, stage_title(&game.project, &stage.name), 17.0, DIM);
    canvas.centred(680.0, &reminder(&session.preferences), 15.0, DIM);
    let can_retry = match session.mode {
        Mode::Campaign => stage.source.can_retry,
        Mode::Practice => true,
        Mode::Arcade | Mode::Table => false,
    };
    let can_quit = !is_live || stage.source.can_quit || session.mode != Mode::Campaign;
    let rows = [
        Some(Row::new("Resume", Go::Back)),
        (is_live && can_retry).then(|| Row::new("Retry", Go::Play(play.run.setup().retry(&world.results).into()))),
        super::testers::note_row(session, play),
        session.is_testers(play).then(|| Row::new("Tester's bench", Go::To(Menu::Bench))),
        Some(Row::new("Options", Go::To(Menu::Options))),
        can_quit.then(|| Row::new(if session.mode == Mode::Arcade { "End the run" } else { "Quit stage" }, Go::GiveUp)),
    ];
    canvas.menu(320.0..600.0, rows.into_iter().flatten().collect(), cursor)
}

pub fn results(canvas: &Canvas, session: &Session, play: &Play, report: &Report, cursor: &mut Cursor) -> Option<Go> {
    let project = &session.file.game.project;
    let Report { summary, gains, next } = report;
    let place = [stage_title(project, &summary.stage), &play.run.setup().difficulty];
    let is_all_clear = summary.won && !summary.stages.is_empty();
    canvas.heading(
        if is_all_clear { "All clear" } else { verdict(summary.results.outcome) },
        place.join(" · ").trim_end_matches([' ', '·']),
    );
    canvas.banner(156.0, &grouped(summary.results.score), 46.0);
    if gains.as_ref().is_some_and(|gains| gains.is_best) {
        canvas.centred(198.0, "New best score", 16.0, GOLD);
    }
    let earned = gains.iter().filter(|gains| gains.money > 0).map(|gains| ("Money earned", grouped(gains.money)));
    let mut rows = summary.rows();
    rows.retain(|(label, _)| *label != "Score" && (*label != "Retries" || session.mode != Mode::Arcade));
    if next.is_some() {
        rows.splice(..0, tally(session, play));
    } else if summary.stages.len() > 1 {
        rows.insert(0, ("Scored in the last stage", grouped(play.run.head().results.score_gained())));
    }
    let mut y = 232.0;
    for (label, value) in rows.into_iter().chain(earned) {
        canvas.text(pos2(140.0, y), Align2::LEFT_CENTER, label, 17.0, DIM);
        canvas.text(pos2(CANVAS.x - 140.0, y), Align2::RIGHT_CENTER, &value, 17.0, TEXT);
        y += 25.0;
    }
    for reward in gains.iter().flat_map(|gains| &gains.rewards).take(3) {
        canvas.centred(y + 14.0, &news(project, reward), 19.0, GOLD);
        y += 26.0;
    }

    canvas.menu(575.0..700.0, ways_on(session, play, report), cursor)
}

/// What a stage of a run has added to the score, and what goes on to the next.
fn tally(session: &Session, play: &Play) -> Vec<(&'static str, String)> {
    let world = play.run.head();
    let credits = session.attempt.as_ref().map_or(0, |attempt| attempt.run.credits_left(play.run.game()));
    vec![
        ("Scored in this stage", grouped(world.results.score_gained())),
        ("Lives", world.player.lives.to_string()),
        ("Power", world.player.ranks.power.letter().to_owned()),
        ("Credits left", credits.to_string()),
    ]
}

fn ways_on(session: &Session, play: &Play, Report { summary, gains, next }: &Report) -> Vec<Row<Go>> {
    let project = session.project();
    if let Some(next) = next {
        return vec![Row::new("Next stage", Go::Play(next.clone().into()))];
    }
    let mut rows = vec![Row::new("Continue", Go::Leave(None))];
    match session.mode {
        Mode::Arcade => return vec![Row::new("Next", Go::Leave(Some(after_run(session, summary.won))))],
        Mode::Practice => {
            let again = Setup { retries: 0, lives_lost: 0, bombs_used: 0, ..play.run.setup().clone() };
            rows.push(Row::new("Play again", Go::Play(again.into())));
        }
        Mode::Campaign => {
            rows.extend(session.shop_row(|shop| Go::Leave(Some(shop))));
            let may_repeat = gains.is_some()
                && session.progress.has_stage(project, &summary.stage)
                && (summary.won || project.stages[&summary.stage].can_retry);
            if may_repeat {
                rows.push(Row::new("Play again", Go::Play(session.progress.setup(project, &summary.stage).into())));
            }
        }
        Mode::Table => {}
    }
    rows
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "Stage clear",
        Outcome::Lost => "Game over",
        Outcome::GaveUp => "Gave up",
        Outcome::Unfinished => "End of replay",
    }
}
