//! BulletML is refused, or gives patterns that load as they were saved, and play.
#![no_main]

use std::path::Path;

use curtain_runtime::trial::Trial;
use curtain_runtime::{Input, World};
use curtain_shared::model::Pattern;
use curtain_shared::text;
use import::translate::{Names, translate};

/// The part of the editor's importers that needs no window and no disk.
#[path = "../../editor/src/import"]
#[allow(dead_code, unused_imports)]
mod import {
    #[path = "bulletml/translate/mod.rs"]
    pub mod translate;
    pub mod xml;
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(translation) = translate(Path::new("a.xml"), bytes, "a", &mut Names::from_iter(["a"])) else { return };
    for (name, pattern) in &translation.patterns {
        let pattern: &Pattern = pattern;
        assert_eq!(text::from_ron::<Pattern>(name, &text::to_ron(pattern)).as_ref(), Ok(pattern));
    }
    let project = translation.project();
    let (game, setup) = Trial::of(&project, "a").prepare(&project).unwrap();
    let mut world = World::new(&game, &setup).unwrap();
    while world.tick < 20 && world.results.caps.is_empty() && world.enemy_bullets.len() < 5000 {
        world.step(&game, Input::default());
    }
});
