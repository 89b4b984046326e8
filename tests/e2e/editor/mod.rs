//! The editor, worked through its window.

mod assembly;
mod background;
mod cards;
mod classes;
mod events;
mod fields;
mod files;
mod formulas;
mod hud;
mod inspector;
mod lost_work;
mod monkey;
mod options;
mod paths;
mod patterns;
mod playtest;
mod project;
mod properties;
mod rules;
mod sideways;
mod starting;
mod test_lab;
mod tiles;
mod two_sides;
mod waves;

use curtain_shared::model::{Event, Generator, Project, Stage};
use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;

/// The plain project's art and ship with one stage, "s": 18 by 30 cells, two empty layers, and these events in RON.
fn project_with(events: &str) -> Project {
    let mut project = curtain_tests::plain::project("Test");
    let text = format!("Stage(columns: 18, rows: 30, scroll_speed: 0.05, tilesets: [\"coast\"], events: [{events}])");
    let mut stage: Stage = from_ron("stage", &text).unwrap();
    stage.layers =
        ["Ground", "Details"].map(|name| curtain::edits::making::new_layer(name, stage.size()).into()).into();
    stage.sort_events();
    project.stages = [("s", stage.into())].into_iter().collect();
    project
}

fn editor_with(events: &str) -> Driver {
    Driver::on(&project_with(events))
}

const TWO_WAVES: &str = r#"
    (id: "a", at: (4, 26), kind: Generator(class: "gunner", count: 2, period: 60, overrides: {"period": 10})),
    (id: "b", at: (12, 20), kind: Generator(class: "sprayer", overrides: {"hp": 5, "period": 20})),
"#;

fn event<'a>(driver: &'a Driver, id: &str) -> &'a Event {
    driver.stage().event(id).unwrap()
}

fn generator<'a>(driver: &'a Driver, id: &str) -> &'a Generator {
    event(driver, id).generator().unwrap()
}

/// The one event that is selected.
fn selected(driver: &Driver) -> &Event {
    let selection = &driver.editor().workspace.selection;
    assert_eq!(selection.len(), 1);
    event(driver, selection.iter().next().unwrap())
}

fn select(driver: &mut Driver, id: &str) {
    let (column, row) = event(driver, id).at;
    driver.click_at(driver.cell(column, row));
}

fn drop_on_map(driver: &mut Driver, name: &str, column: f64, row: f64) {
    driver.drag(driver.rect(&format!("Place {name}")).center(), driver.cell(column, row));
}
