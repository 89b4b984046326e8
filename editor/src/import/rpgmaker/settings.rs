//! The game's title, and the settings in `js/plugins.js`, which is read as data and never run.

use curtain_shared::error::Error;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use serde_json::Value as Json;

use super::Game;
use super::data::Plugin;
use super::fields::{Fields, whole};

use crate::import::values::json_problem;

const PLUGINS: &str = "js/plugins.js";

impl Game {
    /// Returns the name of the plugin's JSON file.
    pub(super) fn read_settings(&mut self) -> Result<String, Problem> {
        let system: Json = self.optional("data/System.json", "The game has no title.")?;
        if let Some(title) = system["gameTitle"].as_str().filter(|title| !title.is_empty()) {
            title.clone_into(&mut self.draft.project.settings.title);
        }

        self.draft.reading(PLUGINS);
        let mut plugins = if self.folder.has(PLUGINS) { plugins(&self.folder.text(PLUGINS)?)? } else { Vec::new() };
        // The name is the plugin's file's, which people change.
        let is_bullet_hell =
            |it: &Plugin| it.name.eq_ignore_ascii_case("BulletHell") || it.parameters.contains_key("DCprice");
        let own = plugins.iter().position(is_bullet_hell).map(|index| plugins.remove(index));
        if own.is_none() {
            self.draft.note("The Bullet Hell plugin is not listed, so its default settings apply.");
        }
        let mut fields = Fields::new(own.unwrap_or_default().parameters);
        let mut name = |key, default: &str| fields.text(key).filter(|it| !it.is_empty()).unwrap_or(default.to_owned());
        let config = name("config", "BulletHell.json");
        self.bullet_sheet = name("bullet", "$Bullets");
        self.read_rules(&mut fields);
        self.read_media(&mut fields);
        fields.finish(&mut self.draft);

        for plugin in plugins.iter().filter(|plugin| plugin.status) {
            self.read_screen_size(plugin);
            self.draft.at(&plugin.name);
            self.draft.note("Other plugins are left out, as Curtain runs no JavaScript.");
        }
        self.draft.repair(&Part::Settings);
        self.draft.repair(&Part::Ranks);
        Ok(config)
    }

    fn read_rules(&mut self, fields: &mut Fields) {
        let project = &mut self.draft.project;
        let rules = &mut project.settings.rules;
        for (key, rule) in [
            ("grazing_score", &mut rules.graze_score),
            ("bullet_timeout", &mut rules.bullet_timeout),
            ("immortal_timeout", &mut rules.invincible_time),
            ("life_bonus_first", &mut rules.first_extra_life),
            ("life_bonus_next", &mut rules.next_extra_life),
            ("warning_duration", &mut rules.warning_time),
        ] {
            *rule = fields.whole(key).unwrap_or(*rule);
        }
        for (key, price) in ["DCprice", "CBprice", "BAprice", "ASprice"].into_iter().zip(&mut project.ranks.price[1..])
        {
            *price = fields.whole(key).map_or(*price, f64::from);
        }
    }

    fn read_media(&mut self, fields: &mut Fields) {
        let mut sound = |key, folder| Some(self.sound(folder, &fields.json(key)?)).filter(|path| !path.is_empty());
        let found = [sound("init_bgm", "bgm"), sound("victory_me", "me"), sound("warning_se", "se")];
        let sounds = &mut self.draft.project.settings.sounds;
        for (path, setting) in found.into_iter().zip([&mut sounds.menu_music, &mut sounds.victory, &mut sounds.warning])
        {
            if let Some(path) = path {
                *setting = path;
            }
        }
        if let Some(sheet) = fields.text("explosion").filter(|sheet| !sheet.is_empty()) {
            self.draft.project.settings.look.explosion = self.explosion(&sheet);
        }
        if fields.text("warning_img").is_some() {
            self.draft.note("The warning's image is left out. Curtain draws its own banner.");
        }
    }

    /// Reads the screen's size as the plugins `Community_Basic` and `YEP_CoreEngine` set it.
    fn read_screen_size(&mut self, plugin: &Plugin) {
        let setting = |keys: [&str; 2]| keys.into_iter().find_map(|key| whole(plugin.parameters.get(key)?));
        let size = &mut self.draft.project.settings.playfield;
        size.0 = setting(["screenWidth", "Screen Width"]).unwrap_or(size.0);
        size.1 = setting(["screenHeight", "Screen Height"]).unwrap_or(size.1);
    }
}

/// The JSON list that the script assigns to `$plugins`.
fn plugins(script: &str) -> Result<Vec<Plugin>, Problem> {
    let assigned = |(at, name): (usize, &str)| script[at + name.len()..].trim_start().strip_prefix('=');
    let list = script.match_indices("$plugins").find_map(assigned).unwrap_or("");
    let lines_before = script[..script.len() - list.len()].matches('\n').count();
    let first = serde_json::Deserializer::from_str(list).into_iter().next();
    let first = first.ok_or_else(|| Error::malformed("The file does not set $plugins.").in_file(PLUGINS))?;
    first.map_err(|error| json_problem(PLUGINS, &error, lines_before))
}
