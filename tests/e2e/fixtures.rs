//! Files of each format version open whole in every later build.

use std::path::PathBuf;

use curtain_player::progress::{Progress, Record};
use curtain_runtime::Game;
use curtain_runtime::replay::Replay;
use curtain_runtime::trace::Summary;
use curtain_runtime::world::Outcome;
use curtain_shared::model::{Pair, Rank, Value};
use curtain_shared::part::Part;
use curtain_shared::{disk, limits, pack};
use curtain_tests::folder::problems;
use curtain_view::preferences::{Binding, Control, DataFolder, Preferences};

fn v1(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "fixtures/v1", file].iter().collect()
}

#[test]
fn a_version_1_project_and_its_pack_open() {
    let (source, packed) = (disk::open(&v1("project")).unwrap(), disk::open(&v1("game.pack.ron")).unwrap());
    assert_eq!((problems(&source), problems(&packed)), (vec![], vec![]));
    let project = &source.project;
    let loaded = Part::all(project).into_iter().filter_map(|part| source.file_of(&part));
    assert_eq!((source.files().len(), loaded.count()), (10, 10));
    assert_eq!(packed.project, pack::only_used(project, &["first"]));

    let stage = &project.stages["first"];
    let corner = stage.layers[0].tiles.get(17, 0).unwrap();
    assert_eq!((corner.cell(), corner.flips().vertical), (Pair(1, 0), true));
    assert_eq!(stage.event("divers").unwrap().generator().unwrap().overrides["drop"], Value::Number(6.0));
    assert_eq!((project.settings.rules.lives, project.ranks.speed[4]), (5, 9.0));
    assert_eq!(project.ships["arrow"].ranks.power, Rank::B);
}

#[test]
fn a_version_1_replay_opens_and_plays() {
    let replay = Replay::read("replay.ron", &std::fs::read(v1("replay.ron")).unwrap()).unwrap();
    assert_eq!((replay.setup.seed, replay.setup.difficulty.as_str()), (7, "Hard"));
    let game = Game::compile(&disk::open(&v1("game.pack.ron")).unwrap().project);
    let playback = replay.play(&game, limits::RUN_TICKS, |_, _| {}).unwrap();
    assert_eq!((playback.world.results.outcome, playback.world.tick as usize), (Outcome::Won, replay.inputs().count()));
}

#[test]
fn the_released_showcase_and_lab_play_their_replays_to_the_released_results() {
    for (name, replays) in [("showcase", 9), ("lab", 9)] {
        let files: Vec<_> =
            std::fs::read_dir(v1(name).join("replays")).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(files.len(), replays);
        for form in ["project", "game.pack.ron"] {
            let source = disk::open(&v1(name).join(form)).unwrap();
            assert_eq!(problems(&source), []);
            let game = Game::compile(&source.project);
            for file in &files {
                let replay = Replay::read("replay.ron", &std::fs::read(file).unwrap()).unwrap();
                let playback = replay.play(&game, limits::RUN_TICKS, |_, _| {}).unwrap();
                assert_eq!(playback.differs_at, None, "{}", file.display());

                let results = v1(name).join("results").join(file.with_extension("json").file_name().unwrap());
                let released: serde_json::Value = serde_json::from_slice(&std::fs::read(results).unwrap()).unwrap();
                let today = serde_json::to_value(Summary::of(&game, &playback.world)).unwrap();
                for (field, value) in released.as_object().unwrap() {
                    if !["hash", "hit_ratio"].contains(&field.as_str()) {
                        assert_eq!(&today[field], value, "{field} of {}", file.display());
                    }
                }
            }
        }
    }
}

#[test]
fn version_1_saves_open() {
    let saves = DataFolder(v1("saves"));
    let progress: Progress = saves.load(Progress::FILE).unwrap();
    let (stage, difficulty) = ("first".to_owned(), "Hard".to_owned());
    assert_eq!(
        progress.records,
        [Record { stage, difficulty, won: true, score: 3400, lives_lost: 1, bombs_used: 2, missed: 3 }]
    );
    assert_eq!((progress.money, progress.ranks["arrow"].speed), (1200, Rank::S));

    let preferences: Preferences = saves.load(Preferences::FILE).unwrap();
    assert_eq!((preferences.music_volume, preferences.shake), (0.2, false));
    let bomb = Binding { control: Control::Bomb, keys: vec!["Q".into()], buttons: vec!["North".into()] };
    assert_eq!(preferences.bindings, [bomb]);
}
