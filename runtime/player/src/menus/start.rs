//! The way into a stage: the title, the difficulty and the list of stages.

use curtain_runtime::Game;
use curtain_shared::model::Reward;
use curtain_view::gpu;
use curtain_view::scene::{MapView, Scene};
use egui::emath::TSTransform;
use egui::{Rect, pos2, vec2};

use super::words::{grouped, how_to_earn, stage_title};
use super::{Go, Menu, Session};
use crate::widgets::{Canvas, Cursor, DIM, GOLD, NIGHT, Row};

pub fn title(canvas: &Canvas, session: &Session, cursor: &mut Cursor) -> Option<Go> {
    let settings = &session.file.game.project.settings;
    canvas.banner(if settings.look.backdrop.is_empty() { 260.0 } else { 455.0 }, &settings.title, 62.0);
    let first = if settings.difficulties.len() > 1 { Menu::Difficulty } else { Menu::Stages };
    let rows = [
        Some(Row::new("Start", Go::To(first))),
        session.shop_row(Go::To),
        Some(Row::new("Options", Go::To(Menu::Options))),
        Some(Row::new("Quit", Go::Quit)),
    ];
    canvas.centred(702.0, "Made with Curtain", 12.0, DIM.gamma_multiply(0.7));
    canvas.menu(520.0..680.0, rows.into_iter().flatten().collect(), cursor)
}

pub fn difficulty(canvas: &Canvas, session: &mut Session, cursor: &mut Cursor) -> Option<Go> {
    canvas.heading("Difficulty", "Each keeps its own best scores");
    let levels = &session.file.game.project.settings.difficulties;
    let rows = levels.iter().map(|level| Row::new(level, Some(level)));
    let rows = rows.chain([Row::new("Back", None)]).collect();
    let gauge = Rect::from_center_size(pos2(292.0, 220.0), vec2(180.0, 26.0));
    canvas.pips(gauge, (cursor.row + 1) % (levels.len() + 1), levels.len());
    Some(canvas.menu(280.0..680.0, rows, cursor)?.map_or(Go::Back, |level| {
        session.progress.change(|progress| progress.difficulty.clone_from(level));
        Go::To(Menu::Stages)
    }))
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
            Some(_) => Go::To(Menu::Ships { stage: name.clone() }),
            None => Go::Play(progress.setup(project, name).into()),
        };
        let value = if is_open { best.unwrap_or_else(|| "New".to_owned()) } else { "Locked".to_owned() };
        Row::new(stage_title(project, name), go).enabled(is_open).value(value)
    };
    let rows = game.stages.iter().map(|stage| row(&stage.name)).chain(session.shop_row(Go::To));
    let go = canvas.menu(450.0..690.0, rows.chain([Row::new("Back", Go::Back)]).collect(), cursor);

    let shown = cursor.row.min(game.stages.len().saturating_sub(1));
    let Some(name) = game.stages.get(shown).map(|stage| &stage.name) else { return go };
    let picture = Rect::from_min_size(pos2(56.0, 130.0), vec2(464.0, 270.0));
    paint_map(canvas, game, shown, picture);
    if !progress.has_stage(project, name) {
        canvas.ui.painter().rect_filled(canvas.place(picture), 0.0, NIGHT.gamma_multiply(0.8));
        canvas.centred(
            265.0,
            &how_to_earn(project, &Reward::UnlockStage(name.clone())).unwrap_or_default(),
            18.0,
            GOLD,
        );
    }
    canvas.frame(picture);
    let is_cleared = progress.records_of(name, difficulty).any(|record| record.won);
    let place = format!("Stage {} of {}{}", shown + 1, game.stages.len(), if is_cleared { " · Cleared" } else { "" });
    canvas.centred(420.0, &place, 15.0, if is_cleared { GOLD } else { DIM });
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
