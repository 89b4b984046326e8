//! Importing RPG Maker games, Tiled maps and BulletML.

mod again;
mod bulletml;
mod garbled;
mod ldtk;
mod rpgmaker;
pub mod samples;
mod terrains;
mod tiled;
mod tiled_enemies;
mod tiled_formats;

use std::path::Path;

use curtain::import::{Imported, import};
use curtain_shared::check::check;
use curtain_shared::disk;
use curtain_shared::model::{Generator, Map, Project, Value};
use image::{Rgba, RgbaImage};

/// Imports, and proves that the project has no problems and loads back as it was saved.
fn imported(source: &Path) -> Imported {
    let imported = import(source).unwrap();
    assert_sound(&imported.project);
    imported
}

fn assert_sound(project: &Project) {
    assert_eq!(check(project), []);
    let saved = disk::open(saved(project).path()).unwrap();
    assert!(saved.broken.is_empty() && saved.project == *project, "{:?}", saved.broken);
}

fn saved(project: &Project) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    disk::create_project(folder.path(), project).unwrap();
    folder
}

/// What a command prints.
pub fn curtain(args: &[&str]) -> String {
    let output = curtain_tests::folder::curtain(&args.iter().map(|arg| arg as _).collect::<Vec<_>>());
    assert_eq!(output.status, 0, "{output:?}");
    output.out
}

fn map_picture(project: &Project, stage: &str) -> RgbaImage {
    let (folder, scratch) = (saved(project), tempfile::tempdir().unwrap());
    let file = scratch.path().join("map.png");
    curtain(&["render", folder.path().to_str().unwrap(), "--stage", stage, "--map", "-o", file.to_str().unwrap()]);
    image::open(file).unwrap().into_rgba8()
}

fn simulate(game: &Path, options: &[&str]) -> serde_json::Value {
    let args = [&["simulate", game.to_str().unwrap(), "--json", "--invincible"], options].concat();
    serde_json::from_str(&curtain(&args)).unwrap()
}

fn report(imported: &Imported) -> String {
    imported.report.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// Asserts that one line of the report holds all of these.
#[track_caller]
fn assert_reported(imported: &Imported, words: &[&str]) {
    let report = report(imported);
    assert!(report.lines().any(|line| words.iter().all(|word| line.contains(word))), "no {words:?} in:\n{report}");
}

fn generator<'p>(imported: &'p Imported, id: &str) -> &'p Generator {
    imported.project.stages[0].event(id).unwrap().generator().unwrap()
}

fn overrides(ron: &str) -> Map<Value> {
    curtain_shared::text::from_ron("expected", ron).unwrap()
}

fn write(folder: &Path, file: &str, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    std::fs::write(folder.join(file), content).unwrap();
}

/// Writes a sheet in which each square of `side` pixels has its column as red and its row as green.
fn write_sheet(folder: &Path, file: &str, (columns, rows): (u32, u32), side: u32) {
    write(folder, file, "");
    let sheet =
        RgbaImage::from_fn(columns * side, rows * side, |x, y| Rgba([(x / side) as u8, (y / side) as u8, 77, 255]));
    sheet.save_with_format(folder.join(file), image::ImageFormat::Png).unwrap();
}

/// Which square of such a sheet shows at a pixel.
fn square_at(picture: &RgbaImage, x: u32, y: u32) -> Option<(u8, u8)> {
    let [column, row, blue, _] = picture.get_pixel(x, y).0;
    (blue == 77).then_some((column, row))
}
