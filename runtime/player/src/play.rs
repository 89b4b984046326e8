//! One attempt at a stage, flown by the player or by a replay.

use std::sync::Arc;

use curtain_runtime::arcade::ArcadeRun;
use curtain_runtime::replay::{Note, Replay};
use curtain_runtime::run::Run;
use curtain_runtime::trace::Summary;
use curtain_runtime::world::Outcome;
use curtain_runtime::{Game, Input, Setup, Switch, World};
use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_view::audio::Audio;
use curtain_view::clock::Clock;
use curtain_view::controls::Controls;
use curtain_view::message::Messages;
use curtain_view::preferences::{Control, Preferences};
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::Ui;

pub struct Play {
    pub run: Run,
    pub recording: Option<Recording>,
    /// A tester's.
    pub notes: Vec<Note>,
    /// The name that it has been kept under, in an export for testers.
    pub kept_as: Option<String>,
    clock: Clock,
    messages: Messages,
    /// Nothing hurts the ship before this tick.
    shielded_until: u32,
    /// A copy of the last world, in which the explosions fade and the ship flies off. It is only drawn.
    aftermath: Option<World>,
}

pub struct Recording {
    /// From the stage that is being shown.
    replay: Replay,
    /// The stages of an arcade run that have been shown before.
    earlier: ArcadeRun,
    inputs: Vec<Input>,
    /// Says where the game departs from it.
    pub complaint: Option<String>,
    /// Another program waits for the results, so nothing lingers.
    hurried: bool,
    page_shown_at: Option<f64>,
}

const AFTERMATH_TICKS: u32 = 110;
const HURRIED_TICKS_PER_FRAME: u32 = 600;
const FAST_FORWARD: f64 = 8.0;
/// How long a replay shows each page of a message.
const PAGE_SECONDS: f64 = 2.0;

impl Play {
    /// An empty name for the ship means that none is unlocked, which loses the stage at once.
    pub fn live(game: &Arc<Game>, setup: Setup) -> Result<Self, Error> {
        let mut game = game.clone();
        if setup.ship.is_empty() {
            let mut project = game.project.clone();
            project.ships.clear();
            game = Arc::new(Game::compile(&project));
        }
        Ok(Self::new(Run::new(game, setup)?, None))
    }

    pub fn replay(game: &Arc<Game>, replay: Replay, hurried: bool) -> Result<Self, Error> {
        let complaint = replay.play(game, limits::RUN_TICKS, |_, _| {})?.complaint();
        let mut run = Run::new(game.clone(), replay.setup.clone())?;
        replay.inputs().take(replay.start as usize).for_each(|input| run.push(input));
        let inputs = replay.inputs().collect();
        Ok(Self::new(
            run,
            Some(Recording { replay, earlier: ArcadeRun::default(), inputs, complaint, hurried, page_shown_at: None }),
        ))
    }

    fn new(run: Run, recording: Option<Recording>) -> Self {
        Self {
            run,
            recording,
            notes: Vec::new(),
            kept_as: None,
            clock: Clock::default(),
            messages: Messages::default(),
            shielded_until: 0,
            aftermath: None,
        }
    }

    /// Goes on at the same tick in a changed game. An error leaves it in the old one.
    pub fn carry_over(&mut self, game: &Arc<Game>) -> Result<(), Error> {
        if let Some(Recording { replay, earlier, hurried, .. }) = &self.recording {
            *self = Self::replay(game, Replay { start: self.run.end(), ..replay.clone() }, *hurried)?
                .after(earlier.clone(), None);
            return Ok(());
        }
        let mut run = Run::new(game.clone(), self.run.setup().clone())?;
        self.run.shielded_inputs().into_iter().for_each(|input| run.push(input));
        self.shielded_until = run.end() + Run::GRACE_AFTER_CHANGE;
        self.run = run;
        self.clock.stop();
        Ok(())
    }

    /// Makes a replay the next stage of a run, which may already have differed from the game.
    fn after(mut self, earlier: ArcadeRun, complaint: Option<String>) -> Self {
        if let Some(recording) = &mut self.recording {
            recording.earlier = earlier;
            recording.complaint = complaint.or(recording.complaint.take());
        }
        self
    }

    /// The stages of a run's replay that are still to be shown.
    fn later_stages(&self) -> &[Replay] {
        let is_won = self.run.head().results.outcome == Outcome::Won;
        match self.recording.as_ref().and_then(|recording| recording.replay.then.as_ref()) {
            Some(later) if is_won => later,
            _ => &[],
        }
    }

    fn show_next_stage(&mut self) {
        let next = Replay::of_run(self.later_stages().to_vec());
        let (Some(next), Some(recording)) = (next, &mut self.recording) else { return };
        match Self::replay(self.run.game(), next, recording.hurried) {
            Ok(next) => {
                let mut earlier = std::mem::take(&mut recording.earlier);
                earlier.add_stage(self.run.game(), self.run.head());
                *self = next.after(earlier, recording.complaint.take());
            }
            Err(cause) => {
                recording.complaint.get_or_insert(cause.message);
                recording.drop_later_stages();
            }
        }
    }

    /// The results of the stage, or of all that a run's replay has shown.
    pub fn summary(&self) -> Summary {
        let game = self.run.game();
        let of_run = self.recording.as_ref().filter(|it| it.replay.then.is_some()).and_then(|recording| {
            let mut run = recording.earlier.clone();
            run.add_stage(game, self.run.head());
            run.summary(game)
        });
        of_run.unwrap_or_else(|| Summary::of(game, self.run.head()))
    }

    pub fn take_credit(&mut self) {
        self.run.push(Input::CONTINUE);
        self.aftermath = None;
        self.clock.stop();
    }

    pub fn give_up(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.drop_later_stages();
        }
        self.run.push(Input { switch: Some(Switch::GiveUp), ..Input::default() });
    }

    /// Takes one tick, which cannot cost a life.
    pub fn throw(&mut self, switch: Switch) {
        self.run.push(Input { shield: true, switch: Some(switch), ..Input::default() });
        self.messages.collect(self.run.game(), self.run.head());
    }

    pub fn pause(&mut self) {
        self.clock.stop();
    }

    /// Whether no tick is left to play.
    pub fn has_ended(&self) -> bool {
        self.has_stage_ended() && self.later_stages().is_empty()
    }

    fn has_stage_ended(&self) -> bool {
        match &self.recording {
            Some(it) => it.inputs.get(self.run.end() as usize).is_none_or(|next| !self.run.head().takes(*next)),
            None => self.run.head().is_over(),
        }
    }

    /// Whether it has ended, and there is nothing more to watch.
    pub fn is_done(&self) -> bool {
        self.has_ended() && self.has_faded()
    }

    fn has_faded(&self) -> bool {
        let has_aftermath =
            matches!(self.run.head().results.outcome, Outcome::Won | Outcome::Lost) && self.run.end() > 0;
        let has_faded = self.aftermath.as_ref().is_some_and(|last| last.tick >= self.run.end() + AFTERMATH_TICKS);
        !has_aftermath || has_faded || self.is_hurried()
    }

    pub fn shows_aftermath(&self) -> bool {
        self.aftermath.is_some()
    }

    fn is_hurried(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.hurried)
    }

    /// Plays the ticks that are due in this frame.
    pub fn advance(
        &mut self,
        ctx: &egui::Context,
        controls: &mut Controls,
        audio: &mut Audio,
        preferences: &Preferences,
    ) {
        if self.messages.is_showing() {
            return self.clock.stop();
        }
        ctx.request_repaint();
        let speed = if self.recording.is_some() && controls.is_held(Control::Shoot) { FAST_FORWARD } else { 1.0 };
        let due = self.clock.ticks_due(ctx.input(|input| input.time), speed);
        for _ in 0..if self.is_hurried() { HURRIED_TICKS_PER_FRAME } else { due } {
            if self.messages.is_showing() {
                break;
            }
            if self.has_stage_ended() {
                self.advance_aftermath();
                if self.has_faded() {
                    self.show_next_stage();
                }
                continue;
            }
            controls.follow_ship(self.run.head());
            self.run.push(match &self.recording {
                Some(recording) => recording.inputs[self.run.end() as usize],
                None => Input { shield: self.run.end() < self.shielded_until, ..controls.take_input() },
            });
            if !self.is_hurried() {
                audio.play_tick(self.run.game(), self.run.head(), preferences);
                self.messages.collect(self.run.game(), self.run.head());
            }
        }
    }

    fn advance_aftermath(&mut self) {
        let world = self.aftermath.get_or_insert_with(|| self.run.head().clone());
        world.linger(self.run.end());
    }

    pub fn paint(&self, ui: &Ui, screen: &Screen, preferences: &Preferences, with_hud: bool) {
        let moment = Moment {
            game: self.run.game(),
            world: self.aftermath.as_ref().unwrap_or(self.run.head()),
            progress: if self.has_stage_ended() { 1.0 } else { self.clock.progress() },
            flashes: preferences.flashes,
            shake: preferences.shake,
        };
        screen.paint_world(ui, &moment);
        if with_hud {
            screen.paint_hud(ui, &moment);
        }
    }

    pub fn show_message(&mut self, ui: &Ui, screen: &Screen, controls: &mut Controls) {
        if !self.messages.is_showing() {
            return;
        }
        let now = ui.input(|input| input.time);
        let mut is_read = false;
        if let Some(recording) = &mut self.recording {
            ui.ctx().request_repaint();
            is_read = now - *recording.page_shown_at.get_or_insert(now) > PAGE_SECONDS;
            if is_read {
                recording.page_shown_at = None;
            }
        }
        self.messages.show(ui, screen, &self.run.game().project, is_read || controls.was_pressed(Control::Shoot));
        controls.forget_taps();
    }
}

impl Recording {
    fn drop_later_stages(&mut self) {
        if let Some(later) = &mut self.replay.then {
            later.clear();
        }
    }
}
