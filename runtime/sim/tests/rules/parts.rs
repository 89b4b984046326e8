//! Parts, turning, and followers.

use curtain_runtime::danger::HeatMap;
use curtain_runtime::lint::lint;
use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::pilot::{Bot, Skill, fly};
use curtain_runtime::world::{Actor, BossBar, Outcome};
use curtain_runtime::{Input, Setup, Switch};
use curtain_shared::check::check;
use curtain_shared::model::Button;

use crate::harness::*;

/// Straight above where the ship starts, so that its shots meet it.
const ABOVE: Vec2 = vec2(START.x, 200.0);

/// An enemy at [`ABOVE`], whose parts can be of the class `bit`: a plain 32×32 body with 5 hp.
fn hull(fields: &str) -> Draft {
    Draft::solo_at(ABOVE, fields).class("bit", r#"values: {"hp": 5}"#)
}

impl Play {
    fn find_part(&self, name: &str) -> Option<&Actor> {
        self.world.actors.iter().find(|actor| actor.joint.is_some_and(|joint| joint.part(&self.game).name == name))
    }

    #[track_caller]
    fn part(&self, name: &str) -> &Actor {
        self.find_part(name).expect("there is no such part")
    }

    /// Fires this many of the plain ship's shots, and lets them fly out.
    fn shoot(&mut self, shots: u32) -> &mut Self {
        self.hold(Button::Shoot, shots * 10).wait(70)
    }
}

#[test]
fn followers_keep_the_offsets_that_they_were_summoned_at() {
    let hull = r#"states: {"arrive": (move: ToPoint(x: "sw / 2", y: 140, speed: 3),
        enter: [Summon(class: "follower", x: 90), Summon(class: "follower", x: -90)])}"#;
    let draft = Draft::wave(r#"class: "hull""#).class("hull", hull);
    let mut play = draft.class("follower", r#"states: {"ride": (move: FollowParent())}"#).spawn();
    let places: Vec<_> = play.wait(200).world.enemies().map(|enemy| enemy.position).collect();
    assert_eq!(places, [vec2(408.0, 140.0), vec2(498.0, 140.0), vec2(318.0, 140.0)]);
}

#[test]
fn followers_and_parts_last_off_screen_and_keep_their_parent_there_while_they_show() {
    let swings = "move: Sine(speed: 0, amplitude: 200, period: 200)";
    let follower = format!(r#"states: {{"a": ({swings}, enter: [Summon(class: "follower", x: -150)])}}"#);
    let carrier = format!(r#"states: {{"a": ({swings})}}, parts: {{"pod": (class: "follower", x: -150)}}"#);
    for class in [follower, carrier] {
        let class = format!(r#"values: {{"harmless": true}}, {class}"#);
        let draft = Draft::solo(&class).class("follower", r#"states: {"a": (move: FollowParent())}"#);
        assert_eq!(draft.spawn().wait(400).enemies(), 2);

        // The parent is out once its centre is at x = 832, and what is 150 px behind it at 982.
        let leaves = class.replace(swings, "move: Straight(angle: 0, speed: 2)");
        let mut play = draft.class("it", &leaves).spawn();
        assert_eq!(play.wait(360).enemies(), 2);
        assert_eq!(play.wait(20).enemies(), 0);
    }
}

#[test]
fn a_tree_of_parts_moves_and_turns_with_its_hull_and_mirrors_with_its_generator() {
    let class = r#"states: {"a": (face: Angle(angle: 90))}, parts: {
        "tip": (class: "bit", on: "arm", y: 10, layer: 2),
        "arm": (class: "bit", x: 50, angle: 90, pivot: (0, -20), layer: -1)}"#;
    let play = hull(class).spawn();
    // The hull's quarter turn puts the arm's pivot below it. The arm is upside down, so it reaches up from there.
    assert_at(play.part("arm").position, ABOVE + vec2(0.0, 30.0));
    assert_at(play.part("tip").position, ABOVE + vec2(0.0, 20.0));
    assert_eq!([play.part("arm").layer(), play.part("tip").layer()], [-1, 1]);

    let class =
        r#"parts: {"gun": (class: "gun", x: 50, angle: 30), "twin": (class: "gun", x: -50, angle: -30, mirror: true)}"#;
    let draft = |generator: &str| {
        let gun = "emitters: [(angle: 100, y: 20, period: 999, bullet: (speed: 0.001))]";
        Draft::wave(generator).rule("spawn_y", 100.0).class("it", class).class("gun", gun).spawn()
    };
    let plain = draft(r#"class: "it""#);
    assert_close(&plain.angles(), &[130.0, 50.0]);
    assert_at(plain.bullets()[0], SPOT + vec2(40.0, 17.32));
    let mirrored = draft(r#"class: "it", mirror: true"#);
    assert_close(&mirrored.angles(), &[50.0, 130.0]);
    assert_at(mirrored.bullets()[0], SPOT + vec2(-40.0, 17.32));
}

#[test]
fn a_turret_turns_at_its_rate_within_its_arc_and_fires_along_its_barrel() {
    // The ship is straight to the right of the turret, which is a quarter turn back from down.
    let beside = vec2(100.0, START.y);
    let turret = |overrides: &str| {
        let part = format!(r#"parts: {{"gun": (class: "cannon", overrides: {{"turn_rate": 2, {overrides}}})}}"#);
        Draft::solo_at(beside, &part).spawn()
    };
    let mut play = turret(r#""period": 19"#);
    assert_close(&play.wait(19).angles(), &[50.0]);
    assert_at(play.wait(100).part("gun").facing(), vec2(1.0, 0.0));
    assert_close(&[turret(r#""turn_arc": 60"#).wait(100).part("gun").degrees_turned()], &[-30.0]);

    let mut slowed = turret("");
    slowed.switch(Switch::SlowTime).wait(19);
    assert_close(&[slowed.part("gun").degrees_turned()], &[-2.0 - 20.0]);
}

#[test]
fn patterns_and_lasers_turn_with_whoever_fires_them_but_an_aim_stays_true() {
    let steps =
        r#"steps: [Fire(from: Absolute, angle: 90), Fire(from: Aimed), Fire(from: Absolute, angle: "ship.angle")]"#;
    let class = r#"states: {"a": (face: Angle(angle: 30), patterns: [(pattern: "it")])}"#;
    assert_close(&Draft::solo_at(ABOVE, class).pattern("it", steps).spawn().angles(), &[120.0, 90.0, 90.0]);

    let class =
        r#"states: {"a": (face: Angle(angle: 90, rate: 1), emitters: [(y: 20, laser: (warning: 500), volleys: 1)])}"#;
    let laser = Draft::solo(class).spawn().wait(100).world.lasers[0];
    assert_close(&[laser.angle], &[180.0]);
    assert_at(laser.origin, SPOT + vec2(-20.0, 0.0));
}

#[test]
fn an_enemy_faces_its_way_over_the_ground() {
    let class = r#"states: {"a": (move: Straight(angle: 0, speed: 1), face: Movement())}"#;
    let mut play = Draft::endless()
        .class("it", class)
        .generator("it", (5.0, BOTTOM - 30.0), r#"class: "it", ground: true"#)
        .spawn();
    assert_at(play.wait(20).enemy().facing(), vec2(1.0, 0.0));
}

#[test]
fn a_hitbox_turns_for_shots_crashes_and_the_map_of_danger() {
    // A bar 200 px long, 80 px to the left of the ship's column. Lying, it reaches across that.
    let bar = |at: Vec2, angle: f32| {
        let class = format!(
            r#"values: {{"hp": 99, "hitbox_w": 8, "hitbox_h": 200}}, states: {{"a": (face: Angle(angle: {angle}))}}"#
        );
        Draft::solo_at(at - vec2(80.0, 0.0), &class)
    };
    assert_eq!(bar(ABOVE, 0.0).spawn().shoot(3).enemy().health.hp, 99.0);
    assert_eq!(bar(ABOVE, 90.0).spawn().shoot(3).enemy().health.hp, 96.0);
    assert_eq!(bar(START, 0.0).start().wait(5).world.results.lives_lost, 0);
    assert_eq!(bar(START, 90.0).start().wait(5).world.results.lives_lost, 1);
    // At 45° the upright box around it holds the ship, but the bar does not.
    assert_eq!(bar(START + vec2(30.0, -50.0), 45.0).start().wait(5).world.results.lives_lost, 0);

    let play = bar(ABOVE, 90.0).spawn();
    let map = HeatMap::of(&play.game, &play.world);
    let heat = |at: Vec2| {
        map.values
            [(at.y / 624.0 * map.rows as f32) as usize * map.columns + (at.x / 816.0 * map.columns as f32) as usize]
    };
    assert!(heat(ABOVE) > 0.0 && heat(ABOVE + vec2(-80.0, 80.0)) == 0.0);
}

#[test]
fn an_enemy_that_turns_about_in_one_tick_does_not_reach_a_ship_far_away() {
    let class = r#"states: {"a": (face: Angle(angle: "if(enemy.time < 10, 1, 181)"))}"#;
    let mut play = Draft::solo(class).spawn();
    assert!((play.wait(20).enemy().degrees_turned().abs() - 179.0).abs() < 0.01);
    assert_eq!(play.world.results.hits_ignored, 0);
}

#[test]
fn a_part_takes_the_shots_that_head_for_it_and_passes_on_its_share() {
    let class = r#"values: {"hp": 50, "hitbox_w": 200, "hitbox_h": 200}, parts: {"a": (class: "bit", passes: 0.5)}"#;
    let mut play = hull(class).spawn();
    play.shoot(4);
    assert_eq!([play.part("a").health.hp, play.enemy().health.hp], [1.0, 48.0]);
    play.shoot(1).shoot(2);
    assert_eq!((play.enemies(), play.enemy().health.hp), (1, 45.5));
    // Seven hits and the part's kill score, but no enemy has been killed yet.
    assert_eq!((play.world.results.score, play.world.results.enemies_killed), (170, 0));

    let beneath = class.replace("passes: 0.5", "layer: -1");
    assert_eq!(hull(&beneath).spawn().shoot(4).part("a").health.hp, 5.0);
}

#[test]
fn a_shield_holds_until_it_falls_and_the_parent_then_reacts() {
    let class = r#"values: {"hp": 50}, parts: {"a": (class: "bit", y: -60, shields: true), "b": (class: "bit", x: 99)},
        states: {"calm": (on: [(when: PartLost("b"), go: "wrong"), (when: PartsLost(2), go: "wrong"), (when: PartLost("a"), go: "angry")]),
        "angry": (), "wrong": ()}"#;
    let mut play = hull(class).spawn();
    assert_eq!((play.shoot(4).enemy().health.hp, play.state()), (50.0, "calm"));
    assert_eq!(play.shoot(1).state(), "angry");
    assert_eq!(play.shoot(2).enemy().health.hp, 48.0);
}

#[test]
fn a_wreck_rides_on_untouched_and_what_it_carried_dies() {
    let class = r#"values: {"hp": 3}, states: {"a": (move: Straight(angle: 270, speed: 0.1))}, parts: {
        "a": (class: "gun", y: 60, wreck: "wreck"), "b": (class: "bit", on: "a", x: 99)}"#;
    let mut play = hull(class).class("gun", "emitters: [(angle: 0, period: 5)]").spawn();
    play.shoot(1);
    let fired = play.world.results.bullets_fired;
    assert!(play.part("a").is_wreck() && play.find_part("b").is_none() && play.enemies() == 1);
    assert_eq!(play.game.sprites[play.part("a").look.sprite.unwrap()].name, "wreck");
    assert_eq!(play.shoot(2).enemy().health.hp, 1.0);
    assert_at(play.part("a").position, play.at() + vec2(0.0, 60.0));
    assert_eq!(play.world.results.bullets_fired, fired);
    play.shoot(1);
    assert!(play.world.actors.is_empty() && play.world.scroll.active.is_empty());
}

#[test]
fn parts_die_with_their_parent_for_no_score_unless_they_outlive_it() {
    let class = r#"parts: {"a": (class: "gift", x: 99), "b": (class: "sinker", x: -99, outlives: true), "c": (class: "bit", on: "b", y: 40)}"#;
    let draft = hull(class)
        .class("gift", "on_death: [Drop(Bomb)]")
        .class("sinker", r#"states: {"a": (move: Straight(speed: 1))}"#);
    let mut play = draft.spawn();
    play.run_until(holding(Button::Shoot), |world| world.results.enemies_killed == 1);
    assert_eq!((play.world.results.score, play.world.items.len(), play.enemies()), (110, 1, 2));
    assert_at(play.wait(10).at(), ABOVE + vec2(-99.0, 10.0));
    assert_at(play.part("c").position, ABOVE + vec2(-99.0, 50.0));

    let launched =
        r#"states: {"a": (on: [(when: After(10), go: "b", actions: [ComeLoose])]), "b": (move: Straight(speed: 1))}"#;
    let mut play = hull(r#"parts: {"a": (class: "missile")}"#).class("missile", launched).spawn();
    assert_at(play.wait(30).world.actors[1].position, ABOVE + vec2(0.0, 20.0));
}

#[test]
fn the_boss_bar_shows_each_part_and_a_crash_spares_them() {
    let class = r#"values: {"boss": true, "warning": false, "hp": 10}, parts: {"a": (class: "bit", y: 60), "b": (class: "bit", x: 99)}"#;
    let mut play = hull(class).spawn();
    play.shoot(2);
    let bar = BossBar::of(&play.game, &play.world).unwrap();
    assert_eq!((bar.health, bar.parts), (1.0, vec![0.6, 1.0]));

    let mut play = hull(class).start();
    play.run_until(steering(0, -100), |world| world.results.lives_lost == 1);
    assert_eq!(play.wait(2).enemies(), 3);
}

#[test]
fn a_ships_options_come_with_its_power_fire_at_its_rate_trail_it_and_return_with_each_life() {
    let ship = r#"ranks: (rate: C), behaviour: (values: {"sprite": "ship_buster"}, parts: {
        "first": (class: "option", trail: 30), "second": (class: "option", on: "first", trail: 30),
        "extra": (class: "option", x: 40, present: "ship.power >= 1")},
        any_state: [(when: Pressed(Special), actions: [Die])])"#;
    let mut play = Draft::endless().ship(ship).start();
    // Each of two options fires every 20 ticks, and Rate C halves that.
    assert_eq!(play.hold(Button::Shoot, 30).world.results.shots_fired, 6);
    play.run(steering(-100, 0), 40);
    assert_at(play.part("first").position, START + vec2(-130.0, 0.0));
    assert_at(play.part("second").position, START + vec2(-100.0, 0.0));

    play.switch(Switch::Ranks("CCCCD".parse().unwrap()));
    assert_at(play.part("extra").position, START + vec2(-120.0, 0.0));
    assert!(play.switch(Switch::Ranks("CCDCD".parse().unwrap())).find_part("extra").is_none());
    assert!(play.switch(Switch::Ranks("CCCCD".parse().unwrap())).find_part("extra").is_some());

    assert!(play.hold(Button::Special, 1).world.actors.is_empty());
    play.until(|world| world.player.has_control());
    assert_eq!(play.wait(1).world.actors.len(), 3);
}

#[test]
fn the_bot_shoots_off_the_shields_first_and_a_copy_of_the_world_goes_on_alike() {
    let class = r#"values: {"hp": 10}, states: {"a": (move: ToPoint(x: 400, y: 150), face: Angle(angle: "sin(enemy.time) * 20"))},
        parts: {"a": (class: "cannon", x: 200, shields: true), "b": (class: "cannon", x: -200, shields: true, wreck: "wreck")}"#;
    let draft = Draft::empty().class("it", class).generator("it", (5.0, BOTTOM), r#"class: "it""#);
    let mut play = draft.start_with(&Setup::default());
    let mut copy = play.wait(100).world.clone();
    let mut inputs = Vec::<Input>::new();
    fly(&play.game, &mut play.world, &mut Bot::new(Skill::Expert), 6000, |input, _| inputs.push(input));
    assert_eq!(play.world.results.outcome, Outcome::Won);
    inputs.into_iter().for_each(|input| copy.step(&play.game, input));
    assert_eq!(copy.hash(), play.world.hash());
}

#[test]
fn parts_that_carry_each_other_and_shields_that_never_fall_are_reported() {
    let mut project = hull(r#"parts: {"a": (class: "bit"), "b": (class: "bit", on: "a")}"#).project();
    project.classes["it"].parts["a"].on = "b".into();
    assert!(check(&project)[0].to_string().contains("sit on each other"));
    project.classes["it"].parts["a"] = curtain_shared::model::Attachment { class: "it".into(), ..Default::default() };
    assert!(check(&project)[0].to_string().contains("a part of itself"));
    let game = curtain_runtime::Game::compile(&project);
    let mut play = Play { world: curtain_runtime::World::new(&game, &Setup::default()).unwrap(), game };
    play.until(|world| !world.results.caps.is_empty());

    let draft = hull(r#"parts: {"a": (class: "wall", shields: true)}"#)
        .class("wall", r#"states: {"a": (enter: [VulnerableTo([])])}"#);
    assert!(lint(&draft.game()).iter().any(|problem| problem.to_string().contains("no ship can hurt that enemy")));
}
