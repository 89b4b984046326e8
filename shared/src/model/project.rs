//! The project and its settings.

use super::{
    Arcade, Asset, Class, Hud, Item, Map, Modes, Orientation, Pair, Pattern, PerRank, Rule, Shared, Ship,
    SoundSettings, Sprite, Stage, Tileset, Variable, Wave,
};
use crate::FORMAT_VERSION;
use crate::builtin::builtin;
use crate::reflect::model;

/// A whole game. Cloning it is cheap, since the clones share all that they do not change.
#[model]
pub struct Project {
    /// What `project.ron` holds.
    pub settings: Shared<Settings>,
    /// What `ranks.ron` holds.
    pub ranks: Shared<RankTable>,
    /// What `hud.ron` holds.
    pub hud: Shared<Hud>,
    /// What `sprites.ron` holds.
    #[field(defines = Sprite)]
    pub sprites: Shared<Map<Sprite>>,
    /// What `sounds.ron` holds: how sounds are played, by their path.
    #[field(keys = Sound)]
    pub sounds: Shared<Map<SoundSettings>>,
    /// The files in `tilesets/`.
    pub tilesets: Map<Shared<Tileset>>,
    /// The files in `classes/`.
    pub classes: Map<Shared<Class>>,
    /// The files in `patterns/`.
    pub patterns: Map<Shared<Pattern>>,
    /// The files in `rules/`.
    pub rules: Map<Shared<Rule>>,
    /// The files in `items/`.
    pub items: Map<Shared<Item>>,
    /// The files in `ships/`.
    pub ships: Map<Shared<Ship>>,
    /// The files in `stages/`.
    pub stages: Map<Shared<Stage>>,
    /// The files in `waves/`.
    pub waves: Map<Shared<Wave>>,
    /// The images, sounds and fonts, by their path in the project.
    pub assets: Map<Asset>,
}

/// What holds for the whole game.
#[model]
pub struct Settings {
    /// The version of the file format. Curtain sets it.
    #[field(default = FORMAT_VERSION, always, min = 1, group = Elsewhere)]
    pub version: u32,
    /// The game's name, on the title screen and the window.
    #[field(default = "Untitled")]
    pub title: String,
    /// Names the players' saves, so keep it from one export to the next. Without it, the title does.
    #[field(label = "Save id")]
    pub id: String,
    /// The width and height of the screen that the game is played on.
    #[field(default = Pair(576, 720), min = 64, max = 4096, unit = "px")]
    pub playfield: Pair,
    /// The width and height of a map's cell.
    #[field(default = Pair(32, 32), min = 4, max = 1024, unit = "px")]
    pub tile: Pair,
    /// The levels that the player chooses from, easiest first. In formulas, `difficulty` counts them from 0.
    #[field(defines = Difficulty, new_names = &["Easy", "Normal", "Hard", "Lunatic"])]
    pub difficulties: Vec<String>,
    /// Numbers that every formula can read, and that actions and steps can set.
    #[field(defines = Variable, new_names = &["intensity"])]
    pub variables: Map<Variable>,
    /// The order of the stages. Those not listed follow by their own `order`, then by name.
    #[field(refers = Stage, orders, group = Elsewhere)]
    pub stage_order: Vec<String>,
    /// The order of the ships. Those not listed follow by their own `order`, then by name.
    #[field(refers = Ship, orders, group = Elsewhere)]
    pub ship_order: Vec<String>,
    /// What the title screen offers.
    pub modes: Modes,
    /// The player has the testers' bench and notes, and keeps every run. An export sets it.
    #[field(group = Elsewhere)]
    pub for_testers: bool,
    /// The arcade run.
    pub arcade: Arcade,
    /// Lives, scoring and respawning.
    pub rules: Rules,
    /// Moonshine, the power-up that slows the game.
    pub slow_time: SlowTime,
    /// The sprites that belong to no class.
    pub look: Look,
    /// The sounds that belong to no class.
    pub sounds: Sounds,
}

/// Lives, scoring and respawning.
#[model]
pub struct Rules {
    /// The lives that a stage starts with.
    #[field(default = 3, min = 1, max = 99)]
    pub lives: u32,
    /// The score that earns the first extra life. 0 gives none.
    #[field(default = 30_000, unit = "points")]
    pub first_extra_life: u32,
    /// The score from each extra life to the next. 0 gives only the first.
    #[field(default = 80_000, unit = "points")]
    pub next_extra_life: u32,
    /// The score for a bullet that passes within the graze radius.
    #[field(default = 50, unit = "points")]
    pub graze_score: u32,
    /// The score for the built-in item `score`.
    #[field(default = 1000, unit = "points")]
    pub pickup_score: u32,
    /// The money that the shop gets for each point scored.
    #[field(default = 1.0, min = 0, max = 1000)]
    pub money_per_point: f64,
    /// How long a respawn waits for the enemy's bullets to leave before it removes them.
    #[field(default = 300, max = 36_000, unit = "ticks")]
    pub bullet_timeout: u32,
    /// How long nothing can hurt a ship that has just arrived.
    #[field(default = 300, max = 36_000, unit = "ticks")]
    pub invincible_time: u32,
    /// The part of its speed at which the ship rises into view.
    #[field(default = 0.3, min = 0.05, max = 10, unit = "×")]
    pub rise_speed: f64,
    /// How far down the playfield the ship starts.
    #[field(default = 0.9, min = 0, max = 1, unit = "×")]
    pub start_height: f64,
    /// The part of its speed that the ship keeps while it focuses.
    #[field(default = 0.5, min = 0, max = 1, unit = "×")]
    pub focus_speed: f64,
    /// Where enemies without a path appear; negative is above the top edge.
    #[field(default = -50.0, min = -4096, max = 4096, unit = "px")]
    pub spawn_y: f64,
    /// How long the banner before a boss lasts.
    #[field(default = 120, max = 3600, unit = "ticks")]
    pub warning_time: u32,
}

/// Moonshine, the power-up that slows the game.
#[model]
pub struct SlowTime {
    /// How long it lasts, in real time.
    #[field(default = 300, min = 1, max = 36_000, unit = "ticks")]
    pub duration: u32,
    /// How fast the world runs meanwhile.
    #[field(default = 0.5, min = 0.01, max = 1, unit = "×")]
    pub world_scale: f64,
    /// How much faster than the world the ship runs.
    #[field(default = 1.5, min = 0.1, max = 4, unit = "×")]
    pub ship_scale: f64,
}

/// The sprites that belong to no class.
#[model]
pub struct Look {
    /// The picture behind the menus.
    #[field(refers = Sprite)]
    pub backdrop: String,
    /// The picture on the game's window and on a browser's tab.
    #[field(refers = Sprite, empty = "the first ship's")]
    pub icon: String,
    /// Played once where something is destroyed, scaled to its size.
    #[field(default = "explosion", refers = Sprite)]
    pub explosion: String,
    /// The built-in item `score`.
    #[field(default = "pickup_score", refers = Sprite)]
    pub score_pickup: String,
    /// The built-in item `bomb`, and bombs in the HUD.
    #[field(default = "pickup_bomb", refers = Sprite)]
    pub bomb_pickup: String,
    /// The built-in item `life`, and lives in the HUD.
    #[field(default = "pickup_life", refers = Sprite)]
    pub life_pickup: String,
    /// The built-in item `power`.
    #[field(default = "pickup_power", refers = Sprite)]
    pub power_pickup: String,
    /// The built-in item `moonshine`, and its stock in the HUD.
    #[field(default = "pickup_slow", refers = Sprite)]
    pub slow_pickup: String,
}

/// The sounds that belong to no class. An empty one is silent.
#[model]
pub struct Sounds {
    /// Plays in the menus.
    #[field(refers = Sound)]
    pub menu_music: String,
    /// A choice in a menu.
    #[field(default = "sounds/builtin_select.wav", refers = Sound)]
    pub select: String,
    /// A shot hurts an enemy.
    #[field(default = "sounds/builtin_hit.wav", refers = Sound)]
    pub hit: String,
    /// An enemy is destroyed.
    #[field(default = "sounds/builtin_explosion.wav", refers = Sound)]
    pub explosion: String,
    /// The ship is destroyed.
    #[field(default = "sounds/builtin_death.wav", refers = Sound)]
    pub death: String,
    /// A bullet passes close by.
    #[field(default = "sounds/builtin_graze.wav", refers = Sound)]
    pub graze: String,
    /// A bomb goes off.
    #[field(default = "sounds/builtin_bomb.wav", refers = Sound)]
    pub bomb: String,
    /// An item without a sound of its own is collected.
    #[field(default = "sounds/builtin_pickup.wav", refers = Sound)]
    pub pickup: String,
    /// The score earns a life.
    #[field(default = "sounds/builtin_extra_life.wav", refers = Sound)]
    pub extra_life: String,
    /// The banner before a boss.
    #[field(default = "sounds/builtin_warning.wav", refers = Sound)]
    pub warning: String,
    /// Slow time begins.
    #[field(default = "sounds/builtin_slow.wav", refers = Sound)]
    pub slow_time: String,
    /// The charge reaches its limit.
    #[field(default = "sounds/builtin_charged.wav", refers = Sound)]
    pub charged: String,
    /// The stage is won.
    #[field(default = "sounds/builtin_victory.wav", refers = Sound)]
    pub victory: String,
    /// The stage is lost.
    #[field(default = "sounds/builtin_defeat.wav", refers = Sound)]
    pub defeat: String,
}

/// What each rank gives, from D to S. Power has no row, as each emitter lists the ranks at which it fires.
#[model]
pub struct RankTable {
    /// How fast the ship flies.
    #[field(default = [2.0, 4.0, 6.0, 8.0, 10.0], min = 0.1, max = 100, unit = "px/tick")]
    pub speed: PerRank,
    /// Divides the period of each of the ship's emitters.
    #[field(default = [1.0, 2.0, 3.0, 4.0, 5.0], min = 0.1, max = 100, unit = "×")]
    pub rate: PerRank,
    /// The bombs that each life carries.
    #[field(default = [1.0, 2.0, 3.0, 4.0, 5.0], min = 0, max = 99, unit = "bombs")]
    pub bombs: PerRank,
    /// The hits in each life that a bomb counters by itself.
    #[field(default = [0.0, 1.0, 2.0, 3.0, 4.0], min = 0, max = 99, unit = "hits")]
    pub autobombs: PerRank,
    /// What the shop asks for the upgrade to this rank.
    #[field(default = [0.0, 5000.0, 10_000.0, 50_000.0, 100_000.0], min = 0, unit = "money", per_upgrade)]
    pub price: PerRank,
}

impl Settings {
    /// How many columns and rows of a map the playfield shows.
    pub fn screen_cells(&self) -> (f64, f64) {
        let along = |pixels: u32, tile: u32| f64::from(pixels) / f64::from(tile.max(1));
        (along(self.playfield.0, self.tile.0), along(self.playfield.1, self.tile.1))
    }
}

impl Project {
    /// The project's sprite of this name, or else the built-in one.
    pub fn sprite(&self, name: &str) -> Option<&Sprite> {
        self.sprites.get(name).or_else(|| builtin().sprites.get(name))
    }

    /// The project's file at this path, or else the built-in one.
    pub fn asset(&self, path: &str) -> Option<&Asset> {
        self.assets.get(path).or_else(|| builtin().assets.get(path))
    }

    pub fn stage_names(&self) -> Vec<&str> {
        in_order(&self.stages, &self.settings.stage_order, |stage| stage.order)
    }

    /// The way that its last stage scrolls, which new stages and sprites take after.
    pub fn orientation(&self) -> Orientation {
        self.stage_names().last().map(|name| self.stages[*name].scrolls).unwrap_or_default()
    }

    pub fn ship_names(&self) -> Vec<&str> {
        in_order(&self.ships, &self.settings.ship_order, |ship| ship.order)
    }

    /// Puts what lives in files of its own in the order in which loading finds it.
    pub fn sort_by_name(&mut self) {
        self.tilesets.sort_keys();
        self.classes.sort_keys();
        self.patterns.sort_keys();
        self.rules.sort_keys();
        self.items.sort_keys();
        self.ships.sort_keys();
        self.stages.sort_keys();
        self.waves.sort_keys();
        self.assets.sort_keys();
    }
}

fn in_order<'a, T>(map: &'a Map<T>, listed: &'a [String], own_order: fn(&T) -> u32) -> Vec<&'a str> {
    let mut all: Vec<_> = map.iter().collect();
    all.sort_by_key(|(_, value)| own_order(value));
    let names = listed.iter().filter(|name| map.contains_key(*name)).chain(all.into_iter().map(|(name, _)| name));
    names.map(String::as_str).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}
