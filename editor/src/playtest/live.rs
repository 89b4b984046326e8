//! Running the playtest in real time.

use curtain_runtime::Input;
use curtain_view::audio::Audio;
use curtain_view::controls::Controls;
use curtain_view::preferences::Preferences;
use curtain_view::screen::Screen;

use super::{Mode, Playtest};

/// Held while playing, it runs time backwards.
pub const REWIND_KEY: egui::Key = egui::Key::Backspace;
const MUSIC_BYTES: usize = 150_000;
const REWIND_SPEED: u32 = 2;
/// While a person plays, the timeline catches up this often.
const FORECAST_INTERVAL: u32 = 60;

/// The same sound and controls that the player has.
#[derive(Default)]
pub struct Devices {
    pub controls: Controls,
    pub audio: Audio,
    pub preferences: Preferences,
    /// Where the playfield was last drawn.
    pub screen: Option<Screen>,
    /// Music that is being listened to while the game stands still.
    pub audition: String,
}

impl Devices {
    /// Plays a short sound once. A long one loops as music, until it is asked for again.
    pub fn listen(&mut self, project: &curtain_shared::model::Project, path: String) {
        let is_music = project.asset(&path).is_some_and(|sound| sound.bytes().len() > MUSIC_BYTES);
        if !is_music {
            self.audio.play(project, &path, &self.preferences);
        }
        self.audition = if is_music && self.audition != path { path } else { String::new() };
    }
}

impl Playtest {
    /// Plays the ticks that are due in this frame.
    pub fn advance(&mut self, ctx: &egui::Context, devices: &mut Devices) {
        if self.mode == Mode::Playing {
            devices.controls.update(ctx, &devices.preferences, devices.screen.as_ref());
            if devices.controls.wants_pause() {
                self.pause();
            }
        }
        if self.mode != Mode::Playing {
            devices.controls.release_all();
        }
        match self.moment() {
            Some((game, _)) if self.mode == Mode::Paused => {
                devices.audio.set_music(&game.project, &devices.audition, &devices.preferences);
            }
            Some((game, world)) => devices.audio.follow_music(game, world, &devices.preferences),
            None => {}
        }
        if self.mode == Mode::Paused {
            return;
        }
        ctx.request_repaint();
        let (now, rewinds) = ctx.input(|input| (input.time, input.key_down(REWIND_KEY)));
        let due = self.clock.ticks_due(now, self.speed);
        if rewinds && self.mode == Mode::Playing {
            return self.jump(self.tick().saturating_sub(due * REWIND_SPEED));
        }
        for _ in 0..due {
            if self.messages.is_showing() {
                devices.controls.forget_taps();
                return self.clock.stop();
            }
            if !self.next_tick(&mut devices.controls) {
                return self.pause();
            }
            if let Some((game, world)) = self.moment().filter(|_| self.speed <= 2.0) {
                devices.audio.play_tick(game, world, &devices.preferences);
            }
        }
    }

    /// Says whether there was one.
    fn next_tick(&mut self, controls: &mut Controls) -> bool {
        if let Some(looped) = self.looped.clone().filter(|looped| self.tick() == looped.end) {
            self.jump(looped.start);
        }
        let Some((run, world)) = self.current.as_ref().filter(|(_, world)| !world.is_over()) else { return false };
        if self.mode == Mode::Watching {
            let (tick, has_more) = (world.tick, world.tick < run.end());
            self.move_playhead(tick + u32::from(has_more));
            return has_more || self.is_busy();
        }
        self.shielded_ticks = self.shielded_ticks.saturating_sub(1);
        let (shield, switch) = (self.shielded_ticks > 0, self.switches.pop_front());
        self.play_tick(Input { shield, switch, ..controls.take_input() });
        if self.playhead.is_multiple_of(FORECAST_INTERVAL) && !self.worker.is_busy() {
            self.run_again();
        }
        if let Some((run, world)) = &self.current {
            self.messages.collect(run.game(), world);
        }
        self.playhead < curtain_shared::limits::RUN_TICKS
    }

    /// Adds a tick to the recording, which must end at the playhead.
    pub(super) fn play_tick(&mut self, input: Input) {
        if let Some((run, world)) = self.current.as_mut().filter(|(_, world)| !world.is_over()) {
            run.push(input);
            world.step(run.game(), input);
            self.recorded.push(input);
            self.playhead = world.tick;
        }
    }

    /// Goes back to a tick without leaving the mode.
    fn jump(&mut self, tick: u32) {
        self.move_playhead(tick);
        if self.mode == Mode::Playing {
            self.cut();
            self.recording_start = self.recording_start.min(tick);
            self.switches =
                self.moment().map(|(game, world)| self.bench.switches_for(game, world)).unwrap_or_default().into();
        }
    }
}
