//! An enemy's parameters, which a class in the plugin's file and a generator's comments write in the same way.

use curtain_shared::builtin::common_params;
use curtain_shared::model::{Map, ParamKind, PathPoint, Value};

use super::Game;
use super::data::Object;
use super::fields::{Fields, value};
use super::media::Look;
use crate::import::values::fitted;

const NUMBERS: [&str; 16] = [
    "hp",
    "speed",
    "period",
    "hitbox_w",
    "hitbox_h",
    "aim_x",
    "aim_y",
    "score",
    "kill_score",
    "radius",
    "shooting",
    "cooldown",
    "vspeed",
    "shots",
    "dispersion",
    "n",
];
const FLAGS: [&str; 6] = ["aim", "always_aim", "rnd", "boss", "stop_on_shooting", "counterclockwise"];
const ANGLES: [(&str, &str); 4] =
    [("angle", "angle"), ("a", "arc_from"), ("b", "arc_to"), ("rotation_angle", "rotation")];

/// What Curtain holds as one value each, while the plugin's keys change them bit by bit.
#[derive(Clone)]
pub struct Compound {
    pub body: Look,
    pub bullet: Look,
    path: Vec<PathPoint>,
}

impl Game {
    pub(super) fn default_compound(&self) -> Compound {
        let path = match common_params().get("path").map(|param| &param.default) {
            Some(Value::Path(points)) => points.clone(),
            _ => Vec::new(),
        };
        Compound { body: Look { animated: true, ..Look::new("") }, bullet: self.default_bullet(), path }
    }

    pub(super) fn default_bullet(&self) -> Look {
        Look { is_bullet: true, ..Look::new(&self.bullet_sheet) }
    }

    /// The values that these parameters set, on top of those in `compound`.
    pub(super) fn values(&mut self, params: Object, compound: &mut Compound) -> Map<Value> {
        let mut fields = Fields::new(params);
        let mut values = Map::<Value>::default();
        let mut set = |name: &str, value: Option<Value>| values.extend(value.map(|value| (name.to_owned(), value)));
        let flag = |fields: &mut Fields, key| fields.take(key, value).map(|value| fitted(value, ParamKind::Flag));
        for key in NUMBERS {
            set(key, fields.num(key).map(Value::from));
        }
        for key in FLAGS {
            set(key, flag(&mut fields, key));
        }
        for (key, name) in ANGLES {
            set(name, fields.degrees(key).map(Value::from));
        }
        set("warning", fields.flag("suppress_warning").map(|suppressed| Value::Flag(!suppressed)));
        set("resume_music", flag(&mut fields, "resume_bgm"));
        set("boss_music", fields.json("boss_bgm").map(|audio| Value::Text(self.sound("bgm", &audio))));
        compound.body.read_animation(&mut fields);

        for (key, index) in ["A", "B", "C", "D"].into_iter().zip(0..compound.path.len()) {
            let Some(mut point) = fields.object(key).map(Fields::new) else { continue };
            let PathPoint { x, y, .. } = compound.path[index].clone();
            compound.path[index] = PathPoint::new(point.num("x").unwrap_or(x), point.num("y").unwrap_or(y));
            point.finish(&mut self.draft);
            set("path", Some(Value::Path(compound.path.clone())));
        }
        if let Some(mut bullet) = fields.object("bullet").map(Fields::new) {
            set("bullet_speed", bullet.num("speed").map(Value::from));
            let has_look = compound.bullet.read(&mut bullet);
            set("bullet_sprite", has_look.then(|| Value::Text(self.character(&compound.bullet))));
            bullet.finish(&mut self.draft);
        }
        fields.finish(&mut self.draft);
        if matches!(values.get("speed"), Some(Value::Number(speed)) if *speed >= 10.0) {
            self.draft.note("A speed of 10 or more is applied. The plugin ignores it.");
        }
        values
    }
}
