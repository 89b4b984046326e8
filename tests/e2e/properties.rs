//! What holds for any project. `CURTAIN_CASES` sets how many seeds each test tries.

use std::panic::catch_unwind;

use curtain_runtime::replay::Replay;
use curtain_shared::check::check;
use curtain_shared::files::{Files, Source};
use curtain_shared::model::{Asset, Class, Hud, Item, Pattern, Project, Rule, Settings, Ship, Stage, Wave};
use curtain_shared::{pack, text};
use curtain_tests::folder::edited;
use curtain_tests::generate::Generator;
use curtain_tests::invariants::{DUEL, is_tried_and_replayed, plays, replay_is_refused_or_placed, saves_keep_comments};
use curtain_view::scene::{Moment, Scene};

pub fn for_each_seed(usual: u64, test: fn(u64, &mut Generator)) {
    for seed in 0..std::env::var("CURTAIN_CASES").map_or(usual, |cases| cases.parse().unwrap()) {
        assert!(catch_unwind(|| test(seed, &mut Generator::new(seed))).is_ok(), "seed {seed} fails");
    }
}

fn saved(source: &Source, project: &Project) -> Files {
    let mut source = source.clone();
    let copy = edited(&source, project);
    for write in source.plan_save(&copy).unwrap() {
        source.wrote(write, &copy);
    }
    source.files().clone()
}

fn assert_loads_as(files: &Files, project: &Project) {
    let loaded = Source::load(files.clone());
    assert_eq!(loaded.broken.values().next(), None);
    assert!(loaded.project == *project);
    assert!(loaded.plan_save(&edited(&loaded, project)).unwrap().is_empty());
}

#[test]
fn any_project_survives_save_and_load() {
    for_each_seed(60, |_, generator| {
        let project = generator.project();
        assert_loads_as(&saved(&Source::default(), &project), &project);

        let stages = project.stage_names();
        let packed = pack::read("pack", pack::write(&project, &stages).as_bytes()).unwrap();
        assert!(packed == pack::only_used(&project, &stages));
    });
}

#[test]
fn any_project_survives_a_save_over_the_commented_files_of_another() {
    for_each_seed(30, |_, generator| {
        let (old, new) = (generator.project(), generator.project());
        let mut files = saved(&Source::default(), &old);
        for (_, content) in files.iter_mut().filter(|(file, _)| !old.assets.contains_key(*file)) {
            *content = Ok(Asset::new(generator.scribble(str::from_utf8(content.as_ref().unwrap().bytes()).unwrap())));
        }
        assert_loads_as(&files, &old);
        assert_loads_as(&saved(&Source::load(files), &new), &new);
    });
}

#[test]
fn any_edit_keeps_every_comment() {
    for_each_seed(60, |seed, generator| {
        let project = generator.project();
        let stage = text::update(None, &project.stages["a"]).unwrap();
        saves_keep_comments::<Stage>(&generator.scribble(&stage), seed);
        saves_keep_comments::<Ship>(&generator.scribble(&text::to_ron(&project.ships["a"])), seed);
        saves_keep_comments::<Class>(&generator.scribble(&text::to_ron(&project.classes[0])), seed);
        saves_keep_comments::<Settings>(&generator.scribble(&text::to_ron(&project.settings)), seed);
        saves_keep_comments::<Pattern>(&generator.scribble(&text::to_ron(&project.patterns[0])), seed);
        saves_keep_comments::<Rule>(&generator.scribble(&text::to_ron(&project.rules[0])), seed);
        saves_keep_comments::<Item>(&generator.scribble(&text::to_ron(&project.items[0])), seed);
        saves_keep_comments::<Wave>(&generator.scribble(&text::to_ron(&project.waves[0])), seed);
        saves_keep_comments::<Hud>(&generator.scribble(&text::to_ron(&project.hud)), seed);
    });
}

#[test]
fn any_project_is_checked_played_and_drawn() {
    for_each_seed(60, |seed, generator| {
        let mut project = generator.project();
        if seed % 4 == 0 {
            generator.spoil(&mut project);
        }
        check(&project);
        plays(&project, 240, |game, world| {
            if world.tick % 40 == 1 {
                Scene::of_world(&Moment::still(game, world));
            }
        });
    });
}

#[test]
fn any_projects_patterns_run_and_its_arcade_run_is_replayed() {
    for_each_seed(40, |_, generator| is_tried_and_replayed(&generator.project(), 240));
}

#[test]
fn any_replay_is_refused_or_placed() {
    let recorded = Replay::record(DUEL.game(), DUEL.setup(), DUEL.inputs(), 0).unwrap();
    assert!(recorded.journal.is_some_and(|journal| journal.deaths().any(|(_, blame)| blame.card == "b")));
    for_each_seed(300, |seed, generator| {
        let mut replay = Replay::record(DUEL.game(), DUEL.setup(), DUEL.inputs(), 0).unwrap();
        (0..6).for_each(|_| generator.edit(&mut replay));
        (0..6).for_each(|_| generator.edit(&mut replay.journal));
        if seed % 4 == 0 {
            generator.spoil(&mut replay);
        }
        replay_is_refused_or_placed(replay.to_ron().as_bytes());
    });
}

#[test]
fn generated_projects_do_get_to_fight() {
    let fights = |seed: &u64| {
        let mut has_fought = false;
        plays(&Generator::new(*seed).project(), 240, |_, world| has_fought |= !world.enemy_bullets.is_empty());
        has_fought
    };
    assert_eq!((0..60).filter(fights).take(5).count(), 5);
}
