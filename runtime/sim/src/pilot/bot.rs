//! The pilot that dodges, shoots, collects, and bombs as a last resort.

use curtain_shared::model::Button;

use super::route::{Flyer, Risk, Route};
use super::shooter::{attack_position, trigger};
use super::{Pilot, Skill};
use crate::danger::{Cave, Threat, each_threat};
use crate::math::{Dice, Rng, Time, Vec2, vec2};
use crate::world::{Cue, ItemKind};
use crate::{Game, Input, World};

/// Every few ticks it looks at the playfield and picks a route. Keeping to that in between keeps its replays small.
pub struct Bot {
    senses: Senses,
    route: Route,
    /// The threats at its last look.
    seen: Vec<Threat>,
    /// The tick that it expects. Any other means that the run was rewound or handed over, and it starts afresh.
    tick: u32,
    next_look: u32,
    /// When it last hurt an enemy or had none to hurt. The longer ago, the bolder it gets.
    content_at: u32,
}

#[derive(Clone, Copy)]
struct Senses {
    /// The ticks between two looks.
    interval: u32,
    /// It misjudges each threat's place by up to this many pixels.
    error: f32,
    /// How many ticks ahead it follows what it sees.
    horizon: f32,
    /// How many threats it can keep in mind.
    attention: usize,
    /// It reacts at once, and tries routes in a copy of the world, so it knows the shots and random draws to come.
    foresight: bool,
}

/// For how long the best bot tries a route out.
const TRIAL_TICKS: u32 = 24;
const MOST_TRIALS: usize = 40;
/// A new route has to be this much better than the one that it is on.
const RELUCTANCE: f32 = 2.0;

impl Bot {
    pub fn new(skill: Skill) -> Self {
        let (interval, error, horizon, attention) = match skill {
            Skill::Novice => (16, 9.0, 45.0, 16),
            Skill::Average => (10, 5.0, 60.0, 40),
            Skill::Expert => (6, 2.0, 90.0, 96),
            Skill::Best => (4, 0.0, 150.0, 160),
        };
        Self::with(Senses { interval, error, horizon, attention, foresight: skill == Skill::Best }, 0)
    }

    fn with(senses: Senses, tick: u32) -> Self {
        Self { senses, route: Route::default(), seen: Vec::new(), tick, next_look: tick, content_at: tick }
    }

    /// Picks a route, and returns the ticks until it expects to be hit on it.
    fn plan(&mut self, game: &Game, world: &World) -> f32 {
        let flyer = Flyer::of(game, world);
        let mut rng = Rng(world.tick.into());
        let threats = self.look(game, world, &flyer, &mut rng);
        if world.enemies().any(|enemy| enemy.health.hurt_at.unwrap_or(0) >= self.content_at)
            || world.enemies().next().is_none()
        {
            self.content_at = world.tick;
        }
        let boldness = (1.0 + (world.tick - self.content_at) as f32 / 150.0).min(5.0);
        let goal = goal(game, world);
        let cave = Cave::of(game, world);
        let rate = |route: Route| {
            let margin = 10.0 + self.senses.error;
            let mut risk = flyer.risk(route, &threats, self.senses.horizon, margin);
            if let Some(cave) = &cave {
                risk.cost += flyer.cost_of_walls(route, cave, margin);
            }
            let miss = (flyer.end_of(route) - goal).abs();
            let reluctance = if route == self.route { 0.0 } else { RELUCTANCE };
            (route, Risk { cost: risk.cost + (miss.x * 0.08 + miss.y * 0.03) * boldness + reluctance, ..risk })
        };
        let mut rated = vec![rate(self.route)];
        // No other route can beat one that costs this little, unless a trial shows a danger that cannot be seen yet.
        let is_settled = rated[0].1.cost <= RELUCTANCE
            && (!self.senses.foresight || try_out(game, world, self.route) == TRIAL_TICKS);
        if is_settled {
            return f32::INFINITY;
        }
        rated.extend(flyer.routes(goal, &mut rng).into_iter().map(rate));
        rated.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        rated.dedup_by_key(|(route, _)| *route);
        let (route, hit_in) =
            if self.senses.foresight { best_by_trial(game, world, &rated) } else { (rated[0].0, rated[0].1.hit_in) };
        self.route = route;
        hit_in
    }

    /// The most pressing threats. Without foresight they are those of the look before, which is its reaction delay.
    fn look(&mut self, game: &Game, world: &World, flyer: &Flyer, rng: &mut Rng) -> Vec<Threat> {
        let Senses { interval, error, horizon, attention, foresight } = self.senses;
        let mut near = Vec::new();
        each_threat(game, world, |threat| {
            let time = flyer.time_to(&threat);
            if time < horizon {
                near.push((time, threat));
            }
        });
        // A stable sort, so that equal times give the same choice with any version of the library.
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let threats = near.into_iter().take(attention).map(|(_, threat)| threat);
        if foresight {
            return threats.collect();
        }
        let guess = |threat: Threat| Threat { position: threat.position + rng.within(error), ..threat };
        std::mem::replace(&mut self.seen, threats.map(guess).map(|threat| threat.after(interval as f32)).collect())
    }
}

impl Pilot for Bot {
    fn input(&mut self, game: &Game, world: &World) -> Input {
        if world.tick != self.tick || !world.player.has_control() {
            *self = Self::with(self.senses, world.tick);
        }
        self.tick += 1;
        if !world.player.has_control() {
            return Input::default();
        }
        let mut buttons = trigger(game, world);
        if world.tick >= self.next_look {
            self.next_look = world.tick + self.senses.interval;
            let hit_in = self.plan(game, world);
            let is_within =
                |looks: u32| hit_in <= (looks * self.senses.interval) as f32 && !world.player.is_protected();
            buttons = buttons.with(Button::Bomb, is_within(1)).with(Button::Slow, is_within(3) && world.slow_time == 0);
        }
        let direction = self.route.step();
        if self.route.ticks == 0 {
            self.route = Route::default();
        }
        Input { buttons, direction, ..Input::default() }
    }
}

/// Where it would be if nothing threatened it: at a pickup, in a zone that it needs, or well below its target.
fn goal(game: &Game, world: &World) -> Vec2 {
    let ship = world.ship_position();
    let field = world.field();
    let needs_zone = world.player.charge.rules.is_some_and(|rules| {
        rules.zone_delay > 0 && !rules.from_holding && world.player.charge.points < rules.limit / 2
    });
    let wanted = world.items.iter().filter(|item| needs_zone || matches!(item.kind, ItemKind::Pickup(_)));
    let in_reach = wanted
        .filter(|item| !item.is_bound_for_ship())
        .map(|item| item.position)
        .filter(|at| (field.y * 0.45..field.y).contains(&at.y));
    in_reach
        .min_by(|a, b| (*a - ship).length().total_cmp(&(*b - ship).length()))
        .unwrap_or_else(|| attack_position(game, world).clamp(vec2(0.0, field.y * 0.75), vec2(field.x, field.y * 0.95)))
}

/// The first route that comes through a trial, or else the one that lasts longest, with the ticks until its hit.
fn best_by_trial(game: &Game, world: &World, rated: &[(Route, Risk)]) -> (Route, f32) {
    let mut best = (rated[0].0, 0);
    // The first few are much alike, so the later tries reach farther down the list.
    let spread = (0..MOST_TRIALS).map(|nth| nth + nth * nth / 24);
    for (route, _) in spread.map_while(|index| rated.get(index)) {
        match try_out(game, world, *route) {
            lasts if lasts == TRIAL_TICKS => return (*route, f32::INFINITY),
            lasts if lasts > best.1 => best = (*route, lasts),
            _ => {}
        }
    }
    (best.0, best.1 as f32 + 1.0)
}

/// How many ticks the ship really lasts on a route, up to the length of a trial.
fn try_out(game: &Game, world: &World, mut route: Route) -> u32 {
    let mut world = world.clone();
    world.player.invincible = true;
    world.player.grace = Time::ZERO;
    let is_hit = |_: &u32| {
        world.step(game, Input { buttons: trigger(game, &world), direction: route.step(), ..Input::default() });
        world.cues.iter().any(|cue| matches!(cue, Cue::HitIgnored(_)))
    };
    (0..TRIAL_TICKS).find(is_hit).unwrap_or(TRIAL_TICKS)
}
