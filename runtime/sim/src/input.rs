//! All that comes into the game in one tick.

use curtain_shared::model::{Button, Ranks};
use curtain_shared::reflect::model;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub buttons: Buttons,
    /// In hundredths of the ship's speed. Anything longer than 100 is shortened, so diagonals are no faster.
    pub direction: (i8, i8),
    /// A point on the playfield for the ship to fly to.
    pub click: Option<(i16, i16)>,
    /// Nothing hurts the ship in this tick. The editor uses it to catch up after an edit.
    pub shield: bool,
    pub switch: Option<Switch>,
}

impl Input {
    pub const CONTINUE: Self =
        Self { buttons: Buttons(0), direction: (0, 0), click: None, shield: false, switch: Some(Switch::Continue) };
}

/// The buttons that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u8);

impl Buttons {
    pub const ALL: [Button; 5] = [Button::Shoot, Button::Bomb, Button::Focus, Button::Special, Button::Slow];

    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u8 & 1 == 1
    }

    pub fn with(self, button: Button, held: bool) -> Self {
        Self(self.0 | u8::from(held) << button as u8)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::default(), |held, button| held.with(button, true))
    }
}

/// A tester's switch, or a choice from a menu. As inputs, they are replayed like any other.
#[model]
#[derive(Copy)]
pub enum Switch {
    /// Bullets and enemies pass through the ship, and the hits are counted.
    Invincible(bool),
    /// Bombs are not used up.
    EndlessBombs(bool),
    /// The charge stays at its limit.
    FullCharge(bool),
    /// Sets the five ranks.
    Ranks(Ranks),
    /// Changes to the ship at this place in the project's order.
    Ship(u32),
    /// Sets the lives.
    Lives(u32),
    /// Sets one of the game's variables.
    Variable {
        /// Its place in the project's order.
        index: u32,
        /// Its new value.
        to: f64,
    },
    /// Starts slow time.
    SlowTime,
    /// Destroys every enemy on screen.
    KillAll,
    /// Discards the generators that hold the stage.
    SkipWait,
    /// Ends the stage.
    GiveUp,
    /// Takes up a stage that has been lost, with new lives and a score of 0.
    Continue,
}
