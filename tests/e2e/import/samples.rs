//! The plugin's demo and Tiled's examples, from the folder that `CURTAIN_SAMPLES` names.

use std::path::PathBuf;

use curtain_shared::model::EventKind;
use serde_json::Value as Json;

use super::{curtain, import, imported, map_picture, saved, simulate};

pub fn sample(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CURTAIN_SAMPLES").expect("set CURTAIN_SAMPLES")).join(name)
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn the_maps_look_as_in_their_own_tools() {
    for (source, stage) in [("rpgmaker-demo", "map002"), ("tiled/desert.tmx", "desert")] {
        let ours = map_picture(&imported(&sample(source)).project, stage);
        let theirs = image::open(sample(&format!("../reference/{stage}.png"))).unwrap().into_rgba8();
        assert_eq!(ours.dimensions(), theirs.dimensions());
        let pairs = ours.pixels().zip(theirs.pixels());
        let different = pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 8)).count();
        let percent = 100.0 * different as f64 / ours.pixels().len() as f64;
        println!("{stage}: {percent:.3}% of the pixels differ");
        assert!(percent < 0.5);
    }
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn the_island_is_animated_and_the_isometric_map_is_refused() {
    assert!(!imported(&sample("tiled/rpg/island.tmx")).project.tilesets["beach_tileset"].animations.is_empty());
    assert!(import(&sample("tiled/isometric_grass_and_water.tmx")).err().unwrap().message.contains("isometric"));
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn every_event_of_the_demo_arrives() {
    let project = imported(&sample("rpgmaker-demo")).project;
    let events = &project.stages["map002"].events;
    assert_eq!(events.iter().filter(|event| event.generator().is_some()).count(), 45);
    assert_eq!(events.iter().filter(|event| matches!(event.kind, EventKind::Message(_))).count(), 3);
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn the_demos_waves_keep_the_plugins_times() {
    let folder = saved(&imported(&sample("rpgmaker-demo")).project);
    let file = folder.path().join("trace.jsonl");
    simulate(folder.path(), &["--pilot", "idle", "--ticks", "3000", "--trace", file.to_str().unwrap()]);
    let trace = std::fs::read_to_string(file).unwrap();
    let ticks = trace.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    let ticks: Vec<_> = ticks.skip_while(|tick| tick["ship"]["control"] != true).collect();
    let is_active = |tick: &Json, id: &str| tick["active"].as_array().unwrap().contains(&id.into());
    let start = |id| ticks.iter().position(|tick| is_active(tick, id)).unwrap();
    let end = |id| ticks.iter().rposition(|tick| is_active(tick, id)).unwrap() + 1;

    let (mut our_last, mut their_last) = (0, 0);
    for (id, activated, discarded) in [("ev2", 21, 490), ("ev1", 500, 909), ("ev3", 919, 1482), ("ev4", 1542, 2195)] {
        println!("{id}: {} to {}", start(id), end(id));
        assert!((start(id) - our_last).abs_diff(activated - their_last) <= 1, "the gap before {id}");
        assert!((end(id) - start(id)).abs_diff(discarded - activated) <= 3, "the duration of {id}");
        our_last = end(id);
        their_last = discarded;
    }
    for id in ["ev5", "ev19", "ev36", "ev47", "ev48"] {
        assert!((start(id) - our_last).abs_diff(2225 - their_last) <= 1, "the gap before {id}");
        assert_eq!(end(id), ticks.len());
    }
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn the_shoot_pilot_wins_the_demo_and_its_pack_alike() {
    let (folder, scratch) = (saved(&imported(&sample("rpgmaker-demo")).project), tempfile::tempdir().unwrap());
    let pack = scratch.path().join("demo.ron");
    curtain(&["export", folder.path().to_str().unwrap(), "-o", pack.to_str().unwrap()]);
    for ship in ["straight", "wide", "helpers"] {
        let options = ["--pilot", "shoot", "--ranks", "SSSSS", "--ship", ship];
        let results = simulate(folder.path(), &options);
        println!("{ship}: {results}");
        assert_eq!(results["outcome"], "won");
        assert_eq!(simulate(&pack, &options)["hash"], results["hash"]);
    }
}
