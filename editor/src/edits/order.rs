//! The order of the stages, and of the ships.
//!
//! Adding or renaming one leaves `project.ron` alone where it can, so that two branches that each do so still merge.

use curtain_shared::model::Project;
use curtain_shared::part::Folder;

/// Has a new stage or ship follow the others, wherever its name would sort.
pub fn put_last(project: &mut Project, folder: Folder, name: &str) {
    forget(project, folder, name);
    match folder {
        Folder::Stages => {
            let others = project.stages.iter().filter(|(other, _)| *other != name);
            project.stages[name].order = after(others.map(|(_, stage)| stage.order));
        }
        Folder::Ships => {
            let others = project.ships.iter().filter(|(other, _)| *other != name);
            project.ships[name].order = after(others.map(|(_, ship)| ship.order));
        }
        _ => {}
    }
}

fn after(orders: impl Iterator<Item = u32>) -> u32 {
    orders.max().map_or(0, |last| last.saturating_add(1))
}

/// Moves a stage or a ship one place up or down.
pub fn shift(project: &mut Project, folder: Folder, name: &str, down: bool) {
    let mut names = names_in_order(project, folder);
    let Some(index) = names.iter().position(|known| known == name) else { return };
    let other = if down { (index + 1).min(names.len() - 1) } else { index.saturating_sub(1) };
    if other != index {
        names.swap(index, other);
        set_list(project, folder, names);
    }
}

/// Does a rename, and lists the order if the new name would otherwise change it.
pub fn keep_through(project: &mut Project, folder: Folder, from: &str, to: &str, rename: impl FnOnce(&mut Project)) {
    let mut wanted = names_in_order(project, folder);
    if let Some(name) = wanted.iter_mut().find(|name| *name == from) {
        to.clone_into(name);
    }
    rename(project);
    if names_in_order(project, folder) != wanted {
        set_list(project, folder, wanted);
    }
}

/// Takes a name off the list.
fn forget(project: &mut Project, folder: Folder, name: &str) {
    match folder {
        Folder::Stages => project.settings.stage_order.retain(|known| known != name),
        Folder::Ships => project.settings.ship_order.retain(|known| known != name),
        _ => {}
    }
}

fn names_in_order(project: &Project, folder: Folder) -> Vec<String> {
    let names = match folder {
        Folder::Stages => project.stage_names(),
        Folder::Ships => project.ship_names(),
        _ => Vec::new(),
    };
    names.into_iter().map(str::to_owned).collect()
}

fn set_list(project: &mut Project, folder: Folder, names: Vec<String>) {
    match folder {
        Folder::Stages => project.settings.stage_order = names,
        Folder::Ships => project.settings.ship_order = names,
        _ => {}
    }
}
