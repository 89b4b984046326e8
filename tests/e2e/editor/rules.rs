//! Rules, items and the tools for scoring.

use curtain::edits::making::add_rule;
use curtain_runtime::run::Break;
use curtain_shared::model::{Action, Num};
use curtain_shared::part::Folder;
use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;
use curtain_tests::folder::curtain;
use egui::Key;

use super::editor_with;

#[test]
fn a_preset_comes_with_its_variables_in_one_edit_and_can_be_changed_and_saved() {
    let mut driver = editor_with("");
    driver.undoable(
        |driver| {
            driver.command("New rule");
            driver.click("Medals");
            driver.click("Create");
        },
        |driver| {
            assert_eq!(driver.project().settings.variables.keys().collect::<Vec<_>>(), ["medals", "medal_kills"]);
            assert_eq!(driver.project().rules.keys().collect::<Vec<_>>(), ["medals"]);
        },
    );
    driver.command("Go to rule medals");
    driver.click("Miss medal: set medals to 0");
    driver.undoable(
        |driver| driver.set("To", "medals - 5"),
        |driver| {
            let action = &driver.project().rules["medals"].reactions[3].actions[0];
            assert!(matches!(action, Action::Set { to: Num::Formula(text), .. } if text == "medals - 5"));
        },
    );
    driver.ctrl(Key::S);
    driver.settle();
    assert!(curtain_shared::disk::open(&driver.folder()).unwrap().project == *driver.project());
}

#[test]
fn a_customised_item_starts_as_the_settings_had_it_and_its_uses_follow_a_rename() {
    let mut driver = editor_with(r#"(id: "a", at: (4, 26), kind: Pickup(Score))"#);
    driver.command("Go to item score");
    driver.undoable(
        |driver| driver.click("Customise"),
        |driver| assert_eq!(driver.project().items["score"].score, 1000.into()),
    );
    driver.set("Name", "coin");
    assert_eq!(super::event(&driver, "a").summary(), "coin pickup");
}

/// Stages "s" and "t" with the chain preset. In each, three enemies die in a row, and two more much later.
fn with_chains() -> Driver {
    let mut project = super::project_with(
        r#"(id: "a", at: (2, 29), kind: Generator(class: "mayfly", count: 3, period: 10)),
           (id: "b", at: (2, 10), kind: Generator(class: "mayfly", count: 2, period: 10))"#,
    );
    project.classes.insert("mayfly".into(), from_ron("", r#"(states: {"a": (enter: [Die])})"#).unwrap());
    Folder::Stages.duplicate(&mut project, "s", "t");
    add_rule(&mut project, "chain", "chain");
    Driver::on(&project)
}

fn chain_and_score(driver: &Driver) -> (f64, u64) {
    let (_, world) = driver.editor().playtest.moment().unwrap();
    (world.variables[0], world.results.score)
}

#[test]
fn the_timeline_plots_a_variable_and_marks_where_its_chain_breaks() {
    let mut driver = with_chains();
    let forecast = driver.editor().playtest.runner.forecast().unwrap().clone();
    let last_kill = forecast.timeline.bars[0].spawns[2];
    assert_eq!(forecast.plots[0].breaks(0.0).collect::<Vec<_>>(), [Break { tick: last_kill + 120, from: 3.0 }]);
    assert_eq!(forecast.plots[1].breaks(0.0).count(), 0, "a gauge that drains does not break");

    let lane = egui::pos2(driver.rect("Timeline lanes").right() - 12.0, driver.rect("Plotted variable").center().y);
    driver.choose("Plotted variable", "score");
    driver.move_to(lane);
    driver.rest();
    driver.rest();
    assert!(driver.shows("At most 900"), "{:?}", driver.names());
    let mark = curtain_tests::painted::find(driver.harness.output(), "chain 3");
    assert!(mark.is_some(), "the HUD shows the chain, so its break stays marked");
}

#[test]
fn the_bench_sets_a_variable_at_the_start_or_now_and_carries_in_a_run() {
    let mut driver = with_chains();
    driver.click("Tester's bench");
    driver.set("chain at the start", "7");
    driver.settle();
    assert_eq!(chain_and_score(&driver), (7.0, 0));
    driver.set("chain_gauge now", "90");
    driver.settle();
    assert_eq!(driver.editor().playtest.moment().unwrap().1.variables[1], 90.0 - 1.0);

    driver.command("Go to stage t");
    driver.command("Start with what a run");
    driver.settle();
    assert_eq!(chain_and_score(&driver), (2.0, (100 + 200 + 300) + (100 + 200)));
}

#[test]
fn a_runs_replay_opens_at_the_open_stage_with_what_was_carried_into_it() {
    let mut driver = with_chains();
    let file = driver.home.path().join("run.ron");
    let recording = curtain(&[&"simulate", &driver.folder(), &"--arcade", &"--record", &file]);
    assert_eq!(recording.status, 0);
    driver.command("Go to stage t");
    driver.drop_files(&[file]);
    assert_eq!((driver.editor().workspace.stage.as_str(), chain_and_score(&driver)), ("t", (2.0, 900)));
    assert!(!driver.shows("The replay differs"));
}

#[test]
fn typing_a_presets_name_chooses_it_and_the_hud_gains_its_readout_once() {
    let mut driver = editor_with("");
    let usual = driver.project().hud.elements.len();
    driver.command("New rule");
    driver.enter("medals");
    let mut project = driver.project().clone();
    assert!(project.settings.variables.contains_key("medals"));
    assert_eq!(project.hud.elements[usual].label, "Medal ");
    add_rule(&mut project, "more", "medals");
    assert_eq!(project.hud.elements.len(), usual + 1);
    for preset in curtain_shared::builtin::builtin().rules.keys() {
        add_rule(&mut project, preset, preset);
    }
    assert_eq!(curtain_shared::check::check(&project), []);
}
