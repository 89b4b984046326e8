//! Whole ticks of the simulation, and preparing their picture.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use curtain_runtime::world::bullets::instruction_sets;
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::model::Button;
use curtain_view::scene::{Moment, Scene};

use crate::measure::{best_time, repeats, time};
use crate::report::{self, Figure, Report};
use crate::{Outcome, projects};

/// The ticks of one measurement.
const BATCH: u32 = 60;

pub fn plain(report: &mut Report) -> Outcome {
    [10_000, 100_000].into_iter().try_for_each(|count| against_bare_loop(report, count, "plain", "", 2.0))
}

pub fn steered(report: &mut Report) -> Outcome {
    let kinds = [("turning", "turn: 0.2"), ("accelerating", "acceleration: 0.01"), ("homing", "homing: 0.2")];
    for (kind, fields) in kinds {
        [10_000, 100_000].into_iter().try_for_each(|count| against_bare_loop(report, count, kind, fields, 10.0))?;
    }
    Ok(())
}

fn against_bare_loop(report: &mut Report, count: u32, kind: &str, fields: &str, target: f64) -> Outcome {
    let mut play = Play::storm(count, fields)?;
    let mut columns = [408.0, 312.0, 0.01, 0.02].map(|number| vec![number; count as usize]);
    for (set, level) in instruction_sets() {
        play.world.enemy_bullets.use_instructions(level);
        let (mut ours, mut bare) = (f64::MAX, f64::MAX);
        for _ in repeats() {
            ours = ours.min(play.tick_time().as_secs_f64() / play.world.enemy_bullets.len() as f64);
            let batch = time(|| (0..BATCH).for_each(|_| _ = black_box(bare_loop(black_box(&mut columns)))));
            bare = bare.min(batch.as_secs_f64() / f64::from(count * BATCH));
        }
        let (live, each, bare_each) = (play.world.enemy_bullets.len(), Figure::Seconds(ours), Figure::Seconds(bare));
        let work = format!("A tick with {live} {kind} bullets, {set}: {each} each, to the bare loop's {bare_each}");
        let target = if kind == "plain" && set.starts_with("AVX") { 1.5 } else { target };
        report.at_most(&work, Figure::Ratio(ours / bare), Figure::Ratio(target));
    }
    let met_the_ship = play.world.results.grazes > 0 && play.world.results.hits_ignored > 0;
    if met_the_ship { Ok(()) } else { Err("The bullets missed the ship.".into()) }
}

/// Moves each bullet, and counts those outside and those near the ship. On x86-64 it compiles to SSE2.
#[inline(never)]
#[allow(clippy::needless_bitwise_bool, clippy::manual_range_contains, reason = "it must have no branches")]
fn bare_loop([xs, ys, vxs, vys]: &mut [Vec<f32>; 4]) -> (u32, u32) {
    let (mut outside, mut near) = (0, 0);
    for ((x, y), (vx, vy)) in xs.iter_mut().zip(ys).zip(vxs.iter().zip(&*vys)) {
        let (new_x, new_y) = (*x + vx, *y + vy);
        *x = new_x;
        *y = new_y;
        outside += u32::from((new_x < 0.0) | (new_x > 816.0) | (new_y < 0.0) | (new_y > 624.0));
        let (dx, dy) = (new_x - 408.0, new_y - 562.0);
        near += u32::from(dx * dx + dy * dy < 400.0);
    }
    (outside, near)
}

pub fn shots(report: &mut Report) -> Outcome {
    let measure = |scale| -> Outcome<_> {
        let mut play = Play::gallery(scale)?;
        let best = repeats().map(|_| play.tick_time()).min().unwrap_or_default();
        Ok((best, format!("{} shots against {} enemies", play.world.ship_bullets.len(), play.world.enemies().count())))
    };
    let ((usual, work), (larger, more_work)) = (measure(1)?, measure(4)?);
    report.at_most(&format!("A tick with {work}"), usual, Duration::from_micros(32));
    let growth = Figure::Ratio(larger.div_duration_f64(usual));
    report.at_most(
        &format!("The same with {more_work}, where their product would give 16×"),
        growth,
        Figure::Ratio(5.0),
    );
    Ok(())
}

pub fn items(report: &mut Report) -> Outcome {
    let Play { game, world: start, .. } = Play::storm(10_000, "")?;
    let bomb = Input { buttons: [Button::Bomb].into_iter().collect(), ..Input::default() };
    // Each tick's own best time, from the cancel to the last item.
    let mut best: Vec<Duration> = Vec::new();
    for _ in repeats() {
        let mut world = start.clone();
        for tick in 0.. {
            let took = time(|| world.step(&game, bomb));
            match best.get_mut(tick) {
                Some(best) => *best = took.min(*best),
                None => best.push(took),
            }
            if world.items.is_empty() {
                break;
            }
        }
        if world.results.score < start.results.score + 10 * start.enemy_bullets.len() as u64 {
            return Err("Not every bullet was collected.".into());
        }
    }
    let work = format!("Cancelling {} bullets into items, and collecting them: a tick", start.enemy_bullets.len());
    let target = Duration::from_micros(200);
    report.at_most(&work, best.iter().sum::<Duration>() / best.len() as u32, target);
    report.at_most("The slowest of those ticks", best.iter().max().copied().unwrap_or_default(), target);
    Ok(())
}

pub fn demo(report: &mut Report) -> Outcome {
    const TICKS: u32 = 2200;
    let work = "A tick of the imported demo stage, over its first 2,200";
    let Some(samples) = std::env::var_os("CURTAIN_SAMPLES") else {
        report::skip(work, "CURTAIN_SAMPLES");
        return Ok(());
    };
    let game = Game::compile(&projects::import(&Path::new(&samples).join("rpgmaker-demo"))?);
    let start = World::new(&game, &Setup { invincible: true, ..Setup::for_stage("map002") })?;
    let best = best_time(|| {
        let mut world = start.clone();
        (0..TICKS).for_each(|_| world.step(&game, Input::default()));
        world
    });
    report.at_most(work, best / TICKS, Duration::from_micros(1));
    Ok(())
}

pub fn scene(report: &mut Report) -> Outcome {
    for (sprite, kind) in [("orb_cyan", "round"), ("rice_violet", "pointed")] {
        let Play { game, world, .. } = Play::storm(100_000, &format!("sprite: {sprite:?}"))?;
        let best = best_time(|| Scene::of_world(&Moment { progress: 0.5, ..Moment::still(&game, &world) }));
        let work = format!("Preparing a frame with {} {kind} bullets", world.enemy_bullets.len());
        report.at_most(&work, best, Duration::from_micros(1500));
    }
    Ok(())
}

/// A stage that has settled, so that as many bullets leave as are fired. Its ship is invincible.
pub struct Play {
    pub game: Game,
    world: World,
    input: Input,
}

impl Play {
    /// One enemy in the middle fires spinning rings, enough to keep about this many bullets alive.
    pub fn storm(bullets: u32, fields: &str) -> Outcome<Self> {
        let with_ring = |count: usize| {
            let class = format!(
                r#"values: {{"sprite": "gunner"}}, states: {{"a": (move: ToPoint(x: 408, y: 250, speed: 20), emitters:
                    [(shape: Arc(count: {count}, width: 360), period: 4, spin: 0.37, bullet: (speed: 2, {fields}))])}}"#
            );
            Self::settled(816, &class, 1, "")
        };
        let trial = with_ring(200)?.world.enemy_bullets.len();
        with_ring((200 * bullets as usize).div_ceil(trial))
    }

    /// The ship fires walls of shots into a field of drifting enemies that outlast them, one in nine
    /// with a turret that turns. `scale` widens all of it.
    pub fn gallery(scale: u32) -> Outcome<Self> {
        let class = r#"values: {"sprite": "smallfry", "hp": 1e9, "hitbox_w": 16, "hitbox_h": 16},
            parts: {"gun": (class: "cannon", y: 12, present: "i % 9 == 0", overrides: {"hp": 1e9, "period": 1e6})}, states: {
            "enter": (move: Teleport(x: "random(20, sw - 20)", y: "random(20, 300)"), on: [(when: After(2), go: "drift")]),
            "drift": (move: Orbit(around: Here, radius: 10))}"#;
        let guns = format!("(shape: Line(count: {}, length: {}), period: 1, button: Shoot)", 73 * scale, 800 * scale);
        Self::settled(816 * scale, class, 450 * scale, &guns)
    }

    fn settled(width: u32, class: &str, enemies: u32, guns: &str) -> Outcome<Self> {
        let stage = format!(
            r#"Stage(rows: 20, events: [
                (id: "a", at: (8.5, 20), kind: Generator(class: "it", count: {enemies}, period: 0))])"#
        );
        let ship = format!(
            r#"Ship(bomb: (class: "dud", into: "spark"),
                behaviour: (values: {{"sprite": "ship_gun", "angle": 270, "bullet_speed": 10}}, emitters: [{guns}]))"#
        );
        let files = [
            ("classes/it.ron", &*format!("Class({class})")),
            ("stages/a.ron", &stage),
            ("ships/a.ron", &ship),
            ("classes/dud.ron", "Class()"),
        ];
        let game = Game::compile(&projects::from_files(width, &files)?);
        let mut world = World::new(&game, &Setup { invincible: true, ..Setup::default() })?;
        let input = Input { buttons: [Button::Shoot].into_iter().collect(), ..Input::default() };
        (0..1000).for_each(|_| world.step(&game, input));
        Ok(Self { game, world, input })
    }

    fn tick_time(&mut self) -> Duration {
        time(|| (0..BATCH).for_each(|_| self.world.step(&self.game, self.input))) / BATCH
    }
}
