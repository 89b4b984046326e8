//! Turns objects into generators and messages.

use std::collections::HashSet;

use curtain_shared::model::{Event, EventKind, Generator, Map, Message, ParamKind, Shared, Value, round_position};

use super::source::{Shape, SourceMap, SourceObject, Style};
use super::{add_sound, values};
use crate::import::draft::Draft;
use crate::import::values::{as_flag, as_whole, fitted};

pub struct Objects<'m> {
    map: &'m SourceMap,
    pub events: Vec<Shared<Event>>,
    ids: HashSet<String>,
}

/// What becomes of an object.
#[derive(PartialEq, Eq)]
pub enum Fate {
    Event,
    Scenery,
    LeftOut,
}

impl<'m> Objects<'m> {
    pub fn new(map: &'m SourceMap) -> Self {
        Self { map, events: Vec::new(), ids: HashSet::new() }
    }

    /// Makes an event of the object, or notes why not.
    pub fn add(&mut self, object: &SourceObject, style: &Style, draft: &mut Draft) -> Fate {
        // Old maps have no ids.
        let mut id = format!("obj{}", object.id);
        if !self.ids.insert(id.clone()) {
            id = format!("{id}_{}", self.ids.len());
            self.ids.insert(id.clone());
        }
        draft.at(&id);

        // An object inherits its tile's class and properties.
        let tile = object.tile.and_then(|tile| self.map.details_of(tile));
        let mut properties = tile.map(|tile| values(&tile.properties, draft)).unwrap_or_default();
        properties.extend(values(&object.properties, draft).drain(..));
        let own_class = properties.shift_remove("class").and_then(|class| class.as_text().map(str::to_owned));
        let classes = [own_class.as_ref(), Some(&object.class), tile.map(|tile| &tile.class)];
        let class = classes.into_iter().flatten().map(|class| class.trim()).find(|it| !it.is_empty()).unwrap_or("");

        let kind = match Generator::from_shorthand(&object.name).next() {
            Some(Ok(generator)) => EventKind::Generator(self.generator(generator, properties, draft)),
            Some(Err(cause)) => {
                draft.note(format!("The generator is left out: {cause}."));
                return Fate::LeftOut;
            }
            None if class.eq_ignore_ascii_case("message") => EventKind::Message(message(object, &properties)),
            None if !class.is_empty() && (properties.contains_key("count") || draft.known_class(class).is_some()) => {
                let mut generator = Generator { class: class.to_owned(), ..Generator::default() };
                take(&mut properties, "period", as_whole, &mut generator.period, draft);
                EventKind::Generator(self.generator(generator, properties, draft))
            }
            None => return not_an_event(object, class, draft),
        };
        if matches!(object.shape, Shape::Line) {
            draft.note("The object's line is left out. Draw its path in the editor.");
        }
        if object.tile.is_some() {
            draft.note("The object's tile is left out. The event has its class's sprite.");
        }
        let (x, y) = self.map.centre_of(object);
        let column = round_position((x + style.offset.0) / f64::from(self.map.cell.0));
        let row = round_position((y + style.offset.1) / f64::from(self.map.cell.1));
        self.events.push(Event { id, ..Event::new((column, row), kind) }.into());
        Fate::Event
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
        if properties.is_empty() {
            return generator;
        }

        let class = draft.project.class(&generator.class);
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

fn not_an_event(object: &SourceObject, class: &str, draft: &mut Draft) -> Fate {
    let reason = format!("{class:?} is no enemy's class, and it has no count");
    match (object.tile, class) {
        (Some(_), "") => {}
        (Some(_), _) => draft.note(format!("The object is only scenery: {reason}.")),
        (None, "") => {
            draft.note("The object is left out: it has no class, and its name is no <class:count:period:sync>.");
        }
        (None, _) => draft.note(format!("The object is left out: {reason}.")),
    }
    if object.tile.is_some() { Fate::Scenery } else { Fate::LeftOut }
}

/// Moves a property into a field, if it is there.
fn take<T>(from: &mut Map<Value>, key: &str, read: impl Fn(Value) -> Option<T>, field: &mut T, draft: &mut Draft) {
    match from.shift_remove(key).map(read) {
        Some(Some(value)) => *field = value,
        Some(None) => draft.note(format!("{key:?} is not applied: it has the wrong kind of value.")),
        None => {}
    }
}

fn message(object: &SourceObject, properties: &Map<Value>) -> Message {
    let property = |key: &str| properties.get(key).and_then(Value::as_text);
    let shown = if let Shape::Text(text) = &object.shape { text } else { &object.name };
    let mut message = Message::saying(property("text").or(property("message")).unwrap_or(shown));
    property("speaker").unwrap_or("").clone_into(&mut message.pages[0].speaker);
    message
}
