//! What a preview shows, and the small game that is made to show it.

use std::sync::Arc;

use curtain_runtime::world::Actor;
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{
    Anchor, Bomb, Class, Condition, Event, EventKind, Generator, Mover, Orientation, Panning, Project, Ranks, Stage,
    State, Transition,
};

/// The name of the class that ships are tried out on. No file can have it.
const TARGET: &str = "/target";
/// The name of a class that extends the wave's, and sends it into one of its states.
const SENT: &str = "/sent";
const TIME_TO_ARRIVE: i32 = 120;

/// What a preview shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    /// The wave, with its column. Without one, there is a target for the ship.
    pub wave: Option<(Generator, f64)>,
    pub ship: String,
    pub ranks: Option<Ranks>,
    pub orientation: Orientation,
    /// How many cells wide the field is, where a stage says so.
    pub columns: Option<f64>,
    /// A class that the ship carries in place of its own bomb.
    pub bomb: String,
    /// A state that the wave is sent into once it has come into view, and that the preview begins in.
    pub state: String,
}

impl Subject {
    /// Whether both are the same class or ship, if with other values.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        let has_same_class = match (&self.wave, &other.wave) {
            (Some((wave, _)), Some((other, _))) => wave.class == other.class,
            (None, None) => true,
            _ => false,
        };
        has_same_class && self.ship == other.ship && self.bomb == other.bomb && self.state == other.state
    }

    /// The one that runs the class or the ship that is looked at.
    pub(super) fn actor<'w>(&self, world: &'w World) -> Option<&'w Actor> {
        if self.wave.is_some() {
            world.actors.iter().find(|actor| actor.kin.generator.is_some() && actor.kin.parent.is_none())
        } else if self.bomb.is_empty() {
            Some(&world.ship)
        } else {
            world.actors.iter().find(|actor| Some(actor.id) == world.player.bomb)
        }
    }

    /// The column in the middle of the field.
    pub fn middle(&self, project: &Project) -> f64 {
        self.columns.unwrap_or(self.orientation.swap(project.settings.screen_cells()).0) / 2.0
    }

    /// The game, and its world at the tick when the ship has arrived.
    pub fn start(&self, project: &Project) -> Result<(Arc<Game>, World), Error> {
        let mut project = project.clone();
        let rules = &mut project.settings.rules;
        rules.rise_speed = 10.0;
        rules.invincible_time = 0;
        rules.warning_time = 0;
        if project.ships.is_empty() {
            project.ships = builtin().ships.clone();
        }
        if !self.bomb.is_empty() {
            for ship in project.ships.values_mut() {
                ship.bomb = Bomb { class: self.bomb.clone(), ..Bomb::default() };
            }
        }
        let middle = self.middle(&project);
        let screen = self.orientation.swap(project.settings.screen_cells()).1;
        let (mut generator, column) = self.wave.clone().unwrap_or_else(|| {
            project.classes.insert(TARGET.to_owned(), target().into());
            (Generator { class: TARGET.to_owned(), ..Generator::default() }, middle)
        });
        if !self.state.is_empty() {
            let when = Condition::Any(vec![Condition::Arrived, Condition::After(TIME_TO_ARRIVE.into())]);
            let any_state = vec![Transition { when, go: self.state.clone(), once: true, ..Transition::default() }];
            let extends = std::mem::replace(&mut generator.class, SENT.to_owned());
            project.classes.insert(SENT.to_owned(), Class { extends, any_state, ..Class::default() }.into());
        }
        // On the first row, or for a ground generator just above the screen.
        let row = if generator.ground { 999.0 - screen } else { 1000.0 };
        let kind = EventKind::Generator(Generator {
            sync: !generator.ground,
            stop: false,
            delay: 0,
            message: None,
            pair: false,
            ..generator
        });
        let (columns, rows) = self.orientation.swap(((2.0 * middle).round() as u32, 1000));
        let mut stage = Stage { scrolls: self.orientation, columns, rows, scroll_speed: 0.03, ..Stage::default() };
        stage.looping = true;
        stage.pan = Panning::Always;
        let event = Event { id: "preview".to_owned(), ..Event::new(stage.axes().as_seen((column, row)), kind) };
        stage.events.push(event.into());
        project.stages = [("preview", stage.into())].into_iter().collect();

        let chosen = project.ships.keys().find(|name| **name == self.ship);
        let ship = chosen.or(project.ships.keys().next()).cloned().unwrap_or_default();
        let game = Game::compile(&project);
        let mut world = World::new(&game, &Setup { ship, ranks: self.ranks, invincible: true, ..Setup::default() })?;
        while !world.player.has_control() && !world.is_over() {
            world.step(&game, Input::default());
        }
        let is_on_its_way = |world: &World| !world.enemies().any(|enemy| enemy.state(&game).name == self.state);
        while !self.state.is_empty() && is_on_its_way(&world) && !world.is_over() && world.tick < 600 {
            world.step(&game, Input::default());
        }
        world.player.endless_bombs = true;
        Ok((Arc::new(game), world))
    }
}

/// A harmless block in front of the ship, with health that outlasts any preview.
fn target() -> Class {
    let place = Mover::Teleport {
        from: Anchor::Playfield,
        x: "sw / 2".into(),
        y: "sh * 0.4".into(),
        scatter: 0.into(),
        delay: 0.into(),
    };
    let values = [("sprite", "thwomp_idle".into()), ("hp", 1e6.into()), ("harmless", true.into()), ("score", 0.into())];
    Class {
        values: values.into_iter().collect(),
        states: [("stand", State { mover: place, ..State::default() })].into_iter().collect(),
        ..Class::default()
    }
}
