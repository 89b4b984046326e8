//! The whole stage in a strip, to get around in.

use curtain_runtime::game::as_rows;
use curtain_shared::model::{Layer, Map, Point, Shared, Stage, Tileset};
use curtain_view::scene::Sheets;
use egui::{Color32, ColorImage, Rect, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2};

use super::camera::Camera;
use crate::context::Context;
use crate::widgets::canvas;
use crate::widgets::theme::OVER_ART;

/// The picture's pixels, across and along the stage.
const MOST_PIXELS: (u32, u32) = (24, 320);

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

        let axes = stage.axes();
        let size = Vec2::new(stage.columns.max(1) as f32, stage.rows.max(1) as f32);
        let place =
            |(column, row): Point| (rect.min + Vec2::new(column as f32, row as f32) / size * rect.size()).round();
        let width = f64::from(stage.upright_size().0);
        let across = |row: f64| [0.0, width].map(|column| place(axes.as_seen((column, row))));
        // A strip has room for no more marks than this.
        for event in stage.events.iter().step_by(stage.events.len() / 400 + 1) {
            let line = across(axes.row_of(event.at));
            match event.generator() {
                Some(generator) if generator.stop => painter.line_segment(line, (1.0, OVER_ART.stopped)),
                Some(generator) if generator.sync => painter.line_segment(line, (1.0, OVER_ART.waiting)),
                _ => {
                    painter.rect_filled(Rect::from_center_size(place(event.at), Vec2::splat(2.0)), 0.0, Color32::WHITE)
                }
            };
        }
        let rows = camera.visible_rows();
        let view = Rect::from_two_pos(across(rows.start)[0], across(rows.end)[1]).expand(2.0);
        painter.rect(
            view,
            2.0,
            Color32::from_white_alpha(28),
            (1.0, ui.visuals().strong_text_color()),
            StrokeKind::Inside,
        );
        if let Some((_, world)) = cx.playtest.moment() {
            painter.line_segment(across(as_rows(world.scroll.stage_y)), (1.5, OVER_ART.accent));
        }
        if let Some(position) = response.interact_pointer_pos() {
            let cell = (position - rect.min) / rect.size() * size;
            camera.scroll_to(axes.row_of((cell.x.into(), cell.y.into())), 0.5);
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
    let most = stage.scrolls.swap(MOST_PIXELS);
    let width = stage.columns.clamp(1, most.0);
    let height = stage.rows.clamp(1, most.1);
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
