//! The pilot that dodges, shoots, collects, and bombs as a last resort.

use curtain_shared::model::Button;

use super::route::{Flyer, Risk, Route};
use super::senses::Senses;
use super::shooter::attack_position;
use super::{Pilot, Skill, trigger};
use crate::danger::{Cave, Threat};
use crate::math::{Dice, Rng, Time, Vec2, vec2};
use crate::world::{Actor, Cue, ItemKind};
use crate::{Buttons, Game, Input, World};

/// Every few ticks it looks at the playfield and picks a route. Keeping to that in between keeps its replays small.
///
/// The run's seed decides which player of its skill it is, and each of its errors, delays and choices.
#[derive(Clone)]
pub struct Bot {
    typical: Senses,
    route: Route,
    /// The threats at its last look, where it expects them at the next.
    seen: Vec<Threat>,
    /// The tick that it expects. Any other means that the run was rewound or handed over, and it starts afresh.
    tick: u32,
    next_look: u32,
    /// When it last hurt an enemy or had none to hurt. The longer ago, the bolder it gets.
    content_at: u32,
}

/// What it weighs routes by.
struct Outlook<'a> {
    flyer: Flyer,
    threats: &'a [Threat],
    cave: Option<Cave>,
    senses: Senses,
    goal: Vec2,
    boldness: f32,
    present: Route,
}

/// For how long the best bot tries a route out.
const TRIAL_TICKS: u32 = 24;
const MOST_TRIALS: usize = 40;
/// A new route has to be this much better than the one that it is on.
const RELUCTANCE: f32 = 2.0;
/// The room that it likes between the ship and a threat.
const MARGIN: f32 = 10.0;
/// The key of the random stream that its habits come from. No tick has this number.
const HABITS: u64 = u64::MAX;

impl Bot {
    pub fn new(skill: Skill) -> Self {
        Self::with(Senses::of(skill), 0)
    }

    fn with(typical: Senses, tick: u32) -> Self {
        Self { typical, route: Route::default(), seen: Vec::new(), tick, next_look: tick, content_at: tick }
    }

    /// Looks, picks a route, and says which of the bomb and slow time it reaches for.
    fn think(&mut self, game: &Game, world: &World) -> Option<Buttons> {
        let senses = self.typical.personal(world.seed().fork(HABITS));
        let mut rng = Rng(world.seed().0.rotate_left(32) ^ u64::from(world.tick));
        let wait = senses.ticks_to_next_look(&mut rng);
        self.next_look = world.tick + wait;
        let flyer = Flyer::of(game, world);
        let mut threats = senses.look(game, world, &flyer, &mut rng);
        if !senses.foresight {
            // It acts on the look before, which is its reaction delay.
            threats.iter_mut().for_each(|threat| *threat = threat.after(wait as f32));
            std::mem::swap(&mut threats, &mut self.seen);
        }
        let outlook = Outlook {
            flyer,
            threats: &threats,
            cave: Cave::of(game, world),
            senses,
            goal: goal(game, world, senses.stance),
            boldness: self.boldness(world),
            present: self.route,
        };
        let (route, hit_in) = outlook.choose(game, world, &mut rng);
        self.route = route;
        if world.player.is_protected() || hit_in > (3 * wait) as f32 || rng.unit() >= senses.nerve {
            return None;
        }
        Some(Buttons::default().with(Button::Bomb, hit_in <= wait as f32).with(Button::Slow, world.slow_time == 0))
    }

    fn boldness(&mut self, world: &World) -> f32 {
        let was_hurt = |enemy: &Actor| enemy.health.hurt_at.unwrap_or(0) >= self.content_at;
        // Nothing is gained by pressing a boss in a survival card.
        let is_spared = |enemy: &Actor| enemy.health.is_spared;
        if world.enemies().next().is_none() || world.enemies().any(|enemy| was_hurt(enemy) || is_spared(enemy)) {
            self.content_at = world.tick;
        }
        (1.0 + (world.tick - self.content_at) as f32 / 150.0).min(5.0)
    }
}

impl Pilot for Bot {
    fn input(&mut self, game: &Game, world: &World) -> Input {
        if world.tick != self.tick || !world.player.has_control() {
            *self = Self::with(self.typical, world.tick);
        }
        self.tick += 1;
        if !world.player.has_control() {
            return Input::default();
        }
        let mut buttons = trigger(game, world);
        if world.tick >= self.next_look
            && let Some(rescue) = self.think(game, world)
        {
            buttons = buttons.with(Button::Bomb, rescue.has(Button::Bomb)).with(Button::Slow, rescue.has(Button::Slow));
        }
        let direction = self.route.step();
        if self.route.ticks == 0 {
            self.route = Route::default();
        }
        Input { buttons, direction, ..Input::default() }
    }
}

impl Outlook<'_> {
    /// A route, with the ticks until it expects to be hit on it.
    fn choose(&self, game: &Game, world: &World, rng: &mut Rng) -> (Route, f32) {
        let is_sound = |route| !self.senses.foresight || try_out(game, world, route) == TRIAL_TICKS;
        let mut best = self.present;
        let mut least = self.rate(best, f32::INFINITY);
        // No other route can beat one that costs this little, unless a trial shows a danger that cannot be seen yet.
        if least.cost <= RELUCTANCE && is_sound(best) {
            return (best, f32::INFINITY);
        }
        let routes = self.flyer.routes(self.goal, rng);
        for route in &routes {
            let risk = self.rate(*route, least.cost);
            if risk.cost < least.cost {
                best = *route;
                least = risk;
            }
        }
        if !self.senses.foresight {
            return (best, least.hit_in);
        }
        if is_sound(best) {
            return (best, f32::INFINITY);
        }
        let all = std::iter::once(self.present).chain(routes);
        let mut rated: Vec<_> = all.map(|route| (route, self.rate(route, f32::INFINITY))).collect();
        rated.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        rated.dedup_by_key(|(route, _)| *route);
        best_by_trial(game, world, &rated)
    }

    /// It stops adding up once the cost has reached `enough`, which spares most of the work on most routes.
    fn rate(&self, route: Route, enough: f32) -> Risk {
        let miss = (self.flyer.end_of(route) - self.goal).abs();
        let reluctance = if route == self.present { 0.0 } else { RELUCTANCE };
        let detour = (miss.x * 0.08 + miss.y * 0.03) * self.boldness + reluctance;
        if detour >= enough {
            return Risk { cost: detour, hit_in: f32::INFINITY };
        }
        let margin = MARGIN + self.senses.error.min(4.0);
        let mut risk = self.flyer.risk(route, self.threats, self.senses.horizon, margin, enough - detour + 1e-3);
        risk.cost += detour;
        if let Some(cave) = &self.cave
            && risk.cost < enough
        {
            risk.cost += self.flyer.cost_of_walls(route, cave, margin);
        }
        risk
    }
}

/// Where it would be if nothing threatened it: at a pickup, in a zone that it needs, or well below its target.
fn goal(game: &Game, world: &World, stance: Vec2) -> Vec2 {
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
    let nearest = in_reach.min_by(|a, b| (*a - ship).length().total_cmp(&(*b - ship).length()));
    nearest.unwrap_or_else(|| {
        attack_position(game, world).clamp(vec2(0.0, field.y * 0.75), vec2(field.x, field.y * 0.95)) + stance
    })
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
    for tick in 0..TRIAL_TICKS {
        world.step(game, Input { buttons: trigger(game, &world), direction: route.step(), ..Input::default() });
        if world.cues.iter().any(|cue| matches!(cue, Cue::HitIgnored(_))) {
            return tick;
        }
    }
    TRIAL_TICKS
}
