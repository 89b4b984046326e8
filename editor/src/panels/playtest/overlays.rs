//! What is drawn over the game for those who make it: trails, paths, hitboxes, states and the heat map.

use curtain_runtime::danger::HeatMap;
use curtain_runtime::math::{Shape, Vec2, vec2};
use curtain_runtime::world::Actor;
use curtain_runtime::{Game, World};
use curtain_view::art;
use curtain_view::scene::{Moment, Quad, Scene};
use curtain_view::screen::Screen;
use egui::{Align2, Color32, Painter, Rect, StrokeKind, Ui};

use crate::context::Context;
use crate::playtest::Mode;
use crate::widgets::pill;
use crate::widgets::theme::{OVER_ART, PLATE};

#[derive(Default)]
pub struct Overlays {
    trails: KeptScene<(u64, u32)>,
    heat: KeptScene<(u64, u32)>,
}

/// A scene that is slow to make, with the moment that it was made for.
#[derive(Default)]
pub struct KeptScene<Key>(Option<(Key, Scene)>);

impl<Key: PartialEq> KeptScene<Key> {
    pub fn of(&mut self, key: Key, make: impl FnOnce() -> Scene) -> Scene {
        self.0.take_if(|(known, _)| *known != key);
        self.0.get_or_insert_with(|| (key, make())).1.clone()
    }
}

const TRAIL_TICKS: u32 = 36;
const MOST_TRAIL_DOTS: usize = 30_000;
const MOST_LABELS: usize = 60;

impl Overlays {
    pub fn paint(&mut self, ui: &Ui, cx: &Context, screen: &Screen, moment: &Moment) {
        let Moment { game, world, .. } = *moment;
        let painter = screen.painter(ui);
        let key = cx.playtest.runner.moment_key();
        if cx.options.heat_map {
            screen.paint_in_field(&painter, self.heat.of(key, || heat(game, world)));
        }
        if cx.options.trails
            && cx.playtest.mode() == Mode::Paused
            && let Some(run) = cx.playtest.runner.run()
        {
            let scene = self.trails.of(key, || trails(world, run.end(), |world, tick| run.advance(world, tick)));
            screen.paint_in_field(&painter, scene);
        }
        let is_selected = |actor: &Actor| {
            let placed = actor.kin.generator.map(|event| world.stage(game).event_id(event));
            placed.is_some_and(|id| cx.workspace.selection.contains(id) || cx.workspace.wave.as_deref() == Some(id))
        };
        for enemy in world.enemies().take(MOST_LABELS * 4) {
            let rect = rect_around(screen, moment.position(enemy), enemy.look.half);
            if is_selected(enemy) {
                painter.rect_stroke(rect.expand(2.0), 3.0, (1.5, OVER_ART.accent), StrokeKind::Outside);
            }
            if cx.options.paths || is_selected(enemy) && cx.workspace.path.is_none() {
                paint_path(&painter, screen, moment, enemy);
            }
        }
        if cx.options.hitboxes {
            paint_hitboxes(&painter, screen, moment);
        }
        if cx.options.states {
            paint_states(&painter, screen, moment);
        }
    }
}

fn rect_around(screen: &Screen, centre: Vec2, half: Vec2) -> Rect {
    Rect::from_two_pos(screen.from_playfield(centre - half), screen.from_playfield(centre + half))
}

/// Dots where bullets and enemies go next, until the tick `end`. `advance` steps a world on to a tick.
pub fn trails(from: &World, end: u32, advance: impl Fn(&mut World, u32)) -> Scene {
    let mut scene = Scene::default();
    let mut world = from.clone();
    for ahead in (3..=TRAIL_TICKS).step_by(3).take_while(|ahead| from.tick + ahead <= end) {
        advance(&mut world, from.tick + ahead);
        let fade = 1.0 - ahead as f32 / (TRAIL_TICKS as f32 * 1.3);
        for bullet in world.enemy_bullets.iter().take(MOST_TRAIL_DOTS.saturating_sub(scene.quads.len())) {
            scene.add_shape(art::DISC, bullet.position, 1.5, Color32::WHITE.gamma_multiply(fade * 0.7));
        }
        for enemy in world.enemies() {
            scene.add_shape(art::DISC, enemy.position, 2.5, OVER_ART.enemies.gamma_multiply(fade));
        }
    }
    scene
}

/// Red where it is deadly, with a green dot on each safe spot.
fn heat(game: &Game, world: &World) -> Scene {
    let map = HeatMap::of(game, world);
    let mut scene = Scene::default();
    let cell = vec2(world.field().x / map.columns as f32, world.field().y / map.rows as f32);
    for (index, value) in map.values.iter().enumerate() {
        let centre = vec2(((index % map.columns) as f32 + 0.5) * cell.x, ((index / map.columns) as f32 + 0.5) * cell.y);
        if *value > 0.0 {
            let colour = OVER_ART.waiting.lerp_to_gamma(Color32::RED, *value).gamma_multiply(0.2 + 0.35 * value);
            scene.add(art::shapes(), Quad::upright(art::SOLID, centre, cell * 0.5).tinted(colour));
        } else {
            scene.add_shape(art::DISC, centre, 1.4, OVER_ART.good.gamma_multiply(0.75));
        }
    }
    scene
}

fn paint_path(painter: &Painter, screen: &Screen, moment: &Moment, enemy: &Actor) {
    let curve = moment.world.path_of(moment.game, enemy);
    painter.line(
        curve.into_iter().map(|at| screen.from_playfield(at)).collect(),
        (1.0, OVER_ART.accent.gamma_multiply(0.6)),
    );
}

pub fn paint_shape(painter: &Painter, screen: &Screen, owner: Vec2, shape: &Shape, colour: Color32) {
    let rect = rect_around(screen, owner + shape.offset, shape.extent());
    if shape.half == Vec2::ZERO {
        painter.circle_stroke(rect.center(), rect.width() / 2.0, (1.0, colour));
    } else {
        painter.rect_stroke(rect, 0.0, (1.0, colour), StrokeKind::Middle);
    }
}

/// The same for a shape whose owner is turned by the angle of the unit step `by`.
pub fn paint_turned_shape(painter: &Painter, screen: &Screen, owner: Vec2, by: Vec2, shape: &Shape, colour: Color32) {
    if shape.half == Vec2::ZERO {
        return paint_shape(painter, screen, owner, &shape.turned(by), colour);
    }
    let Vec2 { x, y } = shape.half;
    let corners = [vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)];
    let corners = corners.map(|corner| screen.from_playfield(owner + (shape.offset + corner).turned(by)));
    painter.add(egui::Shape::closed_line(corners.to_vec(), (1.0, colour)));
}

pub fn paint_hitboxes(painter: &Painter, screen: &Screen, moment: &Moment) {
    let Moment { game, world, .. } = *moment;
    for actor in world.actors.iter() {
        for shape in actor.body(game) {
            paint_turned_shape(painter, screen, moment.position(actor), moment.rotation(actor), &shape, OVER_ART.error);
        }
    }
    let ship = moment.position(&world.ship);
    paint_shape(painter, screen, ship, &world.player.hitbox, OVER_ART.good);
    paint_shape(
        painter,
        screen,
        ship,
        &Shape { radius: world.player.graze_radius, ..Shape::default() },
        OVER_ART.good.gamma_multiply(0.4),
    );
    screen.paint_in_field(painter, Scene::of_hit_areas(moment));
}

fn paint_states(painter: &Painter, screen: &Screen, moment: &Moment) {
    let Moment { game, world, .. } = *moment;
    for enemy in world.enemies().take(MOST_LABELS) {
        let below = rect_around(screen, moment.position(enemy), enemy.look.half).center_bottom();
        let text = format!("{} {:.0}", enemy.state(game).name, enemy.health.hp.ceil());
        pill(painter, below, Align2::CENTER_TOP, &text, PLATE, Color32::WHITE);
    }
    let counts = format!(
        "{} enemies, {} bullets, {} shots",
        world.enemies().count(),
        world.enemy_bullets.len(),
        world.ship_bullets.len()
    );
    pill(painter, screen.rect.right_top() + egui::vec2(-4.0, 34.0), Align2::RIGHT_TOP, &counts, PLATE, Color32::WHITE);
}
