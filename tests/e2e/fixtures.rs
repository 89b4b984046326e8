//! Files of each format version open whole in every later build.

use std::path::{Path, PathBuf};

use curtain_player::progress::{Progress, Record};
use curtain_player::records::Records;
use curtain_runtime::Game;
use curtain_runtime::journal::IncidentKind;
use curtain_runtime::replay::Replay;
use curtain_runtime::trace::Summary;
use curtain_runtime::world::Outcome;
use curtain_shared::model::{Pair, Rank, Value};
use curtain_shared::part::Part;
use curtain_shared::{disk, limits, pack};
use curtain_tests::folder::problems;
use curtain_view::preferences::{Binding, Control, DataFolder, Preferences};

fn fixture(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "fixtures", path].iter().collect()
}

fn v1(file: &str) -> PathBuf {
    fixture("v1").join(file)
}

fn replay_at(path: &Path) -> Replay {
    Replay::read("replay.ron", &std::fs::read(path).unwrap()).unwrap()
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
    let replay = replay_at(&v1("replay.ron"));
    assert_eq!((replay.setup.seed, replay.setup.difficulty.as_str()), (7, "Hard"));
    let game = Game::compile(&disk::open(&v1("game.pack.ron")).unwrap().project);
    let playback = replay.play(&game, limits::RUN_TICKS, |_, _| {}).unwrap();
    assert_eq!((playback.world.results.outcome, playback.world.tick as usize), (Outcome::Won, replay.inputs().count()));
}

#[test]
fn released_games_play_their_replays_to_the_released_results() {
    for (name, replays) in [("v1/showcase", 9), ("v1/lab", 9), ("v2/lab", 19), ("v2/game", 1)] {
        let files: Vec<_> =
            std::fs::read_dir(fixture(name).join("replays")).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(files.len(), replays);
        for form in ["project", "game.pack.ron"] {
            let source = disk::open(&fixture(name).join(form)).unwrap();
            assert_eq!(problems(&source), []);
            let game = Game::compile(&source.project);
            for file in &files {
                let replay = replay_at(file);
                let playback = replay.play(&game, limits::RUN_TICKS, |_, _| {}).unwrap();
                assert_eq!(playback.differs_at, None, "{}", file.display());

                let results = fixture(name).join("results").join(file.with_extension("json").file_name().unwrap());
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

#[test]
fn version_2_projects_keep_their_sounds_and_what_they_were_imported_from() {
    let game = disk::open(&fixture("v2/game/project")).unwrap().project;
    assert_eq!((game.sounds["music/coast.ogg"].volume, game.sounds["music/coast.ogg"].loop_start), (0.8, Some(2.0)));
    let imported = disk::open(&fixture("v2/imported")).unwrap();
    assert_eq!(problems(&imported), []);
    assert_eq!(imported.project.stages["map"].imported.as_ref().unwrap().file, "map");
    let sentry = &imported.project.classes["sentry"];
    assert_eq!(sentry.states["guard"].patterns[0].again, Some(45.0.into()));
    assert!(sentry.role == curtain_shared::model::Role::Ground && sentry.params["arms"].whole);
}

#[test]
fn a_version_2_table_of_runs_and_a_testers_note_open() {
    let saves = DataFolder(fixture("v2/saves"));
    assert_eq!(saves.load::<Progress>(Progress::FILE).unwrap().ship, "fighter");
    let records: Records = saves.load(Records::FILE).unwrap();
    assert_eq!((records.runs[0].score, records.reached[0].stage.as_str()), (5880, "stage1"));

    let game = Game::compile(&disk::open(&fixture("v2/game/game.pack.ron")).unwrap().project);
    let best = replay_at(&fixture("v2/saves/replays/1.ron"));
    assert_eq!(best.play_run(&game, limits::RUN_TICKS, |_, _, _| {}).unwrap().1, None);
    let journal = replay_at(&fixture("v2/game/replays/tester.ron")).journal.unwrap();
    assert_eq!(journal.incidents[1].kind, IncidentKind::Note("The first wave is too quick".to_owned()));
}
