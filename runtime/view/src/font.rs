//! A project's own font, and the letters that no font has.

use std::sync::Arc;

use curtain_shared::media::font::can_draw;
use curtain_shared::model::{Asset, AssetKind, Project};
use curtain_shared::problem::Problem;
use curtain_shared::shown::shown_texts;
use egui::{FontData, FontDefinitions, FontFamily};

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

/// Warns of each text with letters that only a player's system could supply. The designer's own may well have them.
pub fn check_letters(project: &Project) -> Vec<Problem> {
    const MOST_NAMED: usize = 8;
    const MOST_WARNINGS: usize = 100;
    let built_in = FontDefinitions::default();
    let usual = built_in.families[&FontFamily::Proportional].iter().map(|name| built_in.font_data[name].bytes());
    let fonts: Vec<_> = usual.chain(project.asset(&project.hud.font).map(Asset::bytes)).collect();
    let is_lacking = |letter: &char| !letter.is_ascii() && !fonts.iter().any(|font| can_draw(font, *letter));
    let mut problems = Vec::new();
    for (path, text) in shown_texts(project) {
        let mut lacking = String::new();
        for letter in text.chars().filter(|letter| !is_invisible(*letter)).filter(is_lacking) {
            if !lacking.contains(letter) && lacking.chars().count() < MOST_NAMED {
                lacking.push(letter);
            }
        }
        if !lacking.is_empty() && problems.len() < MOST_WARNINGS {
            let message = format!(
                "No font in the game can draw “{lacking}”, so players may see boxes. Give the HUD a font that can."
            );
            problems.push(Problem::warning(path, message));
        }
    }
    problems
}

/// Joiners, and the marks that choose a letter's variant.
fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
