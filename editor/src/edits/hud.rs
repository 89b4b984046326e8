//! Adding, placing, copying and removing the elements of the HUD.

use curtain_shared::limits;
use curtain_shared::model::{Alignment, Compass, HudElement, Point, Project, Readout};

/// Elements are placed in steps of this many units, so that they line up.
pub const GRID: f64 = 2.0;

/// Adds an element in the middle of the playfield, and returns its place among them.
pub fn add(project: &mut Project, shows: Readout) -> Option<usize> {
    let is_bar = matches!(shows, Readout::Gauge { .. } | Readout::Charge { .. } | Readout::BossBar { .. });
    let mut element = HudElement { shows, anchor: Compass::Centre, ..HudElement::default() };
    if is_bar {
        element.size = 10.0;
        element.align = Alignment::Centre;
    }
    push(project, element)
}

pub fn duplicate(project: &mut Project, index: Option<usize>) -> Option<usize> {
    let element = project.hud.elements.get(index?)?.clone();
    push(project, element).or(index)
}

/// Adds an element, below any that lies in the same place.
pub(super) fn push(project: &mut Project, mut element: HudElement) -> Option<usize> {
    let elements = &project.hud.elements;
    if elements.len() >= limits::HUD_ELEMENTS {
        return None;
    }
    while elements.iter().any(|other| other.anchor == element.anchor && other.at == element.at)
        && element.at.1.abs() < 4000.0
    {
        element.at.1 += snapped(element.size.abs().max(16.0) * 1.3);
    }
    project.hud.elements.push(element);
    Some(project.hud.elements.len() - 1)
}

pub fn remove(project: &mut Project, index: Option<usize>) {
    if let Some(index) = index.filter(|index| *index < project.hud.elements.len()) {
        project.hud.elements.remove(index);
    }
}

/// Puts an element at a point from the top left corner of a playfield of this size, both in the HUD's units.
///
/// It gets the nearest anchor, and so keeps to its corner if the playfield's shape changes.
pub fn place(element: &mut HudElement, (x, y): Point, (width, height): Point) {
    let third = |at: f64, length: f64| ((at / length * 3.0) as usize).min(2);
    element.anchor = Compass::GRID[third(y, height)][third(x, width)];
    let (across, down) = element.anchor.share();
    element.at = (snapped(x - width * f64::from(across)), snapped(y - height * f64::from(down)));
}

/// Adding zero turns -0 into 0.
pub fn snapped(units: f64) -> f64 {
    ((units / GRID).round() * GRID).clamp(-4096.0, 4096.0) + 0.0
}
