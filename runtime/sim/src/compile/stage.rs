//! Compiles stages.

use std::cmp::Reverse;

use curtain_shared::model::{Placing, Shared};
use curtain_shared::{limits, model};

use super::{Compiler, finite};
use crate::game::{Event, EventId, EventKind, Field, Generator, Ingredient, ROW, Stage, millionths, nanorows};
use crate::math::{Flip, Time, Vec2, vec2};

impl Compiler<'_> {
    pub(super) fn stage(&mut self, name: &str) -> Stage {
        let source = &self.project.stages[name];
        let field = self.field(source);
        let music = self.sound(&source.music);
        self.meet_needs();
        self.note(|_| Ingredient::Start);

        let mut events = self.placed_events(source, &field);
        let mut order: Vec<_> = (0..events.len()).map(EventId::new).collect();
        order.sort_by(|a, b| source.scrolls.firing_order(&events[*a].written, &events[*b].written));
        let is_ground = |event: &EventId| events[*event].written.generator().is_some_and(|generator| generator.ground);
        let (by_map_y, by_stage_y): (Vec<_>, Vec<_>) = order.iter().copied().partition(is_ground);
        if !source.aligned {
            // A ground generator then fires a screen before one in the air on its row.
            let screen = nanorows(f64::from(field.size.y / field.tile.y));
            order.sort_by_key(|event| Reverse(events[*event].row + if is_ground(event) { screen } else { 0 }));
        }
        for id in order {
            let event = &mut events[id.index()];
            event.kind = self.event_kind(&event.written);
            self.meet_needs();
            self.note(|_| Ingredient::Event(id, event.written.clone()));
        }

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
        Stage {
            solid: solid.take(limits::STAGE_TILESETS).collect(),
            name: name.to_owned(),
            source: source.clone(),
            field,
            height: i64::from(source.upright_size().1.max(1)) * ROW,
            lead: source.aligned.then(|| nanorows((-self.game.rules().spawn_y).max(0.0) / f64::from(field.tile.y))),
            speed: first_speed,
            speeds,
            music,
            events,
            by_stage_y,
            speed_changes,
            by_map_y,
        }
    }

    pub(super) fn field(&self, stage: &model::Stage) -> Field {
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

    /// With each wave and pair replaced by its members. Their kinds are filled in later.
    fn placed_events(&self, source: &model::Stage, field: &Field) -> Vec<Event> {
        let placing = Placing::on(source, self.project);
        let levels = &self.project.settings.difficulties;
        let level = |name: &String| {
            levels.iter().take(limits::DIFFICULTIES).position(|known| known == name).unwrap_or(usize::MAX)
        };
        let mut events = Vec::with_capacity(source.events.len());
        let mut add = |written: Shared<model::Event>, placed: usize| {
            if matches!(written.kind, model::EventKind::Wave(_)) {
                return;
            }
            let (column, row) = source.axes().upright(written.at);
            events.push(Event {
                row: nanorows(row),
                x: finite(column * f64::from(field.tile.x)),
                difficulties: written.difficulties.iter().map(level).collect(),
                kind: EventKind::Pickup(None),
                written,
                placed,
            });
        };
        for (placed, event) in source.events.iter().enumerate() {
            if event.stands_for_others() {
                placing.members(event).into_iter().for_each(|member| add(member.event.into(), placed));
            } else {
                add(event.clone(), placed);
            }
        }
        events
    }

    fn event_kind(&mut self, event: &model::Event) -> EventKind {
        match &event.kind {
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
            model::EventKind::Wave(_) => EventKind::Pickup(None),
            model::EventKind::Message(message) => EventKind::Message(self.message(message)),
            model::EventKind::Speed(rows) => EventKind::Speed(speed(*rows)),
            model::EventKind::Music(path) => EventKind::Music(self.sound(path)),
            model::EventKind::Zone { radius, speed } => {
                EventKind::Zone { radius: finite(*radius), speed: finite(*speed) }
            }
            model::EventKind::Pickup(item) => EventKind::Pickup(self.item(item)),
        }
    }
}

fn speed(rows_per_tick: f64) -> i64 {
    millionths(rows_per_tick.clamp(-100.0, 100.0))
}
