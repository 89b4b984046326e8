//! Pictures and animations, cut from images.

use std::borrow::Cow;

use super::{Colour, Orientation, Pair, Project};
use crate::limits;
use crate::reflect::model;

/// A picture or a looping animation, cut from a sheet.
#[model]
pub struct Sprite {
    /// The image file.
    #[field(refers = Image, always)]
    pub image: String,
    /// For an Aseprite file: the tag that gives its size, frames and times, or `""` for all frames. Without one, the
    /// fields below cut the image.
    #[field(group = Elsewhere)]
    pub tag: Option<String>,
    /// The width and height of one frame.
    #[field(default = Pair(32, 32), min = 1, max = limits::IMAGE_SIDE, unit = "px", always, group = Cutting)]
    pub size: Pair,
    /// From the image's top left corner to the first cell.
    #[field(max = limits::IMAGE_SIDE, unit = "px", group = Cutting)]
    pub margin: Pair,
    /// The gap between two cells.
    #[field(max = limits::IMAGE_SIDE, unit = "px", group = Cutting)]
    pub spacing: u32,
    /// The cells to show in turn, by column and row.
    #[field(default = vec![Pair(0, 0)], max = limits::IMAGE_SIDE, group = Cutting)]
    pub frames: Vec<Pair>,
    /// How long each frame shows.
    #[field(default = 8, min = 1, max = 36_000, unit = "ticks", group = Cutting)]
    pub wait: u32,
    /// How long the first frames show, one by one, where that is not the usual wait.
    #[field(min = 1, max = 36_000, unit = "ticks", label = "Own waits", rare, group = Cutting)]
    pub waits: Vec<u32>,
    /// The art points up, or right if it is side on, and is turned to face the way it moves.
    pub turns: bool,
    /// The art is drawn for a sideways stage, with ahead to the right, and stays upright there. Other art turns with
    /// such a stage.
    pub side_on: bool,
    /// Its size in play, to that of a frame. Hitboxes that follow `w` and `h` grow with it.
    #[field(default = 1.0, min = 0.05, max = 16, unit = "×")]
    pub scale: f64,
    /// Its colours are multiplied by this one.
    pub tint: Colour,
    /// At 0 it cannot be seen.
    #[field(default = 1.0, min = 0, max = 1, unit = "×")]
    pub opacity: f64,
    /// It adds its light to what is behind it, as fire does.
    pub additive: bool,
    /// The cells that take the first frame's place as it moves sideways, from hard left to hard right. Its other
    /// frames shift by as much.
    #[field(max = limits::IMAGE_SIDE, label = "Banking cells", rare)]
    pub banking: Vec<Pair>,
    /// The cells that take the first frame's place for each way that it faces, clockwise from up. The picture is then
    /// never turned.
    #[field(max = limits::IMAGE_SIDE, label = "Facing cells", rare)]
    pub facing: Vec<Pair>,
}

impl Sprite {
    /// The sprite with the size, frames and times that its tag has now. Without such a tag, it is as it is written.
    pub fn as_cut(&self, project: &Project) -> Cow<'_, Self> {
        let tagged = || {
            let tag = self.tag.as_ref()?;
            let sheet = project.asset(&self.image)?.frame_sheet()?;
            let animation = sheet.animations.get(tag)?;
            Some(Self {
                tag: None,
                size: sheet.frame,
                margin: Pair(0, 0),
                spacing: 0,
                frames: animation.frames.clone(),
                waits: animation.waits.clone(),
                ..self.clone()
            })
        };
        tagged().map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// The ticks of one round of its frames.
    pub fn duration(&self) -> u32 {
        let own = &self.waits[..self.waits.len().min(self.frames.len())];
        let of_the_rest = self.wait.saturating_mul((self.frames.len() - own.len()) as u32);
        own.iter().copied().fold(of_the_rest, u32::saturating_add).max(1)
    }

    /// The way that a stage scrolls in which it is seen as it is drawn.
    pub fn orientation(&self) -> Orientation {
        if self.side_on { Orientation::Right } else { Orientation::Up }
    }

    /// Its width and height in play.
    pub fn scaled_size(&self) -> Pair {
        let scaled = |side: u32| ((f64::from(side) * self.scale.clamp(0.05, 16.0)).round() as u32).max(1);
        Pair(scaled(self.size.0), scaled(self.size.1))
    }

    /// The top left pixel of the frame that shows at an age in ticks. `pose` is one of its banking or facing cells.
    pub fn corner_at(&self, age: u32, pose: Option<Pair>) -> Pair {
        let frame = self.frames.get(self.frame_at(age)).copied().unwrap_or_default();
        let cell = pose.map_or(frame, |pose| self.posed(frame, pose));
        cell_corner(cell, self.size, self.margin, self.spacing)
    }

    /// The cell of a frame, once the first frame has been shifted to `pose`.
    pub fn posed(&self, frame: Pair, pose: Pair) -> Pair {
        let first = self.frames.first().copied().unwrap_or_default();
        let shifted = |frame: u32, first: u32, pose: u32| frame.saturating_add(pose).saturating_sub(first);
        Pair(shifted(frame.0, first.0, pose.0), shifted(frame.1, first.1, pose.1))
    }

    fn frame_at(&self, age: u32) -> usize {
        let mut left = age % self.duration();
        for (index, wait) in self.waits.iter().enumerate() {
            if left < *wait {
                return index;
            }
            left -= wait;
        }
        self.waits.len() + (left / self.wait.max(1)) as usize
    }
}

impl Project {
    /// The width and height of a sprite in the upright field. That of one with a tag comes from its file.
    pub fn sprite_size(&self, name: &str) -> Option<Pair> {
        let sprite = self.sprite(name)?.as_cut(self);
        Some(sprite.scaled_size().upright(sprite.orientation()))
    }
}

pub(super) fn cell_corner(cell: Pair, size: Pair, margin: Pair, spacing: u32) -> Pair {
    let along = |cell: u32, size: u32, margin| cell.saturating_mul(size.saturating_add(spacing)).saturating_add(margin);
    Pair(along(cell.0, size.0, margin.0), along(cell.1, size.1, margin.1))
}
