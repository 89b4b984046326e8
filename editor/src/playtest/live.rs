//! Running the playtest in real time.

use curtain_runtime::Input;
use curtain_shared::limits;
use curtain_shared::model::Project;
use curtain_view::audio::Audio;
use curtain_view::controls::Controls;
use curtain_view::preferences::Preferences;
use curtain_view::screen::Screen;

use super::{Mode, Playtest};

/// Held while playing, it runs time backwards.
const REWIND_KEY: egui::Key = egui::Key::Backspace;
/// A larger sound is listened to as music.
const MUSIC_BYTES: usize = 150_000;
/// At higher speeds, sound effects would be a din.
const FASTEST_AUDIBLE: f64 = 2.0;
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
    /// Plays a short sound once. A long one, or one with a loop, plays as music, until it is asked for again.
    pub fn listen(&mut self, project: &Project, path: String) {
        let Some(sound) = project.asset(&path) else { return };
        let settings = project.sounds.get(&path).cloned().unwrap_or_default();
        let has_loop = || sound.sound_facts().is_ok_and(|facts| facts.loop_with(&settings) != (0..facts.length));
        let is_music = sound.bytes().len() > MUSIC_BYTES || has_loop();
        if !is_music {
            self.audio.play(project, &path, &self.preferences);
        }
        self.audition = if is_music && self.audition != path { path } else { String::new() };
    }
}

impl Playtest {
    /// Plays the ticks that are due in this frame.
    pub fn advance(&mut self, ctx: &egui::Context, devices: &mut Devices) {
        if self.mode() == Mode::Playing {
            devices.controls.update(ctx, &devices.preferences, devices.screen.as_ref());
            if devices.controls.wants_pause() {
                self.pause();
            }
        }
        if self.mode() != Mode::Playing {
            devices.controls.release_all();
        }
        match self.moment() {
            Some((game, _)) if self.mode() == Mode::Paused => {
                devices.audio.set_music(&game.project, &devices.audition, &devices.preferences);
            }
            Some((game, world)) => devices.audio.follow_music(game, world, &devices.preferences),
            None => {}
        }
        if self.mode() == Mode::Paused {
            return;
        }
        ctx.request_repaint();
        let now = ctx.input(|input| input.time);
        let due = self.transport.clock.ticks_due(now, self.transport.speed);
        if ctx.input(|input| input.key_down(REWIND_KEY)) && self.mode() == Mode::Playing {
            return self.jump(self.tick().saturating_sub(due * REWIND_SPEED));
        }
        for _ in 0..due {
            if self.messages.is_showing() {
                devices.controls.forget_taps();
                return self.transport.clock.stop();
            }
            if !self.next_tick(&mut devices.controls) {
                return self.pause();
            }
            if let Some((game, world)) = self.moment()
                && self.transport.speed <= FASTEST_AUDIBLE
            {
                devices.audio.play_tick(game, world, &devices.preferences);
            }
        }
    }

    /// Says whether there was one.
    fn next_tick(&mut self, controls: &mut Controls) -> bool {
        if let Some(looped) = &self.transport.looped
            && self.tick() == looped.end
        {
            self.jump(looped.start);
        }
        let Some(run) = self.runner.run() else { return false };
        if self.is_over() {
            return false;
        }
        let Some(live) = self.transport.live() else {
            if self.tick() < run.end() {
                self.move_playhead(self.tick() + 1);
                return true;
            }
            // The worker may have yet to get further.
            return self.runner.is_busy();
        };
        live.shielded_ticks = live.shielded_ticks.saturating_sub(1);
        let input =
            Input { shield: live.shielded_ticks > 0, switch: live.switches.pop_front(), ..controls.take_input() };
        self.record_tick(input);
        if self.tick().is_multiple_of(FORECAST_INTERVAL) && !self.runner.is_busy() {
            self.runner.run_again();
        }
        if let Some((game, world)) = self.runner.moment() {
            self.messages.collect(game, world);
        }
        self.tick() < limits::RUN_TICKS
    }

    pub(super) fn record_tick(&mut self, input: Input) {
        self.runner.record_tick(input);
        self.transport.playhead = self.tick();
    }

    /// Goes back to a tick without leaving the mode.
    fn jump(&mut self, tick: u32) {
        self.move_playhead(tick);
        let switches = self.switches_for_bench();
        if let Some(live) = self.transport.live() {
            live.switches = switches.into();
            self.runner.record_from_here();
        }
    }
}
