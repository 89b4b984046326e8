//! Aseprite files, through `aseprite-loader`. As an image, such a file is a sheet of its frames, row by row.

use std::panic::{UnwindSafe, catch_unwind};

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::{Rgba, RgbaImage, imageops};

use super::{Animation, FrameSheet, MediaError};
use crate::limits;
use crate::model::{Map, Pair};

/// A layer to trace over, which Aseprite never exports. The crate's own constant has other bits too.
const REFERENCE_LAYER: u16 = 0x40;
/// In the header: layers have an opacity, and groups have one.
const HAS_LAYER_OPACITY: u32 = 1;
const HAS_GROUP_OPACITY: u32 = 2;

/// The frames' size and the tags, without decoding the pixels.
pub fn sheet(bytes: &[u8]) -> Result<FrameSheet, MediaError> {
    guarded(|| {
        let file = parse_raw_file(bytes).map_err(|_| MediaError::Incomplete)?;
        if file.frames.len() < usize::from(file.header.frames) {
            return Err(MediaError::Incomplete);
        }
        let frame = Pair(file.header.width.into(), file.header.height.into());
        if frame.area() == 0 {
            return Err(MediaError::Empty);
        }
        let count = file.frames.len() as u32;
        let columns = (limits::IMAGE_SIDE / frame.0).clamp(1, count);
        let size = Pair(columns * frame.0, count.div_ceil(columns).saturating_mul(frame.1));
        if size.0.max(size.1) > limits::IMAGE_SIDE {
            return Err(MediaError::TooLarge(size.0, size.1));
        }
        require_drawable(&file)?;

        let mut animations = Map::default();
        animations.insert(String::new(), animation(&file, (0..count).collect(), columns));
        for tag in tags(&file) {
            let frames = frames_of(tag, count)?;
            animations.entry(tag.name.to_owned()).or_insert_with(|| animation(&file, frames, columns));
        }
        Ok(FrameSheet { size, frame, animations })
    })
}

/// The visible layers of each frame, flattened.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, MediaError> {
    let FrameSheet { size, frame, animations } = sheet(bytes)?;
    let cells = animations[""].frames.as_slice();
    guarded(|| {
        let damaged = |error: &dyn std::error::Error| MediaError::Damaged(error.to_string());
        let mut file = AsepriteFile::load(bytes).map_err(|error| damaged(&error))?;
        // Drawing would panic at a damaged cel, and loading it does not.
        for (index, cel) in file.images.iter().enumerate() {
            let mut pixels = vec![0; usize::from(cel.width) * usize::from(cel.height) * 4];
            file.load_image(index, &mut pixels).map_err(|error| damaged(&error))?;
        }
        let opacities = layer_opacities(&file);
        let shown = LayerSelection::Mask(opacities.iter().map(|opacity| *opacity > 0.0).collect());
        let mut sheet = RgbaImage::new(size.0, size.1);
        for (index, cell) in cells.iter().enumerate() {
            apply_cel_settings(&mut file, index, &opacities);
            let mut pixels = RgbaImage::from_pixel(frame.0, frame.1, background(&file));
            file.render_frame(index, &mut pixels, &shown).map_err(|error| damaged(&error))?;
            imageops::replace(&mut sheet, &pixels, (cell.0 * frame.0).into(), (cell.1 * frame.1).into());
        }
        Ok(sheet)
    })
}

/// The crate panics at some kinds of damage.
fn guarded<T>(read: impl FnOnce() -> Result<T, MediaError> + UnwindSafe) -> Result<T, MediaError> {
    catch_unwind(read).unwrap_or_else(|_| Err(MediaError::Damaged("its parts do not fit together".to_owned())))
}

fn chunks<'f, 'b>(file: &'f RawFile<'b>) -> impl Iterator<Item = &'f Chunk<'b>> {
    file.frames.iter().flat_map(|frame| &frame.chunks)
}

fn tags<'f, 'b>(file: &'f RawFile<'b>) -> impl Iterator<Item = &'f Tag<'b>> {
    chunks(file).flat_map(|chunk| if let Chunk::Tags(list) = chunk { list.tags.as_slice() } else { &[] })
}

/// Refuses what the crate cannot draw, and what would take it too much time or memory.
fn require_drawable(file: &RawFile) -> Result<(), MediaError> {
    let mut layers = 0;
    let mut largest_cel = 0;
    let mut cels = 0;
    for chunk in chunks(file) {
        match chunk {
            Chunk::Layer(layer) if layer.layer_type == LayerType::Tilemap => {
                return Err(MediaError::TilemapLayer(layer.name.to_owned()));
            }
            Chunk::Layer(_) => layers += 1,
            Chunk::Cel(cel) => {
                cels += 1;
                if let CelContent::Image(image) = &cel.content {
                    largest_cel = largest_cel.max(u64::from(image.width) * u64::from(image.height));
                }
            }
            _ => {}
        }
    }
    let most_parts = file.frames.len().max(layers).max(tags(file).count());
    if most_parts > limits::ASEPRITE_PARTS || cels * largest_cel > limits::IMAGE_PIXELS {
        return Err(MediaError::TooManyParts);
    }
    Ok(())
}

/// The frames of one round of a tag. A ping-pong does not show its ends twice.
fn frames_of(tag: &Tag, count: u32) -> Result<Vec<u32>, MediaError> {
    if tag.frames.is_empty() || u32::from(*tag.frames.end()) >= count {
        return Err(MediaError::Damaged(format!("the tag {:?} lies outside the frames", tag.name)));
    }
    let mut frames: Vec<u32> = tag.frames.clone().map(u32::from).collect();
    if matches!(tag.animation_direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
        frames.reverse();
    }
    if matches!(tag.animation_direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
        let way_back: Vec<u32> = frames.iter().skip(1).rev().skip(1).copied().collect();
        frames.extend(way_back);
    }
    Ok(frames)
}

fn animation(file: &RawFile, frames: Vec<u32>, columns: u32) -> Animation {
    let mut animation = Animation::default();
    // Each frame ends on the tick nearest to its time, so that rounding does not add up.
    let mut milliseconds = 0;
    let mut ticks = 0;
    for frame in frames {
        milliseconds += u32::from(file.frames[frame as usize].duration);
        let end = (f64::from(milliseconds) * 0.06).round() as u32;
        let wait = end.saturating_sub(ticks).max(1);
        ticks += wait;
        animation.frames.push(Pair(frame % columns, frame / columns));
        animation.waits.push(wait);
    }
    animation
}

/// How much each layer shows, from 0 to 1, with all that its groups do to it.
fn layer_opacities(file: &AsepriteFile) -> Vec<f32> {
    // That of each group around the current layer, from the outermost in.
    let mut groups: Vec<f32> = Vec::new();
    let mut opacities = Vec::new();
    for layer in &file.file.layers {
        groups.truncate(layer.child_level.into());
        let is_group = layer.layer_type == LayerType::Group;
        let has_opacity = file.file.header.flags & if is_group { HAS_GROUP_OPACITY } else { HAS_LAYER_OPACITY } != 0;
        let is_shown = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let own = if has_opacity { f32::from(layer.opacity) / 255.0 } else { 1.0 };
        let opacity = if is_shown { own * groups.last().unwrap_or(&1.0) } else { 0.0 };
        opacities.push(opacity);
        if is_group {
            groups.push(opacity);
        }
    }
    opacities
}

/// The crate draws without each cel's own opacity and z-index, so they go into the layers and the order of the cels.
fn apply_cel_settings(file: &mut AsepriteFile, frame: usize, opacities: &[f32]) {
    let cels = &file.file.frames[frame].cels;
    for ((layer, cel), opacity) in file.layers.iter_mut().zip(cels).zip(opacities) {
        layer.opacity = cel.as_ref().map_or(0, |cel| (f32::from(cel.opacity) * opacity).round() as u8);
    }
    file.frames[frame].cels.sort_by_key(|cel| {
        let z_index = cels[cel.layer_index].as_ref().map_or(0, |cel| i64::from(cel.z_index));
        (cel.layer_index as i64 + z_index, z_index)
    });
}

/// In a background layer, a palette's transparent colour is a colour like any other.
fn background(file: &AsepriteFile) -> Rgba<u8> {
    let is_background = |flags: &LayerFlags| flags.contains(LayerFlags::BACKGROUND | LayerFlags::VISIBLE);
    match (&file.file.palette, file.file.layers.first()) {
        (Some(palette), Some(layer)) if is_background(&layer.flags) => {
            let colour = palette.colors[usize::from(file.file.header.transparent_index)];
            Rgba([colour.red, colour.green, colour.blue, 255])
        }
        _ => Rgba([0; 4]),
    }
}
