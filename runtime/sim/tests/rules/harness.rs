//! Small projects written as RON, and a way to play them tick by tick.

use std::collections::BTreeMap;

use curtain_runtime::game::EventId;
use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::world::{Actor, Cue};
use curtain_runtime::{Game, Input, Setup, Switch, World};
use curtain_shared::builtin::builtin;
use curtain_shared::check::check;
use curtain_shared::files::Source;
use curtain_shared::model::{Asset, Button, Project};
use proptest::test_runner::{Config, RngSeed};

/// Where the ship gains control.
pub const START: Vec2 = vec2(408.0, 561.6);
/// Where [`Draft::solo`] puts its enemy.
pub const SPOT: Vec2 = vec2(240.0, 100.0);
/// The height of a draft's map. An event on this row fires in the first tick of control.
pub const BOTTOM: f64 = 20_000.0;

/// A ship that fires one bullet straight up every ten ticks.
pub const PLAIN_SHIP: &str = r#"ranks: (rate: D), behaviour: (
    values: {"sprite": "ship_buster", "angle": 270, "period": 10, "bullet_speed": 10}, emitters: [(button: Shoot)])"#;

/// A project of one stage, on a playfield of 816×624 with tiles of 48.
#[derive(Clone)]
pub struct Draft {
    files: BTreeMap<String, Asset>,
    settings: String,
    rules: BTreeMap<&'static str, f64>,
    stage: String,
    events: Vec<String>,
}

impl Draft {
    /// With no events, and no invincibility after arriving.
    pub fn empty() -> Self {
        let (files, settings, events) = Default::default();
        let rules = [("invincible_time", 0.0)].into();
        Self { files, settings, rules, stage: format!("rows: {BOTTOM}"), events }.ship(PLAIN_SHIP)
    }

    /// With a generator at the far end, which keeps the stage from being won.
    pub fn endless() -> Self {
        Self::empty().generator("last", (1.0, 0.0), "")
    }

    /// One enemy of a class with these fields, which appears at [`SPOT`].
    pub fn solo(class: &str) -> Self {
        Self::solo_at(SPOT, class)
    }

    pub fn solo_at(at: Vec2, class: &str) -> Self {
        let draft = Self::endless().rule("spawn_y", at.y.into()).class("it", class);
        draft.generator("it", (f64::from(at.x) / 48.0, BOTTOM), r#"class: "it""#)
    }

    /// One generator with these fields, at x = 240.
    pub fn wave(generator: &str) -> Self {
        Self::endless().generator("it", (5.0, BOTTOM), generator)
    }

    pub fn file(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.to_owned(), Asset::new(content));
        self
    }

    /// A class with a body of 32×32, unless it extends another.
    pub fn class(self, name: &str, fields: &str) -> Self {
        let extends = if fields.contains("extends:") { "" } else { r#"extends: "body","# };
        self.file("classes/body.ron", r#"Class(values: {"sprite": "smallfry"})"#)
            .file(&format!("classes/{name}.ron"), format!("Class({extends} {fields})"))
    }

    /// One enemy at [`SPOT`] whose only state runs these steps.
    pub fn steps(steps: &str) -> Self {
        Self::solo(r#"states: {"a": (patterns: [(pattern: "it")])}"#).pattern("it", &format!("steps: [{steps}]"))
    }

    /// One enemy at [`SPOT`] that fires one bullet with these fields, to the right.
    pub fn bullet(fields: &str) -> Self {
        Self::steps(&format!("Fire(bullet: ({fields}))"))
    }

    pub fn pattern(self, name: &str, fields: &str) -> Self {
        self.file(&format!("patterns/{name}.ron"), format!("Pattern({fields})"))
    }

    /// A rule with these reactions, and the variables `a` and `b` for them to set.
    pub fn reactions(self, reactions: &str) -> Self {
        let draft = self.settings(r#"variables: {"a": (), "b": ()}"#);
        draft.file("rules/it.ron", format!("Rule(reactions: [{reactions}])"))
    }

    /// Enemies worth 100 that die as they appear, at this x and a y of 100. `fields` are their generator's.
    pub fn kills(self, id: &str, x: f64, fields: &str) -> Self {
        let draft = self.rule("spawn_y", 100.0).class("mayfly", r#"states: {"a": (enter: [Die])}"#);
        draft.generator(id, (x / 48.0, BOTTOM), &format!(r#"class: "mayfly", {fields}"#))
    }

    pub fn ship(self, fields: &str) -> Self {
        self.file("ships/ship.ron", format!("Ship({fields})"))
    }

    pub fn preset(self, name: &str) -> Self {
        self.file("ships/ship.ron", curtain_shared::text::to_ron(&*builtin().ships[name]))
    }

    /// A ship whose special fires this kind of damage.
    pub fn special(self, kind: &str) -> Self {
        self.ship(&PLAIN_SHIP.replace("[(", &format!("[(button: Special, bullet: (kind: {kind:?}, radius: 12)), (")))
    }

    pub fn settings(self, fields: &str) -> Self {
        Self { settings: fields.to_owned(), ..self }
    }

    pub fn rule(mut self, name: &'static str, value: f64) -> Self {
        self.rules.insert(name, value);
        self
    }

    pub fn stage(self, fields: &str) -> Self {
        let rows = if fields.contains("rows:") { String::new() } else { format!("rows: {BOTTOM},") };
        Self { stage: format!("{rows} {fields}"), ..self }
    }

    /// `kind` may go on with more of the event's fields.
    pub fn event(mut self, id: &str, at: (f64, f64), kind: &str) -> Self {
        self.events.push(format!("(id: {id:?}, at: {at:?}, kind: {kind})"));
        self
    }

    pub fn generator(self, id: &str, at: (f64, f64), fields: &str) -> Self {
        self.event(id, at, &format!("Generator({fields})"))
    }

    pub fn project(&self) -> Project {
        let rules = self.rules.iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join(",");
        let settings = format!("Settings(playfield: (816, 624), tile: (48, 48), rules: ({rules}), {})", self.settings);
        let stage = format!("Stage(events: [{}], {})", self.events.join(",\n"), self.stage);
        let files = self.clone().file("project.ron", settings).file("stages/stage.ron", stage).files;
        let source = Source::load(files.into_iter().map(|(path, content)| (path, Ok(content))).collect());
        assert_eq!(source.broken.values().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(check(&source.project), []);
        source.project
    }

    pub fn game(&self) -> Game {
        Game::compile(&self.project())
    }

    /// Plays until the ship gains control.
    pub fn start(&self) -> Play {
        self.start_with(&Setup::default())
    }

    pub fn start_with(&self, setup: &Setup) -> Play {
        let game = self.game();
        let mut play = Play { world: World::new(&game, setup).unwrap(), game };
        play.until(|world| world.player.has_control());
        play
    }

    /// Plays the first tick, with the ship in control at a place from the start.
    pub fn start_at(&self, at: Vec2) -> Play {
        self.start_with(&Setup { ship_at: Some((at.x.into(), at.y.into())), ..Setup::default() })
    }

    /// Plays to the end of the tick in which the first enemy spawns, with an invincible ship.
    pub fn spawn(&self) -> Play {
        let mut play = self.start_with(&Setup { invincible: true, ..Setup::default() });
        play.until(|world| world.cues.iter().any(|cue| matches!(cue, Cue::Spawned(_))));
        play
    }
}

pub struct Play {
    pub game: Game,
    pub world: World,
}

impl Play {
    pub fn run(&mut self, input: Input, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.world.step(&self.game, input));
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.run(Input::default(), ticks)
    }

    pub fn hold(&mut self, button: Button, ticks: u32) -> &mut Self {
        self.run(holding(button), ticks)
    }

    pub fn switch(&mut self, switch: Switch) -> &mut Self {
        self.run(Input { switch: Some(switch), ..Input::default() }, 1)
    }

    /// Waits at least a tick, until something holds. Returns how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&World) -> bool) -> u32 {
        self.run_until(Input::default(), holds)
    }

    #[track_caller]
    pub fn run_until(&mut self, input: Input, holds: impl Fn(&World) -> bool) -> u32 {
        (1..=200_000).find(|_| holds(&self.run(input, 1).world)).expect("it never happened")
    }

    #[track_caller]
    pub fn until_fired(&mut self, id: &str) -> u32 {
        let event = self.event(id);
        self.until(|world| world.cues.contains(&Cue::Fired(event)))
    }

    /// The ticks, from this one as 0, that it takes the first enemy to be in a state. `None` past 600.
    pub fn ticks_to_state(&mut self, input: Input, state: &str) -> Option<u32> {
        (0..600).find(|tick| self.run(input, u32::from(*tick > 0)).state() == state)
    }

    /// The ticks, from this one as 0 up to `ticks`, in which a count rises.
    pub fn rises(&mut self, input: Input, ticks: u32, count: impl Fn(&World) -> u64) -> Vec<u32> {
        let mut last = 0;
        let rose = |tick: &u32| {
            let now = count(&self.run(input, u32::from(*tick > 0)).world);
            std::mem::replace(&mut last, now) < now
        };
        (0..ticks).filter(rose).collect()
    }

    pub fn volleys(&mut self, ticks: u32) -> Vec<u32> {
        self.rises(Input::default(), ticks, |world| world.results.bullets_fired)
    }

    pub fn event(&self, id: &str) -> EventId {
        self.world.stage(&self.game).find_event(id).unwrap()
    }

    #[track_caller]
    pub fn enemy(&self) -> &Actor {
        self.world.enemies().next().expect("there is no enemy")
    }

    #[track_caller]
    pub fn at(&self) -> Vec2 {
        self.enemy().position
    }

    #[track_caller]
    pub fn state(&self) -> &str {
        &self.enemy().state(&self.game).name
    }

    pub fn score(&self) -> u64 {
        self.world.results.score
    }

    #[track_caller]
    pub fn variable(&self, name: &str) -> f64 {
        self.world.variables[self.game.project.settings.variables.get_index_of(name).unwrap()]
    }

    pub fn enemies(&self) -> usize {
        self.world.enemies().count()
    }

    pub fn bullets(&self) -> Vec<Vec2> {
        self.world.enemy_bullets.iter().map(|bullet| bullet.position).collect()
    }

    /// Of the enemy's bullets, from 0 to 360.
    pub fn angles(&self) -> Vec<f32> {
        self.world.enemy_bullets.iter().map(|bullet| (bullet.velocity.degrees() + 360.0) % 360.0).collect()
    }

    pub fn speeds(&self) -> Vec<f32> {
        self.world.enemy_bullets.iter().map(|bullet| bullet.velocity.length()).collect()
    }
}

pub fn holding(button: Button) -> Input {
    Input { buttons: [button].into_iter().collect(), ..Input::default() }
}

pub fn steering(x: i8, y: i8) -> Input {
    Input { direction: (x, y), ..Input::default() }
}

pub fn with_ranks(letters: &str) -> Setup {
    Setup { ranks: Some(letters.parse().unwrap()), ..Setup::default() }
}

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_at(actual: Vec2, expected: Vec2) {
    assert!((actual - expected).length() < 0.1, "{actual:?} is not at {expected:?}");
}

#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f32]) {
    let agree = actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02);
    assert!(agree, "{actual:?} is not {expected:?}");
}
