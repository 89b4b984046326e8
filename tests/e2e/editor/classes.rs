//! Classes, ships, ranks and charge.

use curtain::context::{Piece, View};
use curtain::playtest::preview::Subject;
use curtain::studies::knob::Knob;
use curtain_shared::model::{Condition, Emitter, Mover, ParamKind, Rank, Spend, Spread, Value};
use curtain_tests::driver::Driver;
use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;

use super::{TWO_WAVES, editor_with, generator};

fn with_new_class() -> Driver {
    let mut driver = editor_with(TWO_WAVES);
    driver.command("New class");
    driver.undoable(|d| d.enter("wasp"), |d| assert_eq!(d.editor().workspace.view, View::Class("wasp".to_owned())));
    driver.command("Go to class wasp");
    driver
}

fn wasp(driver: &Driver) -> &curtain_shared::model::Class {
    &driver.project().classes["wasp"]
}

#[test]
fn a_state_machine_is_drawn_as_a_graph() {
    let mut driver = with_new_class();
    driver.undoable(
        |d| d.click("Add state"),
        |d| assert_eq!(d.editor().workspace.piece, Piece::State("state2".to_owned())),
    );
    driver.undoable(
        |d| d.choose("Movement", "Chase"),
        |d| assert!(matches!(wasp(d).states["state2"].mover, Mover::Chase { .. })),
    );
    driver.undoable(
        |d| d.drag(d.rect("New transition from arrive").center(), d.rect("State state2").center()),
        |d| assert_eq!(wasp(d).states["arrive"].on[0].go, "state2"),
    );
    driver.undoable(
        |d| d.choose("When", "Arrived"),
        |d| assert_eq!(wasp(d).states["arrive"].on[0].when, Condition::Arrived),
    );
    driver.click("State state2");
    driver.undoable(
        |d| d.set("Name", "sting"),
        |d| assert_eq!(wasp(d).states["arrive"].on[0].go, "sting", "uses follow the rename"),
    );
    driver.undoable(
        |d| d.drag(d.rect("State sting").center(), d.rect("State sting").center() + vec2(150.0, 0.0)),
        |d| assert_eq!(wasp(d).states["sting"].at.unwrap().0 - wasp(d).states["arrive"].at.unwrap().0, 150.0),
    );
    driver.undoable(
        |d| d.double_click_at(d.rect("State graph").center_bottom() - vec2(0.0, 60.0)),
        |d| assert_eq!(wasp(d).states.len(), 3),
    );

    driver.click("State sting");
    driver.key(Key::Delete);
    driver.rest();
    assert!(driver.shows("It is used in 1 place"));
    driver.undoable(
        |d| d.click("Delete"),
        |d| assert!(wasp(d).states["arrive"].on.is_empty() && !wasp(d).states.contains_key("sting")),
    );
}

#[test]
fn emitters_bullets_frames_and_their_handles_are_edited() {
    let mut driver = with_new_class();
    driver.click("State arrive");
    let emitter = |d: &Driver| wasp(d).states["arrive"].emitters[0].clone();
    driver.undoable(|d| d.click("Add to Emitters"), |d| assert_eq!(emitter(d).shape, Spread::Single));
    driver.choose("Shape", "Arc");
    driver.undoable(
        |d| d.set("Count", "12"),
        |d| assert_eq!(emitter(d).shape, Spread::Arc { count: 12.into(), width: 60.into() }),
    );
    driver.undoable(|d| d.set("Sprite", "orb_red"), |d| assert_eq!(emitter(d).bullet.sprite, "orb_red"));
    driver.click("More bullet settings");
    driver.undoable(|d| d.click("Use Then"), |d| assert!(emitter(d).bullet.then.is_some()));
    driver.click("Use Then");
    let handle = driver.rect("Offset of emitter 1").center();
    driver.undoable(
        |d| d.drag(handle, handle + vec2(20.0, 10.0)),
        |d| assert_eq!((emitter(d).x, emitter(d).y), (10.into(), 5.into())),
    );
    driver.undoable(|d| d.click("Add to Frames"), |d| assert_eq!(wasp(d).states["arrive"].frames.len(), 1));
    driver.undoable(
        |d| d.choose("Options for Emitters 1", "Remove"),
        |d| assert!(wasp(d).states["arrive"].emitters.is_empty()),
    );
}

#[test]
fn parameters_are_declared_and_renamed_inside_formulas() {
    let mut driver = with_new_class();
    driver.undoable(|d| d.click("Add a parameter"), |d| assert_eq!(wasp(d).params["value"].kind, ParamKind::Number));
    driver.set("hp", "value * 2 + 1");
    driver.undoable(|d| d.set("Name", "armour"), |d| assert_eq!(wasp(d).values["hp"], "armour * 2 + 1".into()));
    driver.undoable(|d| d.choose("Kind", "Flag"), |d| assert_eq!(wasp(d).params["armour"].default, false.into()));
}

#[test]
fn classes_are_extended_duplicated_renamed_and_deleted_with_their_uses_shown() {
    let mut driver = editor_with(TWO_WAVES);
    driver.command("Go to class gunner");
    driver.click("Extend…");
    driver.undoable(|d| d.enter("elite"), |d| assert_eq!(d.project().classes["elite"].extends, "gunner"));
    driver.click("s");
    driver.click_at(driver.cell(4.0, 26.0));
    driver.click("Class");
    driver.enter("elite");
    driver.click("Open elite");
    driver.click("Where it is used");
    assert!(driver.shows("elite ×2 on row 26"));
    driver.choose("Options for this class", "Rename…");
    driver.undoable(|d| d.enter("veteran"), |d| assert_eq!(generator(d, "a").class, "veteran"));
    driver.command("Go to class veteran");
    driver.choose("Options for this class", "Duplicate…");
    driver.enter("VETERAN");
    assert!(driver.shows("There already is one called veteran"));
    driver.undoable(|d| d.enter("twin"), |d| assert_eq!(d.project().classes["twin"], d.project().classes["veteran"]));
    driver.command("Go to class veteran");
    driver.choose("Options for this class", "Delete…");
    assert!(driver.shows("veteran ×2 on row 26"));
    driver.undoable(|d| d.click("Delete"), |d| assert!(!d.project().classes.contains_key("veteran")));
}

#[test]
fn the_rank_table_and_the_power_grid() {
    let mut driver = editor_with("");
    driver.click("Ranks");
    driver.undoable(
        |d| d.set("Speed at rank B", "7"),
        |d| assert_eq!(d.project().ranks.speed, [2.0, 4.0, 7.0, 8.0, 10.0]),
    );
    driver.undoable(|d| d.click("Reset Speed"), |d| assert_eq!(d.project().ranks.speed[2], 6.0));
    driver.command("Go to ship fighter");
    driver.click("Power ranks");
    driver.settle();
    // At Rate C a period of 14 is 7 ticks, and at Power D one bullet of 1 damage: 60 / 7 a second.
    assert!(driver.shows("8.6 hp/s") || driver.shows("8.5 hp/s"), "{:?}", driver.names());
    let ranks = |d: &Driver| d.project().ships["fighter"].behaviour.emitters[0].ranks.clone();
    driver.undoable(|d| d.click("Emitter 1 at rank C"), |d| assert_eq!(ranks(d), [Rank::D, Rank::C, Rank::B, Rank::S]));
}

#[test]
fn a_ship_is_given_a_charge_shot_and_keeps_its_guns() {
    let mut driver = editor_with("");
    driver.command("Go to ship fighter");
    driver.click("Charge");
    let costs = |d: &Driver| {
        d.project().ships["fighter"].behaviour.states["fly"].on.iter().map(|it| it.cost).collect::<Vec<_>>()
    };
    driver.undoable(
        |d| d.click("buster preset"),
        |d| {
            let ship = &d.project().ships["fighter"];
            assert_eq!(
                (ship.charge.unwrap().spend, ship.behaviour.emitters.len(), costs(d)),
                (Spend::All, 3, vec![50, 20])
            );
        },
    );
    driver.undoable(|d| d.set("Limit", "80"), |d| assert_eq!(d.project().ships["fighter"].charge.unwrap().limit, 80));
    driver.undoable(|d| d.set("Cost of release 1", "80"), |d| assert_eq!(costs(d), [80, 20]));
    driver.undoable(|d| d.click("Try release 2 earlier"), |d| assert_eq!(costs(d), [20, 80]));
    driver.settle();
    assert_eq!(driver.editor().analysis.problems.len(), 1, "the cheap release now hides the dear one");
}

#[test]
fn a_new_boss_holds_the_stage_where_it_is_placed_and_the_playhead_goes_to_it() {
    let mut driver = editor_with("");
    driver.command("New class");
    driver.click("A boss with cards");
    driver.set("Name", "queen");
    assert!(driver.shows("Name of card 2") && !driver.names().iter().any(|name| name == "Health"));
    driver.click("s");
    driver.drag(driver.rect("Place queen").center(), driver.cell(9.0, 20.0));
    driver.settle();
    let (playtest, placed) = (&driver.editor().playtest, super::selected(&driver).generator().unwrap());
    assert!(placed.sync && placed.stop && driver.editor().analysis.problems.is_empty());
    let (game, world) = playtest.moment().unwrap();
    assert!(curtain_runtime::world::BossBar::of(game, world).is_some());
}

#[test]
fn a_new_class_takes_the_sprite_that_is_spare_or_has_its_name_or_is_clicked() {
    let mut project = super::project_with("");
    for name in ["moth", "hull"] {
        project.sprites.insert(name.to_owned(), curtain_shared::builtin::builtin().sprites["gunner"].clone());
    }
    let mut driver = Driver::on(&project);
    for (class, clicked, sprite) in [("moth", None, "moth"), ("mid", None, "hull"), ("twin", Some("moth"), "moth")] {
        driver.command("New class");
        if let Some(clicked) = clicked {
            driver.click(clicked);
        }
        driver.set("Name", class);
        assert_eq!(driver.project().classes[class].values["sprite"], sprite.into(), "{class}");
    }
}

#[test]
fn a_wide_inspector_has_what_a_state_fires_in_a_second_column_and_the_handles_under_the_preview() {
    let mut driver = with_new_class();
    driver.click("State arrive");
    assert!(driver.rect("Add to Emitters").left() > driver.rect("Add to Transitions").right() + 200.0);
    assert!(driver.rect("Hitbox").right() < driver.rect("Find a field").left());
    driver.command("Playtest panel");
    assert!(driver.rect("Hitbox").left() > driver.rect("Find a field").left());
}

#[test]
fn a_preview_begins_in_the_selected_state_even_if_nothing_leads_there() {
    let mut project = super::project_with("");
    let class = r#"Class(values: {"sprite": "warlord"}, states: {
        "arrive": (move: ToPoint(x: "sw / 2", y: 140)), "phase2": (emitters: [(shape: Ring(count: 14), period: 20)])})"#;
    project.classes.insert("queen".to_owned(), curtain_shared::text::from_ron("queen", class).unwrap());
    let wave = curtain_shared::model::Generator { class: "queen".to_owned(), ..Default::default() };
    let subject = Subject { wave: Some((wave, 9.0)), state: "phase2".to_owned(), ..Subject::default() };
    let (game, world) = subject.start(&project).unwrap();
    let boss = world.enemies().next().unwrap();
    assert!(boss.state(&game).name == "phase2" && boss.is_on_screen());
    assert_eq!(world.enemy_bullets.len(), 14, "its ring has just been fired");
}

#[test]
fn declared_handles_move_what_they_stand_for_and_leave_formulas_alone() {
    let class = |summon: &str, emitter: &str, body: &str, facing: i32| {
        let text = format!(
            r#"(values: {{"sprite": "gunner"{}}}, params: {{"facing": (default: 180, direction: true)}}, states: {{"arrive": (
                enter: [Summon({summon})], emitters: [({emitter})], frames: [(body: [{body}])])}})"#,
            if facing == 180 { String::new() } else { format!(r#", "facing": {facing}"#) },
        );
        curtain_shared::text::from_ron::<curtain_shared::model::Class>("wasp", &text).unwrap()
    };
    let mut project = super::project_with("");
    let before =
        class(r#"x: "-w / 2", y: -20"#, "x: 30, angle: 0, shape: Arc()", "Circle(at: (-30, 25), radius: 8)", 180);
    project.classes.insert("wasp".to_owned(), before.into());
    let mut driver = Driver::on(&project);
    driver.click("wasp");
    driver.click("State arrive");
    // The picture is at twice the game's size, and an arm is 62 points long.
    for (handle, by) in [
        ("Offset of summon 1", vec2(20.0, -10.0)),
        ("Radius of circle 1", vec2(8.0, 0.0)),
        ("Arc of emitter 1", vec2(-9.9, 12.8)),
        ("Facing", vec2(62.0, -62.0)),
    ] {
        let from = driver.rect(handle).center();
        driver.undoable(|d| d.drag(from, from + by), |_| {});
    }
    let emitter = "x: 30, angle: 0, shape: Arc(width: 90)";
    assert_eq!(*wasp(&driver), class(r#"x: "-w / 2", y: -25"#, emitter, "Circle(at: (-30, 25), radius: 12)", 270));
}

#[test]
fn a_new_emitter_shows_the_values_that_it_follows_and_keeps_following_those_left_alone() {
    let mut driver = with_new_class();
    driver.editor_mut().document.edit_at_once("Pace", |project| {
        project.classes["wasp"].values.insert("period".to_owned(), 45.into());
    });
    driver.click("State arrive");
    driver.click("Add to Emitters");
    let value_of = |d: &Driver, name| d.harness.get_by_role_and_label(egui::Role::SpinButton, name).value();
    assert_eq!(value_of(&driver, "Period").as_deref(), Some("45 ticks"));
    assert!(driver.shows("Radius") && !driver.shows("Damage"), "any bullet kills the ship");
    driver.undoable(
        |d| d.set("Period", "20"),
        |d| assert_eq!(wasp(d).states["arrive"].emitters, [Emitter { period: 20.into(), ..Emitter::default() }]),
    );
    driver.click("Reset Period");
    assert_eq!(wasp(&driver).states["arrive"].emitters, [Emitter::default()]);
}

#[test]
fn a_ship_offers_no_value_that_only_an_enemy_reads() {
    let project = curtain_shared::builtin::builtin();
    let offered = project.behaviour(&project.ships["fighter"].behaviour).relevant_params();
    assert!(offered.contains(&"sprite") && offered.contains(&"period"));
    for name in ["hp", "boss", "kill_score", "hitbox_w", "stays", "path_first"] {
        assert!(!offered.contains(&name), "{name}");
    }
}

#[test]
fn a_parameter_that_counts_drags_and_sweeps_in_whole_numbers() {
    let mut driver = editor_with(TWO_WAVES);
    super::select(&mut driver, "b");
    let field = driver.rect("n").center();
    driver.drag(field, field + vec2(13.0, 0.0));
    let Value::Number(count) = generator(&driver, "b").overrides["n"] else { panic!("it is no number") };
    assert!(count > 10.0 && count.fract() == 0.0, "{count}");
    let knob = Knob::of_generator(driver.project(), "s", "b", "n").unwrap();
    assert_eq!(knob.spread([2.0, 4.0], 7), [2.0, 3.0, 4.0]);
}

#[test]
fn a_class_that_is_opened_from_its_generator_plays_in_its_preview() {
    let mut driver = editor_with(r#"(id: "a", at: (9, 26), kind: Generator(class: "gunner"))"#);
    super::select(&mut driver, "a");
    driver.settle();
    assert!(driver.editor().preview().paused, "a generator's preview rests until it is pointed at");
    driver.click("Open gunner");
    driver.settle();
    assert!(!driver.editor().preview().paused && !driver.editor().preview().outline().states.is_empty());
}
