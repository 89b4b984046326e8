//! Aseprite files, written here by the published format.

use curtain::document::Document;
use curtain_runtime::Game;
use curtain_shared::disk;
use curtain_shared::model::{Asset, Pair, Project};
use curtain_tests::driver::{Driver, WINDOW};
use curtain_tests::folder::Scratch;
use curtain_view::art::SpriteArt;

use super::{assert_refused, export, first_half, game};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// The file, each frame and each chunk start with their length.
fn with_length(body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    [(body.len() as u32 + 4).to_le_bytes().into(), body].concat()
}

/// The kind is 0 for pixels, 1 for a group and 2 for a tilemap.
fn layer(flags: u16, kind: u16, depth: u16) -> Vec<u8> {
    let tileset = if kind == 2 { vec![0; 4] } else { Vec::new() };
    with_length(&[words(&[0x2004, flags, kind, depth, 0, 0, 0, 255, 0]), text("ground"), tileset])
}

/// A square of one colour in the top left corner.
fn cel(layer: u16, side: u16, colour: [u8; 4], opacity: u8, z_index: i16) -> Vec<u8> {
    let head = [words(&[0x2005, layer, 0, 0]), vec![opacity], words(&[0, z_index as u16]), vec![0; 5]].concat();
    with_length(&[head, words(&[side, side]), colour.repeat(usize::from(side * side))])
}

/// Each has a name, a first and a last frame, and a direction: 0 is forward, 1 reverse and 2 ping-pong.
fn tags(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let tag =
        |(name, from, to, way): &(&str, u16, u16, u8)| [words(&[*from, *to]), vec![*way], vec![0; 12], text(name)];
    with_length(&[words(&[0x2018, tags.len() as u16]), vec![0; 8], tags.iter().flat_map(tag).flatten().collect()])
}

/// Each frame has its milliseconds and its chunks.
fn file(side: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0xA5E0, frames.len() as u16, side, side, 32, 1]);
    header.resize(124, 0);
    let frame = |(time, chunks): &(u16, Vec<Vec<u8>>)| {
        with_length(&[words(&[0xF1FA, chunks.len() as u16, *time, 0, chunks.len() as u16, 0]), chunks.concat()])
    };
    with_length(&[header, frames.iter().flat_map(frame).collect()])
}

/// Red for 3 ticks, green for 6 and blue for 12.
fn bat(side: u16, tag_list: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let whole = |colour| cel(0, side, colour, 255, 0);
    let first = vec![layer(VISIBLE, 0, 0), tags(tag_list), whole(RED)];
    file(side, &[(50, first), (100, vec![whole(GREEN)]), (200, vec![whole(BLUE)])])
}

/// The colour that a sprite shows in each of its first ticks, as a letter.
fn film(project: &Project, sprite: &str, ticks: u32) -> String {
    let art = SpriteArt::find(project, sprite);
    let letter = |tick| {
        let [left, top, ..] = art.region_at(tick);
        match art.image.pixels[(left.into(), top.into())].0 {
            RED => 'r',
            GREEN => 'g',
            BLUE => 'b',
            _ => '?',
        }
    };
    (0..ticks).map(letter).collect()
}

fn game_with_sprite(bytes: &[u8], tag: &str) -> Scratch {
    let folder = game("");
    folder.write("game/bat.aseprite", bytes);
    folder.write("game/sprites.ron", format!(r#"{{"ship_gun": (image: "bat.aseprite", tag: {tag:?})}}"#));
    folder
}

#[test]
fn each_tag_becomes_a_sprite_that_follows_the_file() {
    let folder = game("");
    folder.write("bat.aseprite", bat(8, &[("fly", 0, 2, 2), ("fall", 0, 1, 1)]));
    let mut driver =
        Driver::open(Document::open(&folder.path("game")).unwrap(), tempfile::tempdir().unwrap(), WINDOW, false);
    driver.command_with_path("Add an image", &folder.path("bat.aseprite"));
    driver.undoable(|d| d.click("A sprite"), |d| assert_eq!(d.project().sprites.len(), 2));
    assert_eq!(film(driver.project(), "bat_fly", 30), "rrrggggggbbbbbbbbbbbbggggggrrr");
    assert_eq!(film(driver.project(), "bat_fall", 10), "ggggggrrrg");
    assert!(!driver.shows("Margin"), "the fields that cut by hand would do nothing");
    driver.undoable(
        |d| d.click("All frames"),
        |d| assert_eq!(film(d.project(), "bat_fly", 22), "rrrggggggbbbbbbbbbbbbr"),
    );
    driver.click("fly");
    driver.ctrl(egui::Key::S);

    folder.write("game/art/bat.aseprite", bat(20, &[("fly", 1, 2, 0)]));
    driver.wait_until("the new file", |d| film(d.project(), "bat_fly", 8) == "ggggggbb");
    assert_eq!(driver.project().sprite_size("bat_fly"), Some(Pair(20, 20)));
    driver.click("bat_fall");
    driver.wait_until("the lost tag", |d| d.shows("has no tag \"fall\""));
    driver.click("bat_fly");
    driver.undoable(|d| d.click("Cut by hand"), |d| assert_eq!(film(d.project(), "bat_fly", 8), "ggggggbb"));
    assert!(driver.shows("Margin"));
}

#[test]
fn a_pack_plays_the_same_without_the_aseprite_file() {
    let folder = game_with_sprite(&bat(12, &[("fly", 1, 2, 1)]), "fly");
    assert_eq!(export(&folder).status, 0);
    for game in ["game", "pack.ron"] {
        let project = disk::open(&folder.path(game)).unwrap().project;
        assert_eq!(film(&project, "ship_gun", 19), "bbbbbbbbbbbbggggggb");
        let compiled = Game::compile(&project);
        assert!(compiled.sprites.iter().any(|sprite| sprite.name == "ship_gun" && sprite.size.x == 12.0));
        assert_eq!(project.assets["bat.aseprite"].bytes().starts_with(b"\x89PNG"), game == "pack.ron");
    }
}

#[test]
fn layers_are_flattened_as_aseprite_exports_them() {
    let colour_under = |chunks: Vec<Vec<u8>>| {
        let chunks = [vec![layer(VISIBLE, 0, 0), cel(0, 2, RED, 255, 0)], chunks].concat();
        Asset::new(file(2, &[(100, chunks)])).decode_image().unwrap()[(0, 0)].0
    };
    let plain = layer(VISIBLE, 0, 0);
    assert_eq!(colour_under(vec![plain.clone(), cel(1, 1, BLUE, 255, 0)]), BLUE);
    assert_eq!(colour_under(vec![layer(0, 0, 0), cel(1, 1, BLUE, 255, 0)]), RED, "hidden");
    assert_eq!(colour_under(vec![layer(VISIBLE | REFERENCE, 0, 0), cel(1, 1, BLUE, 255, 0)]), RED, "a reference");
    assert_eq!(colour_under(vec![plain.clone(), cel(1, 1, BLUE, 255, -1)]), RED, "moved behind");
    for (flags, expected) in [(VISIBLE, BLUE), (0, RED)] {
        assert_eq!(colour_under(vec![layer(flags, 1, 0), layer(VISIBLE, 0, 1), cel(2, 1, BLUE, 255, 0)]), expected);
    }
    let [red, _, blue, _] = colour_under(vec![plain, cel(1, 1, BLUE, 51, 0)]);
    assert!(red.abs_diff(204) <= 1 && blue.abs_diff(51) <= 1, "a fifth of blue gives {red} and {blue}");
}

#[test]
fn a_file_or_a_tag_that_cannot_be_used_is_named() {
    for (bytes, tag, cause) in [
        (first_half(bat(8, &[])), "", "cut short"),
        (bat(8, &[("fly", 0, 1, 0)]), "fyl", "Did you mean \"fly\"?"),
        (bat(8, &[("fly", 0, 3, 0)]), "fly", "lies outside the frames"),
        (file(8, &[(100, vec![layer(VISIBLE, 2, 0)])]), "", "\"ground\" is a tilemap"),
        (file(8, &[(100, vec![layer(VISIBLE, 0, 0), cel(1, 1, RED, 255, 0)])]), "", "damaged"),
        (file(9000, &[(100, vec![layer(VISIBLE, 0, 0)])]), "", "on a side"),
    ] {
        assert_refused(&game_with_sprite(&bytes, tag), "bat.aseprite", cause);
    }
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn files_that_aseprite_itself_wrote_are_read() {
    for name in ["NuclearBlaze_by_deepnight", "classicAutoTiles"] {
        let path = crate::import::samples::sample(&format!("ldtk/atlas/{name}.aseprite"));
        let asset = Asset::new(std::fs::read(path).unwrap());
        let pixels = asset.decode_image().unwrap();
        assert_eq!(Pair(pixels.width(), pixels.height()), asset.frame_sheet().unwrap().frame);
        assert!(pixels.pixels().filter(|pixel| pixel[3] == 255).count() > 1000);
    }
}
