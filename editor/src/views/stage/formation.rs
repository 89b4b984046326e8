//! The places of a selected generator's formation, to drag by hand.

use curtain_runtime::math::{Flip, Vec2, vec2};
use curtain_shared::model::{Event, Formation, Point};
use curtain_view::screen::Screen;
use egui::Ui;

use crate::context::Context;
use crate::edits::events;
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, dragged_to};

const MOST_HANDLES: u32 = 64;

/// `anchor` is where the generator is in the field.
pub fn handles(ui: &Ui, cx: &mut Context, screen: &Screen, event: &Event, anchor: Vec2) {
    let Some(generator) = event.generator() else { return };
    if generator.formation == Formation::Point {
        return;
    }
    let flip = Flip::of(generator.mirror);
    let place = |index| generator.formation.place(index, generator.count);
    for index in 0..generator.count.min(MOST_HANDLES) {
        let (x, y) = place(index);
        let at = screen.from_playfield(anchor + flip.step(vec2(x as f32, y as f32)));
        // There, a drag moves the generator itself.
        if at.distance(screen.from_playfield(anchor)) < 8.0 {
            ui.painter().circle_filled(at, 3.0, OVER_ART.enemies);
            continue;
        }
        let response = widgets::handle(ui, at, &format!("Place {}", index + 1), OVER_ART.enemies);
        let Some(to) = dragged_to(&response) else { continue };
        let to = flip.step(screen.to_playfield(to) - anchor);
        let mut places: Vec<Point> = (0..generator.count).map(place).map(|(x, y)| (x.round(), y.round())).collect();
        places[index as usize] =
            (to.x.round().clamp(-4096.0, 4096.0).into(), to.y.round().clamp(-4096.0, 4096.0).into());
        cx.edit_events("Move a place in a formation", move |stage, workspace| {
            events::change_generators(stage, &workspace.selection, |generator| {
                generator.formation = Formation::Places(places.clone());
            });
        });
    }
}
