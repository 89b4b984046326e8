//! What holds for any input. The property tests and the fuzzers both call these, and each panics if it fails.

use curtain_runtime::pilot::{self, Shooter};
use curtain_runtime::{Game, Setup, World, lint};
use curtain_shared::check::check;
use curtain_shared::files::Source;
use curtain_shared::model::{Asset, Project};
use curtain_shared::reflect::Model;
use curtain_shared::{limits, text};
use serde::de::DeserializeOwned;

use super::generate::Generator;

/// After random edits, a file that holds a `T` saves, reads back equal, and keeps each `§` in its comments.
pub fn saves_keep_comments<T: Model + DeserializeOwned>(file: &str, seed: u64) {
    let Ok(mut old) = text::read::<T>("", file.as_bytes()) else { return };
    let marks = |file: &str, value: &T| file.matches('§').count() - text::to_ron(value).matches('§').count();
    let (mut generator, mut file) = (Generator::new(seed), file.to_owned());
    for _ in 0..3 {
        let mut new = old.clone();
        generator.edit(&mut new);
        generator.edit(&mut new);
        let saved = text::update(Some((&file, &old)), &new).unwrap_or_else(|cause| panic!("{cause}\n{file}"));
        let read: T = text::read("", saved.as_bytes()).unwrap();
        assert!(read == new || saved.contains("NaN"), "{file}\nbecame\n{saved}");
        assert_eq!(marks(&saved, &new), marks(&file, &old), "{file}\nbecame\n{saved}");
        old = new;
        file = saved;
    }
}

/// Any bytes are refused as a pack, or else can be checked and played.
pub fn pack_is_refused_or_plays(bytes: &[u8], ticks: u32) {
    if let Ok(source) = Source::from_pack("pack", Asset::new(bytes)) {
        source.locate(&mut check(&source.project));
        plays(&source.project, ticks, |_, _| {});
    }
}

/// A project compiles and plays within the caps, whatever problems it has.
pub fn plays(project: &Project, ticks: u32, mut watch: impl FnMut(&Game, &World)) {
    let game = Game::compile(project);
    lint::lint(&game);
    for (index, stage) in game.stages.iter().enumerate().take(3) {
        let setup = Setup { invincible: index != 1, ..Setup::for_stage(&stage.name) };
        let mut world = World::new(&game, &setup).unwrap();
        pilot::fly(&game, &mut world, &mut Shooter, ticks, |_, world| {
            assert!(world.enemy_bullets.len().max(world.ship_bullets.len()) <= limits::BULLETS);
            assert!(world.enemies().count() <= limits::ENEMIES && world.lasers.len() <= limits::LASERS);
            watch(&game, world);
        });
    }
}
