//! The path that is being edited, and whose it is.

use curtain_runtime::math::{Vec2, vec2};
use curtain_shared::builtin::common_params;
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Event, Generator, Map, Mover, Pair, PathPoint, Value};
use curtain_shared::part::Part;
use curtain_shared::sample::Sample;

use crate::context::Context;
use crate::edits::paths::{Preset, Sketch};
use crate::edits::{events, parts};

pub struct Route {
    /// The class or the ship that has it, unless the selected generators do.
    owner: Option<Part>,
    parameter: String,
    pub sketch: Sketch,
    /// It is only the path that every class has, so drawing starts a new one.
    pub is_blank: bool,
    /// The class follows it. If not, drawing has it fly the path first.
    pub is_followed: bool,
    pub ground: bool,
    pub field: Vec2,
    pub is_mirrored: bool,
    /// On the ground: how far the map scrolls before the last enemy appears, in pixels.
    convoy_scroll: f32,
    /// In pixels, if it is.
    pub speed: Option<f32>,
    /// The class's `speed`, if that can be changed to suit a new path.
    free_speed: Option<f32>,
}

/// A new path in the air takes at most this many ticks.
const LONGEST_NEW: f32 = 300.0;

impl Route {
    /// That of the first selected generator.
    pub fn of_selection(cx: &Context, parameter: &str) -> Option<Self> {
        let stage = cx.stage()?;
        let event = events::selected(stage, &cx.workspace.selection).find(|event| event.generator().is_some())?;
        Self::of_event(cx, event, parameter)
    }

    pub fn of_event(cx: &Context, event: &Event, parameter: &str) -> Option<Self> {
        let stage = cx.stage()?;
        let settings = &cx.project.settings;
        let generator = event.generator()?;
        let x = stage.axes().upright(event.at).0 * f64::from(settings.tile.upright(stage.scrolls).0);
        let class = cx.project.class(&generator.class)?;
        let mut route = Self::new(cx, None, parameter, &class, generator, (stage.field(settings), x))?;
        if generator.ground && !generator.stop {
            let ticks =
                f64::from(generator.delay) + f64::from(generator.period) * f64::from(generator.count.max(1) - 1);
            let pixels_per_tick = stage.scroll_speed * f64::from(settings.tile.upright(stage.scrolls).1);
            route.convoy_scroll = (ticks * pixels_per_tick).ceil() as f32;
        }
        Some(route)
    }

    /// For an enemy that comes down the middle of the open stage's field.
    pub fn of_class(cx: &Context, owner: &Part, parameter: &str) -> Option<Self> {
        let settings = &cx.project.settings;
        let field = cx.stage().map_or(settings.playfield, |stage| stage.field(settings));
        let class = parts::resolve(cx.project, owner)?;
        Self::new(cx, Some(owner), parameter, &class, &Generator::default(), (field, f64::from(field.0) / 2.0))
    }

    fn new(
        cx: &Context,
        owner: Option<&Part>,
        parameter: &str,
        class: &Resolved,
        generator: &Generator,
        (field, x): (Pair, f64),
    ) -> Option<Self> {
        let overrides = &generator.overrides;
        let value = class.value(parameter, overrides)?;
        let Value::Path(points) = value else { return None };
        let x = if generator.mirror { f64::from(field.0) - x } else { x };
        let y = if generator.ground { 0.0 } else { cx.project.settings.rules.spawn_y };
        let sample = Sample::new(cx.project, class, overrides, x, generator.count).placed(field, y);
        let number =
            |num| sample.num(num).ok().filter(|value| value.is_finite()).unwrap_or(0.0).clamp(-1e6, 1e6) as f32;
        let param = |name| sample.param(name).unwrap_or(0.0) as f32;
        let places = points.iter().map(|point| vec2(number(&point.x), number(&point.y))).collect();
        let mut movers = class.states.values().map(|(_, state)| &state.mover);
        let is_named = movers.clone().any(|mover| matches!(mover, Mover::Path { path, .. } if path == parameter));
        let is_only_way = movers.all(|mover| matches!(mover, Mover::Path { .. } | Mover::Hold));
        let is_free = is_only_way && !generator.ground && !overrides.contains_key("speed");
        Some(Self {
            owner: owner.cloned(),
            parameter: parameter.to_owned(),
            sketch: Sketch { points: points.clone(), places, origin: vec2(x as f32, y as f32) },
            is_blank: *value == common_params()["path"].default || points.len() < 4,
            is_followed: is_named || parameter != "path" || param("path_first") != 0.0,
            ground: generator.ground,
            field: field.into(),
            is_mirrored: generator.mirror,
            convoy_scroll: 0.0,
            speed: (param("constant_speed") != 0.0).then(|| param("speed")),
            free_speed: is_free.then(|| param("speed")),
        })
    }

    /// From a place as it is written to where it is in the field, or back.
    pub fn shown(&self, place: Vec2) -> Vec2 {
        if self.is_mirrored { vec2(self.field.x - place.x, place.y) } else { place }
    }

    /// Whether enemies follow it as it is. On the ground, the path that every class has leaves them on their tile.
    pub fn is_in_use(&self) -> bool {
        self.is_followed && !(self.ground && self.is_blank)
    }

    pub fn change(&self, cx: &mut Context, label: &str, change: impl FnOnce(&mut Sketch)) {
        let mut sketch = self.sketch.clone();
        change(&mut sketch);
        self.set(cx, label, sketch.points, Map::default());
    }

    /// Leads it on, or starts a new one: at `first` if that is out of sight, and otherwise at the generator.
    pub fn draw(&self, cx: &mut Context, first: Vec2, lead_on: impl FnOnce(&mut Sketch)) {
        /// In pixels. A click that is less far ahead leads sideways from the generator.
        const UP_THE_ROAD: f32 = 48.0;
        if !self.is_blank {
            return self.change(cx, "Draw a path", lead_on);
        }
        let is_beside = !(0.0..=self.field.x).contains(&first.x);
        // On the ground, y counts from the generator's row, which fires as it is about to show.
        let is_beyond = if self.ground { first.y < -UP_THE_ROAD } else { !(0.0..=self.field.y).contains(&first.y) };
        let mut sketch = self.sketch.clone();
        sketch.start_at(if is_beside || is_beyond { first } else { sketch.origin });
        lead_on(&mut sketch);
        self.start_anew(cx, "Draw a path", sketch);
    }

    /// Its points with a start further up, if a convoy's last enemy would otherwise appear in view.
    pub fn led_in(&self) -> Option<Vec<PathPoint>> {
        let mut sketch = self.sketch.clone();
        self.lead_in(&mut sketch).then_some(sketch.points)
    }

    /// Says whether it had to.
    fn lead_in(&self, sketch: &mut Sketch) -> bool {
        let Some(start) = sketch.places.get(1) else { return false };
        let is_seen = (0.0..=self.field.x).contains(&start.x) && start.y + self.convoy_scroll > 0.0;
        self.convoy_scroll > 0.0 && is_seen && sketch.lead_in_from(-self.convoy_scroll)
    }

    pub fn use_preset(&self, cx: &mut Context, preset: &Preset) {
        let mut sketch = self.sketch.clone();
        let places = preset.places(self.field, sketch.origin.x);
        sketch.replace(&places);
        // A class is placed anywhere, and a way across the field must not start in view for that.
        if self.owner.is_some() && !preset.at_generator {
            sketch.points =
                places.iter().map(|at| PathPoint::new(f64::from(at.x.round()), f64::from(at.y.round()))).collect();
        }
        self.start_anew(cx, "Use a path preset", sketch);
    }

    /// Leaves the path to the class, or to what that extends.
    pub fn clear(&self, cx: &mut Context) {
        let mut names = vec![self.parameter.clone()];
        if self.parameter == "path" {
            names.extend(["constant_speed", "path_first"].map(str::to_owned));
        }
        self.edit_values(cx, "Clear the path", move |values| values.retain(|name, _| !names.contains(name)));
    }

    /// A new path starts out of sight, has an even speed, and is over in a few seconds.
    fn start_anew(&self, cx: &mut Context, label: &str, mut sketch: Sketch) {
        self.lead_in(&mut sketch);
        let mut more = Map::default();
        if self.speed.is_none() {
            more.insert("constant_speed".to_owned(), true.into());
        }
        let needed = (sketch.duration(1.0) / LONGEST_NEW * 2.0).ceil() / 2.0;
        if self.free_speed.is_some_and(|speed| speed < needed) {
            more.insert("speed".to_owned(), f64::from(needed).into());
        }
        self.set(cx, label, sketch.points, more);
    }

    fn set(&self, cx: &mut Context, label: &str, points: Vec<PathPoint>, mut more: Map<Value>) {
        more.insert(self.parameter.clone(), Value::Path(points));
        if !self.is_followed {
            more.insert("path_first".to_owned(), true.into());
        }
        self.edit_values(cx, label, move |values| {
            for (name, value) in more.iter() {
                values.insert(name.clone(), value.clone());
            }
        });
    }

    fn edit_values(&self, cx: &mut Context, label: &str, change: impl Fn(&mut Map<Value>) + 'static) {
        match self.owner.clone() {
            Some(owner) => cx.edit(label, move |project, _| {
                if let Some(class) = parts::behaviour_mut(project, &owner) {
                    change(&mut class.values);
                }
            }),
            None => cx.edit_events(label, move |stage, workspace| {
                events::change_generators(stage, &workspace.selection, |generator| change(&mut generator.overrides));
            }),
        }
    }
}
