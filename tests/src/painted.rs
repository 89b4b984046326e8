//! The text that a frame has painted, for what no screen reader is told of.

use egui::{FontFamily, FullOutput, Rect, Shape};

pub struct Painted {
    pub text: String,
    pub rect: Rect,
    pub family: FontFamily,
}

/// The last painting of a text that starts with these words, which lies on top of its shadow.
pub fn find(output: &FullOutput, start: &str) -> Option<Painted> {
    output.shapes.iter().rev().find_map(|clipped| match &clipped.shape {
        Shape::Text(shape) if shape.galley.text().starts_with(start) => Some(Painted {
            text: shape.galley.text().to_owned(),
            rect: shape.galley.rect.translate(shape.pos.to_vec2()),
            family: shape.galley.job.sections.first()?.format.font_id.family.clone(),
        }),
        _ => None,
    })
}

/// A font file that comes with egui.
pub fn font_file() -> Vec<u8> {
    (*egui::FontDefinitions::default().font_data["Hack"].font).as_ref().to_vec()
}
