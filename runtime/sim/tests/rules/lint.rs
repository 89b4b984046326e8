//! Each check, with a project that trips it and a near twin that does not.

use curtain_runtime::Progress;
use curtain_runtime::lint::{lint, lint_by_playing};
use curtain_shared::model::{Lint, Role};
use curtain_shared::problem::{Problem, Severity};
use curtain_shared::reflect::{Reflect, Step};

use crate::harness::*;

/// What a check should say: how gravely, at which path, and in which words.
struct Expected(Severity, &'static str, &'static str, Option<Lint>);

const EVENT: &str = "stages/stage/events/0";

fn error(words: &'static str) -> Expected {
    Expected(Severity::Error, EVENT, words, None)
}

fn warning(lint: Lint, words: &'static str) -> Expected {
    Expected(Severity::Warning, EVENT, words, Some(lint))
}

#[track_caller]
fn assert_finds(find: fn(&Draft) -> Vec<Problem>, faulty: &Draft, twin: &Draft, expected: &Expected) {
    let problems = find(faulty);
    let [problem] = &problems[..] else { panic!("{problems:#?}") };
    let name = |step: &Step| match step {
        Step::Name(name) => name.to_string(),
        Step::Index(index) => index.to_string(),
    };
    let path = problem.path.iter().map(name).collect::<Vec<_>>().join("/");
    assert_eq!((problem.severity, &*path, problem.lint), (expected.0, expected.1, expected.3), "{problem}");
    assert!(problem.message.contains(expected.2), "{problem}");
    assert!((&faulty.project() as &dyn Reflect).at(&problem.path).is_some());
    assert_eq!(find(twin), []);
}

#[track_caller]
fn assert_lints(faulty: &Draft, twin: &Draft, expected: &Expected) {
    assert_finds(|draft| lint(&draft.game()), faulty, twin, expected);
}

#[track_caller]
fn assert_playing_finds(faulty: &Draft, twin: &Draft, expected: &Expected) {
    assert_finds(|draft| lint_by_playing(&draft.game(), &Progress::default()), faulty, twin, expected);
}

fn wave(fields: &str) -> Draft {
    Draft::empty().generator("a", (8.0, BOTTOM - 1.0), fields)
}

fn path(from: &str, to: &str, more: &str) -> Draft {
    wave(&format!(r#"overrides: {{"path": [{from}, {from}, {to}, {to}], {more}}}"#))
}

fn of_class(fields: &str) -> Draft {
    wave(r#"class: "it""#).class("it", fields)
}

#[test]
fn an_enemy_that_never_comes_on_screen() {
    let never = error("never comes on screen");
    assert_lints(&path("(-40, -40)", "(-17, 700)", ""), &path("(-40, -40)", "(10, 700)", ""), &never);
    assert_lints(&wave(r#"overrides: {"speed": 0}"#), &wave(r#"overrides: {"speed": 0.1}"#), &never);
    let straight = |angle| of_class(&format!(r#"states: {{"a": (move: Straight(angle: {angle}))}}"#));
    assert_lints(&straight(0), &straight(10), &never);
    let formation = |gap| {
        wave(&format!(r#"count: 5, overrides: {{"path": [(0, 0), ("i * {gap}", -99), ("i * {gap}", 900), (0, 0)]}}"#))
    };
    assert_lints(&formation(300), &formation(100), &never);
    assert_lints(&wave(r#"class: "turret", stop: true"#), &wave(r#"class: "turret""#), &never);
}

#[test]
fn a_dead_end_that_depends_on_chance_is_a_warning() {
    let drawn = |range| path(&format!(r#"("random({range})", -99)"#), "(-99, 700)", "");
    assert_lints(&drawn("-99, -90"), &drawn("300, 400"), &warning(Lint::MayNeverEnd, "may keep"));
}

#[test]
fn an_enemy_that_parks_out_of_reach() {
    let parks = warning(Lint::MayNeverEnd, "parks");
    let leaving = |stays| path("(99, -99)", "(99, 900)", &format!(r#""stays": {stays}"#));
    assert_lints(&leaving(true), &leaving(false), &parks);
    assert_lints(&path("(99, -99)", "(99, 630)", ""), &path("(99, -99)", "(99, 300)", ""), &parks);
}

#[test]
fn an_enemy_that_no_ship_can_hurt() {
    let unhurt = error("no ship can hurt");
    for (class, right, wrong) in [("ghost", "fire", "telekinesis"), ("butcher", "telekinesis", "fire")] {
        let draft = wave(&format!("class: {class:?}"));
        assert_lints(&draft.clone().special(wrong), &draft.special(right), &unhurt);
    }
    let proof = |mover| of_class(&format!(r#"states: {{"a": (move: {mover}, enter: [VulnerableTo(["ice"])])}}"#));
    assert_lints(&proof("Wander()"), &proof("Path()"), &unhurt);

    // The ship can lead it off the screen, and on a wide orbit it gets there by itself.
    assert_lints(
        &proof("Orbit(radius: 40)"),
        &proof("Orbit(radius: 100)"),
        &warning(Lint::MayNeverEnd, "no ship can hurt"),
    );

    let summons = of_class(r#"extends: "smallfry", on_death: [Summon(class: "ghost")]"#);
    assert_lints(&summons, &summons.clone().special("fire"), &warning(Lint::MayNeverEnd, r#"summons "ghost""#));
}

#[test]
fn an_enemy_that_appears_out_of_nowhere() {
    assert_lints(
        &path("(99, 50)", "(99, 900)", ""),
        &path("(99, -20)", "(99, 900)", ""),
        &warning(Lint::PopsIn, "(99, 50)"),
    );
    let turret = |row: f64, delay: u32| {
        Draft::empty().generator("a", (3.5, BOTTOM - row), &format!(r#"class: "turret", ground: true, delay: {delay}"#))
    };
    assert_lints(&turret(5.5, 0), &turret(30.5, 0), &warning(Lint::PopsIn, "already in view"));
    assert_lints(&turret(30.5, 30), &turret(30.5, 1), &warning(Lint::PopsIn, "already in view"));
}

#[test]
fn an_event_off_the_map_unless_that_is_silenced() {
    let at = |at, more: &str| Draft::empty().event("a", at, &format!("Pickup(Life), {more}"));
    let off = warning(Lint::OffMap, "lies off the map");
    assert_lints(&at((18.5, 9.0), ""), &at((17.5, 9.0), ""), &off);
    assert_lints(&at((1.0, -0.5), ""), &at((1.0, 0.0), ""), &off);
    assert_lints(&at((1.0, -0.5), "silence: [PopsIn]"), &at((1.0, -0.5), "silence: [OffMap]"), &off);
}

#[test]
fn a_message_after_the_last_generator() {
    let message = |row| Draft::empty().generator("a", (1.0, 50.0), "").event("b", (1.0, row), "Message()");
    let late =
        Expected(Severity::Warning, "stages/stage/events/1", "after the last generator", Some(Lint::LateMessage));
    assert_lints(&message(49.0), &message(50.0), &late);
}

#[test]
fn a_scroll_speed_of_0_that_leaves_events_unreached() {
    let still = |row| Draft::empty().stage("scroll_speed: 0").generator("a", (1.0, row), "");
    let at_the_start =
        Expected(Severity::Error, "stages/stage/scroll_speed", "smallfry ×1 on row 19999 is never reached", None);
    assert_lints(&still(BOTTOM - 1.0), &still(BOTTOM), &at_the_start);
    let halt = |row| Draft::empty().event("a", (1.0, 50.0), "Speed(0)").generator("b", (1.0, row), "");
    assert_lints(&halt(49.95), &halt(50.0), &error("smallfry ×1 on row 49.95 is never reached"));
}

#[test]
fn a_ground_generator_that_never_comes_into_view() {
    let turret = |stage: &str, at| Draft::empty().stage(stage).generator("a", at, r#"class: "turret", ground: true"#);
    let never = error("never comes into view");
    assert_lints(&turret("", (3.5, -0.5)), &turret("", (3.5, 0.5)), &never);
    assert_lints(&turret("columns: 30, pan: Never", (25.5, 9.5)), &turret("columns: 30", (16.5, 9.5)), &never);
    let backwards = |looping| turret(&format!("scroll_speed: -0.1, looping: {looping}"), (3.5, 9.5));
    assert_lints(&backwards(false), &backwards(true), &never);
}

fn elsewhere(path: &'static str, words: &'static str) -> Expected {
    Expected(Severity::Warning, path, words, None)
}

#[test]
fn a_state_that_nothing_reaches() {
    let class =
        |go| Draft::empty().class("it", &format!(r#"states: {{"a": (on: [(when: After(9), go: {go:?})]), "b": ()}}"#));
    let unreached = elsewhere("classes/it/states/b", r#"Nothing leads to the state "b""#);
    assert_lints(&class("a"), &class("b"), &unreached);
    assert_lints(&class("a"), &class("a").class("heir", r#"extends: "it", start: "b""#), &unreached);
}

#[test]
fn a_dying_state_that_never_ends() {
    let class = |action| {
        Draft::empty().class(
            "it",
            &format!(r#"dying: "z", states: {{"a": (), "z": (on: [(when: After(9), actions: [{action}])])}}"#),
        )
    };
    assert_lints(&class("SetHome"), &class("Die"), &elsewhere("classes/it/dying", "No Die action"));
}

fn releasing(charge: &str, first: u32, second: u32) -> Draft {
    let release = |cost| format!("(when: Released(Shoot), cost: {cost}, actions: [Fire()])");
    let states = format!(r#"{{"fly": (on: [{}, {}])}}"#, release(first), release(second));
    Draft::empty().ship(&format!("charge: {charge}, behaviour: (states: {states})"))
}

#[test]
fn a_cost_that_the_ship_can_never_pay() {
    let at = "ships/ship/behaviour/states/fly/on/0/cost";
    assert_lints(&releasing("(limit: 50)", 51, 20), &releasing("(limit: 50)", 50, 20), &elsewhere(at, "limit is 50"));
    assert_lints(
        &releasing("None", 5, 0),
        &releasing("(limit: 1, spend: NearestPartial)", 5, 0),
        &elsewhere(at, "no charge"),
    );
    let gun = |cost| Draft::empty().ship(&format!("charge: (limit: 9), behaviour: (emitters: [(cost: {cost})])"));
    assert_lints(&gun(10), &gun(9), &elsewhere("ships/ship/behaviour/emitters/0/cost", "never pay 10"));
}

#[test]
fn a_release_hidden_by_an_earlier_one() {
    let hidden = elsewhere("ships/ship/behaviour/states/fly/on/1", "never taken");
    let twin = releasing("(limit: 50)", 50, 20);
    assert_lints(&releasing("(limit: 50)", 20, 50), &twin, &hidden);
    assert_lints(&releasing("(limit: 50, spend: NearestPartial)", 50, 20), &twin, &hidden);
}

#[test]
fn a_power_rank_with_no_emitter_and_no_unlocked_ship() {
    let ship = |ranks| Draft::empty().ship(&format!("behaviour: (emitters: [(ranks: [D, C]), (ranks: {ranks})])"));
    assert_lints(&ship("[B, S]"), &ship("[B, A, S]"), &elsewhere("ships/ship/behaviour", "no emitter at Power A."));
    let locked = Draft::empty().ship(&format!("unlocked: false, {PLAIN_SHIP}"));
    assert_lints(&locked, &Draft::empty(), &elsewhere("ships/ship/unlocked", "No ship is unlocked"));
}

#[test]
fn the_built_in_enemies_and_ships_raise_nothing() {
    let project = curtain_shared::builtin::builtin();
    let enemies = project.classes.iter().filter(|(_, class)| matches!(class.role, Role::Enemy | Role::Ground));
    let mut draft = enemies
        .fold(Draft::empty(), |draft, (name, _)| draft.generator(name, (8.0, 99.0), &format!("class: {name:?}")));
    for (name, ship) in project.ships.iter() {
        draft = draft.file(&format!("ships/{name}.ron"), curtain_shared::text::to_ron(&**ship));
    }
    let both = PLAIN_SHIP.replace("[(", r#"[(bullet: (kind: "fire", then: (bullet: (kind: "telekinesis")))), ("#);
    assert_eq!(lint(&draft.ship(&both).game()), []);
}

#[test]
fn playing_finds_a_long_lull() {
    let after = |rows: f64| Draft::empty().generator("a", (8.5, BOTTOM - rows), "");
    assert_playing_finds(&after(120.0), &after(50.0), &warning(Lint::LongLull, "20 seconds"));
}

#[test]
fn playing_finds_a_wave_that_never_threatens() {
    let aside = |aim| Draft::empty().generator("a", (1.0, BOTTOM), &format!(r#"overrides: {{"aim": {aim}}}"#));
    assert_playing_finds(&aside(false), &aside(true), &warning(Lint::Harmless, "never threatens"));
}

#[test]
fn playing_finds_a_wait_that_the_first_ship_cannot_end() {
    let armed = Draft::empty().special("fire").project();
    let ghost = wave(r#"class: "ghost""#).file("ships/z.ron", curtain_shared::text::to_ron(&*armed.ships["ship"]));
    assert_playing_finds(&ghost, &ghost.clone().special("fire"), &warning(Lint::MayNeverEnd, "kept shooting"));
}

#[test]
fn playing_reports_a_cap() {
    let lasers = |count| {
        of_class(&format!(
            r#"extends: "suicide", emitters: [(volleys: 1, laser: (), shape: Arc(count: {count}, width: 9))]"#
        ))
    };
    assert_playing_finds(&lasers(513), &lasers(512), &elsewhere("stages/stage", "512 lasers"));
}
