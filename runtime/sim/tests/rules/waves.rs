//! Placed waves and mirrored pairs.

use curtain_runtime::lint::lint;
use curtain_runtime::{Game, Setup};
use curtain_shared::check::check;
use curtain_shared::model::Project;
use curtain_shared::pack;
use curtain_shared::reflect::{Refers, Step};
use curtain_shared::uses::Named;

use crate::harness::*;

/// A wave of two generators, placed at column 4, whose enemies stand where they appear.
fn placed(fields: &str) -> Draft {
    let wave = r#"Wave(events: [
        (at: (10, 0), kind: Generator(class: "post", overrides: {"hp": 2})),
        (at: (12, -1), kind: Generator(class: "mast", count: 2, period: 0), difficulties: ["hard"]),
    ])"#;
    Draft::endless()
        .settings(r#"difficulties: ["hard", "easy"]"#)
        .rule("spawn_y", 100.0)
        .class("post", r#"states: {"a": ()}"#)
        .class("mast", r#"params: {"height": (default: 3)}, values: {"hp": "height"}, states: {"a": ()}"#)
        .file("waves/two.ron", wave)
        .event("here", (4.0, BOTTOM), &format!(r#"Wave(wave: "two", {fields})"#))
}

/// Each enemy's column and health.
fn enemies(play: &mut Play) -> Vec<(f32, f32)> {
    let mut all: Vec<_> = play.wait(20).world.enemies().map(|it| (it.position.x / 48.0, it.health.hp)).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

#[test]
fn a_placed_wave_spawns_its_events_from_its_own_place_with_its_own_overrides() {
    assert_eq!(enemies(&mut placed("").start()), [(4.0, 2.0), (6.0, 3.0), (6.0, 3.0)]);
    assert_eq!(enemies(&mut placed(r#"count: 1, overrides: {"height": 9}"#).start()), [(4.0, 2.0), (6.0, 9.0)]);
    assert_eq!(enemies(&mut placed(r#"count: 1, overrides: {"hp": 7}"#).start()), [(4.0, 7.0), (6.0, 7.0)]);
    assert_eq!(enemies(&mut placed("count: 1, mirror: true").start()), [(2.0, 3.0), (4.0, 2.0)]);
    assert_eq!(
        enemies(&mut placed("count: 1, pair: true").start()),
        [(4.0, 2.0), (6.0, 3.0), (11.0, 3.0), (13.0, 2.0)]
    );
    let easy = Setup { difficulty: "easy".to_owned(), ..Setup::default() };
    assert_eq!(enemies(&mut placed("").start_with(&easy)), [(4.0, 2.0)]);
}

#[test]
fn a_pair_flies_and_fires_as_a_mirror_image() {
    let mut play =
        Draft::wave(r#"pair: true, overrides: {"path": [(0, -200), (40, -40), (400, 500), (500, 900)], "angle": 60}"#)
            .spawn();
    play.wait(130);
    for xs in [
        play.world.enemies().map(|it| it.position.x).collect(),
        play.bullets().iter().map(|at| at.x).collect::<Vec<_>>(),
    ] {
        assert!(xs.len() >= 2 && xs.iter().all(|x| xs.iter().any(|other| (x + other - 816.0).abs() < 0.01)), "{xs:?}");
    }
}

#[test]
fn a_pack_takes_the_waves_that_are_placed_and_a_rename_is_followed() {
    let mut project = placed(r#"overrides: {"height": 9}"#).file("waves/spare.ron", "Wave()").project();
    Named::new(Refers::Wave, "two").rename(&mut project, "both");
    let mast = curtain_shared::part::Part::Named(curtain_shared::part::Folder::Classes, "mast".to_owned());
    Named { owner: Some(mast), ..Named::new(Refers::Parameter, "height") }.rename(&mut project, "size");
    let packed = pack::read("pack", pack::write(&project, &["stage"]).as_bytes()).unwrap();
    assert_eq!((check(&packed), packed.waves.keys().collect::<Vec<_>>()), (vec![], vec![&"both".to_owned()]));
    let game = Game::compile(&packed);
    let mut play = Play { world: curtain_runtime::World::new(&game, &Setup::default()).unwrap(), game };
    play.until(|world| world.player.has_control());
    assert_eq!(enemies(&mut play), [(4.0, 2.0), (6.0, 9.0), (6.0, 9.0)]);
}

#[test]
fn faults_of_a_placed_wave_are_reported_at_its_placement() {
    let first_problem = |change: fn(&mut Project)| {
        let mut project = placed("").project();
        change(&mut project);
        check(&project).remove(0).message
    };
    assert!(first_problem(|project| project.waves.rename("two", "tow")).starts_with(r#"There is no wave "two""#));
    let nest = |project: &mut Project| {
        project.waves["two"].events[0].kind = project.stages["stage"].event("here").unwrap().kind.clone();
    };
    assert!(first_problem(nest).starts_with("A wave cannot hold another wave"));

    let problems = lint(&placed("pair: true").game());
    let of_wave: Vec<_> = problems.iter().filter(|problem| problem.message.starts_with("The post")).collect();
    assert!(!of_wave.is_empty(), "its enemies appear out of nowhere");
    for problem in of_wave {
        assert_eq!(problem.path[3], Step::Index(1), "{problem:?}");
    }
}
