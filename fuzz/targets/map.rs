//! A Tiled map or an LDtk project is refused, or gives a project that has no problem, and plays.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use curtain_fuzz::invariants::plays;
use curtain_shared::check::check;
use tempfile::TempDir;

/// The editor's importers, and the edits that they use, without its window.
#[path = "../../editor/src"]
#[allow(dead_code, unused_imports)]
mod editor {
    pub mod edits {
        pub mod assets;
        pub mod paths;
        pub mod tiles;
    }
    pub mod folders;
    pub mod import;
}
use editor::{edits, folders, import};

/// With the sheet that the seeds name.
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("tiles.png"), include_bytes!("../../tests/fixtures/ldtk/tiles.png")).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    // No path may lead out of the folder, to the files of whoever runs it.
    let has_root = ["\"/", "'/"].iter().any(|start| text.split(start).skip(1).any(|rest| !rest.starts_with('>')));
    if has_root || ["..", "\\", "&#"].iter().any(|piece| text.contains(piece)) {
        return;
    }
    let name = if text.starts_with('<') {
        "a.tmx"
    } else if text.contains("\"defs\"") {
        "a.ldtk"
    } else {
        "a.tmj"
    };
    let file = FOLDER.path().join(name);
    fs::write(&file, text).unwrap();
    if let Ok(imported) = import::import(&file) {
        assert_eq!(check(&imported.project), []);
        plays(&imported.project, 20, |_, _| {});
    }
});
