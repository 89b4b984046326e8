//! A world as plain data, for other programs: one line of a trace, and the results of a run.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::as_rows;
use crate::math::within_turn;
use crate::world::{Outcome, Results, StageState};
use crate::{Game, World};

#[derive(Serialize)]
pub struct TraceLine<'a> {
    tick: u32,
    state: StageState,
    stage_y: f64,
    map_y: f64,
    active: Vec<&'a str>,
    bullets: usize,
    fired: u64,
    ship: ShipLine,
    enemies: Vec<EnemyLine<'a>>,
    variables: BTreeMap<&'a str, f64>,
}

#[derive(Serialize)]
struct ShipLine {
    x: f32,
    y: f32,
    lives: u32,
    bombs: u32,
    charge: u32,
    control: bool,
}

#[derive(Serialize)]
struct EnemyLine<'a> {
    generator: Option<&'a str>,
    class: &'a str,
    x: f32,
    y: f32,
    hp: f32,
    state: &'a str,
    /// Its name in its owner's class.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<&'a str>,
    /// The direction of its front, once it has turned.
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<f64>,
}

impl<'a> TraceLine<'a> {
    pub fn of(game: &'a Game, world: &World) -> Self {
        let stage = world.stage(game);
        let player = &world.player;
        let framing = stage.field.framing(0.0);
        let at = framing.to_screen(world.ship_position());
        let enemy_line = |enemy: &crate::world::Actor| EnemyLine {
            generator: enemy.kin.generator.map(|event| stage.event_id(event)),
            class: &enemy.class(game).name,
            x: framing.to_screen(enemy.position).x,
            y: framing.to_screen(enemy.position).y,
            hp: enemy.health.hp,
            state: &enemy.state(game).name,
            part: enemy.joint.map(|joint| joint.part(game).name.as_str()),
            facing: enemy.bearing.is_some().then(|| within_turn(enemy.facing().degrees().into())),
        };
        Self {
            tick: world.tick,
            state: world.scroll.state(),
            stage_y: as_rows(world.scroll.stage_y),
            map_y: as_rows(world.scroll.map_y(stage)),
            active: world.scroll.active.iter().map(|active| stage.event_id(active.event)).collect(),
            bullets: world.enemy_bullets.len(),
            fired: world.results.bullets_fired,
            ship: ShipLine {
                x: at.x,
                y: at.y,
                lives: player.lives,
                bombs: player.bombs,
                charge: player.charge.points,
                control: player.has_control(),
            },
            enemies: world.enemies().map(enemy_line).collect(),
            variables: game
                .project
                .settings
                .variables
                .keys()
                .map(String::as_str)
                .zip(world.variables.iter().copied())
                .collect(),
        }
    }
}

/// What `simulate --json` prints and the player's `--results` writes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub stage: String,
    pub ship: Option<String>,
    pub ticks: u32,
    #[serde(flatten)]
    pub results: Results,
    pub won: bool,
    pub gave_up: bool,
    pub hit_ratio: f64,
    /// The score, less what was carried in, and with what continues gave up.
    pub score_gained: u64,
    pub continues: u32,
    pub hash: String,
    /// For a whole arcade run, the results of each stage.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Summary>,
}

impl Summary {
    pub fn of(game: &Game, world: &World) -> Self {
        let results = world.results.clone();
        Self {
            stage: world.stage(game).name.clone(),
            ship: world.player.ship.map(|kind| game.ships[kind].name.clone()),
            ticks: world.tick,
            won: results.outcome == Outcome::Won,
            gave_up: results.outcome == Outcome::GaveUp,
            hit_ratio: results.hit_ratio(),
            hash: format!("{:016x}", world.hash()),
            score_gained: results.score_gained(),
            continues: results.continues(),
            stages: Vec::new(),
            results,
        }
    }

    /// The results as labels and values for people.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let r = &self.results;
        let mut rows = vec![
            ("Score", r.score.to_string()),
            ("Time", clock(self.ticks)),
            ("Enemies killed", r.enemies_killed.to_string()),
            ("Enemies missed", r.enemies_missed.to_string()),
            ("Enemies crashed", r.enemies_crashed.to_string()),
            ("Hit ratio", format!("{:.0}%", self.hit_ratio * 100.0)),
            ("Grazes", r.grazes.to_string()),
            ("Retries", r.retries.to_string()),
            ("Lives lost", r.lives_lost.to_string()),
            ("Bombs used", r.bombs_used.to_string()),
        ];
        if r.cards_played > 0 {
            rows.push(("Cards captured", format!("{} of {}", r.cards_captured, r.cards_played)));
        }
        if self.continues > 0 {
            rows.push(("Continues", self.continues.to_string()));
        }
        if r.hits_ignored > 0 {
            rows.push(("Hits ignored", r.hits_ignored.to_string()));
        }
        rows
    }
}

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Unfinished => "Unfinished",
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::GaveUp => "Gave up",
        }
    }
}

/// Ticks as minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / crate::TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
