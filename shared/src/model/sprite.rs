//! Pictures and animations, cut from images.

use std::borrow::Cow;

use super::{Pair, Project};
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
    /// The art points up, and is turned to face the way it moves.
    pub turns: bool,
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

    /// The top left pixel of the frame that shows at an age in ticks.
    pub fn corner_at(&self, age: u32) -> Pair {
        let cell = self.frames.get(self.frame_at(age)).copied().unwrap_or_default();
        cell_corner(cell, self.size, self.margin, self.spacing)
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
    /// The width and height of a sprite. That of one with a tag comes from its file.
    pub fn sprite_size(&self, name: &str) -> Option<Pair> {
        Some(self.sprite(name)?.as_cut(self).size)
    }
}

pub(super) fn cell_corner(cell: Pair, size: Pair, margin: Pair, spacing: u32) -> Pair {
    let along = |cell: u32, size: u32, margin| cell.saturating_mul(size.saturating_add(spacing)).saturating_add(margin);
    Pair(along(cell.0, size.0, margin.0), along(cell.1, size.1, margin.1))
}
