//! The picture that stands for an event, on the map and in the palette.

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Event, EventKind, Project};
use curtain_view::art::SpriteArt;
use egui::{Color32, Painter, Rect, Vec2};

use super::Icon;
use super::theme::OVER_ART;

/// Paint it on something dark, as some icons are white.
pub fn paint(painter: &Painter, project: &Project, event: &Event, rect: Rect) {
    let class = event.generator().and_then(|generator| project.class(&generator.class));
    paint_with_class(painter, project, event, class.as_ref(), rect);
}

/// For a caller that has looked up the generator's class already.
pub fn paint_with_class(painter: &Painter, project: &Project, event: &Event, class: Option<&Resolved>, rect: Rect) {
    let icon = match (&event.kind, class) {
        (EventKind::Generator(generator), Some(class)) => match class.sprite(&generator.overrides) {
            "" => Icon::Class,
            name => return SpriteArt::find(project, name).paint(painter, rect, 0, 1.5),
        },
        (EventKind::Wave(placed), _) => match project.waves.get(&placed.wave).map(|wave| wave.events.first()) {
            Some(Some(first)) if !matches!(first.kind, EventKind::Wave(_)) => {
                return paint(painter, project, first, rect);
            }
            Some(_) => Icon::Link,
            None => Icon::Error,
        },
        (EventKind::Pickup(name), _) => match project.item(name) {
            Some(item) => return SpriteArt::find(project, &item.sprite).paint(painter, rect, 0, 1.5),
            None => Icon::Error,
        },
        (EventKind::Generator(_), None) => Icon::Error,
        (EventKind::Message(_), _) => Icon::Message,
        (EventKind::Speed(_), _) => Icon::Speed,
        (EventKind::Music(_), _) => Icon::Music,
        (EventKind::Zone { .. }, _) => Icon::Zone,
    };
    let colour = if icon == Icon::Error { OVER_ART.error } else { Color32::WHITE };
    icon.paint(painter, Rect::from_center_size(rect.center(), Vec2::splat(16.0)), colour);
}
