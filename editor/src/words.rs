//! Wording that the window and the command line share.

use curtain_runtime::journal::Blame;
use curtain_shared::model::{Orientation, Project};

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With three decimals at most.
pub fn rounded(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}

/// Someone else's text, with nothing in it that a terminal would act on.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// As in "gunner, pattern fan (gunner ×2 on row 80)". An old run's generator may be gone from the stage.
pub fn culprit(project: &Project, stage: &str, blame: &Blame) -> String {
    if let Some(stage) = project.stages.get(stage)
        && let Some(event) = stage.event(&blame.generator)
    {
        return format!("{blame} ({} on {})", event.summary(), stage.place_of(event));
    }
    blame.to_string()
}

/// What the coordinates of a stage and of its map are called, by the axis that they are seen to move along.
pub fn coordinate_names(orientation: Orientation) -> [&'static str; 2] {
    match orientation {
        Orientation::Up => ["stage y", "map y"],
        Orientation::Right => ["stage x", "map x"],
    }
}
