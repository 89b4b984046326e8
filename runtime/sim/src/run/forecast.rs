//! Running a stage to its end without a person, past waits that would never end.

use std::collections::BTreeMap;

use curtain_shared::limits::RUN_TICKS;

use super::{Run, Span};
use crate::game::{EventId, Nanorows};
use crate::math::Time;
use crate::pilot::Pilot;
use crate::world::{Cue, StageState};
use crate::{Game, Input, Setup, Switch, World};

/// A wait in which nothing is hurt, spawned or gone for this long, and no card's time runs, counts as never ending.
pub const STALL_TICKS: u32 = 30 * 60;
/// So does one that lasts this long, whatever happens in it.
const LONGEST_WAIT: u32 = 10 * 60 * 60;

/// Tells when the stage has stopped getting anywhere.
#[derive(Clone, Default)]
pub(super) struct Watchdog {
    progress: Option<(usize, u32, u32, u32)>,
    progress_at: u32,
    held_since: u32,
}

impl Watchdog {
    pub fn since(tick: u32) -> Self {
        Self { progress_at: tick, held_since: tick, ..Self::default() }
    }

    /// Has the input skip the wait, if the stage has stalled.
    pub fn unstick(&mut self, game: &Game, world: &World, input: Input) -> Input {
        if self.is_stalled(game, world) { Input { switch: Some(Switch::SkipWait), ..input } } else { input }
    }

    /// Whether the next input has to skip the wait.
    fn is_stalled(&mut self, game: &Game, world: &World) -> bool {
        let scroll = &world.scroll;
        let results = &world.results;
        if scroll.state() == StageState::Scrolling && !scroll.is_at_end() {
            self.progress_at = world.tick;
            self.held_since = world.tick;
            return false;
        }
        // Only the wave's own enemies count, or a boss that summons for ever would never seem stuck.
        let own = world.enemies().filter(|enemy| enemy.kin.parent.is_none());
        let (count, hurt_at) =
            own.fold((0, 0), |(count, latest), enemy| (count + 1, enemy.health.hurt_at.unwrap_or(0).max(latest)));
        let progress = Some((scroll.generators_done(), count, hurt_at, results.lives_lost));
        if progress != self.progress || world.has_timed_card(game) {
            self.progress = progress;
            self.progress_at = world.tick;
        }
        let spawns_to_come = scroll.active.iter().any(crate::world::ActiveGenerator::has_more);
        world.tick - self.progress_at >= STALL_TICKS && !spawns_to_come || world.tick - self.held_since >= LONGEST_WAIT
    }
}

pub(super) fn can_go_on(game: &Game, world: &World) -> bool {
    !world.is_over() && world.tick < RUN_TICKS && !is_adrift(game, world)
}

/// Whether nothing is active and nothing can come any more, as when the scroll speed is 0.
fn is_adrift(game: &Game, world: &World) -> bool {
    let stage = world.stage(game);
    let is_idle = world.player.has_control() && world.scroll.active.is_empty() && world.scroll.warning == Time::ZERO;
    // The stage is won once the items that are on their way have come.
    if world.scroll.generators_left == 0 {
        return false;
    }
    let only_ground_left = world.scroll.has_passed_all(stage) && world.scroll.is_map_at_rest(stage);
    // The bottom row fires without any scrolling, one tick after the ship arrives.
    is_idle
        && (world.scroll.speed == 0 && !world.scroll.has_event_due(stage) || only_ground_left)
        && !world.cues.iter().any(|cue| matches!(cue, Cue::Discarded(_)))
}

impl Run {
    /// Lets a pilot play on until the stage ends, skipping each wait that never would.
    ///
    /// `go_on` is asked after every tick, and can stop it. With `shield`, nothing hurts the ship.
    pub fn finish(&mut self, pilot: &mut dyn Pilot, shield: bool, mut go_on: impl FnMut(&Self) -> bool) {
        let mut watchdog = Watchdog::since(self.end());
        while can_go_on(&self.game, &self.head) && go_on(self) {
            self.push(watchdog.unstick(
                &self.game,
                &self.head,
                Input { shield, ..pilot.input(&self.game, &self.head) },
            ));
        }
    }
}

/// Lets a pilot play until the stage ends or stops getting anywhere. `go_on` sees each tick's result, and can stop it.
pub fn play_out(game: &Game, world: &mut World, pilot: &mut dyn Pilot, mut go_on: impl FnMut(Input, &World) -> bool) {
    let mut watchdog = Watchdog::since(world.tick);
    while can_go_on(game, world) && !watchdog.is_stalled(game, world) {
        let input = pilot.input(game, world);
        world.step(game, input);
        if !go_on(input, world) {
            return;
        }
    }
}

/// As [`Run::finish`] with a shield, for those who need no history.
pub fn play_through(
    game: &Game,
    world: &mut World,
    pilot: &mut dyn Pilot,
    mut go_on: impl FnMut(Input, &World) -> bool,
) {
    let mut watchdog = Watchdog::since(world.tick);
    while can_go_on(game, world) {
        let input = watchdog.unstick(game, world, Input { shield: true, ..pilot.input(game, world) });
        world.step(game, input);
        if !go_on(input, world) {
            return;
        }
    }
}

/// The input that takes a world towards a row with its waits skipped, or `None` once the next tick would reach it.
pub fn rush_input(game: &Game, world: &World, row: Nanorows) -> Option<Input> {
    let next = world.scroll.stage_y - world.scroll.speed.abs() * 1000;
    let is_held = world.scroll.state() != StageState::Scrolling;
    let is_there = world.player.has_control() && !is_held && (next <= row || world.scroll.is_at_end());
    let can_get_there = can_go_on(game, world) && world.scroll.speed != 0;
    let switch = is_held.then_some(Switch::SkipWait);
    (!is_there && can_get_there).then_some(Input { shield: true, switch, ..Input::default() })
}

/// How long a generator can hold the stage, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaitRange {
    /// If each enemy dies as soon as it is on screen. `None` if even that does not end it.
    pub shortest: Option<u32>,
    /// If none is ever shot. `None` if they never leave.
    pub longest: Option<u32>,
}

/// The range of every generator, from two more runs. `go_on` can stop them.
pub fn wait_ranges(game: &Game, setup: &Setup, go_on: impl Fn() -> bool) -> BTreeMap<EventId, WaitRange> {
    let mut ranges: BTreeMap<EventId, WaitRange> = BTreeMap::new();
    for kills in [true, false] {
        let Ok(mut world) = World::new(game, setup) else { break };
        let mut watchdog = Watchdog::default();
        let mut fired = BTreeMap::new();
        while can_go_on(game, &world) && go_on() {
            let skips = watchdog.is_stalled(game, &world);
            // No player can cut short a survival card, or a boss's way to its next.
            let can_kill = kills && !world.enemies().any(|enemy| enemy.health.is_spared);
            let switch = if skips { Some(Switch::SkipWait) } else { can_kill.then_some(Switch::KillAll) };
            world.step(game, Input { shield: true, switch, ..Input::default() });
            for cue in &world.cues {
                match *cue {
                    Cue::Fired(event) => _ = fired.insert(event, world.tick),
                    Cue::Discarded(event) => {
                        let range = ranges.entry(event).or_default();
                        let end = if kills { &mut range.shortest } else { &mut range.longest };
                        *end = if skips { None } else { Some(world.tick - fired[&event]) };
                    }
                    _ => {}
                }
            }
        }
    }
    ranges
}

impl Span {
    /// The range of the whole wait, from those of the generators that hold it.
    pub fn range(&self, ranges: &BTreeMap<EventId, WaitRange>) -> Option<WaitRange> {
        let longer = |a: Option<u32>, b: Option<u32>| Some(a?.max(b?));
        let all = self.holders.iter().filter_map(|event| ranges.get(event).copied());
        all.reduce(|a, b| WaitRange { shortest: longer(a.shortest, b.shortest), longest: longer(a.longest, b.longest) })
    }
}
