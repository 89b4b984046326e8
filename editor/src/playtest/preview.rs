//! A class, a wave or a ship alone on an empty stage, in the real simulation.

use std::sync::Arc;

use curtain_runtime::math::{TICK, Vec2};
use curtain_runtime::pilot::trigger;
use curtain_runtime::{Buttons, Game, Input, Setup, World};
use curtain_shared::builtin::builtin;
use curtain_shared::model::{
    Anchor, Bomb, Button, Class, Condition, Event, EventKind, Generator, Mover, Project, Ranks, Stage, State,
    Transition,
};
use curtain_view::clock::Clock;

/// A preview starts again after this many ticks.
const LONGEST_LOOP: u32 = 45 * 60;
/// The name of the class that ships are tried out on. No file can have it.
const TARGET: &str = "/target";
/// And that of a class that is sent into one of its states.
const SENT: &str = "/sent";
const TIME_TO_ARRIVE: i32 = 120;

/// What a preview shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    /// The wave, with its column. Without one, there is a target for the ship.
    pub wave: Option<(Generator, f64)>,
    pub ship: String,
    pub ranks: Option<Ranks>,
    /// A class that the ship carries in place of its own bomb.
    pub bomb: String,
    /// A state that the wave is sent into once it has come into view, and that the preview begins in.
    pub state: String,
}

#[derive(Default)]
pub struct Preview {
    pub paused: bool,
    /// The buttons that the dummy ship works as a pilot would.
    pub buttons: Buttons,
    /// Where the dummy ship has been dragged to.
    pub ship_at: Option<Vec2>,
    built_from: Option<(u64, Subject)>,
    scene: Option<(Arc<Game>, World, World)>,
    marks: Option<Vec<Vec2>>,
    clock: Clock,
}

impl Subject {
    /// The game, and its world at the tick when the ship has arrived.
    pub fn start(&self, project: &Project) -> Option<(Arc<Game>, World)> {
        let mut project = project.clone();
        let rules = &mut project.settings.rules;
        (rules.rise_speed, rules.invincible_time, rules.warning_time) = (10.0, 0, 0);
        if project.ships.is_empty() {
            project.ships = builtin().ships.clone();
        }
        for ship in project.ships.values_mut().filter(|_| !self.bomb.is_empty()) {
            ship.bomb = Bomb { class: self.bomb.clone(), ..Bomb::default() };
        }
        let (columns, screen) = project.settings.screen_cells();
        let (mut generator, column) = self.wave.clone().unwrap_or_else(|| {
            project.classes.insert(TARGET.to_owned(), target().into());
            (Generator { class: TARGET.to_owned(), ..Generator::default() }, columns / 2.0)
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
            ..generator
        });
        let events = vec![Event { id: "preview".to_owned(), ..Event::new((column, row), kind) }.into()].into();
        let stage = Stage { rows: 1000, scroll_speed: 0.03, looping: true, events, ..Stage::default() };
        project.stages = [("preview", stage.into())].into_iter().collect();

        let ship = project.ships.keys().find(|name| **name == self.ship).or(project.ships.keys().next())?.clone();
        let game = Game::compile(&project);
        let mut world =
            World::new(&game, &Setup { ship, ranks: self.ranks, invincible: true, ..Setup::default() }).ok()?;
        while !world.ship.has_control() && !world.is_over() {
            world.step(&game, Input::default());
        }
        let is_on_its_way = |world: &World| !world.enemies().any(|enemy| enemy.state(&game).name == self.state);
        while !self.state.is_empty() && is_on_its_way(&world) && !world.is_over() && world.tick < 600 {
            world.step(&game, Input::default());
        }
        world.ship.endless_bombs = true;
        Some((Arc::new(game), world))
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

impl Preview {
    /// Makes it show this subject. After an edit it comes back to the same tick under the new values.
    ///
    /// Says whether it is another subject, and not the same one changed.
    pub fn follow(&mut self, project: &Project, revision: u64, subject: Subject) -> bool {
        let wanted = Some((revision, subject));
        let Some((_, subject)) = wanted.as_ref().filter(|_| wanted != self.built_from) else { return false };
        let class = |subject: &Subject| {
            (
                subject.wave.as_ref().map(|(wave, _)| wave.class.clone()),
                subject.ship.clone(),
                subject.bomb.clone(),
                subject.state.clone(),
            )
        };
        let is_edit = self.built_from.as_ref().is_some_and(|(_, before)| class(before) == class(subject));
        let age = if is_edit { self.age() } else { 0 };
        self.scene = subject.start(project).map(|(game, start)| (game, start.clone(), start));
        (self.built_from, self.marks) = (wanted, None);
        self.run(age);
        !is_edit
    }

    pub fn moment(&self) -> Option<(&Arc<Game>, &World)> {
        self.scene.as_ref().map(|(game, _, world)| (game, world))
    }

    pub fn progress(&self) -> f32 {
        self.clock.progress()
    }

    /// The ticks since the loop began.
    pub fn age(&self) -> u32 {
        self.scene.as_ref().map_or(0, |(_, start, world)| world.tick - start.tick)
    }

    /// Where the first enemy is at every so many ticks of its life, for as long as it keeps moving.
    pub fn marks(&mut self, every: u32) -> &[Vec2] {
        self.marks.get_or_insert_with(|| {
            let Some((game, start, _)) = &self.scene else { return Vec::new() };
            let (mut world, mut marks, mut first) = (start.clone(), Vec::new(), None);
            while !world.is_over() && world.tick < start.tick + LONGEST_LOOP {
                world.step(game, Input::default());
                first = first.or(world.enemies().next().map(|enemy| enemy.id));
                let enemy = first.and_then(|id| world.find_actor(id)).map(|index| &world.actors[index]);
                marks.extend(enemy.filter(|enemy| enemy.age.is_multiple_of(every * TICK)).map(|enemy| enemy.position));
            }
            marks.truncate(marks.iter().position(|at| Some(at) == marks.last()).map_or(0, |last| last + 1));
            marks
        })
    }

    pub fn restart(&mut self) {
        if let Some((_, start, world)) = &mut self.scene {
            *world = start.clone();
        }
    }

    /// Plays the ticks that are due. It rests while the window is in the background.
    pub fn animate(&mut self, ctx: &egui::Context) {
        let (now, focused) = ctx.input(|input| (input.time, input.focused));
        if self.paused || !focused {
            return self.clock.stop();
        }
        let due = self.clock.ticks_due(now, 1.0);
        self.run(due);
        ctx.request_repaint();
    }

    pub fn run(&mut self, ticks: u32) {
        let Some((game, start, world)) = &mut self.scene else { return };
        for _ in 0..ticks {
            if world.is_over() || world.tick > start.tick + LONGEST_LOOP {
                *world = start.clone();
            }
            let is_held = |button: &Button| match button {
                Button::Shoot => trigger(game, world).has(Button::Shoot),
                _ => world.tick % 20 < 10,
            };
            let buttons = Buttons::ALL.into_iter().filter(|button| self.buttons.has(*button)).filter(is_held).collect();
            let click = self.ship_at.map(|at| (at.x as i16, at.y as i16));
            world.step(game, Input { buttons, click, ..Input::default() });
        }
    }
}

/// Has the ship stand still and fire as well as it can.
pub fn fire_for(game: &Game, world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step(game, Input { buttons: trigger(game, world), ..Input::default() });
    }
}

/// The damage per second that a ship deals to a target straight ahead, over ten seconds of its best use.
pub fn damage_per_second(game: &Game, start: &World) -> f32 {
    let mut world = start.clone();
    let mut health_after = |ticks| {
        fire_for(game, &mut world, ticks);
        world.enemies().next().map_or(0.0, |target| target.hp)
    };
    // The first two seconds are left out, since the first shots are still on their way.
    (health_after(120) - health_after(600)) / 10.0
}

/// The ship's charge after each tick of holding attack for `hold` ticks, and then letting go for as long.
pub fn charge_curve(game: &Game, start: &World, hold: u32) -> Vec<u32> {
    let mut world = start.clone();
    let after = |tick| {
        world.step(game, Input { buttons: Buttons::default().with(Button::Shoot, tick < hold), ..Input::default() });
        world.ship.charge
    };
    (0..hold * 2).map(after).collect()
}
