//! The projects that the editor carries with it.

mod template;

use curtain_shared::files::Source;
use curtain_shared::model::{Class, HudElement, Map};
use curtain_shared::text;
use include_dir::{Dir, include_dir};

pub use template::Template;

static SHOWCASE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../projects/showcase");

/// The sample game.
pub fn showcase() -> Source {
    Source::embedded(&SHOWCASE)
}

/// The stage that the sample opens on, and the event that is selected there.
pub const FIRST_SIGHT: (&str, &str) = ("coast", "stars2");

/// A boss with two cards to fill in.
pub fn boss() -> Class {
    text::from_ron("", include_str!("boss.ron")).expect("a test makes a boss")
}

/// The elements of a HUD that show the variables of a built-in rule.
pub fn readouts_of(preset: &str) -> Vec<HudElement> {
    let all: Map<Vec<HudElement>> = text::from_ron("", include_str!("readouts.ron")).expect("a test adds each preset");
    all.get(preset).cloned().unwrap_or_default()
}
