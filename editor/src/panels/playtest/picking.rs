//! Clicking an enemy or a bullet to find where it comes from.

use curtain_runtime::math::passes_within;
use curtain_runtime::world::bullets::Source;
use curtain_runtime::{Game, World};
use curtain_shared::reflect::Path;
use curtain_view::screen::Screen;
use egui::Response;

use crate::context::{Command, Context};
use crate::edits::steps;

/// What is behind the enemy or the bullet that was clicked.
pub(super) struct Picked {
    /// The generator's id.
    event: Option<String>,
    emitter: Option<Path>,
    step: Option<Path>,
}

pub(super) fn answer_pointer(cx: &mut Context, response: &Response, picked: Option<Picked>) {
    if response.hovered() {
        cx.workspace.hint = "Click an enemy or a bullet to select its generator · Double-click to take the controls";
    }
    match picked {
        _ if response.double_clicked() => cx.command(Command::Play),
        Some(Picked { event: Some(id), emitter, step }) => {
            cx.workspace.show_event(cx.project, &id);
            cx.workspace.culprit = emitter;
            cx.workspace.culprit_step = step;
        }
        _ => {}
    }
}

impl Picked {
    pub(super) fn of(game: &Game, world: &World, source: Source) -> Self {
        Self {
            event: source.generator.map(|event| world.stage(game).event_id(event).to_owned()),
            emitter: source.origin.map(|origin| game.origins[origin].written_at.clone()),
            step: source.volley.and_then(|volley| steps::holding(&game.project, &game.volleys[volley].written_at)),
        }
    }
}

/// Where the bullet, the laser or the enemy under the pointer comes from.
pub fn pick(world: &World, screen: &Screen, pointer: egui::Pos2) -> Source {
    let at = screen.to_playfield(pointer);
    let slack = 8.0 / screen.scale;
    let bullets = world
        .enemy_bullets
        .iter()
        .map(|bullet| ((bullet.position - at).length() - bullet.payload.radius, bullet.payload.source));
    let straight = world.lasers.iter().map(|laser| (laser.origin, laser.tip(), &laser.payload));
    let curved = world.enemy_bullets.trails.iter().map(|piece| (piece.from, piece.to, &piece.payload));
    let lasers = straight
        .chain(curved)
        .filter(|(from, to, payload)| passes_within(*from - at, *to - at, payload.radius + slack))
        .map(|(.., payload)| (slack * 0.5, payload.source));
    let enemies = world.enemies().map(|enemy| {
        let outside = (enemy.position - at).abs() - enemy.look.half;
        (outside.x.max(outside.y).max(0.0), enemy.as_source())
    });
    let nearest = bullets
        .chain(lasers)
        .chain(enemies)
        .filter(|(distance, _)| *distance <= slack)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, source)| source).unwrap_or_default()
}
