//! The steps of `docs/tutorial.md`.

use curtain::samples::Template;
use curtain_tests::driver::Driver;
use egui::{Key, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{Outcome, photograph};

pub fn follow() -> Outcome {
    let driver = &mut Driver::in_window(&Template::Arcade.project("my-game"), vec2(1440.0, 900.0), true);
    paint_a_map(driver)?;
    place_waves(driver)?;
    make_an_enemy(driver)?;
    make_a_boss(driver)?;
    add_a_charge_shot(driver)?;
    find_the_hard_spot(driver)
}

fn paint_a_map(driver: &mut Driver) -> Outcome {
    driver.click("New stage");
    driver.enter("bay");
    driver.click("Tiles");
    driver.click_at(tile(driver, 0.0, 0.0));
    driver.key(Key::F);
    driver.click_at(driver.cell(9.5, 110.5));

    driver.click("Layer Details");
    driver.click("sand");
    driver.key(Key::R);
    for (from, to) in [((0.5, 99.5), (5.5, 107.5)), ((3.5, 104.5), (7.5, 109.5)), ((12.5, 111.5), (16.5, 116.5))] {
        driver.drag(driver.cell(from.0, from.1), driver.cell(to.0, to.1));
    }
    photograph(driver, "map")
}

fn place_waves(driver: &mut Driver) -> Outcome {
    driver.click("Events");
    place(driver, "popcorn", 4.0, 94.0);
    driver.set("Count", "6");
    driver.key(Key::P);
    let curve = [(4.0, 95.0), (4.2, 98.0), (5.5, 101.5), (9.0, 104.0), (13.5, 104.0), (17.5, 102.0), (19.0, 101.0)];
    driver.drag_with(PointerButton::Primary, &curve.map(|(column, row)| driver.cell(column, row)));
    driver.key(Key::Escape);
    driver.ctrl(Key::M);
    place(driver, "gunner", 9.0, 90.0);
    driver.set("hp", "12");
    driver.click("Sync");
    driver.settle();
    driver.editor_mut().workspace.scroll_to = Some(103.0);
    driver.frames(2);
    driver.click_at(driver.cell(4.0, 94.0));
    photograph(driver, "waves")
}

fn make_an_enemy(driver: &mut Driver) -> Outcome {
    driver.click("New class");
    driver.enter("wasp");
    add_state(driver, "arrive", "attack");
    driver.click("Add to Emitters");
    driver.choose("Shape", "Arc");
    add_state(driver, "attack", "leave");
    driver.choose("Movement", "Straight");
    driver.click("State attack");
    driver.harness.get_all_by_label("Name").for_each(|name| name.scroll_to_me());
    // The preview has run on for as long as its work took.
    driver.settle();
    driver.key(Key::Home);
    driver.frames(95);
    driver.key(Key::K);
    photograph(driver, "enemy")?;
    driver.click("bay");
    place(driver, "wasp", 5.0, 76.0);
    Ok(())
}

fn make_a_boss(driver: &mut Driver) -> Outcome {
    driver.click("New class");
    driver.click("A boss with cards");
    driver.set("Name", "queen");
    driver.click("Gallery of patterns");
    for (number, pattern) in [(1, "ambush"), (2, "butterfly")] {
        driver.settle();
        let card = driver.rect(&format!("Name of card {number}")).center();
        driver.drag(driver.rect(&format!("Pattern {pattern}")).center(), card);
    }
    driver.set("Name of card 2", "Wing Sign: Swallowtail");
    driver.frames(260);
    photograph(driver, "boss")?;
    driver.click("bay");
    place(driver, "queen", 9.0, 70.0);
    Ok(())
}

fn add_a_charge_shot(driver: &mut Driver) -> Outcome {
    driver.command("Go to ship fighter");
    driver.click("Charge");
    driver.click("buster preset");
    driver.frames(60);
    photograph(driver, "charge")
}

fn find_the_hard_spot(driver: &mut Driver) -> Outcome {
    driver.click("bay");
    driver.wait_for_bots();
    let timeline = &driver.editor().playtest.runner.forecast().ok_or("the stage does not run")?.timeline;
    let card = timeline.cards.first().ok_or("no card is played")?.ticks.start;
    driver.editor_mut().playtest.seek(card + 200);
    driver.key(Key::D);
    photograph(driver, "balance")
}

/// The middle of a tile in the palette. The coast's sheet has 16 by 16.
fn tile(driver: &Driver, column: f32, row: f32) -> Pos2 {
    let sheet = driver.rect("Tile palette");
    sheet.min + vec2(column + 0.5, row + 0.5) * sheet.width() / 16.0
}

fn place(driver: &mut Driver, class: &str, column: f64, row: f64) {
    driver.editor_mut().workspace.scroll_to = Some(row);
    driver.settle();
    driver.frames(2);
    driver.drag(driver.rect(&format!("Place {class}")).center(), driver.cell(column, row));
}

/// Adds a state with a transition to it, and leaves it selected.
fn add_state(driver: &mut Driver, after: &str, name: &str) {
    driver.click("Add state");
    driver.set("Name", name);
    let state = format!("State {name}");
    driver.drag(driver.rect(&format!("New transition from {after}")).center(), driver.rect(&state).center());
    driver.click(&state);
}
