//! Solid tiles that crash the ship and stop shots, and the bot among them.

use curtain_runtime::danger::safe_share;
use curtain_runtime::lint::lint;
use curtain_runtime::pilot::{Bot, Idle, Skill, fly};
use curtain_runtime::{Setup, World};
use curtain_shared::builtin::builtin;
use curtain_shared::model::{Button, Orientation};

use crate::harness::*;

/// A stage of 17 columns whose rows are drawn from the top, with `#` for a solid tile.
fn walled(draft: Draft, rows: &[&str], fields: &str) -> Draft {
    let line = |(number, row): (usize, &&str)| {
        let tiles: Vec<_> = row.chars().map(|cell| if cell == '#' { "0.0" } else { "1.0" }).collect();
        format!("{number}: {:?}", tiles.join(" "))
    };
    let tiles: Vec<_> = rows.iter().enumerate().map(line).collect();
    let size = format!("columns: 17, rows: {}", rows.len());
    draft
        .file("art/a.png", builtin().assets["art/builtin_ships.png"].bytes())
        .file("tilesets/a.ron", r#"Tileset(image: "art/a.png", solid: [(0, 0)])"#)
        .stage(&format!(r#"{size}, tilesets: ["a"], layers: [(tiles: {{{}}})], {fields}"#, tiles.join(",")))
        .generator("never", (1.0, -9999.0), "")
}

/// One screen, which does not scroll, with a wall from y = 288 to 336.
fn barred(draft: Draft, walls: &str) -> Draft {
    let mut rows = [""; 13];
    rows[6] = "#################";
    walled(draft, &rows, &format!("walls: ({walls})"))
}

#[test]
fn a_wall_crashes_the_ship_only_where_the_stage_asks_for_it() {
    let mut play = barred(Draft::empty(), "crash_ship: true").start();
    let speed = play.world.player.speed(&play.game);
    // Its hitbox has a radius of 3.
    let expected = ((START.y - 336.0 - 3.0) / speed).ceil() as u32;
    assert_eq!(play.run_until(steering(0, -100), |world| world.results.lives_lost == 1), expected);
    assert!(safe_share(&play.game, &play.world) < 12.5 / 13.0, "the heat map shows it");
    assert_eq!(barred(Draft::empty(), "").start().run(steering(0, -100), 200).world.results.lives_lost, 0);

    let invincible = Setup { invincible: true, ..Setup::default() };
    let mut play = barred(Draft::empty(), "crash_ship: true").start_with(&invincible);
    let results = &play.run(steering(0, -100), 200).world.results;
    assert_eq!((results.lives_lost, results.hits_ignored), (0, 1));
}

#[test]
fn a_wall_stops_even_a_shot_that_is_faster_than_it_is_thick() {
    for (walls, passes) in [("stop_shots: true", false), ("stop_bullets: true", true)] {
        let fast = Draft::empty().ship(&PLAIN_SHIP.replace(r#""bullet_speed": 10"#, r#""bullet_speed": 100"#));
        let mut play = barred(fast, walls).start();
        let has_passed =
            (0..60).any(|_| play.hold(Button::Shoot, 1).world.ship_bullets.iter().any(|shot| shot.position.y < 288.0));
        assert_eq!(has_passed, passes, "{walls}");
    }
}

#[test]
fn enemy_fire_ends_at_a_wall_but_leaves_one_that_it_starts_in() {
    let gun = |y: f64| {
        Draft::empty()
            .rule("spawn_y", y)
            .class("gun", "emitters: [(period: 10), (period: 999, laser: (warning: 5, duration: 500))]")
            .generator("gun", (8.5, 13.0), r#"class: "gun""#)
    };
    let mut play = barred(gun(100.0), "stop_bullets: true").start();
    assert_eq!(play.wait(300).world.results.lives_lost, 0);
    assert!(play.bullets().iter().all(|at| at.y < 288.0) && !play.bullets().is_empty());
    assert!((play.world.lasers[0].tip().y - 288.0).abs() < 1.0);
    assert!(barred(gun(100.0), "stop_shots: true").start().wait(300).world.results.lives_lost > 0);
    assert!(barred(gun(300.0), "stop_bullets: true").start().wait(300).world.results.lives_lost > 0);
}

#[test]
fn every_bot_finds_its_way_through_a_cave_with_a_dead_end_whichever_way_it_scrolls() {
    let mut rows = vec![""; 14];
    let stretches = [
        ("###########...###", 4),
        ("#...............#", 5),
        ("##...############", 3),
        // The way straight ahead ends here.
        ("##...##.....#####", 6),
        ("#...............#", 5),
        ("", 14),
    ];
    rows.extend(stretches.iter().flat_map(|(row, count)| vec![*row; *count]));
    let upward = walled(Draft::empty(), &rows, "scroll_speed: 0.03, walls: (crash_ship: true)").project();
    let mut sideways = upward.clone();
    sideways.settings.playfield = upward.settings.playfield.upright(Orientation::Right);
    sideways.stages["stage"].turn_to(Orientation::Right);
    for project in [upward, sideways] {
        let game = curtain_runtime::Game::compile(&project);
        let start = World::new(&game, &Setup::default()).unwrap();
        let mut idle = start.clone();
        fly(&game, &mut idle, &mut Idle, 1400, |_, _| {});
        assert!(idle.results.lives_lost > 0);
        for skill in Skill::ALL {
            let mut world = start.clone();
            fly(&game, &mut world, &mut Bot::new(skill), 1400, |_, _| {});
            assert_eq!((world.results.lives_lost, world.scroll.top), (0, 0), "{skill:?}");
        }
    }
}

#[test]
fn a_map_that_leaves_the_playfield_bare_and_walls_without_solid_tiles_are_warned_of() {
    let about_the_map = |change: &dyn Fn(&mut curtain_shared::model::Project)| {
        let mut project = barred(Draft::empty(), "crash_ship: true").project();
        project.stages["stage"].events.clear();
        change(&mut project);
        lint(&curtain_runtime::Game::compile(&project)).into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(about_the_map(&|_| {}), [""; 0]);
    let narrow = about_the_map(&|project| project.stages["stage"].columns = 16);
    assert_eq!(narrow, ["The map does not cover the playfield, which takes 17 columns."]);
    assert!(about_the_map(&|project| project.stages["stage"].rows = 12)[0].contains("13 rows"));
    assert!(about_the_map(&|project| project.tilesets["a"].solid.clear())[0].starts_with("No tile is solid"));
}
