//! Turns objects into generators and messages.

use std::collections::{HashMap, HashSet};
use std::fmt;

use curtain_shared::model::{
    Event, EventKind, Generator, Map, Message, Orientation, ParamKind, Point, Shared, Stage, Value, round_position,
};

use curtain_shared::text;

use super::kinds::{self, Kind, Treatment, class_of, properties_of};
use super::source::{Shape, SourceMap, SourceObject, Style};
use super::stand_ins::{self, parameter_name};
use super::tiles::Tiles;
use super::{add_sound, again, paths, values};
use crate::import::draft::Draft;
use crate::import::values::{as_flag, as_whole, fitted};

/// The properties that set up a generator, and not its enemies.
pub const GENERATOR_FIELDS: [&str; 8] = ["count", "period", "delay", "sync", "stop", "ground", "mirror", "message"];

pub struct Objects<'m> {
    map: &'m SourceMap,
    pub events: Vec<Shared<Event>>,
    /// Each as the map gives it, for [`Origin::objects`](curtain_shared::model::Origin::objects).
    pub originals: Map<String>,
    pub stand_ins: Vec<String>,
    ids: HashSet<String>,
    /// For each object that is of a kind.
    plans: HashMap<*const SourceObject, Plan>,
    lines: HashMap<u32, &'m SourceObject>,
}

#[derive(Clone)]
enum Plan {
    Enemy { kind: String, class: String, is_stand_in: bool, is_on_ground: bool },
    Scenery,
    LeaveOut,
}

/// What becomes of an object.
#[derive(PartialEq, Eq)]
pub enum Fate {
    Event,
    Scenery,
    LeftOut,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Enemy { class, is_stand_in, is_on_ground, .. } => {
                let enemies = if *is_on_ground { "ground enemies" } else { "enemies" };
                write!(f, "These are {enemies} of the {} {class:?}.", if *is_stand_in { "stand-in" } else { "class" })
            }
            Self::Scenery => f.write_str("These are scenery."),
            Self::LeaveOut => f.write_str("These are left out."),
        }
    }
}

impl<'m> Objects<'m> {
    /// Adds the classes that the kinds of enemy lack, and notes what each kind becomes.
    pub fn new(map: &'m SourceMap, kinds: &[Kind], earlier: Option<&Stage>, tiles: &mut Tiles) -> Self {
        let by_kind = kinds::by_kind(map);
        let mut plans = HashMap::new();
        let mut stand_ins = Vec::new();
        let earlier = earlier.and_then(|stage| Some((stage, again::objects_of(stage.imported.as_ref()?))));
        for &Kind { ref name, treatment, .. } in kinds {
            let Some(members) = by_kind.get(name) else { continue };
            let plan = match treatment {
                Treatment::Scenery => Plan::Scenery,
                Treatment::LeaveOut => Plan::LeaveOut,
                Treatment::Enemy | Treatment::Ground => {
                    let draft = &*tiles.painter.draft;
                    let renamed =
                        || earlier.as_ref().and_then(|(stage, objects)| again::class_of_kind(stage, objects, name));
                    let known = draft.known_class(name).or_else(renamed);
                    let mut origins = draft.project.stages.values().filter_map(|stage| stage.imported.as_ref());
                    let is_stand_in = known.is_none() || origins.any(|origin| origin.stand_ins.contains(name));
                    stand_ins.extend(is_stand_in.then(|| name.clone()));
                    let class = known.unwrap_or_else(|| stand_ins::add(name, &members.objects, treatment, map, tiles));
                    Plan::Enemy { kind: name.clone(), class, is_stand_in, is_on_ground: treatment == Treatment::Ground }
                }
            };
            tiles.painter.draft.at(format!("{} × {name}", members.objects.len()));
            tiles.painter.draft.note(plan.to_string());
            plans.extend(members.objects.iter().map(|object| (std::ptr::from_ref(*object), plan.clone())));
        }
        Self {
            map,
            events: Vec::new(),
            originals: Map::default(),
            stand_ins,
            ids: HashSet::new(),
            plans,
            lines: kinds::lines(map),
        }
    }

    /// Makes an event of the object, or notes why not.
    pub fn add(&mut self, object: &SourceObject, style: &Style, tiles: &mut Tiles) -> Fate {
        // Old maps have no ids.
        let mut id = format!("obj{}", object.id);
        if !self.ids.insert(id.clone()) {
            id = format!("{id}_{}", self.ids.len());
            self.ids.insert(id.clone());
        }
        let plan = self.plans.get(&std::ptr::from_ref(object));
        let sprite = match plan {
            Some(Plan::Enemy { class, is_stand_in: true, .. }) => tiles.sprite_of(object, class),
            _ => None,
        };
        let orientation = tiles.painter.stage.scrolls;
        let draft = &mut *tiles.painter.draft;
        draft.at(&id);
        let properties = |draft: &mut Draft| values(&properties_of(self.map, object), draft);
        let kind = match (plan, Generator::from_shorthand(&object.name).next()) {
            (_, Some(Ok(mut generator))) => {
                generator.class = draft.class_or_stand_in(&generator.class);
                EventKind::Generator(self.generator(generator, object, properties(draft), orientation, draft))
            }
            (_, Some(Err(cause))) => {
                draft.note(format!("The generator is left out: {cause}."));
                return Fate::LeftOut;
            }
            (Some(Plan::Enemy { class, is_on_ground, .. }), None) => {
                let mut generator = Generator { class: class.clone(), ground: *is_on_ground, ..Generator::default() };
                let mut properties = properties(draft);
                take(&mut properties, "period", as_whole, &mut generator.period, draft);
                if let Some(sprite) = &sprite {
                    properties.insert("sprite".to_owned(), sprite.as_str().into());
                }
                EventKind::Generator(self.generator(generator, object, properties, orientation, draft))
            }
            (Some(Plan::Scenery), None) if object.tile.is_some() => return Fate::Scenery,
            (Some(Plan::Scenery), None) => {
                draft.note("The object is left out: scenery needs a tile.");
                return Fate::LeftOut;
            }
            (None, None) if class_of(self.map, object).eq_ignore_ascii_case("message") => {
                EventKind::Message(message(object, &properties(draft)))
            }
            // The report has the kinds that are left out. A line without a kind is another object's path.
            (Some(Plan::LeaveOut) | None, None) => return Fate::LeftOut,
        };
        if object.tile.is_some() && sprite.is_none() {
            draft.note("The object's tile is left out. The event has its class's sprite.");
        }
        let (x, y) = self.map.centre_of(object);
        let column = round_position((x + style.offset.0) / f64::from(self.map.cell.0));
        let row = round_position((y + style.offset.1) / f64::from(self.map.cell.1));
        let mut event = Event::new((column, row), kind);
        let mut original = event.clone();
        if let (Some(generator), Some(Plan::Enemy { kind, .. })) = (original.generator_mut(), plan) {
            generator.class.clone_from(kind);
        }
        self.originals.insert(id.clone(), text::to_line(&original));
        if let Some(generator) = event.generator_mut()
            && let Some(class) = draft.project.class(&generator.class)
        {
            generator
                .overrides
                .retain(|name, value| class.params.get(name.as_str()).is_none_or(|it| it.value != value));
        }
        self.events.push(Event { id, ..event }.into());
        Fate::Event
    }

    fn generator(
        &self,
        mut generator: Generator,
        object: &SourceObject,
        mut properties: Map<Value>,
        orientation: Orientation,
        draft: &mut Draft,
    ) -> Generator {
        take(&mut properties, "count", as_whole, &mut generator.count, draft);
        take(&mut properties, "delay", as_whole, &mut generator.delay, draft);
        take(&mut properties, "sync", as_flag, &mut generator.sync, draft);
        take(&mut properties, "stop", as_flag, &mut generator.stop, draft);
        take(&mut properties, "ground", as_flag, &mut generator.ground, draft);
        take(&mut properties, "mirror", as_flag, &mut generator.mirror, draft);
        let said = |value: Value| value.as_text().map(|text| (!text.is_empty()).then(|| Message::saying(text)));
        take(&mut properties, "message", said, &mut generator.message, draft);
        if let Some(path) = self.path_of(object, generator.ground, orientation, draft) {
            properties.insert("path".to_owned(), path);
            properties.entry("constant_speed".to_owned()).or_insert(true.into());
            if draft.project.class(&generator.class).is_some_and(|class| !class.relevant_params().contains(&"path")) {
                properties.insert("path_first".to_owned(), true.into());
            }
        }

        for (key, value) in properties.drain(..) {
            let class = draft.project.class(&generator.class);
            let is_exact =
                key != "period" && class.as_ref().is_some_and(|class| class.params.contains_key(key.as_str()));
            let key = if is_exact { key } else { parameter_name(&key) };
            let kind = class.and_then(|class| class.params.get(key.as_str()).map(|it| it.param.kind));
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

    /// From the line that the object is or refers to.
    fn path_of(
        &self,
        object: &SourceObject,
        is_on_ground: bool,
        orientation: Orientation,
        draft: &mut Draft,
    ) -> Option<Value> {
        let linked = object.links.iter().find_map(|id| self.lines.get(id).copied());
        if linked.is_none() && !object.links.is_empty() {
            draft.note("A property that refers to an object is left out, as that is no line.");
        }
        let line = linked.unwrap_or(object);
        let Shape::Line(points) = &line.shape else { return None };
        let settings = &draft.project.settings;
        let scale_x = f64::from(settings.tile.0) / f64::from(self.map.cell.0);
        let scale_y = f64::from(settings.tile.1) / f64::from(self.map.cell.1);
        let centre = self.map.centre_of(object);
        let from_generator = |point: &Point| {
            let (x, y) = line.turned(*point);
            orientation.step_upright(((line.at.0 + x - centre.0) * scale_x, (line.at.1 + y - centre.1) * scale_y))
        };
        let points: Vec<Point> = points.iter().map(from_generator).collect();
        let field = settings.playfield.upright(orientation);
        match if is_on_ground { paths::on_the_ground(&points) } else { paths::in_the_air(&points, field) } {
            Ok(path) => Some(path),
            Err(cause) => {
                draft.note(format!("The line is left out. {cause}"));
                None
            }
        }
    }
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
