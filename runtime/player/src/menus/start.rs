//! The way into a stage: the title, the difficulty and the list of stages.

use curtain_runtime::{CardStart, Game, Setup};
use curtain_shared::model::Reward;
use curtain_view::gpu;
use curtain_view::scene::{MapView, Scene};
use egui::emath::TSTransform;
use egui::{Rect, pos2, vec2};

use super::words::{grouped, how_to_earn, stage_title};
use super::{Go, Menu, Session};
use crate::session::Mode;
use crate::widgets::{Canvas, Cursor, DIM, GOLD, NIGHT, ROW_HEIGHT, Row};

const PICTURE: Rect = Rect { min: pos2(56.0, 130.0), max: pos2(520.0, 400.0) };

pub fn title(canvas: &Canvas, session: &Session, cursor: &mut Cursor) -> Option<Go> {
    let settings = &session.file.game.project.settings;
    let modes = &settings.modes;
    let mode = |is_offered: bool, label: &str, mode| is_offered.then(|| Row::new(label, Go::Choose(mode)));
    let rows = [
        mode(modes.arcade, if modes.campaign { "Arcade" } else { "Start" }, Mode::Arcade),
        mode(modes.campaign, if modes.arcade { "Campaign" } else { "Start" }, Mode::Campaign),
        mode(modes.practice || settings.for_testers, "Practice", Mode::Practice),
        mode(modes.arcade, "Best runs", Mode::Table),
        // Beside other modes, the campaign keeps its shop to itself.
        if modes.arcade { None } else { session.shop_row(Go::To) },
        Some(Row::new("Options", Go::To(Menu::Options))),
        crate::platform::CAN_QUIT.then(|| Row::new("Quit", Go::Quit)),
    ];
    let rows: Vec<_> = rows.into_iter().flatten().collect();
    let top = 680.0 - ROW_HEIGHT * rows.len().max(4) as f32;
    if rows.len() > 4 {
        // The rows reach up into the backdrop's picture.
        canvas.shade_below(top - 110.0);
    }
    canvas.banner(if settings.look.backdrop.is_empty() { 260.0 } else { top - 65.0 }, &settings.title, 62.0);
    let footer = if settings.for_testers {
        "Test version · every run is kept · made with Curtain"
    } else {
        "Made with Curtain"
    };
    canvas.centred(702.0, footer, 12.0, DIM.gamma_multiply(0.7));
    canvas.menu(top..680.0, rows, cursor)
}

pub fn difficulty(canvas: &Canvas, session: &mut Session, cursor: &mut Cursor) -> Option<Go> {
    canvas.heading("Difficulty", "Each keeps its own best scores");
    let levels = &session.file.game.project.settings.difficulties;
    let rows = levels.iter().map(|level| Row::new(level, Some(level)));
    let rows = rows.chain([Row::new("Back", None)]).collect();
    let gauge = Rect::from_center_size(pos2(292.0, 220.0), vec2(180.0, 26.0));
    let is_on_level = cursor.row < levels.len();
    canvas.pips(gauge, if is_on_level { cursor.row + 1 } else { 0 }, levels.len());
    let Some(level) = canvas.menu(280.0..680.0, rows, cursor)? else { return Some(Go::Back) };
    session.progress.change(|progress| progress.difficulty.clone_from(level));
    Some(Go::To(session.first_menu()))
}

pub fn stages(canvas: &Canvas, session: &Session, cursor: &mut Cursor) -> Option<Go> {
    let game = &session.file.game;
    let progress = &session.progress;
    let project = &game.project;
    let difficulty = progress.difficulty(&game.project);
    canvas.heading("Stages", difficulty);
    let row = |name: &String| {
        let is_open = progress.has_stage(project, name);
        let best = progress.best_score(name, difficulty).map(|score| format!("Best {}", grouped(score)));
        let go = match progress.ship(project) {
            Some(_) => Go::To(Menu::Ships(Setup::for_stage(name).into())),
            None => Go::Play(progress.setup(project, name).into()),
        };
        let value = if is_open { best.unwrap_or_else(|| "New".to_owned()) } else { "Locked".to_owned() };
        Row::new(stage_title(project, name), go).enabled(is_open).value(value)
    };
    let rows = game.stages.iter().map(|stage| row(&stage.name)).chain(session.shop_row(Go::To));
    let go = canvas.menu(450.0..690.0, rows.chain([Row::new("Back", Go::Back)]).collect(), cursor);

    let shown = cursor.row.min(game.stages.len().saturating_sub(1));
    let Some(name) = game.stages.get(shown).map(|stage| &stage.name) else { return go };
    paint_map(canvas, game, shown, PICTURE);
    if !progress.has_stage(project, name) {
        canvas.ui.painter().rect_filled(canvas.place(PICTURE), 0.0, NIGHT.gamma_multiply(0.8));
        canvas.centred(
            265.0,
            &how_to_earn(project, &Reward::UnlockStage(name.clone())).unwrap_or_default(),
            18.0,
            GOLD,
        );
    }
    canvas.frame(PICTURE);
    let is_cleared = progress.records_of(name, difficulty).any(|record| record.won);
    let place = format!("Stage {} of {}{}", shown + 1, game.stages.len(), if is_cleared { " · Cleared" } else { "" });
    canvas.centred(420.0, &place, 15.0, if is_cleared { GOLD } else { DIM });
    go
}

pub fn practice(canvas: &Canvas, session: &Session, cursor: &mut Cursor) -> Option<Go> {
    let game = &session.file.game;
    let project = &game.project;
    canvas.heading("Practice", session.difficulty());
    let level = project.settings.difficulties.iter().position(|name| name == session.difficulty()).unwrap_or(0);
    let mut rows = Vec::new();
    let mut stage_of_row = Vec::new();
    for (index, stage) in game.stages.iter().enumerate() {
        let start = Setup::for_stage(&stage.name);
        let is_reached = session.has_reached(&start);
        let row = Row::new(stage_title(project, &stage.name), Go::To(Menu::Ships(start.clone().into())));
        rows.push(row.enabled(is_reached).value(if is_reached { "From the start" } else { "Not reached" }));
        for card in game.cards(stage).filter(|card| stage.events[card.event].happens_at(level)) {
            let start = Setup { card: Some(CardStart::of(game, stage, card)), ..start.clone() };
            if session.has_reached(&start) {
                rows.push(Row::new(game.card_name(card), Go::To(Menu::Ships(start.into()))).indented());
            }
        }
        stage_of_row.resize(rows.len(), (index, is_reached));
    }
    rows.push(Row::new("Back", Go::Back));
    let go = canvas.menu(430.0..690.0, rows, cursor);
    if let Some(&(stage, is_reached)) = stage_of_row.get(cursor.row).or(stage_of_row.last()) {
        paint_map(canvas, game, stage, PICTURE);
        if !is_reached {
            canvas.ui.painter().rect_filled(canvas.place(PICTURE), 0.0, NIGHT.gamma_multiply(0.8));
        }
        canvas.frame(PICTURE);
    }
    go
}

/// The middle of a stage's map.
fn paint_map(canvas: &Canvas, game: &Game, stage: usize, picture: Rect) {
    let stage = &game.stages[stage].source;
    let place = canvas.place(picture);
    let scale = place.width() / game.playfield.x;
    let size = (f64::from(game.playfield.x / game.tile.x), f64::from(place.height() / scale / game.tile.y));
    let centred = |cells: u32, shown: f64| ((f64::from(cells) - shown) / 2.0).max(0.0);
    let corner = (centred(stage.columns, size.0), centred(stage.rows, size.1));
    let mut scene = Scene::default();
    scene.add_map(&game.project, stage, &MapView { corner, size, tick: 0, scrolled_from: None });
    canvas.ui.painter().rect_filled(place, 0.0, NIGHT);
    gpu::paint(&canvas.ui.painter().with_clip_rect(place), scene, TSTransform::new(place.min.to_vec2(), scale));
}
