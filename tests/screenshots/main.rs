//! Retakes the pictures in `docs/images`, by following `docs/tutorial.md` in the editor.

use std::path::Path;

use curtain::samples::{self, Template};
use curtain_tests::driver::Driver;
use curtain_tests::folder::curtain;
use egui::{Event, Key, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    showcase()?;
    pattern()?;
    lab()?;
    let driver = &mut Driver::in_window(&Template::Arcade.project("my-game"), vec2(1440.0, 900.0), true);
    paint_a_map(driver)?;
    place_waves(driver)?;
    make_an_enemy(driver)?;
    make_a_boss(driver)?;
    add_a_charge_shot(driver)?;
    find_the_hard_spot(driver)
}

fn showcase() -> Outcome {
    let driver = &mut Driver::in_window(&samples::showcase().project, vec2(1600.0, 900.0), true);
    driver.command("Go to stage citadel");
    driver.settle();
    let editor = driver.editor_mut();
    editor.workspace.show_event(editor.document.project(), "sovereign");
    let cards = &editor.playtest.runner.forecast().ok_or("the stage does not run")?.timeline.cards;
    // The last card but two is the crown of flowers.
    let crown = cards.iter().nth_back(2).ok_or("no boss comes")?.ticks.start;
    driver.editor_mut().playtest.seek(crown + 300);
    photograph(driver, "editor")
}

fn pattern() -> Outcome {
    let driver = &mut Driver::in_window(&Template::Arcade.project("my-game"), vec2(1440.0, 900.0), true);
    driver.command("Go to pattern fireworks");
    driver.click("Edit a copy…");
    driver.enter("festival");
    driver.click("Gallery of patterns");
    driver.click_at(driver.rect("Step 1.1.3").left_center() + vec2(8.0, 0.0));
    driver.editor_mut().pattern_preview().seek(260);
    photograph(driver, "pattern")
}

/// Novices stand in for testers. Then the first boss fires more, beside the game as it was.
fn lab() -> Outcome {
    let driver = &mut Driver::in_window(&samples::showcase().project, vec2(1600.0, 900.0), true);
    let runs = driver.home.path().join("runs");
    for seed in (1..=30).map(|seed: u32| seed.to_string()) {
        let (game, file) = (driver.folder(), runs.join(format!("tester-{seed}.ron")));
        curtain(&[&"simulate", &game, &"--pilot", &"bot", &"--skill", &"novice", &"--seed", &seed, &"--record", &file]);
    }
    driver.drop_files(&[runs]);
    driver.click("Timeline");
    seek_in_card(driver, 1, 240)?;
    photograph(driver, "testers")?;

    driver.editor_mut().lab.testers = None;
    driver.command("Pin the game as it is");
    let editor = driver.editor_mut();
    editor.workspace.show_event(editor.document.project(), "pincer");
    driver.settle();
    driver.set("density", "2.2");
    driver.set("hp", "1200");
    driver.settle();
    seek_in_card(driver, 3, 400)?;
    photograph(driver, "lab")
}

fn seek_in_card(driver: &mut Driver, card: usize, ticks: u32) -> Outcome {
    let cards = &driver.editor().playtest.runner.forecast().ok_or("the stage does not run")?.timeline.cards;
    let start = cards.get(card).ok_or("that card does not come")?.ticks.start;
    driver.editor_mut().playtest.seek(start + ticks);
    Ok(())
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
    place(driver, "smallfry", 4.0, 117.0);
    driver.set("Count", "5");
    driver.ctrl(Key::M);
    place(driver, "gunner", 9.0, 113.0);
    driver.set("hp", "12");
    driver.click("Sync");
    place(driver, "sprayer", 5.0, 109.0);
    place(driver, "burster", 13.0, 106.0);
    driver.set("Count", "25");
    driver.click("aim");
    driver.settle();
    driver.click_at(driver.cell(9.0, 113.0));
    photograph(driver, "waves")
}

fn make_an_enemy(driver: &mut Driver) -> Outcome {
    driver.click("New class");
    driver.enter("wasp");
    add_state(driver, "arrive", "attack");
    driver.click("Add to Emitters");
    driver.choose("Shape", "Arc");
    driver.set("Count", "5");
    add_state(driver, "attack", "leave");
    driver.choose("Movement", "Straight");
    driver.click("State attack");
    driver.harness.get_all_by_label("Name").for_each(|name| name.scroll_to_me());
    driver.frames(95);
    photograph(driver, "enemy")?;
    driver.click("bay");
    place(driver, "wasp", 5.0, 103.0);
    Ok(())
}

fn make_a_boss(driver: &mut Driver) -> Outcome {
    driver.click("New class");
    driver.click("A boss with two phases");
    driver.set("Name", "queen");
    driver.click("State phase2");
    driver.set("Count", "20");

    driver.click("bay");
    place(driver, "queen", 9.0, 100.0);
    driver.settle();
    let end = driver.editor().playtest.runner.forecast().ok_or("the stage does not run")?.end.tick;
    driver.editor_mut().playtest.seek(end - 150);
    photograph(driver, "boss")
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
    driver.click("Balance");
    driver.choose("Skill", "Novice");
    driver.click("Run the bot");
    driver.settle();
    driver.click("bay  fighter at rank D");
    driver.settle();
    driver.key(Key::D);
    if !driver.shows("burster, state") {
        return Err("the bursters no longer kill the bot, as the tutorial says they do".into());
    }
    photograph(driver, "balance")
}

/// The middle of a tile in the palette. The starter's sheet has 16 by 16.
fn tile(driver: &Driver, column: f32, row: f32) -> Pos2 {
    let sheet = driver.rect("Tile palette");
    sheet.min + vec2(column + 0.5, row + 0.5) * sheet.width() / 16.0
}

fn place(driver: &mut Driver, class: &str, column: f64, row: f64) {
    driver.settle();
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

fn photograph(driver: &mut Driver, name: &str) -> Outcome {
    driver.frame([Event::PointerGone]);
    driver.wait_for_bots();
    let picture = image::DynamicImage::from(driver.harness.render()?).into_rgb8();
    let file = std::fs::File::create(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../docs/images/{name}.png")))?;
    picture.write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive))?;
    println!("docs/images/{name}.png");
    Ok(())
}
