//! What holds for any input. The property tests and the fuzzers both call these, and each panics if it fails.

use std::sync::{Arc, LazyLock};

use curtain_runtime::arcade::ArcadeRun;
use curtain_runtime::journal::Milestones;
use curtain_runtime::pilot::{self, PilotKind, Shooter, Skill};
use curtain_runtime::replay::Replay;
use curtain_runtime::run::{Run, Timeline};
use curtain_runtime::trial::Trial;
use curtain_runtime::{Game, Input, Setup, World, lint};
use curtain_shared::check::check;
use curtain_shared::files::Source;
use curtain_shared::model::{Asset, Project};
use curtain_shared::reflect::Model;
use curtain_shared::{limits, text};
use serde::de::DeserializeOwned;

use super::generate::Generator;

/// After random edits, a file that holds a `T` saves, reads back equal, and keeps each `§` in its comments.
pub fn saves_keep_comments<T: Model + DeserializeOwned>(file: &str, seed: u64) {
    let Ok(mut old) = text::read::<T>("", file.as_bytes()) else { return };
    let marks = |file: &str, value: &T| file.matches('§').count() - text::to_ron(value).matches('§').count();
    let (mut generator, mut file) = (Generator::new(seed), file.to_owned());
    for _ in 0..3 {
        let mut new = old.clone();
        generator.edit(&mut new);
        generator.edit(&mut new);
        let saved = text::update(Some((&file, &old)), &new).unwrap_or_else(|cause| panic!("{cause}\n{file}"));
        let read: T = text::read("", saved.as_bytes()).unwrap();
        assert!(read == new || saved.contains("NaN"), "{file}\nbecame\n{saved}");
        assert_eq!(marks(&saved, &new), marks(&file, &old), "{file}\nbecame\n{saved}");
        old = new;
        file = saved;
    }
}

/// Any bytes are refused as a pack, or else can be checked and played.
pub fn pack_is_refused_or_plays(bytes: &[u8], ticks: u32) {
    if let Ok(source) = Source::from_pack("pack", Asset::new(bytes)) {
        source.locate(&mut check(&source.project));
        plays(&source.project, ticks, |_, _| {});
        is_tried_and_replayed(&source.project, ticks);
    }
}

/// A project compiles and plays within the caps, whatever problems it has.
pub fn plays(project: &Project, ticks: u32, mut watch: impl FnMut(&Game, &World)) {
    let game = Game::compile(project);
    lint::lint(&game);
    for (index, stage) in game.stages.iter().enumerate().take(3) {
        let setup = Setup { invincible: index != 1, ..Setup::for_stage(&stage.name) };
        let mut world = World::new(&game, &setup).unwrap();
        pilot::fly(&game, &mut world, &mut Shooter, ticks, |_, world| {
            assert!(world.enemy_bullets.len().max(world.ship_bullets.len()) <= limits::BULLETS);
            assert!(world.enemies().count() <= limits::ENEMIES && world.lasers.len() <= limits::LASERS);
            for element in 0..project.hud.elements.len() {
                world.reading(&game, element);
            }
            watch(&game, world);
        });
    }
}

/// Whatever problems a project has, its patterns run alone, and a bot's arcade run gives a replay that plays alike.
pub fn is_tried_and_replayed(project: &Project, ticks: u32) {
    for name in project.patterns.keys().take(3) {
        let Ok((game, setup)) = Trial::of(project, name).prepare(project) else { continue };
        let mut world = World::new(&game, &setup).unwrap();
        (0..ticks / 4).for_each(|_| world.step(&game, Input::default()));
    }
    let game = Game::compile(project);
    let mut stages: Vec<(Setup, Vec<Input>)> = Vec::new();
    let record = |setup: &Setup, input, world: &World| match stages.last_mut() {
        Some((_, inputs)) if world.tick > 1 => inputs.push(input),
        _ => stages.push((setup.clone(), vec![input])),
    };
    let first = Setup::default().at_start_of_run(&game);
    let Ok(flown) = ArcadeRun::flown(&game, &first, PilotKind::Bot(Skill::Average), ticks, record) else { return };
    let recorded = stages.iter().map(|(setup, inputs)| Replay::record(&game, setup, inputs, 0).unwrap());
    let Some(replay) = Replay::of_run(recorded) else { return };
    let replay = Replay::read("run", replay.to_ron().as_bytes()).unwrap();
    let (replayed, complaint) = replay.play_run(&game, ticks, |_, _, _| {}).unwrap();
    let hash = |run: ArcadeRun| run.summary(&game).map(|summary| summary.hash);
    assert_eq!((complaint, hash(replayed)), (None, hash(flown)));
}

/// A run of a small game with a wave, a wait and a boss of cards, for replays to be made from and read against.
pub static DUEL: LazyLock<Run> = LazyLock::new(|| {
    const PACK: &str = r#"Pack(project: (
        settings: (variables: {"a": ()}, rules: (rise_speed: 9, invincible_time: 0, warning_time: 1)),
        classes: {"a": (values: {"boss": true}, states: {
            "a": (card: (time: 60, pause: 0), patterns: [(pattern: "spiral")]),
            "b": (card: (time: 60, pause: 0), emitters: [(period: 5, aim: true, bullet: (speed: 30))]),
        })},
        ships: {"a": ()},
        stages: {"a": (rows: 30, events: [
            (id: "a", at: (3, 30), kind: Generator(class: "gunner", overrides: {"speed": 20})),
            (id: "b", at: (9, 28), kind: Generator(class: "a", sync: true)),
        ])},
    ))"#;
    let project = Source::from_pack("pack", Asset::new(PACK)).unwrap().project;
    let mut run = Run::new(Arc::new(Game::compile(&project)), Setup::default()).unwrap();
    run.finish(&mut Shooter, false, |run| run.end() < 400);
    run
});

/// Any bytes are refused as a tester's run, or else play, and all that happened in them lies within the timeline.
pub fn replay_is_refused_or_placed(bytes: &[u8]) {
    let Ok(replay) = Replay::read("run", bytes) else { return };
    let game = DUEL.game();
    let milestones = Milestones::of(game, &game.stages[0], &Timeline::of(&DUEL), DUEL.samples());
    for incident in replay.stages().flat_map(|stage| &stage.journal).flat_map(|journal| &journal.incidents) {
        assert!(milestones.place(&incident.when, DUEL.samples()).is_none_or(|tick| tick <= DUEL.end()));
    }
    // A refusal is as good.
    _ = replay.play_run(game, 500, |_, _, _| {});
}
