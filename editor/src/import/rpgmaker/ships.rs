//! The players of the plugin's file.

use curtain_shared::error::Error;
use curtain_shared::formula::Formula;
use curtain_shared::model::{
    Action, Bomb, Bullet, Button, Emitter, Hitbox, Map, Mount, Num, Pair, Rank, Ranks, Ship, Sounds, Spread, State,
    Value,
};
use curtain_shared::part::{Folder, Part};
use serde_json::Value as Json;

use super::Game;
use super::campaign::Campaign;
use super::data::Object;
use super::fields::Fields;
use super::media::Look;
use crate::import::draft::{add_built_in_ship, clean_name};
use crate::import::values::formula;

const UP: i32 = 270;

impl Game {
    pub(super) fn add_ships(&mut self, players: Vec<Object>, campaign: &Campaign) {
        if players.is_empty() {
            self.draft.note("There are no players, so the built-in ship \"buster\" stands in.");
            add_built_in_ship(&mut self.draft.project, "buster");
        }
        for (index, mut player) in players.into_iter().map(Fields::new).enumerate() {
            let title = player.text("name").unwrap_or_else(|| format!("Player {}", index + 1));
            let name = self.draft.project.ships.unused_name(&clean_name(&title).to_lowercase());
            self.draft.at(&name);
            let mut ship = Ship { title, ..self.ship(&mut player) };
            ship.unlocked = player.flag("unlocked").unwrap_or(false);
            let for_sale = player.flag("can_be_bought").unwrap_or(false);
            let price = player.whole("price");
            let is_earned = !ship.unlocked && !for_sale && campaign.earned_ships.contains(&index);
            if is_earned {
                self.draft.note("The shop sells this ship from the start, in place of the event that hands it out.");
            }
            if for_sale || is_earned {
                ship.price = price.filter(|price| *price > 0).unwrap_or(50_000);
            }
            player.finish(&mut self.draft);
            self.draft.project.ships.insert(name.clone(), ship.into());
            self.draft.project.settings.ship_order.push(name.clone());
            self.draft.repair(&Part::Named(Folder::Ships, name));
        }
        if !self.draft.project.ships.values().any(|ship| ship.unlocked)
            && let Some((name, ship)) = self.draft.project.ships.first_mut()
        {
            ship.unlocked = true;
            let name = name.clone();
            self.draft.at(name);
            self.draft.note("No player is unlocked at the start, so this one is.");
        }
    }

    fn ship(&mut self, player: &mut Fields) -> Ship {
        let mut look = Look::new("");
        look.read(player);
        let sprite = if look.sheet.is_empty() { "ship_buster".to_owned() } else { self.character(&look) };
        let size = self.draft.project.sprite(&sprite).map(|sprite| sprite.size).unwrap_or_default();
        let playfield = self.draft.project.settings.playfield;
        let mut length =
            |key, default: u32| player.take(key, |json| length(json, size, playfield)).unwrap_or(default.into());
        let mut ship = Ship {
            hitbox: Hitbox::Box { at: (0.0, 0.0), size: (length("hitbox_w", size.0), length("hitbox_h", size.1)) },
            graze_radius: length("grazing_radius", size.0 / 2),
            ranks: self.ranks(player),
            bomb: player.object("bomb").map(|bomb| self.bomb(Fields::new(bomb))).unwrap_or_default(),
            ..Ship::default()
        };
        self.share_sound(player.json("select_se"), |sounds| &mut sounds.select);
        self.share_sound(player.json("death_se"), |sounds| &mut sounds.death);
        let spawn_sound = player.json("spawn_se").map(|audio| self.sound("se", &audio)).filter(|it| !it.is_empty());
        let enter = spawn_sound.map(Action::Sound).into_iter().collect();

        let values = [("sprite", Value::Text(sprite)), ("angle", UP.into()), ("bullet_radius", 0.into())];
        ship.behaviour.values = values.into_iter().collect();
        ship.behaviour.states.insert("fly".into(), State { enter, ..State::default() });
        let emitters = player.take("emitters", |list| list.as_array().cloned()).unwrap_or_default();
        let emitters = emitters.iter().filter_map(Json::as_object);
        ship.behaviour.emitters = emitters.filter_map(|emitter| self.emitter(Fields::new(emitter.clone()))).collect();
        ship
    }

    fn ranks(&mut self, player: &mut Fields) -> Ranks {
        let [speed, rate, power, bombs] = ["speed", "rate", "power", "bombs"].map(|key| player.take(key, rank));
        let autobombs = player.take("autobombs", rank).unwrap_or_else(|| {
            self.draft.note("Autobombs are at rank C: one a life, for one bomb. In the plugin one uses every bomb.");
            Rank::C
        });
        let [speed, rate, power, bombs] = [speed, rate, power, bombs].map(Option::unwrap_or_default);
        Ranks { speed, rate, power, bombs, autobombs }
    }

    fn bomb(&mut self, mut fields: Fields) -> Bomb {
        let class = self.bomb_class(&fields.text("class").unwrap_or_else(|| "BHell_Bomb_Base".to_owned()));
        let mut overrides = Map::default();
        if class != "base_bomb" {
            let Bullet { sprite, speed, .. } = self.bullet(&mut fields);
            let values =
                [("bullet_sprite", Value::Text(sprite)), ("bullet_speed", speed.into()), ("bullet_radius", 0.into())];
            overrides = values.into_iter().collect();
        }
        self.share_sound(fields.json("se"), |sounds| &mut sounds.bomb);
        if [fields.json("icon"), fields.json("icon_index")].iter().any(Option::is_some) {
            self.draft.note("The bomb's icon is left out. Curtain shows its own.");
        }
        fields.finish(&mut self.draft);
        Bomb { class, overrides, ..Bomb::default() }
    }

    fn bullet(&mut self, fields: &mut Fields) -> Bullet {
        let mut look = self.default_bullet();
        look.read(fields);
        Bullet { sprite: self.character(&look), speed: fields.num("speed").unwrap_or(3.into()), ..Bullet::default() }
    }

    fn emitter(&mut self, mut entry: Fields) -> Option<Emitter> {
        let kind = entry.text("type").unwrap_or_else(|| "base".to_owned());
        let mut params = Fields::new(entry.object("params").unwrap_or_default());
        let ranks: Option<Vec<_>> = params.take("ranks", |list| list.as_array()?.iter().map(rank).collect());
        if ranks.as_ref().is_some_and(Vec::is_empty) {
            self.draft.note("An emitter that fires at no rank is left out.");
            return None;
        }
        let mut bullet = Fields::new(params.object("bullet").unwrap_or_default());
        let mut look = Look::new("");
        look.read(&mut params);
        let mut emitter = Emitter {
            bullet: self.bullet(&mut bullet),
            sprite: if look.sheet.is_empty() { String::new() } else { self.character(&look) },
            period: params.num("period").unwrap_or(1.into()),
            x: params.num("x").unwrap_or_default(),
            y: params.num("y").unwrap_or_default(),
            button: Some(Button::Shoot),
            ranks: ranks.unwrap_or_default(),
            ..Emitter::default()
        };
        if !shape(&mut emitter, &kind, &mut params) {
            self.draft
                .note(format!("The emitter {kind:?} is JavaScript. An \"angle\" one, of single shots, stands in."));
        }
        for fields in [entry, params, bullet] {
            fields.finish(&mut self.draft);
        }
        Some(emitter)
    }

    /// Sets a sound that Curtain has one of for all ships. The first ship's wins.
    fn share_sound(&mut self, audio: Option<Json>, setting: fn(&mut Sounds) -> &mut String) {
        let Some(path) = audio.map(|audio| self.sound("se", &audio)).filter(|path| !path.is_empty()) else { return };
        let current = setting(&mut self.draft.project.settings.sounds);
        if current == setting(&mut Sounds::default()) {
            *current = path;
        } else if *current != path {
            self.draft.note(format!("{path} is copied but not played, as all ships share the first one's sounds."));
        }
    }
}

/// Sets what one of the plugin's emitter types fires. Returns false for any other type.
fn shape(emitter: &mut Emitter, kind: &str, params: &mut Fields) -> bool {
    let number = |params: &mut Fields, key, default: i32| params.num(key).unwrap_or(default.into());
    let mut width = Num::default();
    if ["spray", "spray_alternate", "spray_random"].contains(&kind) {
        let [from, to] = ["a", "b"].map(|key| params.degrees(key).unwrap_or_default());
        emitter.angle = formula(&format!("(({from}) + ({to})) / 2"));
        width = formula(&format!("({to}) - ({from})"));
    } else if !["base", "rotate"].contains(&kind)
        && let Some(angle) = params.degrees("angle")
    {
        emitter.angle = angle;
    }
    match kind {
        "base" | "angle" => {}
        "spray" => emitter.shape = Spread::Arc { count: number(params, "n", 1), width },
        "spray_alternate" => {
            emitter.shape =
                Spread::Alternating { first: number(params, "n1", 1), second: number(params, "n2", 1), width };
        }
        "spray_random" => {
            let least = number(params, "min_speed", 3);
            let most = number(params, "max_speed", 4);
            let extra_speed = formula(&format!("({most}) - ({least})"));
            emitter.shape = Spread::Random { count: number(params, "n", 1), width, extra_speed };
            emitter.bullet.speed = least;
        }
        "burst" => {
            emitter.shape =
                Spread::Burst { count: number(params, "shots", 1), dispersion: number(params, "dispersion", 0) };
        }
        "rotate" => {
            let [angle, turn] = ["theta", "dt"].map(|key| params.degrees(key).unwrap_or_default());
            emitter.orbit = Some(Mount { radius: number(params, "radius", 0), angle, turn });
        }
        _ => return false,
    }
    true
}

fn rank(letter: &Json) -> Option<Rank> {
    Rank::from_letter(letter.as_str()?.trim())
}

/// A number, or the value of a formula over the sizes of the sprite and the playfield.
fn length(json: &Json, sprite: Pair, playfield: Pair) -> Option<f64> {
    let sizes = [("w", sprite.0), ("h", sprite.1), ("sw", playfield.0), ("sh", playfield.1)];
    let slot_of =
        |name: &str| sizes.iter().position(|(known, _)| *known == name).ok_or_else(|| Error::unknown_name(name));
    let evaluated = || Some(Formula::parse(json.as_str()?, &slot_of).ok()?.typical(|slot| sizes[slot].1.into()));
    json.as_f64().or_else(evaluated)
}
