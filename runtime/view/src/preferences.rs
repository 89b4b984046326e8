//! A player's settings for one game. The editor's playtest uses the same ones.

use std::path::PathBuf;

use curtain_shared::error::Error;
use curtain_shared::model::Settings;
use curtain_shared::part::file_name;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{Model, model};
use curtain_shared::{FORMAT_VERSION, text};

use crate::platform::store;

/// A player's settings for one game.
#[model]
pub struct Preferences {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// How loud the music is.
    #[field(default = 0.6, min = 0, max = 1)]
    pub music_volume: f64,
    /// How loud the effects are.
    #[field(default = 0.7, min = 0, max = 1)]
    pub effects_volume: f64,
    /// The game fills the screen.
    pub full_screen: bool,
    /// Blasts shake the picture.
    #[field(default = true)]
    pub shake: bool,
    /// Hits and bombs flash.
    #[field(default = true)]
    pub flashes: bool,
    /// The keys and gamepad buttons of each control.
    #[field(default = Control::ALL.map(Binding::standard).to_vec())]
    pub bindings: Vec<Binding>,
}

/// What works one control.
#[model]
pub struct Binding {
    /// The control.
    #[field(always)]
    pub control: Control,
    /// Keys, named by their place on a US keyboard.
    pub keys: Vec<String>,
    /// Gamepad buttons.
    pub buttons: Vec<String>,
}

/// Something that the player can do.
#[model]
#[derive(Copy, Eq)]
pub enum Control {
    /// Fly up.
    Up,
    /// Fly down.
    Down,
    /// Fly left.
    Left,
    /// Fly right.
    Right,
    /// Attack, and confirm.
    Shoot,
    /// Bomb, and go back.
    Bomb,
    /// Fly slowly and show the hitbox.
    Focus,
    /// The ship's special.
    Special,
    /// Slow time.
    SlowTime,
    /// Pause.
    Pause,
}

impl Control {
    pub const ALL: [Self; 10] = {
        use Control::{Bomb, Down, Focus, Left, Pause, Right, Shoot, SlowTime, Special, Up};
        [Up, Down, Left, Right, Shoot, Bomb, Focus, Special, SlowTime, Pause]
    };
}

impl Binding {
    pub fn standard(control: Control) -> Self {
        let (keys, buttons): (&[&str], &[&str]) = match control {
            Control::Up => (&["Up"], &["DPadUp"]),
            Control::Down => (&["Down"], &["DPadDown"]),
            Control::Left => (&["Left"], &["DPadLeft"]),
            Control::Right => (&["Right"], &["DPadRight"]),
            Control::Shoot => (&["Z", "Space", "Enter"], &["South"]),
            Control::Bomb => (&["X", "ShiftLeft", "ShiftRight"], &["East"]),
            Control::Focus => (&["C"], &["RightTrigger", "RightTrigger2"]),
            Control::Special => (&["V"], &["West"]),
            Control::SlowTime => (&["B"], &["North"]),
            Control::Pause => (&["Escape"], &["Start"]),
        };
        let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        Self { control, keys: owned(keys), buttons: owned(buttons) }
    }
}

/// A folder of small files that Curtain keeps for the user.
#[derive(Clone, Debug)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn of_user() -> Self {
        Self(store::user_folder())
    }

    /// The folder of one game, which stays the same from one export of it to the next.
    pub fn of_game(&self, settings: &Settings) -> Self {
        let name: String =
            if settings.id.is_empty() { &settings.title } else { &settings.id }.chars().take(60).collect();
        Self(self.0.join("games").join(format!("{}.game", file_name(&name))))
    }

    /// The default where there is no such file yet.
    pub fn load<T: Model + serde::de::DeserializeOwned>(&self, file: &str) -> Result<T, Problem> {
        let path = self.0.join(file);
        if !store::exists(&path) {
            return Ok(T::default());
        }
        let name = path.to_string_lossy();
        let bytes = store::read(&path).map_err(|cause| cause.in_file(&name))?;
        text::read_versioned(&name, &bytes)
    }

    /// Renames a damaged file, without replacing an earlier one. Returns its new name.
    pub fn set_aside(&self, file: &str) -> Result<String, Error> {
        let mut name = format!("{file}.damaged");
        for number in 2.. {
            if !store::exists(&self.0.join(&name)) {
                break;
            }
            name = format!("{file}.damaged-{number}");
        }
        store::rename(&self.0.join(file), &self.0.join(&name))?;
        Ok(name)
    }

    pub fn save(&self, file: &str, value: &impl Model) -> Result<(), Error> {
        store::write(&self.0.join(file), text::to_ron(value).as_bytes())
    }
}

impl Preferences {
    pub const FILE: &str = "settings.ron";

    /// Makes one key or button the only one of its kind for a control. A control that it leaves with none gets the
    /// old ones in exchange. `kind` picks the keys or the buttons.
    pub fn rebind(&mut self, control: Control, name: &str, kind: fn(&mut Binding) -> &mut Vec<String>) {
        if self.bindings.iter().all(|binding| binding.control != control) {
            self.bindings.push(Binding { control, ..Binding::default() });
        }
        let (own, others): (Vec<_>, Vec<_>) = self.bindings.iter_mut().partition(|binding| binding.control == control);
        let mut old: Vec<_> =
            own.into_iter().flat_map(|binding| std::mem::replace(kind(binding), vec![name.to_owned()])).collect();
        for names in others.into_iter().map(kind).filter(|names| names.iter().any(|known| known == name)) {
            names.retain(|known| known != name);
            if names.is_empty() {
                *names = std::mem::take(&mut old);
            }
        }
    }
}
