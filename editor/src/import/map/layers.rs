//! Walks a map's layers and groups, and hands each to the tiles or to the objects.

use curtain_shared::model::{Layer, Orientation, round_position};

use super::objects::{Fate, Objects};
use super::pixels::tinted;
use super::source::{Content, SourceLayer, Style};
use super::tiles::Tiles;

pub struct Layers<'m, 'd> {
    pub tiles: Tiles<'m, 'd>,
    pub objects: Objects<'m>,
}

impl Layers<'_, '_> {
    /// `style` is the layer's own, with all that its groups add.
    pub fn add(&mut self, layer: &SourceLayer, style: &Style) {
        let draft = &mut *self.tiles.painter.draft;
        draft.at(&style.name);
        if let Some(mode) = &layer.blend_mode {
            draft.note(format!("The blend mode {mode:?} is left out."));
        }
        if layer.style.parallax != (1.0, 1.0) {
            draft.note(
                "The parallax is that along the stage, and counts from its start, not from the map's parallax origin.",
            );
        }
        if !layer.properties.is_empty() {
            draft.note("A layer's properties are left out.");
        }
        match &layer.content {
            Content::Group(layers) => {
                for inner in layers {
                    self.add(inner, &style.around(&inner.style));
                }
            }
            Content::Tiles(cells) => self.tiles.add_tile_layer(cells, style),
            Content::LooseTiles(tiles) => self.tiles.add_loose_tiles(tiles, style),
            Content::Swatches(swatches) => self.tiles.add_swatches(swatches, style),
            Content::Image { image: Some(image), repeats, stretched } => {
                self.tiles.add_image_layer(image, *repeats, *stretched, style);
            }
            Content::Image { image: None, .. } => {}
            Content::Objects { objects, is_top_down } => {
                let mut scenery = Vec::new();
                for object in objects {
                    if self.objects.add(object, style, &mut self.tiles) == Fate::Scenery {
                        scenery.push(object);
                    }
                }
                if *is_top_down {
                    scenery.sort_by(|a, b| a.at.1.total_cmp(&b.at.1));
                }
                self.tiles.painter.draft.at(&style.name);
                self.tiles.add_scenery(&scenery, style);
            }
        }
    }
}

impl Style {
    /// How a layer is drawn inside a group of this style.
    fn around(&self, inner: &Self) -> Self {
        Self {
            name: format!("{}/{}", self.name, inner.name),
            visible: self.visible && inner.visible,
            opacity: self.opacity * inner.opacity,
            parallax: (self.parallax.0 * inner.parallax.0, self.parallax.1 * inner.parallax.1),
            offset: (self.offset.0 + inner.offset.0, self.offset.1 + inner.offset.1),
            tint: tinted(self.tint, inner.tint),
        }
    }

    pub(super) fn empty_layer(&self, orientation: Orientation) -> Layer {
        Layer {
            name: self.name.clone(),
            visible: self.visible,
            opacity: round_position(self.opacity),
            parallax: round_position(orientation.swap(self.parallax).1),
            ..Layer::default()
        }
    }
}
