//! The whole stage in a strip, to get around in.

use curtain_runtime::game::as_rows;
use curtain_shared::model::{Layer, Map, Shared, Stage, Tileset};
use curtain_view::scene::Sheets;
use egui::{Color32, ColorImage, Rect, StrokeKind, TextureHandle, TextureOptions, Ui, pos2};

use super::camera::Camera;
use crate::context::Context;
use crate::widgets::canvas;
use crate::widgets::theme::OVER_ART;

const MOST_ROWS: u32 = 320;
const MOST_COLUMNS: u32 = 24;

#[derive(Default)]
pub struct Minimap {
    picture: Option<(Shown, TextureHandle)>,
}

/// What the picture was made from.
#[derive(PartialEq)]
struct Shown {
    layers: Vec<Shared<Layer>>,
    tilesets: Map<Shared<Tileset>>,
    images: Vec<Option<u64>>,
}

impl Minimap {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, camera: &mut Camera, stage: &Stage, strip: Rect) {
        let response = canvas(ui, strip, "Minimap");
        let painter = ui.painter_at(strip);
        let rect = strip.shrink(4.0);
        painter.rect_filled(strip, 0.0, ui.visuals().panel_fill);
        let images =
            cx.project.tilesets.values().map(|tileset| Some(cx.project.asset(&tileset.image)?.hash())).collect();
        let shown = Shown { layers: stage.layers.clone(), tilesets: cx.project.tilesets.clone(), images };
        // It is not redrawn during a stroke, which needs the frame's time.
        let is_painting = ui.input(|input| input.pointer.any_down());
        if self.picture.as_ref().is_none_or(|(before, _)| !is_painting && *before != shown) {
            self.picture = Some((shown, ui.ctx().load_texture("minimap", picture(cx, stage), TextureOptions::LINEAR)));
        }
        if let Some((_, texture)) = &self.picture {
            painter.image(texture.id(), rect, Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), Color32::WHITE);
        }

        let y_of = |row: f64| rect.top() + (row / f64::from(stage.rows.max(1))) as f32 * rect.height();
        // A strip has room for no more marks than this.
        for event in stage.events.iter().step_by(stage.events.len() / 400 + 1) {
            let x = rect.left() + (event.at.0 / f64::from(stage.columns.max(1))) as f32 * rect.width();
            let (columns, stroke) = match event.generator() {
                Some(generator) if generator.stop => (rect.x_range(), (1.0, OVER_ART.stopped)),
                Some(generator) if generator.sync => (rect.x_range(), (1.0, OVER_ART.waiting)),
                _ => ((x - 1.0..=x + 1.0).into(), (2.0, Color32::WHITE)),
            };
            painter.hline(columns, y_of(event.at.1).round(), stroke);
        }
        let (first, last) = camera.visible();
        let view = Rect::from_min_max(
            pos2(rect.left() - 2.0, y_of(first.1)),
            pos2(rect.right() + 2.0, y_of(last.1).max(y_of(first.1) + 4.0)),
        );
        painter.rect(
            view,
            2.0,
            Color32::from_white_alpha(28),
            (1.0, ui.visuals().strong_text_color()),
            StrokeKind::Inside,
        );
        if let Some((_, world)) = cx.playtest.moment() {
            painter.hline(strip.x_range(), y_of(as_rows(world.scroll.stage_y)), (1.5, OVER_ART.accent));
        }
        if let Some(position) = response.interact_pointer_pos() {
            camera.scroll_to(f64::from((position.y - rect.top()) / rect.height()) * f64::from(stage.rows), 0.5);
            ui.ctx().request_repaint();
        }
        if response.hovered() {
            cx.workspace.hint = "Click or drag to scroll the stage";
        }
    }
}

/// One pixel for each of a sample of cells, from the middle of its tiles.
fn picture(cx: &Context, stage: &Stage) -> ColorImage {
    let sheets = Sheets::new(cx.project, &stage.tilesets, 0);
    let (width, height) = (stage.columns.clamp(1, MOST_COLUMNS), stage.rows.clamp(1, MOST_ROWS));
    let colour_at = |index: u32| {
        let spread = |index: u32, of: u32, over: u32| (u64::from(index) * u64::from(over) / u64::from(of)) as u32;
        let (column, row) = (spread(index % width, width, stage.columns), spread(index / width, height, stage.rows));
        stage.layers.iter().filter(|layer| layer.visible).fold(OVER_ART.canvas, |under, layer| {
            let over = layer.tiles.get(column, row).and_then(|tile| {
                let (image, [left, top, right, bottom]) = sheets.picture(tile);
                image.pixels.get_pixel_checked(left.midpoint(right).into(), top.midpoint(bottom).into())
            });
            let opacity = if layer.opacity > 0.0 { layer.opacity.min(1.0) as f32 } else { 0.0 };
            over.map_or(under, |&image::Rgba([r, g, b, a])| {
                under.blend(Color32::from_rgba_premultiplied(r, g, b, a).gamma_multiply(opacity))
            })
        })
    };
    ColorImage::new([width as usize, height as usize], (0..width * height).map(colour_at).collect())
}
