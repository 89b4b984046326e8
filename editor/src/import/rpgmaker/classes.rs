//! The enemy classes of the plugin's file, and stand-ins for the classes that a game writes in JavaScript.

use curtain_shared::builtin::builtin;
use curtain_shared::model::{Class, Role, Value};
use curtain_shared::part::{Folder, Part};
use curtain_shared::text;

use super::Game;
use super::data::Object;
use super::fields::Fields;
use super::params::Compound;

const PLUGIN_ENEMIES: [&str; 10] =
    ["smallfry", "suicide", "orbiter", "probe", "blocker", "gunner", "burster", "sprayer", "starshooter", "swirler"];
const PLUGIN_BOMBS: [&str; 4] = ["water", "ice", "wind", "earth"];

/// For the classes of the plugin's demo, which most games start from.
const STAND_INS: [(&str, &str); 3] = [
    ("rammer", include_str!("stand_ins/rammer.ron")),
    ("telefragger", include_str!("stand_ins/telefragger.ron")),
    ("darklord", include_str!("stand_ins/darklord.ron")),
];

/// A class of the plugin's file, as its generators need it.
#[derive(Clone)]
pub struct Enemy {
    /// Its name in the project.
    pub class: String,
    pub compound: Compound,
    pub sets_bullet: bool,
}

impl Game {
    pub(super) fn add_classes(&mut self, entries: Vec<Object>) {
        let mut classes = Vec::new();
        for mut entry in entries.into_iter().map(Fields::new) {
            let name = entry.text("name").unwrap_or_default();
            self.draft.at(&name);
            let mut class = self.base_class(&entry.text("class").unwrap_or_default());
            let params = entry.object("params").unwrap_or_default();
            entry.finish(&mut self.draft);

            let mut compound = self.default_compound();
            let sets_bullet = params.contains_key("bullet");
            // The demo's boss sheet has a different boss in each frame.
            compound.body.animated = class.extends != "warlord";
            class.values.extend(self.values(params, &mut compound).drain(..));
            class.values.insert("bullet_sprite".into(), Value::Text(self.character(&compound.bullet)));
            class.values.insert("bullet_radius".into(), 0.into());
            classes.push((class, Enemy { class: name, compound, sets_bullet }));
        }

        let bases: Vec<_> = classes.iter().map(|(class, _)| class.extends.clone()).collect();
        for (class, mut enemy) in classes {
            let name = enemy.class;
            self.draft.at(&name);
            if self.enemies.contains_key(&name) {
                self.draft.note("A second class of this name is left out, as in the plugin.");
                continue;
            }
            // A class with a built-in's name takes its place, and would hand its values to all others that extend it.
            let is_only_heir = class.extends == name && bases.iter().filter(|base| **base == name).count() == 1;
            enemy.class = if is_only_heir && self.draft.project.classes.unused_name(&name) == name {
                self.draft.project.classes.insert(name.clone(), class.into());
                name.clone()
            } else {
                self.draft.add_class(&name, class)
            };
            if enemy.class != name {
                self.draft.note(format!("The class is called {:?} in the project.", enemy.class));
            }
            self.draft.repair(&Part::Named(Folder::Classes, enemy.class.clone()));
            self.enemies.insert(name, enemy);
        }
    }

    /// The class that a generator names.
    pub(super) fn enemy(&mut self, name: &str) -> Enemy {
        let in_any_case =
            || self.enemies.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name)).min_by_key(|it| it.0);
        if let Some((_, enemy)) = self.enemies.get_key_value(name).or_else(in_any_case) {
            return enemy.clone();
        }
        let class = self.draft.class_or_stand_in(name);
        if builtin().classes.contains_key(&class) {
            self.draft.note(format!("The plugin's file has no class {name:?}. The built-in one stands in."));
        }
        Enemy { class, compound: self.default_compound(), sets_bullet: false }
    }

    /// The name of the class for a bomb such as `BHell_Bomb_Water`.
    pub(super) fn bomb_class(&mut self, script_name: &str) -> String {
        let short = short_name(script_name, "bhell_bomb_");
        if PLUGIN_BOMBS.contains(&&*short) {
            return short;
        }
        let mut class = Class { role: Role::Bomb, ..stand_in(script_name, "water") };
        if short == "base" {
            class = embedded(include_str!("stand_ins/plain_bomb.ron"));
        }
        let known = self.draft.project.classes.iter().find(|(_, known)| ***known == class).map(|it| it.0.clone());
        let name = known.unwrap_or_else(|| self.draft.add_class(&format!("{short}_bomb"), class));
        if short != "base" {
            self.draft.note(format!("{script_name} is JavaScript. The stand-in {name:?} acts as the water bomb."));
        }
        name
    }

    fn base_class(&mut self, script_name: &str) -> Class {
        let short = short_name(script_name, "bhell_enemy_");
        if PLUGIN_ENEMIES.contains(&&*short) {
            return Class { extends: short, ..Class::default() };
        }
        let (class, fate) = if let Some((_, source)) = STAND_INS.iter().find(|(name, _)| *name == short) {
            (embedded(source), "follows the one in the plugin's demo".to_owned())
        } else {
            let base = PLUGIN_ENEMIES.into_iter().find(|base| short.contains(base)).unwrap_or("gunner");
            (stand_in(script_name, base), format!("acts as a {base}"))
        };
        self.draft.note(format!("{script_name} is JavaScript. Its stand-in {fate}."));
        class
    }
}

fn short_name(script_name: &str, prefix: &str) -> String {
    script_name.to_lowercase().trim_start_matches(prefix).to_owned()
}

fn stand_in(script_name: &str, base: &str) -> Class {
    Class { extends: base.to_owned(), help: format!("Stands in for {script_name}."), ..Class::default() }
}

fn embedded(source: &str) -> Class {
    text::from_ron("stand-in", source).expect("a test imports each stand-in")
}
