//! Telling whether a run was played in the game as it is now, without playing it again.

use curtain_shared::model::{Project, Settings};
use curtain_shared::{pack, text};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Game;

/// A fingerprint of all that decides how a stage plays. A project and any pack of it give the same one.
pub fn edition(game: &Game, stage: &str) -> String {
    let mut used = pack::only_used(&game.project, &[stage]);
    used.sort_by_name();
    for stage in used.stages.values_mut() {
        // An export of only some stages rewrites these.
        stage.unlocked = true;
        stage.outcomes.clear();
    }
    let mut sizes: Vec<_> = game.sprites.iter().filter(|sprite| used.sprites.contains_key(&sprite.name)).collect();
    sizes.sort_by_key(|sprite| &sprite.name);

    let Settings { playfield, tile, difficulties, variables, rules, slow_time, .. } = Settings::clone(&used.settings);
    let settings = Settings { playfield, tile, difficulties, variables, rules, slow_time, ..Settings::default() };
    let Project { ranks, tilesets, classes, patterns, rules, items, ships, stages, .. } = used;
    let played = Project {
        settings: settings.into(),
        ranks,
        tilesets,
        classes,
        patterns,
        rules,
        items,
        ships,
        stages,
        ..Project::default()
    };

    let mut hasher = Xxh3Default::new();
    hasher.update(text::to_ron(&played).as_bytes());
    for sprite in sizes {
        hasher.update(&sprite.size.x.to_le_bytes());
        hasher.update(&sprite.size.y.to_le_bytes());
    }
    format!("{:016x}", hasher.digest())
}
