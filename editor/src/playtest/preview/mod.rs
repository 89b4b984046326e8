//! A class, a wave or a ship alone on an empty stage, in the real simulation. It is compiled on a worker.

mod measure;
mod outline;
mod pictures;
mod subject;
mod trial;

use std::sync::Arc;

use curtain_runtime::math::{Time, Vec2};
use curtain_runtime::pilot::trigger;
use curtain_runtime::{Buttons, Game, Input, World};
use curtain_shared::model::{Button, Project};
use curtain_view::clock::Clock;

pub use measure::{Measured, ShipMeter};
pub use outline::Outline;
pub use pictures::Pictures;
pub use subject::Subject;
pub use trial::TrialPlayer;

use super::Build;
use crate::background::{Job, JobId, Outbox, Worker};

/// A preview starts again after this many ticks.
const LONGEST_LOOP: u32 = 45 * 60;

#[derive(Default)]
pub struct Preview {
    pub paused: bool,
    wants_outline: bool,
    pub dummy: Dummy,
    /// What the newest job is for.
    wanted: Option<(Build, Subject, Dummy)>,
    /// The first job for the present subject, and the age at which it is shown. Gone once that has come.
    opening: Option<(JobId, u32)>,
    /// The last one stays until the next is ready, so that the picture never blanks.
    state: State,
    marks: Vec<Vec2>,
    /// With the job that it is from. It can be older than the scene.
    outline: (JobId, Outline),
    scene_job: JobId,
    clock: Clock,
    worker: Worker<PreviewJob>,
}

/// What the ship does in a preview.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Dummy {
    /// The buttons that it works as a pilot would.
    pub buttons: Buttons,
    /// Where it has been dragged to.
    pub target: Option<Vec2>,
}

/// How a preview shows a subject that is new to it.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    pub buttons: Buttons,
    /// The ticks that have passed in its first picture.
    pub age: u32,
    /// The ticks between two [`Preview::marks`], if they are wanted.
    pub mark_every: Option<u32>,
    pub wants_outline: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Empty,
    Ready(Box<Scene>),
    Failed(String),
}

#[derive(Clone)]
struct Scene {
    game: Arc<Game>,
    start: World,
    world: World,
}

impl Preview {
    /// Makes it show this subject. After an edit it comes back to the same tick under the new values.
    pub fn follow(&mut self, ctx: &egui::Context, build: &Build, subject: Subject, opening: Opening) {
        self.receive();
        // A generator's small preview and its class's own can be of one subject, but each starts in its own way.
        if std::mem::replace(&mut self.wants_outline, opening.wants_outline) != opening.wants_outline {
            self.wanted = None;
        }
        let is_new_subject = match &self.wanted {
            Some((known_build, known, dummy)) if known_build == build && *known == subject && *dummy == self.dummy => {
                return;
            }
            Some((_, known, _)) => !known.is_version_of(&subject),
            None => true,
        };
        if is_new_subject {
            self.dummy.buttons = opening.buttons;
            self.paused = false;
        }
        let age = match self.opening {
            _ if is_new_subject => opening.age,
            Some((_, age)) => age,
            None => self.age(),
        };
        let project = build.project().clone();
        let job =
            PreviewJob { project, subject: subject.clone(), dummy: self.dummy, opening: Opening { age, ..opening } };
        let id = self.worker.submit(ctx, job);
        if is_new_subject {
            self.opening = Some((id, age));
        }
        self.wanted = Some((build.clone(), subject, self.dummy));
    }

    fn receive(&mut self) {
        while let Some((job, update)) = self.worker.receive() {
            let is_of_earlier_subject = self.opening.is_some_and(|(first, _)| job < first);
            match update {
                _ if is_of_earlier_subject => {}
                Ok(Update::Failed(cause)) => self.state = State::Failed(cause),
                Ok(Update::Scene(mut scene)) => {
                    if self.opening.take().is_none() {
                        // The old scene has run on meanwhile.
                        scene.run(self.age().saturating_sub(scene.age()), self.dummy);
                    }
                    self.state = State::Ready(scene);
                    self.scene_job = job;
                }
                Ok(Update::Outline(outline)) => self.outline = (job, outline),
                Ok(Update::Marks(marks)) => self.marks = marks,
                Err(panicked) => self.state = State::Failed(panicked.to_string()),
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_working()
    }

    pub fn moment(&self) -> Option<(&Arc<Game>, &World)> {
        match &self.state {
            State::Ready(scene) => Some((&scene.game, &scene.world)),
            State::Empty | State::Failed(_) => None,
        }
    }

    pub fn failure(&self) -> Option<&str> {
        match &self.state {
            State::Failed(cause) => Some(cause),
            State::Empty | State::Ready(_) => None,
        }
    }

    pub fn progress(&self) -> f32 {
        self.clock.progress()
    }

    /// The ticks since the loop began.
    pub fn age(&self) -> u32 {
        match &self.state {
            State::Ready(scene) => scene.age(),
            State::Empty | State::Failed(_) => 0,
        }
    }

    /// Where the first enemy is at every so many ticks of its life, for as long as it keeps moving.
    pub fn marks(&self) -> &[Vec2] {
        &self.marks
    }

    pub fn outline(&self) -> &Outline {
        &self.outline.1
    }

    /// The name of the state that its class, ship or bomb is in.
    pub fn state_name(&self) -> Option<&str> {
        let (game, world) = self.moment()?;
        let (_, subject, _) = self.wanted.as_ref()?;
        Some(&subject.actor(world)?.state(game).name)
    }

    /// Pauses at an age.
    pub fn seek(&mut self, age: u32) {
        let State::Ready(scene) = &mut self.state else { return };
        let (job, outline) = &self.outline;
        let age = age.min(outline.length());
        match outline.world_before(age) {
            Some(world) if *job == self.scene_job => scene.world.clone_from(world),
            _ => scene.restart(),
        }
        scene.run(age - scene.age(), self.dummy);
        self.paused = true;
    }

    pub fn restart(&mut self) {
        if let State::Ready(scene) = &mut self.state {
            scene.restart();
        }
    }

    /// Plays the ticks that are due. It rests while the window is in the background.
    pub fn animate(&mut self, ctx: &egui::Context) {
        match &mut self.state {
            State::Ready(scene) if !self.paused && ctx.input(|input| input.focused) => {
                scene.run(self.clock.ticks_due(ctx.input(|input| input.time), 1.0), self.dummy);
                ctx.request_repaint();
            }
            _ => self.clock.stop(),
        }
    }
}

impl Scene {
    fn age(&self) -> u32 {
        self.world.tick - self.start.tick
    }

    fn restart(&mut self) {
        self.world = self.start.clone();
    }

    fn is_at_end(&self) -> bool {
        self.world.is_over() || self.age() >= LONGEST_LOOP
    }

    fn run(&mut self, ticks: u32, dummy: Dummy) {
        for _ in 0..ticks {
            if self.is_at_end() {
                self.restart();
            }
            let is_held = |button: &Button| match button {
                Button::Shoot => trigger(&self.game, &self.world).has(Button::Shoot),
                _ => self.world.tick % 20 < 10,
            };
            let buttons =
                Buttons::ALL.into_iter().filter(|button| dummy.buttons.has(*button) && is_held(button)).collect();
            let click = dummy.target.map(|at| (at.x as i16, at.y as i16));
            self.world.step(&self.game, Input { buttons, click, ..Input::default() });
        }
    }
}

struct PreviewJob {
    project: Project,
    subject: Subject,
    dummy: Dummy,
    opening: Opening,
}

enum Update {
    Scene(Box<Scene>),
    Failed(String),
    Marks(Vec<Vec2>),
    Outline(Outline),
}

impl Job for PreviewJob {
    type Update = Update;

    fn run(self, outbox: &Outbox<Update>) {
        let (game, start) = match self.subject.start(&self.project) {
            Ok(begun) => begun,
            Err(cause) => return outbox.send(Update::Failed(cause.message)),
        };
        let first = Scene { game, world: start.clone(), start };
        let mut scene = first.clone();
        scene.run(self.opening.age, self.dummy);
        outbox.send(Update::Scene(Box::new(scene)));
        if let Some(every) = self.opening.mark_every {
            outbox.send(Update::Marks(marks(&first.game, first.start.clone(), every)));
        }
        if self.opening.wants_outline
            && let Some(outline) = Outline::of(first, &self.subject, self.dummy, || outbox.is_newest())
        {
            outbox.send(Update::Outline(outline));
        }
    }
}

fn marks(game: &Game, mut world: World, every: u32) -> Vec<Vec2> {
    let end = world.tick + LONGEST_LOOP;
    let mut marks = Vec::new();
    let mut first = None;
    while !world.is_over() && world.tick < end {
        world.step(game, Input::default());
        first = first.or(world.enemies().next().map(|enemy| enemy.id));
        if let Some(enemy) = world.enemies().find(|enemy| Some(enemy.id) == first)
            && enemy.machine.age.in_periods(Time::whole(every)).1 == Time::ZERO
        {
            marks.push(enemy.position);
        }
    }
    // An enemy that has come to rest gets one mark there.
    if let Some(rest) = marks.iter().position(|at| Some(at) == marks.last()) {
        marks.truncate(rest + 1);
    }
    marks
}
