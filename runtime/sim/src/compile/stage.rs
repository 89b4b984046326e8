//! Compiles stages.

use curtain_shared::model::{Axes, Placing, Shared};
use curtain_shared::{limits, model};

use super::{Compiler, finite};
use crate::game::{Event, EventId, EventKind, Field, Generator, ROW, Stage, millionths, nanorows};
use crate::math::{Flip, Time, Vec2, vec2};

impl Compiler<'_> {
    pub(super) fn add_stage(&mut self, name: &str) {
        let source = &self.project.stages[name];
        let field = self.field(source);
        let placing = Placing::on(source, self.project);
        let mut events = Vec::with_capacity(source.events.len());
        for (placed, event) in source.events.iter().enumerate() {
            if event.stands_for_others() {
                for member in placing.members(event) {
                    events.extend(self.event(member.event.into(), placed, source.axes(), &field));
                }
            } else {
                events.extend(self.event(event.clone(), placed, source.axes(), &field));
            }
        }
        let mut order: Vec<_> = (0..events.len()).map(EventId::new).collect();
        order.sort_by(|a, b| source.scrolls.firing_order(&events[*a].written, &events[*b].written));
        let is_ground = |event: &EventId| events[*event].written.generator().is_some_and(|generator| generator.ground);
        let (by_map_y, by_stage_y): (_, Vec<_>) = order.into_iter().partition(is_ground);
        let solid = source.tilesets.iter().map(|name| {
            let mut solid = self.project.tilesets.get(name).map(|tileset| tileset.solid.clone()).unwrap_or_default();
            solid.sort_unstable();
            solid
        });
        let first_speed = speed(source.scroll_speed);
        let mut speeds = first_speed..=first_speed;
        let mut speed_changes = Vec::new();
        for (place, &event) in by_stage_y.iter().enumerate() {
            if let EventKind::Speed(speed) = events[event].kind {
                speeds = speed.min(*speeds.start())..=speed.max(*speeds.end());
                speed_changes.push((place, event, speed));
            }
        }
        let stage = Stage {
            solid: solid.take(limits::STAGE_TILESETS).collect(),
            name: name.to_owned(),
            source: source.clone(),
            field,
            height: i64::from(source.upright_size().1.max(1)) * ROW,
            lead: source.aligned.then(|| nanorows((-self.game.rules().spawn_y).max(0.0) / f64::from(field.tile.y))),
            speed: first_speed,
            speeds,
            music: self.sound(&source.music),
            events,
            by_stage_y,
            speed_changes,
            by_map_y,
        };
        self.game.stages.push(stage);
    }

    fn field(&self, stage: &model::Stage) -> Field {
        let settings = &self.project.settings;
        let upright = |size: Vec2| {
            let (across, along) = stage.scrolls.swap((size.x, size.y));
            vec2(across, along)
        };
        let shown = upright(self.game.playfield);
        let panned = stage.field(settings).0 - settings.playfield.upright(stage.scrolls).0;
        let size = shown + vec2(panned as f32, 0.0);
        Field { size, shown_width: shown.x, tile: upright(self.game.tile), orientation: stage.scrolls }
    }

    fn event(&mut self, event: Shared<model::Event>, placed: usize, axes: Axes, field: &Field) -> Option<Event> {
        let kind = match &event.kind {
            model::EventKind::Generator(generator) => EventKind::Generator(Generator {
                recipe: self.named_recipe(&generator.class, &generator.overrides),
                seed: xxhash_rust::xxh3::xxh3_64(event.id.as_bytes()),
                count: generator.count.min(limits::GENERATOR_COUNT),
                period: Time::whole(generator.period),
                delay: Time::whole(generator.delay),
                sync: generator.sync,
                stop: generator.stop,
                ground: generator.ground,
                flip: Flip::of(generator.mirror),
                drops: generator.drops.iter().filter_map(|loot| self.loot(loot)).collect(),
                formation: generator.formation.clone(),
                message: generator.message.as_ref().map(|message| self.message(message)),
            }),
            model::EventKind::Wave(_) => return None,
            model::EventKind::Message(message) => EventKind::Message(self.message(message)),
            model::EventKind::Speed(rows) => EventKind::Speed(speed(*rows)),
            model::EventKind::Music(path) => EventKind::Music(self.sound(path)),
            model::EventKind::Zone { radius, speed } => {
                EventKind::Zone { radius: finite(*radius), speed: finite(*speed) }
            }
            model::EventKind::Pickup(item) => EventKind::Pickup(self.item(item)),
        };
        let levels = &self.project.settings.difficulties;
        let level = |name: &String| {
            levels.iter().take(limits::DIFFICULTIES).position(|known| known == name).unwrap_or(usize::MAX)
        };
        let (column, row) = axes.upright(event.at);
        Some(Event {
            row: nanorows(row),
            x: finite(column * f64::from(field.tile.x)),
            difficulties: event.difficulties.iter().map(level).collect(),
            kind,
            written: event,
            placed,
        })
    }
}

fn speed(rows_per_tick: f64) -> i64 {
    millionths(rows_per_tick.clamp(-100.0, 100.0))
}
