//! Turns objects into generators and messages.

use std::collections::HashSet;

use curtain_shared::model::{Event, EventKind, Generator, Map, Message, ParamKind, Shared, Value, round_position};
use tiled::{Object, ObjectAlignment, ObjectShape, Properties, PropertyValue};

use super::{Style, add_sound};
use crate::import::draft::Draft;
use crate::import::values::{as_flag, as_whole, fitted};

pub struct Objects<'m> {
    map: &'m tiled::Map,
    pub events: Vec<Shared<Event>>,
    ids: HashSet<String>,
}

impl<'m> Objects<'m> {
    pub fn new(map: &'m tiled::Map) -> Self {
        Self { map, events: Vec::new(), ids: HashSet::new() }
    }

    /// Makes an event of the object, or notes why not. Returns false for a tile that is only scenery.
    pub fn add(&mut self, object: &Object, style: &Style, draft: &mut Draft) -> bool {
        // Old maps have no ids.
        let mut id = format!("obj{}", object.id());
        if !self.ids.insert(id.clone()) {
            id = format!("{id}_{}", self.ids.len());
            self.ids.insert(id.clone());
        }
        draft.at(&id);

        // An object inherits its tile's class and properties.
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let mut properties = tile.as_ref().map(|tile| values(&tile.properties, draft)).unwrap_or_default();
        properties.extend(values(&object.properties, draft).drain(..));
        let own_class = properties.shift_remove("class").and_then(|class| class.as_text().map(str::to_owned));
        let classes = [own_class.as_ref(), Some(&object.user_type), tile.as_ref().map(|tile| &tile.user_type)];
        let class = classes.into_iter().flatten().map(|class| class.trim()).find(|it| !it.is_empty()).unwrap_or("");

        let kind = match Generator::from_shorthand(&object.name).next() {
            Some(Ok(generator)) => EventKind::Generator(self.generator(generator, properties, draft)),
            Some(Err(cause)) => {
                draft.note(format!("The generator is left out: {cause}."));
                return true;
            }
            None if class.eq_ignore_ascii_case("message") => EventKind::Message(message(object, &properties)),
            None if !class.is_empty() && (properties.contains_key("count") || draft.known_class(class).is_some()) => {
                let mut generator = Generator { class: class.to_owned(), ..Generator::default() };
                take(&mut properties, "period", as_whole, &mut generator.period, draft);
                EventKind::Generator(self.generator(generator, properties, draft))
            }
            None => {
                let is_scenery = object.get_tile().is_some();
                let fate = if is_scenery { "is only scenery" } else { "is left out" };
                if !class.is_empty() {
                    draft.note(format!("The object {fate}: {class:?} is no enemy's class, and it has no count."));
                } else if !is_scenery {
                    draft
                        .note("The object is left out: it has no class, and its name is no <class:count:period:sync>.");
                }
                return !is_scenery;
            }
        };
        if matches!(object.shape, ObjectShape::Polyline { .. } | ObjectShape::Polygon { .. }) {
            draft.note("The object's line is left out. Draw its path in the editor.");
        }
        if object.get_tile().is_some() {
            draft.note("The object's tile is left out. The event has its class's sprite.");
        }
        let (x, y) = centre(object);
        let column = round_position((x + style.offset.0) / f64::from(self.map.tile_width));
        let row = round_position((y + style.offset.1) / f64::from(self.map.tile_height));
        self.events.push(Event { id, ..Event::new((column, row), kind) }.into());
        true
    }

    fn generator(&self, mut generator: Generator, mut properties: Map<Value>, draft: &mut Draft) -> Generator {
        generator.class = draft.class_or_stand_in(&generator.class);
        take(&mut properties, "count", as_whole, &mut generator.count, draft);
        take(&mut properties, "delay", as_whole, &mut generator.delay, draft);
        take(&mut properties, "sync", as_flag, &mut generator.sync, draft);
        take(&mut properties, "stop", as_flag, &mut generator.stop, draft);
        take(&mut properties, "ground", as_flag, &mut generator.ground, draft);
        take(&mut properties, "mirror", as_flag, &mut generator.mirror, draft);
        let said = |value: Value| value.as_text().map(|text| (!text.is_empty()).then(|| Message::saying(text)));
        take(&mut properties, "message", said, &mut generator.message, draft);
        properties.rename("fire_period", "period");

        let class = draft.project.class(&generator.class).filter(|_| !properties.is_empty());
        let kind_of = |key: &String| Some(class.as_ref()?.params.get(key.as_str())?.param.kind);
        let kinds: Vec<_> = properties.keys().map(kind_of).collect();
        for ((key, value), kind) in properties.drain(..).zip(kinds) {
            let value = match (value, kind) {
                (Value::Text(file), Some(ParamKind::Sound)) if draft.project.asset(&file).is_none() => {
                    Value::Text(add_sound(self.map, &file, draft))
                }
                (value, Some(kind)) => fitted(value, kind),
                (value, None) => value,
            };
            generator.overrides.insert(key, value);
        }
        generator
    }
}

fn take<T>(from: &mut Map<Value>, key: &str, read: impl Fn(Value) -> Option<T>, field: &mut T, draft: &mut Draft) {
    match from.shift_remove(key).map(read) {
        Some(Some(value)) => *field = value,
        Some(None) => draft.note(format!("{key:?} is not applied: it has the wrong kind of value.")),
        None => {}
    }
}

fn message(object: &Object, properties: &Map<Value>) -> Message {
    let property = |key: &str| properties.get(key).and_then(Value::as_text);
    let shown = if let ObjectShape::Text { text, .. } = &object.shape { text } else { &object.name };
    let mut message = Message::saying(property("text").or(property("message")).unwrap_or(shown));
    property("speaker").unwrap_or("").clone_into(&mut message.pages[0].speaker);
    message
}

/// The properties that hold one value, in the order of their names, which are in lower case.
pub fn values(properties: &Properties, draft: &mut Draft) -> Map<Value> {
    let mut values = Map::default();
    for (key, property) in properties.iter().collect::<std::collections::BTreeMap<_, _>>() {
        let value = match property {
            PropertyValue::BoolValue(on) => Value::Flag(*on),
            PropertyValue::IntValue(number) => Value::from(*number),
            // By way of its text, since 0.1 as an f32 is not 0.1 as an f64.
            PropertyValue::FloatValue(number) => Value::Number(number.to_string().parse().unwrap_or(f64::NAN)),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Value::Text(text.clone()),
            _ => {
                draft.note(format!("The property {key:?} is left out: it is not a number, a switch or text."));
                continue;
            }
        };
        values.insert(key.trim().to_lowercase(), value);
    }
    values
}

/// The left, top, width and height of an object before it is rotated, in the map's pixels.
pub fn bounds(object: &Object) -> [f64; 4] {
    use ObjectAlignment::{Bottom, BottomRight, Center, Left, Right, Top, TopLeft, TopRight};
    let (width, height) = match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => (f64::from(width), f64::from(height)),
        _ => (0.0, 0.0),
    };
    let alignment = object.get_tile().map_or(TopLeft, |tile| tile.get_tileset().object_alignment);
    let across = match alignment {
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
        _ => 0.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        _ => 1.0,
    };
    [f64::from(object.x) - across * width, f64::from(object.y) - down * height, width, height]
}

fn centre(object: &Object) -> (f64, f64) {
    let ([left, top, width, height], x, y) = (bounds(object), f64::from(object.x), f64::from(object.y));
    let (dx, dy) = (left + width / 2.0 - x, top + height / 2.0 - y);
    let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
    (x + dx * cos - dy * sin, y + dx * sin + dy * cos)
}
