//! Packs: one RON file with chosen stages and all that they use. A pack is data, and names no outside file.

use std::collections::{BTreeSet, HashSet};

use crate::error::Error;
use crate::media::image::{encode_png, is_aseprite};
use crate::model::{Asset, Map, Project, Reward};
use crate::part::{Folder, Part};
use crate::problem::Problem;
use crate::reflect::{Refers, model};
use crate::{FORMAT_VERSION, text, uses};

/// A game in one file, for the player.
#[model]
pub struct Pack {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// The game.
    pub project: Project,
}

/// The text of a pack with these stages. The same project always gives the same text.
pub fn write(project: &Project, stages: &[&str]) -> String {
    let mut project = only_used(project, stages);
    flatten_aseprite_files(&mut project);
    text::to_ron(&Pack { version: FORMAT_VERSION, project })
}

/// Makes each one a PNG image under the same path, so that no player needs to read Aseprite's format.
fn flatten_aseprite_files(project: &mut Project) {
    let sprites = project.sprites.iter().map(|(name, sprite)| (name, sprite.as_cut(project).into_owned()));
    project.sprites = sprites.collect::<Map<_>>().into();
    for asset in project.assets.values_mut().filter(|asset| is_aseprite(asset.bytes())) {
        // A damaged one stops an export before this.
        if let Ok(pixels) = asset.decode_image() {
            *asset = Asset::new(encode_png(&pixels));
        }
    }
}

pub fn read(file: &str, bytes: &[u8]) -> Result<Project, Problem> {
    let mut project = text::read_versioned::<Pack>(file, bytes)?.project;
    for (path, asset) in project.assets.iter() {
        if is_aseprite(asset.bytes()) {
            return Err(Error::unsupported("A pack holds no Aseprite file. Export it again.")
                .about(path)
                .in_file(file));
        }
        asset.verify_for_loading(path).map_err(|cause| Error::from(cause).about(path).in_file(file))?;
    }
    project.sort_by_name();
    Ok(project)
}

/// Whether a file starts as a pack does, which makes it safe for an export to replace.
pub fn looks_like_pack(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).trim_start_matches('\u{feff}').trim_start().starts_with("Pack(")
}

/// The project cut down to these stages, its ships and rules, and what those lead to.
pub fn only_used(project: &Project, stages: &[&str]) -> Project {
    let chosen: HashSet<&str> = stages.iter().copied().collect();
    let mut kept = project.clone();
    kept.stages.retain(|name, _| chosen.contains(name.as_str()));
    for stage in kept.stages.values_mut().filter(|stage| stage.imported.is_some()) {
        stage.imported = None;
    }
    kept.settings.stage_order.retain(|name| chosen.contains(name.as_str()));
    kept.settings.arcade.stages.retain(|name| chosen.contains(name.as_str()));
    kept.rules
        .retain(|_, rule| rule.holds_everywhere() || rule.stages.iter().any(|name| chosen.contains(name.as_str())));
    for rule in kept.rules.values_mut() {
        rule.stages.retain(|name| chosen.contains(name.as_str()));
    }
    if kept.stages.len() < project.stages.len() {
        for outcome in kept.stages.values_mut().flat_map(|stage| &mut stage.outcomes) {
            outcome.then.retain(|reward| match reward {
                Reward::UnlockStage(name) | Reward::LockStage(name) => chosen.contains(name.as_str()),
                _ => true,
            });
        }
        // A stage that only a stage left out could unlock would stay locked for ever.
        let rewards: Vec<_> = kept.stages.values().flat_map(|s| &s.outcomes).flat_map(|o| o.then.clone()).collect();
        for (name, stage) in kept.stages.iter_mut() {
            stage.unlocked |= !rewards.contains(&Reward::UnlockStage(name.clone()));
        }
    }

    let mut pending = vec![Part::Settings, Part::Hud];
    for folder in [Folder::Stages, Folder::Ships, Folder::Rules] {
        pending.extend(folder.names(&kept).into_iter().map(|name| Part::Named(folder, name.to_owned())));
    }
    // Built-in classes and sprites find a project's own by name, so those that take a built-in's name stay too.
    let builtin = crate::builtin::builtin();
    pending.extend(builtin.classes.keys().map(|name| Part::Named(Folder::Classes, name.clone())));
    pending.extend(builtin.patterns.keys().map(|name| Part::Named(Folder::Patterns, name.clone())));
    pending.extend(builtin.items.keys().map(|name| Part::Named(Folder::Items, name.clone())));
    pending.extend(builtin.assets.keys().cloned().map(Part::Asset));
    let mut sprites: BTreeSet<String> = builtin.sprites.keys().cloned().collect();
    let mut used = HashSet::new();
    while let Some(part) = pending.pop() {
        if !used.insert(part.clone()) {
            continue;
        }
        uses::walk_part(&kept, &part, &mut |site| match (site.refers, site.text()) {
            (Some(Refers::Sprite), Some(name)) if !sprites.contains(name) => _ = sprites.insert(name.to_owned()),
            (Some(refers), Some(name)) => pending.extend(uses::part_named(refers, name).filter(|p| !used.contains(p))),
            _ => {}
        });
    }
    kept.sprites.retain(|name, _| sprites.contains(name));
    used.extend(kept.sprites.values().map(|sprite| Part::Asset(sprite.image.clone())));
    kept.classes.retain(|name, _| used.contains(&Part::Named(Folder::Classes, name.clone())));
    kept.patterns.retain(|name, _| used.contains(&Part::Named(Folder::Patterns, name.clone())));
    kept.items.retain(|name, _| used.contains(&Part::Named(Folder::Items, name.clone())));
    kept.waves.retain(|name, _| used.contains(&Part::Named(Folder::Waves, name.clone())));
    kept.tilesets.retain(|name, _| used.contains(&Part::Named(Folder::Tilesets, name.clone())));
    kept.assets.retain(|path, _| used.contains(&Part::Asset(path.clone())));
    kept.sounds.retain(|path, _| used.contains(&Part::Asset(path.clone())));
    kept
}
