//! Parts of images, painted outside a scene.

use curtain_view::art::{Image, Region};
use egui::epaint::ImageData;
use egui::{FullOutput, Rect, Shape, pos2};
use image::{Rgba, RgbaImage};

/// One frame that paints these regions of an 8×4 sheet, in which red says a pixel's x and green its y.
fn frame(ctx: &egui::Context, regions: &[Region]) -> FullOutput {
    let sheet = Image { id: 1, pixels: RgbaImage::from_fn(8, 4, |x, y| Rgba([x as u8, y as u8, 0, 255])) };
    ctx.run_ui(egui::RawInput::default(), |ui| {
        for region in regions {
            sheet.paint(ui.painter(), *region, Rect::from_min_max(pos2(0.0, 0.0), pos2(9.0, 9.0)));
        }
    })
}

#[test]
fn a_region_is_uploaded_alone_and_once_and_goes_when_it_is_no_longer_painted() {
    let ctx = egui::Context::default();
    let uploads = |regions| {
        let mut output = frame(&ctx, regions);
        let mut all = Vec::new();
        for (id, deltas) in &output.textures_delta.set {
            let ImageData::Color(image) = &deltas[0].image;
            if *id != egui::TextureId::default() {
                all.push(image.pixels().iter().map(|pixel| (pixel.r(), pixel.g())).collect::<Vec<_>>());
            }
        }
        output.textures_delta.clear();
        all
    };
    let textures = || ctx.tex_manager().read().num_allocated();
    uploads(&[]);
    let without = textures();
    assert_eq!(uploads(&[[5, 1, 7, 3], [5, 1, 7, 3]]), [[(5, 1), (6, 1), (5, 2), (6, 2)]]);
    assert!(uploads(&[[5, 1, 7, 3]]).is_empty());
    assert_eq!(textures(), without + 1);
    uploads(&[]);
    assert_eq!(textures(), without);
}

#[test]
fn a_region_keeps_its_scale_where_it_reaches_past_the_image() {
    let mut output = frame(&egui::Context::default(), &[[6, 0, 10, 2], [8, 0, 10, 2], [3, 3, 3, 4]]);
    output.textures_delta.clear();
    let meshes =
        output.shapes.iter().filter_map(|it| if let Shape::Mesh(mesh) = &it.shape { Some(mesh) } else { None });
    let corners: Vec<_> = meshes.map(|mesh| mesh.vertices[3].uv).collect();
    assert_eq!(corners, [pos2(2.0, 1.0)]);
}
