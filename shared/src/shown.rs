//! The texts of a project that players get to read.

use crate::model::{Action, Event, EventKind, Generator, Page, Project, Readout};
use crate::part::{Folder, Part};
use crate::path;
use crate::reflect::Path;
use crate::uses::walk_part;

type Texts<'a> = Vec<(Path, &'a str)>;

/// Each with its place.
pub fn shown_texts(project: &Project) -> Texts<'_> {
    let settings = &project.settings;
    let mut texts = vec![
        (path!["settings", "title"], settings.title.as_str()),
        (path!["settings", "arcade", "staff"], settings.arcade.staff.as_str()),
    ];
    for (index, level) in settings.difficulties.iter().enumerate() {
        texts.push((path!["settings", "difficulties", index], level));
    }
    add_pages(&mut texts, &path!["settings", "arcade", "ending"], &settings.arcade.ending);
    add_hud(&mut texts, project);
    for (name, ship) in project.ships.iter() {
        texts.push((path!["ships", name.as_str(), "title"], if ship.title.is_empty() { name } else { &ship.title }));
        texts.push((path!["ships", name.as_str(), "description"], &ship.description));
    }
    for (name, stage) in project.stages.iter() {
        texts.push((path!["stages", name.as_str(), "title"], if stage.title.is_empty() { name } else { &stage.title }));
        add_messages(&mut texts, &path!["stages", name.as_str(), "events"], stage.events.iter().map(|event| &**event));
    }
    for (name, wave) in project.waves.iter() {
        add_messages(&mut texts, &path!["waves", name.as_str(), "events"], wave.events.iter());
    }
    for (name, class) in project.classes.iter() {
        for (card, _) in class.states.iter().filter(|(_, state)| state.card.is_some()) {
            texts.push((path!["classes", name.as_str(), "states", card.as_str()], card));
        }
    }
    add_sayings(&mut texts, project);
    texts
}

/// Those of the Say actions.
fn add_sayings<'a>(texts: &mut Texts<'a>, project: &'a Project) {
    for folder in [Folder::Classes, Folder::Ships, Folder::Rules, Folder::Items] {
        for name in folder.names(project) {
            walk_part(project, &Part::Named(folder, name.to_owned()), &mut |site| {
                if let Some(Action::Say(message)) = site.value.downcast() {
                    add_pages(texts, &[site.path(), path!["pages"]].concat(), &message.pages);
                }
            });
        }
    }
}

fn add_hud<'a>(texts: &mut Texts<'a>, project: &'a Project) {
    for (index, element) in project.hud.elements.iter().enumerate() {
        texts.push((path!["hud", "elements", index, "label"], &element.label));
        let own = match &element.shows {
            Readout::Number { after, .. } => std::slice::from_ref(after),
            Readout::Text { texts, .. } => texts,
            _ => &[],
        };
        texts.extend(own.iter().map(|text| (path!["hud", "elements", index, "shows"], text.as_str())));
    }
}

fn add_messages<'a>(texts: &mut Texts<'a>, list: &Path, events: impl Iterator<Item = &'a Event>) {
    for (index, event) in events.enumerate() {
        if let EventKind::Message(message) = &event.kind {
            add_pages(texts, &[list.clone(), path![index, "kind", "pages"]].concat(), &message.pages);
        } else if let Some(Generator { message: Some(message), .. }) = event.generator() {
            add_pages(texts, &[list.clone(), path![index, "kind", "message", "pages"]].concat(), &message.pages);
        }
    }
}

fn add_pages<'a>(texts: &mut Texts<'a>, list: &Path, pages: &'a [Page]) {
    for (index, page) in pages.iter().enumerate() {
        for (field, text) in [("speaker", &page.speaker), ("text", &page.text)] {
            texts.push(([list.clone(), path![index, field]].concat(), text));
        }
    }
}
