//! A world as a scene.

use std::cell::OnceCell;

use curtain_runtime::game::{Framing, SpriteId, as_rows};
use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::world::{Actor, BossBar, ItemKind, Laser, Side};
use curtain_runtime::{Game, World};
use curtain_shared::model::Button;
use egui::Color32;

use super::{MapView, Quad, Scene};
use crate::art::{self, SpriteArt};

/// A world, and how it is to be drawn.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub game: &'a Game,
    pub world: &'a World,
    /// How far the last tick has come, from 0 to 1. Drawing between ticks keeps motion smooth at any frame rate.
    pub progress: f32,
    pub flashes: bool,
    pub shake: bool,
}

const BACKGROUND: Color32 = Color32::from_rgb(14, 16, 26);
const ZONE: Color32 = Color32::from_rgb(90, 220, 255);
const MOONLIGHT: Color32 = Color32::from_rgb(30, 40, 130);

impl<'a> Moment<'a> {
    /// Exactly at the end of the last tick.
    pub fn still(game: &'a Game, world: &'a World) -> Self {
        Self { game, world, progress: 1.0, flashes: true, shake: false }
    }

    pub fn between(&self, previous: Vec2, now: Vec2) -> Vec2 {
        previous + (now - previous) * self.progress
    }

    /// The world's ticks from the end of the last tick to this moment, which is at most 0.
    pub(super) fn since_tick(&self) -> f32 {
        (self.progress - 1.0) * self.world.pace.world.ticks()
    }

    /// Where the field lies on the screen.
    pub fn screen_from_field(&self) -> Framing {
        let scroll = &self.world.scroll;
        let pan = scroll.pan_before + (scroll.pan - scroll.pan_before) * self.progress;
        self.world.stage(self.game).field.framing(pan)
    }

    /// The step in the field that points up on the screen, for art that stays upright on a sideways stage.
    pub fn up(&self) -> Vec2 {
        self.screen_from_field().step_to_field(vec2(0.0, -1.0))
    }

    pub fn position(&self, actor: &Actor) -> Vec2 {
        self.between(actor.previous, actor.position)
    }
}

/// The game's sprites, each looked up when it is first needed.
pub(super) struct Sprites<'a> {
    game: &'a Game,
    found: Vec<OnceCell<SpriteArt<'a>>>,
}

impl<'a> Sprites<'a> {
    pub(super) fn get(&self, id: SpriteId) -> &SpriteArt<'a> {
        self.found[id.index()].get_or_init(|| SpriteArt::find(&self.game.project, &self.game.sprites[id].name))
    }
}

impl Scene {
    /// In playfield pixels.
    pub fn of_world(moment: &Moment) -> Self {
        Self::of_field(moment, moment.screen_from_field(), moment.game.playfield)
    }

    /// Any part of the field, on a screen of this size. Enemy bullets come last, so that nothing ever hides one.
    pub fn of_field(moment: &Moment, framing: Framing, screen: Vec2) -> Self {
        let Moment { game, world, .. } = *moment;
        let sprites = Sprites { game, found: vec![OnceCell::new(); game.sprites.len()] };
        let mut scene = Self::default();
        scene.quads.reserve(world.enemy_bullets.len() + world.ship_bullets.len() + 4096);
        scene.add_ground(moment, framing, screen);
        let first_in_field = scene.quads.len();
        scene.add_items(moment, &sprites);
        scene.add_cast(moment, &sprites);
        scene.add_bullets(moment, &sprites, &world.ship_bullets, Color32::from_white_alpha(215));
        if !world.is_over() || world.player.lives > 0 {
            scene.add_ship(moment, &sprites);
        }
        scene.add_effects(moment);
        world.lasers.iter().for_each(|laser| scene.add_laser(world, laser));
        scene.add_trails(moment, &sprites, &world.ship_bullets);
        scene.add_trails(moment, &sprites, &world.enemy_bullets);
        scene.add_hitbox(moment);
        scene.add_bullets(moment, &sprites, &world.enemy_bullets, Color32::WHITE);
        scene.frame(first_in_field, framing);
        scene
    }

    /// Over all of the screen and all of the field, whichever the scene is in so far.
    pub(super) fn cover(&mut self, moment: &Moment, colour: Color32) {
        let field = moment.world.field();
        let side = field.x.max(field.y);
        self.add(art::shapes(), Quad::upright(art::SOLID, field * 0.5, vec2(side, side)).tinted(colour));
    }

    /// Unlike the rest, a map is kept as it is seen, so it is drawn straight on the screen.
    fn add_ground(&mut self, moment: &Moment, framing: Framing, screen: Vec2) {
        let Moment { game, world, progress, .. } = *moment;
        let stage = world.stage(game);
        let tile = stage.field.tile;
        self.add(art::shapes(), Quad::upright(art::SOLID, screen * 0.5, screen).tinted(BACKGROUND));
        let top = as_rows(world.scroll.top) + f64::from((1.0 - progress) * world.scroll.step / tile.y);
        let view = MapView::of_field(stage, top, framing, screen, world.tick);
        self.add_map(&game.project, &stage.source, &view);
        self.add_backdrop(moment, screen);
        if world.slow_time > 0 {
            let since = game.project.settings.slow_time.duration.saturating_sub(world.slow_time);
            self.cover(moment, MOONLIGHT.gamma_multiply(0.5 * (world.slow_time.min(since) as f32 / 15.0).min(1.0)));
        }
    }

    /// A card's backdrop fades in as its boss flies to its place. Its tiles are centred on the screen.
    fn add_backdrop(&mut self, &Moment { game, world, .. }: &Moment, screen: Vec2) {
        const FADE: f32 = 30.0;
        const LEAST_TILE: f32 = 8.0;
        let Some(card) = BossBar::of(game, world).and_then(|bar| bar.card) else { return };
        let Some(backdrop) = card.backdrop else { return };
        let sprite = SpriteArt::find(&game.project, &game.sprites[backdrop].name);
        let tint = sprite.tint().gamma_multiply(card.coming_for.map_or(1.0, |ticks| (ticks / FADE).min(1.0)));
        let tile = (sprite.half() * 2.0).max(vec2(LEAST_TILE, LEAST_TILE));
        let each_way = |screen: f32, tile: f32| ((screen - tile) / (2.0 * tile)).ceil() as i32;
        for row in -each_way(screen.y, tile.y)..=each_way(screen.y, tile.y) {
            for column in -each_way(screen.x, tile.x)..=each_way(screen.x, tile.x) {
                let centre = screen * 0.5 + vec2(column as f32 * tile.x, row as f32 * tile.y);
                self.add(&sprite.image, Quad::upright(sprite.region_at(world.tick), centre, tile * 0.5).tinted(tint));
            }
        }
    }

    fn add_items(&mut self, moment: &Moment, sprites: &Sprites) {
        let Moment { game, world, .. } = *moment;
        let pulse = (world.tick as f32 * 0.08).sin() * 0.5 + 0.5;
        let mut add_zone = |at, radius| {
            self.add_shape(art::DISC, at, radius, ZONE.gamma_multiply(0.10 + 0.05 * pulse));
            self.add_shape(art::RING, at, radius, ZONE.gamma_multiply(0.7));
        };
        for enemy in world.enemies().filter(|enemy| enemy.traits.zone_radius > 0.0) {
            add_zone(moment.position(enemy), enemy.traits.zone_radius);
        }
        for item in &world.items {
            if let ItemKind::Zone { radius, .. } = item.kind {
                add_zone(moment.between(item.previous, item.position), radius);
            }
        }
        let pickups = world.items.iter().filter_map(|item| match item.kind {
            ItemKind::Pickup(id) => Some((&game.items[id], moment.between(item.previous, item.position))),
            ItemKind::Zone { .. } => None,
        });
        // All the light comes first, so that many items need few changes of image.
        for (_, at) in pickups.clone().filter(|(item, _)| item.glows) {
            self.add_shape(art::GLOW, at, 24.0 + 6.0 * pulse, Color32::from_rgb_additive(110, 110, 80));
        }
        for (item, at) in pickups {
            if let Some(sprite) = item.sprite.map(|sprite| sprites.get(sprite)) {
                self.add(&sprite.image, sprite.standing(world.tick, at, moment.up()));
            }
        }
    }

    fn add_laser(&mut self, world: &World, laser: &Laser) {
        let colour =
            if laser.side == Side::Enemy { Color32::from_rgb(255, 70, 140) } else { Color32::from_rgb(80, 200, 255) };
        let (along, centre) = (Vec2::from_degrees(laser.angle), (laser.origin + laser.tip()) * 0.5);
        let mut beam = |region, half_width: f32, tint| {
            self.add(
                art::shapes(),
                Quad::facing(region, centre, vec2(half_width, laser.length * 0.5), along).tinted(tint),
            );
        };
        if !laser.hurts() {
            return beam(art::SOLID, 1.3, colour.gamma_multiply(0.75 + 0.2 * (world.tick as f32 * 0.4).sin()));
        }
        // A slice through the middle of the glow fades to both sides.
        let [left, top, right, bottom] = art::GLOW;
        let slice = [left, top.midpoint(bottom), right, top.midpoint(bottom) + 1];
        let radius = laser.payload.radius.max(2.0);
        beam(slice, radius * 4.0 + 6.0, colour.additive());
        beam(art::SOLID, radius + 1.0, colour);
        beam(art::SOLID, radius * 0.55, Color32::WHITE);
        self.add_shape(art::GLOW, laser.origin, radius * 4.0 + 18.0, Color32::WHITE.additive());
    }

    fn add_hitbox(&mut self, moment: &Moment) {
        let ship = &moment.world.player;
        if ship.held.has(Button::Focus) {
            let (at, radius) =
                (moment.position(&moment.world.ship), ship.hitbox.extent().x.max(ship.hitbox.extent().y));
            self.add_shape(art::RING, at, ship.graze_radius, Color32::from_white_alpha(110));
            self.add_shape(art::DISC, at + ship.hitbox.offset, radius + 2.0, Color32::from_rgb(255, 50, 80));
            self.add_shape(art::DISC, at + ship.hitbox.offset, radius, Color32::WHITE);
        }
    }
}
