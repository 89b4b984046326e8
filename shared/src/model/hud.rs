//! The HUD: what is written over the playfield, and on panels beside it.

use std::sync::LazyLock;

use super::{Colour, Flag, Num, Point};
use crate::reflect::model;

/// What players read during a stage. Its sizes are in units of which the playfield is 720 high, or at most 1,100 wide.
#[model]
pub struct Hud {
    /// For the HUD, messages and the player's menus. Letters that it lacks come from the usual font.
    #[field(refers = Font, empty = "the usual font")]
    pub font: String,
    /// Room beside the playfield.
    pub panels: Panels,
    /// Points show for a moment where they are scored.
    #[field(label = "Score pop-ups")]
    pub popups: Option<Popups>,
    /// What it shows, from the back to the front.
    #[field(default = usual_elements(), group = Elsewhere)]
    pub elements: Vec<HudElement>,
}

/// Room beside the playfield, which makes the picture larger.
#[model]
pub struct Panels {
    /// The width of the left panel.
    #[field(unit = "units", max = 1000)]
    pub left: u32,
    /// The width of the right panel.
    #[field(unit = "units", max = 1000)]
    pub right: u32,
    /// The height of the top panel.
    #[field(unit = "units", max = 1000)]
    pub top: u32,
    /// The height of the bottom panel.
    #[field(unit = "units", max = 1000)]
    pub bottom: u32,
    /// What they are filled with.
    #[field(default = Colour([16, 16, 36]))]
    pub colour: Colour,
    /// A picture that covers them all, with the playfield on top of it.
    #[field(refers = Sprite)]
    pub picture: String,
}

/// Points, written where they are scored. Plain hits and grazes have none.
#[model]
pub struct Popups {
    /// Fewer points than this are not shown.
    #[field(default = 1, unit = "points")]
    pub least: u32,
    /// The height of the digits.
    #[field(default = 14.0, unit = "units", min = 4, max = 200)]
    pub size: f64,
    /// Their colour.
    #[field(default = Colour([255, 236, 170]))]
    pub colour: Colour,
}

/// One thing that the HUD shows.
#[model]
pub struct HudElement {
    /// What it is.
    #[field(always)]
    pub shows: Readout,
    /// Written before it, or above a gauge.
    pub label: String,
    /// The height of its letters, its icons or its bar.
    #[field(default = 18.0, unit = "units", min = 1, max = 400)]
    pub size: f64,
    /// Of its letters or its bar. Icons are multiplied by it.
    pub colour: Colour,
    /// It only shows while this holds.
    #[field(default = true)]
    pub visible: Flag,
    /// The point of the playfield that it is placed from.
    pub anchor: Compass,
    /// From there to the top of it. Beyond the playfield it lies on a panel.
    #[field(unit = "units", min = -4096, max = 4096, label = "Position")]
    pub at: Point,
    /// Which side of it stays at its position as its width changes.
    pub align: Alignment,
}

/// What an element of the HUD is.
#[model]
pub enum Readout {
    /// A formula's value, in digits.
    Number {
        /// What it writes.
        #[field(default = "game.score", always)]
        value: Num,
        /// Zeros are put in front, up to this many digits.
        #[field(max = 16)]
        digits: u32,
        /// The digits after the point.
        #[field(max = 6)]
        decimals: u32,
        /// Written after it.
        after: String,
    },
    /// One of some texts.
    Text {
        /// What it can say.
        #[field(default = vec!["Text".to_owned()], always)]
        texts: Vec<String>,
        /// Which of them it says, counted from 0.
        which: Num,
    },
    /// A bar that fills.
    Gauge {
        /// What fills it.
        #[field(default = "ship.power", always)]
        value: Num,
        /// The value at which it is full.
        #[field(default = 4, always)]
        full: Num,
        /// Its length.
        #[field(default = 150.0, unit = "units", min = 1, max = 4096)]
        width: f64,
    },
    /// A row of pictures.
    Icons {
        /// How many.
        #[field(default = "ship.lives", always)]
        count: Num,
        /// The item that each one looks like.
        #[field(default = "life", refers = Item)]
        item: String,
        /// A sprite, in place of the item's.
        #[field(refers = Sprite, empty = "the item's")]
        sprite: String,
        /// More than this many show as one, with their number.
        #[field(default = 6, min = 1, max = 100)]
        most: u32,
    },
    /// The charge of a ship that has any, with a mark at each of its costs.
    Charge {
        /// The bar's length.
        #[field(default = 150.0, unit = "units", min = 1, max = 4096)]
        width: f64,
    },
    /// While there is a boss: its health and its parts', the time left, and its card.
    BossBar {
        /// The bar's length. Without one, it reaches across the playfield.
        #[field(unit = "units", min = 1, max = 4096)]
        width: Option<f64>,
    },
}

/// A corner of the playfield, the middle of an edge, or its centre.
#[model]
#[derive(Copy, Eq)]
pub enum Compass {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The centre.
    Centre,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

/// Which side of something stays in place.
#[model]
#[derive(Copy, Eq)]
pub enum Alignment {
    /// It grows to the right.
    Left,
    /// It grows to both sides.
    Centre,
    /// It grows to the left.
    Right,
}

impl Compass {
    /// Row by row from the top left.
    pub const GRID: [[Self; 3]; 3] = [
        [Self::TopLeft, Self::Top, Self::TopRight],
        [Self::Left, Self::Centre, Self::Right],
        [Self::BottomLeft, Self::Bottom, Self::BottomRight],
    ];

    /// How far across and down it is, from 0 to 1.
    pub fn share(self) -> (f32, f32) {
        (f32::from(self as u8 % 3) / 2.0, f32::from(self as u8 / 3) / 2.0)
    }
}

fn usual_elements() -> Vec<HudElement> {
    static USUAL: LazyLock<Vec<HudElement>> = LazyLock::new(|| {
        crate::text::from_ron("usual_hud.ron", include_str!("../../builtin/usual_hud.ron"))
            .expect("every test loads it")
    });
    USUAL.clone()
}
