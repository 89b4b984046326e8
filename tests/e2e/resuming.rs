//! A run that is resumed after an edit equals one that is played from the start. `CURTAIN_CASES` sets how many seeds are tried.

use std::sync::Arc;

use curtain_runtime::pilot::{PilotKind, Skill};
use curtain_runtime::run::{Run, Timeline};
use curtain_runtime::{Game, Input, Setup};
use curtain_shared::disk;
use curtain_shared::model::{Event, Project, Stage, Value};
use curtain_shared::reflect::Reflect;
use curtain_tests::generate::Generator;
use fastrand::Rng;

/// How a stage is played.
struct Script {
    stage: String,
    recorded: Vec<Input>,
    pilot: PilotKind,
    /// Random edits can make a stage endless.
    ticks: u32,
}

impl Script {
    fn shooting(stage: &str) -> Self {
        Self { stage: stage.to_owned(), recorded: Vec::new(), pilot: PilotKind::Shoot, ticks: 6000 }
    }

    fn play(&self, mut run: Run) -> Run {
        for input in self.recorded.iter().skip(run.end() as usize) {
            run.push(*input);
        }
        run.fly(self.pilot, |run| run.end() < self.ticks);
        run
    }

    fn played(&self, game: Game) -> Run {
        self.play(Run::new(Arc::new(game), Setup::for_stage(&self.stage)).unwrap())
    }

    fn first_run(&self, project: &Project) -> Run {
        self.played(Game::compile_for(project, &self.stage))
    }

    /// The run after an edit, and how many ticks were kept. It is checked against a game that was compiled in the usual way.
    fn after_edit(&self, earlier: &Run, edited: &Project) -> (Run, u32) {
        let game = Arc::new(Game::compile_for(edited, &self.stage));
        let Some(kept) = earlier.resumed(&game, &self.recorded, self.pilot) else { return (self.first_run(edited), 0) };
        let ticks = kept.end();
        let resumed = self.play(kept);
        assert_same(&resumed, &self.played(Game::compile(edited)));
        (resumed, ticks)
    }
}

fn assert_same(resumed: &Run, fresh: &Run) {
    let differs_at = resumed.samples().iter().zip(fresh.samples()).position(|(a, b)| a != b);
    assert_eq!((differs_at, resumed.end()), (None, fresh.end()));
    assert!(resumed.inputs() == fresh.inputs() && resumed.plots() == fresh.plots());
    let bars = |run: &Run| -> Vec<_> { Timeline::of(run).bars.into_iter().map(|bar| (bar.event, bar.ticks)).collect() };
    assert_eq!(bars(resumed), bars(fresh));
    for tick in (0..fresh.end()).step_by(331).chain([fresh.end()]) {
        assert!(seen(resumed, tick) == seen(fresh, tick), "tick {tick} differs");
    }
}

/// The hash has no ids, so the picture shows whether those still mean the same.
fn seen(run: &Run, tick: u32) -> impl PartialEq {
    let world = run.world_at(tick);
    let game = run.game();
    let music = world.music.map(|music| game.sounds[music].clone());
    let classes: Vec<_> = world.actors.iter().map(|actor| actor.class(game).name.clone()).collect();
    let bullets = world.enemy_bullets.iter().chain(world.ship_bullets.iter());
    let sprites: Vec<_> = bullets.map(|bullet| bullet.payload.sprite.map(|id| game.sprites[id].name.clone())).collect();
    (world.hash(), world.scroll.generators_left, music, classes, sprites)
}

fn open(name: &str) -> Project {
    disk::open(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../projects").join(name)).unwrap().project
}

/// One of the things that a designer does to a stage, or a random change to any part of the project.
fn edit(project: &mut Project, stage: &str, generator: &mut Generator, rng: &mut Rng) {
    let mut any_of = |count: usize| rng.usize(..count.max(1));
    let kind = any_of(12);
    let events = project.stages[stage].events.len();
    let event = any_of(events);
    let shift = any_of(9) as f64 - 4.0;
    let other = any_of(1000);
    let stage: &mut Stage = &mut project.stages[stage];
    match kind {
        0..=6 if events == 0 => {}
        0 | 1 => stage.events[event].at.1 += shift,
        2 => _ = stage.events.remove(event),
        3 => {
            let at = stage.events[other % events].at;
            let copy =
                Event { id: format!("copy{other}"), at: (at.0, at.1 + shift), ..Event::clone(&stage.events[event]) };
            stage.events.push(copy.into());
        }
        4 => stage.events[event].generator_mut().into_iter().for_each(|it| it.ground = !it.ground),
        5 | 6 => generator.edit(&mut stage.events[event]),
        7 => generator.edit(stage),
        _ => {}
    }
    stage.sort_events();
    match kind {
        8 => edit_any(&mut project.classes, other, generator),
        9 => edit_any(&mut project.patterns, other, generator),
        10 | 11 => generator.edit(project),
        _ => {}
    }
}

fn edit_any(map: &mut dyn Reflect, number: usize, generator: &mut Generator) {
    if let Some(index) = number.checked_rem(map.child_count()) {
        generator.edit(map.child_mut(index));
    }
}

#[test]
fn after_any_edit_a_resumed_run_equals_a_fresh_one() {
    let projects = [open("showcase"), open("lab")];
    let mut resumed = 0;
    let seeds: u64 = std::env::var("CURTAIN_CASES").map_or(24, |cases| cases.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let mut generator = Generator::new(seed);
        let mut project = projects[usize::from(seed % 3 == 0)].clone();
        let mut script = Script::shooting(rng.choice(project.stage_names()).unwrap());
        script.pilot = [PilotKind::Shoot, PilotKind::Idle, PilotKind::Bot(Skill::Average)][rng.usize(..3)];
        if rng.bool() {
            script.recorded = (0..rng.i32(..).rem_euclid(900)).map(|_| swerve(&mut rng)).collect();
        }
        let mut run = script.first_run(&project);
        for _ in 0..6 {
            edit(&mut project, &script.stage, &mut generator, &mut rng);
            if !project.stages.contains_key(&script.stage) {
                break;
            }
            let kept;
            (run, kept) = script.after_edit(&run, &project);
            resumed += u64::from(kept > 0);
        }
    }
    assert!(resumed >= seeds * 2, "only {resumed} runs were resumed");
}

fn swerve(rng: &mut Rng) -> Input {
    Input { direction: (rng.i8(..), rng.i8(..)), shield: true, ..Input::default() }
}

#[test]
fn an_edit_keeps_the_run_up_to_where_it_first_matters() {
    const SNAPSHOT_INTERVAL: u32 = 64;
    let project = open("showcase");
    let script = Script { ticks: u32::MAX, ..Script::shooting("coast") };
    let run = script.first_run(&project);
    let stage = run.head().stage(run.game());
    let last = Timeline::of(&run).bars.into_iter().rfind(|bar| stage.generator(bar.event).is_some()).unwrap();
    let placed = stage.events[last.event].placed;
    let class = stage.events[last.event].written.generator().unwrap().class.clone();
    let just_before = last.ticks.start - SNAPSHOT_INTERVAL..=last.ticks.start;

    let mut moved = project.clone();
    moved.stages["coast"].events[placed].at.0 += 1.0;
    assert!(just_before.contains(&script.after_edit(&run, &moved).1));

    let mut tougher = project.clone();
    tougher.classes[&class].values.insert("hp".to_owned(), Value::Number(77.0));
    assert!(just_before.contains(&script.after_edit(&run, &tougher).1));

    let mut elsewhere = project.clone();
    elsewhere.stages["citadel"].events.remove(0);
    elsewhere.stages["coast"].layers.pop();
    assert!(script.after_edit(&run, &elsewhere).1 + SNAPSHOT_INTERVAL > run.end());

    let mut faster = project.clone();
    faster.stages["coast"].scroll_speed *= 2.0;
    assert_eq!(script.after_edit(&run, &faster).1, 0);
}
