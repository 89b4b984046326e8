//! A project's own font.

use std::sync::Arc;

use curtain_shared::model::{AssetKind, Project};
use egui::{FontData, FontFamily};

/// The family of the project's font, unless it has none that can be read. A new one may show only in the next frame.
pub fn own(ctx: &egui::Context, project: &Project) -> Option<FontFamily> {
    let file = project.asset(&project.hud.font)?;
    // Checking reports a font that fails.
    file.verify_start(AssetKind::Font).ok()?;
    let name = format!("{:016x}", file.hash());
    let family = FontFamily::Name(name.as_str().into());
    if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family)) {
        return Some(family);
    }
    let mut fonts = ctx.fonts(|fonts| fonts.definitions().clone());
    let usual = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    fonts.families.insert(family, [vec![name.clone()], usual].concat());
    fonts.font_data.insert(name, Arc::new(FontData::from_blob(Arc::new(file.clone()), 0)));
    ctx.set_fonts(fonts);
    ctx.request_repaint();
    None
}

/// For words: the project's font, or else the usual one.
pub fn family(ctx: &egui::Context, project: &Project) -> FontFamily {
    own(ctx, project).unwrap_or_default()
}
