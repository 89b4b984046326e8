//! Retakes the pictures in `docs/images`, by following `docs/tutorial.md` in the editor.

mod tutorial;

use std::path::{Path, PathBuf};

use curtain::samples::{self, Template};
use curtain::studies::animation;
use curtain_runtime::Progress;
use curtain_tests::driver::Driver;
use curtain_tests::folder::curtain;
use egui::{Event, vec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    promise()?;
    showcase()?;
    pattern()?;
    lab()?;
    tutorial::follow()
}

/// The README's animation: the playhead is dragged through a boss's card, and then a value of that boss.
fn promise() -> Outcome {
    const SIZE: (u32, u32) = (1280, 720);
    let window = vec2(SIZE.0 as f32, SIZE.1 as f32);
    let driver = &mut Driver::in_window(&samples::showcase().project, window, true);
    let editor = driver.editor_mut();
    editor.workspace.show_event(editor.document.project(), "pincer");
    driver.set("Find a field", "density");
    driver.set("density", "1");
    driver.wait_for_bots();
    let forecast = driver.editor().playtest.runner.forecast().ok_or("the stage does not run")?.clone();
    let card = forecast.timeline.cards.last().ok_or("no boss comes")?.ticks.start;
    let lanes = driver.rect("Timeline lanes");
    let on_ruler = |tick: u32| lanes.min + vec2(tick as f32 / (forecast.end.tick as f32 * 1.02) * lanes.width(), 6.0);
    let value = driver.rect("density").center();
    let scrubbing = (0..24).map(|step| on_ruler(card + 12 * step)).collect::<Vec<_>>();
    let dragging = (0..12).chain((0..12).rev()).map(|step| value + vec2(step as f32 * 7.0, 0.0)).collect();

    let mut frames = Vec::new();
    for way in [scrubbing, dragging] {
        driver.press_at(way[0]);
        for at in &way {
            driver.move_to(*at);
            driver.settle();
            let mut picture = driver.harness.render()?;
            mark_pointer(&mut picture, *at);
            frames.push(picture);
        }
        driver.release_at(way[way.len() - 1]);
    }
    let gif = animation::encode(SIZE, &vec![12; frames.len()], |frame| frames[frame].clone(), &Progress::default())?;
    Ok(std::fs::write(image_file("promise.gif"), gif.ok_or("it was cancelled")?)?)
}

/// The harness draws no pointer, so a ring stands for it.
fn mark_pointer(picture: &mut image::RgbaImage, at: egui::Pos2) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if (8.0..11.0).contains(&at.distance(egui::pos2(x as f32, y as f32))) {
            *pixel = [255; 4].into();
        }
    }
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
    seek_in_card(driver, 2, 430)?;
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

fn photograph(driver: &mut Driver, name: &str) -> Outcome {
    driver.frame([Event::PointerGone]);
    driver.wait_for_bots();
    let picture = image::DynamicImage::from(driver.harness.render()?).into_rgb8();
    let file = std::fs::File::create(image_file(&format!("{name}.png")))?;
    picture.write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive))?;
    Ok(())
}

fn image_file(name: &str) -> PathBuf {
    println!("docs/images/{name}");
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/images").join(name)
}
