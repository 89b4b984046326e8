//! The pattern editor: its steps, its preview, and patterns as parts of the project.

use curtain::context::View;
use curtain_runtime::math::Vec2;
use curtain_shared::builtin::builtin;
use curtain_shared::model::{Num, PatternStep, Project, Spread};
use curtain_shared::path;
use curtain_shared::reflect::Path;
use curtain_shared::text::from_ron;
use curtain_tests::driver::{Driver, WINDOW};
use egui::{Event, Key, Pos2, vec2};

use super::project_with;

/// The class "wasp" runs the pattern "p", which has these steps, and can call "leaf", which fires to the left.
pub fn project_with_steps(steps: &str) -> Project {
    let mut project = project_with(r#"(id: "a", at: (9, 29), kind: Generator(class: "wasp"))"#);
    let pattern = format!(r#"Pattern(params: {{"arms": (default: 3)}}, steps: [{steps}])"#);
    project.patterns.insert("p".to_owned(), from_ron("p", &pattern).unwrap());
    let leaf = "Pattern(is_helper: true, steps: [Fire(angle: 180, bullet: (speed: 2))])";
    project.patterns.insert("leaf".to_owned(), from_ron("leaf", leaf).unwrap());
    let class = r#"Class(values: {"sprite": "gunner", "hp": 9999}, states: {
        "arrive": (move: Teleport(x: 100, y: 200), patterns: [(pattern: "p")], on: [(when: After(600), go: "rest")]),
        "rest": (),
    })"#;
    project.classes.insert("wasp".to_owned(), from_ron("wasp", class).unwrap());
    project.sort_by_name();
    project
}

pub fn editing(steps: &str) -> Driver {
    opened(&project_with_steps(steps))
}

fn opened(project: &Project) -> Driver {
    let mut driver = Driver::on(project);
    driver.click("Patterns");
    driver.click("p");
    driver.settle();
    pause_at(&mut driver, 60);
    driver
}

fn pause_at(driver: &mut Driver, tick: u32) {
    driver.editor_mut().pattern_preview().seek(tick);
    driver.settle();
}

#[track_caller]
pub fn assert_steps(driver: &Driver, expected: &str) {
    let expected: Vec<PatternStep> = from_ron("expected", &format!("[{expected}]")).unwrap();
    assert_eq!(driver.project().patterns["p"].steps, expected);
}

/// A point of a step's row that no number is on, this part of the way down.
fn grip(driver: &Driver, number: &str, down: f32) -> Pos2 {
    let row = driver.rect(&format!("Step {number}"));
    row.min + vec2(8.0, row.height() * down)
}

pub fn select(driver: &mut Driver, number: &str) {
    driver.click_at(grip(driver, number, 0.5));
}

fn selected_step(driver: &Driver) -> Option<Path> {
    driver.editor().workspace.selected_step().cloned()
}

fn bullets(driver: &mut Driver) -> Vec<Vec2> {
    driver.settle();
    let (_, world) = driver.editor_mut().pattern_preview().moment().unwrap();
    world.enemy_bullets.iter().map(|bullet| bullet.position).collect()
}

fn on_screen(driver: &Driver, canvas: &str, at: Vec2) -> Pos2 {
    let rect = driver.rect(canvas);
    rect.min + vec2(at.x, at.y) * rect.width() / driver.project().settings.playfield.0 as f32
}

#[test]
fn steps_are_added_at_any_depth_and_edited_in_their_form() {
    let mut driver = editing("Repeat(steps: [Wait(5)])");
    assert!(!driver.shows("Timeline"), "the pattern has the whole window");
    driver.undoable(|d| d.choose("Add a step", "Vanish"), |d| assert_steps(d, "Repeat(steps: [Wait(5)]), Vanish"));
    driver.undoable(
        |d| d.choose("Add a step inside 1", "Fire"),
        |d| assert_steps(d, "Repeat(steps: [Wait(5), Fire(angle: 90, bullet: (speed: 2.5))]), Vanish"),
    );
    select(&mut driver, "1.2");
    driver.undoable(
        |d| d.choose("Shape", "Ring"),
        |d| {
            assert_steps(
                d,
                "Repeat(steps: [Wait(5), Fire(shape: Ring(count: 12), angle: 90, bullet: (speed: 2.5))]), Vanish",
            );
        },
    );
    driver.choose("Shape", "Single");
    driver.click("More bullet settings");
    driver.undoable(
        |d| d.choose("Add to Steps", "Wait"),
        |d| {
            assert_steps(
                d,
                "Repeat(steps: [Wait(5), Fire(angle: 90, bullet: (speed: 2.5, steps: [Wait(30)]))]), Vanish",
            );
        },
    );
    driver.undoable(
        |d| d.set("Wait of step 1.2.1", "6 * 7"),
        |d| {
            assert_steps(
                d,
                "Repeat(steps: [Wait(5), Fire(angle: 90, bullet: (speed: 2.5, steps: [Wait(42)]))]), Vanish",
            );
        },
    );
}

#[test]
fn every_kind_of_step_has_a_row_and_a_form() {
    let kinds = "Fire,Wait,Repeat,Together,Sequence,If,Call,Set,Turn,Curve,Speed,Accelerate,Drift,Look,\
                 Wait until,Wait for,Yield,Signal,Sound,Vanish";
    let mut driver = editing("");
    for (index, kind) in kinds.split(',').enumerate() {
        driver.choose("Add a step", kind);
        assert_eq!(selected_step(&driver), Some(path!["patterns", "p", "steps", index]));
        assert!(driver.shows(&format!("Step {}", index + 1)) && driver.shows(&kind.to_uppercase()), "{kind}");
    }
}

#[test]
fn steps_are_dragged_past_into_and_out_of_others() {
    let mut driver = editing("Wait(1), Together([Wait(2)]), Fire()");
    let drag = |from: &'static str, to: &'static str, down| {
        move |d: &mut Driver| d.drag(grip(d, from, 0.5), grip(d, to, down))
    };
    driver.undoable(drag("1", "2.1", 0.9), |d| assert_steps(d, "Together([Wait(2), Wait(1)]), Fire()"));
    driver.undoable(drag("1.1", "1", 0.1), |d| assert_steps(d, "Wait(2), Together([Wait(1)]), Fire()"));
    driver.undoable(drag("1", "3", 0.5), |d| assert_steps(d, "Together([Wait(1)]), Fire(bullet: (steps: [Wait(2)]))"));
    driver.undoable(
        |d| d.drag(grip(d, "1", 0.5), d.rect("Add a step").center()),
        |d| assert_steps(d, "Fire(bullet: (steps: [Wait(2)])), Together([Wait(1)])"),
    );
    drag("2", "2.1", 0.9)(&mut driver);
    assert_steps(&driver, "Fire(bullet: (steps: [Wait(2)])), Together([Wait(1)])");
    driver.undoable(
        |d| d.choose("Options for step 1", "Move down"),
        |d| assert_steps(d, "Together([Wait(1)]), Fire(bullet: (steps: [Wait(2)]))"),
    );
}

#[test]
fn a_long_list_scrolls_under_a_step_that_is_held_at_its_edge() {
    let mut driver = editing(&format!("Vanish, {}", "Yield, ".repeat(90)));
    let from = grip(&driver, "1", 0.5);
    let gesture = |d: &mut Driver| {
        d.press_at(from);
        d.move_to(Pos2::new(from.x, WINDOW.y - 10.0));
        d.frames(150);
        d.release_at(d.rect("Add a step").center());
    };
    driver.undoable(gesture, |d| assert_steps(d, &format!("{} Vanish", "Yield, ".repeat(90))));
}

#[test]
fn a_paused_pattern_editor_is_idle() {
    let mut driver = editing(r#"Repeat(steps: [Fire(angle: "loop.number * 7 + arms * 100"), Wait(5)])"#);
    select(&mut driver, "1.1");
    driver.click("Gallery of patterns");
    driver.frame([Event::PointerGone]);
    driver.wait_for_bots();
    driver.rest();
    assert!(!driver.harness.ctx.has_requested_repaint(), "{:?}", driver.harness.ctx.repaint_causes());
}

#[test]
fn steps_are_copied_cut_pasted_duplicated_and_deleted() {
    let mut driver = editing("Wait(1), Repeat(steps: [Yield])");
    let paste = |d: &mut Driver| d.paste(&d.clipboard.clone());
    select(&mut driver, "2");
    driver.frame([Event::Copy]);
    select(&mut driver, "2.1");
    driver.undoable(paste, |d| assert_steps(d, "Wait(1), Repeat(steps: [Yield, Repeat(steps: [Yield])])"));
    select(&mut driver, "2.2");
    driver.undoable(|d| d.key(Key::Delete), |d| assert_steps(d, "Wait(1), Repeat(steps: [Yield])"));
    select(&mut driver, "1");
    driver.undoable(|d| d.ctrl(Key::D), |d| assert_steps(d, "Wait(1), Wait(1), Repeat(steps: [Yield])"));
    driver.undoable(|d| d.choose("Options for step 3.1", "Cut"), |d| assert_steps(d, "Wait(1), Wait(1), Repeat()"));
    driver.click("The whole pattern");
    driver.undoable(paste, |d| assert_steps(d, "Wait(1), Wait(1), Repeat(), Yield"));

    driver.paste("Dear diary");
    assert!(driver.shows("The clipboard holds no steps"));
    assert_steps(&driver, "Wait(1), Wait(1), Repeat(), Yield");
}

#[test]
fn dragging_a_number_changes_the_paused_picture_at_the_same_tick() {
    let mut driver = editing("Fire(shape: Ring(count: 4), bullet: (speed: 1))");
    let before = driver.project().clone();
    assert_eq!(bullets(&mut driver).len(), 4);
    let number = driver.rect("Count of step 1").center();
    driver.press_at(number);
    driver.move_to(number + vec2(20.0, 0.0));
    driver.move_to(number + vec2(40.0, 0.0));
    let PatternStep::Fire(volley) = &driver.project().patterns["p"].steps[0] else { panic!() };
    let Spread::Ring { count: Num::Fixed(count) } = volley.shape else { panic!() };
    assert!(count > 4.0 && count.fract() == 0.0, "{count}");
    assert_eq!(bullets(&mut driver).len(), count as usize, "while the button is still down");
    assert_eq!(driver.editor_mut().pattern_preview().moment().unwrap().1.tick, 60);
    driver.release_at(number + vec2(40.0, 0.0));
    driver.ctrl(Key::Z);
    assert!(*driver.project() == before);
    assert_eq!(bullets(&mut driver).len(), 4);
}

#[test]
fn the_preview_scrubs_and_its_ship_and_source_move() {
    let mut driver = editing("Fire(from: Aimed, bullet: (speed: 1))");
    let tick = |d: &mut Driver| d.editor_mut().pattern_preview().moment().unwrap().1.tick;
    let scrubber = driver.rect("Pattern scrubber");
    driver.click_at(scrubber.left_center() + vec2(scrubber.width() / 10.0, 0.0));
    assert_eq!(tick(&mut driver), 120, "a tenth of 20 seconds");
    driver.key(Key::Comma);
    assert_eq!(tick(&mut driver), 119);
    driver.key(Key::K);
    assert!(tick(&mut driver) > 119);
    assert_eq!(driver.editor().playtest.mode(), curtain::playtest::Mode::Paused, "the stage has its own transport");

    pause_at(&mut driver, 100);
    for (name, to) in [("Source", Vec2 { x: 100.0, y: 300.0 }), ("Ship", Vec2 { x: 500.0, y: 300.0 })] {
        driver.drag(driver.rect(&format!("{name} of the preview")).center(), on_screen(&driver, "Pattern preview", to));
    }
    let bullet = bullets(&mut driver)[0];
    assert!((bullet - Vec2 { x: 200.0, y: 300.0 }).length() < 3.0, "100 ticks to the right, not {bullet:?}");
    assert!(!driver.editor().document.is_dirty());
}

#[test]
fn a_clicked_bullet_selects_its_step_even_in_a_called_pattern() {
    let mut driver = editing(r#"Fire(shape: Arc(count: 3, width: 60), bullet: (speed: 2)), Call(pattern: "leaf")"#);
    let mut all = bullets(&mut driver);
    all.sort_by(|a, b| a.x.total_cmp(&b.x));
    driver.click_at(on_screen(&driver, "Pattern preview", all[3]));
    assert_eq!(selected_step(&driver), Some(path!["patterns", "p", "steps", 0]));
    assert!(driver.shows("3 from the selected step"));

    driver.click_at(on_screen(&driver, "Pattern preview", all[0]));
    assert_eq!(driver.editor().workspace.view, View::Pattern("leaf".to_owned()));
    assert_eq!(selected_step(&driver), Some(path!["patterns", "leaf", "steps", 0]));
    assert_eq!(bullets(&mut driver).len(), 4, "the preview stays on the caller");
    assert!(driver.shows("1 from the selected step"));
    driver.click("‹ p");
    assert_eq!(driver.editor().workspace.view, View::Pattern("p".to_owned()));

    select(&mut driver, "2");
    driver.click("Open leaf");
    assert!(driver.shows("‹ p"), "a Call's link keeps the caller too");
}

#[test]
fn the_games_variables_are_tried_in_the_preview_without_an_edit() {
    let mut project = project_with_steps(r#"Fire(shape: Ring(count: "intensity"), bullet: (speed: 1))"#);
    project.settings.variables = from_ron("", r#"{"intensity": (initial: 2)}"#).unwrap();
    let mut driver = opened(&project);
    assert_eq!(bullets(&mut driver).len(), 2);
    driver.click("Try the game's variables");
    driver.set("intensity in the preview", "7");
    assert_eq!(bullets(&mut driver).len(), 7);
    assert!(!driver.editor().document.is_dirty());
}

#[test]
fn a_clicked_laser_selects_its_step() {
    let mut driver =
        editing("Fire(laser: (warning: 0, duration: 99)), Fire(angle: 180, bullet: (speed: 4, trail: 50))");
    let source = driver.editor_mut().pattern_preview().trial().unwrap().source;
    for (index, right) in [(0, 120.0), (1, -120.0)] {
        driver.click_at(on_screen(&driver, "Pattern preview", source + Vec2 { x: right, y: 0.0 }));
        assert_eq!(selected_step(&driver), Some(path!["patterns", "p", "steps", index]));
    }
}

#[test]
fn a_bullet_in_the_stages_playtest_leads_to_its_step() {
    let mut driver = Driver::on(&project_with_steps("Wait(5), Repeat(steps: [Fire(bullet: (speed: 2)), Wait(60)])"));
    driver.editor_mut().playtest.seek(200);
    driver.settle();
    let (_, world) = driver.editor().playtest.moment().unwrap();
    let farthest = world.enemy_bullets.iter().map(|bullet| bullet.position).max_by(|a, b| a.x.total_cmp(&b.x));
    driver.click_at(on_screen(&driver, "Playfield", farthest.unwrap()));
    driver.click("In the step p › 2 Repeat › 1 Fire");
    assert_eq!(selected_step(&driver), Some(path!["patterns", "p", "steps", 1, "steps", 0]));
}

#[test]
fn problems_and_caps_show_beside_the_steps() {
    let mut driver = editing(r#"Wait("armz"), Call(pattern: "p")"#);
    let problem = driver.names().into_iter().find(|name| name.starts_with("p › 1 Wait")).unwrap();
    assert!(problem.contains("Did you mean \"arms\""), "{problem}");
    driver.click(&problem);
    assert_eq!(selected_step(&driver), Some(path!["patterns", "p", "steps", 0]));
    driver.key(Key::Delete);
    driver.settle();
    assert!(driver.shows(&curtain_runtime::world::Cap::Calls.to_string()));
}

#[test]
fn patterns_are_made_renamed_duplicated_and_deleted() {
    let mut driver = editing("Wait(1)");
    let used = |d: &Driver| d.project().classes["wasp"].states["arrive"].patterns[0].pattern.clone();
    driver.choose("Options for this pattern", "Rename…");
    driver.undoable(|d| d.enter("petals"), |d| assert_eq!(used(d), "petals"));
    driver.click("petals");
    driver.choose("Options for this pattern", "Duplicate…");
    driver.undoable(|d| d.enter("twin"), |d| assert_eq!(d.project().patterns["twin"], d.project().patterns["petals"]));
    driver.right_click("petals");
    driver.click("Delete…");
    assert!(driver.shows("It is used in 1 place"));
    driver.undoable(|d| d.click("Delete"), |d| assert!(!d.project().patterns.contains_key("petals")));

    driver.click("New pattern");
    driver.undoable(|d| d.enter("fresh"), |d| assert_eq!(d.editor().workspace.view, View::Pattern("fresh".to_owned())));
    driver.ctrl(Key::S);
    assert!(driver.folder().join("patterns/fresh.ron").exists());
}

#[test]
fn a_built_in_pattern_is_looked_at_and_copied_but_not_changed() {
    let mut driver = editing("");
    driver.command("Go to pattern spiral");
    driver.settle();
    pause_at(&mut driver, 60);
    assert!(!bullets(&mut driver).is_empty());
    select(&mut driver, "1");
    driver.key(Key::Delete);
    let number = driver.rect("Default of arms").center();
    driver.drag(number, number + vec2(80.0, 0.0));
    driver.click("Use Times");
    assert!(!driver.editor().document.is_dirty());
    driver.click("The whole pattern");
    driver.click("Fold arms");
    assert!(driver.shows("Kind"), "its form unfolds");

    driver.click("Edit a copy…");
    driver.undoable(|d| d.enter("mine"), |d| assert_eq!(d.project().patterns["mine"], builtin().patterns["spiral"]));
    driver.command("Go to pattern mine");
    driver.undoable(
        |d| d.set("Default of arms", "9"),
        |d| assert_eq!(d.project().patterns["mine"].params["arms"].default, 9.into()),
    );
}
