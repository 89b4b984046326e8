//! Formula fields, variables, and patterns where classes use them.

use curtain::context::View;
use curtain::form::describe;
use curtain_shared::model::{Action, Class, Condition, PatternStep, Project};
use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;
use egui::{Event, Key};

use super::patterns::{assert_steps, editing, project_with_steps, select};

fn wasp(driver: &Driver) -> &Class {
    &driver.project().classes["wasp"]
}

fn on_wasp(project: &Project, state: &str) -> Driver {
    let mut driver = Driver::on(project);
    driver.command("Go to class wasp");
    driver.click(&format!("State {state}"));
    driver
}

fn write(driver: &mut Driver, text: &str) {
    driver.frame([Event::Text(text.to_owned())]);
    driver.frames(3);
}

#[test]
fn a_formula_is_completed_by_tab_by_arrows_and_by_a_click() {
    let mut driver = editing("Wait(5)");
    let gesture = |d: &mut Driver| {
        d.click("Wait of step 1");
        write(d, "cla");
        assert!(d.shows("clamp(a, least, most): a, kept within those"));
        d.key(Key::Tab);
        write(d, "dist");
        d.click("Complete to ship.distance");
        write(d, ", 1, enemy.h");
        d.key(Key::ArrowDown);
        d.key(Key::Enter);
        write(d, ")");
        d.key(Key::Enter);
    };
    driver.undoable(gesture, |d| assert_steps(d, r#"Wait("clamp(ship.distance, 1, enemy.hp)")"#));

    driver.click("Wait of step 1");
    write(&mut driver, "+ 1");
    driver.key(Key::Escape);
    assert_steps(&driver, r#"Wait("clamp(ship.distance, 1, enemy.hp)")"#);
}

#[test]
fn a_long_formula_shows_whole_with_its_value_and_how_often_it_is_worked_out() {
    let long = format!("loop.number * 7{}", " + arms".repeat(12));
    let mut driver = editing(&format!(r#"Repeat(steps: [Fire(angle: "{long}"), Wait(5)])"#));
    select(&mut driver, "1.1");
    assert!(driver.shows("= 36° at first · in each round of the Repeat"), "{:?}", driver.names());
    let field = driver.rect("Angle");
    let lines = (long.len() as f32 * 7.0 / field.width()).ceil();
    assert!(lines > 1.0 && field.height() > lines * 12.0, "{field:?}");
    assert!(field.bottom() < driver.rect("Sprite").top());
}

#[test]
fn a_use_of_a_pattern_sets_its_parameters_with_the_callers_names() {
    let mut project = project_with_steps("");
    project.classes["wasp"].variables = from_ron("", r#"{"rage": (initial: 4)}"#).unwrap();
    let mut driver = on_wasp(&project, "arrive");
    driver.undoable(
        |d| d.set("arms", "rage * 2"),
        |d| assert_eq!(wasp(d).states["arrive"].patterns[0].overrides["arms"], "rage * 2".into()),
    );
    assert!(driver.shows("= 8 at first · anew whenever a variable has changed"));
    driver.click("Open p");
    assert_eq!(driver.editor().workspace.view, View::Pattern("p".to_owned()));
}

#[test]
fn an_emitters_bullet_has_the_same_list_of_steps_and_no_handles_in_it() {
    let mut project = project_with_steps("");
    let emitter = "(bullet: (steps: [Wait(9), Fire(shape: Arc(count: 3, width: 40))]))";
    project.classes["wasp"].states["rest"].emitters.push(from_ron("", emitter).unwrap());
    let mut driver = on_wasp(&project, "rest");
    let steps = |d: &Driver| wasp(d).states["rest"].emitters[0].bullet.steps.clone();
    assert!(driver.shows("Offset of emitter 1") && !driver.shows("Arc of"));
    driver.undoable(|d| d.choose("Add a step", "Vanish"), |d| assert_eq!(steps(d)[2], PatternStep::Vanish));
    select(&mut driver, "1");
    driver.undoable(|d| d.set("Wait", "20"), |d| assert_eq!(steps(d)[0], PatternStep::Wait(20.into())));
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!((steps(d).len(), wasp(d).states.len()), (2, 2)));
}

#[test]
fn a_patterns_variable_is_declared_renamed_and_deleted() {
    let mut driver = editing(r#"Set(variable: "counter", to: "counter + 1")"#);
    let variables = |d: &Driver| d.project().patterns["p"].variables.keys().cloned().collect::<Vec<_>>();
    driver.undoable(|d| d.click("Add a variable"), |d| assert_eq!(variables(d), ["counter"]));
    driver.undoable(|d| d.set("Name", "spin"), |d| assert_steps(d, r#"Set(variable: "spin", to: "spin + 1")"#));
    for taken in ["arms", "x", "a b"] {
        driver.set("Name", taken);
        assert!(driver.shows("Not renamed"), "{taken}");
        driver.key(Key::Escape);
    }
    driver.choose("Options for Variables spin", "Remove");
    assert!(driver.shows("It is used in 2 places"));
    driver.undoable(|d| d.click("Delete"), |d| assert!(variables(d).is_empty()));
}

#[test]
fn variables_of_the_project_a_class_and_a_ship_are_renamed_with_their_uses() {
    let mut project = project_with_steps(r#"Wait("intensity")"#);
    project.classes["wasp"].states["rest"].enter =
        from_ron("", r#"[Set(variable: "counter", to: "intensity")]"#).unwrap();
    let mut driver = Driver::on(&project);
    let action = |d: &Driver| describe(&wasp(d).states["rest"].enter[0]);
    driver.command("Go to class wasp");
    driver.click("Add a variable");
    driver.undoable(|d| d.set("Name", "rage"), |d| assert_eq!(action(d), "Set rage to intensity"));

    driver.click("Settings");
    driver.click("Add a variable");
    driver.set("Name", "rage");
    assert!(driver.shows("There already is one called rage"), "the class would read its own instead");
    driver.key(Key::Escape);
    driver.undoable(|d| d.set("Name", "heat"), |d| assert_eq!(action(d), "Set rage to heat"));
    assert_steps(&driver, r#"Wait("heat")"#);

    driver.command("Go to ship fighter");
    driver.command("Bottom panel");
    driver.rest();
    driver.click("Add a variable");
    driver.undoable(
        |d| d.set("Name", "fuel"),
        |d| assert!(d.project().ships["fighter"].behaviour.variables.contains_key("fuel")),
    );
}

#[test]
fn the_new_conditions_and_actions_read_as_words() {
    let condition: Condition = from_ron("", r#"All([PatternsEnded, Test("Rage > 2")])"#).unwrap();
    assert_eq!(describe(&condition), "Patterns ended and if Rage > 2");
    let action: Action = from_ron("", r#"Run(pattern: "spiral", overrides: {"arms": 2})"#).unwrap();
    assert_eq!(describe(&action), "Run spiral: arms 2");
}

#[test]
fn the_gallery_pictures_patterns_and_puts_them_on_states() {
    let mut driver = on_wasp(&project_with_steps("Fire()"), "arrive");
    let used = |d: &Driver, state: &str| wasp(d).states[state].patterns.last().unwrap().pattern.clone();
    driver.click("Gallery of patterns");
    driver.settle();
    assert!(driver.shows("Picture of p") && driver.shows("Picture of ambush") && !driver.shows("Pattern leaf"));
    driver.undoable(
        |d| d.drag(d.rect("Pattern ambush").center(), d.rect("State rest").center()),
        |d| assert_eq!(used(d, "rest"), "ambush"),
    );
    driver.click("State arrive");
    driver.set("Search the patterns", "spiral");
    driver.undoable(|d| d.click("Use spiral"), |d| assert_eq!(used(d, "arrive"), "spiral"));

    driver.command("Go to ship fighter");
    driver.undoable(
        |d| d.drag(d.rect("Pattern spiral").center(), d.rect("State Any state").center()),
        |d| assert_eq!(d.project().ships["fighter"].behaviour.patterns[0].pattern, "spiral"),
    );
    driver.click("Pattern spiral");
    assert_eq!(driver.editor().workspace.view, View::Pattern("spiral".to_owned()));
}
