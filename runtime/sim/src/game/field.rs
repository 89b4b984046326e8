//! The space that a stage is played in, and how that lies on the screen.

use curtain_shared::model::Orientation;

use crate::math::{Vec2, vec2};

/// In it the stage always scrolls up, and every position in a world is measured from its top left corner.
///
/// It is the playfield, unless the stage pans, which makes it wider, or scrolls sideways, which turns it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub size: Vec2,
    /// The width of the part that shows at one time.
    pub shown_width: f32,
    /// A cell of the map.
    pub tile: Vec2,
    pub orientation: Orientation,
}

/// Takes places in a field to the screen, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub orientation: Orientation,
    /// The point of the field that is in the screen's top left corner.
    pub corner: Vec2,
}

impl Field {
    /// One that shows whole, over no map.
    pub fn plain(size: Vec2, orientation: Orientation) -> Self {
        Self { size, shown_width: size.x, tile: vec2(1.0, 1.0), orientation }
    }

    /// How far the view can pan.
    pub fn slack(&self) -> f32 {
        self.size.x - self.shown_width
    }

    /// With this much of the field's left side out of view.
    pub fn framing(&self, pan: f32) -> Framing {
        let corner = match self.orientation {
            Orientation::Up => vec2(pan, 0.0),
            Orientation::Right => vec2(pan, self.size.y),
        };
        Framing { orientation: self.orientation, corner }
    }

    /// The width and height of a screen that would show all of it.
    pub fn size_as_seen(&self) -> Vec2 {
        self.framing(0.0).step_to_screen(self.size).abs()
    }
}

impl Framing {
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        self.step_to_screen(point - self.corner)
    }

    pub fn to_field(self, point: Vec2) -> Vec2 {
        self.step_to_field(point) + self.corner
    }

    pub fn step_to_screen(self, step: Vec2) -> Vec2 {
        let (x, y) = self.orientation.step_as_seen((step.x, step.y));
        vec2(x, y)
    }

    pub fn step_to_field(self, step: Vec2) -> Vec2 {
        let (x, y) = self.orientation.step_upright((step.x, step.y));
        vec2(x, y)
    }
}
