//! Random projects and edits. They are made through `reflect`, so a new field is covered without a change here.

use curtain_shared::builtin::{builtin, common_params};
use curtain_shared::model::{Asset, Flag, Grid, Num, Pair, PathPoint, PerRank, Point, Project, Tile, Value};
use curtain_shared::model::{Flips, Ship, Stage};
use curtain_shared::reflect::{FieldInfo, Rearrange, Refers, Reflect, Shape};
use fastrand::Rng;

/// The same seed gives the same values.
pub struct Generator {
    rng: Rng,
    /// How often a value ignores its field's range, or a name leads nowhere.
    wildness: f64,
}

/// So few that most names lead somewhere.
const NAMES: [&str; 3] = ["a", "b", "c"];
const TEXTS: [&str; 10] =
    ["", "a\\b", "\"quoted\"", "two\nlines\r\n", "r#\"\"#", "弾幕", "// no comment", "/* (", "../x", "\0\u{feff}"];
const FORMULAS: [&str; 12] = [
    "a",
    "b * 2",
    "x + i * 40",
    "random(0, 90)",
    "sw / 2",
    "1 / 0",
    "sqrt(0 - 1)",
    "1 +",
    "enemy.time / 9",
    "bullet.time % 7",
    "roll(0, 9) + bullet.index",
    "loop.number + ship.distance",
];
const EXTREMES: [f64; 10] = [0.0, -1.0, 1e-9, 0.1 + 0.2, 4e9, -4e9, 1e20, 1e39, -1e300, f64::INFINITY];
const IMAGE: &str = "art/a.png";
const SOUND: &str = "sounds/a.wav";
/// Below this depth values stay as they are, as conditions and bullets could nest for ever.
const DEPTH: u32 = 13;

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { wildness: [0.0, 0.03, 0.3][rng.usize(..3)], rng }
    }

    /// A project that can be saved and played, though it seldom passes `check`. It holds no NaN, so it equals itself.
    pub fn project(&mut self) -> Project {
        let mut project = Project::default();
        self.fill(&mut project, &FieldInfo::PLAIN, 0);
        let built_in = |ending| builtin().assets.iter().find(|(path, _)| path.ends_with(ending)).unwrap().1.clone();
        project.assets = [(IMAGE, built_in(".png")), (SOUND, built_in(".wav"))].into_iter().collect();
        project.settings.version = curtain_shared::FORMAT_VERSION;
        project.stages.entry("a".to_owned()).or_insert_with(|| Stage::default().into());
        project.ships.entry("a".to_owned()).or_insert_with(|| Ship::default().into());
        for stage in project.stages.values_mut() {
            // Near the start, so that a short run meets them.
            let rows = f64::from(stage.rows);
            stage.events.iter_mut().for_each(|event| event.at.1 = rows - event.at.1 % 4.0);
            stage.events.retain(|event| !event.at.1.is_nan());
        }
        project.sort_by_name();
        project
    }

    /// Changes one thing somewhere in a value, or now and then nothing.
    pub fn edit(&mut self, value: &mut dyn Reflect) {
        self.edit_in(value, &FieldInfo::PLAIN);
    }

    /// Puts NaN into some of a value's numbers.
    pub fn spoil(&mut self, value: &mut dyn Reflect) {
        if matches!(value.shape(), Shape::Leaf(_)) && self.rng.u8(..8) == 0 {
            _ = set(value, || f64::NAN) || set(value, || (f64::NAN, f64::NAN)) || set(value, || Num::Fixed(f64::NAN));
            _ = set(value, || Value::Number(f64::NAN)) || set::<PerRank>(value, || [f64::NAN; 5]);
        }
        (0..value.child_count()).for_each(|index| self.spoil(value.child_mut(index)));
    }

    /// Curtain's own text as a person might have typed it. Each comment holds a `§`.
    pub fn scribble(&mut self, text: &str) -> String {
        const ASIDES: [&str; 6] = [" // § a, (b\n", "/* § \" */", "\n\t// §\n\n", "/* § /* // */\n */", "  ", "\n"];
        let (mut out, mut quoted, mut escaped) = (String::from("// §\n"), false, false);
        for letter in text.chars() {
            let is_break = !quoted && ",:)]}".contains(letter);
            if is_break && self.rng.u8(..24) == 0 {
                out.push_str(self.pick(&ASIDES));
            }
            out.push(letter);
            if (is_break || !quoted && "([{".contains(letter)) && self.rng.u8(..8) == 0 {
                out.push_str(self.pick(&ASIDES));
            }
            quoted ^= letter == '"' && !escaped;
            escaped = letter == '\\' && !escaped;
        }
        if self.rng.bool() { format!("\u{feff}{}", out.replace('\n', "\r\n")) } else { out }
    }

    /// Another program's JSON or XML, in which a few numbers and names have turned into others.
    pub fn garble(&mut self, text: &str) -> String {
        const NUMBERS: [&str; 10] = ["0", "1", "-1", "7", "0.5", "255", "70000", "2147483649", "4294967296", "1e39"];
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        let mut pieces: Vec<_> = text.as_bytes().chunk_by(|a, b| is_in_word(a) == is_in_word(b)).collect();
        let words: Vec<_> = (0..pieces.len()).filter(|index| is_in_word(&pieces[*index][0])).collect();
        // What follows a comma is most often one of very many cells.
        let chosen: Vec<_> = words.iter().filter(|index| **index == 0 || pieces[**index - 1] != b",").collect();
        for _ in 0..self.rng.usize(1..4) {
            let index = *self.pick(&chosen);
            let is_number = str::from_utf8(pieces[index]).is_ok_and(|word| word.parse::<f64>().is_ok());
            pieces[index] = if is_number { self.pick(&NUMBERS).as_bytes() } else { pieces[self.pick(&words)] };
        }
        String::from_utf8_lossy(&pieces.concat()).into_owned()
    }

    fn edit_in(&mut self, value: &mut dyn Reflect, field: &FieldInfo) {
        let count = value.child_count();
        if count == 0 || self.rng.u8(..8) == 0 {
            return self.fill(value, field, DEPTH - 4);
        }
        let (index, other) = (self.rng.usize(..count), self.rng.usize(..count));
        match (value.shape(), self.rng.u8(..10)) {
            (Shape::List(_) | Shape::Map(_) | Shape::Optional(_), 0) => value.rearrange(Rearrange::Remove(index)),
            (Shape::List(_) | Shape::Map(_), 1) => value.rearrange(Rearrange::Swap(index, other)),
            (Shape::List(_) | Shape::Map(_), 2) => value.rearrange(Rearrange::Duplicate(index)),
            (Shape::Record(_) | Shape::Choice(_), 0) => value.reset(index),
            _ => {
                let field = value.fields().get(index).unwrap_or(field);
                self.edit_in(value.child_mut(index), field);
            }
        }
    }

    fn fill(&mut self, value: &mut dyn Reflect, field: &FieldInfo, depth: u32) {
        match value.shape() {
            Shape::Leaf(_) => return self.leaf(value, field),
            _ if depth >= DEPTH => return,
            Shape::Record(_) => {}
            // The first variant is the usual one.
            Shape::Choice(info) => {
                value.set_variant(self.rng.usize(..info.variants.len() * 4 / 3) % info.variants.len());
            }
            Shape::Optional(_) if self.rng.bool() => value.rearrange(Rearrange::Remove(0)),
            Shape::Optional(_) => value.rearrange(Rearrange::Add(String::new())),
            Shape::List(_) | Shape::Map(_) => {
                for index in 0..self.rng.usize(if depth < 4 { 2..4 } else { 0..3 }) {
                    value.rearrange(Rearrange::Add(self.key(field, index)));
                }
            }
        }
        for index in 0..value.child_count() {
            let own = value.fields().get(index);
            if own.is_none_or(|own| depth == 0 || own.always || self.rng.u8(..if own.rare { 8 } else { 3 }) < 2) {
                self.fill(value.child_mut(index), own.unwrap_or(field), depth + 1);
            }
        }
    }

    fn key(&mut self, field: &FieldInfo, index: usize) -> String {
        match field.keys {
            _ if self.is_wild() => self.pick(&TEXTS[1..]).to_owned(),
            Some(Refers::Parameter) => self.rng.choice(common_params().keys()).unwrap().clone(),
            _ => NAMES[index].to_owned(),
        }
    }

    fn leaf(&mut self, value: &mut dyn Reflect, field: &FieldInfo) {
        let is_known = set(value, || self.rng.bool())
            || set(value, || self.number(field))
            || set(value, || self.number(field) as u32)
            || set(value, || self.rng.u64(..))
            || set(value, || self.text(field))
            || set::<Point>(value, || (self.number(field), self.number(field)))
            || set(value, || Pair(self.number(field) as u32, self.number(field) as u32))
            || set::<PerRank>(value, || std::array::from_fn(|_| self.number(field)))
            || set(value, || curtain_shared::model::Colour(std::array::from_fn(|_| self.rng.u8(..))))
            || set(value, || self.num(field))
            || set(value, || if self.is_wild() { Flag::from(self.pick(&FORMULAS)) } else { self.rng.bool().into() })
            || set(value, || self.value(field))
            || set(value, || self.grid())
            || value.downcast::<Asset>().is_some();
        assert!(is_known, "the generator needs to learn the type of the field {:?}", field.name);
    }

    fn number(&mut self, field: &FieldInfo) -> f64 {
        if self.is_wild() {
            return self.pick(&EXTREMES);
        }
        let number = f64::from(self.rng.i32(-2..40)) * self.pick(&[0.1, 0.25, 1.0, 1.0, 10.0]);
        number.clamp(field.min, field.max)
    }

    fn num(&mut self, field: &FieldInfo) -> Num {
        if self.rng.u8(..6) == 0 { self.pick(&FORMULAS).into() } else { self.number(field).into() }
    }

    fn value(&mut self, field: &FieldInfo) -> Value {
        match self.rng.u8(..6) {
            0 => self.rng.bool().into(),
            1 => self.pick(&NAMES).into(),
            2 => Value::Path((0..self.rng.u8(..7)).map(|_| self.path_point(field)).collect()),
            _ => self.num(field).into(),
        }
    }

    fn path_point(&mut self, field: &FieldInfo) -> PathPoint {
        let mut point = PathPoint::new(self.num(field), self.num(field));
        if self.rng.bool() {
            point.manner.corner = self.rng.bool();
            point.manner.speed = self.rng.choice([0.5, 1.0, 20.0]).unwrap_or(1.0);
            point.manner.wait = self.rng.choice([0.0, 0.5, 30.0]).unwrap_or(0.0);
        }
        point
    }

    fn text(&mut self, field: &FieldInfo) -> String {
        let text = match field.refers {
            Some(Refers::Image) if !self.is_wild() => IMAGE,
            Some(Refers::Sound) if !self.is_wild() => SOUND,
            // Loading changes the backslashes and line breaks of a path.
            Some(Refers::Image | Refers::Sound | Refers::Font) => self.pick(&["", "missing.png", "../x.wav"]),
            Some(Refers::Class) if self.rng.u8(..4) == 0 => self.rng.choice(builtin().classes.keys()).unwrap(),
            Some(_) if self.is_wild() => self.pick(&["", "$a", "$sprite", "missing"]),
            Some(_) => self.pick(&NAMES),
            None if field.defines.is_some() => self.pick(&NAMES),
            None => self.pick(&TEXTS),
        };
        text.to_owned()
    }

    fn grid(&mut self) -> Grid {
        let rng = &mut self.rng;
        Grid::from_fn(Pair(rng.u32(..7), rng.u32(..40)), |_, _| {
            let flips = Flips { horizontal: rng.u8(..8) == 0, vertical: rng.u8(..8) == 0, diagonal: rng.u8(..8) == 0 };
            let tile = Tile::new(rng.usize(..3), Pair(rng.u32(..3), rng.u32(..2))).filter(|_| rng.bool());
            tile.map(|tile| tile.with_flips(flips))
        })
    }

    fn is_wild(&mut self) -> bool {
        self.rng.f64() < self.wildness
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }
}

/// Sets a value if it is a `T`.
fn set<T: 'static>(value: &mut dyn Reflect, make: impl FnOnce() -> T) -> bool {
    value.downcast_mut().map(|value| *value = make()).is_some()
}
