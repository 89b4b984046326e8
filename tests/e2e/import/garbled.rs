//! Whatever a map or a pattern holds, it is refused, or gives a project that saves, loads and plays.

use std::fs;

use curtain::import::import;
use curtain_tests::folder::Scratch;
use curtain_tests::generate::Generator;
use curtain_tests::invariants::plays;

use super::assert_sound;
use crate::manual::root;
use crate::properties::for_each_seed;

const SOURCES: [&str; 7] = [
    "ldtk/game.ldtk",
    "tiled/tiled-json/map.tmj",
    "tiled/tiled-json/objects.tmj",
    "tiled/infinite/map.tmx",
    "tiled/own-enemy-classes/map.tmx",
    "tiled/tiled-order/offset_scaled.tmx",
    "bulletml/probes/horizontal.xml",
];

/// Imports a fixture whose text has been changed, beside the files that it names.
fn import_changed(source: &str, change: impl FnOnce(&str) -> String) -> bool {
    let source = root().join("tests/fixtures").join(source);
    let folder = Scratch::empty();
    for file in fs::read_dir(source.with_file_name("")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.root().join(file.file_name())).unwrap();
    }
    let file = folder.root().join(source.file_name().unwrap());
    fs::write(&file, change(&fs::read_to_string(&source).unwrap())).unwrap();
    let Ok(imported) = import(&file) else { return false };
    assert_sound(&imported.project);
    plays(&imported.project, 60, |_, _| {});
    true
}

#[test]
fn a_garbled_file_is_refused_or_gives_a_sound_project() {
    for source in SOURCES {
        assert!(import_changed(source, str::to_owned), "{source}");
    }
    for_each_seed(280, |seed, generator: &mut Generator| {
        import_changed(SOURCES[seed as usize % SOURCES.len()], |text| generator.garble(text));
    });
}
