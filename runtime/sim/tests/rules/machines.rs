//! States, conditions and actions.

use curtain_runtime::math::vec2;
use curtain_runtime::world::{Cue, ItemKind, Side, Sound};
use curtain_runtime::{Input, Switch};
use curtain_shared::builtin::builtin;
use curtain_shared::model::Button;

use crate::harness::*;

/// An enemy 300 px above the ship with 10 hp. It goes from a state with these fields to `b` on a condition.
fn watcher(fields: &str, when: &str) -> Draft {
    let states = format!(r#""a": (on: [(when: {when}, go: "b")], {fields}), "b": ()"#);
    Draft::solo_at(START - vec2(0.0, 300.0), &format!(r#"values: {{"hp": 10, "hitbox_h": 24}}, states: {{{states}}}"#))
}

#[test]
fn each_condition_holds_first_in_the_tick_that_it_should() {
    let (idle, shoot) = (Input::default(), holding(Button::Shoot));
    // The first shot leaves in tick 1 and covers the 285 px between the two hitboxes in 29 more.
    let hit = |nth: u32| Some(30 + 10 * (nth - 1));
    for (fields, when, input, expected) in [
        ("", "Always", idle, Some(0)),
        ("", "After(25)", idle, Some(25)),
        ("frames: [(wait: 5), (wait: 7)]", "AnimationEnded", idle, Some(12)),
        ("", "HealthBelow(0.75)", shoot, hit(3)),
        ("", "DamageWithin(damage: 3, ticks: 21)", shoot, hit(3)),
        ("enter: [VulnerableTo([])]", "DamageWithin(damage: 1)", shoot, None),
        ("", "Any([DamageWithin(damage: 3, ticks: 19), HealthBelow(0.25)])", shoot, hit(8)),
        ("enter: [VulnerableTo([])]", r#"HitBy("shot")"#, shoot, hit(1)),
        ("enter: [VulnerableTo([])]", r#"HitBy("fire")"#, shoot, None),
        ("", "Not(ShipInColumn(width: 20))", steering(100, 0), Some(4)),
        ("", "ShipWithin(202)", steering(0, -100), Some(25)),
        ("", "TouchingShip", steering(0, -100), Some(73)),
        ("", "ShipBombed", holding(Button::Bomb), Some(2)),
        ("", "Any([ShipDied, ShipAway, ShipBombed])", idle, None),
        ("move: ToPoint(from: Here, x: 30)", "Arrived", idle, Some(10)),
        ("move: Straight(speed: 2)", "BelowY(281)", idle, Some(10)),
        (r#"enter: [Summon(class: "brief", count: 2)]"#, "ChildrenGone", idle, Some(16)),
        (r#"enter: [Signal(name: "go")]"#, r#"Heard("go")"#, idle, Some(1)),
        (r#"enter: [Signal(name: "stay")]"#, r#"Heard("go")"#, idle, None),
        ("", "Chance(0)", idle, None),
        ("", "Chance(1)", idle, Some(0)),
        ("", "Pressed(Focus)", holding(Button::Focus), Some(1)),
        ("", "All([After(5), Pressed(Focus)])", holding(Button::Focus), None),
        ("", "All([After(5), Held(Focus)])", holding(Button::Focus), Some(5)),
        ("", "Released(Focus)", holding(Button::Focus), None),
    ] {
        let brief = r#"states: {"a": (on: [(when: After(15), actions: [Vanish])])}"#;
        let mut play = watcher(fields, when).class("brief", brief).spawn();
        assert_eq!(play.ticks_to_state(input, "b"), expected, "{when}");
    }
}

#[test]
fn enemies_notice_the_ships_death_and_an_autobomb_against_a_laser() {
    for (when, ranks) in [("ShipDied", "CCCCD"), ("ShipAway", "CCCCD"), ("ShipBombed", "CCCCC")] {
        let mut play = watcher("emitters: [(laser: (warning: 20))]", when).start_with(&with_ranks(ranks));
        assert_eq!(play.wait(1).ticks_to_state(Input::default(), "b"), Some(21), "{when}");
    }
}

#[test]
fn a_solid_tile_stops_what_falls_and_another_tile_does_not() {
    for (tile, expected) in [("0.0", Some(25)), ("1.0", None)] {
        let image = builtin().assets["art/builtin_ships.png"].bytes();
        let mut play = watcher("move: ToPoint(from: Here, y: 200, speed: 2.5)", "OnSolidTile")
            .file("art/a.png", image)
            .file("tilesets/a.ron", r#"Tileset(image: "art/a.png", solid: [(0, 0)])"#)
            .stage(&format!(r#"rows: 13, tilesets: ["a"], layers: [(tiles: {{7: "{tile}*18"}})]"#))
            .generator("zz", (1.0, -999.0), "")
            .start();
        // Row 7 begins at y = 336, which is 62.4 px below its feet.
        assert_eq!(play.wait(1).ticks_to_state(Input::default(), "b"), expected);
    }
}

#[test]
fn any_state_transitions_come_first_then_the_first_that_holds() {
    let states = r#"states: {
        "a": (on: [(when: After(9), go: "d"), (when: After(5), go: "b"), (when: After(5), go: "c")]),
        "b": (), "c": (), "d": ()}"#;
    assert_eq!(Draft::solo(states).spawn().wait(5).state(), "b");
    let overruled = format!(r#"any_state: [(when: After(5), go: "d")], {states}"#);
    assert_eq!(Draft::solo(&overruled).spawn().wait(5).state(), "d");
}

#[test]
fn a_transition_can_be_taken_once_and_states_cannot_loop_in_no_time() {
    let once = r#"states: {"a": (on: [(when: Always, once: true, actions: [Fire()])])}"#;
    assert_eq!(Draft::solo(once).spawn().volleys(9), [0]);
    let looping =
        r#"states: {"a": (on: [(when: Always, go: "b")]), "b": (enter: [Fire()], on: [(when: Always, go: "a")])}"#;
    assert_eq!(Draft::solo(looping).spawn().volleys(6), [0, 2, 4]);
}

#[test]
fn frames_loop_or_hold_and_bring_their_own_bodies() {
    for (hold, later) in [(false, "ghost"), (true, "probe")] {
        let frames =
            r#"[(sprite: "ghost", wait: 5, body: []), (sprite: "probe", wait: 5, body: [Circle(radius: 99)])]"#;
        let class =
            format!(r#"values: {{"boss": true}}, states: {{"a": (hold_last_frame: {hold}, frames: {frames})}}"#);
        let mut play = Draft::solo_at(START - vec2(0.0, 90.0), &class).spawn();
        let mut after = |ticks| {
            let sprite = play.wait(ticks).enemy().look.sprite.unwrap();
            (play.game.sprites[sprite].name.clone(), play.world.results.hits_ignored)
        };
        assert_eq!([after(4), after(1), after(5)], [("ghost".into(), 0), ("probe".into(), 1), (later.into(), 1)]);
    }
}

fn acting(actions: &str) -> Draft {
    watcher(&format!("enter: [{actions}]"), "Chance(0)")
}

#[test]
fn summons_get_their_place_their_overrides_and_their_number() {
    let play = acting(r#"Summon(class: "body", count: 3, x: 50, overrides: {"hp": "x + i"})"#).spawn();
    assert_close(
        &play.world.enemies().skip(1).map(|enemy| enemy.health.hp).collect::<Vec<_>>(),
        &[458.0, 459.0, 460.0],
    );
}

#[test]
fn a_signal_reaches_its_audience_alone() {
    let listen = r#"any_state: [(when: Heard("s"), actions: [Vanish])]"#;
    for (audience, left) in [
        ("Everyone", &[][..]),
        ("Wave", &["stranger"]),
        ("Parent", &["stranger", "sender", "child"]),
        ("Children", &["it", "stranger", "sender"]),
    ] {
        let send = format!(r#"[Summon(class: "child"), Signal(name: "s", to: {audience})]"#);
        let mut play = Draft::solo(&format!(r#"{listen}, states: {{"a": (enter: [Summon(class: "sender")])}}"#))
            .class("sender", &format!(r#"{listen}, states: {{"a": (enter: {send})}}"#))
            .class("child", listen)
            .class("stranger", listen)
            .generator("stranger", (1.0, BOTTOM), r#"class: "stranger""#)
            .spawn();
        play.wait(1);
        assert_eq!(play.world.enemies().map(|enemy| &enemy.class(&play.game).name).collect::<Vec<_>>(), left);
    }
}

#[test]
fn a_child_notices_that_its_parent_is_gone() {
    let mut play =
        Draft::solo(r#"states: {"a": (enter: [Summon(class: "c")], on: [(when: After(9), actions: [Vanish])])}"#)
            .class("c", "any_state: [(when: ParentGone, actions: [Vanish])]")
            .spawn();
    assert_eq!((play.wait(8).enemies(), play.wait(1).enemies()), (2, 0));
}

#[test]
fn vulnerability_decides_which_shots_hurt_and_armour_stops_the_rest() {
    for (actions, hp) in [
        ("VulnerableTo([])", 10.0),
        (r#"VulnerableTo(["fire"])"#, 10.0),
        (r#"VulnerableTo(["fire", "shot"])"#, 9.0),
        ("VulnerableTo([]), VulnerableToAll", 9.0),
    ] {
        assert_eq!(acting(actions).spawn().hold(Button::Shoot, 1).wait(40).enemy().health.hp, hp, "{actions}");
    }
    for (armoured, shots) in [(false, 1), (true, 0)] {
        let class = format!(r#"values: {{"armoured": {armoured}}}, states: {{"a": (enter: [VulnerableTo([])])}}"#);
        let mut play = Draft::solo_at(vec2(408.0, 300.0), &class).spawn();
        assert_eq!(play.hold(Button::Shoot, 1).wait(40).world.ship_bullets.len(), shots);
    }
}

#[test]
fn one_that_changes_side_shoots_enemies_instead_of_the_ship() {
    let mut play = acting(r#"Summon(class: "body", y: 100), ChangeSide, Fire(shape: Arc(count: 2, width: 0))"#).start();
    let world = &play.wait(200).world;
    assert_eq!((world.actors[0].side, world.results.enemies_killed, world.results.lives_lost), (Side::Ship, 1, 0));
}

#[test]
fn actions_clear_drop_sound_and_say() {
    assert_eq!(acting("Fire(), Fire(laser: ()), ClearBullets, Fire(angle: 10)").spawn().angles().len(), 1);
    assert!(acting("Fire(laser: ()), ClearBullets").spawn().world.lasers.is_empty());
    let play = acting("Drop(Life)").spawn();
    assert_eq!(play.world.items[0].kind, ItemKind::Pickup(play.game.find_item("life").unwrap()));
    let Play { game, world } = acting(r#"Sound("sounds/builtin_hit.wav"), Say(pages: [(text: "Hi")])"#).spawn();
    let [.., Cue::Sound(Sound::Own(sound)), Cue::Message(message)] = world.cues[..] else { panic!("{:?}", world.cues) };
    assert_eq!((&*game.sounds[sound], &*game.messages[message].pages[0].text), ("sounds/builtin_hit.wav", "Hi"));
}

#[test]
fn dying_scores_and_runs_the_death_actions_and_vanishing_does_neither() {
    for (action, score, items) in [("Die", 100, 1), ("Vanish", 0, 0)] {
        let play = Draft::solo(&format!(r#"on_death: [Drop(Bomb)], states: {{"a": (enter: [{action}])}}"#)).spawn();
        assert_eq!((play.enemies(), play.world.results.score, play.world.items.len()), (0, score, items));
    }
}

#[test]
fn one_that_dies_slowly_scores_once_and_touches_nothing() {
    let class = r#"dying: "z", emitters: [(period: 1)], states: {"a": (),
        "z": (move: Chase(speed: 50), on: [(when: After(30), actions: [Die])])}"#;
    let mut play = Draft::solo(class).start();
    assert_eq!(play.wait(1).switch(Switch::KillAll).until(|world| world.enemies().count() == 0), 30);
    let results = &play.world.results;
    assert_eq!((results.score, results.enemies_killed, results.bullets_fired, results.lives_lost), (100, 1, 1, 0));
}
