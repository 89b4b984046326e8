//! The picture on a window or a browser's tab.

use curtain_shared::model::{Map, Project};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::art::SpriteArt;

const SIDE: u32 = 256;

pub fn curtains() -> RgbaImage {
    image::load_from_memory(include_bytes!("../../../packaging/curtain.png")).unwrap_or_default().into_rgba8()
}

/// The first frame of the sprite that the settings name, or of the first ship's, in the middle of a square.
pub fn of_game(project: &Project) -> RgbaImage {
    let Some(frame) = first_frame(project) else { return curtains() };
    let longest = frame.width().max(frame.height());
    // A small frame grows by a whole factor, so that its pixels stay square.
    let fitted = |side: u32| if longest > SIDE { (side * SIDE / longest).max(1) } else { side * (SIDE / longest) };
    let [width, height] = [frame.width(), frame.height()].map(fitted);
    let filter = if longest > SIDE { FilterType::Triangle } else { FilterType::Nearest };
    let side = width.max(height);
    let mut icon = RgbaImage::new(side, side);
    let [x, y] = [width, height].map(|length| i64::from((side - length) / 2));
    imageops::replace(&mut icon, &imageops::resize(&frame, width, height, filter), x, y);
    icon
}

pub fn for_window(icon: RgbaImage) -> egui::IconData {
    egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() }
}

fn first_frame(project: &Project) -> Option<RgbaImage> {
    let no_overrides = Map::default();
    let name = match project.settings.look.icon.as_str() {
        "" => project.behaviour(&project.ships[*project.ship_names().first()?].behaviour).sprite(&no_overrides),
        chosen => chosen,
    };
    let sprite = project.sprite(name)?;
    let sheet = project.asset(&sprite.image)?.decode_image().ok()?;
    let [left, top, right, bottom] = SpriteArt::of(project, sprite).region_at(0).map(u32::from);
    let frame = imageops::crop_imm(&sheet, left, top, right - left, bottom - top).to_image();
    (!frame.is_empty()).then_some(frame)
}
