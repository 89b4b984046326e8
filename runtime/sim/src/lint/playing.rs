//! What only playing shows: lulls, harmless waves, waits that do not end, and caps.

use std::collections::{BTreeMap, BTreeSet};

use curtain_shared::model::Lint;
use curtain_shared::path;
use curtain_shared::problem::Problem;
use rayon::prelude::*;

use super::Report;
use crate::danger::each_threat;
use crate::game::{EventId, Stage};
use crate::math::passes_within;
use crate::pilot::{Idle, Pilot, Shooter};
use crate::run::play_through;
use crate::world::{Cap, Cue, ItemKind};
use crate::{Game, Input, Progress, Setup, Switch, TICKS_PER_SECOND, World};

/// A stretch with no enemy, bullet or pickup on screen is a lull from this length on.
const LULL: u32 = 10 * TICKS_PER_SECOND;
/// Whatever passes this near to the ship, in pixels, threatens it.
const NEAR: f32 = 96.0;
/// The ticks between two looks for threats.
const GLANCE: u32 = 4;

/// What runs of one stage showed, by event.
#[derive(Default)]
struct Findings {
    /// The longest lull that it ended.
    lulls: BTreeMap<EventId, u32>,
    /// It spawned an enemy while the ship stood still.
    spawned: BTreeSet<EventId>,
    threatening: BTreeSet<EventId>,
    /// It held the stage against a ship that kept shooting.
    stuck: BTreeSet<EventId>,
    caps: Vec<(Cap, u32)>,
}

/// Flies each stage at each difficulty, once shooting and once standing still. It adds to [`lint`](super::lint).
///
/// Once cancelled, it returns what it found in the stages that were complete.
pub fn lint_by_playing(game: &Game, progress: &Progress) -> Vec<Problem> {
    progress.start(game.stages.len() * game.project.settings.difficulties.len().max(1));
    let known = super::lint(game);
    let lint_stage = |stage: &Stage| {
        let mut findings = Findings::default();
        for setup in Setup::for_each_difficulty(game, &stage.name) {
            findings.shoot(game, &setup, progress);
            findings.stand_still(game, &setup, progress);
            progress.advance();
        }
        let mut problems = Vec::new();
        if !progress.is_cancelled() {
            findings.report(&mut Report::new(stage, &mut problems), &known);
        }
        problems
    };
    game.stages.par_iter().flat_map_iter(lint_stage).collect()
}

impl Findings {
    fn shoot(&mut self, game: &Game, setup: &Setup, progress: &Progress) {
        let mut busy_at = 0;
        let caps = fly(game, setup, &mut Shooter, progress, |input, world| {
            let has_pickup = world.items.iter().any(|item| matches!(item.kind, ItemKind::Pickup(_)));
            let has_enemy = world.enemies().any(crate::world::Actor::is_on_screen);
            for cue in &world.cues {
                match *cue {
                    Cue::Spawned(event) if world.tick - busy_at >= LULL => {
                        let longest = self.lulls.entry(event).or_default();
                        *longest = (world.tick - busy_at).max(*longest);
                        busy_at = world.tick;
                    }
                    Cue::Discarded(event) if input.switch == Some(Switch::SkipWait) => _ = self.stuck.insert(event),
                    _ => {}
                }
            }
            if has_enemy || has_pickup || !world.enemy_bullets.is_empty() || !world.player.has_control() {
                busy_at = world.tick;
            }
        });
        self.caps.extend(caps);
    }

    fn stand_still(&mut self, game: &Game, setup: &Setup, progress: &Progress) {
        let caps = fly(game, setup, &mut Idle, progress, |_, world| {
            for cue in &world.cues {
                if let Cue::Spawned(event) = cue {
                    self.spawned.insert(*event);
                }
            }
            if world.tick.is_multiple_of(GLANCE) {
                each_threat(game, world, |threat| {
                    let from = threat.position - world.ship_position();
                    if passes_within(from, from + threat.velocity * GLANCE as f32, threat.radius + NEAR) {
                        self.threatening.extend(threat.generator);
                    }
                });
            }
        });
        self.caps.extend(caps);
    }

    fn report(&self, report: &mut Report, known: &[Problem]) {
        for (&event, ticks) in &self.lulls {
            let seconds = ticks / TICKS_PER_SECOND;
            let text =
                format!("comes after {seconds} seconds with nothing to do. Move it down, or add a wave before it.");
            report.warn(event, Lint::LongLull, &text);
        }
        // A run that met a cap has not shown all that its waves do.
        let harmless = if self.caps.is_empty() { &self.spawned - &self.threatening } else { BTreeSet::new() };
        for event in harmless {
            let text = "never threatens a ship that stands still where it starts. Have it aim, or move it inwards.";
            report.warn(event, Lint::Harmless, text);
        }
        for &event in &self.stuck {
            let path = report.path(event);
            if !known.iter().any(|problem| problem.path == path) {
                let text = "held the stage although the first ship kept shooting. Check that this ship can destroy \
                            its enemies, or have them leave.";
                report.warn(event, Lint::MayNeverEnd, text);
            }
        }
        for (index, (cap, tick)) in self.caps.iter().enumerate() {
            if self.caps[..index].iter().all(|(earlier, _)| earlier != cap) {
                let text = format!("{cap} That was in tick {tick}: have the waves there fire or summon less.");
                report.problems.push(Problem::warning(path!["stages", report.stage.name.as_str()], text));
            }
        }
    }
}

/// Plays a stage with a shielded ship, and returns the caps that it met, with their ticks.
fn fly(
    game: &Game,
    setup: &Setup,
    pilot: &mut dyn Pilot,
    progress: &Progress,
    mut watch: impl FnMut(Input, &World),
) -> Vec<(Cap, u32)> {
    let mut caps = Vec::new();
    let Ok(mut world) = World::new(game, setup) else { return caps };
    play_through(game, &mut world, pilot, |input, world| {
        watch(input, world);
        caps.extend(world.results.caps[caps.len()..].iter().map(|cap| (*cap, world.tick)));
        // Past a cap the run is slow, and no longer the stage as it was written.
        caps.is_empty() && !progress.is_cancelled()
    });
    caps
}
